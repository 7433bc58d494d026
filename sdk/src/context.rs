//! A thread's access to a runtime.

use std::marker::PhantomData;
use std::time::Duration;

use claret_jit::abi::object;
pub(crate) use claret_vm::Local as Root;
use claret_vm::gc::Collection;
use claret_vm::{Outcome, Thread, TypeHandle, Vm};

use crate::runtime::Shared;
use crate::types::raw::{Address, Raw};
use crate::types::{Resolver, Scope};
use crate::{Error, HeapStatistics, IntoManaged, Local, ManagedType, ObjectType, Result, Value};

pub(crate) const FIELDS: usize = object::FIELDS as usize;
pub(crate) const STRING_DATA: usize = object::STRING_DATA as usize;
pub(crate) const ARRAY_DATA: usize = object::array_data(1) as usize;

/// The calling thread, inside a runtime. [`Runtime::enter`](crate::Runtime::enter) gives one, and a host function gets
/// one by asking for it.
///
/// Objects move only during an operation that takes the context by `&mut`, so nothing borrowed from the heap can
/// outlast a move. A [`Local`] made with this context lives until its scope `'s` ends.
#[repr(transparent)]
pub struct Context<'s> {
    pub(crate) thread: Thread,
    scope: PhantomData<*mut &'s ()>,
}

impl<'s> Context<'s> {
    /// Makes a managed object from a value of a `#[managed]` class.
    #[inline]
    pub fn alloc<T: ObjectType + IntoManaged<T::Managed>>(&mut self, value: T) -> Result<Local<'s, T>> {
        self.convert(value)
    }

    /// Makes a managed string.
    pub fn string(&mut self, text: &str) -> Result<Local<'s, String>> {
        self.convert(text)
    }

    /// Converts a Rust value, and returns a handle to the result: `cx.convert::<List<i32>>(vec![1, 2])`.
    #[inline]
    pub fn convert<T: ObjectType + ?Sized>(&mut self, value: impl IntoManaged<T::Managed>) -> Result<Local<'s, T>> {
        value.into_managed(self)?.into_local()
    }

    /// Frees the [`Local`]s that `work` makes when it returns. Use it in a long loop that makes handles.
    #[inline]
    pub fn scope<R>(&mut self, work: impl for<'inner> FnOnce(&mut Context<'inner>) -> R) -> R {
        // SAFETY: no handle of the inner scope can be named outside `work`.
        self.thread.scope(|thread| work(unsafe { Context::of(thread) }))
    }

    /// As [`scope`](Self::scope), but one handle is moved out to this scope.
    pub fn scope_keeping<T: ObjectType + ?Sized>(
        &mut self,
        work: impl for<'inner> FnOnce(&mut Context<'inner>) -> Result<Local<'inner, T>>,
    ) -> Result<Local<'s, T>> {
        let address = self.scope(|cx| work(cx).map(Local::address))?;
        // SAFETY: ending a scope is no safepoint.
        Ok(unsafe { Local::new(self.root(address)) })
    }

    /// Lets other threads collect garbage during long work or a wait. Without this they would wait for it.
    ///
    /// The closure is `Send` only so that it cannot use a [`Local`]; it runs on this thread.
    pub fn blocking<R>(&mut self, work: impl FnOnce() -> R + Send) -> R {
        self.thread.blocking(work)
    }

    /// Changes how long each call may take, until this thread leaves the runtime.
    pub fn set_timeout(&mut self, timeout: Option<Duration>) {
        self.thread.set_time_limit(timeout);
    }

    /// Fails if the call that led to this host function is being stopped. Long work can ask often: it costs one load.
    pub fn check_interrupt(&mut self) -> Result<()> {
        let outcome = self.thread.check_interrupt();
        self.checked(outcome)
    }

    /// Collects the whole heap, and waits for the finalizers and `Drop`s that fall due.
    pub fn collect_garbage(&mut self) -> Result<()> {
        self.thread.collect(Collection::Full);
        let outcome = self.thread.wait_for_finalizers();
        self.checked(outcome)
    }

    /// Spends about this much spare time on collecting garbage, and returns whether none is left to do.
    pub fn collect_for(&mut self, time: Duration) -> bool {
        self.thread.collect_for(time)
    }

    /// The heap's totals at this moment.
    pub fn heap_statistics(&self) -> HeapStatistics {
        self.vm().heap().statistics()
    }
}

/// What the rest of the crate builds on.
impl<'s> Context<'s> {
    /// # Safety
    /// The thread is inside a [`Runtime`](crate::Runtime)'s machine, and keeps the roots made from now on for `'s`.
    #[inline(always)]
    pub(crate) unsafe fn of(thread: &mut Thread) -> &mut Self {
        // SAFETY: the type is transparent.
        unsafe { &mut *std::ptr::from_mut(thread).cast() }
    }

