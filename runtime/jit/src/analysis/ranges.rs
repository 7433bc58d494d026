//! What is known of integers at a point: an interval for each, and how some compare with others.
//!
//! Facts are learnt on the way down the dominator tree, and forgotten on the way back.

use claret_il::Condition;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::*;

/// Wide enough that arithmetic on the bounds of a 64-bit value cannot wrap.
pub type Interval = (i128, i128);

/// How many facts about one value are looked at, latest first.
const BREADTH: usize = 8;

#[derive(Default)]
pub struct Facts {
    /// The interval of each value where it is defined, if that says anything.
    defined: FxHashMap<Value, Interval>,
    relations: FxHashMap<Value, SmallVec<[(Condition, Value); 4]>>,
    learnt: Vec<Value>,
}

fn whole(ty: Ty) -> Interval {
    if ty == Ty::I32 { (i32::MIN.into(), i32::MAX.into()) } else { (i64::MIN.into(), i64::MAX.into()) }
}

impl Facts {
    pub fn mark(&self) -> usize {
        self.learnt.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        for value in self.learnt.drain(mark..) {
            self.relations.entry(value).or_default().pop();
        }
    }

    pub fn learn(&mut self, f: &Function, condition: Condition, left: Value, right: Value) {
        for (value, relation) in [(left, (condition, right)), (right, (condition.swapped(), left))] {
            if !f.is_floating(value) {
                self.relations.entry(value).or_default().push(relation);
                self.learnt.push(value);
            }
        }
    }

    fn relations(&self, value: Value) -> impl Iterator<Item = (Condition, Value)> + '_ {
        self.relations.get(&value).into_iter().flat_map(|list| list.iter().rev().take(BREADTH).copied())
    }

    /// The constant that a value is known to equal.
    pub fn constant_for(&self, f: &Function, value: Value) -> Option<Value> {
        let mut equals = self.relations(value).filter(|&(condition, _)| condition == Condition::Eq);
        equals.find_map(|(_, other)| f.constant_of(other).map(|_| other))
    }

    pub fn define(&mut self, f: &Function, value: Value, interval: Option<Interval>) {
        let (least, most) = whole(f.ty(value));
        if let Some(interval) = interval.filter(|&(low, high)| low >= least && high <= most) {
            self.defined.insert(value, interval);
        }
    }

    /// The interval of a value where it is defined.
    pub fn at_definition(&self, f: &Function, value: Value) -> Interval {
        match f[value].op {
            Op::Const(bits) => (bits.into(), bits.into()),
            Op::Length => (0, i32::MAX.into()),
            _ if f[value].non_negative => (0, whole(f.ty(value)).1),
            _ => self.defined.get(&value).copied().unwrap_or(whole(f.ty(value))),
        }
    }

    pub fn interval(&self, f: &Function, value: Value) -> Interval {
        self.interval_within(f, value, 2)
    }

    fn interval_within(&self, f: &Function, value: Value, depth: u32) -> Interval {
        let (mut low, mut high) = self.at_definition(f, value);
        for (condition, other) in self.relations(value).take_while(|_| depth > 0) {
            let (least, most) = self.interval_within(f, other, depth - 1);
            match condition {
                Condition::Lt => high = high.min(most - 1),
                Condition::Le => high = high.min(most),
                Condition::Gt => low = low.max(least + 1),
                Condition::Ge => low = low.max(least),
                Condition::Eq => (low, high) = (low.max(least), high.min(most)),
                Condition::Ne if least == most && least == low => low += 1,
                Condition::LtUn if least >= 0 => (low, high) = (low.max(0), high.min(most - 1)),
                Condition::LeUn if least >= 0 => (low, high) = (low.max(0), high.min(most)),
                Condition::GtUn if low >= 0 && least >= 0 => low = low.max(least + 1),
                _ => {}
            }
        }
        (low, high)
    }

    /// The exact results that an instruction can have, before any wrapping.
    pub fn compute(&self, f: &Function, value: Value) -> Option<Interval> {
        let arg = |index: usize| self.interval(f, f.arg(value, index));
        match f[value].op {
            Op::Binary(op) if f.ty(f.arg(value, 0)).is_integer() => binary_interval(op, f.ty(value), arg(0), arg(1)),
            Op::Compare(_) | Op::Overflows(_) | Op::IsInstance(_) => Some((0, 1)),
            Op::Load(Access { mem, .. }) | Op::Convert(Convert::Narrow(mem)) => {
                mem.narrow_range().map(|(low, high)| (low.into(), high.into()))
            }
            Op::Convert(Convert::SignExtend | Convert::Low) => Some(arg(0)),
            Op::Convert(Convert::ZeroExtend) => Some(if arg(0).0 >= 0 { arg(0) } else { (0, u32::MAX.into()) }),
            Op::Unary(Unary::PopCount | Unary::LeadingZeros | Unary::TrailingZeros) => Some((0, 64)),
            Op::Select => Some((arg(1).0.min(arg(2).0), arg(1).1.max(arg(2).1))),
            _ => None,
        }
    }

    /// The parts of `value + constant`, if that does not wrap.
    pub fn exact_sum(&self, f: &Function, sum: Value) -> Option<(Value, i128)> {
        let (value, constant) = f.with_constant(sum, Binary::Add)?;
        let ((low, high), (least, most), constant) = (self.interval(f, value), whole(f.ty(sum)), i128::from(constant));
        (low + constant >= least && high + constant <= most).then_some((value, constant))
    }

    /// The outcome of a comparison of integers or addresses, if it is known.
    pub fn decide(&self, f: &Function, condition: Condition, left: Value, right: Value) -> Option<bool> {
        if self.proves(f, condition, left, right) {
            Some(true)
        } else {
            self.proves(f, condition.negated(false), left, right).then_some(false)
        }
    }

    fn proves(&self, f: &Function, condition: Condition, a: Value, b: Value) -> bool {
        use Condition::*;
        let implies = |known: Condition| {
            known == condition
                || matches!((known, condition), (Lt | Gt | LtUn | GtUn, Ne) | (Eq, Le | Ge | LeUn | GeUn))
                || matches!((known, condition), (LtUn, LeUn) | (GtUn, GeUn))
        };
        if self.relations(a).any(|(known, other)| other == b && implies(known)) {
            return true;
        }
        let at_most = |a: Value, b: Value, gap: i128| self.is_at_most(f, a, b, gap, 3);
        let is_natural = |value: Value| self.interval(f, value).0 >= 0;
        f.ty(a).is_integer()
            && match condition {
                Lt | Le => at_most(a, b, (condition == Lt).into()),
                Gt | Ge => at_most(b, a, (condition == Gt).into()),
                LtUn | LeUn => is_natural(a) && at_most(a, b, (condition == LtUn).into()),
                GtUn | GeUn => is_natural(b) && at_most(b, a, (condition == GtUn).into()),
                Ne => self.is_at_most(f, a, b, 1, 0) || self.is_at_most(f, b, a, 1, 0),
                Eq => self.is_at_most(f, a, b, 0, 0) && self.is_at_most(f, b, a, 0, 0),
            }
    }

    /// Whether `a + gap <= b`, in exact arithmetic.
    fn is_at_most(&self, f: &Function, a: Value, b: Value, gap: i128, depth: u32) -> bool {
        if a == b {
            return gap <= 0;
        }
        if self.interval(f, a).1 + gap <= self.interval(f, b).0 {
            return true;
        }
        let further = |a: Value, b: Value, gap: i128| self.is_at_most(f, a, b, gap, depth - 1);
        let is_natural = |value: Value| self.interval(f, value).0 >= 0;
        let operand = |index: usize| f.arg(a, index);
        let by_definition = || match f[a].op {
            Op::Binary(Binary::Add) => self.exact_sum(f, a).is_some_and(|(x, plus)| further(x, b, gap + plus)),
            Op::Binary(Binary::Rem | Binary::RemU) => is_natural(operand(1)) && further(operand(1), b, gap - 1),
            Op::Binary(Binary::And) => [0, 1].map(operand).into_iter().any(|x| is_natural(x) && further(x, b, gap)),
            Op::Binary(Binary::Min) => further(operand(0), b, gap) || further(operand(1), b, gap),
            Op::Binary(Binary::Sub) => is_natural(operand(0)) && is_natural(operand(1)) && further(operand(0), b, gap),
            Op::Binary(Binary::Shr | Binary::ShrU) => is_natural(operand(0)) && further(operand(0), b, gap),
            _ => false,
        };
        let by_relation = |(condition, other): (Condition, Value)| match condition {
            Condition::Lt => further(other, b, gap - 1),
            Condition::Le | Condition::Eq => further(other, b, gap),
            Condition::LtUn => is_natural(other) && further(other, b, gap - 1),
            Condition::LeUn => is_natural(other) && further(other, b, gap),
            _ => false,
        };
        depth > 0
            && (self.relations(a).any(by_relation)
                || by_definition()
                || self.exact_sum(f, b).is_some_and(|(y, plus)| further(a, y, gap - plus)))
    }
}

