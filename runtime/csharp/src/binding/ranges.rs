//! `^i` and `i..j`, and the support for `Index` and `Range` that any countable type has.

use super::*;
use crate::symbols::CONSTRUCTOR;

pub(super) const INDEX: Type = Type::plain(core::INDEX);

pub(super) const RANGE: Type = Type::plain(core::RANGE);

/// The end from which an `int` counts. If that is unknown, the value is an `Index`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Anchor {
    Start,
    End,
    Unknown,
}

impl<'a> Binder<'a> {
    /// The `Length` or `Count` of a value, if it has one that is an `int`.
    pub fn length_of(&mut self, value: Expr) -> Option<Expr> {
        let span = value.span;
        let is_length = |found: &Expr| found.ty == Type::I32 && matches!(found.kind, ExprKind::Property(_));
        ["Length", "Count"]
            .into_iter()
            .find_map(|name| self.try_member_value(value.clone(), name, span).filter(is_length))
    }

    /// Whether a type with a length takes this `Range` by its `Slice`, or else this `Index` by its `int` indexer.
    pub(super) fn counted_access(&mut self, ty: &Type, args: &[Arg<'a>], span: Span) -> Option<bool> {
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

    pub(super) fn index_counted(&mut self, receiver: Expr, position: Operand<'a>, is_range: bool, span: Span) -> Expr {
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
    pub(super) fn offset_in(&mut self, index: Expr, collection: &Expr) -> Expr {
        match self.anchored(index) {
            (Anchor::Start, offset) => offset,
            (anchor, value) => self.with_value(value, |binder, value| {
                let length = binder.length_if(true, collection);
                binder.offset(anchor, value, length)
            }),
        }
    }

    pub(super) fn length_if(&mut self, is_needed: bool, collection: &Expr) -> Expr {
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
