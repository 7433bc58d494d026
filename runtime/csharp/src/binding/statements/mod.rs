//! Statements: blocks and their scopes, and those that need no file of their own.

mod declarations;
mod exceptions;
mod iteration;
mod jumps;
mod loops;
mod resources;
mod switches;

pub use iteration::Iteration;
use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::syntax::{StmtKind as Syntax, Visitor as _};

/// Up to this many branches of an `else if` chain nest in the bound tree. Longer chains are flat, to save stack.
const MAX_NESTED_BRANCHES: usize = 16;

/// What the statements being bound need to know of those around them.
#[derive(Default)]
pub(super) struct Surroundings {
    jumps: jumps::Targets,
    /// Those that a block has declared, by the place of their name.
    local_functions: FxHashMap<Span, FunctionId>,
    /// Levels of the bound tree that the syntax does not have, and that the parser therefore has not limited.
    hidden_depth: u32,
}

impl<'a> Binder<'a> {
    pub fn bind_block(&mut self, block: &'a syntax::Block) -> Block {
        let (statements, locals) = self.in_scope(|binder| {
            binder.with_declarations_of(block.statements.iter(), |binder| binder.bind_statements(&block.statements))
        });
        Block { locals, statements, span: block.span }
    }

    /// Binds with the variables, functions and labels of these statements in the present scope.
    fn with_declarations_of<R>(
        &mut self,
        statements: impl Iterator<Item = &'a syntax::Stmt> + Clone,
        bind: impl FnOnce(&mut Self) -> R,
    ) -> R {
        statements.clone().for_each(|statement| self.reserve_declarations(statement));
        self.with_labels_of(statements, bind)
    }

    fn reserve_declarations(&mut self, statement: &'a syntax::Stmt) {
        match &unlabeled(statement).kind {
            Syntax::Local(declaration) | Syntax::Const(declaration) | Syntax::UsingLocal { declaration, .. } => {
                self.reserve_variables(declaration);
            }
            Syntax::LocalFunction(function) => {
                let id = self.declare_local_function(function);
                self.surroundings.local_functions.insert(function.method.name.span, id);
            }
            Syntax::Expr(value)
            | Syntax::Return(Some(value))
            | Syntax::Throw(Some(value))
            | Syntax::YieldReturn(value) => {
                self.reserve_expression_variables(value);
            }
            Syntax::Switch { operand, .. } | Syntax::Lock { target: operand, .. } => {
                self.reserve_expression_variables(operand)
            }
            Syntax::If { branches, .. } => self.reserve_expression_variables(&branches[0].condition),
            _ => {}
        }
    }

    fn reserve_variables(&mut self, declaration: &'a syntax::LocalDeclaration) {
        for variable in &declaration.variables {
            self.reserve_local(&variable.name);
            variable.initializer.iter().for_each(|value| self.reserve_expression_variables(value));
        }
    }

    fn reserve_expression_variables(&mut self, expr: &'a syntax::Expr) {
        expression_variables(expr).into_iter().for_each(|name| self.reserve_local(name));
    }

    fn bind_statements(&mut self, statements: impl IntoIterator<Item = &'a syntax::Stmt>) -> Vec<Stmt> {
        let statements = statements.into_iter();
        let mut bound = Vec::with_capacity(statements.size_hint().0);
        let mut resources = Vec::new();
        let mut last_loop_body = None;
        for statement in statements {
            let statement = self.bind_labels(statement, &mut bound);
            if let (Some(body), Syntax::Block(_)) =
                (std::mem::replace(&mut last_loop_body, loop_body(statement)), &statement.kind)
            {
                self.warn_if_empty(body);
            }
            match &statement.kind {
                Syntax::UsingLocal { is_await, declaration } => {
                    let acquired = self.bind_resources(declaration, *is_await);
                    resources.extend(acquired.into_iter().map(|resource| (bound.len(), resource)));
                }
                Syntax::Local(declaration) => bound.extend(self.bind_variables(declaration)),
                _ => bound.push(self.bind_statement(statement)),
            }
        }
        self.guard_with_resources(bound, resources)
    }

