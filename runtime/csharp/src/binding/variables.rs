//! Which expressions can be read, assigned or referred to.

use super::names::Meaning;
use super::*;

/// Why an expression cannot be written.
#[derive(Clone, Copy)]
enum Obstacle {
    NotVariable,
    /// What a method or property returns by value.
    Result,
    Unboxed,
    /// The variable of a `foreach` or `using`.
    ReadOnlyLocal,
    Range,
    ReadOnlyRef,
    This,
    ReadOnlyField {
        is_static: bool,
    },
}

/// An obstacle, and whether it is that of a struct which holds the expression as a field.
type Refusal = (Obstacle, bool);

impl<'a> Binder<'a> {
    /// Binds an expression that need not be readable.
    pub(super) fn bind_target(&mut self, expr: &'a syntax::Expr) -> Expr {
        let meaning = self.bind_meaning(expr, false);
        self.target_of(meaning, expr)
    }

    pub(super) fn target_of(&mut self, meaning: Meaning<'a>, expr: &syntax::Expr) -> Expr {
        let name = expr.unparenthesized().as_identifier();
        if let Some(scopes::LocalName::Range(_)) = name.and_then(|name| self.lookup_local(&name.name)) {
            return self.refuse((Obstacle::Range, false), false, expr.span);
        }
        match meaning {
            Meaning::Operand(Operand::Value(value)) => value,
            Meaning::Operand(Operand::Group(group)) => {
                self.fail(1656, expr.span, format!("'{}' is a method, not a variable", group.name.name))
            }
            Meaning::Type(ty, span) if !is_error(&ty) => {
                self.fail(118, span, format!("'{}' is a type, not a variable", self.display(&ty)))
            }
            meaning => {
                let operand = self.operand_of(meaning);
                if operand.ty().is_some() {
                    self.natural(operand)
                } else {
                    self.refuse((Obstacle::NotVariable, false), false, expr.span)
                }
            }
        }
    }

    /// Binds the target of `=`.
    pub fn bind_assignable(&mut self, expr: &'a syntax::Expr) -> Expr {
        let target = self.bind_target(expr);
        let target = self.with_backing_field(target);
        self.check_assignable(&target, false);
        target
    }

    /// Binds what follows `ref`, `out` or `in`.
    pub fn bind_variable(&mut self, expr: &'a syntax::Expr, ref_kind: RefKind) -> Expr {
        let variable = self.bind_target(expr);
        self.check_variable(&variable, ref_kind);
        variable
    }

    /// Binds `ref x`, as the value of a `ref` local. If a type is given, the variable must have exactly that.
    pub fn bind_ref(&mut self, expr: &'a syntax::Expr, ty: Option<&Type>, ref_kind: RefKind) -> Expr {
        let syntax::ExprKind::Ref(inner) = &expr.kind else {
            return self.fail(8172, expr.span, "a 'ref' variable must be given 'ref' and another variable");
        };
        let variable = self.bind_variable(inner, ref_kind);

        match ty {
            Some(ty) if *ty != variable.ty && !is_error(ty) && !is_error(&variable.ty) => self.fail(
                8173,
                variable.span,
                format!("this variable must be exactly a '{}', since it is taken by reference", self.display(ty)),
            ),
            _ => variable,
        }
    }

    /// Whether this code is that which sets a field for the first time: a constructor's, or an `init` accessor's.
    pub(super) fn initializes(&self, field: &FieldRef, receiver: Option<&Expr>) -> bool {
        let def = self.symbols.field_def(field.id);
        let is_own = self.scope.container == Some(def.owner) && *field == self.symbols.self_field(field.id);
        is_own
            && receiver.is_none_or(|receiver| matches!(receiver.kind, ExprKind::This))
            && self.is_initializing(def.is_static())
    }

    fn is_initializing(&self, is_static: bool) -> bool {
        let method = self
            .method
            .filter(|_| self.context.function == FunctionId::ROOT)
            .map(|method| self.symbols.method_def(method));
        method.is_some_and(|def| {
            def.is_static() == is_static && (def.name.starts_with('.') || def.flags.contains(MemberFlags::INIT_ONLY))
        })
    }

    /// Reports a target that cannot be assigned. An object initializer may use `init` accessors.
    pub fn check_assignable(&mut self, target: &Expr, is_initializer: bool) {
        let span = target.span;
        let refusal = match &innermost(target).kind {
            ExprKind::Property(access) if self.symbols.property_def(access.property).ref_kind == RefKind::Value => {
                self.check_setter(access, is_initializer, span)
            }
            _ => self.refusal(target),
        };
        if let Some(refusal) = refusal {
            self.refuse(refusal, false, span);
        }
    }

