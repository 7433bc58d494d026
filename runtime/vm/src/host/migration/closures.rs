//! Pairs the lambdas and local functions of two versions of a script, which have no names to go by.
//!
//! Two are *alike* if they stand in members of one name in one type, take and return the same, and capture variables of
//! the same names and types. Among those that are alike, the ones whose code is unchanged are paired first, so they may
//! be moved about. The rest were edited: they are paired in order if each version has as many, or else not at all.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use claret_il::{FieldDef, Metadata, MethodDef, MethodId, ModuleId, Op, Type, TypeFlags, TypeId};
use rustc_hash::{FxHashMap, FxHasher};

use crate::Vm;

#[derive(Default)]
pub(super) struct Closures {
    pub methods: FxHashMap<MethodId, MethodId>,
    /// The classes that hold what those capture.
    pub classes: FxHashMap<TypeId, TypeId>,
}

/// The compiler calls them `<Member>b__1` and `<Member>g__Name|1`.
pub(super) fn is_nested_function(method: &MethodDef) -> bool {
    method.name.starts_with('<') && (method.name.contains(">b__") || method.name.contains(">g__"))
}

/// A name without the number that the compiler has put at its end, if it made the name up.
pub(super) fn stable_name(name: &str) -> &str {
    if name.starts_with('<') { name.trim_end_matches(|it: char| it.is_ascii_digit()) } else { name }
}

impl Closures {
    pub fn pair(vm: &Vm, old: ModuleId, new: ModuleId) -> Self {
        let mut prints = Fingerprints { vm, of_definitions: FxHashMap::default() };
        let (before, after, mut closures) = (prints.groups(old), prints.groups(new), Self::default());
        for (likeness, olds) in &before {
            for (old, new) in pair_group(olds, after.get(likeness).map_or(&[], Vec::as_slice)) {
                closures.methods.insert(old, new);
                closures.pair_classes(vm, vm.method_def(old).owner, vm.method_def(new).owner);
            }
        }
        closures
    }

    /// A closure's fields lead to the closures of the scopes around it.
    fn pair_classes(&mut self, vm: &Vm, old: TypeId, new: TypeId) {
        let mut pending = vec![(old, new)];
        while let Some((old, new)) = pending.pop() {
            if is_synthesized(vm, old) && is_synthesized(vm, new) && !self.classes.contains_key(&old) {
                self.classes.insert(old, new);
                let fields = captures(vm, old).zip(captures(vm, new));
                pending.extend(fields.filter_map(|(old, new)| old.ty.id().zip(new.ty.id())));
            }
        }
    }
}

/// Each function comes with the fingerprint of its code.
fn pair_group(olds: &[(MethodId, u64)], news: &[(MethodId, u64)]) -> Vec<(MethodId, MethodId)> {
    let mut by_code = FxHashMap::<u64, VecDeque<MethodId>>::default();
    news.iter().for_each(|&(new, code)| by_code.entry(code).or_default().push_back(new));
    let (mut pairs, mut edited) = (Vec::new(), Vec::new());
    for (old, code) in olds {
        match by_code.get_mut(code).and_then(VecDeque::pop_front) {
            Some(new) => pairs.push((*old, new)),
            None => edited.push(*old),
        }
    }
    let mut unpaired: Vec<_> = by_code.into_values().flatten().collect();
    if unpaired.len() == edited.len() {
        unpaired.sort_by_key(|method| method.index);
        pairs.extend(edited.into_iter().zip(unpaired));
    }
    pairs
}

fn is_synthesized(vm: &Vm, id: TypeId) -> bool {
    vm.type_def(id).flags.contains(TypeFlags::SYNTHESIZED)
}

fn captures(vm: &Vm, closure: TypeId) -> impl Iterator<Item = &FieldDef> {
    vm.fields_of(&Type::plain(closure)).map(|(_, field)| field).filter(|field| !field.is_static())
}

/// Hashes of what is the same in every version: names, and not ids.
struct Fingerprints<'vm> {
    vm: &'vm Vm,
    of_definitions: FxHashMap<TypeId, u64>,
}

impl Fingerprints<'_> {
    /// A module's nested functions, by their likeness.
    fn groups(&mut self, module: ModuleId) -> FxHashMap<u64, Vec<(MethodId, u64)>> {
        let (vm, mut groups) = (self.vm, FxHashMap::<_, Vec<_>>::default());
        for (index, method) in (0..).zip(vm.module(module).methods().iter()).filter(|(_, it)| is_nested_function(it)) {
            let (id, mut likeness, mut code) = (MethodId { module, index }, FxHasher::default(), FxHasher::default());
            self.add_member(method.owner, &method.name, &mut likeness);
            for ty in method.params.iter().map(|param| &param.ty).chain([&method.returns]) {
                self.add_type(ty, &mut likeness);
            }
            vm.module(module).body(id).iter().flat_map(|body| &body.code).for_each(|op| self.add_op(op, &mut code));
            groups.entry(likeness.finish()).or_default().push((id, code.finish()));
        }
        groups
    }

    fn add_op(&mut self, op: &Op, hasher: &mut FxHasher) {
        let vm = self.vm;
        std::mem::discriminant(op).hash(hasher);
        match op {
            Op::LdcI4(value) => value.hash(hasher),
            Op::LdcI8(value) => value.hash(hasher),
            Op::LdcR4(value) => value.to_bits().hash(hasher),
            Op::LdcR8(value) => value.to_bits().hash(hasher),
            Op::LdStr(text) => (text.len(), &text[..text.len().min(256)]).hash(hasher),
            Op::LdArg(index) | Op::LdLoc(index) => index.hash(hasher),
            Op::Binary(operation) => std::mem::discriminant(operation).hash(hasher),
            Op::Compare(condition) | Op::BrIf(condition, _) => std::mem::discriminant(condition).hash(hasher),
            Op::Call(method) | Op::CallVirt(method) | Op::NewObj(method) => {
                self.add_member(vm.method_def(method.id).owner, &vm.method_def(method.id).name, hasher);
            }
            Op::LdFld(it) | Op::LdFldA(it) | Op::StFld(it) | Op::LdSFld(it) | Op::LdSFldA(it) | Op::StSFld(it) => {
                self.add_member(vm.field_def(it.id).owner, &vm.field_def(it.id).name, hasher);
            }
            _ => {}
        }
    }

    fn add_member(&mut self, owner: TypeId, name: &str, hasher: &mut FxHasher) {
        (self.of_definition(owner), stable_name(name)).hash(hasher);
    }

    fn add_type(&mut self, ty: &Type, hasher: &mut FxHasher) {
        ty.any(&mut |part| {
            (std::mem::discriminant(part), part.id().map(|id| self.of_definition(id))).hash(hasher);
            false
        });
    }

    fn of_definition(&mut self, id: TypeId) -> u64 {
        if let Some(&known) = self.of_definitions.get(&id) {
            return known;
        }
        // This stands in if a field leads back here.
        self.of_definitions.insert(id, 0);
        let (vm, mut hasher) = (self.vm, FxHasher::default());
        let definition = vm.type_def(id);
        stacker::maybe_grow(64 << 10, 1 << 20, || {
            (&definition.namespace, stable_name(&definition.name), definition.arity).hash(&mut hasher);
            definition.enclosing.map(|outer| self.of_definition(outer)).hash(&mut hasher);
            for field in captures(vm, id).filter(|_| is_synthesized(vm, id)) {
                stable_name(&field.name).hash(&mut hasher);
                self.add_type(&field.ty, &mut hasher);
            }
        });
        self.of_definitions.insert(id, hasher.finish());
        hasher.finish()
    }
}
