//! `is`, and `switch` statements and expressions.
//!
//! The patterns of all cases become [`formulas`] over shared steps. [`planning`] merges those into one graph of
//! choices, in which no path takes a step twice, and this module writes the graph out, with [`dispatch`] for its
//! many-way choices.

mod dispatch;
mod formulas;
mod intervals;
mod planning;
mod steps;
mod texts;

use claret_il::{Op, Type};
use rustc_hash::FxHashMap;

use self::formulas::{Case, Formulas, Step, StepId};
use self::planning::{Choice, ChoiceId, Plan};
use super::{Rewriter, line};
use crate::bound::{Expr, Pattern, Switch, SwitchArm};
use crate::lowering::library::as_reference;
use crate::lowering::tree::{Kind, Label, Node, Variable};

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn is_pattern(&mut self, operand: &'a Expr, pattern: &'a Pattern) -> Node {
        let (when_true, when_false) = (self.unit.label(), self.unit.label());
        let mut code = Vec::new();
        self.choose(operand, &[Case { pattern, guard: None, target: when_true }], when_false, &mut code);
        Node::new(Kind::Decision { when_true, when_false }, [Node::sequence(code)], Type::BOOL)
    }

    pub(super) fn switch_statement(&mut self, switch: &'a Switch) -> Node {
        let mut otherwise = Label::from(switch.break_label);
        let mut cases = Vec::new();
        for section in &switch.sections {
            for case in &section.cases {
                match &case.pattern {
                    Some(pattern) => {
                        cases.push(Case { pattern, guard: case.guard.as_ref(), target: section.label.into() })
                    }
                    None => otherwise = section.label.into(),
                }
            }
        }
        let mut code = Vec::new();
        self.choose(&switch.operand, &cases, otherwise, &mut code);
        for section in &switch.sections {
            code.extend([Label::from(section.label).place(), self.statements(&section.statements)]);
        }
        code.push(Label::from(switch.break_label).place());
        Node::scope(self.variables(&switch.locals), Node::sequence(code))
    }

    pub(super) fn switch_expression(&mut self, operand: &'a Expr, arms: &'a [SwitchArm], ty: Type) -> Node {
        let (unmatched, end, result) = (self.unit.label(), self.unit.label(), self.unit.temporary(ty));
        let case_of =
            |arm: &'a SwitchArm| Case { pattern: &arm.pattern, guard: arm.guard.as_ref(), target: self.unit.label() };
        let cases: Vec<_> = arms.iter().map(case_of).collect();
        let mut code = Vec::new();
        let (input, can_fail) = self.choose(operand, &cases, unmatched, &mut code);
        for (arm, case) in arms.iter().zip(&cases) {
            code.extend([case.target.place(), line(arm.value.span), result.store(self.value(&arm.value)), end.goto()]);
        }
        if can_fail {
            code.extend([unmatched.place(), line(operand.span), self.throw_unmatched(&input)]);
        }
        code.extend([end.place(), line(operand.span), result.load()]);
        Node::scope(arms.iter().flat_map(|arm| self.variables(&arm.locals)).collect(), Node::sequence(code))
    }

    fn throw_unmatched(&mut self, input: &Variable) -> Node {
        let shown =
            (!self.scope.is_ref_struct(&input.ty)).then(|| as_reference(&self.scope, input.load()).typed(Type::OBJECT));
        let class = self.library.compiler_service("SwitchExpressionException", &[]);
        Node::action(Op::Throw, [self.library.construct(class, Vec::from_iter(shown))])
    }

    /// Adds code that jumps to the first case that matches. Returns the variable that holds the operand, and whether
    /// `otherwise` can be reached.
    fn choose(
        &mut self,
        operand: &'a Expr,
        cases: &[Case<'a>],
        otherwise: Label,
        code: &mut Vec<Node>,
    ) -> (Variable, bool) {
        let value = self.value(operand);
        let input = self.unit.hold(value, code);
        let formulas = Formulas::of(self, &input, cases);
        let plan = Plan::of(&formulas, &self.scope.symbols.budget);
        let label_of = |choice: &Choice| match choice {
            Choice::Case(index) => cases[*index].target,
            Choice::NoMatch => otherwise,
            _ => self.unit.label(),
        };
        let labels = plan.choices.iter().map(label_of).collect();
        let mut writer = Writer { rewriter: self, formulas: &formulas, labels, guards: FxHashMap::default(), code };
        let can_fail = writer.write(&plan);
        (input, can_fail)
    }
}