    /// Reports what is wrong with the setter, and gives what is wrong with the struct that it would change.
    fn check_setter(&mut self, access: &PropertyAccess, is_initializer: bool, span: Span) -> Option<Refusal> {
        let name = self.scope.display_definition(MemberId::Property(access.property));
        let Some(setter) = &access.setter else {
            self.error(200, span, format!("'{name}' has no setter, so it cannot be assigned"));
            return None;
        };
        let flags = self.symbols.method_def(setter.id).flags;
        let receiver = if let Receiver::Value(value) = &access.receiver { Some(value) } else { None };
        let is_own = receiver.is_some_and(|receiver| matches!(receiver.kind, ExprKind::This | ExprKind::Base));
        if flags.contains(MemberFlags::INIT_ONLY) && !is_initializer && !(is_own && self.is_initializing(false)) {
            self.error(
                8852,
                span,
                format!(
                    "'{name}' is init-only: only an object initializer, a constructor or an 'init' accessor can set it"
                ),
            );
            return None;
        }
        if !self.check_accessor(setter, &access.receiver, 272, span) || flags.contains(MemberFlags::READONLY) {
            return None;
        }
        let changed = receiver.filter(|receiver| {
            self.scope.is_value_type(&receiver.ty) && !self.scope.is_readonly_struct(&receiver.ty)
        })?;
        self.refusal(changed).map(|(obstacle, _)| (obstacle, true))
    }

    /// Reports an expression to which a reference of this kind cannot be taken.
    pub fn check_variable(&mut self, variable: &Expr, ref_kind: RefKind) {
        let span = variable.span;
        if matches!(ref_kind, RefKind::In | RefKind::RefReadonly) {
            if !self.is_variable(variable) {
                self.error(8156, span, "this is not a variable, so it cannot be passed or returned by reference");
            }
        } else if let Some(refusal) = self.refusal(variable) {
            match (&innermost(variable).kind, refusal) {
                (ExprKind::Property(_), (Obstacle::Result, false)) => {
                    self.error(206, span, "a property or indexer that returns a value cannot be taken by reference")
                }
                _ => drop(self.refuse(refusal, true, span)),
            }
        }
    }

    pub fn is_variable(&self, expr: &Expr) -> bool {
        !matches!(self.refusal(expr), Some((Obstacle::NotVariable | Obstacle::Result | Obstacle::Unboxed, _)))
    }

    pub fn is_writable_variable(&self, expr: &Expr) -> bool {
        self.refusal(expr).is_none()
    }

    /// Why an expression is not a variable that can be written, if it is not.
    fn refusal(&self, expr: &Expr) -> Option<Refusal> {
        let by_ref_kind = |ref_kind| match ref_kind {
            RefKind::Value => Some(Obstacle::Result),
            RefKind::Ref | RefKind::Out => None,
            RefKind::In | RefKind::RefReadonly => Some(Obstacle::ReadOnlyRef),
        };
        let obstacle = match &innermost(expr).kind {
            _ if is_error(&expr.ty) => None,
            ExprKind::Error(_) | ExprKind::Discard | ExprKind::ArrayElement { .. } => None,
            ExprKind::Local(id) if self.context.conditional_receiver == Some(*id) => Some(Obstacle::NotVariable),
            ExprKind::Local(id) => match &self.locals[id.index()] {
                Local { ref_kind, .. } if *ref_kind != RefKind::Value => by_ref_kind(*ref_kind),
                Local { kind: LocalKind::Iteration | LocalKind::Resource, .. } => Some(Obstacle::ReadOnlyLocal),

                _ => None,
            },
            ExprKind::This if self.scope.is_value_type(&expr.ty) => {
                self.is_this_read_only(&expr.ty).then_some(Obstacle::This)
            }
            ExprKind::This => Some(Obstacle::This),
            ExprKind::Field { receiver, field } => {
                return with_stack(|| self.field_refusal(receiver.as_deref(), field));
            }
            ExprKind::Property(access) => by_ref_kind(self.symbols.property_def(access.property).ref_kind),
            ExprKind::Call(call) => by_ref_kind(match &call.callee {
                Callee::Method(method) => self.symbols.method_def(method.id).return_ref,
                Callee::Local(id, _) => self.functions[id.index()].return_ref,
            }),
            ExprKind::Conditional { when_true, when_false, is_ref: true, .. } => {
                return with_stack(|| self.refusal(when_true).or_else(|| self.refusal(when_false)));
            }
            ExprKind::AssignRef { target, .. } => return self.refusal(target),
            ExprKind::Convert { conversion: Conversion::Cast, .. } if self.scope.is_value_type(&expr.ty) => {
                Some(Obstacle::Unboxed)
            }
            _ => Some(Obstacle::NotVariable),
        };
        obstacle.map(|obstacle| (obstacle, false))
    }

