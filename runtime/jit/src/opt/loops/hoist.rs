//! Moves what a loop would compute again and again to before it.

use super::Shape;
use crate::analysis::{Cfg, Frequencies, Location, Loops, Writes};
use crate::ir::*;

/// Code that runs on fewer of the turns than this is not worth a register.
pub const MIN_SHARE: f64 = 0.2;

/// Hoists from every loop that calls little, where no test is needed to do so.
pub fn hoist_invariants(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let frequencies = Frequencies::new(f, &cfg, &loops);
    let mut changed = false;
    for found in loops.all.iter().filter(|found| !frequencies.is_cold(found.header)) {
        let is_frequent = |block: Block| frequencies.of(block) >= MIN_SHARE * frequencies.of(found.header);
        let blocks: Vec<_> = found.blocks.iter().copied().filter(|&block| is_frequent(block)).collect();
        let calls = blocks.iter().flat_map(|&block| f.all_insts(block)).any(|inst| f.call_of(inst).is_some());
        let Some(mut shape) = Shape::of(f, &cfg, found) else { continue };
        // A preheader that an inner loop was just given is not among this loop's blocks, so its values look invariant.
        shape.varying.extend(f.blocks[cfg.predecessors.len()..].iter().flat_map(|block| &block.insts));
        let writes = Writes::of(f, &found.blocks);
        for block in blocks {
            for inst in f[block].insts.clone() {
                let is_costly =
                    matches!(f[inst].op, Op::Binary(Binary::Div) | Op::Unary(Unary::Sqrt) | Op::IsInstance(_));
                let is_safe = || safe_base(f, inst).is_some_and(|base| base.is_none_or(|base| f[base].non_null));
                // A comparison is made again at its branch, which takes no more than testing a flag would.
                let is_comparison = matches!(f[inst].op, Op::Compare(_)) && f.ty(inst) == Ty::I32;
                if (is_costly || !calls && !is_comparison) && shape.can_hoist(f, inst, &writes) && is_safe() {
                    shape.hoist(f, block, inst);
                    changed = true;
                }
            }
        }
    }
    changed
}

/// Whether an instruction can run where the loop would not have reached it; and if so, which value must not be null.
/// An object's declared type, unlike a cast in the loop, holds before the loop too.
pub fn safe_base(f: &Function, inst: Value) -> Option<Option<Value>> {
    let op = f[inst].op;
    if op.is_pure() || matches!(op, Op::Binary(_)) && f.ty(inst).is_float() {
        return Some(None);
    }
    let base = f.resolve(*f[inst].args.first()?);
    let declared = f.class_of(base).map(|class| &class.ty);
    let is_safe = match (op, Location::of(f, inst)) {
        (Op::IsInstance(_), _) => return (f[base].op == Op::TypeId).then_some(None),
        (Op::TypeId, _) => true,
        (Op::Length, _) => {
            declared.is_some_and(|ty| matches!(ty, claret_il::Type::Array(..)) || *ty == claret_il::Type::STRING)
        }
        (Op::Load(access), Some(Location { index: None, .. })) => match access.place {
            Place::Field(owner) => declared.is_some_and(|ty| f.env.is_assignable(ty, &f.env.type_with_id(owner).ty)),
            Place::Immutable => {
                let is_delegate = |id| f.env.type_def(id).kind == claret_il::TypeKind::Delegate;
                f.is_floating(base) || declared.and_then(|ty| ty.id()).is_some_and(is_delegate)
            }
            Place::Static | Place::Frame => f.is_floating(base),
            Place::Any => f.ty(base) == Ty::Ptr && f[base].non_null && f[ENTRY].params.first() == Some(&base),
            _ => false,
        },
        _ => false,
    };
    is_safe.then_some(Some(base))
}

impl Shape<'_> {
    /// Whether an instruction gives the same result on every turn.
    pub(super) fn can_hoist(&self, f: &Function, inst: Value, writes: &Writes) -> bool {
        f[inst].args.iter().all(|&arg| self.is_invariant(f.resolve(arg)))
            && match (f[inst].op, Location::of(f, inst)) {
                (Op::Load(access), Some(location)) => {
                    access.place != Place::Volatile && !writes.may_change(&location, f)
                }
                (op, _) => op.is_repeatable() && !matches!(op, Op::Address(_) | Op::TypeObject),
            }
    }

    pub(super) fn hoist(&mut self, f: &mut Function, block: Block, inst: Value) {
        f[block].insts.retain(|&other| other != inst);
        f[self.preheader].insts.push(inst);
        self.varying.remove(&inst);
    }
}
