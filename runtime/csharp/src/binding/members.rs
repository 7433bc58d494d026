//! Member access: `a.b`, where `a` is a namespace, a type or a value.

use claret_il::PropertyId;

use super::names::Meaning;
use super::*;

use crate::symbols::{NameLookup, NamespaceOrType, tuple_element_names, tuple_elements};

impl<'a> Binder<'a> {
    pub(super) fn bind_member_access(
        &mut self,
        left: &'a syntax::Expr,
        name: &'a syntax::SimpleName,
        is_invoked: bool,
        span: Span,
    ) -> Meaning<'a> {
        let before = self.diagnostics.len();
        let meaning = match left.kind {
            syntax::ExprKind::Base => self.bind_base(left.span).into(),
            _ => self.bind_meaning(left, false),
        };
        let receiver = match meaning {
            Meaning::Namespace(namespace, _) => {
                let left = NamespaceOrType::Namespace(namespace);
                return self
                    .type_meaning(span, |scope, diagnostics| scope.bind_qualified_name(&left, name, diagnostics));
            }
            Meaning::Type(ty, _) => GroupReceiver::Type(ty),
            meaning => {
                let value = self.bind_receiver(meaning);
                match left.as_identifier().and_then(|ident| self.namesake_type(ident, &value)) {
                    Some(ty) => {
                        let problems = self.diagnostics.split_off(before);
                        GroupReceiver::TypeOrValue(
                            ty,
                            Box::new(if problems.is_empty() { Ok(value) } else { Err(problems) }),
                        )
                    }
                    None => GroupReceiver::Value(value),
                }
            }
        };
        let type_args = self.bind_type_args(name);
        self.member_of(receiver, &name.ident, type_args, is_invoked, span)
    }

    /// The value before a `.`, `?.` or `[`.
    pub(super) fn bind_receiver(&mut self, meaning: Meaning<'a>) -> Expr {
        match self.operand_of(meaning) {
            Operand::Group(group) => {
                self.fail(119, group.span, format!("'{}' is a method; did you mean to call it?", group.name.name))
            }
            operand
                if matches!(operand, Operand::Null(_) | Operand::Lambda(..)) || operand.ty() == Some(&Type::VOID) =>
            {
                self.fail(23, operand.span(), format!("'{}' has no members", self.describe(&operand)))
            }
            operand => self.natural(operand),
        }
    }

    /// The type of a variable or property, if its name means that type too. One that could not be read counts.
    fn namesake_type(&self, ident: &Ident, value: &Expr) -> Option<Type> {
        let own = match &value.kind {
            ExprKind::Error(parts) => &parts.first()?.ty,
            _ => &value.ty,
        };
        let name =
            own.id().map(|id| &self.symbols.type_def(id).name).or_else(|| Some(&self.scope.type_param(own)?.name))?;
        let may_name_it = *name == ident.name || self.scope.lookup_alias(&ident.name).is_some();
        match may_name_it.then(|| self.scope.lookup_type_name(&ident.name, 0))? {
            NameLookup::Found(NamespaceOrType::Type(ty)) if ty == *own => Some(ty),
            _ => None,
        }
    }

    pub(super) fn member_of(
        &mut self,
        receiver: GroupReceiver,
        name: &Ident,
        type_args: Vec<Type>,
        is_invoked: bool,
        span: Span,
    ) -> Meaning<'a> {
        let (ty, through_self) = match &receiver {
            GroupReceiver::Value(value) => (&value.ty, matches!(value.kind, ExprKind::Base)),
            GroupReceiver::Type(ty) => (ty, true),
            GroupReceiver::TypeOrValue(ty, _) => (ty, false),
            GroupReceiver::Implicit(_) => (&ERROR_TYPE, true),
        };
        if is_error(ty) || name.is_missing() {
            return Expr::new(ExprKind::Error(vec![self.receiver_value(receiver, span)]), ERROR_TYPE, span).into();
        }
        let is_usable = |position: &usize| {
            !is_invoked || tuple_elements(ty).is_some_and(|types| self.symbols.is_delegate(&types[*position]))
        };
        if let (GroupReceiver::Value(_), Some(position)) = (&receiver, tuple_position(ty, &name.name).filter(is_usable))
        {
            let tuple = self.receiver_value(receiver, span);
            return Expr { span, ..self.tuple_element(tuple, position) }.into();
        }
        let options = LookupOptions { arity: type_args.len(), invoked: is_invoked, through_self, types_only: false };
        let found = match self.scope.lookup_member(ty, &name.name, options) {
            special @ Lookup::SpecialName(_) => {
                self.extension_methods_named(ty, &name.name).map_or(special, Lookup::Methods)
            }
            found => found,
        };
        if found.is_viable() {
            return self.meaning_of(found, receiver, name, type_args, span);
        }
        match self.bind_extension(
            MethodGroup { type_args, ..MethodGroup::new(receiver, name.clone(), Vec::new(), span) },
            is_invoked,
        ) {
            Ok(extension) => Meaning::Operand(extension),
            Err(group) => self.meaning_of(found, group.receiver, name, group.type_args, span),
        }
    }

    /// The member that an initializer or a property pattern names. There, a missing one has another code.
    pub(super) fn named_member(&mut self, object: Expr, name: &Ident) -> Meaning<'a> {
        let receiver = GroupReceiver::Value(object);
        self.with_codes(&[(1061, 117)], |binder| binder.member_of(receiver, name, Vec::new(), false, name.span))
    }

    /// What a lookup found, or the error that it stands for.
    pub(super) fn meaning_of(
        &mut self,
        found: Lookup,
        receiver: GroupReceiver,
        name: &Ident,
        type_args: Vec<Type>,
        span: Span,
    ) -> Meaning<'a> {
        match found {
            Lookup::Methods(methods) => {
                let group = MethodGroup { type_args, ..MethodGroup::new(receiver, name.clone(), methods, span) };
                Meaning::Operand(Operand::Group(Box::new(group)))
            }
            Lookup::Single(Member { id: MemberId::Type(id), type_args: outer }) => {
                if matches!(receiver, GroupReceiver::Value(_)) {
                    let message = format!("'{}' is a type: reach it through a type, not a value", name.name);
                    return self.fail(572, name.span, message).into();
                }
                self.type_meaning(span, |_, _| {
                    NamespaceOrType::Type(Type::generic(id, outer.iter().cloned().chain(type_args)))
                })
            }
            Lookup::Single(member) => self.bind_data_member(member, receiver, name.span, span),
            miss => {
                self.report_lookup(miss, &receiver, name);
                error_expr(span).into()
            }
        }
    }

    fn bind_data_member(&mut self, member: Member, receiver: GroupReceiver, name: Span, span: Span) -> Meaning<'a> {
        // A field-like event is its field inside its own type, even if it is a static virtual one.
        let is_own_event = matches!((&receiver, member.id), (GroupReceiver::Implicit(_), MemberId::Event(id))
            if self.symbols.is_static(member.id) && self.symbols.event_field(id).is_some());
        let receiver = if is_own_event { Some(Receiver::None) } else { self.receiver_for(receiver, member.id, name) };
        let Some(receiver) = receiver else {
            return unread(self.symbols.member_type(&member), span).into();
        };
        self.check_obsolete(member.id, name);
        match (member.id, member.as_field()) {
            (_, Some(field)) if self.symbols.is_constant(field.id) => self.bind_constant_field(&field, span).into(),
            (_, Some(field)) => self.field_expr(receiver.into_value(), field, span).into(),
            (MemberId::Property(id), _) => self.property_expr(id, &member, receiver, Vec::new(), span).into(),
            _ => Meaning::Event(Box::new(receiver), member, span),
        }
    }

    fn bind_constant_field(&mut self, field: &FieldRef, span: Span) -> Expr {
        let ty = self.symbols.field_type(field);
        if self.context.within.contains(Within::NAMEOF) {
            return Expr::new(ExprKind::Default, ty, span);
        }
        // In the initializers of an enum's members, the members of every enum have their underlying type.
        let is_enum = |id| self.symbols.enum_underlying(&Type::plain(id)).is_some();
        let is_member = is_enum(self.symbols.field_def(field.id).owner);
        let ty = if is_member && self.scope.container.is_some_and(is_enum) { self.without_enum(&ty) } else { ty };
        self.symbols
            .constant_value(field.id)
            .map_or_else(|| error_expr(span), |value| Expr::new(ExprKind::Constant(value), ty, span))
    }

    pub(super) fn property_expr(
        &mut self,
        property: PropertyId,
        member: &Member,
        receiver: Receiver,
        arguments: Vec<Argument>,
        span: Span,
    ) -> Expr {
        let nearest = |accessor: MethodRef| match &receiver {
            Receiver::Value(value) => self.symbols.nearest_override(&accessor, &self.scope.effective_class(&value.ty)),
            _ => accessor,
        };
        let (getter, setter) =
            (self.symbols.property_getter(member).map(nearest), self.symbols.property_setter(member).map(nearest));
        let ty =
            getter.as_ref().map_or_else(|| self.symbols.member_type(member), |getter| self.symbols.return_type(getter));
        Expr::new(
            ExprKind::Property(Box::new(PropertyAccess { receiver, arguments, property, getter, setter })),
            ty,
            span,
        )
    }

    /// An event as a value, which it is only inside its own type, and only if it has a field.
    pub(super) fn event_value(&mut self, receiver: Receiver, event: &Member, span: Span) -> Expr {
        let name = self.symbols.member_name(event.id);
        let MemberId::Event(id) = event.id else { return error_expr(span) };
        match self.symbols.event_field(id) {
            Some(field) if self.scope.is_inside(self.symbols.field_def(field).owner) => {
                self.field_expr(receiver.into_value(), FieldRef { id: field, type_args: event.type_args.clone() }, span)
            }
            Some(_) => {
                self.fail(70, span, format!("outside its own type, the event '{name}' can stand only before += or -="))
            }
            None => self.fail(79, span, format!("the event '{name}' can stand only before += or -=")),
        }
    }

    /// Reads a field or property of a value, or reports why not.
    pub fn member_value(&mut self, receiver: Expr, name: &str, span: Span) -> Expr {
        let meaning =
            self.member_of(GroupReceiver::Value(receiver), &Ident { name: name.into(), span }, Vec::new(), false, span);
        match self.operand_of(meaning) {
            Operand::Value(value) => value,
            _ => self.fail(154, span, format!("'{name}' is not a field or a property")),
        }
    }

    /// Reads a field or property that a value's own type has, if it has one that can be read here.
    pub fn try_member_value(&mut self, receiver: Expr, name: &str, span: Span) -> Option<Expr> {
        let Lookup::Single(_) = self.scope.lookup_member(&receiver.ty, name, LookupOptions::default()) else {
            return None;
        };
        self.attempt(|binder| binder.member_value(receiver, name, span))
    }
}

/// Stands for a variable or property of a known type, which has been reported as unreadable here.
pub(super) fn unread(ty: Type, span: Span) -> Expr {
    Expr::new(ExprKind::Error(vec![Expr::new(ExprKind::Default, ty, span)]), ERROR_TYPE, span)
}

impl Receiver {
    fn into_value(self) -> Option<Expr> {
        match self {
            Receiver::Value(value) => Some(value),
            Receiver::None | Receiver::Constrained(_) => None,
        }
    }
}

/// The position of the tuple element with a name, given or of the form `Item9`.
pub(super) fn tuple_position(ty: &Type, name: &str) -> Option<usize> {
    let names = tuple_element_names(ty);
    let numbered =
        || name.strip_prefix("Item").filter(|digits| !digits.starts_with('0'))?.parse::<usize>().ok()?.checked_sub(1);
    names
        .iter()
        .position(|given| given.as_deref() == Some(name))
        .or_else(|| numbered().filter(|position| *position < names.len()))
}
