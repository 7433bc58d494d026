//! Calls to managed code, to natives and to the slow stub.

use std::sync::Arc;

use cranelift_codegen::ir::{self as clif, BlockArg, ExceptionTableItem, InstBuilder, MemFlagsData, types};
use cranelift_codegen::isa::CallConv;

use super::{Emitter, FIRST_SAFEPOINT, SafepointNote, signature};
use crate::abi::{SlowRequest, Stub, context};
use crate::ir::*;
use crate::{CallTarget, LoadError, Native};

/// Where the results of a call are.
pub enum Results {
    Registers(Vec<clif::Value>),
    Buffer(Vec<(u32, Mem)>),
}

enum Destination {
    Direct(CallTarget),
    Indirect(clif::Value),
}

/// A call that is ready to be made.
struct Prepared {
    destination: Destination,
    signature: clif::Signature,
    args: Vec<clif::Value>,
}

impl Emitter<'_, '_> {
    /// Makes a call. One with handlers ends its block, and is given the blocks for its edges.
    pub(super) fn call(
        &mut self,
        inst: Value,
        id: CallId,
        ends: Option<(Block, &[clif::Block])>,
    ) -> Result<(), LoadError> {
        let (f, call) = (self.f, &self.f[id]);
        let (mut args, mut convention) = (&f[inst].args[..], CallConv::Tail);
        let destination = match &call.callee {
            Callee::Kernel(code) => {
                self.call_kernel(inst, code, &call.results);
                return Ok(());
            }
            Callee::Native(native, layout) => {
                let (prepared, roots) = self.fill_buffer(native, args, layout);
                let mut note = self.save_across(inst);
                note.roots.extend(roots);
                self.make(prepared, Some(note), ends);
                self.results.insert(inst, Results::Buffer(layout[args.len()..].to_vec()));
                return Ok(());
            }
            Callee::Method(method, entry)
                if !f.mode.is_first_tier() && (method, *entry) == (&f.methods[0], f.entry) =>
            {
                Destination::Direct(CallTarget::Itself)
            }
            Callee::Method(method, entry) => match f.env.entry_point(method, *entry)? {
                point if let Some(code) = point.final_code => Destination::Direct(CallTarget::Code(code)),
                point => {
                    let cell = self.constant(Ty::I64, point.cell as i64);
                    self.through(cell)
                }
            },
            Callee::Virtual(..) | Callee::Cell(_) => {
                let cell = self.value(args[args.len() - 1]);
                args = &args[..args.len() - 1];
                self.through(cell)
            }
            Callee::Leaf { function, .. } => {
                convention = self.isa.default_call_conv();
                Destination::Indirect(self.constant(Ty::I64, *function as i64))
            }
        };
        let signature = signature(convention, args.iter().map(|&arg| f.ty(arg)), &call.results);
        let prepared =
            Prepared { destination, signature, args: args.iter().map(|&arg| self.fixed_operand(arg)).collect() };
        let note = Some(self.save_across(inst)).filter(|_| call.is_safepoint());
        let results = self.make(prepared, note, ends);
        self.results.insert(inst, Results::Registers(results));
        Ok(())
    }

    fn through(&mut self, cell: clif::Value) -> Destination {
        Destination::Indirect(self.cursor.ins().load(types::I64, MemFlagsData::trusted(), cell, 0))
    }

    /// Returns the address of the buffer, which is made big enough for the whole layout.
    fn store_arguments(&mut self, args: &[Value], layout: &[(u32, Mem)]) -> clif::Value {
        let size = &mut self.cursor.func.sized_stack_slots[self.native_buffer].size;
        *size = layout.iter().map(|(offset, _)| (offset + 16) & !7).fold(*size, u32::max);
        for (&arg, &(offset, mem)) in args.iter().zip(layout) {
            let (value, buffer) = (self.value(arg), self.cursor.ins().stack_addr(types::I64, self.native_buffer, 0));
            self.store(mem, value, buffer, offset as i32);
        }
        self.cursor.ins().stack_addr(types::I64, self.native_buffer, 0)
    }

    fn fill_buffer(
        &mut self,
        native: &Native,
        args: &[Value],
        layout: &[(u32, Mem)],
    ) -> (Prepared, Vec<(clif::StackSlot, u32, Ty)>) {
        let buffer = self.store_arguments(args, layout);
        let traced = layout[..args.len()].iter().filter(|(_, mem)| mem.ty().is_traced());
        let roots = traced.map(|&(offset, mem)| (self.native_buffer, offset, mem.ty())).collect();
        let args =
            vec![self.constant(Ty::I64, native.function as i64), buffer, self.constant(Ty::I64, native.data as i64)];
        let signature = signature(CallConv::Tail, [Ty::I64; 3].into_iter(), &[]);
        (Prepared { destination: Destination::Direct(CallTarget::Stub(Stub::Native)), signature, args }, roots)
    }

