//! The parts that declarations share: attributes, modifiers, parameters, type parameters and constraints.

use super::lambdas::ParameterOf;
use super::{Commas, Parser};
use crate::source::Span;
use crate::syntax::token::{TokenKind, TokenKind::*, Word};
use crate::syntax::{
    Attribute, Constraint, ConstraintClause, ConstraintKind, Ident, Modifiers, Parameter, RefModifier, ReturnType,
    TypeParameter, Variable,
};

impl Parser<'_> {
    pub(super) fn attributes(&mut self) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        while self.is(OpenBracket) {
            attributes.extend(self.attribute_list());
        }
        attributes
    }

    pub(super) fn attribute_list(&mut self) -> Vec<Attribute> {
        if self.peek(1) == CloseBracket {
            self.error(1001, self.span(), "expected an attribute between these brackets");
        }
        let mut target = None;
        self.bracketed(OpenBracket, Commas::MayTrail, |parser| {
            if parser.peek(1) == Colon {
                let span = parser.bump();
                parser.bump();
                target = Some(Ident { name: parser.text[span.range()].into(), span });
            }
            let name = parser.qualified_name();
            let (mut args, mut named_args) = (Vec::new(), Vec::new());
            if parser.is(OpenParen) {
                parser.bracketed(OpenParen, Commas::Between, |parser| {
                    if parser.is_at_named_value() {
                        return named_args.push((parser.name_before_value(), parser.expression()));
                    }
                    if !named_args.is_empty() {
                        parser.error(1016, parser.span(), "positional arguments come before `Name = value`");
                    }
                    args.push(parser.argument());
                });
            }
            Attribute { target: target.clone(), span: parser.since(name.span), name, args, named_args }
        })
    }

    /// The modifier at `at`. `unsafe` and `fixed` are modifiers that stand for no flag.
    fn modifier_at(&self, at: usize) -> Option<Modifiers> {
        let token = self.token_at(at);
        Some(match token.kind {
            Public => Modifiers::PUBLIC,
            Private => Modifiers::PRIVATE,
            Protected => Modifiers::PROTECTED,
            Internal => Modifiers::INTERNAL,
            Static => Modifiers::STATIC,
            Abstract => Modifiers::ABSTRACT,
            Virtual => Modifiers::VIRTUAL,
            Override => Modifiers::OVERRIDE,
            Sealed => Modifiers::SEALED,
            New => Modifiers::NEW,
            Readonly => Modifiers::READONLY,
            Volatile => Modifiers::VOLATILE,
            Const => Modifiers::CONST,
            Extern => Modifiers::EXTERN,
            Unsafe | Fixed => Modifiers::empty(),
            Ref if self.kind_at(at + 1) == Struct || self.token_at(at + 1).word == Word::Partial => Modifiers::REF,
            Identifier => match token.word {
                Word::Async if self.continues_declaration(at + 1) => Modifiers::ASYNC,
                Word::Required if self.continues_declaration(at + 1) => Modifiers::REQUIRED,
                Word::File if self.continues_declaration(at + 1) => Modifiers::FILE,
                Word::Partial if self.continues_declaration(at + 1) || self.kind_at(at + 2) == OpenParen => {
                    Modifiers::PARTIAL
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Whether the token after a contextual modifier shows that the word is not itself a type or a variable.
    fn continues_declaration(&self, at: usize) -> bool {
        match self.kind_at(at) {
            Identifier => {
                !matches!(self.kind_at(at + 1), Semicolon | Assign | Comma | OpenParen | OpenBrace | FatArrow)
            }
            OpenParen => matches!(self.kind_at(self.after_brackets(at)), Identifier | OpenBracket | Question),
            kind => kind.is_keyword() && !matches!(kind, Is | As | Switch | In),
        }
    }

    pub(super) fn after_modifiers(&self, mut at: usize) -> usize {
        while self.modifier_at(at).is_some() {
            at += 1;
        }
        at
    }

    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::empty();
        while let Some(modifier) = self.modifier_at(self.at) {
            if modifier.is_empty() {
                self.report_unsafe(227, self.span(), &format!("`{}` members", self.kind().text()));
            }
            self.add_modifier(&mut modifiers, modifier);
        }
        modifiers
    }

    pub(super) fn add_modifier(&mut self, modifiers: &mut Modifiers, modifier: Modifiers) {
        if modifiers.intersects(modifier) {
            self.error(1004, self.span(), format!("the modifier {} is repeated", self.describe()));
        }
        modifiers.insert(modifier);
        self.bump();
    }

    pub(super) fn restrict_modifiers(&mut self, modifiers: Modifiers, allowed: Modifiers, span: Span) {
        if let Some((name, _)) = modifiers.difference(allowed).iter_names().next() {
            self.error(106, span, format!("the modifier `{}` is not allowed here", name.to_lowercase()));
        }
    }

    pub(super) fn ref_modifier(&mut self) -> RefModifier {
        match self.kind() {
            _ if self.eat(Out) => RefModifier::Out,
            _ if self.eat(In) => RefModifier::In,
            _ if !self.eat(Ref) => RefModifier::None,
            _ if self.eat(Readonly) => RefModifier::RefReadonly,
            _ => RefModifier::Ref,
        }
    }

    pub(super) fn return_type(&mut self) -> ReturnType {
        ReturnType { modifier: if self.is(Ref) { self.ref_modifier() } else { RefModifier::None }, ty: self.ty() }
    }

    /// `a = 1, b`
    pub(super) fn variables(&mut self) -> Vec<Variable> {
        self.separated(|parser| {
            let name = parser.identifier();
            if parser.is(OpenBracket) {
                parser.syntax_error(650, parser.span(), "an array's brackets go after its type, as in `int[] name`");
                parser.skip();
            }
            Variable { name, initializer: parser.eat(Assign).then(|| parser.variable_initializer()) }
        })
    }

    pub(super) fn parameters(&mut self, open: TokenKind) -> Vec<Parameter> {
        let parameters = self.bracketed(open, Commas::Between, |parser| parser.parameter(ParameterOf::Member));
        self.limited(parameters)
    }

    pub(super) fn parameter(&mut self, owner: ParameterOf) -> Parameter {
        let attributes = self.attributes();
        let start = self.span();
        let (mut modifier, mut is_this, mut is_params, mut is_scoped) = (RefModifier::None, false, false, false);
        loop {
            let is_repeated = match self.kind() {
                Ref | Out | In => std::mem::replace(&mut modifier, self.ref_modifier()) != RefModifier::None,
                _ if self.eat(This) => std::mem::replace(&mut is_this, true),
                _ if self.eat(Params) => std::mem::replace(&mut is_params, true),
                _ if self.is_at_scoped_parameter(owner) && self.eat_word(Word::Scoped) => {
                    std::mem::replace(&mut is_scoped, true)
                }
                _ => break,
            };
            if is_repeated {
                self.error(
                    1107,
                    self.since(start),
                    "a parameter has each modifier once, and one of `ref`, `out` and `in`",
                );
            }
        }
        let is_untyped = owner == ParameterOf::Lambda && matches!(self.peek(1), Comma | CloseParen | Assign);
        let ty = if is_untyped { self.omitted_type() } else { self.ty() };
        let is_unnamed = owner == ParameterOf::Extension && !self.is_identifier();
        let name = if is_unnamed { Ident { span: ty.span, ..Ident::default() } } else { self.identifier() };
        let default = self.eat(Assign).then(|| self.expression());
        Parameter { attributes, modifier, is_this, is_params, is_scoped, ty, name, default, span: self.since(start) }
    }

    fn is_at_scoped_parameter(&mut self, owner: ParameterOf) -> bool {
        self.is_at_scoped()
            || self.word() == Word::Scoped
                && (self.peek(1) == Params || owner == ParameterOf::Lambda && self.peek(1) == Identifier)
    }

    pub(super) fn type_parameters(&mut self) -> Vec<TypeParameter> {
        if !self.eat(Less) {
            return Vec::new();
        }
        let parameters = self.separated(|parser| TypeParameter {
            attributes: parser.attributes(),
            variance: if parser.is(Ref) { RefModifier::None } else { parser.ref_modifier() },
            name: parser.identifier(),
        });
        self.expect(Greater);
        parameters
    }

    pub(super) fn constraint_clauses(&mut self) -> Vec<ConstraintClause> {
        let mut clauses = Vec::new();
        while self.eat_word(Word::Where) {
            let parameter = self.identifier();
            self.expect(Colon);
            clauses.push(ConstraintClause { parameter, constraints: self.separated(Self::constraint) });
        }
        clauses
    }

    fn constraint(&mut self) -> Constraint {
        let start = self.span();
        let kind = match self.kind() {
            _ if self.eat(Class) => {
                self.eat(Question);
                ConstraintKind::Class
            }
            _ if self.eat(Struct) => ConstraintKind::Struct,
            _ if self.eat(Default) => ConstraintKind::Default,
            _ if self.eat(New) => {
                self.expect(OpenParen);
                self.expect(CloseParen);
                ConstraintKind::Constructor
            }
            _ if self.eat_word(Word::Unmanaged) => ConstraintKind::Unmanaged,
            _ if self.eat_word(Word::NotNull) => ConstraintKind::NotNull,
            _ if self.peek(1) == Ref && self.eat_word(Word::Allows) => {
                self.bump();
                self.expect(Struct);
                ConstraintKind::AllowsRefStruct
            }
            _ => ConstraintKind::Type(self.ty()),
        };
        Constraint { kind, span: self.since(start) }
    }
}
