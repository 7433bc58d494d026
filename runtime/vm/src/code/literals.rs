//! Interned strings: the literals of compiled code, and those that scripts intern.

use std::sync::Arc;

use claret_gc::{Handle, HandleKind};
use claret_jit::LoadError;
use claret_jit::abi::object;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::failure::memory_limit;
use crate::heap::HeapAccess;
use crate::{Object, Thread};

/// Keeps a string alive and in place for the code that holds its address.
pub(crate) struct Literal(Handle);

#[derive(Default)]
pub(crate) struct Literals(Mutex<FxHashMap<Box<[u16]>, Interned>>);

struct Interned {
    literal: Arc<Literal>,
    /// Whether a script asked for it by `String.Intern`, so that it stays.
    is_permanent: bool,
    /// Whether the string came from a script, and has not been pinned.
    can_move: bool,
}

impl Literal {
    pub fn address(&self) -> usize {
        self.0.get()
    }
}

impl Literals {
    /// Lets go of the strings that no code holds any more.
    pub fn sweep(&self) {
        self.0.lock().retain(|_, interned| interned.is_permanent || Arc::strong_count(&interned.literal) > 1);
    }
}

impl HeapAccess<'_> {
    /// The string with this text, which will not move.
    pub fn literal(&self, text: &[u16]) -> Result<Arc<Literal>, LoadError> {
        let mut table = self.vm.literals.0.lock();
        if let Some(interned) = table.get_mut(text) {
            if std::mem::take(&mut interned.can_move) {
                interned.literal = self.hold(HandleKind::Pinned, interned.literal.address());
            }
            return Ok(interned.literal.clone());
        }
        let length = u32::try_from(text.len()).map_err(|_| memory_limit())?;
        let string = self.new_fixed(self.vm.string_type()?, length)?;
        // SAFETY: the string is new, and that long.
        unsafe { string.field::<u16>(object::STRING_DATA as u32).copy_from_nonoverlapping(text.as_ptr(), text.len()) };
        let literal = self.hold(HandleKind::Strong, string.address());
        table.insert(text.into(), Interned { literal: literal.clone(), is_permanent: false, can_move: false });
        Ok(literal)
    }

    fn hold(&self, kind: HandleKind, string: usize) -> Arc<Literal> {
        // SAFETY: the callers pass a current reference, and no pause is in progress.
        Arc::new(Literal(unsafe { self.vm.heap.new_handle(kind, string) }))
    }
}

impl Thread {
    /// The interned string that equals this one. With `add`, that may be the string itself from now on.
    ///
    /// # Safety
    /// The object is a string.
    pub(crate) unsafe fn intern(&self, string: Object, add: bool) -> Result<Option<Object>, LoadError> {
        // SAFETY: the caller's promise.
        let text = unsafe { string.chars() };
        let mut table = self.vm().literals.0.lock();
        if let Some(interned) = table.get_mut(text) {
            interned.is_permanent |= add;
            // SAFETY: a handle holds a current reference.
            return Ok(unsafe { Object::from_word(interned.literal.address()) });
        }
        if add {
            self.vm().charge(claret_il::ModuleId::CORE, size_of_val(text) + 96)?;
            let literal = self.heap_access().hold(HandleKind::Strong, string.address());
            table.insert(text.into(), Interned { literal, is_permanent: true, can_move: true });
        }
        Ok(add.then_some(string))
    }
}
