//! Tests of the `claret` crate, as a user sees it. They are one binary, since linking is slow.

#![forbid(unsafe_code)]
#![allow(clippy::unit_arg, reason = "a test's last assertion is its result")]
#![allow(clippy::new_without_default, reason = "a `new` here is a constructor for scripts")]

mod accessors;
mod collector;
mod conversions;
mod discovery;
mod editor;
mod errors;
mod files;
mod hazards;
mod hygiene;
mod jit;
mod limits;
mod managed_types;
mod misuse;
mod pump;
mod reloading;
mod runtime;
mod sessions;
mod sharing;
mod tasks;
mod vectors;
mod watching;

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use claret::prelude::*;
use claret::{Grant, RuntimeBuilder};

/// Runs a test with tiered code, optimised code, debug code, and a collection at every allocation.
fn in_each_mode(test: impl Fn(RuntimeBuilder) -> Result<()>) {
    let base = || Runtime::builder().grant(Grant::Threads);
    let modes = [
        ("tiered", base()),
        ("optimised", base().optimize_eagerly()),
        ("debug", base().debug(true)),
        ("stress", base().gc_stress(1)),
    ];
    for (mode, builder) in modes {
        println!("in {mode} mode");
        test(builder).unwrap();
    }
}

/// Compiles a script and runs a test inside its runtime, in each mode.
fn with_script(
    configure: impl Fn(RuntimeBuilder) -> RuntimeBuilder,
    source: &str,
    test: impl for<'s> Fn(&mut Context<'s>, &Script) -> Result<()>,
) {
    in_each_mode(|builder| {
        configure(builder).build()?.enter(|cx| {
            let script = cx.compile(source)?;
            test(cx, &script)
        })
    });
}

/// Calls a static method of the script's class `T` that takes nothing.
fn call<'s, R: claret::FromManaged>(cx: &mut Context<'s>, script: &Script, name: &str) -> Result<R::Value<'s>> {
    script.function::<(), R>(cx, &format!("T.{name}"))?.call(cx, ())
}

/// The type of the exception that an operation ended with, without its namespace.
#[track_caller]
fn thrown<T>(result: Result<T>) -> String {
    let error = result.err().expect("a failure");
    let name = error.exception().unwrap_or_else(|| panic!("not an exception: {error}")).type_name();
    name.rsplit('.').next().unwrap().to_owned()
}

#[track_caller]
fn assert_fails_with<T>(result: Result<T>, words: &str) {
    let message = result.err().expect("a failure").to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

/// Counts how often the tokens that it gives out are dropped.
#[derive(Clone, Default)]
struct Drops(Arc<AtomicUsize>);

struct Token(Drops);

impl Drops {
    fn token(&self) -> Token {
        Token(self.clone())
    }

    fn count(&self) -> usize {
        self.0.load(SeqCst)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, SeqCst);
    }
}
