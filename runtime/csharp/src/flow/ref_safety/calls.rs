//! What a call may do with its arguments: return them, or store them in one another.

use claret_il::{MemberFlags, Metadata, MethodRef, ModuleId, Param, RefKind};

use super::lifetimes::{CALLER, Depth, FUNCTION, Lifetime, Lifetimes, RETURN, Target};
use super::{Checker, parameter};
use crate::bound::{Argument, Call, Callee, Expr, PropertyAccess, Receiver};

/// The shortest lifetimes among the things that a callee is given, by where it may put them.
struct Flows<'e> {
    /// It may store these in any ref struct that it can write to.
    storable: Lifetime,
    /// It may return these, or put them in an `out` argument.
    returnable: Lifetime,
    /// Of the ref structs that it is given by reference. A reference to a ref struct can come only from those.
    ref_structs: Lifetimes,
    /// Errors blame the call only if it has an argument that is shorter-lived than this.
    blameless: Depth,
    /// The ref structs that it can write to, and whether each is an `out` argument.
    destinations: Vec<(&'e Expr, Lifetimes, bool)>,
}

impl<'e> Flows<'e> {
    fn new() -> Self {
        Self {
            storable: Lifetime::UNLIMITED,
            returnable: Lifetime::UNLIMITED,
            ref_structs: Lifetimes::UNLIMITED,
            blameless: CALLER,
            destinations: Vec::new(),
        }
    }

    /// `allowed` is how far the callee's own rules let the thing go.
    fn add(&mut self, lifetime: Lifetime, allowed: Depth) {
        if allowed == CALLER {
            self.storable = self.storable.shorter(lifetime);
        }
        if allowed <= RETURN {
            self.returnable = self.returnable.shorter(lifetime);
        }
    }

    fn add_ref_struct(&mut self, given: Lifetimes, allowed: Depth) {
        self.ref_structs.value = self.ref_structs.value.shorter(given.value);
        if allowed <= RETURN {
            self.ref_structs.reference = self.ref_structs.reference.shorter(given.reference);
        }
    }
}

