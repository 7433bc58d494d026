//! Calls from Rust into managed code.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use claret_gc::Collection;
use claret_il::{FieldRef, MemberId, Metadata, MethodRef, ModuleId, TypeArgs};
use claret_jit::{Entry, FieldLocation, LoadError};
use smallvec::SmallVec;

use crate::exceptions::unwind::Pending;
use crate::{EntryHandle, Failure, Object, Outcome, Stop, Thread, arch};

impl Thread {
    /// Calls an [`Entry::Host`], compiling it if need be.
    ///
    /// # Safety
    /// `buffer` is an [argument buffer](claret_jit::abi) for the method, with current references.
    #[inline(always)]
    pub unsafe fn call(&mut self, entry: EntryHandle, buffer: *mut u64) -> Outcome<()> {
        let context = self.context();
        let call = context.call.load(Relaxed);
        let is_outermost = call.is_multiple_of(2);
        context.call.store(call | 1, Relaxed);
        // SAFETY: the caller's promise.
        unsafe { arch::enter(context, entry.target(), buffer) };
        context.call.store(call + 2 * u64::from(is_outermost), Relaxed);
        if context.has_pending.get() == 0 { Ok(()) } else { Err(self.failure_of_call(is_outermost)) }
    }

    /// A stop stays pending until it has unwound the outermost call.
    #[cold]
    fn failure_of_call(&mut self, is_outermost: bool) -> Failure {
        match self.take_pending() {
            Some(Pending::Failure(Failure::Stop(reason))) => {
                if is_outermost {
                    self.recover_from(reason);
                } else {
                    self.fail(reason.into());
                }
                reason.into()
            }
            Some(Pending::Failure(failure)) => failure,
            _ => Failure::Exception,
        }
    }

    fn recover_from(&mut self, stop: Stop) {
        self.release_monitors();
        self.take_exception();
        self.vm().announce(Some(stop));
        // What the call had allocated is garbage now, and would leave no room to compile the next one.
        if stop == Stop::Memory {
            self.collect(Collection::Compacting);
        }
    }

    /// # Safety
    /// The method is static, and takes and returns nothing.
    pub(crate) unsafe fn call_action(&mut self, method: &MethodRef) -> Outcome<()> {
        // A method that calls nothing does not check its stack, but may still ask for another type's initialiser.
        if self.remaining_stack() == 0 {
            return Err(Stop::Stack.into());
        }
        // SAFETY: with no arguments the direct entry has the form of the host's, and saves compiling that too.
        unsafe { self.call(self.vm().entry(method, Entry::Direct), std::ptr::null_mut()) }
    }

    /// Calls a method, without dispatch, whose arguments are all references. Returns the word of its result.
    ///
    /// # Safety
    /// The arguments are of the types that the method takes, and its result is no bigger than a word.
    pub unsafe fn call_with(&mut self, method: &MethodRef, arguments: &[Option<Object>]) -> Outcome<u64> {
        let words = arguments.iter().map(|&argument| Object::to_word(argument) as u64);
        let mut buffer: SmallVec<[u64; 4]> = words.chain([0]).collect();
        // SAFETY: the caller's promise.
        unsafe { self.call(self.vm().entry(method, Entry::Host), buffer.as_mut_ptr())? };
        Ok(buffer[arguments.len()])
    }

    /// As [`Thread::call_with`], for a method of the core library.
    ///
    /// # Safety
    /// As for [`Thread::call_with`].
    pub unsafe fn call_core(
        &mut self,
        namespace: &str,
        owner: &str,
        name: &str,
        arguments: &[Option<Object>],
    ) -> Outcome<u64> {
        let method = self.vm().core_method(namespace, owner, name)?;
        // SAFETY: the caller's promise.
        unsafe { self.call_with(&method, arguments) }
    }

    /// Runs a module's entry point, waits for the script's foreground threads, and returns its exit status.
    pub fn run_main(&mut self, module: ModuleId, arguments: &[String]) -> Outcome<i32> {
        let main = self.vm().module(module).entry_point;
        let main = main.ok_or_else(|| Failure::fault("EntryPointNotFound", "The script has no entry point."))?;
        let arguments = self.new_string_array(arguments)?;
        // SAFETY: an entry point takes a `string[]`, and returns nothing.
        let outcome = unsafe { self.call_with(&MethodRef::plain(main), &[Some(arguments)]) };
        let outcome = outcome.and_then(|_| self.join_foreground_threads());
        // Even a script that failed must not leave its status to the next.
        let status = self.take_exit_status();
        outcome.and(status)
    }

    fn take_exit_status(&self) -> Outcome<i32> {
        let vm = self.vm();
        if let MemberId::Field(id) = vm.member(vm.core_type("System", "ExitStatus")?, "Code")?
            && let FieldLocation::Static(address) = vm.field_location(&FieldRef { id, type_args: TypeArgs::EMPTY })?
        {
            // SAFETY: the field is a static `int`, and the core library is never unloaded.
            return Ok(unsafe { AtomicI32::from_ptr(address as *mut i32) }.swap(0, Relaxed));
        }
        Err(LoadError::invalid_program("ExitStatus.Code is not a static field.").into())
    }

    /// Calls `ToString`.
    pub fn stringify(&mut self, object: Object) -> Outcome<String> {
        // SAFETY: the method takes an object, and returns a string that is not null.
        unsafe {
            let text =
                self.call_core("System.Runtime.CompilerServices", "RuntimeHelpers", "Stringify", &[Some(object)])?;
            Ok(Object::from_word(text as usize).map_or_else(String::new, |text| String::from_utf16_lossy(text.chars())))
        }
    }
}
