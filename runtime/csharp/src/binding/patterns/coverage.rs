//! Which cases of a switch can be taken, and whether one always is.
//!
//! The search asks one test, assumes each outcome in turn, and simplifies all the cases under it, until the first case
//! left is sure to match or none is left. That can take exponential time, so the work is limited in proportion to the
//! patterns; past the limit every case counts as reachable and the switch as not exhaustive, which is always safe.

use super::formulas::{Formula, Input, Question, Subject, Test, Translator};
use super::gaps::{Gap, Gaps, Trail};
use super::*;
use crate::budget::cost;

const WORK_PER_PATTERN: usize = 400;

pub struct Case<'p> {
    pattern: &'p Pattern,
    /// Whether a guard may turn down a value that matches.
    is_guarded: bool,
}

impl<'p> Case<'p> {
    pub fn new(pattern: &'p Pattern, guard: Option<&Expr>) -> Self {
        Self { pattern, is_guarded: guard.is_some_and(|guard| guard.constant() != Some(&Constant::Bool(true))) }
    }
}

#[derive(Default)]
pub struct Coverage {
    /// The patterns that no value reaches and matches.
    pub unreachable: Vec<Span>,
    pub is_exhaustive: bool,
    /// The most serious kind of value that no case takes, if that was asked for.
    pub gap: Option<Gap>,
}

/// A case by its index, and what is left of its pattern.
type Row = (usize, Formula);

impl Binder<'_> {
    pub(in crate::binding) fn coverage(&mut self, input: &Type, cases: &[Case], seeks_gap: bool) -> Coverage {
        if is_error(input) {
            return Coverage::default();
        }
        let mut translator = Translator::new(self);
        let input = Input { subject: Subject::default(), ty: input, is_length: false };
        let rows: Vec<Row> =
            cases.iter().map(|case| translator.translate(case.pattern, input)).enumerate().filter(can_match).collect();
        let mut work_left = translator.size * WORK_PER_PATTERN;
        let (mut is_reached, mut is_exhaustive) = (vec![false; cases.len()], true);
        let mut gaps = seeks_gap.then(|| Gaps::new(translator.into_compared_types()));
        let (mut held, mut most_held) = (rows.len(), 0);
        let mut pending = vec![(rows, Trail::default())];
        while let Some((mut rows, mut trail)) = pending.pop() {
            held -= rows.len();
            let matching = rows.iter().take_while(|(_, formula)| matches!(formula, Formula::Known(true))).count();
            let is_settled = rows.drain(..matching).any(|(case, _)| {
                is_reached[case] = true;
                !cases[case].is_guarded
            });
            trail.passed_guard |= matching > 0;
            let is_known = !is_exhaustive && gaps.as_ref().is_none_or(Gaps::is_settled);
            match choose_test(&rows) {
                _ if is_settled => {}
                None => {
                    is_exhaustive = false;
                    gaps.iter_mut().for_each(|gaps| gaps.note(&self.scope, trail));
                }
                // Nothing below could change the answer.
                Some(_) if is_known && rows.iter().all(|(case, _)| is_reached[*case]) => {}
                Some(_) if work_left == 0 || !self.symbols.budget.step() => return Coverage::default(),
                Some(test) => pending.extend([true, false].map(|outcome| {
                    let rows: Vec<Row> = rows
                        .iter()
                        .map(|(case, formula)| (*case, self.assume(formula, test, outcome, &mut work_left)))
                        .filter(can_match)
                        .collect();
                    held += rows.len();
                    self.symbols.budget.borrow(held.saturating_sub(most_held) * cost::CASE);
                    most_held = most_held.max(held);
                    (rows, gaps.as_mut().map_or(trail, |gaps| gaps.extend(trail, test, outcome)))
                })),
            }
        }
        let unreachable = cases.iter().zip(is_reached).filter(|(_, is_reached)| !is_reached);
        Coverage {
            unreachable: unreachable.map(|(case, _)| case.pattern.span).collect(),
            is_exhaustive,
            gap: gaps.and_then(Gaps::worst),
        }
    }

    /// What is left of a formula once a test is known to have an outcome.
    fn assume(&mut self, formula: &Formula, known: &Test, outcome: bool, work_left: &mut usize) -> Formula {
        *work_left = work_left.saturating_sub(1);
        match formula {
            Formula::Joined { is_all, parts } => with_stack(|| {
                Formula::join(*is_all, parts.iter().map(|part| self.assume(part, known, outcome, work_left)))
            }),
            Formula::Test(test, wanted) if test.subject == known.subject => {
                let implied = self.implied_answer(&known.question, outcome, &test.question);
                implied.map_or_else(|| formula.clone(), |answer| Formula::Known(answer == *wanted))
            }
            _ => formula.clone(),
        }
    }

    /// The answer to `asked` that follows from the outcome of another question about the same value.
    fn implied_answer(&mut self, known: &Question, outcome: bool, asked: &Question) -> Option<bool> {
        match (known, asked) {
            _ if known == asked => Some(outcome),
            (Question::Below(known, includes_known), Question::Below(asked, includes_asked)) => {
                (((known, includes_known) < (asked, includes_asked)) == outcome).then_some(outcome)
            }
            (Question::Is(known), Question::Is(asked)) if !outcome => {
                self.scope.is_subtype(asked, known).then_some(false)
            }
            (Question::Is(known), Question::Is(asked)) if self.scope.is_subtype(known, asked) => Some(true),
            (Question::Is(known), Question::Is(asked)) => {
                // At run time an `int[]` is also a `uint[]`.
                let is_array = |ty: &Type| matches!(ty, Type::Array(..));
                (!is_array(known) && !is_array(asked) && !self.may_be(known, asked)).then_some(false)
            }
            _ => None,
        }
    }
}

fn can_match((_, formula): &Row) -> bool {
    !matches!(formula, Formula::Known(false))
}

/// The first test of the first row. Among comparisons of one value it is the median, which halves a long switch.
fn choose_test(rows: &[Row]) -> Option<&Test> {
    let first = first_test(&rows.first()?.1)?;
    if let Question::Is(_) = first.question {
        return Some(first);
    }
    let alternatives = rows.iter().flat_map(|(_, formula)| match formula {
        Formula::Joined { is_all: false, parts } => parts.as_slice(),
        _ => std::slice::from_ref(formula),
    });
    let mut rivals: Vec<&Test> =
        alternatives.filter_map(first_test).filter(|test| test.subject == first.subject).collect();
    let middle = rivals.len() / 2;
    Some(rivals.select_nth_unstable_by_key(middle, |test| bound_of(test)).1)
}

fn bound_of(test: &Test) -> Option<&ValueKey> {
    match &test.question {
        Question::Below(bound, _) => Some(bound),
        Question::Is(_) => None,
    }
}

fn first_test(mut formula: &Formula) -> Option<&Test> {
    loop {
        match formula {
            Formula::Known(_) => return None,
            Formula::Test(test, _) => return Some(test),
            Formula::Joined { parts, .. } => formula = parts.first()?,
        }
    }
}
