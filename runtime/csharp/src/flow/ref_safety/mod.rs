//! Ref safety: no reference, and no ref struct, outlives what it points to.
//!
//! Every expression has two [lifetimes](lifetimes::Lifetimes): how far a reference to it may go, and how far its value
//! may go. One pass computes them bottom up, and checks each return, assignment and call. A callee is known only by
//! its signature, so it is assumed to do all that the signature allows.

mod calls;
mod expressions;
mod lifetimes;
mod signatures;

use claret_il::{MemberFlags, Metadata, MethodDef, MethodId, Param, ParamFlags, RefKind};

use self::lifetimes::{CALLER, Cause, Depth, FUNCTION, Lifetime, Lifetimes, RETURN};
pub use self::signatures::widens_scope;
use crate::bound::*;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::symbols::Scope;
use crate::syntax::with_stack;

/// Checks a member's body. `scope` is that of the member.
pub fn check(scope: &Scope, method: MethodId, body: &Body, diagnostics: &mut Vec<Diagnostic>) {
    let definition = scope.method_def(method);
    let this = Variable {
        reference: if definition.flags.contains(MemberFlags::UNSCOPED_REF) { RETURN } else { FUNCTION },
        value: if definition.is_constructor() { RETURN } else { CALLER },
        state: State::Declared,
    };
    let variables = vec![Variable { reference: FUNCTION, value: CALLER, state: State::Unseen }; body.locals.len()];
    let mut checker = Checker {
        scope: scope.clone(),
        body,
        member: scope.symbols.method_def(method),
        function: FunctionId::ROOT,
        depth: FUNCTION,
        this,
        variables,
        diagnostics,
    };
    checker.visit_function(&body.root);
}

#[derive(Clone, Copy)]
struct Variable {
    reference: Depth,
    value: Depth,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Declared by an expression that is yet to come, and whose value decides the variable's lifetime.
    Unseen,
    /// An object with an initializer. It lives no longer than anything that is put in it.
    Initializing,
    Declared,
}

struct Checker<'c> {
    scope: Scope<'c>,
    body: &'c Body,
    member: &'c MethodDef,
    function: FunctionId,
    /// Of the innermost block.
    depth: Depth,
    this: Variable,
    /// By [`LocalId`].
    variables: Vec<Variable>,
    diagnostics: &'c mut Vec<Diagnostic>,
}

impl Checker<'_> {
    fn references(&self) -> References<'_> {
        References { scope: &self.scope, body: self.body, member: self.member, function: self.function }
    }

    fn in_scope<R>(&mut self, locals: &[LocalId], check: impl FnOnce(&mut Self) -> R) -> R {
        self.depth += 1;
        for local in locals {
            self.variables[local.index()].reference = self.depth;
        }
        let result = check(self);
        self.depth -= 1;
        result
    }

    /// Gives a variable the lifetimes of its first value.
    fn declare(&mut self, id: LocalId, first: Lifetimes) {
        let local = self.body.local(id);
        let variable = &mut self.variables[id.index()];
        let own = if local.kind == LocalKind::Temporary { self.depth } else { variable.reference };
        let (reference, value) = match (local.ref_kind, local.is_scoped) {
            (RefKind::Value, true) => (own, own),
            (RefKind::Value, false) | (_, true) => (own, first.value.depth),
            (_, false) => (first.reference.depth, first.value.depth),
        };
        *variable = Variable { reference, value, state: State::Declared };
    }

    fn declare_as(&mut self, id: LocalId, value: &Expr) {
        let mut first = self.expr(value);
        if self.body.local(id).ref_kind == RefKind::Ref {
            first = self.as_changeable(value, first);
        }
        self.declare(id, first);
        if self.body.local(id).is_scoped {
            let Variable { reference, value, .. } = self.variables[id.index()];
            self.require(first.value, value);
            if self.body.local(id).ref_kind != RefKind::Value {
                self.require(first.reference, reference);
            }
        }
    }

    fn returned(&mut self, value: &Expr, by_reference: bool) {
        let lifetimes = self.expr(value);
        if !by_reference || self.require(lifetimes.reference, RETURN) {
            self.require(lifetimes.value, RETURN);
        }
    }

    fn for_each(&mut self, each: &ForEach) {
        let source = self.expr(&each.source);
        let element = match &each.enumerator {
            Some(enumerator) => {
                self.declare(enumerator.local, source);
                self.expr(&enumerator.move_next);
                self.expr(&enumerator.current)
            }
            None => Lifetimes { reference: source.value, ..Lifetimes::UNLIMITED },
        };
        self.declare(each.element, element);
        self.visit_block(&each.body);
        self.walk_stmts(each.enumerator.iter().flat_map(|enumerator| &enumerator.dispose));
    }

    fn switch(&mut self, switch: &Switch) {
        let input = self.expr(&switch.operand);
        self.in_scope(&switch.locals, |this| {
            for section in &switch.sections {
                for case in &section.cases {
                    case.pattern.iter().for_each(|pattern| this.pattern(pattern, input));
                    this.walk_exprs(&case.guard);
                }
                this.walk_stmts(&section.statements);
            }
        });
    }

    fn pattern(&mut self, pattern: &Pattern, input: Lifetimes) {
        with_stack(|| match &pattern.kind {
            PatternKind::Any | PatternKind::Null | PatternKind::Compare(..) => {}
            PatternKind::Bind(local) => self.declare(*local, input),
            PatternKind::Type { then, .. } | PatternKind::Not(then) => self.pattern(then, input),
            PatternKind::And(parts) | PatternKind::Or(parts) => parts.iter().for_each(|part| self.pattern(part, input)),
            PatternKind::Part { subject, value, then, .. } => {
                self.declare(*subject, input);
                let part = self.expr(value);
                self.pattern(then, part);
            }
            PatternKind::Deconstruct { subject, call, parts, .. } => {
                self.declare(*subject, input);
                self.expr(call);
                for (local, part) in parts {
                    self.pattern(part, self.local(*local, part.span));
                }
            }
        });
    }

    fn local(&self, id: LocalId, span: Span) -> Lifetimes {
        let Variable { reference, value, .. } = self.variables[id.index()];
        let value = if self.scope.is_ref_struct(&self.body.local(id).ty) { value } else { CALLER };
        Lifetimes {
            reference: Lifetime::new(reference, Cause::Variable { id, is_member: false }, span),
            value: Lifetime::new(value, Cause::Value(id), span),
            root: Some(id),
        }
    }
}

