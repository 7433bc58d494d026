//! The arguments that a call leaves out: default values, and what the compiler knows of the caller.

use claret_il::AttributeValue;

use super::arguments::COMPILER_SERVICES;
use super::*;
use crate::declarations::{DEFAULT_VALUE, OPTIONAL};

impl Binder<'_> {
    pub(super) fn add_defaults(&mut self, candidate: &Candidate, arguments: &mut Vec<Argument>, span: Span) {
        let declared = &candidate.params;
        let is_in_order = arguments.is_sorted_by_key(|argument| argument.parameter);
        for (parameter, param) in (0..).zip(declared.iter()) {
            if arguments.iter().all(|argument| argument.parameter != parameter) {
                let ty = candidate.instantiate(&param.ty);
                let value = match self.caller_information(param, declared, arguments, span) {
                    Some(value) => self.convert(value.into(), &ty),
                    None => self.default_argument(param, ty, span),
                };
                arguments.push(Argument { value, ref_kind: param.ref_kind, parameter });
            }
        }
        if is_in_order {
            arguments.sort_by_key(|argument| argument.parameter);
        }
    }

    fn default_argument(&mut self, param: &Param, ty: Type, span: Span) -> Expr {
        let find = |name| self.symbols.find_attribute(&param.attributes, name);
        match find(DEFAULT_VALUE).and_then(|attribute| attribute.arguments.first()) {
            Some(AttributeValue::Constant(own, value)) if *value != Constant::Null => {
                self.convert(Expr::new(ExprKind::Constant(value.clone()), own.clone(), span).into(), &ty)
            }
            None if ty == Type::OBJECT && find(OPTIONAL).is_some() => {
                let missing = self.core_type("System.Reflection.Missing", &[], span);
                let field = self.required(self.symbols.field_named(&missing, "Value"), span);
                field.map_or_else(
                    || error_expr(span),
                    |field| self.convert_value(self.field_expr(None, field, span), &ty, false),
                )
            }
            _ => self.constant_as(param.default.as_ref(), ty, span),
        }
    }

    /// A parameter's default, whose own type is the parameter's unless that is nullable or boxes it.
    fn constant_as(&mut self, constant: Option<&Constant>, ty: Type, span: Span) -> Expr {
        let own = match constant {
            None | Some(Constant::Null) => return self.default_value(ty, span),
            _ if self.scope.is_value_type(&ty) => strip_nullable(&ty).clone(),
            Some(Constant::String(_)) => Type::STRING,
            Some(Constant::Bool(_)) => Type::BOOL,
            Some(Constant::Integer(_)) => Type::I32,
            Some(Constant::F32(_)) => Type::F32,
            Some(Constant::F64(_)) => Type::F64,
            Some(Constant::Decimal { .. }) => Type::DECIMAL,
        };
        let value = Expr::new(ExprKind::Constant(constant.cloned().unwrap_or(Constant::Null)), own, span);
        self.convert_value(value, &ty, false)
    }

    fn caller_information(&self, param: &Param, declared: &[Param], given: &[Argument], span: Span) -> Option<Expr> {
        let file = self.sources.get(span.file.index());
        param.attributes.iter().find_map(|attribute| {
            let def =
                Some(self.symbols.type_def(attribute.ty.id()?)).filter(|def| def.namespace == COMPILER_SERVICES)?;
            match def.name.as_str() {
                "CallerLineNumberAttribute" => Some(Expr::int(file?.line(span.start) as i32, span)),
                "CallerFilePathAttribute" => Some(Expr::string(file?.path(), span)),
                "CallerMemberNameAttribute" => Some(Expr::string(&self.caller_member_name()?, span)),
                "CallerArgumentExpressionAttribute" => {
                    let name = attribute_strings(&attribute.arguments).pop()?;
                    let argument =
                        given.iter().find(|argument| declared[usize::from(argument.parameter)].name == name)?;
                    (argument.value.span != span).then_some(Expr::string(file?.slice(argument.value.span), span))
                }
                _ => None,
            }
        })
    }

    fn caller_member_name(&self) -> Option<Name> {
        let name = self.member_name.clone().or_else(|| Some(self.symbols.method_def(self.method?).name.clone()))?;
        let is_accessor = self.member_name.is_none()
            && self.symbols.method_def(self.method?).flags.contains(MemberFlags::SPECIAL_NAME);
        let simple =
            name.rsplit_once('.').filter(|(qualifier, _)| !qualifier.is_empty()).map_or(&*name, |(_, simple)| simple);
        let accessed = ["get_", "set_", "add_", "remove_"].iter().find_map(|prefix| simple.strip_prefix(prefix));
        Some(accessed.filter(|_| is_accessor).unwrap_or(simple).into())
    }
}
