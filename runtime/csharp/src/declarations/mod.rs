//! From declarations in the syntax to IL definitions, with every error that needs no method body to be found.
//!
//! [`Declarations::new`] lists the steps. Each finishes for all types before the next starts, so a step can rely on
//! what the earlier ones made.

/// The code and the complaint of the first rule whose condition holds.
macro_rules! first_fault {
    ($($condition:expr => $fault:expr),+ $(,)?) => {
        'found: {
            $(if $condition {
                break 'found Some($fault);
            })+
            None
        }
    };
}

mod attribute_effects;
mod attribute_usage;
mod attributes;
mod bases;
mod checks;
mod constants;
mod constructors;
mod entry_point;
mod events;
mod extensions;
mod generics;
mod imports;
mod interfaces;
mod members;
mod methods;
mod modifiers;
mod ordering;
mod overrides;
mod parameter_attributes;
mod partials;
mod properties;
mod records;
mod regexes;
mod scoped_promises;
mod signatures;
mod source_items;
mod types;

use std::cell::{Cell, RefCell, RefMut};

pub use self::attribute_effects::{integer_argument, method_option_flags};
pub use attribute_usage::{AttributeTargets, AttributeUsage, is_kept_for_result};
use claret_il::*;
pub use constants::default_constant;
pub use generics::declare_generics;
pub use parameter_attributes::{DEFAULT_VALUE, OPTIONAL, apply_parameter_attributes};
pub use records::{CLONE, EQUALITY_CONTRACT};
use rustc_hash::{FxHashMap, FxHashSet};
pub use signatures::{bind_parameters, bind_return_type, check_parameters};
pub use source_items::*;

use crate::Options;
use crate::binding::{Binder, ref_kind_of};
use crate::budget::cost;
use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span};
use crate::symbols::{
    CONSTRUCTOR, Dependency, ERROR_TYPE, INDEXER, ImportsId, Member, STATIC_CONSTRUCTOR, Scope, Symbols, is_error,
};
use crate::syntax::{self, CompilationUnit, Ident, Modifiers};

/// The definitions of one compilation, each tied to the syntax that it came from.
pub struct Declarations<'a> {
    pub symbols: Symbols,
    pub sources: &'a [SourceFile],
    pub units: &'a [CompilationUnit],
    pub options: &'a Options,
    /// Indexed like the module's types. Those that the compiler makes later are not here.
    pub types: Vec<SourceType<'a>>,
    pub diagnostics: RefCell<Vec<Diagnostic>>,
    /// The methods that hold a lock while they run.
    pub synchronized: FxHashSet<MethodId>,
    /// The scope of each file.
    file_imports: Vec<ImportsId>,
    /// The directives that must wait, by the scope that they import into, each with the scope that it stands in.
    usings: FxHashMap<ImportsId, Vec<(ImportsId, &'a syntax::UsingDirective)>>,
    constants: FxHashMap<FieldId, constants::ConstantSource<'a>>,
    attribute_uses: Vec<attributes::AttributeUse>,
    /// Which constructor of its own type each constructor starts by calling, as far as bodies have been bound.
    constructor_calls: RefCell<FxHashMap<MethodId, MethodId>>,
    /// How many definitions and diagnostics the budget has been charged for.
    charged: Cell<(usize, usize)>,
}

impl<'a> Declarations<'a> {
    pub fn new(
        symbols: Symbols,
        sources: &'a [SourceFile],
        units: &'a [CompilationUnit],
        options: &'a Options,
    ) -> Self {
        let (types, diagnostics, file_imports, usings, constants, attribute_uses, constructor_calls) =
            Default::default();
        let mut this = Self {
            symbols,
            sources,
            units,
            options,
            types,
            synchronized: FxHashSet::default(),
            diagnostics,
            file_imports,
            usings,
            constants,
            attribute_uses,
            constructor_calls,
            charged: Cell::default(),
        };
        let usings = this.declare_types();
        this.resolve_imports(usings);
        this.settle_pending();
        this.for_each_type(Self::close_interfaces);
        this.for_each_type(Self::bind_type_constraints);
        this.for_each_type(Self::declare_members);
        for id in this.bases_first() {
            if this.is_affordable() {
                this.declare_implicit_members(id);
                this.resolve_overrides(id);
            }
        }
        this.for_each_type(Self::resolve_explicit_implementations);
        this.for_each_type(Self::map_interfaces);
        this.run(Self::declare_entry_point);
        this.settle_pending();
        this.for_each_type(Self::evaluate_default_values);
        this.for_each_type(Self::bind_attributes);
        this.run(Self::bind_global_attributes);
        this.run(Self::apply_attributes);
        this.for_each_type(Self::unscope_field_views);
        this.for_each_type(Self::check_scoped_promises);
        this.run(|this| this.check());
        this
    }

