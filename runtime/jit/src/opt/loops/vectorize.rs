//! Runs many turns of a straight, counted loop at once, in vectors, before the loop itself finishes the rest.
//!
//! Results stay bit for bit those of the scalar code. Each lane does what its turn did; only integer totals are
//! reordered; and the vector loop is skipped if a store could reach what a nearby turn reads or writes.

use claret_il::Condition;
use rustc_hash::FxHashMap;

use super::Shape;
use crate::analysis::{Cfg, Frequencies, Location, Loops};
use crate::ir::*;

/// How many vectors the widest value fills on each turn.
const UNROLL: u32 = 4;
const MAX_INSTRUCTIONS: usize = 64;
const MIN_TURNS: f64 = 8.0;

pub fn vectorize_loops(f: &mut Function) -> bool {
    let cfg = Cfg::new(f);
    let loops = Loops::new(f, &cfg);
    let frequencies = Frequencies::new(f, &cfg, &loops);
    let mut changed = false;
    for found in loops.all.iter().filter(|found| found.blocks.len() == 2 && frequencies.turns(found.header) >= MIN_TURNS) {
        if let Some(shape) = Shape::of(f, &cfg, found) {
            changed |= Plan::new(f, &cfg, &shape).and_then(|plan| plan.build(f, &shape)).is_some();
        }
    }
    changed
}

struct Plan {
    counter: Value,
    end: Value,
    /// The loads, stores and running totals, which all else serves.
    roots: Vec<Value>,
    /// Each total's parameter, its operator, and what a turn gives it.
    totals: Vec<(Value, Binary, Value)>,
    /// How many turns are done at once.
    width: u32,
}

fn lane_of(mem: Mem) -> Option<Lane> {
    Some(match mem {
        Mem::I8 | Mem::U8 => Lane::I8,
        Mem::I16 | Mem::U16 => Lane::I16,
        Mem::I32 => Lane::I32,
        Mem::I64 => Lane::I64,
        Mem::F32 => Lane::F32,
        Mem::F64 => Lane::F64,
        _ => return None,
    })
}

impl Plan {
    fn new(f: &Function, cfg: &Cfg, shape: &Shape) -> Option<Self> {
        let test = shape.counter(f, cfg, shape.header).filter(|test| test.condition == Condition::Lt && test.offset == 0)?;
        let (header, body, counter) = (&f[shape.header], &f[shape.blocks[1]], test.variable.param);
        let is_straight = body.edges.len() == 1 && header.insts.iter().all(|&inst| f[inst].op.is_pure());
        let is_plain = |&inst: &Value| f[inst].op.is_pure() || f[inst].op.memory().is_some() || f.ty(inst).is_float() && f[inst].op.is_repeatable();
        if f.constant_of(test.variable.step) != Some(1) || !is_straight || body.insts.len() > MAX_INSTRUCTIONS || !body.insts.iter().all(is_plain) {
            return None;
        }
        let uses = |value: Value| shape.blocks.iter().flat_map(|&block| f.all_insts(block)).flat_map(|inst| &f[inst].args).filter(|&&arg| arg == value).count();
        let mut totals = Vec::new();
        for (index, &param) in header.params.iter().enumerate().filter(|&(_, &param)| param != counter) {
            let next = shape.next_value(f, index).filter(|&next| uses(param) == 1 && uses(next) == 0)?;
            let Op::Binary(op @ (Binary::Add | Binary::Min | Binary::Max | Binary::And | Binary::Or | Binary::Xor)) = f[next].op else {
                return None;
            };
            let side = f[next].args.iter().position(|&arg| arg == param && f.ty(param).is_integer())?;
            totals.push((param, op, f[next].args[1 - side]));
        }
        let roots: Vec<Value> = body.insts.iter().copied().filter(|&inst| f[inst].op.memory().is_some()).collect();
        let sizes = || roots.iter().filter_map(|&inst| f[inst].op.memory()).map(|(access, _)| access.mem.size());
        let widest = sizes().chain(totals.iter().map(|total| f.ty(total.0).mem().size())).max()?.max(4);
        let width = (16 * UNROLL / widest).max(16 / sizes().min()?);
        (f.ty(counter) == Ty::I64).then_some(Self { counter, end: test.limit, roots, totals, width })
    }

