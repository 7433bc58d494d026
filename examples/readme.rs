//! Has the README's listing compiled and run as a documentation test.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
