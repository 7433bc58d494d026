//! Turns a kernel into a loop of 128-bit vectors inside the method. It needs no call, so it suits a few dozen turns.

use claret_il::Condition;

use super::Path;
use super::plan::Plan;
use crate::ir::*;

/// Builds a loop that does as many of `count` turns as fill its vectors, and goes on to `rest`. It is unrolled less if
/// something else will take the long runs.
pub fn build(f: &mut Function, plan: &Plan, count: Value, rest: Block, is_for_short_runs: bool) -> Option<Path> {
    let kernel = &plan.kernel;
    let narrowest = kernel.streams.iter().map(|stream| stream.size).fold(4, u32::min);
    let width = (if is_for_short_runs { 32 } else { 64 } / kernel.lane_size()).max(16 / narrowest);
    let (setup, body) = (f.new_block(), f.new_block());
    f.cursor = setup;
    let done = f.binary_with(Binary::And, count, -i64::from(width));
    let (addresses, inputs, position) = (plan.addresses(f, done), plan.inputs(f, done), f.add_param(body, Ty::I64));
    let mut entering = vec![f.i64(0)];
    for neutral in plan.neutrals(f) {
        entering.push(if f.ty(neutral).is_float() { neutral } else { f.splat(neutral) });
    }
    let totals = entering[1..].iter().map(|&vector| f.add_param(body, f.ty(vector))).collect();
    let finish = f.new_block();
    let mut lanes = Lanes { kernel, width, setup, finish, position, addresses, inputs, totals, vectors: Vec::new() };

    f.cursor = body;
    for step in &kernel.steps {
        let vectors = lanes.step(f, step)?;
        lanes.vectors.push(vectors);
    }
    lanes.add_up_floats(f);
    let next = f.binary_with(Binary::Add, position, width.into());
    let goes_on = f.compare(Condition::Lt, next, done);
    f.leave_if(goes_on, Edge::new(body, &lanes.state(next), if is_for_short_runs { 0.7 } else { 0.95 }));
    f.jump(finish, &lanes.state(done));

    f.cursor = finish;
    let state: Vec<_> = lanes.state(done).into_iter().map(|value| f.add_param(finish, f.ty(value))).collect();
    let whole =
        |(&total, &(op, ty)): (&Value, &(Binary, Ty))| if ty.is_float() { total } else { f.across_lanes(op, total) };
    let parts: Vec<_> = state[1..].iter().zip(&kernel.totals).map(whole).collect();
    let totals = plan.with_first_values(f, &parts);
    let after = plan.state_after(f, state[0], &totals);
    f.jump(rest, &after);
    f.cursor = setup;
    f.jump(body, &entering);
    f.short_loops.extend(plan.is_short.then_some(body));
    Some(Path { start: setup, least: width, lanes: width })
}

struct Lanes<'k> {
    kernel: &'k Kernel,
    /// How many turns are done at once.
    width: u32,
    setup: Block,
    /// Takes the [state](Self::state) when no more turns are to be done here.
    finish: Block,
    position: Value,
    addresses: Vec<Value>,
    inputs: Vec<Value>,
    totals: Vec<Value>,
    /// What each step so far has given, lowest turns first.
    vectors: Vec<Vec<Value>>,
}

