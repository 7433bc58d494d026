//! Loads, stores and atomic operations.

use cranelift_codegen::ir::{self as clif, AtomicRmwOp, InstBuilder, MemFlagsData, types};

use super::{Emitter, clif_type};
use crate::ir::*;

/// Nothing traps, since every check is explicit. Vectors and viewed spans may be unaligned.
const FLAGS: MemFlagsData = MemFlagsData::new().with_notrap();

fn stored_type(mem: Mem) -> clif::Type {
    match mem.size() {
        1 => types::I8,
        2 => types::I16,
        _ => clif_type(mem.ty()),
    }
}

impl Emitter<'_, '_> {
    pub(super) fn memory(&mut self, inst: Value) -> Option<clif::Value> {
        let (op, args) = (self.f[inst].op, &self.f[inst].args[..]);
        match op {
            Op::Address(access) => Some(self.address(access, args)),
            Op::Load(access) if self.is_ordered(inst, access) => Some(self.load_acquiring(access, args)),
            Op::Load(access) => {
                let base = self.base(args);
                Some(self.load(access.mem, base, access.offset))
            }
            Op::Store(access) if self.is_ordered(inst, access) => {
                self.store_releasing(access, args[0], &args[1..]);
                None
            }
            Op::Store(access) => {
                let (value, base) = (self.value(args[0]), self.base(&args[1..]));
                self.store(access.mem, value, base, access.offset);
                None
            }
            Op::Atomic(atomic, mem) => Some(self.atomic(atomic, mem, args)),
            _ => {
                self.cursor.ins().fence();
                None
            }
        }
    }

    /// Whether an access needs more than a plain instruction. On x64 every load acquires and every store releases.
    ///
    /// Elsewhere, storing a reference where another thread can read it must release. Otherwise that thread, or the
    /// marker, could find the object before its header and length:
    ///
    /// ```text
    /// writer:  array.header = type; array.length = 3; shared = array   (the last store may be seen first)
    /// reader:  seen = shared; seen.header                              (zero)
    /// ```
    ///
    /// The reader needs nothing, since the address of its second load depends on its first. A constant is an object
    /// that was published before this code was. The card that a store dirties is read only in pauses, which order it.
    fn is_ordered(&self, inst: Value, access: Access) -> bool {
        let (f, args) = (self.f, &self.f[inst].args);
        let publishes = matches!(f[inst].op, Op::Store(_)) && access.mem == Mem::Ref && !f.is_floating(args[0]);
        let is_own = access.place == Place::Frame || args.last().is_some_and(|&base| f[base].op == Op::Context);
        (publishes || access.place == Place::Volatile) && !is_own && self.isa.name() != "x64"
    }

    fn address(&mut self, access: Access, args: &[Value]) -> clif::Value {
        let base = self.base(args);
        if access.offset == 0 { base } else { self.cursor.ins().iadd_imm_s(base, i64::from(access.offset)) }
    }

    fn load_acquiring(&mut self, access: Access, args: &[Value]) -> clif::Value {
        let (address, ty) = (self.address(access, args), stored_type(access.mem));
        let bits = self.cursor.ins().atomic_load(ty.as_int(), FLAGS, address);
        match access.mem.size() {
            1 | 2 => self.extend(access.mem, bits),
            _ if ty.is_float() => self.cursor.ins().bitcast(ty, MemFlagsData::new(), bits),
            _ => bits,
        }
    }

    fn store_releasing(&mut self, access: Access, value: Value, args: &[Value]) {
        let (value, address, ty) = (self.value(value), self.address(access, args), stored_type(access.mem));
        let bits = match access.mem.size() {
            1 | 2 => self.cursor.ins().ireduce(ty, value),
            _ if ty.is_float() => self.cursor.ins().bitcast(ty.as_int(), MemFlagsData::new(), value),
            _ => value,
        };
        self.cursor.ins().atomic_store(FLAGS, bits, address);
    }

    /// The sum of a base and an optional index. It is made afresh, so that it folds into the access.
    fn base(&mut self, args: &[Value]) -> clif::Value {
        let base = self.value(args[0]);
        args.get(1).map_or(base, |&index| {
            let index = self.value(index);
            self.cursor.ins().iadd(base, index)
        })
    }

    pub(super) fn load(&mut self, mem: Mem, base: clif::Value, offset: i32) -> clif::Value {
        let ins = self.cursor.ins();
        match mem {
            Mem::I8 => ins.sload8(types::I32, FLAGS, base, offset),
            Mem::U8 => ins.uload8(types::I32, FLAGS, base, offset),
            Mem::I16 => ins.sload16(types::I32, FLAGS, base, offset),
            Mem::U16 => ins.uload16(types::I32, FLAGS, base, offset),
            _ => ins.load(clif_type(mem.ty()), FLAGS, base, offset),
        }
    }

    pub(super) fn store(&mut self, mem: Mem, value: clif::Value, base: clif::Value, offset: i32) {
        match mem.size() {
            1 => self.cursor.ins().istore8(FLAGS, value, base, offset),
            2 => self.cursor.ins().istore16(FLAGS, value, base, offset),
            _ => self.cursor.ins().store(FLAGS, value, base, offset),
        };
    }

    fn atomic(&mut self, atomic: Atomic, mem: Mem, args: &[Value]) -> clif::Value {
        let (ty, mut args) = (stored_type(mem), self.values(args));
        if mem.size() < 4 {
            args[1..].iter_mut().for_each(|arg| *arg = self.cursor.ins().ireduce(ty, *arg));
        }
        let op = match atomic {
            Atomic::CompareExchange => None,
            Atomic::Exchange => Some(AtomicRmwOp::Xchg),
            Atomic::Add => Some(AtomicRmwOp::Add),
            Atomic::And => Some(AtomicRmwOp::And),
            Atomic::Or => Some(AtomicRmwOp::Or),
        };
        let old = match op {
            Some(op) => self.cursor.ins().atomic_rmw(ty, MemFlagsData::trusted(), op, args[0], args[1]),
            None => self.cursor.ins().atomic_cas(MemFlagsData::trusted(), args[0], args[1], args[2]),
        };
        if !self.atomics_are_fences() {
            self.cursor.ins().fence();
        }
        if mem.size() < 4 { self.extend(mem, old) } else { old }
    }

    /// `Interlocked` promises a full fence. A locked instruction on x64 is one, and so is an arm64 atomic that both
    /// acquires and releases. Before ARMv8.1 there is only an exclusive load and store, and a later load may pass the
    /// store.
    fn atomics_are_fences(&self) -> bool {
        self.isa.isa_flags().iter().all(|flag| flag.name != "has_lse" || flag.as_bool() == Some(true))
    }

    /// Widens a narrow integer to 32 bits.
    fn extend(&mut self, mem: Mem, narrow: clif::Value) -> clif::Value {
        match mem {
            Mem::I8 | Mem::I16 => self.cursor.ins().sextend(types::I32, narrow),
            _ => self.cursor.ins().uextend(types::I32, narrow),
        }
    }

    pub(super) fn narrow(&mut self, mem: Mem, value: clif::Value) -> clif::Value {
        let narrow = self.cursor.ins().ireduce(stored_type(mem), value);
        self.extend(mem, narrow)
    }
}
