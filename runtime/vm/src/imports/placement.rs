//! Where one value of a call to C is, and how it is put there and read.

use crate::arch::c_calls::Frame;

#[derive(Clone, Copy)]
pub(super) enum Place {
    Integer(usize),
    Float(usize),
    Stack { offset: usize, size: usize },
}

pub(super) enum Placement {
    /// Each place holds the next `stride` bytes of the value.
    Direct { places: Vec<Place>, stride: usize },
    /// The place holds the address of the value.
    Indirect(Place),
}

impl Place {
    /// # Safety
    /// The frame's stack has the bytes that the signature uses.
    unsafe fn of(self, frame: &mut Frame) -> &mut [u8] {
        match self {
            Place::Integer(index) => bytemuck::bytes_of_mut(&mut frame.integers[index]),
            Place::Float(index) => bytemuck::bytes_of_mut(&mut frame.floats[index]),
            // SAFETY: the caller's promise.
            Place::Stack { offset, size } => unsafe {
                std::slice::from_raw_parts_mut(frame.stack.cast::<u8>().add(offset), size)
            },
        }
    }

    /// The address of a value that is passed indirectly.
    ///
    /// # Safety
    /// As for [`Place::of`].
    pub unsafe fn address(self, frame: &mut Frame) -> u64 {
        // SAFETY: the caller's promise.
        bytemuck::pod_read_unaligned(unsafe { self.of(frame) })
    }
}

impl Placement {
    /// Puts a value in a frame. One that goes by address must stay where it is.
    ///
    /// # Safety
    /// As for [`Place::of`].
    pub unsafe fn put(&self, value: &mut [u64], frame: &mut Frame) {
        match self {
            Placement::Indirect(place) => {
                // SAFETY: the caller's promise.
                unsafe { place.of(frame) }.copy_from_slice(&(value.as_mut_ptr() as u64).to_le_bytes())
            }
            Placement::Direct { places, stride } => {
                for (place, bytes) in places.iter().zip(bytemuck::cast_slice::<_, u8>(value).chunks(*stride)) {
                    // SAFETY: the caller's promise.
                    let room = unsafe { place.of(frame) };
                    room[..*stride].copy_from_slice(bytes);
                }
            }
        }
    }

    /// Reads a value of `size` bytes from a frame.
    ///
    /// # Safety
    /// As for [`Place::of`], and the frame holds such a value.
    pub unsafe fn get(&self, value: &mut [u64], size: usize, frame: &mut Frame) {
        let bytes = bytemuck::cast_slice_mut::<_, u8>(value);
        match self {
            // SAFETY: the caller's promise.
            Placement::Indirect(place) => unsafe {
                bytes[..size].as_mut_ptr().copy_from(place.address(frame) as *const u8, size)
            },
            Placement::Direct { places, stride } => {
                for (place, bytes) in places.iter().zip(bytes.chunks_mut(*stride)) {
                    // SAFETY: the caller's promise.
                    bytes.copy_from_slice(&unsafe { place.of(frame) }[..*stride]);
                }
            }
        }
    }
}
