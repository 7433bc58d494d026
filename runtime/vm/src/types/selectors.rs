//! Numbers the questions that are asked of types at run time, and answers each the first time that a type is asked it.

use std::sync::atomic::Ordering::Relaxed;

use claret_il::{Metadata, MethodRef, ModuleId, Type};
use claret_jit::Entry;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::TypeHandle;
use crate::{EntryHandle, Object, Stop, Vm};

const STEP: u32 = 16;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Question {
    Call(MethodRef),
    Cast(Type),
}

#[derive(Default)]
pub(crate) struct Selectors(Mutex<Numbering>);

#[derive(Default)]
struct Numbering {
    selectors: FxHashMap<Question, (u32, ModuleId)>,
    /// Selector `STEP * (n + 1)` is at `n`.
    questions: Vec<Option<Question>>,
    free: Vec<u32>,
    /// What the tables count against the memory limit.
    table_bytes: usize,
}

impl Selectors {
    fn number(&self, question: Question, unit: ModuleId) -> u32 {
        let Numbering { selectors, questions, free, .. } = &mut *self.0.lock();
        let entry = selectors.entry(question).or_insert_with_key(|question| {
            let selector = free.pop().unwrap_or_else(|| {
                questions.push(None);
                STEP * questions.len() as u32
            });
            questions[(selector / STEP - 1) as usize] = Some(question.clone());
            (selector, unit)
        });
        entry.0
    }

    /// Frees the selectors of the units that go, once all tables are empty. Returns what those tables had cost.
    pub fn retain(&self, keep: impl Fn(ModuleId) -> bool) -> usize {
        let Numbering { selectors, questions, free, table_bytes } = &mut *self.0.lock();
        for (_, (selector, _)) in selectors.extract_if(|_, (_, unit)| !keep(*unit)) {
            questions[(selector / STEP - 1) as usize] = None;
            free.push(selector);
        }
        std::mem::take(table_bytes)
    }
}

impl Vm {
    pub(crate) fn call_selector(&self, method: &MethodRef) -> u32 {
        let slot = self.slot_of(method);
        let unit = self.unit_of_method(&slot);
        self.selectors.number(Question::Call(slot), unit)
    }

    pub(crate) fn cast_selector(&self, ty: &Type) -> u32 {
        self.selectors.number(Question::Cast(ty.clone()), self.unit_of(ModuleId::CORE, [ty]))
    }

    /// Enters the answer to a selector in a type's table. It fails if the table cannot grow within the memory limit.
    pub(crate) fn select(&self, ty: TypeHandle, selector: u32) -> Result<(), Stop> {
        let question = self.selectors.0.lock().questions[(selector / STEP - 1) as usize].clone();
        let answer = match question.expect("a selector that loaded code uses") {
            Question::Cast(to) => u64::from(self.is_assignable(ty.ty(), &to)),
            Question::Call(slot) => self.virtual_entry(ty, &slot).address() as u64,
        };
        let added = self.descriptors.set_answer(ty.id(), selector, answer, |bytes| self.reserve(bytes).is_ok());
        self.selectors.0.lock().table_bytes += added.ok_or(Stop::Memory)?;
        Ok(())
    }

    /// The entry that takes an object of this type as the receiver of a virtual method. If the type has no
    /// implementation it is that of the abstract method, which throws.
    pub(crate) fn virtual_entry(&self, receiver: TypeHandle, method: &MethodRef) -> EntryHandle {
        let found = self.resolve_virtual(receiver.ty(), method).unwrap_or_else(|_| method.clone());
        let is_structs_own = self.type_def(self.method_def(found.id).owner).is_value_type();
        self.entry(&found, if is_structs_own { Entry::Unboxing } else { Entry::Direct })
    }

    /// Whether an object can be cast to a type.
    #[inline]
    pub fn is_instance(&self, object: Object, ty: TypeHandle) -> bool {
        object.type_id() == ty.id() || self.is_subtype(object.type_id(), ty)
    }

    /// As [`Vm::is_assignable`], but without a lock once the answer is known.
    pub(crate) fn is_subtype(&self, from: u32, to: TypeHandle) -> bool {
        let source = self.type_with_id(from);
        let displayed = to.info.depth.and_then(|depth| self.descriptors.displays(from, to.id(), depth));
        // An interface has no display, and is still an `object`.
        if let Some(answer) = displayed.filter(|_| source.base.is_some()) {
            return answer;
        }
        if to.cast_selector.load(Relaxed) == 0 {
            to.cast_selector.store(self.cast_selector(to.ty()), Relaxed);
        }
        let selector = to.cast_selector.load(Relaxed);
        if let Some(answer) = self.descriptors.answer(from, selector) {
            return answer == 1;
        }
        // With no room to keep the answer, it is worked out each time.
        _ = self.select(source, selector);
        self.descriptors.answer(from, selector).map_or_else(|| self.is_assignable(source.ty(), to.ty()), |it| it == 1)
    }
}
