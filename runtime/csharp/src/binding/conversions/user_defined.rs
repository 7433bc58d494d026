//! Conversions by `implicit` and `explicit` operators.

use super::*;

#[derive(Clone, Debug, PartialEq)]
pub struct UserConversion {
    method: MethodRef,
    /// The type parameter through which an interface's operator is reached.
    constrained: Option<Type>,
    from: Type,
    to: Type,
    /// The operator takes the `T` of `from`, and null gives null.
    is_lifted: bool,
    /// How many of `from` and `to` are nullable where the operator's own types are not. Fewer is better.
    widenings: u8,
}

pub enum UserLookup {
    NotFound,
    Found(UserConversion),
    Ambiguous,
}

impl<'a> Binder<'a> {
    pub(super) fn find_user_conversion(&mut self, operand: &Operand<'a>, to: &Type, is_explicit: bool) -> UserLookup {
        let is_function = matches!(operand, Operand::Lambda(..) | Operand::Group(_));
        let is_literal = matches!(operand, Operand::Null(_) | Operand::Tuple { .. });
        if operand.ty().is_none() && !is_literal && !(is_function && is_explicit) {
            return UserLookup::NotFound;
        }
        let mut candidates = Vec::new();
        for (method, constrained) in self.conversion_operators(operand.ty(), to, is_explicit) {
            candidates.extend(self.applicable_conversion(method, constrained, operand, to, is_explicit));
        }
        if candidates.len() < 2 {
            return candidates.pop().map_or(UserLookup::NotFound, UserLookup::Found);
        }
        let source = self.most_specific_source(&candidates, operand);
        let target = self.most_specific_target(&candidates, to);
        candidates
            .retain(|candidate| Some(&candidate.from) == source.as_ref() && Some(&candidate.to) == target.as_ref());
        let fewest = candidates.iter().map(|candidate| candidate.widenings).min();
        candidates.retain(|candidate| Some(candidate.widenings) == fewest);
        match (candidates.pop(), candidates.is_empty()) {
            (Some(only), true) => UserLookup::Found(only),
            _ => UserLookup::Ambiguous,
        }
    }

    /// The operators of both types and their base classes. A checked operator replaces its unchecked twin.
    fn conversion_operators(
        &self,
        from: Option<&Type>,
        to: &Type,
        is_explicit: bool,
    ) -> Vec<(MethodRef, Option<Type>)> {
        let mut found: Vec<(MethodRef, Option<Type>)> = Vec::new();
        let is_between_spans = span_element(to).is_some()
            && from.is_some_and(|from| matches!(from, Type::Array(_, 1)) || span_element(from).is_some());
        if is_between_spans || self.symbols.is_interface(to) || from.is_some_and(|from| self.symbols.is_interface(from))
        {
            return found;
        }
        let names: &[&str] = match (is_explicit, self.is_checked()) {
            (false, _) => &["op_Implicit"],
            (true, false) => &["op_Explicit", "op_Implicit"],
            (true, true) => &["op_CheckedExplicit", "op_Explicit", "op_Implicit"],
        };
        let shape = |method: &MethodRef| {
            let def = self.symbols.method_def(method.id);
            (self.symbols.method_owner(method), def.params.first().map(|param| &param.ty), &def.returns)
        };
        for ty in from.into_iter().chain([to]).map(strip_nullable).filter(|ty| self.may_declare_operators(ty)) {
            for owner in self.scope.searched_types(ty).filter(|owner| self.may_declare_operators(owner)) {
                for method in names.iter().flat_map(|name| self.symbols.declared_methods(&owner, name)) {
                    if shape(&method).1.is_some() && !found.iter().any(|(other, _)| shape(other) == shape(&method)) {
                        found.push((method, self.symbols.is_interface(&owner).then(|| ty.clone())));
                    }
                }
            }
        }
        found
    }

    /// The operators of primitives, `decimal` and `string` count as the language's own.
    pub fn may_declare_operators(&self, ty: &Type) -> bool {
        ty.primitive().is_none()
            && !matches!(
                ty,
                Type::Array(..) | Type::Named(core::OBJECT | core::VALUE_TYPE | core::STRING | core::DECIMAL, _)
            )
            && self.symbols.enum_underlying(ty).is_none()
    }

