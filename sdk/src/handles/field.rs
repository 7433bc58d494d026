//! Fields of script objects, read and written in place.

use std::marker::PhantomData;

use claret_il::{FieldRef, MemberFlags, Metadata, Type};
use claret_jit::FieldLocation;
use claret_vm::TypeHandle;

use crate::call::{Query, Rules};
use crate::context::FIELDS;
use crate::runtime::Home;
use crate::types::Resolver;
use crate::types::raw::Raw;
use crate::{Context, Error, FromManaged, IntoManaged, Local, ManagedType, Object, ObjectType, Result, Typed, Value};

/// One field of one object, or a static field. It stays right when the object moves.
pub struct Field<'s, T: ?Sized> {
    /// `None` for a static field, whose offset is its address.
    object: Option<Local<'s, Object>>,
    place: Place,
    value: PhantomData<*mut T>,
}

/// An instance field of a class, found by [`Class::field`](crate::Class::field). It can be kept and sent.
pub struct ClassField<T: ?Sized> {
    home: Home,
    place: Place,
    value: PhantomData<fn(&T) -> &T>,
}

#[derive(Clone, Copy)]
struct Place {
    owner: TypeHandle,
    /// The owner's id, which saves an access two loads.
    owner_id: u32,
    ty: TypeHandle,
    offset: usize,
    is_writable: bool,
}

impl Place {
    fn find<M: ManagedType>(query: &Query<'_>, is_static: bool, resolver: &mut Resolver<'_>) -> Result<Self> {
        let ty = resolver.stored_type::<M>()?;
        let (vm, field) = (resolver.vm, query.field(&ty, is_static, resolver)?);
        let FieldRef { id, type_args } = &field;
        let definition = vm.field_def(*id);
        let owner = vm.load_type(&Type::Named(definition.owner, type_args.clone()))?;
        let offset = match vm.field_location(&field)? {
            FieldLocation::Offset(offset) => offset as usize + if owner.is_value_type() { FIELDS } else { 0 },
            FieldLocation::Static(address) => address,
            FieldLocation::ThreadStatic(_) => return Err(Error::binding("a thread-static field has no one place")),
        };
        // Compiled code takes a static read-only field for a constant.
        let is_writable =
            !definition.flags.contains(MemberFlags::READONLY) || (query.rules == Rules::Accessor && !is_static);
        Ok(Self { owner, owner_id: owner.id(), ty: vm.load_type(&ty)?, offset, is_writable })
    }

    #[inline(always)]
    fn of<'s, T: ?Sized>(self, object: Local<'s, Object>, cx: &Context<'_>) -> Result<Field<'s, T>> {
        // SAFETY: the address is current.
        unsafe {
            match object.address().object().type_id() == self.owner_id || cx.is_instance(object.address(), self.owner) {
                true => Ok(Field { object: Some(object), place: self, value: PhantomData }),
                false => Err(cx.invalid_cast(object.address(), self.owner)),
            }
        }
    }

    #[inline(always)]
    fn initialized<'s, T: ?Sized>(self, cx: &mut Context<'s>) -> Result<Field<'s, T>> {
        cx.keep_loaded(self.owner.unit);
        let outcome = cx.thread.initialize_type(self.owner);
        cx.checked(outcome).map(|()| Field { object: None, place: self, value: PhantomData })
    }
}

impl<T: FromManaged + ?Sized> Field<'_, T> {
    /// Reads it.
    #[inline(always)]
    pub fn get<'c>(self, cx: &mut Context<'c>) -> Result<T::Value<'c>> {
        // SAFETY: the field was found to hold a `T`.
        unsafe { load::<T>(self.pointer(), cx) }
    }

    /// Writes it.
    #[inline(always)]
    pub fn set(self, cx: &mut Context<'_>, value: impl IntoManaged<T::Managed>) -> Result<()> {
        if !self.place.is_writable {
            return Err(Error::usage("the field is read-only"));
        }
        cx.releasing_roots(false, |cx| {
            let value = value.into_managed(cx)?;
            if T::Managed::BY_NAME {
                cx.check_store(&value, self.place.ty)?;
            }
            // SAFETY: the value fits the field, whose address is taken after the last safepoint.
            unsafe { value.raw().store(self.pointer(), cx) };
            Ok(())
        })
    }

    #[inline(always)]
    fn pointer<R>(self) -> *mut R {
        (self.object.map_or(0, |object| object.address().0) + self.place.offset) as *mut R
    }
}

