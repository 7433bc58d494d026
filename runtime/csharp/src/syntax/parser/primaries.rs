//! Primary expressions, their postfix operators, and arguments.

use super::operators::Precedence;
use super::{Commas, Parser};
use crate::syntax::token::{TokenKind, TokenKind::*, Word};
use crate::syntax::{self, Argument, CollectionElement, Expr, ExprKind, InterpolatedPart, RefModifier, TypeSyntax};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Expr {
        let start = self.span();
        let kind = match self.kind() {
            Identifier if self.is_identifier() => self.name_expression(),
            Literal => ExprKind::Literal(self.take_literal()),
            InterpolationStart => self.interpolated_string(),
            OpenParen => self.tuple_or_parenthesized(self.is_deconstruction_target(self.at)),
            OpenBracket => ExprKind::Collection(self.bracketed(OpenBracket, Commas::MayTrail, |parser| {
                CollectionElement { is_spread: parser.eat(DotDot), value: parser.expression() }
            })),
            New => self.creation(),
            StackAlloc => self.stack_allocation(),
            Delegate => return self.lambda(),
            Static if self.is_at_anonymous_method() => return self.lambda(),
            kind => match self.keyword_expression(kind) {
                Some(expression) => expression,
                None => {
                    self.missing(if kind == EndOfFile { 1733 } else { 1525 }, "an expression");
                    return Expr { kind: ExprKind::Error, span: self.gap() };
                }
            },
        };
        self.finish(start, kind)
    }

    fn keyword_expression(&mut self, keyword: TokenKind) -> Option<ExprKind> {
        let is_member_of_type = keyword.predefined_type().is_some() && self.peek(1) == Dot;
        if !is_member_of_type
            && !matches!(keyword, True | False | Null | This | Base | TypeOf | SizeOf | Default | Checked | Unchecked)
        {
            return None;
        }
        self.bump();
        Some(match keyword {
            True | False => ExprKind::Literal(syntax::Literal::Bool(keyword == True)),
            Null => ExprKind::Literal(syntax::Literal::Null),
            This => ExprKind::This,
            Base => ExprKind::Base,
            TypeOf => ExprKind::TypeOf(self.parenthesized_type()),
            SizeOf => ExprKind::SizeOf(self.parenthesized_type()),
            Default => ExprKind::Default(self.is(OpenParen).then(|| self.parenthesized_type())),
            Checked | Unchecked => {
                ExprKind::Checked { is_checked: keyword == Checked, operand: Box::new(self.parenthesized_expression()) }
            }
            _ => ExprKind::PredefinedType(keyword.predefined_type()?),
        })
    }

    pub(super) fn parenthesized_type(&mut self) -> Box<TypeSyntax> {
        self.expect(OpenParen);
        let ty = self.ty();
        self.expect(CloseParen);
        Box::new(ty)
    }

    fn name_expression(&mut self) -> ExprKind {
        match self.word() {
            Word::Async if self.is_at_anonymous_method() => self.lambda().kind,
            Word::Var if self.is_deconstruction_target(self.at + 1) => self.declaration_expression().kind,
            Word::Field if self.uses_field.is_some() => {
                self.bump();
                self.uses_field = Some(true);
                ExprKind::BackingField
            }
            _ if self.peek(1) == ColonColon => {
                let alias = Box::new(self.identifier());
                self.bump();
                ExprKind::AliasQualified { alias, name: self.simple_name() }
            }
            _ => ExprKind::Name(self.simple_name()),
        }
    }

    /// Each token is consumed once, so its value can be moved into the tree.
    fn take_literal(&mut self) -> syntax::Literal {
        let index = self.token_at(self.at).link as usize;
        self.bump();
        std::mem::replace(&mut self.lexed.literals[index], syntax::Literal::Null)
    }

    fn take_text(&mut self, kind: TokenKind) -> Option<claret_il::Utf16> {
        match self.is(kind).then(|| self.take_literal()) {
            Some(syntax::Literal::String(text)) => Some(text),
            _ => None,
        }
    }

    fn interpolated_string(&mut self) -> ExprKind {
        self.bump();
        let mut parts = Vec::new();
        while matches!(self.kind(), InterpolationText | HoleStart) {
            if self.is(HoleStart) {
                parts.push(self.hole());
            } else if let Some(text) = self.take_text(InterpolationText).filter(|text| !text.is_empty()) {
                parts.push(InterpolatedPart::Text(text));
            }
        }
        self.eat(InterpolationEnd);
        ExprKind::Interpolated(parts)
    }

    fn hole(&mut self) -> InterpolatedPart {
        let end = self.after_brackets(self.at) - 1;
        self.bump();
        if self.is(HoleEnd) {
            self.missing(1733, "an expression");
        }
        let value = Box::new(self.expression_awaiting_colon(false, Precedence::Assignment));
        let alignment = self.eat(Comma).then(|| self.boxed(Precedence::Assignment));
        let format = self.take_text(HoleFormat);
        if self.at < end {
            self.missing(1073, "the end of the interpolation");
            self.at = end;
        }
        self.eat(HoleEnd);
        InterpolatedPart::Hole { value, alignment, format }
    }

    fn tuple_or_parenthesized(&mut self, is_target: bool) -> ExprKind {
        let start = self.span();
        if self.peek(1) == CloseParen {
            self.bump();
            self.missing(1525, "an expression");
            self.bump();
            return ExprKind::Error;
        }
        let mut elements = self.bracketed(OpenParen, Commas::Between, |parser| Argument {
            name: parser.argument_name(),
            modifier: RefModifier::None,
            value: parser.tuple_element(is_target),
        });
        if elements.len() > 1 {
            return ExprKind::Tuple(self.limited(elements));
        }
        match elements.pop() {
            Some(Argument { name: None, value, .. }) => ExprKind::Parenthesized(Box::new(value)),
            _ => {
                self.syntax_error(8124, self.since(start), "a tuple has at least two elements");
                ExprKind::Error
            }
        }
    }

    fn tuple_element(&mut self, is_target: bool) -> Expr {
        let is_whole_element = |parser: &Self, at| {
            parser.kind_at(at) == OpenParen && matches!(parser.kind_at(parser.after_brackets(at)), Comma | CloseParen)
        };
        if is_target && is_whole_element(self, self.at) {
            let start = self.span();
            let kind = self.nested(|parser| parser.tuple_or_parenthesized(true));
            return self.finish(start, kind);
        }
        // Outside a deconstruction, `(a < b, c > d)` is two comparisons.
        let declares = is_target && self.word() == Word::Var && is_whole_element(self, self.at + 1)
            || !self.is_at_await()
                && self.scan_typed_name(self.at).is_some_and(|name| {
                    matches!(self.kind_at(name + 1), Comma | CloseParen)
                        && (is_target || self.kind_at(name - 1) != Greater)
                });
        if declares { self.declaration_expression() } else { self.expression() }
    }

    /// `T x`, `var (a, b)`
    fn declaration_expression(&mut self) -> Expr {
        let start = self.span();
        let is_scoped = self.is_at_scoped() && self.eat_word(Word::Scoped);
        let ty = Box::new(self.ty());
        let designation = self.designation();
        self.finish(start, ExprKind::Declaration { ty, designation, is_scoped })
    }

    pub(super) fn postfixed(&mut self, mut expr: Expr) -> Expr {
        let start = expr.span;
        loop {
            let kind = match self.kind() {
                Dot | Arrow => {
                    if self.is(Arrow) {
                        self.report_unsafe(214, self.span(), "pointers");
                    }
                    self.bump();
                    ExprKind::Member { receiver: Box::new(expr), name: self.simple_name() }
                }
                OpenParen => ExprKind::Invocation { callee: Box::new(expr), args: self.arguments(OpenParen) },
                OpenBracket => ExprKind::ElementAccess { receiver: Box::new(expr), args: self.index_arguments() },
                kind @ (PlusPlus | MinusMinus) => {
                    self.bump();
                    ExprKind::Increment { operand: Box::new(expr), is_decrement: kind == MinusMinus, is_postfix: true }
                }
                Bang => {
                    self.bump();
                    ExprKind::NullForgiving(Box::new(expr))
                }
                Question if self.is_at_conditional_access() => {
                    let access = Box::new(self.nested(Self::conditional_access));
                    ExprKind::ConditionalAccess { receiver: Box::new(expr), access }
                }
                _ => return expr,
            };
            expr = self.finish(start, kind);
            self.deepen();
        }
    }

    /// All that depends on the receiver before the `?` here not being null.
    fn conditional_access(&mut self) -> Expr {
        let receiver = Expr { kind: ExprKind::ConditionalReceiver, span: self.bump() };
        let access = self.postfixed(receiver);
        if self.is_at_assignment() { self.infix(access) } else { access }
    }

    pub(super) fn index_arguments(&mut self) -> Vec<Argument> {
        if self.peek(1) == CloseBracket {
            self.syntax_error(443, self.span(), "expected an index between these brackets");
        }
        self.arguments(OpenBracket)
    }

    pub(super) fn arguments(&mut self, open: TokenKind) -> Vec<Argument> {
        self.bracketed(open, Commas::Between, Self::argument)
    }

    pub(super) fn argument(&mut self) -> Argument {
        if self.is(Comma) {
            self.missing(839, "an argument");
        }
        let name = self.argument_name();
        let modifier = if self.is(Ref) && self.is_at_lambda() { RefModifier::None } else { self.ref_modifier() };
        let declares = modifier == RefModifier::Out && (self.is_at_scoped() || self.scan_typed_name(self.at).is_some());
        Argument { name, modifier, value: if declares { self.declaration_expression() } else { self.expression() } }
    }

    fn argument_name(&mut self) -> Option<syntax::Ident> {
        let name = (self.is_identifier() && self.peek(1) == Colon).then(|| self.identifier())?;
        self.bump();
        Some(name)
    }
}
