//! The operators that types and extension blocks declare.

use syntax::OperatorKind;

use super::*;
use crate::binding::calls::{Demands, Extended};

impl<'a> Binder<'a> {
    /// The names of an operator's methods. In a checked context, the checked one comes first.
    pub(super) fn operator_names(&self, kind: OperatorKind) -> impl Iterator<Item = Name> + use<> {
        (self.is_checked() && kind.can_be_checked())
            .then(|| kind.method_name(true))
            .into_iter()
            .chain([kind.method_name(false)])
    }

    /// Chooses among the operators of the operands' types. For each, those of its nearest class that apply count.
    pub(super) fn choose_user_operator(&mut self, kind: OperatorKind, operands: &[&Operand<'a>]) -> Chosen {
        let mut found: Vec<Overload> = Vec::new();
        for ty in operands.iter().filter_map(|operand| operand.ty()).map(strip_nullable) {
            if !self.may_declare_operators(ty) {
                continue;
            }
            let mut owners: Vec<Type> = Vec::new();
            for owner in self.scope.searched_types(ty) {
                if owners.iter().any(|nearer| self.scope.hides_members_of(nearer, &owner))
                    || !self.may_declare_operators(&owner)
                {
                    continue;
                }
                let mut overloads = self.declared_operators(kind, &owner, ty, operands.len());
                self.add_lifted(
                    &mut overloads,
                    operands,
                    matches!(kind, OperatorKind::Binary(op) if builtin::is_comparison(op)),
                );
                overloads.retain(|overload| self.takes(overload, operands).is_some());
                owners.extend((!overloads.is_empty()).then_some(owner));
                overloads.retain(|overload| {
                    !found.iter().any(|known| known.code == overload.code && known.is_lifted == overload.is_lifted)
                });
                found.extend(overloads);
            }
        }
        self.choose(found, operands)
    }

    fn declared_operators(&self, kind: OperatorKind, owner: &Type, operand: &Type, count: usize) -> Vec<Overload> {
        let mut overloads: Vec<Overload> = Vec::new();
        for method in self.operator_names(kind).flat_map(|name| self.symbols.declared_methods(owner, &name)) {
            let def = self.symbols.method_def(method.id);
            let constrained = def.flags.contains(MemberFlags::VIRTUAL).then(|| operand.clone());
            let is_reachable = constrained.as_ref().is_none_or(|ty| self.scope.type_param(ty).is_some());
            let operands = def.params.iter().map(|param| method.instantiate(&param.ty));
            let overload = Overload::new(
                OperatorCode::Method(method.clone(), constrained),
                operands,
                self.symbols.return_type(&method),
            );
            let is_operator =
                def.is_static() && def.flags.contains(MemberFlags::SPECIAL_NAME) && def.params.len() == count;
            if is_operator && is_reachable && overloads.iter().all(|checked| checked.operands != overload.operands) {
                overloads.push(overload);
            }
        }
        overloads
    }

    /// Chooses among the operators of extension blocks for the operands' types, once no other applies.
    pub(super) fn choose_extension_operator(&mut self, kind: OperatorKind, operands: &[&Operand<'a>]) -> Chosen {
        let types = operands.iter().filter_map(|operand| operand.ty()).map(strip_nullable);
        for (name, extended) in
            self.operator_names(kind).flat_map(|name| types.clone().map(move |ty| (name.clone(), ty)))
        {
            let receiver = Operand::of_type(extended.clone(), operands[0].span());
            let stand_ins =
                operands.iter().map(|operand| operand.stand_in().unwrap_or(Operand::Default(operand.span())));
            let args: Vec<Arg> = [receiver].into_iter().chain(stand_ins).map(Arg::from).collect();
            let resolved = self.resolve_extension(&name, Extended::Type, true, &args, Demands::default());
            let Some(method) = resolved.ok().and_then(|chosen| chosen.candidate.method()) else { continue };
            let params = self.delegate_inputs(&method).into_iter().map(|(ty, _)| ty);
            let mut overloads = vec![Overload::new(
                OperatorCode::Method(method.clone(), None),
                params,
                self.symbols.return_type(&method),
            )];
            self.add_lifted(
                &mut overloads,
                operands,
                matches!(kind, OperatorKind::Binary(op) if builtin::is_comparison(op)),
            );
            return self.choose(overloads, operands);
        }
        Chosen::None
    }

    /// The first choice that the operands' types, the language and extensions offer, in that order.
    pub(super) fn choose_operator(
        &mut self,
        kind: OperatorKind,
        operands: &[&Operand<'a>],
        builtin: impl FnOnce(&Self) -> Vec<Overload>,
    ) -> Chosen {
        let mut chosen = self.choose_user_operator(kind, operands);
        if matches!(chosen, Chosen::None) {
            chosen = self.choose(builtin(self), operands);
        }
        if matches!(chosen, Chosen::None) { self.choose_extension_operator(kind, operands) } else { chosen }
    }

    /// Calls `operator true` or `operator false`, if the value's type has it.
    pub(super) fn call_truth_operator(
        &mut self,
        kind: OperatorKind,
        value: Operand<'a>,
    ) -> Result<Expr, Box<Operand<'a>>> {
        let Chosen::One(Overload {
            code: OperatorCode::Method(method, constrained), operands, is_lifted: false, ..
        }) = self.choose_operator(kind, &[&value], |_| Vec::new())
        else {
            return Err(Box::new(value));
        };
        let value = self.convert(value, &operands[0]);
        let span = value.span;
        Ok(self.call(constrained.map_or(Receiver::None, Receiver::Constrained), method, vec![value], span))
    }

    /// Converts to `bool`, or failing that asks `operator true`.
    pub fn convert_to_condition(&mut self, operand: Operand<'a>) -> Expr {
        if self.converts(&operand, &Type::BOOL) {
            return self.convert(operand, &Type::BOOL);
        }
        self.call_truth_operator(OperatorKind::True, operand)
            .unwrap_or_else(|operand| self.convert(*operand, &Type::BOOL))
    }

    /// Calls an instance operator such as `void operator +=(int x)`, if the target is a variable with one that applies.
    pub(super) fn call_in_place_operator(
        &mut self,
        kind: OperatorKind,
        target: Expr,
        mut args: Vec<Arg<'a>>,
        span: Span,
    ) -> Result<Expr, Box<(Expr, Vec<Arg<'a>>)>> {
        if !self.may_declare_operators(&target.ty) || !self.is_writable_variable(&target) {
            return Err(Box::new((target, args)));
        }
        for name in self.operator_names(kind) {
            let methods =
                self.scope.searched_types(&target.ty).flat_map(|owner| self.symbols.declared_methods(&owner, &name));
            let methods = methods
                .filter(|method| !self.symbols.method_def(method.id).flags.contains(MemberFlags::OVERRIDE))
                .collect();
            let receiver = GroupReceiver::Value(Expr::new(ExprKind::Default, target.ty.clone(), span));
            let group = MethodGroup::new(receiver, Ident { name, span }, methods, span);
            let count = args.len();
            let applies = self.resolve_group(&group, &mut args, Demands::default(), true).is_ok();
            args.drain(..args.len() - count);
            if applies {
                return Ok(self.with_receiver(target, |binder, variable| {
                    let group = MethodGroup { receiver: GroupReceiver::Value(variable.clone()), ..group };
                    sequence(vec![binder.call_group(group, args, true, span)], variable)
                }));
            }
        }
        Err(Box::new((target, args)))
    }
}
