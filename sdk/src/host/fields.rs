//! The fields of a `#[managed]` class. A field's type decides where it is kept.
//!
//! | Type | Kept | Scripts see |
//! |---|---|---|
//! | plain data | in the object | a field |
//! | `Ref<T>` | in the object, and only there | a field |
//! | `String`, `Vec<T>` and others that convert | in the native value | a property, which copies |

use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;

use super::parameters::declared_value;
use super::{Borrowed, Class, HostResult, Item, MethodHeader, Role, TypeBuilder, declared_type};
use crate::context::FIELDS;
use crate::types::raw::{Address, Raw};
use crate::types::{from_bits, to_bits};
use crate::{Context, FromManaged, Global, IntoManaged, Local, ObjectType, Plain, Ref, Result, Typed};

pub struct FieldHeader {
    pub item: Item,
    pub is_public: bool,
    pub is_readonly: bool,
}

#[diagnostic::on_unimplemented(
    message = "scripts cannot share a field of type `{Self}`",
    note = "mark the field `#[native]` to keep it in Rust, or use `Ref<T>` to refer to a managed object"
)]
pub trait FieldType: Sized {
    type Storage: Storage<Self>;
}

/// What a field takes up in the object.
pub type Stored<F> = <<F as FieldType>::Storage as Storage<F>>::Stored;
/// What reading it through a handle gives.
pub type Loaded<'s, F> = <<F as FieldType>::Storage as Storage<F>>::Loaded<'s>;

pub const fn is_inline<F: FieldType>() -> bool {
    F::Storage::IS_INLINE
}

pub const fn is_converted<F: FieldType>() -> bool {
    size_of::<Stored<F>>() == 0
}

/// Where a field of a class is, in its Rust value and in its object.
pub struct FieldPlace<C, F> {
    in_value: usize,
    in_object: usize,
    types: PhantomData<fn(&mut (C, F))>,
}

impl<C: Class, F: FieldType> FieldPlace<C, F> {
    /// # Safety
    /// The offsets are the field's: in `C`, and in a `repr(C)` struct of what the class's fields store.
    #[inline(always)]
    pub const unsafe fn new(in_value: usize, among_stored: usize) -> Self {
        // A native object's first field points to its cell.
        let start = FIELDS + if C::IS_NATIVE { size_of::<usize>() } else { 0 };
        Self { in_value, in_object: start + among_stored, types: PhantomData }
    }

    #[inline(always)]
    pub fn get<'s>(self, cx: &Context<'s>, object: Local<'_, C>) -> Result<Loaded<'s, F>> {
        F::Storage::get(self, object, cx)
    }
}

impl<C, F> FieldPlace<C, F> {
    fn of<'a>(&self, value: &'a C) -> &'a F {
        // SAFETY: the offset is that of an `F` in a `C`.
        unsafe { &*std::ptr::from_ref(value).byte_add(self.in_value).cast() }
    }

    fn of_mut<'a>(&self, value: &'a mut C) -> &'a mut F {
        // SAFETY: likewise.
        unsafe { &mut *std::ptr::from_mut(value).byte_add(self.in_value).cast() }
    }
}

impl<C, F> Clone for FieldPlace<C, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C, F> Copy for FieldPlace<C, F> {}

pub trait Storage<F>: 'static {
    type Stored;
    type Loaded<'s>;
    const IS_INLINE: bool = false;

    fn declare<C: Class>(place: FieldPlace<C, F>, header: &FieldHeader, ty: &mut TypeBuilder<'_, '_>) -> Result<()>;

    fn get<'s, C: Class>(place: FieldPlace<C, F>, object: Local<'_, C>, cx: &Context<'s>) -> Result<Self::Loaded<'s>>;

    /// The memory that the field holds outside its value.
    #[inline(always)]
    fn held_bytes(_value: &F) -> usize {
        0
    }

    /// Copies the field from the object to the value, if it is kept in both.
    ///
    /// # Safety
    /// Both pointers are to this field.
    #[inline(always)]
    unsafe fn load(_value: *mut F, _stored: *const Self::Stored) -> Result<()> {
        Ok(())
    }

    /// Copies it back.
    ///
    /// # Safety
    /// As for `load`.
    #[inline(always)]
    unsafe fn store(_value: &F, _stored: *mut Self::Stored) {}
}

