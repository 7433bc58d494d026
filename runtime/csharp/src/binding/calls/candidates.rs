//! Things that take arguments (methods, constructors, indexers, local functions), and whether a list of arguments fits.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::*;
use crate::symbols::{ConstraintViolation, tuple_elements};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Member(MemberId),
    Local(FunctionId),
}

#[derive(Clone)]
pub struct Candidate<'a> {
    pub target: Target,
    /// Not instantiated.
    pub params: Cow<'a, [Param]>,
    /// Its own type parameters.
    pub generics: Cow<'a, [GenericParam]>,
    pub type_args: TypeArgs,
    /// Those of the functions around a local function; once it is applicable, its own follow.
    pub method_args: TypeArgs,
    /// For an extension: whether the first argument is a receiver, and whether that only stands for a type.
    pub extends: Option<Extended>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extended {
    Value,
    Type,
}

/// What a call asks of its candidates, besides that they take its arguments.
#[derive(Clone, Copy, Default)]
pub struct Demands<'d> {
    pub type_args: &'d [Type],
    pub is_static: Option<bool>,
    /// A delegate passes arguments on as they are: there are no defaults, `params`, copies for `in` or span receivers.
    pub is_for_delegate: bool,
    /// The `Invoke` whose result must be matched.
    pub result_of: Option<&'d MethodRef>,
}

/// How arguments line up with parameters.
#[derive(Clone)]
pub struct Alignment {
    /// Arguments from the last parameter on are the elements of its `params` collection.
    pub is_expanded: bool,
    pub uses_defaults: bool,
    /// The parameter of each argument.
    pub positions: SmallVec<[u16; 6]>,
}

pub struct Applicable<'a> {
    pub candidate: Candidate<'a>,
    pub alignment: Alignment,
    /// For each argument, the type that it converts to, and how.
    pub conversions: SmallVec<[(Type, ConversionKind); 3]>,
    /// Whether a type argument was inferred from the natural type of a lambda or method group.
    pub uses_function_type: bool,
}

/// Why a candidate does not apply. The order is that in which reasons are worth reporting.
pub enum Mismatch {
    Staticness,
    Constraint(ConstraintViolation),
    Result,
    /// With the argument's index and the type and kind of its parameter.
    Argument(usize, Type, RefKind),
    Inference,
    NamedOutOfPlace(usize),
    NamedTwice(usize),
    NoSuchName(usize),
    /// With the parameter's position.
    Missing(usize),
    TooMany,
    Arity,
}

impl Candidate<'_> {
    pub fn instantiate(&self, ty: &Type) -> Type {
        ty.substitute(&self.type_args, &self.method_args)
    }

    pub fn method(&self) -> Option<MethodRef> {
        let Target::Member(MemberId::Method(id)) = self.target else { return None };
        Some(MethodRef { id, type_args: self.type_args.clone(), method_args: self.method_args.clone() })
    }

    pub fn has_params(&self) -> bool {
        self.params.last().is_some_and(|param| param.flags.contains(ParamFlags::PARAMS))
    }
}

