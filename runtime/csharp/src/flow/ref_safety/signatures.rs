//! A method that stands in for another (through a delegate, as an override, or for an interface) may not let out a
//! parameter that the other's callers were promised stays in.

use claret_il::{Metadata, MethodId, MethodRef, Name, Param, RefKind, Type};

use super::lifetimes::CALLER;
use super::{Checker, parameter};
use crate::bound::{Callee, Expr, ExprKind};
use crate::symbols::Scope;

/// Whether an override or implementation lets out a parameter further than `promised` does.
pub fn widens_scope(scope: &Scope, own: MethodId, promised: &MethodRef) -> bool {
    let definition = scope.method_def(own);
    let writes_receiver = !definition.is_static() && scope.is_ref_struct(&scope.self_type(definition.owner));
    unscoped_parameter(scope, promised, writes_receiver, &definition.params).is_some()
}

/// The first of `actual` that can go further than the parameter of `promised` that it stands for.
fn unscoped_parameter<'p>(
    scope: &Scope,
    promised: &MethodRef,
    writes_receiver: bool,
    actual: &'p [Param],
) -> Option<&'p Name> {
    let definition = scope.method_def(promised.id);
    let is_ref_struct = |ty: &Type| scope.is_ref_struct(&promised.instantiate(ty));
    let is_written = |param: &Param| matches!(param.ref_kind, RefKind::Ref | RefKind::Out) && is_ref_struct(&param.ty);
    let returns_reference = definition.return_ref != RefKind::Value || is_ref_struct(&definition.returns);
    let mut pairs = definition.params.iter().zip(actual).enumerate();
    pairs.find_map(|(position, (expected, param))| {
        let (before, after) = (parameter(expected), parameter(param));
        let goes_further =
            after.reference < before.reference || after.value < before.value && is_ref_struct(&expected.ty);
        let stores_in_itself = after.reference == CALLER;
        let has_outlet = returns_reference
            || writes_receiver
            || definition
                .params
                .iter()
                .enumerate()
                .any(|(other, it)| is_written(it) && (other != position || stores_in_itself));
        (goes_further && has_outlet).then_some(&param.name)
    })
}

impl Checker<'_> {
    pub(super) fn check_delegate(&mut self, expr: &Expr) {
        let params = match &expr.kind {
            ExprKind::Lambda(function) => &self.body.signature(function.id).params,
            ExprKind::Delegate { callee: Callee::Local(function, _), .. } => &self.body.signature(*function).params,
            ExprKind::Delegate { callee: Callee::Method(method), .. } => {
                &self.scope.symbols.method_def(method.id).params
            }
            _ => return,
        };
        let Some(method) = &self.scope.delegate_invoke(&expr.ty) else { return };
        // An extension's receiver is no parameter of the delegate.
        let own = &params[params.len().saturating_sub(self.scope.method_def(method.id).params.len())..];
        if let Some(name) = unscoped_parameter(&self.scope, method, false, own) {
            self.error(8986, expr.span, format!("'{name}' must be as scoped as the delegate's parameter is"));
        }
    }
}