    fn for_each_type(&mut self, step: fn(&mut Self, TypeId)) {
        for index in 0..self.types.len() {
            self.run(|this| step(this, this.types[index].id));
        }
    }

    /// Once one step is skipped so are all the rest, which may rely on it.
    fn run(&mut self, step: impl FnOnce(&mut Self)) {
        if self.is_affordable() {
            step(self);
        }
    }

    /// Charges the budget for what has been defined and reported since the last call, and returns whether to go on.
    pub fn is_affordable(&self) -> bool {
        let (module, diagnostics) = (&self.symbols.output, self.diagnostics.borrow());
        let definitions = (module.types.len() + module.methods().len() + module.fields.len()) as usize;
        let (old_definitions, old_diagnostics) = self.charged.replace((definitions, diagnostics.len()));
        let reported: usize = diagnostics.iter().skip(old_diagnostics).map(Diagnostic::bytes).sum();
        self.symbols.budget.keep((definitions - old_definitions) * cost::DEFINITION + reported)
    }

    fn bases_first(&self) -> Vec<TypeId> {
        let mut order: Vec<_> = self.types.iter().map(|ty| ty.id).collect();
        order.sort_by_cached_key(|id| self.symbols.class_chain(&Type::plain(*id)).count());
        order
    }

    pub fn source(&self, id: TypeId) -> &SourceType<'a> {
        &self.types[id.index as usize]
    }

    fn source_mut(&mut self, id: TypeId) -> &mut SourceType<'a> {
        &mut self.types[id.index as usize]
    }

    fn type_mut(&mut self, id: TypeId) -> &mut TypeDef {
        self.symbols.output.types.get_mut(id.index)
    }

    /// The scope inside a type's first part.
    pub fn type_scope(&self, id: TypeId) -> Scope<'_> {
        self.symbols.scope(self.source(id).imports, Some(id))
    }

    /// The scope of a member's signature and code.
    pub fn member_scope(&self, member: &SourceMember) -> Scope<'_> {
        // The accessors of an extension property have the type parameters of its block.
        let scope = match self.symbols.member_methods(member.id).into_iter().flatten().next() {
            Some(method) => self.symbols.method_scope(member.syntax.imports, method),
            None => self.symbols.scope(member.syntax.imports, self.symbols.member_owner(member.id)),
        };
        Scope { member: Some(member.id), ..scope }
    }

    /// A binder for the body of `method`, or for constants if there is none.
    pub fn binder<'s>(&'s self, scope: Scope<'s>, method: Option<MethodId>) -> Binder<'s> {
        let mut binder = Binder::new(scope, method);
        (binder.sources, binder.defines) = (self.sources, self.defines_at(binder.scope.imports));
        binder
    }

    /// The preprocessor symbols of the file that a scope is in.
    pub fn defines_at(&self, imports: ImportsId) -> &'a [Name] {
        self.units.get(self.symbols.imports(imports).file as usize).map_or(&[], |unit| &unit.defines)
    }

    fn sink(&self) -> RefMut<'_, Vec<Diagnostic>> {
        self.diagnostics.borrow_mut()
    }

    pub fn has_errors(&self) -> bool {
        self.sink().iter().any(Diagnostic::is_error)
    }

    pub fn report(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.sink().extend(diagnostics);
    }

    pub fn error(&self, code: u16, span: Span, message: impl Into<String>) {
        self.report([Diagnostic::error(code, span, message)]);
    }

    /// Reports a fault of `subject`, and tells whether there was one.
    fn reject(&self, span: Span, subject: impl FnOnce() -> String, fault: Option<(u16, &str)>) -> bool {
        fault.map(|(code, problem)| self.error(code, span, format!("'{}' {problem}", subject()))).is_some()
    }

    /// [`reject`](Self::reject), for a member or type.
    fn reject_member(&self, member: MemberId, span: Span, fault: Option<(u16, &str)>) -> bool {
        self.reject(span, || self.describe(member), fault)
    }

    fn describe(&self, member: MemberId) -> String {
        self.symbols.scope(ImportsId::GLOBAL, None).display_definition(member)
    }
}

impl Metadata for Declarations<'_> {
    fn module(&self, id: ModuleId) -> &Module {
        self.symbols.module(id)
    }
}
