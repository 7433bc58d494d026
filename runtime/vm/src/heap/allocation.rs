//! Makes objects, arrays and strings. What a method returns is zeroed, and is good until the next safepoint.

use claret_il::Type;
use claret_jit::LoadError;
use claret_jit::abi::object;

use super::world::ThreadWorld;

use crate::{Failure, Object, Outcome, Plain, Thread, TypeHandle, Vm};

/// `Array.MaxLength`.
const MAX_ARRAY_LENGTH: usize = 0x7fff_ffc7;
const MAX_STRING_LENGTH: usize = 0x3fff_ffdf;

impl Vm {
    #[inline]
    pub fn string_type(&self) -> Result<TypeHandle, LoadError> {
        self.known.string.get_or_try_init(|| self.load_type(&Type::STRING)).copied()
    }

    #[cold]
    pub(crate) fn has_no_instances(&self, ty: TypeHandle) -> Failure {
        Failure::fault("MemberAccess", format!("Cannot create an instance of {}.", self.names().display(ty.ty())))
    }
}

impl Thread {
    /// An instance of a class, on which no constructor has run, or a box.
    #[inline]
    pub fn new_object(&mut self, ty: TypeHandle) -> Outcome<Object> {
        if ty.info.object_size == 0 {
            return Err(self.vm().has_no_instances(ty));
        }
        let object = self.allocate(ty, 0)?;
        if ty.info.has_finalizer {
            // SAFETY: the object is current.
            unsafe { self.vm().heap.register_finalizer(object.address()) };
        }
        Ok(object)
    }

    /// An instance of a one-dimensional array type, or a string.
    #[inline]
    pub fn new_array(&mut self, ty: TypeHandle, length: usize) -> Outcome<Object> {
        if length > if ty.element.is_some() { MAX_ARRAY_LENGTH } else { MAX_STRING_LENGTH } {
            return Err(Failure::fault("OutOfMemory", "Array dimensions exceeded supported range."));
        }
        self.allocate(ty, length as u32)
    }

    /// An instance of an array type of any rank.
    pub fn new_grid(&mut self, ty: TypeHandle, lengths: &[i64]) -> Outcome<Object> {
        assert_eq!(lengths.len(), usize::from(ty.rank()), "a length for each dimension");
        let dimensions: Option<Vec<u32>> =
            lengths.iter().map(|&length| i32::try_from(length).ok()?.try_into().ok()).collect();
        let dimensions = dimensions.ok_or_else(|| Failure::fault("NegativeLength", ""))?;
        let array =
            self.new_array(ty, dimensions.iter().fold(1, |all: usize, &one| all.saturating_mul(one as usize)))?;
        if ty.rank() > 1 {
            // SAFETY: the array has room for its dimensions.
            unsafe { array.field::<u32>(object::DIMENSIONS as u32).copy_from(dimensions.as_ptr(), dimensions.len()) };
        }
        Ok(array)
    }

    /// An array with a copy of elements that are outside the heap.
    pub fn new_array_of<T: Plain>(&mut self, element: &Type, values: &[T]) -> Outcome<Object> {
        let ty = self.vm().load_type(&element.clone().array())?;
        let fits = |element: TypeHandle| element.size() as usize == size_of::<T>() && !element.holds_references();
        assert!(ty.element.is_some_and(fits), "elements with the layout of `T`");
        let array = self.new_array(ty, values.len())?;
        // SAFETY: the array is new, and that long.
        unsafe { array.elements::<T>().copy_from_nonoverlapping(values.as_ptr(), values.len()) };
        Ok(array)
    }

    /// An array of references, each made by a function that may be a safepoint.
    ///
    /// # Safety
    /// `make` returns instances of the element type.
    pub unsafe fn new_array_with<T>(
        &mut self,
        element: &Type,
        items: &[T],
        mut make: impl FnMut(&mut Thread, &T) -> Outcome<Option<Object>>,
    ) -> Outcome<Object> {
        let ty = self.vm().load_type(&element.clone().array())?;
        self.scope(|thread| {
            let array = thread.new_array(ty, items.len())?;
            let array = thread.root(array);
            for (index, item) in items.iter().enumerate() {
                let value = make(thread, item)?;
                // SAFETY: the index is in range, and the caller vouches for the value.
                unsafe { thread.store(array.object().elements::<usize>().add(index), value) };
            }
            Ok(array.object())
        })
    }

    pub fn new_string_array(&mut self, texts: &[String]) -> Outcome<Object> {
        // SAFETY: it makes strings.
        unsafe { self.new_array_with(&Type::STRING, texts, |thread, text| thread.new_string(text).map(Some)) }
    }

    pub fn new_string(&mut self, text: &str) -> Outcome<Object> {
        if text.is_ascii() {
            self.new_string_from(text.len(), text.bytes().map(u16::from))
        } else {
            self.new_string_from(text.encode_utf16().count(), text.encode_utf16())
        }
    }

    /// The text is outside the heap.
    pub fn new_string_utf16(&mut self, text: &[u16]) -> Outcome<Object> {
        self.new_string_from(text.len(), text.iter().copied())
    }

    #[inline]
    fn new_string_from(&mut self, length: usize, units: impl Iterator<Item = u16>) -> Outcome<Object> {
        let string = self.new_array(self.vm().string_type()?, length)?;
        // SAFETY: the string is new, and that long.
        let chars: &mut [u16] =
            unsafe { std::slice::from_raw_parts_mut(string.field(object::STRING_DATA as u32), length) };
        chars.iter_mut().zip(units).for_each(|(place, unit)| *place = unit);
        Ok(string)
    }

    #[inline]
    fn allocate(&mut self, ty: TypeHandle, length: u32) -> Outcome<Object> {
        let (heap, buffer) = (&self.vm().heap, &self.context().buffer);
        // SAFETY: the type is loaded, and the buffer is this running thread's.
        let address = match unsafe { heap.allocate(buffer, ty.id(), length, &ThreadWorld::new(self)) } {
            Ok(address) => address,
            Err(_) => self.allocate_again(ty, length)?,
        };
        // SAFETY: it is a new object.
        Ok(unsafe { Object::from_word(address).unwrap_unchecked() })
    }

    /// Apart from the first attempt, which would not be inlined if they shared a closure.
    #[cold]
    fn allocate_again(&mut self, ty: TypeHandle, length: u32) -> Outcome<usize> {
        let (heap, buffer) = (&self.vm().heap, &self.context().buffer);
        // SAFETY: as in the first attempt.
        self.retry_after_drops(|thread| unsafe { heap.allocate(buffer, ty.id(), length, &ThreadWorld::new(thread)) })
    }

    /// Makes room for compiled code to allocate in line.
    pub(crate) fn refill(&mut self, size: usize) -> Outcome<()> {
        let (heap, buffer) = (&self.vm().heap, &self.context().buffer);
        // SAFETY: the buffer is this running thread's, and compiled code asks only for small sizes.
        let attempt = |thread: &mut Self| unsafe { heap.refill(buffer, size, &ThreadWorld::new(thread)) };
        attempt(self).or_else(|_| self.retry_after_drops(attempt))
    }
}
