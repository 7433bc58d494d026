//! `#[managed]` on an `impl` block: a type's methods, properties, constants, operators and interfaces.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Ident, ImplItem, ImplItemConst, ImplItemFn, ItemImpl, Path, Result, Type};

use crate::function::Function;
use crate::options::{Options, conditions, is_public, marker, plain_name};
use crate::signature::{Signature, referent, refuse_type_parameters, spell_out};

/// The markers that say what a function is to C#, with the support module's `Role` for each.
const ROLES: &[(&str, &str)] = &[
    ("constructor", "Constructor"),
    ("getter", "Getter"),
    ("setter", "Setter"),
    ("indexer", "Indexer"),
    ("overridable", "Overridable"),
    ("finalizer", "Finalizer"),
];

const OPERATORS: &[(&str, &str)] = &[
    ("Add", "op_Addition"),
    ("Sub", "op_Subtraction"),
    ("Mul", "op_Multiply"),
    ("Div", "op_Division"),
    ("Rem", "op_Modulus"),
    ("Neg", "op_UnaryNegation"),
    ("Not", "op_LogicalNot"),
    ("BitAnd", "op_BitwiseAnd"),
    ("BitOr", "op_BitwiseOr"),
    ("BitXor", "op_ExclusiveOr"),
    ("Shl", "op_LeftShift"),
    ("Shr", "op_RightShift"),
];

pub fn expand(options: &Options, block: &ItemImpl) -> Result<TokenStream> {
    options.allow(&[])?;
    if let Some(parameter) = block.generics.type_params().next() {
        return Err(Error::new_spanned(parameter, "a generic `impl` cannot cross: write one for each type"));
    }
    let associated = block.items.iter().filter_map(|item| match item {
        ImplItem::Type(alias) => Some((alias.ident.clone(), alias.ty.clone())),
        _ => None,
    });
    let this = spell_out(&block.self_ty, None, &[]);
    let mut members = Members { this, associated: associated.collect(), declarations: Vec::new(), items: Vec::new() };
    match &block.trait_ {
        Some((_, path, _)) => members.add_trait(path, block)?,
        None => block.items.iter().try_for_each(|item| members.add_inherent(item))?,
    }

    let Members { this, declarations, items, .. } = &members;
    let owner = referent(this);
    Ok(crate::private_scope(quote! {
        fn __declare(ty: &mut __claret::TypeBuilder<'_, '_>) -> __claret::Result<()> {
            #(#declarations)*
            ::core::result::Result::Ok(())
        }

        __claret::inventory::submit! {
            __claret::Members::of::<#owner>(::core::file!(), ::core::line!(), __declare)
        }
        #(#items)*
    }))
}

struct Members {
    this: Type,
    associated: Vec<(Ident, Type)>,
    /// Statements that add members to the `TypeBuilder` named `ty`.
    declarations: Vec<TokenStream>,
    items: Vec<TokenStream>,
}

impl Members {
    fn add_inherent(&mut self, item: &ImplItem) -> Result<()> {
        match item {
            ImplItem::Fn(function) => self.add_function(function),
            ImplItem::Const(constant) if is_public(&constant.vis) => self.add_constant(constant),
            _ => Ok(()),
        }
    }

