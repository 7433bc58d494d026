//! Questions about types and members.
//!
//! A symbol is an IL definition, whether it comes from the source or from a referenced module. [`Symbols`] answers what
//! holds everywhere; a [`Scope`] adds what depends on the place in the source: names, type parameters and access.

mod access;
mod anonymous;
mod classification;
mod constraints;
mod delegates;
mod display;
mod dotnet_names;
mod hierarchy;
mod lookup;
mod members;
mod missing_names;
mod namespaces;
mod obsolete;
mod referenced;
mod scope;
mod source_facts;
mod tuples;
mod type_syntax;
mod well_known;

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use claret_il::{Metadata, Module, ModuleId, Type, TypeDef, TypeId};

use crate::Budget;

pub use classification::{is_error, is_too_large};
pub use constraints::ConstraintViolation;
pub use lookup::{Lookup, LookupOptions, nearest_name};
pub use members::{CONSTRUCTOR, INDEXER, Member, STATIC_CONSTRUCTOR};
pub use scope::{Imports, ImportsId, NameLookup, NamespaceOrType, Scope, qualify};
pub use source_facts::{Dependency, SourceFacts};
pub use tuples::{is_tuple, same_tuple_names, tuple_element_names, tuple_elements, tuple_type};
pub use type_syntax::check_tuple_names;
pub use well_known::MissingMember;

/// The module that holds the error type alone.
const ERROR_MODULE: ModuleId = ModuleId(u32::MAX);

/// The type of whatever failed to bind. It has been reported, so nothing more is said about it.
pub const ERROR_TYPE: Type = Type::plain(TypeId { module: ERROR_MODULE, index: 0 });

/// The module being compiled and the modules that it can use.
pub struct Symbols {
    pub output: Module,
    pub facts: SourceFacts,
    pub budget: Rc<Budget>,
    references: Vec<Arc<Module>>,
    imports: Vec<Imports>,
    answers: referenced::Answers,
}

impl Symbols {
    /// `references` starts with the core library, unless `output` is the core library.
    pub fn new(output: Module, references: Vec<Arc<Module>>, budget: Rc<Budget>) -> Self {
        Self {
            output,
            facts: SourceFacts::default(),
            budget,
            references,
            imports: vec![Imports::default()],
            answers: referenced::Answers::default(),
        }
    }

    /// The module being compiled, then the references: a name in an earlier one hides the same name in a later one.
    pub fn modules(&self) -> impl Iterator<Item = &Module> {
        std::iter::once(&self.output).chain(self.references.iter().rev().map(Arc::as_ref))
    }

    /// The top-level type of a name and an arity, in whichever namespace the result is then asked about.
    fn type_finder<'f>(&'f self, name: &'f str, arity: u16) -> impl Fn(&str) -> Option<TypeId> + 'f {
        let referenced = self.referenced_types(name);
        let is_declared = self.output.types_named(name).next().is_some();
        move |namespace| {
            let own = is_declared.then(|| self.output.find_type(namespace, name, arity)).flatten();
            own.or_else(|| {
                referenced.iter().find(|(home, count, _)| *count == arity && home == namespace).map(|(.., id)| *id)
            })
        }
    }

    pub fn is_compiling_core(&self) -> bool {
        self.output.id == ModuleId::CORE
    }

    /// Whether the source being compiled declares this type.
    pub fn is_source(&self, id: TypeId) -> bool {
        id.module == self.output.id
    }

    /// A type as its own members see it: instantiated with its own parameters.
    pub fn self_type(&self, id: TypeId) -> Type {
        Type::Named(id, self.type_def(id).identity_args())
    }

    /// A type, then those that it is nested in.
    pub fn with_enclosing_types(&self, id: TypeId) -> impl Iterator<Item = TypeId> + '_ {
        std::iter::successors(Some(id), |id| self.type_def(*id).enclosing)
    }
}

impl Metadata for Symbols {
    fn module(&self, id: ModuleId) -> &Module {
        static ERRORS: LazyLock<Module> = LazyLock::new(|| {
            let module = Module::new(ERROR_MODULE, "?");
            module.add_type(TypeDef { name: "?".into(), access: claret_il::Access::Public, ..TypeDef::default() });
            module
        });
        if id == self.output.id {
            return &self.output;
        }
        self.references.iter().find(|module| module.id == id).map_or_else(|| &*ERRORS, Arc::as_ref)
    }
}
