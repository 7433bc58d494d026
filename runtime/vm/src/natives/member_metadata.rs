//! What reflection reads of members, and the stubs through which it uses them.
//!
//! The library names a member by its declaring type and a token: its kind in the high half, and its index in the low.
//! Tokens come only from here. A position is that of a parameter, or negative for the member itself.

use claret_il::{
    EventId, FieldId, FieldRef, MemberFlags, MemberId, Metadata, MethodId, MethodRef, ModuleId, ParamFlags, PropertyId,
    RefKind, Type, TypeArgs, TypeId,
};
use claret_jit::Entry;

use super::prelude::*;
use super::type_metadata::{load_related, pack};
use crate::stubs::{Annotated, StubKey};
use crate::{EntryHandle, TypeHandle, Vm};

natives! {
    "System.Reflection.MemberMetadata" {
        "Tokens" => fallible(tokens),
        "Name" => fallible(name),
        "Traits" => fallible(traits),
        "TypeOf" => fallible(type_of),
        "ParameterCount" => fallible(|thread: &Thread, owner: TypeOf, token: i64| {
            Ok(thread.vm().member_params(member(*owner, token)).len() as i32)
        }),
        "ParameterTraits" => fallible(parameter_traits),
        "Accessor" => fallible(accessor),
        "Slot" => fallible(slot),
        "GenericParameters" => fallible(generic_parameters),
        "CheckGenericArguments" => fallible(check_generic_arguments),
        "AttributeTypes" => fallible(attribute_types),
        "AttributeMaker" => full(attribute_maker),
        "ConstantMaker" => full(constant_maker),
        "MethodInvoker" => full(method_invoker),
        "FieldInvoker" => full(field_invoker),
        "Bind" => full(bind),
        "CallingEntry" => full(calling_entry),
        "ImplementingEntry" => fallible(implementing_entry),
        "EntryOwner" => fallible(entry_owner),
        "EntryToken" => fallible(|thread: &Thread, cell: usize| {
            Ok(method_at(thread, cell).map_or(0, |method| token(MemberId::Method(method.id))))
        }),
        "EntryArguments" => fallible(entry_arguments),
    }
}

fn token(member: MemberId) -> i64 {
    let (kind, index) = match member {
        MemberId::Type(id) => (0, id.index),
        MemberId::Method(id) => (1, id.index),
        MemberId::Field(id) => (2, id.index),
        MemberId::Property(id) => (3, id.index),
        MemberId::Event(id) => (4, id.index),
    };
    kind << 32 | i64::from(index)
}

pub(super) fn member(owner: TypeHandle, token: i64) -> MemberId {
    let (module, index) = (owner.ty().id().map_or(ModuleId::CORE, |id| id.module), token as u32);
    match token >> 32 {
        1 => MemberId::Method(MethodId { module, index }),
        2 => MemberId::Field(FieldId { module, index }),
        3 => MemberId::Property(PropertyId { module, index }),
        4 => MemberId::Event(EventId { module, index }),
        _ => MemberId::Type(TypeId { module, index }),
    }
}

fn place(owner: TypeHandle, token: i64, position: i32) -> Annotated {
    Annotated { member: member(owner, token), parameter: usize::try_from(position).ok() }
}

/// The members that a type itself declares and that scripts may reach, but for nested types.
fn tokens(thread: &Thread, ty: TypeOf) -> Outcome<Array<i64>> {
    let members = ty.ty().id().into_iter().flat_map(|id| &thread.vm().type_def(id).members).map(|&(_, member)| member);
    let shown = members.filter(|&member| !matches!(member, MemberId::Type(_)) && thread.vm().is_reachable(member));
    Ok(Array(shown.map(token).collect()))
}

fn name_and_flags(vm: &Vm, member: MemberId) -> (&str, MemberFlags) {
    match member {
        MemberId::Type(id) => (&vm.type_def(id).name, MemberFlags::empty()),
        MemberId::Method(id) => (&vm.method_def(id).name, vm.method_def(id).flags),
        MemberId::Field(id) => (&vm.field_def(id).name, vm.field_def(id).flags),
        MemberId::Property(id) => (&vm.property_def(id).name, vm.property_def(id).flags),
        MemberId::Event(id) => (&vm.event_def(id).name, vm.event_def(id).flags),
    }
}

fn name(thread: &Thread, owner: TypeOf, token: i64, position: i32) -> Outcome<String> {
    let Annotated { member, parameter } = place(*owner, token, position);
    Ok(match (parameter, name_and_flags(thread.vm(), member).0) {
        (Some(position), _) => thread.vm().member_params(member)[position].name.to_string(),
        (None, name) => name.replace("this[]", if owner.ty() == &Type::STRING { "Chars" } else { "Item" }),
    })
}

