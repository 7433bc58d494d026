//! Variables, constants, fields and elements.
//!
//! Every result goes into a local of its own, which the JIT then keeps in a register. So the IL's stack is empty
//! between operations, and any of them can branch. A field or element is a path, which is followed anew at each use.

use std::marker::PhantomData;

use claret_il::{BinaryOp, Condition, FieldRef, MemberId, Metadata, MethodRef, Op, Primitive, RefKind, Type, core};

use super::{AnyVar, Builder, Var, constant_op};
use crate::__support::HasField;
use crate::{Error, Plain, Result};

#[derive(Clone)]
pub(super) struct Place {
    pub ty: Type,
    pub storage: Storage,
    pub is_writable: bool,
}

#[derive(Clone)]
pub(super) enum Storage {
    Unit,
    /// What pushes it.
    Constant(Vec<Op>),
    Local(u32),
    Argument(u32),
    /// What an argument points to.
    Indirect(u32),
    Field(AnyVar, FieldRef),
    /// Of a span or an inline array, at a 32-bit index.
    Element(AnyVar, AnyVar),
}

impl Builder<'_, '_> {
    /// A constant.
    pub fn constant<T: Plain>(&mut self, value: T) -> Var<T> {
        self.attempt(|builder| {
            let ty = <T as Plain>::resolve(builder.resolver)?;
            let (ops, _) = constant_op(value, &ty, builder.resolver);
            Ok(builder.add(Place { ty, storage: Storage::Constant(ops), is_writable: false }))
        })
    }

    /// A new variable, which is zero when the method starts.
    pub fn variable<T: Plain>(&mut self) -> Var<T> {
        self.attempt(|builder| <T as Plain>::resolve(builder.resolver).map(|ty| builder.local(ty)))
    }

    /// A new variable that holds what another holds at this point.
    pub fn copy<T: Plain>(&mut self, value: Var<T>) -> Var<T> {
        self.attempt(|builder| builder.load(value.0).map(|ty| builder.result(ty)))
    }

    /// Stores a value.
    pub fn assign<T: Plain>(&mut self, place: Var<T>, value: Var<T>) {
        self.perform(|builder| builder.store(place.0, value.0));
    }

    /// A field of a `#[managed]` type, by its Rust name.
    pub fn field<Owner: ?Sized, T: Plain>(&mut self, owner: Var<Owner>, name: &str) -> Var<T> {
        self.attempt(|builder| {
            let base = builder.get(owner.0)?;
            let Some(MemberId::Field(id)) = builder.member(&base.ty, name, |it| matches!(it, MemberId::Field(_)))
            else {
                return Err(Error::binding(format!(
                    "`{}` has no managed field `{name}`",
                    builder.resolver.display(&base.ty)
                )));
            };
            let is_writable = base.is_writable || !builder.resolver.is_value_type(&base.ty);
            let storage = Storage::Field(owner.0, FieldRef { id, type_args: base.ty.args().clone() });
            Ok(builder.add(Place { ty: builder.resolver.field_def(id).ty.clone(), storage, is_writable }))
        })
    }

    #[doc(hidden)]
    pub fn field_as<const NAME: u64, Owner: HasField<NAME> + ?Sized, T: Plain>(
        &mut self,
        owner: Var<Owner>,
        name: &str,
        _: PhantomData<T>,
    ) -> Var<T> {
        self.field(owner, name)
    }

    /// An element of a slice or array. Using one that is out of range throws `IndexOutOfRangeException`.
    pub fn element<S: Sequence + ?Sized>(&mut self, sequence: Var<S>, index: Var<usize>) -> Var<S::Element> {
        self.attempt(|builder| {
            let base = builder.get(sequence.0)?;
            let (ty, _) = builder.sequence(&base.ty)?;
            // An index that does not fit in 31 bits becomes -1.
            builder.load_as(index.0, &Type::USIZE)?;
            builder.code.emit(Op::Conv { from: Primitive::USize, to: Primitive::I32, checked: false });
            builder.load(index.0)?;
            builder.code.emit(Op::LdcI8(i32::MAX.into())).emit(Op::Compare(Condition::GtUn));
            builder.code.emit(Op::Neg).emit(Op::Binary(BinaryOp::Or));
            let storage = Storage::Element(sequence.0, builder.result(Type::I32));
            let is_writable = base.ty.is(core::SPAN) || (base.is_writable && !base.ty.is(core::READ_ONLY_SPAN));
            Ok(builder.add(Place { ty, storage, is_writable }))
        })
    }

