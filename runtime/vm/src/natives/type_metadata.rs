//! What reflection reads of types and modules, and the types that it constructs.

use std::sync::atomic::Ordering::Relaxed;

use claret_il::{
    Access, Constraints, MemberId, Metadata, ModuleId, Type, TypeDef, TypeFlags, TypeId, TypeKind, Variance, core,
};

use super::prelude::*;
use crate::{TypeHandle, Vm};

natives! {
    "System.Reflection.TypeMetadata" {
        "Traits" => fallible(traits),
        "Name" => fallible(|thread: &Thread, ty: TypeOf| Ok(thread.vm().names().within(ty.scope).simple(ty.ty()))),
        "DisplayName" => fallible(|thread: &Thread, ty: TypeOf| {
            Ok(thread.vm().names().within(ty.scope).display(ty.ty()))
        }),
        "FullName" => fallible(|thread: &Thread, ty: TypeOf| {
            Ok(ty.scope.is_none().then(|| thread.vm().names().full(ty.ty())))
        }),
        "Namespace" => fallible(namespace),
        "Number" => leaf(number),
        "Base" => fallible(base),
        "Element" => fallible(element),
        "Declaring" => fallible(|thread: &Thread, ty: TypeOf| of_definition(thread, declaring(thread.vm(), *ty))),
        "Definition" => fallible(|thread: &Thread, ty: TypeOf| of_definition(thread, ty.ty().id())),
        "EnumUnderlying" => fallible(|thread: &Thread, ty: TypeOf| {
            related(thread, *ty, thread.vm().underlying_primitive(ty.ty()).map(|primitive| primitive.ty()))
        }),
        "Arguments" => fallible(|thread: &Thread, ty: TypeOf| {
            all_related(thread, *ty, opened(thread.vm(), *ty).args().iter().cloned())
        }),
        "Interfaces" => fallible(interfaces),
        "Nested" => fallible(nested),
        "Constraints" => fallible(|thread: &Thread, ty: TypeOf| all_related(thread, *ty, bounds(thread.vm(), *ty))),
        "ParameterAttributes" => fallible(parameter_attributes),
        "IsAssignable" => fallible(is_assignable),
        "MakeArray" => fallible(make_array),
        "MakeByRef" => fallible(|thread: &Thread, ty: TypeOf| related(thread, *ty, Some(ty.ty().clone().by_ref()))),
        "MakeGeneric" => fallible(make_generic),
        "Module" => fallible(|thread: &Thread, ty: TypeOf| Ok(home(thread.vm(), *ty).map_or(0, |id| id.module.0))),
        "Token" => leaf(|ty: TypeOf| ty.ty().id().map_or(0, |id| id.index)),
    }
    "System.Reflection.Assembly" {
        "CallingModule" => full(|thread: &mut Thread| {
            Ok(thread.calling_method().map_or(0, |method| method.id.module.0))
        }),
        "LoadedModules" => fallible(loaded_modules),
        "KeeperOf" => fallible(|thread: &Thread, module: u32| Ok(thread.vm().keeper(loaded(thread, module)?))),
        "NameOf" => fallible(|thread: &Thread, module: u32| Ok(thread.vm().names().module(loaded(thread, module)?))),
        "HasEntryPoint" => fallible(|thread: &Thread, module: u32| {
            Ok(thread.vm().module(loaded(thread, module)?).entry_point.is_some())
        }),
        "TypesOf" => fallible(types_of),
        "FindType" => fallible(find_type),
    }
}

/// The bits of `System.Reflection.TypeTraits`, then the type's access.
fn traits(thread: &Thread, ty: TypeOf) -> Outcome<u32> {
    let (vm, plain) = (thread.vm(), TypeDef::default());
    let definition = ty.ty().id().map_or(&plain, |id| vm.type_def(id));
    let is_array = matches!(ty.ty(), Type::Array(..));
    let is_generic = !definition.generics.is_empty();
    let is_interface = definition.kind == TypeKind::Interface;
    let bits = [
        true,
        definition.is_value_type(),
        matches!(definition.kind, TypeKind::Enum(_)),
        is_interface,
        ty.ty().primitive().is_some(),
        is_array,
        matches!(ty.ty(), Type::ByRef(_)),
        is_generic,
        is_generic && ty.ty().args().is_empty(),
        matches!(ty.ty(), Type::TypeParam(_)),
        matches!(ty.ty(), Type::MethodParam(_)),
        opened(vm, *ty).is_open(),
        is_interface || definition.flags.intersects(TypeFlags::ABSTRACT | TypeFlags::STATIC),
        is_array || definition.flags.intersects(TypeFlags::SEALED | TypeFlags::STATIC),
        definition.flags.contains(TypeFlags::REF_STRUCT),
        home(vm, *ty).is_none_or(|id| vm.is_visible(id)),
    ];
    let access = if ty.ty().id().is_some() { definition.access } else { Access::Public };
    Ok(pack(&bits, access))
}

