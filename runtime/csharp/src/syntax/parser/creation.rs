//! `new`, `stackalloc` and initializers.

use super::types::TypeContext;
use super::{Commas, Parser};
use crate::syntax::token::TokenKind::*;
use crate::syntax::{
    AnonymousMember, Argument, ElementInitializer, Expr, ExprKind, Initializer, InitializerKind, InitializerTarget,
    InitializerValue, MemberInitializer, TypeSyntax,
};

impl Parser<'_> {
    pub(super) fn creation(&mut self) -> ExprKind {
        self.bump();
        match self.kind() {
            OpenBrace => {
                let members = self.bracketed(OpenBrace, Commas::MayTrail, |parser| AnonymousMember {
                    name: parser.is_at_named_value().then(|| parser.name_before_value()),
                    value: parser.expression(),
                });
                ExprKind::NewAnonymous(self.limited(members))
            }
            OpenBracket => {
                let (rank, sizes) = self.rank_specifier();
                if let Some(size) = sizes.first() {
                    self.error(178, size.span, "an implicitly typed array takes its size from its elements");
                }
                ExprKind::NewImplicitArray { rank, initializer: Box::new(self.array_initializer()) }
            }
            // `new (A, B)[n]` names a tuple type, and `new (a, b)` gives arguments.
            OpenParen if !self.is_at_array_of_tuples() => self.object_creation(None),
            _ => {
                let ty = self.type_in(TypeContext::Creation);
                if self.is(OpenBracket) { self.array_creation(ty) } else { self.object_creation(Some(Box::new(ty))) }
            }
        }
    }

    fn is_at_array_of_tuples(&mut self) -> bool {
        matches!(self.kind_at(self.after_brackets(self.at)), OpenBracket | Question)
            && self.scan_type(self.at, TypeContext::Creation).is_some()
    }

    fn object_creation(&mut self, ty: Option<Box<TypeSyntax>>) -> ExprKind {
        if !matches!(self.kind(), OpenParen | OpenBrace) {
            self.missing(1526, "`()`, `[]` or `{}` after the type");
        }
        let args = if self.is(OpenParen) { self.arguments(OpenParen) } else { Vec::new() };
        ExprKind::New { ty, args, initializer: self.is(OpenBrace).then(|| Box::new(self.initializer())) }
    }

    fn array_creation(&mut self, element: TypeSyntax) -> ExprKind {
        let (rank, sizes) = self.rank_specifier();
        let ty = Box::new(self.array_type(element, vec![rank]));
        let initializer = self.is(OpenBrace).then(|| Box::new(self.array_initializer()));
        if sizes.is_empty() && initializer.is_none() {
            self.error(1586, ty.span, "a new array needs a size or an initializer");
        }
        ExprKind::NewArray { ty, sizes, initializer }
    }

    pub(super) fn stack_allocation(&mut self) -> ExprKind {
        let start = self.bump();
        let element = (!self.is(OpenBracket)).then(|| Box::new(self.type_in(TypeContext::Creation)));
        let (rank, mut sizes) = if self.is(OpenBracket) { self.rank_specifier() } else { (0, Vec::new()) };
        let elements = self.is(OpenBrace).then(|| self.bracketed(OpenBrace, Commas::MayTrail, Self::expression));
        if rank != 1 {
            self.error(1575, self.since(start), "`stackalloc` needs one pair of brackets with one dimension");
        } else if elements.is_none() && (sizes.is_empty() || element.is_none()) {
            self.error(1586, self.since(start), "`stackalloc` needs a type and a size, or an initializer");
        }
        ExprKind::StackAlloc { element, size: sizes.pop().map(Box::new), elements }
    }

    /// What may follow the `=` of a variable, field or property.
    pub(super) fn variable_initializer(&mut self) -> Expr {
        if self.is(OpenBrace) { self.array_initializer() } else { self.expression() }
    }

    fn array_initializer(&mut self) -> Expr {
        let start = self.span();
        let elements = self.nested(|parser| parser.bracketed(OpenBrace, Commas::MayTrail, Self::variable_initializer));
        self.finish(start, ExprKind::ArrayInitializer(elements))
    }

    pub(super) fn initializer(&mut self) -> Initializer {
        let start = self.span();
        let is_object = match self.peek(1) {
            CloseBrace => true,
            Identifier => matches!(self.peek(2), Assign | Colon),
            OpenBracket => self.kind_at(self.after_brackets(self.at + 1)) == Assign,
            _ => false,
        };
        let kind = self.nested(|parser| {
            if is_object {
                InitializerKind::Object(parser.bracketed(OpenBrace, Commas::MayTrail, Self::member_initializer))
            } else {
                InitializerKind::Collection(parser.bracketed(OpenBrace, Commas::MayTrail, Self::element_initializer))
            }
        });
        Initializer { kind, span: self.since(start) }
    }

    fn member_initializer(&mut self) -> MemberInitializer {
        let start = self.span();
        let target = if self.is(OpenBracket) {
            InitializerTarget::Index(self.index_arguments())
        } else {
            if !self.is_identifier() || !matches!(self.peek(1), Assign | Colon) {
                self.syntax_error(
                    747,
                    start,
                    "an object initializer holds only `Member = value` and `[index] = value`",
                );
            }
            InitializerTarget::Member(self.identifier())
        };
        self.expect(Assign);
        let value = if self.is(OpenBrace) {
            InitializerValue::Nested(self.initializer())
        } else {
            InitializerValue::Expr(self.expression())
        };
        MemberInitializer { target, value, span: self.since(start) }
    }

    fn element_initializer(&mut self) -> ElementInitializer {
        let start = self.span();
        if self.is_at_named_value() {
            self.error(747, start, "a collection initializer cannot also set members");
        }
        let element = |parser: &mut Self| Argument::from(parser.expression());
        let args =
            if self.is(OpenBrace) { self.bracketed(OpenBrace, Commas::Between, element) } else { vec![element(self)] };
        if args.is_empty() {
            self.error(1920, self.since(start), "an element initializer cannot be empty");
        }
        ElementInitializer { args, span: self.since(start) }
    }

    /// `Name =`
    pub(super) fn is_at_named_value(&self) -> bool {
        self.is_identifier() && self.peek(1) == Assign
    }

    pub(super) fn name_before_value(&mut self) -> crate::syntax::Ident {
        let name = self.identifier();
        self.expect(Assign);
        name
    }
}
