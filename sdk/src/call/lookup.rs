//! Finds the member that a name and a Rust signature mean, and explains when there is none.

use claret_il::{
    Access, FieldRef, MemberFlags, MemberId, Metadata, MethodDef, MethodId, MethodRef, ModuleId, Printer, RefKind,
    Type, TypeFlags,
};

use super::{Operation, Shape, SlotType};
use crate::types::Resolver;
use crate::{Error, Result};

/// How many near misses an error lists.
const MAX_SUGGESTIONS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rules {
    /// As in C#: public and internal members, inherited ones too, with reference conversions.
    Visible,
    /// As for `[UnsafeAccessor]`: any member that the type itself declares, with exactly this signature.
    Accessor,
    /// This crate's own calls into the core library.
    Trusted,
}

pub(crate) struct Query<'a> {
    pub owner: Type,
    pub name: &'a str,
    pub rules: Rules,
}

/// How well a Rust type matches a C# one. Better is less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Converted,
}

impl Query<'_> {
    pub fn static_method(&self, shape: &Shape, resolver: &Resolver<'_>) -> Result<Operation> {
        self.method(true, &shape.parameters, Some(&shape.result), resolver).map(Operation::Call)
    }

    /// The shape's first parameter is the receiver.
    pub fn instance_method(&self, shape: &Shape, resolver: &Resolver<'_>) -> Result<Operation> {
        let receiver = &shape.parameters[0];
        if resolver.is_value_type(&self.owner) && !receiver.is_boxed && receiver.ref_kind == RefKind::Value {
            return Err(Error::binding("pass a struct by reference to call its methods"));
        }
        if self.name.starts_with('.') {
            return Err(Error::binding("a constructor cannot be called as a method"));
        }
        self.method(false, &shape.parameters[1..], Some(&shape.result), resolver).map(Operation::Call)
    }

    pub fn constructor(&self, shape: &Shape, resolver: &Resolver<'_>) -> Result<Operation> {
        let is_concrete = |id| !resolver.type_def(id).flags.intersects(TypeFlags::ABSTRACT | TypeFlags::STATIC);
        let name = resolver.display(&self.owner);
        if !self.owner.id().is_some_and(is_concrete) {
            return Err(Error::binding(format!("`{name}` has no instances of its own")));
        }
        if self.result_fit(&shape.result, &self.owner, resolver).is_none() {
            return Err(Error::binding(format!("`{name}` is not a `{}`", resolver.display(&shape.result.ty))));
        }
        let query = Query { owner: self.owner.clone(), name: ".ctor", rules: self.rules };
        query.method(false, &shape.parameters, None, resolver).map(Operation::New)
    }

    /// A field with storage, of exactly this type.
    pub fn field(&self, ty: &Type, is_static: bool, resolver: &Resolver<'_>) -> Result<FieldRef> {
        let found = self.members(resolver).find_map(|(owner, member)| {
            let MemberId::Field(id) = member else { return None };
            let field = resolver.field_def(id);
            let has_storage = field.constant.is_none() && !field.flags.contains(MemberFlags::THREAD_STATIC);
            let fits = field.is_static() == is_static && field.ty.substitute(owner.args(), &[]) == *ty;
            (has_storage && fits && field.ref_kind == RefKind::Value && self.allows(field.access, id.module))
                .then(|| FieldRef { id, type_args: owner.args().clone() })
        });
        let kind = if is_static { "static field" } else { "field" };
        found.ok_or_else(|| self.missing(&format!("{kind} `{} {}`", resolver.display(ty), self.name), resolver))
    }

    /// Reads an instance field or property, or writes it if the shape has a value after its receiver.
    pub fn variable(&self, shape: &Shape, resolver: &Resolver<'_>) -> Result<Operation> {
        let value = shape.parameters.get(1);
        let field = self.members(resolver).find_map(|(owner, member)| {
            let MemberId::Field(id) = member else { return None };
            let field = resolver.field_def(id);
            let ty = field.ty.substitute(owner.args(), &[]);
            let fit = match value {
                Some(_) if field.flags.contains(MemberFlags::READONLY) => None,
                Some(value) => self.parameter_fit(value, &ty, RefKind::Value, resolver),
                None => self.result_fit(&shape.result, &ty, resolver),
            };
            let is_usable = fit.is_some() && !field.is_static() && self.allows(field.access, id.module);
            is_usable.then(|| FieldRef { id, type_args: owner.args().clone() })
        });
        if let Some(field) = field {
            return Ok(if value.is_some() { Operation::Store(field) } else { Operation::Load(field) });
        }
        let accessor = format!("{}_{}", if value.is_some() { "set" } else { "get" }, self.name);
        Query { owner: self.owner.clone(), name: &accessor, rules: self.rules }
            .instance_method(shape, resolver)
            .map_err(|_| {
                let (verb, ty) = value.map_or(("readable", &shape.result.ty), |value| ("writable", &value.ty));
                self.missing(&format!("{verb} field or property `{} {}`", resolver.display(ty), self.name), resolver)
            })
    }

    /// The best overload, from the most derived type that has one as good.
    fn method(
        &self,
        is_static: bool,
        parameters: &[SlotType],
        result: Option<&SlotType>,
        resolver: &Resolver<'_>,
    ) -> Result<MethodRef> {
        let candidates = self.members(resolver).filter_map(|(owner, member)| {
            let MemberId::Method(id) = member else { return None };
            let definition = resolver.method_def(id);
            let is_callable = definition.is_static() == is_static
                && !(is_static && definition.flags.contains(MemberFlags::VIRTUAL))
                && (definition.is_constructor() || !definition.name.starts_with('.'))
                && (self.rules != Rules::Visible || !definition.flags.contains(MemberFlags::INIT_ONLY))
                && self.allows(definition.access, id.module);
            let method = instantiate(id, &owner, parameters, result, resolver).filter(|_| is_callable)?;
            Some(((self.method_fit(&method, parameters, result, resolver)?, method.method_args.len()), method))
        });
        let candidates: Vec<_> = candidates.collect();
        let describe = || {
            let parameters = parameters.iter().map(|slot| passed(&slot.ty, slot.ref_kind, resolver));
            let parameters = parameters.collect::<Vec<_>>().join(", ");
            let kind = if is_static { "static method" } else { "method" };
            match result {
                Some(result) => format!("{kind} `{} {}({parameters})`", resolver.display(&result.ty), self.name),
                None => format!("constructor `({parameters})`"),
            }
        };
        let (rank, best) =
            candidates.iter().min_by_key(|(rank, _)| rank).ok_or_else(|| self.missing(&describe(), resolver))?;
        let owner_of = |method: &MethodRef| resolver.method_def(method.id).owner;
        if candidates
            .iter()
            .any(|(other_rank, other)| other_rank == rank && other != best && owner_of(other) == owner_of(best))
        {
            let owner = resolver.display(&self.owner);
            return Err(Error::binding(format!(
                "several overloads of `{owner}` fit the {}: give exact types",
                describe()
            )));
        }
        Ok(best.clone())
    }

    fn method_fit(
        &self,
        method: &MethodRef,
        parameters: &[SlotType],
        result: Option<&SlotType>,
        resolver: &Resolver<'_>,
    ) -> Option<Fit> {
        let MethodDef { params, returns, return_ref: RefKind::Value, .. } = resolver.method_def(method.id) else {
            return None;
        };
        let mut fit = result
            .map_or(Some(Fit::Exact), |result| self.result_fit(result, &method.instantiate(returns), resolver))?;
        for (slot, param) in parameters.iter().zip(params) {
            fit = fit.max(self.parameter_fit(slot, &method.instantiate(&param.ty), param.ref_kind, resolver)?);
        }
        (parameters.len() == params.len()).then_some(fit)
    }

    fn parameter_fit(&self, slot: &SlotType, ty: &Type, ref_kind: RefKind, resolver: &Resolver<'_>) -> Option<Fit> {
        match (slot.ref_kind, ref_kind) {
            (RefKind::Value, RefKind::Value) => self.fit(&slot.ty, ty, slot.is_boxed, resolver),
            (RefKind::Ref, RefKind::Ref | RefKind::Out) | (RefKind::In, RefKind::In | RefKind::RefReadonly) => {
                (slot.ty == *ty).then_some(Fit::Exact)
            }
            _ => None,
        }
    }

    fn result_fit(&self, slot: &SlotType, ty: &Type, resolver: &Resolver<'_>) -> Option<Fit> {
        // The host declares a script's class as `object`, since it is compiled first.
        if slot.is_unproven && *ty == Type::OBJECT && resolver.vm.is_reference_type(&slot.ty) {
            return Some(Fit::Converted);
        }
        let is_boxable = |id| !resolver.type_def(id).flags.contains(TypeFlags::REF_STRUCT) && *ty != Type::VOID;
        self.fit(ty, &slot.ty, ty.id().is_some_and(is_boxable), resolver)
    }

    /// `is_object` says that a value of type `from` is boxed, or can be.
    fn fit(&self, from: &Type, to: &Type, is_object: bool, resolver: &Resolver<'_>) -> Option<Fit> {
        let vm = resolver.vm;
        let is_conversion =
            || (is_object || vm.is_reference_type(from)) && vm.is_reference_type(to) && vm.is_assignable(from, to);
        match self.rules {
            _ if from == to => Some(Fit::Exact),
            Rules::Accessor => None,
            Rules::Visible | Rules::Trusted => is_conversion().then_some(Fit::Converted),
        }
    }

    fn allows(&self, access: Access, module: ModuleId) -> bool {
        match self.rules {
            Rules::Trusted => true,
            _ if module == ModuleId::CORE => access == Access::Public,
            Rules::Accessor => true,
            Rules::Visible => matches!(access, Access::Public | Access::Internal | Access::ProtectedInternal),
        }
    }

    /// The types to search, most derived first.
    fn owners(&self, resolver: &Resolver<'_>) -> Vec<Type> {
        match self.rules {
            Rules::Visible if resolver.vm.is_interface(&self.owner) => [self.owner.clone()]
                .into_iter()
                .chain(resolver.vm.interfaces(&self.owner))
                .chain([Type::OBJECT])
                .collect(),
            Rules::Visible if self.name != ".ctor" => resolver.vm.ancestry(&self.owner).collect(),
            _ => vec![self.owner.clone()],
        }
    }

    fn members<'a>(&'a self, resolver: &'a Resolver<'_>) -> impl Iterator<Item = (Type, MemberId)> + 'a {
        self.owners(resolver).into_iter().flat_map(move |owner| {
            let members = owner.id().into_iter().flat_map(move |id| resolver.type_def(id).members_named(self.name));
            members.map(move |member| (owner.clone(), member))
        })
    }

    /// The error for a member that is not there. It lists those of the same or a similar name, wherever they are.
    fn missing(&self, sought: &str, resolver: &Resolver<'_>) -> Error {
        let simplified = |name: &str| name.replace('_', "").to_lowercase();
        let (name, mut near) = (simplified(self.name), Vec::new());
        for owner in resolver.vm.ancestry(&self.owner).take(if self.name == ".ctor" { 1 } else { usize::MAX }) {
            let members = owner.id().iter().flat_map(|&id| &resolver.type_def(id).members).collect::<Vec<_>>();
            let is_near = |other: &str| {
                strsim::osa_distance(&simplified(other), &name) <= name.len() / 3
                    || other.contains(&format!("<{}>", self.name))
            };
            let similar = members.into_iter().filter(|(other, _)| is_near(other));
            near.extend(similar.filter_map(|(_, member)| self.describe(&owner, *member, resolver)));
        }
        near.truncate(MAX_SUGGESTIONS);
        let near = if near.is_empty() { String::new() } else { format!("; it has\n    {}", near.join("\n    ")) };
        Error::binding(format!("`{}` has no {sought}{near}", resolver.display(&self.owner)))
    }

    fn describe(&self, owner: &Type, member: MemberId, resolver: &Resolver<'_>) -> Option<String> {
        let typed = |ty: &Type, name| format!("{} {name}", resolver.display(&ty.substitute(owner.args(), &[])));
        let (access, flags, text) = match member {
            MemberId::Field(id) => {
                let field = resolver.field_def(id);
                (field.access, field.flags, typed(&field.ty, &field.name))
            }
            MemberId::Property(id) => {
                let property = resolver.property_def(id);
                (property.access, property.flags, typed(&property.ty, &property.name) + " { .. }")
            }
            MemberId::Method(id) => {
                let (method, printer) = (resolver.method_def(id), Printer::new(resolver).inside(id));
                let show =
                    |ty: &Type, kind| format!("{}{}", keyword(kind), printer.ty(&ty.substitute(owner.args(), &[])));
                let params: Vec<_> = method.params.iter().map(|param| show(&param.ty, param.ref_kind)).collect();
                let text =
                    format!("{} {}({})", show(&method.returns, method.return_ref), method.name, params.join(", "));
                (method.access, method.flags, text)
            }
            MemberId::Type(_) | MemberId::Event(_) => return None,
        };
        let module = owner.id()?.module;
        let note = match self.allows(access, module) {
            false if module == ModuleId::CORE => return None,
            false => "  (not public: use `#[unsafe_accessor]`)".to_owned(),
            true if *owner != self.owner => format!("  (declared by `{}`)", resolver.display(owner)),
            true => String::new(),
        };
        Some(format!("{}{text}{note}", if flags.contains(MemberFlags::STATIC) { "static " } else { "" }))
    }
}

