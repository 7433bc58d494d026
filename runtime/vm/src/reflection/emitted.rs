//! Loads methods that a script has emitted. Each group is verified, and becomes a unit that is retired from the start,
//! so it goes once its delegates, its `Type` and its frames have.

use std::sync::Arc;

use claret_il::{
    Access, AccessRule, FieldId, MemberFlags, MemberId, Metadata, MethodDef, MethodId, Module, ModuleId, Param,
    ParamFlags, RefKind, Type, TypeDef, TypeFlags, TypeId, cil,
};

use crate::{Failure, Object, Origin, Outcome, Thread, Vm};

/// A static method. Its instructions name the others of its group by position, as methods of the group's module.
pub(crate) struct EmittedMethod {
    pub name: String,
    pub returns: Type,
    pub params: Vec<Type>,
    pub source: cil::Method,
    /// The name and the byte offset of each instruction.
    pub listing: Vec<(Arc<str>, u32)>,
}

/// The loaded modules, and one that is not yet.
struct Draft<'a> {
    vm: &'a Vm,
    module: Module,
}

impl Thread {
    /// Returns the `Type` that declares the methods, in order. `references` are the modules that they mention.
    pub(crate) fn load_emitted(
        &self,
        id: ModuleId,
        methods: &[EmittedMethod],
        references: Vec<ModuleId>,
    ) -> Outcome<Object> {
        let vm = self.vm();
        let mut draft = Draft { vm, module: Module::new(id, "DynamicMethods") };
        draft.module.references = references;
        let class = draft.declare(methods);
        for (index, method) in (0..).zip(methods) {
            self.check_interrupt()?;
            let id = MethodId { module: id, index };
            let body = claret_il::translate(&draft, id, &method.source, &draft)
                .map_err(|invalid| method.refusal(invalid.offset as usize, &invalid.reason))?;
            draft.module.set_body(id, body);
        }
        // SAFETY: every body was verified.
        unsafe { self.load_module(Arc::new(draft.module), Origin::Script) }?;
        let class = vm.load_type(&Type::plain(class)).and_then(|class| self.type_object(class));
        vm.retire(id);
        Ok(class?)
    }
}

impl EmittedMethod {
    pub fn refusal(&self, instruction: usize, reason: &str) -> Failure {
        let place = self.listing.get(instruction).map(|(name, offset)| format!(" at IL_{offset:04x} ({name})"));
        Failure::fault(
            "InvalidProgram",
            format!("Invalid IL in '{}'{}: {reason}.", self.name, place.unwrap_or_default()),
        )
    }
}

impl Draft<'_> {
    fn declare(&self, methods: &[EmittedMethod]) -> TypeId {
        let member = |(index, method): (u32, &EmittedMethod)| {
            (method.name.as_str().into(), MemberId::Method(MethodId { module: self.module.id, index }))
        };
        let class = self.module.add_type(TypeDef {
            name: "DynamicClass".into(),
            access: Access::Public,
            flags: TypeFlags::STATIC | TypeFlags::ABSTRACT | TypeFlags::SEALED,
            base: Some(Type::OBJECT),
            members: (0..).zip(methods).map(member).collect(),
            ..TypeDef::default()
        });
        for method in methods {
            let (returns, return_ref) = passing(&method.returns);
            // With no way out for them, references may be `scoped`, and the method then fits more delegates.
            let keeps_nothing = return_ref == RefKind::Value && !self.vm.is_ref_struct(&returns);
            let flags = if keeps_nothing { ParamFlags::SCOPED } else { ParamFlags::empty() };
            let param = |(ty, ref_kind)| Param { ref_kind, flags, ..Param::new("", ty) };
            let params = method.params.iter().map(passing).map(param).collect();
            let definition = MethodDef::new(class, method.name.as_str(), MemberFlags::STATIC);
            self.module.add_method(MethodDef { params, returns, return_ref, ..definition });
        }
        class
    }
}

fn passing(ty: &Type) -> (Type, RefKind) {
    match ty {
        Type::ByRef(target) => (Type::clone(target), RefKind::Ref),
        _ => (ty.clone(), RefKind::Value),
    }
}

impl Metadata for Draft<'_> {
    fn module(&self, id: ModuleId) -> &Module {
        if id == self.module.id { &self.module } else { self.vm.module(id) }
    }
}

impl AccessRule for Draft<'_> {
    fn is_reachable(&self, member: MemberId) -> bool {
        matches!(member, MemberId::Method(id) if id.module == self.module.id) || self.vm.is_reachable(member)
    }

    fn is_settable(&self, field: FieldId) -> bool {
        self.vm.is_settable(field)
    }

    fn may_skip_overrides(&self, method: MethodId) -> bool {
        self.vm.is_script(method.module)
    }
}
