//! The entry points for expressions, which send each kind of syntax to the code that binds it.

use syntax::ExprKind as Syntax;

use super::names::Meaning;
use super::*;
use crate::symbols::check_tuple_names;
use crate::symbols::is_too_large;

impl<'a> Binder<'a> {
    /// Binds an expression whose value is read. It may lack a type until it is converted.
    pub fn bind_operand(&mut self, expr: &'a syntax::Expr) -> Operand<'a> {
        let meaning = self.bind_meaning(expr, false);
        self.operand_of(meaning)
    }

    /// Binds an expression that must have a type of its own.
    pub fn bind_value(&mut self, expr: &'a syntax::Expr) -> Expr {
        let operand = self.bind_operand(expr);
        self.natural(operand)
    }

    /// Binds an expression, or the array initializer of a variable, and converts it implicitly.
    pub fn bind_as(&mut self, expr: &'a syntax::Expr, ty: &Type) -> Expr {
        if let Syntax::ArrayInitializer(_) = expr.kind {
            return self.bind_array_initializer(expr, ty);
        }
        let operand = self.bind_operand(expr);
        self.convert(operand, ty)
    }

    /// Binds a constant of a type, and reports an expression that is none.
    pub fn bind_constant(&mut self, expr: &'a syntax::Expr, ty: &Type) -> Option<Constant> {
        let value = self.bind_as(expr, ty);
        if value.constant().is_none() && !is_error(&value.ty) {
            self.error(150, expr.span, "a constant is needed here");
        }
        value.constant().cloned()
    }

    /// Binds an operand in one of the places that allow a throw expression.
    pub fn bind_operand_or_throw(&mut self, expr: &'a syntax::Expr) -> Operand<'a> {
        match &expr.kind {
            Syntax::Throw(exception) => Operand::Throw(Box::new(self.throw_operand(exception)), expr.span),
            _ => self.bind_operand(expr),
        }
    }

    /// Binds what follows `throw`.
    pub fn throw_operand(&mut self, exception: &'a syntax::Expr) -> Expr {
        self.bind_as(exception, &Type::plain(core::EXCEPTION))
    }

    pub fn bind_condition(&mut self, expr: &'a syntax::Expr) -> Expr {
        let operand = self.bind_operand(expr);
        let condition = self.convert_to_condition(operand);
        self.warn_if_assignment(&condition, expr);
        condition
    }

    /// Binds an expression whose value is dropped.
    pub fn bind_statement_expression(&mut self, expr: &'a syntax::Expr) -> Expr {
        let operand = match &expr.kind {
            Syntax::ConditionalAccess { receiver, access } => {
                self.bind_conditional_access(receiver, access, true, expr.span).into()
            }
            // With no use for the old value, `x++` is `++x`.
            Syntax::Increment { operand, is_decrement, .. } => {
                self.bind_increment(operand, *is_decrement, false, expr.span).into()
            }
            _ => self.bind_operand(expr),
        };
        if can_be_statement(expr) {
            let statement = self.natural(operand);
            if matches!(expr.kind, Syntax::New { .. }) && self.symbols.is_delegate(&statement.ty) {
                self.report_not_statement(expr.span);
            }
            self.warn_if_not_awaited(&statement);
            return statement;
        }
        if !operand.is_error() {
            self.report_not_statement(expr.span);
        }
        self.recover(operand)
    }

    pub(super) fn report_not_statement(&mut self, span: Span) {
        self.error(201, span, "only an assignment, a call, ++, --, 'await' or 'new' can be a statement");
    }

    /// A meaning as a value that is read.
    pub(super) fn operand_of(&mut self, meaning: Meaning<'a>) -> Operand<'a> {
        match meaning {
            Meaning::Operand(Operand::Value(value)) if !self.check_readable(&value) => {
                members::unread(value.ty, value.span).into()
            }
            Meaning::Operand(operand) => operand,
            Meaning::Event(receiver, event, span) => self.event_value(*receiver, &event, span).into(),
            Meaning::Type(ty, span) if is_error(&ty) => error_expr(span).into(),
            Meaning::Type(ty, span) => {
                self.fail(119, span, format!("'{}' is a type, not a value", self.display(&ty))).into()
            }
            Meaning::Namespace(name, span) => {
                self.fail(118, span, format!("'{name}' is a namespace, not a value")).into()
            }
        }
    }

    pub(super) fn bind_meaning(&mut self, expr: &'a syntax::Expr, is_invoked: bool) -> Meaning<'a> {
        if !self.symbols.budget.borrow(cost::NODE) {
            return Meaning::Operand(error_expr(expr.span).into());
        }
        let meaning = self.bind_meaning_by_kind(expr, is_invoked);
        if matches!(&meaning, Meaning::Operand(operand) if operand.ty().is_some_and(is_too_large)) {
            return Meaning::Operand(
                self.fail(8078, expr.span, "the type of this expression is too large to compile").into(),
            );
        }
        meaning
    }

    fn bind_meaning_by_kind(&mut self, expr: &'a syntax::Expr, is_invoked: bool) -> Meaning<'a> {
        let span = expr.span;
        with_stack(|| match &expr.kind {
            Syntax::Name(name) => self.bind_name(name, is_invoked, span),
            Syntax::Member { receiver, name } => self.bind_member_access(receiver, name, is_invoked, span),
            Syntax::AliasQualified { alias, name } => {
                self.type_meaning(span, |scope, diagnostics| scope.bind_alias_qualified(alias, name, diagnostics))
            }
            Syntax::PredefinedType(id) => Meaning::Type(Type::plain(*id), span),
            Syntax::Query(calls) => Meaning::Operand(self.bind_query(calls).into()),
            Syntax::Parenthesized(inner) | Syntax::NullForgiving(inner) => match self.bind_meaning(inner, false) {
                meaning @ (Meaning::Type(..) | Meaning::Namespace(..)) => Meaning::Operand(self.operand_of(meaning)),
                meaning => meaning,
            },
            Syntax::Checked { is_checked, operand } => {
                Meaning::Operand(self.in_checked(*is_checked, |binder| match binder.bind_operand(operand) {
                    choice @ Operand::Choice(_) if choice.ty().is_some() => binder.natural(choice).into(),
                    operand => operand,
                }))
            }
            _ => Meaning::Operand(self.bind_typeless(expr)),
        })
    }

    /// Binds the kinds of expression that may take their type from their context, and passes the rest on.
    fn bind_typeless(&mut self, expr: &'a syntax::Expr) -> Operand<'a> {
        let span = expr.span;
        match &expr.kind {
            Syntax::Literal(syntax::Literal::Null) => Operand::Null(span),
            Syntax::Default(None) => Operand::Default(span),
            Syntax::Interpolated(parts) => self.bind_interpolated(parts, span),
            Syntax::Tuple(elements) => self.bind_tuple(elements, span),
            Syntax::Binary { first, rest } => self.bind_binary_chain(first, rest),
            Syntax::Conditional { condition, when_true, when_false } => {
                self.bind_conditional(condition, when_true, when_false, span)
            }
            Syntax::Switch { operand, arms } => self.bind_switch_expression(operand, arms, span),
            Syntax::Collection(elements) => self.bind_collection(elements, span),
            Syntax::Lambda(lambda) => self.bind_lambda(lambda, span),
            Syntax::New { ty: None, args, initializer } => {
                let args = self.bind_arguments(args);
                Operand::New(Box::new(TargetTypedNew {
                    args,
                    initializer: initializer.as_deref(),
                    context: self.context,
                    span,
                }))
            }
            _ => self.bind_typed(expr).into(),
        }
    }

    fn bind_typed(&mut self, expr: &'a syntax::Expr) -> Expr {
        let span = expr.span;
        match &expr.kind {
            Syntax::Literal(literal) => literal_expr(literal, span),
            Syntax::This => self.bind_this(span),
            Syntax::BackingField => self.bind_backing_field(span),
            Syntax::Invocation { callee, args } => self.bind_invocation(callee, args, span),
            Syntax::ElementAccess { receiver, args } => self.bind_element_access(receiver, args, span),
            Syntax::ConditionalAccess { receiver, access } => {
                self.bind_conditional_access(receiver, access, false, span)
            }
            Syntax::ConditionalReceiver => {
                self.context.conditional_receiver.map_or_else(|| error_expr(span), |local| self.local_expr(local, span))
            }
            Syntax::Unary { op, operand } => self.bind_unary(*op, operand, span),
            Syntax::Increment { operand, is_decrement, is_postfix } => {
                self.bind_increment(operand, *is_decrement, *is_postfix, span)
            }
            Syntax::IndexFromEnd(operand) => self.bind_index_from_end(operand, span),
            Syntax::Range { start, end } => self.bind_range(start.as_deref(), end.as_deref(), span),
            Syntax::Coalesce { left, right } => self.bind_coalesce(left, right, span),
            Syntax::Assign { target, value } => self.bind_assignment(target, value, span),
            Syntax::CompoundAssign { op, target, value } => self.bind_compound_assignment(*op, target, value, span),
            Syntax::CoalesceAssign { target, value } => self.bind_coalesce_assignment(target, value, span),
            Syntax::Cast { ty, operand } => self.bind_cast(ty, operand, span),
            Syntax::As { operand, ty } => self.bind_as_operator(operand, ty, span),
            Syntax::Is { operand, pattern } => self.bind_is(operand, pattern, span),
            Syntax::With { operand, initializer } => self.bind_with(operand, initializer, span),
            Syntax::New { ty: Some(ty), args, initializer } => self.bind_new(ty, args, initializer.as_deref(), span),
            Syntax::NewArray { ty, sizes, initializer } => self.bind_new_array(ty, sizes, initializer.as_deref(), span),
            Syntax::NewImplicitArray { rank, initializer } => self.bind_implicit_array(*rank, initializer, span),
            Syntax::NewAnonymous(members) => self.bind_anonymous_object(members, span),
            Syntax::StackAlloc { element, size, elements } => {
                self.bind_stackalloc(element.as_deref(), size.as_deref(), elements.as_deref(), span)
            }
            Syntax::TypeOf(ty) => {
                let is_annotated = matches!(ty.kind, syntax::TypeKind::Nullable(_));
                let ty = self.scope.bind_type_or_definition(ty, &mut self.diagnostics);
                if is_annotated && self.scope.is_reference_type(&ty) && !is_error(&ty) {
                    self.error(8639, span, "a reference type is the same type with '?' as without; leave it out");
                }
                Expr::new(ExprKind::TypeOf(ty), Type::plain(core::TYPE), span)
            }
            Syntax::SizeOf(ty) => self.bind_sizeof(ty, span),
            Syntax::Default(Some(ty)) => {
                let ty = self.bind_type(ty);
                self.default_value(ty, span)
            }
            Syntax::Await(operand) => {
                let operand = self.bind_operand(operand);
                self.bind_await(operand, span)
            }
            Syntax::Base => self.fail(175, span, "'base' can stand only before a member or an index"),
            Syntax::ArrayInitializer(_) => {
                self.fail(623, span, "an array initializer can stand only in a declaration; 'new' would make an array")
            }
            Syntax::Throw(_) => self.fail(8115, span, "a throw expression cannot stand here"),
            Syntax::Ref(_) => self.fail(8171, span, "only a 'ref' variable or result can be given a reference"),
            Syntax::Declaration { .. } => self.fail(8185, span, "a declaration cannot stand here"),
            _ => error_expr(span),
        }
    }

    fn bind_tuple(&mut self, elements: &'a [syntax::Argument], span: Span) -> Operand<'a> {
        check_tuple_names(
            &elements.iter().map(|element| element.name.as_ref()).collect::<Vec<_>>(),
            &mut self.diagnostics,
        );
        let names = tuple_names(elements);
        let bind = |element: &'a syntax::Argument| match self.bind_operand(&element.value) {
            void if void.ty() == Some(&Type::VOID) => self.fail(8210, void.span(), "a tuple cannot hold 'void'").into(),
            unboxable if unboxable.ty().is_some_and(|ty| self.scope.is_ref_struct(ty)) => {
                self.fail(9244, unboxable.span(), "a tuple cannot hold a ref struct").into()
            }
            operand => operand,
        };
        Operand::tuple(elements.iter().map(bind).collect(), names, span)
    }

    fn bind_sizeof(&mut self, ty: &syntax::TypeSyntax, span: Span) -> Expr {
        let ty = self.bind_type(ty);
        match self.without_enum(&ty).primitive() {
            Some(primitive) if !matches!(primitive, Primitive::ISize | Primitive::USize) => {
                Expr::int(primitive.size() as i32, span)
            }
            _ if ty == Type::DECIMAL => Expr::int(16, span),
            _ if is_error(&ty) => error_expr(span),
            _ => self.fail(
                233,
                span,
                format!("'{}' has no fixed size; 'Unsafe.SizeOf' would give its size", self.display(&ty)),
            ),
        }
    }
}

fn literal_expr(literal: &syntax::Literal, span: Span) -> Expr {
    match (literal, literal.typed_constant()) {
        (_, Some((ty, value))) => Expr::new(ExprKind::Constant(value), ty, span),
        (syntax::Literal::Utf8(bytes), _) => {
            Expr::new(ExprKind::Utf8(bytes[..].into()), Type::generic(core::READ_ONLY_SPAN, [Type::U8]), span)
        }
        _ => error_expr(span),
    }
}

/// The names of a tuple literal's elements: those written, and those of the values where they are valid and unique.
pub fn tuple_names(elements: &[syntax::Argument]) -> Vec<Option<Name>> {
    let wanted: Vec<Option<&Ident>> =
        elements.iter().map(|element| element.name.as_ref().or_else(|| element.value.inferred_name())).collect();
    let mut problems = Vec::new();
    check_tuple_names(&wanted, &mut problems);
    let is_refused = |name: &Ident| {
        wanted
            .iter()
            .flatten()
            .any(|other| other.name == name.name && problems.iter().any(|problem| problem.span == Some(other.span)))
    };
    let keep = |(element, name): (&syntax::Argument, &Option<&Ident>)| {
        name.filter(|name| element.name.is_some() || problems.is_empty() || !is_refused(name))
            .map(|name| name.name.clone())
    };
    elements.iter().zip(&wanted).map(keep).collect()
}

pub(super) fn can_be_statement(mut expr: &syntax::Expr) -> bool {
    while let Syntax::ConditionalAccess { access: inner, .. } | Syntax::NullForgiving(inner) = &expr.kind {
        expr = inner;
    }
    matches!(
        expr.kind,
        Syntax::Invocation { .. }
            | Syntax::Assign { .. }
            | Syntax::CompoundAssign { .. }
            | Syntax::CoalesceAssign { .. }
            | Syntax::Increment { .. }
            | Syntax::Await(_)
            | Syntax::New { .. }
            | Syntax::Throw(_)
            | Syntax::Error
    )
}
