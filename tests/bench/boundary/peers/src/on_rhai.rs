//! The benchmark's work on Rhai.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{AST, Array, CallFnOptions, Dynamic, Engine, EvalAltResult, FuncArgs, ImmutableString, Map, Scope};

use crate::table::{BUFFER_LENGTH, Column, ENTITIES, Row, TEXT};
use crate::{Entity, Resource};

type Result<T> = std::result::Result<T, Box<EvalAltResult>>;
type Shared = Rc<RefCell<Entity>>;

const CROSSINGS: &str = r#"
    fn add(a, b) { a + b }
    fn call_host(count) { let sum = 0; for i in 0..count { sum = host_add(sum, i); } }
    fn touch(entity, count) { for i in 0..count { entity.hp = (entity.hp * 3 + i) % 1024; } }
    fn length(text) { text.bytes }
    fn text() { "thirty-two bytes of plain ASCII." }
    fn make(count) { for i in 0..count { host_make(); } }
    fn scale() { for i in 0..this.len { this[i] = this[i] * 0.5 + 1.0; } }"#;

const FRAME: &str = "
    fn update(entity, seconds) {
        entity.vy -= 9.8 * seconds;
        entity.x += entity.vx * seconds;
        entity.y += entity.vy * seconds;
        let floor = ground(entity.x);
        if entity.y < floor {
            entity.y = floor;
            entity.vy = 5.0;
            this[entity.id] += 1;
            entity.hp -= this[entity.id] & 1;
        }
    }";

fn engine() -> Engine {
    let mut engine = Engine::new();
    macro_rules! expose {
        ($($name:ident)*) => {$(
            let set = |it: &mut Shared, value| it.borrow_mut().$name = value;
            engine.register_get_set(stringify!($name), |it: &mut Shared| it.borrow().$name, set);
        )*};
    }
    expose!(id x y vx vy hp);
    engine.register_fn("host_add", i32::wrapping_add).register_fn("host_make", || Resource(1));
    engine.register_fn("ground", |x: f32| x * 0.001);
    engine
}

fn call(engine: &Engine, script: &AST, name: &str, this: &mut Dynamic, arguments: impl FuncArgs) -> Result<Dynamic> {
    let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(this);
    engine.call_fn_with_options(options, &mut Scope::new(), script, name, arguments)
}

pub fn measure(column: &mut Column) -> Result<()> {
    column.once(Row::Start, || Engine::new().eval::<i32>("1 + 2"))?;
    let (engine, none) = (engine(), &mut Dynamic::default());
    let script = &engine.compile(CROSSINGS)?;
    let entities: Vec<Shared> = crate::entities().map(|entity| Rc::new(entity.into())).collect();
    let counter = Dynamic::from(Map::from([("shown".into(), 0.into())])).into_shared();
    let buffer = &mut Dynamic::from(Array::from(vec![Dynamic::from(1.0_f32); BUFFER_LENGTH]));
    let bounces = &mut Dynamic::from(Array::from(vec![Dynamic::from(0); ENTITIES]));

    column.each(Row::CallScript, |turn| call(&engine, script, "add", none, (turn, 1)))?;
    column.batches(Row::CallHost, |count| call(&engine, script, "call_host", none, (count,)).map(drop))?;
    column.batches(Row::ScriptField, |count| {
        call(&engine, script, "touch", none, (entities[0].clone(), count)).map(drop)
    })?;
    let mut held = counter.clone();
    column.each(Row::HostField, |_| {
        let mut map = held.write_lock::<Map>().ok_or("a map")?;
        let field = map.get_mut("shown").ok_or("a field")?;
        Result::Ok(*field = field.as_int()?.wrapping_add(1).into())
    })?;
    column.each(Row::StringIn, |_| call(&engine, script, "length", none, (ImmutableString::from(TEXT),)))?;
    column.each(Row::StringOut, |_| call(&engine, script, "text", none, ()).map(Dynamic::into_string))?;
    column.batches(Row::NativeObject, |count| call(&engine, script, "make", none, (count,)).map(drop))?;
    column.each(Row::Handle, |_| Result::Ok(counter.clone()))?;
    column.each(Row::Buffer, |_| call(&engine, script, "scale", buffer, ()))?;
    let mut update =
        |script: &AST, entity: &Shared| call(&engine, script, "update", bounces, (entity.clone(), 0.016_f32)).map(drop);
    let frame = engine.compile(FRAME)?;
    column.each(Row::Frame, |_| entities.iter().try_for_each(|entity| update(&frame, entity)))?;
    column.each(Row::Reload, |_| update(&engine.compile(FRAME)?, &entities[0]))
}
