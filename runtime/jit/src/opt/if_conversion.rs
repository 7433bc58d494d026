//! Replaces a branch around a little arithmetic by selects, where the branch is hard to predict or the result is a
//! minimum, a maximum or a sum, which loops can then do in vectors.

use claret_il::Condition;

use crate::analysis::Cfg;
use crate::ir::*;

const MAX_INSTRUCTIONS: usize = 4;
const MAX_SELECTS: usize = 3;
/// A branch that goes one way more often than this is predicted well.
const PREDICTABLE: f32 = 0.9;
const MIN_DISORDER: f32 = 0.1;

pub fn convert_branches(f: &mut Function) -> bool {
    let cfg = Cfg::without_dominators(f);
    let mut changed = false;
    for &block in cfg.order.iter().rev() {
        changed |= f.exit_op(block) == Op::Branch && convert(f, &cfg, block).is_some();
    }
    changed
}

/// The instructions on one side of a branch, and the edge that they end in.
fn arm(f: &Function, cfg: &Cfg, edge: &Edge) -> (Vec<Value>, Edge) {
    let side = &f[edge.to];
    let is_cheap = |&inst: &Value| match f[inst].op {
        Op::Unary(Unary::Sqrt) => false,
        Op::Binary(op) if op.divides() => {
            f.ty(inst).is_integer() && f.with_constant(inst, op).is_some_and(|(_, by)| by > 1 && by.count_ones() == 1)
        }
        op => op.is_pure(),
    };
    let is_arm = cfg.only_edge_to(edge.to).is_some() && f.exit_op(edge.to) == Op::Jump && side.params.is_empty();
    if is_arm && side.insts.iter().all(is_cheap) {
        (side.insts.clone(), side.edges[0].clone())
    } else {
        (Vec::new(), edge.clone())
    }
}

fn convert(f: &mut Function, cfg: &Cfg, block: Block) -> Option<()> {
    let [(then_insts, then_edge), (else_insts, else_edge)] = [0, 1].map(|side| arm(f, cfg, &f[block].edges[side]));
    let pairs: Vec<_> = then_edge.args.iter().copied().zip(else_edge.args.iter().copied()).collect();
    let differing: Vec<_> = pairs.iter().filter(|(a, b)| a != b).collect();
    let test = f.arg(f[block].exit, 0);
    let is_small = then_insts.len() + else_insts.len() <= MAX_INSTRUCTIONS && differing.len() <= MAX_SELECTS;
    if then_edge.to != else_edge.to || !is_small || differing.iter().any(|(a, _)| matches!(f.ty(*a), Ty::Vector(_))) {
        return None;
    }
    let is_extreme = |&&(a, b): &&(Value, Value)| {
        let is_order = matches!(f[test].op, Op::Compare(Condition::Lt | Condition::Le | Condition::Gt | Condition::Ge));
        is_order && f.ty(a).is_integer() && f[test].args.contains(&a) && f[test].args.contains(&b)
    };
    let is_sum = |&&(a, b): &&(Value, Value)| addend(f, a, b).or(addend(f, b, a)).is_some();
    let probability = f[block].edges[0].probability;
    let is_erratic = f[f[block].exit].disorder.is_none_or(|disorder| disorder >= MIN_DISORDER);
    // A loop without branches may run in vectors, so integers are chosen between even where there is a pattern.
    let has_floats = differing.iter().any(|(a, _)| f.ty(*a).is_float());
    let is_unpredictable = probability.max(1.0 - probability) < PREDICTABLE && (is_erratic || !has_floats);
    let is_seen = probability.min(1.0 - probability) > 0.01;
    if !is_unpredictable && !differing.iter().all(|pair| is_extreme(pair) || is_seen && is_sum(pair)) {
        return None;
    }
    f.cursor = block;
    then_insts.into_iter().chain(else_insts).for_each(|inst| f.append(inst));
    let args: Values = pairs.into_iter().map(|(a, b)| choose(f, test, a, b)).collect();
    f.jump(then_edge.to, &args);
    Some(())
}

/// The operator and operand by which `result` differs from `base`, if a zero operand would leave `base` as it is.
fn addend(f: &Function, result: Value, base: Value) -> Option<(Binary, Value)> {
    [Binary::Add, Binary::Or, Binary::Xor].into_iter().find_map(|op| {
        let (left, right) = f.as_binary(result, op).filter(|_| f.ty(result).is_integer())?;
        if left == base { Some((op, right)) } else { (right == base).then_some((op, left)) }
    })
}

/// `test ? a : b`, with the select kept off the chain of a running total.
pub fn choose(f: &mut Function, test: Value, a: Value, b: Value) -> Value {
    let zero = f.constant(f.ty(a), 0);
    let (op, base, chosen) = match (addend(f, a, b), addend(f, b, a)) {
        (Some((op, by)), _) => (op, b, f.select(test, by, zero)),
        (_, Some((op, by))) => (op, a, f.select(test, zero, by)),
        _ => return f.select(test, a, b),
    };
    f.binary(op, base, chosen)
}
