//! Iterators and async iterators. The machine derives from a class of the core library, such as
//! `GeneratedEnumerable<T>`, which implements the interfaces; it adds only `MoveNext`, and `Copy` to start afresh.

use claret_il::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::resumption::{Resumption, Suspension};
use super::{Awaiters, Machine, Source, catching_failure};
use crate::bound::Signature;
use crate::lowering::Unit;
use crate::lowering::library::Dispatch;
use crate::lowering::synthesis::instantiate;
use crate::lowering::tree::{Kind, Node, Variable};
use crate::symbols::Scope;

pub(super) fn convert<'a>(unit: &mut Unit<'a>, source: Source<'a>, disposing: &Variable) -> Node {
    let Source { function, scope, arguments, mut survivors, mut body } = source;
    let signature = unit.body.signature(function);
    let is_enumerable = signature.returns.id().is_some_and(|id| scope.type_def(id).name.ends_with("Enumerable"));
    let base = base_class(unit, signature, is_enumerable);
    let class = Machine::add_class(unit, function, base.clone());
    let constructor = unit.classes.add_constructor(&class, &base);
    let machine = Machine { this: unit.temporary(class.ty.clone()), state: unit.library.field(&base, "state"), class };
    let iterator = IteratorMachine { scope, base, machine };
    let machine = &iterator.machine;

    let fields: Vec<_> = arguments.iter().map(|(argument, _)| unit.add_field_for(&machine.class, argument)).collect();
    let mut given = FxHashMap::from_iter([(disposing.id, unit.library.field(&iterator.base, "disposing"))]);
    let (changed, mut start) = (changed_variables(&body), Vec::new());
    for ((argument, _), field) in arguments.iter().zip(&fields) {
        // Each enumeration starts from the arguments of the call, so one that changes has a working copy.
        let mut first = machine.get(field, &argument.ty);
        if is_enumerable && takes_enumerator_token(unit, signature, argument) {
            first = iterator.call(unit, "LinkCancellation", vec![first]);
        } else if !(is_enumerable && changed.contains(&argument.id)) {
            given.insert(argument.id, field.clone());
            continue;
        }
        start.push(argument.store(first));
        survivors.push(argument.clone());
    }
    body = body.after(start);
    machine.hoist(unit, &mut body, given, &survivors);
    let move_next =
        if signature.is_async { iterator.move_next_async(unit, body) } else { iterator.move_next(unit, body) };
    machine.add_method(unit, &unit.library.named(&iterator.base, "MoveNext", 0), true, &[], move_next);

    let create = |unit: &mut Unit, values: Vec<Node>| {
        let mut code = Vec::new();
        let instance = unit.hold(instantiate(&machine.class, constructor), &mut code);
        code.extend(fields.iter().zip(values).map(|(field, value)| instance.load().store_field(field, value)));
        Node::returning(Some(instance.load())).after(code)
    };
    if is_enumerable {
        let copy = create(
            unit,
            fields.iter().zip(&arguments).map(|(field, (argument, _))| machine.get(field, &argument.ty)).collect(),
        );
        machine.add_method(unit, &unit.library.named(&iterator.base, "Copy", 0), true, &[], copy);
    }
    create(unit, arguments.into_iter().map(|(_, value)| value).collect())
}

fn base_class(unit: &Unit, signature: &Signature, is_enumerable: bool) -> Type {
    let name = match (signature.is_async, is_enumerable) {
        (false, false) => "GeneratedEnumerator",
        (false, true) => "GeneratedEnumerable",
        (true, false) => "GeneratedAsyncEnumerator",
        (true, true) => "GeneratedAsyncEnumerable",
    };
    unit.library.compiler_service(name, signature.yields.as_slice())
}

fn changed_variables(body: &Node) -> FxHashSet<u32> {
    let mut changed = FxHashSet::default();
    body.visit(&mut |node| {
        if let Kind::Store(variable) | Kind::Address(variable) = &node.kind {
            changed.insert(variable.id);
        }
    });
    changed
}

fn takes_enumerator_token(unit: &Unit, signature: &Signature, argument: &Variable) -> bool {
    let declared =
        unit.declaration(argument.id).and_then(|local| signature.params.iter().find(|param| param.name == local.name));
    signature.is_async
        && unit.symbols.is_named(&argument.ty, "System.Threading.CancellationToken")
        && declared
            .is_some_and(|param| unit.library.compiler_attribute(&param.attributes, "EnumeratorCancellation").is_some())
}

struct IteratorMachine<'a> {
    scope: Scope<'a>,
    base: Type,
    machine: Machine,
}

impl<'a> IteratorMachine<'a> {
    fn call(&self, unit: &Unit, name: &str, mut arguments: Vec<Node>) -> Node {
        let method = unit.library.named(&self.base, name, arguments.len());
        arguments.insert(0, self.machine.this.load());
        unit.library.invoke(Dispatch::Direct, method, arguments)
    }

    fn yielding(&self, unit: &mut Unit, mut node: Node, leave: Node) -> Suspension {
        // The value may hold places to resume at, where the stack must be empty.
        let mut effects = Vec::new();
        let value = unit.keep(node.operands[0].take(), &mut effects);
        let prepare = self.machine.set(&unit.library.field(&self.base, "current"), value).after(effects);
        Suspension { prepare, leave, resume: Node::nothing() }
    }

    fn move_next(&self, unit: &mut Unit<'a>, body: Node) -> Node {
        let report = |has_next| Node::returning(Some(Node::bool(has_next)));
        let suspend = &mut |unit: &mut Unit<'a>, node| self.yielding(unit, node, report(true));
        Node::sequence([Resumption::convert(unit, &self.machine, body, Some(report(false)), suspend), report(false)])
    }

    /// The consumer hears of an element only outside the `try`, since its own code may run there and then.
    fn move_next_async(&self, unit: &mut Unit<'a>, body: Node) -> Node {
        let (library, yielded, mut awaiters) = (unit.library, unit.label(), Awaiters::default());
        let body = Resumption::convert(unit, &self.machine, body, None, &mut |unit, node| {
            let Kind::Await(awaiter) = &node.kind else { return self.yielding(unit, node, yielded.goto()) };
            awaiters.suspend(unit, &self.scope, &self.machine, awaiter, |name| {
                let method = MethodRef {
                    method_args: TypeArgs::from_iter([awaiter.ty.clone()]),
                    ..library.named(&self.base, name, 1)
                };
                Node::sequence([
                    library.call(method, [self.machine.this.load(), awaiter.address()]),
                    Node::returning(None),
                ])
            })
        });
        let fail = library.named(&self.base, "ReportFailure", 1);
        Node::sequence([
            catching_failure(unit, body, |exception| library.call(fail, [self.machine.this.load(), exception])),
            self.call(unit, "ReportEnd", Vec::new()),
            Node::returning(None),
            yielded.place(),
            self.call(unit, "ReportElement", Vec::new()),
            Node::returning(None),
        ])
    }
}
