//! Values as managed code lays them out.
//!
//! A raw value may hold bare addresses of objects, so it never lives across a safepoint. Its rooted form does.

use std::mem::MaybeUninit;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Acquire;

use crate::Context;
use crate::context::Root;

/// # Safety
/// Every bit pattern that managed code can store must be a valid `Self`, and the rest must be as documented.
pub unsafe trait Raw: Copy + 'static {
    type Rooted: Copy;
    type Family: Family<Self>;
    const IS_REFERENCE: bool = false;
    const HAS_REFERENCES: bool = false;
    const IS_VOID: bool = size_of::<Self>() == 0;

    /// # Safety
    /// No safepoint has passed since the references in it were read.
    unsafe fn root(self, cx: &Context<'_>) -> Self::Rooted;

    /// # Safety
    /// Its roots belong to a scope that is still open on this thread.
    unsafe fn unroot(rooted: Self::Rooted) -> Self;

    /// Reads a place exactly once, as a script on another thread may be writing it.
    ///
    /// # Safety
    /// The place holds this type.
    #[inline]
    unsafe fn load(place: *const Self) -> Self {
        // SAFETY: the caller's promise.
        unsafe { place.read_volatile() }
    }

    /// Writes a place, which may be in the heap.
    ///
    /// # Safety
    /// The place holds this type, and any object in the value fits it.
    #[inline]
    unsafe fn store(self, place: *mut Self, _cx: &Context<'_>) {
        // SAFETY: the caller's promise.
        unsafe { place.write_volatile(self) }
    }
}

/// What scalars, references and structs each do in their own way.
pub trait Family<R: Raw> {
    /// As a leaf function takes it, and as it returns it.
    type Passed: Copy;
    type Returned: Copy;
    /// The layout of `T?`.
    type Optional: Raw;

    /// # Safety
    /// Compiled code passed it.
    unsafe fn receive(passed: Self::Passed) -> R;

    /// # Safety
    /// `place` is the last argument that compiled code passed, if it passes one for this result.
    unsafe fn answer(raw: R, place: MaybeUninit<*mut R>) -> Self::Returned;

    fn wrap(value: Option<R::Rooted>) -> <Self::Optional as Raw>::Rooted;
    fn unwrap(value: <Self::Optional as Raw>::Rooted) -> Option<R::Rooted>;
}

pub enum Scalars {}
pub enum References {}
pub enum Structs {}

macro_rules! in_a_register {
    ($raw:ty) => {
        type Passed = $raw;
        type Returned = $raw;

        #[inline]
        unsafe fn receive(passed: $raw) -> $raw {
            passed
        }

        #[inline]
        unsafe fn answer(raw: $raw, _: MaybeUninit<*mut $raw>) -> $raw {
            raw
        }
    };
}

macro_rules! optional_by_flag {
    () => {
        type Optional = Nullable<R>;

        #[inline]
        fn wrap(value: Option<R::Rooted>) -> Option<R::Rooted> {
            value
        }

        #[inline]
        fn unwrap(value: Option<R::Rooted>) -> Option<R::Rooted> {
            value
        }
    };
}

impl<R: Raw> Family<R> for Scalars {
    in_a_register!(R);
    optional_by_flag!();
}

impl<R: Raw> Family<R> for Structs {
    type Passed = *const R;
    type Returned = ();
    optional_by_flag!();

    #[inline]
    unsafe fn receive(passed: *const R) -> R {
        // SAFETY: it is the address of a copy.
        unsafe { passed.read() }
    }

    #[inline]
    unsafe fn answer(raw: R, place: MaybeUninit<*mut R>) {
        // SAFETY: a struct is returned through an address in the caller's frame.
        unsafe { place.assume_init().write(raw) }
    }
}

impl Family<Address> for References {
    type Optional = Address;
    in_a_register!(Address);

    #[inline]
    fn wrap(value: Option<Option<Root>>) -> Option<Root> {
        value.flatten()
    }

    #[inline]
    fn unwrap(value: Option<Root>) -> Option<Option<Root>> {
        value.map(Some)
    }
}

macro_rules! without_references {
    ($family:ty: $([$($generics:tt)*] $raw:ty),*) => {$(
        // SAFETY: any bits are valid, and the collector does not look at them.
        unsafe impl<$($generics)*> Raw for $raw {
            type Rooted = Self;
            type Family = $family;

            #[inline]
            unsafe fn root(self, _: &Context<'_>) -> Self {
                self
            }

            #[inline]
            unsafe fn unroot(rooted: Self) -> Self {
                rooted
            }
        }
    )*};
}

