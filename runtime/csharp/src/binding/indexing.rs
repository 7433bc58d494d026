//! Element access: arrays, inline arrays and indexers.

use super::calls::{CallKind, CallSite, Demands, Target, Unresolved};
use super::ranges::{INDEX, RANGE};
use super::*;

impl<'a> Binder<'a> {
    pub(super) fn bind_element_access(
        &mut self,
        receiver: &'a syntax::Expr,
        args: &'a [syntax::Argument],
        span: Span,
    ) -> Expr {
        let receiver = match receiver.kind {
            syntax::ExprKind::Base => self.bind_base(receiver.span),
            _ => match self.bind_operand(receiver) {
                typed if typed.ty().is_some() || matches!(typed, Operand::Collection(..) | Operand::Choice(_)) => {
                    self.natural(typed)
                }
                typeless => self.fail(21, span, format!("'{}' cannot be indexed", self.describe(&typeless))),
            },
        };
        let args = self.bind_arguments(args);
        self.index(receiver, args, span)
    }

    /// `receiver[args]`. An indexer in the result is not yet known to be readable.
    pub fn index(&mut self, receiver: Expr, mut args: Vec<Arg<'a>>, span: Span) -> Expr {
        if is_error(&receiver.ty) {
            return self.failed_call(args, span);
        }
        if let Type::Array(element, rank) = receiver.ty.clone() {
            return self.index_array(receiver, &element, rank, args, span);
        }
        if let Some(element) = self.inline_array_element(&receiver.ty) {
            return self.index_inline_array(receiver, element, args, span);
        }
        let through = Some(&receiver.ty).filter(|_| !matches!(receiver.kind, ExprKind::Base));
        let (indexers, hidden): (Vec<_>, Vec<_>) = self
            .scope
            .lookup_indexers(&receiver.ty)
            .into_iter()
            .partition(|indexer| self.scope.is_accessible(indexer.id, through));
        let mut candidates: Vec<_> = indexers.into_iter().map(|indexer| self.member_candidate(indexer)).collect();
        candidates.iter_mut().for_each(|candidate| self.adopt_override_params(candidate, &receiver.ty));
        let failure = match self.resolve(candidates, &args, Demands::default()) {
            Ok(chosen) => {
                let Target::Member(id @ MemberId::Property(property)) = chosen.candidate.target else {
                    return error_expr(span);
                };
                let indexer = Member { id, type_args: chosen.candidate.type_args.clone() };
                let passed = self.pass_arguments(&chosen, Receiver::Value(receiver), args, span);
                return passed
                    .finish(|receiver, arguments| self.property_expr(property, &indexer, receiver, arguments, span));
            }
            Err(failure) => failure,
        };
        if let Some(is_range) = self.counted_access(&receiver.ty, &args, span) {
            return self.index_counted(receiver, args.remove(0).value, is_range, span);
        }
        match (&failure, hidden.first()) {
            (Unresolved::Mismatches(none), Some(indexer)) if none.is_empty() => {
                self.fail(122, span, format!("'{}' is not accessible here", self.scope.display_member(indexer)))
            }
            (Unresolved::Mismatches(none), None) if none.is_empty() => {
                self.fail(21, span, format!("'{}' cannot be indexed", self.display(&receiver.ty)))
            }
            _ => self.report_unresolved(
                failure,
                args,
                &CallSite { kind: CallKind::Indexer, name: "this[]".into(), span },
            ),
        }
    }

    fn index_array(&mut self, array: Expr, element: &Type, rank: u8, mut args: Vec<Arg<'a>>, span: Span) -> Expr {
        if args.len() != usize::from(rank) {
            return self.fail(22, span, format!("this array takes {rank} index(es)"));
        }
        if args.iter().any(|arg| arg.name.is_some() || arg.ref_kind != RefKind::Value) {
            return self.fail(
                if args.iter().any(|arg| arg.name.is_some()) { 1742 } else { 1615 },
                span,
                "an array's index is a plain value, with no name or modifier",
            );
        }
        let element_at = |array: Expr, indices| {
            Expr::new(ExprKind::ArrayElement { array: Box::new(array), indices }, element.clone(), span)
        };
        if rank == 1 && self.size_type(&args[0].value).is_none() {
            if self.converts(&args[0].value, &INDEX) {
                let index = self.convert(args.remove(0).value, &INDEX);
                return self.with_value(array, |binder, array| {
                    element_at(array.clone(), vec![binder.offset_in(index, &array)])
                });
            }
            if self.converts(&args[0].value, &RANGE) {
                let range = self.convert(args.remove(0).value, &RANGE);
                let helpers = self.core_type("System.Runtime.CompilerServices.RuntimeHelpers", &[], span);
                return self.call_generic(
                    &helpers,
                    "GetSubArray",
                    std::slice::from_ref(element),
                    vec![array, range],
                    span,
                );
            }
        }
        element_at(array, args.into_iter().map(|arg| self.convert_to_size(arg.value)).collect())
    }

    fn size_type(&mut self, operand: &Operand<'a>) -> Option<Type> {
        [Type::I32, Type::U32, Type::I64, Type::U64].into_iter().find(|ty| self.converts(operand, ty))
    }

    /// Converts the index or length of an array.
    pub(super) fn convert_to_size(&mut self, operand: Operand<'a>) -> Expr {
        let ty = self.size_type(&operand).unwrap_or(Type::I32);
        self.convert(operand, &ty)
    }

    fn index_inline_array(&mut self, receiver: Expr, element: Type, args: Vec<Arg<'a>>, span: Span) -> Expr {
        let length = receiver.ty.id().and_then(|id| self.symbols.type_def(id).inline_length).unwrap_or(0);
        if let Some(Constant::Integer(index)) = args.first().and_then(|arg| arg.value.constant())
            && !(0..length.into()).contains(index)
        {
            return self.fail(9166, span, "this index is outside the inline array");
        }
        let kind = if self.is_writable_variable(&receiver) { core::SPAN } else { core::READ_ONLY_SPAN };
        let index = |binder: &mut Self, variable: Expr| {
            binder.index(
                Expr::new(ExprKind::InlineArraySpan(Box::new(variable)), Type::generic(kind, [element]), span),
                args,
                span,
            )
        };
        if self.is_variable(&receiver) { index(self, receiver) } else { self.with_value(receiver, index) }
    }
}
