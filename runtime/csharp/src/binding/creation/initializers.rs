//! Object and collection initializers, and `with`.

use rustc_hash::FxHashSet;
use syntax::{InitializerKind, InitializerTarget, InitializerValue, MemberInitializer};

use super::*;
use crate::binding::names::Meaning;
use crate::declarations::CLONE;
use crate::symbols::CONSTRUCTOR;

impl<'a> Binder<'a> {
    /// The effects of an initializer on an object, which each of them evaluates anew.
    pub(super) fn bind_initializer(&mut self, object: &Expr, initializer: &'a syntax::Initializer) -> Vec<Expr> {
        let mut effects = Vec::new();
        match &initializer.kind {
            InitializerKind::Object(members) => {
                self.check_distinct(members);
                members
                    .iter()
                    .for_each(|member| with_stack(|| self.bind_member_initializer(object, member, &mut effects)));
            }
            InitializerKind::Collection(_) if !is_error(&object.ty) && !self.is_enumerable(&object.ty) => {
                let message = format!(
                    "'{}' takes no collection initializer, since it does not implement 'IEnumerable'",
                    self.display(&object.ty)
                );
                effects.push(self.fail(1922, initializer.span, message));
            }
            InitializerKind::Collection(elements) => effects.extend(elements.iter().map(|element| {
                let args = self.bind_arguments(&element.args);
                self.call_method(object.clone(), "Add", args, element.span)
            })),
        }
        effects
    }

    pub(super) fn is_enumerable(&self, ty: &Type) -> bool {
        self.scope.is_subtype(ty, &Type::plain(core::IENUMERABLE))
    }

    fn check_distinct(&mut self, members: &[MemberInitializer]) {
        let mut seen = FxHashSet::default();
        for name in members.iter().filter_map(member_name).filter(|name| !seen.insert(&name.name)) {
            self.error(1912, name.span, format!("'{}' is initialized twice", name.name));
        }
    }

    fn bind_member_initializer(&mut self, object: &Expr, member: &'a MemberInitializer, effects: &mut Vec<Expr>) {
        let target = match &member.target {
            InitializerTarget::Member(name) => self.bind_initialized_member(object, name),
            InitializerTarget::Index(args) => {
                let mut args = self.bind_arguments(args);
                if matches!(member.value, InitializerValue::Nested(_)) {
                    args = args
                        .into_iter()
                        .map(|arg| Arg { value: self.evaluate_once(arg.value, effects), ..arg })
                        .collect();
                }
                self.index(object.clone(), args, member.span)
            }
        };
        match &member.value {
            InitializerValue::Expr(value) => effects.push(self.assign(target, value, true, member.span)),
            InitializerValue::Nested(_)
                if self.scope.is_value_type(&target.ty) && !self.is_writable_variable(&target) =>
            {
                let code = if matches!(target.kind, ExprKind::Field { .. }) { 1917 } else { 1918 };
                self.error(
                    code,
                    target.span,
                    "this is a struct that cannot be changed in place, so a nested initializer would be lost",
                );
            }
            InitializerValue::Nested(nested) if self.check_readable(&target) => {
                let inner = self.bind_initializer(&target, nested);
                if inner.is_empty() {
                    effects.push(Expr::new(ExprKind::Omitted(Some(Box::new(target))), Type::VOID, member.span));
                }
                effects.extend(inner)
            }
            InitializerValue::Nested(_) => {}
        }
    }