    fn call_kernel(&mut self, inst: Value, code: &Arc<KernelCode>, results: &[Ty]) {
        let f = self.f;
        let cells = |types: &mut dyn Iterator<Item = Ty>| -> Vec<(u32, Mem)> {
            (0..).step_by(KernelCode::CELL as usize).zip(types.map(Ty::mem)).collect()
        };
        let buffer = self.store_arguments(&f[inst].args, &cells(&mut f[inst].args.iter().map(|&arg| f.ty(arg))));
        let destination = Destination::Direct(CallTarget::Kernel(self.notes.kernels.len() as u32));
        self.notes.kernels.push(code.clone());
        self.save_across(inst);
        let signature = signature(CallConv::SystemV, [Ty::I64].into_iter(), &[]);
        self.make(Prepared { destination, signature, args: vec![buffer] }, None, None);
        self.results.insert(inst, Results::Buffer(cells(&mut results.iter().copied())));
    }

    pub(super) fn slow_call(&mut self, inst: Value, request: SlowRequest) {
        let (code, context) = (self.constant(Ty::I32, request as i64), self.cursor.ins().get_pinned_reg(types::I64));
        self.store(Mem::I32, code, context, context::REQUEST);
        for argument in self.values(&self.f[inst].args) {
            self.store(Mem::I64, argument, context, context::REQUEST_ARGUMENT);
        }
        let (signature, args) = (clif::Signature::new(CallConv::PreserveAll), Vec::new());
        let note = (request != SlowRequest::Select).then(|| self.save_across(inst));
        self.make(
            Prepared { destination: Destination::Direct(CallTarget::Stub(Stub::Slow)), signature, args },
            note,
            None,
        );
    }

    pub(super) fn result(&mut self, inst: Value, index: u32) -> clif::Value {
        match &self.results[&self.f[inst].args[0]] {
            Results::Registers(values) => values[index as usize],
            Results::Buffer(layout) => {
                let (offset, mem) = layout[index as usize];
                let buffer = self.cursor.ins().stack_addr(types::I64, self.native_buffer, 0);
                self.load(mem, buffer, offset as i32)
            }
        }
    }

    fn function(&mut self, target: CallTarget, signature: clif::Signature) -> clif::FuncRef {
        let func = &mut *self.cursor.func;
        let known = self
            .functions
            .get(&target)
            .filter(|&&known| func.dfg.signatures[func.dfg.ext_funcs[known].signature] == signature);
        known.copied().unwrap_or_else(|| {
            let name =
                func.declare_imported_user_function(clif::UserExternalName::new(0, self.notes.targets.len() as u32));
            self.notes.targets.push(target);
            let (name, signature) = (clif::ExternalName::user(name), func.import_signature(signature));
            let function =
                func.import_function(clif::ExtFuncData { name, signature, colocated: true, patchable: false });
            self.functions.insert(target, function);
            function
        })
    }

    fn make(
        &mut self,
        call: Prepared,
        note: Option<SafepointNote>,
        ends: Option<(Block, &[clif::Block])>,
    ) -> Vec<clif::Value> {
        let returns: Vec<_> = call.signature.returns.iter().map(|result| result.value_type).collect();
        let (callee, signature) = match call.destination {
            Destination::Direct(target) => {
                let function = self.function(target, call.signature);
                (Ok(function), self.cursor.func.dfg.ext_funcs[function].signature)
            }
            Destination::Indirect(address) => (Err(address), self.cursor.func.import_signature(call.signature)),
        };
        let table = ends.map(|(block, targets)| self.exception_table(signature, &returns, block, targets));
        let inst = match (callee, table) {
            (Ok(function), None) => self.cursor.ins().call(function, &call.args),
            (Ok(function), Some(table)) => self.cursor.ins().try_call(function, &call.args, table),
            (Err(address), None) => self.cursor.ins().call_indirect(signature, address, &call.args),
            (Err(address), Some(table)) => self.cursor.ins().try_call_indirect(address, &call.args, table),
        };
        if let Some(note) = note {
            self.cursor
                .func
                .set_srcloc(inst, clif::SourceLoc::new(FIRST_SAFEPOINT + self.notes.safepoints.len() as u32));
            self.notes.safepoints.push(note);
        }
        let dfg = &self.cursor.func.dfg;
        ends.map_or_else(|| dfg.inst_results(inst), |(_, targets)| dfg.block_params(targets[0])).to_vec()
    }

    fn exception_table(
        &mut self,
        signature: clif::SigRef,
        returns: &[clif::Type],
        block: Block,
        targets: &[clif::Block],
    ) -> clif::ExceptionTable {
        let dfg = &mut self.cursor.func.dfg;
        let mut edge = |target: clif::Block, types: &[clif::Type], arg: fn(u32) -> BlockArg| {
            for &ty in types {
                dfg.append_block_param(target, ty);
            }
            dfg.block_call(target, &(0..types.len() as u32).map(arg).collect::<Vec<_>>())
        };
        let normal = edge(targets[0], returns, BlockArg::TryCallRet);
        let pads = self.f[block].edges.iter().zip(targets).skip(1).filter_map(|(to, &target)| {
            let Op::Caught(handler) = self.f[*self.f[to.to].insts.first()?].op else { return None };
            Some(ExceptionTableItem::Tag(
                clif::ExceptionTag::from_u32(handler.into()),
                edge(target, &[types::I64; 2], BlockArg::TryCallExn),
            ))
        });
        let table = clif::ExceptionTableData::new(signature, normal, pads.collect::<Vec<_>>());
        dfg.exception_tables.push(table)
    }
}
