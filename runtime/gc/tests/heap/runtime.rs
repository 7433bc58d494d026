//! A stand-in for the runtime: a few types, and threads that stop by sharing a lock.
//!
//! Tests pass these functions only objects that they have read from a root since the last safepoint.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering::Acquire, Ordering::Relaxed, Ordering::Release};
use std::sync::{Arc, Mutex};

use claret_gc::{
    Address, AllocationBuffer, Collection, Config, Event, Handle, HandleKind, Heap, OutOfMemory, Roots, Shape, World,
};
use parking_lot::{RwLock, RwLockReadGuard};

pub const ROOT_COUNT: usize = 32;
/// The bit of the header that turns an object's finalizer off.
pub const SUPPRESSED: usize = 1 << 63;

/// Every type keeps a number in its third word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Two references.
    Node = 1,
    /// Three references, too far apart for a mask.
    Wide,
    References,
    /// An array of structs of three words, of which the middle one is a reference.
    Structs,
    Bytes,
    /// A node whose shape tests may give a keeper.
    Kept,
}

const TYPES: [Type; 6] = [Type::Node, Type::Wide, Type::References, Type::Structs, Type::Bytes, Type::Kept];
const WIDE_OFFSETS: [u32; 3] = [8, 520, 2392];

impl Type {
    pub fn of(object: Address) -> Type {
        TYPES[read(object) as u32 as usize / size_of::<Shape>() - 1]
    }

    pub fn offset(self) -> u32 {
        self as u32 * size_of::<Shape>() as u32
    }

    fn shape(self) -> Shape {
        match self {
            Type::Node | Type::Kept => Shape::object(32, &[8, 24]),
            Type::Wide => Shape::object(2400, &WIDE_OFFSETS),
            Type::References => Shape::array(24, 8, &[0]),
            Type::Structs => Shape::array(24, 24, &[8]),
            Type::Bytes => Shape::array(24, 1, &[]),
        }
    }
}

pub fn slot_count(object: Address) -> usize {
    match Type::of(object) {
        Type::Node | Type::Kept => 2,
        Type::Wide => 3,
        Type::References | Type::Structs => read(object + 8),
        Type::Bytes => 0,
    }
}

pub fn slot(object: Address, index: usize) -> Address {
    assert!(index < slot_count(object));
    match Type::of(object) {
        Type::Node | Type::Kept => object + 8 + 16 * index,
        Type::Wide => object + WIDE_OFFSETS[index] as usize,
        Type::Structs => object + 32 + 24 * index,
        Type::References | Type::Bytes => object + 24 + 8 * index,
    }
}

pub fn child(object: Address, index: usize) -> Address {
    read(slot(object, index))
}

/// An object's number, or zero for null.
pub fn number(object: Address) -> usize {
    if object == 0 { 0 } else { read(object + 16) }
}

pub fn read(address: Address) -> usize {
    // SAFETY: see the top of the file.
    unsafe { AtomicUsize::from_ptr(address as *mut usize) }.load(Acquire)
}

pub fn write(address: Address, value: usize) {
    // SAFETY: see the top of the file.
    unsafe { AtomicUsize::from_ptr(address as *mut usize) }.store(value, Release);
}

/// What one thread holds.
#[derive(Default)]
pub struct Frame {
    pub buffer: AllocationBuffer,
    pub roots: [AtomicUsize; ROOT_COUNT],
    pub interior: AtomicUsize,
    pub pinned: AtomicUsize,
    /// A root that counts only while `keeper` lives.
    pub conditional: AtomicUsize,
    pub keeper: AtomicUsize,
}

#[derive(Default)]
pub struct Threads {
    /// Shared by running threads, and held exclusively for a pause.
    running: RwLock<()>,
    frames: Mutex<Vec<Arc<Frame>>>,
    pub events: Mutex<Vec<Event>>,
}

// SAFETY: threads touch the heap only while they share `running`, and keep their references in their frames.
unsafe impl World for Threads {
    fn stop(&self, pause: &mut dyn FnMut()) {
        let _stopped = self.running.write();
        pause();
    }

    fn scan_roots(&self, roots: &mut Roots) {
        for frame in self.frames.lock().unwrap().iter() {
            // SAFETY: frames are never removed.
            unsafe {
                frame.roots.iter().for_each(|root| roots.exact(root.as_ptr()));
                roots.interior(frame.interior.as_ptr());
                if frame.conditional.load(Relaxed) != 0 {
                    roots.conditional(frame.keeper.load(Relaxed), frame.conditional.as_ptr());
                }
            }
            roots.pinned(frame.pinned.load(Relaxed));
            roots.buffer(&frame.buffer);
        }
    }

    fn wants_finalization(&self, object: Address) -> bool {
        read(object) & SUPPRESSED == 0
    }

