//! From syntax to the bound tree: what each name, operator and conversion in a body means.
//!
//! An expression is bound once, to an [`Operand`], which may lack a type until its context converts it. Only lambdas
//! are bound on trial, and then once for each list of parameter types.

mod accessors;
mod attributes;
mod awaits;
mod calls;
mod captures;
mod conversions;
mod creation;
mod deconstruction;
mod expressions;
mod extensions;
pub mod folding;
mod functions;
mod indexing;
mod interpolation;
mod keywords;
mod member_errors;
mod members;
mod names;
mod nodes;
mod operand;
mod operators;
mod patterns;
mod queries;
mod ranges;
mod scopes;
mod statements;
mod suspicions;
mod variables;

pub use calls::attribute_strings;
use claret_il::{
    Constant, FieldRef, GenericParam, MemberFlags, MemberId, Metadata, MethodId, MethodRef, Name, Param, ParamFlags,
    Primitive, RefKind, Type, TypeArgs, TypeFlags, core,
};
pub use nodes::*;
pub use operand::*;

use crate::bound::*;
use crate::budget::cost;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{SourceFile, Span};
use crate::symbols::{ERROR_TYPE, Lookup, LookupOptions, Member, MissingMember, Scope, Symbols, is_error};
use crate::syntax::{self, Ident, with_stack};

/// Binds the code of one member.
pub struct Binder<'a> {
    pub symbols: &'a Symbols,
    /// The types and namespaces around the code, and the type parameters of the present function.
    pub scope: Scope<'a>,
    pub context: Context,
    pub diagnostics: Vec<Diagnostic>,
    pub locals: Vec<Local>,
    pub functions: Vec<Signature>,
    /// Absent for a constant, a default value or an attribute.
    pub method: Option<MethodId>,
    /// For `[CallerMemberName]`, where the method's own name will not do: in an initializer, say.
    pub member_name: Option<Name>,
    /// For `[CallerLineNumber]` and the like.
    pub sources: &'a [SourceFile],
    /// The preprocessor symbols of the file, for `[Conditional]`.
    pub defines: &'a [Name],
    scopes: scopes::LocalScopes<'a>,
    nested: functions::NestedFunctions<'a>,
    surroundings: statements::Surroundings,
    label_count: u32,
}

/// Where in its member the binder stands. Code that is bound later keeps a copy.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub function: FunctionId,
    pub place: Place,
    /// `None` outside both `checked` and `unchecked`, where only constants are checked.
    pub checked: Option<bool>,
    pub within: Within,
    pub break_label: Option<LabelId>,
    pub continue_label: Option<LabelId>,
    /// Whether the present function stands in a loop or a `switch` of one around it.
    is_nested_in_loop: bool,
    block: scopes::ScopeId,
    /// The temporary of the nearest `?.`.
    conditional_receiver: Option<LocalId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Body,
    /// That of a field, property or event.
    Initializer,
    /// The arguments of `: base(..)` or `: this(..)`.
    ConstructorInitializer,
}

bitflags::bitflags! {
    /// The constructs around the present code, inside the present function.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Within: u16 {
        const LOCK = 1;
        const TRY_WITH_CATCH = 1 << 1;
        const CATCH = 1 << 2;
        const FILTER = 1 << 3;
        const FINALLY = 1 << 4;
        const NAMEOF = 1 << 5;
        /// In a `catch`, with no `finally` in between.
        const RETHROWABLE = 1 << 8;
    }
}

impl<'a> Binder<'a> {
    /// A binder for the body of `method`, or for constants if there is none.
    pub fn new(scope: Scope<'a>, method: Option<MethodId>) -> Self {
        let context = Context {
            function: FunctionId::ROOT,
            place: Place::Body,
            checked: None,
            within: Within::empty(),
            break_label: None,
            continue_label: None,
            is_nested_in_loop: false,
            block: scopes::ScopeId::OUTERMOST,
            conditional_receiver: None,
        };
        Self {
            symbols: scope.symbols,
            functions: vec![functions::member_signature(&scope, method)],
            scope,
            context,
            diagnostics: Vec::new(),
            locals: Vec::new(),
            method,
            member_name: None,
            sources: &[],
            defines: &[],
            scopes: scopes::LocalScopes::new(),
            nested: functions::NestedFunctions::default(),
            surroundings: statements::Surroundings::default(),
            label_count: 0,
        }
    }

