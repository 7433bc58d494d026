//! Every kind of Rust type that scripts can use: a value struct, an enum, a class, an interface, and functions.

use std::ops::{Add, Mul};

use claret::prelude::*;

// ANCHOR: value
/// A point or direction.
#[managed(value, namespace = "Game")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

#[managed]
impl Vec2 {
    #[constructor]
    pub fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[getter]
    #[jit]
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

#[managed]
impl Add for Vec2 {
    type Output = Vec2;

    #[jit]
    fn add(self, other: Vec2) -> Vec2 {
        Vec2 { x: self.x + other.x, y: self.y + other.y }
    }
}

#[managed]
impl Mul<f32> for Vec2 {
    type Output = Vec2;

    #[jit]
    fn mul(self, factor: f32) -> Vec2 {
        Vec2 { x: self.x * factor, y: self.y * factor }
    }
}

#[managed(namespace = "Game")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Calm,
    Angry,
}
// ANCHOR_END: value

// ANCHOR: class
#[managed(open, namespace = "Game")]
pub struct Monster {
    pub position: Vec2,
    pub mood: Mood,
    pub target: Ref<Monster>,
    #[native]
    diary: Vec<String>,
}

#[managed]
impl Monster {
    pub const SPEED: f32 = 2.5;

    #[constructor]
    pub fn new(position: Vec2) -> Self {
        Self { position, mood: Mood::Calm, target: Ref::NULL, diary: Vec::new() }
    }

    pub fn note(&mut self, entry: &str) {
        self.diary.push(entry.to_owned());
    }

    #[overridable]
    pub fn cry(&self) -> String {
        "Grr".to_owned()
    }
}
// ANCHOR_END: class

// ANCHOR: interface
/// Decides what a monster does.
#[managed(namespace = "Game")]
pub trait Brain {
    fn think(&self, cx: &mut Context, monster: Local<Monster>, seconds: f32) -> Result<()>;
}

#[managed(class = "Game.World")]
pub fn is_lava(position: Vec2) -> bool {
    position.y < 0.0
}
// ANCHOR_END: interface

// ANCHOR: wrapper
#[managed]
pub struct Deadline(#[native] std::time::Instant);

#[managed]
impl Deadline {
    #[getter]
    pub fn has_passed(&self) -> bool {
        self.0 <= std::time::Instant::now()
    }
}
// ANCHOR_END: wrapper

fn main() -> Result<()> {
    // ANCHOR: register
    let runtime = Runtime::builder()
        .register::<dyn Brain>()
        .register::<is_lava>()
        .register::<Deadline>()
        .function("Game.World.Log", |line: &str| println!("log: {line}"))
        .build()?;
    // ANCHOR_END: register
    let script = runtime.compile(include_str!("brains.cs"))?;

    runtime.enter(|cx| {
        // ANCHOR: use
        let wolf = script.class(cx, "Wolf")?.constructor::<(), Monster>(cx)?.call(cx, ())?;
        let sheep = cx.alloc(Monster::new(Vec2::new(3.0, 4.0)))?;
        wolf.set_target(cx, sheep)?;

        for class in script.classes(cx)? {
            if class.is::<dyn Brain>(cx)? {
                println!("{} thinks", class.name());
                let brain = class.constructor::<(), Ref<dyn Brain>>(cx)?.call(cx, ())?;
                brain.think(cx, wolf, 1.0)?;
            }
        }
        println!("the wolf is at {:?}, and is {:?}", wolf.position(cx)?, wolf.mood(cx)?);
        println!("its diary: {:?}", wolf.with(cx, |wolf| wolf.diary.clone())?);
        println!("it cries {}; the sheep cries {}", wolf.cry(cx)?, sheep.cry(cx)?);
        // ANCHOR_END: use
        Ok(())
    })
}