    fn applicable_conversion(
        &mut self,
        method: MethodRef,
        constrained: Option<Type>,
        operand: &Operand<'a>,
        target: &Type,
        is_explicit: bool,
    ) -> Option<UserConversion> {
        let from = method.instantiate(&self.symbols.method_def(method.id).params[0].ty);
        let to = self.symbols.return_type(&method);
        let takes = |binder: &mut Self, from: &Type| {
            binder.encompasses_operand(from, operand, is_explicit)
                || is_explicit && operand.ty().is_some_and(|source| binder.encompasses(source, from))
        };
        let gives = |binder: &mut Self, to: &Type| {
            binder.encompasses(target, to) || is_explicit && binder.encompasses(to, target)
        };
        let lifted_to = if self.scope.is_non_nullable_value_type(&to) && !self.scope.is_ref_struct(&to) {
            nullable_of(to.clone())
        } else {
            to.clone()
        };
        let lifts = operand.ty().is_some_and(|source| source.is(core::NULLABLE))
            && self.scope.is_non_nullable_value_type(&from)
            && self.scope.accepts_null(target);
        let widens_result = u8::from(lifted_to != to);
        if lifts && takes(self, &nullable_of(from.clone())) && gives(self, &lifted_to) {
            return Some(UserConversion {
                method,
                constrained,
                from: nullable_of(from),
                to: lifted_to,
                is_lifted: true,
                widenings: 1 + widens_result,
            });
        }
        // An operator that gives a `T` competes for a `T?` as if it gave that.
        let (to, widenings) = if target.is(core::NULLABLE) { (lifted_to, widens_result) } else { (to, 0) };
        let source_as_value = operand.ty().and_then(Type::nullable_value).filter(|_| is_explicit);
        let takes_unwrapped = source_as_value.is_some_and(|source| self.encompasses(&from, source));
        ((takes_unwrapped || takes(self, &from)) && gives(self, &to)).then_some(UserConversion {
            method,
            constrained,
            from,
            to,
            is_lifted: false,
            widenings,
        })
    }

    fn encompasses(&mut self, wide: &Type, narrow: &Type) -> bool {
        !self.symbols.is_interface(wide)
            && !self.symbols.is_interface(narrow)
            && self.standard_implicit(narrow, wide).is_some()
    }

    /// Only a cast lets a function or an interpolated string become what an operator takes.
    fn encompasses_operand(&mut self, wide: &Type, operand: &Operand<'a>, is_explicit: bool) -> bool {
        use ConversionKind::{Formattable, FunctionType, Handler, ZeroToEnum};
        !self.symbols.is_interface(wide)
            && match self.classify_builtin(operand, wide) {
                None | Some(ZeroToEnum | FunctionType) => false,
                Some(Handler | Formattable) => is_explicit,
                Some(_) => true,
            }
    }

    fn most_specific_source(&mut self, candidates: &[UserConversion], operand: &Operand<'a>) -> Option<Type> {
        let all: Vec<&Type> = candidates.iter().map(|candidate| &candidate.from).collect();
        if let Some(exact) = operand.ty().filter(|source| all.contains(source)) {
            return Some(exact.clone());
        }
        let wider: Vec<&Type> = all.iter().copied().filter(|ty| self.encompasses_operand(ty, operand, true)).collect();
        if wider.is_empty() { self.widest(&all) } else { self.narrowest(&wider) }
    }

    fn most_specific_target(&mut self, candidates: &[UserConversion], target: &Type) -> Option<Type> {
        let all: Vec<&Type> = candidates.iter().map(|candidate| &candidate.to).collect();
        let narrower: Vec<&Type> = all.iter().copied().filter(|ty| self.encompasses(target, ty)).collect();
        if narrower.is_empty() { self.narrowest(&all) } else { self.widest(&narrower) }
    }

    fn widest(&mut self, types: &[&Type]) -> Option<Type> {
        types.iter().copied().find(|ty| types.iter().all(|other| self.encompasses(ty, other))).cloned()
    }

    fn narrowest(&mut self, types: &[&Type]) -> Option<Type> {
        types.iter().copied().find(|ty| types.iter().all(|other| self.encompasses(other, ty))).cloned()
    }

    pub(super) fn apply_user_conversion(
        &mut self,
        operand: Operand<'a>,
        conversion: &UserConversion,
        to: &Type,
    ) -> Expr {
        let span = operand.span();
        let argument = match self.classify_builtin(&operand, &conversion.from) {
            Some(kind) if !matches!(operand, Operand::Tuple { .. }) => {
                self.apply_conversion(operand, kind, &conversion.from)
            }
            _ => self.convert_structure(operand, &conversion.from, true),
        };
        self.check_obsolete(MemberId::Method(conversion.method.id), span);
        let call = |binder: &mut Self, argument: Expr| {
            let receiver = conversion.constrained.clone().map_or(Receiver::None, Receiver::Constrained);
            let result = binder.call(receiver, conversion.method.clone(), vec![argument], span);
            binder.convert_value(result, to, true)
        };
        if conversion.is_lifted { self.if_not_null(argument, call, None) } else { call(self, argument) }
    }
}
