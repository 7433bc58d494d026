//! What `Object`, `Exception`, `Delegate`, arrays and enums need to know of objects and their types.

use claret_il::{Constant, Metadata, ModuleId, Type, TypeFlags};

use super::prelude::*;

natives! {
    "System.Runtime.CompilerServices.RuntimeHelpers" {
        "GetHashCode" => fallible(|thread: &Thread, object: Option<Object>| {
            Ok(object.map_or(0, |object| thread.identity_hash(object)))
        }),
        "Clone" => full(Thread::clone_object),
        "Intern" => fallible(intern),
        "Initialize" => full(|thread: &mut Thread, ty: TypeOf| thread.initialize_type(*ty)),
        "NewUninitialized" => full(new_uninitialized),
        "RemainingStack" => fallible(|thread: &Thread| Ok(thread.remaining_stack())),
        "CurrentTrace" => full(|thread: &mut Thread| Ok(thread.current_trace_text())),
    }
    "System.Exception" {
        "FormatTrace" => fallible(format_trace),
    }
    "System.Delegate" {
        "NewMulticast" => full(new_multicast),
    }
    "System.Runtime.TypeFacts" {
        "EnumNames" => fallible(|thread: &Thread, ty: TypeOf| {
            Ok(enumerators(thread, ty).map(|(name, _)| name).collect::<Vec<_>>())
        }),
        "EnumValues" => fallible(|thread: &Thread, ty: TypeOf| {
            Ok(Array(enumerators(thread, ty).map(|(_, value)| value).collect()))
        }),
        "IsFlags" => fallible(is_flags),
        "SizeOf" => leaf(|ty: TypeOf| ty.size()),
        "HasReferences" => leaf(|ty: TypeOf| ty.holds_references()),
        "RankOf" => fallible(|thread: &Thread, array: Object| Ok(i32::from(thread.vm().type_of(array).rank()))),
        "NewArray" => full(new_array),
        "Box" => full(new_box),
        "Unbox" => fallible(unbox),
    }
}

fn intern(thread: &Thread, string: Option<Object>, add: bool) -> Outcome<Option<Object>> {
    // SAFETY: the parameter is a `string`.
    Ok(string.map(|string| unsafe { thread.intern(string, add) }).transpose()?.flatten())
}

/// Only a script's own classes are sure to be harmless without their constructors.
fn new_uninitialized(thread: &mut Thread, ty: TypeOf) -> Outcome<Object> {
    let vm = thread.vm();
    let is_scripts =
        |class: Type| class.id().is_some_and(|id| id.module != ModuleId::CORE && !vm.unit(id.module).is_host);
    let is_harmless =
        ty.is_value_type() || vm.ancestry(ty.ty()).all(|class| class == Type::OBJECT || is_scripts(class));
    let flags = ty.ty().id().map_or(TypeFlags::ABSTRACT, |id| vm.type_def(id).flags);
    if !is_harmless
        || flags.intersects(TypeFlags::ABSTRACT | TypeFlags::REF_STRUCT | TypeFlags::STATIC)
        || *ty.ty() == Type::VOID
    {
        return Err(vm.has_no_instances(*ty));
    }
    thread.new_object(vm.load_type(ty.ty().nullable_value().unwrap_or(ty.ty()))?)
}

fn format_trace(thread: &Thread, exception: Object) -> Outcome<String> {
    // SAFETY: the parameter is an `Exception`.
    Ok(unsafe { thread.trace_text(exception) })
}

fn new_multicast(thread: &mut Thread, ty: TypeOf, list: Local) -> Outcome<Object> {
    // SAFETY: the library passes a list of delegates of that type.
    unsafe { thread.new_multicast(*ty, list) }
}

fn enumerators(thread: &Thread, ty: TypeOf) -> impl Iterator<Item = (String, i64)> {
    thread.vm().fields_of(ty.ty()).filter_map(|(_, field)| match field.constant {
        Some(Constant::Integer(value)) => Some((field.name.to_string(), value as i64)),
        _ => None,
    })
}

fn is_flags(thread: &Thread, ty: TypeOf) -> Outcome<bool> {
    let flags = thread.vm().core_type("System", "FlagsAttribute")?;
    Ok(ty
        .ty()
        .id()
        .is_some_and(|id| thread.vm().type_def(id).attributes.iter().any(|attribute| attribute.ty.is(flags))))
}

fn new_array(thread: &mut Thread, element: TypeOf, lengths: Local) -> Outcome<Object> {
    let (vm, lengths) = (thread.vm(), lengths.object());
    // SAFETY: the parameter is an `int[]`.
    let lengths = unsafe { std::slice::from_raw_parts(lengths.elements::<i32>(), lengths.length() as usize) };
    let can_be_stored = element.has_layout && *element.ty() != Type::VOID && !vm.is_ref_struct(element.ty());
    if !can_be_stored || !(1..=32).contains(&lengths.len()) {
        return Err(Failure::fault("NotSupported", "Arrays of that type or rank are not supported."));
    }
    let ty = vm.load_type(&Type::Array(element.ty().clone().into(), lengths.len() as u8))?;
    thread.new_grid(ty, &lengths.iter().map(|&length| i64::from(length)).collect::<Vec<_>>())
}

fn new_box(thread: &mut Thread, ty: TypeOf, data: Place) -> Outcome<Option<Object>> {
    // SAFETY: the library passes a variable of that type.
    unsafe { thread.new_box(*ty, || data.get()) }
}

fn unbox(thread: &Thread, ty: TypeOf, boxed: Option<Object>, destination: *mut u8) -> Outcome<()> {
    // SAFETY: the library has checked the box's type, and passes a variable of that type.
    unsafe { thread.unbox_into(*ty, boxed, destination) }
}
