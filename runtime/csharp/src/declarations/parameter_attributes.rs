//! The attributes that change what a parameter means, and the rules on where they fit.

use super::*;
use crate::binding::{attribute_strings, strip_nullable};

pub const OPTIONAL: &str = "System.Runtime.InteropServices.OptionalAttribute";
pub const DEFAULT_VALUE: &str = "System.Runtime.InteropServices.DefaultParameterValueAttribute";
const UNSCOPED_REF: &str = "System.Diagnostics.CodeAnalysis.UnscopedRefAttribute";

/// Brings a parameter's flags and default into line with the attributes that it has so far.
pub fn apply_parameter_attributes(symbols: &Symbols, param: &mut Param) {
    let find = |name| symbols.find_attribute(&param.attributes, name);
    if find(UNSCOPED_REF).is_some() {
        param.flags |= ParamFlags::UNSCOPED_REF;
    }
    if find(OPTIONAL).is_some() {
        // A value of another type is converted at each call, which reads it from the attribute.
        param.default = Some(match find(DEFAULT_VALUE).and_then(|attribute| attribute.arguments.first()) {
            Some(AttributeValue::Constant(ty, value)) if ty == strip_nullable(&param.ty) => value.clone(),
            _ => Constant::Null,
        });
    }
}

impl Declarations<'_> {
    /// `name` is that of the attribute's class, without `System.` and `Attribute`.
    pub(super) fn check_parameter_attribute(
        &self,
        member: MemberId,
        position: usize,
        name: &str,
        attribute: &Attribute,
        span: Span,
    ) {
        let params = self.symbols.member_params(member);
        let (param, scope) =
            (&params[position], self.symbols.scope(ImportsId::GLOBAL, self.symbols.member_owner(member)));
        let is_by_value = param.ref_kind == RefKind::Value;
        let fault = match name.rsplit('.').next().unwrap_or(name) {
            "CallerLineNumber" => caller_fault(&scope, param, Type::I32, [4020, 4017]),
            "CallerFilePath" => caller_fault(&scope, param, Type::STRING, [4021, 4018]),
            "CallerMemberName" => caller_fault(&scope, param, Type::STRING, [4022, 4019]),
            "CallerArgumentExpression" => caller_fault(&scope, param, Type::STRING, [8964, 8959]),
            "DefaultParameterValue" => self.default_value_fault(scope, param, attribute),
            "UnscopedRef" => first_fault! {
                is_by_value && !param.flags.contains(ParamFlags::PARAMS) => (9063, "is not scoped to begin with"),
                !is_by_value && param.flags.contains(ParamFlags::SCOPED)
                    => (9066, "cannot be both scoped and unscoped"),
            },
            "InterpolatedStringHandlerArgument" => {
                let is_parameter = |name: &String| name.is_empty() || params.iter().any(|other| other.name == name);
                first_fault! {
                    !scope.is_string_handler(&param.ty) => (8946, "is not an interpolated string handler"),
                    !attribute_strings(&attribute.arguments).iter().all(is_parameter)
                        => (8945, "asks for the argument of a parameter that does not exist"),
                }
            }
            "In" => (param.ref_kind == RefKind::Out).then_some((36, "is 'out', so it cannot be [In]")),
            "ParamArray" => Some((674, "should say 'params' in place of this attribute")),
            _ => None,
        };
        self.reject(span, || param.name.to_string(), fault);
    }

    fn default_value_fault(&self, scope: Scope, param: &Param, attribute: &Attribute) -> Option<(u16, &'static str)> {
        let fits = match attribute.arguments.first() {
            Some(AttributeValue::Constant(_, Constant::Null)) => !scope.is_non_nullable_value_type(&param.ty),
            Some(AttributeValue::Constant(ty, _)) => self.binder(scope, None).type_converts(ty, &param.ty),
            _ => return Some((1910, "can have only a constant for its default")),
        };
        (!fits).then_some((1908, "cannot hold this default value"))
    }
}

fn caller_fault(
    scope: &Scope,
    param: &Param,
    given: Type,
    [required, mistyped]: [u16; 2],
) -> Option<(u16, &'static str)> {
    let holds_any_int =
        |ty: &Type| *ty == Type::DECIMAL || ty.primitive().is_some_and(|number| number >= Primitive::I32);
    let fits = scope.is_subtype(&given, &param.ty) || given == Type::I32 && holds_any_int(strip_nullable(&param.ty));
    first_fault! {
        !fits => (mistyped, "cannot hold what its attribute gives it"),
        param.default.is_none() => (required, "is given by the compiler, so it must be optional"),
    }
}
