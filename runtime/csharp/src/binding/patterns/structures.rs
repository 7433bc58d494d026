//! Patterns that look inside a value: positional, property and list patterns.

use super::*;
use crate::binding::members::tuple_position;
use crate::symbols::{tuple_element_names, tuple_elements};

/// What a position of a positional pattern may be called.
pub(super) enum PositionName {
    TupleElement(Option<Name>),
    Parameter(Name),
    /// An element of an `ITuple` has no name.
    Unnamed,
    /// The pattern is in error.
    Unknown,
}

impl<'a> Binder<'a> {
    /// Matches a part of a value of type `ty`, which `read` computes from it.
    fn match_part(
        &mut self,
        ty: &Type,
        span: Span,
        read: impl FnOnce(&mut Self, Expr) -> (PartKey, Expr),
        then: impl FnOnce(&mut Self, &Type) -> Pattern,
    ) -> Pattern {
        let subject = self.temporary(ty.clone(), span);
        let (key, value) = read(self, self.local_expr(subject, span));
        let then = Box::new(then(self, &value.ty));
        Pattern { kind: PatternKind::Part { key, subject, value: Box::new(value), then }, span }
    }

    pub(super) fn bind_positional(
        &mut self,
        parts: &'a [syntax::Subpattern],
        ty: &Type,
        may_declare: bool,
        span: Span,
    ) -> Vec<Pattern> {
        self.match_by_position(ty, parts.len(), span, |binder, position, ty, name| {
            binder.check_position_name(&parts[position].path, position, name);
            binder.bind_pattern(&parts[position].pattern, ty, may_declare).pattern
        })
    }

    fn check_position_name(&mut self, path: &[Ident], position: usize, expected: PositionName) {
        let Some(Ident { name, span }) = path.last() else { return };
        match expected {
            _ if path.len() > 1 => self.error(1001, *span, "a position has a plain name, with no dots"),
            PositionName::TupleElement(own)
                if own.as_ref() != Some(name) && *name != format!("Item{}", position + 1) =>
            {
                self.error(8516, *span, format!("the tuple's element at this position is not named '{name}'"));
            }
            PositionName::Parameter(own) if own != *name => {
                self.error(8517, *span, format!("the parameter of 'Deconstruct' at this position is named '{own}'"));
            }
            PositionName::Unnamed => self.error(8522, *span, "the elements of an 'ITuple' have no names"),
            _ => {}
        }
    }

    /// Takes a value apart as a tuple, by `Deconstruct` or as an `ITuple`, and has `bind` match each part.
    pub(super) fn match_by_position(
        &mut self,
        ty: &Type,
        count: usize,
        span: Span,
        mut bind: impl FnMut(&mut Self, usize, &Type, PositionName) -> Pattern,
    ) -> Vec<Pattern> {
        match tuple_elements(ty) {
            Some(elements) if elements.len() == count => return self.match_tuple(ty, span, bind),
            Some(elements) => {
                self.error(8502, span, format!("this tuple has {} elements, and the pattern {count}", elements.len()))
            }
            None => {
                if let Some(interface) = self.as_dynamic_tuple(ty) {
                    return vec![self.match_dynamic_tuple(&interface, count, span, bind)];
                }
                let subject = self.temporary(ty.clone(), span);
                if let Some(call) = self.call_deconstruct(self.local_expr(subject, span), count, span) {
                    let mut part = |(position, (local, name)): (usize, (LocalId, Name))| {
                        let ty = self.locals[local.index()].ty.clone();
                        (local, bind(self, position, &ty, PositionName::Parameter(name)))
                    };
                    let parts = call.outputs.into_iter().enumerate().map(&mut part).collect();
                    let kind =
                        PatternKind::Deconstruct { method: call.method, subject, call: Box::new(call.call), parts };
                    return vec![Pattern { kind, span }];
                }
            }
        }
        (0..count).map(|position| bind(self, position, &ERROR_TYPE, PositionName::Unknown)).collect()
    }

    fn match_tuple(
        &mut self,
        ty: &Type,
        span: Span,
        mut bind: impl FnMut(&mut Self, usize, &Type, PositionName) -> Pattern,
    ) -> Vec<Pattern> {
        let part = |(position, name)| {
            let read =
                |binder: &mut Self, tuple| (PartKey::Element(position as u32), binder.tuple_element(tuple, position));
            self.match_part(ty, span, read, |binder, ty| bind(binder, position, ty, PositionName::TupleElement(name)))
        };
        tuple_element_names(ty).into_iter().enumerate().map(part).collect()
    }

    /// `ITuple`, if a value of this type is taken apart through it.
    fn as_dynamic_tuple(&self, ty: &Type) -> Option<Type> {
        let interface = self.symbols.core_type("System.Runtime.CompilerServices.ITuple", &[]).ok()?;
        let fits = (*ty == Type::OBJECT || self.scope.is_subtype(ty, &interface))
            && !self.scope.lookup_member(ty, "Deconstruct", LookupOptions::default()).is_viable()
            && (*ty == Type::OBJECT || self.scope.lookup_extensions("Deconstruct").is_empty());
        fits.then_some(interface)
    }

    fn match_dynamic_tuple(
        &mut self,
        interface: &Type,
        count: usize,
        span: Span,
        mut bind: impl FnMut(&mut Self, usize, &Type, PositionName) -> Pattern,
    ) -> Pattern {
        let mut parts = vec![self.match_length(interface, BinaryOperator::Equal, count, span)];
        for position in 0..count {
            let read = |binder: &mut Self, tuple| binder.read_element(tuple, PartKey::Element(position as u32));
            parts.push(
                self.match_part(interface, span, read, |binder, ty| bind(binder, position, ty, PositionName::Unnamed)),
            );
        }
        Matched::of_type(interface, parts, span).pattern
    }

