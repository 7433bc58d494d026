//! Checks that a large frame fits before it is set up. A small one is checked afterwards, since the stack keeps room for it.
//!
//! The check is a function of its own that goes in front of the method, and ends in a tail call either way.

use claret_il::{MethodRef, core};
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};

use super::tables::{CACHE_LINE, relocation_kind};
use crate::abi::context;
use crate::import::find_method;
use crate::{CallTarget, CompiledMethod, Entry, Env, LoadError, Relocation};

/// The check, for a method of this signature.
pub fn build_check(env: &dyn Env, signature: &clif::Signature, frame_size: u32) -> Result<clif::Function, LoadError> {
    let overflow = MethodRef::plain(find_method(env, core::JIT_HELPERS, "StackOverflow", |_| true)?);
    let cell = env.entry_point(&overflow, Entry::Direct)?.cell;
    let mut func = clif::Function::with_name_signature(clif::UserFuncName::default(), signature.clone());
    let name = clif::ExternalName::user(func.declare_imported_user_function(clif::UserExternalName::new(0, 0)));
    let same = func.import_signature(signature.clone());
    let method = func.import_function(clif::ExtFuncData { name, signature: same, colocated: true, patchable: false });
    let [entry, fits, overflows] = [(); 3].map(|()| func.dfg.make_block());
    let args: Vec<_> =
        signature.params.iter().map(|param| func.dfg.append_block_param(entry, param.value_type)).collect();
    // It never returns, so it can claim to give what the method would.
    let failing = func.import_signature(clif::Signature { params: Vec::new(), ..signature.clone() });

    let mut cursor = FuncCursor::new(&mut func);
    cursor.insert_block(entry);
    let (pointer, thread) = (cursor.ins().get_stack_pointer(types::I64), cursor.ins().get_pinned_reg(types::I64));
    let end = cursor.ins().load(types::I64, MemFlagsData::trusted(), thread, context::STACK_END);
    let room = cursor.ins().isub(pointer, end);
    let has_room = cursor.ins().icmp_imm_s(IntCC::SignedGreaterThan, room, i64::from(frame_size));
    cursor.ins().brif(has_room, fits, &[], overflows, &[]);
    cursor.insert_block(fits);
    cursor.ins().return_call(method, &args);
    cursor.insert_block(overflows);
    let cell = cursor.ins().iconst(types::I64, cell as i64);
    let code = cursor.ins().load(types::I64, MemFlagsData::trusted(), cell, 0);
    cursor.ins().return_call_indirect(failing, code, &[]);
    Ok(func)
}

/// Puts the compiled check before a method's code.
pub fn prepend(method: &mut CompiledMethod, check: &cranelift_codegen::CompiledCode) -> Result<(), LoadError> {
    let mut code = check.code_buffer().to_vec();
    let length = (code.len() as u32).next_multiple_of(CACHE_LINE);
    code.resize(length as usize, 0);
    for reloc in check.buffer.relocs() {
        let jump = Relocation { offset: reloc.offset, kind: relocation_kind(reloc)?, target: CallTarget::Itself };
        jump.patch(&mut code, (length - reloc.offset).into());
    }
    method.code.splice(..0, code);
    method.relocations.iter_mut().for_each(|relocation| relocation.offset += length);
    method.safepoints.iter_mut().for_each(|point| point.return_offset += length);
    method.handlers.iter_mut().for_each(|handler| handler.landing += length);
    Ok(())
}
