//! Warns of variables, local functions and fields that are declared and then not used.

use claret_il::{FieldId, Metadata, RefKind};
use rustc_hash::FxHashMap;

use crate::bound::*;
use crate::diagnostic::Diagnostic;
use crate::symbols::Symbols;

/// What code does with a variable or field.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub is_read: bool,
    pub is_written: bool,
    /// Storing a computed value can be a purpose in itself: to keep it alive, or to see it in a debugger.
    pub gets_computed_value: bool,
}

pub type FieldUsage = FxHashMap<FieldId, Usage>;

/// Reports what a body declares in vain, and adds its uses of the source's fields to `fields`.
/// The parameters of a primary constructor count too.
pub fn check(symbols: &Symbols, body: &Body, is_primary: bool, fields: &mut FieldUsage) -> Vec<Diagnostic> {
    let (locals, called) = (vec![Usage::default(); body.locals.len()], vec![false; body.functions.len()]);
    let mut uses = Uses {
        symbols,
        body,
        returns_reference: body.functions.iter().any(|function| function.return_ref != RefKind::Value),
        fields,
        locals,
        called,
        declared: Vec::new(),
        functions: Vec::new(),
    };
    uses.visit_function(&body.root);
    let variables = uses.declared.iter().filter_map(|id| {
        let (local, usage) = (body.local(*id), uses.locals[id.index()]);
        let (code, problem) =
            if usage.is_written { (219, "is assigned, but never read") } else { (168, "is never used") };
        let is_idle = local.kind == LocalKind::Variable && !usage.is_read && !usage.gets_computed_value;
        is_idle.then(|| Diagnostic::warning(code, local.span, format!("the variable '{}' {problem}", local.name)))
    });
    let functions = uses.functions.iter().filter(|id| !uses.called[id.index()]).map(|id| {
        let Signature { name, span, .. } = body.signature(*id);
        Diagnostic::warning(8321, *span, format!("the local function '{name}' is never used"))
    });
    let parameters =
        body.root.parameters.iter().filter(|id| is_primary && !uses.locals[id.index()].is_read).map(|id| {
            let Local { name, span, .. } = body.local(*id);
            Diagnostic::warning(9113, *span, format!("the parameter '{name}' is never read"))
        });
    variables.chain(functions).chain(parameters).collect()
}

struct Uses<'a> {
    symbols: &'a Symbols,
    body: &'a Body,
    /// Whether any function of the body does.
    returns_reference: bool,
    fields: &'a mut FieldUsage,
    locals: Vec<Usage>,
    called: Vec<bool>,
    declared: Vec<LocalId>,
    functions: Vec<FunctionId>,
}

impl Usage {
    const READ: Usage = Usage { is_read: true, is_written: false, gets_computed_value: false };
    const ANY: Usage = Usage { is_read: true, is_written: true, gets_computed_value: true };

    fn store(value: &Expr) -> Usage {
        Usage { is_read: false, is_written: true, gets_computed_value: !is_plain(value) }
    }

    fn add(&mut self, other: Usage) {
        self.is_read |= other.is_read;
        self.is_written |= other.is_written;
        self.gets_computed_value |= other.gets_computed_value;
    }
}

fn is_plain(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Convert { operand, conversion: Conversion::Wrap } => operand.constant().is_some(),
        kind => matches!(kind, ExprKind::Constant(_) | ExprKind::Default),
    }
}

impl Uses<'_> {
    fn touch(&mut self, expr: &Expr, usage: Usage) {
        match &expr.kind {
            ExprKind::Local(id) => self.locals[id.index()].add(usage),
            ExprKind::Field { receiver, field } => {
                let owner = self.symbols.field_def(field.id).owner;
                if self.symbols.is_source(owner) {
                    self.fields.entry(field.id).or_default().add(usage);
                }
                let changes_receiver = usage.is_written && self.symbols.type_def(owner).is_value_type();
                receiver.iter().for_each(|receiver| {
                    crate::syntax::with_stack(|| {
                        self.touch(receiver, if changes_receiver { Usage::ANY } else { Usage::READ })
                    })
                });
            }
            _ => self.walk_expr(expr),
        }
    }

    /// Marks a variable that code may change through a reference. The walk that follows visits its operands.
    fn alias(&mut self, mut expr: &Expr) {
        while let ExprKind::Field { receiver, field } = &expr.kind {
            self.fields.entry(field.id).or_default().add(Usage::ANY);
            let Some(receiver) = receiver
                .as_ref()
                .filter(|_| self.symbols.type_def(self.symbols.field_def(field.id).owner).is_value_type())
            else {
                return;
            };
            expr = receiver;
        }
    }

    fn note_call(&mut self, receiver: &Receiver, callee: Option<&Callee>, arguments: &[Argument]) {
        if let Some(Callee::Local(id, _)) = callee {
            self.called[id.index()] = true;
        }
        if let Receiver::Value(value) = receiver
            && value.ty.id().is_none_or(|id| self.symbols.type_def(id).is_value_type())
            && value.ty.primitive().is_none()
        {
            self.alias(value);
        }
        arguments
            .iter()
            .filter(|argument| argument.ref_kind != RefKind::Value)
            .for_each(|argument| self.alias(&argument.value));
    }
}

impl Visitor for Uses<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign { target, value } => {
                self.touch(target, Usage::store(value));
                return self.visit_expr(value);
            }
            ExprKind::Compound { target, .. }
            | ExprKind::AssignIfNull { target, .. }
            | ExprKind::InlineArraySpan(target) => self.alias(target),
            ExprKind::AssignRef { target, value } => [target, value].into_iter().for_each(|side| self.alias(side)),
            ExprKind::AssignMany { targets, .. } => targets.iter().for_each(|target| self.alias(target)),
            ExprKind::Conditional { when_true, when_false, is_ref: true, .. } => {
                [when_true, when_false].into_iter().for_each(|side| self.alias(side))
            }
            ExprKind::Call(call) => self.note_call(&call.receiver, Some(&call.callee), &call.arguments),
            ExprKind::Delegate { receiver, callee } => self.note_call(receiver, Some(callee), &[]),
            ExprKind::Property(access) => self.note_call(&access.receiver, None, &access.arguments),
            ExprKind::New { arguments, .. } => self.note_call(&Receiver::None, None, arguments),
            _ => {}
        }
        self.touch(expr, Usage::READ);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Declare { local, value } => {
                self.declared.push(*local);
                self.locals[local.index()].add(value.as_ref().map(Usage::store).unwrap_or_default());
                value
                    .iter()
                    .filter(|_| self.body.local(*local).ref_kind != RefKind::Value)
                    .for_each(|value| self.alias(value));
            }
            StmtKind::Return(Some(value)) if self.returns_reference => self.alias(value),
            StmtKind::LocalFunction(function) => self.functions.push(function.id),
            StmtKind::Try(guarded) => self.declared.extend(guarded.catches.iter().filter_map(|catch| catch.variable)),
            _ => {}
        }
        self.walk_stmt(statement);
    }
}
