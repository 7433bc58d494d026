//! Makes methods of lambdas and local functions.
//!
//! A variable that a delegate or state machine captures moves to an object, one for each time its scope is entered.
//! The function becomes a method of the innermost such object, which points straight to the others that it needs:
//!
//! ```csharp
//! int n = 0;                        var env = new DisplayClass(); env.n = 0;
//! Func<int> next = () => ++n;       Func<int> next = new(env.Lambda);
//! ```
//!
//! A local function that is only called allocates nothing. It is given what it captures as further arguments: by
//! value if nothing can change that during the call, else by reference.

mod captures;
mod layout;

use claret_il::{DelegateBinding, Metadata, Op, Type};
use rustc_hash::FxHashMap;

use self::captures::{Captures, ScopeId};
use self::layout::{Environment, Layout, Receiver};
use super::Unit;
use super::synthesis::instantiate;
use super::tree::{Function, Kind, Node, Routine, Variable};
use crate::bound::FunctionId;
use crate::syntax::with_stack;

pub(super) fn convert(unit: &mut Unit, mut functions: Vec<(Function, Node)>) -> Vec<(Function, Routine)> {
    if let ([(function, body)], false) = (&mut functions[..], unit.quotes_variables) {
        let routine = member_routine(unit, function, body.take());
        return vec![(functions.swap_remove(0).0, routine)];
    }
    let captures = Captures::of(unit, &functions);
    let layout = Layout::of(unit, captures, functions.iter().map(|(function, _)| function));
    let mut next_scope = 0;
    let convert_one = |(function, body): (Function, Node)| {
        let converter = Converter {
            unit,
            layout: &layout,
            function: &function,
            references: FxHashMap::default(),
            next_scope: &mut next_scope,
        };
        let routine = converter.routine(body);
        (function, routine)
    };
    functions.into_iter().map(convert_one).collect()
}

fn member_routine(unit: &Unit, function: &Function, body: Node) -> Routine {
    let this = (!unit.symbols.method_def(unit.method).is_static()).then(|| unit.this.clone());
    let arguments = this.into_iter().chain(function.parameters.iter().cloned()).collect();
    Routine { method: unit.method, arguments, body, lifted: 0 }
}

/// Rewrites one function. Functions and their scopes are met in the order in which [`Captures`] numbered them.
struct Converter<'c, 'a> {
    unit: &'c mut Unit<'a>,
    layout: &'c Layout,
    function: &'c Function,
    /// The variables that this function is given by reference, and the parameters that refer to them.
    references: FxHashMap<u32, Variable>,
    next_scope: &'c mut ScopeId,
}

impl Converter<'_, '_> {
    fn routine(mut self, mut body: Node) -> Routine {
        let Some(target) = self.layout.targets.get(&self.function.id) else {
            self.node(&mut body);
            return member_routine(self.unit, self.function, body);
        };
        let by_reference = target.extras.iter().filter(|extra| extra.parameter.is_reference());
        self.references = by_reference.map(|extra| (extra.variable.id, extra.parameter.clone())).collect();
        self.node(&mut body);

        let receiver = match &target.receiver {
            Receiver::None => None,
            Receiver::Variable(variable) => Some(variable.clone()),
            Receiver::Holder => Some(self.unit.temporary(target.class.ty.clone())),
        };
        let follow_links = receiver.iter().flat_map(|receiver| {
            target.links.iter().map(|(outer, field)| outer.store(receiver.load().load_field(field, &outer.ty)))
        });
        let body = body.after(follow_links.collect());
        let extras = target.extras.iter().map(|extra| &extra.parameter);
        let arguments = receiver.iter().chain(&self.function.parameters).chain(extras).cloned().collect();
        Routine { method: target.method, arguments, body, lifted: target.class.lifted }
    }

