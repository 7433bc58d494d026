//! Handles, finalization and attachments, in both generations.

use std::time::Duration;

use claret_gc::{Collection, Config, HandleKind, Kind};

use crate::runtime::{Runtime, SUPPRESSED, Thread, child, list, number, read, write};

/// Runs `test` once for each way in which objects die, with functions that age them and that collect them.
fn for_each_collection(test: impl Fn(&Thread, &dyn Fn(), &dyn Fn())) {
    for (age, collection) in
        [(0, Collection::Young), (0, Collection::Full), (2, Collection::Full), (2, Collection::Background)]
    {
        let runtime = Runtime::new(Config { verify: true, background: false, ..Config::default() });
        let thread = runtime.enter();
        test(&thread, &|| (0..age).for_each(|_| thread.collect(Collection::Young)), &|| thread.collect(collection));
    }
}

#[test]
fn a_long_weak_handle_outlasts_the_finalizer_and_a_short_one_does_not() {
    for_each_collection(|thread, age, collect| {
        thread.grow_list(0, 2);
        thread.register_finalizer(thread.get(0));
        let [short, long] =
            [HandleKind::WeakShort, HandleKind::WeakLong].map(|kind| thread.handle(kind, thread.get(0)));
        // SAFETY: the thread is running.
        unsafe { thread.heap.attach(thread.get(0), 42) };
        age();
        assert_eq!((short.get(), long.get(), thread.heap.pending_finalizers()), (thread.get(0), thread.get(0), 0));

        thread.set(0, 0);
        collect();
        assert_eq!((short.get(), number(child(long.get(), 0))), (0, 1));
        assert_eq!(thread.heap.take_dead_attachments(), []);
        assert_eq!([(); 2].map(|()| thread.heap.next_finalizable()), [Some(long.get()), None]);

        collect();
        assert_eq!((long.get(), thread.heap.pending_finalizers()), (0, 0));
        assert_eq!(thread.heap.take_dead_attachments(), [42]);
    });
}

#[test]
fn a_suppressed_finalizer_revives_nothing() {
    for_each_collection(|thread, age, collect| {
        thread.set(0, thread.node(1));
        thread.register_finalizer(thread.get(0));
        let long = thread.handle(HandleKind::WeakLong, thread.get(0));
        age();
        write(thread.get(0), read(thread.get(0)) | SUPPRESSED);
        thread.set(0, 0);
        collect();
        assert_eq!((long.get(), thread.heap.next_finalizable()), (0, None));
    });
}

#[test]
fn a_chain_of_dependent_handles_lives_and_dies_with_its_first_key() {
    for_each_collection(|thread, age, collect| {
        let nodes: Vec<_> = (1..=200).map(|number| thread.node(number)).collect();
        nodes.windows(2).for_each(|pair| thread.store(pair[1], 0, pair[0]));
        let chain: Vec<_> = nodes.windows(2).rev().map(|pair| thread.dependent(pair[0], pair[1])).collect();
        thread.set(0, nodes[0]);
        age();
        collect();
        assert!(chain.iter().map(|handle| number(handle.secondary())).eq((2..=200).rev()));
        thread.set(0, 0);
        collect();
        assert!(chain.iter().all(|handle| handle.get() == 0 && handle.secondary() == 0));
    });
}

#[test]
fn an_old_handle_can_be_given_a_young_target() {
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    let handle = thread.handle(HandleKind::Strong, thread.node(1));
    (0..3).for_each(|_| thread.collect(Collection::Young));
    // SAFETY: the thread is running.
    unsafe { handle.set(thread.node(2)) };
    thread.collect(Collection::Young);
    assert_eq!((number(handle.get()), read(handle.slot() as usize)), (2, handle.get()));
}

#[test]
fn handles_and_attachments_outlive_their_heap() {
    let (runtime, other) = (Runtime::verified(), Runtime::verified());
    let thread = runtime.enter();
    let handle = thread.handle(HandleKind::Strong, thread.node(1));
    // SAFETY: the thread is running.
    unsafe { runtime.heap.attach(handle.get(), 5) };
    assert!(runtime.heap.owns(&handle) && !other.heap.owns(&handle));
    assert_eq!(runtime.heap.take_all_attachments(), [5]);
    drop(thread);
    drop(runtime);
    assert_eq!(std::thread::spawn(move || handle.get()).join().unwrap(), 0);
}

#[test]
fn many_finalizable_objects_are_searched_outside_the_pause_with_the_same_result() {
    const COUNT: usize = 10_000;
    let runtime = Runtime::verified();
    let thread = runtime.enter();
    for root in [0, 1] {
        thread.grow_list(root, COUNT);
        list(thread.get(root)).for_each(|node| thread.register_finalizer(node));
    }
    let last = list(thread.get(0)).last().unwrap();
    let [short, long] = [HandleKind::WeakShort, HandleKind::WeakLong].map(|kind| thread.handle(kind, last));
    (0..2).for_each(|_| thread.collect(Collection::Young));
    write(thread.get(0), read(thread.get(0)) | SUPPRESSED);

    thread.set(0, 0);
    thread.collect(Collection::Background);
    assert_eq!(thread.heap.statistics().last.unwrap().kind, Kind::MarkStart);
    while !thread.heap.collect_for(Duration::from_micros(50), &thread) {}
    assert_eq!((short.get(), number(long.get())), (0, 1));
    let mut finalized: Vec<_> = std::iter::from_fn(|| thread.heap.next_finalizable()).map(number).collect();
    finalized.sort_unstable();
    assert!(finalized.into_iter().eq(1..COUNT));

    thread.set(1, 0);
    thread.collect(Collection::Full);
    assert_eq!((long.get(), thread.heap.pending_finalizers()), (0, COUNT));
}
