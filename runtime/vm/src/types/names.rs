//! Names types and methods as .NET's reflection and stack traces do.

use std::iter::successors;

use claret_il::{MemberId, Metadata, MethodRef, Name, RefKind, Type, TypeId};

use crate::Vm;

/// A longer name of a definition or a method is cut short. A script chooses its names, and they are repeated in every
/// frame of a trace and every part of a generic type, outside its memory limit.
const LONGEST_NAME: usize = 2048;

/// Writes names. Type parameters have names only within a scope.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    vm: &'a Vm,
    scope: Option<MemberId>,
}

impl Vm {
    pub fn names(&self) -> Names<'_> {
        Names { vm: self, scope: None }
    }
}

impl Names<'_> {
    /// Names type parameters as they are named in a type or method.
    pub fn within(self, scope: Option<MemberId>) -> Self {
        Self { scope, ..self }
    }

    /// `Type.Name`: ``List`1``.
    pub fn simple(self, ty: &Type) -> String {
        self.decorated(ty, &|id, _| self.with_arity(id))
    }

    /// `Type.ToString()`: ``System.Collections.Generic.List`1[System.Int32]``.
    pub fn display(self, ty: &Type) -> String {
        self.decorated(ty, &|id, args| {
            let args: Vec<_> = match args {
                [] => self.vm.type_def(id).generics.iter().map(|param| brief(&param.name).into()).collect(),
                _ => args.iter().map(|arg| self.display(arg)).collect(),
            };
            self.definition(id) + &bracketed(&args)
        })
    }

    /// `Type.FullName`, in which arguments carry the names of their assemblies.
    pub fn full(self, ty: &Type) -> String {
        let qualified = |arg: &Type| format!("[{}, {}]", self.full(arg), self.assembly(arg));
        self.decorated(ty, &|id, args| {
            self.definition(id) + &bracketed(&args.iter().map(qualified).collect::<Vec<_>>())
        })
    }

    /// The full name of a definition: ``Game.Outer`1+Inner``.
    pub fn definition(self, id: TypeId) -> String {
        let nesting: Vec<_> = successors(Some(id), |&id| self.vm.type_def(id).enclosing).collect();
        let namespace = brief(&self.vm.type_def(nesting[nesting.len() - 1]).namespace);
        let names = joined(nesting.iter().rev().map(|&id| self.with_arity(id)), "+");
        if namespace.is_empty() { names } else { format!("{namespace}.{names}") }
    }

    /// A method as a stack trace shows it: `Game.Orc.Hit[T](Int32 times)`.
    pub fn method(self, method: &MethodRef) -> String {
        let definition = self.vm.method_def(method.id);
        let inside = self.within(Some(MemberId::Method(method.id)));
        let generics = joined(definition.generics.iter().map(|param| brief(&param.name).into()), ",");
        let generics = if generics.is_empty() { generics } else { format!("[{generics}]") };
        let params = definition.params.iter().map(|param| {
            let by_ref = if param.ref_kind == RefKind::Value { "" } else { "&" };
            format!("{}{by_ref} {}", inside.simple(&param.ty), brief(&param.name))
        });
        let owner = self.definition(definition.owner).replace('+', ".");
        format!("{owner}.{}{generics}({})", brief(&definition.name), joined(params, ", "))
    }

    fn assembly(self, ty: &Type) -> String {
        match ty {
            Type::Array(inner, _) | Type::ByRef(inner) => self.assembly(inner),
            _ => self.module(ty.id().map_or(claret_il::ModuleId::CORE, |id| id.module)),
        }
    }

    /// `Assembly.FullName`.
    pub fn module(self, id: claret_il::ModuleId) -> String {
        if id == claret_il::ModuleId::CORE {
            return "System.Private.CoreLib, Version=10.0.0.0, Culture=neutral, PublicKeyToken=7cec85d7bea7798e".into();
        }
        format!("{}, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null", self.vm.module(id).name)
    }

    fn decorated(self, ty: &Type, named: &dyn Fn(TypeId, &[Type]) -> String) -> String {
        match ty {
            Type::Named(id, args) => stacker::maybe_grow(32 << 10, 1 << 20, || named(*id, args)),
            Type::Array(element, rank) => {
                format!("{}[{}]", self.decorated(element, named), ",".repeat(usize::from(*rank) - 1))
            }
            Type::ByRef(target) => self.decorated(target, named) + "&",
            Type::TypeParam(position) | Type::MethodParam(position) => {
                self.parameter(ty).map_or_else(|| format!("!{position}"), Name::into)
            }
        }
    }

    fn with_arity(self, id: TypeId) -> String {
        let definition = self.vm.type_def(id);
        if definition.arity == 0 {
            brief(&definition.name).into()
        } else {
            format!("{}`{}", brief(&definition.name), definition.arity)
        }
    }

    fn parameter(self, ty: &Type) -> Option<Name> {
        self.vm.generic_parameter(ty, self.scope?).map(|param| brief(&param.name).into())
    }
}

impl Vm {
    /// The declaration of a type parameter that is mentioned in a type or method.
    pub(crate) fn generic_parameter(&self, ty: &Type, scope: MemberId) -> Option<&claret_il::GenericParam> {
        let (generics, position) = match (ty, scope) {
            (Type::TypeParam(position), MemberId::Type(id)) => (&self.type_def(id).generics, position),
            (Type::TypeParam(position), MemberId::Method(id)) => {
                (&self.type_def(self.method_def(id).owner).generics, position)
            }
            (Type::MethodParam(position), MemberId::Method(id)) => (&self.method_def(id).generics, position),
            _ => return None,
        };
        generics.get(usize::from(*position))
    }
}

fn bracketed(parts: &[String]) -> String {
    if parts.is_empty() { String::new() } else { format!("[{}]", parts.join(",")) }
}

fn brief(name: &str) -> &str {
    &name[..name.floor_char_boundary(LONGEST_NAME)]
}

/// Leaves out the parts that come after [`LONGEST_NAME`].
fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    let mut length = 0;
    let shown = parts.take_while(|part| {
        let has_room = length < LONGEST_NAME;
        length += part.len() + separator.len();
        has_room
    });
    shown.collect::<Vec<_>>().join(separator)
}
