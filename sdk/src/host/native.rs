//! Rust values that managed objects own.
//!
//! Each lives in a cell outside the heap, so it never moves. The object's first field points to the cell, and the
//! collector hands the cell back once the object is gone for good. So a cell outlives every use through its object,
//! resurrection included, and is freed exactly once.

use std::alloc::Layout;
use std::any::Any;
use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use claret_il::Type;
use claret_vm::gc::Collection;
use claret_vm::{Attachment, Vm};

use crate::context::FIELDS;
use crate::runtime::report;
use crate::types::raw::Address;
use crate::{Context, Error, Local, Object, Result, Stop};

/// What the collector spends on remembering a cell.
const ENTRY_SIZE: usize = 32;

/// Says how much memory a native value holds elsewhere.
#[derive(Clone, Copy)]
pub(crate) struct Measure(unsafe fn(*const ()) -> usize);

impl Measure {
    pub fn new<T>(measure: fn(&T) -> usize) -> Self {
        // SAFETY: a reference and a thin pointer are passed alike.
        Self(unsafe { std::mem::transmute::<fn(&T) -> usize, unsafe fn(*const ()) -> usize>(measure) })
    }
}

/// The start of a cell. Its `Cell`s belong to the thread in `borrower`.
#[repr(C)]
pub(super) struct Header {
    attachment: Attachment,
    /// The id of the thread that has borrowed the value, or zero. The value is only `Send`, so one thread at a time.
    borrower: AtomicU32,
    /// How many shared borrows that thread has, or -1 for an exclusive one.
    borrows: Cell<i16>,
    /// It is settled before the cell is shared.
    tenure: Cell<Tenure>,
    /// Null once the value has been disposed of, or taken back by its lender.
    value: Cell<*mut ()>,
    measure: Option<Measure>,
    counted: Cell<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tenure {
    Owned,
    Lent,
    LentToRead,
}

#[repr(C)]
struct Block<T> {
    header: Header,
    value: UnsafeCell<MaybeUninit<T>>,
}

impl Header {
    /// Moves a value into a new cell of an object. `elsewhere` is the memory that it holds, if it has no measure.
    ///
    /// # Safety
    /// `object` returns the current address of a rooted `Claret.NativeObject` whose class goes with `T`.
    #[inline]
    pub unsafe fn own<T: Send + 'static>(
        value: T,
        (measure, elsewhere): (Option<Measure>, usize),
        object: impl Fn() -> Address,
        cx: &mut Context<'_>,
    ) -> Result<()> {
        // SAFETY: a measure is registered under the type that it takes.
        let bytes = counted_size::<T>(measure.map_or(elsewhere, |it| unsafe { it.0((&raw const value).cast()) }));
        count(bytes, cx)?;
        // SAFETY: the caller's promise.
        unsafe { Self::attach(value, measure, bytes, object(), cx).install(object()) };
        Ok(())
    }

