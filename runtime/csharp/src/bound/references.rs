//! Which expressions denote variables, and which of those are read-only. Lowering copies a read-only variable before it
//! calls a method that could change it, and ref safety must know where such copies are.

use claret_il::{FieldRef, MemberFlags, Metadata, MethodDef, MethodRef, RefKind};

use super::{Body, Callee, Expr, ExprKind, FunctionId};
use crate::symbols::{STATIC_CONSTRUCTOR, Scope};
use crate::syntax::with_stack;

/// Answers for the code of one function.
pub struct References<'r> {
    pub scope: &'r Scope<'r>,
    pub body: &'r Body,
    /// The member whose body this is.
    pub member: &'r MethodDef,
    pub function: FunctionId,
}

impl References<'_> {
    pub fn is_variable(&self, expr: &Expr) -> bool {
        self.kind(expr) != RefKind::Value
    }

    pub fn is_readonly(&self, expr: &Expr) -> bool {
        matches!(self.kind(expr), RefKind::In | RefKind::RefReadonly)
    }

    /// Whether a method with these flags could change the struct that it is called on.
    pub fn may_change(&self, receiver: &Expr, method: MemberFlags) -> bool {
        !method.contains(MemberFlags::READONLY) && !self.scope.is_readonly_struct(&receiver.ty)
    }

    /// How an expression refers to a variable; `Value` if it is none.
    fn kind(&self, expr: &Expr) -> RefKind {
        let readonly_if = |is_readonly| if is_readonly { RefKind::RefReadonly } else { RefKind::Ref };
        match &expr.kind {
            ExprKind::Local(id) => {
                readonly_if(matches!(self.body.local(*id).ref_kind, RefKind::In | RefKind::RefReadonly))
            }
            ExprKind::This if self.scope.type_def(self.member.owner).is_value_type() => {
                readonly_if(self.member.flags.contains(MemberFlags::READONLY) && !self.initializes(false))
            }
            ExprKind::Field { receiver, field } => self.field_kind(receiver.as_deref(), field),
            ExprKind::ArrayElement { .. } => RefKind::Ref,
            ExprKind::Property(property) => self.returned_by(property.getter.as_ref()),
            ExprKind::Call(call) => match &call.callee {
                Callee::Method(method) => self.returned_by(Some(method)),
                Callee::Local(function, _) => self.body.signature(*function).return_ref,
            },
            ExprKind::Conditional { when_true, when_false, is_ref: true, .. } => {
                with_stack(|| readonly_if(self.is_readonly(when_true) || self.is_readonly(when_false)))
            }
            ExprKind::AssignRef { target: inner, .. }
            | ExprKind::Let { body: inner, .. }
            | ExprKind::Sequence { value: inner, .. } => with_stack(|| self.kind(inner)),
            _ => RefKind::Value,
        }
    }

    pub fn returned_by(&self, method: Option<&MethodRef>) -> RefKind {
        method.map_or(RefKind::Value, |method| self.scope.method_def(method.id).return_ref)
    }

    fn field_kind(&self, receiver: Option<&Expr>, field: &FieldRef) -> RefKind {
        let definition = self.scope.field_def(field.id);
        if definition.ref_kind != RefKind::Value {
            return definition.ref_kind;
        }
        let of_holder = match receiver {
            Some(receiver) if self.scope.is_value_type(&receiver.ty) => with_stack(|| self.kind(receiver)),
            _ => RefKind::Ref,
        };
        let is_being_initialized = definition.owner == self.member.owner
            && receiver.is_none_or(|receiver| matches!(receiver.kind, ExprKind::This))
            && self.initializes(receiver.is_none());
        let is_frozen = definition.flags.contains(MemberFlags::READONLY) && !is_being_initialized;
        if is_frozen && of_holder != RefKind::Value { RefKind::RefReadonly } else { of_holder }
    }

    /// Whether this code may set the `readonly` fields of its type.
    fn initializes(&self, static_fields: bool) -> bool {
        let of_instance = self.member.is_constructor() || self.member.flags.contains(MemberFlags::INIT_ONLY);
        self.function == FunctionId::ROOT
            && if static_fields { self.member.name == STATIC_CONSTRUCTOR } else { of_instance }
    }
}