    #[inline(always)]
    pub(crate) fn vm(&self) -> &'s Vm {
        self.thread.vm()
    }

    #[inline(always)]
    pub(crate) fn shared(&self) -> &'s Shared {
        Shared::of(self.vm())
    }

    pub(crate) fn resolver(&self) -> Resolver<'s> {
        Resolver { vm: self.vm(), scope: Scope::Loaded(self.shared(), None) }
    }

    /// Turns the machine's failure into an error.
    #[inline(always)]
    pub(crate) fn checked<T>(&mut self, outcome: Outcome<T>) -> Result<T> {
        outcome.map_err(|failure| Error::from_failure(failure, self))
    }

    /// # Safety
    /// It is the current address of an object.
    #[inline(always)]
    pub(crate) unsafe fn root(&self, address: Address) -> Root {
        // SAFETY: the caller's promise.
        self.thread.root(unsafe { address.object() })
    }

    /// Runs `work`, then frees the roots that it made unless its result may hold some.
    #[inline(always)]
    pub(crate) fn releasing_roots<R>(&mut self, unless: bool, work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        let count = self.thread.root_count();
        let result = work(self);
        if !unless || result.is_err() {
            self.thread.release_roots(count);
        }
        result
    }

    #[inline]
    pub(crate) fn new_object(&mut self, ty: TypeHandle) -> Result<Address> {
        let outcome = self.thread.new_object(ty);
        self.checked(outcome).map(Address::of)
    }

    #[inline]
    pub(crate) fn new_array(&mut self, ty: TypeHandle, length: usize) -> Result<Address> {
        let outcome = self.thread.new_array(ty, length);
        self.checked(outcome).map(Address::of)
    }

    #[inline]
    pub(crate) fn new_string(&mut self, length: usize) -> Result<Address> {
        self.new_array(self.vm().string_type()?, length)
    }

    /// If `M` is a script's, the result is good until the next safepoint; see [`Self::keep_loaded`].
    #[inline]
    pub(crate) fn loaded_type<M: ManagedType>(&self) -> Result<TypeHandle> {
        self.cached::<M, _>(M::BY_NAME, |resolver| Ok(self.vm().load_type(&M::resolve(resolver)?)?))
    }

    /// A value that is made once for this runtime and key; or, if it depends on names, again when scripts change.
    #[inline(always)]
    pub(crate) fn cached<Key: ?Sized + 'static, V: Copy + Send + Sync + 'static>(
        &self,
        by_name: bool,
        make: impl FnOnce(&mut Resolver<'s>) -> Result<V>,
    ) -> Result<V> {
        self.shared().cache.get::<Key, V>(by_name, || make(&mut self.resolver()))
    }

    /// Keeps a module from being unloaded until this scope ends.
    #[inline]
    pub(crate) fn keep_loaded(&self, module: claret_il::ModuleId) {
        self.thread.root(self.vm().keeper(module));
    }

    /// A value as an `object`.
    pub(crate) fn boxed<M: ManagedType>(
        &mut self,
        value: impl IntoManaged<M>,
    ) -> Result<Option<Local<'s, crate::Object>>> {
        enum Site {}
        crate::call::call_site::<Site, (M,), Option<crate::Object>>(self, crate::call::Target::support("Box"), (value,))
    }

    /// # Safety
    /// It is the current address of an object.
    #[inline]
    pub(crate) unsafe fn is_instance(&self, address: Address, ty: TypeHandle) -> bool {
        // SAFETY: the caller's promise.
        let object = unsafe { address.object() };
        object.type_id() == ty.id() || self.vm().is_instance(object, ty)
    }

    /// Checks that a value can be stored in a variable of a type, where its Rust type does not prove it.
    pub(crate) fn check_store<M: ManagedType>(&self, value: &Value<'_, M>, variable: TypeHandle) -> Result<()> {
        if !M::Raw::IS_REFERENCE {
            return if M::BY_NAME { Err(unchecked_struct(&self.resolver().display(variable.ty()))) } else { Ok(()) };
        }
        // SAFETY: the address was just read from a root.
        match value.address().filter(|&address| unsafe { !self.is_instance(address, variable) }) {
            // SAFETY: likewise.
            Some(address) => Err(unsafe { self.invalid_cast(address, variable) }),
            None => Ok(()),
        }
    }

    /// # Safety
    /// It is the current address of an object.
    #[cold]
    pub(crate) unsafe fn invalid_cast(&self, address: Address, target: TypeHandle) -> Error {
        // SAFETY: the caller's promise.
        let types = [self.vm().type_of(unsafe { address.object() }), target];
        let [from, to] = types.map(|ty| self.vm().names().display(ty.ty()));
        let hint = if from == to { " They come from different scripts." } else { "" };
        Error::throw(
            "System.InvalidCastException",
            format!("Unable to cast object of type '{from}' to type '{to}'.{hint}"),
        )
    }
}

pub(crate) fn unchecked_struct(name: &str) -> Error {
    Error::binding(format!("Rust cannot make a `{name}`, which holds an `extern_class!`: pass the parts one by one"))
}

/// # Safety
/// It is the current address of an array or string.
#[inline]
pub(crate) unsafe fn length_of(address: Address) -> usize {
    // SAFETY: the caller's promise.
    unsafe { address.object().length() as usize }
}
