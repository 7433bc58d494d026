//! A state machine lives on the heap, so no reference or ref struct may survive a suspension.
//!
//! A temporary that points into a variable, an object or an array is replaced by the way to point there again: in
//! `a[i].X += await f`, what survives is `a` and `i`. Anything else is an error.

use claret_il::{Op, Type};
use rustc_hash::FxHashMap;

use super::liveness::{Survivor, survivors};
use crate::diagnostic::Diagnostic;
use crate::lowering::Unit;
use crate::lowering::tree::{Kind, Node, Variable};
use crate::source::Span;
use crate::symbols::Scope;
use crate::syntax::with_stack;

/// Returns the variables that survive a suspension, or `None` after reporting those that cannot.
pub(super) fn storable_survivors(unit: &mut Unit, scope: &Scope, body: &mut Node) -> Option<Vec<Variable>> {
    loop {
        let survivors = survivors(unit.symbols, body, |it| unit.declaration(it.id).is_some() && is_storable(scope, it));
        let is_temporary_reference =
            |it: &&Survivor| it.variable.is_reference() && unit.declaration(it.variable.id).is_none();
        let references: FxHashMap<_, _> =
            survivors.iter().filter(is_temporary_reference).map(|it| (it.variable.id, it.read)).collect();
        if references.is_empty() {
            let errors: Vec<_> = survivors.iter().filter_map(|survivor| refusal(unit, scope, survivor)).collect();
            let is_sound = errors.is_empty();
            unit.errors.extend(errors);
            return is_sound.then(|| survivors.into_iter().map(|survivor| survivor.variable).collect());
        }
        if let Err(span) = replace_references(unit, body, &references) {
            let message = "a reference that a call returned cannot be kept across an 'await'";
            unit.errors.push(Diagnostic::error(8178, span, message).with_help("await first, into a local variable"));
            return None;
        }
    }
}

pub(super) fn is_storable(scope: &Scope, variable: &Variable) -> bool {
    !variable.is_reference() && !scope.is_ref_struct(&variable.ty)
}

fn refusal(unit: &Unit, scope: &Scope, Survivor { variable, read }: &Survivor) -> Option<Diagnostic> {
    if variable.is_reference() {
        let message =
            format!("the ref local '{}' cannot be kept across an 'await' or a 'yield'", unit.name_of(variable));
        Some(Diagnostic::error(9217, *read, message))
    } else if scope.is_ref_struct(&variable.ty) {
        let message = format!("a '{}' cannot be kept across an 'await' or a 'yield'", scope.display(&variable.ty));
        Some(Diagnostic::error(4007, *read, message))
    } else {
        None
    }
}

/// Temporaries are assigned once, and before their uses in the tree.
fn replace_references(unit: &mut Unit, body: &mut Node, references: &FxHashMap<u32, Span>) -> Result<(), Span> {
    let mut addresses: FxHashMap<u32, Node> = FxHashMap::default();
    let mut result = Ok(());
    body.rewrite(&mut |node| match &node.kind {
        Kind::Store(variable) if references.contains_key(&variable.id) => {
            let (id, mut effects) = (variable.id, Vec::new());
            let Some(address) = repeatable(unit, node.operands[0].take(), &mut effects) else {
                return result = Err(references[&id]);
            };
            // Taking the address now makes its null and range checks come in their turn.
            *node = address.clone().dropped().after(effects);
            addresses.insert(id, address);
        }
        Kind::Load(variable) if addresses.contains_key(&variable.id) => *node = addresses[&variable.id].clone(),
        _ => {}
    });
    result
}

/// A node that yields the same address whenever it is evaluated, once `effects` have run.
fn repeatable(unit: &mut Unit, mut address: Node, effects: &mut Vec<Node>) -> Option<Node> {
    with_stack(|| {
        match &address.kind {
            Kind::Address(_) | Kind::Load(_) | Kind::Op(Op::LdSFldA(_)) => {}
            Kind::Op(Op::LdFldA(_)) if matches!(address.operands[0].ty, Type::ByRef(_)) => {
                address.operands[0] = repeatable(unit, address.operands[0].take(), effects)?;
            }
            Kind::Op(Op::LdFldA(_) | Op::LdElemA(..) | Op::LdElemAReadonly(..)) => {
                unit.keep_all(&mut address.operands, effects)
            }
            Kind::Sequence => {
                let last = address.operands.pop()?;
                effects.append(&mut address.operands);
                return repeatable(unit, last, effects);
            }
            Kind::Conditional => {
                let condition = unit.keep(address.operands[0].take(), effects);
                let (mut if_true, mut if_false) = (Vec::new(), Vec::new());
                let when_true = repeatable(unit, address.operands[1].take(), &mut if_true)?;
                let when_false = repeatable(unit, address.operands[2].take(), &mut if_false)?;
                effects.push(Node::conditional(condition.clone(), Node::sequence(if_true), Node::sequence(if_false)));
                return Some(Node::conditional(condition, when_true, when_false));
            }
            _ => return None,
        }
        Some(address)
    })
}