    /// Gives an object a cell for a value that stays the host's.
    ///
    /// # Safety
    /// As for [`Header::own`]; and the result is used only while the object is reachable.
    pub unsafe fn lend<'a>(value: *mut (), tenure: Tenure, object: Address, cx: &Context<'_>) -> &'a Header {
        // SAFETY: the caller's promise.
        unsafe {
            let header = Self::attach((), None, 0, object, cx);
            header.value.set(value);
            header.tenure.set(tenure);
            header.install(object);
            header
        }
    }

    /// # Safety
    /// The object is current, and the result is used only while that is reachable.
    #[inline]
    unsafe fn attach<'a, T: Send + 'a>(
        value: T,
        measure: Option<Measure>,
        counted: usize,
        object: Address,
        cx: &Context<'_>,
    ) -> &'a Header {
        let header = Header {
            attachment: Attachment::new(release::<T>),
            borrower: 0.into(),
            borrows: Cell::new(0),
            tenure: Cell::new(Tenure::Owned),
            value: Cell::new(std::ptr::null_mut()),
            measure,
            counted: Cell::new(counted),
        };
        let block = Block { header, value: UnsafeCell::new(MaybeUninit::new(value)) };
        // SAFETY: the caller's promise; and the block starts with its attachment, and is `Send`.
        let block = unsafe { cx.thread.attach(object.object(), block).as_ref() };
        block.header.value.set(block.value.get().cast());
        &block.header
    }

    /// # Safety
    /// The cell is new, and is attached to this current `Claret.NativeObject`.
    #[inline]
    unsafe fn install(&self, object: Address) {
        // SAFETY: the caller's promise.
        unsafe { AtomicUsize::from_ptr(object.at(FIELDS)).store(std::ptr::from_ref(self) as usize, Release) }
    }

    /// The cell of an object, unless its constructor has failed or has not run.
    ///
    /// # Safety
    /// It is a current `Claret.NativeObject`, which stays reachable while the result is used.
    #[inline(always)]
    pub unsafe fn of<'a>(object: Address) -> Option<&'a Header> {
        // SAFETY: the caller's promise.
        unsafe { (AtomicUsize::from_ptr(object.at(FIELDS)).load(Acquire) as *const Header).as_ref() }
    }

    /// Starts a borrow. Returns the value, and whether this borrow is the only one that can see it.
    #[inline(always)]
    pub fn borrow<T>(&self, is_exclusive: bool, cx: &Context<'_>) -> Result<(*mut T, bool)> {
        let is_first = self.take_turn(cx);
        if !is_first
            && (is_exclusive
                || self.borrower.load(Relaxed) != cx.thread.id()
                || !(0..i16::MAX).contains(&self.borrows.get()))
        {
            return Err(refusal::<T>("System.InvalidOperationException", "is already borrowed"));
        }
        self.borrows.set(if is_exclusive { -1 } else { self.borrows.get() + 1 });
        let is_frozen = self.tenure.get() == Tenure::LentToRead;
        if self.value.get().is_null() || (is_exclusive && is_frozen) {
            let error = match self.value.get().is_null() {
                true => gone::<T>(),
                false => refusal::<T>("System.InvalidOperationException", "was lent only to be read"),
            };
            self.end_borrow();
            return Err(error);
        }
        Ok((self.value.get().cast(), is_first && !is_frozen))
    }

    #[inline(always)]
    fn take_turn(&self, cx: &Context<'_>) -> bool {
        let me = cx.thread.id();
        if !cx.thread.is_alone() {
            return self.borrower.compare_exchange(0, me, Acquire, Relaxed).is_ok();
        }
        let is_free = self.borrower.load(Acquire) == 0;
        if is_free {
            self.borrower.store(me, Relaxed);
        }
        is_free
    }

    #[inline(always)]
    pub fn end_borrow(&self) {
        self.borrows.set(self.borrows.get().max(1) - 1);
        if self.borrows.get() == 0 {
            self.borrower.store(0, Release);
        }
    }

    /// Counts the value's present size, before an exclusive borrow of a `T` ends.
    #[inline(always)]
    pub fn measure_again<T>(&self, vm: &Vm) {
        let Some(measure) = self.measure.filter(|_| !std::thread::panicking()) else { return };
        // SAFETY: the borrow is of the type that the measure takes.
        self.recount(counted_size::<T>(unsafe { measure.0(self.value.get()) }), vm);
    }

    /// Counts what an owned value that has no measure now holds, during an exclusive borrow of a `T`.
    pub fn count_holdings<T>(&self, bytes: impl FnOnce() -> usize, vm: &Vm) {
        if self.measure.is_none() && self.tenure.get() == Tenure::Owned {
            self.recount(counted_size::<T>(bytes()), vm);
        }
    }

    fn recount(&self, now: usize, vm: &Vm) {
        let before = self.counted.get();
        if now <= before {
            vm.release(before - now);
        } else if vm.reserve(now - before).is_err() {
            return vm.interrupt(Stop::Memory);
        }
        self.counted.set(now);
    }

    /// Drops an owned `T` now. One that is gone already, or only lent, is left alone.
    pub fn dispose<T>(&self, cx: &Context<'_>) -> Result<()> {
        if self.tenure.get() != Tenure::Owned {
            return Ok(());
        }
        if !self.take_turn(cx) {
            return Err(refusal::<T>("System.InvalidOperationException", "is borrowed, so it cannot be disposed of"));
        }
        let value = self.value.replace(std::ptr::null_mut()).cast::<T>();
        cx.vm().release(self.counted.take());
        self.end_borrow();
        if !value.is_null() {
            // SAFETY: nothing can reach the value any more.
            unsafe { value.drop_in_place() };
        }
        Ok(())
    }

    /// Takes a lent value back, once any other thread has finished with it.
    pub fn revoke(&self, cx: &mut Context<'_>) {
        while !self.take_turn(cx) {
            cx.blocking(std::thread::yield_now);
        }
        self.value.set(std::ptr::null_mut());
        self.end_borrow();
    }
}

