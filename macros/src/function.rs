//! Declares a Rust function as a C# method. Also `#[managed]` on a free function.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Block, Error, ItemFn, Result, Type};

use crate::options::{Options, marker, plain_name};
use crate::signature::{Signature, refuse_type_parameters};

/// A function to declare.
pub struct Function<'a> {
    /// The support module's `Item` and `Role`.
    pub item: TokenStream,
    pub role: TokenStream,
    pub is_public: bool,
    pub signature: Signature,
    /// The path by which to call it.
    pub callee: TokenStream,
    pub attributes: &'a [Attribute],
    pub body: &'a Block,
    /// What `Self` means in the body.
    pub this: Option<&'a Type>,
}

impl Function<'_> {
    /// A statement that adds the method to the `TypeBuilder` named `ty`.
    pub fn declaration(&self) -> Result<TokenStream> {
        let header = header(&self.item, &self.role, self.is_public, &self.signature);
        let (types, returns) = (self.signature.types(), &self.signature.returns);
        if marker(self.attributes, "jit").is_some() {
            let twin = crate::jit::twin(&self.signature, self.body, self.this)?;
            return Ok(quote!(ty.jit_method::<#types, #returns>(#header, #twin)?;));
        }
        let (uses_context, call) = (self.signature.context.is_some(), self.call());
        let variables = self.signature.parameters.iter().map(|parameter| &parameter.variable);
        let result = quote_spanned!(returns.span()=> __claret::HostResult::into_value);
        Ok(quote! {
            ty.method::<#types, #returns, #uses_context>(#header, |__cx, (#(#variables,)*)| {
                let __result = #call;
                #result(__result, __cx)
            })?;
        })
    }

    pub fn constructor_declaration(&self, this: &Type) -> Result<TokenStream> {
        if let Some(jit) = marker(self.attributes, "jit") {
            return Err(Error::new_spanned(jit, "a constructor cannot be `#[jit]`: drop the attribute"));
        }
        let header = header(&self.item, &self.role, self.is_public, &self.signature);
        let (uses_context, call) = (self.signature.context.is_some(), self.call());
        let variables = self.signature.parameters.iter().map(|parameter| &parameter.variable);
        let types = self.signature.parameters.iter().map(|parameter| &parameter.ty);
        let result = quote_spanned!(self.signature.returns.span()=> __claret::Constructed::<#this>::into_instance);
        Ok(quote! {
            ty.method::<(__claret::Unconstructed<#this>, #(#types,)*), (), #uses_context>(
                #header,
                |__cx, (__this, #(#variables,)*)| {
                    let __instance = #result(#call)?;
                    __this.construct(__cx, __instance)
                },
            )?;
        })
    }

    fn call(&self) -> TokenStream {
        let mut arguments = Vec::new();
        for parameter in &self.signature.parameters {
            let variable = &parameter.variable;
            arguments.push(match parameter.is_copied {
                true => quote_spanned!(parameter.ty.span()=> __claret::ByValue::copy(#variable)),
                false => quote!(#variable),
            });
        }
        if let Some(position) = self.signature.context {
            arguments.insert(position, quote!(__cx));
        }
        let callee = &self.callee;
        let call = quote!(#callee(#(#arguments),*));
        if self.signature.is_async { quote!(__claret::Async::new(#call)) } else { call }
    }
}

/// The support module's `MethodHeader`.
pub fn header(item: &TokenStream, role: &TokenStream, is_public: bool, signature: &Signature) -> TokenStream {
    let (has_receiver, names) = (signature.has_receiver, signature.parameter_names());
    quote!(__claret::MethodHeader {
        item: #item,
        role: __claret::Role::#role,
        is_public: #is_public,
        has_receiver: #has_receiver,
        parameter_names: &[#(#names),*],
    })
}

/// A free function becomes a static method. A type of the same name stands for it in `register`.
pub fn expand_free(options: &Options, item: &ItemFn) -> Result<TokenStream> {
    options.allow(&["name", "class"])?;
    refuse_type_parameters(&item.sig)?;
    let (name, visibility) = (&item.sig.ident, &item.vis);
    let (class, rust_name) = (options.text("class").unwrap_or_else(|| "Host".to_owned()), plain_name(name));
    let function = Function {
        item: options.member(&rust_name, &item.attrs),
        role: quote!(Method),
        is_public: true,
        signature: Signature::new(&item.sig, None, &[])?,
        callee: quote!(#name),
        attributes: &item.attrs,
        body: &item.block,
        this: None,
    };
    let declaration = function.declaration()?;
    let implementations = crate::private_scope(quote! {
        impl __claret::HostFunction for #name {
            const CLASS: &'static ::core::primitive::str = #class;

            fn declare(ty: &mut __claret::TypeBuilder<'_, '_>) -> __claret::Result<()> {
                #declaration
                ::core::result::Result::Ok(())
            }
        }

        impl __claret::Register for #name {
            fn register(resolver: &mut __claret::Resolver<'_>) -> __claret::Result<()> {
                resolver.host_function::<Self>().map(|_| ())
            }
        }
    });
    Ok(quote! {
        #[doc(hidden)]
        #[allow(non_camel_case_types, dead_code)]
        #visibility enum #name {}
        #implementations
    })
}
