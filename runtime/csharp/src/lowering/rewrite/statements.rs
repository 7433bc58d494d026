//! Statements, but for loops and `switch`.

use claret_il::{Op, RefKind, Type, core};

use super::places::Access;
use super::{Rewriter, line};
use crate::bound::{Block, Catch, Expr, LocalId, Stmt, StmtKind, Try};
use crate::lowering::library::{as_reference, is_type_parameter};
use crate::lowering::tree::{Kind, Label, Node};
use crate::syntax::with_stack;

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn block(&mut self, block: &'a Block) -> Node {
        let body = self.statements(&block.statements);
        Node::scope(self.variables(&block.locals), body)
    }

    pub(super) fn statements(&mut self, statements: &'a [Stmt]) -> Node {
        let mut code = Vec::with_capacity(statements.len() * 2);
        for statement in statements {
            code.push(line(statement.span));
            code.push(with_stack(|| self.bare_statement(statement)));
        }
        Node::sequence(code)
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Node {
        self.statements(std::slice::from_ref(statement))
    }

    fn bare_statement(&mut self, statement: &'a Stmt) -> Node {
        match &statement.kind {
            StmtKind::Empty | StmtKind::Declare { value: None, .. } => Node::nothing(),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Declare { local, value: Some(value) } => self.declare(*local, value),
            StmtKind::LocalFunction(function) => {
                self.nested_function(function);
                Node::nothing()
            }
            StmtKind::If { condition, then, otherwise } => {
                let (condition, then) = (self.value(condition), self.statement(then));
                let otherwise = otherwise.as_ref().map_or_else(Node::nothing, |otherwise| self.statement(otherwise));
                Node::conditional(condition, then, otherwise)
            }
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::ForEach(each) => self.for_each(each),
            StmtKind::Switch(switch) => self.switch_statement(switch),
            StmtKind::Label(label) => Label::from(*label).place(),
            StmtKind::Goto(label) => Label::from(*label).goto(),
            StmtKind::Return(value) => self.leave_function(value.as_ref()),
            StmtKind::YieldBreak => self.leave_function(None),
            StmtKind::YieldReturn(value) => self.yield_return(value),
            StmtKind::Throw(Some(exception)) => self.throw(exception),
            StmtKind::Throw(None) => Node::action(Op::Rethrow, []),
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::Using(using) => {
                let acquire = self.declare(using.resource, &using.value);
                Node::sequence([
                    acquire,
                    Node::try_finally(self.statements(&using.body), self.statement(&using.dispose)),
                ])
            }
            StmtKind::Lock { object, body } => self.lock(object, body),
        }
    }

    pub(super) fn declare(&mut self, local: LocalId, value: &'a Expr) -> Node {
        let value = self.passed(value, self.unit.body.local(local).ref_kind);
        self.variable(local).store(value)
    }

    /// A value, or the address of a variable.
    pub(super) fn passed(&mut self, expr: &'a Expr, kind: RefKind) -> Node {
        match kind {
            RefKind::Value => self.value(expr),
            _ => self.address(expr, Access::of(kind)),
        }
    }

    fn leave_function(&mut self, value: Option<&'a Expr>) -> Node {
        let value = value.map(|value| self.passed(value, self.signature.return_ref));
        let result = self.exit.as_ref().map(|exit| (exit.label, &exit.result));
        match (result, value) {
            (None, Some(value)) if self.signature.returns != Type::VOID => {
                let ty = self.signature.return_ref.apply(self.signature.returns.clone());
                Node::returning(Some(value.typed(ty)))
            }
            (None, effect) => Node::returning(None).after(Vec::from_iter(effect.map(Node::dropped))),
            (Some((exit, Some(result))), Some(value)) => Node::sequence([result.store(value), exit.goto()]),
            (Some((exit, _)), effect) => exit.goto().after(Vec::from_iter(effect.map(Node::dropped))),
        }
    }

    /// `Dispose` resumes an iterator only to have it leave, through the `finally` blocks around this statement.
    fn yield_return(&mut self, value: &'a Expr) -> Node {
        let suspend = Node::statement(Kind::Yield, [self.value(value)]);
        let exit = self.exit.as_ref().expect("an iterator has an exit");
        let disposing = exit.disposing.as_ref().expect("an iterator can be disposed");
        Node::sequence([suspend, exit.label.goto_if(disposing.load())])
    }

    pub(super) fn throw(&mut self, exception: &'a Expr) -> Node {
        Node::action(Op::Throw, [self.reference(exception)])
    }

    fn attempt(&mut self, attempt: &'a Try) -> Node {
        let mut code = self.block(&attempt.body);
        if !attempt.catches.is_empty() {
            let mut parts = vec![code];
            parts.extend(attempt.catches.iter().map(|catch| self.catch(catch)));
            // A filter shares its variables with its handler, and only a scope around the `try` holds both.
            let filtered = attempt.catches.iter().filter(|catch| catch.filter.is_some());
            let variables = filtered.flat_map(|catch| self.variables(&catch.locals)).collect();
            code = Node::scope(variables, Node::statement(Kind::TryCatch, parts));
        }
        match &attempt.finally {
            Some(finally) => Node::try_finally(code, self.block(finally)),
            None => code,
        }
    }

    fn catch(&mut self, catch: &'a Catch) -> Node {
        let any = Type::plain(core::EXCEPTION);
        let class = if catch.ty == Type::OBJECT { any.clone() } else { catch.ty.clone() };
        let is_typed = catch.filter.is_none() && !is_type_parameter(&class);
        let exception = self.unit.temporary(if is_typed { class.clone() } else { any.clone() });
        let mut caught = exception.load();
        if exception.ty != class {
            caught = caught.then(Op::UnboxAny(class.clone()), class.clone());
        }
        let bind = Vec::from_iter(catch.variable.map(|variable| self.variable(variable).store(caught)));
        let parts = match &catch.filter {
            None => vec![Node::scope(self.variables(&catch.locals), self.block(&catch.body).after(bind))],
            Some(filter) => {
                let mut test = self.value(filter).after(bind);
                if class != any {
                    test = exception.load().then(Op::IsInst(class.clone()), Type::OBJECT).not_null().and(test);
                }
                vec![Node::sequence([line(filter.span), test]), self.block(&catch.body)]
            }
        };
        Node::statement(Kind::Catch { class, exception }, parts)
    }

    /// `Monitor.Enter(held); try { body } finally { Monitor.Exit(held); }`. Nothing can be thrown between the two.
    fn lock(&mut self, object: &'a Expr, body: &'a Stmt) -> Node {
        let monitor = self.library.ty("System.Threading.Monitor", &[]);
        let mut code = Vec::new();
        let object = self.reference(object).typed(Type::OBJECT);
        let held = self.unit.hold(object, &mut code);
        code.push(self.library.call_static(&monitor, "Enter", [held.load()]));
        Node::try_finally(self.statement(body), self.library.call_static(&monitor, "Exit", [held.load()])).after(code)
    }

    /// A value, boxed if it is of a struct or type parameter.
    pub(super) fn reference(&mut self, expr: &'a Expr) -> Node {
        let value = self.value(expr);
        as_reference(&self.scope, value)
    }
}
