//! Reads what `System.Reflection.Emit.MethodWriter` wrote, which also describes the format.

use std::sync::Arc;

use claret_il::cil::{self, Decoder, Operand};
use claret_il::{Clause, ClauseKind, FieldRef, MemberId, MethodId, MethodRef, ModuleId, Type, TypeArgs, Utf16};
use rustc_hash::FxHashSet;

use super::member_metadata::member;
use super::prelude::*;
use crate::reflection::EmittedMethod;
use crate::{TypeHandle, Vm};

/// How many types a group's instructions may be written with in all, since each mention is walked to be checked.
const MAX_TYPE_PARTS: u32 = 4_000_000;

/// What a word of the description takes as it is read, verified and turned into IL; and a unit of text, in its forms.
const BYTES_PER_WORD: usize = 64;
const BYTES_PER_UNIT: usize = 8;

natives! {
    "System.Reflection.Emit.MethodWriter" {
        "Define" => full(define),
    }
}

fn define(thread: &mut Thread, words: Local, types: Types, texts: Local) -> Outcome<Object> {
    thread.unload_if_due();
    // SAFETY: these are a `long[]` and a `string[]`, whose lengths are read with no safepoint in between.
    let (word_count, units) = unsafe {
        let length = |&word: &usize| Object::from_word(word).map_or(0, |text| text.chars().len());
        (elements::<i64>(&words).len(), elements(&texts).iter().map(length).sum::<usize>())
    };
    let _scratch = thread.make_scratch(word_count * BYTES_PER_WORD + units * BYTES_PER_UNIT)?;
    // SAFETY: these are a `long[]` and a `string[]` with no null. Only the writer has them, and no safepoint follows.
    let (words, texts) = unsafe {
        let text = |&word: &usize| Object::from_word(word).map(|text| Utf16::from(text.chars())).unwrap_or_default();
        (elements::<i64>(&words), elements(&texts).iter().map(text).collect::<Vec<_>>())
    };
    let names = texts.iter().map(|text| String::from_utf16_lossy(text).into()).collect();
    let (vm, references) = (thread.vm(), types.0.iter().map(|ty| ty.unit).collect::<FxHashSet<_>>());
    let mut reader =
        Reader { vm, module: vm.new_module_id(), words: words.iter(), types: types.0, texts, names, type_parts: 0 };
    let methods = reader.list(Reader::method)?;
    thread.load_emitted(reader.module, &methods, references.into_iter().collect())
}

/// # Safety
/// The local is null or an array of `T`, which must neither move nor change while the slice is in use.
unsafe fn elements<T>(array: &Local) -> &[T] {
    // SAFETY: the caller's promise.
    array.get().map_or(&[], |array| unsafe { std::slice::from_raw_parts(array.elements(), array.length() as usize) })
}

struct Reader<'a> {
    vm: &'a Vm,
    module: ModuleId,
    words: std::slice::Iter<'a, i64>,
    types: Vec<TypeHandle>,
    texts: Vec<Utf16>,
    /// The same texts, as Rust has them.
    names: Vec<Arc<str>>,
    type_parts: u32,
}

