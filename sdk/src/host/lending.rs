//! Lends a Rust value to scripts as an object, for a limited time.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use claret_vm::Thread;

use super::class::runtime_class;
use super::native::{Header, Tenure};
use super::{Class, fields};
use crate::types::raw::Address;
use crate::{Context, Local, Result};

/// An object that stands for a borrowed value. It must be ended or dropped, inside its scope.
pub struct Loan<'a, 's, C: Class> {
    object: Local<'s, C>,
    value: *mut C,
    tenure: Tenure,
    cell: Option<&'s Header>,
    thread: ManuallyDrop<Thread>,
    borrow: PhantomData<&'a mut C>,
}

impl<'a, 's, C: Class> Loan<'a, 's, C> {
    /// # Safety
    /// The loan is not leaked, and does not outlive the roots made now.
    pub unsafe fn exclusive(value: &'a mut C, cx: &mut Context<'s>) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { Self::begin(value, Tenure::Lent, cx) }
    }

    /// # Safety
    /// As for [`Loan::exclusive`]; and `C` is `Sync`, as a script may use it on another thread.
    pub unsafe fn shared(value: &'a C, cx: &mut Context<'s>) -> Result<Self> {
        // SAFETY: the caller's promise; and such a tenure never writes.
        unsafe { Self::begin(std::ptr::from_ref(value).cast_mut(), Tenure::LentToRead, cx) }
    }

    unsafe fn begin(value: *mut C, tenure: Tenure, cx: &mut Context<'s>) -> Result<Self> {
        let address = cx.new_object(runtime_class::<C>(cx)?.ty)?;
        // SAFETY: the object is a new `C`, whose root keeps the cell alive. The copy of the thread is used only while
        // the caller has the context.
        unsafe {
            // The value is not the object's, so it is not the object's to finalize.
            cx.thread.suppress_finalizer(address.object());
            fields::store(&*value, address);
            let cell = C::IS_NATIVE.then(|| Header::lend(value.cast(), tenure, address, cx));
            let (object, thread) = (Local::new(cx.root(address)), ManuallyDrop::new(std::ptr::read(&cx.thread)));
            Ok(Self { object, value, tenure, cell, thread, borrow: PhantomData })
        }
    }

    pub fn address(&self) -> Address {
        self.object.address()
    }

    /// Takes the value back, with what scripts wrote to its fields.
    pub fn end(mut self) -> Result<()> {
        self.revoke();
        // SAFETY: the value is the lender's alone again.
        if self.tenure == Tenure::Lent { unsafe { fields::load(self.value, self.address()) } } else { Ok(()) }
    }

    fn revoke(&mut self) {
        if let Some(cell) = self.cell.take() {
            // SAFETY: the thread is in its runtime, and no root is made.
            cell.revoke(unsafe { Context::of(&mut self.thread) });
        }
    }
}

impl<C: Class> Drop for Loan<'_, '_, C> {
    fn drop(&mut self) {
        self.revoke();
    }
}

impl Context<'_> {
    /// Lends a value of a `#[managed]` class to scripts while `work` runs, in a scope of its own. To lend one for a
    /// single call, just pass `&mut value` or `&value` as the argument.
    ///
    /// A script may keep the object, but once the loan ends, methods that need the value's native state throw
    /// `ObjectDisposedException`, and its fields no longer lead back to the value.
    pub fn lend<C: Class, R>(
        &mut self,
        value: &mut C,
        work: impl for<'inner> FnOnce(&mut Context<'inner>, Local<'inner, C>) -> Result<R>,
    ) -> Result<R> {
        self.scope(|cx| {
            // SAFETY: the loan ends in this scope, by a call or by unwinding.
            let loan = unsafe { Loan::exclusive(value, cx)? };
            let result = work(cx, loan.object);
            let ended = loan.end();
            result.and_then(|result| ended.map(|()| result))
        })
    }
}
