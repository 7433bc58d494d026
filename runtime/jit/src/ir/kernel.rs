//! One turn of a counted loop, in a form that says nothing of how many turns are done at once.
//!
//! The vectoriser makes it. It becomes 128-bit SSA inside the method, or machine code that the method calls.

use claret_il::Condition;
use smallvec::SmallVec;

use super::{Binary, Convert, Mem, Ty, Unary};

#[derive(Clone, Debug, Default)]
pub struct Kernel {
    /// In the order of the scalar code's loads and stores.
    pub steps: Vec<Step>,
    pub streams: Vec<Stream>,
    /// The operator and type of each running total.
    pub totals: Vec<(Binary, Ty)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub action: Action,
    /// A number's, or `None`.
    pub ty: Ty,
    /// Earlier steps.
    pub args: SmallVec<[usize; 4]>,
}

/// An address that moves on by the same amount each turn.
#[derive(Clone, Copy, Debug)]
pub struct Stream {
    pub size: u32,
    pub stride: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Input(usize),
    Constant(i64),
    /// How many turns came before, in 32 bits.
    Turn,
    /// From a stream.
    Load(usize, Mem),
    Store(usize),
    /// `(value, mask)`. A mask is all ones or zero. Where it is zero, memory is not even written back, which another thread could tell.
    StoreIf(usize),
    /// Gives up, with nothing done, on turns of which one has a mask of ones.
    Exit,
    /// A shift's count has the type of the value, and is less than its width.
    Binary(Binary),
    /// Never `Not`, and `Neg` only for floats.
    Unary(Unary),
    Convert(Convert),
    /// `(left, right, if true, if false)`. The condition is `Eq` or `Gt`, or for floats `Ge`.
    Choose(Condition),
    /// Combines its argument into a total.
    Accumulate(usize),
}

/// Machine code that calls nothing and reaches no safepoint. Its one argument is the address of a row of 16-byte
/// cells, which hold the call's arguments; it leaves the results in the first cells.
#[derive(Debug)]
pub struct KernelCode {
    pub bytes: Vec<u8>,
    /// Where its main loop starts.
    pub hot_offset: usize,
}

impl KernelCode {
    pub const CELL: u32 = 16;
}

/// The cells of a loop hold the totals, the number of turns, the streams and the inputs.
impl Kernel {
    pub fn total_cell(&self, total: usize) -> u32 {
        total as u32 * KernelCode::CELL
    }

    pub fn count_cell(&self) -> u32 {
        self.total_cell(self.totals.len())
    }

    pub fn stream_cell(&self, stream: usize) -> u32 {
        self.count_cell() + (1 + stream as u32) * KernelCode::CELL
    }

    pub fn input_cell(&self, input: usize) -> u32 {
        self.stream_cell(self.streams.len() + input)
    }

    /// The size of the widest number: 4 or 8.
    pub fn lane_size(&self) -> u32 {
        if self.steps.iter().any(|step| step.ty.bits() == 64) { 8 } else { 4 }
    }

    pub fn counts_turns(&self) -> bool {
        self.steps.iter().any(|step| step.action == Action::Turn)
    }

    pub fn has_exit(&self) -> bool {
        self.steps.iter().any(|step| step.action == Action::Exit)
    }

    /// Whether a turn takes longer to compute than to add to a total.
    pub fn is_costly(&self) -> bool {
        let cost = |step: &Step| match step.action {
            Action::Binary(Binary::Div) | Action::Unary(Unary::Sqrt) => 8,
            Action::Binary(_) | Action::Unary(_) | Action::Convert(_) | Action::Choose(_) => 1,
            _ => 0,
        };
        self.steps.iter().map(cost).sum::<u32>() >= 8
    }

    pub fn arg_ty(&self, step: &Step) -> Ty {
        self.steps[step.args[0]].ty
    }
}
