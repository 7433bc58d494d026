//! Decides how each parameter and result crosses to C, and refuses those that cannot.

use std::sync::Arc;

use claret_il::{Attribute, Metadata, MethodDef, MethodRef, Primitive, RefKind, Type, TypeKind, core};
use claret_jit::{LoadError, Scalar, Storage};

use super::convention::{Allocator, Convention, Shape};
use super::placement::Placement;
use super::{named, number};
use crate::Vm;

/// The most that a call may put on the stack, of which a native is sure to have 80 KiB.
const MOST_STACK_BYTES: usize = 4096;

// The values of `CharSet`, and of `UnmanagedType`.
const UNICODE: i128 = 3;
const AUTO: i128 = 4;
const NARROW_BOOLS: [i128; 2] = [3, 4];
const NARROW_STRINGS: [i128; 2] = [20, 48];
const WIDE_STRING: i128 = 21;

pub(super) struct Signature {
    pub parameters: Vec<Crossing>,
    pub result: Option<Crossing>,
    pub stack_bytes: usize,
}

pub(super) struct Crossing {
    pub kind: Kind,
    /// How many words it takes in an argument buffer.
    pub words: usize,
    /// Its size in C.
    pub size: usize,
    pub placement: Placement,
}

pub(super) enum Kind {
    Number(Primitive),
    /// A C `int`, unless it is narrow.
    Bool {
        is_narrow: bool,
    },
    Struct,
    /// UTF-16 if it is wide, or else UTF-8.
    Text {
        is_wide: bool,
    },
    Array,
    /// A `ref`, with the size of its target, and a span, with that of an element.
    Reference {
        size: usize,
        is_mutable: bool,
    },
    Span {
        size: usize,
        is_mutable: bool,
    },
    Callback(Arc<Callback>),
}

pub(super) struct Callback {
    pub invoke: MethodRef,
    pub signature: Signature,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Argument,
    Result,
    CallbackArgument,
    CallbackResult,
}

impl Vm {
    pub(super) fn import_signature(&self, method: &MethodDef, import: &Attribute) -> Result<Signature, LoadError> {
        self.signature(method, is_unicode(Some(import)), [Role::Argument, Role::Result])
    }

    fn signature(
        &self,
        method: &MethodDef,
        is_wide: bool,
        [argument, result]: [Role; 2],
    ) -> Result<Signature, LoadError> {
        let mut allocator = Allocator::new(Convention::HOST);
        let mut cross = |ty: &Type, ref_kind, attributes: &[Attribute], role| {
            let form =
                self.interop_attribute(attributes, "MarshalAsAttribute").and_then(|it| number(it.arguments.first()));
            let kind =
                self.kind(ty, ref_kind, form, is_wide, role)?.filter(|kind| kind.suits(role)).ok_or_else(|| {
                    let prefix = if ref_kind == RefKind::Value { "" } else { "ref " };
                    unsupported(&format!("{} of type {prefix}{}", role.describe(), self.names().display(ty)))
                })?;
            let shape = match kind {
                Kind::Number(number) => Shape::of(number),
                Kind::Bool { is_narrow } => Shape::of(if is_narrow { Primitive::U8 } else { Primitive::I32 }),
                Kind::Struct => self.blittable(ty, is_wide)?.expect("it was found to be"),
                _ => Shape::of(Primitive::USize),
            };
            let words = if matches!(kind, Kind::Span { .. }) { 2 } else { shape.size.div_ceil(8) };
            let placement = if role == result { allocator.result(&shape) } else { allocator.argument(&shape) };
            Ok::<_, LoadError>(Crossing { kind, words, size: shape.size, placement })
        };
        let has_result = method.returns != Type::VOID;
        let result = has_result.then(|| cross(&method.returns, method.return_ref, &[], result)).transpose()?;
        let parameters =
            method.params.iter().map(|param| cross(&param.ty, param.ref_kind, &param.attributes, argument));
        let parameters = parameters.collect::<Result<_, _>>()?;
        match allocator.stack_bytes {
            stack_bytes @ ..=MOST_STACK_BYTES => Ok(Signature { parameters, result, stack_bytes }),
            _ => Err(unsupported("arguments of more than 4 KiB")),
        }
    }

