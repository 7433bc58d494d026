//! Runs one creature's script: steps its coroutine, and raises its events.

use std::sync::Arc;

use claret::Enumerator;
use claret::prelude::*;
use parking_lot::Mutex;

use crate::api::{Brain, Creature, Stage};
use crate::world::{Event, Id};

pub struct Actor {
    id: Id,
    pub brain: Global<dyn Brain>,
    /// The name of the brain's class.
    pub species: String,
    life: Option<Life>,
}

/// What belongs to one version of the scripts: a running iterator and the handlers that it added are old code.
struct Life {
    creature: Global<Creature>,
    coroutine: Global<Enumerator<i32>>,
    wakes_at: u64,
}

impl Actor {
    pub fn new(cx: &Context, id: Id, brain: Global<dyn Brain>) -> Result<Self> {
        let species = brain.to_local(cx)?.class(cx).name().to_owned();
        Ok(Self { id, brain, species, life: None })
    }

    /// Has `Live` start again in the next frame, with no handlers.
    pub fn restart(&mut self) {
        self.life = None;
    }

    // ANCHOR: act
    /// Runs the coroutine to its next `yield return` if it is due, and returns whether it goes on.
    pub fn act(&mut self, cx: &mut Context, stage: &Arc<Mutex<Stage>>, frame: u64) -> Result<bool> {
        let life = match &mut self.life {
            Some(life) => life,
            None => {
                let creature = cx.alloc(Creature::new(self.id, stage.clone()))?;
                let coroutine = self.brain.live(cx, creature)?.to_local(cx)?.start(cx)?.to_global(cx);
                self.life.insert(Life { creature: creature.to_global(cx), coroutine, wakes_at: frame })
            }
        };
        if life.wakes_at <= frame {
            let Some(wait) = life.coroutine.to_local(cx)?.step(cx)? else { return Ok(false) };
            life.wakes_at = frame.saturating_add_signed(wait.into());
        }
        Ok(true)
    }
    // ANCHOR_END: act

    pub fn tell(&self, cx: &mut Context, event: &Event) -> Result<()> {
        let Some(life) = &self.life else { return Ok(()) };
        let me = life.creature.to_local(cx)?;
        let raised = match event {
            Event::Hurt { damage } => me.hurt(cx)?.map(|handlers| handlers.call(cx, (*damage,))),
            Event::Heard { words, from } => me.heard(cx)?.map(|handlers| handlers.call(cx, (words.as_str(), *from))),
            Event::Died => me.died(cx)?.map(|handlers| handlers.call(cx, ())),
        };
        raised.unwrap_or(Ok(()))
    }
}
