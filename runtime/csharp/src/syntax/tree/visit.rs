//! Walks the code of a body in source order. Types and attributes are not entered.

use super::*;
use crate::syntax::with_stack;

/// Each method goes on into the node's children; an override calls the `walk_` function to do the same.
pub trait Visitor<'a>: Sized {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        walk_expr(self, expr);
    }

    /// The body of a lambda or local function.
    fn visit_body(&mut self, body: &'a Body) {
        walk_body(self, body);
    }

    /// A variable that a pattern or a declaration expression declares.
    fn visit_designated(&mut self, _variable: &'a Ident) {}
}

pub fn walk_body<'a>(visitor: &mut impl Visitor<'a>, body: &'a Body) {
    match &body.kind {
        BodyKind::Block(block) => walk_statements(visitor, &block.statements),
        BodyKind::Expr(expr) => visitor.visit_expr(expr),
    }
}

pub fn walk_stmt<'a>(visitor: &mut impl Visitor<'a>, stmt: &'a Stmt) {
    with_stack(|| match &stmt.kind {
        StmtKind::Empty | StmtKind::Break | StmtKind::Continue | StmtKind::YieldBreak => {}
        StmtKind::Goto(_) | StmtKind::GotoDefault => {}
        StmtKind::Block(body) | StmtKind::Checked { body, .. } => walk_statements(visitor, &body.statements),
        StmtKind::Expr(expr) | StmtKind::GotoCase(expr) | StmtKind::YieldReturn(expr) => visitor.visit_expr(expr),
        StmtKind::Return(value) | StmtKind::Throw(value) => walk_exprs(visitor, value),
        StmtKind::Local(declaration) | StmtKind::Const(declaration) | StmtKind::UsingLocal { declaration, .. } => {
            walk_declaration(visitor, declaration);
        }
        StmtKind::LocalFunction(function) => function.method.body.iter().for_each(|body| visitor.visit_body(body)),
        StmtKind::If { branches, otherwise } => {
            for branch in branches {
                visitor.visit_expr(&branch.condition);
                visitor.visit_stmt(&branch.body);
            }
            walk_statements(visitor, otherwise.as_deref());
        }
        StmtKind::Switch { operand, sections } => {
            visitor.visit_expr(operand);
            sections.iter().for_each(|section| walk_section(visitor, section));
        }
        StmtKind::While { condition: head, body } | StmtKind::Lock { target: head, body } => {
            visitor.visit_expr(head);
            visitor.visit_stmt(body);
        }
        StmtKind::Do { body, condition } => {
            visitor.visit_stmt(body);
            visitor.visit_expr(condition);
        }
        StmtKind::For(repeat) => {
            walk_statements(visitor, &repeat.initializers);
            walk_exprs(visitor, repeat.condition.iter().chain(&repeat.iterators));
            visitor.visit_stmt(&repeat.body);
        }
        StmtKind::ForEach(each) => {
            if let ForEachVariable::Deconstruction(target) = &each.variable {
                visitor.visit_expr(target);
            }
            visitor.visit_expr(&each.collection);
            visitor.visit_stmt(&each.body);
        }
        StmtKind::Labeled { statement, .. } => visitor.visit_stmt(statement),
        StmtKind::Try { body, catches, finally } => {
            walk_statements(visitor, &body.statements);
            for catch in catches {
                walk_exprs(visitor, &catch.filter);
                walk_statements(visitor, &catch.body.statements);
            }
            walk_statements(visitor, finally.iter().flat_map(|block| &block.statements));
        }
        StmtKind::Using { resource, body, .. } => {
            match &**resource {
                Resource::Declaration(declaration) => walk_declaration(visitor, declaration),
                Resource::Expr(expr) => visitor.visit_expr(expr),
            }
            visitor.visit_stmt(body);
        }
    })
}

