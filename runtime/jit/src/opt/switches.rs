//! Takes the frequent cases out of a switch and tests for them first, and turns a switch with few cases into tests
//! altogether. A processor predicts branches better than it does a jump through a table.

use claret_il::Condition;

use crate::analysis::Cfg;
use crate::ir::*;

const MAX_TESTS: usize = 4;
/// A case is tested for if it has this share of what the tests before it leave.
const MIN_SHARE: f32 = 0.3;

/// The cases that share an edge.
struct Group {
    edge: Edge,
    cases: Vec<usize>,
}

pub fn split_switches(f: &mut Function) -> bool {
    let blocks = Cfg::without_dominators(f).order;
    let switches: Vec<_> = blocks.into_iter().filter(|&block| f.exit_op(block) == Op::Switch).collect();
    switches.iter().for_each(|&block| split(f, block));
    !switches.is_empty()
}

fn split(f: &mut Function, block: Block) {
    let (index, mut edges) = (f.arg(f[block].exit, 0), f[block].edges.clone());
    let is_same = |a: &Edge, b: &Edge| (a.to, &a.args) == (b.to, &b.args);
    let other = edges[edges.len() - 1].clone();
    let mut groups: Vec<Group> = Vec::new();
    for (case, edge) in edges.iter().enumerate().filter(|(_, edge)| !is_same(edge, &other)) {
        match groups.iter_mut().rev().take(64).find(|group| is_same(&group.edge, edge)) {
            Some(group) => {
                group.edge.probability += edge.probability;
                group.cases.push(case);
            }
            None => groups.push(Group { edge: edge.clone(), cases: vec![case] }),
        }
    }
    groups.sort_by(|a, b| b.edge.probability.total_cmp(&a.edge.probability));
    (f.cursor, f.position) = (block, f[f[block].exit].position);
    let (mut left, mut tested) = (1.0_f32, 0);
    for group in &groups {
        let probability = (group.edge.probability / left).min(1.0);
        let is_worthwhile = groups.len() - tested < MAX_TESTS || tested < MAX_TESTS && probability >= MIN_SHARE;
        let Some(test) = is_worthwhile.then(|| is_among(f, index, &group.cases)).flatten() else { break };
        f.leave_if(test, Edge { probability, ..group.edge.clone() });
        group.cases.iter().for_each(|&case| edges[case] = Edge { probability: 0.0, ..other.clone() });
        (left, tested) = ((left - group.edge.probability).max(f32::EPSILON), tested + 1);
    }
    edges.iter_mut().for_each(|edge| edge.probability = (edge.probability / left).min(1.0));
    f.end(Op::Switch, &[index], edges);
}

/// Whether an index is one of some cases, which are in order, if that takes one test.
fn is_among(f: &mut Function, index: Value, cases: &[usize]) -> Option<Value> {
    let (first, span) = (cases[0] as i64, cases[cases.len() - 1] - cases[0] + 1);
    if span == 1 {
        return Some(f.compare_with(Condition::Eq, index, first));
    }
    let offset = f.binary_with(Binary::Sub, index, first);
    let is_within = f.compare_with(Condition::LtUn, offset, span as i64);
    if span == cases.len() {
        return Some(is_within);
    }
    let set = (span <= 64).then(|| f.i64(cases.iter().fold(0, |set, case| set | 1 << (case - cases[0]))))?;
    let shifted = f.binary(Binary::ShrU, set, offset);
    let bits = f.low_half(shifted);
    Some(f.binary(Binary::And, bits, is_within))
}