impl Checker<'_> {
    pub(super) fn call(&mut self, call: &Call, expr: &Expr) -> Lifetimes {
        let mut flows = Flows::new();
        let (params, returned) = match &call.callee {
            Callee::Method(method) => {
                let definition = self.scope.symbols.method_def(method.id);
                self.receiver(&call.receiver, definition.flags, definition.is_constructor(), &mut flows);
                let is_span_conversion = definition.name == "op_Implicit" && definition.owner.module == ModuleId::CORE;
                if is_span_conversion {
                    flows.blameless = Depth::MAX;
                }
                (&definition.params, definition.return_ref)
            }
            Callee::Local(function, _) => {
                let signature = self.body.signature(*function);
                (&signature.params, signature.return_ref)
            }
        };
        self.arguments(&call.arguments, params, &mut flows);
        self.result(flows, returned, expr)
    }

    pub(super) fn property(&mut self, access: &PropertyAccess, is_assigned: bool, expr: &Expr) -> Target {
        let setter = access.setter.as_ref().filter(|_| is_assigned);
        let Some(accessor) = setter.or(access.getter.as_ref()) else { return Target::variable(Lifetimes::UNLIMITED) };
        let definition = self.scope.symbols.method_def(accessor.id);
        // A compound assignment calls the getter too.
        let of_getter = access.getter.as_ref().map(|getter| self.scope.method_def(getter.id).flags);
        let flags = definition.flags | of_getter.unwrap_or_default() & MemberFlags::UNSCOPED_REF;
        let mut flows = Flows::new();
        self.receiver(&access.receiver, flags, false, &mut flows);
        self.arguments(&access.arguments, &definition.params, &mut flows);
        // A setter may store its value in any of these, so the value must outlive them all.
        let longest = flows.destinations.iter().map(|(_, place, _)| *place).min_by_key(|place| place.value.depth);
        let held = self.result(flows, definition.return_ref, expr);
        if setter.is_some() { Target { held, keeper: longest } } else { Target::variable(held) }
    }

    pub(super) fn construct(&mut self, constructor: &MethodRef, arguments: &[Argument], expr: &Expr) -> Lifetime {
        let mut flows = Flows::new();
        self.arguments(arguments, &self.scope.symbols.method_def(constructor.id).params, &mut flows);
        self.result(flows, RefKind::Value, expr).value
    }

    pub(super) fn operator(&mut self, method: &MethodRef, operands: &[&Expr], expr: &Expr) -> Lifetime {
        let mut flows = Flows::new();
        for (operand, param) in operands.iter().zip(&self.scope.symbols.method_def(method.id).params) {
            self.argument(operand, param, &mut flows);
        }
        self.result(flows, RefKind::Value, expr).value
    }

    fn receiver<'e>(
        &mut self,
        receiver: &'e Receiver,
        flags: MemberFlags,
        is_constructor: bool,
        flows: &mut Flows<'e>,
    ) {
        let Receiver::Value(receiver) = receiver else { return };
        let mut given = self.expr(receiver);
        if self.scope.is_reference_type(&receiver.ty) {
            return;
        }
        if self.references().may_change(receiver, flags) {
            given = self.as_changeable(receiver, given);
        }
        let allowed = if flags.contains(MemberFlags::UNSCOPED_REF) { RETURN } else { FUNCTION };
        flows.add(given.reference, allowed);
        flows.add(given.value, CALLER);
        flows.blameless = flows.returnable.depth;
        if !self.scope.is_ref_struct(&receiver.ty) {
            return;
        }
        flows.add_ref_struct(given, allowed);
        let initializes = is_constructor || flags.contains(MemberFlags::INIT_ONLY);
        if initializes || !(flags.contains(MemberFlags::READONLY) || self.scope.is_readonly_struct(&receiver.ty)) {
            flows.destinations.push((receiver, given, is_constructor));
        }
    }

    fn arguments<'e>(&mut self, arguments: &'e [Argument], params: &[Param], flows: &mut Flows<'e>) {
        for argument in arguments {
            self.argument(&argument.value, &params[usize::from(argument.parameter)], flows);
        }
    }

    fn argument<'e>(&mut self, argument: &'e Expr, param: &Param, flows: &mut Flows<'e>) {
        let (given, allowed) = (self.expr(argument), parameter(param));
        if param.ref_kind != RefKind::Out {
            flows.add(given.value, allowed.value);
        }
        if param.ref_kind == RefKind::Value {
            return;
        }
        flows.add(given.reference, allowed.reference);
        if self.scope.is_ref_struct(&argument.ty) {
            flows.add_ref_struct(given, allowed.reference);
            if matches!(param.ref_kind, RefKind::Ref | RefKind::Out) {
                flows.destinations.push((argument, given, param.ref_kind == RefKind::Out));
            }
        }
    }

    fn result(&mut self, flows: Flows, returned: RefKind, expr: &Expr) -> Lifetimes {
        for &(destination, place, is_out) in &flows.destinations {
            let stored = if is_out { flows.returnable } else { flows.storable };
            if !self.adopts(destination, place, stored) && !self.require(stored, place.value.depth) {
                self.error(8350, expr.span, "this call could store one argument in another that outlives it");
            }
        }
        let is_blamed = flows.returnable.depth > flows.blameless;
        let returnable = if is_blamed { flows.returnable.through_call(expr.span) } else { flows.returnable };
        match returned {
            RefKind::Value => self.temporary(returnable, expr.span),
            _ if self.scope.is_ref_struct(&expr.ty) => {
                let Lifetimes { reference, value, .. } = flows.ref_structs;
                Lifetimes {
                    reference: reference.through_call(expr.span),
                    value: value.through_call(expr.span),
                    root: None,
                }
            }
            _ => Lifetimes { reference: returnable, ..Lifetimes::UNLIMITED },
        }
    }
}
