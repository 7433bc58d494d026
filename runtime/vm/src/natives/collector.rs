//! `System.GC`, and the handles behind `GCHandle`, weak references and `ConditionalWeakTable`.

use std::time::Duration;

use claret_gc::{Collection, Handle, HandleKind, Kind, Mode, NoCollectionError};

use super::prelude::*;

natives! {
    "System.GC" {
        "Run" => full(collect),
        "WaitForPendingFinalizers" => full(Thread::wait_for_finalizers),
        "Suppress" => fallible(suppress),
        "Register" => fallible(register),
        "GenerationOf" => fallible(generation_of),
        "GetAllocatedBytesForCurrentThread" => fallible(|thread: &Thread| Ok(thread.allocated_bytes())),
        "ChangePressure" => fallible(change_pressure),
        "ReadStatistics" => fallible(read_statistics),
        "StartRegion" => full(|thread: &mut Thread, bytes: usize| {
            Ok(region_status(thread.start_no_collection_region(bytes)))
        }),
        "EndRegion" => fallible(|thread: &Thread| Ok(region_status(thread.vm().heap.end_no_collection_region()))),
        "SetPauseTarget" => fallible(set_pause_target),
    }
    "System.Runtime.Handles" {
        "Create" => fallible(new_handle),
        "Free" => fallible(free_handle),
        "Target" => fallible(|thread: &Thread, id: u64| read_handle(thread, id, Handle::get)),
        "Dependent" => fallible(|thread: &Thread, id: u64| read_handle(thread, id, Handle::secondary)),
        "Slot" => fallible(|thread: &Thread, id: u64| {
            Ok(thread.vm().script_handles.with(id, Handle::slot).map_or(0, |slot| slot as usize))
        }),
        "SetTarget" => fallible(set_target),
        "IsPinned" => fallible(|thread: &Thread, id: u64| {
            Ok(thread.vm().script_handles.with(id, Handle::kind) == Some(HandleKind::Pinned))
        }),
    }
}

/// `System.Runtime.HeapStatistics`.
#[derive(Clone, Copy)]
#[repr(C)]
struct HeapStatistics {
    collections: [u64; 3],
    allocated_bytes: u64,
    used_bytes: u64,
    committed_bytes: u64,
    limit: u64,
    old_budget_percent: u64,
    total_pause_ticks: u64,
    last_index: u64,
    last_generation: u64,
    last_pause_ticks: u64,
    last_bytes_after: u64,
    last_promoted_bytes: u64,
    pending_finalizers: u64,
    /// The bits of `HeapState`.
    state: u64,
}

// SAFETY: it is all integers, with no padding.
unsafe impl Plain for HeapStatistics {}

fn read_statistics(thread: &Thread, into: &mut HeapStatistics) -> Outcome<()> {
    let heap = &thread.vm().heap;
    let (totals, ticks) = (heap.statistics(), |pause: Duration| (pause.as_nanos() / 100) as u64);
    let last = |read: fn(&claret_gc::Event) -> usize| totals.last.as_ref().map_or(0, read) as u64;
    let kind = totals.last.map(|event| event.kind);
    let state = [
        heap.config().mode != Mode::Workstation,
        heap.config().background,
        heap.in_no_collection_region(),
        kind == Some(Kind::MarkEnd),
        kind.is_some_and(|kind| kind != Kind::MarkEnd),
    ];
    *into = HeapStatistics {
        collections: totals.collections,
        allocated_bytes: totals.allocated_bytes,
        used_bytes: totals.used_bytes as u64,
        committed_bytes: totals.committed_bytes as u64,
        limit: heap.limit() as u64,
        old_budget_percent: totals.old_budget_percent.into(),
        total_pause_ticks: ticks(totals.total_pause),
        last_index: totals.last.map_or(0, |event| event.index),
        last_generation: last(|event| event.generation),
        last_pause_ticks: totals.last.map_or(0, |event| ticks(event.pause)),
        last_bytes_after: last(|event| event.bytes_after),
        last_promoted_bytes: last(|event| event.promoted_bytes),
        pending_finalizers: heap.pending_finalizers() as u64,
        state: state.iter().enumerate().map(|(bit, &is_set)| u64::from(is_set) << bit).sum(),
    };
    Ok(())
}

