use claret::prelude::*;

#[managed]
pub struct Clock {
    pub ticks: i32,
}

#[managed]
impl Clock {
    pub fn consume(self) {}
}

#[managed]
impl Clock {
    pub async fn wait(&self) {}
}

#[managed]
impl Clock {
    #[getter]
    pub fn hand(&self, _which: i32) -> i32 {
        0
    }
}

#[managed]
impl Clock {
    #[constructor]
    pub fn new() -> i32 {
        0
    }
}

#[unsafe_accessor(static_method)]
fn no_class(cx: &mut Context) -> Result<()>;

#[unsafe_accessor(field)]
fn no_field(cx: &mut Context, clock: Local<Clock>) -> Result<i32>;

#[unsafe_accessor(property)]
fn no_kind(cx: &mut Context) -> Result<()>;

fn main() {}
