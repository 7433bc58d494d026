//! Binds base classes and interfaces, and breaks the cycles among them.

use super::*;
use crate::symbols::is_too_large;

/// The most base classes, and the most interfaces, that one type may have.
const MOST_ANCESTORS: usize = 256;

#[derive(Default)]
pub struct Bases {
    class: Option<(Type, Span)>,
    interfaces: Vec<(Type, Span)>,
    underlying: Option<Primitive>,
}

impl Declarations<'_> {
    /// The scope of the base list, constraints and attributes of a type's part.
    pub(super) fn header_scope(&self, id: TypeId, part: TypePart) -> Scope<'_> {
        Scope { in_base_list: true, ..self.symbols.scope(part.imports, Some(id)) }
    }

    pub(super) fn bind_bases(&self, id: TypeId) -> Bases {
        let mut bases = Bases::default();
        for part in &self.source(id).parts {
            let scope = self.header_scope(id, *part);
            let of_earlier_parts = bases.interfaces.len();
            for (position, syntax) in part.decl.bases.iter().enumerate() {
                let (ty, span) = (scope.bind_type_unchecked(syntax, &mut self.sink()), syntax.span);
                let kind = self.type_def(id).kind;
                let repeated = bases.interfaces.iter().position(|(listed, _)| *listed == ty);
                if ty == ERROR_TYPE || repeated.is_some_and(|index| index < of_earlier_parts) {
                    continue;
                } else if let TypeKind::Enum(_) = kind {
                    bases.underlying = self.underlying_type(&ty, span);
                } else if self.reject(
                    span,
                    || scope.display(&ty),
                    first_fault! {
                        scope.type_param(&ty).is_some() => (689, "is a type parameter, so it cannot be a base"),
                        ty.id().is_none() => (1521, "cannot be a base"),
                        repeated.is_some() => (528, "is already listed"),
                        !scope.is_interface(&ty) && kind != TypeKind::Class => (527, "is not an interface"),
                        !scope.is_interface(&ty) && position > 0 && bases.class.is_some()
                            => (1721, "would be a second base class"),
                        !scope.is_interface(&ty) && position > 0 => (1722, "is a base class, so it must come first"),
                    },
                ) {
                    continue;
                } else if scope.is_interface(&ty) {
                    bases.interfaces.push((ty, span));
                } else if bases.class.as_ref().is_some_and(|(earlier, _)| *earlier != ty) {
                    self.error(263, self.source(id).span, "the parts of this class name different base classes");
                } else if self.can_derive(id, &scope, &ty, span) {
                    bases.class = Some((ty, span));
                }
            }
        }
        bases
    }

    fn underlying_type(&self, ty: &Type, span: Span) -> Option<Primitive> {
        let underlying = ty.primitive().filter(|primitive| (Primitive::I8..=Primitive::U64).contains(primitive));
        if underlying.is_none() {
            self.error(1008, span, "an enum's type is byte, sbyte, short, ushort, int, uint, long or ulong");
        }
        underlying
    }

    fn can_derive(&self, id: TypeId, scope: &Scope, base: &Type, span: Span) -> bool {
        let flags = self.type_def(id).flags;
        let is_special = matches!(
            base.id(),
            Some(core::VALUE_TYPE | core::ENUM | core::ARRAY | core::DELEGATE | core::MULTICAST_DELEGATE)
        );
        let (is_record, of_record) =
            (flags.contains(TypeFlags::RECORD), scope.type_flags(base).contains(TypeFlags::RECORD));
        let fault = first_fault! {
            scope.is_static_class(base) => (709, "is a static class, so nothing derives from it"),
            scope.is_sealed(base) => (509, "is sealed, so nothing derives from it"),
            is_special && !scope.is_compiling_core() => (644, "is special, so no class derives from it"),
            flags.contains(TypeFlags::STATIC) && *base != Type::OBJECT => (713, "cannot be the base of a static class"),
            is_record && !of_record && *base != Type::OBJECT => (8864, "is not a record, so no record derives from it"),
            of_record && !is_record => (8865, "is a record, so only records derive from it"),
        };
        !self.reject(span, || scope.display(base), fault)
    }

    pub(super) fn set_bases(&mut self, id: TypeId, Bases { class, mut interfaces, underlying }: Bases) {
        let class = class.filter(|(base, _)| self.is_acyclic(id, base, 146)).map(|(base, _)| base);
        interfaces.retain(|(base, _)| self.type_def(id).kind != TypeKind::Interface || self.is_acyclic(id, base, 529));
        if self.type_def(id).flags.contains(TypeFlags::RECORD) {
            let equatable = self.symbols.core_type("System.IEquatable", &[self.symbols.self_type(id)]).ok();
            let unlisted = equatable.filter(|equatable| interfaces.iter().all(|(listed, _)| listed != equatable));
            interfaces.extend(unlisted.map(|equatable| (equatable, self.source(id).span)));
        }
        let def = self.type_mut(id);
        def.kind = underlying.map_or(def.kind, TypeKind::Enum);
        def.base = match def.kind {
            TypeKind::Class if id != core::OBJECT => Some(class.unwrap_or(Type::OBJECT)),
            TypeKind::Class | TypeKind::Interface => None,
            TypeKind::Struct => Some(Type::plain(core::VALUE_TYPE)),
            TypeKind::Enum(_) => Some(Type::plain(core::ENUM)),
            TypeKind::Delegate => Some(Type::plain(core::MULTICAST_DELEGATE)),
        };
        def.interfaces = interfaces.iter().map(|(interface, _)| interface.clone()).collect();
        self.source_mut(id).listed_interfaces = interfaces;
    }

    /// Whether `base` does not depend on `id`. A type depends on its bases, and on the type around it.
    fn is_acyclic(&self, id: TypeId, base: &Type, code: u16) -> bool {
        let mut came_from = FxHashMap::default();
        let mut waiting: Vec<_> = base.id().map(|base| (base, id)).into_iter().collect();
        while let Some((next, from)) = waiting.pop() {
            if !self.symbols.is_source(next) || came_from.contains_key(&next) {
                continue;
            }
            came_from.insert(next, from);
            if next == id {
                let cycle = std::iter::successors(Some(from), |member| {
                    came_from.get(member).copied().filter(|_| *member != id)
                });
                for member in cycle.filter(|member| {
                    *member == id || self.source(*member).parts.iter().any(|part| !part.decl.bases.is_empty())
                }) {
                    let fault = Some((code, "depends on itself through its bases"));
                    self.reject_member(MemberId::Type(member), self.source(member).span, fault);
                }
                return false;
            }
            if came_from.len() > MOST_ANCESTORS {
                self.report([Diagnostic::too_deep(self.source(id).span)]);
                return false;
            }
            let def = self.type_def(next);
            let inherited = def.interfaces.iter().filter(|_| def.kind == TypeKind::Interface).chain(&def.base);
            waiting.extend(inherited.filter_map(Type::id).chain(def.enclosing).map(|ancestor| (ancestor, next)));
        }
        true
    }

    /// Adds to a type's interfaces all those that they extend, and cuts off an ancestry that is too large.
    pub(super) fn close_interfaces(&mut self, id: TypeId) {
        let interfaces = self.interface_closure(id);
        let mut classes = self.symbols.class_chain(&self.symbols.self_type(id)).enumerate();
        let has_long_chain = classes.any(|(count, class)| count > MOST_ANCESTORS || is_too_large(&class));
        drop(classes);
        if has_long_chain || interfaces.is_none() {
            self.report([Diagnostic::too_deep(self.source(id).span)]);
        }
        let def = self.type_mut(id);
        def.interfaces = interfaces.unwrap_or_default();
        def.base = if has_long_chain { Some(Type::OBJECT) } else { def.base.take() };
    }

    fn interface_closure(&self, id: TypeId) -> Option<Vec<Type>> {
        let (mut closure, mut seen) = (Vec::new(), FxHashSet::default());
        // Each comes with whether its own bases are already in the list.
        let mut waiting: Vec<_> =
            self.type_def(id).interfaces.iter().rev().map(|listed| (listed.clone(), false)).collect();
        while let Some((interface, is_expanded)) = waiting.pop() {
            if closure.len() > MOST_ANCESTORS || is_too_large(&interface) {
                return None;
            }
            if !seen.insert(interface.clone()) {
                continue;
            }
            if !is_expanded {
                let is_closed = interface.id().is_some_and(|other| !self.symbols.is_source(other) || other < id);
                let start = waiting.len();
                waiting.extend(self.symbols.own_interfaces(&interface).map(|base| (base, is_closed)));
                waiting[start..].reverse();
            }
            closure.push(interface);
        }
        Some(closure)
    }
}