/// The bits of `System.Reflection.MemberTraits`, then the member's access.
fn traits(thread: &Thread, owner: TypeOf, token: i64) -> Outcome<u32> {
    let (vm, member) = (thread.vm(), member(*owner, token));
    let flags = name_and_flags(vm, member).1;
    let bits = [
        flags.contains(MemberFlags::STATIC),
        flags.contains(MemberFlags::VIRTUAL),
        flags.contains(MemberFlags::ABSTRACT),
        flags.contains(MemberFlags::SEALED),
        flags.contains(MemberFlags::READONLY),
        flags.contains(MemberFlags::SPECIAL_NAME),
        vm.constant_at(Annotated { member, parameter: None }).is_some(),
        matches!(member, MemberId::Method(id) if !vm.method_def(id).generics.is_empty()),
        flags.contains(MemberFlags::REQUIRED),
        flags.contains(MemberFlags::EXTENSION),
    ];
    Ok(pack(&bits, vm.declaration_of(member).1))
}

/// The bits of `System.Reflection.ParameterTraits`.
fn parameter_traits(thread: &Thread, owner: TypeOf, token: i64, position: u32) -> Outcome<u32> {
    let param = &thread.vm().member_params(member(*owner, token))[position as usize];
    let is_in = matches!(param.ref_kind, RefKind::In | RefKind::RefReadonly);
    let bits =
        [is_in, param.ref_kind == RefKind::Out, param.default.is_some(), param.flags.contains(ParamFlags::PARAMS)];
    Ok(pack(&bits, Default::default()))
}

/// The type of a field, property, event, result or parameter.
fn declared_type(vm: &Vm, owner: TypeHandle, place: Annotated, method_args: &[Type]) -> (RefKind, Type) {
    let (ref_kind, ty) = match (place.member, place.parameter.map(|position| &vm.member_params(place.member)[position]))
    {
        (_, Some(param)) => (param.ref_kind, &param.ty),
        (MemberId::Method(id), _) => (vm.method_def(id).return_ref, &vm.method_def(id).returns),
        (MemberId::Field(id), _) => (vm.field_def(id).ref_kind, &vm.field_def(id).ty),
        (MemberId::Property(id), _) => (vm.property_def(id).ref_kind, &vm.property_def(id).ty),
        (MemberId::Event(id), _) => (RefKind::Value, &vm.event_def(id).ty),
        (MemberId::Type(_), _) => (RefKind::Value, owner.ty()),
    };
    (ref_kind, ty.substitute(owner.ty().args(), method_args))
}

fn type_of(thread: &Thread, owner: TypeOf, token: i64, position: i32, method_args: Types) -> Outcome<Object> {
    let (vm, place) = (thread.vm(), place(*owner, token, position));
    let (ref_kind, ty) = declared_type(vm, *owner, place, &method_args.args());
    let loaded = match place.member {
        MemberId::Method(_) if owner.scope.is_none() => vm.load_type_in(&ref_kind.apply(ty), place.member)?,
        _ => load_related(vm, *owner, &ref_kind.apply(ty))?,
    };
    Ok(thread.type_object(loaded)?)
}

/// The token of a getter or adder, or of a setter or remover; zero if there is none to reach.
fn accessor(thread: &Thread, owner: TypeOf, token_of_member: i64, second: bool) -> Outcome<i64> {
    let vm = thread.vm();
    let accessors = match member(*owner, token_of_member) {
        MemberId::Property(id) => [vm.property_def(id).getter, vm.property_def(id).setter],
        MemberId::Event(id) => [Some(vm.event_def(id).add), Some(vm.event_def(id).remove)],
        _ => [None; 2],
    };
    Ok(accessors[usize::from(second)].map(MemberId::Method).filter(|&method| vm.is_reachable(method)).map_or(0, token))
}

/// A number that a virtual method shares with its overrides.
fn slot(thread: &Thread, owner: TypeOf, token: i64) -> Outcome<i64> {
    let slot = thread.vm().slot_of(&method(*owner, token, TypeArgs::EMPTY)).id;
    Ok(i64::from(slot.module.0) << 32 | i64::from(slot.index))
}

fn method(owner: TypeHandle, token: i64, method_args: TypeArgs) -> MethodRef {
    let MemberId::Method(id) = member(owner, token) else { unreachable!("the library passes a method's token") };
    MethodRef { id, type_args: owner.ty().args().clone(), method_args }
}

