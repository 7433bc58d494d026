//! Finds which variables each function captures, and where each of them has to live.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::bound::FunctionId;
use crate::lowering::Unit;
use crate::lowering::tree::{Function, Kind, Node, Variable};
use crate::syntax::with_stack;

/// A scope with more captured variables is captured as a whole, which keeps the analysis linear.
const MAX_TRACKED_PER_SCOPE: usize = 128;

/// Numbers the scopes of a body, each after those around it.
pub(super) type ScopeId = usize;

pub(super) struct Captures {
    /// By id. `this` is not among them.
    pub variables: BTreeMap<u32, Captured>,
    pub functions: FxHashMap<FunctionId, Needs>,
    /// The function that holds each scope.
    pub scopes: Vec<FunctionId>,
}

pub(super) struct Captured {
    pub variable: Variable,
    pub scope: ScopeId,
    /// Whether a function that can outlive the variable's frame captures it.
    pub is_on_heap: bool,
    /// Whether its scope is captured as a whole. One variable then stands for all in each function's needs.
    pub is_grouped: bool,
    /// Whether only assignments of the function that declares it change it, and so none while that function calls.
    pub is_steady: bool,
}

#[derive(Default)]
pub(super) struct Needs {
    /// What the function captures, itself or for the functions that it holds or calls. It may include `this`.
    pub variables: BTreeSet<u32>,
    /// Whether it becomes a delegate or a state machine.
    pub escapes: bool,
    /// The functions that hold or call it.
    users: FxHashSet<FunctionId>,
}

impl Captures {
    pub fn of(unit: &Unit, functions: &[(Function, Node)]) -> Self {
        let mut finder = Finder { unit, current: FunctionId::ROOT, found: Found::default() };
        for (function, body) in functions {
            finder.current = function.id;
            finder.found.outermost.insert(function.id, finder.found.scopes.len());
            let needs = finder.found.functions.entry(function.id).or_default();
            needs.escapes |= function.resumable.is_some();
            needs.users.extend(unit.body.signature(function.id).parent);
            finder.visit(body, false);
        }
        let groups = finder.group();
        finder.propagate();
        finder.classify(&groups)
    }
}

#[derive(Default)]
struct Found {
    functions: FxHashMap<FunctionId, Needs>,
    scopes: Vec<FunctionId>,
    outermost: FxHashMap<FunctionId, ScopeId>,
    declared: FxHashMap<u32, ScopeId>,
    captured: FxHashSet<Variable>,
    unsteady: FxHashSet<u32>,
    /// Those that expression trees capture.
    quoted: Vec<u32>,
}

struct Finder<'f, 'a> {
    unit: &'f Unit<'a>,
    current: FunctionId,
    found: Found,
}

impl Finder<'_, '_> {
    /// The function that declares a variable; `None` for a temporary.
    fn owner(&self, id: u32) -> Option<FunctionId> {
        if id == self.unit.this.id { Some(FunctionId::ROOT) } else { Some(self.unit.declaration(id)?.function) }
    }

    /// A filter runs before the frames above it are unwound, so its assignments can happen during a call.
    fn visit(&mut self, node: &Node, in_filter: bool) {
        match &node.kind {
            Kind::Scope(variables) => {
                let scope = self.found.scopes.len();
                self.found.scopes.push(self.current);
                self.found.declared.extend(variables.iter().map(|variable| (variable.id, scope)));
            }
            Kind::CallFunction(callee, _) | Kind::FunctionDelegate(callee, ..) => {
                let needs = self.found.functions.entry(*callee).or_default();
                needs.escapes |= matches!(node.kind, Kind::FunctionDelegate(..));
                needs.users.insert(self.current);
            }
            Kind::Load(variable) => self.record_use(variable, |_| false),
            Kind::Store(variable) => self.record_use(variable, |is_captured| is_captured || in_filter),
            Kind::Quoted(variable) => {
                self.record_use(variable, |_| true);
                self.found.captured.insert(variable.clone());
                self.found.quoted.push(variable.id);
            }
            Kind::Address(variable) => self.record_use(variable, |_| true),
            _ => {}
        }
        let has_filter = matches!(node.kind, Kind::Catch { .. }) && node.operands.len() == 2;
        for (index, operand) in node.operands.iter().enumerate() {
            with_stack(|| self.visit(operand, in_filter || has_filter && index == 0));
        }
    }

    fn record_use(&mut self, variable: &Variable, unsettles: impl Fn(bool) -> bool) {
        let Some(owner) = self.owner(variable.id) else { return };
        let is_captured = owner != self.current;
        if is_captured {
            self.found.captured.insert(variable.clone());
            self.found.functions.entry(self.current).or_default().variables.insert(variable.id);
        }
        if unsettles(is_captured) {
            self.found.unsteady.insert(variable.id);
        }
    }

    fn propagate(&mut self) {
        let pairs = |(id, needs): (&FunctionId, &Needs)| {
            Vec::from_iter(needs.variables.iter().map(|variable| (*id, *variable)))
        };
        let mut pending: Vec<_> = self.found.functions.iter().flat_map(pairs).collect();
        while let Some((function, variable)) = pending.pop() {
            let owner = self.owner(variable);
            let users = Vec::from_iter(self.found.functions[&function].users.iter().copied());
            for user in users.into_iter().filter(|&user| Some(user) != owner) {
                if self.found.functions.entry(user).or_default().variables.insert(variable) {
                    pending.push((user, variable));
                }
            }
        }
    }

    fn scope_of(&self, variable: u32) -> Option<ScopeId> {
        let function = self.unit.declaration(variable)?.function;
        Some(self.found.declared.get(&variable).copied().unwrap_or(self.found.outermost[&function]))
    }

    /// Returns, for each variable of a crowded scope, the one that stands for it.
    fn group(&mut self) -> FxHashMap<u32, u32> {
        let captured =
            self.found.captured.iter().filter_map(|variable| Some((self.scope_of(variable.id)?, variable.id)));
        let mut by_scope: Vec<_> = captured.collect();
        by_scope.sort_unstable();
        let crowded = by_scope.chunk_by(|one, next| one.0 == next.0).filter(|all| all.len() > MAX_TRACKED_PER_SCOPE);
        let groups: FxHashMap<_, _> = crowded.flat_map(|all| all.iter().map(|(_, id)| (*id, all[0].1))).collect();
        for needs in self.found.functions.values_mut() {
            needs.variables = needs.variables.iter().map(|id| *groups.get(id).unwrap_or(id)).collect();
        }
        groups
    }

    fn classify(self, groups: &FxHashMap<u32, u32>) -> Captures {
        let escaping = self.found.functions.values().filter(|needs| needs.escapes);
        let quoted = self.found.quoted.iter().map(|id| groups.get(id).unwrap_or(id));
        let on_heap: FxHashSet<_> = escaping.flat_map(|needs| &needs.variables).chain(quoted).collect();
        let describe = |variable: &Variable| {
            let (id, group) = (variable.id, groups.get(&variable.id));
            let captured = Captured {
                variable: variable.clone(),
                scope: self.scope_of(id)?,
                is_on_heap: on_heap.contains(group.unwrap_or(&id)),
                is_grouped: group.is_some(),
                is_steady: !self.found.unsteady.contains(&id),
            };
            Some((id, captured))
        };
        let variables = self.found.captured.iter().filter_map(describe).collect();
        Captures { variables, functions: self.found.functions, scopes: self.found.scopes }
    }
}