fn binary_interval(op: Binary, ty: Ty, (a, b): Interval, (c, d): Interval) -> Option<Interval> {
    let count = (c == d).then(|| c as u32 % ty.bits());
    let all_ones = |most: i128| ((most as u128 + 1).next_power_of_two() - 1) as i128;
    let span = |ends: [i128; 4]| Some((*ends.iter().min()?, *ends.iter().max()?));
    // Contradictory facts, in code that cannot run, leave an empty interval.
    if a > b || c > d {
        return None;
    }
    match op {
        Binary::Add => Some((a + c, b + d)),
        Binary::Sub => Some((a - d, b - c)),
        Binary::Mul => span([a * c, a * d, b * c, b * d]),
        Binary::Div if c > 0 => span([a / c, a / d, b / c, b / d]),
        Binary::DivU if a >= 0 && c >= 0 => Some((0, b / c.max(1))),
        Binary::Rem if c >= 0 => Some((if a >= 0 { 0 } else { 1 - d }, d - 1)),
        Binary::RemU if c >= 0 => Some((0, d - 1)),
        Binary::And if c >= 0 => Some((0, if a >= 0 { b.min(d) } else { d })),
        Binary::And if a >= 0 => Some((0, b)),
        Binary::Or | Binary::Xor if a >= 0 && c >= 0 => Some((0, all_ones(b.max(d)))),
        Binary::Shl => count.map(|count| (a << count, b << count)),
        Binary::ShrU if a < 0 => count.map(|count| (0, ((1 << ty.bits()) - 1) >> count)),
        Binary::Shr | Binary::ShrU => Some(count.map_or((a.min(0), b.max(0)), |count| (a >> count, b >> count))),
        Binary::Min => Some((a.min(c), b.min(d))),
        Binary::Max => Some((a.max(c), b.max(d))),
        _ => None,
    }
}
