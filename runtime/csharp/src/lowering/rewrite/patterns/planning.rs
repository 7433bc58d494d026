//! Merges the formulas of all cases into one graph of choices.
//!
//! A state is what remains of each case. Its choice takes the first step of the first case, and what that step shows
//! simplifies every case. Equal states share a choice. The graph can still grow exponentially, so past a budget the
//! cases are simply tried one after another.

use std::cell::Cell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::formulas::{Formula, Formulas, Step, StepId};
use super::intervals::IntegerSet;
use crate::budget::{Budget, cost};
use crate::lowering::tree::Variable;
use crate::syntax::with_stack;

/// How often planning may visit each step, on average.
const VISITS_PER_STEP: usize = 200;

pub(super) type ChoiceId = usize;

pub(super) enum Choice {
    Case(usize),
    NoMatch,
    Take {
        step: StepId,
        when_true: ChoiceId,
        when_false: ChoiceId,
    },
    /// Each interval runs from its number to that of the next. The first starts at the least value of the type.
    Split {
        value: Variable,
        intervals: Vec<(i128, ChoiceId)>,
    },
}

pub(super) struct Plan {
    pub choices: Vec<Choice>,
    pub start: ChoiceId,
}

/// The cases that can still match, each with what remains of its formula. Only the last can be certain.
type State = Vec<(usize, Formula)>;

impl Plan {
    pub fn of(formulas: &Formulas, budget: &Budget) -> Self {
        let planner = || Planner {
            steps: &formulas.steps,
            budget,
            choices: Vec::new(),
            known: FxHashMap::default(),
            pending: Vec::new(),
            visits: Cell::new(0),
        };
        planner().merged(&formulas.cases).unwrap_or_else(|| planner().in_turn(&formulas.cases))
    }
}

struct Planner<'p, 'a> {
    steps: &'p [Step<'a>],
    budget: &'p Budget,
    choices: Vec<Choice>,
    known: FxHashMap<State, ChoiceId>,
    pending: Vec<(ChoiceId, State)>,
    visits: Cell<usize>,
}

impl<'a> Planner<'_, 'a> {
    fn add(&mut self, choice: Choice) -> ChoiceId {
        self.choices.push(choice);
        self.choices.len() - 1
    }

    fn is_within_budget(&self) -> bool {
        self.visits.get() <= VISITS_PER_STEP * (self.steps.len() + 1) && !self.budget.is_spent()
    }

    fn merged(mut self, cases: &[Formula]) -> Option<Plan> {
        let all: State = cases.iter().cloned().enumerate().collect();
        let start = self.choice_after(all.iter(), &|_| None);
        while let Some((id, state)) = self.pending.pop() {
            self.choices[id] = self.decide(&state).filter(|_| self.is_within_budget())?;
        }
        Some(Plan { choices: self.choices, start })
    }

    /// The choice for some cases, once the outcomes of some steps are known.
    fn choice_after<'s>(
        &mut self,
        cases: impl Iterator<Item = &'s (usize, Formula)>,
        outcome: &dyn Fn(StepId) -> Option<bool>,
    ) -> ChoiceId {
        let mut state = State::new();
        for (case, formula) in cases {
            match self.simplify(formula, outcome) {
                Formula::Always(false) => {}
                Formula::Always(true) => {
                    state.push((*case, Formula::Always(true)));
                    break;
                }
                rest => state.push((*case, rest)),
            }
        }
        if let Some(&id) = self.known.get(&state) {
            return id;
        }
        let id = self.add(Choice::NoMatch);
        self.budget.borrow(state.len() * cost::CASE);
        self.known.insert(state.clone(), id);
        self.pending.push((id, state));
        id
    }

    fn simplify(&self, formula: &Formula, outcome: &dyn Fn(StepId) -> Option<bool>) -> Formula {
        self.visits.set(self.visits.get() + 1);
        with_stack(|| match formula {
            Formula::Always(value) => Formula::Always(*value),
            Formula::Step(step) => outcome(*step).map_or(Formula::Step(*step), Formula::Always),
            Formula::Not(inner) => self.simplify(inner, outcome).negated(),
            Formula::Chain { decisive, parts } => {
                Formula::chain(*decisive, parts.iter().map(|part| self.simplify(part, outcome)))
            }
        })
    }

    fn decide(&mut self, state: &State) -> Option<Choice> {
        let Some((case, formula)) = state.first() else { return Some(Choice::NoMatch) };
        let Some(step) = first_step(formula) else { return Some(Choice::Case(*case)) };
        let steps = self.steps;
        if let Step::Within(value, _, domain) = &steps[step] {
            return self.split(state, value, domain);
        }
        let mut after = |passed: bool| {
            let outcome =
                |other: StepId| if other == step { Some(passed) } else { implied(&steps[step], passed, &steps[other]) };
            self.choice_after(state.iter(), &outcome)
        };
        let when_true = after(true);
        Some(Choice::Take {
            step,
            when_true,
            when_false: if can_fail(&steps[step]) { after(false) } else { when_true },
        })
    }

    /// Cuts a value's domain wherever a test on it changes its outcome, so that one choice settles all such tests.
    fn split(&mut self, state: &State, value: &Variable, domain: &Range<i128>) -> Option<Choice> {
        let steps = self.steps;
        let set_of = |step: StepId| match &steps[step] {
            Step::Within(tested, set, _) if tested == value => Some(set),
            _ => None,
        };
        let mut sets = Vec::new();
        state.iter().for_each(|(_, formula)| each_step(formula, &mut |step| sets.extend(set_of(step))));
        let starts = cuts(sets, domain);

        let mut candidates = vec![Vec::new(); starts.len()];
        let everything = IntegerSet::union([domain.clone()]);
        for case in state {
            for range in required_steps(&case.1).find_map(set_of).unwrap_or(&everything).ranges() {
                let [first, end] = [range.start, range.end].map(|bound| starts.partition_point(|&start| start < bound));
                self.visits.set(self.visits.get() + end - first);
                candidates[first..end].iter_mut().for_each(|cases| cases.push(case));
            }
            self.is_within_budget().then_some(())?;
        }
        let mut intervals = Vec::with_capacity(starts.len());
        for (start, cases) in starts.into_iter().zip(candidates) {
            intervals.push((start, self.choice_after(cases.into_iter(), &|step| Some(set_of(step)?.contains(start)))));
            self.is_within_budget().then_some(())?;
        }
        Some(Choice::Split { value: value.clone(), intervals })
    }

    fn in_turn(mut self, cases: &[Formula]) -> Plan {
        let mut start = self.add(Choice::NoMatch);
        for (index, formula) in cases.iter().enumerate().rev() {
            let matched = self.add(Choice::Case(index));
            start = self.evaluate(formula, matched, start);
        }
        Plan { choices: self.choices, start }
    }

    fn evaluate(&mut self, formula: &Formula, when_true: ChoiceId, when_false: ChoiceId) -> ChoiceId {
        let next = |passed| if passed { when_true } else { when_false };
        with_stack(|| match formula {
            Formula::Always(value) => next(*value),
            Formula::Not(inner) => self.evaluate(inner, when_false, when_true),
            Formula::Chain { decisive, parts } => parts.iter().rev().fold(next(!decisive), |rest, part| {
                if *decisive { self.evaluate(part, when_true, rest) } else { self.evaluate(part, rest, when_false) }
            }),
            Formula::Step(step) => self.add(match &self.steps[*step] {
                Step::Within(value, set, domain) => {
                    let intervals = cuts([set], domain).into_iter().map(|start| (start, next(set.contains(start))));
                    Choice::Split { value: value.clone(), intervals: intervals.collect() }
                }
                other => Choice::Take { step: *step, when_true, when_false: next(!can_fail(other)) },
            }),
        })
    }
}

