//! The reads and assignments that expressions make.

use claret_il::RefKind;

use super::variables::Place;
use super::*;

impl<'a> Flow<'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr) {
        use ExprKind::*;
        with_stack(|| match &expr.kind {
            PendingReturn(_) | Constant(_) | Default | Utf8(_) | TypeOf(_) | This | Base | Discard
            | NewTypeParameter | Omitted(None) => {}
            Local(_) | Field { .. } => self.read(expr),
            InlineArraySpan(only) | Convert { operand: only, .. } | Unary { operand: only, .. } | As(only) => {
                self.expr(only)
            }
            Binary { left, right, .. }
            | Compound { target: left, value: right, .. }
            | Let { value: left, body: right, .. } => {
                self.exprs([&**left, right]);
            }
            SpanOf(all) | Tuple(all) | Concat(all) => self.exprs(all),
            ArrayElement { array: first, indices: rest }
            | StackAlloc { length: first, elements: rest }
            | Initialize { creation: first, effects: rest, .. } => self.exprs([&**first].into_iter().chain(rest)),
            NewArray { lengths, elements } => self.exprs(lengths.iter().chain(elements)),
            Sequence { effects, value } => self.exprs(effects.iter().chain([&**value])),
            Interpolated(parts) => self.exprs(parts.iter().filter_map(|part| match part {
                InterpolatedPart::Hole { value, .. } => Some(value),
                InterpolatedPart::Text(_) => None,
            })),
            Logical { .. } | Conditional { .. } | IfNotNull(_) | Is { .. } | Switch { .. } => {
                let when_false = self.branch(expr);
                self.state.join(&when_false);
            }
            Property(access) => self.call(&access.receiver, None, &access.arguments, expr.span),
            Call(call) => self.call(&call.receiver, Some(&call.callee), &call.arguments, expr.span),
            New { arguments, .. } => self.call(&Receiver::None, None, arguments, expr.span),
            Delegate { receiver, callee } => self.delegate(receiver, callee, expr.span),
            Lambda(function) => self.lambda(function),
            Spread(each) => self.for_each(each),
            Assign { target, value } => self.assign([&**target], [&**value]),
            AssignMany { targets, effects, .. } => self.assign(targets, effects),
            AssignRef { target, value } => self.exprs([&**target, value]),
            AssignIfNull { target, value } => {
                self.expr(target);
                self.maybe(value);
            }
            Omitted(Some(call)) => self.maybe(call),
            Await { awaiter, .. } => {
                self.expr(awaiter);
                self.frame.exit_state.join(&self.state);
            }
            Throw(exception) => {
                self.expr(exception);
                self.leave();
            }
            // Any variable here may have been meant as an `out` argument.
            Error(operands) => self.assign(operands, []),
        });
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    /// Walks code that may not run.
    fn maybe(&mut self, expr: &'a Expr) {
        let before = self.state.clone();
        self.expr(expr);
        self.state = before;
    }

    fn place(&mut self, expr: &Expr) -> Option<Place> {
        self.body.as_mut()?.1.place(expr)
    }

    fn read(&mut self, expr: &'a Expr) {
        match (self.place(expr), &expr.kind) {
            (Some(place), _) => self.require(&place, expr.span),
            (None, ExprKind::Field { receiver: Some(receiver), .. }) => self.expr(receiver),
            (None, _) => {}
        }
    }

    /// Checks that a place is assigned. Inside a local function, one from outside is checked at each call instead.
    pub(super) fn require(&mut self, place: &Place, span: Span) {
        if self.state.has(place.slots.clone()) {
            return;
        }
        self.state.set(place.slots.clone(), true);
        if !self.defer_to_callers(place)
            && let Some((_, variables)) = &self.body
        {
            let (code, subject) = variables.describe(place);
            self.error(code, span, format!("{subject} may be unassigned here"));
        }
    }

    /// Evaluates the operands of some targets, then the values, then stores to the targets.
    fn assign(&mut self, targets: impl IntoIterator<Item = &'a Expr>, values: impl IntoIterator<Item = &'a Expr>) {
        let places: smallvec::SmallVec<[_; 1]> = targets.into_iter().filter_map(|target| self.target(target)).collect();
        self.exprs(values);
        places.into_iter().for_each(|place| self.state.set(place.slots, true));
    }

    /// Evaluates the operands of what is stored to, and gives the place that the store assigns.
    fn target(&mut self, target: &'a Expr) -> Option<Place> {
        let is_reference = |flow: &Self, place: &Place| {
            flow.body.as_ref().is_some_and(|(body, _)| {
                matches!(body.local(place.local).ref_kind, RefKind::Ref | RefKind::RefReadonly)
            })
        };
        match self.place(target) {
            Some(place) if !is_reference(self, &place) => Some(place).filter(|place| place.is_exact),
            _ => {
                self.expr(target);
                None
            }
        }
    }

    pub(super) fn initialize(&mut self, local: LocalId, value: &'a Expr) {
        self.body.as_mut().map(|(_, variables)| variables.local(local, true));
        self.expr(value);
        self.assign_whole(local);
    }

    pub(super) fn assign_whole(&mut self, local: LocalId) {
        if let Some(place) = self.body.as_mut().and_then(|(_, variables)| variables.local(local, true)) {
            self.state.set(place.slots, true);
        }
    }

    fn call(&mut self, receiver: &'a Receiver, callee: Option<&Callee>, arguments: &'a [Argument], span: Span) {
        if let Receiver::Value(receiver) = receiver {
            self.expr(receiver);
        }
        let mut outputs = Vec::new();
        for argument in arguments {
            match argument.ref_kind {
                RefKind::Out => outputs.extend(self.target(&argument.value)),
                _ => self.expr(&argument.value),
            }
        }
        if let Some(Callee::Local(function, _)) = callee {
            self.call_local_function(*function, span);
        }
        outputs.into_iter().for_each(|place| self.state.set(place.slots, true));
    }

    /// Making a delegate of a local function needs what calling it needs, and assigns nothing.
    fn delegate(&mut self, receiver: &'a Receiver, callee: &Callee, span: Span) {
        self.call(receiver, None, &[], span);
        let before = self.state.clone();
        self.call(&Receiver::None, Some(callee), &[], span);
        self.state = before;
    }
}
