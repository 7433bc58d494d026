//! Ageing, roots of every kind, background marking, compaction and the verifier.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use claret_gc::{Collection, Config, HandleKind, Kind, Mode};

use crate::runtime::{Runtime, Thread, Type, child, list, number, read, slot, write};

#[test]
fn an_object_ages_once_per_collection_and_keeps_its_header() {
    for collection in [Collection::Young, Collection::Full, Collection::Compacting] {
        let runtime = Runtime::verified();
        let thread = runtime.enter();
        thread.set(0, thread.node(7));
        write(thread.get(0), read(thread.get(0)) | 0xABCD << 32);
        for generation in [0, 1, 2, 2] {
            assert_eq!(runtime.heap.generation(thread.get(0)), generation);
            thread.collect(collection);
        }
        assert_eq!((number(thread.get(0)), read(thread.get(0)) >> 32), (7, 0xABCD));
    }
}

#[test]
fn a_pointer_past_the_last_element_stays_with_its_array() {
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    for length in [0, 8, 40_000, 300_000] {
        thread.grow_list(0, 1000);
        let array = thread.try_new(Type::Bytes, length, 5).unwrap();
        let end = 24 + length as usize;
        thread.frame.interior.store(array + end, Relaxed);
        thread.node(6);
        for collection in [Collection::Young, Collection::Young, Collection::Full] {
            thread.collect(collection);
            assert_eq!(number(thread.frame.interior.load(Relaxed) - end), 5);
        }
    }
}

#[test]
fn a_long_array_starts_a_cache_line_wherever_it_moves() {
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    for root in 0..16 {
        thread.grow_list(16, 1);
        thread.set(root, thread.try_new(Type::Bytes, 2048 + 4008 * root as u32, root).unwrap());
    }
    for collection in [Collection::Young, Collection::Young, Collection::Compacting, Collection::Full] {
        assert!((0..16).all(|root| thread.get(root).is_multiple_of(64) && number(thread.get(root)) == root));
        thread.collect(collection);
    }
}

#[test]
fn a_pinned_object_stays_while_its_neighbours_move() {
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    let (pinned, neighbour) = (thread.node(1), thread.node(2));
    thread.store(pinned, 0, neighbour);
    let handle = thread.handle(HandleKind::Pinned, pinned);
    thread.collect(Collection::Young);
    assert_ne!(child(pinned, 0), neighbour);
    for collection in [Collection::Young, Collection::Compacting] {
        thread.collect(collection);
        assert_eq!((handle.get(), number(child(pinned, 0))), (pinned, 2));
    }
}

#[test]
fn a_full_collection_frees_a_cycle_across_generations() {
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    let old = thread.fixed(Type::Node, 0, 1);
    thread.set(0, old);
    let young = thread.node(2);
    thread.store(old, 0, young);
    thread.store(young, 0, old);
    let handles = [old, young].map(|object| thread.handle(HandleKind::WeakShort, object));
    thread.set(0, 0);
    thread.collect(Collection::Full);
    assert_eq!(handles.map(|handle| handle.get()), [0, 0]);
    assert_eq!(runtime.heap.statistics().used_bytes, 0);
}

#[test]
fn short_lived_large_objects_die_young() {
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    for _ in 0..300 {
        let array = thread.array(Type::Bytes, 500_000);
        assert_eq!(read(array + 499_000), 0);
        write(array + 499_000, 1);
    }
    let statistics = runtime.heap.statistics();
    assert!(statistics.collections[2] == 0 && statistics.committed_bytes < 16 << 20, "{statistics:?}");
}

#[test]
fn young_collections_go_on_during_background_marking() {
    let runtime = Runtime::new(Config { pause_target: Duration::ZERO, ..Config::default() });
    let thread = runtime.enter();
    thread.grow_list(0, 500_000);
    thread.collect(Collection::Full);
    runtime.threads.events.lock().unwrap().clear();
    thread.collect(Collection::Background);
    // This array is more than a pause without time can mark, so the cycle cannot end in the next one.
    thread.set(1, thread.fixed(Type::References, 100_000, 0));
    thread.collect(Collection::Young);
    assert!(thread.blocking(|| runtime.heap.wait_until(Some(Duration::from_secs(60)), |totals| !totals.marking)));

    let kinds: Vec<Kind> = runtime.threads.events.lock().unwrap().iter().map(|event| event.kind).collect();
    assert_eq!(kinds[..2], [Kind::MarkStart, Kind::Foreground]);
    assert!(kinds.contains(&Kind::MarkEnd));
    assert_eq!(list(thread.get(0)).count(), 500_000);
}

