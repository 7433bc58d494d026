//! Makes the classes that hold closures, cached delegates, state machines and the elements of spans.

use claret_il::*;

use super::library::Library;
use super::tree::{Node, Routine, Variable};
use crate::symbols::CONSTRUCTOR;

/// A type that code is put in: the member's own, or one nested in it.
#[derive(Clone, Debug)]
pub struct Class {
    pub id: TypeId,
    /// As the source function sees it.
    pub ty: Type,
    /// How many method type parameters it has taken over, after the parameters of the member's type.
    pub lifted: usize,
}

impl Class {
    /// A type of the source function, as it is written inside this class.
    pub fn localize(&self, ty: &Type) -> Type {
        lift_type(ty, self.ty.args().len() - self.lifted, self.lifted)
    }

    /// One of its methods, given an argument for each type parameter of the source function.
    pub fn method(&self, id: MethodId, args: &[Type]) -> MethodRef {
        let method_args = args.iter().skip(self.lifted).cloned().collect();
        MethodRef { id, type_args: self.ty.args().clone(), method_args }
    }
}

/// Turns the first `lifted` method type parameters into those of a class that has `outer` before them.
pub fn lift_type(ty: &Type, outer: usize, lifted: usize) -> Type {
    match ty {
        _ if lifted == 0 || !ty.is_open() => ty.clone(),
        Type::Named(id, args) => Type::Named(*id, args.map(|arg| lift_type(arg, outer, lifted))),
        Type::Array(element, rank) => Type::Array(lift_type(element, outer, lifted).into(), *rank),
        Type::ByRef(target) => lift_type(target, outer, lifted).by_ref(),
        Type::TypeParam(_) => ty.clone(),
        Type::MethodParam(position) => match position.checked_sub(lifted as u16) {
            Some(own) => Type::MethodParam(own),
            None => Type::TypeParam(outer as u16 + position),
        },
    }
}

/// The classes of one body. A module's definitions cannot change, so each is held back until its members are known;
/// until [`flush`](Self::flush), nothing may ask the symbols about it.
pub struct Classes<'a> {
    library: &'a Library<'a>,
    member: &'a MethodDef,
    pending: Vec<TypeDef>,
    /// With the type parameters that each has taken over, and its constructor.
    holders: Vec<(Vec<GenericParam>, Class, MethodId)>,
    /// By length.
    buffers: Vec<(usize, FieldId, TypeId)>,
    pub constructors: Vec<Routine>,
}

impl<'a> Classes<'a> {
    pub fn new(library: &'a Library<'a>, method: MethodId) -> Self {
        let member = library.symbols.method_def(method);
        Self {
            library,
            member,
            pending: Vec::new(),
            holders: Vec::new(),
            buffers: Vec::new(),
            constructors: Vec::new(),
        }
    }

