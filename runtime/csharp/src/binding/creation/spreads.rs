//! Fills a collection from elements among which some are `..` spreads.
//!
//! If every spread knows its length, the collection is made at its final size. The elements up to the last spread are
//! then evaluated first, and copied afterwards.

use super::*;
use crate::binding::conversions::span_element;
use crate::symbols::CONSTRUCTOR;

/// Their lengths make one sum, which must stay shallow.
const MOST_COUNTED_SPREADS: usize = 32;

impl<'a> Binder<'a> {
    /// Makes a collection with `make`, which is given the number of elements if that can be known beforehand.
    pub(super) fn with_count(
        &mut self,
        elements: Vec<CollectionElement<'a>>,
        element: &Type,
        span: Span,
        make: impl FnOnce(&mut Self, Vec<CollectionElement<'a>>, Option<Expr>) -> Expr,
    ) -> Expr {
        let is_countable = |element: &CollectionElement| match element {
            CollectionElement::Item(_) => true,
            // A span could not be kept over an `await` in a later element.
            CollectionElement::Spread(items, _) if span_element(&items.ty).is_some() => !self.signature().is_async,
            CollectionElement::Spread(items, _) => matches!(items.ty, Type::Array(_, 1) | Type::Named(core::LIST, _)),
        };
        let spreads = elements.iter().filter(|element| matches!(element, CollectionElement::Spread(..))).count();
        if spreads > MOST_COUNTED_SPREADS || !elements.iter().all(is_countable) {
            return make(self, elements, None);
        }
        let held = elements
            .iter()
            .rposition(|element| matches!(element, CollectionElement::Spread(..)))
            .map_or(0, |last| last + 1);
        let (mut effects, mut count) = (Vec::new(), Expr::int((elements.len() - spreads) as i32, span));
        let hold = |(position, each)| match each {
            CollectionElement::Item(item) if position < held => {
                let item = self.convert(item, element);
                CollectionElement::Item(self.hold_by_effect(item, &mut effects).into())
            }
            CollectionElement::Spread(items, ty) => {
                let items = self.hold_by_effect(items, &mut effects);
                count = sum(count.clone(), self.length_if(true, &items));
                CollectionElement::Spread(items, ty)
            }
            later => later,
        };
        let elements = elements.into_iter().enumerate().map(hold).collect();
        let made = make(self, elements, Some(count));
        if effects.is_empty() { made } else { sequence(effects, made) }
    }

    /// An array of `count` elements, whose spreads are cheap to mention again.
    pub(super) fn fill_array(&mut self, elements: Vec<CollectionElement<'a>>, element: &Type, count: Expr) -> Expr {
        let span = count.span;
        let creation =
            Expr::new(ExprKind::NewArray { lengths: vec![count], elements: Vec::new() }, element.clone().array(), span);
        self.initialize(creation, |binder, array| {
            let mut effects = Vec::new();
            let position = binder.hold_by_effect(Expr::int(0, span), &mut effects);
            let advance = |step| position.clone().assign(sum(position.clone(), step));
            let store = |binder: &mut Self, item: Operand<'a>| {
                let slot = ExprKind::ArrayElement { array: Box::new(array.clone()), indices: vec![position.clone()] };
                let item = binder.convert(item, element);
                sequence(vec![Expr::new(slot, element.clone(), span).assign(item)], advance(Expr::int(1, span)))
            };
            for each in elements {
                match each {
                    CollectionElement::Item(item) => effects.push(store(binder, item)),
                    CollectionElement::Spread(items, ty) if ty == *element => {
                        let length = binder.length_if(true, &items);
                        effects.extend([binder.copy_into(array, &position, items, &length), advance(length)]);
                    }
                    CollectionElement::Spread(items, _) => {
                        effects.push(binder.spread(items, |binder, item| store(binder, item.into())))
                    }
                }
            }
            effects
        })
    }

    /// `items.CopyTo(new Span<T>(array, position, length))`
    fn copy_into(&mut self, array: &Expr, position: &Expr, items: Expr, length: &Expr) -> Expr {
        let (span, Type::Array(element, _)) = (items.span, &array.ty) else { return error_expr(items.span) };
        let [target, source] =
            [core::SPAN, core::READ_ONLY_SPAN].map(|kind| Type::generic(kind, [Type::clone(element)]));
        let target =
            self.call_core(&target, None, CONSTRUCTOR, vec![array.clone(), position.clone(), length.clone()], span);
        let items = if items.ty.is(core::LIST) {
            let marshal = self.core_type("System.Runtime.InteropServices.CollectionsMarshal", &[], span);
            self.call_generic(&marshal, "AsSpan", source.args(), vec![items], span)
        } else {
            items
        };
        let items = self.convert_value(items, &source, false);
        self.call_core(&source, Some(items), "CopyTo", vec![target], span)
    }

    pub(super) fn add_all(
        &mut self,
        empty: Expr,
        elements: Vec<CollectionElement<'a>>,
        add: impl Fn(&mut Self, Expr, Operand<'a>) -> Expr,
    ) -> Expr {
        self.initialize(empty, |binder, collection| {
            let effect = |element| match element {
                CollectionElement::Item(item) => add(binder, collection.clone(), item),
                CollectionElement::Spread(items, _) if binder.can_add_range(collection, &items) => {
                    let (items, span) =
                        (binder.convert_value(items, &enumerable_of(&collection.ty), false), collection.span);
                    binder.call_core(&collection.ty, Some(collection.clone()), "AddRange", vec![items], span)
                }
                CollectionElement::Spread(items, _) => {
                    binder.spread(items, |binder, item| add(binder, collection.clone(), item.into()))
                }
            };
            elements.into_iter().map(effect).collect()
        })
    }

    /// A list copies a collection of its own elements in one step.
    fn can_add_range(&self, collection: &Expr, items: &Expr) -> bool {
        collection.ty.is(core::LIST) && self.scope.is_reference_subtype(&items.ty, &enumerable_of(&collection.ty))
    }

    fn spread(&mut self, items: Expr, add: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let span = items.span;
        let Some(iteration) = self.bind_iteration(items, false, span) else { return error_expr(span) };
        let (source, enumerator, element) = (iteration.source, iteration.enumerator, iteration.element);
        let body =
            Block { locals: Vec::new(), statements: vec![add(self, self.local_expr(element, span)).into()], span };
        let each = ForEach {
            source,
            enumerator,
            element,
            body,
            continue_label: self.new_label(),
            break_label: self.new_label(),
        };
        Expr::new(ExprKind::Spread(Box::new(each)), Type::VOID, span)
    }
}

fn enumerable_of(list: &Type) -> Type {
    Type::Named(core::IENUMERABLE_OF, list.args().clone())
}

fn sum(first: Expr, second: Expr) -> Expr {
    builtin(BinaryOperator::Add, first, second, Type::I32)
}
