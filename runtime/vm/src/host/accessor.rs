//! Writes the body of an `extern` method that has `[UnsafeAccessor]`.
//!
//! The body is a load or a call, which the JIT inlines. Despite the name it is memory-safe here: the types must match
//! exactly, and the accessor's signature may promise its callers nothing about references that the member does not.

use claret_il::{
    Attribute, AttributeValue, Body, Constant, FieldRef, MemberFlags, MemberId, Metadata, MethodDef, MethodId,
    MethodRef, ModuleId, Op, Param, ParamFlags, RefKind, Type, TypeFlags,
};
use claret_jit::LoadError;

use crate::Vm;

/// In the order of `UnsafeAccessorKind`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Constructor,
    Method,
    StaticMethod,
    Field,
    StaticField,
}

const KINDS: [Kind; 5] = [Kind::Constructor, Kind::Method, Kind::StaticMethod, Kind::Field, Kind::StaticField];

impl Vm {
    /// `None` if the method is no accessor.
    pub(crate) fn accessor_body(&self, method: &MethodRef) -> Result<Option<Body>, LoadError> {
        let definition = self.method_def(method.id);
        let marker =
            self.module(ModuleId::CORE).find_type("System.Runtime.CompilerServices", "UnsafeAccessorAttribute", 0);
        let Some(attribute) = definition.attributes.iter().find(|attribute| attribute.ty.id() == marker) else {
            return Ok(None);
        };
        let (kind, name) = read_attribute(attribute).filter(|_| definition.is_static()).ok_or_else(invalid)?;
        let definition = &self.with_named_types(method)?;
        let (owner, name) = match (kind, definition.params.first()) {
            (Kind::Constructor, _) if name.is_none() => (&definition.returns, ".ctor".to_owned()),
            (Kind::Constructor, _) | (_, None) => return Err(invalid()),
            (_, Some(first)) => (&first.ty, name.unwrap_or_else(|| default_name(&definition.name).to_owned())),
        };
        let accessor = Accessor { vm: self, method, definition, kind, owner: method.instantiate(owner), name };
        let operation =
            if matches!(kind, Kind::Field | Kind::StaticField) { accessor.field() } else { accessor.call() };
        accessor.body(operation?).map(Some)
    }
}

fn read_attribute(attribute: &Attribute) -> Option<(Kind, Option<String>)> {
    let [AttributeValue::Constant(_, Constant::Integer(kind))] = attribute.arguments[..] else { return None };
    let name = attribute.named.iter().find_map(|(_, value)| match value {
        AttributeValue::Constant(_, Constant::String(name)) => Some(String::from_utf16_lossy(name)),
        _ => None,
    });
    Some((*KINDS.get(usize::try_from(kind).ok()?)?, name))
}

/// A local function's method is named `<Outer>g__Name|..`.
pub(crate) fn default_name(method: &str) -> &str {
    method.split_once("g__").and_then(|(_, rest)| rest.split_once('|')).map_or(method, |(name, _)| name)
}

pub(super) fn invalid() -> LoadError {
    LoadError { fault: "BadImageFormat", message: "Invalid usage of UnsafeAccessorAttribute.".into() }
}

struct Accessor<'a> {
    vm: &'a Vm,
    method: &'a MethodRef,
    definition: &'a MethodDef,
    kind: Kind,
    owner: Type,
    name: String,
}

