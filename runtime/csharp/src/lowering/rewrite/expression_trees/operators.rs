//! The trees of operators, conversions and strings.

use claret_il::{Metadata, MethodRef, Type, core};

use super::{Built, TreeBuilder, refuse, string, type_of};
use crate::bound::*;
use crate::lowering::library::is_type_parameter;
use crate::lowering::tree::Node;

/// One conversion, as a tree has it.
pub(super) struct Step<'a> {
    operand: &'a Expr,
    kind: &'static str,
    method: Option<&'a MethodRef>,
}

impl<'a> TreeBuilder<'_, '_, 'a> {
    pub(super) fn operator(&mut self, expr: &'a Expr) -> Built {
        match &expr.kind {
            // Only a cast gives a conversion a span of its own.
            ExprKind::Convert { operand, conversion: Conversion::Identity } if operand.span == expr.span => {
                self.tree(operand)
            }
            _ if let Some(Step { operand, kind, method }) = self.conversion_step(expr) => {
                let operand = self.tree(operand)?;
                Ok(self.unary(kind, operand, &expr.ty, method))
            }
            ExprKind::Unary { operand, .. }
                if operand.span == expr.span
                    && let Some(tested) = compared_with_null(operand) =>
            {
                self.null_comparison("NotEqual", tested)
            }
            ExprKind::Unary { how, .. } | ExprKind::Binary { how, .. } if how.constrained.is_some() => {
                refuse(8927, expr.span, "a static virtual operator")
            }
            ExprKind::Unary { operator, operand, how } => {
                let tree = self.tree(operand)?;
                Ok(self.unary(unary_kind(*operator, is_checked(how, &expr.ty)), tree, &expr.ty, how.method.as_ref()))
            }
            ExprKind::Binary { operator, left, right, how } => self.operation(*operator, [left, right], how, expr),
            ExprKind::Logical { is_and, left, right } => {
                let (left, right) = (self.tree(left)?, self.tree(right)?);
                Ok(self.binary(if *is_and { "AndAlso" } else { "OrElse" }, left, right, None))
            }
            ExprKind::Conditional { condition, when_true, when_false, .. } => {
                let operands =
                    [self.tree(condition)?, self.branch(when_true)?, self.branch(when_false)?, type_of(&expr.ty)];
                Ok(self.make("Condition", operands))
            }
            ExprKind::IfNotNull(test) => self.unless_null(test, expr),
            _ if let Some(tested) = compared_with_null(expr) => self.null_comparison("Equal", tested),
            ExprKind::Is { operand, pattern } => match &pattern.kind {
                PatternKind::Type { ty, then } if matches!(then.kind, PatternKind::Any) => {
                    let operands = [self.tree(operand)?, type_of(ty)];
                    Ok(self.make("TypeIs", operands))
                }
                _ => refuse(8122, expr.span, "a pattern"),
            },
            ExprKind::As(operand) => {
                let operands = [self.tree(operand)?, type_of(&expr.ty)];
                Ok(self.make("TypeAs", operands))
            }
            ExprKind::Concat(operands) => self.concatenation(operands),
            ExprKind::Interpolated(parts) => self.interpolation(parts),
            _ => unreachable!("`node` passes only operators"),
        }
    }

    /// Both branches of `?:` have exactly its type, so even an implicit reference conversion shows.
    fn branch(&mut self, branch: &'a Expr) -> Built {
        match &branch.kind {
            ExprKind::Convert { operand, conversion: Conversion::Identity } if operand.ty != branch.ty => {
                let operand = self.tree(operand)?;
                Ok(self.unary("Convert", operand, &branch.ty, None))
            }
            _ => self.tree(branch),
        }
    }

