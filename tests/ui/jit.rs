use claret::prelude::*;

#[managed]
#[jit]
fn prints(number: i32) {
    println!("{number}");
}

#[managed]
#[jit]
fn iterates(numbers: &[i32]) {
    for _ in numbers {}
}

#[managed]
#[jit]
fn counts(number: u32) -> u32 {
    number.count_ones()
}

#[managed]
pub struct Counter {
    #[native]
    count: i32,
}

#[managed]
impl Counter {
    #[jit]
    pub fn count(&self) -> i32 {
        self.count
    }
}

fn main() {}
