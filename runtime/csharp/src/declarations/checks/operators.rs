//! The rules on the declarations of operators and conversions.

use super::*;
use crate::binding::strip_nullable;
use crate::declarations::members::Site;
use crate::declarations::signatures::RefMatch;
use crate::syntax::{BinaryOp, OperatorDecl, OperatorKind};

/// The operators that are declared in pairs.
const PAIRS: [[&str; 2]; 4] = [
    ["op_Equality", "op_Inequality"],
    ["op_LessThan", "op_GreaterThan"],
    ["op_LessThanOrEqual", "op_GreaterThanOrEqual"],
    ["op_True", "op_False"],
];

impl Declarations<'_> {
    pub(in crate::declarations) fn check_operator(&self, site: Site, decl: &OperatorDecl, def: &MethodDef) {
        use OperatorKind::*;
        let (scope, span) = (site.scope(&self.symbols), decl.method.name.span);
        if def.flags.contains(MemberFlags::EXPLICIT_IMPLEMENTATION)
            || def.params.iter().any(|param| is_error(&param.ty))
            || is_error(&def.returns)
        {
            return;
        }
        let own = site.block.map_or_else(|| scope.self_type(site.owner), |block| block.receiver.ty.clone());
        // An interface's operators may take a type parameter that stands for the implementing type.
        let is_own = |ty: &Type| {
            *ty == own
                || *strip_nullable(ty) == own
                || scope.is_interface(&own) && scope.type_param(strip_nullable(ty)).is_some()
        };
        let takes_own = |count| def.params.iter().take(count).any(|param| is_own(&param.ty));
        let is_assignment = matches!(decl.kind, CompoundAssign(_) | IncrementAssign | DecrementAssign);
        let is_shift =
            matches!(decl.kind, Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::UnsignedShiftRight));
        let is_equality = matches!(decl.kind, Binary(BinaryOp::Equal | BinaryOp::NotEqual));
        let is_step = matches!(decl.kind, Increment | Decrement);
        let steps_to_itself = || def.params.first().is_some_and(|param| scope.is_subtype(&def.returns, &param.ty));
        let fault = first_fault! {
            site.block.is_none() && scope.is_static_class(&own)
                => (715, "is an operator, which a static class cannot have"),
            is_equality && scope.is_interface(&own) && site.block.is_none() && !def.flags.contains(MemberFlags::VIRTUAL)
                => (567, "must be abstract or virtual in an interface"),
            decl.is_checked && decl.kind == Implicit => (9024, "is implicit, so it cannot be checked"),
            decl.is_checked && !decl.kind.can_be_checked() => (9023, "cannot overflow, so it cannot be checked"),
            site.block.is_some() && matches!(decl.kind, Implicit | Explicit)
                => (9282, "is a conversion, which an extension cannot be"),
            is_assignment && site.block.is_some_and(|block| block.receiver.ref_kind == RefKind::Value)
                && scope.is_value_type(&own) => (9322, "changes a struct, so its receiver must be 'ref'"),
            is_assignment && def.is_static() => (106, "changes its operand, so it cannot be static"),
            is_assignment && def.access != Access::Public => (9308, "must be public"),
            is_assignment && def.returns != Type::VOID => (9310, "must return 'void'"),
            !is_assignment && (!def.is_static() || def.access != Access::Public) => (558, "must be public and static"),
            !is_assignment && def.returns == Type::VOID => (590, "must return a value"),
            def.params.iter().any(|param| matches!(param.ref_kind, RefKind::Ref | RefKind::Out)) && site.block.is_none()
                => (631, "cannot take 'ref' or 'out' parameters"),
            matches!(decl.kind, Unary(_) | True | False) && !takes_own(1)
                => (562, "must take the type that declares it"),
            matches!(decl.kind, True | False) && def.returns != Type::BOOL => (215, "must return 'bool'"),
            is_step && !takes_own(1) => (559, "must take the type that declares it"),
            is_step && !steps_to_itself() => (448, "must return the type that it takes, or one derived from that"),
            is_shift && !takes_own(1) => (564, "must take the type that declares it first"),
            matches!(decl.kind, Binary(_)) && !takes_own(2) => (563, "must take the type that declares it on one side"),
        };
        let is_wrong = self.reject(span, || self.sources[span.file.index()].slice(span).to_owned(), fault);
        if !is_wrong
            && matches!(decl.kind, Implicit | Explicit)
            && let [param] = def.params.as_slice()
        {
            self.check_conversion(&scope, [&param.ty, &def.returns], &is_own, span);
        }
    }

    fn check_conversion(&self, scope: &Scope, [from, to]: [&Type; 2], is_own: &dyn Fn(&Type) -> bool, span: Span) {
        let [own, other] = if is_own(from) { [from, to] } else { [to, from] }.map(strip_nullable);
        let are_named = own.id().is_some() && other.id().is_some() && own != other;
        let fault = first_fault! {
            scope.is_interface(own) || scope.is_interface(other)
                => (552, "cannot be defined: it involves an interface"),
            !is_own(from) && !is_own(to) => (556, "cannot be defined here: neither is the enclosing type"),
            own == other && own.id().is_some() && !scope.is_compiling_core()
                => (555, "cannot be defined: the types are the same"),
            are_named && scope.derives_from(own, other) => (553, "cannot be defined: one is a base class of the other"),
            are_named && scope.derives_from(other, own) => (554, "cannot be defined: one derives from the other"),
        };
        self.reject(span, || format!("{} to {}", scope.display(from), scope.display(to)), fault);
    }

    pub(super) fn check_operator_pairs(&self, ty: &SourceType) {
        let own = Type::Named(ty.id, TypeArgs::EMPTY);
        for member in
            ty.members.iter().filter(|member| self.symbols.member_flags(member.id).contains(MemberFlags::SPECIAL_NAME))
        {
            let name = self.symbols.member_name(member.id);
            let (code, partner) = match name.strip_prefix("op_Checked") {
                Some(unchecked) => (9025, format!("op_{unchecked}")),
                None => match PAIRS.iter().find(|pair| pair.contains(&name.as_str())) {
                    Some(pair) => (216, pair[usize::from(*name == pair[0])].to_owned()),
                    None => continue,
                },
            };
            let operator = Member { id: member.id, type_args: TypeArgs::EMPTY };
            let matches = |other: &Member| {
                self.same_parameters(&operator, other, RefMatch::Loose)
                    && self.symbols.member_type(other) == self.symbols.member_type(&operator)
            };
            let is_alone = !self.namesakes(&own, &partner, member.id).iter().any(matches);
            let fault = is_alone.then_some((code, "needs its matching operator to be declared too"));
            self.reject_member(member.id, member.syntax.span, fault);
        }
    }
}
