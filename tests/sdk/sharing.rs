//! Memory that Rust and scripts share without copying.

use std::borrow::Cow;
use std::sync::Barrier;
use std::thread;

use claret::prelude::*;

use crate::{call, in_each_mode, thrown, with_script};

#[managed(value)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub alive: u8,
    pub speed: f32,
}

#[test]
fn a_lent_slice_is_the_hosts_own_memory() {
    let source = "static class T { public static nuint Go(Span<Particle> all, ReadOnlySpan<bool> keep) {
        for (int i = 0; i < all.Length; i++) { GC.Collect(); if (keep[i]) all[i].Speed *= 2;
        } return Host.AddressOf(all); } }";
    with_script(
        |builder| builder.function("AddressOf", |all: &[Particle]| all.as_ptr() as usize),
        source,
        |cx, script| {
            let go = script.function::<(Span<Particle>, ReadOnlySpan<bool>), usize>(cx, "T.Go")?;
            let mut all = [Particle { alive: 1, speed: 1.0 }; 2];
            assert_eq!(go.call(cx, (&mut all, &[false, true]))?, all.as_ptr() as usize);
            assert_eq!(all.map(|particle| particle.speed), [1.0, 2.0]);
            assert_eq!(thrown(go.call(cx, (&mut all, &[true]))), "IndexOutOfRangeException");
            go.call(cx, (&mut [], &[])).map(drop)
        },
    );
}

#[managed]
pub struct World {
    pub turn: i32,
    #[native]
    log: Vec<i32>,
}

#[managed]
impl World {
    pub fn record(&mut self) {
        self.log.push(self.turn);
    }

    pub fn recorded(&self) -> &[i32] {
        &self.log
    }
}

#[test]
fn a_lent_value_comes_back_with_what_the_script_did() {
    let source = "static class T { public static void Step(World w) { w.Turn++; w.Record(); w.Turn++; }
        public static int Count(World w) => w.Recorded().Length + w.Turn; }";
    with_script(
        |builder| builder.register::<World>(),
        source,
        |cx, script| {
            let (step, count) =
                (script.function::<(World,), ()>(cx, "T.Step")?, script.function::<(World,), i32>(cx, "T.Count")?);
            let mut world = World { turn: 0, log: Vec::new() };
            step.call(cx, (&mut world,))?;
            cx.lend(&mut world, |cx, world| (0..2).try_for_each(|_| step.call(cx, (world,))))?;
            assert_eq!(count.call(cx, (&world,))?, 9);
            assert_eq!(thrown(step.call(cx, (&world,))), "InvalidOperationException");
            assert_eq!((world.turn, world.log), (6, vec![1, 3, 5]));
            Ok(())
        },
    );
}

#[test]
fn an_array_is_borrowed_in_place_only_by_a_thread_that_is_alone() {
    in_each_mode(|builder| {
        let (runtime, barrier) = (builder.build()?, Barrier::new(2));
        let array = runtime.enter(|cx| {
            let array = cx.array::<i32, _>([1, 2, 3])?;
            assert!(matches!(array.as_slice(cx), Cow::Borrowed([1, 2, 3])));
            Ok(array.to_global(cx))
        })?;
        thread::scope(|scope| {
            scope.spawn(|| runtime.enter(|cx| Ok(cx.blocking(|| _ = [barrier.wait(), barrier.wait()]))));
            barrier.wait();
            let outcome = runtime.enter(|cx| {
                let array = array.to_local(cx)?;
                array.as_mut_slice(cx).reverse();
                Ok(matches!(array.as_slice(cx), Cow::Owned(copy) if copy == [3, 2, 1]))
            });
            barrier.wait();
            outcome.map(|was_copied| assert!(was_copied))
        })
    });
}

#[test]
fn a_pinned_array_stays_where_it_is() {
    let source = "static class T { static long[] kept = new long[4]; public static long[] Get() => kept;
        public static long Sum() => kept.Sum(); }";
    with_script(
        |builder| builder,
        source,
        |cx, script| {
            let pinned = cx.scope(|cx| call::<Array<i64>>(cx, script, "Get").map(|array| array.pin(cx)))?;
            pinned.write(cx, 1, &[10, 20])?;
            cx.collect_garbage()?;
            pinned.set(cx, 3, 5)?;
            assert_eq!(pinned.to_local(cx)?.pin(cx).as_ptr(), pinned.as_ptr());
            let mut copy = [0; 2];
            pinned.read(cx, 2, &mut copy)?;
            assert_eq!((copy, pinned.get(cx, 1)?, call::<i64>(cx, script, "Sum")?), ([20, 5], 10, 35));
            assert_eq!(thrown(pinned.write(cx, usize::MAX, &[0, 0])), "IndexOutOfRangeException");
            Ok(())
        },
    );
}

#[test]
fn a_weak_handle_lets_go() {
    with_script(
        |builder| builder,
        "",
        |cx, _| {
            let kept = cx.scope_keeping(|cx| cx.string("kept"))?;
            let weaks = [kept.to_weak(cx), cx.scope(|cx| cx.string("lost").map(|lost| lost.to_weak(cx)))?];
            cx.collect_garbage()?;
            Ok(assert_eq!([weaks[0].upgrade(cx)?, weaks[1].upgrade(cx)?], [Some(kept), None]))
        },
    );
}

#[test]
fn threads_that_race_on_one_native_value_get_it_or_an_exception() {
    let source = "static class T { public static int Race(World w) { int done = 0;
        for (int i = 0; i < 300; i++) try { w.Record(); done++; } catch (InvalidOperationException) { } return done;
        } }";
    in_each_mode(|builder| {
        let runtime = builder.register::<World>().build()?;
        let script = runtime.compile(source)?;
        let (world, race) = runtime.enter(|cx| {
            let world = cx.alloc(World { turn: 0, log: Vec::new() })?;
            Ok((world.to_global(cx), script.function::<(World,), i32>(cx, "T.Race")?))
        })?;
        let run = || runtime.enter(|cx| race.call(cx, (&world,))).unwrap();
        let done: i32 =
            thread::scope(|scope| [(); 3].map(|()| scope.spawn(run)).map(|it| it.join().unwrap()).iter().sum());
        assert_eq!(runtime.enter(|cx| world.to_local(cx)?.with(cx, |world| world.log.len()))?, done as usize);
        Ok(())
    });
}
