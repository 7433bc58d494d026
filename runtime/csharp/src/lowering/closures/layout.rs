//! Decides where captured variables live, and what method each lambda and local function becomes.

use std::collections::{BTreeMap, BTreeSet};

use claret_il::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::captures::{Captured, Captures, Needs, ScopeId};
use crate::bound::{FunctionId, FunctionKind};
use crate::declarations::{integer_argument, method_option_flags};
use crate::lowering::Unit;
use crate::lowering::synthesis::Class;
use crate::lowering::tree::{Function, Variable};
use crate::symbols::Scope;

/// A local function that captures more than this many variables is given them in structs, to keep its calls cheap.
const MAX_SEPARATE_CAPTURES: usize = 5;

/// Some captured variables of one scope.
pub(super) struct Environment {
    pub class: Class,
    /// Holds the object, or is the struct.
    pub variable: Variable,
    /// Only a class has one.
    pub constructor: Option<MethodId>,
    pub fields: Vec<(Variable, FieldRef)>,
    /// The outer environments, and `this`, that the methods of this one need.
    pub links: Vec<(Variable, FieldRef)>,
}

/// The method that a lambda or local function becomes.
pub(super) struct Target {
    pub method: MethodId,
    pub class: Class,
    pub receiver: Receiver,
    /// Given after the declared parameters.
    pub extras: Vec<Extra>,
    /// Read from the receiver on entry.
    pub links: Vec<(Variable, FieldRef)>,
}

pub(super) enum Receiver {
    None,
    /// An environment, or `this`.
    Variable(Variable),
    /// Any instance of the class will do.
    Holder,
}

pub(super) struct Extra {
    pub variable: Variable,
    /// The same variable, or one that refers to it.
    pub parameter: Variable,
}

/// A scope, and whether the environment is its class or its struct.
type EnvironmentId = (ScopeId, bool);

pub(super) struct Layout {
    pub captures: Captures,
    pub environments: BTreeMap<EnvironmentId, Environment>,
    /// For a variable that has moved, its environment's variable and its field.
    pub homes: FxHashMap<u32, (Variable, FieldRef)>,
    /// The variables that are struct environments.
    pub structs: FxHashSet<u32>,
    pub targets: FxHashMap<FunctionId, Target>,
}

impl Layout {
    pub fn of<'f>(unit: &mut Unit, captures: Captures, functions: impl Iterator<Item = &'f Function>) -> Self {
        let mut layout = Self {
            captures,
            environments: BTreeMap::new(),
            homes: FxHashMap::default(),
            structs: FxHashSet::default(),
            targets: FxHashMap::default(),
        };
        layout.add_environments(unit);
        for function in functions.filter(|function| function.id != FunctionId::ROOT) {
            let target = layout.target(unit, function.id);
            layout.targets.insert(function.id, target);
        }
        layout
    }

    fn add_environments(&mut self, unit: &mut Unit) {
        let Captures { variables, functions, scopes } = &self.captures;
        let on_stack = |needs: &Needs| {
            Vec::from_iter(
                needs.variables.iter().copied().filter(|id| variables.get(id).is_some_and(|it| !it.is_on_heap)),
            )
        };
        let crowded: FxHashSet<_> =
            functions.values().map(on_stack).filter(|ids| ids.len() > MAX_SEPARATE_CAPTURES).flatten().collect();
        for Captured { variable, scope, is_on_heap, is_grouped, .. } in variables.values() {
            if !is_on_heap && !is_grouped && !crowded.contains(&variable.id) {
                continue;
            }
            let environment = self.environments.entry((*scope, *is_on_heap)).or_insert_with(|| {
                let base = if *is_on_heap { Type::OBJECT } else { Type::plain(core::VALUE_TYPE) };
                let class =
                    unit.classes.add("<>c__DisplayClass", base.clone(), &unit.body.signature(scopes[*scope]).generics);
                let constructor = is_on_heap.then(|| unit.classes.add_constructor(&class, &base));
                Environment {
                    variable: unit.temporary(class.ty.clone()),
                    class,
                    constructor,
                    fields: Vec::new(),
                    links: Vec::new(),
                }
            });
            self.structs.extend((!is_on_heap).then_some(environment.variable.id));
            let field = unit.add_field_for(&environment.class, variable);
            environment.fields.push((variable.clone(), field.clone()));
            self.homes.insert(variable.id, (environment.variable.clone(), field));
        }
    }

    fn target(&mut self, unit: &mut Unit, function: FunctionId) -> Target {
        let needs = &self.captures.functions[&function];
        let captured = || needs.variables.iter().filter_map(|id| self.captures.variables.get(id));
        let (housed, separate): (Vec<_>, Vec<_>) = captured().partition(|it| self.homes.contains_key(&it.variable.id));
        let mut environments: BTreeSet<_> = housed.iter().map(|it| (it.scope, it.is_on_heap)).collect();
        let this = needs.variables.contains(&unit.this.id).then(|| unit.this.clone());
        let signature = unit.body.signature(function);

        let (mut extras, mut links) = (Vec::new(), Vec::new());
        let (class, receiver) = if !needs.escapes {
            let of_environments = environments.iter().map(|id| (&self.environments[id].variable, id.1));
            let scope = unit.scope(function);
            let of_variables =
                separate.iter().map(|it| (&it.variable, it.is_steady && fits_register(&scope, &it.variable.ty)));
            for (variable, by_value) in of_environments.chain(of_variables) {
                let parameter = if by_value { variable.clone() } else { unit.temporary(variable.ty.clone().by_ref()) };
                extras.push(Extra { variable: variable.clone(), parameter });
            }
            (unit.owner.clone(), this.map_or(Receiver::None, Receiver::Variable))
        } else if let Some(innermost) = environments.pop_last() {
            let outer: Vec<_> =
                environments.iter().map(|id| self.environments[id].variable.clone()).chain(this).collect();
            let host = self.environments.get_mut(&innermost).expect("the environment of a captured variable");
            links.extend(outer.into_iter().map(|variable| host.link(unit, variable)));
            (host.class.clone(), Receiver::Variable(host.variable.clone()))
        } else if this.is_none() && signature.kind == FunctionKind::Lambda {
            (unit.classes.holder(&signature.generics).0, Receiver::Holder)
        } else {
            (unit.owner.clone(), this.map_or(Receiver::None, Receiver::Variable))
        };
        let method = declare(unit, function, &class, &receiver, &extras);
        Target { method, class, receiver, extras, links }
    }
}