    fn node(&mut self, node: &mut Node) {
        let mut setup = Vec::new();
        if let Kind::Scope(variables) = &mut node.kind {
            let scope = *self.next_scope;
            *self.next_scope += 1;
            for (_, environment) in self.layout.environments.range((scope, false)..=(scope, true)) {
                variables.push(environment.variable.clone());
                self.create(environment, &mut setup);
            }
        }
        node.operands.iter_mut().for_each(|operand| with_stack(|| self.node(operand)));
        node.operands.splice(..0, setup);
        match &node.kind {
            Kind::CallFunction(function, args) => *node = self.call(*function, &args.clone(), node.take_operands()),
            Kind::FunctionDelegate(function, args, ty) => *node = self.delegate(*function, args, (**ty).clone()),
            Kind::Quoted(variable) => *node = self.quoted(variable),
            _ => self.redirect(node),
        }
    }

    fn create(&mut self, environment: &Environment, code: &mut Vec<Node>) {
        let Environment { class, variable, constructor, fields, links } = environment;
        code.extend(constructor.map(|constructor| variable.store(instantiate(class, constructor))));
        let parameters = fields.iter().filter(|(captured, _)| self.function.parameters.contains(captured));
        for (source, field) in links.iter().chain(parameters) {
            code.push(self.holder(variable).store_field(field, source.load()));
        }
    }

    fn address(&self, variable: &Variable) -> Node {
        self.references.get(&variable.id).map_or_else(|| variable.address(), Variable::load)
    }

    /// What the fields of an environment are reached through.
    fn holder(&self, environment: &Variable) -> Node {
        if self.layout.structs.contains(&environment.id) { self.address(environment) } else { environment.load() }
    }

    fn redirect(&mut self, node: &mut Node) {
        let Some(variable) = node.variable().cloned() else { return };
        if let Some(reference) = self.references.get(&variable.id) {
            return node.move_to_address(reference.load());
        }
        let Some((environment, field)) = self.layout.homes.get(&variable.id) else { return };
        let captured = &self.layout.captures.variables[&variable.id];
        let is_own = self.layout.captures.scopes[captured.scope] == self.function.id;
        if !(is_own && captured.is_steady && self.function.resumable.is_none()) {
            return node.move_to_field(self.holder(environment), field);
        }
        // Nobody else changes the variable, so this function keeps a copy of its own to read.
        if let Kind::Store(_) = node.kind {
            *node = Node::sequence([node.take(), self.holder(environment).store_field(field, variable.load())]);
        }
    }

    fn quoted(&self, variable: &Variable) -> Node {
        let (library, (environment, field)) = (self.unit.library, &self.layout.homes[&variable.id]);
        let field = Node::op(Op::LdField(field.clone()), [], library.ty("System.Reflection.FieldInfo", &[]));
        let factories = library.ty("System.Linq.Expressions.Expression", &[]);
        library.call_static(&factories, "VariableOf", [environment.load().typed(Type::OBJECT), field])
    }

    fn call(&mut self, function: FunctionId, args: &[Type], mut operands: Vec<Node>) -> Node {
        let target = &self.layout.targets[&function];
        if let Receiver::Variable(receiver) = &target.receiver {
            operands.insert(0, receiver.load());
        }
        operands.extend(target.extras.iter().map(|extra| {
            if extra.parameter.is_reference() { self.address(&extra.variable) } else { extra.variable.load() }
        }));
        self.unit.library.call(target.class.method(target.method, args), operands)
    }

    fn delegate(&mut self, function: FunctionId, args: &[Type], ty: Type) -> Node {
        let target = &self.layout.targets[&function];
        let create = |receiver: Node| {
            receiver.into_delegate(ty.clone(), target.class.method(target.method, args), DelegateBinding::Direct)
        };
        let generics = &self.unit.body.signature(self.function.id).generics;
        let creation = match &target.receiver {
            Receiver::Variable(receiver) => return create(receiver.load()),
            Receiver::None => create(Node::null(Type::OBJECT)),
            Receiver::Holder => create(self.unit.classes.holder(generics).1),
        };
        let temporary = self.unit.temporary(ty);
        self.unit.classes.cached(generics, creation, temporary)
    }
}
