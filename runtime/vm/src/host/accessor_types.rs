//! `[UnsafeAccessorType]`: the types that an accessor's `object` parameters and result stand for.

use claret_il::{
    Attribute, AttributeValue, Constant, MemberId, Metadata, MethodDef, MethodRef, ModuleId, RefKind, Type, TypeId,
};
use claret_jit::LoadError;

use crate::Vm;
use crate::failure::type_load;

/// How deeply type arguments may nest in a name.
const MAX_NESTING: u32 = 32;

impl Vm {
    /// An accessor's definition, with the types that its attributes name. The compiler lists the attribute of the
    /// result among the method's own.
    pub(super) fn with_named_types(&self, method: &MethodRef) -> Result<MethodDef, LoadError> {
        let mut definition = self.method_def(method.id).clone();
        for param in &mut definition.params {
            if let Some(ty) = self.named_type(method, &param.attributes, &param.ty, param.ref_kind)? {
                param.ty = ty;
            }
        }
        if let Some(ty) = self.named_type(method, &definition.attributes, &definition.returns, definition.return_ref)? {
            // Through a `ref object`, any object could be stored.
            definition.returns =
                Some(ty).filter(|_| definition.return_ref == RefKind::Value).ok_or_else(unsupported)?;
        }
        Ok(definition)
    }

    fn named_type(
        &self,
        method: &MethodRef,
        attributes: &[Attribute],
        written: &Type,
        passed: RefKind,
    ) -> Result<Option<Type>, LoadError> {
        let marker = Type::plain(self.core_type("System.Runtime.CompilerServices", "UnsafeAccessorTypeAttribute")?);
        let Some(attribute) = attributes.iter().find(|attribute| attribute.ty == marker) else { return Ok(None) };
        let name = match &attribute.arguments[..] {
            [AttributeValue::Constant(_, Constant::String(name))] if *written == Type::OBJECT => {
                String::from_utf16_lossy(name)
            }
            _ => return Err(super::accessor::invalid()),
        };
        let mut parser = NameParser { vm: self, method, rest: &name };
        let ty = parser.ty(0).ok_or_else(|| type_load(format!("Could not resolve type '{name}'.")))?;
        let is_fit = self.is_reference_type(&ty) && parser.take("&") == (passed != RefKind::Value);
        if is_fit { Ok(Some(ty)) } else { Err(unsupported()) }
    }
}

pub(super) fn unsupported() -> LoadError {
    LoadError { fault: "NotSupported", message: "Invalid usage of UnsafeAccessorTypeAttribute.".into() }
}

/// Reads a name such as ``Game.Outer+Inner`1[[!!0]][], Game``. It is sought in the accessor's module and in those that
/// that refers to, whatever assembly it gives.
struct NameParser<'a> {
    vm: &'a Vm,
    method: &'a MethodRef,
    rest: &'a str,
}

impl<'a> NameParser<'a> {
    fn ty(&mut self, depth: u32) -> Option<Type> {
        let mut ty = if self.take("!!") {
            self.method.method_args.get(self.word().parse::<usize>().ok()?)?.clone()
        } else if self.take("!") {
            self.method.type_args.get(self.word().parse::<usize>().ok()?)?.clone()
        } else {
            self.named(depth)?
        };
        for _ in 0..MAX_NESTING {
            if !self.take("[") {
                return Some(ty);
            }
            let rank = 1 + (1..32).take_while(|_| self.take(",")).count() as u8;
            (self.take("]") && !self.vm.is_ref_struct(&ty) && ty != Type::VOID).then_some(())?;
            ty = Type::Array(ty.into(), rank);
        }
        None
    }

    fn named(&mut self, depth: u32) -> Option<Type> {
        let path = self.word();
        let (namespace, name) = path.rsplit_once('.').unwrap_or(("", path));
        let mut id = self.top_level(namespace, name)?;
        while self.take("+") {
            let (name, arity) = split_arity(self.word())?;
            id = self.vm.type_def(id).members_named(name).find_map(|member| match member {
                MemberId::Type(inner) if self.vm.type_def(inner).arity == arity => Some(inner),
                _ => None,
            })?;
        }
        let generics = &self.vm.type_def(id).generics;
        let mut arguments = Vec::new();
        while arguments.len() < generics.len() {
            (depth < MAX_NESTING && self.take(if arguments.is_empty() { "[" } else { "," })).then_some(())?;
            let is_bracketed = self.take("[");
            arguments.push(self.ty(depth + 1)?);
            if is_bracketed {
                self.rest = self.rest.split_once(']')?.1;
            }
        }
        let is_valid = arguments.is_empty() || self.take("]");
        (is_valid && self.vm.satisfies_constraints(generics, &arguments, &arguments, &[]))
            .then(|| Type::generic(id, arguments))
    }

    fn top_level(&self, namespace: &str, name: &str) -> Option<TypeId> {
        let (own, (name, arity)) = (self.vm.module(self.method.id.module), split_arity(name)?);
        let mut modules = [own.id].into_iter().chain(own.references.iter().copied()).chain([ModuleId::CORE]);
        modules.find_map(|module| self.vm.module(module).find_type(namespace, name, arity))
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_at(self.rest.find(['+', '[', ']', ',', '&']).unwrap_or(self.rest.len()));
        self.rest = rest;
        word.trim()
    }

    fn take(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }
}

fn split_arity(name: &str) -> Option<(&str, u16)> {
    name.split_once('`').map_or(Some((name, 0)), |(name, arity)| Some((name, arity.parse().ok()?)))
}
