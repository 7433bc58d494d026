//! The methods of the class `Sve`, each a few instructions. `Vector<T>` has 128 bits, so `p0` marks just those,
//! however long the processor's vectors are.

use claret_il::Condition;

use super::sve::{self, PTRUE, SEL};
use super::*;
use crate::backend::kernels::SveOperation;

const SIXTEEN_LANES: Reg = 9;
const WHILELT: u32 = 0x2520_1400;
const CMPNE_ZERO: u32 = 0x2500_8010;
/// All ones where `p1` is set, and zeros elsewhere.
const MASK_OF_P1: u32 = 0x0511_1fe0;
const CNTP: u32 = 0x2520_8000;
/// The bit that makes a minimum, a maximum or a sum across lanes unsigned.
const UNSIGNED: u32 = 1 << 16;

pub fn sve_operation(operation: SveOperation, lane: Lane, is_unsigned: bool) -> Option<KernelCode> {
    let (mut code, vector) = (Assembler::default(), Transfer::load_vector(16));
    let (size, is_float) = (size_field(lane.size()), lane.scalar().is_float());
    let arity = match operation {
        SveOperation::WhileLess => 0,
        SveOperation::Binary(_) | SveOperation::Compare(_) => 2,
        SveOperation::Select => 3,
        _ => 1,
    };
    (0..arity).for_each(|arg| code.at_offset(vector, arg, CELLS, u32::from(arg) * KernelCode::CELL));
    code.add(PTRUE, 0, SIXTEEN_LANES, 0);
    let by_sign = |op: Binary| if is_unsigned && matches!(op, Binary::Min | Binary::Max) { UNSIGNED } else { 0 };
    match operation {
        SveOperation::Binary(op) => code.add(sve::binary(op, is_float)? | by_sign(op) | size, 0, 1, 0),
        SveOperation::Unary(op) => code.add(sve::unary(op, is_float)? | size, 0, 0, 0),
        SveOperation::Across(op) => {
            let is_signed_sum = op == Binary::Add && !is_float && !is_unsigned && lane != Lane::I64;
            code.add(sve::across(op, is_float)? & !(u32::from(is_signed_sum) * UNSIGNED) | by_sign(op) | size, 0, 0, 0);
        }
        SveOperation::Compare(condition) => {
            let condition = match condition {
                Condition::Gt if is_unsigned => Condition::GtUn,
                Condition::Ge if is_unsigned => Condition::GeUn,
                other => other,
            };
            code.add(sve::comparison(condition, is_float)? | size, 1, 0, 1);
            code.add(MASK_OF_P1 | size, 0, 0, 0);
        }
        SveOperation::Select => {
            code.add(CMPNE_ZERO | size, 1, 0, 0);
            code.add(SEL | size, 0, 1, 2);
        }
        SveOperation::WhileLess => {
            code.load_cell(COUNT, 0, Mem::I64);
            code.add(WHILELT | size, 1, ZERO, COUNT);
            code.add(MASK_OF_P1 | size, 0, 0, 0);
        }
        SveOperation::CountActive => {
            code.add(CMPNE_ZERO | size, 1, 0, 0);
            code.add(CNTP | size, COUNT, 1, 0);
        }
    }
    match operation {
        SveOperation::CountActive => code.at_offset(Transfer::load_general(Mem::I64).store(), COUNT, CELLS, 0),
        _ => code.at_offset(vector.store(), 0, CELLS, 0),
    }
    Some(Assembler::default().finish(code, 0))
}
