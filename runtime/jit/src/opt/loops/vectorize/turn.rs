//! Reads the blocks of a loop's body as one line of work.

use crate::ir::*;
use crate::opt::loops::Shape;

const MAX_INSTRUCTIONS: usize = 64;

/// A value that is tested, and whether it is for being nonzero.
pub type Test = (Value, bool);

#[derive(Clone, Copy)]
pub enum Event {
    /// A load or store, and what must hold for it to be made.
    Access(Value, Option<Test>),
    /// The loop is left if this holds.
    Exit(Test),
}

/// What a turn does after its header, if its only branches are ways out, and ways round one block.
pub fn events(f: &Function, shape: &Shape) -> Option<Vec<Event>> {
    let size: usize = shape.blocks.iter().map(|&block| f[block].insts.len()).sum();
    if size > MAX_INSTRUCTIONS || !f[shape.header].insts.iter().all(|&inst| f[inst].op.is_pure()) {
        return None;
    }
    let (mut events, mut rest) = (Vec::new(), &shape.blocks[1..]);
    while let [block, ref after @ ..] = *rest {
        read_block(f, block, None, &mut events)?;
        let (next, edges) = (after.first().copied().unwrap_or(shape.header), &f[block].edges);
        let onward = edges.iter().position(|edge| edge.to == next)?;
        rest = after;
        if f.exit_op(block) == Op::Jump {
            continue;
        }
        let (test, other) = (f[block].exit, edges.get(1 - onward.min(1))?.to);
        let test = (f[test].op == Op::Branch).then(|| f.arg(test, 0))?;
        if !shape.blocks.contains(&other) {
            events.push(Event::Exit((test, onward == 1)));
        } else if after.get(1) == Some(&other) && f.exit_op(next) == Op::Jump && f[next].edges[0].to == other {
            read_block(f, next, Some((test, onward == 0)), &mut events)?;
            rest = &after[1..];
        } else {
            return None;
        }
    }
    // The scalar loop does the turns of a vector again if one of them leaves, so they must have had no effect.
    let is_store = |event: &Event| matches!(*event, Event::Access(inst, _) if matches!(f[inst].op, Op::Store(_)));
    let mut from_first_store = events.iter().skip_while(|event| !is_store(event));
    from_first_store.all(|event| matches!(event, Event::Access(..))).then_some(events)
}

fn read_block(f: &Function, block: Block, test: Option<Test>, events: &mut Vec<Event>) -> Option<()> {
    for &inst in &f[block].insts {
        match f[inst].op {
            Op::Load(_) | Op::Store(_) => events.push(Event::Access(inst, test)),
            op if op.is_pure() || matches!(op, Op::Binary(_)) => {}
            _ => return None,
        }
    }
    f[block].params.is_empty().then_some(())
}
