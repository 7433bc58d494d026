//! Turns plain Rust functions into natives, in the calling conventions of [`NativeKind`].

use claret_gc::Collection;
use claret_jit::NativeKind;

use super::values::{Answer, Argument, Class, Scalar, Stable};
use super::views::Views;
use crate::{Failure, Outcome, Stop, Thread};

/// A Rust function as compiled code calls it, and the signature that its C# declaration must have.
pub(crate) struct Binding {
    pub function: usize,
    pub kind: NativeKind,
    pub parameters: &'static [Class],
    pub result: Class,
}

/// Binds `fn(arguments..) -> scalar`. It costs one direct call.
pub(crate) fn leaf<Signature>(function: impl Leaf<Signature>) -> Binding {
    function.bind()
}

/// Binds `fn(&Thread, arguments..) -> Outcome<result>`. Nothing moves while it runs; a result that needs the heap is
/// allocated once it has returned. A native with such a result is run a second time, after a collection, if it meets
/// the memory limit; so it must change nothing before it has its scratch memory.
pub(crate) fn fallible<Signature>(function: impl Fallible<Signature>) -> Binding {
    function.bind()
}

/// Binds `fn(&mut Thread, arguments..) -> Outcome<result>`, which may block, allocate and call managed code.
pub(crate) fn full<Signature>(function: impl Full<Signature>) -> Binding {
    function.bind()
}

pub(crate) trait Leaf<Signature> {
    fn bind(self) -> Binding;
}

pub(crate) trait Fallible<Signature> {
    fn bind(self) -> Binding;
}

pub(crate) trait Full<Signature> {
    fn bind(self) -> Binding;
}

/// The one value of a function item, or of a closure that captures nothing.
///
/// # Safety
/// A value of the type must have existed.
unsafe fn conjure<F: Copy>() -> F {
    const { assert!(size_of::<F>() == 0, "a native cannot capture anything") };
    // SAFETY: the type is inhabited, and has no bytes.
    unsafe { std::mem::zeroed() }
}

/// Stores the result of a native after its arguments, or leaves its failure pending.
///
/// # Safety
/// `place` must be where the argument buffer holds an `R`.
unsafe fn finish<R: Answer>(thread: &mut Thread, outcome: Outcome<R>, place: *mut u64) {
    match outcome.and_then(|answer| answer.into_raw(thread)) {
        // SAFETY: the caller's promise.
        Ok(raw) => unsafe { place.cast::<R::Raw>().write(raw) },
        Err(failure) => thread.fail(failure),
    }
}

/// Gives a native that has met the memory limit one more try, with the garbage out of its way.
#[inline]
fn with_room<R>(thread: &mut Thread, mut native: impl FnMut(&Thread) -> Outcome<R>) -> Outcome<R> {
    let mut has_collected = false;
    loop {
        match native(thread) {
            Err(Failure::Stop(Stop::Memory)) if !has_collected => thread.collect(Collection::Compacting),
            outcome => return outcome,
        }
        has_collected = true;
    }
}

// In each trampoline, `bind` was given a value of `F`, and the loader has checked the classes of the arguments and the
// result against the declaration that the JIT makes the call from.
macro_rules! arities {
    ($(($($name:ident: $ty:ident),*))*) => {$(
        impl<F: Fn($($ty),*) -> R + Copy, $($ty: Argument,)* R: Scalar> Leaf<($($ty,)*)> for F {
            fn bind(self) -> Binding {
                extern "C" fn call<F: Fn($($ty),*) -> R + Copy, $($ty: Argument,)* R: Scalar>(
                    $($name: $ty::Raw),*
                ) -> R::Raw {
                    let _views = &mut Views::default();
                    // SAFETY: see above.
                    unsafe { conjure::<F>()($($ty::from_raw($name, _views)),*).widen() }
                }
                let function = call::<F, $($ty,)* R> as *const () as usize;
                Binding { function, kind: NativeKind::Leaf, parameters: const { &[$($ty::CLASS),*] }, result: R::CLASS }
            }
        }

        impl<F: Fn(&Thread, $($ty),*) -> Outcome<R> + Copy, $($ty: Argument,)* R: Answer> Fallible<($($ty,)*)> for F {
            fn bind(self) -> Binding {
                extern "C" fn direct<F: Fn(&Thread, $($ty),*) -> Outcome<R> + Copy, $($ty: Argument,)* R: Answer>(
                    mut thread: Thread,
                    _: usize,
                    $($name: $ty::Raw),*
                ) -> R::Raw {
                    let _views = &mut Views::default();
                    // SAFETY: see above.
                    let outcome = unsafe { conjure::<F>()(&thread, $($ty::from_raw($name, _views)),*) };
                    outcome.and_then(|answer| answer.into_raw(&mut thread)).unwrap_or_else(|failure| {
                        thread.fail(failure);
                        R::Raw::default()
                    })
                }
                #[allow(unused_mut)]
                extern "C" fn buffered<F: Fn(&Thread, $($ty),*) -> Outcome<R> + Copy, $($ty: Argument,)* R: Answer>(
                    mut thread: Thread,
                    buffer: *mut u64,
                ) {
                    let mut cursor = buffer;
                    let outcome = with_room(&mut thread, |thread| {
                        cursor = buffer;
                        let mut _views = Views::default();
                        // SAFETY: see above; and the collector keeps the buffer current.
                        unsafe { conjure::<F>()(thread, $($ty::take(&mut cursor, &mut _views)),*) }
                    });
                    // SAFETY: see above.
                    unsafe { finish(&mut thread, outcome, cursor) }
                }
                let (function, kind) = match R::ALLOCATES {
                    true => (buffered::<F, $($ty,)* R> as *const () as usize, NativeKind::Full),
                    false => (direct::<F, $($ty,)* R> as *const () as usize, NativeKind::FallibleLeaf),
                };
                Binding { function, kind, parameters: const { &[$($ty::CLASS),*] }, result: R::CLASS }
            }
        }

        impl<F: Fn(&mut Thread, $($ty),*) -> Outcome<R> + Copy, $($ty: Stable,)* R: Answer> Full<($($ty,)*)> for F {
            fn bind(self) -> Binding {
                #[allow(unused_mut)]
                extern "C" fn call<F: Fn(&mut Thread, $($ty),*) -> Outcome<R> + Copy, $($ty: Stable,)* R: Answer>(
                    mut thread: Thread,
                    mut buffer: *mut u64,
                ) {
                    // SAFETY: see above.
                    unsafe {
                        let outcome = conjure::<F>()(&mut thread, $($ty::take(&mut buffer)),*);
                        finish(&mut thread, outcome, buffer);
                    }
                }
                let function = call::<F, $($ty,)* R> as *const () as usize;
                Binding { function, kind: NativeKind::Full, parameters: const { &[$($ty::CLASS),*] }, result: R::CLASS }
            }
        }
    )*};
}

arities! {
    ()
    (a: A)
    (a: A, b: B)
    (a: A, b: B, c: C)
    (a: A, b: B, c: C, d: D)
    (a: A, b: B, c: C, d: D, e: E)
    (a: A, b: B, c: C, d: D, e: E, g: G)
    (a: A, b: B, c: C, d: D, e: E, g: G, h: H)
    (a: A, b: B, c: C, d: D, e: E, g: G, h: H, i: I)
}
