//! Classes, structs, interfaces, records, enums, delegates and extension blocks.

use super::lambdas::ParameterOf;
use super::{Commas, Parser};
use crate::syntax::token::{TokenKind::*, Word};
use crate::syntax::{ExtensionDecl, Member, MemberKind, Modifiers, TypeDecl, TypeDeclKind, Variable};

impl Parser<'_> {
    pub(super) fn is_at_type_declaration(&self) -> bool {
        let at = self.after_modifiers(self.after_attributes(self.at));
        match (self.kind_at(at), self.kind_at(at + 1)) {
            (Class | Struct | Interface | Enum, _) => true,
            (Delegate, OpenParen) => self.kind_at(self.after_brackets(at + 1)) != OpenBrace,
            (Delegate, next) => !matches!(next, OpenBrace | Star),
            (Identifier, Class | Struct | Identifier) => self.token_at(at).word == Word::Record,
            _ => false,
        }
    }

    pub(super) fn type_declaration(&mut self) -> TypeDecl {
        let attributes = self.attributes();
        let start = self.span();
        let modifiers = self.modifiers();
        let is_record = self.eat_word(Word::Record);
        let kind = self.type_keyword();
        let name = self.identifier();
        let type_parameters = self.type_parameters();
        let is_delegate = matches!(kind, TypeDeclKind::Delegate(_));
        let parameters = (is_delegate || self.is(OpenParen)).then(|| self.parameters(OpenParen));
        let (mut bases, mut base_args) = (Vec::new(), None);
        if !is_delegate && self.eat(Colon) {
            bases.push(self.ty());
            base_args = self.is(OpenParen).then(|| self.arguments(OpenParen));
            while self.eat(Comma) {
                bases.push(self.ty());
            }
        }
        let constraints = self.constraint_clauses();
        let members = match kind {
            _ if is_delegate || self.is(Semicolon) => Vec::new(),
            TypeDeclKind::Enum => self.bracketed(OpenBrace, Commas::MayTrail, Self::enum_member),
            _ => self.members(&name.name),
        };
        if !self.eat(Semicolon) && is_delegate {
            self.expect(Semicolon);
        }
        let span = self.since(start);
        TypeDecl {
            attributes,
            modifiers,
            kind,
            is_record,
            name,
            type_parameters,
            parameters,
            bases,
            base_args,
            constraints,
            members,
            span,
        }
    }

    fn type_keyword(&mut self) -> TypeDeclKind {
        match self.kind() {
            _ if self.eat(Struct) => TypeDeclKind::Struct,
            _ if self.eat(Interface) => TypeDeclKind::Interface,
            _ if self.eat(Enum) => TypeDeclKind::Enum,
            _ if self.eat(Delegate) => TypeDeclKind::Delegate(self.return_type()),
            _ => {
                self.eat(Class);
                TypeDeclKind::Class
            }
        }
    }

    fn enum_member(&mut self) -> Member {
        let attributes = self.attributes();
        let name = self.identifier();
        let start = name.span;
        let kind = MemberKind::EnumMember(Variable { name, initializer: self.eat(Assign).then(|| self.expression()) });
        Member { attributes, modifiers: Modifiers::empty(), kind, span: self.since(start) }
    }

    pub(super) fn extension(&mut self) -> MemberKind {
        self.bump();
        let type_parameters = self.type_parameters();
        self.expect(OpenParen);
        let receiver = self.parameter(ParameterOf::Extension);
        self.expect(CloseParen);
        let constraints = self.constraint_clauses();
        MemberKind::Extension(ExtensionDecl { type_parameters, receiver, constraints, members: self.members("") })
    }
}
