//! Natural loops. A cycle with more than one way in is not among them.

use super::Cfg;
use crate::ir::*;

pub struct Loops {
    /// Inner loops come before those around them.
    pub all: Vec<Loop>,
    innermost: Vec<Option<u32>>,
}

pub struct Loop {
    pub header: Block,
    /// In the function's order, so the header is first. Those of inner loops are included.
    pub blocks: Vec<Block>,
    pub is_innermost: bool,
    parent: Option<u32>,
}

impl Loops {
    pub fn new(f: &Function, cfg: &Cfg) -> Self {
        let mut loops = Self { all: Vec::new(), innermost: vec![None; f.blocks.len()] };
        for &header in cfg.order.iter().rev() {
            let mut pending: Vec<_> = cfg.sources(header).filter(|&from| cfg.dominates(header, from)).collect();
            if pending.is_empty() {
                continue;
            }
            let id = loops.all.len() as u32;
            loops.all.push(Loop { header, blocks: Vec::new(), is_innermost: true, parent: None });
            loops.innermost[header.index()] = Some(id);
            while let Some(block) = pending.pop() {
                match loops.ids_around(block).last() {
                    None => {
                        loops.innermost[block.index()] = Some(id);
                        pending.extend(cfg.sources(block));
                    }
                    Some(inner) if inner != id => {
                        loops.all[inner as usize].parent = Some(id);
                        loops.all[id as usize].is_innermost = false;
                        pending.extend(cfg.sources(loops.all[inner as usize].header));
                    }
                    Some(_) => {}
                }
            }
        }
        for &block in &cfg.order {
            let mut around = loops.innermost[block.index()];
            while let Some(id) = around {
                loops.all[id as usize].blocks.push(block);
                around = loops.all[id as usize].parent;
            }
        }
        loops
    }

    fn ids_around(&self, block: Block) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(self.innermost.get(block.index()).copied().flatten(), |&id| self.all[id as usize].parent)
    }

    /// The loops that hold a block, innermost first.
    pub fn around(&self, block: Block) -> impl Iterator<Item = &Loop> {
        self.ids_around(block).map(|id| &self.all[id as usize])
    }

    pub fn contains(&self, outer: &Loop, block: Block) -> bool {
        self.around(block).any(|found| found.header == outer.header)
    }

    pub fn with_header(&self, block: Block) -> Option<&Loop> {
        self.around(block).next().filter(|found| found.header == block)
    }
}