    fn collected(&self, event: &Event) {
        self.events.lock().unwrap().push(*event);
    }
}

pub struct Runtime {
    pub heap: Heap,
    pub threads: Arc<Threads>,
    /// Indexed by `Type`; the first is padding, since no type has the offset zero.
    pub shapes: Vec<Shape>,
}

impl Runtime {
    pub fn verified() -> Runtime {
        Runtime::new(Config { verify: true, ..Config::default() })
    }

    pub fn new(config: Config) -> Runtime {
        let shapes: Vec<Shape> = [Type::Node].into_iter().chain(TYPES).map(Type::shape).collect();
        // SAFETY: the shapes are dropped after the heap.
        let heap = unsafe { Heap::new(config, shapes.as_ptr().cast()) }.unwrap();
        let threads = Arc::new(Threads::default());
        heap.set_background_world(threads.clone());
        Runtime { heap, threads, shapes }
    }

    pub fn enter(&self) -> Thread<'_> {
        let running = RefCell::new(self.threads.running.read());
        let frame = Arc::new(Frame::default());
        self.threads.frames.lock().unwrap().push(frame.clone());
        Thread { heap: &self.heap, threads: &self.threads, frame, running }
    }
}

pub struct Thread<'a> {
    pub heap: &'a Heap,
    pub frame: Arc<Frame>,
    threads: &'a Threads,
    running: RefCell<RwLockReadGuard<'a, ()>>,
}

// SAFETY: as for `Threads`.
unsafe impl World for Thread<'_> {
    fn stop(&self, pause: &mut dyn FnMut()) {
        self.blocking(|| self.threads.stop(pause));
    }

    fn scan_roots(&self, roots: &mut Roots) {
        self.threads.scan_roots(roots);
    }

    fn wants_finalization(&self, object: Address) -> bool {
        self.threads.wants_finalization(object)
    }

    fn collected(&self, event: &Event) {
        self.threads.collected(event);
    }
}

impl Thread<'_> {
    pub fn blocking<T>(&self, action: impl FnOnce() -> T) -> T {
        RwLockReadGuard::unlocked(&mut self.running.borrow_mut(), action)
    }

    pub fn poll(&self) {
        RwLockReadGuard::bump(&mut self.running.borrow_mut());
    }

    pub fn collect(&self, collection: Collection) {
        self.heap.collect(collection, self);
    }

    pub fn try_new(&self, of_type: Type, length: u32, number: usize) -> Result<Address, OutOfMemory> {
        // SAFETY: the buffer is this thread's, and the type has a shape.
        let object = unsafe { self.heap.allocate(&self.frame.buffer, of_type.offset(), length, self) }?;
        write(object + 16, number);
        Ok(object)
    }

    pub fn array(&self, of_type: Type, length: u32) -> Address {
        self.try_new(of_type, length, 0).unwrap()
    }

    pub fn node(&self, number: usize) -> Address {
        self.try_new(Type::Node, 0, number).unwrap()
    }

    pub fn fixed(&self, of_type: Type, length: u32, number: usize) -> Address {
        // SAFETY: the thread is running, and the type has a shape.
        let object = unsafe { self.heap.allocate_fixed(of_type.offset(), length) }.unwrap();
        write(object + 16, number);
        object
    }

    /// Puts `count` nodes, numbered from 1, in front of the list in `root`.
    pub fn grow_list(&self, root: usize, count: usize) {
        for number in 1..=count {
            let node = self.node(number);
            self.store(node, 0, self.get(root));
            self.set(root, node);
        }
    }

    pub fn get(&self, root: usize) -> Address {
        self.frame.roots[root].load(Relaxed)
    }

    pub fn set(&self, root: usize, object: Address) {
        self.frame.roots[root].store(object, Relaxed);
    }

    pub fn store(&self, object: Address, index: usize, value: Address) {
        write(slot(object, index), value);
        // SAFETY: the slot is part of an object.
        unsafe { self.heap.barrier().record(slot(object, index)) };
    }

    pub fn handle(&self, kind: HandleKind, object: Address) -> Handle {
        // SAFETY: the thread is running.
        unsafe { self.heap.new_handle(kind, object) }
    }

    pub fn dependent(&self, primary: Address, secondary: Address) -> Handle {
        // SAFETY: the thread is running.
        unsafe { self.heap.new_dependent_handle(primary, secondary) }
    }

    pub fn register_finalizer(&self, object: Address) {
        // SAFETY: the thread is running.
        unsafe { self.heap.register_finalizer(object) }
    }
}

/// The nodes of a list.
pub fn list(head: Address) -> impl Iterator<Item = Address> {
    std::iter::successors(Some(head), |&node| (node != 0).then(|| child(node, 0))).take_while(|&node| node != 0)
}