/// A value that a handle can write to a field of type `F`, which is kept as `S` says.
#[diagnostic::on_unimplemented(message = "a `{Self}` cannot be stored in a field of type `{F}`")]
pub trait Assign<F, S> {
    fn assign<C: Class>(self, cx: &mut Context<'_>, object: Local<'_, C>, place: FieldPlace<C, F>) -> Result<()>;
}

pub enum Inline {}
pub enum Traced {}
pub enum Converted {}

#[diagnostic::do_not_recommend]
impl<F: Plain> FieldType for F {
    type Storage = Inline;
}

impl<F: Plain> Storage<F> for Inline {
    type Stored = F::Bits;
    type Loaded<'s> = F;
    const IS_INLINE: bool = true;

    fn declare<C: Class>(_: FieldPlace<C, F>, header: &FieldHeader, ty: &mut TypeBuilder<'_, '_>) -> Result<()> {
        ty.inline_field::<F>(header)
    }

    #[inline(always)]
    fn get<C: Class>(place: FieldPlace<C, F>, object: Local<'_, C>, _: &Context<'_>) -> Result<F> {
        // SAFETY: the object has this field.
        from_bits(unsafe { Raw::load(object.address().at(place.in_object)) })
    }

    #[inline(always)]
    unsafe fn load(value: *mut F, stored: *const F::Bits) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { from_bits(Raw::load(stored)).map(|field| value.write(field)) }
    }

    #[inline(always)]
    unsafe fn store(value: &F, stored: *mut F::Bits) {
        // SAFETY: the caller's promise; and plain data needs no barrier.
        unsafe { stored.write_volatile(to_bits(*value)) }
    }
}

impl<F: Plain> Assign<F, Inline> for F {
    #[inline(always)]
    fn assign<C: Class>(self, _: &mut Context<'_>, object: Local<'_, C>, place: FieldPlace<C, F>) -> Result<()> {
        // SAFETY: the object has this field.
        unsafe { Inline::store(&self, object.address().at(place.in_object)) };
        Ok(())
    }
}

impl<T: ObjectType + ?Sized> FieldType for Ref<T> {
    type Storage = Traced;
}

impl<T: ObjectType + ?Sized> Storage<Ref<T>> for Traced {
    type Stored = Address;
    type Loaded<'s> = Option<Local<'s, T>>;

    fn declare<C: Class>(_: FieldPlace<C, Ref<T>>, header: &FieldHeader, ty: &mut TypeBuilder<'_, '_>) -> Result<()> {
        let target = declared_type::<T::Managed>(ty.resolver)?;
        ty.field(header, target)
    }

    #[inline]
    fn get<'s, C: Class>(
        place: FieldPlace<C, Ref<T>>,
        object: Local<'_, C>,
        cx: &Context<'s>,
    ) -> Result<Self::Loaded<'s>> {
        // SAFETY: the object has this field.
        let value = unsafe { declared_value::<T::Managed>(Address::load(object.address().at(place.in_object)), cx)? };
        value.address().map(|_| value.into_local()).transpose()
    }
}

impl<T: ObjectType + ?Sized, V: IntoManaged<T::Managed>> Assign<Ref<T>, Traced> for V {
    #[inline]
    fn assign<C: Class>(self, cx: &mut Context<'_>, object: Local<'_, C>, place: FieldPlace<C, Ref<T>>) -> Result<()> {
        cx.releasing_roots(false, |cx| {
            let target = self.into_managed(cx)?.raw();
            // SAFETY: the object has this field, whose declared type takes any `T`.
            unsafe { target.store(object.address().at(place.in_object), cx) };
            Ok(())
        })
    }
}

/// A Rust value that a property can copy in and out.
pub trait Property:
    for<'s> FromManaged<Value<'s> = Self> + IntoManaged<<Self as Typed>::Managed> + Clone + 'static
{
}

impl<F: for<'s> FromManaged<Value<'s> = F> + IntoManaged<<F as Typed>::Managed> + Clone + 'static> Property for F {}

macro_rules! converted {
    ($([$($generics:tt)*] $field:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> FieldType for $field where Self: Property {
            type Storage = Converted;
        }
    )*};
}

