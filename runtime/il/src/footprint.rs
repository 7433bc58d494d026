//! Estimates the memory that a module holds, so that a runtime can count it against a limit.

use crate::*;

/// A table doubles as it grows, and a definition has a few short lists of its own.
const SLACK: usize = 2;

impl Module {
    /// Roughly the bytes of its definitions, bodies and constants. It reads every entry, so it is not for an image.
    pub fn footprint(&self) -> usize {
        let mut texts = Texts::default();
        let of_type =
            |ty: &TypeDef| size_of_val(&*ty.members) + size_of_val(&*ty.interfaces) + size_of_val(&*ty.implementations);
        let types: usize = self.types.iter().map(|ty| size_of_val(ty) + of_type(ty)).sum();
        let methods: usize =
            self.methods.iter().map(|it| size_of_val(it) + size_of_val(&*it.params) + it.name.len()).sum();
        let fields = self.fields.len() as usize * size_of::<FieldDef>();
        let properties = self.properties.len() as usize * size_of::<PropertyDef>();
        for field in self.fields.iter() {
            if let Some(Constant::String(text)) = &field.constant {
                texts.add(text);
            }
        }
        let bodies: usize = self.bodies.iter().filter_map(|body| body.get()).map(|body| texts.with_body(body)).sum();
        size_of::<Module>() + SLACK * (types + methods + fields + properties) + bodies + texts.bytes
    }
}

/// Counts each constant once, however many instructions share it.
#[derive(Default)]
struct Texts {
    seen: rustc_hash::FxHashSet<usize>,
    bytes: usize,
}

impl Texts {
    fn add<T>(&mut self, constant: &[T]) {
        if self.seen.insert(constant.as_ptr().addr()) {
            self.bytes += size_of_val(constant);
        }
    }

    /// Adds a body's constants, and returns the size of the rest of it.
    fn with_body(&mut self, body: &Body) -> usize {
        for op in &body.code {
            match op {
                Op::LdStr(text) => self.add(text),
                Op::LdData(data) => self.add(data),
                _ => {}
            }
        }
        size_of::<Body>() + size_of_val(&*body.code) + size_of_val(&*body.locals) + size_of_val(&*body.lines)
    }
}
