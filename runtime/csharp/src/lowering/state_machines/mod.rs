//! Turns iterators and async functions into state machines.
//!
//! The function's own method only makes the machine and gives it the arguments. The body becomes its `MoveNext`, and
//! the variables that survive a suspension become its fields.

mod handlers;
mod iterators;
mod liveness;
mod references;
mod resumption;
mod tasks;

use claret_il::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::resumption::Suspension;
use super::Unit;
use super::spilling::store_field;
use super::synthesis::Class;
use super::tree::{Kind, Node, Resumable, Routine, Variable};
use crate::bound::FunctionId;
use crate::symbols::Scope;

/// The state while the body runs, and after it has ended. It starts at 0, and suspensions count from 1.
const RUNNING: i32 = -1;

/// Replaces a routine's body with the code that starts its state machine.
pub(super) fn convert(unit: &mut Unit, function: FunctionId, resumable: &Resumable, routine: &mut Routine) {
    let scope = unit.scope(function);
    let mut body = routine.body.take();
    let arguments = arguments(unit, routine, &mut body);
    handlers::extract_handlers(unit, &mut body);
    let Some(mut survivors) = references::storable_survivors(unit, &scope, &mut body) else { return };
    if unit.debug {
        body.visit(&mut |node| survivors.extend(named_storable_variables(&scope, node)));
    }
    let source = Source { function, scope, arguments, survivors, body };
    routine.body = match &resumable.disposing {
        Some(disposing) => iterators::convert(unit, source, disposing),
        None => tasks::convert(unit, source),
    };
    unit.classes.flush();
}

/// A function that is ready to become a state machine.
struct Source<'a> {
    function: FunctionId,
    scope: Scope<'a>,
    /// Those that the body uses, each with its first value.
    arguments: Vec<(Variable, Node)>,
    survivors: Vec<Variable>,
    body: Node,
}

/// A struct's machine works on a copy of `this`.
fn arguments(unit: &mut Unit, routine: &Routine, body: &mut Node) -> Vec<(Variable, Node)> {
    let mut used = FxHashSet::default();
    body.visit(&mut |node| used.extend(node.variable().map(|variable| variable.id)));
    let pass = |argument: &Variable| {
        let Type::ByRef(target) = &argument.ty else { return (argument.clone(), argument.load()) };
        let copy = unit.temporary((**target).clone());
        body.rewrite(&mut |node| {
            if node.variable() == Some(argument) {
                *node = copy.address();
            }
        });
        (copy, argument.load().dereferenced())
    };
    routine.arguments.iter().filter(|argument| used.contains(&argument.id)).map(pass).collect()
}

/// Debug code keeps these alive to the end of their scope.
fn named_storable_variables(scope: &Scope, node: &Node) -> Vec<Variable> {
    let Kind::Scope(variables) = &node.kind else { return Vec::new() };
    variables.iter().filter(|variable| references::is_storable(scope, variable)).cloned().collect()
}

/// A state machine's type, as its `MoveNext` sees it.
struct Machine {
    class: Class,
    this: Variable,
    state: FieldRef,
}

impl Machine {
    fn add_class(unit: &mut Unit, function: FunctionId, base: Type) -> Class {
        let signature = unit.body.signature(function);
        let member = &unit.symbols.method_def(unit.method).name;
        let name = if function == FunctionId::ROOT {
            format!("<{member}>d__")
        } else {
            format!("<<{member}>{}>d__", signature.name)
        };
        unit.classes.add(&name, base, &signature.generics)
    }

    fn get(&self, field: &FieldRef, ty: &Type) -> Node {
        self.this.load().load_field(field, ty)
    }

    fn set(&self, field: &FieldRef, value: Node) -> Node {
        self.this.load().store_field(field, value)
    }

    /// Moves each variable to a field: the given one, or a new one if it survives a suspension.
    fn hoist(&self, unit: &mut Unit, body: &mut Node, mut fields: FxHashMap<u32, FieldRef>, survivors: &[Variable]) {
        for variable in survivors {
            fields.entry(variable.id).or_insert_with(|| unit.add_field_for(&self.class, variable));
        }
        body.rewrite(&mut |node| {
            let Some(field) = node.variable().and_then(|variable| fields.get(&variable.id)) else { return };
            match node.operands.pop() {
                Some(value) => *node = store_field(unit, self.this.load(), field, value),
                None => node.move_to_field(self.this.load(), field),
            }
        });
    }

    /// Adds an instance method that takes no arguments but `parameters`, with the signature of `model`.
    fn add_method(
        &self,
        unit: &mut Unit,
        model: &MethodRef,
        overrides: bool,
        parameters: &[Variable],
        body: Node,
    ) -> MethodRef {
        let definition = unit.symbols.method_def(model.id);
        let flags = if overrides { MemberFlags::VIRTUAL | MemberFlags::OVERRIDE } else { MemberFlags::empty() };
        let localized = MethodRef { type_args: model.type_args.map(|ty| self.class.localize(ty)), ..model.clone() };
        let method = MethodDef {
            params: definition.params.clone(),
            returns: model.instantiate(&definition.returns),
            overrides: overrides.then_some(localized),
            ..MethodDef::new(self.class.id, definition.name.clone(), flags)
        };
        let method = unit.classes.add_method(&self.class, method);
        let arguments = [std::slice::from_ref(&self.this), parameters].concat();
        unit.routines.push(Routine { method, arguments, body, lifted: self.class.lifted });
        MethodRef {
            id: method,
            type_args: self.class.ty.args().map(|ty| self.class.localize(ty)),
            method_args: TypeArgs::EMPTY,
        }
    }
}

/// Keeps awaiters while a machine is suspended, in one field for each type.
#[derive(Default)]
struct Awaiters(FxHashMap<Type, FieldRef>);

impl Awaiters {
    /// `schedule` is given the name of the builder's method that suits the awaiter, and leaves `MoveNext`.
    fn suspend(
        &mut self,
        unit: &mut Unit,
        scope: &Scope,
        machine: &Machine,
        awaiter: &Variable,
        schedule: impl FnOnce(&str) -> Node,
    ) -> Suspension {
        let ty = &awaiter.ty;
        let field = self.0.entry(ty.clone()).or_insert_with(|| unit.add_field_for(&machine.class, awaiter));
        let is_critical = scope.is_subtype(ty, &unit.library.compiler_service("ICriticalNotifyCompletion", &[]));
        Suspension {
            prepare: machine.set(field, awaiter.load()),
            leave: schedule(if is_critical { "AwaitUnsafeOnCompleted" } else { "AwaitOnCompleted" }),
            resume: Node::sequence([
                awaiter.store(machine.get(field, ty)),
                machine.set(field, Node::default(ty.clone())),
            ]),
        }
    }
}

/// `try { body } catch (Exception e) { fail(e); return; }`.
fn catching_failure(unit: &mut Unit, body: Node, fail: impl FnOnce(Node) -> Node) -> Node {
    let class = Type::plain(core::EXCEPTION);
    let exception = unit.temporary(class.clone());
    Node::try_catch(body, class, exception.clone(), Node::sequence([fail(exception.load()), Node::returning(None)]))
}
