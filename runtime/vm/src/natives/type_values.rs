//! `System.Type` and `Type[]`, as arguments and results of natives.

use std::ops::Deref;

use claret_il::{Type, TypeArgs, core};

use super::values::{Answer, Argument, Class, Stable};
use super::views::Views;
use crate::{Object, Outcome, Thread, TypeHandle};

/// A `Type` argument, which the library never leaves null.
#[derive(Clone, Copy)]
pub(crate) struct TypeOf(TypeHandle);

/// A `Type[]` that scripts cannot see, and that holds no null. A null array is empty.
pub(crate) struct Types(pub Vec<TypeHandle>);

impl Deref for TypeOf {
    type Target = TypeHandle;

    fn deref(&self) -> &TypeHandle {
        &self.0
    }
}

impl Types {
    pub fn args(&self) -> TypeArgs {
        self.0.iter().map(|ty| ty.ty().clone()).collect()
    }
}

impl Argument for TypeOf {
    const CLASS: Class = Class::Reference;
    type Raw = usize;

    unsafe fn from_raw(raw: usize, _: &mut Views) -> Self {
        // SAFETY: this is a native's argument.
        let ty =
            unsafe { Object::from_word(raw).and_then(|object| Thread::current().vm().type_of_type_object(object)) };
        Self(ty.expect("the library passes a type"))
    }
}

impl Argument for Types {
    const CLASS: Class = Class::Reference;
    type Raw = usize;

    unsafe fn from_raw(raw: usize, _: &mut Views) -> Self {
        // SAFETY: this is a native's argument, an array of references.
        unsafe {
            let words = Object::from_word(raw)
                .map(|array| std::slice::from_raw_parts(array.elements(), array.length() as usize));
            Self(
                words.unwrap_or_default().iter().map(|&word| TypeOf::from_raw(word, &mut Views::default()).0).collect(),
            )
        }
    }
}

// The buffer goes on holding the objects, which keep their types loaded.
macro_rules! stable {
    ($($ty:ty),*) => {$(
        impl Stable for $ty {
            const CLASS: Class = Class::Reference;

            unsafe fn take(buffer: &mut *mut u64) -> Self {
                // SAFETY: the caller's promise.
                unsafe { Argument::take(buffer, &mut Views::default()) }
            }
        }
    )*};
}

stable!(TypeOf, Types);

impl Answer for Types {
    const CLASS: Class = Class::Reference;
    const ALLOCATES: bool = true;
    type Raw = usize;

    fn into_raw(self, thread: &mut Thread) -> Outcome<usize> {
        let type_object = |thread: &mut Thread, ty: &TypeHandle| Ok(Some(thread.type_object(*ty)?));
        // SAFETY: those are `Type`s.
        unsafe { thread.new_array_with(&Type::plain(core::TYPE), &self.0, type_object) }.map(Object::address)
    }
}