    /// Builds the vector loop aside, and joins it in only if all of it could be built.
    fn build(&self, f: &mut Function, shape: &Shape) -> Option<()> {
        let (test, setup, body, finish) = (f.new_block(), f.new_block(), f.new_block(), f.new_block());
        let params = f[shape.header].params.clone();
        let first_of = |f: &Function, param: Value| shape.first_value(f, params.iter().position(|&other| other == param).unwrap_or(0));
        let (first, position) = (first_of(f, self.counter), f.add_param(body, Ty::I64));
        let mut lanes = Lanes { plan: self, shape, setup, position, vectors: FxHashMap::default() };
        f.cursor = body;
        self.roots.iter().try_for_each(|&root| lanes.access(f, root))?;
        let next = f.binary_with(Binary::Add, position, self.width.into());
        let (mut entering, mut circling, mut leaving) = (vec![first], vec![next], FxHashMap::from_iter([(self.counter, next)]));
        for &(param, op, operand) in &self.totals {
            let (vectors, start) = (lanes.of(f, operand)?, first_of(f, param));
            let (operand, total) = (combine(f, op, &vectors), f.add_param(body, f.ty(vectors[0])));
            circling.push(f.binary(op, total, operand));
            let neutral = if matches!(op, Binary::Add | Binary::Xor) { f.constant(f.ty(param), 0) } else { start };
            entering.push(lanes.splat(f, neutral)?);
            f.cursor = finish;
            let count = 16 / f.ty(param).mem().size() as u8;
            let parts = (0..count).map(|lane| f.add(Op::ExtractLane(lane), f.ty(param), &circling[circling.len() - 1..]));
            let parts: Vec<Value> = parts.chain([start]).collect();
            leaving.insert(param, combine(f, op, &parts));
            f.cursor = body;
        }

        f.cursor = test;
        let (last, skip) = (f.binary_with(Binary::Add, self.end, -i64::from(self.width)), f[shape.preheader].edges[0].clone());
        let skip = Edge { probability: 0.05, ..skip };
        let has_few = [f.compare(Condition::Gt, first, last), f.compare(Condition::Ge, last, self.end)];
        has_few.into_iter().for_each(|condition| f.leave_if(condition, skip.clone()));
        self.skip_if_overlapping(f, shape, first, &skip)?;
        f.jump(setup, &[]);
        f.cursor = setup;
        f.jump(body, &entering);
        f.cursor = body;
        let goes_on = f.compare(Condition::Le, next, last);
        f.leave_if(goes_on, Edge::new(body, &circling, 0.95));
        f.jump(finish, &[]);
        // The loop that finishes the rest keeps one way in.
        let rest = f.new_block();
        let rest_params: Values = params.iter().map(|&param| f.add_param(rest, f.ty(param))).collect();
        f.cursor = finish;
        f.jump(shape.header, &params.iter().map(|param| leaving[param]).collect::<Values>());
        f.blocks[test.index()..].iter_mut().flat_map(|block| &mut block.edges).filter(|edge| edge.to == shape.header).for_each(|edge| edge.to = rest);
        f.cursor = rest;
        f.jump(shape.header, &rest_params);
        f.cursor = shape.preheader;
        f.jump(test, &[]);
        f.short_loops.extend(f.short_loops.contains(&shape.header).then_some(body));
        Some(())
    }

    /// Two accesses may share a vector turn if they are to the same element, or too far apart to meet in one.
    fn skip_if_overlapping(&self, f: &mut Function, shape: &Shape, first: Value, skip: &Edge) -> Option<()> {
        let is_store = |f: &Function, inst: Value| matches!(f[inst].op, Op::Store(_));
        for (index, &a) in self.roots.iter().enumerate() {
            for &b in &self.roots[..index] {
                let (one, other) = (Location::of(f, a)?, Location::of(f, b)?);
                let any_turn = |location: Location| Location { index: Some(a), ..location };
                if !(is_store(f, a) || is_store(f, b)) || one.is_same(&other) || !any_turn(one).may_overlap(&other, f) {
                    continue;
                }
                let size = Some(one.access.mem.size()).filter(|&size| size == other.access.mem.size())?;
                let [one, other] = [one, other].map(|location| {
                    let index = index_at(f, shape, (self.counter, first), &location)?;
                    Some(f.address(Place::Any, location.base, Some(index), location.access.offset))
                });
                let (distance, span) = (f.add(Op::Binary(Binary::Sub), Ty::I64, &[one?, other?]), i64::from(size * self.width));
                let distance = f.unary(Unary::Abs, distance);
                let beyond_zero = f.binary_with(Binary::Add, distance, -1);
                let is_close = f.compare_with(Condition::LtUn, beyond_zero, span - 1);
                f.leave_if(is_close, Edge { probability: RARE, ..skip.clone() });
            }
        }
        Some(())
    }
}