impl Reader<'_> {
    fn method(&mut self) -> Outcome<EmittedMethod> {
        let (name, returns, params) = (self.name()?.to_string(), self.ty()?, self.list(Self::ty)?);
        let source = cil::Method { locals: self.list(Self::ty)?, clauses: self.list(Self::clause)?, code: Vec::new() };
        let mut method = EmittedMethod { name, returns, params, source, listing: Vec::new() };
        let mut decoder = Decoder::default();
        for index in 0..self.number()? as usize {
            let (name, offset) = (self.name()?, self.number()?);
            let decoded = self.operand(&name).map(|operand| decoder.decode(&name, operand));
            method.listing.push((name, offset));
            let instruction = match decoded {
                Ok(Some(instruction)) => instruction,
                Ok(None) => return Err(method.refusal(index, "it cannot be verified, or has a wrong operand")),
                Err(Failure::Fault(error)) => return Err(method.refusal(index, &error.message)),
                Err(other) => return Err(other),
            };
            method.source.code.push(instruction);
        }
        Ok(method)
    }

    fn clause(&mut self) -> Outcome<Clause> {
        let (protected, handler) = (self.number()?..self.number()?, self.number()?..self.number()?);
        let kind = match self.word()? {
            0 => ClauseKind::Catch(self.ty()?),
            1 => ClauseKind::Filter(self.number()?),
            2 => ClauseKind::Finally,
            _ => ClauseKind::Fault,
        };
        Ok(Clause { protected, handler, kind })
    }

    /// The numbers are those of `OperandKind`.
    fn operand(&mut self, instruction: &str) -> Outcome<Operand> {
        Ok(match self.word()? {
            0 => Operand::None,
            1 => Operand::Integer(self.word()?),
            2 => Operand::Float(f64::from_bits(self.word()? as u64)),
            3 => Operand::Text(self.entry(|reader| &reader.texts)?),
            4 if instruction == "ldtoken" => Operand::Type(self.type_or_definition()?),
            4 => Operand::Type(self.ty()?),
            5 => self.member()?,
            6 => Operand::Method(MethodRef::plain(MethodId { module: self.module, index: self.number()? })),
            7 => Operand::Label(self.number()?),
            _ => Operand::Labels(self.list(Self::number)?.into()),
        })
    }

    fn member(&mut self) -> Outcome<Operand> {
        let (owner, token) = (self.entry(|reader| &reader.types)?, self.word()?);
        let (type_args, method_args) = (self.checked(owner)?.args().clone(), TypeArgs::from_iter(self.list(Self::ty)?));
        match member(owner, token) {
            MemberId::Method(id) => Ok(Operand::Method(MethodRef { id, type_args, method_args })),
            MemberId::Field(id) => Ok(Operand::Field(FieldRef { id, type_args })),
            _ => Err(invalid("the member is neither a method nor a field")),
        }
    }

    fn type_or_definition(&mut self) -> Outcome<Type> {
        let ty = self.entry(|reader| &reader.types)?;
        self.count(ty)?;
        if ty.scope.is_none() { Ok(ty.ty().clone()) } else { Err(invalid("a type has a generic parameter")) }
    }

    fn ty(&mut self) -> Outcome<Type> {
        self.entry(|reader| &reader.types).and_then(|ty| self.checked(ty))
    }

    /// A struct that is out of reach is refused, since to name it is enough to make its zero value.
    fn checked(&mut self, ty: TypeHandle) -> Outcome<Type> {
        self.count(ty)?;
        let is_closed = |ty: &Type| ty.id().is_some_and(|id| !self.vm.is_reachable(MemberId::Type(id)));
        match ty.ty() {
            _ if ty.scope.is_some() => Err(invalid("a type has a generic parameter")),
            ty if ty.any(&mut |part| is_closed(part) && !self.vm.is_reference_type(part)) => {
                Err(invalid("scripts cannot reach the struct"))
            }
            ty => Ok(ty.clone()),
        }
    }

    fn count(&mut self, ty: TypeHandle) -> Outcome<()> {
        self.type_parts = self.type_parts.saturating_add(ty.ty().parts());
        if self.type_parts <= MAX_TYPE_PARTS { Ok(()) } else { Err(invalid("the method is too large")) }
    }

    fn name(&mut self) -> Outcome<Arc<str>> {
        self.entry(|reader| &reader.names)
    }

    fn entry<T: Clone>(&mut self, table: impl Fn(&Self) -> &Vec<T>) -> Outcome<T> {
        let index = self.number()? as usize;
        table(self).get(index).cloned().ok_or_else(malformed)
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        (0..self.number()?).map(|_| read(self)).collect()
    }

    fn number(&mut self) -> Outcome<u32> {
        self.word()?.try_into().map_err(|_| malformed())
    }

    fn word(&mut self) -> Outcome<i64> {
        self.words.next().copied().ok_or_else(malformed)
    }
}

fn invalid(reason: &str) -> Failure {
    Failure::fault("InvalidProgram", reason)
}

/// Only a generator that another thread was changing can have been written wrongly.
fn malformed() -> Failure {
    invalid("the method changed while it was being completed")
}