/// Makes an old list in which all but every tenth node has died.
fn make_sparse_list(thread: &Thread) {
    thread.grow_list(0, 400_000);
    (0..2).for_each(|_| thread.collect(Collection::Young));
    let kept: Vec<_> = list(thread.get(0)).step_by(10).chain([0]).collect();
    kept.windows(2).for_each(|pair| thread.store(pair[0], 0, pair[1]));
}

fn assert_sparse_list_is_whole(thread: &Thread) {
    assert!(list(thread.get(0)).map(number).eq((1..=400_000).rev().step_by(10)));
}

#[test]
fn sparse_regions_are_emptied_a_few_at_a_time() {
    let runtime = Runtime::new(Config { background: false, ..Config::default() });
    let thread = runtime.enter();
    make_sparse_list(&thread);
    (0..2).for_each(|_| thread.collect(Collection::Background));
    runtime.threads.events.lock().unwrap().clear();
    while !runtime.heap.collect_for(Duration::from_micros(300), &thread) {}

    let steps = runtime.threads.events.lock().unwrap().iter().filter(|event| event.kind == Kind::Compacting).count();
    assert!(steps > 3 && runtime.heap.statistics().compacted_regions > 80, "{steps} steps");
    assert_sparse_list_is_whole(&thread);
}

#[test]
fn a_compacting_collection_gives_the_gaps_back() {
    for mode in [Mode::Workstation, Mode::Server { workers: Some(3) }] {
        let runtime = Runtime::new(Config { mode, ..Config::default() });
        let thread = runtime.enter();
        make_sparse_list(&thread);
        thread.collect(Collection::Compacting);
        assert!(runtime.heap.statistics().committed_bytes < 3 << 20, "{:?}", runtime.heap.statistics());
        assert_sparse_list_is_whole(&thread);
    }
}

#[test]
fn instances_hold_their_keeper_and_the_keeper_its_roots() {
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    let keeper = thread.fixed(Type::Node, 0, 1);
    let watch = thread.handle(HandleKind::WeakLong, keeper);
    // SAFETY: the keeper is fixed, and the shape is not used before this or after its death.
    unsafe { runtime.shapes[Type::Kept as usize].set_keeper(keeper) };
    thread.set(0, thread.try_new(Type::Kept, 0, 2).unwrap());
    thread.frame.keeper.store(keeper, Relaxed);
    thread.frame.conditional.store(thread.try_new(Type::Kept, 0, 3).unwrap(), Relaxed);

    for collection in [Collection::Background, Collection::Full] {
        thread.collect(collection);
        assert_eq!((watch.get(), number(thread.frame.conditional.load(Relaxed))), (keeper, 3));
    }
    thread.set(0, 0);
    thread.collect(Collection::Full);
    assert_eq!((watch.get(), thread.frame.conditional.load(Relaxed)), (0, 0));
}

#[test]
fn the_range_barrier_covers_every_card() {
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    thread.set(0, thread.fixed(Type::References, 50_000, 0));
    let (node, array) = (thread.node(9), thread.get(0));
    (60..40_000).for_each(|index| write(slot(array, index), node));
    // SAFETY: the range is part of the array.
    unsafe { runtime.heap.barrier().record_range(slot(array, 60), (40_000 - 60) * 8) };
    thread.collect(Collection::Young);
    assert!((60..40_000).all(|index| child(array, index) != node && number(child(array, index)) == 9));
}

#[test]
#[should_panic(expected = "missing barrier at offset 24")]
fn the_verifier_finds_a_missing_barrier() {
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    thread.set(0, thread.fixed(Type::Node, 0, 1));
    write(slot(thread.get(0), 1), thread.node(2));
    thread.collect(Collection::Young);
}

#[test]
fn a_write_during_marking_does_not_keep_what_a_dead_neighbour_refers_to() {
    let runtime = Runtime::new(Config { pause_target: Duration::ZERO, ..Config::default() });
    let thread = runtime.enter();
    thread.grow_list(0, 500_000);
    thread.grow_list(1, 3);
    let far_end = thread.handle(claret_gc::HandleKind::WeakShort, list(thread.get(1)).last().unwrap());
    (0..2).for_each(|_| thread.collect(Collection::Full));
    thread.store(thread.get(1), 0, 0);
    thread.set(2, thread.fixed(Type::Node, 0, 0));
    let neighbour = thread.fixed(Type::Node, 0, 0);
    thread.store(neighbour, 0, far_end.get());

    thread.collect(Collection::Background);
    thread.store(thread.get(2), 0, thread.get(0));
    while !thread.heap.collect_for(Duration::from_millis(1), &thread) {}
    assert_eq!(far_end.get(), 0);
}
