//! Shows what a script's methods compile to.

use std::sync::mpsc;

use claret_il::{MemberId, Metadata, MethodId, MethodRef, Printer};
use claret_jit::{Mode, Tracer};

use super::{Script, split_member};
use crate::{Context, Error, Result, Target};

/// One method at each stage of compiling.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MethodListing {
    /// Its name and parameters.
    pub signature: String,
    /// Its IL, as text.
    pub il: String,
    /// The optimiser's form of it, after each pass that changed it. A generic method has none.
    pub passes: Vec<OptimizerPass>,
    /// Its optimised machine code, in which calls are not yet linked. A generic method has none.
    pub machine_code: Vec<u8>,
}

/// A method after one pass of the optimiser.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OptimizerPass {
    /// The pass.
    pub name: String,
    /// The method's SSA form, as text.
    pub text: String,
}

impl Script {
    /// Compiles each overload of `Type.Method` for a machine, to be read and not run. The optimiser uses what it has
    /// learnt of the method so far. Machines other than this one need the feature `all-targets`.
    pub fn inspect(&self, cx: &mut Context<'_>, path: &str, target: Target) -> Result<Vec<MethodListing>> {
        self.home.check(cx)?;
        let (class, name) = match path.split_once("..") {
            Some((class, _)) => (class, &path[class.len() + 1..]),
            None => split_member(path)?,
        };
        let generic = (1..=MAX_ARITY).find_map(|arity| crate::types::find_type_in(&self.module, class, arity));
        let owner = self.find_type(cx, class).or_else(|error| generic.ok_or(error))?;
        let ty = self.module.types.get(owner.index);
        let top_level = ty.members_named("<Main>$").filter(|_| name == "Main");
        let members = ty.members_named(name).chain(top_level);
        let methods = members.filter_map(|member| if let MemberId::Method(id) = member { Some(id) } else { None });
        let listings = methods.map(|id| list(id, target, cx)).collect::<Result<Vec<_>>>()?;
        if listings.is_empty() {
            Err(Error::binding(format!("`{class}` has no method `{name}`")))
        } else {
            Ok(listings)
        }
    }
}

/// How many parameters a generic type may have, to be found by its name alone.
const MAX_ARITY: usize = 16;

fn list(id: MethodId, target: Target, cx: &mut Context<'_>) -> Result<MethodListing> {
    let (vm, method) = (cx.vm(), MethodRef::plain(id));
    let definition = vm.method_def(id);
    let is_closed = definition.generics.is_empty() && vm.type_def(definition.owner).generics.is_empty();
    let (sender, passes) = mpsc::channel();
    let tracer: Tracer =
        Box::new(move |name, ssa| _ = sender.send(OptimizerPass { name: name.into(), text: ssa.to_string() }));
    let compiled = is_closed.then(|| cx.thread.compile_for(&method, target, Mode::Optimized, Some(tracer))).transpose();
    Ok(MethodListing {
        signature: vm.names().method(&method),
        il: Printer::new(vm).listing(id).to_string(),
        machine_code: cx.checked(compiled)?.map_or_else(Vec::new, |compiled| compiled.code),
        passes: passes.try_iter().collect(),
    })
}
