//! The procedural macros of the `claret` crate, which documents them.
//!
//! They only translate syntax. What they expand to calls `claret::__support`, where the logic is, and rustc does all
//! the typing.

#![forbid(unsafe_code)]

mod accessor;
mod class;
mod enumeration;
mod function;
mod interface;
mod jit;
mod members;
mod options;
mod signature;
mod value;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Error, Item, Result, parse_macro_input};

use crate::options::Options;

#[proc_macro_attribute]
pub fn managed(arguments: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let mut item = parse_macro_input!(item as Item);
    let generated = expand_managed(arguments.into(), &mut item).unwrap_or_else(Error::into_compile_error);
    // The item stays even after a mistake, so that its users do not report errors of their own.
    options::strip_markers(&mut item);
    quote!(#item #generated).into()
}

#[proc_macro_attribute]
pub fn unsafe_accessor(arguments: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    accessor::expand(arguments.into(), item.into()).unwrap_or_else(Error::into_compile_error).into()
}

fn expand_managed(arguments: TokenStream, item: &mut Item) -> Result<TokenStream> {
    let options = Options::parse(arguments)?;
    match item {
        Item::Struct(item) if options.has("value") => value::expand(&options, item),
        Item::Struct(item) => class::expand(&options, item),
        Item::Enum(item) => enumeration::expand(&options, item),
        Item::Trait(item) => interface::expand(&options, item),
        Item::Impl(item) => members::expand(&options, item),
        Item::Fn(item) => function::expand_free(&options, item),
        _ => Err(Error::new_spanned(item, "`#[managed]` goes on a struct, enum, trait, `impl` block or function")),
    }
}

/// Wraps generated items in a scope where `__claret` names the support module.
fn private_scope(items: impl ToTokens) -> TokenStream {
    quote! {
        #[allow(unused, non_snake_case, clippy::all, clippy::pedantic)]
        const _: () = {
            use ::claret::__support as __claret;
            #items
        };
    }
}
