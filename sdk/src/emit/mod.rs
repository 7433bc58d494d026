//! Builds a method at run time, from typed operations. `#[jit]` functions are translated into calls of this builder.
//!
//! The operations mean what Rust's do. The result is compiled by the same JIT as C# is, under the same limits.
//!
//! ```
//! use claret::emit::Binary;
//!
//! # claret::Runtime::new()?.enter(|cx| {
//! let sum_below = cx.emit::<(i32,), i32>(|code| {
//!     let (zero, limit) = (code.constant(0), code.parameter::<i32>(0));
//!     let (sum, next, exit) = (code.variable::<i32>(), code.label(), code.label());
//!     code.count(zero, limit, false, next, exit, |code, number| {
//!         let added = code.binary(Binary::Add, sum, number);
//!         code.assign(sum, added);
//!     });
//!     code.place(exit);
//!     code.ret(sum);
//! })?;
//! assert_eq!(sum_below.call(cx, (5,))?, 10);
//! # Ok(()) })?; Ok::<(), claret::Error>(())
//! ```

mod calls;
mod constants;
mod numbers;
mod operators;
mod places;

use std::marker::PhantomData;

pub use calls::Callee;
use claret_il::{self as il, Body, BodyBuilder, Metadata, MethodDef, MethodId, MethodRef, Op, RefKind, Trust, Type};
pub(crate) use constants::constant_op;
pub use operators::{Binary, Unary};
pub use places::Sequence;
use places::{Place, Storage};

use crate::call::{Operation, Shape, Signature, Slots};
use crate::types::Resolver;
use crate::{Context, Error, Function, Plain, Result};

/// Collects the code of one method. After a mistake it ignores the rest, and that mistake is reported at the end.
pub struct Builder<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    method: MethodId,
    code: BodyBuilder,
    /// The first is the unit value.
    places: Vec<Place>,
    labels: Vec<il::Label>,
    checks_overflow: bool,
    mistake: Option<Error>,
}

/// A variable, parameter, field, element or constant of type `T` in the method being built.
pub struct Var<T: ?Sized>(AnyVar, PhantomData<fn(&T)>);

/// A [`Var`] of any type.
#[derive(Clone, Copy, Debug)]
pub struct AnyVar(usize);

/// A point in the code. It can be jumped to before it is [placed](Builder::place).
#[derive(Clone, Copy, Debug)]
pub struct Label(usize);

impl<T: ?Sized> Var<T> {
    /// Forgets the type, to pass it in a list of arguments.
    pub fn untyped(self) -> AnyVar {
        self.0
    }

    /// For expressions that are only typed.
    #[doc(hidden)]
    pub fn stand_in<'any>(self) -> &'any mut T {
        unreachable!("a stand-in is never evaluated")
    }
}

impl<T: ?Sized> Clone for Var<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Var<T> {}

impl Context<'_> {
    /// Makes a function from a [`Builder`]. Its code lasts as long as the runtime.
    pub fn emit<A: Signature, R: Plain>(&self, write: impl FnOnce(&mut Builder<'_, '_>)) -> Result<Function<A, R>> {
        let resolver = &mut self.resolver();
        let (shape, params) = (Shape::of::<A::Slots, R>(resolver)?, A::Slots::declare_all(resolver)?);
        let define = |method: &mut MethodDef| (method.params, method.returns) = (params, shape.result.ty.clone());
        let method = self.shared().stubs.add(define, &[], self.vm());
        self.vm().module(method.module).set_body(method, Builder::emit_body(resolver, method, write)?);
        // SAFETY: the method was declared from the same signature.
        unsafe { Function::bind(Operation::Call(MethodRef::plain(method)), shape, self) }
    }
}

impl<'r, 'a> Builder<'r, 'a> {
    pub(crate) fn emit_body(
        resolver: &'r mut Resolver<'a>,
        method: MethodId,
        write: impl FnOnce(&mut Self),
    ) -> Result<Body> {
        let places = vec![Place { ty: Type::VOID, storage: Storage::Unit, is_writable: true }];
        let (code, labels, checks_overflow, mistake) = Default::default();
        let mut builder = Self { resolver, method, code, places, labels, checks_overflow, mistake };
        write(&mut builder);
        let Self { resolver, mut code, mistake, .. } = builder;
        let name = il::Printer::new(resolver).method_name(&MethodRef::plain(method)).to_string();
        let failure = |reason: &dyn std::fmt::Display| Error::binding(format!("cannot emit `{name}`: {reason}"));
        if let Some(mistake) = mistake {
            return Err(failure(&mistake));
        }
        if resolver.method_def(method).returns == Type::VOID {
            code.emit(Op::Ret);
        } else {
            // Rust can see that a `match` is exhaustive, where the verifier cannot.
            let message = "The method ended without a result.".encode_utf16().collect();
            code.emit(Op::LdStr(message)).emit(fault("InvalidProgram", resolver)?).emit(Op::LdNull).emit(Op::Throw);
        }
        let body = code.finish();
        il::verify(resolver, method, &body, Trust::Compiler).map_err(|invalid| failure(&invalid))?;
        Ok(body)
    }

