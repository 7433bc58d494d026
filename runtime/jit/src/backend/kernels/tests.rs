//! Reads arm64 kernels back with a disassembler, on any host. The programs under `tests` run them.

use claret_il::Condition;

use super::*;
use crate::ir::*;

fn listing(code: &KernelCode) -> Vec<String> {
    let text = |(address, bytes): (u64, &[u8; 4])| {
        let (decoded, mut text) = (disarm64::decoder::decode(u32::from_le_bytes(*bytes)), String::new());
        disarm64::format_insn::format_insn_pc(address, &mut text, &decoded.expect("an instruction")).unwrap();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    (0..).step_by(4).zip(code.bytes.as_chunks().0).map(text).collect()
}

fn main_loop(kernel: Option<LoopKernel>, length: usize) -> Vec<String> {
    let code = kernel.expect("a kernel").code;
    listing(&code)[code.hot_offset / 4..][..length].to_vec()
}

fn sum(mem: Mem, stride: i64) -> Kernel {
    let load = Step { action: Action::Load(0, mem), ty: mem.ty(), args: [].into_iter().collect() };
    let add = Step { action: Action::Accumulate(0), ty: Ty::None, args: [0].into_iter().collect() };
    let streams = vec![Stream { size: mem.size(), stride }];
    Kernel { steps: vec![load, add], streams, totals: vec![(Binary::Add, mem.ty())] }
}

#[test]
fn a_scalar_loop_steps_its_pointer_as_it_loads() {
    assert_eq!(main_loop(scalar_loop(&sum(Mem::I32, 4), VectorSet::Neon), 2), ["ldr w5, [x4], #4", "add w17, w17, w5"]);
    let floats = main_loop(scalar_loop(&sum(Mem::F64, -24), VectorSet::Neon), 2);
    assert_eq!(floats, ["ldr d19, [x4], #-24", "fadd d31, d31, d19"]);
}

#[test]
fn a_stride_that_no_instruction_holds_is_refused() {
    assert!(scalar_loop(&sum(Mem::I32, 256), VectorSet::Neon).is_none());
}

#[test]
fn neon_loads_only_the_bytes_of_its_lanes() {
    let loaded = main_loop(vector_loop(&sum(Mem::I32, 4), VectorSet::Neon), 1);
    assert_eq!(loaded, ["ldr q2, [x4], #16"]);
    let bytes = main_loop(vector_loop(&sum(Mem::U8, 1), VectorSet::Neon), 1);
    assert_eq!(bytes, ["ldr s2, [x4], #4"]);
}

#[test]
fn an_sve_loop_is_governed_by_its_predicate() {
    let lines = main_loop(vector_loop(&sum(Mem::I16, 2), VectorSet::Sve), 4);
    let names: Vec<_> = lines.iter().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["ld1sh", "add", "incw", "whilelo"], "{lines:?}");
}

#[test]
fn a_kernel_with_more_live_values_than_registers_is_refused() {
    let mut kernel = sum(Mem::I32, 4);
    for bits in 0..40 {
        kernel.steps.push(Step { action: Action::Constant(bits), ty: Ty::I32, args: [].into_iter().collect() });
    }
    for vectors in [VectorSet::Avx2, VectorSet::Avx512, VectorSet::Neon, VectorSet::Sve] {
        assert!(vector_loop(&kernel, vectors).is_none(), "{vectors:?}");
    }
}

#[test]
fn the_sve_class_heeds_the_sign_of_its_elements() {
    let name = |operation, is_unsigned, index: usize| {
        let lines = listing(&sve_operation(operation, Lane::I16, is_unsigned).unwrap());
        lines[index].split(' ').next().unwrap().to_owned()
    };
    assert_eq!([false, true].map(|sign| name(SveOperation::Binary(Binary::Max), sign, 3)), ["smax", "umax"]);
    assert_eq!([false, true].map(|sign| name(SveOperation::Across(Binary::Add), sign, 2)), ["saddv", "uaddv"]);
    assert_eq!([false, true].map(|sign| name(SveOperation::Compare(Condition::Gt), sign, 3)), ["cmpgt", "cmphi"]);
}
