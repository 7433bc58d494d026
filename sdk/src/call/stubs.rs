//! The IL between a Rust signature and a member: casts, boxing and dispatch, which the JIT then inlines through.

use claret_il::{
    Access, BodyBuilder, DelegateBinding, DelegateCreation, FieldRef, MemberFlags, Metadata, MethodDef, MethodId,
    MethodRef, Module, ModuleId, Op, Param, RefKind, Type, TypeDef, TypeFlags, TypeId,
};
use claret_jit::Entry;
use claret_vm::{EntryHandle, Vm};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{Shape, SlotType};
use crate::Result;
use crate::context::unchecked_struct;
use crate::types::Resolver;

/// What a call does with its arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Call(MethodRef),
    New(MethodRef),
    Load(FieldRef),
    Store(FieldRef),
    /// Makes a delegate of the result's type, from a static method and its first argument.
    Close(MethodRef),
}

impl Operation {
    fn mentions(&self, vm: &Vm) -> Vec<Type> {
        match self {
            Self::Call(method) | Self::New(method) | Self::Close(method) => {
                method.method_args.iter().cloned().chain([vm.owner_of(method)]).collect()
            }
            Self::Load(field) | Self::Store(field) => {
                vec![Type::Named(vm.field_def(field.id).owner, field.type_args.clone())]
            }
        }
    }
}

/// An entry that takes an argument buffer, and the module that it is unloaded with.
pub(crate) type Bound = (EntryHandle, ModuleId);

/// The methods that are added to modules after they are loaded. Each goes in the newest module that it mentions.
pub(crate) struct Stubs {
    owner: TypeId,
    /// Its lock also serialises additions to modules.
    entries: Mutex<FxHashMap<(Operation, Shape), Bound>>,
}

impl Stubs {
    pub fn new(host: &Module) -> Self {
        let flags = TypeFlags::STATIC | TypeFlags::ABSTRACT | TypeFlags::SEALED | TypeFlags::SYNTHESIZED;
        let definition = TypeDef { name: "<Host>".into(), flags, base: Some(Type::OBJECT), ..TypeDef::default() };
        Self { owner: host.add_type(definition), entries: Mutex::default() }
    }

    /// Adds a static method that no script can name. `mentions` has the types that only its body names.
    pub fn add(&self, define: impl FnOnce(&mut MethodDef), mentions: &[Type], vm: &Vm) -> MethodId {
        let mut definition = MethodDef::new(self.owner, "Invoke", MemberFlags::STATIC | MemberFlags::SYNTHESIZED);
        definition.access = Access::Private;
        define(&mut definition);
        let types = definition.params.iter().map(|param| &param.ty).chain([&definition.returns]).chain(mentions);
        let (module, _turn) = (vm.module(vm.unit_of(self.owner.module, types)), self.entries.lock());
        module.add_method(definition)
    }

    pub fn forget(&self, module: ModuleId) {
        self.entries.lock().retain(|_, (_, unit)| *unit != module);
    }

    /// The entry that takes an argument buffer of this shape. The shape must match the operation.
    pub fn entry(&self, operation: Operation, shape: Shape, resolver: &Resolver<'_>) -> Result<Bound> {
        let key = (operation, shape);
        if let Some(&entry) = self.entries.lock().get(&key) {
            return Ok(entry);
        }
        let (operation, shape) = &key;
        if let Some(slot) = shape.parameters.iter().find(|it| it.is_unproven && !is_object(it, resolver)) {
            return Err(unchecked_struct(&resolver.display(&slot.ty)));
        }
        let mut stub = Stub { code: BodyBuilder::new(), resolver, shape, adapts: false };
        stub.perform(operation);
        let method = match operation {
            Operation::Call(method) if !stub.adapts => method.clone(),
            _ => {
                let define = |definition: &mut MethodDef| {
                    let param = |slot: &SlotType| Param {
                        ref_kind: slot.ref_kind,
                        ..Param::new("value", as_passed(slot, resolver))
                    };
                    definition.params = shape.parameters.iter().map(param).collect();
                    definition.returns = as_passed(&shape.result, resolver);
                };
                let slots = shape.parameters.iter().chain([&shape.result]).map(|slot| slot.ty.clone());
                let mentions: Vec<_> = slots.chain(operation.mentions(resolver.vm)).collect();
                let id = self.add(define, &mentions, resolver.vm);
                resolver.module(id.module).set_body(id, stub.code.finish());
                MethodRef::plain(id)
            }
        };
        let entry = (resolver.vm.entry(&method, Entry::Host), resolver.vm.unit_of_method(&method));
        self.entries.lock().insert(key, entry);
        Ok(entry)
    }
}