    /// Chooses whether integer overflow throws `OverflowException` from here on, or wraps, as it does at first.
    pub fn check_overflow(&mut self, checks: bool) {
        self.checks_overflow = checks;
    }

    /// A parameter, by position. For a span `T` is a slice, and for a `ref` or `in` it is the target's type.
    pub fn parameter<T: ?Sized>(&mut self, position: usize) -> Var<T> {
        self.attempt(|builder| {
            let method = builder.resolver.method_def(builder.method);
            let owner = Type::plain(method.owner);
            let this = match builder.resolver.is_value_type(&owner) {
                false => RefKind::Value,
                true if method.flags.contains(il::MemberFlags::READONLY) => RefKind::In,
                true => RefKind::Ref,
            };
            let this = (!method.is_static()).then_some((owner, this));
            let mut all = this.into_iter().chain(method.params.iter().map(|param| (param.ty.clone(), param.ref_kind)));
            let (ty, ref_kind) =
                all.nth(position).ok_or_else(|| Error::binding(format!("there is no parameter {position}")))?;
            let storage =
                if ref_kind == RefKind::Value { Storage::Argument } else { Storage::Indirect }(position as u32);
            Ok(builder.add(Place { ty, storage, is_writable: ref_kind != RefKind::In }))
        })
    }

    /// A new label.
    pub fn label(&mut self) -> Label {
        self.labels.push(self.code.label());
        Label(self.labels.len() - 1)
    }

    /// Puts a label here.
    pub fn place(&mut self, label: Label) {
        self.perform(|builder| builder.own_label(label).map(|label| _ = builder.code.place(label)));
    }

    /// Goes to a label.
    pub fn jump(&mut self, label: Label) {
        self.perform(|builder| builder.own_label(label).map(|label| _ = builder.code.branch(label)));
    }

    /// Goes to a label if a condition is false.
    pub fn jump_unless(&mut self, condition: Var<bool>, label: Label) {
        self.perform(|builder| {
            builder.load_as(condition.0, &Type::BOOL)?;
            builder.own_label(label).map(|label| _ = builder.code.branch_if_false(label))
        });
    }

    /// Repeats `body` for each integer from `start` up to `end`, then goes to `exit`, which the caller places. The body
    /// can jump to `next` to skip to the following number.
    pub fn count<T: Plain>(
        &mut self,
        start: Var<T>,
        end: Var<T>,
        is_inclusive: bool,
        next: Label,
        exit: Label,
        body: impl FnOnce(&mut Self, Var<T>),
    ) {
        let (counter, end, top) = (self.copy(start), self.copy(end), self.label());
        self.place(top);
        let in_range = self.compare(if is_inclusive { Binary::LessOrEqual } else { Binary::Less }, counter, end);
        self.jump_unless(in_range, exit);
        let number = self.copy(counter);
        body(self, number);
        self.place(next);
        if is_inclusive {
            let has_more = self.compare(Binary::Less, counter, end);
            self.jump_unless(has_more, exit);
        }
        self.perform(|builder| builder.increment(counter.0));
        self.jump(top);
    }

    /// Returns a value.
    pub fn ret<T: Plain>(&mut self, value: Var<T>) {
        self.perform(|builder| {
            let returns = builder.resolver.method_def(builder.method).returns.clone();
            builder.load_as(value.0, &returns).map(|()| _ = builder.code.emit(Op::Ret))
        });
    }

    fn own_label(&self, label: Label) -> Result<il::Label> {
        self.labels.get(label.0).copied().ok_or_else(|| Error::binding("a label belongs to another builder"))
    }

    /// Takes a step, unless a mistake has been made.
    fn perform(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) {
        if self.mistake.is_none() {
            self.mistake = step(self).err();
        }
    }

    /// The Rust type of the result is only a guide for the caller: each step checks the types that the places have.
    fn attempt<T: ?Sized>(&mut self, step: impl FnOnce(&mut Self) -> Result<AnyVar>) -> Var<T> {
        let mut result = AnyVar(0);
        self.perform(|builder| step(builder).map(|var| result = var));
        Var(result, PhantomData)
    }
}

/// A call of a method of the core library that throws.
fn fault(name: &str, resolver: &Resolver<'_>) -> Result<Op> {
    Ok(Op::Call(resolver.vm.core_method("System.Runtime", "Faults", name)?))
}
