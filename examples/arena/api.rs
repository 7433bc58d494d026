//! All that scripts can see and do.

use std::sync::Arc;

use claret::Enumerable;
use claret::prelude::*;
use parking_lot::Mutex;

use crate::cell::Cell;
use crate::world::{self, Body, Color, Id, World};

// ANCHOR: types
/// Decides what a creature does.
#[managed(name = "IBrain", namespace = "Game")]
pub trait Brain {
    /// The creature's life. Each `yield return` waits that many frames, and the creature leaves when it ends.
    fn live(&self, cx: &mut Context, me: Local<Creature>) -> Result<Global<Enumerable<i32>>>;
}

/// A brain's hold on its body.
#[managed(namespace = "Game")]
pub struct Creature {
    /// It took this much damage, and lives.
    pub hurt: Ref<Func<(i32,)>>,
    /// A creature nearby, in this cell, said something.
    pub heard: Ref<Func<(String, Cell)>>,
    /// It was killed. It can still act while this runs.
    pub died: Ref<Func<()>>,
    #[native]
    id: Id,
    #[native]
    stage: Arc<Mutex<Stage>>,
}
// ANCHOR_END: types

/// What the game and its creatures share. It is never locked while a script runs.
pub struct Stage {
    pub world: World,
    /// The creatures that have a body, and have not begun to live.
    pub arrivals: Vec<(Id, Global<dyn Brain>)>,
}

impl Stage {
    pub fn admit(&mut self, brain: Global<dyn Brain>, at: Cell, hp: i32) {
        self.arrivals.push((self.world.add(at, hp), brain));
    }
}

#[managed]
impl Creature {
    /// How many cells the floor has from left to right.
    pub const WIDTH: i32 = world::WIDTH;
    /// How many it has from top to bottom.
    pub const HEIGHT: i32 = world::HEIGHT;

    /// Where it is.
    #[getter]
    pub fn position(&self) -> Result<Cell> {
        self.with_body(|body| body.position)
    }

    /// The hit points that it has left.
    #[getter]
    pub fn hp(&self) -> Result<i32> {
        self.with_body(|body| body.hp)
    }

    /// Where the hero is.
    #[getter]
    pub fn hero(&self) -> Cell {
        self.stage.lock().world.hero.position
    }

    /// How many creatures are on the floor.
    #[getter]
    pub fn crowd(&self) -> i32 {
        self.stage.lock().world.in_play().count() as i32
    }

    /// Sets how it is drawn.
    pub fn look(&self, glyph: char, color: Color) -> Result<()> {
        if glyph.is_control() {
            return Err(Error::throw("System.ArgumentException", "A glyph must be visible."));
        }
        self.with_body(|body| (body.glyph, body.color) = (glyph, color))
    }

    // ANCHOR: methods
    /// Takes one step, and returns false if something is in the way.
    pub fn step(&self, direction: Cell) -> Result<bool> {
        let from = self.position()?;
        let Some(to) = self.stage.lock().world.free_neighbour(from, direction) else { return Ok(false) };
        self.with_body(|body| body.position = to).map(|()| true)
    }

    /// Brings a new creature into the arena, and returns false if the cell is not free.
    pub fn summon(&self, brain: Global<dyn Brain>, at: Cell, hp: i32) -> bool {
        let mut stage = self.stage.lock();
        let is_free = stage.world.is_free(at);
        if is_free {
            stage.admit(brain, at, hp);
        }
        is_free
    }
    // ANCHOR_END: methods

    /// Wounds whoever is in a cell next to it, and returns false if it misses.
    pub fn strike(&self, cell: Cell, damage: i32) -> Result<bool> {
        let is_near = world::is_on_floor(cell) && self.position()?.distance(cell) == 1;
        Ok(is_near && self.stage.lock().world.strike(cell, damage))
    }

    /// Gives the hero hit points.
    pub fn heal_hero(&self, amount: i32) {
        self.stage.lock().world.heal_hero(amount);
    }

    /// Shows words over its head. Creatures nearby hear them.
    pub fn say(&self, words: &str) {
        self.stage.lock().world.say(self.id, words);
    }
}

impl Creature {
    pub fn new(id: Id, stage: Arc<Mutex<Stage>>) -> Self {
        Self { hurt: Ref::NULL, heard: Ref::NULL, died: Ref::NULL, id, stage }
    }

    /// A script can keep a creature for longer than the world does.
    fn with_body<R>(&self, work: impl FnOnce(&mut Body) -> R) -> Result<R> {
        let found = self.stage.lock().world.creatures.get_mut(&self.id).map(work);
        found.ok_or_else(|| Error::throw("System.InvalidOperationException", "The creature has left the arena."))
    }
}