/// The start of a domain, and each place in it where one of the sets starts or ends.
fn cuts<'s>(sets: impl IntoIterator<Item = &'s IntegerSet>, domain: &Range<i128>) -> Vec<i128> {
    let bounds = sets.into_iter().flat_map(IntegerSet::ranges).flat_map(|range| [range.start, range.end]);
    let mut starts: Vec<_> = bounds.filter(|bound| domain.contains(bound)).chain([domain.start]).collect();
    starts.sort_unstable();
    starts.dedup();
    starts
}

fn first_step(mut formula: &Formula) -> Option<StepId> {
    loop {
        formula = match formula {
            Formula::Always(_) => return None,
            Formula::Step(step) => return Some(*step),
            Formula::Not(inner) => inner,
            Formula::Chain { parts, .. } => &parts[0],
        };
    }
}

fn each_step(formula: &Formula, visit: &mut impl FnMut(StepId)) {
    with_stack(|| match formula {
        Formula::Always(_) => {}
        Formula::Step(step) => visit(*step),
        Formula::Not(inner) => each_step(inner, visit),
        Formula::Chain { parts, .. } => parts.iter().for_each(|part| each_step(part, visit)),
    });
}

/// Steps that must pass for a formula to hold.
fn required_steps(formula: &Formula) -> impl Iterator<Item = StepId> {
    let parts = match formula {
        Formula::Chain { decisive: false, parts } => parts,
        _ => std::slice::from_ref(formula),
    };
    parts.iter().filter_map(|part| if let Formula::Step(step) = part { Some(*step) } else { None })
}

fn can_fail(step: &Step) -> bool {
    !matches!(step, Step::Bind(..) | Step::TryCast { .. } | Step::Cast { .. } | Step::Read { .. })
}

/// What the outcome of one step says of another.
fn implied(taken: &Step, passed: bool, other: &Step) -> Option<bool> {
    use Step::*;
    match (taken, other) {
        (NotNull(value), NotNull(same)) if value == same => Some(passed),
        (NotNull(value), HasType(same, _)) if value == same && !passed => Some(false),
        (HasType(value, _), NotNull(same)) if value == same && passed => Some(true),
        (HasType(value, ty), HasType(same, other)) if value == same && ty == other => Some(passed),
        (HasType(value, ty), HasType(same, other)) if value == same && passed => {
            (ty.primitive().is_some() && other.primitive().is_some()).then_some(false)
        }
        (TryCast { output, .. }, TryCast { output: same, .. })
        | (Cast { output, .. }, Cast { output: same, .. })
        | (Read { output, .. }, Read { output: same, .. }) => (output == same).then_some(true),
        _ => None,
    }
}
