//! Makes a [`RuntimeType`] for a type expression, once.
//!
//! Loading a type loads only what its layout needs: its base class, the structs among its fields, and its element type.

use std::sync::Arc;

use claret_gc::Shape;
use claret_il::{FieldDef, MemberId, Metadata, ModuleId, RefKind, Type, TypeDef, TypeFlags, TypeKind, Variance, core};
use claret_jit::abi::object;
use claret_jit::{LoadError, Scalar, Storage, TypeInfo};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use super::layout::{self, Layout, Slot};
use super::{RuntimeType, TypeHandle, reference_offsets};
use crate::failure::{memory_limit, type_load};
use crate::{Loaded, Vm};

/// How deeply type arguments may nest, and how many types one instantiation may mention.
const MAX_NESTING: u32 = 100;
const MAX_MENTIONS: u32 = 4096;
/// How long a chain of base classes, or of structs within structs, may be.
const MAX_DEPTH: u32 = 1000;
/// Roughly what a type costs, beside its layout.
const TYPE_BYTES: usize = 384;

#[derive(Default)]
pub(crate) struct TypeTable(RwLock<FxHashMap<TypeKey, Box<RuntimeType>>>);

/// A type, and the scope of the parameters that it mentions.
type TypeKey = (Type, Option<MemberId>);

impl TypeTable {
    /// Takes out the types that fail a test, and shows the others to it.
    pub fn retain(&self, mut keep: impl FnMut(&RuntimeType) -> bool) {
        self.0.write().retain(|_, ty| keep(ty));
    }
}

/// Refuses instantiations that recursion through generics would otherwise grow without end.
pub(crate) fn check_nesting<'a>(types: impl IntoIterator<Item = &'a Type>) -> Result<(), LoadError> {
    fn fits(ty: &Type, depth: u32, mentions: &mut u32) -> bool {
        *mentions += 1;
        let parts = match ty {
            Type::Array(inner, _) | Type::ByRef(inner) => std::slice::from_ref(&**inner),
            _ => ty.args(),
        };
        depth <= MAX_NESTING && *mentions <= MAX_MENTIONS && parts.iter().all(|part| fits(part, depth + 1, mentions))
    }
    let mut mentions = 0;
    if types.into_iter().all(|ty| fits(ty, 0, &mut mentions)) {
        return Ok(());
    }
    Err(type_load(format!(
        "A generic instantiation is nested over {MAX_NESTING} deep, or has over {MAX_MENTIONS} parts."
    )))
}

impl Vm {
    /// The types of a unit whose static fields have been given memory, in the order of their definitions.
    pub(crate) fn types_with_statics(&self, unit: ModuleId) -> Vec<TypeHandle> {
        let table = self.types.0.read();
        let found = table.values().filter(|ty| ty.unit == unit && ty.statics.get().is_some());
        let mut found: Vec<_> = found.map(|ty| Loaded::new(&**ty)).collect();
        found.sort_by_key(|ty| (ty.ty().id().map(|id| id.index), ty.id()));
        found
    }

    /// Loads a type that mentions no type parameter.
    pub fn load_type(&self, ty: &Type) -> Result<TypeHandle, LoadError> {
        self.load_nested(ty, None, 0)
    }

    /// Loads a type that may mention the parameters of `scope`. A generic type seen from inside is its definition.
    pub(crate) fn load_type_in(&self, ty: &Type, scope: MemberId) -> Result<TypeHandle, LoadError> {
        let scope = match scope {
            MemberId::Method(id) if !ty.any(&mut |part| matches!(part, Type::MethodParam(_))) => {
                MemberId::Type(self.method_def(id).owner)
            }
            scope => scope,
        };
        match ty {
            Type::Named(id, args) if scope == MemberId::Type(*id) && *args == self.type_def(*id).identity_args() => {
                self.load_type(&Type::plain(*id))
            }
            _ => self.load_nested(ty, ty.is_open().then_some(scope), 0),
        }
    }

