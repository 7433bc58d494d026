//! A module: the unit that a producer makes and a runtime loads.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::*;

#[derive(Debug)]
pub struct Module {
    pub id: ModuleId,
    pub name: Name,
    /// The modules whose definitions this one may mention, but for the core library.
    pub references: Vec<ModuleId>,
    /// The source paths that [`Line`]s refer to.
    pub files: Vec<String>,
    /// A static method that takes a `string[]` and returns an `int`. It wraps whatever form `Main` has.
    pub entry_point: Option<MethodId>,
    /// Methods to run before any other code of the module.
    pub initializers: Vec<MethodId>,
    /// The types with [`TypeFlags::HAS_EXTENSIONS`], with their namespaces.
    pub extension_types: Vec<(Name, TypeId)>,
    pub types: Table<TypeDef>,
    pub fields: Table<FieldDef>,
    pub properties: Table<PropertyDef>,
    pub events: Table<EventDef>,
    methods: Table<MethodDef>,
    bodies: Table<OnceLock<Arc<Body>>>,
    exports: FxHashMap<(Name, Name, u16), TypeId>,
    namespaces: FxHashSet<Name>,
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
            exports: FxHashMap::default(),
            namespaces: FxHashSet::default(),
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
        let TypeDef { namespace, name, arity, .. } = self.types.get(id.index).clone();
        self.declare_namespace(&namespace);
        self.exports.insert((namespace, name, arity), id);
    }

    /// Makes a dotted namespace known, with those around it.
    pub fn declare_namespace(&mut self, mut namespace: &str) {
        while !namespace.is_empty() && self.namespaces.insert(namespace.into()) {
            namespace = namespace.rsplit_once('.').map_or("", |(outer, _)| outer);
        }
    }

    /// Finds a top-level type.
    pub fn find_type(&self, namespace: &str, name: &str, arity: u16) -> Option<TypeId> {
        self.exports.get(&(namespace.into(), name.into(), arity)).copied()
    }

    pub fn has_namespace(&self, namespace: &str) -> bool {
        self.namespaces.contains(namespace)
    }

    /// All top-level types, in no order. This is for error messages and reflection.
    pub fn exported_types(&self) -> impl Iterator<Item = TypeId> + '_ {
        self.exports.values().copied()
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