    pub(super) fn conversion_step(&self, expr: &'a Expr) -> Option<Step<'a>> {
        match &expr.kind {
            ExprKind::Convert { operand, conversion } => {
                let is_checked = *conversion == Conversion::Numeric { checked: true };
                Some(Step { operand, kind: if is_checked { "ConvertChecked" } else { "Convert" }, method: None })
            }
            ExprKind::Call(call) => {
                let (Callee::Method(method), Receiver::None, [argument]) =
                    (&call.callee, &call.receiver, &call.arguments[..])
                else {
                    return None;
                };
                let kind = match &*self.library.symbols.method_def(method.id).name {
                    "op_Implicit" | "op_Explicit" => "Convert",
                    "op_CheckedExplicit" => "ConvertChecked",
                    _ => return None,
                };
                Some(Step { operand: &argument.value, kind, method: Some(method) })
            }
            _ => None,
        }
    }

    pub(super) fn unary(&self, kind: &str, operand: Node, ty: &Type, method: Option<&MethodRef>) -> Node {
        self.make("MakeUnary", [self.kind(kind), operand, type_of(ty), self.method_info(method)])
    }

    /// C# lifts a comparison to `bool`, and all else to null whatever this says.
    fn binary(&self, kind: &str, left: Node, right: Node, method: Option<&MethodRef>) -> Node {
        self.make("MakeBinary", [self.kind(kind), left, right, Node::bool(false), self.method_info(method)])
    }

    fn operation(&mut self, operator: BinaryOperator, operands: [&'a Expr; 2], how: &Operation, expr: &Expr) -> Built {
        let Some(kind) = binary_kind(operator, is_checked(how, &expr.ty)) else {
            return refuse(7053, expr.span, "'>>>'");
        };
        let (left, right) = (self.tree(operands[0])?, self.tree(operands[1])?);
        Ok(match operator {
            _ if how.method.is_some() || !self.rewriter.scope.is_reference_type(&operands[0].ty) => {
                self.binary(kind, left, right, how.method.as_ref())
            }
            BinaryOperator::Equal => self.make("ReferenceEqual", [left, right]),
            _ => self.make("ReferenceNotEqual", [left, right]),
        })
    }

    fn null_comparison(&mut self, kind: &str, tested: &'a Expr) -> Built {
        let (tree, ty) = match tested.ty.is(core::NULLABLE) {
            true => (self.tree(tested)?, &tested.ty),
            false => (self.boxed(tested)?, &Type::OBJECT),
        };
        Ok(self.binary(kind, tree, self.constant(Node::null(Type::OBJECT), ty), None))
    }

    /// A lifted conversion, or `??`. Either applies nothing but conversions to its operand.
    fn unless_null(&mut self, test: &'a IfNotNull, expr: &Expr) -> Built {
        let (mut steps, mut innermost) = (Vec::new(), &test.then);
        while let Some(step) = self.conversion_step(innermost) {
            let is_implied =
                matches!(innermost.kind, ExprKind::Convert { conversion: Conversion::Wrap | Conversion::Identity, .. });
            let ty = &std::mem::replace(&mut innermost, step.operand).ty;
            steps.extend((!is_implied).then_some((step, ty)));
        }
        if !matches!(innermost.kind, ExprKind::Local(id) if id == test.value) {
            return refuse(8072, expr.span, "'?.'");
        }
        let mut tree = self.tree(&test.operand)?;
        if let Some(otherwise) = test.otherwise.as_ref().filter(|_| steps.iter().any(|(step, _)| step.method.is_some()))
        {
            let delegate = self.library.ty("System.Func", &[innermost.ty.clone(), expr.ty.clone()]);
            let conversion = self.function(&[test.value], &test.then, &delegate)?.typed(self.class("LambdaExpression"));
            let otherwise = self.tree(otherwise)?;
            let otherwise = self.unary("Convert", otherwise, &expr.ty, None);
            return Ok(self.make("Coalesce", [tree, otherwise, conversion]));
        }
        for (step, ty) in steps.into_iter().rev() {
            let is_plain = self.rewriter.scope.is_value_type(ty) && !ty.is(core::NULLABLE);
            let ty = if is_plain { Type::generic(core::NULLABLE, [ty.clone()]) } else { ty.clone() };
            tree = self.unary(step.kind, tree, &ty, step.method);
        }
        let Some(otherwise) = &test.otherwise else { return Ok(tree) };
        let operands = [tree, self.tree(otherwise)?];
        Ok(self.make("Coalesce", operands))
    }

    /// `a + b + c` is a chain of additions, each by an overload of `string.Concat`.
    fn concatenation(&mut self, operands: &'a [Expr]) -> Built {
        let (mut tree, mut is_string) = (self.boxed(&operands[0])?, operands[0].ty == Type::STRING);
        for operand in &operands[1..] {
            let ty = if is_string && operand.ty == Type::STRING { Type::STRING } else { Type::OBJECT };
            let (method, right) =
                (self.library.method(&Type::STRING, "Concat", &[ty.clone(), ty]), self.boxed(operand)?);
            (tree, is_string) = (self.binary("Add", tree, right, Some(&method)), true);
        }
        Ok(tree)
    }

    fn interpolation(&mut self, parts: &'a [InterpolatedPart]) -> Built {
        let (mut format, mut holes) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                InterpolatedPart::Text(text) => {
                    let is_brace = |unit: u16| [b'{', b'}'].map(u16::from).contains(&unit);
                    format.extend(
                        text.iter().flat_map(|&unit| std::iter::repeat_n(unit, 1 + usize::from(is_brace(unit)))),
                    );
                }
                InterpolatedPart::Hole { value, alignment, format: own } => {
                    let alignment = alignment.map_or(String::new(), |width| format!(",{width}"));
                    let colon = if own.is_some() { ":" } else { "" };
                    format.extend(format!("{{{}{alignment}{colon}", holes.len()).encode_utf16());
                    format.extend(own.iter().flat_map(|own| own.iter().copied()).chain([u16::from(b'}')]));
                    holes.push(self.boxed(value)?);
                }
            }
        }
        let operands = [string(format.into()), self.array("Expression", holes)];
        Ok(self.make("FormatOf", operands))
    }

