//! Turns a bound body into IL.
//!
//! Each pass leaves less for the next to know:
//!
//! 1. [`rewrite`] spells every construct out in the small [`tree`] of instructions, variables and jumps;
//! 2. [`closures`] makes methods of lambdas and local functions, and moves the variables that they capture;
//! 3. [`spilling`] empties the stack before each `await` and `try`;
//! 4. [`state_machines`] makes types of iterators and async functions;
//! 5. [`emit`](crate::emit) writes the instructions.

mod closures;
mod library;
mod rewrite;
mod spilling;
mod state_machines;
pub(crate) mod synthesis;
pub(crate) mod tree;

use claret_il::{FieldRef, MemberFlags, Metadata, MethodId, Name, Type};

use self::library::Library;
use self::synthesis::{Class, Classes};
use self::tree::{Label, Node, Routine, Variable};
use crate::bound::{self, FunctionId};
use crate::diagnostic::Diagnostic;
use crate::source::SourceFile;
use crate::symbols::{ImportsId, Scope, Symbols};

/// What the bodies of one compilation share.
pub struct Lowering<'a> {
    library: Library<'a>,
    sources: &'a [SourceFile],
    debug: bool,
}

impl<'a> Lowering<'a> {
    pub fn new(symbols: &'a Symbols, sources: &'a [SourceFile], debug: bool) -> Self {
        Self { library: Library::new(symbols), sources, debug }
    }
}

/// Gives a method its body, and adds the types and methods that the body needs. The tree must have no errors. If a
/// new one is found, such as a span that is held across an `await`, the method gets no body.
pub fn compile_body(lowering: &Lowering, method: MethodId, body: &bound::Body, diagnostics: &mut Vec<Diagnostic>) {
    let mut unit = Unit::new(lowering, method, body);
    let functions = rewrite::rewrite(&mut unit);
    let functions = closures::convert(&mut unit, functions);
    unit.classes.flush();
    for (function, mut routine) in functions.into_iter().filter(|(function, _)| !body.signature(function.id).is_extern)
    {
        if function.needs_spilling {
            spilling::spill(&mut unit, &mut routine.body);
        }
        if let Some(resumable) = &function.resumable {
            state_machines::convert(&mut unit, function.id, resumable, &mut routine);
        }
        unit.routines.push(routine);
    }
    if unit.errors.is_empty() {
        let symbols = lowering.library.symbols;
        for routine in unit.routines.iter().chain(&unit.classes.constructors) {
            let body = crate::emit::emit(symbols, lowering.sources, routine, lowering.debug);
            symbols.output.set_body(routine.method, body);
        }
    }
    diagnostics.append(&mut unit.errors);
}

/// Whether [`compile_body`] can find an error: only state machines and expression trees have any left to find.
pub fn can_fail_to_lower(body: &bound::Body) -> bool {
    body.functions.iter().any(|function| function.is_async || function.yields.is_some() || function.is_quoted)
}

/// One member's body, and all that is made for it.
struct Unit<'a> {
    library: &'a Library<'a>,
    symbols: &'a Symbols,
    debug: bool,
    method: MethodId,
    body: &'a bound::Body,
    /// The member's own type.
    owner: Class,
    /// Argument 0 of an instance member. The ids below its own are those of the bound locals.
    this: Variable,
    variable_count: u32,
    label_count: u32,
    /// Whether an expression tree captures a variable.
    quotes_variables: bool,
    classes: Classes<'a>,
    routines: Vec<Routine>,
    errors: Vec<Diagnostic>,
}

impl<'a> Unit<'a> {
    fn new(lowering: &'a Lowering<'a>, method: MethodId, body: &'a bound::Body) -> Self {
        let (library, symbols) = (&lowering.library, lowering.library.symbols);
        let id = symbols.method_def(method).owner;
        let owner = Class { id, ty: symbols.self_type(id), lifted: 0 };
        let is_struct = symbols.type_def(id).is_value_type();
        let ty = if is_struct { owner.ty.clone().by_ref() } else { owner.ty.clone() };
        let this = Variable { id: body.locals.len() as u32, ty };
        Self {
            library,
            symbols,
            debug: lowering.debug,
            method,
            body,
            variable_count: this.id + 1,
            label_count: body.label_count,
            quotes_variables: false,
            classes: Classes::new(library, method),
            owner,
            this,
            routines: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Answers questions about the types inside a function.
    fn scope(&self, function: FunctionId) -> Scope<'a> {
        let generics = &self.body.signature(function).generics;
        self.symbols.scope(ImportsId::GLOBAL, Some(self.owner.id)).with_generics(generics)
    }

    fn temporary(&mut self, ty: Type) -> Variable {
        self.variable_count += 1;
        Variable { id: self.variable_count - 1, ty }
    }

    fn label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count - 1)
    }

    /// The declaration of a variable that the source names.
    fn declaration(&self, variable: u32) -> Option<&'a bound::Local> {
        self.body.locals.get(variable as usize).filter(|local| local.kind != bound::LocalKind::Temporary)
    }

    fn name_of(&self, variable: &Variable) -> Name {
        self.declaration(variable.id).map_or_else(|| format!("<>{}", variable.id).into(), |local| local.name.clone())
    }

    fn add_field_for(&mut self, class: &Class, variable: &Variable) -> FieldRef {
        self.classes.add_field(class, self.name_of(variable), &variable.ty, MemberFlags::empty())
    }

    /// Adds the evaluation of `value` to `effects`, and returns the variable that then holds it.
    fn hold(&mut self, value: Node, effects: &mut Vec<Node>) -> Variable {
        let variable = self.temporary(value.ty.clone());
        effects.push(variable.store(value));
        variable
    }

    /// As [`hold`](Self::hold), but returns a node that yields the value however late and often it is evaluated.
    fn keep(&mut self, value: Node, effects: &mut Vec<Node>) -> Node {
        if value.is_fixed(&self.this) { value } else { self.hold(value, effects).load() }
    }

    fn keep_all(&mut self, values: &mut [Node], effects: &mut Vec<Node>) {
        for value in values {
            *value = self.keep(value.take(), effects);
        }
    }
}