impl<'a> Binder<'a> {
    pub fn member_candidate(&self, member: Member) -> Candidate<'a> {
        let symbols = self.symbols;
        let generics = if let MemberId::Method(id) = member.id { &symbols.method_def(id).generics[..] } else { &[] };
        Candidate {
            target: Target::Member(member.id),
            params: symbols.member_params(member.id).into(),
            generics: generics.into(),
            type_args: member.type_args,
            method_args: TypeArgs::EMPTY,
            extends: None,
        }
    }

    pub fn local_candidate(&self, id: FunctionId) -> Candidate<'a> {
        let signature = &self.functions[id.index()];
        let (outer, own) = signature.generics.split_at(signature.generics.len() - usize::from(signature.arity));
        Candidate {
            target: Target::Local(id),
            params: signature.params.clone().into(),
            generics: own.to_vec().into(),
            type_args: TypeArgs::EMPTY,
            method_args: (0..outer.len() as u16).map(Type::MethodParam).collect(),
            extends: None,
        }
    }

    /// The type and kind of what a candidate returns.
    pub fn candidate_result(&self, candidate: &Candidate) -> (Type, RefKind) {
        let (ty, ref_kind) = match candidate.target {
            Target::Member(MemberId::Method(id)) => {
                (&self.symbols.method_def(id).returns, self.symbols.method_def(id).return_ref)
            }
            Target::Member(MemberId::Property(id)) => {
                (&self.symbols.property_def(id).ty, self.symbols.property_def(id).ref_kind)
            }
            Target::Member(_) => return (ERROR_TYPE, RefKind::Value),
            Target::Local(id) => (&self.functions[id.index()].returns, self.functions[id.index()].return_ref),
        };
        (candidate.instantiate(ty), ref_kind)
    }

    /// Tries a candidate as it is declared, then with its `params` expanded.
    pub(super) fn try_candidate(
        &mut self,
        candidate: &Candidate<'a>,
        args: &[Arg<'a>],
        demands: Demands,
    ) -> Result<Applicable<'a>, Mismatch> {
        if !demands.type_args.is_empty() && demands.type_args.len() != candidate.generics.len() {
            return Err(Mismatch::Arity);
        }
        let normal = self.try_form(candidate, args, demands, false);
        if normal.is_ok() || !candidate.has_params() || demands.is_for_delegate {
            return normal;
        }
        self.try_form(candidate, args, demands, true).or_else(|expanded| match normal {
            Err(Mismatch::Staticness | Mismatch::Constraint(_)) => normal,
            _ => Err(expanded),
        })
    }

    fn try_form(
        &mut self,
        candidate: &Candidate<'a>,
        args: &[Arg<'a>],
        demands: Demands,
        is_expanded: bool,
    ) -> Result<Applicable<'a>, Mismatch> {
        let alignment = align(&candidate.params, args, is_expanded)?;
        if demands.is_for_delegate && alignment.uses_defaults {
            return Err(Mismatch::Missing(args.len()));
        }
        let (mut candidate, mut uses_function_type) = (candidate.clone(), false);
        if !candidate.generics.is_empty() {
            let own = match demands.type_args {
                [] => {
                    let inferred = self.infer_type_args(&candidate, &alignment, args).ok_or(Mismatch::Inference)?;
                    uses_function_type = inferred.uses_function_type;
                    inferred.types
                }
                given => given.to_vec(),
            };
            candidate.method_args = candidate.method_args.iter().cloned().chain(own).collect();
        }
        let mut conversions = SmallVec::new();
        for (index, arg) in args.iter().enumerate() {
            let (ty, ref_kind) = self.parameter_for(&candidate, &alignment, index);
            let is_receiver = index == 0 && candidate.extends.is_some();
            let needs_code = |kind: &ConversionKind| match is_receiver {
                true => *kind == ConversionKind::Span,
                false => arg.ref_kind == RefKind::Value && ref_kind != RefKind::Value,
            };
            match self.argument_conversion(arg, &ty, ref_kind, is_receiver) {
                Some(kind) if !(demands.is_for_delegate && needs_code(&kind)) => conversions.push((ty, kind)),
                _ => return Err(Mismatch::Argument(index, ty, ref_kind)),
            }
        }
        self.meets_demands(&candidate, demands)?;
        Ok(Applicable { candidate, alignment, conversions, uses_function_type })
    }

    fn meets_demands(&mut self, candidate: &Candidate<'a>, demands: Demands) -> Result<(), Mismatch> {
        if let (Some(wanted), Target::Member(member), None) = (demands.is_static, candidate.target, candidate.extends)
            && self.symbols.is_static(member) != wanted
        {
            return Err(Mismatch::Staticness);
        }
        let own = &candidate.method_args[candidate.method_args.len() - candidate.generics.len()..];
        self.scope
            .check_constraints(&candidate.generics, own, |bound| candidate.instantiate(bound))
            .map_err(Mismatch::Constraint)?;
        if let Some(invoke) = demands.result_of {
            let ((returns, ref_kind), wanted) = (self.candidate_result(candidate), self.symbols.return_type(invoke));
            let fits =
                returns == wanted || ref_kind == RefKind::Value && self.scope.is_reference_subtype(&returns, &wanted);
            if ref_kind != self.symbols.method_def(invoke.id).return_ref || !fits {
                return Err(Mismatch::Result);
            }
        }
        Ok(())
    }

    /// The instantiated type and the kind of the parameter, or `params` element, that an argument stands for.
    pub(super) fn parameter_for(
        &mut self,
        candidate: &Candidate,
        alignment: &Alignment,
        argument: usize,
    ) -> (Type, RefKind) {
        let position = usize::from(alignment.positions[argument]);
        let param = &candidate.params[position];
        let ty = candidate.instantiate(&param.ty);
        if alignment.is_expanded && position + 1 == candidate.params.len() {
            return (self.collection_element_type(&ty).unwrap_or(ERROR_TYPE), RefKind::Value);
        }
        (ty, param.ref_kind)
    }

    /// An extension does not apply to what merely converts to its type, as an `int` does to a `long`.
    fn receiver_conversion(&mut self, from: &Type, to: &Type) -> Option<ConversionKind> {
        use ConversionKind::*;
        self.standard_implicit(from, to).filter(|kind| match (kind, tuple_elements(from).zip(tuple_elements(to))) {
            (Tuple, Some((from, to))) => {
                from.iter().zip(&to).all(|(from, to)| self.receiver_conversion(from, to).is_some())
            }
            _ => matches!(kind, Identity | Reference | Boxing | Span),
        })
    }

    fn argument_conversion(
        &mut self,
        arg: &Arg<'a>,
        ty: &Type,
        ref_kind: RefKind,
        is_receiver: bool,
    ) -> Option<ConversionKind> {
        use ConversionKind::{Handler, Identity};
        use RefKind::{In, Out, Ref, RefReadonly, Value};
        let exact =
            || (arg.value.ty().is_none_or(|own| own == ty || is_error(own)) || is_error(ty)).then_some(Identity);
        match (arg.ref_kind, ref_kind) {
            (Value, Ref | In | RefReadonly) if is_receiver => exact(),
            (Value, Value) if is_receiver => self.receiver_conversion(arg.value.ty()?, ty),
            (Value, Value | In | RefReadonly) => self.classify(&arg.value, ty),
            (Value, Ref) => self.classify(&arg.value, ty).filter(|kind| *kind == Handler),
            (Out, Out) | (Ref, Ref) | (Ref | In | RefReadonly, In | RefReadonly) => exact(),
            _ => None,
        }
    }
}

