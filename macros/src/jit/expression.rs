//! The twins of expressions that do not branch: operators, places and calls.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprBinary, ExprCall, ExprMethodCall, ExprStruct, Lit, Member, Result, Token, UnOp};

use super::{Code, Twin, twin_name, unsupported};
use crate::options::plain_name;

impl Twin<'_> {
    pub(super) fn expression(&mut self, expression: &Expr) -> Result<Code> {
        let span = expression.span();
        Ok(Code::Value(match expression {
            _ if self.is_constant(expression) => self.constant(expression),
            Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
                return self.expression(expr);
            }
            Expr::Path(_)
            | Expr::Field(_)
            | Expr::Index(_)
            | Expr::Unary(syn::ExprUnary { op: UnOp::Deref(_), .. }) => {
                let (place, copy) = (self.place(expression)?, quote_spanned!(span=> copy));
                quote!({ let __place = #place; __builder.#copy(__place) })
            }
            Expr::Unary(syn::ExprUnary { op, expr, .. }) => {
                let operator = if matches!(op, UnOp::Neg(_)) { quote!(Negate) } else { quote!(Not) };
                let operand = self.operand(expr)?;
                quote!({
                    let __operand = #operand;
                    let __type = __claret::type_of(|| #op *__operand.stand_in());
                    __builder.unary_as(__claret::Unary::#operator, __operand, __type)
                })
            }
            Expr::Cast(cast) => {
                let (operand, ty) = (self.operand(&cast.expr)?, self.outside_impl(&cast.ty));
                quote!({ let __operand = #operand; __builder.cast::<_, #ty>(__operand) })
            }
            Expr::Assign(assignment) => {
                let (value, place) = (self.operand(&assignment.right)?, self.place(&assignment.left)?);
                return Ok(Code::unit(
                    quote!(let (__value, __place) = (#value, #place); __builder.assign(__place, __value);),
                ));
            }
            Expr::Binary(binary) => return self.binary(binary),
            Expr::Struct(literal) => self.struct_literal(literal)?,
            Expr::Call(call) => self.call(call)?,
            Expr::MethodCall(call) => self.method_call(call)?,
            _ => return self.control(expression),
        }))
    }

    pub(super) fn operand(&mut self, expression: &Expr) -> Result<TokenStream> {
        self.expression(expression).map(Code::operand)
    }

    /// A literal, or a path that is no variable. A sign or cast on one stays with it, as those decide its type.
    fn is_constant(&self, expression: &Expr) -> bool {
        match expression {
            Expr::Lit(literal) => matches!(literal.lit, Lit::Int(_) | Lit::Float(_) | Lit::Bool(_) | Lit::Byte(_)),
            Expr::Path(_) => self.variable(expression).is_none(),
            Expr::Tuple(tuple) => tuple.elems.is_empty(),
            Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_), expr, .. }) | Expr::Cast(syn::ExprCast { expr, .. }) => {
                self.is_constant(expr)
            }
            Expr::Repeat(array) => self.is_constant(&array.expr),
            Expr::Array(array) => array.elems.iter().all(|element| self.is_constant(element)),
            _ => false,
        }
    }

    pub(super) fn constant(&self, value: &impl ToTokens) -> TokenStream {
        let value = self.outside_impl(value);
        quote!(__builder.constant(#value))
    }

    /// The twin is not inside the `impl` block, so it cannot say `Self`.
    fn outside_impl(&self, tokens: &impl ToTokens) -> TokenStream {
        let spell_out = |token| match (token, self.this) {
            (TokenTree::Ident(name), Some(this)) if name == "Self" => this.to_token_stream(),
            (TokenTree::Group(group), _) => {
                Group::new(group.delimiter(), self.outside_impl(&group.stream())).into_token_stream()
            }
            (token, _) => token.into(),
        };
        tokens.to_token_stream().into_iter().flat_map(spell_out).collect()
    }

    /// A `Var` that stands for the place itself, if the expression is one.
    fn place(&mut self, expression: &Expr) -> Result<TokenStream> {
        if let Some(variable) = self.variable(expression) {
            return Ok(twin_name(&variable.name).into_token_stream());
        }
        Ok(match expression {
            Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Group(syn::ExprGroup { expr, .. })
            | Expr::Unary(syn::ExprUnary { op: UnOp::Deref(_), expr, .. }) => self.place(expr)?,
            Expr::Field(field) => {
                let base = self.place(&field.base)?;
                field_of(&base, &field.member)?
            }
            Expr::Index(element) => {
                let (base, index) = (self.place(&element.expr)?, self.operand(&element.index)?);
                quote!({ let (__base, __index) = (#base, #index); __builder.element(__base, __index) })
            }
            _ => self.operand(expression)?,
        })
    }

    fn binary(&mut self, binary: &ExprBinary) -> Result<Code> {
        if matches!(binary.op, BinOp::And(_) | BinOp::Or(_)) {
            return self.short_circuit(binary);
        }
        let (name, symbol, assigns) = operator(&binary.op).ok_or_else(|| unsupported(binary.op, "this operator"))?;
        let name = format_ident!("{}", name);
        let apply = quote!({
            let __type = __claret::type_of(|| *__left.stand_in() #symbol *__right.stand_in());
            __builder.binary_as(__claret::Binary::#name, __left, __right, __type)
        });
        if assigns {
            let (right, left) = (self.operand(&binary.right)?, self.place(&binary.left)?);
            let assignment = Code::Value(apply).assigned_to(&quote!(__left));
            return Ok(Code::unit(quote!(let (__right, __left) = (#right, #left); #assignment)));
        }
        let (left, right) = (self.operand(&binary.left)?, self.operand(&binary.right)?);
        Ok(Code::Value(quote!({ let (__left, __right) = (#left, #right); #apply })))
    }

    fn struct_literal(&mut self, literal: &ExprStruct) -> Result<TokenStream> {
        let (ty, result) = (self.outside_impl(&literal.path), quote!(__struct));
        let (mut values, mut assignments) = (Vec::new(), Vec::new());
        for (position, field) in literal.fields.iter().enumerate() {
            let (name, value) = (format_ident!("__field{}", position), self.operand(&field.expr)?);
            let place = field_of(&result, &field.member)?;
            values.push(quote!(let #name = #value;));
            assignments.push(quote!(let __place = #place; __builder.assign(__place, #name);));
        }
        let rest = literal.rest.as_ref().map(|rest| self.expression(rest)).transpose()?;
        let rest = rest.map(|rest| rest.assigned_to(&result));
        Ok(quote!({ #(#values)* let #result = __builder.variable::<#ty>(); #rest #(#assignments)* #result }))
    }

    fn call(&mut self, call: &ExprCall) -> Result<TokenStream> {
        let Expr::Path(syn::ExprPath { qself: None, path, .. }) = &*call.func else {
            return Err(unsupported(&call.func, "a call of this kind"));
        };
        let Arguments { evaluation, stand_ins, erased } = self.arguments(&call.args)?;
        let (callee, mut segments) = (self.outside_impl(path), path.segments.iter().collect::<Vec<_>>());
        let name = segments.pop().map(|last| plain_name(&last.ident)).unwrap_or_default();
        let target = match segments.last() {
            Some(owner) if names_a_type(&owner.ident.to_string()) => {
                let (root, owner) = (path.leading_colon, self.outside_impl(&quote!(#(#segments)::*)));
                quote_spanned!(path.span()=>
                    __claret::Callee::of_type::<{ __claret::name_hash(#name) }, #root #owner>(#name))
            }
            _ => quote_spanned!(path.span()=> __claret::Callee::function::<#callee>()),
        };
        Ok(quote!({
            #evaluation
            let __type = __claret::type_of(|| #callee(#(#stand_ins),*));
            __builder.call_as(#target, &[#(#erased),*], __type)
        }))
    }

    fn method_call(&mut self, call: &ExprMethodCall) -> Result<TokenStream> {
        let receiver = self.place(&call.receiver)?;
        let Arguments { evaluation, stand_ins, erased } = self.arguments(&call.args)?;
        let (method, name) = (&call.method, plain_name(&call.method));
        // Variables keep the macro's own span, or they would be looked up where the user's token came from.
        let variable = quote!(__receiver);
        let target = quote_spanned!(method.span()=>
            __claret::Callee::of_receiver::<{ __claret::name_hash(#name) }, _>(#variable, #name));
        Ok(quote!({
            let __receiver = #receiver;
            #evaluation
            let __type = __claret::type_of(|| (*__receiver.stand_in()).#method(#(#stand_ins),*));
            __builder.call_as(#target, &[__receiver.untyped(), #(#erased),*], __type)
        }))
    }

    fn arguments(&mut self, arguments: &Punctuated<Expr, Token![,]>) -> Result<Arguments> {
        let mut result = Arguments::default();
        for (position, argument) in arguments.iter().enumerate() {
            let name = format_ident!("__passed{}", position);
            let (value, dereference) = match argument {
                Expr::Reference(reference) => (self.place(&reference.expr)?, None),
                _ if self.variable(argument).is_some_and(|it| it.is_reference) => (self.place(argument)?, None),
                _ => (self.operand(argument)?, Some(quote!(*))),
            };
            result.evaluation.extend(quote!(let #name = #value;));
            result.stand_ins.push(quote!(#dereference #name.stand_in()));
            result.erased.push(quote!(#name.untyped()));
        }
        Ok(result)
    }
}

#[derive(Default)]
struct Arguments {
    /// Statements that name each argument's `Var`.
    evaluation: TokenStream,
    stand_ins: Vec<TokenStream>,
    erased: Vec<TokenStream>,
}

fn field_of(base: &TokenStream, member: &Member) -> Result<TokenStream> {
    let Member::Named(field) = member else { return Err(unsupported(member, "a tuple")) };
    let name = plain_name(field);
    let arguments = quote!(__base, #name, __type);
    let access = quote_spanned!(field.span()=> field_as::<{ __claret::name_hash(#name) }, _, _>(#arguments));
    Ok(quote!({
        let __base = #base;
        let __type = __claret::type_of_place(|| &__base.stand_in().#field);
        __builder.#access
    }))
}

/// Rust's naming conventions tell a type from a module.
fn names_a_type(name: &str) -> bool {
    let is_number = name.strip_prefix(['i', 'u', 'f']).is_some_and(|rest| rest == "size" || rest.parse::<u8>().is_ok());
    is_number || name.starts_with(char::is_uppercase)
}

/// The builder's name for an operator, its symbol without any `=`, and whether it assigns.
fn operator(operator: &BinOp) -> Option<(&'static str, TokenStream, bool)> {
    macro_rules! table {
        ($($plain:ident $(| $assigning:ident)? => $name:literal $symbol:tt,)*) => {
            match operator {
                $(BinOp::$plain(_) => Some(($name, quote!($symbol), false)),
                $(BinOp::$assigning(_) => Some(($name, quote!($symbol), true)),)?)*
                _ => None,
            }
        };
    }
    table! {
        Add | AddAssign => "Add" +,
        Sub | SubAssign => "Subtract" -,
        Mul | MulAssign => "Multiply" *,
        Div | DivAssign => "Divide" /,
        Rem | RemAssign => "Remainder" %,
        BitAnd | BitAndAssign => "And" &,
        BitOr | BitOrAssign => "Or" |,
        BitXor | BitXorAssign => "Xor" ^,
        Shl | ShlAssign => "ShiftLeft" <<,
        Shr | ShrAssign => "ShiftRight" >>,
        Eq => "Equal" ==,
        Ne => "NotEqual" !=,
        Lt => "Less" <,
        Le => "LessOrEqual" <=,
        Gt => "Greater" >,
        Ge => "GreaterOrEqual" >=,
    }
}
