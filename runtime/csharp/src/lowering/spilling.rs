//! Empties the stack wherever code suspends or enters a `try`, by keeping earlier operands in variables.
//!
//! `F(a(), await b)` becomes `t = a(); u = await b; F(t, u)`.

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
    let must_keep = match &node.kind {
        // Only an instruction leaves one operand on the stack while it evaluates the next.
        Kind::Op(_) => last_demanding > Some(0),
        // These may come to set a field of the state machine, which is pushed before the value.
        Kind::Store(variable) => !variable.is_reference(),
        Kind::Yield => true,
        _ => false,
    };
    let is_demanding = matches!(node.kind, Kind::Await(_) | Kind::TryCatch | Kind::TryFinally);
    if let Some(last) = last_demanding.filter(|_| must_keep) {
        let mut effects = Vec::new();
        unit.keep_all(&mut node.operands[..=last], &mut effects);
        *node = node.take().after(effects);
    }
    is_demanding || last_demanding.is_some()
}