impl<T: FromManaged + ?Sized> ClassField<T> {
    pub(super) fn find(owner: Type, name: &str, resolver: &mut Resolver<'_>) -> Result<Self> {
        let place = Place::find::<T::Managed>(&Query { owner, name, rules: Rules::Visible }, false, resolver)?;
        Ok(Self { home: Home::of(place.owner.unit, resolver.vm), place, value: PhantomData })
    }

    /// This field of an object. An object of another class gives an `InvalidCastException`.
    #[inline(always)]
    pub fn of<'s, C: ObjectType + ?Sized>(&self, cx: &Context<'_>, object: Local<'s, C>) -> Result<Field<'s, T>> {
        self.home.check(cx)?;
        self.place.of(object.as_object(), cx)
    }
}

pub(super) fn find_static<'s, T: FromManaged + ?Sized>(
    owner: Type,
    name: &str,
    resolver: &mut Resolver<'_>,
    cx: &mut Context<'s>,
) -> Result<Field<'s, T>> {
    Place::find::<T::Managed>(&Query { owner, name, rules: Rules::Visible }, true, resolver)?.initialized(cx)
}

/// The body of an `#[unsafe_accessor(field)]`. `Site` is a type that no other site uses.
#[inline(always)]
pub fn field_site<'s, Site: 'static, C: ObjectType + ?Sized, T: FromManaged + ?Sized>(
    cx: &Context<'_>,
    object: Local<'s, C>,
    name: &str,
) -> Result<Field<'s, T>> {
    bound_place::<Site, C::Managed, T::Managed>(name, false, cx)?.of(object.as_object(), cx)
}

/// The body of an `#[unsafe_accessor(static_field)]`.
#[inline(always)]
pub fn static_field_site<'s, Site: 'static, C: Typed + ?Sized, T: FromManaged + ?Sized>(
    cx: &mut Context<'s>,
    name: &str,
) -> Result<Field<'s, T>> {
    bound_place::<Site, C::Managed, T::Managed>(name, true, cx)?.initialized(cx)
}

#[inline(always)]
fn bound_place<Site: 'static, C: ManagedType, M: ManagedType>(
    name: &str,
    is_static: bool,
    cx: &Context<'_>,
) -> Result<Place> {
    let find = |resolver: &mut Resolver<'_>| {
        Place::find::<M>(&Query { owner: C::resolve(resolver)?, name, rules: Rules::Accessor }, is_static, resolver)
    };
    cx.cached::<(Site, C, M), _>(C::BY_NAME || M::BY_NAME, find)
}

/// Reads and converts a variable.
///
/// # Safety
/// The place is current, and holds a `T`.
#[inline(always)]
pub(super) unsafe fn load<'s, T: FromManaged + ?Sized>(
    place: *const <T::Managed as ManagedType>::Raw,
    cx: &mut Context<'s>,
) -> Result<T::Value<'s>> {
    // SAFETY: the caller's promise.
    cx.releasing_roots(T::COST.keeps_roots, |cx| T::from_managed(unsafe { Value::root(Raw::load(place), cx) }, cx))
}

impl<T: ?Sized> Clone for Field<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Field<'_, T> {}

impl<T: ?Sized> Clone for ClassField<T> {
    fn clone(&self) -> Self {
        Self { home: self.home.clone(), ..*self }
    }
}

impl<T: ?Sized> std::fmt::Debug for Field<'_, T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Field<{}>", std::any::type_name::<T>())
    }
}

impl<T: ?Sized> std::fmt::Debug for ClassField<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "ClassField<{}>", std::any::type_name::<T>())
    }
}
