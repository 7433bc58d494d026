//! A game that a person plays: the keys, the clock, and the watch on the scripts.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use claret::{Result, Sources, Watcher};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};

use crate::cell::Cell;
use crate::game::Game;
use crate::screen::{self, View};

const FRAMES_A_SECOND: u64 = 30;
const FRAME: Duration = Duration::from_micros(1_000_000 / FRAMES_A_SECOND);
/// An endless script costs the player one hitch of this length. It includes compiling, which a debug build does slowly.
const PATIENCE: Duration = Duration::from_millis(if cfg!(debug_assertions) { 2000 } else { 200 });
const FRAMES_TIMED: usize = 90;

enum Command {
    Move(i32, i32),
    Swing,
    Pause,
    Restart,
    Quit,
}

pub fn run(terminal: &mut DefaultTerminal, scripts: &Path) -> Result<()> {
    while let Command::Restart = play(terminal, scripts)? {}
    Ok(())
}

/// Plays one game, and returns the command that ended it.
fn play(terminal: &mut DefaultTerminal, scripts: &Path) -> Result<Command> {
    let (mut game, mut watcher) = (Game::new(PATIENCE)?, Watcher::new(Sources::new(), [scripts]));
    let (mut frame_times, mut is_paused) = (VecDeque::new(), false);
    loop {
        // ANCHOR: frame
        let start = Instant::now();
        if let Some(sources) = watcher.poll() {
            game.load(sources);
        }
        let is_running = !is_paused && game.world().hero.hp > 0;
        if is_running {
            game.tick()?;
            frame_times.push_front(start.elapsed());
            frame_times.truncate(FRAMES_TIMED);
        }
        terminal.draw(|frame| screen::draw(frame, &View { game: &game, frame_times: &frame_times, is_paused }))?;
        // ANCHOR_END: frame

        // The collector would pause in the middle of some frame. Once a second it is given spare time instead.
        if is_running && game.world().frame.is_multiple_of(FRAMES_A_SECOND) {
            game.runtime.enter(|cx| Ok(cx.collect_for(FRAME.saturating_sub(start.elapsed()))))?;
        }
        while event::poll(FRAME.saturating_sub(start.elapsed()))? {
            match event::read()?.as_key_press_event().and_then(command) {
                Some(Command::Move(x, y)) if is_running => game.world().move_hero(Cell::new(x, y)),
                Some(Command::Swing) if is_running => game.world().swing(),
                Some(Command::Pause) => is_paused = !is_paused,
                Some(last @ (Command::Restart | Command::Quit)) => return Ok(last),
                _ => {}
            }
        }
    }
}

fn command(key: KeyEvent) -> Option<Command> {
    Some(match key.code {
        KeyCode::Left | KeyCode::Char('a') => Command::Move(-1, 0),
        KeyCode::Right | KeyCode::Char('d') => Command::Move(1, 0),
        KeyCode::Up | KeyCode::Char('w') => Command::Move(0, -1),
        KeyCode::Down | KeyCode::Char('s') => Command::Move(0, 1),
        KeyCode::Char(' ') => Command::Swing,
        KeyCode::Char('p') => Command::Pause,
        KeyCode::Char('r') => Command::Restart,
        KeyCode::Char('q') | KeyCode::Esc => Command::Quit,
        KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => Command::Quit,
        _ => return None,
    })
}