fn collect(thread: &mut Thread, generation: i32, blocking: bool, compacting: bool) -> Outcome<()> {
    thread.collect(match generation {
        0 => Collection::Nursery,
        1 => Collection::Young,
        _ if compacting => Collection::Compacting,
        _ if blocking => Collection::Full,
        _ => Collection::Background,
    });
    thread.check_interrupt()
}

fn suppress(thread: &Thread, object: Object) -> Outcome<()> {
    thread.suppress_finalizer(object);
    Ok(())
}

fn register(thread: &Thread, object: Object) -> Outcome<()> {
    thread.register_finalizer_again(object);
    Ok(())
}

fn generation_of(thread: &Thread, object: Object) -> Outcome<i32> {
    Ok(thread.vm().heap.generation(object.address()) as i32)
}

fn change_pressure(thread: &Thread, bytes: i64) -> Outcome<()> {
    let (heap, amount) = (&thread.vm().heap, (bytes.unsigned_abs() as usize).min(thread.vm().heap.limit()));
    if bytes < 0 {
        heap.remove_pressure(amount)
    } else {
        heap.add_pressure(amount)
    }
    Ok(())
}

/// `System.GC.RegionStatus`.
fn region_status(result: Result<(), NoCollectionError>) -> i32 {
    match result {
        Ok(()) => 0,
        Err(NoCollectionError::AlreadyStarted) => 1,
        Err(NoCollectionError::TooLarge) => 2,
        Err(NoCollectionError::NotStarted) => 3,
        Err(NoCollectionError::Induced) => 4,
        Err(NoCollectionError::Exceeded) => 5,
    }
}

fn set_pause_target(thread: &Thread, percent: u32) -> Outcome<()> {
    thread.vm().heap.scale_pause_target(percent);
    Ok(())
}

/// `kind` is a `GCHandleType`. A handle with a dependent is a dependent handle, whatever its kind.
fn new_handle(
    thread: &Thread,
    kind: i32,
    target: Option<Object>,
    dependent: Option<Object>,
    owner: Option<Object>,
) -> Outcome<u64> {
    let (vm, target) = (thread.vm(), Object::to_word(target));
    let kind = match kind {
        0 => HandleKind::WeakShort,
        1 => HandleKind::WeakLong,
        2 => HandleKind::Strong,
        _ => HandleKind::Pinned,
    };
    // SAFETY: the references are current.
    let (handle, owner) = unsafe {
        let handle = match dependent {
            Some(dependent) => vm.heap.new_dependent_handle(target, dependent.address()),
            None => vm.heap.new_handle(kind, target),
        };
        (handle, owner.map(|owner| vm.heap.new_handle(HandleKind::WeakLong, owner.address())))
    };
    Ok(vm.script_handles.add(vm, handle, owner)?)
}

fn free_handle(thread: &Thread, id: u64) -> Outcome<()> {
    thread.vm().script_handles.free(thread.vm(), id);
    Ok(())
}

fn read_handle(thread: &Thread, id: u64, read: fn(&Handle) -> usize) -> Outcome<Option<Object>> {
    // SAFETY: a handle holds a current reference.
    Ok(thread.vm().script_handles.with(id, read).and_then(|word| unsafe { Object::from_word(word) }))
}

fn set_target(thread: &Thread, id: u64, target: Option<Object>) -> Outcome<()> {
    // SAFETY: the reference is current.
    thread.vm().script_handles.with(id, |handle| unsafe { handle.set(Object::to_word(target)) });
    Ok(())
}
