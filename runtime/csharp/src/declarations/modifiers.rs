//! Which modifiers may stand where, and what they mean.

use super::*;

pub const ACCESS: Modifiers =
    Modifiers::PUBLIC.union(Modifiers::PRIVATE).union(Modifiers::PROTECTED).union(Modifiers::INTERNAL);
pub const INHERITANCE: Modifiers =
    Modifiers::ABSTRACT.union(Modifiers::VIRTUAL).union(Modifiers::OVERRIDE).union(Modifiers::SEALED);

/// The access that modifiers ask for, if they are a valid choice of it.
pub fn written_access(modifiers: Modifiers) -> Option<Access> {
    Some(match modifiers & ACCESS {
        Modifiers::PUBLIC => Access::Public,
        Modifiers::PRIVATE => Access::Private,
        Modifiers::PROTECTED => Access::Protected,
        Modifiers::INTERNAL => Access::Internal,
        both if both == Modifiers::PROTECTED | Modifiers::INTERNAL => Access::ProtectedInternal,
        both if both == Modifiers::PRIVATE | Modifiers::PROTECTED => Access::PrivateProtected,
        _ => return None,
    })
}

/// Whether everyone who has `inner` access has `outer` access to a member of the same type.
pub fn access_is_within(inner: Access, outer: Access) -> bool {
    use Access::*;
    inner == outer
        || matches!((inner, outer), (Private, _) | (_, Public) | (Protected | Internal, ProtectedInternal))
        || inner == PrivateProtected && outer != Private
}

impl Declarations<'_> {
    /// Reports the modifiers that are not allowed, and gives the rest.
    pub(super) fn allow_modifiers(&self, written: Modifiers, allowed: Modifiers, span: Span) -> Modifiers {
        for (name, _) in (written - allowed).iter_names() {
            self.error(106, span, format!("the modifier '{}' is not valid here", name.to_lowercase()));
        }
        let kept = written & allowed;
        if kept.intersects(ACCESS) && written_access(kept).is_none() {
            self.error(107, span, "there is more than one access modifier");
            return (kept - ACCESS) | Modifiers::PUBLIC;
        }
        kept
    }

    /// The modifiers that a method, property or event of a type may have.
    pub(super) fn function_modifiers(&self, owner: TypeId, is_explicit: bool) -> Modifiers {
        let common = Modifiers::STATIC | Modifiers::EXTERN;
        let named = common | ACCESS | Modifiers::NEW | Modifiers::PARTIAL;
        match (self.type_def(owner).kind, is_explicit) {
            (TypeKind::Interface, true) => common | Modifiers::ABSTRACT,
            (TypeKind::Interface, false) => named | (INHERITANCE - Modifiers::OVERRIDE),
            (TypeKind::Struct, true) => common | Modifiers::READONLY,
            (TypeKind::Struct, false) => named | Modifiers::OVERRIDE | Modifiers::READONLY,
            (_, true) => common,
            (_, false) => named | INHERITANCE,
        }
    }

    pub(super) fn access_in(&self, owner: TypeId, modifiers: Modifiers) -> Access {
        let is_public = matches!(self.type_def(owner).kind, TypeKind::Interface | TypeKind::Enum(_));
        written_access(modifiers).unwrap_or(if is_public { Access::Public } else { Access::Private })
    }

    /// The access and flags of a method, property or event.
    pub(super) fn function_header(
        &self,
        owner: TypeId,
        modifiers: Modifiers,
        is_explicit: bool,
        has_code: bool,
    ) -> (Access, MemberFlags) {
        let mut flags = member_flags(modifiers);
        flags.set(MemberFlags::EXPLICIT_IMPLEMENTATION, is_explicit);
        let access = if is_explicit { Access::Private } else { self.access_in(owner, modifiers) };
        if self.type_def(owner).kind == TypeKind::Interface {
            let is_plain = modifiers.intersects(Modifiers::STATIC | Modifiers::SEALED | Modifiers::PARTIAL);
            if !is_plain && access != Access::Private {
                flags |= MemberFlags::VIRTUAL;
                if !has_code && !modifiers.intersects(Modifiers::EXTERN | Modifiers::VIRTUAL) {
                    flags |= MemberFlags::ABSTRACT;
                }
            }
            flags -= MemberFlags::SEALED;
        }
        (access, flags)
    }
}

pub fn member_flags(modifiers: Modifiers) -> MemberFlags {
    const MEANINGS: [(Modifiers, MemberFlags); 10] = [
        (Modifiers::STATIC, MemberFlags::STATIC),
        (Modifiers::CONST, MemberFlags::STATIC),
        (Modifiers::VIRTUAL, MemberFlags::VIRTUAL),
        (Modifiers::ABSTRACT, MemberFlags::VIRTUAL.union(MemberFlags::ABSTRACT)),
        (Modifiers::OVERRIDE, MemberFlags::VIRTUAL.union(MemberFlags::OVERRIDE)),
        (Modifiers::SEALED, MemberFlags::SEALED),
        (Modifiers::READONLY, MemberFlags::READONLY),
        (Modifiers::VOLATILE, MemberFlags::VOLATILE),
        (Modifiers::REQUIRED, MemberFlags::REQUIRED),
        (Modifiers::ASYNC, MemberFlags::ASYNC),
    ];
    MEANINGS.into_iter().filter(|(modifier, _)| modifiers.contains(*modifier)).map(|(_, flags)| flags).collect()
}

pub fn type_flags(modifiers: Modifiers) -> TypeFlags {
    const MEANINGS: [(Modifiers, TypeFlags); 5] = [
        (Modifiers::STATIC, TypeFlags::STATIC.union(TypeFlags::ABSTRACT).union(TypeFlags::SEALED)),
        (Modifiers::ABSTRACT, TypeFlags::ABSTRACT),
        (Modifiers::SEALED, TypeFlags::SEALED),
        (Modifiers::READONLY, TypeFlags::READONLY),
        (Modifiers::REF, TypeFlags::REF_STRUCT),
    ];
    MEANINGS.into_iter().filter(|(modifier, _)| modifiers.contains(*modifier)).map(|(_, flags)| flags).collect()
}
