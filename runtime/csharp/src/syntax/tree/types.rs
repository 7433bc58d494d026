//! Types as they are written.

use claret_il::{Type, TypeId, core};

use super::{Expr, ExprKind, Ident};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct TypeSyntax {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    /// A keyword such as `int`, `string` or `void`.
    Predefined(TypeId),
    /// `A`, `A<T>`; also `var`, `dynamic`, `nint` and `nuint`, which are names unless a type hides them.
    Name(SimpleName),
    /// `A.B<T>`
    Qualified(Box<TypeSyntax>, SimpleName),
    /// `global::A`, `Alias::A`
    AliasQualified(Box<Ident>, SimpleName),
    /// An array of this element type and rank: `int[][,]` is `Array(Array(int, 2), 1)`.
    Array(Box<TypeSyntax>, u8),
    /// `T?`, of a value type or a reference type.
    Nullable(Box<TypeSyntax>),
    /// `(int a, string)`
    Tuple(Vec<TupleTypeElement>),
    /// An argument left out, as in `typeof(List<>)`.
    Omitted,
    Error,
}

/// An identifier with its type arguments.
#[derive(Clone, Debug)]
pub struct SimpleName {
    pub ident: Ident,
    pub type_args: Vec<TypeSyntax>,
}

#[derive(Clone, Debug)]
pub struct TupleTypeElement {
    pub ty: TypeSyntax,
    pub name: Option<Ident>,
}

impl From<Ident> for SimpleName {
    fn from(ident: Ident) -> Self {
        Self { ident, type_args: Vec::new() }
    }
}

impl TypeSyntax {
    /// The identifier, if the type is nothing more.
    pub fn as_identifier(&self) -> Option<&Ident> {
        match &self.kind {
            TypeKind::Name(name) if name.type_args.is_empty() => Some(&name.ident),
            _ => None,
        }
    }

    /// Whether this is spelt `var`. It asks for inference only where no type of that name is in scope.
    pub fn is_var(&self) -> bool {
        self.as_identifier().is_some_and(|ident| ident.name == "var")
    }

    pub fn is_void(&self) -> bool {
        matches!(self.kind, TypeKind::Predefined(core::VOID))
    }

    /// The type that a keyword stands for.
    pub fn as_predefined(&self) -> Option<Type> {
        match self.kind {
            TypeKind::Predefined(id) => Some(Type::plain(id)),
            _ => None,
        }
    }
}

impl Expr {
    /// Reads a dotted name as a type, for places where only binding can tell which it is.
    pub fn to_type(&self) -> Option<TypeSyntax> {
        let kind = crate::syntax::with_stack(|| match &self.kind {
            ExprKind::Name(name) => Some(TypeKind::Name(name.clone())),
            ExprKind::Member { receiver, name } => {
                Some(TypeKind::Qualified(Box::new(receiver.to_type()?), name.clone()))
            }
            ExprKind::AliasQualified { alias, name } => Some(TypeKind::AliasQualified(alias.clone(), name.clone())),
            ExprKind::PredefinedType(id) => Some(TypeKind::Predefined(*id)),
            _ => None,
        })?;
        Some(TypeSyntax { kind, span: self.span })
    }
}
