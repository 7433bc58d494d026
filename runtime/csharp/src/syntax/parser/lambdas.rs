//! Lambdas, anonymous methods, and the bodies of all functions.

use super::{Commas, Function, Parser};
use crate::syntax::token::TokenKind::*;
use crate::syntax::{
    Body, BodyKind, Expr, ExprKind, Ident, Lambda, Modifiers, Parameter, RefModifier, TypeKind, TypeSyntax,
};

impl Parser<'_> {
    pub(super) fn is_at_anonymous_method(&self) -> bool {
        let modifiers = (self.at..).take(2).take_while(|&at| self.is_lambda_modifier(at)).count();
        self.peek(modifiers) == Delegate
    }

    pub(super) fn lambda(&mut self) -> Expr {
        let start = self.span();
        let attributes = self.attributes();
        let mut modifiers = Modifiers::empty();
        while self.is_lambda_modifier(self.at) {
            self.add_modifier(&mut modifiers, if self.is(Static) { Modifiers::STATIC } else { Modifiers::ASYNC });
        }
        let mut return_type = None;
        let is_anonymous_method = self.eat(Delegate);
        let parameters = if is_anonymous_method {
            self.is(OpenParen).then(|| self.parameters(OpenParen))
        } else if self.peek(1) == FatArrow {
            Some(vec![untyped_parameter(self.identifier())])
        } else {
            return_type = (!self.is_lambda_parameter_list(self.at)).then(|| self.return_type());
            Some(self.lambda_parameters())
        };
        if !is_anonymous_method {
            self.expect(FatArrow);
        }
        let has_block = is_anonymous_method || self.is(OpenBrace);
        let body = self.function_body(modifiers, has_block);
        let lambda = Lambda {
            is_anonymous_method,
            attributes,
            modifiers,
            return_type,
            parameters,
            body,
            range_variables: Vec::new(),
        };
        self.finish(start, ExprKind::Lambda(Box::new(lambda)))
    }

    fn lambda_parameters(&mut self) -> Vec<Parameter> {
        let parameters = self.bracketed(OpenParen, Commas::Between, |parser| parser.parameter(ParameterOf::Lambda));
        let is_untyped = |parameter: &Parameter| matches!(parameter.ty.kind, TypeKind::Omitted);
        if let Some(pair) = parameters.windows(2).find(|pair| is_untyped(&pair[0]) != is_untyped(&pair[1])) {
            self.error(748, pair[1].span, "give types to all of a lambda's parameters, or to none");
        }
        self.limited(parameters)
    }

    /// `{ .. }`, `=> value;`, or just `;`.
    pub(super) fn optional_body(&mut self, modifiers: Modifiers) -> Option<Body> {
        if self.is(OpenBrace) {
            let body = self.function_body(modifiers, true);
            if self.is(FatArrow) {
                self.error(8057, self.span(), "a member has either a block or `=>`, not both");
                self.optional_body(modifiers);
            }
            return Some(body);
        }
        let body = self.eat(FatArrow).then(|| self.function_body(modifiers, false));
        self.expect(Semicolon);
        body
    }

    pub(super) fn function_body(&mut self, modifiers: Modifiers, has_block: bool) -> Body {
        let inner = Function { is_async: modifiers.contains(Modifiers::ASYNC), ..Function::default() };
        let outer = std::mem::replace(&mut self.function, inner);
        let kind = if has_block { BodyKind::Block(self.block()) } else { BodyKind::Expr(self.expression()) };
        Body { kind, has_yield: std::mem::replace(&mut self.function, outer).has_yield }
    }
}

/// What a parameter belongs to, which decides what it may leave out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ParameterOf {
    Member,
    /// The type is optional.
    Lambda,
    /// The name is optional.
    Extension,
}

pub(super) fn untyped_parameter(name: Ident) -> Parameter {
    Parameter {
        attributes: Vec::new(),
        modifier: RefModifier::None,
        is_this: false,
        is_params: false,
        is_scoped: false,
        ty: TypeSyntax { kind: TypeKind::Omitted, span: name.span },
        span: name.span,
        name,
        default: None,
    }
}
