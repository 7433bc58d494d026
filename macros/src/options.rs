//! Reads what attributes say: the options of `#[managed(..)]`, markers such as `#[native]`, and doc comments.

use heck::ToUpperCamelCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Error, Generics, Ident, Item, LitStr, Meta, Result, Token, Visibility};

/// The attributes that only mean something inside `#[managed]`, which removes them.
const MARKERS: &[&str] = &[
    "managed",
    "native",
    "constructor",
    "getter",
    "setter",
    "indexer",
    "overridable",
    "finalizer",
    "native_size",
    "jit",
];

/// The options that take a string.
const NAMING: &[&str] = &["name", "namespace", "class"];

#[derive(Default)]
pub struct Options(Vec<(Ident, Option<LitStr>)>);

impl Options {
    pub fn parse(arguments: TokenStream) -> Result<Self> {
        let mut options = Vec::new();
        let parser = syn::meta::parser(|option| {
            let name = option.path.require_ident()?.clone();
            let takes_text = option.input.peek(Token![=]);
            if !takes_text && NAMING.iter().any(|naming| name == naming) {
                return Err(option.error(format!("write `{name} = \"...\"`")));
            }
            options.push((name, if takes_text { Some(option.value()?.parse()?) } else { None }));
            Ok(())
        });
        parser.parse2(arguments)?;
        Ok(Self(options))
    }

    /// The options of a field, variant or method, which must be among those allowed.
    pub fn of_member(attributes: &[Attribute], allowed: &[&str]) -> Result<Self> {
        let mut options = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("managed")) {
            options.0.extend(Self::parse(attribute.meta.require_list()?.tokens.clone())?.0);
        }
        options.allow(allowed)?;
        Ok(options)
    }

    pub fn allow(&self, allowed: &[&str]) -> Result<()> {
        let Some((name, _)) = self.0.iter().find(|(name, _)| !allowed.iter().any(|option| name == option)) else {
            return Ok(());
        };
        let advice = match allowed {
            [] => "there are none here".to_owned(),
            _ => format!("expected one of `{}`", allowed.join("`, `")),
        };
        Err(Error::new(name.span(), format!("unknown option `{name}`: {advice}")))
    }

    pub fn has(&self, option: &str) -> bool {
        self.0.iter().any(|(name, _)| name == option)
    }

    pub fn text(&self, option: &str) -> Option<String> {
        self.0.iter().find(|(name, _)| name == option)?.1.as_ref().map(LitStr::value)
    }

    /// The support module's `Item` for a member, whose C# name is its Rust name in PascalCase unless it is renamed.
    pub fn member(&self, rust_name: &str, attributes: &[Attribute]) -> TokenStream {
        self.item(&rust_name.to_upper_camel_case(), rust_name, attributes)
    }

    pub fn item(&self, default_name: &str, rust_name: &str, attributes: &[Attribute]) -> TokenStream {
        let name = self.text("name").unwrap_or_else(|| default_name.to_owned());
        let docs = attributes.iter().filter_map(|attribute| match &attribute.meta {
            Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(&doc.value),
            _ => None,
        });
        quote!(__claret::Item { name: #name, rust_name: #rust_name, docs: ::core::concat!(#(#docs, "\n"),*) })
    }

    /// The members of a `HostType` implementation that say what a type is called.
    pub fn type_names(&self, name: &Ident, attributes: &[Attribute]) -> TokenStream {
        let (namespace, name) = (self.text("namespace").unwrap_or_default(), plain_name(name));
        let item = self.item(&name, &name, attributes);
        quote! {
            const NAMESPACE: &'static ::core::primitive::str = #namespace;
            const ITEM: __claret::Item = #item;
        }
    }
}

/// An identifier without its `r#`.
pub fn plain_name(name: &Ident) -> String {
    name.unraw().to_string()
}

pub fn marker<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

/// The `#[cfg]`s of a member, to repeat on what is generated for it.
pub fn conditions(attributes: &[Attribute]) -> TokenStream {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    quote!(#(#conditions)*)
}

pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

pub fn refuse_generics(generics: &Generics) -> Result<()> {
    if generics.params.is_empty() {
        return Ok(());
    }
    let message = "a managed type cannot have parameters: wrap each instantiation in a struct of its own";
    Err(Error::new_spanned(generics, message))
}

pub fn strip_markers(item: &mut Item) {
    struct Stripper;

    impl VisitMut for Stripper {
        fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
            attributes.retain(|attribute| !MARKERS.iter().any(|name| attribute.path().is_ident(name)));
        }

        // Items inside a body have macros of their own.
        fn visit_block_mut(&mut self, _: &mut syn::Block) {}
    }

    Stripper.visit_item_mut(item);
}