    fn add_constant(&mut self, constant: &ImplItemConst) -> Result<()> {
        let options = Options::of_member(&constant.attrs, &["name", "skip"])?;
        if !options.has("skip") {
            let (conditions, this, name) = (conditions(&constant.attrs), &self.this, &constant.ident);
            let item = options.member(&plain_name(name), &constant.attrs);
            let value = quote_spanned!(constant.ty.span()=> <#this>::#name);
            self.declarations.push(quote!(#conditions ty.constant(#item, #value)?;));
        }
        Ok(())
    }

    fn add_function(&mut self, source: &ImplItemFn) -> Result<()> {
        let options = Options::of_member(&source.attrs, &["name", "skip"])?;
        let (conditions, this, name) = (conditions(&source.attrs), &self.this, &source.sig.ident);
        if marker(&source.attrs, "native_size").is_some() {
            self.declarations.push(quote!(#conditions ty.native_size::<#this>(<#this>::#name)?;));
            return Ok(());
        }
        let role = role(source)?;
        let is_public = is_public(&source.vis) || role.is_some();
        if options.has("skip") || !(is_public || marker(&source.attrs, "jit").is_some()) {
            return Ok(());
        }
        let role = role.unwrap_or("Method");
        let rust_name = plain_name(name);
        let item = match rust_name.strip_prefix(if role == "Setter" { "set_" } else { "get_" }) {
            Some(property) if matches!(role, "Getter" | "Setter") => {
                options.item(&heck::AsUpperCamelCase(property).to_string(), &rust_name, &source.attrs)
            }
            _ => options.member(&rust_name, &source.attrs),
        };
        let mut function = self.function(source, item, identifier(role), quote!(<#this>::#name))?;
        function.is_public = is_public;
        function.signature.borrow_receiver();
        check_shape(role, &function.signature, source)?;

        let hash = quote!({ __claret::name_hash(#rust_name) });
        let mut items = vec![quote!(#conditions impl __claret::HasMethod<#hash> for #this {})];
        if role == "Overridable" {
            let dispatcher = crate::interface::dispatcher(this, source, &function)?;
            items.push(quote!(#conditions #dispatcher));
        }
        let declaration = match role {
            "Constructor" => function.constructor_declaration(this)?,
            _ => function.declaration()?,
        };
        self.items.extend(items);
        self.declarations.push(quote!(#conditions #declaration));
        Ok(())
    }

    /// An operator, `PartialEq`, `Display`, or else a `#[managed]` trait.
    fn add_trait(&mut self, path: &Path, block: &ItemImpl) -> Result<()> {
        let (this, name) = (self.this.clone(), path.segments.last().map(|segment| segment.ident.to_string()));
        let operator = OPERATORS.iter().find(|(rust, _)| Some(*rust) == name.as_deref()).map(|(_, operator)| operator);
        let path = spell_out(&Type::Path(syn::TypePath { qself: None, path: path.clone() }), Some(&this), &[]);
        if let Some(declaration) = name.as_deref().and_then(|name| standard_trait(name, &this)) {
            self.declarations.push(declaration);
            return Ok(());
        }
        if operator.is_none() {
            self.items.push(quote!(unsafe impl __claret::Extends<__claret::Interface<dyn #path>> for #this {}));
            self.declarations.push(quote!(ty.implement::<dyn #path>()?;));
        }
        for item in &block.items {
            let ImplItem::Fn(source) = item else { continue };
            let (name, options) = (&source.sig.ident, Options::of_member(&source.attrs, &[])?);
            let (item, role) = match operator {
                Some(operator) => (options.item(operator, operator, &source.attrs), quote!(Operator)),
                None => (options.member(&plain_name(name), &source.attrs), quote!(Implementation)),
            };
            let mut function = self.function(source, item, role, quote!(<#this as #path>::#name))?;
            function.signature.has_receiver &= operator.is_none();
            let (conditions, declaration) = (conditions(&source.attrs), function.declaration()?);
            self.declarations.push(quote!(#conditions #declaration));
        }
        Ok(())
    }

    fn function<'a>(
        &'a self,
        source: &'a ImplItemFn,
        item: TokenStream,
        role: TokenStream,
        callee: TokenStream,
    ) -> Result<Function<'a>> {
        refuse_type_parameters(&source.sig)?;
        let this = Some(&self.this);
        let signature = Signature::new(&source.sig, this, &self.associated)?;
        Ok(Function {
            item,
            role,
            is_public: true,
            signature,
            callee,
            attributes: &source.attrs,
            body: &source.block,
            this,
        })
    }
}

/// The declaration for a trait whose C# counterpart is not shaped like its methods.
fn standard_trait(name: &str, this: &Type) -> Option<TokenStream> {
    match name {
        "PartialEq" => Some(quote!(ty.equality::<#this>()?;)),
        "Display" => Some(quote! {
            ty.method::<(&#this,), __claret::String, false>(__claret::MethodHeader::TO_STRING, |cx, (this,)| {
                __claret::HostResult::into_value(__claret::ToString::to_string(this), cx)
            })?;
        }),
        _ => None,
    }
}

fn identifier(name: &str) -> TokenStream {
    let name = quote::format_ident!("{}", name);
    quote!(#name)
}

fn role(source: &ImplItemFn) -> Result<Option<&'static str>> {
    let mut roles = ROLES.iter().filter_map(|(name, role)| Some((marker(&source.attrs, name)?, *role)));
    match (roles.next(), roles.next()) {
        (_, Some((second, _))) => Err(Error::new_spanned(second, "a function has one role in C#: remove this")),
        (first, None) => Ok(first.map(|(_, role)| role)),
    }
}

fn check_shape(role: &str, signature: &Signature, source: &ImplItemFn) -> Result<()> {
    let (has_receiver, count) = (signature.has_receiver, signature.after_receiver().len());
    let message = match role {
        "Constructor" if has_receiver => "a constructor takes no `self`: it returns `Self` or `Result<Self>`",
        "Getter" if count != 0 => "a getter takes no arguments: use `#[indexer]`, or a plain method",
        "Setter" if count != 1 => "a setter takes one argument, the new value",
        "Indexer" if !has_receiver || count == 0 => "an indexer takes `self` and an index, then a value if it sets one",
        "Overridable" if !has_receiver => "only a method with `self` can be overridden",
        "Finalizer" if !has_receiver || count != 0 => "a finalizer takes `self` and nothing else",
        _ => return Ok(()),
    };
    Err(Error::new_spanned(&source.sig, message))
}
