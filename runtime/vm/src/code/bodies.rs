//! Finds what a method runs: its IL, IL made up for it, or a Rust function.

use std::sync::Arc;

use claret_il::{Implementation, Metadata, MethodDef, MethodRef, ModuleId, RefKind, Type, core};
use claret_jit::{LoadError, MethodCode, Native};

use crate::Vm;
use crate::natives::{self, Class};
use crate::types::check_nesting;

impl Vm {
    pub(crate) fn method_code(&self, method: &MethodRef) -> Result<MethodCode, LoadError> {
        check_nesting(method.type_args.iter().chain(method.method_args.iter()))?;
        let (definition, module) = (self.method_def(method.id), method.id.module);
        let code = match definition.implementation {
            Implementation::Body => self.module(module).body(method.id).cloned().map(MethodCode::Il),
            Implementation::Host(number) => {
                self.unit(module).state.lock().host_functions.get(number as usize).copied().map(MethodCode::Native)
            }
            Implementation::Extern if module == ModuleId::CORE => match self.field_wise_body(method)? {
                Some(body) => Some(MethodCode::Il(Arc::new(body))),
                None => self.bind_native(definition)?.map(MethodCode::Native),
            },
            Implementation::Extern => match self.accessor_body(method)? {
                Some(body) => Some(MethodCode::Il(Arc::new(body))),
                None => self.bind_import(method)?.map(MethodCode::Native),
            },
            Implementation::Abstract | Implementation::DelegateInvoke => None,
        };
        code.ok_or_else(|| LoadError {
            fault: "EntryPointNotFound",
            message: format!("The method '{}' has no implementation.", self.names().method(method)),
        })
    }

    fn bind_native(&self, definition: &MethodDef) -> Result<Option<Native>, LoadError> {
        let owner = self.names().definition(definition.owner);
        if cfg!(not(feature = "files")) && owner == "System.IO.FileSystem" {
            let message = "The host was built without Claret's cargo feature 'files'.".to_owned();
            return Err(LoadError { fault: "NotSupported", message });
        }
        let Some(binding) = natives::find(&owner, &definition.name) else { return Ok(None) };
        let parameters: Vec<_> =
            definition.params.iter().map(|param| self.class_of(&param.ty, param.ref_kind)).collect();
        let result = self.class_of(&definition.returns, definition.return_ref);
        let expected = binding.parameters.iter().copied().map(Some);
        if !definition.is_static() || !expected.eq(parameters.iter().copied()) || result != Some(binding.result) {
            return Err(LoadError::invalid_program(format!(
                "The native {owner}.{} is declared as {parameters:?} -> {result:?}, but written as {:?} -> {:?}.",
                definition.name, binding.parameters, binding.result
            )));
        }
        Ok(Some(Native { function: binding.function, data: 0, kind: binding.kind }))
    }

    /// `None` for what a native cannot take.
    fn class_of(&self, ty: &Type, ref_kind: RefKind) -> Option<Class> {
        match self.underlying_primitive(ty) {
            _ if ref_kind != RefKind::Value => Some(Class::Pointer),
            Some(primitive) if primitive.is_float() => Some(Class::Float(primitive.size())),
            Some(primitive) => Some(Class::Integer(primitive.size())),
            None if ty.is(core::VOID) => Some(Class::Void),
            None if ty.is(core::SPAN) || ty.is(core::READ_ONLY_SPAN) => {
                let element = self.load_type(&ty.args()[0]).ok()?;
                (!element.holds_references()).then(|| Class::Span(element.size()))
            }
            None => self.is_reference_type(ty).then_some(Class::Reference),
        }
    }

    /// Checks every native that the core library declares against its Rust half, and says what is wrong with each.
    pub fn check_natives(&self) -> Vec<String> {
        let methods = self.module(ModuleId::CORE).methods().iter();
        let is_native = |method: &&MethodDef| {
            method.implementation == Implementation::Extern
                && method.owner != core::INTRINSIC
                && method.generics.is_empty()
                && !method.is_constructor()
        };
        let problem = |method: &MethodDef| match self.bind_native(method) {
            Ok(Some(_)) => None,
            Ok(None) => Some(format!("{}.{} has no Rust half.", self.names().definition(method.owner), method.name)),
            Err(error) => Some(error.message),
        };
        methods.filter(is_native).filter_map(problem).collect()
    }
}