    fn load_nested(&self, ty: &Type, scope: Option<MemberId>, depth: u32) -> Result<TypeHandle, LoadError> {
        let key = (ty.clone(), scope);
        if let Some(loaded) = self.types.0.read().get(&key) {
            return Ok(Loaded::new(loaded));
        }
        check_nesting([ty])?;
        if depth > MAX_DEPTH {
            return Err(type_load(format!("The type '{}' contains itself, or is too deep.", self.names().display(ty))));
        }
        let mut loaded = stacker::maybe_grow(64 << 10, 1 << 20, || self.describe(ty, scope, depth + 1))?;
        let mut table = self.types.0.write();
        if let Some(raced) = table.get(&key) {
            return Ok(Loaded::new(raced));
        }
        let scalars = if let Storage::Struct(layout) = &loaded.info.storage { layout.scalars.len() } else { 0 };
        self.charge(loaded.unit, TYPE_BYTES + 8 * (scalars + loaded.layout.references.len()))?;
        let shape = shape_of(&loaded);
        if let Some(keeper) = self.keeper(loaded.unit) {
            // SAFETY: the keeper is fixed, the shape is new, and the type goes when the keeper dies.
            unsafe { shape.set_keeper(keeper.address()) };
        }
        self.descriptors.add(&mut loaded, shape).ok_or_else(memory_limit)?;
        Ok(Loaded::new(table.entry(key).or_insert(loaded)))
    }

    fn describe(&self, ty: &Type, scope: Option<MemberId>, depth: u32) -> Result<Box<RuntimeType>, LoadError> {
        let is_definition = |ty: &Type| ty.id().is_some_and(|id| self.type_def(id).generics.len() != ty.args().len());
        let home = match scope {
            Some(MemberId::Type(id)) => id.module,
            Some(MemberId::Method(id)) => id.module,
            _ => ModuleId::CORE,
        };
        let mut loaded = Box::new(RuntimeType {
            info: TypeInfo {
                ty: ty.clone(),
                id: 0,
                storage: Storage::Reference,
                object_size: 0,
                depth: None,
                has_finalizer: false,
            },
            unit: self.unit_of(home, [ty]),
            element: None,
            scope,
            has_layout: !ty.is_open() && !ty.any(&mut |part| matches!(part, Type::ByRef(_)) || is_definition(part)),
            base: None,
            layout: Layout::default(),
            statics: Default::default(),
            is_initialized: ty.id().is_none_or(|id| self.type_def(id).static_constructor.is_none()).into(),
            multicast_entry: Default::default(),
            cast_selector: 0.into(),
        });
        match ty {
            _ if !loaded.has_layout => {}
            Type::Array(element, _) => {
                loaded.base = Some(self.load_nested(&Type::plain(core::ARRAY), None, depth)?);
                loaded.element = Some(self.load_nested(element, None, depth)?);
            }
            Type::Named(id, _) => self.describe_named(&mut loaded, self.type_def(*id), depth)?,
            _ => {}
        }
        Ok(loaded)
    }

    fn describe_named(&self, loaded: &mut RuntimeType, definition: &TypeDef, depth: u32) -> Result<(), LoadError> {
        if definition.kind == TypeKind::Interface {
            return Ok(());
        }
        let ty = loaded.info.ty.clone();
        let base = self.base_type(&ty).map(|base| self.load_nested(&base, None, depth)).transpose()?;
        let is_variant = definition.generics.iter().any(|param| param.variance != Variance::Invariant);
        loaded.base = base;
        loaded.info.depth = base.map_or(Some(0), |base| base.info.depth.map(|depth| depth + 1)).filter(|_| !is_variant);
        loaded.info.has_finalizer =
            base.is_some_and(|base| base.info.has_finalizer || definition.flags.contains(TypeFlags::HAS_FINALIZER));

        let header = object::FIELDS as u32;
        let end = if let Some(primitive) = self.underlying_primitive(&ty) {
            loaded.info.storage = Storage::Primitive(primitive);
            header + primitive.size()
        } else if definition.kind == TypeKind::Struct {
            let (layout, scalars) = self.place_fields(&ty, definition, &Layout::default(), depth)?;
            // The core library's `Lanes` lives in one vector register.
            let is_lanes = definition.name == "Lanes" && ty.id().is_some_and(|id| id.module == core::OBJECT.module);
            let scalars = if is_lanes { vec![(0, Scalar::Vector)] } else { scalars };
            loaded.info.storage = Storage::Struct(Arc::new(layout::struct_layout(layout.end, scalars)));
            loaded.layout = layout;
            header + loaded.size()
        } else {
            let start = base.map_or(Layout::starting_at(header), |base| base.layout.clone());
            loaded.layout = self.place_fields(&ty, definition, &start, depth)?.0;
            loaded.layout.end
        };
        loaded.info.object_size = if ty.is(core::STRING) { 0 } else { end.next_multiple_of(8).max(16) };
        Ok(())
    }