/// What a function may assume of a parameter.
fn parameter(param: &Param) -> Variable {
    let is_unscoped = param.flags.contains(ParamFlags::UNSCOPED_REF);
    let is_scoped = param.flags.contains(ParamFlags::SCOPED);
    let (reference, value) = match param.ref_kind {
        RefKind::Value if (is_scoped || param.flags.contains(ParamFlags::PARAMS)) && !is_unscoped => {
            (FUNCTION, FUNCTION)
        }
        RefKind::Value => (FUNCTION, CALLER),
        RefKind::Out => (if is_unscoped { RETURN } else { FUNCTION }, RETURN),
        _ if is_scoped => (FUNCTION, CALLER),
        _ => (if is_unscoped { CALLER } else { RETURN }, CALLER),
    };
    Variable { reference, value, state: State::Declared }
}

impl Visitor for Checker<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.expr(expr);
    }

    fn visit_block(&mut self, block: &Block) {
        self.in_scope(&block.locals, |this| this.walk_stmts(&block.statements));
    }

    /// Parameters live as long as the variables of the outermost block.
    fn visit_function(&mut self, function: &Function) {
        let signature = self.body.signature(function.id);
        for (id, param) in function.parameters.iter().zip(&signature.params) {
            self.variables[id.index()] = parameter(param);
        }
        let scope = Scope { method_generics: signature.generics.as_slice().into(), ..self.scope.clone() };
        let outer = (std::mem::replace(&mut self.scope, scope), self.function, self.depth);
        (self.function, self.depth) = (function.id, FUNCTION - 1);
        self.visit_block(&function.body);
        (self.scope, self.function, self.depth) = outer;
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        with_stack(|| match &stmt.kind {
            StmtKind::Declare { local, value: Some(value) } => self.declare_as(*local, value),
            StmtKind::Declare { local, value: None } => self.declare(*local, Lifetimes::UNLIMITED),
            StmtKind::Return(Some(value)) => {
                self.returned(value, self.body.signature(self.function).return_ref != RefKind::Value);
            }
            StmtKind::YieldReturn(value) => self.returned(value, false),
            StmtKind::Loop(repeat) => self.in_scope(&repeat.locals, |this| this.walk_stmt(stmt)),
            StmtKind::ForEach(each) => self.in_scope(&[], |this| this.for_each(each)),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Try(attempt) => {
                let locals: Vec<_> = attempt.catches.iter().flat_map(|catch| &catch.locals).copied().collect();
                self.in_scope(&locals, |this| this.walk_stmt(stmt));
            }
            StmtKind::Using(using) => {
                self.declare_as(using.resource, &using.value);
                self.walk_stmts(using.body.iter().chain([&using.dispose]));
            }
            _ => self.walk_stmt(stmt),
        });
    }
}
