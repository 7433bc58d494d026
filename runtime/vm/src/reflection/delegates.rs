//! Makes delegates at run time, for methods whose signatures fit.

use claret_il::{MemberFlags, Metadata, MethodRef, Param, ParamFlags, RefKind, Type};
use claret_jit::Entry;
use claret_jit::abi::object;

use crate::stubs::StubKey;
use crate::{EntryHandle, Local, Object, Outcome, Thread, TypeHandle, Vm};

impl Thread {
    /// A delegate that calls an entry with a target as its first argument.
    ///
    /// # Safety
    /// The type is a delegate type, and the entry takes the target and then that type's parameters.
    pub unsafe fn new_delegate(
        &mut self,
        ty: TypeHandle,
        target: Option<Local>,
        entry: EntryHandle,
    ) -> Outcome<Object> {
        let delegate = self.new_object(ty)?;
        // SAFETY: every delegate has these fields.
        unsafe {
            self.store(delegate.field(object::DELEGATE_TARGET as u32), target.and_then(Local::get));
            delegate.field::<usize>(object::DELEGATE_ENTRY as u32).write(entry.address());
            self.store(delegate.field(object::DELEGATE_KEEPER as u32), self.vm().keeper(entry.unit));
        }
        Ok(delegate)
    }

    /// A delegate that calls several others.
    ///
    /// # Safety
    /// The list is an `InvocationList` of delegates of the type.
    pub(crate) unsafe fn new_multicast(&mut self, ty: TypeHandle, list: Local) -> Outcome<Object> {
        let vm = self.vm();
        let make = || vm.stub(StubKey::Multicast(ty.ty().clone())).map(|stub| vm.entry(&stub, Entry::Direct));
        let entry = *ty.multicast_entry.get_or_try_init(make)?;
        // SAFETY: the stub takes an `InvocationList`, and then the delegate's parameters.
        unsafe { self.new_delegate(ty, Some(list), entry) }
    }
}

impl Vm {
    /// The entry through which a delegate type can call a method, if it can. Where the method takes one argument more
    /// than the delegate, counting `this`, that is the target.
    pub(crate) fn bind_delegate(
        &self,
        delegate: &Type,
        method: &MethodRef,
        target: Option<Object>,
    ) -> Outcome<Option<EntryHandle>> {
        let (invoke, definition) = (self.invoke_method(delegate)?, self.method_def(method.id));
        let receiver = (!definition.is_static()).then(|| self.receiver_param(method));
        let (given, taken): (_, Vec<_>) =
            (self.params_of(&invoke), receiver.into_iter().chain(self.params_of(method)).collect());
        let is_closed = taken.len() == given.len() + 1;
        let fits = (is_closed || (taken.len() == given.len() && target.is_none()))
            && given.iter().zip(&taken[usize::from(is_closed)..]).all(|(given, taken)| self.passes_as(given, taken))
            && self.passes_as(&self.result_of(method), &self.result_of(&invoke))
            && !definition.flags.contains(MemberFlags::UNSCOPED_REF);
        if !fits {
            return Ok(None);
        }
        let target = target.map(|target| self.type_of(target));
        let is_first = |ty: &TypeHandle| self.is_assignable(ty.ty(), &taken[0].ty);
        Ok(match (is_closed, definition.is_static()) {
            (false, true) => Some(self.entry(method, Entry::IgnoringTarget)),
            (false, false) => {
                Some(self.entry(&self.stub(StubKey::OpenInstance(method.clone()))?, Entry::IgnoringTarget))
            }
            (true, false) => target.filter(is_first).map(|target| self.virtual_entry(target, method)),
            (true, true) => {
                let takes_reference = taken[0].ref_kind == RefKind::Value && self.is_reference_type(&taken[0].ty);
                (takes_reference && target.as_ref().is_none_or(is_first)).then(|| self.entry(method, Entry::Direct))
            }
        })
    }

    fn result_of(&self, method: &MethodRef) -> Param {
        let definition = self.method_def(method.id);
        Param { ref_kind: definition.return_ref, ..Param::new("", method.instantiate(&definition.returns)) }
    }

    fn passes_as(&self, given: &Param, taken: &Param) -> bool {
        let is_upcast = || {
            given.ref_kind == RefKind::Value
                && self.is_reference_type(&given.ty)
                && self.is_assignable(&given.ty, &taken.ty)
        };
        (given.ty == taken.ty || is_upcast()) && self.passes_safely(given, taken)
    }

    /// Whether a callee does no more with an argument than its caller was told: it writes no read-only reference, and
    /// keeps none for longer.
    pub(crate) fn passes_safely(&self, given: &Param, taken: &Param) -> bool {
        let is_writable = |param: &Param| matches!(param.ref_kind, RefKind::Ref | RefKind::Out);
        let holds_references = self.is_ref_struct(&given.ty);
        (given.ref_kind == RefKind::Value) == (taken.ref_kind == RefKind::Value)
            && (is_writable(given) || !is_writable(taken))
            && (!holds_references || (given.ref_kind == RefKind::Out) == (taken.ref_kind == RefKind::Out))
            && (given.ref_kind == RefKind::Value && !holds_references || self.reach(given) >= self.reach(taken))
    }

    /// How far a method may let a parameter's reference escape: nowhere, to its result, or to its other arguments too.
    fn reach(&self, param: &Param) -> u8 {
        let is_scoped =
            param.flags.intersects(ParamFlags::SCOPED | ParamFlags::PARAMS) || param.ref_kind == RefKind::Out;
        u8::from(!is_scoped) + u8::from(param.flags.contains(ParamFlags::UNSCOPED_REF))
    }
}
