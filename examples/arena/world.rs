//! The rules of the game. They hold whatever a script asks for, and know nothing of scripts or of the terminal.

use std::collections::BTreeMap;

use claret::managed;

use crate::cell::Cell;

pub const WIDTH: i32 = 26;
pub const HEIGHT: i32 = 14;
/// Above the floor, out of the sword's reach.
pub const BALCONY: Cell = Cell { x: WIDTH / 2, y: -1 };
pub const HERO_HP: i32 = 20;
pub const SWORD_REACH: i32 = 2;
const MAX_HP: i32 = 99;
const EARSHOT: i32 = 6;

// In frames.
const SWING_SHOWN: u64 = 3;
const SWING_RECOVERY: u64 = 10;
const WOUND_SHOWN: u64 = 4;
const SPEECH_SHOWN: u64 = 40;

/// Names a creature, and is never used for another.
pub type Id = u64;

#[managed(namespace = "Game")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Color {
    Gray,
    White,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

/// The hero, or a creature.
pub struct Body {
    pub position: Cell,
    pub hp: i32,
    pub glyph: char,
    pub color: Color,
    /// The latest words, and their frame.
    speech: Option<(String, u64)>,
    wounded_at: Option<u64>,
}

/// Something that a creature should be told of.
pub enum Event {
    Hurt { damage: i32 },
    Heard { words: String, from: Cell },
    Died,
}

pub struct World {
    pub frame: u64,
    pub hero: Body,
    pub creatures: BTreeMap<Id, Body>,
    pub slain: u32,
    next_id: Id,
    swung_at: Option<u64>,
    events: Vec<(Id, Event)>,
}

impl Body {
    fn new(position: Cell, hp: i32, glyph: char) -> Self {
        Self { position, hp, glyph, color: Color::White, speech: None, wounded_at: None }
    }

    pub fn is_in_play(&self) -> bool {
        self.hp > 0 && is_on_floor(self.position)
    }

    fn wound(&mut self, damage: i32, frame: u64) {
        (self.hp, self.wounded_at) = ((self.hp - damage).max(0), Some(frame));
    }
}

pub fn is_on_floor(cell: Cell) -> bool {
    (0..WIDTH).contains(&cell.x) && (0..HEIGHT).contains(&cell.y)
}

impl World {
    pub fn new() -> Self {
        let hero = Body::new(Cell::new(WIDTH / 2, HEIGHT / 2), HERO_HP, '@');
        let (creatures, events) = Default::default();
        Self { frame: 0, hero, creatures, slain: 0, next_id: 0, swung_at: None, events }
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        is_on_floor(cell) && self.hero.position != cell && self.creature_at(cell).is_none()
    }

    /// The creatures that are alive on the floor.
    pub fn in_play(&self) -> impl Iterator<Item = (Id, &Body)> {
        self.creatures.iter().filter(|(_, body)| body.is_in_play()).map(|(id, body)| (*id, body))
    }

    pub fn add(&mut self, position: Cell, hp: i32) -> Id {
        self.next_id += 1;
        self.creatures.insert(self.next_id, Body::new(position, hp.clamp(1, MAX_HP), '?'));
        self.next_id
    }

    pub fn move_hero(&mut self, direction: Cell) {
        if let Some(cell) = self.free_neighbour(self.hero.position, direction) {
            self.hero.position = cell;
        }
    }

    /// The cell one step away, if it is free. A longer `direction` goes no further.
    pub fn free_neighbour(&self, from: Cell, direction: Cell) -> Option<Cell> {
        Some(from + Cell::new(direction.x.signum(), direction.y.signum())).filter(|cell| self.is_free(*cell))
    }

    /// Wounds everything near the hero.
    pub fn swing(&mut self) {
        if self.is_within(self.swung_at, SWING_RECOVERY) {
            return;
        }
        self.swung_at = Some(self.frame);
        let is_hit = |(_, body): &(Id, &Body)| body.position.distance(self.hero.position) <= SWORD_REACH;
        let hit: Vec<_> = self.in_play().filter(is_hit).map(|(_, body)| body.position).collect();
        for cell in hit {
            self.slain += u32::from(self.creature_at(cell).is_some_and(|(_, body)| body.hp == 1));
            self.strike(cell, 1);
        }
    }

    /// Wounds whoever is in a cell, and returns whether anyone is.
    pub fn strike(&mut self, cell: Cell, damage: i32) -> bool {
        let damage = damage.clamp(1, MAX_HP);
        if cell == self.hero.position {
            self.hero.wound(damage, self.frame);
            return true;
        }
        let is_there = |(_, body): &(&Id, &mut Body)| body.hp > 0 && body.position == cell;
        let Some((&id, body)) = self.creatures.iter_mut().find(is_there).filter(|_| is_on_floor(cell)) else {
            return false;
        };
        body.wound(damage, self.frame);
        self.events.push((id, if body.hp > 0 { Event::Hurt { damage } } else { Event::Died }));
        true
    }

    pub fn heal_hero(&mut self, amount: i32) {
        self.hero.hp = (self.hero.hp + amount.clamp(0, HERO_HP)).min(HERO_HP);
    }

    /// Only the last words of a frame are heard, so no echo can grow without bound.
    pub fn say(&mut self, id: Id, words: &str) {
        let words = words.chars().filter(|letter| !letter.is_control()).take(2 * WIDTH as usize).collect();
        if let Some(body) = self.creatures.get_mut(&id) {
            body.speech = Some((words, self.frame));
        }
    }

    /// Starts the next frame, and returns what happened in the last. The dead stay until they are removed.
    pub fn advance(&mut self) -> Vec<(Id, Event)> {
        let mut events = std::mem::take(&mut self.events);
        for (speaker, body) in &self.creatures {
            let Some((words, _)) = body.speech.as_ref().filter(|(_, frame)| *frame == self.frame) else { continue };
            let from = body.position;
            let near = self.in_play().filter(|(id, other)| id != speaker && other.position.distance(from) <= EARSHOT);
            events.extend(near.map(|(id, _)| (id, Event::Heard { words: words.clone(), from })));
        }
        self.frame += 1;
        events
    }

    pub fn is_swinging(&self) -> bool {
        self.is_within(self.swung_at, SWING_SHOWN)
    }

    pub fn is_bleeding(&self, body: &Body) -> bool {
        self.is_within(body.wounded_at, WOUND_SHOWN)
    }

    /// What a creature has just said.
    pub fn speech<'a>(&self, body: &'a Body) -> Option<&'a str> {
        let (words, frame) = body.speech.as_ref()?;
        self.is_within(Some(*frame), SPEECH_SHOWN).then_some(words)
    }

    fn creature_at(&self, cell: Cell) -> Option<(Id, &Body)> {
        self.in_play().find(|(_, body)| body.position == cell)
    }

    fn is_within(&self, start: Option<u64>, frames: u64) -> bool {
        start.is_some_and(|start| self.frame < start + frames)
    }
}