fn combine(f: &mut Function, op: Binary, values: &[Value]) -> Value {
    let (left, right) = values.split_at(values.len() / 2);
    if left.is_empty() {
        return right[0];
    }
    let (left, right) = (combine(f, op, left), combine(f, op, right));
    f.binary(op, left, right)
}

/// The index that an access has when the counter has some value, if each turn moves it on by one element.
fn index_at(f: &mut Function, shape: &Shape, (counter, at): (Value, Value), location: &Location) -> Option<Value> {
    let (index, size) = (location.index.filter(|_| shape.is_invariant(location.base))?, location.access.mem.size());
    let (position, shift) = f.with_constant(index, Binary::Shl).unwrap_or((index, 0));
    let (left, right) = f.as_binary(position, Binary::Add).unwrap_or((position, f.i64(0)));
    let distance = if left == counter { right } else { (right == counter).then_some(left)? };
    (size == 1 << shift && shape.is_invariant(distance) && location.access.place != Place::Volatile).then(|| {
        let position = f.binary(Binary::Add, at, distance);
        f.binary_with(Binary::Shl, position, shift)
    })
}

/// Translates the scalars of one turn into the vectors of many.
struct Lanes<'v> {
    plan: &'v Plan,
    shape: &'v Shape<'v>,
    setup: Block,
    position: Value,
    vectors: FxHashMap<Value, Vec<Value>>,
}