/// Writes a plan out as code.
struct Writer<'w, 'r, 'a> {
    rewriter: &'w mut Rewriter<'r, 'a>,
    formulas: &'w Formulas<'a>,
    /// One for each choice.
    labels: Vec<Label>,
    /// For each guard, the choices that evaluate it.
    guards: FxHashMap<StepId, Vec<GuardUse>>,
    code: &'w mut Vec<Node>,
}

struct GuardUse {
    entry: Label,
    when_true: Label,
    when_false: Label,
}

impl Writer<'_, '_, '_> {
    /// Returns whether no case may match.
    fn write(&mut self, plan: &Plan) -> bool {
        let mut is_written = vec![false; plan.choices.len()];
        let (mut pending, mut can_fail) = (vec![plan.start], false);
        self.code.push(self.labels[plan.start].goto());
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_written[id], true) {
                can_fail |= matches!(plan.choices[id], Choice::NoMatch);
                self.write_choice(id, &plan.choices[id], &mut pending);
            }
        }
        let mut guards: Vec<_> = self.guards.drain().collect();
        guards.sort_by_key(|(step, _)| *step);
        guards.into_iter().for_each(|(step, uses)| self.write_guard(step, &uses));
        can_fail
    }

    fn write_choice(&mut self, id: ChoiceId, choice: &Choice, pending: &mut Vec<ChoiceId>) {
        let entry = self.labels[id];
        match *choice {
            Choice::Case(_) | Choice::NoMatch => {}
            Choice::Take { step, when_true, when_false } => {
                pending.extend([when_false, when_true]);
                let [when_true, when_false] = [when_true, when_false].map(|next| self.labels[next]);
                if let Step::Guard(_) = self.formulas.steps[step] {
                    return self.guards.entry(step).or_default().push(GuardUse { entry, when_true, when_false });
                }
                let node = self.rewriter.step(&self.formulas.steps[step]);
                let node = if node.ty == Type::VOID { node } else { when_false.goto_unless(node) };
                self.code.extend([entry.place(), node, when_true.goto()]);
            }
            Choice::Split { ref value, ref intervals } => {
                pending.extend(intervals.iter().rev().map(|(_, next)| *next));
                let intervals: Vec<_> = intervals.iter().map(|&(start, next)| (start, self.labels[next])).collect();
                self.code.push(entry.place());
                self.rewriter.dispatch(value, &intervals, &self.formulas.texts, self.code);
            }
        }
    }

    /// A guard may hold lambdas and labels, so it is written once. If several choices need it, each leaves a number
    /// that says where to go on when it fails.
    fn write_guard(&mut self, step: StepId, uses: &[GuardUse]) {
        let unit = &mut *self.rewriter.unit;
        let (start, caller) = (unit.label(), unit.temporary(Type::I32));
        let (last, others) = uses.split_last().expect("a guard is listed by a use");
        for (used, number) in uses.iter().zip(0..) {
            self.code.push(used.entry.place());
            if !others.is_empty() {
                self.code.extend([caller.store(Node::int(number)), start.goto()]);
            }
        }
        let guard = self.rewriter.step(&self.formulas.steps[step]);
        self.code.extend([start.place(), last.when_true.goto_if(guard)]);
        if !others.is_empty() {
            let returns = others.iter().map(|used| used.when_false).collect();
            self.code.push(Node::statement(Kind::Table(returns), [caller.load()]));
        }
        self.code.push(last.when_false.goto());
    }
}
