//! Declares extension methods and `extension` blocks. A block's members become static members of its class.

use std::slice;

use super::members::Site;
use super::modifiers::INHERITANCE;
use super::*;
use crate::syntax::{ExtensionDecl, MemberKind};

pub struct ExtensionBlock<'a> {
    pub generics: Vec<GenericParam>,
    pub receiver: Param,
    pub syntax: &'a syntax::Parameter,
}

impl ExtensionBlock<'_> {
    fn is_inferred_from_receiver(&self) -> bool {
        (0..self.generics.len() as u16)
            .all(|position| self.receiver.ty.any(&mut |part| *part == Type::MethodParam(position)))
    }

    /// Turns a method as the block declares it into the static method that implements it.
    pub fn make_static(&self, def: &mut MethodDef) {
        def.generics.splice(..0, self.generics.iter().cloned());
        if !def.is_static() {
            def.params.insert(0, self.receiver.clone());
            def.flags |= MemberFlags::STATIC;
            def.flags.set(MemberFlags::EXTENSION, !def.flags.contains(MemberFlags::SPECIAL_NAME));
        }
    }
}

impl<'a> Declarations<'a> {
    pub(super) fn declare_extension_block(&mut self, site: Site<'a, '_>, decl: &'a ExtensionDecl) {
        if !self.can_hold_extensions(site.owner) {
            return self.error(
                9283,
                site.member.span,
                "an extension block belongs in a static class that is neither generic nor nested",
            );
        }
        let outer = site.scope(&self.symbols);
        let generics = declare_generics(&outer, &decl.type_parameters, &decl.constraints, &mut self.sink());
        let scope = outer.with_generics(&generics);
        let Some(receiver) = bind_parameters(&scope, slice::from_ref(&decl.receiver), &mut self.sink()).pop() else {
            return;
        };
        self.check_receiver(&scope, &receiver, decl.receiver.span, [9300, 9301]);
        let fault = first_fault! {
            decl.receiver.default.is_some() => (9284, "is a receiver, so it cannot be optional"),
            decl.receiver.is_params => (1670, "is a receiver, so it cannot have 'params'"),
            receiver.ref_kind == RefKind::Out => (8328, "is a receiver, so it cannot be 'out'"),
            !receiver.name.is_empty() && scope.is_static_class(&receiver.ty)
                => (721, "cannot have a static class as its type"),
        };
        self.reject(decl.receiver.span, || receiver.name.to_string(), fault);
        let block = ExtensionBlock { generics, receiver, syntax: &decl.receiver };
        for member in &decl.members {
            let is_allowed = match &member.kind {
                MemberKind::Method(_) | MemberKind::Operator(_) => true,
                MemberKind::Property(property) => property.parameters.is_none(),
                _ => false,
            };
            if !is_allowed {
                self.error(9282, member.span, "an extension block holds only methods, properties and operators");
            } else if matches!(member.kind, MemberKind::Property(_)) && !block.is_inferred_from_receiver() {
                self.error(9295, member.span, "a property can use only the type parameters that its receiver mentions");
            } else if block.receiver.name.is_empty() && !member.modifiers.contains(Modifiers::STATIC) {
                self.error(9303, member.span, "the receiver has no name, so this member must be static");
            } else {
                self.allow_modifiers(
                    member.modifiers,
                    !(INHERITANCE | Modifiers::NEW | Modifiers::PARTIAL),
                    member.span,
                );
                self.declare_member(Site { member, block: Some(&block), ..site });
            }
        }
    }

    fn can_hold_extensions(&self, owner: TypeId) -> bool {
        let def = self.type_def(owner);
        def.flags.contains(TypeFlags::STATIC) && def.generics.is_empty() && def.enclosing.is_none()
    }

    fn check_receiver(&self, scope: &Scope, receiver: &Param, span: Span, [by_ref, by_in]: [u16; 2]) {
        let is_struct = scope.is_value_type(&receiver.ty) || is_error(&receiver.ty);
        let is_read_only = matches!(receiver.ref_kind, RefKind::In | RefKind::RefReadonly);
        let fault = first_fault! {
            receiver.ref_kind == RefKind::Ref && !is_struct
                => (by_ref, "is not a value type, so it cannot be a 'ref' receiver"),
            is_read_only && !(is_struct && receiver.ty.id().is_some())
                => (by_in, "is not a struct, so it cannot be an 'in' receiver"),
        };
        self.reject(span, || scope.display(&receiver.ty), fault);
    }

    /// Makes a member known to extension lookup, if it is an extension.
    pub(super) fn list_extension(&mut self, site: Site, member: &SourceMember) {
        let (receiver, block_arity, is_static) = match (site.block, member.method()) {
            (Some(block), _) => (
                block.receiver.ty.clone(),
                block.generics.len() as u16,
                member.syntax.modifiers.contains(Modifiers::STATIC),
            ),
            (None, Some(method)) if self.is_extension_method(member, method) => {
                (self.method_def(method).params[0].ty.clone(), 0, false)
            }
            _ => return,
        };
        let name = self.symbols.member_name(member.id).clone();
        let position = self.type_def(site.owner).extensions.len();
        self.symbols.facts.extension_index.entry(name.clone()).or_default().push((site.owner, position));
        let def = self.type_mut(site.owner);
        def.extensions.push(ExtensionMember { name, member: member.id, receiver, block_arity, is_static });
        if !def.flags.contains(TypeFlags::HAS_EXTENSIONS) {
            def.flags |= TypeFlags::HAS_EXTENSIONS;
            let namespace = def.namespace.clone();
            self.symbols.output.extension_types.push((namespace, site.owner));
        }
    }

    fn is_extension_method(&self, member: &SourceMember, method: MethodId) -> bool {
        let (def, span) = (self.method_def(method), member.syntax.span);
        if !def.flags.contains(MemberFlags::EXTENSION) {
            return false;
        }
        self.check_receiver(&self.member_scope(member), &def.params[0], span, [8337, 8338]);
        let owner = self.type_def(def.owner);
        let fault = first_fault! {
            owner.enclosing.is_some() && owner.flags.contains(TypeFlags::STATIC)
                => (1109, "is an extension, so its class cannot be nested"),
            !self.can_hold_extensions(def.owner)
                => (1106, "is an extension, so its class must be static and not generic"),
            !def.is_static() => (1105, "is an extension, so it must be static"),
        };
        !self.reject_member(member.id, span, fault)
    }
}