/// Flags from bit 0, and an access from bit 24.
pub(super) fn pack(bits: &[bool], access: Access) -> u32 {
    bits.iter().enumerate().map(|(bit, &is_set)| u32::from(is_set) << bit).sum::<u32>() | (access as u32) << 24
}

/// A type in which a generic definition has its own parameters as arguments.
pub(super) fn opened(vm: &Vm, ty: TypeHandle) -> Type {
    match ty.ty() {
        Type::Named(id, args) if args.is_empty() => Type::Named(*id, vm.type_def(*id).identity_args()),
        other => other.clone(),
    }
}

/// Loads a type that is written in terms of the parameters that `context` mentions.
pub(super) fn load_related(vm: &Vm, context: TypeHandle, ty: &Type) -> Outcome<TypeHandle> {
    Ok(match context.scope.or(context.ty().id().map(MemberId::Type)) {
        Some(scope) => vm.load_type_in(ty, scope)?,
        None => vm.load_type(ty)?,
    })
}

fn related(thread: &Thread, context: TypeHandle, ty: Option<Type>) -> Outcome<Option<Object>> {
    ty.map(|ty| Ok(thread.type_object(load_related(thread.vm(), context, &ty)?)?)).transpose()
}

fn all_related(thread: &Thread, context: TypeHandle, types: impl IntoIterator<Item = Type>) -> Outcome<Types> {
    types.into_iter().map(|ty| load_related(thread.vm(), context, &ty)).collect::<Outcome<_>>().map(Types)
}

fn of_definition(thread: &Thread, id: Option<TypeId>) -> Outcome<Option<Object>> {
    id.map(|id| Ok(thread.type_object(thread.vm().load_type(&Type::plain(id))?)?)).transpose()
}

fn all_definitions(vm: &Vm, ids: impl Iterator<Item = TypeId>) -> Outcome<Types> {
    let reachable = ids.filter(|&id| vm.is_reachable(MemberId::Type(id)));
    Ok(Types(reachable.map(|id| vm.load_type(&Type::plain(id))).collect::<Result<_, _>>()?))
}

/// The definition that gives a type its namespace and module.
fn home(vm: &Vm, ty: TypeHandle) -> Option<TypeId> {
    let mut inner = ty.ty();
    while let Type::Array(element, _) | Type::ByRef(element) = inner {
        inner = element;
    }
    inner.id().or_else(|| ty.scope.map(|scope| vm.declaration_of(scope).0))
}

fn namespace(thread: &Thread, ty: TypeOf) -> Outcome<Option<String>> {
    let namespace = home(thread.vm(), *ty).map(|id| thread.vm().type_def(id).namespace.to_string());
    Ok(namespace.filter(|namespace| !namespace.is_empty()))
}

/// The rank of an array, or the position of a type parameter.
fn number(ty: TypeOf) -> i32 {
    if let Type::TypeParam(position) | Type::MethodParam(position) = *ty.ty() {
        position.into()
    } else {
        ty.rank().into()
    }
}

fn bounds(vm: &Vm, ty: TypeHandle) -> Vec<Type> {
    ty.scope.and_then(|scope| vm.generic_parameter(ty.ty(), scope)).map_or(Vec::new(), |param| param.bounds.clone())
}

/// The bits of `System.Reflection.GenericParameterAttributes`.
fn parameter_attributes(thread: &Thread, ty: TypeOf) -> Outcome<u32> {
    let Some(param) = ty.scope.and_then(|scope| thread.vm().generic_parameter(ty.ty(), scope)) else { return Ok(0) };
    let is_struct = param.constraints.intersects(Constraints::STRUCT | Constraints::UNMANAGED);
    let bits = [
        param.variance == Variance::Out,
        param.variance == Variance::In,
        param.constraints.contains(Constraints::CLASS),
        is_struct,
        is_struct || param.constraints.contains(Constraints::NEW),
        param.constraints.contains(Constraints::ALLOWS_REF_STRUCT),
    ];
    Ok(pack(&bits, Access::default()))
}