impl Lanes<'_> {
    /// How many turns are done, and the totals.
    fn state(&self, done: Value) -> Vec<Value> {
        [&[done], &self.totals[..]].concat()
    }

    /// Rounding depends on the order, so these totals take each turn's operands in the scalar loop's.
    fn add_up_floats(&mut self, f: &mut Function) {
        for turn in 0..self.width {
            for step in &self.kernel.steps {
                if let Action::Accumulate(total) = step.action
                    && let (op, ty @ (Ty::F32 | Ty::F64)) = self.kernel.totals[total]
                {
                    let lanes = 128 / ty.bits();
                    let operand = f.add(
                        Op::ExtractLane((turn % lanes) as u8),
                        ty,
                        &[self.vectors[step.args[0]][(turn / lanes) as usize]],
                    );
                    self.totals[total] = f.binary(op, self.totals[total], operand);
                }
            }
        }
    }

    fn step(&mut self, f: &mut Function, step: &Step) -> Option<Vec<Value>> {
        let args: Vec<_> = step.args.iter().map(|&arg| self.vectors[arg].clone()).collect();
        let lane = Lane::of(step.ty.mem())?;
        Some(match step.action {
            Action::Input(_) | Action::Constant(_) => {
                let scalar = self.invariant(f, step)?;
                vec![self.in_setup(f, |f| f.splat(scalar)); (self.width * lane.size() / 16) as usize]
            }
            Action::Turn => self.turns(f),
            Action::Load(stream, mem) => self.load(f, stream, mem)?,
            Action::Store(stream) => {
                self.store(f, stream, args[0].clone());
                Vec::new()
            }
            Action::Binary(op @ (Binary::Shl | Binary::Shr | Binary::ShrU)) => {
                let count = self.invariant(f, &self.kernel.steps[step.args[1]])?;
                let count = self.in_setup(f, |f| f.low_half(count));
                args[0].iter().map(|&vector| f.binary(op, vector, count)).collect()
            }
            Action::Binary(op) => each(f, Op::Binary(op), lane, &args),
            Action::Unary(op) => each(f, Op::Unary(op), lane, &args),
            Action::Convert(how) => convert(f, how, (self.kernel.arg_ty(step), step.ty), &args[0])?,
            Action::Choose(condition) => {
                let masks = masks(f, condition, &args[..2], lane);
                match [2, 3].map(|side| self.kernel.steps[step.args[side]].action) {
                    [Action::Constant(-1), Action::Constant(0)] => masks,
                    [Action::Constant(0), Action::Constant(-1)] => each(f, Op::Unary(Unary::Not), lane, &[masks]),
                    _ => each(f, Op::Select, lane, &[masks, args[2].clone(), args[3].clone()]),
                }
            }
            Action::StoreIf(_) => return None,
            Action::Exit => {
                let any = f.combine(Binary::Or, &args[0]);
                let signs = f.add(Op::LaneSigns, Ty::I32, &[any]);
                f.leave_if(signs, Edge::new(self.finish, &self.state(self.position), 0.05));
                Vec::new()
            }
            Action::Accumulate(total) if self.kernel.totals[total].1.is_float() => Vec::new(),
            Action::Accumulate(total) => {
                let op = self.kernel.totals[total].0;
                let operand = f.combine(op, &args[0]);
                self.totals[total] = f.binary(op, self.totals[total], operand);
                Vec::new()
            }
        })
    }

    fn invariant(&self, f: &mut Function, step: &Step) -> Option<Value> {
        match step.action {
            Action::Input(index) => Some(self.inputs[index]),
            Action::Constant(bits) => Some(f.constant(step.ty, bits)),
            _ => None,
        }
    }

    fn in_setup(&self, f: &mut Function, build: impl FnOnce(&mut Function) -> Value) -> Value {
        let cursor = std::mem::replace(&mut f.cursor, self.setup);
        let value = build(f);
        f.cursor = cursor;
        value
    }

    fn turns(&self, f: &mut Function) -> Vec<Value> {
        let first = f.low_half(self.position);
        let (first, ty) = (f.splat(first), Ty::Vector(Lane::I32));
        let numbered = |start: i64| {
            // A vector constant repeats 64 bits, so four different lanes are made from two of them.
            let offsets = self.in_setup(f, |f| {
                let halves = [start, start + 2].map(|half| f.constant(Ty::Vector(Lane::I64), half));
                let (pairs, odd) = (f.add(Op::Pack, ty, &halves), f.constant(ty, 1 << 32));
                f.binary(Binary::Add, pairs, odd)
            });
            f.binary(Binary::Add, first, offsets)
        };
        (0..i64::from(self.width)).step_by(4).map(numbered).collect()
    }

    fn load(&self, f: &mut Function, stream: usize, mem: Mem) -> Option<Vec<Value>> {
        let (lane, index) = (Lane::of(mem)?, f.binary_with(Binary::Mul, self.position, mem.size().into()));
        let load = |number| f.add(Op::Load(part(lane, number)), Ty::Vector(lane), &[self.addresses[stream], index]);
        let mut vectors: Vec<Value> = (0..self.width * lane.size() / 16).map(load).collect();
        for wider in [Lane::I16, Lane::I32].into_iter().filter(|wider| wider.size() > lane.size()) {
            vectors = widen(f, &vectors, wider, matches!(mem, Mem::I8 | Mem::I16));
        }
        Some(vectors)
    }

    fn store(&self, f: &mut Function, stream: usize, mut vectors: Vec<Value>) {
        let size = self.kernel.streams[stream].size;
        for narrower in [Lane::I16, Lane::I8].into_iter().filter(|narrower| narrower.size() >= size) {
            vectors = pack(f, &vectors, narrower);
        }
        let index = f.binary_with(Binary::Mul, self.position, size.into());
        for (number, vector) in (0..).zip(vectors) {
            f.add(Op::Store(part(f.lane_of(vector), number)), Ty::None, &[vector, self.addresses[stream], index]);
        }
    }
}

