//! The benchmark's work on Claret, with the time and memory limits on.

use std::hint::black_box;
use std::time::Duration;

use claret::prelude::*;

use crate::table::{BUFFER_LENGTH, Column, ENTITIES, Row, TEXT};

#[managed]
pub struct Entity {
    pub id: i32,
    pub x: f32,
    pub y: f32,
    pub vx: f32,
    pub vy: f32,
    pub hp: i32,
    pub name: Ref<String>,
}

fn entity(id: i32) -> Entity {
    Entity { id, x: id as f32, y: 10.0, vx: 1.0, vy: 0.0, hp: 100, name: Ref::NULL }
}

#[managed(opaque)]
pub struct Resource(u64);

impl Drop for Resource {
    fn drop(&mut self) {
        black_box(self.0);
    }
}

extern_class!(Counter = "Counter");

#[unsafe_accessor(field)]
fn hidden<'s>(cx: &mut Context<'s>, counter: Local<'s, Counter>) -> Result<Field<'s, i32>>;

pub fn measure(column: &mut Column) -> Result<()> {
    column.once(Row::Start, || Runtime::new()?.enter(|cx| cx.compile("return 1 + 2;")?.run(cx, &[])))?;
    let runtime = Runtime::builder()
        .timeout(Duration::from_secs(60))
        .register::<Entity>()
        .function("Add", |a: i32, b: i32| a.wrapping_add(b))
        .function("Ground", |x: f32| x * 0.001)
        .function("Make", || Resource(1))
        .build()?;
    runtime.enter(|cx| {
        let script = cx.compile(include_str!("crossings.cs"))?;
        calls(column, cx, &script)?;
        objects(column, cx, &script)?;
        frame(column, cx)
    })
}

fn calls(column: &mut Column, cx: &mut Context, script: &Script) -> Result<()> {
    let add = script.function::<(i32, i32), i32>(cx, "Crossings.Add")?;
    column.each(Row::CallScript, |turn| add.call(cx, (turn, 1)))?;
    let call_host = script.function::<(i32,), i32>(cx, "Crossings.CallHost")?;
    column.batches(Row::CallHost, |count| call_host.call(cx, (count,)).map(drop))?;

    let length = script.function::<(String,), i32>(cx, "Crossings.Length")?;
    column.each(Row::StringIn, |_| length.call(cx, (black_box(TEXT),)))?;
    let text = script.function::<(), String>(cx, "Crossings.Text")?;
    column.each(Row::StringOut, |_| text.call(cx, ()))?;

    let (scale, mut buffer) = (script.function::<(Span<f32>,), ()>(cx, "Crossings.Scale")?, vec![1.0; BUFFER_LENGTH]);
    column.each(Row::Buffer, |_| scale.call(cx, (&mut buffer,)))
}

fn objects(column: &mut Column, cx: &mut Context, script: &Script) -> Result<()> {
    let (touch, subject) = (script.function::<(Entity, i32), ()>(cx, "Crossings.Touch")?, cx.alloc(entity(0))?);
    column.batches(Row::ScriptField, |count| touch.call(cx, (subject, count)))?;

    let class = script.class(cx, "Counter")?;
    let (counter, shown) = (class.constructor::<(), Counter>(cx)?.call(cx, ())?, class.field::<i32>(cx, "Shown")?);
    column.each(Row::HostField, |_| shown.of(cx, counter).and_then(|field| increment(field, cx)))?;
    column.each(Row::PrivateField, |_| hidden(cx, counter).and_then(|field| increment(field, cx)))?;
    column.each(Row::Handle, |_| Ok::<_, Error>(counter.to_global(cx)))?;

    let make = script.function::<(i32,), ()>(cx, "Crossings.Make")?;
    column.batches(Row::NativeObject, |count| make.call(cx, (count,)).and_then(|()| cx.collect_garbage()))
}

fn increment(field: Field<i32>, cx: &mut Context) -> Result<()> {
    let value = field.get(cx)?;
    field.set(cx, value.wrapping_add(1))
}

fn frame(column: &mut Column, cx: &mut Context) -> Result<()> {
    let load =
        |cx: &mut Context| cx.compile(include_str!("frame.cs"))?.function::<(Entity, f32), ()>(cx, "Game.Update");
    let mut entities = Vec::new();
    for id in 0..ENTITIES as i32 {
        let entity = cx.alloc(entity(id))?;
        entity.set_name(cx, format!("entity {id}"))?;
        entities.push(entity);
    }
    let update = load(cx)?;
    column.each(Row::Frame, |_| entities.iter().try_for_each(|&entity| update.call(cx, (entity, 0.016))))?;
    column.each(Row::Reload, |_| load(cx)?.call(cx, (entities[0], 0.016)))
}