    fn kind(
        &self,
        ty: &Type,
        ref_kind: RefKind,
        form: Option<i128>,
        is_wide: bool,
        role: Role,
    ) -> Result<Option<Kind>, LoadError> {
        let size_of = |ty| self.blittable(ty, is_wide).map(|shape| shape.map(|shape| shape.size));
        let is_one_of = |forms: [i128; 2]| form.is_some_and(|form| forms.contains(&form));
        Ok(match ty {
            _ if ref_kind != RefKind::Value => size_of(ty)?
                .map(|size| Kind::Reference { size, is_mutable: matches!(ref_kind, RefKind::Ref | RefKind::Out) }),
            _ if *ty == Type::BOOL => Some(Kind::Bool { is_narrow: is_one_of(NARROW_BOOLS) }),
            _ if *ty == Type::STRING => {
                Some(Kind::Text { is_wide: form == Some(WIDE_STRING) || (is_wide && !is_one_of(NARROW_STRINGS)) })
            }
            Type::Array(element, 1) => size_of(element)?.map(|_| Kind::Array),
            Type::Named(id @ (core::SPAN | core::READ_ONLY_SPAN), elements) => {
                size_of(&elements[0])?.map(|size| Kind::Span { size, is_mutable: *id == core::SPAN })
            }
            Type::Named(id, arguments) if self.type_def(*id).kind == TypeKind::Delegate => {
                (role == Role::Argument && arguments.is_empty()).then(|| self.callback(ty)).transpose()?
            }
            _ => size_of(ty)?.map(|_| self.underlying_primitive(ty).map_or(Kind::Struct, Kind::Number)),
        })
    }

    fn callback(&self, delegate: &Type) -> Result<Kind, LoadError> {
        let invoke = self.invoke_method(delegate)?;
        let definition = self.method_def(invoke.id);
        let options =
            self.interop_attribute(&self.type_def(definition.owner).attributes, "UnmanagedFunctionPointerAttribute");
        let signature =
            self.signature(definition, is_unicode(options), [Role::CallbackArgument, Role::CallbackResult])?;
        Ok(Kind::Callback(Arc::new(Callback { invoke, signature })))
    }

    /// The shape of a type that is the same in C. .NET would convert a `bool`, and a `char` unless text is wide.
    fn blittable(&self, ty: &Type, is_wide: bool) -> Result<Option<Shape>, LoadError> {
        let loaded = self.load_type(ty)?;
        let scalars = match &loaded.info.storage {
            Storage::Primitive(primitive) => vec![(0, Scalar::Primitive(*primitive))],
            Storage::Struct(layout) => layout.scalars.clone(),
            Storage::Reference => return Ok(None),
        };
        let numbers = scalars.into_iter().map(|(offset, scalar)| match scalar {
            Scalar::Primitive(number) if number != Primitive::Bool && (is_wide || number != Primitive::Char) => {
                Some((offset, number))
            }
            _ => None,
        });
        let numbers = numbers.collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty());
        Ok(numbers.map(|numbers| Shape { size: loaded.size() as usize, numbers, is_struct: true }))
    }
}

impl Kind {
    fn suits(&self, role: Role) -> bool {
        match self {
            Kind::Number(_) | Kind::Bool { .. } | Kind::Struct => true,
            Kind::Text { .. } => role != Role::CallbackResult,
            Kind::Reference { .. } => matches!(role, Role::Argument | Role::CallbackArgument),
            Kind::Array | Kind::Span { .. } | Kind::Callback(_) => role == Role::Argument,
        }
    }

    /// Makes the whole of a narrow value's word meaningful, as some C compilers expect.
    pub fn widen(&self, word: u64) -> u64 {
        match self {
            Kind::Bool { .. } => u64::from(word as u8 != 0),
            Kind::Number(Primitive::I8) => word as i8 as u64,
            Kind::Number(Primitive::I16) => word as i16 as u64,
            Kind::Number(Primitive::I32) => word as i32 as u64,
            Kind::Number(number) => word & u64::MAX >> (64 - 8 * number.size()),
            _ => word,
        }
    }
}

impl Role {
    fn describe(self) -> &'static str {
        match self {
            Role::Argument => "a parameter",
            Role::Result => "a result",
            Role::CallbackArgument => "a callback with a parameter",
            Role::CallbackResult => "a callback with a result",
        }
    }
}

pub(super) fn is_unicode(attribute: Option<&Attribute>) -> bool {
    let set = attribute.and_then(|attribute| number(named(attribute, "CharSet")));
    set == Some(UNICODE) || (cfg!(windows) && set == Some(AUTO))
}

pub(super) fn unsupported(what: &str) -> LoadError {
    LoadError { fault: "NotSupported", message: format!("[DllImport] does not support {what}.") }
}