impl Lanes<'_> {
    fn access(&mut self, f: &mut Function, inst: Value) -> Option<()> {
        let location = Location::of(f, inst)?;
        let index = index_at(f, self.shape, (self.plan.counter, self.position), &location)?;
        let (scalar, lane) = (location.access.mem, lane_of(location.access.mem)?);
        let part = |number: u32| {
            Access { mem: Mem::Vector(lane), place: Place::Any, offset: location.access.offset + 16 * number as i32 }
        };
        if matches!(f[inst].op, Op::Store(_)) {
            let mut vectors = self.of(f, f.arg(inst, 0))?;
            while f.ty(vectors[0]) != Ty::Vector(lane) {
                let half = if f.ty(vectors[0]) == Ty::Vector(Lane::I32) { Lane::I16 } else { Lane::I8 };
                vectors = vectors.chunks(2).map(|pair| f.add(Op::Pack, Ty::Vector(half), pair)).collect();
            }
            for (number, vector) in (0..).zip(vectors) {
                f.add(Op::Store(part(number)), Ty::None, &[vector, location.base, index]);
            }
            return Some(());
        }
        let load = |number: u32| f.add(Op::Load(part(number)), Ty::Vector(lane), &[location.base, index]);
        let mut vectors: Vec<Value> = (0..self.plan.width * lane.size() / 16).map(load).collect();
        for wider in [Lane::I16, Lane::I32].into_iter().filter(|wider| wider.size() > lane.size()) {
            vectors = widen(f, &vectors, wider, matches!(scalar, Mem::I8 | Mem::I16));
        }
        self.vectors.insert(inst, vectors);
        Some(())
    }

    fn splat(&mut self, f: &mut Function, scalar: Value) -> Option<Value> {
        let (ty, cursor) = (Ty::Vector(lane_of(f.ty(scalar).mem())?), std::mem::replace(&mut f.cursor, self.setup));
        let vector = f.add(Op::Splat, ty, &[scalar]);
        f.cursor = cursor;
        Some(vector)
    }

    fn of(&mut self, f: &mut Function, scalar: Value) -> Option<Vec<Value>> {
        if let Some(known) = self.vectors.get(&scalar) {
            return Some(known.clone());
        }
        let lane = lane_of(f.ty(scalar).mem())?;
        let vectors = if self.shape.is_invariant(scalar) {
            vec![self.splat(f, scalar)?; (self.plan.width * lane.size() / 16) as usize]
        } else {
            self.compute(f, scalar, lane)?
        };
        self.vectors.insert(scalar, vectors.clone());
        Some(vectors)
    }

    fn compute(&mut self, f: &mut Function, scalar: Value, lane: Lane) -> Option<Vec<Value>> {
        use Binary::*;
        let Inst { op, args, .. } = f[scalar].clone();
        let (ty, is_float) = (Ty::Vector(lane), f.ty(scalar).is_float());
        let operands = match op {
            Op::Binary(Shl | Shr | ShrU) if self.shape.is_invariant(args[1]) => {
                let values = self.of(f, args[0])?;
                vec![values.clone(), vec![args[1]; values.len()]]
            }
            Op::Binary(Add | Sub | Mul | And | Or | Xor | Min | Max) | Op::Unary(Unary::Neg | Unary::Not | Unary::Abs) => {
                args.iter().map(|&arg| self.of(f, arg)).collect::<Option<_>>()?
            }
            Op::Binary(Div) | Op::Unary(Unary::Sqrt | Unary::Floor | Unary::Ceiling | Unary::Truncate | Unary::Round) if is_float => {
                args.iter().map(|&arg| self.of(f, arg)).collect::<Option<_>>()?
            }
            Op::Convert(Convert::FromSigned) if lane == Lane::F32 && f.ty(args[0]) == Ty::I32 => vec![self.of(f, args[0])?],
            Op::Convert(how @ (Convert::SignExtend | Convert::ZeroExtend)) => {
                return self.of(f, args[0]).map(|narrow| widen(f, &narrow, lane, how == Convert::SignExtend));
            }
            Op::Convert(Convert::Narrow(mem)) => {
                let (spare, back) = (32 - 8 * i64::from(mem.size()), if matches!(mem, Mem::I8 | Mem::I16) { Shr } else { ShrU });
                let raised: Vec<_> = self.of(f, args[0])?.into_iter().map(|vector| f.binary_with(Shl, vector, spare)).collect();
                return Some(raised.into_iter().map(|vector| f.binary_with(back, vector, spare)).collect());
            }
            Op::Compare(_) => return Some(self.masks(f, scalar, lane)?.into_iter().map(|mask| f.unary(Unary::Neg, mask)).collect()),
            Op::Select => vec![self.masks(f, args[0], lane)?, self.of(f, args[1])?, self.of(f, args[2])?],
            _ => return None,
        };
        let column = |number: usize| operands.iter().map(|operand: &Vec<Value>| operand[number]).collect::<Values>();
        Some((0..operands[0].len()).map(|number| f.add(op, ty, &column(number))).collect())
    }

    /// A comparison as lanes of all ones or zeros, of some type.
    fn masks(&mut self, f: &mut Function, test: Value, lane: Lane) -> Option<Vec<Value>> {
        let Inst { op: op @ Op::Compare(_), args, .. } = f[test].clone() else { return None };
        let (left, right) = (self.of(f, args[0])?, self.of(f, args[1])?);
        let compared = if f.ty(args[0]).bits() == 32 { Lane::I32 } else { Lane::I64 };
        let mut masks: Vec<_> = left.into_iter().zip(right).map(|(a, b)| f.add(op, Ty::Vector(compared), &[a, b])).collect();
        if compared.size() < lane.size() {
            masks = widen(f, &masks, Lane::I64, true);
        } else if compared.size() > lane.size() {
            masks = masks.chunks(2).map(|pair| f.add(Op::Pack, Ty::Vector(Lane::I32), pair)).collect();
        }
        Some(masks.into_iter().map(|mask| f.convert(Convert::Bits, Ty::Vector(lane), mask)).collect())
    }
}

fn widen(f: &mut Function, vectors: &[Value], lane: Lane, signed: bool) -> Vec<Value> {
    let halves = vectors.iter().flat_map(|&vector| [(vector, false), (vector, true)]);
    halves.map(|(vector, high)| f.add(Op::Widen { high, signed }, Ty::Vector(lane), &[vector])).collect()
}
