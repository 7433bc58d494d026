//! Checks that a function is well-formed SSA. Builds with debug assertions do so after every pass.

use super::*;
use crate::analysis::Cfg;

impl Function<'_> {
    /// Says what is wrong, if anything is.
    pub fn verify(&self) -> Result<(), String> {
        let cfg = Cfg::new(self);
        let mut homes: Vec<Option<Block>> = vec![None; self.insts.len()];
        for &block in &cfg.order {
            let check = |homes: &[Option<Block>], used: Value| {
                let is_known =
                    self.is_floating(used) || homes[used.index()].is_some_and(|home| cfg.dominates(home, block));
                if is_known { Ok(()) } else { Err(format!("b{} uses v{} where it is not defined", block.0, used.0)) }
            };
            for value in self[block].params.iter().copied().chain(self.all_insts(block)) {
                self[value].args.iter().try_for_each(|&arg| check(&homes, arg))?;
                if homes[value.index()].replace(block).is_some() {
                    return Err(format!("v{} is defined twice", value.0));
                }
            }
            self.edge_args(block).try_for_each(|arg| check(&homes, arg))?;
            for edge in &self[block].edges {
                let types = |values: &Values| values.iter().map(|&value| self.ty(value)).collect::<Vec<_>>();
                if types(&edge.args) != types(&self[edge.to].params) {
                    return Err(format!("b{} passes the wrong arguments to b{}", block.0, edge.to.0));
                }
                if self.ends_in_call(block) && cfg.only_edge_to(edge.to).is_none() {
                    return Err(format!("b{} follows a call, and something else too", edge.to.0));
                }
            }
        }
        Ok(())
    }
}
