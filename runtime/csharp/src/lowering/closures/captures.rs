//! Finds which variables each function captures, and where each of them has to live.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::bound::FunctionId;
use crate::lowering::Unit;
use crate::lowering::tree::{Function, Kind, Node, Variable};
use crate::syntax::with_stack;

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
        finder.propagate();
        finder.classify()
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
        let pairs = |(id, needs): (&FunctionId, &Needs)| Vec::from_iter(needs.variables.iter().map(|variable| (*id, *variable)));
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

    fn classify(self) -> Captures {
        let Found { functions, scopes, outermost, declared, captured, unsteady } = self.found;
        let escaping = functions.values().filter(|needs| needs.escapes);
        let on_heap: FxHashSet<_> = escaping.flat_map(|needs| &needs.variables).collect();
        let describe = |variable: Variable| {
            let (id, function) = (variable.id, self.unit.declaration(variable.id)?.function);
            let scope = declared.get(&id).copied().unwrap_or(outermost[&function]);
            Some((id, Captured { variable, scope, is_on_heap: on_heap.contains(&id), is_steady: !unsteady.contains(&id) }))
        };
        Captures { variables: captured.into_iter().filter_map(describe).collect(), functions, scopes }
    }
}
