//! Runs both sides of a branch that no processor could predict, although they load, store and check bounds. This is the
//! inner step of partitioning, merging and filtering.
//!
//! ```text
//! if (a[j] < pivot) out[n++] = a[j];     if (n is out of range) goto the original branch
//!                                        *(a[j] < pivot ? &out[n] : &scratch) = a[j]
//!                                        n += a[j] < pivot
//! ```
//!
//! Every check comes before any store, so the original code can take over. No memory is written that would not have been.

use claret_il::{Condition, Type};

use super::clone::{Renames, copy_instruction, renamed};
use super::if_conversion::choose;
use super::loops::{element_of, safe_base};
use crate::analysis::{Cfg, Frequencies, Location, Loops};
use crate::ir::*;

/// For both sides together. A misprediction costs about as much as sixty instructions.
const MAX_INSTRUCTIONS: usize = 24;
const MAX_SELECTS: usize = 4;
const MIN_DISORDER: f32 = 0.2;

/// One side of a branch.
struct Side {
    steps: Vec<Step>,
    stores: Vec<Value>,
    /// The edge that it ends in.
    end: Edge,
}

/// A value, and whether it should be nonzero.
type Test = (Value, bool);

enum Step {
    Compute(Value),
    /// The side throws unless this holds.
    Check(Test),
    /// It takes some rare path unless this holds. While the other side is wanted, it may well not.
    Expect(Test),
}

pub fn run_both_sides(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let (frequencies, homes) = (Frequencies::new(f, &cfg, &loops), cfg.homes(f));
    // A running maximum in memory soon stops changing, and each turn would then wait for the store of the one before.
    let is_running_extreme = |block: Block, store: Value| {
        let is_fixed =
            |value: Value| loops.around(block).next().is_some_and(|inner| !loops.contains(inner, homes[value.index()]));
        let mut compared = f[f.arg(f[block].exit, 0)].args.iter().filter_map(|&operand| Location::of(f, operand));
        Location::of(f, store).is_some_and(|at| {
            is_fixed(at.base) && at.index.is_none_or(is_fixed) && compared.any(|other| other.is_same(&at))
        })
    };
    let mut plans = Vec::new();
    for &block in cfg.order.iter().filter(|&&block| f.exit_op(block) == Op::Branch && !frequencies.is_cold(block)) {
        if f[f[block].exit].disorder.is_some_and(|disorder| disorder >= MIN_DISORDER)
            && let [Some(taken), Some(passed)] = [0, 1].map(|side| Side::read(f, &cfg, &frequencies, (block, side)))
            && is_worthwhile(f, &taken, &passed)
            && !taken.stores.iter().chain(&passed.stores).any(|&store| is_running_extreme(block, store))
        {
            plans.push((block, [taken, passed]));
        }
    }
    plans.iter().for_each(|(block, sides)| rewrite(f, *block, sides));
    !plans.is_empty()
}

impl Side {
    fn read(f: &Function, cfg: &Cfg, frequencies: &Frequencies, (from, index): (Block, usize)) -> Option<Self> {
        let mut side = Self { steps: Vec::new(), stores: Vec::new(), end: f[from].edges[index].clone() };
        let test = f.arg(f[from].exit, 0);
        while let block = side.end.to
            && cfg.only_edge_to(block).is_some()
        {
            for &inst in &f[block].insts {
                match f[inst].op {
                    Op::Store(access) if access.place != Place::Volatile => side.stores.push(inst),
                    _ if is_cheap(f, inst) || side.stores.is_empty() && side.can_read(f, inst, test) => {
                        side.steps.push(Step::Compute(inst));
                    }
                    _ => return None,
                }
            }
            let usual = match f.exit_op(block) {
                Op::Jump => 0,
                Op::Branch if side.stores.is_empty() => {
                    let usual = (0..2).find(|&way| frequencies.probability(f, block, way) > 0.999)?;
                    let step =
                        if frequencies.is_doomed(f[block].edges[1 - usual].to) { Step::Check } else { Step::Expect };
                    side.steps.push(step((f.arg(f[block].exit, 0), usual == 0)));
                    usual
                }
                _ => return None,
            };
            side.end = f[block].edges[usual].clone();
            (f[block].params.is_empty() && side.steps.len() <= MAX_INSTRUCTIONS).then_some(())?;
        }
        Some(side)
    }

    /// Whether a read can be made safe without the branch, whose test may be what did away with its checks.
    fn can_read(&self, f: &Function, inst: Value, test: Value) -> bool {
        let is_tested = |value: &Value| f.ty(*value).is_traced() && f[test].args.contains(value);
        let is_checked = |(element, plus, _): (Value, i64, i64)| {
            let checks = |step: &Step| {
                matches!(*step, Step::Check((check, false))
                if f[check].op == Op::Compare(Condition::GeUn) && f.arg(check, 0) == element)
            };
            plus == 0 && self.steps.iter().any(checks)
        };
        let is_in_span = || {
            let location = Location::of(f, inst).filter(|at| at.access.place == Place::Any && f.ty(at.base) == Ty::Ptr);
            location.and_then(|location| element_of(f, location.index?)).is_some_and(is_checked)
        };
        matches!(f[inst].op, Op::Load(_) | Op::Length)
            && !f[inst].args.iter().any(is_tested)
            && (safe_base(f, inst).is_some() || array_element(f, inst).is_some() || is_in_span())
    }
}

fn is_cheap(f: &Function, inst: Value) -> bool {
    f[inst].op.is_pure() && f[inst].op != Op::Unary(Unary::Sqrt)
}

