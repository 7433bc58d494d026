//! What the collector needs from the runtime: stopped threads, and the references that they hold.

use crate::allocation::AllocationBuffer;
use crate::object::Address;
use crate::statistics::Event;

/// The threads that use a heap, as seen from the thread that asks for a collection.
///
/// # Safety
/// While `stop` runs its argument, no other thread touches the heap's objects, roots or allocation buffers, and
/// every object has its header and length. `scan_roots` reports every reference held outside the heap and its
/// handles, and every buffer in use. Pauses do not overlap.
pub unsafe trait World {
    /// Brings every other thread to a safepoint, calls `pause` once, and lets them go on. If another thread is already
    /// stopping the world, this one waits at a safepoint for its turn.
    fn stop(&self, pause: &mut dyn FnMut());

    /// Reports the roots of all threads, the caller included, and the statics. Called inside `pause`.
    fn scan_roots(&self, roots: &mut Roots);

    /// Whether a registered object that has become unreachable should be finalized; false after
    /// `GC.SuppressFinalize`. Called inside `pause`, or on the background world at any time. It may read the
    /// object's header and nothing else.
    fn wants_finalization(&self, _object: Address) -> bool {
        true
    }

    /// Called at the end of every pause, inside `stop`. It must not allocate or wait. When
    /// [`Event::finalizers_pending`] is set, the finalizer thread has work.
    fn collected(&self, _event: &Event) {}
}

/// The references held outside the heap during one pause. Reporting one twice is harmless.
#[derive(Debug, Default)]
pub struct Roots {
    pub(crate) exact: Vec<Address>,
    pub(crate) interior: Vec<Address>,
    pub(crate) pinned: Vec<Address>,
    /// Pairs of a keeper and a slot.
    pub(crate) conditional: Vec<(Address, Address)>,
    /// Objects, each with a token, as for [`Heap::attach`](crate::Heap::attach).
    pub(crate) attached: Vec<(Address, usize)>,
    /// How many threads have allocated since the last pause.
    pub(crate) allocating_threads: usize,
    /// The bytes that buffers had been given and had not used.
    pub(crate) unused_bytes: usize,
}

impl Roots {
    /// Reports a slot that holds null, an object's address or an address outside the heap.
    ///
    /// # Safety
    /// The slot is outside the heap, aligned, and valid for reads and writes until the pause ends.
    #[inline]
    pub unsafe fn exact(&mut self, slot: *mut Address) {
        self.exact.push(slot as Address);
    }

    /// Reports a slot that holds null, an address anywhere inside an object, or an address outside the heap.
    ///
    /// # Safety
    /// As for [`Roots::exact`].
    #[inline]
    pub unsafe fn interior(&mut self, slot: *mut Address) {
        self.interior.push(slot as Address);
    }

    /// Reports an exact slot that matters only while `keeper` is alive, such as a static of a load unit. A blocking
    /// full collection that finds the keeper dead sets the slot to null; other collections treat it as any root.
    ///
    /// # Safety
    /// As for [`Roots::exact`], and `keeper` is an object from [`Heap::allocate_fixed`](crate::Heap::allocate_fixed).
    #[inline]
    pub unsafe fn conditional(&mut self, keeper: Address, slot: *mut Address) {
        self.conditional.push((keeper, slot as Address));
    }

    /// Keeps the object around `address` alive and in place. Null and addresses outside the heap are ignored.
    #[inline]
    pub fn pinned(&mut self, address: Address) {
        self.pinned.push(address);
    }

    /// Takes back a thread's allocation buffer, whose memory is about to be collected.
    pub fn buffer(&mut self, buffer: &AllocationBuffer) {
        if let Some(unused) = buffer.retire() {
            self.allocating_threads += 1;
            self.unused_bytes += unused;
        }
    }

    /// Takes what a thread has gathered in place of calls to [`Heap::attach`](crate::Heap::attach), and leaves the list
    /// empty. An object that dies young then never enters the table of handles.
    ///
    /// # Safety
    /// Each is an object of this heap, and no pause has passed since it was listed.
    pub unsafe fn attachments(&mut self, attached: &mut Vec<(Address, usize)>) {
        if self.attached.len() < attached.len() {
            std::mem::swap(&mut self.attached, attached);
        }
        self.attached.append(attached);
    }

    /// The exact slots, conditional or not.
    pub(crate) fn slots(&self) -> impl Iterator<Item = Address> {
        self.exact.iter().copied().chain(self.conditional.iter().map(|&(_, slot)| slot))
    }

    pub(crate) fn clear(&mut self) {
        self.exact.clear();
        self.interior.clear();
        self.pinned.clear();
        self.conditional.clear();
        self.allocating_threads = 0;
        self.unused_bytes = 0;
    }
}
