//! Reads a Rust function's signature as the boundary sees it.

use heck::ToLowerCamelCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Error, FnArg, GenericArgument, Ident, Lifetime, Pat, PathArguments, Result, ReturnType, Type, parse_quote};

use crate::options::plain_name;

/// As many as the support module implements its traits for.
const MAX_PARAMETERS: usize = 12;

/// Its types mention neither `Self` nor the function's lifetimes, so they can be used outside it.
pub struct Signature {
    /// The receiver first, if there is one; without the context.
    pub parameters: Vec<Parameter>,
    pub has_receiver: bool,
    /// Where `&mut Context` stands among the Rust parameters.
    pub context: Option<usize>,
    /// If so, `returns` is the `Async` that wraps its future.
    pub is_async: bool,
    pub returns: Type,
}

pub struct Parameter {
    /// A name for the argument in generated code.
    pub variable: Ident,
    pub pattern: Pat,
    pub ty: Type,
    /// The receiver is `self` by value, and `ty` a reference to it.
    pub is_copied: bool,
}

impl Signature {
    /// `associated` gives the meaning of each `Self::Name`.
    pub fn new(signature: &syn::Signature, this: Option<&Type>, associated: &[(Ident, Type)]) -> Result<Self> {
        refuse_modifiers(signature)?;
        let returns = match &signature.output {
            ReturnType::Default => parse_quote!(()),
            ReturnType::Type(_, ty) => spell_out(ty, this, associated),
        };
        let is_async = signature.asyncness.is_some();
        let returns = if is_async { parse_quote!(::claret::Async<#returns>) } else { returns };
        let mut result = Self { parameters: Vec::new(), has_receiver: false, context: None, is_async, returns };
        for (position, input) in signature.inputs.iter().enumerate() {
            let (pattern, written) = match input {
                FnArg::Receiver(receiver) => (parse_quote!(self), &*receiver.ty),
                FnArg::Typed(typed) => ((*typed.pat).clone(), &*typed.ty),
            };
            if is_context(written) && result.context.is_none() {
                result.context = Some(position);
                continue;
            }
            if let Type::ImplTrait(_) = written {
                return Err(Error::new_spanned(written, "C# needs to know this type: name it"));
            }
            let is_this = matches!(&pattern, Pat::Ident(name) if name.ident == "self" || name.ident == "this");
            result.has_receiver |= is_this && result.parameters.is_empty() && this.is_some();
            let (variable, ty) = (format_ident!("__argument{}", position), spell_out(written, this, associated));
            result.parameters.push(Parameter { variable, pattern, ty, is_copied: false });
        }
        if result.parameters.len() > MAX_PARAMETERS {
            let message = format!("at most {MAX_PARAMETERS} parameters can cross: gather some in a value struct");
            return Err(Error::new_spanned(&signature.inputs, message));
        }
        Ok(result)
    }

    /// A C# instance method gets its receiver by reference, so one that takes `self` by value has to copy it.
    pub fn borrow_receiver(&mut self) {
        if let Some(Parameter { pattern: Pat::Ident(name), ty, is_copied, .. }) = self.parameters.first_mut()
            && name.ident == "self"
            && !matches!(ty, Type::Reference(_))
        {
            (*ty, *is_copied) = (parse_quote!(&#ty), true);
        }
    }

    /// The tuple of the parameters' types.
    pub fn types(&self) -> TokenStream {
        let types = self.parameters.iter().map(|parameter| &parameter.ty);
        quote!((#(#types,)*))
    }

    /// The C# names of the parameters that a script passes.
    pub fn parameter_names(&self) -> impl Iterator<Item = String> {
        self.parameters.iter().enumerate().skip(self.has_receiver.into()).map(|(position, parameter)| match &parameter
            .pattern
        {
            Pat::Ident(name) if name.ident == "self" => "operand".to_owned(),
            Pat::Ident(name) => plain_name(&name.ident).to_lower_camel_case(),
            _ => format!("arg{position}"),
        })
    }

    /// The parameters that a caller in Rust gives after the receiver.
    pub fn after_receiver(&self) -> &[Parameter] {
        &self.parameters[usize::from(self.has_receiver)..]
    }
}

fn refuse_modifiers(signature: &syn::Signature) -> Result<()> {
    let borrows = |input: &&FnArg| match input {
        FnArg::Receiver(_) => true,
        FnArg::Typed(typed) => {
            matches!(*typed.ty, Type::Reference(_)) || last_name(&typed.ty).is_some_and(|it| it == "Local")
        }
    };
    if let Some(input) = signature.inputs.iter().find(borrows).filter(|_| signature.asyncness.is_some()) {
        let message = "a future outlives its call: take owned values, or copy what is needed and return an `Async`";
        return Err(Error::new_spanned(input, message));
    }
    if let Some(token) = &signature.unsafety {
        return Err(Error::new_spanned(token, "a script cannot keep an `unsafe` function's contract: wrap it"));
    }
    Ok(())
}

/// Refuses type and const parameters; lifetimes are fine.
pub fn refuse_type_parameters(signature: &syn::Signature) -> Result<()> {
    match signature.generics.params.iter().find(|parameter| !matches!(parameter, syn::GenericParam::Lifetime(_))) {
        Some(parameter) => Err(Error::new_spanned(parameter, "a generic function cannot cross: name the types")),
        None => Ok(()),
    }
}

fn is_context(ty: &Type) -> bool {
    matches!(ty, Type::Reference(reference) if last_name(&reference.elem).is_some_and(|name| name == "Context"))
}

/// Replaces `Self` and `Self::Name` by what they mean, and leaves lifetimes to inference.
pub fn spell_out(ty: &Type, this: Option<&Type>, associated: &[(Ident, Type)]) -> Type {
    struct Speller<'a>(Option<&'a Type>, &'a [(Ident, Type)]);

    impl VisitMut for Speller<'_> {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            if let Type::Path(syn::TypePath { qself: None, path }) = ty
                && path.segments[0].ident == "Self"
            {
                let meaning = match path.segments.get(1) {
                    Some(member) => self.1.iter().find(|(name, _)| *name == member.ident).map(|(_, ty)| ty),
                    None => self.0,
                };
                if let Some(meaning) = meaning {
                    *ty = spell_out(meaning, self.0, &[]);
                    return;
                }
            }
            visit_mut::visit_type_mut(self, ty);
        }

        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            if lifetime.ident != "static" {
                *lifetime = Lifetime::new("'_", lifetime.span());
            }
        }
    }

    let mut ty = ty.clone();
    Speller(this, associated).visit_type_mut(&mut ty);
    ty
}

fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    match ty {
        Type::Path(path) => path.path.segments.last(),
        Type::Group(group) => last_segment(&group.elem),
        _ => None,
    }
}

/// The `B` of `a::B<C>`.
pub fn last_name(ty: &Type) -> Option<&Ident> {
    last_segment(ty).map(|segment| &segment.ident)
}

/// The `C` of `a::B<'s, C>`.
pub fn first_type_argument(ty: &Type) -> Option<&Type> {
    let PathArguments::AngleBracketed(arguments) = &last_segment(ty)?.arguments else { return None };
    arguments.args.iter().find_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}

/// The `T` of `&T` or `&mut T`; any other type as it is.
pub fn referent(ty: &Type) -> &Type {
    match ty {
        Type::Reference(reference) => &reference.elem,
        _ => ty,
    }
}