    /// The number of elements of a slice or array.
    pub fn length<S: Sequence + ?Sized>(&mut self, sequence: Var<S>) -> Var<usize> {
        self.attempt(|builder| builder.length_of(sequence.0))
    }

    pub(super) fn length_of(&mut self, sequence: AnyVar) -> Result<AnyVar> {
        self.load_length(sequence)?;
        self.code.emit(Op::Conv { from: Primitive::U32, to: Primitive::USize, checked: false });
        Ok(self.result(Type::USIZE))
    }

    pub(super) fn add(&mut self, place: Place) -> AnyVar {
        self.places.push(place);
        AnyVar(self.places.len() - 1)
    }

    pub(super) fn get(&self, var: AnyVar) -> Result<Place> {
        self.places.get(var.0).cloned().ok_or_else(|| Error::binding("a variable belongs to another builder"))
    }

    pub(super) fn local(&mut self, ty: Type) -> AnyVar {
        let storage = if ty == Type::VOID { Storage::Unit } else { Storage::Local(self.code.local(ty.clone())) };
        self.add(Place { ty, storage, is_writable: true })
    }

    /// Pops a value into a new variable.
    pub(super) fn result(&mut self, ty: Type) -> AnyVar {
        let result = self.local(ty);
        if let Storage::Local(local) = self.places[result.0].storage {
            self.code.emit(Op::StLoc(local));
        }
        result
    }

    /// Pushes a value, and returns its type.
    pub(super) fn load(&mut self, var: AnyVar) -> Result<Type> {
        let Place { ty, storage, .. } = self.get(var)?;
        match storage {
            Storage::Unit => {}
            Storage::Constant(ops) => ops.into_iter().for_each(|op| _ = self.code.emit(op)),
            Storage::Local(local) => _ = self.code.emit(Op::LdLoc(local)),
            Storage::Argument(position) => _ = self.code.emit(Op::LdArg(position)),
            Storage::Field(base, field) => _ = self.load_owner(base)?.emit(Op::LdFld(field)),
            Storage::Indirect(_) | Storage::Element(..) => _ = self.load_address(var)?.emit(Op::LdObj(ty.clone())),
        }
        Ok(ty)
    }

    pub(super) fn load_as(&mut self, var: AnyVar, expected: &Type) -> Result<()> {
        let ty = self.load(var)?;
        self.expect_type(&ty, expected)
    }

    pub(super) fn expect_type(&self, ty: &Type, expected: &Type) -> Result<()> {
        if ty == expected {
            return Ok(());
        }
        Err(Error::binding(format!(
            "expected `{}`, found `{}`",
            self.resolver.display(expected),
            self.resolver.display(ty)
        )))
    }

    pub(super) fn load_address(&mut self, var: AnyVar) -> Result<&mut claret_il::BodyBuilder> {
        let Place { ty, storage, .. } = self.get(var)?;
        Ok(match storage {
            Storage::Unit => return Err(Error::binding("`()` has no address")),
            Storage::Constant(_) => {
                let copy = self.load(var).map(|ty| self.result(ty))?;
                self.load_address(copy)?
            }
            Storage::Local(local) => self.code.emit(Op::LdLocA(local)),
            Storage::Argument(position) => self.code.emit(Op::LdArgA(position)),
            Storage::Indirect(position) => self.code.emit(Op::LdArg(position)),
            Storage::Field(base, field) => self.load_owner(base)?.emit(Op::LdFldA(field)),
            Storage::Element(base, index) => {
                let (_, first) = self.sequence(&self.get(base)?.ty)?;
                let is_span = self.resolver.field_def(first.id).ref_kind != RefKind::Value;
                self.load_address(base)?.emit(if is_span { Op::LdFld(first) } else { Op::LdFldA(first) });
                self.load(index)?;
                self.load_length(base)?;
                let element = self.intrinsic("Element", ty)?;
                self.code.emit(element)
            }
        })
    }

