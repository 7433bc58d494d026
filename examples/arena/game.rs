//! Joins the world to its scripts. Nothing that a script does ends the game: it only gets its species stopped.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use claret::prelude::*;
use claret::{CapturedConsole, Sources, Stream};
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};

use crate::actor::Actor;
use crate::api::{Brain, Stage};
use crate::world::{BALCONY, Event, Id, World};

const MAX_HEAP: usize = 64 << 20;
const MAX_STACK: usize = 1 << 20;
const MAX_NEWS: usize = 100;

pub struct Game {
    pub runtime: Runtime,
    console: CapturedConsole,
    cast: Cast,
    /// Why the latest version of the scripts is not the one that runs.
    pub load_error: Option<Error>,
    /// What scripts have printed, and what has been loaded. The latest is last.
    pub news: VecDeque<String>,
}

/// The running scripts.
struct Cast {
    script: Script,
    stage: Arc<Mutex<Stage>>,
    actors: BTreeMap<Id, Actor>,
    has_emperor: bool,
    /// By species. One that is here stands still until the next reload.
    faults: BTreeMap<String, Error>,
}

impl Game {
    /// An empty arena, in which each call of a script may take `patience`.
    pub fn new(patience: Duration) -> Result<Self> {
        // ANCHOR: runtime
        let console = CapturedConsole::default();
        let runtime = Runtime::builder()
            .register::<dyn Brain>()
            .timeout(patience)
            .max_heap(MAX_HEAP)
            .max_stack(MAX_STACK)
            .console(console.clone())
            .build()?;
        // ANCHOR_END: runtime
        let stage = Arc::new(Mutex::new(Stage { world: World::new(), arrivals: Vec::new() }));
        let (actors, faults) = Default::default();
        let cast = Cast { script: runtime.compile("")?, stage, actors, has_emperor: false, faults };
        Ok(Self { runtime, console, cast, load_error: None, news: VecDeque::new() })
    }

    /// Replaces the scripts. If that fails, the old ones go on.
    pub fn load(&mut self, sources: Result<Sources>) {
        match self.runtime.enter(|cx| self.cast.reload(cx, sources?)) {
            Ok(dropped) => {
                self.load_error = None;
                self.announce("The scripts are loaded.".to_owned());
                dropped.iter().for_each(|what| self.announce(format!("Not carried over: {what}")));
            }
            Err(error) => self.load_error = Some(error),
        }
    }

    /// Plays one frame.
    pub fn tick(&mut self) -> Result<()> {
        self.runtime.enter(|cx| self.cast.tick(cx))?;
        let printed = self.console.take(Stream::Output) + &self.console.take(Stream::Error);
        printed.lines().for_each(|line| self.announce(line.replace(char::is_control, " ")));
        Ok(())
    }

    pub fn world(&self) -> MappedMutexGuard<'_, World> {
        MutexGuard::map(self.cast.stage.lock(), |stage| &mut stage.world)
    }

    /// A line for each species that is stopped: why, and where.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.cast.faults.iter().map(|(species, error)| format!("{species}: {}", summarize(error)))
    }

    fn announce(&mut self, line: String) {
        if self.news.len() == MAX_NEWS {
            self.news.pop_front();
        }
        self.news.push_back(line);
    }
}

impl Cast {
    // ANCHOR: reload
    fn reload(&mut self, cx: &mut Context, sources: Sources) -> Result<Vec<String>> {
        self.welcome_arrivals(cx)?;
        let brains = self.actors.values_mut().map(|actor| &mut actor.brain);
        let dropped = self.script.reload_with(cx, sources, brains)?;
        self.actors.values_mut().for_each(Actor::restart);
        self.faults.clear();

        if !self.has_emperor {
            let new_emperor = self.script.class(cx, "Emperor")?.constructor::<(), Global<dyn Brain>>(cx)?;
            let emperor = new_emperor.call(cx, ())?;
            self.stage.lock().admit(emperor, BALCONY, 1);
            self.has_emperor = true;
        }
        Ok(dropped)
    }
    // ANCHOR_END: reload

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.welcome_arrivals(cx)?;
        let (events, frame) = {
            let world = &mut self.stage.lock().world;
            (world.advance(), world.frame)
        };
        for (id, event) in &events {
            self.run(cx, *id, |actor, cx| actor.tell(cx, event).map(|()| true));
            if matches!(event, Event::Died) {
                self.dismiss(*id);
            }
        }
        let stage = self.stage.clone();
        let is_alive = |id: &Id| stage.lock().world.creatures.get(id).is_some_and(|body| body.hp > 0);
        for id in self.actors.keys().copied().collect::<Vec<_>>().into_iter().filter(is_alive) {
            self.run(cx, id, |actor, cx| actor.act(cx, &stage, frame));
        }
        // A newcomer acts at once, so that it has its looks when it is first drawn.
        for id in self.welcome_arrivals(cx)? {
            self.run(cx, id, |actor, cx| actor.act(cx, &stage, frame));
        }
        Ok(())
    }

    // ANCHOR: run
    /// Gives a creature's script a turn, after which the creature stays if `turn` says so.
    fn run(&mut self, cx: &mut Context, id: Id, turn: impl FnOnce(&mut Actor, &mut Context) -> Result<bool>) {
        let Some(actor) = self.actors.get_mut(&id).filter(|it| !self.faults.contains_key(&it.species)) else { return };
        match cx.scope(|cx| turn(actor, cx)) {
            Ok(true) => {}
            Ok(false) => self.dismiss(id),
            Err(error) => _ = self.faults.insert(actor.species.clone(), error),
        }
    }
    // ANCHOR_END: run

    fn welcome_arrivals(&mut self, cx: &Context) -> Result<Vec<Id>> {
        let arrivals = std::mem::take(&mut self.stage.lock().arrivals);
        let ids = arrivals.iter().map(|(id, _)| *id).collect();
        for (id, brain) in arrivals {
            self.actors.insert(id, Actor::new(cx, id, brain)?);
        }
        Ok(ids)
    }

    fn dismiss(&mut self, id: Id) {
        self.actors.remove(&id);
        let mut stage = self.stage.lock();
        if stage.world.creatures.remove(&id).is_some_and(|body| body.position == BALCONY) {
            self.has_emperor = false;
        }
    }
}

fn summarize(error: &Error) -> String {
    let thrown = error.exception().map(|exception| format!("{}: {}", exception.type_name(), exception.message()));
    let location = error.trace().iter().find_map(|frame| frame.location.as_ref());
    thrown.unwrap_or_else(|| error.to_string()) + &location.map(|(path, line)| place(path, *line)).unwrap_or_default()
}

/// Names a line of a script, to follow a message.
pub fn place(path: &str, line: u32) -> String {
    format!(" ({}:{line})", Path::new(path).file_name().unwrap_or_default().display())
}
