//! Collects x64 instructions, and their branches.

use iced_x86::{Code, Encoder, IcedError, Instruction, Register};

#[derive(Default)]
pub struct Assembler {
    bytes: Vec<u8>,
    has_failed: bool,
}

/// `emit!(assembler, code, operands..)`
macro_rules! emit {
    ($to:expr, $code:expr, $a:expr) => {{
        let instruction = iced_x86::Instruction::with1($code, $a);
        $to.add(instruction)
    }};
    ($to:expr, $code:expr, $a:expr, $b:expr) => {{
        let instruction = iced_x86::Instruction::with2($code, $a, $b);
        $to.add(instruction)
    }};
    ($to:expr, $code:expr, $a:expr, $b:expr, $c:expr) => {{
        let instruction = iced_x86::Instruction::with3($code, $a, $b, $c);
        $to.add(instruction)
    }};
    ($to:expr, $code:expr, $a:expr, $b:expr, $c:expr, $d:expr) => {{
        let instruction = iced_x86::Instruction::with4($code, $a, $b, $c, $d);
        $to.add(instruction)
    }};
}
pub(super) use emit;

impl Assembler {
    pub fn position(&self) -> usize {
        self.bytes.len()
    }

    pub fn add(&mut self, instruction: Result<Instruction, IcedError>) {
        let (mut encoder, position) = (Encoder::new(64), self.position() as u64);
        encoder.set_buffer(std::mem::take(&mut self.bytes));
        let encoded = instruction.and_then(|instruction| encoder.encode(&instruction, position));
        debug_assert!(encoded.is_ok(), "{encoded:?}");
        self.has_failed |= encoded.is_err();
        self.bytes = encoder.take_buffer();
    }

    /// Adds an instruction that touches only the lanes of a mask, and clears the others or leaves them.
    pub fn add_masked(&mut self, instruction: Result<Instruction, IcedError>, mask: Register, clears: bool) {
        self.add(instruction.map(|mut instruction| {
            instruction.set_op_mask(mask);
            instruction.set_zeroing_masking(clears && mask != Register::None);
            instruction
        }));
    }

    pub fn branch_back(&mut self, code: Code, target: usize) {
        self.add(Instruction::with_branch(code, target as u64));
    }

    /// Adds a branch with a 32-bit distance, to be passed to [`Self::land`].
    pub fn branch_ahead(&mut self, code: Code) -> usize {
        self.branch_back(code, 0);
        self.position()
    }

    pub fn land(&mut self, branch: usize) {
        let distance = (self.position() - branch) as u32;
        self.bytes[branch - 4..branch].copy_from_slice(&distance.to_le_bytes());
    }

    pub fn finish(self) -> Option<Vec<u8>> {
        (!self.has_failed).then_some(self.bytes)
    }
}