    /// The body of an `if`, a loop or the like, which is a scope even with no braces.
    fn bind_embedded(&mut self, statement: &'a syntax::Stmt) -> Stmt {
        if let Syntax::Block(_) = statement.kind {
            return self.bind_statement(statement);
        }
        self.scoped_statement(|binder| {
            binder.reserve_declarations(statement);
            binder.bind_statement(statement)
        })
    }

    /// The body of an `if`, a `lock` or a `using`, which unlike that of a loop is never meant to be empty.
    fn bind_guarded(&mut self, statement: &'a syntax::Stmt) -> Stmt {
        self.warn_if_empty(statement);
        self.bind_embedded(statement)
    }

    /// Binds a statement in a scope of its own, and wraps it in a block if it declares anything there.
    fn scoped_statement(&mut self, bind: impl FnOnce(&mut Self) -> Stmt) -> Stmt {
        match self.in_scope(bind) {
            (statement, locals) if locals.is_empty() => statement,
            (statement, locals) => Block { locals, span: statement.span, statements: vec![statement] }.into(),
        }
    }

    fn bind_statement(&mut self, statement: &'a syntax::Stmt) -> Stmt {
        self.symbols.budget.borrow(cost::NODE);
        with_stack(|| Stmt::new(self.bind_statement_kind(statement), statement.span))
    }

    fn bind_statement_kind(&mut self, statement: &'a syntax::Stmt) -> StmtKind {
        let span = statement.span;
        match &statement.kind {
            // Declarations and labels stand only in lists of statements, which bind them.
            Syntax::Empty | Syntax::Local(_) | Syntax::UsingLocal { .. } | Syntax::Labeled { .. } => StmtKind::Empty,
            Syntax::Block(block) => StmtKind::Block(self.bind_block(block)),
            Syntax::Checked { is_checked, body } => {
                StmtKind::Block(self.in_checked(*is_checked, |binder| binder.bind_block(body)))
            }
            Syntax::Expr(expr) => StmtKind::Expr(self.bind_statement_expression(expr)),
            Syntax::Const(declaration) => self.bind_constants(declaration),
            Syntax::LocalFunction(function) => {
                match self.surroundings.local_functions.get(&function.method.name.span) {
                    Some(&id) => StmtKind::LocalFunction(Box::new(self.bind_local_function(id, function))),
                    None => StmtKind::Empty,
                }
            }
            Syntax::If { branches, otherwise } => self.bind_if(branches, otherwise.as_deref(), span).kind,
            Syntax::Switch { operand, sections } => self.bind_switch(operand, sections),
            Syntax::While { condition, body } => self.bind_loop(Some(condition), true, body, &[]),
            Syntax::Do { body, condition } => self.bind_loop(Some(condition), false, body, &[]),
            Syntax::For(repeat) => self.bind_for(repeat, span),
            Syntax::ForEach(each) => self.scoped_statement(|binder| binder.bind_foreach(each, span)).kind,
            Syntax::Break => self.bind_loop_exit(self.context.break_label, span),
            Syntax::Continue => self.bind_loop_exit(self.context.continue_label, span),
            Syntax::Goto(label) => self.bind_goto(label),
            Syntax::GotoCase(value) => self.bind_goto_case(Some(value), span),
            Syntax::GotoDefault => self.bind_goto_case(None, span),
            Syntax::Return(value) => self.bind_return(value.as_ref(), span),
            Syntax::YieldReturn(value) => self.bind_yield(Some(value), span),
            Syntax::YieldBreak => self.bind_yield(None, span),
            Syntax::Throw(exception) => self.bind_throw(exception.as_ref(), span),
            Syntax::Try { body, catches, finally } => self.bind_try(body, catches, finally.as_ref()),
            Syntax::Lock { target, body } => self.bind_lock(target, body),
            Syntax::Using { is_await, resource, body } => {
                self.scoped_statement(|binder| binder.bind_using(resource, *is_await, body, span)).kind
            }
        }
    }

