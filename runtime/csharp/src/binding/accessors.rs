//! Whether a property's getter or setter can be used here.

use super::variables::innermost;
use super::*;

impl Binder<'_> {
    /// What an assignment to the target stores in.
    pub(super) fn with_backing_field(&self, target: Expr) -> Expr {
        self.assigned_backing_field(&target).unwrap_or(target)
    }

    /// A constructor assigns an automatic property that has no setter by way of its field. It still reads it through
    /// the getter, which may be overridden or have a body.
    pub(super) fn assigned_backing_field(&self, target: &Expr) -> Option<Expr> {
        let ExprKind::Property(access) = &target.kind else { return None };
        let receiver = if let Receiver::Value(value) = &access.receiver { Some(value) } else { None };
        let field = self.symbols.backing_field(access.property).filter(|_| access.setter.is_none())?;
        let field = self.symbols.self_field(field);
        let is_constructor = self.method.is_some_and(|method| self.symbols.method_def(method).name.starts_with('.'));
        (is_constructor && self.initializes(&field, receiver))
            .then(|| self.field_expr(receiver.cloned(), field, target.span))
    }

    /// Reports a property that has no getter that can be used here.
    pub(super) fn check_readable(&mut self, value: &Expr) -> bool {
        let ExprKind::Property(access) = &innermost(value).kind else { return true };
        if self.context.within.contains(Within::NAMEOF) {
            return true;
        }
        let name = self.symbols.member_name(MemberId::Property(access.property));
        match &access.getter {
            Some(getter) => self.check_accessor(getter, &access.receiver, 271, value.span),
            None => {
                self.error(154, value.span, format!("'{name}' has no getter, so it cannot be read"));
                false
            }
        }
    }

    pub(super) fn check_accessor(&mut self, accessor: &MethodRef, receiver: &Receiver, code: u16, span: Span) -> bool {
        let (through, is_base) = match receiver {
            Receiver::Value(Expr { kind: ExprKind::Base, .. }) => (None, true),
            Receiver::Value(value) => (Some(&value.ty), false),
            _ => (None, false),
        };
        let is_accessible = |method: MethodId, through| self.scope.is_accessible(MemberId::Method(method), through);
        let def = self.symbols.method_def(accessor.id);
        let (code, problem) = if !is_accessible(accessor.id, through)
            && !def.overrides.as_ref().is_some_and(|slot| is_accessible(slot.id, through))
        {
            (if is_accessible(accessor.id, None) { 1540 } else { code }, "is not accessible here")
        } else if is_base && def.flags.contains(MemberFlags::ABSTRACT) {
            (205, "is abstract, so 'base' has no code for it")
        } else {
            self.check_obsolete(MemberId::Method(accessor.id), span);
            return true;
        };
        self.error(code, span, format!("the accessor '{}' {problem}", self.scope.display_method(accessor)));
        false
    }
}