fn generic_parameters(thread: &Thread, owner: TypeOf, token: i64) -> Outcome<Types> {
    let (vm, id) = (thread.vm(), method(*owner, token, TypeArgs::EMPTY).id);
    let parameters = (0..vm.method_def(id).generics.len() as u16).map(Type::MethodParam);
    Ok(Types(parameters.map(|ty| vm.load_type_in(&ty, MemberId::Method(id))).collect::<Result<_, _>>()?))
}

fn check_generic_arguments(thread: &Thread, owner: TypeOf, token: i64, arguments: Types) -> Outcome<()> {
    let (vm, method) = (thread.vm(), method(*owner, token, arguments.args()));
    vm.check_constraints(&vm.method_def(method.id).generics, &arguments.0, &method.type_args, &method.method_args)
}

fn attribute_types(thread: &Thread, owner: TypeOf, token: i64, position: i32) -> Outcome<Types> {
    let attributes = thread.vm().attributes_at(place(*owner, token, position)).iter();
    Ok(Types(attributes.map(|attribute| thread.vm().load_type(&attribute.ty)).collect::<Result<_, _>>()?))
}

fn new_invoker(thread: &mut Thread, stub: MethodRef) -> Outcome<Object> {
    let vm = thread.vm();
    let invoker = vm.load_type(&Type::plain(vm.core_type("System.Reflection", "Invoker")?))?;
    // SAFETY: these stubs have that delegate's signature.
    unsafe { thread.new_delegate(invoker, None, vm.entry(&stub, Entry::Direct)) }
}

fn attribute_maker(thread: &mut Thread, owner: TypeOf, token: i64, position: i32, index: u32) -> Outcome<Object> {
    new_invoker(thread, thread.vm().stub(StubKey::Attribute(place(*owner, token, position), index as usize))?)
}

fn constant_maker(thread: &mut Thread, owner: TypeOf, token: i64, position: i32) -> Outcome<Object> {
    let place = place(*owner, token, position);
    let ty = declared_type(thread.vm(), *owner, place, &[]).1;
    new_invoker(thread, thread.vm().stub(StubKey::Constant(place, if ty.is_open() { Type::OBJECT } else { ty }))?)
}

fn method_invoker(thread: &mut Thread, owner: TypeOf, token: i64, method_args: Types) -> Outcome<Object> {
    new_invoker(thread, thread.vm().method_invoker(&method(*owner, token, method_args.args()))?)
}

fn field_invoker(thread: &mut Thread, owner: TypeOf, token: i64, sets: bool) -> Outcome<Object> {
    let MemberId::Field(id) = member(*owner, token) else { unreachable!("the library passes a field's token") };
    new_invoker(thread, thread.vm().field_invoker(&FieldRef { id, type_args: owner.ty().args().clone() }, sets)?)
}

/// Null if the signatures do not fit.
fn bind(
    thread: &mut Thread,
    owner: TypeOf,
    token: i64,
    method_args: Types,
    delegate: TypeOf,
    target: Local,
) -> Outcome<Option<Object>> {
    let vm = thread.vm();
    let method = method(*owner, token, method_args.args());
    vm.check_callable(&method)?;
    let entry = vm.bind_delegate(delegate.ty(), &method, target.get())?.filter(|_| delegate.has_layout);
    // SAFETY: the entry was chosen for that delegate type and target.
    entry.map(|entry: EntryHandle| unsafe { thread.new_delegate(*delegate, Some(target), entry) }).transpose()
}

fn calling_entry(thread: &mut Thread) -> Outcome<usize> {
    Ok(thread.calling_method().map_or(0, |method| thread.vm().entry(method, Entry::Direct).address()))
}

/// Zero if the type has no implementation of the method.
fn implementing_entry(thread: &Thread, ty: TypeOf, owner: TypeOf, token: i64) -> Outcome<usize> {
    let found =
        thread.vm().resolve_virtual(ty.ty(), &method(*owner, token, TypeArgs::EMPTY)).ok().filter(|_| ty.has_layout);
    Ok(found.map_or(0, |found| thread.vm().entry(&found, Entry::Direct).address()))
}

fn method_at(thread: &Thread, cell: usize) -> Option<MethodRef> {
    thread.vm().method_behind(&thread.vm().entries.at(cell)?.method)
}

fn entry_owner(thread: &Thread, cell: usize) -> Outcome<Option<Object>> {
    let owner = method_at(thread, cell).map(|method| thread.vm().load_type(&thread.vm().owner_of(&method)));
    Ok(owner.map(|owner| thread.type_object(owner?)).transpose()?)
}

fn entry_arguments(thread: &Thread, cell: usize) -> Outcome<Types> {
    let arguments = method_at(thread, cell).map(|method| method.method_args).unwrap_or_default();
    Ok(Types(arguments.iter().map(|ty| thread.vm().load_type(ty)).collect::<Result<_, _>>()?))
}