    fn is_this_read_only(&self, ty: &Type) -> bool {
        let is_read_only_member =
            self.method.is_some_and(|method| self.symbols.method_def(method).flags.contains(MemberFlags::READONLY));
        (is_read_only_member || self.scope.is_readonly_struct(ty)) && !self.is_initializing(false)
    }

    fn field_refusal(&self, receiver: Option<&Expr>, field: &FieldRef) -> Option<Refusal> {
        match self.symbols.field_def(field.id).ref_kind {
            RefKind::Value => self.storage_refusal(receiver, field),
            RefKind::Ref => None,
            _ => Some((Obstacle::ReadOnlyRef, false)),
        }
    }

    /// As for any field, but of a `ref` field this asks about the reference, not about what it refers to.
    fn storage_refusal(&self, receiver: Option<&Expr>, field: &FieldRef) -> Option<Refusal> {
        let def = self.symbols.field_def(field.id);
        let holder =
            receiver.filter(|receiver| self.scope.is_value_type(&receiver.ty)).and_then(|holder| self.refusal(holder));
        let is_read_only = def.flags.contains(MemberFlags::READONLY) && !self.initializes(field, receiver);
        match holder {
            Some((obstacle @ (Obstacle::NotVariable | Obstacle::Result | Obstacle::Unboxed), _)) => {
                Some((obstacle, true))
            }
            _ if is_read_only => Some((Obstacle::ReadOnlyField { is_static: def.is_static() }, false)),
            _ => holder.map(|(obstacle, _)| (obstacle, true)),
        }
    }

    /// Checks the target of `= ref`, and gives the kind of reference that it holds.
    pub(super) fn check_ref_assignable(&mut self, target: &Expr) -> RefKind {
        let (ref_kind, refusal) = match &target.kind {
            ExprKind::Local(id) => {
                let local = &self.locals[id.index()];
                (local.ref_kind, (local.kind == LocalKind::Iteration).then_some((Obstacle::ReadOnlyLocal, false)))
            }
            ExprKind::Field { receiver, field } => {
                (self.symbols.field_def(field.id).ref_kind, self.storage_refusal(receiver.as_deref(), field))
            }
            _ => (RefKind::Value, None),
        };
        if ref_kind == RefKind::Value && !is_error(&target.ty) {
            self.error(8373, target.span, "only a 'ref' variable, parameter or field can be made to refer elsewhere");
        } else if let Some(refusal) = refusal {
            self.refuse(refusal, false, target.span);
        }
        ref_kind
    }

    fn refuse(&mut self, (obstacle, is_holder): Refusal, is_ref: bool, span: Span) -> Expr {
        // The codes are for assigning it, referring to it, assigning a field of it, and referring to a field of it.
        let (codes, what) = match obstacle {
            Obstacle::NotVariable => ([131, 1510, 131, 1510], "a value that is not a variable"),
            Obstacle::Result => ([131, 1510, 1612, 1612], "a copy that a method or property returned"),
            Obstacle::Unboxed => ([131, 1510, 445, 445], "a copy made by unboxing"),
            Obstacle::ReadOnlyLocal => ([1656, 1657, 1654, 1655], "the variable of a 'foreach' or 'using'"),
            Obstacle::Range => ([1947, 1939, 1947, 1939], "the variable of a query"),
            Obstacle::ReadOnlyRef => ([8331, 8329, 8332, 8330], "a read-only reference"),
            Obstacle::This => ([1604, 1605, 1604, 1605], "'this', which is read-only here"),
            Obstacle::ReadOnlyField { is_static: false } => {
                ([191, 192, 1648, 1649], "a readonly field, outside its constructor")
            }
            Obstacle::ReadOnlyField { is_static: true } => {
                ([198, 199, 1650, 1651], "a static readonly field, outside its static constructor")
            }
        };
        let action = if is_ref { "take a writable reference to" } else { "assign to" };
        let part = if is_holder { "a member of " } else { "" };
        self.fail(
            codes[usize::from(is_ref) + 2 * usize::from(is_holder)],
            span,
            format!("cannot {action} {part}{what}"),
        )
    }
}

/// The expression that yields the value, past any temporaries.
pub(super) fn innermost(mut expr: &Expr) -> &Expr {
    while let ExprKind::Let { body, .. } = &expr.kind {
        expr = body;
    }
    expr
}
