//! Translates the body of a `#[jit]` function into its twin: Rust that drives `claret::emit::Builder`.
//!
//! The twin runs once, straight through, when the type is registered. Each value of the function is a `Var<T>` in it.
//! To learn a `T`, the twin repeats the original operation on stand-ins, in a closure that never runs.

mod control;
mod expression;
mod pattern;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Block, Error, Expr, Ident, Local, Pat, Result, Stmt, Type};

use crate::signature::{Signature, referent, spell_out};

/// A closure that emits the function, given the builder.
pub fn twin(signature: &Signature, body: &Block, this: Option<&Type>) -> Result<TokenStream> {
    if signature.context.is_some() || signature.is_async {
        return Err(unsupported(body, "a context, or `async`"));
    }
    let mut twin = Twin { this, returns: &signature.returns, variables: Vec::new(), loops: Vec::new() };
    let mut parameters = Vec::new();
    for (position, parameter) in signature.parameters.iter().enumerate() {
        let is_reference = matches!(parameter.ty, Type::Reference(_)) && !parameter.is_copied;
        let (name, ty) = (twin.bind(&parameter.pattern, is_reference)?, referent(&parameter.ty));
        parameters.push(quote!(let #name = __builder.parameter::<#ty>(#position);));
        if parameter.is_copied {
            parameters.push(quote!(let #name = __builder.copy(#name);));
        }
    }
    let body = twin.block(body)?;
    let body = twin.returning(body);
    Ok(quote!(|__builder| {
        __builder.check_overflow(::core::cfg!(debug_assertions));
        #(#parameters)*
        #body
    }))
}

struct Twin<'a> {
    this: Option<&'a Type>,
    returns: &'a Type,
    /// Those in scope, innermost last.
    variables: Vec<Variable>,
    loops: Vec<control::Loop>,
}

struct Variable {
    name: Ident,
    /// It is a reference in Rust. The builder sees only what it refers to.
    is_reference: bool,
}

/// An expression of the twin.
enum Code {
    /// Yields a `Var`.
    Value(TokenStream),
    /// Yields nothing, as control never gets past what it emits.
    Diverging(TokenStream),
}

impl Code {
    fn unit(statements: TokenStream) -> Self {
        Code::Value(quote!({ #statements __builder.constant(()) }))
    }

    fn diverges(&self) -> bool {
        matches!(self, Code::Diverging(_))
    }

    /// As an expression of whatever type is wanted.
    fn operand(self) -> TokenStream {
        match self {
            Code::Value(value) => value,
            Code::Diverging(code) => quote!({ #code; __builder.variable() }),
        }
    }

    fn statement(self) -> TokenStream {
        let (Code::Value(code) | Code::Diverging(code)) = self;
        quote!(let _ = #code;)
    }

    /// As statements that leave the value in a variable.
    fn assigned_to(self, variable: &impl ToTokens) -> TokenStream {
        match self {
            Code::Value(value) => quote!({ let __value = #value; __builder.assign(#variable, __value); }),
            diverging => diverging.statement(),
        }
    }
}

impl Twin<'_> {
    fn block(&mut self, block: &Block) -> Result<Code> {
        let outer = self.variables.len();
        let (mut statements, mut result, mut diverges) = (TokenStream::new(), None, false);
        for (position, statement) in block.stmts.iter().enumerate() {
            match statement {
                Stmt::Local(local) => statements.extend(self.declaration(local)?),
                Stmt::Expr(expression, semicolon) => match self.expression(expression)? {
                    Code::Value(value) if semicolon.is_none() && position + 1 == block.stmts.len() => {
                        result = Some(value);
                    }
                    code => {
                        diverges |= code.diverges();
                        statements.extend(code.statement());
                    }
                },
                Stmt::Item(syn::Item::Const(constant)) => constant.to_tokens(&mut statements),
                Stmt::Item(item) => return Err(unsupported(item, "this item")),
                Stmt::Macro(call) => return Err(unsupported(call, "a macro")),
            }
        }
        self.variables.truncate(outer);
        Ok(match result {
            Some(value) => Code::Value(quote!({ #statements #value })),
            None if diverges => Code::Diverging(quote!({ #statements })),
            None => Code::unit(statements),
        })
    }

    fn declaration(&mut self, local: &Local) -> Result<TokenStream> {
        let (pattern, ty) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, spell_out(&typed.ty, self.this, &[])),
            pattern => (pattern, syn::parse_quote!(_)),
        };
        let value = match &local.init {
            Some(syn::LocalInit { diverge: Some((token, _)), .. }) => return Err(unsupported(token, "`let .. else`")),
            Some(initializer) => Some(self.expression(&initializer.expr)?),
            None => None,
        };
        let (variable, name) = (quote!(__variable), self.bind(pattern, false)?);
        let assignment = value.map(|value| value.assigned_to(&variable));
        Ok(quote!(let #name = { let #variable = __builder.variable::<#ty>(); #assignment #variable };))
    }

    /// Brings a pattern's variable into scope, and returns the twin's pattern for it.
    fn bind(&mut self, pattern: &Pat, is_reference: bool) -> Result<TokenStream> {
        match pattern {
            Pat::Wild(_) => Ok(quote!(_)),
            Pat::Ident(syn::PatIdent { ident, by_ref: None, subpat: None, .. }) => {
                self.variables.push(Variable { name: ident.clone(), is_reference });
                Ok(twin_name(ident).into_token_stream())
            }
            _ => Err(unsupported(pattern, "this pattern")),
        }
    }

    fn variable(&self, expression: &Expr) -> Option<&Variable> {
        let Expr::Path(syn::ExprPath { qself: None, path, .. }) = expression else { return None };
        self.variables.iter().rev().find(|variable| path.is_ident(&variable.name))
    }

    fn returning(&self, result: Code) -> TokenStream {
        let returns = self.returns;
        match result {
            Code::Value(value) => quote!({ let __value = #value; __builder.ret::<#returns>(__value); }),
            diverging => diverging.statement(),
        }
    }
}

fn twin_name(variable: &Ident) -> Ident {
    if variable == "self" { format_ident!("__self") } else { variable.clone() }
}

fn unsupported(tokens: impl ToTokens, what: &str) -> Error {
    Error::new_spanned(tokens, format!("`#[jit]` code cannot use {what}: drop the attribute to run this as plain Rust"))
}
