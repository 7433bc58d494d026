use claret::prelude::*;

#[managed(namspace = "Game")]
pub struct Misspelt;

#[managed]
pub struct Generic<T>(#[native] T);

#[managed]
pub struct Optional {
    pub next: Option<Ref<String>>,
}

#[managed(value)]
#[derive(Clone, Copy)]
pub struct NativeValue {
    #[native]
    pub start: std::time::Instant,
}

#[managed]
pub enum WithData {
    Some(i32),
}

#[managed]
pub trait Infallible {
    fn think(&self) -> bool;
}

#[managed]
static COUNT: i32 = 0;

fn main() {}