    fn evaluate_once(&mut self, operand: Operand<'a>, effects: &mut Vec<Expr>) -> Operand<'a> {
        if operand.ty().is_none() && !matches!(operand, Operand::Lambda(..) | Operand::New(_) | Operand::Choice(_))
            || operand.constant().is_some()
        {
            return operand;
        }
        let value = self.natural(operand);
        self.hold_by_effect(value, effects).into()
    }

    fn bind_initialized_member(&mut self, object: &Expr, name: &Ident) -> Expr {
        let span = name.span;
        if let Lookup::Single(member) = self.scope.lookup_member(&object.ty, &name.name, LookupOptions::default())
            && self.symbols.is_static(member.id)
        {
            return self.fail(1914, span, format!("'{}' is static, so an initializer cannot set it", name.name));
        }
        match self.named_member(object.clone(), name) {
            Meaning::Operand(Operand::Value(member)) => member,
            Meaning::Event(receiver, event, span) => self.event_value(*receiver, &event, span),
            _ => self.fail(
                1913,
                span,
                format!("'{}' is not a field or a property, so it cannot be initialized", name.name),
            ),
        }
    }

    /// Reports each `required` member that neither the constructor nor the initializer sets.
    pub(super) fn check_required_members(&mut self, creation: &Expr, initializer: Option<&syntax::Initializer>) {
        let symbols = self.symbols;
        let classes = symbols
            .class_chain(&creation.ty)
            .filter(|class| symbols.type_flags(class).contains(TypeFlags::HAS_REQUIRED_MEMBERS));
        let members = classes.filter_map(|class| class.id()).flat_map(|id| &symbols.type_def(id).members);
        let mut required =
            members.filter(|(_, member)| symbols.member_flags(*member).contains(MemberFlags::REQUIRED)).peekable();
        let sets_all = |constructor: &MethodRef| symbols.sets_required_members(constructor.id);
        if required.peek().is_none()
            || matches!(&creation.kind, ExprKind::New { constructor, .. } if sets_all(constructor))
        {
            return;
        }
        let given = match initializer.map(|initializer| &initializer.kind) {
            Some(InitializerKind::Object(members)) => &members[..],
            _ => &[],
        };
        for (name, _) in required {
            match given.iter().find(|member| member_name(member).is_some_and(|given| given.name == *name)) {
                None => self.error(
                    9035,
                    creation.span,
                    format!("the required member '{name}' must be set in an object initializer"),
                ),
                Some(MemberInitializer { value: InitializerValue::Nested(_), span, .. }) => {
                    self.error(9036, *span, format!("the required member '{name}' must be given a value"))
                }
                Some(_) => {}
            }
        }
    }

    pub fn bind_with(&mut self, operand: &'a syntax::Expr, initializer: &'a syntax::Initializer, span: Span) -> Expr {
        let original = self.bind_value(operand);
        let ty = original.ty.clone();
        let InitializerKind::Object(members) = &initializer.kind else {
            return self.fail(747, initializer.span, "'with' takes assignments to members");
        };
        if self.symbols.type_flags(&ty).contains(TypeFlags::ANONYMOUS) {
            return self.with_value(original, |binder, original| binder.copy_anonymous(&original, members, span));
        }
        let copy = match self.symbols.method_named(&self.scope.effective_class(&ty), CLONE, 0) {
            _ if is_error(&ty) || self.scope.is_value_type(&ty) && ty != Type::VOID => original,
            Ok(clone) => {
                let copy = self.call(Receiver::Value(original), clone, Vec::new(), span);
                self.convert_value(copy, &ty, true)
            }
            Err(_) => {
                return self.fail(
                    8858,
                    operand.span,
                    format!("'with' needs a record or a struct, and '{}' is neither", self.display(&ty)),
                );
            }
        };
        Expr { span, ..self.initialize(copy, |binder, object| binder.bind_initializer(object, initializer)) }
    }

    /// An anonymous type's properties cannot be set, so its copy is constructed from old and new values.
    fn copy_anonymous(&mut self, original: &Expr, members: &'a [MemberInitializer], span: Span) -> Expr {
        self.check_distinct(members);
        let (mut effects, mut changed) = (Vec::new(), Vec::new());
        for member in members {
            let (Some(name), InitializerValue::Expr(value)) = (member_name(member), &member.value) else {
                return self.fail(747, member.span, "'with' takes assignments to members");
            };
            let ty = self.bind_initialized_member(original, name).ty;
            let value = self.bind_as(value, &ty);
            let value = self.evaluate_once(value.into(), &mut effects);
            changed.push((&name.name, self.natural(value)));
        }
        let properties = original.ty.id().map_or(&[][..], |id| &self.symbols.type_def(id).generics);
        let value_of = |property: &GenericParam| match changed.iter().find(|(name, _)| **name == property.name) {
            Some((_, value)) => value.clone(),
            None => self.member_value(original.clone(), &property.name, span),
        };
        let values: Vec<Expr> = properties.iter().map(value_of).collect();
        if values.iter().any(|value| is_error(&value.ty)) {
            return error_expr(span);
        }
        sequence(effects, self.call_core(&original.ty, None, CONSTRUCTOR, values, span))
    }
}

fn member_name(member: &MemberInitializer) -> Option<&Ident> {
    if let InitializerTarget::Member(name) = &member.target { Some(name) } else { None }
}
