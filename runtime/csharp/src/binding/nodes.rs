//! Builds the nodes of code that the source does not spell out.

use super::*;
use crate::symbols::tuple_elements;

impl<'a> Binder<'a> {
    /// `default(T)`, as a constant where it is one.
    pub fn default_value(&self, ty: Type, span: Span) -> Expr {
        let constant = match &ty {
            Type::TypeParam(_) | Type::MethodParam(_) => None,
            _ if self.scope.is_reference_type(&ty) => Some(Constant::Null),
            _ => folding::zero(&self.without_enum(&ty)),
        };
        Expr::new(constant.map_or(ExprKind::Default, ExprKind::Constant), ty, span)
    }

    /// The underlying type of an enum; any other type itself.
    pub fn without_enum(&self, ty: &Type) -> Type {
        self.symbols.enum_underlying(ty).map_or_else(|| ty.clone(), Primitive::ty)
    }

    /// Passes values that already have the parameters' types.
    pub fn positional(&self, method: &MethodRef, values: Vec<Expr>) -> Vec<Argument> {
        let params = &self.symbols.method_def(method.id).params;
        let pass = |(position, (value, param)): (usize, (Expr, &Param))| Argument {
            value,
            ref_kind: param.ref_kind,
            parameter: position as u16,
        };
        values.into_iter().zip(params).enumerate().map(pass).collect()
    }

    /// Calls a known method with values that already have the parameters' types.
    pub fn call(&self, receiver: Receiver, method: MethodRef, values: Vec<Expr>, span: Span) -> Expr {
        let (ty, arguments) = (self.symbols.return_type(&method), self.positional(&method, values));
        Expr::new(ExprKind::Call(Box::new(Call { receiver, callee: Callee::Method(method), arguments })), ty, span)
    }

    /// Calls the core library's method that takes exactly these values.
    pub fn call_core(
        &mut self,
        owner: &Type,
        receiver: Option<Expr>,
        name: &str,
        values: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let types: Vec<Type> = values.iter().map(|value| value.ty.clone()).collect();
        let Some(method) = self.required(self.symbols.method_taking(owner, name, &types), span) else {
            return error_expr(span);
        };
        if self.symbols.method_def(method.id).is_constructor() {
            let arguments = self.positional(&method, values);
            return Expr::new(ExprKind::New { constructor: method, arguments }, owner.clone(), span);
        }
        self.call(receiver.map_or(Receiver::None, Receiver::Value), method, values, span)
    }

    /// Calls a static generic method of the core library, which has no overload with as many parameters.
    pub fn call_generic(
        &mut self,
        owner: &Type,
        name: &str,
        type_args: &[Type],
        values: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let Some(method) = self.required(self.symbols.method_named(owner, name, values.len()), span) else {
            return error_expr(span);
        };
        self.call(
            Receiver::None,
            MethodRef { method_args: type_args.iter().cloned().collect(), ..method },
            values,
            span,
        )
    }

    /// A type of the core library, or the error type if it is missing.
    pub fn core_type(&mut self, full_name: &str, args: &[Type], span: Span) -> Type {
        self.required(self.symbols.core_type(full_name, args), span).unwrap_or(ERROR_TYPE)
    }

    /// Evaluates `value` once, for an expression that mentions it any number of times.
    pub fn with_value(&mut self, value: Expr, body: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        if value.constant().is_some() {
            return body(self, value);
        }
        let local = self.temporary(value.ty.clone(), value.span);
        body(self, self.local_expr(local, value.span)).with_temporary(local, value)
    }

    /// As [`with_value`](Self::with_value), but a struct variable is not copied, so calls can change it.
    pub fn with_receiver(&mut self, value: Expr, body: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        if matches!(value.kind, ExprKind::This | ExprKind::Base) {
            return body(self, value);
        }
        if self.scope.is_reference_type(&value.ty) || self.scope.is_readonly_struct(&value.ty) {
            return self.with_value(value, body);
        }
        if !self.is_writable_variable(&value) {
            // The copy must not pass for a variable, since a change to it would be lost.
            let ty = value.ty.clone();
            return self.with_value(value, |binder, copy| body(binder, copy.converted(Conversion::Identity, ty)));
        }
        let local = self.ref_temporary(value.ty.clone(), RefKind::Ref, value.span);
        body(self, self.local_expr(local, value.span)).with_temporary(local, value)
    }

    /// Adds the effect of putting a value in a temporary, and gives the temporary.
    pub fn hold_by_effect(&mut self, value: Expr, effects: &mut Vec<Expr>) -> Expr {
        let local = self.temporary(value.ty.clone(), value.span);
        let held = self.local_expr(local, value.span);
        effects.push(held.clone().assign(value));
        held
    }

