//! Spells out what the optimiser saw as single instructions: allocation, write barriers, dispatch, type tests and polls.

use claret_il::{Condition, TypeKind};
use smallvec::smallvec;

use crate::LoadError;
use crate::abi::{CARD_SHIFT, SUMMARY_SHIFT, SlowRequest, context, descriptor, object};
use crate::analysis::{Cfg, Location};
use crate::import::call_helper;
use crate::ir::*;

pub fn expand(f: &mut Function) -> Result<(), LoadError> {
    let cfg = Cfg::without_dominators(f);
    // The object allocated since the last safepoint. It is young, so stores into it need no barrier.
    let mut fresh_at_exit: Vec<Option<Value>> = vec![None; f.blocks.len()];
    for &block in &cfg.order {
        let mut arriving = cfg.sources(block).map(|from| fresh_at_exit[from.index()]);
        let mut fresh = arriving.next().flatten().filter(|&object| arriving.all(|other| other == Some(object)));
        let (exit, edges) = (f[block].exit, std::mem::take(&mut f[block].edges));
        for inst in f.take_insts(block).into_iter().chain([exit]) {
            f.resolve_args(inst);
            f.position = f[inst].position;
            let op = f[inst].op;
            match replacement(f, inst)? {
                Some(value) => f.replace(inst, value),
                None if inst != exit && op != Op::Poll => f.append(inst),
                None => {}
            }
            add_barrier(f, inst, fresh);
            match op {
                Op::New(_) | Op::NewArray { .. } => fresh = Some(f.resolve(inst)),
                Op::Call(_) | Op::Poll | Op::Slow(_) | Op::TypeObject => fresh = None,
                _ => {}
            }
        }
        let last = f.cursor;
        (f[last].exit, f[last].edges) = (exit, edges);
        fresh_at_exit[block.index()] = fresh;
    }
    for block in Cfg::without_dominators(f).order {
        f.rewrite_uses(block, |f, value| f.resolve(value));
    }
    Ok(())
}

/// Adds the code for an instruction. Returns its result, unless the instruction itself is to follow.
fn replacement(f: &mut Function, inst: Value) -> Result<Option<Value>, LoadError> {
    let Inst { op, args, .. } = f[inst].clone();
    Ok(Some(match op {
        Op::TypeId => f.load(Mem::I32, Place::Immutable, args[0], object::TYPE_ID),
        Op::Length => f.load(Mem::I32, Place::Immutable, args[0], object::LENGTH),
        Op::Sized => args[0],
        Op::New(type_id) => {
            let size = f.i64(f.env.type_with_id(type_id).object_size.into());
            allocate(f, type_id, size)
        }
        Op::NewArray { type_id, element_size, data } => {
            let length = f.zero_extend(args[0]);
            let bytes = f.binary_with(Binary::Mul, length, element_size.into());
            let padded = f.binary_with(Binary::Add, bytes, i64::from(data) + 8);
            let size = f.binary_with(Binary::And, padded, -8);
            let array = allocate(f, type_id, size);
            f.store(Mem::I32, Place::Immutable, array, object::LENGTH, args[0]);
            array
        }
        Op::IsInstance(target) => is_instance(f, target, args[0]),
        Op::Lookup(selector) => look_up(f, selector, args[0]),
        Op::TypeObject => {
            let descriptor = f.descriptor(args[0]);
            let known = f.load(Mem::Ref, Place::Static, descriptor, descriptor::TYPE_OBJECT);
            let is_missing = f.compare_with(Condition::Eq, known, 0);
            let (join, result) = f.open_side_path(is_missing, RARE, &[known]);
            let made = call_helper(f, "TypeObject", &args)?;
            f.jump(join, &made);
            f.cursor = join;
            result[0]
        }
        Op::Poll => {
            let (pointer, limit) =
                (f.add(Op::StackPointer, Ty::I64, &[]), f.load_context(Mem::I64, context::STACK_LIMIT));
            let is_due = f.compare(Condition::LtUn, pointer, limit);
            f.rarely(is_due, &[], |f| {
                f.add(Op::Slow(SlowRequest::Poll), Ty::None, &[]);
                Values::new()
            });
            return Ok(None);
        }
        Op::Call(id) => {
            if let (Callee::Virtual(method, _), Some(&type_id)) = (&f[id].callee, args.last()) {
                f[inst].args[args.len() - 1] = look_up(f, f.env.call_selector(method), type_id);
            }
            return Ok(None);
        }
        _ => return Ok(None),
    }))
}

fn allocate(f: &mut Function, type_id: u32, size: Value) -> Value {
    let context = f.add(Op::Context, Ty::I64, &[]);
    let claim = |f: &mut Function| {
        let start = f.load(Mem::I64, Place::Static, context, context::ALLOCATION_CURSOR);
        f.binary(Binary::Add, start, size)
    };
    let (wanted, limit) = (claim(f), f.load(Mem::I64, Place::Static, context, context::ALLOCATION_LIMIT));
    let is_full = f.compare(Condition::GtUn, wanted, limit);
    let end = f.rarely(is_full, &[wanted], |f| {
        f.add(Op::Slow(SlowRequest::Refill), Ty::None, &[size]);
        smallvec![claim(f)]
    })[0];
    f.store(Mem::I64, Place::Static, context, context::ALLOCATION_CURSOR, end);
    let (start, header) = (f.binary(Binary::Sub, end, size), f.i64(type_id.into()));
    f.store(Mem::I64, Place::Static, start, object::TYPE_ID, header);
    f.add(Op::Reinterpret, Ty::Ref, &[start])
}

