//! Declares type parameters, and binds their constraints.

use super::*;
use crate::syntax::{ConstraintClause, ConstraintKind, RefModifier, TypeParameter};

/// The most type parameters that one declaration may have.
const MOST_TYPE_PARAMETERS: usize = 256;

/// The type parameters of a method, local function or extension block. They follow those that `scope` has.
pub fn declare_generics(
    scope: &Scope,
    parameters: &[TypeParameter],
    clauses: &[ConstraintClause],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<GenericParam> {
    let mut generics = name_generics(parameters, false, diagnostics);
    if !clauses.is_empty() {
        set_special_constraints(&mut generics, clauses);
        let first = scope.method_generics.len();
        let inner = scope.with_generics(&generics);
        bind_bounds(&inner, &mut generics, clauses, &|index| Type::MethodParam((first + index) as u16), diagnostics);
    }
    generics
}

/// Type parameters with no constraints yet.
pub fn name_generics(
    parameters: &[TypeParameter],
    allows_variance: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<GenericParam> {
    let mut generics: Vec<GenericParam> = Vec::new();
    for TypeParameter { name: Ident { name, span }, variance, .. } in parameters {
        if generics.len() == MOST_TYPE_PARAMETERS {
            diagnostics
                .push(Diagnostic::unsupported(*span, format_args!("more than {MOST_TYPE_PARAMETERS} type parameters")));
            break;
        }
        if generics.iter().any(|earlier| earlier.name == *name) {
            diagnostics.push(Diagnostic::error(692, *span, format!("the type parameter '{name}' is declared twice")));
        }
        let variance = match variance {
            RefModifier::None => Variance::Invariant,
            _ if !allows_variance => {
                diagnostics.push(Diagnostic::error(
                    1960,
                    *span,
                    "only an interface or delegate has variant type parameters",
                ));
                Variance::Invariant
            }
            RefModifier::In => Variance::In,
            _ => Variance::Out,
        };
        generics.push(GenericParam { name: name.clone(), variance, ..GenericParam::default() });
    }
    generics
}

/// Sets the constraints that name no type. They come first, since they decide what `T?` means.
pub fn set_special_constraints(generics: &mut [GenericParam], clauses: &[ConstraintClause]) {
    for clause in clauses {
        let Some(param) = generics.iter_mut().find(|param| param.name == clause.parameter.name) else { continue };
        for constraint in &clause.constraints {
            param.constraints |= match constraint.kind {
                ConstraintKind::Class => Constraints::CLASS,
                ConstraintKind::Struct => Constraints::STRUCT,
                ConstraintKind::Unmanaged => Constraints::STRUCT | Constraints::UNMANAGED,
                ConstraintKind::Constructor => Constraints::NEW,
                ConstraintKind::AllowsRefStruct => Constraints::ALLOWS_REF_STRUCT,
                ConstraintKind::NotNull | ConstraintKind::Default | ConstraintKind::Type(_) => continue,
            };
        }
    }
}

/// The type parameters of an override or explicit implementation, until it inherits their constraints. There `T?` is a
/// `Nullable<T>`, unless a clause says `class` or `default`.
pub fn provisional_generics(
    parameters: &[TypeParameter],
    clauses: &[ConstraintClause],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<GenericParam> {
    let mut generics = name_generics(parameters, false, diagnostics);
    generics.iter_mut().for_each(|param| param.constraints = Constraints::STRUCT);
    for (clause, constraint) in
        clauses.iter().flat_map(|clause| clause.constraints.iter().map(move |constraint| (clause, constraint)))
    {
        match (&constraint.kind, generics.iter_mut().find(|param| param.name == clause.parameter.name)) {
            (ConstraintKind::Class | ConstraintKind::Default, Some(param)) => param.constraints = Constraints::empty(),
            (ConstraintKind::Struct, Some(_)) => {}
            _ => diagnostics.push(Diagnostic::error(
                460,
                constraint.span,
                "this method inherits its constraints, and cannot state them",
            )),
        }
    }
    generics
}

/// Binds the types in constraints. `type_at` gives the type that stands for one of `generics`.
fn bind_bounds(
    scope: &Scope,
    generics: &mut [GenericParam],
    clauses: &[ConstraintClause],
    type_at: &dyn Fn(usize) -> Type,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for (number, clause) in clauses.iter().enumerate() {
        let Ident { name, span } = &clause.parameter;
        let (code, problem) = match generics.iter().position(|param| param.name == *name) {
            None if generics.is_empty() => (80, "cannot be constrained: this declaration is not generic"),
            None => (699, "is not a type parameter of this declaration"),
            Some(_) if clauses[..number].iter().any(|earlier| earlier.parameter.name == *name) => {
                (409, "already has a 'where' clause")
            }
            Some(index) => {
                check_order(clause, diagnostics);
                generics[index].bounds = bind_clause(scope, clause, generics[index].constraints, diagnostics);
                if !depends_on_itself(generics, index, type_at) {
                    continue;
                }
                generics[index].bounds.retain(|bound| bound.id().is_some());
                (454, "depends on itself through its constraints")
            }
        };
        diagnostics.push(Diagnostic::error(code, *span, format!("'{name}' {problem}")));
    }
}

fn check_order(clause: &ConstraintClause, diagnostics: &mut Vec<Diagnostic>) {
    let is_value_type =
        clause.constraints.iter().any(|other| matches!(other.kind, ConstraintKind::Struct | ConstraintKind::Unmanaged));
    for (position, constraint) in clause.constraints.iter().enumerate() {
        let next = clause.constraints.get(position + 1).map(|next| &next.kind);
        let (code, message) = match constraint.kind {
            ConstraintKind::Type(_) => continue,
            ConstraintKind::Constructor if is_value_type => (451, "a value type needs no 'new()' constraint"),
            ConstraintKind::Constructor if matches!(next, None | Some(ConstraintKind::AllowsRefStruct)) => continue,
            ConstraintKind::Constructor => (401, "'new()' must be the last constraint"),
            ConstraintKind::AllowsRefStruct if next.is_none() => continue,
            ConstraintKind::AllowsRefStruct => (9242, "'allows' must be the last constraint"),
            ConstraintKind::Default => (8823, "only an override or explicit implementation has a 'default' constraint"),
            _ if position == 0 => continue,
            _ => (449, "this constraint must come first, and alone of its kind"),
        };
        diagnostics.push(Diagnostic::error(code, constraint.span, message));
    }
}

fn bind_clause(
    scope: &Scope,
    clause: &ConstraintClause,
    special: Constraints,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Type> {
    let mut bounds = Vec::new();
    for constraint in &clause.constraints {
        let ConstraintKind::Type(syntax) = &constraint.kind else { continue };
        let bound = scope.bind_type_unchecked(syntax, diagnostics);
        let is_class = scope.is_class(&bound);
        let goes_with_kind = matches!(bound.id(), Some(core::ENUM | core::DELEGATE | core::MULTICAST_DELEGATE));
        let (code, problem) = match &bound {
            _ if bound == ERROR_TYPE => continue,
            Type::Named(core::OBJECT | core::VALUE_TYPE | core::ARRAY, _) => {
                (702, "is special, so it cannot be a constraint")
            }
            Type::Array(..) => (706, "is an array, so it cannot be a constraint"),
            _ if scope.is_static_class(&bound) => (717, "is a static class, so it cannot be a constraint"),
            _ if scope.is_sealed(&bound) => (701, "is sealed, so it cannot be a constraint"),
            _ if bounds.contains(&bound) => (405, "is already a constraint"),
            _ if is_class && !bounds.is_empty() => (406, "is a class, so it must be the first constraint"),
            _ if is_class && !goes_with_kind && special.intersects(Constraints::CLASS | Constraints::STRUCT) => {
                (450, "is a class, so it cannot go with 'class' or 'struct'")
            }
            _ if scope.type_param(&bound).is_some_and(|param| param.constraints.contains(Constraints::STRUCT)) => {
                (456, "is a value type, so it cannot be a constraint")
            }
            _ => {
                bounds.push(bound);
                continue;
            }
        };
        diagnostics.push(Diagnostic::error(code, constraint.span, format!("'{}' {problem}", scope.display(&bound))));
    }
    bounds
}

fn depends_on_itself(generics: &[GenericParam], start: usize, type_at: &dyn Fn(usize) -> Type) -> bool {
    let mut reached = vec![false; generics.len()];
    let mut waiting = vec![start];
    while let Some(index) = waiting.pop() {
        for bound in generics[index].bounds.iter().filter(|bound| bound.id().is_none()) {
            let next = (0..generics.len()).find(|next| type_at(*next) == *bound);
            waiting.extend(next.filter(|next| !std::mem::replace(&mut reached[*next], true)));
        }
    }
    reached[start]
}

/// Whether two type parameters have the same constraints, in any order.
pub fn same_constraints(first: &GenericParam, second: &GenericParam) -> bool {
    let covers = |one: &GenericParam, other: &GenericParam| {
        one.bounds.iter().all(|bound| *bound == Type::OBJECT || other.bounds.contains(bound))
    };
    first.constraints == second.constraints && covers(first, second) && covers(second, first)
}

impl Declarations<'_> {
    /// The type around a nested one has had its turn, and hands down its finished parameters.
    pub(super) fn bind_type_constraints(&mut self, id: TypeId) {
        let outer = self.type_def(id).enclosing.map_or_else(Vec::new, |outer| self.type_def(outer).generics.clone());
        let first = outer.len();
        self.type_mut(id).generics.splice(..first, outer);
        let mut agreed: Option<Vec<GenericParam>> = None;
        for part in self.source(id).parts.iter().filter(|part| !part.decl.constraints.is_empty()) {
            let mut own = self.type_def(id).generics[first..].to_vec();
            own.iter_mut().for_each(|param| param.constraints = Constraints::empty());
            set_special_constraints(&mut own, &part.decl.constraints);
            let type_at = |index| Type::TypeParam((first + index) as u16);
            bind_bounds(&self.header_scope(id, *part), &mut own, &part.decl.constraints, &type_at, &mut self.sink());
            let agreed = agreed.get_or_insert_with(|| own.clone());
            let differ = !agreed.iter().zip(&own).all(|(first, second)| same_constraints(first, second));
            let fault = differ.then_some((265, "has parts with different constraints"));
            self.reject_member(MemberId::Type(id), self.source(id).span, fault);
        }
        if let Some(own) = agreed {
            self.type_mut(id).generics.splice(first.., own);
        }
    }
}
