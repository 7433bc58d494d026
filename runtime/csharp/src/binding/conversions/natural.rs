//! What an operand means where no type is asked of it.

use super::*;
use crate::symbols::tuple_type;

impl<'a> Binder<'a> {
    /// Gives an operand its own type, or reports that it has none.
    pub fn natural(&mut self, operand: Operand<'a>) -> Expr {
        let span = operand.span();
        let (code, message) = match &operand {
            Operand::Null(_) => (815, "'null' has no type of its own, and nothing here gives it one"),
            Operand::Default(_) => (8716, "nothing here gives 'default' a type"),
            Operand::Throw(..) => (8115, "a throw expression cannot stand here"),
            Operand::Collection(..) => (9176, "nothing here gives this collection expression a type"),
            Operand::New(_) => (8754, "nothing here gives 'new()' a type"),
            Operand::Out(..) => (8197, "the type of this 'out' variable cannot be inferred"),
            Operand::Lambda(..) | Operand::Group(_) => match self.function_type(&operand) {
                Some(delegate) => return self.convert(operand, &delegate),
                None if self.report_lambda_errors(&operand) => return error_expr(span),
                None => (8917, "the delegate type cannot be inferred"),
            },
            Operand::Choice(choice) if choice.ty.is_none() => return self.report_typeless_choice(operand),
            _ => return self.recover_or_keep(operand, Self::natural),
        };
        self.error(code, span, message);
        self.recover(operand)
    }

    fn report_typeless_choice(&mut self, operand: Operand<'a>) -> Expr {
        if let Operand::Choice(choice) = &operand {
            match (&choice.selector, choice.values.as_slice()) {
                (Selector::Condition(_), [first, second]) => {
                    let (first, second) = (self.describe(first), self.describe(second));
                    self.error(
                        173,
                        choice.span,
                        format!(
                            "this conditional has no type: neither of '{first}' and '{second}' converts to the other"
                        ),
                    );
                }
                _ => self.error(8506, choice.span, "no type is best for all the arms of this switch expression"),
            }
        }
        self.recover(operand)
    }

    /// Finishes an operand whose context is in error, without reporting that it has no type.
    pub fn recover(&mut self, operand: Operand<'a>) -> Expr {
        self.recover_or_keep(operand, Self::recover)
    }

    /// Finishes an operand, and the elements of a tuple with `finish`. What has no type becomes an error.
    fn recover_or_keep(&mut self, operand: Operand<'a>, finish: fn(&mut Self, Operand<'a>) -> Expr) -> Expr {
        let span = operand.span();
        let failed = |parts: Vec<Expr>| Expr::new(ExprKind::Error(parts), ERROR_TYPE, span);
        with_stack(|| match operand {
            Operand::Value(value) => value,
            Operand::Interpolated { parts, constant, .. } => self.interpolated_string(parts, constant, span),
            Operand::Tuple { elements, names, .. } => {
                let elements: Vec<Expr> = elements.into_iter().map(|element| finish(self, element)).collect();
                let types: Vec<Type> = elements.iter().map(|element| element.ty.clone()).collect();
                Expr::new(ExprKind::Tuple(elements), tuple_type(&types, &names), span)
            }
            Operand::Choice(choice) => {
                let ty = choice.ty.clone().unwrap_or(ERROR_TYPE);
                self.convert_choice(*choice, &ty)
            }
            Operand::Out(target, _) => self.declare_out(target, ERROR_TYPE, span),
            Operand::Throw(exception, _) => failed(vec![*exception]),
            Operand::New(new) => failed(new.args.into_iter().map(|arg| self.recover(arg.value)).collect()),
            Operand::Null(_) | Operand::Default(_) | Operand::Group(_) => error_expr(span),
            Operand::Lambda(..) => {
                self.report_lambda_errors(&operand);
                error_expr(span)
            }
            Operand::Collection(elements, _) => {
                let recover = |element| match element {
                    CollectionElement::Item(item) => self.recover(item),
                    CollectionElement::Spread(items, _) => items,
                };
                failed(elements.into_iter().map(recover).collect())
            }
        })
    }

    /// The type of a conditional or switch expression, or of an array's elements: that of one of the operands, to
    /// which the types of all the others convert.
    pub fn best_common_type(&mut self, operands: &[&Operand<'a>]) -> Option<Type> {
        let mut types: Vec<Type> = Vec::new();
        for ty in operands.iter().filter_map(|operand| operand.ty()) {
            match types.iter_mut().find(|known| *known == ty) {
                Some(known) => *known = common_tuple_names(known, ty),
                None => types.push(ty.clone()),
            }
        }
        if types.is_empty() {
            types.extend(operands.iter().filter_map(|operand| self.function_type(operand)));
            types.dedup();
        }
        if types.iter().any(is_error) {
            return Some(ERROR_TYPE);
        }
        let mut best = types.iter().filter(|to| types.iter().all(|from| from == *to || self.type_converts(from, to)));
        best.next().filter(|_| best.next().is_none()).cloned()
    }
}

/// One of two equal types, keeping only the names of tuple elements on which they agree.
pub fn common_tuple_names(first: &Type, second: &Type) -> Type {
    match (first, second) {
        (Type::Named(id, args), Type::Named(_, others)) if !args.is_empty() => {
            let merged: TypeArgs =
                args.iter().zip(others.iter()).map(|(arg, other)| common_tuple_names(arg, other)).collect();
            let names = args.tuple_names().iter().zip(others.tuple_names());
            Type::Named(*id, merged.with_tuple_names(names.map(|(name, other)| name.clone().filter(|_| name == other))))
        }
        (Type::Array(element, rank), Type::Array(other, _)) => {
            Type::Array(common_tuple_names(element, other).into(), *rank)
        }
        _ => first.clone(),
    }
}
