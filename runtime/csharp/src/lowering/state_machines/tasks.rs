//! Async functions. The machine is a struct, so one that never suspends allocates nothing.
//!
//! ```csharp
//! machine.builder = Builder.Create(); machine.argument = argument;
//! machine.builder.Start(ref machine);
//! return machine.builder.Task;
//! ```

use claret_il::*;

use super::resumption::Resumption;
use super::{Awaiters, Machine, Source, catching_failure};
use crate::bound::FunctionId;
use crate::lowering::Unit;
use crate::lowering::library::Library;
use crate::lowering::tree::{Kind, Node, Variable};
use crate::symbols::Scope;

pub(super) fn convert<'a>(unit: &mut Unit<'a>, source: Source<'a>) -> Node {
    let Source { function, scope, arguments, survivors, mut body } = source;
    let returns = &unit.body.signature(function).returns;
    let class = Machine::add_class(unit, function, Type::plain(core::VALUE_TYPE));
    let ty = builder_type(unit, function, returns);
    let field = unit.classes.add_field(&class, "<>t__builder", &ty, MemberFlags::empty());
    let builder = Builder { library: unit.library, scope, ty, field, machine: class.ty.clone() };
    let state = unit.classes.add_field(&class, "<>1__state", &Type::I32, MemberFlags::empty());
    let machine = Machine { this: unit.temporary(class.ty.clone().by_ref()), class, state };

    let fields: Vec<_> = arguments.iter().map(|(argument, _)| unit.add_field_for(&machine.class, argument)).collect();
    let given = arguments.iter().map(|(argument, _)| argument.id).zip(fields.iter().cloned()).collect();
    machine.hoist(unit, &mut body, given, &survivors);
    let move_next = move_next(unit, &machine, &builder, body);
    implement_interface(unit, &machine, &builder, move_next);

    let mut code = Vec::new();
    let instance = unit.hold(Node::default(machine.class.ty.clone()), &mut code);
    let create = unit.library.call(unit.library.named(&builder.ty, "Create", 0), []);
    code.push(instance.address().store_field(&builder.field, create));
    code.extend(fields.iter().zip(arguments).map(|(field, (_, value))| instance.address().store_field(field, value)));
    code.push(builder.call(instance.address(), "Start", [builder.machine.clone()], vec![instance.address()]));
    let task = (*returns != Type::VOID).then(|| builder.call(instance.address(), "get_Task", [], Vec::new()));
    Node::returning(task).after(code)
}

fn move_next<'a>(unit: &mut Unit<'a>, machine: &Machine, builder: &Builder, body: Node) -> Node {
    let result = (body.ty != Type::VOID).then(|| unit.temporary(body.ty.clone()));
    let body = match &result {
        Some(result) => result.store(body),
        None => body,
    };
    let mut awaiters = Awaiters::default();
    let body = Resumption::convert(unit, machine, body, None, &mut |unit, node| {
        let Kind::Await(awaiter) = &node.kind else { unreachable!("only an iterator yields") };
        awaiters.suspend(unit, &builder.scope, machine, awaiter, |name| {
            let (types, operands) =
                ([awaiter.ty.clone(), builder.machine.clone()], vec![awaiter.address(), machine.this.load()]);
            Node::sequence([builder.call(machine.this.load(), name, types, operands), Node::returning(None)])
        })
    });
    let complete = |name, operands| builder.call(machine.this.load(), name, [], operands);
    Node::sequence([
        catching_failure(unit, body, |exception| complete("SetException", vec![exception])),
        complete("SetResult", result.iter().map(Variable::load).collect()),
        Node::returning(None),
    ])
}

fn implement_interface(unit: &mut Unit, machine: &Machine, builder: &Builder, move_next: Node) {
    let interface = unit.library.compiler_service("IAsyncStateMachine", &[]);
    let boxed = unit.temporary(interface.clone());
    let forward = builder.call(machine.this.load(), "SetStateMachine", [], vec![boxed.load()]);
    let methods = [
        ("MoveNext", vec![], move_next),
        ("SetStateMachine", vec![boxed], Node::sequence([forward, Node::returning(None)])),
    ];
    let implementations = methods.map(|(name, parameters, body)| {
        let declaration = unit.library.named(&interface, name, parameters.len());
        let implementation = machine.add_method(unit, &declaration, false, &parameters, body);
        InterfaceImplementation { declaration, implementation }
    });
    let definition = unit.classes.definition(machine.class.id).expect("the machine is not finished yet");
    definition.interfaces.push(interface);
    definition.implementations.extend(implementations);
}

/// The function's own `[AsyncMethodBuilder]` comes before that of the type that it returns.
fn builder_type(unit: &Unit, function: FunctionId, returns: &Type) -> Type {
    let own = match function {
        FunctionId::ROOT => &unit.symbols.method_def(unit.method).attributes,
        _ => &unit.body.signature(function).attributes,
    };
    let of_type = returns.id().map_or(&[][..], |id| &unit.symbols.type_def(id).attributes);
    let attribute =
        [own, of_type].into_iter().find_map(|all| unit.library.compiler_attribute(all, "AsyncMethodBuilder"));
    let name = match attribute.and_then(|attribute| attribute.arguments.first()) {
        Some(AttributeValue::Type(Type::Named(builder, _))) => return Type::Named(*builder, returns.args().clone()),
        _ if *returns == Type::VOID => "AsyncVoidMethodBuilder",
        _ if unit.symbols.is_named(returns, "System.Threading.Tasks.ValueTask") => "AsyncValueTaskMethodBuilder",
        _ => "AsyncTaskMethodBuilder",
    };
    unit.library.compiler_service(name, returns.args())
}

/// The object that makes and completes the task.
struct Builder<'a> {
    library: &'a Library<'a>,
    scope: Scope<'a>,
    ty: Type,
    field: FieldRef,
    machine: Type,
}

impl Builder<'_> {
    fn call(
        &self,
        machine: Node,
        name: &str,
        method_args: impl IntoIterator<Item = Type>,
        arguments: Vec<Node>,
    ) -> Node {
        let method = self.library.named(&self.ty, name, arguments.len());
        let method = MethodRef { method_args: method_args.into_iter().collect(), ..method };
        let address = machine.then(Op::LdFldA(self.field.clone()), self.ty.clone().by_ref());
        self.library.call_at(&self.scope, address, method, arguments)
    }
}