impl Accessor<'_> {
    /// An `object` that stands for another type is cast. A `ref object` is passed as a copy, which is written back.
    fn body(&self, operation: Op) -> Result<Body, LoadError> {
        let (mut body, mut copied) = (Body::default(), Vec::new());
        let pairs = self.vm.method_def(self.method.id).params.iter().zip(&self.definition.params);
        let unused = usize::from(matches!(self.kind, Kind::StaticMethod | Kind::StaticField));
        for (index, (written, param)) in (0..).zip(pairs).skip(unused) {
            let (cast, copy) = (Op::CastClass(param.ty.clone()), body.locals.len() as u32);
            match param.ref_kind {
                _ if written.ty == param.ty => body.code.push(Op::LdArg(index)),
                RefKind::Value => body.code.extend([Op::LdArg(index), cast]),
                kind => {
                    body.locals.push(param.ty.clone());
                    if kind != RefKind::Out {
                        body.code.extend([Op::LdArg(index), Op::LdObj(Type::OBJECT), cast, Op::StLoc(copy)]);
                    }
                    body.code.push(Op::LdLocA(copy));
                    if matches!(kind, RefKind::Ref | RefKind::Out) {
                        copied.extend([Op::LdArg(index), Op::LdLoc(copy), Op::StObj(Type::OBJECT)]);
                    }
                }
            }
        }
        let mut types = self.definition.params.iter().map(|param| &param.ty).chain([&self.definition.returns]);
        let keeps_references = self.definition.return_ref != RefKind::Value
            || types.any(|ty| self.vm.is_ref_struct(&self.method.instantiate(ty)));
        if keeps_references && !body.locals.is_empty() {
            return Err(super::accessor_types::unsupported());
        }
        body.code.extend([operation].into_iter().chain(copied).chain([Op::Ret]));
        Ok(body)
    }

    fn field(&self) -> Result<Op, LoadError> {
        let (is_static, is_writable) = (self.kind == Kind::StaticField, self.definition.return_ref == RefKind::Ref);
        let is_valid = self.definition.params.len() == 1 && self.definition.return_ref != RefKind::Value;
        if !is_valid || !(is_static || self.has_fit_receiver(is_writable, true)) {
            return Err(invalid());
        }
        let ty = self.method.instantiate(&self.definition.returns);
        let found = self.members().find_map(|member| {
            let MemberId::Field(id) = member else { return None };
            let field = self.vm.field_def(id);
            let is_plain = field.constant.is_none() && field.ref_kind == RefKind::Value;
            (is_plain && field.is_static() == is_static && field.ty.substitute(self.owner.args(), &[]) == ty)
                .then_some(id)
        });
        let id = found.ok_or_else(|| self.missing("MissingField", "Field"))?;
        if !self.vm.is_reachable(MemberId::Field(id)) || (is_writable && !self.vm.is_settable(id)) {
            return Err(self.refused("FieldAccess"));
        }
        let field = FieldRef { id, type_args: self.owner.args().clone() };
        Ok(if is_static { Op::LdSFldA(field) } else { Op::LdFldA(field) })
    }

    fn call(&self) -> Result<Op, LoadError> {
        let is_valid = match self.kind {
            Kind::Constructor => self.definition.return_ref == RefKind::Value && self.owner != Type::VOID,
            Kind::Method => self.has_fit_receiver(false, false),
            _ => true,
        };
        if !is_valid {
            return Err(invalid());
        }
        let target = self.find_method()?;
        let definition = self.vm.method_def(target.id);
        if !self.keeps_references_safe(definition) {
            return Err(invalid());
        }
        let owner_flags = self.vm.type_def(definition.owner).flags;
        let is_possible = match self.kind {
            Kind::Constructor => !owner_flags.contains(TypeFlags::ABSTRACT),
            Kind::Method => !definition.is_constructor() || target.id.module != ModuleId::CORE,
            _ => !definition.flags.contains(MemberFlags::VIRTUAL) && definition.name != ".cctor",
        };
        if !is_possible || !self.vm.is_reachable(MemberId::Method(target.id)) {
            return Err(self.refused("MemberAccess"));
        }
        if !self.vm.satisfies_constraints(
            &definition.generics,
            &target.method_args,
            &target.type_args,
            &target.method_args,
        ) {
            return Err(LoadError::invalid_program("Generic type constraints do not match."));
        }
        Ok(match self.kind {
            Kind::Constructor => Op::NewObj(target),
            Kind::Method if self.vm.is_reference_type(&self.owner) => Op::CallVirt(target),
            _ => Op::Call(target),
        })
    }

    /// Of several that fit once instantiated, the one that is written as the accessor is.
    fn find_method(&self) -> Result<MethodRef, LoadError> {
        let candidates = self
            .members()
            .filter_map(|member| if let MemberId::Method(id) = member { self.instantiate(id) } else { None });
        let is_written_alike = |target: &MethodRef| {
            self.vm.method_def(target.id).params.iter().map(|it| &it.ty).eq(self.parameters().iter().map(|it| &it.ty))
        };
        candidates.min_by_key(|target| !is_written_alike(target)).ok_or_else(|| self.missing("MissingMethod", "Method"))
    }

    /// The method with the accessor's type arguments, if its signature is then the accessor's.
    fn instantiate(&self, id: MethodId) -> Option<MethodRef> {
        let definition = self.vm.method_def(id);
        let method_args =
            if definition.generics.is_empty() { Default::default() } else { self.method.method_args.clone() };
        let target = MethodRef { id, type_args: self.owner.args().clone(), method_args };
        let passed =
            |method: &MethodRef, param: &Param| (method.instantiate(&param.ty), param.ref_kind != RefKind::Value);
        let returned =
            |method: &MethodRef, it: &MethodDef| (method.instantiate(&it.returns), it.return_ref != RefKind::Value);
        let fits = definition.generics.len() == target.method_args.len()
            && definition.is_static() == (self.kind == Kind::StaticMethod)
            && definition
                .params
                .iter()
                .map(|it| passed(&target, it))
                .eq(self.parameters().iter().map(|it| passed(self.method, it)))
            && (self.kind == Kind::Constructor
                || returned(&target, definition) == returned(self.method, self.definition));
        fits.then_some(target)
    }

    /// Those that the target takes.
    fn parameters(&self) -> &[Param] {
        &self.definition.params[usize::from(self.kind != Kind::Constructor)..]
    }

    /// A class's receiver is passed by value, and a struct's by a reference that allows what will be done with it.
    fn has_fit_receiver(&self, is_written: bool, escapes: bool) -> bool {
        let receiver = &self.definition.params[0];
        match receiver.ref_kind {
            kind if self.vm.is_reference_type(&self.owner) => kind == RefKind::Value,
            RefKind::Value | RefKind::Out => false,
            kind => (kind == RefKind::Ref || !is_written) && !(escapes && receiver.flags.contains(ParamFlags::SCOPED)),
        }
    }

    fn keeps_references_safe(&self, target: &MethodDef) -> bool {
        let is_safe = |(ours, theirs): (&Param, &Param)| {
            self.vm.passes_safely(&Param { ty: self.method.instantiate(&ours.ty), ..ours.clone() }, theirs)
        };
        let is_readonly = target.flags.contains(MemberFlags::READONLY)
            || self.vm.type_def(target.owner).flags.contains(TypeFlags::READONLY);
        self.parameters().iter().zip(&target.params).all(is_safe)
            && (self.definition.return_ref != RefKind::Ref || target.return_ref == RefKind::Ref)
            && (self.kind != Kind::Method
                || self.has_fit_receiver(!is_readonly, target.flags.contains(MemberFlags::UNSCOPED_REF)))
    }

    fn members(&self) -> impl Iterator<Item = MemberId> {
        self.owner.id().into_iter().flat_map(|id| self.vm.type_def(id).members_named(&self.name))
    }

    fn missing(&self, fault: &'static str, what: &str) -> LoadError {
        LoadError {
            fault,
            message: format!("{what} not found: '{}.{}'.", self.vm.names().display(&self.owner), self.name),
        }
    }

    fn refused(&self, fault: &'static str) -> LoadError {
        let (owner, name) = (self.vm.names().display(&self.owner), &self.name);
        let reason = "the core library's private members are closed, the host's need the 'private access' grant, and a \
                      static read-only field needs 'ref readonly'";
        LoadError { fault, message: format!("No accessor can reach '{owner}.{name}' in this way: {reason}.") }
    }
}
