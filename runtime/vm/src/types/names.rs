//! Names types and methods as .NET's reflection and stack traces do.

use claret_il::{MemberId, Metadata, MethodRef, Name, RefKind, Type, TypeId};

use crate::Vm;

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
                [] => self.vm.type_def(id).generics.iter().map(|param| param.name.to_string()).collect(),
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
        let definition = self.vm.type_def(id);
        match definition.enclosing {
            Some(outer) => format!("{}+{}", self.definition(outer), self.with_arity(id)),
            None if definition.namespace.is_empty() => self.with_arity(id),
            None => format!("{}.{}", definition.namespace, self.with_arity(id)),
        }
    }

    /// A method as a stack trace shows it: `Game.Orc.Hit[T](Int32 times)`.
    pub fn method(self, method: &MethodRef) -> String {
        let definition = self.vm.method_def(method.id);
        let inside = self.within(Some(MemberId::Method(method.id)));
        let generics: Vec<_> = definition.generics.iter().map(|param| param.name.to_string()).collect();
        let params = definition.params.iter().map(|param| {
            let by_ref = if param.ref_kind == RefKind::Value { "" } else { "&" };
            format!("{}{by_ref} {}", inside.simple(&param.ty), param.name)
        });
        let owner = self.definition(definition.owner).replace('+', ".");
        format!("{owner}.{}{}({})", definition.name, bracketed(&generics), params.collect::<Vec<_>>().join(", "))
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
            Type::Named(id, args) => named(*id, args),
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
            definition.name.to_string()
        } else {
            format!("{}`{}", definition.name, definition.arity)
        }
    }

    fn parameter(self, ty: &Type) -> Option<Name> {
        self.vm.generic_parameter(ty, self.scope?).map(|param| param.name.clone())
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