fn counted_size<T>(elsewhere: usize) -> usize {
    elsewhere.saturating_add(size_of::<Block<T>>() + ENTRY_SIZE)
}

/// Counts memory against the limit. Dead objects may hold what is lacking, so it collects before it gives up.
#[inline]
fn count(bytes: usize, cx: &mut Context<'_>) -> Result<()> {
    if cx.thread.pay_for_attachment(bytes).is_ok() {
        return Ok(());
    }
    cx.thread.collect(Collection::Compacting);
    let outcome = cx.thread.retry_after_drops(|thread| thread.pay_for_attachment(bytes));
    cx.checked(outcome)
}

/// # Safety
/// The cell is a `Block<T>` whose object is gone.
unsafe fn release<T>(cell: *const Attachment, vm: &Vm) -> (Layout, usize) {
    // SAFETY: the caller's promise.
    let Block { header, value } = unsafe { &*cell.cast::<Block<T>>() };
    if header.tenure.get() == Tenure::Owned && !header.value.get().is_null() {
        // SAFETY: it has not been dropped.
        let dropped = catch_unwind(AssertUnwindSafe(|| unsafe { value.get().cast::<T>().drop_in_place() }));
        dropped.unwrap_or_else(|panic| report(vm, Error::from_panic(panic)));
    }
    (Layout::new::<Block<T>>(), header.counted.get())
}

#[cold]
fn refusal<T>(exception: &str, reason: &str) -> Error {
    Error::throw(exception, format!("The host's {} {reason}.", std::any::type_name::<T>()))
}

#[cold]
pub(super) fn gone<T>() -> Error {
    refusal::<T>("System.ObjectDisposedException", "has been disposed of, was only lent, or was never constructed")
}

type Payload = Box<dyn Any + Send + Sync>;

/// Makes an object that owns a value, which any number of threads can then read.
pub(crate) fn new_payload<'s>(value: impl Any + Send + Sync, cx: &mut Context<'s>) -> Result<Local<'s, Object>> {
    let vm = cx.vm();
    let ty =
        cx.cached::<Payload, _>(false, |it| Ok(vm.load_type(&Type::plain(it.core_type("Claret", "Payload")?))?))?;
    let (object, size) = (cx.new_object(ty)?, size_of_val(&value));
    // SAFETY: the object is a new payload, and its root keeps it current.
    unsafe {
        let root = cx.root(object);
        Header::own::<Payload>(Box::new(value), (None, size), || Address::in_root(root), cx)?;
        Ok(Local::new(root))
    }
}

/// # Safety
/// It is null or a current `Claret.Payload`, which stays reachable while the result is used.
#[inline]
pub(crate) unsafe fn payload<'a, T: Any>(object: Address) -> Option<&'a T> {
    // SAFETY: the caller's promise; and a payload's cell is never changed.
    unsafe {
        (*Header::of(Some(object).filter(|&it| it != Address::NULL)?)?.value.get().cast::<Payload>()).downcast_ref()
    }
}

/// # Safety
/// The address is that of a current object.
pub(crate) unsafe fn attach_hook(object: Address, hook: impl FnOnce() + Send + 'static, cx: &Context<'_>) {
    struct OnDrop<F: FnOnce()>(Option<F>);

    impl<F: FnOnce()> Drop for OnDrop<F> {
        fn drop(&mut self) {
            self.0.take().into_iter().for_each(|hook| hook());
        }
    }

    // SAFETY: the caller's promise.
    unsafe { Header::attach(OnDrop(Some(hook)), None, 0, object, cx) };
}