    fn output(&self) -> &'a Module {
        &self.library.symbols.output
    }

    fn reserve(&mut self, mut definition: TypeDef) -> TypeId {
        let index = self.output().types.len() + self.pending.len() as u32;
        definition.name = format!("{}{index}", definition.name).into();
        definition.flags |= TypeFlags::SEALED | TypeFlags::SYNTHESIZED;
        self.pending.push(definition);
        TypeId { module: self.output().id, index }
    }

    /// The definition of a class that is still held back.
    pub fn definition(&mut self, id: TypeId) -> Option<&mut TypeDef> {
        let position = id.index.checked_sub(self.output().types.len())?;
        self.pending.get_mut(position as usize)
    }

    pub fn flush(&mut self) {
        for definition in std::mem::take(&mut self.pending) {
            self.output().add_type(definition);
        }
    }

    /// A class, or a struct if its base is `ValueType`, inside the member's type. A number is added to its name.
    pub fn add(&mut self, name: &str, base: Type, generics: &[GenericParam]) -> Class {
        let owner = self.library.symbols.type_def(self.member.owner);
        let lift = |ty: &Type| lift_type(ty, owner.generics.len(), generics.len());
        let id = self.reserve(TypeDef {
            namespace: owner.namespace.clone(),
            name: name.into(),
            enclosing: Some(self.member.owner),
            kind: if base.is(core::VALUE_TYPE) { TypeKind::Struct } else { TypeKind::Class },
            generics: owner.generics.iter().chain(generics).map(|generic| copy_generic(generic, lift)).collect(),
            arity: generics.len() as u16,
            base: Some(lift(&base)),
            ..TypeDef::default()
        });
        let args = owner.identity_args().iter().cloned().chain(method_parameters(generics.len())).collect();
        Class { id, ty: Type::Named(id, args), lifted: generics.len() }
    }

    fn list(&mut self, owner: TypeId, name: Name, member: MemberId) {
        if let Some(definition) = self.definition(owner) {
            definition.members.push((name, member));
        }
    }

    pub fn add_field(&mut self, class: &Class, name: impl Into<Name>, ty: &Type, flags: MemberFlags) -> FieldRef {
        let (name, flags) = (name.into(), flags | MemberFlags::SYNTHESIZED);
        let id =
            self.output().add_field(FieldDef::new(class.id, name.clone(), class.localize(ty), Access::Public, flags));
        self.list(class.id, name, MemberId::Field(id));
        FieldRef { id, type_args: class.ty.args().clone() }
    }

    /// Adds a method whose signature is written as in the source function, with all of that function's generics.
    pub fn add_method(&mut self, class: &Class, mut method: MethodDef) -> MethodId {
        let localize = |ty: &Type| class.localize(ty);
        method.generics = method.generics.iter().skip(class.lifted).map(|own| copy_generic(own, localize)).collect();
        method.params.iter_mut().for_each(|param| param.ty = localize(&param.ty));
        method.returns = localize(&method.returns);
        method.flags |= MemberFlags::SYNTHESIZED;
        let name = method.name.clone();
        let id = self.output().add_method(method);
        self.list(class.id, name, MemberId::Method(id));
        id
    }

    /// Gives a class a constructor that only runs that of its base.
    pub fn add_constructor(&mut self, class: &Class, base: &Type) -> MethodId {
        let method = self.add_method(class, MethodDef::new(class.id, CONSTRUCTOR, MemberFlags::SPECIAL_NAME));
        let this = Variable { id: 0, ty: class.ty.clone() };
        let mut body = Vec::new();
        if *base != Type::OBJECT {
            body.push(self.library.call(self.library.named(base, CONSTRUCTOR, 0), [this.load()]));
        }
        let body = Node::returning(None).after(body);
        self.constructors.push(Routine { method, arguments: vec![this], body, lifted: class.lifted });
        method
    }

    /// The class for the cached delegates and capture-free lambdas of functions with these type parameters, and a
    /// new instance of it. It has no static constructor, so its fields cost no check.
    pub fn holder(&mut self, generics: &[GenericParam]) -> (Class, Node) {
        let same = |one: &GenericParam, other: &GenericParam| {
            one.constraints == other.constraints && one.bounds == other.bounds
        };
        let fits =
            |own: &[GenericParam]| own.len() == generics.len() && own.iter().zip(generics).all(|(a, b)| same(a, b));
        let position = self.holders.iter().position(|(own, ..)| fits(own)).unwrap_or_else(|| {
            let class = self.add("<>c", Type::OBJECT, generics);
            let constructor = self.add_constructor(&class, &Type::OBJECT);
            self.holders.push((generics.to_vec(), class, constructor));
            self.holders.len() - 1
        });
        let (_, class, constructor) = &self.holders[position];
        (class.clone(), instantiate(class, *constructor))
    }

    /// `cache ?? (cache = creation)`. Threads that race make equal delegates.
    pub fn cached(&mut self, generics: &[GenericParam], creation: Node, temporary: Variable) -> Node {
        let (class, _) = self.holder(generics);
        let name = format!("<>9__{}", temporary.id);
        let cache = self.add_field(&class, name, &creation.ty, MemberFlags::STATIC);
        let read = temporary.store(Node::op(Op::LdSFld(cache.clone()), [], creation.ty.clone()));
        let fill = Node::sequence([temporary.store(creation), Node::action(Op::StSFld(cache), [temporary.load()])]);
        Node::sequence([read, Node::conditional(temporary.load().not_null(), Node::nothing(), fill), temporary.load()])
    }

    /// An inline array, and its first element.
    pub fn buffer(&mut self, element: &Type, length: usize) -> (Type, FieldRef) {
        let known = self.buffers.iter().find(|(known, ..)| *known == length).copied();
        let (_, field, id) = known.unwrap_or_else(|| {
            let id = self.reserve(TypeDef {
                name: "<>Buffer".into(),
                kind: TypeKind::Struct,
                generics: vec![GenericParam { name: "T".into(), ..GenericParam::default() }],
                arity: 1,
                base: Some(Type::plain(core::VALUE_TYPE)),
                inline_length: Some(length as u32),
                ..TypeDef::default()
            });
            let class = Class { id, ty: Type::generic(id, [Type::TypeParam(0)]), lifted: 0 };
            let field = self.add_field(&class, "first", &Type::TypeParam(0), MemberFlags::empty()).id;
            self.buffers.push((length, field, id));
            (length, field, id)
        });
        let ty = Type::generic(id, [element.clone()]);
        let type_args = ty.args().clone();
        (ty, FieldRef { id: field, type_args })
    }
}

pub fn instantiate(class: &Class, constructor: MethodId) -> Node {
    Node::op(Op::NewObj(class.method(constructor, &[])), [], class.ty.clone())
}

/// The type parameters of a function, as its own arguments.
pub fn method_parameters(count: usize) -> impl Iterator<Item = Type> {
    (0..count as u16).map(Type::MethodParam)
}

fn copy_generic(generic: &GenericParam, localize: impl Fn(&Type) -> Type) -> GenericParam {
    let bounds = generic.bounds.iter().map(localize).collect();
    GenericParam { name: generic.name.clone(), variance: Variance::Invariant, constraints: generic.constraints, bounds }
}
