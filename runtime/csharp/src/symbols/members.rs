//! Members of any kind, as seen through an instantiation of the type that declares them.

use claret_il::*;
use smallvec::SmallVec;

use super::Symbols;

pub const CONSTRUCTOR: &str = ".ctor";
pub const STATIC_CONSTRUCTOR: &str = ".cctor";
pub const INDEXER: &str = "this[]";

/// Types with more members than this are searched through an index.
const LINEAR_SEARCH_LIMIT: usize = 24;

/// A member, with the arguments of the type that declares it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub id: MemberId,
    pub type_args: TypeArgs,
}

impl Member {
    /// The member as a method, with no method arguments yet.
    pub fn as_method(&self) -> Option<MethodRef> {
        let MemberId::Method(id) = self.id else { return None };
        Some(self.sibling_method(id))
    }

    pub fn as_field(&self) -> Option<FieldRef> {
        let MemberId::Field(id) = self.id else { return None };
        Some(FieldRef { id, type_args: self.type_args.clone() })
    }

    /// A method of the same instantiation, such as an accessor.
    pub fn sibling_method(&self, id: MethodId) -> MethodRef {
        MethodRef { id, type_args: self.type_args.clone(), method_args: TypeArgs::EMPTY }
    }

    /// Instantiates a type from the member's signature.
    pub fn instantiate(&self, ty: &Type) -> Type {
        ty.substitute(&self.type_args, &[])
    }
}

impl From<&MethodRef> for Member {
    fn from(method: &MethodRef) -> Self {
        Self { id: MemberId::Method(method.id), type_args: method.type_args.clone() }
    }
}

impl From<&FieldRef> for Member {
    fn from(field: &FieldRef) -> Self {
        Self { id: MemberId::Field(field.id), type_args: field.type_args.clone() }
    }
}

/// Reads something that definitions of all five kinds have.
macro_rules! of_definition {
    ($symbols:ident, $member:expr, |$def:ident| $read:expr, |$nested:ident| $of_type:expr) => {
        match $member {
            MemberId::Method(id) => {
                let $def = $symbols.method_def(id);
                $read
            }
            MemberId::Field(id) => {
                let $def = $symbols.field_def(id);
                $read
            }
            MemberId::Property(id) => {
                let $def = $symbols.property_def(id);
                $read
            }
            MemberId::Event(id) => {
                let $def = $symbols.event_def(id);
                $read
            }
            MemberId::Type(id) => {
                let $nested = $symbols.type_def(id);
                $of_type
            }
        }
    };
}

impl Symbols {
    pub fn member_name(&self, member: MemberId) -> &Name {
        of_definition!(self, member, |def| &def.name, |ty| &ty.name)
    }

    /// The type that declares a member; none for a top-level type.
    pub fn member_owner(&self, member: MemberId) -> Option<TypeId> {
        of_definition!(self, member, |def| Some(def.owner), |ty| ty.enclosing)
    }

    pub fn member_access(&self, member: MemberId) -> Access {
        of_definition!(self, member, |def| def.access, |ty| ty.access)
    }

    /// A type counts as static.
    pub fn member_flags(&self, member: MemberId) -> MemberFlags {
        of_definition!(self, member, |def| def.flags, |_ty| MemberFlags::STATIC)
    }

    pub fn member_attributes(&self, member: MemberId) -> &[Attribute] {
        of_definition!(self, member, |def| &def.attributes, |ty| &ty.attributes)
    }

    pub fn is_static(&self, member: MemberId) -> bool {
        self.member_flags(member).contains(MemberFlags::STATIC)
    }

    /// Whether a member is a method that belongs to a property or an event.
    pub fn is_accessor(&self, member: MemberId) -> bool {
        let name = self.member_name(member);
        self.member_flags(member).contains(MemberFlags::SPECIAL_NAME)
            && !name.starts_with('.')
            && !name.rsplit('.').next().is_some_and(|simple| simple.starts_with("op_"))
    }

    /// How many type parameters of its own a member has.
    pub fn member_arity(&self, member: MemberId) -> usize {
        match member {
            MemberId::Method(id) => self.method_def(id).generics.len(),
            MemberId::Type(id) => self.type_def(id).arity.into(),
            _ => 0,
        }
    }

    /// The parameters of a method or indexer, not instantiated.
    pub fn member_params(&self, member: MemberId) -> &[Param] {
        match member {
            MemberId::Method(id) => &self.method_def(id).params,
            MemberId::Property(id) => &self.property_def(id).params,
            _ => &[],
        }
    }

