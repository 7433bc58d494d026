//! Evaluates constant fields, enum members and the default values of parameters.

use super::*;
use crate::bound::{Conversion, Expr, ExprKind};
use crate::diagnostic::Code as DiagnosticCode;

pub struct ConstantSource<'a> {
    pub imports: ImportsId,
    pub span: Span,
    pub value: ConstantValue<'a>,
}

pub enum ConstantValue<'a> {
    Expr(&'a syntax::Expr),
    /// One more than this member of the same enum.
    After(FieldId),
    Missing,
}

/// The value to record for an optional parameter, from an expression that already has the parameter's type. That of a
/// `T?` is the bare `T`.
pub fn default_constant(scope: &Scope, param: &Param, value: &Expr, diagnostics: &mut Vec<Diagnostic>) -> Constant {
    let (code, problem) = match &value.kind {
        ExprKind::Constant(constant) => return constant.clone(),
        ExprKind::Default | ExprKind::Error(_) => return Constant::Null,
        _ if is_error(&value.ty) => return Constant::Null,
        ExprKind::Convert { operand, conversion: Conversion::Wrap } if operand.constant().is_some() => {
            return default_constant(scope, param, operand, diagnostics);
        }
        ExprKind::Convert { operand, .. } if operand.constant().is_some() && scope.is_reference_type(&param.ty) => {
            (1763, "null")
        }
        _ => (1736, "a constant"),
    };
    diagnostics.push(Diagnostic::error(
        code,
        value.span,
        format!("the default value of '{}' must be {problem}", param.name),
    ));
    Constant::Null
}

impl Declarations<'_> {
    /// Binds an expression that stands outside all code, as a value of a type.
    pub(super) fn bind_value(&self, scope: Scope, value: &syntax::Expr, ty: &Type) -> Expr {
        let mut binder = self.binder(scope, None);
        let bound = binder.bind_as(value, ty);
        self.report(binder.diagnostics);
        bound
    }

    pub(super) fn evaluate_constant(&self, id: FieldId) -> Option<Constant> {
        let (def, ConstantSource { imports, span, value }) = (self.field_def(id), &self.constants[&id]);
        let scope = self.symbols.scope(*imports, Some(def.owner));
        let underlying = scope.enum_underlying(&Type::plain(def.owner));
        let ty = underlying.map_or_else(|| def.ty.clone(), Primitive::ty);
        let may_be_constant = ty.primitive().is_some()
            || ty == Type::DECIMAL
            || scope.enum_underlying(&ty).is_some()
            || scope.is_reference_type(&ty) && scope.type_param(&ty).is_none();
        let (code, problem) = match value {
            _ if !may_be_constant => (283, "has a type that no constant can have"),
            ConstantValue::Missing => (145, "is a constant, so it needs a value"),
            ConstantValue::After(previous) => match (scope.constant_value(*previous)?, underlying?) {
                (Constant::Integer(last), underlying) if last < largest_value(underlying) => {
                    return Some(Constant::Integer(last + 1));
                }
                _ => (543, "is too large for its enum"),
            },
            ConstantValue::Expr(value) => {
                let reported = self.sink().len();
                let bound = self.bind_value(scope, value, &ty);
                match bound.kind {
                    ExprKind::Constant(constant) => return Some(constant),
                    _ if self.sink().len() > reported || bound.has_error() => return None,
                    ExprKind::Convert { operand, .. } if operand.constant().is_some() && ty != Type::STRING => {
                        (134, "can only be null")
                    }
                    _ => (133, "must have a constant value"),
                }
            }
        };
        self.reject_member(MemberId::Field(id), *span, Some((code, problem)));
        None
    }

    pub(super) fn report_circular_constant(&self, id: FieldId) {
        self.reject_member(MemberId::Field(id), self.constants[&id].span, Some((110, "is defined in terms of itself")));
    }

    pub(super) fn set_constant(&mut self, id: FieldId, value: Option<Constant>) {
        match value {
            Some(_) => self.symbols.output.fields.get_mut(id.index).constant = value,
            None => self.symbols.facts.failed_constants.extend([id]),
        }
    }

    pub(super) fn evaluate_default_values(&mut self, owner: TypeId) {
        let mut values = Vec::new();
        for member in self.source(owner).members.iter().filter(|member| !self.symbols.is_accessor(member.id)) {
            let declared = member.definition.unwrap_or(member.syntax);
            for (position, parameter) in (member.parameter_offset()..).zip(declared.parameters) {
                let Some(value) = &parameter.default else { continue };
                let scope = Scope { imports: declared.imports, ..self.member_scope(member) };
                values.push((
                    member.id,
                    position,
                    self.default_value(&scope, &self.symbols.member_params(member.id)[position], value),
                ));
            }
        }
        for (member, position, value) in values {
            self.update_param(member, position, |param| param.default = Some(value.clone()));
        }
    }

    fn default_value(&self, scope: &Scope, param: &Param, value: &syntax::Expr) -> Constant {
        let reported = self.sink().len();
        let bound = self.bind_value(scope.clone(), value, &param.ty);
        let mut sink = self.sink();
        for no_conversion in
            sink[reported..].iter_mut().filter(|error| matches!(error.code, DiagnosticCode::Roslyn(29 | 37 | 266)))
        {
            no_conversion.code = DiagnosticCode::Roslyn(1750);
        }
        default_constant(scope, param, &bound, &mut sink)
    }

    /// Changes a parameter of a method, or of an indexer and its accessors.
    pub(super) fn update_param(&mut self, member: MemberId, position: usize, update: impl Fn(&mut Param)) {
        for method in self.symbols.member_methods(member).into_iter().flatten() {
            self.symbols.output.method_mut(method).params.get_mut(position).map(&update);
        }
        if let MemberId::Property(id) = member {
            self.symbols.output.properties.get_mut(id.index).params.get_mut(position).map(&update);
        }
    }
}

fn largest_value(integer: Primitive) -> i128 {
    (1 << (8 * integer.size() - u32::from(!integer.is_unsigned()))) - 1
}