    /// Runs effects on a new object, which `effects` is given, and yields the object.
    pub fn initialize(&mut self, creation: Expr, effects: impl FnOnce(&mut Self, &Expr) -> Vec<Expr>) -> Expr {
        let (ty, span) = (creation.ty.clone(), creation.span);
        let object = self.temporary(ty.clone(), span);
        let effects = effects(self, &self.local_expr(object, span));
        Expr::new(ExprKind::Initialize { object, creation: Box::new(creation), effects }, ty, span)
    }

    /// The element of a tuple at a position, through `Rest` past the seventh.
    pub fn tuple_element(&mut self, tuple: Expr, position: usize) -> Expr {
        const DIRECT: usize = 7;
        let mut value = tuple;
        for _ in 0..position / DIRECT {
            value = self.core_field(value, "Rest");
        }
        self.core_field(value, &format!("Item{}", position % DIRECT + 1))
    }

    /// All elements of a tuple that is cheap to mention again.
    pub fn tuple_parts(&mut self, tuple: &Expr) -> Vec<Expr> {
        let count = tuple_elements(&tuple.ty).map_or(0, |elements| elements.len());
        (0..count).map(|position| self.tuple_element(tuple.clone(), position)).collect()
    }

    fn core_field(&mut self, receiver: Expr, name: &str) -> Expr {
        let span = receiver.span;
        match self.required(self.symbols.field_named(&receiver.ty, name), span) {
            Some(field) => self.field_expr(Some(receiver), field, span),
            None => error_expr(span),
        }
    }

    pub fn field_expr(&self, receiver: Option<Expr>, field: FieldRef, span: Span) -> Expr {
        let ty = self.symbols.field_type(&field);
        Expr::new(ExprKind::Field { receiver: receiver.map(Box::new), field }, ty, span)
    }

    /// Yields `then` of a value that is not null (of a `T?`, the `T`), or else `otherwise` or the default.
    pub fn if_not_null(
        &mut self,
        operand: Expr,
        then: impl FnOnce(&mut Self, Expr) -> Expr,
        otherwise: Option<Expr>,
    ) -> Expr {
        let span = operand.span;
        let value = self.temporary(strip_nullable(&operand.ty).clone(), span);
        let then = then(self, self.local_expr(value, span));
        let ty = then.ty.clone();
        Expr::new(ExprKind::IfNotNull(Box::new(IfNotNull { operand, value, then, otherwise })), ty, span)
    }
}

/// The `T` of a `T?`; any other type itself.
pub fn strip_nullable(ty: &Type) -> &Type {
    ty.nullable_value().unwrap_or(ty)
}

pub fn nullable_of(ty: Type) -> Type {
    Type::generic(core::NULLABLE, [ty])
}

/// A built-in, unchecked operation on two values of one type.
pub fn builtin(operator: BinaryOperator, left: Expr, right: Expr, ty: Type) -> Expr {
    let span = left.span;
    Expr::new(
        ExprKind::Binary { operator, left: Box::new(left), right: Box::new(right), how: Box::default() },
        ty,
        span,
    )
}

pub fn logical(is_and: bool, left: Expr, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    Expr::new(ExprKind::Logical { is_and, left: Box::new(left), right: Box::new(right) }, Type::BOOL, span)
}

pub fn not(operand: Expr) -> Expr {
    let span = operand.span;
    Expr::new(
        ExprKind::Unary { operator: UnaryOperator::Not, operand: Box::new(operand), how: Box::default() },
        Type::BOOL,
        span,
    )
}

pub fn is_null(operand: Expr) -> Expr {
    let span = operand.span;
    let pattern = Box::new(Pattern { kind: PatternKind::Null, span });
    Expr::new(ExprKind::Is { operand: Box::new(operand), pattern }, Type::BOOL, span)
}

pub fn conditional(condition: Expr, when_true: Expr, when_false: Expr) -> Expr {
    let (ty, span) = (when_true.ty.clone(), condition.span.to(when_false.span));
    let [condition, when_true, when_false] = [condition, when_true, when_false].map(Box::new);
    Expr::new(ExprKind::Conditional { condition, when_true, when_false, is_ref: false }, ty, span)
}

pub fn sequence(effects: Vec<Expr>, value: Expr) -> Expr {
    let (ty, span) = (value.ty.clone(), value.span);
    Expr::new(ExprKind::Sequence { effects, value: Box::new(value) }, ty, span)
}

/// A one-dimensional array of these elements.
pub fn array_of(element: Type, elements: Vec<Expr>, span: Span) -> Expr {
    Expr::new(
        ExprKind::NewArray { lengths: vec![Expr::int(elements.len() as i32, span)], elements },
        element.array(),
        span,
    )
}
