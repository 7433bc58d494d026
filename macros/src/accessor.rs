//! `#[unsafe_accessor]`: gives a body to a function that stands for a member of a script's type.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::Parser;
use syn::{Error, ForeignItemFn, Ident, LitStr, Result, Type};

use crate::interface::{name_parameters, result_type};
use crate::options::plain_name;
use crate::signature::{Signature, first_type_argument, last_name};

const KINDS: &[&str] = &["constructor", "method", "static_method", "field", "static_field"];

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let Request { kind, name, class } = Request::parse(arguments)?;
    let ForeignItemFn { attrs, vis, mut sig, .. } = syn::parse2(item)
        .map_err(|error| Error::new(error.span(), "an accessor is a function with no body: end it with `;`"))?;
    let signature = Signature::new(&sig, None, &[])?;
    let (Some(_), Some(output)) = (signature.context, result_type(&signature.returns)) else {
        return Err(Error::new_spanned(&sig, "an accessor takes `cx: &mut Context` and returns a `Result`"));
    };
    let name = name.unwrap_or_else(|| plain_name(&sig.ident));
    let (variables, types): (Vec<_>, Vec<_>) = signature.parameters.iter().map(|it| (&it.variable, &it.ty)).unzip();
    let call = |target| {
        let slots = quote!((#(__claret::SlotOf<#types>,)*));
        quote!(__claret::call_site::<__Site, #slots, #output>(__cx, __claret::Target::#target, (#(#variables,)*)))
    };
    let field = first_type_argument(output).filter(|_| last_name(output).is_some_and(|name| name == "Field"));
    let mistake = |message| Err(Error::new_spanned(&sig, message));

    let body = match (kind.to_string().as_str(), class, variables.as_slice(), field) {
        ("static_method" | "static_field", None, ..) => {
            return Err(Error::new(kind.span(), "say whose member this is: add `class = TheType`"));
        }
        ("constructor" | "method" | "field", Some(class), ..) => {
            return Err(Error::new_spanned(class, "the signature gives the class already: remove this"));
        }
        ("constructor", ..) => call(quote!(constructor())),
        ("method", _, [], _) => return mistake("a method's accessor takes the object after the context"),
        ("method", ..) => call(quote!(method(#name))),
        ("static_method", Some(class), ..) => call(quote!(static_method::<#class>(#name))),
        ("field", _, [object], Some(field)) => quote!(__claret::field_site::<__Site, _, #field>(__cx, #object, #name)),
        ("field", ..) => return mistake("a field's accessor takes a `Local` and returns `Result<Field<T>>`"),
        (_, Some(class), [], Some(field)) => quote!(__claret::static_field_site::<__Site, #class, #field>(__cx, #name)),
        _ => return mistake("a static field's accessor takes only the context, and returns `Result<Field<T>>`"),
    };
    name_parameters(&mut sig, &signature);
    Ok(quote! {
        #(#attrs)*
        #[inline]
        // The `?` lets the result have an error type of the user's.
        #[allow(clippy::needless_question_mark)]
        #vis #sig {
            use ::claret::__support as __claret;
            enum __Site {}
            ::core::result::Result::Ok(#body?)
        }
    })
}

struct Request {
    kind: Ident,
    name: Option<String>,
    class: Option<Type>,
}

impl Request {
    fn parse(arguments: TokenStream) -> Result<Self> {
        let advice = format!("give one of `{}`, and perhaps `name = \"..\"` or `class = ..`", KINDS.join("`, `"));
        let (mut kind, mut name, mut class) = (None, None, None);
        let parser = syn::meta::parser(|option| {
            match option.path.require_ident()? {
                word if word == "name" => name = Some(option.value()?.parse::<LitStr>()?.value()),
                word if word == "class" => class = Some(option.value()?.parse()?),
                word if kind.is_none() && KINDS.iter().any(|kind| word == kind) => kind = Some(word.clone()),
                _ => return Err(option.error(&advice)),
            }
            Ok(())
        });
        parser.parse2(arguments)?;
        Ok(Self { kind: kind.ok_or_else(|| Error::new(Span::call_site(), advice))?, name, class })
    }
}