without_references!(Scalars: [] (), [] i8, [] u8, [] i16, [] u16, [] i32, [] u32, [] i64, [] u64, [] isize, [] usize);
without_references!(Scalars: [] f32, [] f64, [T: 'static] *mut T);
without_references!(Structs: [T: Copy + 'static] Struct<T>, [T: 'static] RawSpan<T>);

/// The bytes of a struct that holds no reference, not yet validated.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Struct<T: Copy>(MaybeUninit<T>);

#[repr(C)]
pub struct RawSpan<T> {
    pub first: *mut T,
    pub length: i32,
}

impl<T> Clone for RawSpan<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for RawSpan<T> {}

/// The address of an object, or zero.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Address(pub(crate) usize);

impl Address {
    pub(crate) const NULL: Address = Address(0);

    #[inline]
    pub(crate) fn of(object: claret_vm::Object) -> Self {
        Self(object.address())
    }

    /// # Safety
    /// It is current, and not null.
    #[inline]
    pub(crate) unsafe fn object(self) -> claret_vm::Object {
        // SAFETY: the caller's promise.
        unsafe { claret_vm::Object::from_word(self.0).unwrap_unchecked() }
    }

    /// What a root holds now.
    #[inline]
    pub(crate) fn in_root(root: Root) -> Self {
        Self(claret_vm::Object::to_word(root.get()))
    }

    #[inline]
    pub(crate) fn at<T>(self, offset: usize) -> *mut T {
        (self.0 + offset) as *mut T
    }
}

// SAFETY: it is one word, which `root` hands to the collector.
unsafe impl Raw for Address {
    type Rooted = Option<Root>;
    type Family = References;
    const IS_REFERENCE: bool = true;
    const HAS_REFERENCES: bool = true;

    #[inline]
    unsafe fn root(self, cx: &Context<'_>) -> Option<Root> {
        // SAFETY: the caller's promise.
        (self != Address::NULL).then(|| unsafe { cx.root(self) })
    }

    #[inline]
    unsafe fn unroot(rooted: Option<Root>) -> Self {
        rooted.map_or(Address::NULL, Address::in_root)
    }

    #[inline]
    unsafe fn load(place: *const Self) -> Self {
        // SAFETY: references are aligned, and only ever copied whole.
        Address(unsafe { AtomicUsize::from_ptr(place.cast_mut().cast()) }.load(Acquire))
    }

    #[inline]
    unsafe fn store(self, place: *mut Self, cx: &Context<'_>) {
        // SAFETY: the caller's promise.
        unsafe { cx.thread.store(place.cast(), claret_vm::Object::from_word(self.0)) }
    }
}

/// `Nullable<T>`. The value is zero when there is none.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Nullable<R> {
    has_value: u8,
    value: R,
}

// SAFETY: the virtual machine keeps the order of these two fields.
unsafe impl<R: Raw> Raw for Nullable<R> {
    type Rooted = Option<R::Rooted>;
    type Family = Structs;
    const HAS_REFERENCES: bool = R::HAS_REFERENCES;

    #[inline]
    unsafe fn root(self, cx: &Context<'_>) -> Self::Rooted {
        // SAFETY: the caller's promise.
        (self.has_value != 0).then(|| unsafe { self.value.root(cx) })
    }

    #[inline]
    unsafe fn unroot(rooted: Self::Rooted) -> Self {
        // SAFETY: the caller's promise; and zeros are a valid value of every managed type.
        let value = unsafe { rooted.map_or_else(|| std::mem::zeroed(), |rooted| R::unroot(rooted)) };
        Self { has_value: rooted.is_some().into(), value }
    }

    #[inline]
    unsafe fn load(place: *const Self) -> Self {
        // SAFETY: the caller's promise, for each field.
        unsafe {
            Self { has_value: u8::load(&raw const (*place).has_value), value: R::load(&raw const (*place).value) }
        }
    }

    #[inline]
    unsafe fn store(self, place: *mut Self, cx: &Context<'_>) {
        // SAFETY: the caller's promise, for each field.
        unsafe {
            self.has_value.store(&raw mut (*place).has_value, cx);
            self.value.store(&raw mut (*place).value, cx);
        }
    }
}

/// Plain data behind a `ref`, which a script may have made from a span of bytes.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(crate) struct Unaligned<R>(pub R);

/// A value as an argument buffer holds it.
#[repr(C, align(8))]
pub struct Padded<R>(R);

/// Steps over one value of an argument buffer, and returns where it is.
#[inline(always)]
pub(crate) fn advance<R: Raw>(cursor: &mut *mut u8) -> *mut R {
    std::mem::replace(cursor, cursor.wrapping_add(size_of::<Padded<R>>())).cast()
}