    /// Ends the binding of a member, whose code is `body`.
    pub fn finish(mut self, parameters: Vec<LocalId>, mut body: Block) -> (Body, Vec<Diagnostic>) {
        body.locals.extend(self.take_late_locals(FunctionId::ROOT));
        let root = Function { id: FunctionId::ROOT, parameters, body };
        self.diagnostics.extend(self.nested.too_complex.map(Diagnostic::too_deep));
        (Body { root, locals: self.locals, functions: self.functions, label_count: self.label_count }, self.diagnostics)
    }

    /// The function whose code is being bound.
    pub fn signature(&self) -> &Signature {
        &self.functions[self.context.function.index()]
    }

    /// Binds in another context, then returns to this one.
    pub fn in_context<R>(&mut self, context: Context, bind: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.context, context);
        let result = bind(self);
        self.context = outer;
        result
    }

    /// Binds inside a construct that limits what code may do.
    pub fn within<R>(&mut self, construct: Within, bind: impl FnOnce(&mut Self) -> R) -> R {
        self.in_context(Context { within: self.context.within | construct, ..self.context }, bind)
    }

    pub fn in_checked<R>(&mut self, is_checked: bool, bind: impl FnOnce(&mut Self) -> R) -> R {
        self.in_context(Context { checked: Some(is_checked), ..self.context }, bind)
    }

    /// Whether overflow throws at run time here.
    fn is_checked(&self) -> bool {
        self.context.checked == Some(true)
    }

    pub fn new_label(&mut self) -> LabelId {
        self.label_count += 1;
        LabelId(self.label_count - 1)
    }

    pub fn error(&mut self, code: u16, span: Span, message: impl Into<String>) {
        self.symbols.budget.borrow(self.diagnostics.push_mut(Diagnostic::error(code, span, message)).bytes());
    }

    pub fn warn(&mut self, code: u16, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::warning(code, span, message));
    }

    /// Reports an error, and gives the expression that stands for it.
    pub fn fail(&mut self, code: u16, span: Span, message: impl Into<String>) -> Expr {
        self.error(code, span, message);
        error_expr(span)
    }

    /// Reports a member that the core library lacks.
    pub fn required<T>(&mut self, found: Result<T, MissingMember>, span: Span) -> Option<T> {
        found.map_err(|missing| self.error(656, span, missing.to_string())).ok()
    }

    /// Whether any diagnostic after the first `count` is an error.
    fn has_errors_since(&self, count: usize) -> bool {
        self.diagnostics[count..].iter().any(Diagnostic::is_error)
    }

    /// Tries something, and gives its result only if it reports no error.
    pub fn attempt<R>(&mut self, bind: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let before = self.diagnostics.len();
        let result = bind(self);
        let has_failed = self.has_errors_since(before);
        self.diagnostics.truncate(before);
        (!has_failed).then_some(result)
    }

    /// Binds in a place where some mistakes have codes of their own, given as the usual code and its replacement.
    fn with_codes<R>(&mut self, replacements: &[(u16, u16)], bind: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.diagnostics.len();
        let result = bind(self);
        for error in &mut self.diagnostics[before..] {
            let replacement = replacements.iter().find(|(usual, _)| error.code == Code::Roslyn(*usual));
            error.code = replacement.map_or(error.code, |(_, code)| Code::Roslyn(*code));
        }
        result
    }

    pub fn display(&self, ty: &Type) -> String {
        self.scope.display(ty)
    }

    pub fn bind_type(&mut self, ty: &syntax::TypeSyntax) -> Type {
        self.scope.bind_type(ty, &mut self.diagnostics)
    }
}

/// Stands for a mistake that has been reported.
pub fn error_expr(span: Span) -> Expr {
    Expr::new(ExprKind::Error(Vec::new()), ERROR_TYPE, span)
}

pub fn ref_kind_of(modifier: syntax::RefModifier) -> RefKind {
    match modifier {
        syntax::RefModifier::None => RefKind::Value,
        syntax::RefModifier::Ref => RefKind::Ref,
        syntax::RefModifier::Out => RefKind::Out,
        syntax::RefModifier::In => RefKind::In,
        syntax::RefModifier::RefReadonly => RefKind::RefReadonly,
    }
}
