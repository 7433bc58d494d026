//! Stores, copies and boxes values of any type, with the barrier and without tearing a reference.

use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicUsize, fence};

use claret_jit::abi::object;

use crate::object::HASH;
use crate::{Failure, Local, Object, Outcome, Thread, TypeHandle};

impl Thread {
    /// # Safety
    /// `place` is a variable, in the heap or not, whose type the value has.
    #[inline]
    pub unsafe fn store(&self, place: *mut usize, value: Option<Object>) {
        // SAFETY: the caller's promise. The release publishes the object's contents with it.
        unsafe {
            AtomicUsize::from_ptr(place).store(Object::to_word(value), Release);
            self.vm().heap.barrier().record(place as usize);
        }
    }

    /// Copies whole words that may be references. The ranges may overlap.
    ///
    /// # Safety
    /// Both ranges are aligned, and are variables of one type.
    pub unsafe fn copy_references(&self, to: *mut u8, from: *const u8, bytes: usize) {
        if bytes == 0 {
            return;
        }
        // SAFETY: the caller's promise.
        let words = |start: *const u8| unsafe { std::slice::from_raw_parts(start.cast::<AtomicUsize>(), bytes / 8) };
        let pairs = words(to).iter().zip(words(from));
        let copy = |(to, from): (&AtomicUsize, &AtomicUsize)| to.store(from.load(Relaxed), Relaxed);
        fence(Release);
        if to.cast_const() <= from {
            pairs.for_each(copy)
        } else {
            pairs.rev().for_each(copy)
        }
        // SAFETY: the range was just written.
        unsafe { self.vm().heap.barrier().record_range(to as usize, bytes) };
    }

    /// # Safety
    /// Both places are variables of the type.
    pub unsafe fn copy_value(&self, ty: TypeHandle, to: *mut u8, from: *const u8) {
        // SAFETY: the caller's promise; what holds a reference is aligned, and a whole number of words.
        unsafe {
            if ty.holds_references() {
                self.copy_references(to, from, ty.size() as usize);
            } else {
                to.copy_from(from, ty.size() as usize);
            }
        }
    }

    /// Boxes the variable that `place` finds, as the `box` instruction does. It is asked again after the allocation.
    ///
    /// # Safety
    /// `place` returns the current address of a variable of the type.
    pub unsafe fn new_box(&mut self, ty: TypeHandle, place: impl Fn() -> *const u8) -> Outcome<Option<Object>> {
        let (boxed_type, offset) = self.vm().nullable_payload(ty)?.unwrap_or((ty, 0));
        // SAFETY: the caller's promise; a nullable value starts with its flag.
        unsafe {
            if !ty.is_value_type() {
                return Ok(Object::load(place() as usize));
            }
            if boxed_type != ty && place().read() == 0 {
                return Ok(None);
            }
            let boxed = self.new_object(boxed_type)?;
            self.copy_value(boxed_type, boxed.data(), place().add(offset));
            Ok(Some(boxed))
        }
    }

    /// The converse of [`Thread::new_box`]. Null becomes the default value.
    ///
    /// # Safety
    /// `place` is a variable of the type, and the object could have come from one.
    pub unsafe fn unbox_into(&self, ty: TypeHandle, object: Option<Object>, place: *mut u8) -> Outcome<()> {
        let payload = self.vm().nullable_payload(ty)?;
        // SAFETY: the caller's promise.
        unsafe {
            match (object, payload) {
                _ if !ty.is_value_type() => self.store(place.cast(), object),
                (None, _) => clear(place, ty.size() as usize),
                (Some(boxed), None) => self.copy_value(ty, place, boxed.data()),
                (Some(boxed), Some((inner, offset))) => {
                    self.copy_value(inner, place.add(offset), boxed.data());
                    place.write(1);
                }
            }
        }
        Ok(())
    }

    /// A shallow copy of any object.
    pub fn clone_object(&mut self, original: Local) -> Outcome<Object> {
        let ty = self.vm().type_of(original.object());
        let shape = &self.vm().descriptors.get(ty.id()).shape;
        // SAFETY: arrays and strings have a length.
        let length = shape.is_array().then(|| unsafe { original.object().length() });
        let copy = if let Some(length) = length { self.new_array(ty, length as usize)? } else { self.new_object(ty)? };
        let bytes = shape.size(length.unwrap_or(0)) - object::FIELDS as usize;
        // SAFETY: the two objects have one type and size.
        unsafe {
            if shape.has_references() {
                self.copy_references(copy.data(), original.object().data(), bytes);
            } else {
                copy.data::<u8>().copy_from_nonoverlapping(original.object().data(), bytes);
            }
        }
        Ok(copy)
    }

    /// `RuntimeHelpers.GetHashCode`: a positive number that stays with the object.
    #[inline]
    pub fn identity_hash(&self, object: Object) -> i32 {
        let choose = |state| {
            (state & HASH == 0).then(|| {
                let seed = &self.context().hash_seed;
                seed.update(|seed| seed.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b05));
                state | (seed.get() >> HASH.leading_zeros()).max(1)
            })
        };
        let _ = object.state().fetch_update(Relaxed, Relaxed, choose);
        (object.state().load(Relaxed) & HASH) as i32
    }
}

/// Zeroes memory. If it is whole aligned words, none of them is ever seen half cleared.
///
/// # Safety
/// The range is variables for which zero is a value.
pub(crate) unsafe fn clear(first: *mut u8, bytes: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        if (first as usize | bytes).is_multiple_of(8) {
            let pairs = first.cast::<[usize; 2]>();
            (0..bytes / 16).for_each(|index| pairs.add(index).write_volatile([0; 2]));
            (bytes / 16 * 2..bytes / 8).for_each(|index| first.cast::<usize>().add(index).write_volatile(0));
        } else {
            first.write_bytes(0, bytes);
        }
    }
}

impl crate::Vm {
    /// For `Nullable<T>`, the `T` and its offset, which is after the flag. It refuses a type that has no values.
    fn nullable_payload(&self, ty: TypeHandle) -> Outcome<Option<(TypeHandle, usize)>> {
        if !ty.has_layout {
            return Err(Failure::fault(
                "Argument",
                "Cannot create an instance of a type that is not fully instantiated.",
            ));
        }
        let inner = ty.ty().nullable_value().map(|inner| self.load_type(inner)).transpose()?;
        Ok(inner.map(|inner| (inner, (ty.size() - inner.size()) as usize)))
    }
}
