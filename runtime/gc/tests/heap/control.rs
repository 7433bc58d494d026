//! Limits, sizing, and the host's means of steering.

use std::time::{Duration, Instant};

use claret_gc::{Collection, Config, HandleKind, NoCollectionError};

use crate::runtime::{Runtime, Type, list};

const MEBIBYTE: usize = 1 << 20;

fn limited(limit: usize) -> Runtime {
    Runtime::new(Config { limit: Some(limit), ..Config::default() })
}

#[test]
fn the_limit_is_an_error_and_the_heap_works_afterwards() {
    let runtime = limited(16 * MEBIBYTE);
    let thread = runtime.enter();
    while let Ok(node) = thread.try_new(Type::Node, 0, 1) {
        thread.store(node, 0, thread.get(0));
        thread.set(0, node);
    }
    let held = list(thread.get(0)).count() * 32;
    assert!((14 * MEBIBYTE..=16 * MEBIBYTE).contains(&held), "{held}");
    assert!(thread.try_new(Type::Structs, u32::MAX, 0).is_err());
    thread.set(0, 0);
    assert!(thread.try_new(Type::Bytes, 12 << 20, 0).is_ok());
}

#[test]
fn garbage_never_reaches_the_limit() {
    let runtime = limited(8 * MEBIBYTE);
    let thread = runtime.enter();
    for round in 0..60 {
        thread.set(round % 4, 0);
        thread.grow_list(round % 4, 40_000);
    }
    assert!((0..4).all(|root| list(thread.get(root)).count() == 40_000));
}

#[test]
fn external_memory_counts_against_the_limit() {
    let runtime = limited(16 * MEBIBYTE);
    let thread = runtime.enter();
    runtime.heap.add_external(12 * MEBIBYTE).unwrap();
    assert!(runtime.heap.add_external(usize::MAX).is_err());
    assert!(thread.try_new(Type::Bytes, 6 << 20, 0).is_err());
    runtime.heap.remove_external(12 * MEBIBYTE);
    assert!(thread.try_new(Type::Bytes, 6 << 20, 0).is_ok());
}

#[test]
fn pressure_brings_on_a_collection_of_the_old_generation() {
    let runtime = Runtime::new(Config { background: false, ..Config::default() });
    let thread = runtime.enter();
    let weak = thread.handle(HandleKind::WeakShort, thread.fixed(Type::Node, 0, 1));
    runtime.heap.add_pressure(usize::MAX);
    thread.node(2);
    assert_eq!(weak.get(), 0);
}

#[test]
fn a_region_without_collections_holds_until_it_is_exceeded() {
    let runtime = limited(64 * MEBIBYTE);
    let (heap, thread) = (&runtime.heap, runtime.enter());
    assert_eq!(heap.end_no_collection_region(), Err(NoCollectionError::NotStarted));
    assert_eq!(heap.start_no_collection_region(usize::MAX, &thread), Err(NoCollectionError::TooLarge));

    heap.start_no_collection_region(8 * MEBIBYTE, &thread).unwrap();
    assert_eq!(heap.start_no_collection_region(1, &thread), Err(NoCollectionError::AlreadyStarted));
    thread.grow_list(0, 8 * MEBIBYTE / 32);
    assert_eq!((heap.end_no_collection_region(), heap.statistics().collections), (Ok(()), [0; 3]));

    heap.start_no_collection_region(1024, &thread).unwrap();
    thread.grow_list(0, MEBIBYTE / 32);
    assert_eq!(heap.end_no_collection_region(), Err(NoCollectionError::Exceeded));

    heap.start_no_collection_region(1024, &thread).unwrap();
    thread.collect(Collection::Young);
    assert_eq!(heap.end_no_collection_region(), Err(NoCollectionError::Induced));
}

#[test]
fn memory_goes_back_when_the_script_goes_idle() {
    let runtime = Runtime::new(Config::default());
    let thread = runtime.enter();
    thread.grow_list(0, 48 * MEBIBYTE / 32);
    assert!(runtime.heap.statistics().committed_bytes >= 48 * MEBIBYTE);
    thread.set(0, 0);
    let deadline = Instant::now() + Duration::from_secs(120);
    while runtime.heap.statistics().committed_bytes > 18 * MEBIBYTE {
        assert!(Instant::now() < deadline, "{:?}", runtime.heap.statistics());
        thread.blocking(|| std::thread::sleep(Duration::from_millis(20)));
    }
}

#[test]
fn allocation_is_counted_exactly_for_each_thread() {
    let runtime = Runtime::new(Config::default());
    let thread = runtime.enter();
    thread.grow_list(0, 100_000);
    thread.array(Type::Bytes, 200_000);
    assert_eq!(thread.frame.buffer.allocated_bytes(), 100_000 * 32 + 200_032);
}

#[test]
fn a_thousand_heaps_fit_in_a_process() {
    let runtimes: Vec<Runtime> = (0..1000).map(|_| Runtime::new(Config::default())).collect();
    for runtime in &runtimes {
        runtime.enter().node(1);
        assert_eq!(runtime.heap.statistics().committed_bytes, 128 << 10);
    }
}
