//! A module: the unit that a producer makes and a runtime loads.

use std::sync::{Arc, OnceLock};

use crate::directory::Directory;
use crate::*;

#[derive(Debug)]
pub struct Module {
    pub id: ModuleId,
    pub name: Name,
    /// The modules whose definitions this one may mention, but for the core library.
    pub references: Vec<ModuleId>,
    /// The source paths that [`Line`]s refer to.
    pub files: Vec<String>,
    /// A static method that takes a `string[]`. It wraps whatever form `Main` has, and stores the exit status.
    pub entry_point: Option<MethodId>,
    /// Methods to run before any other code of the module.
    pub initializers: Vec<MethodId>,
    /// The types with [`TypeFlags::HAS_EXTENSIONS`], with their namespaces.
    pub extension_types: Vec<(Name, TypeId)>,
    pub types: Table<TypeDef>,
    pub fields: Table<FieldDef>,
    pub properties: Table<PropertyDef>,
    pub events: Table<EventDef>,
    pub(crate) methods: Table<MethodDef>,
    pub(crate) bodies: Table<OnceLock<Arc<Body>>>,
    pub(crate) directory: Directory,
}

impl Module {
    pub fn new(id: ModuleId, name: impl Into<Name>) -> Self {
        Self {
            id,
            name: name.into(),
            references: Vec::new(),
            files: Vec::new(),
            entry_point: None,
            initializers: Vec::new(),
            extension_types: Vec::new(),
            types: Table::default(),
            fields: Table::default(),
            properties: Table::default(),
            events: Table::default(),
            methods: Table::default(),
            bodies: Table::default(),
            directory: Directory::default(),
        }
    }

    /// Adds a type. Like the other `add` methods, this does not list it among its owner's members.
    pub fn add_type(&self, definition: TypeDef) -> TypeId {
        TypeId { module: self.id, index: self.types.push(definition) }
    }

    pub fn add_method(&self, definition: MethodDef) -> MethodId {
        self.bodies.push(OnceLock::new());
        MethodId { module: self.id, index: self.methods.push(definition) }
    }

    pub fn add_field(&self, definition: FieldDef) -> FieldId {
        FieldId { module: self.id, index: self.fields.push(definition) }
    }

    pub fn add_property(&self, definition: PropertyDef) -> PropertyId {
        PropertyId { module: self.id, index: self.properties.push(definition) }
    }

    pub fn add_event(&self, definition: EventDef) -> EventId {
        EventId { module: self.id, index: self.events.push(definition) }
    }

    pub fn methods(&self) -> &Table<MethodDef> {
        &self.methods
    }

    pub fn method_mut(&mut self, id: MethodId) -> &mut MethodDef {
        self.methods.get_mut(id.index)
    }

    /// Gives a method its body. A method keeps the first that it is given.
    pub fn set_body(&self, method: MethodId, body: Body) {
        self.bodies.get(method.index).get_or_init(|| Arc::new(body));
    }

    pub fn body(&self, method: MethodId) -> Option<&Arc<Body>> {
        self.bodies.get(method.index).get()
    }

    /// Makes a top-level type, and its namespace, known by name.
    pub fn export(&mut self, id: TypeId) {
        let TypeDef { namespace, name, arity, .. } = self.types.get(id.index);
        self.directory.add_type(namespace.clone(), name.clone(), *arity, id.index);
    }

    /// Makes a dotted namespace known, with those around it.
    pub fn declare_namespace(&mut self, namespace: &str) {
        self.directory.add_namespace(namespace);
    }

    /// Finds a top-level type.
    pub fn find_type(&self, namespace: &str, name: &str, arity: u16) -> Option<TypeId> {
        self.directory.find_type(namespace, name, arity).map(|index| TypeId { module: self.id, index })
    }

    /// The top-level types of a name, each with its namespace and arity.
    pub fn types_named<'m>(&'m self, name: &'m str) -> impl Iterator<Item = (Name, u16, TypeId)> + 'm {
        self.directory
            .types_named(name)
            .map(|(namespace, arity, index)| (namespace, arity, TypeId { module: self.id, index }))
    }

    pub fn has_namespace(&self, namespace: &str) -> bool {
        self.directory.has_namespace(namespace)
    }

    /// All top-level types, in no order. This is for error messages and reflection.
    pub fn exported_types(&self) -> impl Iterator<Item = TypeId> + '_ {
        self.directory.types().map(|index| TypeId { module: self.id, index })
    }
}

/// A set of modules that holds every module that its members mention.
pub trait Metadata {
    fn module(&self, id: ModuleId) -> &Module;

    fn type_def(&self, id: TypeId) -> &TypeDef {
        self.module(id.module).types.get(id.index)
    }

    fn method_def(&self, id: MethodId) -> &MethodDef {
        self.module(id.module).methods.get(id.index)
    }

    fn field_def(&self, id: FieldId) -> &FieldDef {
        self.module(id.module).fields.get(id.index)
    }

    fn property_def(&self, id: PropertyId) -> &PropertyDef {
        self.module(id.module).properties.get(id.index)
    }

    fn event_def(&self, id: EventId) -> &EventDef {
        self.module(id.module).events.get(id.index)
    }
}
