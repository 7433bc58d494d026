//! Where C puts arguments and results, in each calling convention.

use claret_il::Primitive;

use super::placement::{Place, Placement};

const WORD: usize = 8;
const FLOAT_REGISTERS: usize = 8;
/// On arm64, the register for the address of a large result.
const X8: Place = Place::Integer(8);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Convention {
    /// x64 on Linux and macOS.
    SystemV,
    Windows,
    /// arm64 on Linux.
    Aapcs,
    /// As `Aapcs`, but narrow values are packed on the stack.
    Apple,
}

/// A value as C sees it: its size, and the offset and type of each number in it.
pub(super) struct Shape {
    pub size: usize,
    pub numbers: Vec<(u32, Primitive)>,
    pub is_struct: bool,
}

/// The registers that a value would take, each of which holds `stride` bytes of it.
struct Registers {
    are_floats: Vec<bool>,
    stride: usize,
}

/// Counts the registers and the stack that a signature has used.
pub(super) struct Allocator {
    convention: Convention,
    integers: usize,
    floats: usize,
    pub stack_bytes: usize,
}

impl Convention {
    pub const HOST: Convention = match cfg!(target_arch = "x86_64") {
        true if cfg!(windows) => Self::Windows,
        true => Self::SystemV,
        false if cfg!(target_vendor = "apple") => Self::Apple,
        false => Self::Aapcs,
    };

    fn is_arm64(self) -> bool {
        matches!(self, Self::Aapcs | Self::Apple)
    }

    fn integer_registers(self) -> usize {
        match self {
            Self::Windows => 4,
            Self::SystemV => 6,
            Self::Aapcs | Self::Apple => 8,
        }
    }

    /// `None` if the value goes in memory.
    fn registers(self, shape: &Shape) -> Option<Registers> {
        let words = |is_float: &dyn Fn(usize) -> bool| Registers {
            are_floats: (0..shape.size.div_ceil(WORD)).map(is_float).collect(),
            stride: WORD,
        };
        match (self, shape.float_members()) {
            (Self::Windows, float) => {
                matches!(shape.size, 1 | 2 | 4 | 8).then(|| words(&|_| float.is_some() && !shape.is_struct))
            }
            (Self::Aapcs | Self::Apple, Some(float)) => {
                Some(Registers { are_floats: vec![true; shape.numbers.len()], stride: float.size() as usize })
            }
            _ if shape.size > 2 * WORD => None,
            (Self::SystemV, _) => Some(words(&|word| shape.has_only_floats_in(word))),
            _ => Some(words(&|_| false)),
        }
    }
}

impl Shape {
    pub fn of(number: Primitive) -> Shape {
        Shape { size: number.size() as usize, numbers: vec![(0, number)], is_struct: false }
    }

    /// The type of the value's numbers, if they are at most four floats of one type.
    fn float_members(&self) -> Option<Primitive> {
        let (&(_, first), rest) = self.numbers.split_first()?;
        (first.is_float() && rest.len() < 4 && rest.iter().all(|&(_, other)| other == first)).then_some(first)
    }

    fn has_only_floats_in(&self, word: usize) -> bool {
        self.numbers.iter().all(|&(offset, number)| offset as usize / WORD != word || number.is_float())
    }
}

impl Allocator {
    pub fn new(convention: Convention) -> Allocator {
        Allocator { convention, integers: 0, floats: 0, stack_bytes: 0 }
    }

    /// This comes first, since on x64 the address for a large result takes the first register.
    pub fn result(&mut self, shape: &Shape) -> Placement {
        match self.convention.registers(shape) {
            Some(registers) => Allocator::new(self.convention).in_registers(&registers),
            None if self.convention.is_arm64() => Placement::Indirect(X8),
            None => self.by_address(),
        }
    }

    pub fn argument(&mut self, shape: &Shape) -> Placement {
        match self.convention.registers(shape) {
            Some(registers) if self.has_room(&registers.are_floats) => return self.in_registers(&registers),
            None if self.convention != Convention::SystemV => return self.by_address(),
            // On arm64, later arguments do not use the registers that this one left.
            Some(registers) if self.convention.is_arm64() => match registers.are_floats[0] {
                true => self.floats = FLOAT_REGISTERS,
                false => self.integers = self.convention.integer_registers(),
            },
            _ => {}
        }
        let is_packed = self.convention == Convention::Apple && (!shape.is_struct || shape.float_members().is_some());
        let stride = if is_packed { shape.numbers[0].1.size() as usize } else { WORD };
        Placement::Direct { places: (0..shape.size.div_ceil(stride)).map(|_| self.push(stride)).collect(), stride }
    }

