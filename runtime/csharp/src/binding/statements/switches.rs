//! The `switch` statement, and `goto case`.

use super::*;
use crate::binding::conversions::is_integral;
use crate::binding::patterns::{Case, ValueKey};

/// Where `goto case` and `goto default` lead in one `switch`.
pub(super) struct CaseLabels {
    function: FunctionId,
    input: Type,
    constants: FxHashMap<(Type, ValueKey), LabelId>,
    default: Option<LabelId>,
}

impl<'a> Binder<'a> {
    pub(super) fn bind_switch(&mut self, operand: &'a syntax::Expr, sections: &'a [syntax::SwitchSection]) -> StmtKind {
        let operand = self.bind_governing_value(operand);
        let break_label = self.new_label();
        let statements = sections.iter().flat_map(|section| &section.statements);
        let ((sections, mut locals, is_exhaustive), shared_locals) = self.in_scope(|binder| {
            binder.in_context(Context { break_label: Some(break_label), ..binder.context }, |binder| {
                binder.with_declarations_of(statements, |binder| binder.bind_sections(&operand.ty, sections))
            })
        });
        locals.extend(shared_locals);
        StmtKind::Switch(Box::new(Switch { operand, locals, sections, is_exhaustive, break_label }))
    }

    /// A type with one implicit conversion to an integer or a string is switched on as that.
    fn bind_governing_value(&mut self, operand: &'a syntax::Expr) -> Expr {
        let value = self.bind_pattern_input(operand);
        let (own, source) = (&value.ty, strip_nullable(&value.ty));
        if !self.may_declare_operators(source) {
            return value;
        }
        let mut targets: Vec<Type> = Vec::new();
        for conversion in
            self.symbols.class_chain(source).flat_map(|owner| self.symbols.declared_methods(&owner, "op_Implicit"))
        {
            let target = self.symbols.return_type(&conversion);
            let [(taken, _)] = &self.delegate_inputs(&conversion)[..] else { continue };
            if is_integral(strip_nullable(&target)) || target == Type::STRING {
                let is_lifted = own.is(core::NULLABLE) && taken != own && is_integral(&target);
                targets.push(if is_lifted { nullable_of(target) } else { target });
            }
        }
        targets.dedup();
        match targets.as_slice() {
            [only] => self.convert(value.into(), only),
            _ => value,
        }
    }

    /// Gives the sections, the variables of their labels, and whether those labels match every value.
    fn bind_sections(
        &mut self,
        input: &Type,
        syntax: &'a [syntax::SwitchSection],
    ) -> (Vec<SwitchSection>, Vec<LocalId>, bool) {
        let mut labels = CaseLabels {
            function: self.context.function,
            input: input.clone(),
            constants: FxHashMap::default(),
            default: None,
        };
        // The labels are bound before the statements, and may use the constants that those declare.
        for statement in syntax.iter().flat_map(|section| &section.statements).filter(|it| is_constant(it)) {
            self.bind_statement(statement);
        }
        let errors_before = self.diagnostics.len();
        let mut bind_cases = |section: &'a syntax::SwitchSection| {
            let label = self.new_label();
            self.in_scope(|binder| {
                let cases = section.labels.iter().map(|case| binder.bind_case(case, label, &mut labels)).collect();
                SwitchSection { cases, label, statements: Vec::new() }
            })
        };
        let (mut sections, variables): (Vec<_>, Vec<_>) = syntax.iter().map(&mut bind_cases).unzip();
        let is_exhaustive = !self.has_errors_since(errors_before) && self.check_cases(input, &sections);
        self.surroundings.jumps.switches.push(labels);
        for ((section, syntax), variables) in sections.iter_mut().zip(syntax).zip(&variables) {
            if let Some(using) =
                syntax.statements.iter().find(|statement| matches!(statement.kind, Syntax::UsingLocal { .. }))
            {
                self.error(8647, using.span, "a using declaration in a switch section needs braces around it");
            }
            let statements = syntax.statements.iter().filter(|statement| !is_constant(statement));
            section.statements = self.with_visible(variables, |binder| binder.bind_statements(statements));
        }
        self.surroundings.jumps.switches.pop();
        (sections, variables.concat(), is_exhaustive)
    }

    fn bind_case(&mut self, case: &'a syntax::SwitchLabel, label: LabelId, labels: &mut CaseLabels) -> SwitchCase {
        let pattern = case.pattern.as_ref().map(|pattern| self.bind_outer_pattern(pattern, &labels.input));
        let guard = case.guard.as_ref().map(|guard| self.bind_condition(guard));
        let is_repeated = match &pattern {
            None => labels.default.replace(label).is_some(),
            Some(pattern) => {
                guard.is_none()
                    && constant_key(pattern).is_some_and(|key| labels.constants.insert(key, label).is_some())
            }
        };
        if is_repeated {
            self.error(152, case.span, "this switch already has this label");
        }
        SwitchCase { pattern, guard, span: case.span }
    }

    /// Reports the cases that can never be taken, and says whether one is always taken.
    fn check_cases(&mut self, input: &Type, sections: &[SwitchSection]) -> bool {
        let cases = sections.iter().flat_map(|section| &section.cases);
        let cases: Vec<Case> =
            cases.filter_map(|case| Some(Case::new(case.pattern.as_ref()?, case.guard.as_ref()))).collect();
        let coverage = self.coverage(input, &cases, false);
        for span in coverage.unreachable {
            self.error(8120, span, "this case is never taken: earlier cases cover it, or nothing matches it");
        }
        coverage.is_exhaustive
    }

    pub(super) fn bind_goto_case(&mut self, value: Option<&'a syntax::Expr>, span: Span) -> StmtKind {
        let Some(switch) =
            self.surroundings.jumps.switches.last().filter(|switch| switch.function == self.context.function)
        else {
            return self.failed_jump(153, span, "'goto case' and 'goto default' can stand only in a switch statement");
        };
        let (input, default) = (switch.input.clone(), switch.default);
        let label = match value {
            None => default,
            Some(value) => match constant_key(&self.bind_goto_constant(value, &input)) {
                Some(key) => {
                    self.surroundings.jumps.switches.last().and_then(|switch| switch.constants.get(&key).copied())
                }
                None => return StmtKind::Throw(Some(error_expr(span))),
            },
        };
        match label {
            Some(label) => self.jump_to(label, span),
            None => self.failed_jump(159, span, "this switch has no such label"),
        }
    }

    fn bind_goto_constant(&mut self, value: &'a syntax::Expr, input: &Type) -> Pattern {
        let mut operand = self.bind_operand(value);
        // Unlike a label, a `goto case` may give a constant that only a cast converts.
        if operand.constant().is_some() && !self.converts(&operand, input) && self.converts_explicitly(&operand, input)
        {
            operand = self.convert_explicitly(operand, input).into();
        }
        self.constant_pattern(operand, input).pattern
    }
}

fn is_constant(statement: &syntax::Stmt) -> bool {
    matches!(statement.kind, Syntax::Const(_))
}

/// The one value that a pattern matches, if it is a constant.
fn constant_key(pattern: &Pattern) -> Option<(Type, ValueKey)> {
    match &pattern.kind {
        PatternKind::Null => Some((Type::OBJECT, ValueKey::Null)),
        PatternKind::Compare(BinaryOperator::Equal, value) => Some((value.ty.clone(), ValueKey::of(value.constant()?))),
        PatternKind::Type { then, .. } if matches!(then.kind, PatternKind::Compare(..)) => constant_key(then),
        _ => None,
    }
}
