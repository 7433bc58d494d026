//! Places and directions on the arena's floor.

use std::ops::{Add, Mul};

use claret::prelude::*;

/// A place in the arena, or the way from one to another.
#[managed(value, namespace = "Game")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

#[managed]
impl Cell {
    #[constructor]
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// How many steps away the other cell is. A diagonal is one step.
    #[jit]
    pub fn distance(self, other: Cell) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The direction of the first step to the other cell.
    #[jit]
    pub fn toward(self, other: Cell) -> Cell {
        Cell { x: (other.x - self.x).clamp(-1, 1), y: (other.y - self.y).clamp(-1, 1) }
    }
}

#[managed]
impl Add for Cell {
    type Output = Cell;

    #[jit]
    fn add(self, other: Cell) -> Cell {
        Cell { x: self.x + other.x, y: self.y + other.y }
    }
}

#[managed]
impl Mul<i32> for Cell {
    type Output = Cell;

    #[jit]
    fn mul(self, factor: i32) -> Cell {
        Cell { x: self.x * factor, y: self.y * factor }
    }
}