pub fn walk_expr<'a>(visitor: &mut impl Visitor<'a>, expr: &'a Expr) {
    use ExprKind::*;
    with_stack(|| match &expr.kind {
        Literal(_) | Name(_) | AliasQualified { .. } | PredefinedType(_) | This | Base | BackingField => {}
        ConditionalReceiver | TypeOf(_) | SizeOf(_) | Default(_) | Error => {}
        Parenthesized(operand) | NullForgiving(operand) | IndexFromEnd(operand) | Query(operand) | Await(operand) => {
            visitor.visit_expr(operand);
        }
        Throw(operand) | Ref(operand) | Unary { operand, .. } | Increment { operand, .. } | Cast { operand, .. } => {
            visitor.visit_expr(operand);
        }
        As { operand, .. } | Checked { operand, .. } | Member { receiver: operand, .. } => visitor.visit_expr(operand),
        NewImplicitArray { initializer, .. } => visitor.visit_expr(initializer),
        ConditionalAccess { receiver: left, access: right } | Coalesce { left, right } => {
            walk_exprs(visitor, [&**left, right]);
        }
        Assign { target, value } | CompoundAssign { target, value, .. } | CoalesceAssign { target, value } => {
            walk_exprs(visitor, [&**target, value]);
        }
        Interpolated(parts) => {
            for part in parts {
                if let InterpolatedPart::Hole { value, alignment, .. } = part {
                    walk_exprs(visitor, [&**value].into_iter().chain(alignment.as_deref()));
                }
            }
        }
        Tuple(args) => walk_arguments(visitor, args),
        Invocation { callee: receiver, args } | ElementAccess { receiver, args } => {
            visitor.visit_expr(receiver);
            walk_arguments(visitor, args);
        }
        Range { start, end } => walk_exprs(visitor, start.as_deref().into_iter().chain(end.as_deref())),
        Binary { first, rest } => {
            walk_exprs(visitor, [&**first].into_iter().chain(rest.iter().map(|step| &step.right)))
        }
        Conditional { condition, when_true, when_false } => walk_exprs(visitor, [&**condition, when_true, when_false]),
        Is { operand, pattern } => {
            visitor.visit_expr(operand);
            walk_pattern(visitor, pattern);
        }
        Switch { operand, arms } => {
            visitor.visit_expr(operand);
            for arm in arms {
                walk_pattern(visitor, &arm.pattern);
                walk_exprs(visitor, arm.guard.iter().chain([&arm.value]));
            }
        }
        With { operand, initializer } => {
            visitor.visit_expr(operand);
            walk_initializer(visitor, initializer);
        }
        New { args, initializer, .. } => {
            walk_arguments(visitor, args);
            initializer.iter().for_each(|initializer| walk_initializer(visitor, initializer));
        }
        NewArray { sizes, initializer, .. } => walk_exprs(visitor, sizes.iter().chain(initializer.as_deref())),
        ArrayInitializer(elements) => walk_exprs(visitor, elements),
        NewAnonymous(members) => walk_exprs(visitor, members.iter().map(|member| &member.value)),
        StackAlloc { size, elements, .. } => {
            walk_exprs(visitor, size.as_deref().into_iter().chain(elements.iter().flatten()));
        }
        Collection(elements) => walk_exprs(visitor, elements.iter().map(|element| &element.value)),
        Lambda(lambda) => visitor.visit_body(&lambda.body),
        Declaration { designation, .. } => walk_designations(visitor, [designation]),
    })
}

pub fn walk_pattern<'a>(visitor: &mut impl Visitor<'a>, pattern: &'a Pattern) {
    with_stack(|| match &pattern.kind {
        PatternKind::Discard | PatternKind::Error | PatternKind::Slice(None) => {}
        PatternKind::Constant(value) | PatternKind::Relational { value, .. } => visitor.visit_expr(value),
        PatternKind::Type { designation, .. } => walk_designations(visitor, designation),
        PatternKind::Var(designation) => walk_designations(visitor, [designation]),
        PatternKind::Recursive { positional, properties, designation, .. } => {
            positional.iter().chain(properties).flatten().for_each(|part| walk_pattern(visitor, &part.pattern));
            walk_designations(visitor, designation);
        }
        PatternKind::List { elements, designation } => {
            elements.iter().for_each(|element| walk_pattern(visitor, element));
            walk_designations(visitor, designation);
        }
        PatternKind::Slice(Some(inner)) | PatternKind::Not(inner) | PatternKind::Parenthesized(inner) => {
            walk_pattern(visitor, inner);
        }
        PatternKind::And(parts) | PatternKind::Or(parts) => parts.iter().for_each(|part| walk_pattern(visitor, part)),
    })
}

fn walk_designations<'a>(visitor: &mut impl Visitor<'a>, designations: impl IntoIterator<Item = &'a Designation>) {
    for designation in designations {
        match designation {
            Designation::Variable(variable) => visitor.visit_designated(variable),
            Designation::Discard(_) => {}
            Designation::Tuple(parts, _) => with_stack(|| walk_designations(visitor, parts)),
        }
    }
}

fn walk_section<'a>(visitor: &mut impl Visitor<'a>, section: &'a SwitchSection) {
    for label in &section.labels {
        label.pattern.iter().for_each(|pattern| walk_pattern(visitor, pattern));
        walk_exprs(visitor, &label.guard);
    }
    walk_statements(visitor, &section.statements);
}

fn walk_initializer<'a>(visitor: &mut impl Visitor<'a>, initializer: &'a Initializer) {
    match &initializer.kind {
        InitializerKind::Collection(elements) => elements.iter().for_each(|each| walk_arguments(visitor, &each.args)),
        InitializerKind::Object(members) => {
            for member in members {
                if let InitializerTarget::Index(args) = &member.target {
                    walk_arguments(visitor, args);
                }
                match &member.value {
                    InitializerValue::Expr(value) => visitor.visit_expr(value),
                    InitializerValue::Nested(nested) => with_stack(|| walk_initializer(visitor, nested)),
                }
            }
        }
    }
}

fn walk_declaration<'a>(visitor: &mut impl Visitor<'a>, declaration: &'a LocalDeclaration) {
    walk_exprs(visitor, declaration.variables.iter().flat_map(|variable| &variable.initializer));
}

fn walk_arguments<'a>(visitor: &mut impl Visitor<'a>, args: &'a [Argument]) {
    walk_exprs(visitor, args.iter().map(|arg| &arg.value));
}

fn walk_exprs<'a>(visitor: &mut impl Visitor<'a>, exprs: impl IntoIterator<Item = &'a Expr>) {
    exprs.into_iter().for_each(|expr| visitor.visit_expr(expr));
}

fn walk_statements<'a>(visitor: &mut impl Visitor<'a>, statements: impl IntoIterator<Item = &'a Stmt>) {
    statements.into_iter().for_each(|stmt| visitor.visit_stmt(stmt));
}