    fn place_fields(
        &self,
        ty: &Type,
        definition: &TypeDef,
        start: &Layout,
        depth: u32,
    ) -> Result<(Layout, Vec<(u32, Scalar)>), LoadError> {
        let mut slots = self.slots(ty, depth, |field| !field.is_static())?;
        if let Some(length) = definition.inline_length {
            let repeated: Option<_> = slots.into_iter().map(|slot| slot.repeated(length)).collect();
            slots = repeated.ok_or_else(|| self.too_big(ty))?;
        }
        let keep_order = definition.kind == TypeKind::Struct || definition.flags.contains(TypeFlags::SEQUENTIAL);
        start.extend(slots, keep_order).ok_or_else(|| self.too_big(ty))
    }

    /// The fields of a named type that pass a test, ready to be placed.
    pub(super) fn slots(
        &self,
        ty: &Type,
        depth: u32,
        test: impl Fn(&FieldDef) -> bool,
    ) -> Result<Vec<Slot>, LoadError> {
        let (mut slots, mut size) = (Vec::new(), 0);
        for (id, field) in self.fields_of(ty).filter(|(_, field)| field.constant.is_none() && test(field)) {
            let field_type = field.ty.substitute(ty.args(), &[]);
            let slot = if field.ref_kind != RefKind::Value {
                Slot::scalar(id, Scalar::ManagedPointer)
            } else if let Some(primitive) = field_type.primitive() {
                Slot::scalar(id, Scalar::Primitive(primitive))
            } else if self.is_reference_type(&field_type) {
                Slot::scalar(id, Scalar::Reference)
            } else {
                Slot::new(id, &self.load_nested(&field_type, None, depth)?.info.storage)
            };
            size += u64::from(slots.push_mut(slot).size());
            if size > layout::MAX_SIZE {
                return Err(self.too_big(ty));
            }
        }
        Ok(slots)
    }

    /// The fields that a named type itself declares.
    pub fn fields_of(&self, ty: &Type) -> impl Iterator<Item = (claret_il::FieldId, &FieldDef)> + use<'_> {
        let members = ty.id().map_or(&[][..], |id| &self.type_def(id).members);
        members.iter().filter_map(|(_, member)| match *member {
            MemberId::Field(id) => Some((id, self.field_def(id))),
            _ => None,
        })
    }

    pub(super) fn too_big(&self, ty: &Type) -> LoadError {
        type_load(format!("The fields of '{}' take more than 1 MiB.", self.names().display(ty)))
    }
}

fn shape_of(ty: &RuntimeType) -> Shape {
    if let Some(element) = ty.element {
        let references = reference_offsets(&element.info.storage);
        Shape::array(object::array_data(ty.rank()) as u32, element.size(), &references)
    } else if ty.ty().is(core::STRING) {
        Shape::array(object::STRING_DATA as u32, 2, &[])
    } else {
        let start = if ty.is_value_type() { object::FIELDS as u32 } else { 0 };
        Shape::object(
            ty.info.object_size,
            &ty.layout.references.iter().map(|offset| start + offset).collect::<Vec<_>>(),
        )
    }
}
