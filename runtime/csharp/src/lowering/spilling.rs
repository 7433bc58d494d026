//! Empties the stack wherever code suspends or enters a `try`, by keeping earlier operands in variables.
//!
//! `F(a(), await b)` becomes `t = a(); u = await b; F(t, u)`.

use claret_il::FieldRef;

use super::Unit;
use super::tree::{Kind, Node};
use crate::syntax::with_stack;

/// Returns whether the node must start with an empty stack.
pub(super) fn spill(unit: &mut Unit, node: &mut Node) -> bool {
    let mut last_demanding = None;
    for (index, operand) in node.operands.iter_mut().enumerate() {
        if with_stack(|| spill(unit, operand)) {
            last_demanding = Some(index);
        }
    }
    // Only an instruction leaves one operand on the stack while it evaluates the next.
    if let (Kind::Op(_), Some(last @ 1..)) = (&node.kind, last_demanding) {
        let mut effects = Vec::new();
        unit.keep_all(&mut node.operands[..=last], &mut effects);
        *node = node.take().after(effects);
    }
    last_demanding.is_some() || is_demanding(node)
}

/// `holder.field = value`, for code that is made after spilling. Evaluating the holder has no effect.
pub(super) fn store_field(unit: &mut Unit, holder: Node, field: &FieldRef, mut value: Node) -> Node {
    let (mut effects, mut must_keep) = (Vec::new(), false);
    value.visit(&mut |node| must_keep |= is_demanding(node));
    if must_keep {
        value = unit.keep(value, &mut effects);
    }
    holder.store_field(field, value).after(effects)
}

fn is_demanding(node: &Node) -> bool {
    matches!(node.kind, Kind::Await(_) | Kind::TryCatch | Kind::TryFinally)
}