fn passed(ty: &Type, ref_kind: RefKind, resolver: &Resolver<'_>) -> String {
    format!("{}{}", keyword(ref_kind), resolver.display(ty))
}

pub(crate) fn keyword(ref_kind: RefKind) -> &'static str {
    match ref_kind {
        RefKind::Value => "",
        RefKind::Ref => "ref ",
        RefKind::Out => "out ",
        RefKind::In => "in ",
        RefKind::RefReadonly => "ref readonly ",
    }
}

/// Infers a generic method's arguments from the Rust signature.
fn instantiate(
    id: MethodId,
    owner: &Type,
    parameters: &[SlotType],
    result: Option<&SlotType>,
    resolver: &Resolver<'_>,
) -> Option<MethodRef> {
    fn unify(open: &Type, closed: &Type, found: &mut [Option<Type>]) {
        match (open, closed) {
            (Type::MethodParam(position), _) => _ = found[usize::from(*position)].get_or_insert_with(|| closed.clone()),
            (Type::Array(open, _), Type::Array(closed, _)) => unify(open, closed, found),
            _ => open.args().iter().zip(closed.args().iter()).for_each(|(open, closed)| unify(open, closed, found)),
        }
    }
    let definition = resolver.method_def(id);
    let mut found = vec![None; definition.generics.len()];
    let pairs = definition
        .params
        .iter()
        .map(|param| &param.ty)
        .zip(parameters)
        .chain(result.map(|it| (&definition.returns, it)));
    pairs.for_each(|(open, slot)| unify(open, &slot.ty, &mut found));
    let arguments: Vec<Type> = found.into_iter().collect::<Option<_>>()?;
    let is_valid = resolver.vm.satisfies_constraints(&definition.generics, &arguments, owner.args(), &arguments);
    is_valid.then(|| MethodRef { id, type_args: owner.args().clone(), method_args: arguments.into_iter().collect() })
}
