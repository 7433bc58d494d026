//! `#[managed(value)]` on a struct: a C# struct with the same layout.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Fields, ItemStruct, Result, parse_quote};

use crate::class::ManagedField;
use crate::options::{Options, marker, plain_name, refuse_generics};

pub fn expand(options: &Options, item: &mut ItemStruct) -> Result<TokenStream> {
    options.allow(&["name", "namespace", "value"])?;
    refuse_generics(&item.generics)?;
    if !matches!(&item.fields, Fields::Named(fields) if !fields.named.is_empty()) {
        return Err(Error::new_spanned(&item.ident, "a value struct needs at least one field, and names for them all"));
    }
    if let Some(native) = item.fields.iter().find_map(|field| marker(&field.attrs, "native")) {
        return Err(Error::new_spanned(
            native,
            "scripts copy a value struct freely: drop `value` to hold native state",
        ));
    }
    require_c_layout(item)?;

    let name = &item.ident;
    let fields = ManagedField::all(&item.fields, name)?;
    let type_names = options.type_names(name, &item.attrs);
    let (names, types): (Vec<_>, Vec<_>) = fields.iter().map(|field| (field.name, &field.ty)).unzip();
    let headers = fields.iter().map(|field| &field.header);
    let rust_names = names.iter().map(|name| plain_name(name));
    Ok(crate::private_scope(quote! {
        unsafe impl __claret::Plain for #name {
            type Bits = __claret::Struct<Self>;

            fn resolve(resolver: &mut __claret::Resolver<'_>) -> __claret::Result<__claret::Type> {
                resolver.host_type::<Self>()
            }

            #[inline]
            unsafe fn is_valid(bits: *const Self) -> bool {
                unsafe { #(<#types as __claret::Plain>::is_valid(&raw const (*bits).#names))&&* }
            }
        }

        // The lifetime defers each bound to where it is used, so a field that lacks it is no error here.
        unsafe impl __claret::Blittable for #name where #(for<'deferred> #types: __claret::Blittable,)* {}

        impl __claret::HostType for #name {
            #type_names

            fn declare(ty: &mut __claret::TypeBuilder<'_, '_>) -> __claret::Result<()> {
                ty.value_struct();
                #(ty.inline_field::<#types>(&#headers)?;)*
                ::core::result::Result::Ok(())
            }
        }

        #(impl __claret::HasField<{ __claret::name_hash(#rust_names) }> for #name {})*
        __claret::value_conversions!(#name);
    }))
}

fn require_c_layout(item: &mut ItemStruct) -> Result<()> {
    if marker(&item.attrs, "repr").is_none() {
        item.attrs.push(parse_quote!(#[repr(C)]));
    }
    for attribute in item.attrs.iter().filter(|attribute| attribute.path().is_ident("repr")) {
        attribute.parse_nested_meta(|layout| match layout.path.is_ident("C") {
            true => Ok(()),
            false => Err(layout.error("a value struct is `repr(C)` and nothing else: remove this")),
        })?;
    }
    Ok(())
}
