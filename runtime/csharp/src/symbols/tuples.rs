//! Tuple types: `ValueTuple`, nested in its eighth argument past seven elements.

use claret_il::{Name, Type, core};

/// How many elements come before the nested rest.
const DIRECT_ELEMENTS: usize = 7;

/// The tuple of one or more elements. `names` is empty, or as long as `elements`.
pub fn tuple_type(elements: &[Type], names: &[Option<Name>]) -> Type {
    let mut groups = elements.chunks(DIRECT_ELEMENTS).rev();
    let Some(last) = groups.next() else { return super::ERROR_TYPE };
    let innermost = Type::generic(core::VALUE_TUPLES[last.len() - 1], last.iter().cloned());
    let nest = |rest, group: &[Type]| Type::generic(core::VALUE_TUPLE_8, group.iter().cloned().chain([rest]));
    match groups.fold(innermost, nest) {
        Type::Named(id, args) if names.iter().any(Option::is_some) => {
            Type::Named(id, args.with_tuple_names(names.iter().cloned()))
        }
        unnamed => unnamed,
    }
}

pub fn is_tuple(ty: &Type) -> bool {
    match ty {
        Type::Named(core::VALUE_TUPLE_8, args) => args.last().is_some_and(is_tuple),
        Type::Named(id, args) => !args.is_empty() && core::VALUE_TUPLES.contains(id),
        _ => false,
    }
}

/// The types of all elements, if this is a tuple.
pub fn tuple_elements(mut ty: &Type) -> Option<Vec<Type>> {
    if !is_tuple(ty) {
        return None;
    }
    let mut elements = Vec::new();
    while let Some(rest) = ty.args().get(DIRECT_ELEMENTS) {
        elements.extend_from_slice(&ty.args()[..DIRECT_ELEMENTS]);
        ty = rest;
    }
    elements.extend_from_slice(ty.args());
    Some(elements)
}

/// A name, or none, for each element of a tuple.
pub fn tuple_element_names(ty: &Type) -> Vec<Option<Name>> {
    let mut names = ty.args().tuple_names().to_vec();
    names.resize(tuple_elements(ty).map_or(0, |elements| elements.len()), None);
    names
}

/// Whether two types that are identical also name the elements of all their tuples alike.
pub fn same_tuple_names(first: &Type, second: &Type) -> bool {
    match (first, second) {
        (Type::Array(first, _), Type::Array(second, _)) => same_tuple_names(first, second),
        _ => {
            first.args().tuple_names() == second.args().tuple_names()
                && first.args().iter().zip(second.args().iter()).all(|(first, second)| same_tuple_names(first, second))
        }
    }
}
