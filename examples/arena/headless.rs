//! A game that the computer plays, with no clock, so that the same scripts always print the same story.

use std::io::{Write, stdout};
use std::path::Path;
use std::time::Duration;

use claret::{Result, Sources};
use ratatui::buffer::{Buffer, Cell};
use ratatui::widgets::Widget;

use crate::floor::{self, Floor};
use crate::game::Game;
use crate::world::{SWORD_REACH, World};

const FRAMES: u64 = 1200;
/// Nobody is watching, so only a script that would never end should reach it.
const PATIENCE: Duration = Duration::from_secs(5);
/// The frames between the hero's steps.
const PACE: u64 = 4;

pub fn run(scripts: &Path) -> Result<()> {
    let (mut game, mut output) = (Game::new(PATIENCE)?, stdout().lock());
    game.load(Sources::new().path(scripts));
    game.load_error.take().map_or(Ok(()), Err)?;

    for frame in 1..=FRAMES {
        fight(&mut game.world());
        game.tick()?;
        for line in game.news.drain(..) {
            writeln!(output, "{frame:4}  {line}")?;
        }
        if game.world().hero.hp == 0 {
            break;
        }
    }
    for fault in game.faults() {
        writeln!(output, "Stopped {fault}")?;
    }
    let (world, mut picture) = (game.world(), Buffer::empty(floor::AREA));
    Floor(&world).render(floor::AREA, &mut picture);
    for row in picture.content.chunks(floor::AREA.width.into()) {
        writeln!(output, "{}", row.iter().map(Cell::symbol).collect::<String>())?;
    }
    Ok(writeln!(output, "Frame {}: the hero has slain {}, and has {} hp.", world.frame, world.slain, world.hero.hp)?)
}

/// Walks to the nearest creature, and swings at it.
fn fight(world: &mut World) {
    let hero = world.hero.position;
    match world.in_play().map(|(_, body)| body.position).min_by_key(|cell| cell.distance(hero)) {
        Some(foe) if foe.distance(hero) <= SWORD_REACH => world.swing(),
        Some(foe) if world.frame.is_multiple_of(PACE) => world.move_hero(hero.toward(foe)),
        _ => {}
    }
}
