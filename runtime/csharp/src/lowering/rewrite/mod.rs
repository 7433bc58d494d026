//! The local rewrites: each bound construct, spelled out as instructions, variables and jumps.

mod assignments;
mod calls;
mod collections;
mod constants;
mod expression_trees;
mod expressions;
mod loops;
mod nullable;
mod operators;
mod patterns;
mod places;
mod statements;
mod strings;

use claret_il::Type;
use rustc_hash::FxHashMap;

use super::Unit;
use super::library::{Library, unreachable};
use super::tree::{Function, Kind, Label, Node, Resumable, Variable};
use crate::bound::{self, FunctionId, LabelId, LocalId, Signature};
use crate::source::Span;
use crate::symbols::Scope;

/// Rewrites a member, and the functions inside it. Each comes after the one that holds it.
pub(super) fn rewrite(unit: &mut Unit) -> Vec<(Function, Node)> {
    let mut functions = Vec::new();
    let root = &unit.body.root;
    rewrite_function(unit, root, &mut functions);
    functions.reverse();
    functions
}

fn rewrite_function<'a>(unit: &mut Unit<'a>, function: &'a bound::Function, finished: &mut Vec<(Function, Node)>) {
    let signature = unit.body.signature(function.id);
    let exit = (signature.is_async || signature.yields.is_some()).then(|| {
        let result = signature.returns.args().last().filter(|_| signature.yields.is_none());
        Exit {
            label: unit.label(),
            result: result.map(|ty| unit.temporary(ty.clone())),
            disposing: signature.yields.is_some().then(|| unit.temporary(Type::BOOL)),
        }
    });
    let mut rewriter = Rewriter {
        library: unit.library,
        scope: unit.scope(function.id),
        unit,
        function: function.id,
        signature,
        exit,
        aliases: FxHashMap::default(),
        needs_spilling: false,
        finished,
    };
    let parameters = rewriter.variables(&function.parameters);
    let body = rewriter.function_body(&parameters, &function.body);
    let resumable = rewriter.exit.map(|exit| Resumable { disposing: exit.disposing });
    let function = Function { id: function.id, parameters, needs_spilling: rewriter.needs_spilling, resumable };
    finished.push((function, body));
}

/// Rewrites one function.
struct Rewriter<'r, 'a> {
    unit: &'r mut Unit<'a>,
    library: &'a Library<'a>,
    scope: Scope<'a>,
    function: FunctionId,
    signature: &'a Signature,
    exit: Option<Exit>,
    /// The binder's temporaries that stand for other variables.
    aliases: FxHashMap<LocalId, Variable>,
    needs_spilling: bool,
    finished: &'r mut Vec<(Function, Node)>,
}

/// Where an iterator or async function goes in place of returning.
struct Exit {
    label: Label,
    result: Option<Variable>,
    disposing: Option<Variable>,
}

impl<'a> Rewriter<'_, 'a> {
    fn function_body(&mut self, parameters: &[Variable], block: &'a bound::Block) -> Node {
        let mut code = vec![line(block.span), self.statements(&block.statements), line(block.span.last())];
        let returns_nothing =
            self.exit.as_ref().map_or(self.signature.returns == Type::VOID, |exit| exit.result.is_none());
        match &self.exit {
            _ if !returns_nothing => code.push(unreachable()),
            None => code.push(Node::returning(None)),
            Some(_) => {}
        }
        if let Some(exit) = &self.exit {
            code.push(exit.label.place());
            code.extend(exit.result.as_ref().map(Variable::load));
        }
        let body = Node::sequence(code);
        let (variables, ty) = ([parameters, &self.variables(&block.locals)].concat(), body.ty.clone());
        Node::new(Kind::Scope(variables), [body], ty)
    }

    fn nested_function(&mut self, function: &'a bound::Function) {
        rewrite_function(self.unit, function, self.finished);
    }

    fn variable(&self, id: LocalId) -> Variable {
        self.aliases.get(&id).cloned().unwrap_or_else(|| {
            let local = self.unit.body.local(id);
            Variable { id: id.0, ty: local.ref_kind.apply(local.ty.clone()) }
        })
    }

    fn variables(&self, ids: &[LocalId]) -> Vec<Variable> {
        ids.iter().map(|&id| self.variable(id)).collect()
    }
}

fn line(span: Span) -> Node {
    Node::statement(Kind::Line(span), [])
}

impl From<LabelId> for Label {
    fn from(id: LabelId) -> Self {
        Label(id.0)
    }
}
