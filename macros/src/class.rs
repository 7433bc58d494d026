//! `#[managed]` on a struct: a class.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Field, Fields, Ident, ItemStruct, Result, Type};

use crate::options::{Options, is_public, marker, plain_name, refuse_generics};
use crate::signature::{last_name, spell_out};

pub fn expand(options: &Options, item: &ItemStruct) -> Result<TokenStream> {
    options.allow(&["name", "namespace", "value", "open", "opaque", "disposable"])?;
    refuse_generics(&item.generics)?;
    let (name, visibility) = (&item.ident, &item.vis);
    let is_managed = |field: &&Field| !options.has("opaque") && marker(&field.attrs, "native").is_none();
    let fields = item.fields.iter().filter(is_managed).map(|field| ManagedField::new(field, name));
    let fields = fields.collect::<Result<Vec<_>>>()?;
    let (is_open, is_disposable) = (options.has("open"), options.has("disposable"));
    let has_native_state = is_disposable || options.has("opaque") || fields.len() < item.fields.len();

    let scratch = if has_native_state { quote!(()) } else { quote!(Self) };
    let handle = handle_name(name);
    let handle_docs = format!("The methods that a `Local<{name}>` has for the class's fields and overridable methods.");
    let type_names = options.type_names(name, &item.attrs);
    let (names, types): (Vec<_>, Vec<_>) = fields.iter().map(|field| (field.name, &field.ty)).unzip();
    let storages = types.iter().map(|ty| quote_spanned!(ty.span()=> __claret::Stored<#ty>));
    let places: Vec<_> = fields.iter().map(|field| field.place(name)).collect();
    let accessors = fields.iter().zip(&places).map(|(field, place)| field.accessors(place));
    let headers = fields.iter().map(|field| &field.header);
    let rust_names = names.iter().map(|name| plain_name(name));

    let implementations = crate::private_scope(quote! {
        #[repr(C)]
        struct __Fields { #(#names: #storages,)* }

        unsafe impl __claret::Class for #name {
            type Handle<'s> = #handle<'s>;
            type Scratch = #scratch;
            const IS_NATIVE: bool =
                #has_native_state || ::core::mem::needs_drop::<Self>() #(|| __claret::is_converted::<#types>())*;
            const HAS_INLINE_FIELDS: bool = false #(|| __claret::is_inline::<#types>())*;

            #[inline(always)]
            fn visit_fields(visitor: &mut impl __claret::FieldVisitor<Self>) -> __claret::Result<()> {
                #(__claret::FieldVisitor::visit(visitor, #places, &#headers)?;)*
                ::core::result::Result::Ok(())
            }
        }

        impl __claret::HostType for #name {
            #type_names

            fn declare(ty: &mut __claret::TypeBuilder<'_, '_>) -> __claret::Result<()> {
                ty.class::<Self>(#is_open, #is_disposable)
            }
        }

        impl #handle<'_> { #(#accessors)* }
        #(impl __claret::HasField<{ __claret::name_hash(#rust_names) }> for #name {})*
        __claret::class_conversions!(#name);
    });
    Ok(quote! {
        #[doc = #handle_docs]
        #[repr(transparent)]
        #[allow(dead_code)]
        #visibility struct #handle<'s>(pub(crate) ::claret::Local<'s, #name>);
        #implementations
    })
}

/// The type that a `Local` of a class dereferences to.
pub fn handle_name(class: &Ident) -> Ident {
    format_ident!("{}Handle", class)
}

/// A field that is not `#[native]`.
pub struct ManagedField<'a> {
    field: &'a Field,
    pub name: &'a Ident,
    pub ty: Type,
    /// The support module's `FieldHeader`.
    pub header: TokenStream,
}

impl<'a> ManagedField<'a> {
    pub fn new(field: &'a Field, owner: &Ident) -> Result<Self> {
        let options = Options::of_member(&field.attrs, &["name", "readonly", "skip"])?;
        let Some(name) = &field.ident else {
            return Err(Error::new_spanned(field, "name this field, or mark it `#[native]` to keep it from scripts"));
        };
        if let Some(condition) = marker(&field.attrs, "cfg") {
            return Err(Error::new_spanned(condition, "only a `#[native]` field can be conditional"));
        }
        if is_optional_reference(&field.ty) {
            let message = "write `Ref<T>`, which can be null already: `self` cannot tell whether it is";
            return Err(Error::new_spanned(&field.ty, message));
        }
        let item = options.member(&plain_name(name), &field.attrs);
        let (is_public, is_readonly) = (is_public(&field.vis) && !options.has("skip"), options.has("readonly"));
        let header = quote!(__claret::FieldHeader { item: #item, is_public: #is_public, is_readonly: #is_readonly });
        Ok(Self { field, name, ty: spell_out(&field.ty, Some(&syn::parse_quote!(#owner)), &[]), header })
    }

    pub fn all(fields: &'a Fields, owner: &Ident) -> Result<Vec<Self>> {
        fields.iter().map(|field| Self::new(field, owner)).collect()
    }

    fn place(&self, owner: &Ident) -> TokenStream {
        let (name, ty) = (self.name, &self.ty);
        quote!(unsafe {
            __claret::FieldPlace::<#owner, #ty>::new(
                ::core::mem::offset_of!(#owner, #name),
                ::core::mem::offset_of!(__Fields, #name),
            )
        })
    }

    fn accessors(&self, place: &TokenStream) -> TokenStream {
        let (visibility, name, ty) = (&self.field.vis, self.name, &self.ty);
        let setter = format_ident!("set_{}", name);
        let [getter_docs, setter_docs] = ["Reads", "Writes"].map(|verb| format!("{verb} the field `{name}`."));
        quote! {
            #[doc = #getter_docs]
            #[inline]
            #visibility fn #name<'c>(&self, cx: &__claret::Context<'c>) -> __claret::Result<__claret::Loaded<'c, #ty>> {
                (#place).get(cx, self.0)
            }

            #[doc = #setter_docs]
            #[inline]
            #visibility fn #setter(
                &self,
                cx: &mut __claret::Context<'_>,
                value: impl __claret::Assign<#ty, <#ty as __claret::FieldType>::Storage>,
            ) -> __claret::Result<()> {
                __claret::Assign::assign(value, cx, self.0, #place)
            }
        }
    }
}

fn is_optional_reference(ty: &Type) -> bool {
    let inner = crate::signature::first_type_argument(ty).and_then(last_name);
    last_name(ty).is_some_and(|name| name == "Option") && inner.is_some_and(|name| name == "Ref")
}
