//! Types and names.

use super::Parser;
use crate::syntax::token::TokenKind::*;
use crate::syntax::{Expr, SimpleName, TupleTypeElement, TypeKind, TypeSyntax};

/// Where a type stands, which decides what may follow it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TypeContext {
    Declaration,
    /// After `is` or `as`, or in a pattern: an operator may follow.
    Operand,
    /// After `new` or `stackalloc`: sizes may follow.
    Creation,
}

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> TypeSyntax {
        self.type_in(TypeContext::Declaration)
    }

    pub(super) fn type_in(&mut self, context: TypeContext) -> TypeSyntax {
        self.nested(|parser| {
            let element = parser.element_type();
            parser.type_suffixes(element, context)
        })
    }

    fn element_type(&mut self) -> TypeSyntax {
        let start = self.span();
        let kind = match self.kind() {
            _ if self.is_identifier() => return self.qualified_name(),
            OpenParen => self.tuple_type(),
            Delegate if self.peek(1) == Star => {
                self.report_unsafe(214, start, "function pointers");
                while !matches!(self.kind(), Greater | Semicolon | EndOfFile) {
                    self.skip();
                }
                self.eat(Greater);
                TypeKind::Error
            }
            other => match other.predefined_type() {
                Some(id) => return TypeSyntax { kind: TypeKind::Predefined(id), span: self.bump() },
                None => {
                    self.missing(1031, "a type");
                    TypeKind::Error
                }
            },
        };
        TypeSyntax { kind, span: self.since(start) }
    }

    fn type_suffixes(&mut self, mut ty: TypeSyntax, context: TypeContext) -> TypeSyntax {
        loop {
            match self.kind() {
                Question if self.is_nullable_mark(self.at, context) => {
                    let span = ty.span.to(self.bump());
                    ty = TypeSyntax { kind: TypeKind::Nullable(Box::new(ty)), span };
                    self.deepen();
                }
                Star if context != TypeContext::Operand => {
                    let span = ty.span.to(self.bump());
                    self.report_unsafe(214, span, "pointers");
                }
                OpenBracket if self.is_rank_specifier(self.at) || context == TypeContext::Declaration => {
                    // In `new int[]?[3]` the first brackets belong to the element type; in `new int[] { }` they do not.
                    if context == TypeContext::Creation && self.kind_at(self.after_attributes(self.at)) != Question {
                        return ty;
                    }
                    ty = self.array_type(ty, Vec::new());
                }
                _ => return ty,
            }
        }
    }

    /// Reads more rank specifiers after `ranks`. The first is the outermost array's.
    pub(super) fn array_type(&mut self, element: TypeSyntax, mut ranks: Vec<u8>) -> TypeSyntax {
        while self.is(OpenBracket) {
            let (rank, sizes) = self.rank_specifier();
            if let Some(size) = sizes.first() {
                let code = if ranks.is_empty() { 270 } else { 178 };
                self.error(code, size.span, "sizes go only in the first brackets after `new`");
            }
            ranks.push(rank);
            self.deepen();
        }
        let span = self.since(element.span);
        ranks
            .into_iter()
            .rfold(element, |element, rank| TypeSyntax { kind: TypeKind::Array(Box::new(element), rank), span })
    }

    /// `[,]` or `[a, b]`: the rank, and the sizes if they are given.
    pub(super) fn rank_specifier(&mut self) -> (u8, Vec<Expr>) {
        const MAX_RANK: usize = 32;
        let start = self.span();
        let slots = self.bracketed(OpenBracket, super::Commas::Between, |parser| {
            (!matches!(parser.kind(), Comma | CloseBracket)).then(|| parser.expression())
        });
        let rank = slots.len().max(1);
        let sizes: Vec<Expr> = slots.into_iter().flatten().collect();
        if !sizes.is_empty() && sizes.len() < rank {
            self.error(443, self.since(start), "give a size for every dimension, or for none");
        } else if rank > MAX_RANK {
            self.error(178, self.since(start), format!("an array has at most {MAX_RANK} dimensions"));
        }
        (rank.min(MAX_RANK) as u8, sizes)
    }

    fn tuple_type(&mut self) -> TypeKind {
        let start = self.span();
        let elements = self.bracketed(OpenParen, super::Commas::Between, |parser| TupleTypeElement {
            ty: parser.ty(),
            name: parser.is_identifier().then(|| parser.identifier()),
        });
        if elements.len() < 2 {
            self.syntax_error(8124, self.since(start), "a tuple has at least two elements");
            return TypeKind::Error;
        }
        TypeKind::Tuple(self.limited(elements))
    }

    pub(super) fn qualified_name(&mut self) -> TypeSyntax {
        self.name_while(|parser| parser.is(Dot))
    }

    /// Reads a name, and more parts for as long as the test passes at the dot before them.
    pub(super) fn name_while(&mut self, continues: impl Fn(&mut Self) -> bool) -> TypeSyntax {
        self.nested(|parser| {
            let start = parser.span();
            let first = parser.simple_type_name();
            let kind = if parser.eat(ColonColon) {
                TypeKind::AliasQualified(Box::new(first.ident), parser.simple_type_name())
            } else {
                TypeKind::Name(first)
            };
            let mut name = TypeSyntax { kind, span: parser.since(start) };
            while continues(parser) {
                parser.bump();
                let kind = TypeKind::Qualified(Box::new(name), parser.simple_type_name());
                name = TypeSyntax { kind, span: parser.since(start) };
                parser.deepen();
            }
            name
        })
    }

    fn simple_type_name(&mut self) -> SimpleName {
        let ident = self.identifier();
        SimpleName { ident, type_args: if self.is(Less) { self.type_arguments() } else { Vec::new() } }
    }

    /// A name in an expression, where `<` may be an operator.
    pub(super) fn simple_name(&mut self) -> SimpleName {
        let ident = self.identifier();
        SimpleName { ident, type_args: if self.is_at_type_arguments() { self.type_arguments() } else { Vec::new() } }
    }

    fn type_arguments(&mut self) -> Vec<TypeSyntax> {
        self.bump();
        let are_omitted = matches!(self.kind(), Comma | Greater);
        let arguments = self.separated(|parser| if are_omitted { parser.omitted_type() } else { parser.ty() });
        self.expect(Greater);
        arguments
    }

    pub(super) fn omitted_type(&self) -> TypeSyntax {
        TypeSyntax { kind: TypeKind::Omitted, span: self.span() }
    }
}