fn is_object(slot: &SlotType, resolver: &Resolver<'_>) -> bool {
    slot.is_boxed || resolver.vm.is_reference_type(&slot.ty)
}

/// What is really known of a slot's value.
fn as_passed(slot: &SlotType, resolver: &Resolver<'_>) -> Type {
    if (slot.is_boxed || slot.is_unproven) && is_object(slot, resolver) { Type::OBJECT } else { slot.ty.clone() }
}

struct Stub<'a, 'r> {
    code: BodyBuilder,
    resolver: &'a Resolver<'r>,
    shape: &'a Shape,
    /// Whether it does more than call a static method.
    adapts: bool,
}

impl Stub<'_, '_> {
    fn perform(&mut self, operation: &Operation) {
        let vm = self.resolver.vm;
        let field_type = |field: &FieldRef| vm.field_def(field.id).ty.substitute(&field.type_args, &[]);
        let result = match operation {
            Operation::Call(method) => {
                self.call(method);
                method.instantiate(&vm.method_def(method.id).returns)
            }
            Operation::New(constructor) => {
                self.arguments(constructor, 0);
                self.adapt(Op::NewObj(constructor.clone()));
                vm.owner_of(constructor)
            }
            Operation::Load(field) => {
                self.receiver();
                self.adapt(Op::LdFld(field.clone()));
                field_type(field)
            }
            Operation::Store(field) => {
                self.receiver();
                self.argument(1, &field_type(field));
                self.adapt(Op::StFld(field.clone()));
                Type::VOID
            }
            Operation::Close(method) => {
                let (delegate, binding) = (self.shape.result.ty.clone(), DelegateBinding::FirstArgument);
                self.code.emit(Op::LdArg(0));
                self.adapt(Op::NewDelegate(Box::new(DelegateCreation { delegate, method: method.clone(), binding })));
                self.shape.result.ty.clone()
            }
        };
        self.result(result);
    }

    fn call(&mut self, method: &MethodRef) {
        if self.resolver.method_def(method.id).is_static() {
            self.arguments(method, 0);
            self.code.emit(Op::Call(method.clone()));
            return;
        }
        self.receiver();
        self.arguments(method, 1);
        let receiver = self.shape.parameters[0].ty.clone();
        self.adapt(match self.resolver.is_value_type(&receiver) {
            true if self.resolver.vm.owner_of(method) == receiver => Op::Call(method.clone()),
            true => Op::CallConstrained(Box::new((receiver, method.clone()))),
            false => Op::CallVirt(method.clone()),
        });
    }

    /// Pushes an object, or a pointer to a struct.
    fn receiver(&mut self) {
        let slot = &self.shape.parameters[0];
        if slot.is_boxed {
            self.code.emit(Op::LdArg(0)).emit(Op::Unbox(slot.ty.clone()));
        } else {
            self.argument(0, &slot.ty);
        }
    }

    fn arguments(&mut self, method: &MethodRef, first: u32) {
        for (position, param) in (first..).zip(&self.resolver.vm.method_def(method.id).params) {
            self.argument(position, &method.instantiate(&param.ty));
        }
    }

    fn argument(&mut self, position: u32, wanted: &Type) {
        let slot = &self.shape.parameters[position as usize];
        self.code.emit(Op::LdArg(position));
        if slot.ref_kind == RefKind::Value && (slot.is_boxed || slot.is_unproven) && *wanted != Type::OBJECT {
            self.adapt(Op::UnboxAny(wanted.clone()));
        }
    }

    fn result(&mut self, given: Type) {
        let (slot, vm) = (&self.shape.result, self.resolver.vm);
        if is_object(slot, self.resolver) && self.resolver.is_value_type(&given) {
            self.adapt(Op::Box(given));
        } else if given != slot.ty && !vm.is_assignable(&given, &slot.ty) {
            self.adapt(Op::CastClass(slot.ty.clone()));
        }
        self.code.emit(Op::Ret);
    }

    fn adapt(&mut self, op: Op) {
        self.adapts = true;
        self.code.emit(op);
    }
}