    /// `A.B: pattern` means `A: { B: pattern }`.
    pub(super) fn bind_property(
        &mut self,
        path: &[Ident],
        pattern: &'a syntax::Pattern,
        ty: &Type,
        may_declare: bool,
    ) -> Pattern {
        let Some((name, rest)) = path.split_first() else {
            self.error(8503, pattern.span, "a property pattern names what it matches, as in '{ Length: 0 }'");
            return self.bind_pattern(pattern, &ERROR_TYPE, may_declare).pattern;
        };
        self.match_part(
            ty,
            name.span,
            |binder, subject| binder.read_member(subject, name),
            |binder, ty| {
                if rest.is_empty() {
                    return binder.bind_pattern(pattern, ty, may_declare).pattern;
                }
                let inner = with_stack(|| binder.bind_property(rest, pattern, strip_nullable(ty), may_declare));
                Matched::of_type(strip_nullable(ty), vec![inner], name.span).pattern
            },
        )
    }

    fn read_member(&mut self, subject: Expr, name: &Ident) -> (PartKey, Expr) {
        let owner = subject.ty.clone();
        if let Some(position) = tuple_position(&owner, &name.name) {
            return (PartKey::Element(position as u32), self.tuple_element(subject, position));
        }
        let member = self.named_member(subject, name);
        let member = self.operand_of(member);
        let is_reported = member.is_error();
        if let Operand::Value(value) = member
            && let Some(key) = member_key(&value)
        {
            let is_length = matches!(name.name.as_str(), "Length" | "Count")
                && matches!(
                    owner,
                    Type::Array(_, 1) | Type::Named(core::STRING | core::LIST | core::SPAN | core::READ_ONLY_SPAN, _)
                );
            return (if is_length { PartKey::Length } else { key }, value);
        }
        if !is_reported {
            self.error(154, name.span, format!("'{}' is not a field or a property that can be read", name.name));
        }
        (PartKey::Length, error_expr(name.span))
    }

    pub(super) fn bind_list(
        &mut self,
        elements: &'a [syntax::Pattern],
        ty: &Type,
        may_declare: bool,
        span: Span,
    ) -> Vec<Pattern> {
        let slice = elements.iter().position(|element| matches!(element.kind, Syntax::Slice(_)));
        let length = match slice {
            Some(_) => self.match_length(ty, BinaryOperator::GreaterOrEqual, elements.len() - 1, span),
            None => self.match_length(ty, BinaryOperator::Equal, elements.len(), span),
        };
        let has_failed = matches!(&length.kind, PatternKind::Part { value, .. } if is_error(&value.ty));
        let ty = if has_failed { &ERROR_TYPE } else { ty };
        let mut parts = vec![length];
        for (position, element) in elements.iter().enumerate() {
            let from_end = (elements.len() - position) as u32;
            let (key, pattern) = match (&element.kind, slice) {
                (Syntax::Slice(Some(inner)), Some(slice)) if position == slice => {
                    (PartKey::Slice(position as u32, from_end - 1), &**inner)
                }
                (_, Some(slice)) if position == slice => continue,
                (_, Some(slice)) if position > slice => (PartKey::ElementFromEnd(from_end), element),
                _ => (PartKey::Element(position as u32), element),
            };
            let read = |binder: &mut Self, list| binder.read_element(list, key);
            let part = self
                .match_part(ty, element.span, read, |binder, ty| binder.bind_pattern(pattern, ty, may_declare).pattern);
            // What is discarded is not read.
            if !matches!(pattern.kind, Syntax::Discard) {
                parts.push(part);
            }
        }
        parts
    }

    fn match_length(&mut self, ty: &Type, operator: BinaryOperator, length: usize, span: Span) -> Pattern {
        let read = |binder: &mut Self, list: Expr| {
            let length = if is_error(ty) { Some(list) } else { binder.length_of(list) };
            let message =
                || format!("a list pattern needs a 'Length' or 'Count', which '{}' lacks", binder.display(ty));
            (PartKey::Length, length.ok_or_else(message).unwrap_or_else(|message| binder.fail(8985, span, message)))
        };
        self.match_part(ty, span, read, |_, _| Pattern {
            kind: PatternKind::Compare(operator, Expr::int(length as i32, span)),
            span,
        })
    }

    fn read_element(&mut self, list: Expr, key: PartKey) -> (PartKey, Expr) {
        let span = list.span;
        let mut index = |offset: u32, is_from_end| {
            let values = vec![Expr::int(offset as i32, span), Expr::boolean(is_from_end, span)];
            self.call_core(&Type::plain(core::INDEX), None, ".ctor", values, span)
        };
        let argument = match key {
            PartKey::ElementFromEnd(offset) => index(offset, true),
            PartKey::Slice(start, end) => {
                let bounds = vec![index(start, false), index(end, true)];
                self.call_core(&Type::plain(core::RANGE), None, ".ctor", bounds, span)
            }
            PartKey::Element(offset) => Expr::int(offset as i32, span),
            PartKey::Field(_) | PartKey::Property(_) | PartKey::Length => error_expr(span),
        };
        (key, if is_error(&list.ty) { list } else { self.index(list, vec![argument.into()], span) })
    }
}

/// Which instance field or property an expression reads.
fn member_key(value: &Expr) -> Option<PartKey> {
    match &value.kind {
        ExprKind::Field { receiver: Some(_), field } => Some(PartKey::Field(field.id)),
        ExprKind::Property(access) => Some(PartKey::Property(access.property)),
        _ => None,
    }
}
