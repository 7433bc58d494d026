//! Moves each `catch` and `finally` block that awaits out of its handler, where no code can resume.

use claret_il::{Condition, Op, Type, core};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lowering::Unit;
use crate::lowering::tree::{Kind, Label, Node, Variable};
use crate::syntax::with_stack;

pub(super) fn extract_handlers(unit: &mut Unit, body: &mut Node) {
    body.rewrite(&mut |node| match node.kind {
        Kind::TryFinally if node.operands[1].awaits() => *node = extract_finally(unit, node),
        Kind::TryCatch if node.operands[1..].iter().any(Node::awaits) => *node = extract_catches(unit, node.take()),
        _ => {}
    });
}

/// ```csharp
/// try { body } catch (Exception e) { failure = e; }    // a jump out of the body first sets `exit`
/// finally block
/// if (failure != null) rethrow; else go to where `exit` says
/// ```
fn extract_finally(unit: &mut Unit, attempt: &mut Node) -> Node {
    let (mut body, finally) = (attempt.operands[0].take(), attempt.operands[1].take());
    let class = Type::plain(core::EXCEPTION);
    let (caught, failure, exit) =
        (unit.temporary(class.clone()), unit.temporary(class.clone()), unit.temporary(Type::I32));
    let detours = divert_exits(unit, &mut body);
    let start = unit.label();

    let mut code = vec![failure.store(Node::null(class.clone())), exit.store(Node::int(-1))];
    code.extend([Node::try_catch(body, class, caught.clone(), failure.store(caught.load())), start.goto()]);
    for ((_, detour), number) in detours.iter().zip(0..) {
        code.extend([detour.place(), exit.store(Node::int(number)), start.goto()]);
    }
    code.extend([start.place(), finally, Node::only_if(failure.load().not_null(), unit.library.rethrow(&failure))]);
    if !detours.is_empty() {
        code.push(Node::statement(Kind::Table(detours.iter().map(|(target, _)| *target).collect()), [exit.load()]));
    }
    Node::sequence(code)
}

/// Sends each jump out of `body` to a new label. Returns the old targets with their new ones.
fn divert_exits(unit: &mut Unit, body: &mut Node) -> Vec<(Label, Label)> {
    let mut inside = FxHashSet::default();
    body.visit(&mut |node| match node.kind {
        Kind::Label(label) => inside.extend([label]),
        Kind::Decision { when_true, when_false } => inside.extend([when_true, when_false]),
        _ => {}
    });
    let mut detours = FxHashMap::default();
    body.rewrite(&mut |node| {
        for target in node.targets_mut().iter_mut().filter(|target| !inside.contains(target)) {
            *target = *detours.entry(*target).or_insert_with(|| unit.label());
        }
    });
    let mut detours = Vec::from_iter(detours);
    detours.sort_by_key(|(_, detour)| detour.0);
    detours
}

/// ```csharp
/// taken = 0;
/// try { body } catch (T e) when (filter) { saved = e; taken = 1; }
/// if (taken == 1) { catch block }
/// ```
fn extract_catches(unit: &mut Unit, mut attempt: Node) -> Node {
    let taken = unit.temporary(Type::I32);
    let mut blocks = Vec::new();
    for (catch, number) in attempt.operands[1..].iter_mut().filter(|catch| catch.awaits()).zip(1..) {
        let Kind::Catch { exception, .. } = catch.kind.clone() else {
            unreachable!("a try has catches after its body")
        };
        let saved = unit.temporary(exception.ty.clone());
        let record = Node::sequence([saved.store(exception.load()), taken.store(Node::int(number))]);
        let mut block = std::mem::replace(catch.operands.last_mut().expect("a catch has a block"), record);
        use_saved_exception(unit, &mut block, &exception, &saved);
        blocks.push(Node::only_if(taken.load().compare(Condition::Eq, Node::int(number)), block));
    }
    let choice = blocks.into_iter().rev().fold(Node::nothing(), |later, mut block| {
        block.operands[2] = later;
        block
    });
    Node::sequence([taken.store(Node::int(0)), attempt, choice])
}

fn use_saved_exception(unit: &Unit, node: &mut Node, exception: &Variable, saved: &Variable) {
    match &node.kind {
        Kind::Op(Op::Rethrow) => *node = unit.library.rethrow(saved),
        Kind::Load(variable) if variable == exception => *node = saved.load(),
        Kind::Catch { .. } => {}
        _ => node
            .operands
            .iter_mut()
            .for_each(|operand| with_stack(|| use_saved_exception(unit, operand, exception, saved))),
    }
}
