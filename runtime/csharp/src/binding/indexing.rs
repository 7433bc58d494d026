//! Element access: arrays, indexers, and the support for `Index` and `Range` that any countable type has.

use super::calls::{CallKind, CallSite, Demands, Target, Unresolved};
use super::*;
use crate::symbols::CONSTRUCTOR;

const INDEX: Type = Type::plain(core::INDEX);
const RANGE: Type = Type::plain(core::RANGE);

/// The end from which an `int` counts. If that is unknown, the value is an `Index`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Anchor {
    Start,
    End,
    Unknown,
}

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

    /// The `Length` or `Count` of a value, if it has one that is an `int`.
    pub fn length_of(&mut self, value: Expr) -> Option<Expr> {
        let span = value.span;
        let is_length = |found: &Expr| found.ty == Type::I32 && matches!(found.kind, ExprKind::Property(_));
        ["Length", "Count"]
            .into_iter()
            .find_map(|name| self.try_member_value(value.clone(), name, span).filter(is_length))
    }

    /// Whether a type with a length takes this `Range` by its `Slice`, or else this `Index` by its `int` indexer.
    fn counted_access(&mut self, ty: &Type, args: &[Arg<'a>], span: Span) -> Option<bool> {
        let [Arg { name: None, ref_kind: RefKind::Value, value }] = args else { return None };
        let stand_in = || Expr::new(ExprKind::Default, ty.clone(), span);
        self.length_of(stand_in())?;
        if value.ty() != Some(&Type::I32) && self.converts(value, &INDEX) {
            let takes_int = |indexer: &Member| {
                self.symbols
                    .member_params(indexer.id)
                    .iter()
                    .map(|param| indexer.instantiate(&param.ty))
                    .eq([Type::I32])
            };
            return self.scope.lookup_indexers(ty).iter().any(takes_int).then_some(false);
        }
        (self.converts(value, &RANGE) && self.slice(stand_in(), Expr::int(0, span), Expr::int(0, span), span).is_some())
            .then_some(true)
    }

    fn slice(&mut self, receiver: Expr, start: Expr, length: Expr, span: Span) -> Option<Expr> {
        let name = if receiver.ty == Type::STRING { "Substring" } else { "Slice" };
        self.try_call_method(receiver, name, vec![start.into(), length.into()], span, false)
    }

    fn index_counted(&mut self, receiver: Expr, position: Operand<'a>, is_range: bool, span: Span) -> Expr {
        let position = self.convert(position, &if is_range { RANGE } else { INDEX });
        self.with_receiver(receiver, |binder, receiver| {
            if is_range {
                return binder
                    .with_bounds(position, |binder, start, end| binder.slice_between(receiver, start, end, span));
            }
            let offset = binder.offset_in(position, &receiver);
            binder.index(receiver, vec![offset.into()], span)
        })
    }

    /// Evaluates both ends, then the length if either needs it, then slices.
    fn slice_between(&mut self, receiver: Expr, start: Expr, end: Expr, span: Span) -> Expr {
        let ((start_anchor, start), (end_anchor, end)) = (self.anchored(start), self.anchored(end));
        let length = self.length_if(start_anchor != Anchor::Start || end_anchor != Anchor::Start, &receiver);
        let slice = |binder: &mut Self, start: Expr, end: Expr, length: Expr| {
            let (start, end) =
                (binder.offset(start_anchor, start, length.clone()), binder.offset(end_anchor, end, length));
            binder.with_value(start, |binder, start| {
                let count = builtin(BinaryOperator::Subtract, end, start.clone(), Type::I32);
                binder.slice(receiver, start, count, span).unwrap_or_else(|| error_expr(span))
            })
        };
        self.with_value(start, |binder, start| {
            binder.with_value(end, |binder, end| {
                binder.with_value(length, |binder, length| slice(binder, start, end, length))
            })
        })
    }

    /// The offset that an `Index` means in a collection, which is cheap to mention again.
    fn offset_in(&mut self, index: Expr, collection: &Expr) -> Expr {
        match self.anchored(index) {
            (Anchor::Start, offset) => offset,
            (anchor, value) => self.with_value(value, |binder, value| {
                let length = binder.length_if(true, collection);
                binder.offset(anchor, value, length)
            }),
        }
    }

    fn length_if(&mut self, is_needed: bool, collection: &Expr) -> Expr {
        let length = if is_needed { self.length_of(collection.clone()) } else { Some(Expr::int(0, collection.span)) };
        length.unwrap_or_else(|| error_expr(collection.span))
    }

    /// Takes apart an `Index` that is written in place, so that it is never made.
    fn anchored(&self, index: Expr) -> (Anchor, Expr) {
        let is_true = |argument: &Argument| argument.value.constant() == Some(&Constant::Bool(true));
        match index.kind {
            ExprKind::Call(mut call) if self.is_index_conversion(&call.callee) => {
                (Anchor::Start, call.arguments.remove(0).value)
            }
            ExprKind::New { mut arguments, .. } if arguments.get(1).is_some_and(is_true) => {
                (Anchor::End, arguments.remove(0).value)
            }
            _ => (Anchor::Unknown, index),
        }
    }

    fn offset(&mut self, anchor: Anchor, value: Expr, length: Expr) -> Expr {
        let span = value.span;
        match anchor {
            Anchor::Start => value,
            Anchor::End => builtin(BinaryOperator::Subtract, length, value, Type::I32),
            Anchor::Unknown => self.call_core(&INDEX, Some(value), "GetOffset", vec![length], span),
        }
    }

    /// Gives `body` the two ends of a range. One that is written in place is never made.
    fn with_bounds(&mut self, range: Expr, body: impl FnOnce(&mut Self, Expr, Expr) -> Expr) -> Expr {
        match range.kind {
            ExprKind::New { mut arguments, .. } if arguments.len() == 2 && arguments[0].parameter == 0 => {
                let (start, end) = (arguments.remove(0).value, arguments.remove(0).value);
                body(self, start, end)
            }
            _ => self.with_value(range, |binder, range| {
                let [start, end] = ["Start", "End"].map(|name| binder.member_value(range.clone(), name, range.span));
                body(binder, start, end)
            }),
        }
    }

    fn is_index_conversion(&self, callee: &Callee) -> bool {
        let Callee::Method(method) = callee else { return false };
        let def = self.symbols.method_def(method.id);
        def.owner == core::INDEX && def.name == "op_Implicit"
    }

    pub(super) fn bind_index_from_end(&mut self, operand: &'a syntax::Expr, span: Span) -> Expr {
        let from_end = |binder: &mut Self, back: Expr| binder.index_from_end(back, span);
        let operand = self.bind_operand(operand);
        self.lift(operand, &Type::I32, from_end)
    }

    fn index_from_end(&mut self, back: Expr, span: Span) -> Expr {
        self.call_core(&INDEX, None, CONSTRUCTOR, vec![back, Expr::boolean(true, span)], span)
    }

    pub(super) fn bind_range(
        &mut self,
        start: Option<&'a syntax::Expr>,
        end: Option<&'a syntax::Expr>,
        span: Span,
    ) -> Expr {
        let start = start.map_or_else(|| Expr::int(0, span).into(), |start| self.bind_operand(start));
        let end = match end {
            Some(end) => self.bind_operand(end),
            None => self.index_from_end(Expr::int(0, span), span).into(),
        };
        self.lift(start, &INDEX, |binder, start| {
            binder.lift(end, &INDEX, |binder, end| binder.call_core(&RANGE, None, CONSTRUCTOR, vec![start, end], span))
        })
    }

    /// Builds a struct from an operand of a type; from a nullable operand, a nullable struct.
    fn lift(&mut self, operand: Operand<'a>, ty: &Type, build: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let is_lifted = operand.ty().is_some_and(|own| own.is(core::NULLABLE));
        let value = self.convert(operand, &if is_lifted { nullable_of(ty.clone()) } else { ty.clone() });
        if is_error(&value.ty) {
            return value;
        }
        if !is_lifted {
            return build(self, value);
        }
        let wrapped = |binder: &mut Self, value| {
            let built = build(binder, value);
            let nullable = nullable_of(strip_nullable(&built.ty).clone());
            binder.convert_value(built, &nullable, false)
        };
        self.if_not_null(value, wrapped, None)
    }
}