    /// The type of a field, property or event, the result of a method, or a nested type itself.
    pub fn member_type(&self, member: &Member) -> Type {
        match member.id {
            MemberId::Method(id) => member.instantiate(&self.method_def(id).returns),
            MemberId::Field(id) => member.instantiate(&self.field_def(id).ty),
            MemberId::Property(id) => member.instantiate(&self.property_def(id).ty),
            MemberId::Event(id) => member.instantiate(&self.event_def(id).ty),
            MemberId::Type(id) => Type::Named(id, member.type_args.clone()),
        }
    }

    /// The instantiated type that declares a member.
    pub fn declaring_type(&self, member: &Member) -> Type {
        self.member_owner(member.id).map_or(super::ERROR_TYPE, |owner| Type::Named(owner, member.type_args.clone()))
    }

    /// The instantiated type that declares a method.
    pub fn method_owner(&self, method: &MethodRef) -> Type {
        Type::Named(self.method_def(method.id).owner, method.type_args.clone())
    }

    pub fn return_type(&self, method: &MethodRef) -> Type {
        method.instantiate(&self.method_def(method.id).returns)
    }

    pub fn field_type(&self, field: &FieldRef) -> Type {
        self.field_def(field.id).ty.substitute(&field.type_args, &[])
    }

    /// A field as its own type sees it.
    pub fn self_field(&self, id: FieldId) -> FieldRef {
        FieldRef { id, type_args: self.type_def(self.field_def(id).owner).identity_args() }
    }

    /// The methods that stand for a member: itself, a getter and a setter, or `add` and `remove`.
    pub fn member_methods(&self, member: MemberId) -> [Option<MethodId>; 2] {
        match member {
            MemberId::Method(id) => [Some(id), None],
            MemberId::Property(id) => [self.property_def(id).getter, self.property_def(id).setter],
            MemberId::Event(id) => [Some(self.event_def(id).add), Some(self.event_def(id).remove)],
            MemberId::Field(_) | MemberId::Type(_) => [None, None],
        }
    }

    /// The members of a name that a type itself declares, whatever their access.
    pub fn declared_members(&self, owner: TypeId, name: &str) -> SmallVec<[MemberId; 2]> {
        let def = self.type_def(owner);
        if def.members.len() <= LINEAR_SEARCH_LIMIT || def.flags.contains(TypeFlags::SYNTHESIZED) {
            def.members_named(name).collect()
        } else if self.is_source(owner) {
            self.facts.member_index.get(&(owner, Name::new(name))).cloned().unwrap_or_default()
        } else {
            self.referenced_members(owner, name)
        }
    }

    /// The methods of a name that a type itself declares, whatever their access: constructors and operators, say.
    pub fn declared_methods(&self, ty: &Type, name: &str) -> Vec<MethodRef> {
        let Type::Named(owner, type_args) = ty else { return Vec::new() };
        let members = self.declared_members(*owner, name).into_iter();
        members.filter_map(|id| Member { id, type_args: type_args.clone() }.as_method()).collect()
    }

    /// The instance constructors of a type, whatever their access. A struct's implicit one is not among them.
    pub fn constructors(&self, ty: &Type) -> Vec<MethodRef> {
        self.declared_methods(ty, CONSTRUCTOR)
    }

    pub fn sets_required_members(&self, constructor: MethodId) -> bool {
        let marker = "System.Diagnostics.CodeAnalysis.SetsRequiredMembersAttribute";
        self.find_attribute(&self.method_def(constructor).attributes, marker).is_some()
    }

    /// The fields that each value of a type holds, without those of base classes.
    pub fn instance_fields(&self, owner: TypeId) -> impl Iterator<Item = FieldId> + '_ {
        self.type_def(owner).members.iter().filter_map(|(_, member)| match member {
            MemberId::Field(id) if !self.field_def(*id).is_static() => Some(*id),
            _ => None,
        })
    }

    /// Lists a member in a source type.
    pub fn add_member(&mut self, owner: TypeId, member: MemberId) {
        let name = self.member_name(member).clone();
        self.facts.member_index.entry((owner, name.clone())).or_default().push(member);
        self.output.types.get_mut(owner.index).members.push((name, member));
    }

    /// Gives a listed method of a source type another name.
    pub fn rename_method(&mut self, id: MethodId, name: Name) {
        let def = self.output.method_mut(id);
        let (owner, old_name, member) = (def.owner, std::mem::replace(&mut def.name, name), MemberId::Method(id));
        self.facts.member_index.entry((owner, old_name)).or_default().retain(|listed| *listed != member);
        self.output.types.get_mut(owner.index).members.retain(|(_, listed)| *listed != member);
        self.add_member(owner, member);
    }

    /// The first attribute of a class, given by its full name.
    pub fn find_attribute<'a>(&self, attributes: &'a [Attribute], full_name: &str) -> Option<&'a Attribute> {
        attributes.iter().find(|attribute| self.is_named(&attribute.ty, full_name))
    }
}
