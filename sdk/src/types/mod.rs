//! How Rust types name C# types.

mod markers;
mod plain;
pub(crate) mod raw;
mod resolver;

use claret_il::Type;
pub use markers::{Array, Dictionary, Func, Interface, List, Null, Object, Ref};
pub use plain::{Blittable, Plain};
pub(crate) use plain::{from_bits, to_bits};
use raw::{Address, Raw};
pub use resolver::Resolver;
pub(crate) use resolver::{Scope, find_type_in};

use crate::Result;

/// A Rust type that has a C# counterpart.
///
/// Signatures are written with these: `i32` for `int`, `String` for `string`, `Vec<T>` or [`Array<T>`] for `T[]`,
/// `Option<T>` for `T?`, and a `#[managed]` type for itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no C# counterpart",
    note = "mark it `#[managed]`, or keep it in a `#[native]` field of a type that is"
)]
pub trait Typed {
    /// The Rust type that stands for that counterpart. `Vec<&str>` and `&[String]` both have `Array<String>`.
    type Managed: ManagedType;
}

/// The one Rust type that stands for some C# type. The macros implement this.
///
/// # Safety
/// A variable of the resolved type must have the layout of `Raw`; a boxed one may, if `Raw` is a reference.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a managed type", note = "mark it `#[managed]`")]
pub unsafe trait ManagedType: Typed<Managed = Self> + Sized + 'static {
    #[doc(hidden)]
    type Raw: Raw;

    /// Whether it mentions a type that is known only by name. Several scripts may define one name, so a value of such
    /// a type is checked whenever it is handed to managed code.
    #[doc(hidden)]
    const BY_NAME: bool = false;

    #[doc(hidden)]
    fn resolve(resolver: &mut Resolver<'_>) -> Result<Type>;
}

/// A managed type whose values are objects.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a C# reference type", note = "pass it by value")]
pub trait Reference: ManagedType<Raw = Address> {}

/// What a handle can refer to: a class, `dyn` of an interface, `String`, [`Array`] and the like.
pub trait ObjectType: Typed<Managed: Reference> + 'static {}

impl<T: Typed<Managed: Reference> + ?Sized + 'static> ObjectType for T {}

/// Says that every object of this type is also a `Base`.
///
/// # Safety
/// That must be true.
#[diagnostic::on_unimplemented(message = "`{Self}` is not known to be a `{Base}`", note = "convert it with `cast`")]
pub unsafe trait Extends<Base: Reference>: Reference {}

// SAFETY: the types are the same.
unsafe impl<T: Reference> Extends<T> for T {}