fn base(thread: &Thread, ty: TypeOf) -> Outcome<Option<Object>> {
    let vm = thread.vm();
    let base = match ty.ty() {
        Type::TypeParam(_) | Type::MethodParam(_) => {
            bounds(vm, *ty).into_iter().find(|bound| !vm.is_interface(bound)).or(Some(Type::OBJECT))
        }
        _ => vm.base_type(&opened(vm, *ty)),
    };
    related(thread, *ty, base)
}

fn element(thread: &Thread, ty: TypeOf) -> Outcome<Option<Object>> {
    let element = if let Type::Array(inner, _) | Type::ByRef(inner) = ty.ty() { Some((**inner).clone()) } else { None };
    related(thread, *ty, element)
}

fn declaring(vm: &Vm, ty: TypeHandle) -> Option<TypeId> {
    match ty.ty() {
        Type::Named(id, _) => vm.type_def(*id).enclosing,
        Type::TypeParam(_) | Type::MethodParam(_) => home(vm, ty),
        _ => None,
    }
}

fn interfaces(thread: &Thread, ty: TypeOf) -> Outcome<Types> {
    let vm = thread.vm();
    let mut seen = rustc_hash::FxHashSet::default();
    // Those of a base class come first.
    let classes: Vec<_> = vm.ancestry(&opened(vm, *ty)).collect();
    let all = classes.iter().rev().flat_map(|class| vm.interfaces(class));
    let shown = all.filter(|interface| interface.id().is_some_and(|id| vm.is_reachable(MemberId::Type(id))));
    all_related(thread, *ty, shown.filter(|interface| seen.insert(interface.clone())))
}

fn nested(thread: &Thread, ty: TypeOf) -> Outcome<Types> {
    let members = ty.ty().id().into_iter().flat_map(|id| &thread.vm().type_def(id).members);
    all_definitions(
        thread.vm(),
        members.filter_map(|(_, member)| if let MemberId::Type(id) = *member { Some(id) } else { None }),
    )
}

fn is_assignable(thread: &Thread, from: TypeOf, to: TypeOf) -> Outcome<bool> {
    let vm = thread.vm();
    let is_loaded = from.has_layout && to.has_layout;
    Ok(if is_loaded { vm.is_subtype(from.id(), *to) } else { vm.is_assignable(&opened(vm, *from), to.ty()) })
}

fn make_array(thread: &Thread, element: TypeOf, rank: u8) -> Outcome<Option<Object>> {
    let ty = element.ty();
    if ty.is(core::VOID) || matches!(ty, Type::ByRef(_)) || thread.vm().is_ref_struct(ty) || !(1..=32).contains(&rank) {
        return Err(Failure::fault("TypeLoad", "An array cannot have that element type or rank."));
    }
    related(thread, *element, Some(Type::Array(ty.clone().into(), rank)))
}

fn make_generic(thread: &Thread, definition: TypeOf, arguments: Types) -> Outcome<Option<Object>> {
    let (vm, args) = (thread.vm(), arguments.args());
    let Some(id) = definition.ty().id() else { return Ok(None) };
    vm.check_constraints(&vm.type_def(id).generics, &arguments.0, &args, &[])?;
    let context = arguments.0.iter().find(|argument| argument.scope.is_some()).unwrap_or(&definition);
    related(thread, *context, Some(Type::Named(id, args)))
}

fn loaded(thread: &Thread, module: u32) -> Outcome<ModuleId> {
    let unit = thread.vm().units.get(ModuleId(module));
    unit.map(|unit| unit.module.id).ok_or_else(|| Failure::fault("TypeLoad", "The assembly has been unloaded."))
}

/// Leaves out what has been retired, so that looking does not keep it.
fn loaded_modules(thread: &Thread) -> Outcome<Array<i32>> {
    let current = thread.vm().units.loaded().into_iter().filter(|unit| !unit.is_retired.load(Relaxed));
    Ok(Array(current.map(|unit| unit.module.id.0 as i32).collect()))
}

fn types_of(thread: &Thread, module: u32) -> Outcome<Types> {
    let module = thread.vm().module(loaded(thread, module)?);
    all_definitions(thread.vm(), (0..module.types.len()).map(|index| TypeId { module: module.id, index }))
}

fn find_type(thread: &Thread, module: u32, namespace: Text, name: Text, arity: u16) -> Outcome<Option<Object>> {
    let _scratch = thread.scratch(namespace.utf8_bound() + name.utf8_bound())?;
    let (namespace, name) = (String::from_utf16_lossy(&namespace), String::from_utf16_lossy(&name));
    let found = thread.vm().module(loaded(thread, module)?).find_type(&namespace, &name, arity);
    of_definition(thread, found.filter(|&id| thread.vm().is_reachable(MemberId::Type(id))))
}
