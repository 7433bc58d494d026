//! Guesses what a method will call, so that another thread can compile that first.

use crate::abi::object;
use crate::analysis::{Cfg, Frequencies};
use crate::ir::*;
use crate::{Entry, is_optimized_at_once};

/// How likely a virtual call is to reach the implementation in its receiver's declared class.
const NOT_OVERRIDDEN: f64 = 0.6;

/// It must see calls as they are before dispatch is spelt out.
pub fn likely_callees(f: &Function, cfg: &Cfg, frequencies: &Frequencies) -> Vec<crate::Callee> {
    let blocks = cfg.order.iter().copied().filter(|&block| !frequencies.is_doomed(block));
    let guess = |(block, inst): (Block, Value)| {
        let (cell, share) = callee(f, inst)?;
        Some(crate::Callee { cell, chance: (frequencies.of(block).min(1.0) * share) as f32 })
    };
    blocks.flat_map(|block| f.all_insts(block).map(move |inst| (block, inst))).filter_map(guess).collect()
}

/// The cell that an instruction calls or makes a delegate for, and how sure that is.
fn callee(f: &Function, inst: Value) -> Option<(usize, f64)> {
    let ((method, entry), share) = match (f[inst].op, f.call_of(inst).map(|call| &call.callee)) {
        (_, Some(Callee::Method(method, Entry::Direct))) => ((method.clone(), Entry::Direct), 1.0),
        (_, Some(Callee::Virtual(method, _))) => {
            let exact = f.constant_of(*f[inst].args.last()?).map(|id| &f.env.type_with_id(id as u32).ty);
            let receiver = exact.or_else(|| f.class_of(f[inst].args[0]).map(|class| &class.ty))?;
            (f.implementation(receiver, method)?, if exact.is_some() { 1.0 } else { NOT_OVERRIDDEN })
        }
        (Op::Store(Access { mem: Mem::I64, place: Place::Immutable, offset: object::DELEGATE_ENTRY }), _) => {
            (f.env.entry_with_cell(f.constant_of(f[inst].args[0])? as usize)?, 1.0)
        }
        _ => return None,
    };
    // Final code is better for being made late, when more types have been initialised.
    let point = f.env.entry_point(&method, entry).ok().filter(|_| !is_optimized_at_once(f.env, &method))?;
    Some((point.cell, share))
}
