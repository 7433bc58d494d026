//! Reads Cranelift's output into a [`CompiledMethod`].

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::{self as clif, ExternalName};
use cranelift_codegen::{FinalizedMachExceptionHandler, FinalizedMachReloc, FinalizedRelocTarget};

use super::emit::{FIRST_SAFEPOINT, HOT_LOOP, Notes};

use crate::ir::{self, Function, Ty};
use crate::{CompiledMethod, Handler, HandlerKind, LoadError, Relocation, RelocationKind, Root, Safepoint};

pub const CACHE_LINE: u32 = 64;
/// Twice what a thread's whole stack usually is.
const MAX_FRAME_SIZE: u32 = 16 << 20;

pub fn collect(f: Function, notes: &Notes, context: &cranelift_codegen::Context) -> Result<CompiledMethod, LoadError> {
    let buffer = context.compiled_code().map(|compiled| &compiled.buffer);
    let (buffer, layout) = buffer
        .zip(buffer.and_then(|buffer| buffer.frame_layout()))
        .ok_or_else(|| LoadError::invalid_program("No code was made."))?;
    let frame_size = layout.frame_to_fp_offset;
    if frame_size > MAX_FRAME_SIZE {
        let message =
            format!("The method needs {frame_size} bytes of stack, and the limit for one is {MAX_FRAME_SIZE}.");
        return Err(LoadError::invalid_program(message));
    }
    let offset_of = |slot: clif::StackSlot| layout.stackslots[slot].offset as i32 - frame_size as i32;
    let root = |(slot, offset, ty): (clif::StackSlot, u32, Ty)| Root {
        offset: offset_of(slot) + offset as i32,
        interior: ty == Ty::Ptr,
    };
    let lasting = notes
        .slots
        .iter()
        .flat_map(|(&slot, &placed)| f[slot].roots.iter().map(move |&(offset, ty)| (placed, offset, ty)));
    let mut method = CompiledMethod {
        code: buffer.data().to_vec(),
        relocations: buffer
            .relocs()
            .iter()
            .map(|reloc| relocation(reloc, notes, &context.func))
            .collect::<Result<_, _>>()?,
        is_final: !f.mode.is_first_tier(),
        frame_size,

        lasting_roots: lasting.map(root).collect(),
        ..CompiledMethod::default()
    };
    let locations = buffer.get_srclocs_sorted();
    for site in buffer.call_sites() {
        let location = locations.get(locations.partition_point(|range| range.end < site.ret_addr));
        let location = location.filter(|range| range.start < site.ret_addr);
        let Some(note) =
            location.and_then(|range| notes.safepoints.get(range.loc.bits().checked_sub(FIRST_SAFEPOINT)? as usize))
        else {
            continue;
        };
        let (first_root, first_handler) = (method.roots.len() as u32, method.handlers.len() as u32);
        method.roots.extend(note.roots.iter().copied().map(root));
        let pads = site.exception_handlers.iter().filter_map(|handler| match *handler {
            FinalizedMachExceptionHandler::Tag(tag, landing) => Some((tag.as_u32() as u16, landing)),
            _ => None,
        });
        method.handlers.extend(pads.chain(note.further_handlers.iter().map(|&id| (id, 0))).map(|(id, landing)| {
            let kind = match f.handlers[usize::from(id)] {
                ir::Handler::Catch(type_id) => HandlerKind::Catch(type_id),
                ir::Handler::Filter { clause, record } => {
                    HandlerKind::Filter { clause, record: offset_of(notes.slots[&record]) }
                }
                ir::Handler::Finally => HandlerKind::Finally,
            };
            Handler { kind, id, landing }
        }));
        let (roots, handlers) = (first_root..method.roots.len() as u32, first_handler..method.handlers.len() as u32);
        method.safepoints.push(Safepoint { return_offset: site.ret_addr, roots, handlers, position: note.position });
    }
    let mut hot = locations.iter().filter(|range| range.loc.bits() == HOT_LOOP);
    if let Some(first) = hot.next() {
        method.placement = placement(first.start, hot.next_back().unwrap_or(first).end);
    }
    (method.positions, method.methods) = (f.positions, f.methods);
    Ok(method)
}

/// Where in a cache line to start the code so that a range of it spans the fewest lines, and starts early in one.
fn placement(start: u32, end: u32) -> u32 {
    (0..CACHE_LINE)
        .step_by(16)
        .min_by_key(|shift| {
            ((end + shift - 1) / CACHE_LINE - (start + shift) / CACHE_LINE, (start + shift) % CACHE_LINE)
        })
        .unwrap_or(0)
}

fn relocation(reloc: &FinalizedMachReloc, notes: &Notes, func: &clif::Function) -> Result<Relocation, LoadError> {
    let FinalizedRelocTarget::ExternalName(ExternalName::User(name)) = &reloc.target else {
        return Err(missing_instruction());
    };
    let target = notes.targets[func.params.user_named_funcs()[*name].index as usize];
    Ok(Relocation { offset: reloc.offset, kind: relocation_kind(reloc)?, target })
}

pub fn relocation_kind(reloc: &FinalizedMachReloc) -> Result<RelocationKind, LoadError> {
    match reloc.kind {
        Reloc::X86CallPCRel4 => Ok(RelocationKind::X64Call),
        Reloc::Arm64Call => Ok(RelocationKind::Arm64Call),
        _ => Err(missing_instruction()),
    }
}

/// Cranelift calls a library in place of such an instruction.
fn missing_instruction() -> LoadError {
    LoadError::invalid_program("The method needs an instruction that this processor lacks.")
}
