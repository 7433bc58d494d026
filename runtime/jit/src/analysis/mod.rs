//! Facts about a function that passes share. None is kept up to date: a pass computes what it needs.

mod alias;
mod cfg;
mod frequency;
mod loops;
mod ranges;

pub use alias::{Location, Writes};
pub use cfg::Cfg;
pub use frequency::Frequencies;
pub use loops::{Loop, Loops};
pub use ranges::Facts;
