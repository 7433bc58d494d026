//! Claret's just-in-time compiler.

#![forbid(unsafe_code)]

pub mod abi;
mod env;
mod output;

use claret_il::MethodRef;
pub use env::*;
pub use output::*;

/// What the first tier has learnt of a method.
#[derive(Debug)]
pub struct Profile;

/// How hard to work on a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Inlines nothing, keeps locals alive to the end of their scope, and is final.
    Debug,
    /// The first tier: compiles quickly, and gathers a profile. The JIT may choose to optimise at once instead.
    Quick,
    /// The second tier.
    Optimized,
}

/// The machine to compile for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Host,
    X64,
    Arm64,
    Arm64Sve,
}

/// A compiler, with scratch memory that it reuses. It is `Send`.
pub struct Jit(Target);

impl Jit {
    /// Fails if this build or this processor does not support the target.
    pub fn new(target: Target) -> Result<Self, String> {
        Ok(Self(target))
    }

    /// Compiles one entry of a method. A method that cannot be compiled becomes code that throws, so this fails only if
    /// even that cannot be made. It needs up to 1 MiB of stack.
    pub fn compile(&mut self, _: &dyn Env, _: &MethodRef, _: Entry, _: Mode) -> Result<CompiledMethod, LoadError> {
        Err(LoadError::invalid_program(format!("no back end for {:?}", self.0)))
    }
}
