//! Two members of a type must differ in name or in signature.

use super::*;

/// What tells overloads apart.
#[derive(PartialEq, Eq, Hash)]
struct Signature<'s> {
    name: &'s str,
    arity: usize,
    /// Each type, and whether it is passed by reference.
    params: Vec<(&'s Type, bool)>,
    /// Only conversions may differ by their result alone.
    result: Option<&'s Type>,
}

impl Declarations<'_> {
    pub(super) fn check_conflicts(&self, ty: &SourceType) {
        let def = self.type_def(ty.id);
        let nested = def.members.iter().filter_map(|(_, member)| match member {
            MemberId::Type(id) => Some((*member, self.source(*id).span)),
            _ => None,
        });
        let own = ty.members.iter().filter(|member| member.receiver.is_none() || member.method().is_some());
        let mut members: Vec<_> = nested.chain(own.map(|member| (member.id, member.syntax.span))).collect();
        members.sort_by_key(|(_, span)| *span);
        let own_generics = &def.generics[def.generics.len() - usize::from(def.arity)..];
        let mut names = FxHashMap::default();
        let mut signatures = FxHashMap::default();
        for (id, span) in members {
            let name = self.symbols.member_name(id);
            let first = *names.entry(name).or_insert(id);
            let may_share = match (first, id) {
                (MemberId::Method(_), MemberId::Method(_)) | (MemberId::Type(_), MemberId::Type(_)) => true,
                (MemberId::Type(generic), _) | (_, MemberId::Type(generic)) => self.type_def(generic).arity > 0,
                _ => first == id || name == INDEXER,
            };
            let may_be_namesake = matches!(def.kind, TypeKind::Enum(_) | TypeKind::Delegate)
                || def.kind == TypeKind::Interface && !self.symbols.is_static(id);
            let fault = first_fault! {
                !may_share || own_generics.iter().any(|param| param.name == *name)
                    => (102, "is already defined in this type"),
                *name == def.name && !may_be_namesake
                    => (542, "is the name of the enclosing type, so it cannot be a member's"),
            };
            self.reject(span, || name.to_string(), fault);
            if matches!(id, MemberId::Method(_)) || name == INDEXER {
                let earlier = *signatures.entry(self.signature_of(id)).or_insert(id);
                if earlier != id {
                    self.report_same_signature(earlier, id, span);
                }
            }
        }
    }

    fn signature_of(&self, id: MemberId) -> Signature<'_> {
        let name = self.symbols.member_name(id).as_str();
        let name = if name == "op_Implicit" { "op_Explicit" } else { name };
        let is_conversion =
            ["op_Explicit", "op_CheckedExplicit", "op_Implicit"].iter().any(|suffix| name.ends_with(suffix));
        let result = match id {
            MemberId::Method(id) if is_conversion => Some(&self.method_def(id).returns),
            _ => None,
        };
        let params = self.symbols.member_params(id).iter().map(|param| (&param.ty, param.ref_kind != RefKind::Value));
        Signature { name, arity: self.symbols.member_arity(id), params: params.collect(), result }
    }

    fn report_same_signature(&self, earlier: MemberId, id: MemberId, span: Span) {
        let (ours, theirs) = (self.symbols.member_params(id), self.symbols.member_params(earlier));
        let accessors = [earlier, id].into_iter().filter(|member| self.symbols.is_accessor(*member)).count();
        let is_block_member =
            self.symbols.member_owner(id).is_some_and(|owner| !self.type_def(owner).extensions.is_empty());
        // Two properties or events that clash have been reported themselves.
        if accessors == 2 && !is_block_member || ours.iter().any(|param| is_error(&param.ty)) {
            return;
        }
        let fault = first_fault! {
            accessors == 1 => (82, "has a signature that is reserved for an accessor"),
            matches!(self.symbols.member_name(id).as_str(), "op_Implicit" | "op_Explicit")
                => (557, "repeats another conversion"),
            ours.iter().zip(theirs).any(|(ours, theirs)| ours.ref_kind != theirs.ref_kind)
                => (663, "differs from another overload only in 'ref', 'in' or 'out'"),
            true => (111, "is already defined with these parameters"),
        };
        self.reject_member(id, span, fault);
    }
}
