//! What surrounds every collection: stopping the world, setting the next budget, and reporting.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::{Collection, Collector, MOST_NURSERY_HALVINGS, Report, Request, is_small, most_workers, verify};
use crate::heap::Shared;
use crate::policy::YoungSample;
use crate::space::region::REGION_SIZE;
use crate::statistics::{Cause, Event};
use crate::world::World;
use crate::young::Stopped;

impl Shared {
    /// Stops the world and collects. Returns whether the old generation's cycle has more to do.
    pub(crate) fn pause(self: &Arc<Self>, request: Request, world: &dyn World) -> bool {
        let pauses_before = self.pauses.load(Relaxed);
        let began = Instant::now();
        let (mut event, mut mid_cycle) = (None, true);
        world.stop(&mut || {
            // Threads tend to run out of budget together, and one collection serves them all.
            let is_routine = matches!(request.cause, Cause::Allocation | Cause::Background);
            let served = is_routine && self.pauses.load(Relaxed) != pauses_before;
            let unwanted = request.cause == Cause::Background && self.budget.in_no_collection_region();
            if served || unwanted {
                return;
            }
            let mut collector = self.interrupt_background();
            let finished = collector.pause(self, request, world, began);
            self.rouse_background(&mut collector);
            mid_cycle = collector.is_mid_cycle();
            let trims_to = match request.collection {
                Collection::Compacting if request.cause == Cause::Induced => Some(0),
                Collection::Full => Some(collector.useful_spare_bytes(self)),
                _ => (!self.has_background_thread()).then(|| collector.spare_bytes_to_keep(self)),
            };
            while trims_to.is_some_and(|keep| self.space.trim_some(keep)) {}
            drop(collector);
            world.collected(&finished);
            event = Some(finished);
        });
        // A subscriber is the host's code, which must not run while the world is stopped.
        if let Some(event) = event {
            tracing::debug!(
                target: "claret::gc",
                kind = ?event.kind,
                cause = ?event.cause,
                generation = event.generation,
                pause_microseconds = event.pause.as_micros() as u64,
                bytes_before = event.bytes_before,
                bytes_after = event.bytes_after,
                committed_bytes = event.committed_bytes,
                "collection"
            );
        }
        mid_cycle
    }
}

impl Collector {
    fn pause(&mut self, shared: &Shared, request: Request, world: &dyn World, began: Instant) -> Event {
        // Time spent waiting for another thread's pause has been counted there.
        let began = began.max(self.history.pause_ended);
        let space = &shared.space;
        let mut roots = std::mem::take(&mut self.roots);
        roots.clear();
        let scan_began = Instant::now();
        world.scan_roots(&mut roots);
        let root_scanning = scan_began.elapsed();
        let spent = shared.budget.close(roots.unused_bytes, request.cause);
        let bytes_before = space.old_bytes.load(Relaxed) + self.young.survivor_bytes + spent.young_bytes;

        let mut handles = shared.handles.lock();
        let mut stopped = Stopped { space, roots: &mut roots, handles: &mut handles, world };
        if shared.config.verify {
            verify::check_cards(space);
        }
        let report = match request.collection {
            Collection::Full | Collection::Compacting => {
                stopped.roots.attached.drain(..).for_each(|(object, token)| stopped.handles.attach(object, token));
                self.collect_fully(shared, &mut stopped, request)
            }
            _ => self.collect_young(shared, &mut stopped, request, began),
        };
        if shared.config.verify {
            verify::check_heap(&stopped);
        }
        let finalizers_pending = handles.ready_count() + handles.dead_tokens.len();
        drop(handles);

        let pause = began.elapsed();
        if request.cause == Cause::Allocation && spent.nursery_was_full && self.history.nursery_halvings == 0 {
            self.policy.after_young(YoungSample {
                running: began.saturating_duration_since(self.history.pause_ended),
                pause: root_scanning + report.young.duration,
                copying: report.young.copying,
                aged_before: report.young.aged_before,
                aged_survivors: report.young.aged_bytes,
                pause_target: shared.pause_target(),
                most_workers: most_workers(&shared.config, roots.allocating_threads),
            });
        }
        self.open_budget(shared, &report, spent.young_bytes);
        self.roots = roots;
        self.history.pause_ended = began + pause;
        self.history.allocated_since_marking |= spent.young_bytes > REGION_SIZE;

        let event = Event {
            index: shared.pauses.fetch_add(1, Relaxed) + 1,
            kind: report.kind,
            cause: request.cause,
            generation: report.generation,
            start: began - shared.created,
            pause,
            bytes_before,
            bytes_after: space.old_bytes.load(Relaxed) + self.young.survivor_bytes,
            promoted_bytes: report.young.promoted_bytes,
            committed_bytes: space.committed_bytes(),
            workers: report.workers,
            finalizers_pending,
        };
        self.publish(shared, event, &report);
        event
    }

    /// Scripts that outrun the marker get more pauses, not longer ones. So do those that run during sweeping, since a
    /// pause must itself sweep each region that they write.
    fn open_budget(&mut self, shared: &Shared, report: &Report, allocated: usize) {
        let for_marking = self.marking_lag(shared).map_or(0, |lag| lag.min(MOST_NURSERY_HALVINGS));
        let for_sweeping = if self.old.is_sweeping() { MOST_NURSERY_HALVINGS / 2 } else { 0 };
        let halvings = for_marking.max(for_sweeping).max(self.history.nursery_halvings.saturating_sub(1));
        self.history.nursery_halvings = halvings;
        let nursery = self.nursery_size(shared.space.available_bytes()) >> halvings;
        shared.budget.open(nursery);

        if allocated >= REGION_SIZE {
            let copied = report.young.promoted_bytes + self.young.survivor_bytes;
            let survival = (copied as f64 / allocated as f64).min(1.0);
            let expected = self.young.survivor_bytes + (nursery as f64 * survival * 1.25) as usize;
            shared.budget.expect_survivors(if expected > REGION_SIZE && !is_small(shared) { expected } else { 0 });
        }
    }

    fn publish(&self, shared: &Shared, event: Event, report: &Report) {
        let mut totals = shared.totals.lock();
        totals.collections[..=event.generation].iter_mut().for_each(|count| *count += 1);
        totals.foreground_collections += u64::from(report.foreground);
        totals.compacted_regions += report.compacted_regions as u64;
        totals.used_bytes = self.young.survivor_bytes;
        totals.old_budget_percent = self.policy.old_budget_percent(self.old_size(shared));
        totals.marking = self.old.marking;
        totals.total_pause += event.pause;
        totals.longest_pause = totals.longest_pause.max(event.pause);
        totals.last = Some(event);
        shared.totals_changed.notify_all();
    }
}
