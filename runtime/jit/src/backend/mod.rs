//! From optimised SSA to machine code. Only this module knows of Cranelift.

mod callees;
mod emit;
mod expand;
pub mod kernels;
mod large_frames;
mod liveness;
mod polls;
mod strength;
mod tables;

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};

use crate::abi::MAX_UNCHECKED_FRAME;
use crate::analysis::{Cfg, Frequencies, Loops};
use crate::ir::Function;
use crate::opt::Observer;
use crate::{CompiledMethod, LoadError, Mode, Target};

const MAX_HASTY_FRAME: usize = MAX_UNCHECKED_FRAME as usize * 3 / 4;

pub struct Backend {
    isa: OwnedTargetIsa,
    /// The same machine, with a register allocator that is quicker, and makes slower code and larger frames.
    hasty_isa: OwnedTargetIsa,
    context: cranelift_codegen::Context,
}

impl Backend {
    pub fn new(target: Target) -> Result<Self, String> {
        let is_host = target == Target::Host || target == Target::X64 && cfg!(target_arch = "x86_64");
        let mut builder = match target {
            _ if is_host => cranelift_native::builder().map_err(str::to_owned)?,
            Target::X64 => isa::lookup_by_name("x86_64-unknown-linux-gnu").map_err(|error| error.to_string())?,
            _ => isa::lookup_by_name("aarch64-unknown-linux-gnu").map_err(|error| error.to_string())?,
        };
        if is_host && cfg!(target_arch = "aarch64") {
            // The default on macOS. Stack walks read return addresses, and unwinding jumps to them.
            builder.set("sign_return_address", "false").map_err(|error| error.to_string())?;
        }
        let mut flags = settings::builder();
        // Our own passes do better than Cranelift's optimiser, which would double the time to compile.
        for (name, value) in [
            ("opt_level", "none"),
            ("enable_verifier", if crate::VERIFIES { "true" } else { "false" }),
            ("enable_pinned_reg", "true"),
            ("preserve_frame_pointers", "true"),
            ("unwind_info", "false"),
            // A struct comes back in up to eight integers, and arm64 has registers for six.
            ("enable_multi_ret_implicit_sret", "true"),
            // Windows commits a stack page by page, so a large frame must touch each in turn.
            ("enable_probestack", if is_host && cfg!(windows) { "true" } else { "false" }),
            ("probestack_strategy", "inline"),
        ] {
            flags.set(name, value).map_err(|error| error.to_string())?;
        }
        let isa = builder.finish(settings::Flags::new(flags.clone())).map_err(|error| error.to_string())?;
        flags.set("regalloc_algorithm", "single_pass").map_err(|error| error.to_string())?;
        let hasty_isa = builder.finish(settings::Flags::new(flags)).map_err(|error| error.to_string())?;
        Ok(Self { isa, hasty_isa, context: cranelift_codegen::Context::new() })
    }

    pub fn compile(&mut self, mut f: Function, mode: Mode, observer: Observer) -> Result<CompiledMethod, LoadError> {
        if mode == Mode::Optimized {
            strength::reduce_strength(&mut f);
        }
        let cfg = Cfg::new(&f);
        let frequencies = Frequencies::new(&f, &cfg, &Loops::new(&f, &cfg));
        let callees = if mode == Mode::Quick { callees::likely_callees(&f, &cfg, &frequencies) } else { Vec::new() };
        polls::place_polls(&mut f, &cfg, &frequencies);
        expand::expand(&mut f)?;
        observer("expand", &f);
        self.context.clear();
        let notes = emit::emit(&f, &*self.isa, &mut self.context.func)?;
        f.check()?;
        // The quick allocator may give each value a word of the frame.
        let slots: usize = self.context.func.sized_stack_slots.values().map(|slot| slot.size as usize).sum();
        let is_hasty = mode == Mode::Quick && slots + 8 * self.context.func.dfg.num_values() < MAX_HASTY_FRAME;
        self.generate(is_hasty)?;
        let (env, vectors) = (f.env, f.vectors);
        let mut method = CompiledMethod { callees, ..tables::collect(f, &notes, &self.context)? };
        if method.frame_size > MAX_UNCHECKED_FRAME {
            let check = large_frames::build_check(env, &self.context.func.signature, method.frame_size)?;
            self.context.clear();
            self.context.func = check;
            large_frames::prepend(&mut method, self.generate(false)?)?;
        }
        kernels::append(&mut method, &notes.kernels, vectors);
        Ok(method)
    }

    fn generate(&mut self, is_hasty: bool) -> Result<&cranelift_codegen::CompiledCode, LoadError> {
        let isa = if is_hasty { &self.hasty_isa } else { &self.isa };
        let compiled = self.context.compile(&**isa, &mut ControlPlane::default());
        compiled
            .map_err(|error| LoadError::invalid_program(format!("The method cannot be compiled: {:?}", error.inner)))
    }
}
