//! A script's coroutine runs a little in each frame, and handles an event that Rust raises.

// ANCHOR: types
use claret::Enumerable;
use claret::prelude::*;

#[managed]
pub struct Gate {
    pub is_open: bool,
    pub knocked: Ref<Func<(String,)>>,
}
// ANCHOR_END: types

// ANCHOR: start
fn main() -> Result<()> {
    let runtime = Runtime::builder().register::<Gate>().build()?;
    let script = runtime.compile(include_str!("guard.cs"))?;

    let (gate, patrol) = runtime.enter(|cx| {
        let gate = cx.alloc(Gate { is_open: false, knocked: Ref::NULL })?;
        let patrol = script.function::<(Gate,), Enumerable<i32>>(cx, "Guard.Patrol")?.call(cx, (gate,))?.start(cx)?;
        Ok((gate.to_global(cx), patrol.to_global(cx)))
    })?;
    // ANCHOR_END: start

    // ANCHOR: frames
    let mut wakes_at = Some(0);
    for frame in 0..5 {
        runtime.enter(|cx| {
            let gate = gate.to_local(cx)?;
            if frame == 3
                && let Some(handlers) = gate.knocked(cx)?
            {
                handlers.call(cx, ("A friend",))?;
            }
            if wakes_at == Some(frame) {
                wakes_at = patrol.to_local(cx)?.step(cx)?.map(|wait| frame + wait);
            }
            println!("frame {frame}: the gate is {}", if gate.is_open(cx)? { "open" } else { "shut" });
            Ok(())
        })?;
    }
    Ok(())
}
// ANCHOR_END: frames
