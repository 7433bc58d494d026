//! Where C puts arguments and results: System V on x64, and AAPCS64 on arm64.

use claret_il::Primitive;

use crate::arch::c_calls::{Frame, INTEGER_ARGUMENTS};

const IS_X64: bool = cfg!(target_arch = "x86_64");
const FLOAT_ARGUMENTS: usize = 8;
/// A larger struct does not go in integer registers.
const TWO_WORDS: usize = 16;

/// A value as C sees it: its size, and the offset and type of each number in it.
pub(super) struct Shape {
    pub size: usize,
    pub numbers: Vec<(u32, Primitive)>,
}

#[derive(Clone, Copy)]
pub(super) enum Word {
    Integer(usize),
    Float(usize),
    Stack(usize),
}

pub(super) enum Placement {
    /// Each word holds the next `stride` bytes of the value.
    Direct { words: Vec<Word>, stride: usize },
    /// The word holds the address of the value.
    Indirect(Word),
}

/// Counts the registers and the stack that a signature has used.
#[derive(Default)]
pub(super) struct Allocator {
    integers: usize,
    floats: usize,
    pub stack_words: usize,
}

impl Shape {
    pub fn of(number: Primitive) -> Shape {
        Shape { size: 8, numbers: vec![(0, number)] }
    }

    /// How many bytes go in each register, and whether each is a float's; `None` if the value goes in memory.
    fn registers(&self) -> Option<(usize, Vec<bool>)> {
        if let (false, [(_, first), rest @ ..]) = (IS_X64, &self.numbers[..])
            && first.is_float()
            && rest.len() < 4
            && rest.iter().all(|(_, other)| other == first)
        {
            return Some((first.size() as usize, vec![true; self.numbers.len()]));
        }
        let is_float = |word| {
            IS_X64 && self.numbers.iter().all(|(offset, number)| *offset as usize / 8 != word || number.is_float())
        };
        (self.size <= TWO_WORDS).then(|| (8, (0..self.size.div_ceil(8)).map(is_float).collect()))
    }
}

impl Allocator {
    /// This comes first, since on x64 the address for a large result takes the first register.
    pub fn result(&mut self, shape: &Shape) -> Placement {
        match shape.registers() {
            Some((stride, kinds)) => Placement::Direct { words: Allocator::default().take(&kinds), stride },
            None if IS_X64 => Placement::Indirect(self.take(&[false])[0]),
            None => Placement::Indirect(Word::Integer(INTEGER_ARGUMENTS)),
        }
    }

    pub fn argument(&mut self, shape: &Shape) -> Placement {
        match shape.registers() {
            Some((stride, kinds)) if self.has_room(&kinds) => {
                return Placement::Direct { words: self.take(&kinds), stride };
            }
            None if !IS_X64 && self.has_room(&[false]) => return Placement::Indirect(self.take(&[false])[0]),
            None if !IS_X64 => return Placement::Indirect(self.on_stack(1)[0]),
            // On arm64, later arguments do not use the registers that this one left.
            Some((_, kinds)) if !IS_X64 && kinds[0] => self.floats = FLOAT_ARGUMENTS,
            Some(_) if !IS_X64 => self.integers = INTEGER_ARGUMENTS,
            _ => {}
        }
        Placement::Direct { words: self.on_stack(shape.size.div_ceil(8)), stride: 8 }
    }

    fn has_room(&self, kinds: &[bool]) -> bool {
        let floats = kinds.iter().filter(|&&is_float| is_float).count();
        self.floats + floats <= FLOAT_ARGUMENTS && self.integers + kinds.len() - floats <= INTEGER_ARGUMENTS
    }

    fn take(&mut self, kinds: &[bool]) -> Vec<Word> {
        let next = |count: &mut usize| std::mem::replace(count, *count + 1);
        let word = |&is_float| {
            if is_float { Word::Float(next(&mut self.floats)) } else { Word::Integer(next(&mut self.integers)) }
        };
        kinds.iter().map(word).collect()
    }

    fn on_stack(&mut self, count: usize) -> Vec<Word> {
        self.stack_words += count;
        (self.stack_words - count..self.stack_words).map(Word::Stack).collect()
    }
}

impl Word {
    /// # Safety
    /// The frame's stack has the words that the signature uses.
    pub unsafe fn of(self, frame: &mut Frame) -> &mut u64 {
        match self {
            Word::Integer(index) => &mut frame.integers[index],
            Word::Float(index) => &mut frame.floats[index],
            // SAFETY: the caller's promise.
            Word::Stack(index) => unsafe { &mut *frame.stack.add(index) },
        }
    }
}

impl Placement {
    /// Puts a value in a frame. One that goes by address must stay where it is.
    ///
    /// # Safety
    /// As for [`Word::of`].
    pub unsafe fn put(&self, value: &mut [u64], frame: &mut Frame) {
        match self {
            // SAFETY: the caller's promise.
            Placement::Indirect(word) => unsafe { *word.of(frame) = value.as_mut_ptr() as u64 },
            Placement::Direct { words, stride } => {
                for (word, bytes) in words.iter().zip(bytemuck::cast_slice::<_, u8>(value).chunks(*stride)) {
                    // SAFETY: the caller's promise.
                    bytemuck::bytes_of_mut(unsafe { word.of(frame) })[..*stride].copy_from_slice(bytes);
                }
            }
        }
    }

    /// Reads a value of `size` bytes from a frame.
    ///
    /// # Safety
    /// As for [`Word::of`], and the frame holds such a value.
    pub unsafe fn get(&self, value: &mut [u64], size: usize, frame: &mut Frame) {
        let bytes = bytemuck::cast_slice_mut::<_, u8>(value);
        match self {
            // SAFETY: the caller's promise.
            Placement::Indirect(word) => unsafe {
                bytes[..size].as_mut_ptr().copy_from(*word.of(frame) as *const u8, size)
            },
            Placement::Direct { words, stride } => {
                for (word, bytes) in words.iter().zip(bytes.chunks_mut(*stride)) {
                    // SAFETY: the caller's promise.
                    bytes.copy_from_slice(&unsafe { word.of(frame) }.to_le_bytes()[..*stride]);
                }
            }
        }
    }
}