impl Environment {
    fn link(&mut self, unit: &mut Unit, outer: Variable) -> (Variable, FieldRef) {
        self.links.iter().find(|(known, _)| *known == outer).cloned().unwrap_or_else(|| {
            let link = (outer.clone(), unit.add_field_for(&self.class, &outer));
            self.links.push(link.clone());
            link
        })
    }
}

fn fits_register(scope: &Scope, ty: &Type) -> bool {
    ty.primitive().is_some() || scope.enum_underlying(ty).is_some() || scope.is_reference_type(ty)
}

/// A `[DllImport]` names its function as the source does, and not as the method that is made for it.
fn with_entry_point(unit: &Unit, attribute: &Attribute, name: &str) -> Attribute {
    const ENTRY_POINT: &str = "EntryPoint";
    let mut attribute = attribute.clone();
    if unit.symbols.is_named(&attribute.ty, "System.Runtime.InteropServices.DllImportAttribute")
        && attribute.named.iter().all(|(given, _)| given != ENTRY_POINT)
    {
        let name = Constant::String(name.encode_utf16().collect());
        attribute.named.push((ENTRY_POINT.into(), AttributeValue::Constant(Type::STRING, name)));
    }
    attribute
}

fn declare(unit: &mut Unit, function: FunctionId, class: &Class, receiver: &Receiver, extras: &[Extra]) -> MethodId {
    let signature = unit.body.signature(function);
    let member = &unit.symbols.method_def(unit.method).name;
    let name = match signature.kind {
        FunctionKind::Local => format!("<{member}>g__{}|{}", signature.name, function.0),
        _ => format!("<{member}>b__{}", function.0),
    };
    let options = unit.library.compiler_attribute(&signature.attributes, "MethodImpl").and_then(integer_argument);
    let mut flags = method_option_flags(options.unwrap_or_default());
    flags.set(MemberFlags::STATIC, matches!(receiver, Receiver::None));
    flags.set(MemberFlags::ASYNC, signature.is_async);
    let extra_params = extras.iter().map(|extra| Param {
        ref_kind: if extra.parameter.is_reference() { RefKind::Ref } else { RefKind::Value },
        ..Param::new(unit.name_of(&extra.variable), extra.variable.ty.clone())
    });
    let method = MethodDef {
        access: Access::Internal,
        generics: signature.generics.clone(),
        params: signature.params.iter().cloned().chain(extra_params).collect(),
        returns: signature.returns.clone(),
        return_ref: signature.return_ref,
        attributes: signature
            .attributes
            .iter()
            .map(|attribute| with_entry_point(unit, attribute, &signature.name))
            .collect(),
        implementation: if signature.is_extern { Implementation::Extern } else { Implementation::Body },
        ..MethodDef::new(class.id, name, flags)
    };
    unit.classes.add_method(class, method)
}