    fn bind_if(&mut self, branches: &'a [syntax::IfBranch], otherwise: Option<&'a syntax::Stmt>, span: Span) -> Stmt {
        // A later condition that declares variables starts a scope, which holds the rest of the chain.
        let starts_scope = |branch: &syntax::IfBranch| !expression_variables(&branch.condition).is_empty();
        let (own, rest) =
            branches.split_at(1 + branches[1..].iter().take_while(|branch| !starts_scope(branch)).count());
        let bind =
            |branch: &'a syntax::IfBranch| (self.bind_condition(&branch.condition), self.bind_guarded(&branch.body));
        let own: Vec<(Expr, Stmt)> = own.iter().map(bind).collect();
        let otherwise = match rest.first() {
            None => otherwise.map(|otherwise| self.bind_guarded(otherwise)),
            Some(next) => self.in_hidden_levels(1, next.condition.span, |binder| {
                binder.scoped_statement(|binder| {
                    binder.reserve_expression_variables(&next.condition);
                    binder.bind_if(rest, otherwise, next.condition.span.to(span))
                })
            }),
        };
        if own.len() > MAX_NESTED_BRANCHES {
            return self.flat_if(own, otherwise, span);
        }
        let nested = own
            .into_iter()
            .rfold(otherwise, |otherwise, (condition, then)| Some(if_statement(condition, then, otherwise)));
        Stmt::new(nested.map_or(StmtKind::Empty, |nested| nested.kind), span)
    }

    /// `if (a) { A; goto end; } if (b) { B; goto end; } otherwise; end:`
    fn flat_if(&mut self, branches: Vec<(Expr, Stmt)>, otherwise: Option<Stmt>, span: Span) -> Stmt {
        let end = self.new_label();
        let test = |(condition, then): (Expr, Stmt)| {
            let span = then.span;
            if_statement(condition, block_of(vec![then, Stmt::new(StmtKind::Goto(end), span.last())], span), None)
        };
        let label = Stmt::new(StmtKind::Label(end), span.last());
        block_of(branches.into_iter().map(test).chain(otherwise).chain([label]).collect(), span)
    }

    /// Binds something that lies deeper in the bound tree than in the syntax, unless that is too deep.
    fn in_hidden_levels<R>(&mut self, levels: usize, span: Span, bind: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let outer = self.surroundings.hidden_depth;
        if levels > (syntax::MAX_NESTING - outer) as usize {
            self.diagnostics.push(Diagnostic::too_deep(span));
            return None;
        }
        self.surroundings.hidden_depth += levels as u32;
        let result = with_stack(|| bind(self));
        self.surroundings.hidden_depth = outer;
        Some(result)
    }
}

fn if_statement(condition: Expr, then: Stmt, otherwise: Option<Stmt>) -> Stmt {
    let span = condition.span.to(otherwise.as_ref().unwrap_or(&then).span);
    Stmt::new(StmtKind::If { condition, then: Box::new(then), otherwise: otherwise.map(Box::new) }, span)
}

fn block_of(statements: Vec<Stmt>, span: Span) -> Stmt {
    Block { locals: Vec::new(), statements, span }.into()
}

fn loop_body(statement: &syntax::Stmt) -> Option<&syntax::Stmt> {
    match &statement.kind {
        Syntax::While { body, .. } => Some(body),
        Syntax::For(repeat) => Some(&repeat.body),
        Syntax::ForEach(each) => Some(&each.body),
        _ => None,
    }
}

fn unlabeled(mut statement: &syntax::Stmt) -> &syntax::Stmt {
    while let Syntax::Labeled { statement: inner, .. } = &statement.kind {
        statement = inner;
    }
    statement
}

/// The variables that patterns, `out` arguments and deconstructions declare in the scope around an expression.
fn expression_variables(expr: &syntax::Expr) -> Vec<&Ident> {
    struct Finder<'a>(Vec<&'a Ident>);

    impl<'a> syntax::Visitor<'a> for Finder<'a> {
        fn visit_expr(&mut self, expr: &'a syntax::Expr) {
            match &expr.kind {
                syntax::ExprKind::Name(_) | syntax::ExprKind::Literal(_) | syntax::ExprKind::Lambda(_) => {}
                syntax::ExprKind::Switch { operand, .. } => with_stack(|| self.visit_expr(operand)),
                _ => syntax::walk_expr(self, expr),
            }
        }

        fn visit_designated(&mut self, variable: &'a Ident) {
            self.0.push(variable);
        }
    }

    let mut finder = Finder(Vec::new());
    finder.visit_expr(expr);
    finder.0
}
