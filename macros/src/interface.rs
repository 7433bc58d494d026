//! `#[managed]` on a trait: an interface. Also the Rust side of any call that dispatches in C#.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, FnArg, ImplItemFn, ItemTrait, Result, TraitItem, TraitItemFn, Type, parse_quote};

use crate::function::{Function, header};
use crate::options::{Options, conditions, plain_name, refuse_generics};
use crate::signature::{Parameter, Signature, first_type_argument, last_name, refuse_type_parameters};

pub fn expand(options: &Options, item: &ItemTrait) -> Result<TokenStream> {
    options.allow(&["name", "namespace"])?;
    refuse_generics(&item.generics)?;
    let name = &item.ident;
    let (mut declarations, mut on_locals, mut on_globals) = (Vec::new(), Vec::new(), Vec::new());
    for member in &item.items {
        let TraitItem::Fn(method) = member else {
            return Err(Error::new_spanned(member, "an interface has only methods: move this to another trait"));
        };
        // A provided method stays in Rust, written in terms of the others.
        if method.default.is_none() {
            let interface_method = InterfaceMethod::new(method, parse_quote!(dyn #name))?;
            declarations.push(interface_method.declaration());
            on_locals.push(interface_method.implementation(quote!(*self)));
            on_globals.push(interface_method.implementation(quote!(&*self)));
        }
    }
    let type_names = options.type_names(name, &item.attrs);
    Ok(crate::private_scope(quote! {
        impl __claret::HostType for dyn #name {
            #type_names

            fn declare(ty: &mut __claret::TypeBuilder<'_, '_>) -> __claret::Result<()> {
                ty.interface();
                #(#declarations)*
                ::core::result::Result::Ok(())
            }
        }

        impl #name for ::claret::Local<'_, dyn #name> { #(#on_locals)* }
        impl #name for ::claret::Global<dyn #name> { #(#on_globals)* }
        __claret::interface_conversions!(dyn #name);
    }))
}

struct InterfaceMethod<'a> {
    source: &'a TraitItemFn,
    interface: Type,
    item: TokenStream,
    signature: Signature,
    /// The type inside the `Result`.
    output: Type,
}

impl<'a> InterfaceMethod<'a> {
    fn new(source: &'a TraitItemFn, interface: Type) -> Result<Self> {
        refuse_type_parameters(&source.sig)?;
        let signature = Signature::new(&source.sig, Some(&interface), &[])?;
        let borrows_self = source.sig.receiver().is_some_and(|receiver| receiver.reference.is_some());
        let (true, Some(_), Some(output)) = (borrows_self, signature.context, result_type(&signature.returns)) else {
            let message =
                "a script may implement this, so it takes `&self` and `cx: &mut Context`, and returns a `Result`";
            return Err(Error::new_spanned(&source.sig, message));
        };
        let item = Options::of_member(&source.attrs, &["name"])?.member(&plain_name(&source.sig.ident), &source.attrs);
        Ok(Self { source, interface, item, output: output.clone(), signature })
    }

    fn declaration(&self) -> TokenStream {
        let (conditions, output) = (conditions(&self.source.attrs), &self.output);
        let header = header(&self.item, &quote!(Abstract), true, &self.signature);
        let types = self.signature.after_receiver().iter().map(|parameter| &parameter.ty);
        let interface = &self.interface;
        quote!(#conditions ty.abstract_method::<(::claret::Ref<#interface>, #(#types,)*), #output>(#header)?;)
    }

    fn implementation(&self, receiver: TokenStream) -> TokenStream {
        let mut signature = self.source.sig.clone();
        name_parameters(&mut signature, &self.signature);
        let (conditions, output) = (conditions(&self.source.attrs), &self.output);
        let call =
            virtual_call(&self.interface, receiver, &self.item, self.signature.after_receiver(), quote!(#output));
        quote!(#conditions #[inline] #signature { ::core::result::Result::Ok(#call?) })
    }
}

/// The `T` of `Result<T>`.
pub fn result_type(returns: &Type) -> Option<&Type> {
    first_type_argument(returns).filter(|_| last_name(returns).is_some_and(|name| name == "Result"))
}

/// Gives a Rust signature the parameter names that generated code uses, and `__cx` for the context.
pub fn name_parameters(rust: &mut syn::Signature, signature: &Signature) {
    let mut parameters = signature.parameters.iter();
    for (position, input) in rust.inputs.iter_mut().enumerate() {
        let variable = if signature.context == Some(position) { None } else { parameters.next() };
        if let FnArg::Typed(typed) = input {
            *typed.pat = match variable {
                Some(Parameter { variable, .. }) => parse_quote!(#variable),
                None => parse_quote!(__cx),
            };
        }
    }
}

/// The method of a class's handle that calls an overridable method as a script would.
pub fn dispatcher(class: &Type, source: &ImplItemFn, function: &Function) -> Result<TokenStream> {
    let mut handle = class.clone();
    let Type::Path(syn::TypePath { path, .. }) = &mut handle else {
        return Err(Error::new_spanned(class, "only a class has overridable methods"));
    };
    path.segments.iter_mut().rev().take(1).for_each(|last| last.ident = crate::class::handle_name(&last.ident));

    let (visibility, name, returns) = (&source.vis, &source.sig.ident, &function.signature.returns);
    let parameters = function.signature.after_receiver();
    let inputs = parameters.iter().map(|Parameter { variable, ty, .. }| quote!(#variable: #ty));
    let output = quote!(<#returns as __claret::HostResult>::Managed);
    let call = virtual_call(class, quote!(self.0), &function.item, parameters, output.clone());
    let docs = format!("Calls `{name}`, or a script's override of it.");
    Ok(quote! {
        impl #handle<'_> {
            #[doc = #docs]
            #[inline]
            #visibility fn #name<'c>(&self, __cx: &mut __claret::Context<'c>, #(#inputs),*)
                -> __claret::Result<<#output as __claret::FromManaged>::Value<'c>>
            {
                #call
            }
        }
    })
}

fn virtual_call(
    owner: &Type,
    receiver: TokenStream,
    item: &TokenStream,
    parameters: &[Parameter],
    output: TokenStream,
) -> TokenStream {
    let (variables, types): (Vec<_>, Vec<_>) = parameters.iter().map(|it| (&it.variable, &it.ty)).unzip();
    quote!({
        enum __Site {}
        __claret::call_site::<__Site, (::claret::Ref<#owner>, #(__claret::SlotOf<#types>,)*), #output>(
            __cx,
            __claret::Target::virtual_method((#item).name),
            (#receiver, #(#variables,)*),
        )
    })
}