    pub(super) fn store(&mut self, var: AnyVar, value: AnyVar) -> Result<()> {
        let Place { ty, storage, is_writable } = self.get(var)?;
        let store = match storage {
            _ if ty == Type::VOID => Op::Nop,
            _ if !is_writable => {
                return Err(Error::binding("a constant, or what was lent to be read, cannot be changed"));
            }
            Storage::Local(local) => Op::StLoc(local),
            Storage::Argument(position) => Op::StArg(position),
            Storage::Field(base, field) => self.load_owner(base).map(|_| Op::StFld(field))?,
            _ => self.load_address(var).map(|_| Op::StObj(ty.clone()))?,
        };
        self.load_as(value, &ty).map(|()| _ = self.code.emit(store))
    }

    /// Pushes an object, or the address of a struct.
    pub(super) fn load_owner(&mut self, owner: AnyVar) -> Result<&mut claret_il::BodyBuilder> {
        if self.resolver.is_value_type(&self.get(owner)?.ty) {
            return self.load_address(owner);
        }
        self.load(owner).map(|_| &mut self.code)
    }

    /// A member of a host type, by its Rust name.
    pub(super) fn member(&self, owner: &Type, name: &str, test: impl Fn(MemberId) -> bool) -> Option<MemberId> {
        let is_named = |member| self.resolver.catalog().items.get(&member).is_some_and(|item| item.rust_name == name);
        let members = self.resolver.type_def(owner.id()?).members.iter();
        members.map(|(_, member)| *member).find(|&member| test(member) && is_named(member))
    }

    pub(super) fn intrinsic(&self, name: &str, argument: Type) -> Result<Op> {
        let method = self.resolver.vm.core_method("System.Runtime", "Intrinsic", name)?;
        Ok(Op::Call(MethodRef { method_args: [argument].into_iter().collect(), ..method }))
    }

    /// The element type of a span or inline array, and the field that is or points to the first element.
    fn sequence(&self, ty: &Type) -> Result<(Type, FieldRef)> {
        let is_sequence =
            |id| [core::SPAN, core::READ_ONLY_SPAN].contains(&id) || self.resolver.type_def(id).inline_length.is_some();
        let first = ty.id().filter(|&id| is_sequence(id)).and_then(|_| self.instance_field(ty, 0));
        let first = first.ok_or_else(|| Error::binding(format!("`{}` has no elements", self.resolver.display(ty))))?;
        Ok((self.resolver.field_def(first.id).ty.substitute(ty.args(), &[]), first))
    }

    fn load_length(&mut self, sequence: AnyVar) -> Result<()> {
        let ty = self.get(sequence)?.ty;
        self.sequence(&ty)?;
        match self.instance_field(&ty, 1) {
            Some(length) => self.load_address(sequence)?.emit(Op::LdFld(length)),
            None => {
                let length = ty.id().and_then(|id| self.resolver.type_def(id).inline_length);
                self.code.emit(Op::LdcI4(length.unwrap_or(0) as i32))
            }
        };
        Ok(())
    }

    fn instance_field(&self, ty: &Type, position: usize) -> Option<FieldRef> {
        let fields = self.resolver.type_def(ty.id()?).members.iter().filter_map(|(_, member)| match *member {
            MemberId::Field(id) if !self.resolver.field_def(id).is_static() => Some(id),
            _ => None,
        });
        fields.map(|id| FieldRef { id, type_args: ty.args().clone() }).nth(position)
    }
}

/// What can be indexed: a slice or an array of plain data.
#[diagnostic::on_unimplemented(
    message = "`#[jit]` code cannot index a `{Self}`",
    note = "it indexes slices and arrays: drop the attribute to run this as plain Rust"
)]
pub trait Sequence {
    /// What it holds.
    type Element: Plain;
}

impl<T: Plain> Sequence for [T] {
    type Element = T;
}

impl<T: Plain, const N: usize> Sequence for [T; N] {
    type Element = T;
}
