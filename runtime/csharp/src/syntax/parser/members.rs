//! The members of a type.

use super::Parser;
use super::operators::{Infix, unary_operator};
use super::types::TypeContext;
use crate::source::Span;
use crate::syntax::token::{TokenKind::*, Word};
use crate::syntax::{
    Accessor, AccessorKind, BinaryOp, ConstructorDecl, ConstructorInitializer, FieldDecl, Ident, Member, MemberKind,
    MethodDecl, Modifiers, OperatorDecl, OperatorKind, PropertyDecl, RefModifier, ReturnType, TypeSyntax,
};

impl Parser<'_> {
    /// `{ members }`
    pub(super) fn members(&mut self, type_name: &str) -> Vec<Member> {
        let mut members = Vec::new();
        self.expect(OpenBrace);
        self.until_closing_brace(|parser| members.extend(parser.nested(|parser| parser.member(type_name))));
        self.expect(CloseBrace);
        members.shrink_to_fit();
        members
    }

    pub(super) fn member(&mut self, type_name: &str) -> Option<Member> {
        if self.is_at_type_declaration() {
            let ty = self.type_declaration();
            return Some(Member {
                attributes: Vec::new(),
                modifiers: Modifiers::empty(),
                span: ty.span,
                kind: MemberKind::Type(ty),
            });
        }
        let attributes = self.attributes();
        let start = self.span();
        let modifiers = self.modifiers();
        let kind = match self.kind() {
            Identifier if self.word() == Word::Extension && matches!(self.peek(1), OpenParen | Less) => {
                self.extension()
            }
            Identifier if self.peek(1) == OpenParen => self.constructor(type_name),
            Tilde => {
                self.bump();
                let name = self.identifier();
                self.expect(OpenParen);
                self.expect(CloseParen);
                MemberKind::Finalizer { name, body: self.optional_body(modifiers) }
            }
            Event => self.event(),
            Implicit | Explicit => self.conversion_operator(),
            Ref | Delegate => self.typed_member(modifiers)?,
            _ if self.scan_type(self.at, TypeContext::Declaration).is_some() => self.typed_member(modifiers)?,
            _ => return self.not_a_member(),
        };
        Some(Member { attributes, modifiers, kind, span: self.since(start) })
    }

    fn not_a_member<T>(&mut self) -> Option<T> {
        self.syntax_error(
            1519,
            self.span(),
            format!("{} cannot stand here among the members of a type", self.describe()),
        );
        None
    }

    /// A field, method, property, indexer or operator.
    fn typed_member(&mut self, modifiers: Modifiers) -> Option<MemberKind> {
        let ty = self.return_type();
        let explicit_interface = self.explicit_interface();
        Some(match self.kind() {
            Operator => self.operator(ty, explicit_interface),
            This => {
                let name = Ident { name: "this".into(), span: self.bump() };
                MemberKind::Property(self.property(ty, explicit_interface, name, true))
            }
            Identifier if matches!(self.peek(1), OpenParen | Less) => {
                let name = self.identifier();
                MemberKind::Method(self.method(modifiers, ty, explicit_interface, name))
            }
            Identifier if matches!(self.peek(1), OpenBrace | FatArrow) || explicit_interface.is_some() => {
                let name = self.identifier();
                MemberKind::Property(self.property(ty, explicit_interface, name, false))
            }
            Identifier => MemberKind::Field(self.field(ty)),
            _ => return self.not_a_member(),
        })
    }

    fn field(&mut self, ty: ReturnType) -> FieldDecl {
        let variables = self.variables();
        self.expect(Semicolon);
        FieldDecl { ty, variables }
    }

    /// The `I.` of `void I.M()`.
    fn explicit_interface(&mut self) -> Option<TypeSyntax> {
        let is_qualifier = |parser: &mut Self, at| {
            parser.scan_simple_name(at).is_some_and(|end| matches!(parser.kind_at(end), Dot | ColonColon))
        };
        if !is_qualifier(self, self.at) {
            return None;
        }
        let interface = self.name_while(|parser| parser.is(Dot) && is_qualifier(parser, parser.at + 1));
        self.expect(Dot);
        Some(interface)
    }

    /// What follows the name of a method or a local function.
    pub(super) fn method(
        &mut self,
        modifiers: Modifiers,
        return_type: ReturnType,
        explicit_interface: Option<TypeSyntax>,
        name: Ident,
    ) -> MethodDecl {
        MethodDecl {
            return_type,
            explicit_interface,
            name,
            type_parameters: self.type_parameters(),
            parameters: self.parameters(OpenParen),
            constraints: self.constraint_clauses(),
            body: self.optional_body(modifiers),
        }
    }

    fn constructor(&mut self, type_name: &str) -> MemberKind {
        let name = self.identifier();
        if name.name != type_name {
            self.error(1520, name.span, format!("the method `{}` needs a return type", name.name));
        }
        let parameters = self.parameters(OpenParen);
        let initializer = self.eat(Colon).then(|| {
            let (start, is_base) = (self.span(), self.is(Base));
            if !self.eat(Base) && !self.eat(This) {
                self.missing(1018, "`this` or `base`");
                self.eat(Identifier);
            }
            ConstructorInitializer { is_base, args: self.arguments(OpenParen), span: self.since(start) }
        });
        let body = self.optional_body(Modifiers::empty());
        MemberKind::Constructor(ConstructorDecl { name, parameters, initializer, body })
    }

    fn event(&mut self) -> MemberKind {
        self.bump();
        let ty = self.return_type();
        let explicit_interface = self.explicit_interface();
        if self.peek(1) != OpenBrace {
            if explicit_interface.is_some() {
                self.error(71, self.span(), "an explicit implementation of an event needs `add` and `remove`");
            }
            return MemberKind::FieldEvent(self.field(ty));
        }
        let name = self.identifier();
        let accessors = self.accessors(true);
        MemberKind::Event(PropertyDecl {
            ty,
            explicit_interface,
            name,
            parameters: None,
            accessors,
            initializer: None,
            uses_field: false,
        })
    }

    fn property(
        &mut self,
        ty: ReturnType,
        explicit_interface: Option<TypeSyntax>,
        name: Ident,
        is_indexer: bool,
    ) -> PropertyDecl {
        let parameters = is_indexer.then(|| self.parameters(OpenBracket));
        if parameters.as_ref().is_some_and(Vec::is_empty) {
            self.syntax_error(1551, self.gap(), "an indexer has at least one parameter");
        }
        self.uses_field = (!is_indexer).then_some(false);
        let accessors = if self.is(FatArrow) {
            let (modifiers, kind) = (Modifiers::empty(), AccessorKind::Get);
            vec![Accessor {
                attributes: Vec::new(),
                modifiers,
                kind,
                body: self.optional_body(modifiers),
                span: name.span,
            }]
        } else {
            self.accessors(false)
        };
        let uses_field = self.uses_field.take() == Some(true);
        let initializer = self.eat(Assign).then(|| self.variable_initializer());
        if initializer.is_some() {
            self.expect(Semicolon);
        } else if self.is(Semicolon) {
            let span = self.bump();
            self.error(1597, span, "no `;` follows the accessors of a property");
        }
        PropertyDecl { ty, explicit_interface, name, parameters, accessors, initializer, uses_field }
    }

    fn accessors(&mut self, is_event: bool) -> Vec<Accessor> {
        let mut accessors = Vec::with_capacity(2);
        self.expect(OpenBrace);
        self.until_closing_brace(|parser| {
            let (attributes, modifiers, span) = (parser.attributes(), parser.modifiers(), parser.span());
            let kind = match (parser.word(), is_event) {
                (Word::Get, false) => AccessorKind::Get,
                (Word::Set, false) => AccessorKind::Set,
                (Word::Init, false) => AccessorKind::Init,
                (Word::Add, true) => AccessorKind::Add,
                (Word::Remove, true) => AccessorKind::Remove,
                (_, false) => return parser.syntax_error(1014, span, "expected `get`, `set` or `init`"),
                (_, true) => return parser.syntax_error(1055, span, "expected `add` or `remove`"),
            };
            parser.bump();
            if !matches!(parser.kind(), OpenBrace | FatArrow | Semicolon) {
                parser.missing(8180, "`{`, `;` or `=>`");
            }
            accessors.push(Accessor { attributes, modifiers, kind, body: parser.optional_body(modifiers), span });
        });
        self.expect(CloseBrace);
        accessors
    }

    fn conversion_operator(&mut self) -> MemberKind {
        let kind = if self.is(Implicit) { OperatorKind::Implicit } else { OperatorKind::Explicit };
        self.bump();
        let explicit_interface = self.explicit_interface();
        self.expect(Operator);
        let is_checked = self.eat(Checked);
        let return_type = ReturnType { modifier: RefModifier::None, ty: self.ty() };
        let name = Ident { name: kind.method_name(is_checked), span: return_type.ty.span };
        let method = self.method(Modifiers::empty(), return_type, explicit_interface, name);
        if method.parameters.len() != 1 {
            self.error(1019, method.name.span, "a conversion takes one parameter");
        }
        MemberKind::Operator(OperatorDecl { kind, is_checked, method })
    }

    fn operator(&mut self, return_type: ReturnType, explicit_interface: Option<TypeSyntax>) -> MemberKind {
        self.bump();
        let is_checked = self.eat(Checked);
        let (start, symbol, infix) = (self.span(), self.kind(), self.infix_operator());
        if symbol != OpenParen {
            (0..infix.map_or(1, |infix| infix.tokens)).for_each(|_| _ = self.bump());
        }
        let name = Ident { span: self.since(start), ..Ident::default() };
        let mut method = self.method(Modifiers::empty(), return_type, explicit_interface, name);
        let kind = self.operator_kind(symbol, infix, method.parameters.len(), method.name.span);
        method.name.name = kind.method_name(is_checked);
        MemberKind::Operator(OperatorDecl { kind, is_checked, method })
    }

    fn operator_kind(
        &mut self,
        symbol: super::TokenKind,
        infix: Option<Infix>,
        arity: usize,
        span: Span,
    ) -> OperatorKind {
        let unary = match symbol {
            PlusPlus if arity == 0 => return OperatorKind::IncrementAssign,
            MinusMinus if arity == 0 => return OperatorKind::DecrementAssign,
            PlusPlus => Some(OperatorKind::Increment),
            MinusMinus => Some(OperatorKind::Decrement),
            True => Some(OperatorKind::True),
            False => Some(OperatorKind::False),
            _ => unary_operator(symbol).map(OperatorKind::Unary),
        };
        let infix = infix.filter(|infix| !matches!(infix.op, BinaryOp::LogicalAnd | BinaryOp::LogicalOr));
        let (code, message) = match (unary, infix, arity) {
            (Some(kind), _, 1) => return kind,
            (_, Some(Infix { op, assigns: true, .. }), 1) => return OperatorKind::CompoundAssign(op),
            (_, Some(Infix { op, assigns: false, .. }), 2) => return OperatorKind::Binary(op),
            (.., 1) => (1019, "expected a unary operator that can be overloaded"),
            (.., 2) => (1020, "expected a binary operator that can be overloaded"),
            (_, Some(_), _) => (1534, "a binary operator takes two parameters"),
            (Some(_), ..) => (1535, "a unary operator takes one parameter"),
            _ => (1037, "expected an operator that can be overloaded"),
        };
        self.error(code, span, message);
        OperatorKind::True
    }
}