fn is_instance(f: &mut Function, target: u32, type_id: Value) -> Value {
    let info = f.env.type_with_id(target);
    let Some(depth) = info.depth.filter(|&depth| depth < descriptor::DISPLAY_DEPTH) else {
        let ask = |f: &mut Function| -> Values {
            let answer = look_up(f, f.env.cast_selector(&info.ty), type_id);
            smallvec![f.low_half(answer)]
        };
        if info.ty.id().is_some_and(|id| f.env.type_def(id).kind == TypeKind::Interface) {
            return ask(f)[0];
        }
        // An array or a delegate usually has exactly the type that it is cast to.
        let (differs, yes) = (f.compare_with(Condition::Ne, type_id, target.into()), f.i32(1));
        return f.when(differs, 0.2, &[yes], ask)[0];
    };
    let descriptor = f.descriptor(type_id);
    let ancestor = f.load(Mem::I32, Place::Immutable, descriptor, descriptor::DISPLAY + 4 * depth as i32);
    f.compare_with(Condition::Eq, ancestor, target.into())
}

fn look_up(f: &mut Function, selector: u32, type_id: Value) -> Value {
    let (types, type_id) = (f.i64(f.env.machine().types as i64), f.zero_extend(type_id));
    // A constant would be made afresh for each use.
    let types = f.add(Op::Reinterpret, Ty::I64, &[types]);
    let at = |f: &mut Function, mem: Mem, index: Value, offset: i32| {
        f.add(Op::Load(Access { mem, place: Place::Static, offset }), mem.ty(), &[types, index])
    };
    let find = |f: &mut Function| {
        let table = at(f, Mem::I64, type_id, descriptor::SELECTOR_TABLE);
        let (mask, start) = (f.binary_with(Binary::ShrU, table, 32), f.low_half(table));
        let (entry, start) = (f.binary_with(Binary::And, mask, selector.into()), f.zero_extend(start));
        f.binary(Binary::Add, start, entry)
    };
    let entry = find(f);
    // The answer is written first, so it must not be read before the selector is.
    let found = f.add(Op::Load(Access { mem: Mem::I32, place: Place::Volatile, offset: 0 }), Ty::I32, &[types, entry]);
    let is_missing = f.compare_with(Condition::Ne, found, selector.into());
    let entry = f.rarely(is_missing, &[entry], |f| {
        let request = f.binary_with(Binary::Or, type_id, i64::from(selector) << 32);
        f.add(Op::Slow(SlowRequest::Select), Ty::None, &[request]);
        smallvec![find(f)]
    });
    at(f, Mem::I64, entry[0], 8)
}

/// Dirties the card of a reference that an instruction has just stored, if it may be in an old object.
fn add_barrier(f: &mut Function, inst: Value, fresh: Option<Value>) {
    let Location { access, base, index } = match (f[inst].op, Location::of(f, inst)) {
        // What never moves is kept alive by the runtime, so only other references need be seen.
        (Op::Store(Access { mem: Mem::Ref, .. }), Some(location)) if !f.is_floating(f.arg(inst, 0)) => location,
        (Op::Atomic(_, mem @ Mem::Ref), _) => {
            Location { access: Access { mem, place: Place::Any, offset: 0 }, base: f.arg(inst, 0), index: None }
        }
        _ => return,
    };
    // A constant reference is an old object, such as a `Type`; other constant addresses are outside the heap.
    let is_outside = f.is_floating(base) && f.ty(base) != Ty::Ref;
    if is_outside || matches!(access.place, Place::Static | Place::Frame) || Some(base) == fresh {
        return;
    }
    let (machine, start) = (f.env.machine(), f.add(Op::Reinterpret, Ty::I64, &[base]));
    let start = index.map_or(start, |index| f.binary(Binary::Add, start, index));
    let address = f.binary_with(Binary::Add, start, access.offset.into());
    let byte = |f: &mut Function, table: usize, shift: u8| {
        let (table, index) = (f.i64(table as i64), f.binary_with(Binary::ShrU, address, shift.into()));
        f.binary(Binary::Add, table, index)
    };
    let mark = |f: &mut Function| {
        let card = byte(f, machine.cards, CARD_SHIFT);
        let state = f.load(Mem::U8, Place::Static, card, 0);
        let is_clean = f.compare_with(Condition::Eq, state, 0);
        f.rarely(is_clean, &[], |f| {
            let (dirty, summary) = (f.i32(1), byte(f, machine.summary, SUMMARY_SHIFT));
            f.store(Mem::U8, Place::Static, card, 0, dirty);
            f.store(Mem::U8, Place::Static, summary, 0, dirty);
            Values::new()
        })
    };
    if f.ty(base) == Ty::Ref {
        mark(f);
    } else {
        let offset = f.binary_with(Binary::Sub, address, machine.heap_start as i64);
        let is_in_heap = f.compare_with(Condition::LtUn, offset, machine.heap_size as i64);
        f.when(is_in_heap, 0.7, &[], mark);
    }
}