fn part(lane: Lane, number: u32) -> Access {
    Access { mem: Mem::Vector(lane), place: Place::Any, offset: 16 * number as i32 }
}

fn each(f: &mut Function, op: Op, lane: Lane, operands: &[Vec<Value>]) -> Vec<Value> {
    let column = |number: usize| operands.iter().map(|operand| operand[number]).collect::<Values>();
    (0..operands[0].len()).map(|number| f.add(op, Ty::Vector(lane), &column(number))).collect()
}

fn convert(f: &mut Function, how: Convert, (from, to): (Ty, Ty), vectors: &[Value]) -> Option<Vec<Value>> {
    let lane = Lane::of(to.mem())?;
    let operand = match (how, from, to) {
        (Convert::SignExtend | Convert::ZeroExtend | Convert::ResizeFloat, _, Ty::I64 | Ty::F64) => {
            return Some(widen(f, vectors, lane, how == Convert::SignExtend));
        }
        (Convert::Low | Convert::ResizeFloat, ..) => return Some(pack(f, vectors, lane)),
        (Convert::FromSigned, Ty::I32, Ty::F64) => {
            // Cranelift has one instruction for this only on the low half of a vector.
            let halves: Vec<_> = vectors.iter().flat_map(|&vector| [vector, high_half(f, vector)]).collect();
            each(f, Op::Widen { high: false, signed: true }, Lane::I64, &[halves])
        }
        (Convert::Bits, ..) | (Convert::FromSigned, Ty::I32, Ty::F32) | (Convert::ToSigned, Ty::F32, Ty::I32) => {
            vectors.to_vec()
        }
        _ => return None,
    };
    Some(each(f, Op::Convert(how), lane, &[operand]))
}

/// A comparison as lanes of all ones or zeros, of some type.
fn masks(f: &mut Function, condition: Condition, operands: &[Vec<Value>], lane: Lane) -> Vec<Value> {
    let compared = f.lane_of(operands[0][0]).as_integer();
    let masks = each(f, Op::Compare(condition), compared, operands);
    let resized = match compared.size().cmp(&lane.size()) {
        std::cmp::Ordering::Less => widen(f, &masks, Lane::I64, true),
        std::cmp::Ordering::Equal => masks,
        std::cmp::Ordering::Greater => pack(f, &masks, Lane::I32),
    };
    each(f, Op::Convert(Convert::Bits), lane, &[resized])
}

fn widen(f: &mut Function, vectors: &[Value], lane: Lane, signed: bool) -> Vec<Value> {
    let halves = vectors.iter().flat_map(|&vector| [(vector, false), (vector, true)]);
    halves.map(|(vector, high)| f.add(Op::Widen { high, signed }, Ty::Vector(lane), &[vector])).collect()
}

fn high_half(f: &mut Function, vector: Value) -> Value {
    let (bytes, indices) = (f.as_lanes(Lane::I8, vector), f.constant(Ty::Vector(Lane::I8), 0x0f0e_0d0c_0b0a_0908));
    let moved = f.add(Op::Swizzle, Ty::Vector(Lane::I8), &[bytes, indices]);
    f.as_lanes(f.lane_of(vector), moved)
}

fn pack(f: &mut Function, vectors: &[Value], lane: Lane) -> Vec<Value> {
    vectors.chunks(2).map(|pair| f.add(Op::Pack, Ty::Vector(lane), pair)).collect()
}
