//! An `out` type parameter is only given out, and an `in` one only taken in.

use super::*;

/// Which way values of a type pass, at some place in a signature.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Out,
    In,
    Both,
}

impl Flow {
    fn through(self, variance: Variance) -> Flow {
        match (variance, self) {
            (Variance::Invariant, _) | (_, Flow::Both) => Flow::Both,
            (Variance::Out, _) => self,
            (Variance::In, Flow::Out) => Flow::In,
            (Variance::In, Flow::In) => Flow::Out,
        }
    }

    fn passed(self, ref_kind: RefKind) -> Flow {
        if ref_kind == RefKind::Value { self } else { Flow::Both }
    }
}

impl Declarations<'_> {
    pub(super) fn check_base_variance(&self, scope: &Scope, base: &Type, span: Span) {
        self.check_flow(scope, base, Flow::Out, span);
    }

    pub(super) fn check_member_variance(&self, member: &SourceMember, scope: &Scope) {
        let flags = scope.member_flags(member.id);
        let mut generics = scope.container.into_iter().flat_map(|owner| &self.type_def(owner).generics);
        let is_dispatched = !flags.contains(MemberFlags::STATIC) || flags.contains(MemberFlags::VIRTUAL);
        if generics.all(|param| param.variance == Variance::Invariant) || !is_dispatched {
            return;
        }
        for method in scope.member_methods(member.id).into_iter().flatten().map(|id| self.method_def(id)) {
            let span = member.syntax.span;
            self.check_flow(scope, &method.returns, Flow::Out.passed(method.return_ref), span);
            method
                .params
                .iter()
                .for_each(|param| self.check_flow(scope, &param.ty, Flow::In.passed(param.ref_kind), span));
            method
                .generics
                .iter()
                .flat_map(|param| &param.bounds)
                .for_each(|bound| self.check_flow(scope, bound, Flow::In, span));
        }
    }

    fn check_flow(&self, scope: &Scope, ty: &Type, flow: Flow, span: Span) {
        match ty {
            Type::Named(id, args) => {
                for (param, arg) in self.type_def(*id).generics.iter().zip(args.iter()) {
                    self.check_flow(scope, arg, flow.through(param.variance), span);
                }
            }
            Type::Array(element, _) | Type::ByRef(element) => self.check_flow(scope, element, flow, span),
            Type::TypeParam(_) | Type::MethodParam(_) => {
                let variance = scope.type_param(ty).map_or(Variance::Invariant, |param| param.variance);
                let fault = first_fault! {
                    variance == Variance::Out && flow != Flow::Out
                        => (1961, "is covariant, so it cannot be taken in here"),
                    variance == Variance::In && flow != Flow::In
                        => (1961, "is contravariant, so it cannot be given out here"),
                };
                self.reject(span, || scope.display(ty), fault);
            }
        }
    }
}
