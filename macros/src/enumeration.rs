//! `#[managed]` on an enum.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Error, Fields, Ident, ItemEnum, Result, parse_quote};

use crate::options::{Options, conditions, marker, plain_name, refuse_generics};

const INTEGERS: &[&str] = &["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"];

pub fn expand(options: &Options, item: &mut ItemEnum) -> Result<TokenStream> {
    options.allow(&["name", "namespace"])?;
    refuse_generics(&item.generics)?;
    if let Some(variant) = item.variants.iter().find(|variant| !matches!(variant.fields, Fields::Unit)) {
        let message = "a C# enum's members hold no data: keep this enum in a `#[native]` field of a class";
        return Err(Error::new_spanned(&variant.fields, message));
    }
    let integer = underlying_integer(item)?;
    let integer = quote!(::core::primitive::#integer);

    let name = &item.ident;
    let type_names = options.type_names(name, &item.attrs);
    let (mut checks, mut constants) = (Vec::new(), Vec::new());
    for variant in &item.variants {
        let (conditions, ident, rust_name) = (conditions(&variant.attrs), &variant.ident, plain_name(&variant.ident));
        let item = Options::of_member(&variant.attrs, &["name"])?.item(&rust_name, &rust_name, &variant.attrs);
        checks.push(quote!(#conditions value if value == Self::#ident as #integer => true,));
        constants.push(quote!(#conditions ty.constant(#item, Self::#ident)?;));
    }
    Ok(crate::private_scope(quote! {
        unsafe impl __claret::Plain for #name {
            type Bits = #integer;

            fn resolve(resolver: &mut __claret::Resolver<'_>) -> __claret::Result<__claret::Type> {
                resolver.host_type::<Self>()
            }

            #[inline]
            unsafe fn is_valid(bits: *const Self) -> bool {
                match unsafe { bits.cast::<#integer>().read() } { #(#checks)* _ => false }
            }
        }

        impl __claret::HostType for #name {
            #type_names

            fn declare(ty: &mut __claret::TypeBuilder<'_, '_>) -> __claret::Result<()> {
                ty.enumeration::<#integer>()?;
                #(#constants)*
                ::core::result::Result::Ok(())
            }
        }

        __claret::value_conversions!(#name);
    }))
}

/// The enum's `repr`, which becomes `i32` if it has none.
fn underlying_integer(item: &mut ItemEnum) -> Result<Ident> {
    if marker(&item.attrs, "repr").is_none() {
        item.attrs.push(parse_quote!(#[repr(i32)]));
    }
    let mut integer = format_ident!("i32");
    for attribute in item.attrs.iter().filter(|attribute| attribute.path().is_ident("repr")) {
        attribute.parse_nested_meta(|layout| {
            if !INTEGERS.iter().any(|name| layout.path.is_ident(name)) {
                return Err(layout.error("use an integer of fixed size, up to 64 bits, or no `repr` at all"));
            }
            integer = layout.path.require_ident()?.clone();
            Ok(())
        })?;
    }
    Ok(integer)
}
