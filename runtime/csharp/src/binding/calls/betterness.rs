//! Which of two conversions of one operand is better. Throughout, the greater is the better.

use std::cmp::Ordering;

use super::*;
use crate::binding::conversions::{is_integral, span_element};
use crate::symbols::tuple_elements;

impl<'a> Binder<'a> {
    pub fn compare_conversions(
        &mut self,
        operand: &Operand<'a>,
        first: &(Type, ConversionKind),
        second: &(Type, ConversionKind),
    ) -> Ordering {
        if first.0 == second.0 || matches!(operand, Operand::Out(..)) {
            return Ordering::Equal;
        }
        let prefer = |wanted: fn(&ConversionKind) -> bool| wanted(&first.1).cmp(&wanted(&second.1));
        let handler = if operand.constant().is_none() {
            prefer(|kind| *kind == ConversionKind::Handler)
        } else {
            Ordering::Equal
        };
        handler
            .then(prefer(|kind| *kind != ConversionKind::FunctionType))
            .then_with(|| self.matches_exactly(operand, &first.0).cmp(&self.matches_exactly(operand, &second.0)))
            .then(prefer(|kind| *kind != ConversionKind::Choice))
            .then_with(|| match operand {
                Operand::Collection(elements, _) => self.compare_collections(elements, &first.0, &second.0),
                _ => prefer(|kind| *kind == ConversionKind::Span)
                    .then_with(|| self.compare_targets(Some(operand), &first.0, &second.0)),
            })
    }

    fn matches_exactly(&mut self, operand: &Operand<'a>, ty: &Type) -> bool {
        match operand {
            Operand::Lambda(id, _) => self.lambda_returns_exactly(*id, ty),
            Operand::Tuple { elements, .. } => tuple_elements(ty).is_some_and(|types| {
                types.len() == elements.len()
                    && with_stack(|| elements.iter().zip(&types).all(|(element, ty)| self.matches_exactly(element, ty)))
            }),
            _ => operand.ty() == Some(ty),
        }
    }

    /// Whether every value that a lambda returns has exactly the result type of a delegate.
    fn lambda_returns_exactly(&mut self, id: LambdaId, delegate: &Type) -> bool {
        self.with_lambda_returns(id, delegate, |binder, values, wanted| {
            let inferred = binder.best_common_type(values);
            inferred.as_ref() == Some(wanted)
                || !values.is_empty() && with_stack(|| values.iter().all(|value| binder.matches_exactly(value, wanted)))
        })
    }

    fn compare_targets(&mut self, operand: Option<&Operand<'a>>, first: &Type, second: &Type) -> Ordering {
        if first == second {
            return Ordering::Equal;
        }
        if let (Some(one), Some(other)) = (span_element(first), span_element(second)) {
            return match (first.is(core::READ_ONLY_SPAN), second.is(core::READ_ONLY_SPAN)) {
                (true, true) => self.type_converts(first, second).cmp(&self.type_converts(second, first)),
                (is_first, is_second) if one == other => is_first.cmp(&is_second),
                _ => Ordering::Equal,
            };
        }
        let by_conversion = self.type_converts(first, second).cmp(&self.type_converts(second, first));
        if by_conversion.is_ne() {
            return by_conversion;
        }
        if let (Some(one), Some(other)) = (self.task_result(first), self.task_result(second)) {
            return with_stack(|| self.compare_targets(None, &one, &other));
        }
        if let (Some(one), Some(other)) = (self.symbols.lambda_invoke(first), self.symbols.lambda_invoke(second)) {
            let (one, other) = (self.symbols.return_type(&one), self.symbols.return_type(&other));
            let is_shallow = !self.symbols.is_delegate(&one) || operand.is_some();
            let by_result = if is_shallow { self.compare_targets(None, &one, &other) } else { Ordering::Equal };
            return (one != Type::VOID).cmp(&(other != Type::VOID)).then(by_result);
        }
        let is_signed = |ty: &Type| {
            Some(strip_nullable(ty))
                .filter(|ty| is_integral(ty) && **ty != Type::CHAR)?
                .primitive()
                .map(|ty| !ty.is_unsigned())
        };
        is_signed(first).zip(is_signed(second)).map_or(Ordering::Equal, |(first, second)| first.cmp(&second))
    }

    fn compare_collections(&mut self, elements: &[CollectionElement<'a>], first: &Type, second: &Type) -> Ordering {
        let (Some(one), Some(other)) = (self.collection_element_type(first), self.collection_element_type(second))
        else {
            return Ordering::Equal;
        };
        if span_element(first).is_none() && span_element(second).is_none() {
            let by_conversion = self.compare_collection_types(first, second);
            if by_conversion.is_ne() {
                return by_conversion;
            }
        }
        if one == other {
            return self.compare_collection_types(first, second);
        }
        let mut compare = |operand: &Operand<'a>| match (self.classify(operand, &one), self.classify(operand, &other)) {
            (Some(first), Some(second)) => {
                with_stack(|| self.compare_conversions(operand, &(one.clone(), first), &(other.clone(), second)))
            }
            _ => Ordering::Equal,
        };
        unanimous(elements.iter().map(|element| match element {
            CollectionElement::Item(item) => compare(item),
            CollectionElement::Spread(_, ty) => compare(&Operand::of_type(ty.clone(), Span::default())),
        }))
    }

    /// Orders two collections of one element type: a read-only span, a span, then whichever converts to the other.
    pub(super) fn compare_collection_types(&mut self, first: &Type, second: &Type) -> Ordering {
        let is_array_like =
            |ty: &Type| matches!(ty, Type::Array(..)) || ty.id().is_some_and(|id| core::ARRAY_INTERFACES.contains(&id));
        let beats = |one: &Type, other: &Type| {
            one.is(core::READ_ONLY_SPAN) && other.is(core::SPAN) || span_element(one).is_some() && is_array_like(other)
        };
        if span_element(first).is_some() || span_element(second).is_some() {
            return beats(first, second).cmp(&beats(second, first));
        }
        self.type_converts(first, second).cmp(&self.type_converts(second, first))
    }
}
