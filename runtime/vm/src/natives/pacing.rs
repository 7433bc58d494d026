//! Lets a stop end a native whose time grows with its text.

use crate::Thread;

/// How many items pass between two looks.
pub(super) const STRIDE: usize = 1 << 16;

/// Ends early if the call must stop. A stop holds, so the native learns of it from a `check_interrupt` afterwards.
pub(super) fn paced<I: Iterator>(thread: &Thread, items: I) -> impl Iterator<Item = I::Item> {
    let may_go_on = move |index: usize| index % STRIDE != STRIDE - 1 || thread.check_interrupt().is_ok();
    items.enumerate().map_while(move |(index, item)| may_go_on(index).then_some(item))
}