/// The index of a load from a one-dimensional array.
fn array_element(f: &Function, inst: Value) -> Option<(Value, i64)> {
    let Location { access, base, index } = Location::of(f, inst)?;
    let (element, plus, size) = element_of(f, index?)?;
    let into = i64::from(access.offset - crate::abi::object::array_data(1));
    let is_array = matches!(f.class_of(base)?.ty, Type::Array(_, 1)) && access.place == Place::Element(size as u32);
    is_array.then(|| (element, plus + into.div_euclid(size)))
}

fn is_worthwhile(f: &Function, taken: &Side, passed: &Side) -> bool {
    let size = |side: &Side| side.steps.len() + 3 * side.stores.len();
    let mem = |&store: &Value| f[store].op.memory().map(|(access, _)| access.mem);
    let pairs = taken.stores.len().min(passed.stores.len());
    // A reference needs its barrier, which would branch on where it went.
    let mut unpaired = taken.stores[pairs..].iter().chain(&passed.stores[pairs..]);
    let differing = || taken.end.args.iter().zip(&passed.end.args).filter(|(a, b)| a != b);
    // Where only one side reads, the branch usually keeps a chain of loads short, or they are the rest of a condition.
    let reads = |side: &Side| {
        side.steps.iter().any(|step| matches!(*step, Step::Compute(inst) if f[inst].op.memory().is_some()))
    };
    taken.end.to == passed.end.to
        && (!taken.stores.is_empty() || !passed.stores.is_empty() || reads(taken) && reads(passed))
        && size(taken) + size(passed) <= MAX_INSTRUCTIONS
        && differing().count() <= MAX_SELECTS
        && taken.stores.iter().zip(&passed.stores).all(|(a, b)| mem(a) == mem(b))
        && unpaired.all(|&store| !f.ty(f.arg(store, 0)).is_traced())
}

fn rewrite(f: &mut Function, block: Block, sides: &[Side; 2]) {
    let (test, original) = (f.arg(f[block].exit, 0), f.split(block, f[block].insts.len()));
    (f.cursor, f.position) = (block, f[f[original].exit].position);
    let mut renames = Renames::default();
    for (step, is_taken) in
        sides.iter().zip([true, false]).flat_map(|(side, is_taken)| side.steps.iter().map(move |step| (step, is_taken)))
    {
        match *step {
            Step::Compute(inst) => {
                make_safe(f, inst, &renames, original);
                let copy = copy_instruction(f, inst, &mut renames);
                // What was known of it may have held only on its own side.
                if copy.index() + 1 == f.insts.len() && !f.is_floating(copy) {
                    (f[copy].non_null, f[copy].non_negative) = (false, false);
                }
            }
            Step::Check((check, is_nonzero)) | Step::Expect((check, is_nonzero)) => {
                let mut fails = holds(f, (renamed(f, &renames, check), !is_nonzero));
                if matches!(step, Step::Expect(_)) {
                    let is_wanted = holds(f, (test, is_taken));
                    fails = f.binary(Binary::And, fails, is_wanted);
                }
                f.leave_if(fails, Edge::new(original, &[], RARE));
            }
        }
    }
    for index in 0..sides[0].stores.len().max(sides[1].stores.len()) {
        store_either(f, test, sides.each_ref().map(|side| side.stores.get(index).copied()), &renames);
    }
    let pairs = sides[0].end.args.iter().zip(&sides[1].end.args);
    let args: Values =
        pairs.map(|(&a, &b)| choose(f, test, renamed(f, &renames, a), renamed(f, &renames, b))).collect();
    f.jump(sides[0].end.to, &args);
}

fn holds(f: &mut Function, (value, is_nonzero): Test) -> Value {
    f.compare_with(if is_nonzero { Condition::Ne } else { Condition::Eq }, value, 0)
}

/// Checks a read afresh. The checks that are not needed fold away later.
fn make_safe(f: &mut Function, inst: Value, renames: &Renames, original: Block) {
    if !matches!(f[inst].op, Op::Load(_) | Op::Length) {
        return;
    }
    let base = renamed(f, renames, f[inst].args[0]);
    let is_null = f.compare_with(Condition::Eq, base, 0);
    f.leave_if(is_null, Edge::new(original, &[], RARE));
    if let Some((element, plus)) = array_element(f, inst) {
        let (element, length) = (f.zero_extend(renamed(f, renames, element)), f.add(Op::Length, Ty::I32, &[base]));
        let (index, length) = (f.binary_with(Binary::Add, element, plus), f.zero_extend(length));
        let is_outside = f.compare(Condition::GeUn, index, length);
        f.leave_if(is_outside, Edge::new(original, &[], RARE));
    }
}

/// Makes one of two stores. A side that has none stores to the frame, where nothing reads it.
fn store_either(f: &mut Function, test: Value, stores: [Option<Value>; 2], renames: &Renames) {
    let [taken, passed] = stores.map(|store| {
        let (store, Location { access, base, index }) = (store?, Location::of(f, store?)?);
        let (base, index) = (renamed(f, renames, base), index.map(|index| renamed(f, renames, index)));
        Some((access.mem, renamed(f, renames, f[store].args[0]), f.address(access.place, base, index, access.offset)))
    });
    let Some((mem, value, _)) = taken.or(passed) else { return };
    let [(a, at_a), (b, at_b)] = [taken, passed].map(|store| match store {
        Some((_, value, address)) => (value, address),
        None => {
            let scratch = f.new_slot(mem.size(), Vec::new());
            (value, f.slot_address(scratch))
        }
    });
    let (value, address) = (f.select(test, a, b), f.select(test, at_a, at_b));
    f.store(mem, Place::Any, address, 0, value);
}