converted!([] String, [] char, [T] Option<T>, [T] Vec<T>, [K, V, S] HashMap<K, V, S>, [K, V] BTreeMap<K, V>);
converted!([T: ?Sized] Global<T>, [A, B] (A, B), [A, B, C] (A, B, C));

impl<F: Property> Storage<F> for Converted {
    type Stored = ();
    type Loaded<'s> = F;

    fn declare<C: Class>(place: FieldPlace<C, F>, header: &FieldHeader, ty: &mut TypeBuilder<'_, '_>) -> Result<()> {
        let accessor = |role| MethodHeader { item: header.item, ..MethodHeader::named("", role, true, &["value"]) };
        if header.is_public {
            ty.method::<(Borrowed<C, false>,), F, false>(accessor(Role::Getter), move |cx, (this,)| {
                place.of(this).clone().into_value(cx)
            })?;
        }
        if header.is_public && !header.is_readonly {
            ty.method::<(Local<C>, F), (), false>(accessor(Role::Setter), move |cx, (this, value)| {
                this.resize(cx, |this| *place.of_mut(this) = value)?.into_value(cx)
            })?;
        }
        Ok(())
    }

    fn get<C: Class>(place: FieldPlace<C, F>, object: Local<'_, C>, cx: &Context<'_>) -> Result<F> {
        object.with(cx, |value| place.of(value).clone())
    }

    fn held_bytes(value: &F) -> usize {
        <F as FromManaged>::held_bytes(value)
    }
}

impl<F: Property, V: Into<F>> Assign<F, Converted> for V {
    fn assign<C: Class>(self, cx: &mut Context<'_>, object: Local<'_, C>, place: FieldPlace<C, F>) -> Result<()> {
        object.resize(cx, |value| *place.of_mut(value) = self.into())
    }
}

/// Is shown each field of a class that is not `#[native]`, in order.
pub trait FieldVisitor<C> {
    fn visit<F: FieldType>(&mut self, place: FieldPlace<C, F>, header: &FieldHeader) -> Result<()>;
}

impl<C: Class> FieldVisitor<C> for TypeBuilder<'_, '_> {
    fn visit<F: FieldType>(&mut self, place: FieldPlace<C, F>, header: &FieldHeader) -> Result<()> {
        F::Storage::declare(place, header, self)
    }
}

/// Copies between a value and its object, which are both there for as long as this is.
struct Copier<C, const TO_OBJECT: bool>(*mut C, Address);

impl<C: Class, const TO_OBJECT: bool> FieldVisitor<C> for Copier<C, TO_OBJECT> {
    #[inline(always)]
    fn visit<F: FieldType>(&mut self, place: FieldPlace<C, F>, _: &FieldHeader) -> Result<()> {
        let (value, stored) = (self.0.wrapping_byte_add(place.in_value).cast::<F>(), self.1.at(place.in_object));
        // SAFETY: see the type.
        unsafe {
            if !TO_OBJECT {
                return F::Storage::load(value, stored);
            }
            F::Storage::store(&*value, stored);
        }
        Ok(())
    }
}

/// # Safety
/// The object is a current `C`, and nothing else is using the value.
#[inline(always)]
pub(super) unsafe fn load<C: Class>(value: *mut C, object: Address) -> Result<()> {
    C::visit_fields(&mut Copier::<C, false>(value, object))
}

/// # Safety
/// The object is a current `C`.
#[inline(always)]
pub(super) unsafe fn store<C: Class>(value: &C, object: Address) {
    // Only loading can fail.
    _ = C::visit_fields(&mut Copier::<C, true>(std::ptr::from_ref(value).cast_mut(), object));
}

/// The memory that a value's converted fields hold, which scripts can make as large as they like.
#[inline(always)]
pub(super) fn held_bytes<C: Class>(value: &C) -> usize {
    struct Sum<'a, C>(&'a C, usize);

    impl<C: Class> FieldVisitor<C> for Sum<'_, C> {
        #[inline(always)]
        fn visit<F: FieldType>(&mut self, place: FieldPlace<C, F>, _: &FieldHeader) -> Result<()> {
            self.1 += F::Storage::held_bytes(place.of(self.0));
            Ok(())
        }
    }

    let mut sum = Sum(value, 0);
    // Adding cannot fail.
    _ = C::visit_fields(&mut sum);
    sum.1
}