    /// A tree that yields a reference.
    fn boxed(&mut self, expr: &'a Expr) -> Built {
        let tree = self.tree(expr)?;
        let is_reference = !is_type_parameter(&expr.ty) && self.rewriter.scope.is_reference_type(&expr.ty);
        Ok(if is_reference { tree } else { self.unary("Convert", tree, &Type::OBJECT, None) })
    }
}

/// The `x` of `x == null`, where that is a test for no value. Unlike that of `x is null`, its pattern is not written.
fn compared_with_null(expr: &Expr) -> Option<&Expr> {
    let ExprKind::Is { operand, pattern } = &expr.kind else { return None };
    (matches!(pattern.kind, PatternKind::Null) && pattern.span == operand.span).then_some(operand)
}

fn is_checked(how: &Operation, ty: &Type) -> bool {
    how.checked && ty.nullable_value().unwrap_or(ty).primitive().is_some_and(|primitive| !primitive.is_float())
}

fn unary_kind(operator: UnaryOperator, is_checked: bool) -> &'static str {
    match operator {
        UnaryOperator::Plus => "UnaryPlus",
        UnaryOperator::Negate if is_checked => "NegateChecked",
        UnaryOperator::Negate => "Negate",
        UnaryOperator::Not | UnaryOperator::Complement => "Not",
        UnaryOperator::Increment => "Increment",
        UnaryOperator::Decrement => "Decrement",
    }
}

fn binary_kind(operator: BinaryOperator, is_checked: bool) -> Option<&'static str> {
    use BinaryOperator::*;
    Some(match operator {
        Add if is_checked => "AddChecked",
        Subtract if is_checked => "SubtractChecked",
        Multiply if is_checked => "MultiplyChecked",
        Add => "Add",
        Subtract => "Subtract",
        Multiply => "Multiply",
        Divide => "Divide",
        Remainder => "Modulo",
        And => "And",
        Or => "Or",
        Xor => "ExclusiveOr",
        ShiftLeft => "LeftShift",
        ShiftRight => "RightShift",
        UnsignedShiftRight => return None,
        Equal => "Equal",
        NotEqual => "NotEqual",
        Less => "LessThan",
        LessOrEqual => "LessThanOrEqual",
        Greater => "GreaterThan",
        GreaterOrEqual => "GreaterThanOrEqual",
    })
}