/// Finds the parameter of each argument.
fn align(params: &[Param], args: &[Arg], is_expanded: bool) -> Result<Alignment, Mismatch> {
    let rest = params.len().checked_sub(1).filter(|_| is_expanded);
    let mut positions: SmallVec<[u16; 6]> = SmallVec::new();
    let mut out_of_place = None;
    for (index, arg) in args.iter().enumerate() {
        let position = match (&arg.name, out_of_place) {
            (Some(name), _) => {
                params.iter().position(|param| param.name == name.name).ok_or(Mismatch::NoSuchName(index))?
            }
            (None, Some(named)) => return Err(Mismatch::NamedOutOfPlace(named)),
            (None, None) => rest.map_or(index, |rest| rest.min(index)),
        };
        if position >= params.len() {
            return Err(Mismatch::TooMany);
        }
        if arg.name.is_some() {
            if positions.contains(&(position as u16)) {
                return Err(Mismatch::NamedTwice(index));
            }
            // A named element of a `params` collection is its only one.
            if position != index || Some(position) == rest {
                out_of_place = out_of_place.or(Some(index));
            }
        }
        positions.push(position as u16);
    }
    let mut uses_defaults = false;
    let is_given = |position: usize| {
        if out_of_place.is_none() { position < args.len() } else { positions.contains(&(position as u16)) }
    };
    for (position, param) in
        params.iter().enumerate().filter(|(position, _)| Some(*position) != rest && !is_given(*position))
    {
        if param.default.is_none() {
            return Err(Mismatch::Missing(position));
        }
        uses_defaults = true;
    }
    Ok(Alignment { is_expanded, uses_defaults, positions })
}
