//! Takes each method from its syntax to its IL.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use claret_il::{Metadata, MethodId, Type, TypeFlags, core};

use super::constructors;
use crate::binding::Binder;
use crate::bound::{self, Block, Expr, ExprKind, FunctionId, Stmt, StmtKind};
use crate::declarations::{Code, Declarations, SourceMember};
use crate::diagnostic::Diagnostic;
use crate::flow::usage::FieldUsage;
use crate::lowering::{Lowering, can_fail_to_lower, compile_body};
use crate::source::Span;
use crate::{flow, synthesized};

struct BodyCompiler<'a> {
    declarations: &'a Declarations<'a>,
    lowering: Lowering<'a>,
    /// Whether the declarations are free of errors.
    is_sound: bool,
    /// Lowering trusts the declarations. A core library with errors is lowered where it can be, to try the rest of it.
    can_lower: bool,
    field_usage: RefCell<FieldUsage>,
}

pub fn compile_all<'a>(declarations: &'a Declarations<'a>) {
    let symbols = &declarations.symbols;
    let is_sound = !declarations.has_errors();
    let lowering = Lowering::new(symbols, declarations.sources, declarations.options.debug);
    let compiler = BodyCompiler {
        declarations,
        lowering,
        is_sound,
        can_lower: is_sound || symbols.is_compiling_core(),
        field_usage: RefCell::default(),
    };
    for ty in declarations.types.iter().take_while(|_| declarations.is_affordable()) {
        // The primary constructor stores the parameters that the other members turn out to capture.
        let is_primary = |member: &&SourceMember| member.method() == symbols.primary_constructor(ty.id);
        for member in ty.members.iter().filter(|member| !is_primary(member)).chain(ty.members.iter().filter(is_primary))
        {
            if let (Some(method), Some(code)) = (member.method(), member.code)
                && declarations.is_affordable()
            {
                compiler.compile_member(member, method, code);
                symbols.budget.end_body();
            }
        }
    }
    if symbols.budget.is_spent() {
        return;
    }
    if !declarations.has_errors() {
        declarations.advise_on_fields(&compiler.field_usage.borrow());
    }
    for id in symbols.facts.anonymous_types.borrow().values().take_while(|_| declarations.is_affordable()) {
        let missing = synthesized::define_anonymous_type(symbols, *id).err();
        declarations.report(missing.map(|missing| Diagnostic::global_error(656, missing.to_string())));
    }
}

impl<'a> BodyCompiler<'a> {
    /// A bug in the compiler costs one method, and not the host.
    fn compile_member(&self, member: &'a SourceMember<'a>, method: MethodId, code: Code<'a>) {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.try_member(member, method, code)));
        self.declarations.report(outcome.unwrap_or_else(|panic| {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            vec![Diagnostic::internal(member.syntax.span, cause.unwrap_or("a panic"))]
        }));
        let symbols = &self.declarations.symbols;
        if self.can_lower && self.declarations.options.emits_code && symbols.output.body(method).is_none() {
            synthesized::define_as_failed(symbols, method);
        }
    }

    fn try_member(&self, member: &'a SourceMember<'a>, method: MethodId, code: Code<'a>) -> Vec<Diagnostic> {
        let symbols = &self.declarations.symbols;
        if let Code::Synthesized(kind) = code {
            let missing = self.can_lower.then(|| synthesized::define(symbols, method, kind).err()).flatten();
            return missing
                .map(|missing| Diagnostic::error(656, member.syntax.span, missing.to_string()))
                .into_iter()
                .collect();
        }
        let (body, mut diagnostics) = self.bind(member, method, code);
        if symbols.budget.is_spent() {
            return diagnostics;
        }
        if !diagnostics.iter().any(Diagnostic::is_error) {
            let owner = symbols.method_def(method).owner;
            let is_primary = symbols.primary_constructor(owner) == Some(method)
                && !symbols.type_def(owner).flags.contains(TypeFlags::RECORD);
            diagnostics.extend(flow::usage::check(symbols, &body, is_primary, &mut self.field_usage.borrow_mut()));
        }
        diagnostics.extend(flow::check(symbols, &body));
        if symbols.budget.is_spent() {
            return diagnostics;
        }
        if !diagnostics.iter().any(Diagnostic::is_error) {
            flow::ref_safety::check(&self.declarations.member_scope(member), method, &body, &mut diagnostics);
        }
        let is_wanted = self.declarations.options.emits_code || can_fail_to_lower(&body);
        if self.can_lower
            && is_wanted
            && !diagnostics.iter().any(Diagnostic::is_error)
            && (self.is_sound || !body.has_error())
        {
            compile_body(&self.lowering, method, &body, &mut diagnostics);
        }
        diagnostics
    }

    fn bind(&self, member: &'a SourceMember<'a>, method: MethodId, code: Code<'a>) -> (bound::Body, Vec<Diagnostic>) {
        let declarations = self.declarations;
        let mut binder = declarations.binder(declarations.member_scope(member), Some(method));
        let signature = &mut binder.functions[FunctionId::ROOT.index()];
        signature.span = member.syntax.span;
        for (param, written) in
            signature.params.iter_mut().skip(member.parameter_offset()).zip(member.syntax.parameters)
        {
            param.name = written.name.name.clone();
        }
        let def = declarations.method_def(method);
        let spans: Vec<_> = (0..def.params.len()).map(|position| member.parameter_span(position)).collect();
        let parameters = binder.declare_parameters(&spans);
        let owner = declarations.source(def.owner);
        let mut block = match code {
            Code::Body(body) => binder.bind_body(body),
            Code::TopLevel(body) => bind_top_level(&mut binder, body),
            Code::Constructor { call, body } => {
                constructors::bind_instance(&mut binder, declarations, owner, &parameters, call, body)
            }
            Code::StaticConstructor(body) => constructors::bind_static(&mut binder, declarations, owner, body),
            Code::Finalizer(body) => constructors::bind_finalizer(&mut binder, owner, body),
            Code::Synthesized(_) => unreachable!("it has no syntax to bind"),
        };
        if declarations.synchronized.contains(&method) && binder.signature().yields.is_none() {
            block = synchronize(&binder, block);
        }
        binder.finish(parameters, block)
    }
}

/// `lock (this) { body }`, or for a static method `lock (typeof(Owner))`. A struct's `this` has no lock to share.
fn synchronize(binder: &Binder, body: Block) -> Block {
    let (span, this) = (body.span, binder.this_expr(body.span));
    let object = match binder.signature().is_static {
        true => Expr::new(ExprKind::TypeOf(this.ty), Type::plain(core::TYPE), span),
        false if binder.scope.is_value_type(&this.ty) => return body,
        false => this,
    };
    let lock = Stmt::new(StmtKind::Lock { object, body: Box::new(body.into()) }, span);
    Block { locals: Vec::new(), statements: vec![lock], span }
}

/// Top-level statements that return a number somewhere return 0 at their end.
fn bind_top_level<'a>(binder: &mut Binder<'a>, body: &'a crate::syntax::Body) -> Block {
    let mut block = binder.bind_body(body);
    let returns = &binder.signature().returns;
    if *returns == Type::I32 || !returns.args().is_empty() {
        let end = Span { start: block.span.end, ..block.span };
        block.statements.push(Stmt::new(StmtKind::Return(Some(Expr::int(0, end))), end));
    }
    block
}