    fn by_address(&mut self) -> Placement {
        Placement::Indirect(if self.has_room(&[false]) { self.take(false) } else { self.push(WORD) })
    }

    fn in_registers(&mut self, Registers { are_floats, stride }: &Registers) -> Placement {
        Placement::Direct { places: are_floats.iter().map(|&is_float| self.take(is_float)).collect(), stride: *stride }
    }

    fn has_room(&self, are_floats: &[bool]) -> bool {
        let floats = are_floats.iter().filter(|&&is_float| is_float && self.convention != Convention::Windows).count();
        self.floats + floats <= FLOAT_REGISTERS
            && self.integers + are_floats.len() - floats <= self.convention.integer_registers()
    }

    /// On Windows an argument uses up both registers of its position, so `integers` counts for both kinds.
    fn take(&mut self, is_float: bool) -> Place {
        let has_own_count = is_float && self.convention != Convention::Windows;
        let count = if has_own_count { &mut self.floats } else { &mut self.integers };
        let index = std::mem::replace(count, *count + 1);
        if is_float { Place::Float(index) } else { Place::Integer(index) }
    }

    fn push(&mut self, size: usize) -> Place {
        let offset = self.stack_bytes.next_multiple_of(size);
        self.stack_bytes = offset + size;
        Place::Stack { offset, size }
    }
}

#[cfg(test)]
mod tests {
    use Convention::*;
    use Primitive::{F32, F64, I8, I16, I32, I64};

    use super::*;

    /// A struct whose fields are all of one size.
    fn record(fields: &[Primitive]) -> Shape {
        let size = fields[0].size();
        let numbers = (0..).step_by(size as usize).zip(fields.iter().copied()).collect();
        Shape { size: fields.len() * size as usize, numbers, is_struct: true }
    }

    /// The result's places, and then each argument's: `i` and `f` are registers, `s` the stack, and `*` an address.
    fn plan(convention: Convention, result: &Shape, arguments: &[Shape]) -> String {
        let name = |place: &Place| match place {
            Place::Integer(index) => format!("i{index}"),
            Place::Float(index) => format!("f{index}"),
            Place::Stack { offset, .. } => format!("s{offset}"),
        };
        let show = |placement| match placement {
            Placement::Direct { places, .. } => places.iter().map(name).collect::<Vec<_>>().join("+"),
            Placement::Indirect(place) => format!("*{}", name(&place)),
        };
        let mut allocator = Allocator::new(convention);
        let result = show(allocator.result(result));
        arguments.iter().fold(result + ":", |plan, shape| plan + " " + &show(allocator.argument(shape)))
    }

    #[test]
    fn structs_go_by_each_conventions_rules() {
        let arguments = [record(&[F32; 2]), Shape::of(F64), record(&[I64, F64]), record(&[F64; 3]), Shape::of(F32)];
        let plans = [SystemV, Windows, Aapcs].map(|convention| plan(convention, &record(&[I64; 3]), &arguments));
        assert_eq!(
            plans,
            ["*i0: f0 f1 i1+f2 s0+s8+s16 f3", "*i0: i1 f2 *i3 *s0 s8", "*i8: f0+f1 f2 i0+i1 f3+f4+f5 f6"]
        );
    }

    #[test]
    fn only_apple_packs_the_stack() {
        let pairs = [[I64; 2], [I64; 2], [I64; 2], [I64; 2]].map(|fields| record(&fields));
        let quads = [[F64; 4], [F64; 4]].map(|fields| record(&fields));
        let spilled = [Shape::of(I8), Shape::of(I16), record(&[F32; 2]), record(&[I16]), Shape::of(I32)];
        let arguments: Vec<_> = pairs.into_iter().chain(quads).chain(spilled).collect();
        let stack = |convention| plan(convention, &Shape::of(I32), &arguments).split_once("f7 ").unwrap().1.to_owned();
        assert_eq!([Aapcs, Apple].map(stack), ["s0 s8 s16 s24 s32", "s0 s2 s4+s8 s16 s24"]);
    }
}
