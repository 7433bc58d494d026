//! The benchmark's work on Luau, through mlua.

use mlua::{AnyUserData, Function, Lua, Result, Table, UserData, UserDataFields};

use crate::table::{BUFFER_LENGTH, Column, Row, TEXT};
use crate::{Entity, Resource};

const CROSSINGS: &str = r#"
    counter = { shown = 0 }
    function add(a, b) return a + b end
    function call_host(count) local sum = 0 for i = 1, count do sum = host_add(sum, i) end end
    function touch(entity, count) for i = 1, count do entity.hp = (entity.hp * 3 + i) % 1024 end end
    function length(text) return #text end
    function text() return "thirty-two bytes of plain ASCII." end
    function make(count) for i = 1, count do host_make() end end
    function scale(b) for i = 0, buffer.len(b) - 4, 4 do buffer.writef32(b, i, buffer.readf32(b, i) * 0.5 + 1) end end"#;

const FRAME: &str = "
    local bounces = table.create(10000, 0)
    return function(entity, seconds)
        local vy = entity.vy - 9.8 * seconds
        local x, y = entity.x + entity.vx * seconds, entity.y + vy * seconds
        local floor = ground(x)
        if y < floor then
            local id = entity.id + 1
            y, vy = floor, 5
            bounces[id] += 1
            entity.hp -= bounces[id] % 2
        end
        entity.x, entity.y, entity.vy = x, y, vy
    end";

impl UserData for Entity {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        macro_rules! expose {
            ($($name:ident)*) => {$(
                fields.add_field_method_get(stringify!($name), |_, this| Ok(this.$name.clone()));
                fields.add_field_method_set(stringify!($name), |_, this, value| Ok(this.$name = value));
            )*};
        }
        expose!(id x y vx vy hp name);
    }
}

impl UserData for Resource {}

pub fn measure(column: &mut Column) -> Result<()> {
    column.once(Row::Start, || Lua::new().load("return 1 + 2").eval::<i32>())?;
    let lua = Lua::new();
    let globals = lua.globals();
    globals.set("host_add", lua.create_function(|_, (a, b): (i32, i32)| Ok(a.wrapping_add(b)))?)?;
    globals.set("host_make", lua.create_function(|_, ()| Ok(Resource(1)))?)?;
    globals.set("ground", lua.create_function(|_, x: f32| Ok(x * 0.001))?)?;
    // This lets Luau compile the built-in functions in line, as it does in a sandbox.
    globals.set_safeenv(true);
    lua.load(CROSSINGS).exec()?;
    let [add, call_host, touch, length, text, make, scale] =
        ["add", "call_host", "touch", "length", "text", "make", "scale"]
            .map(|name| globals.get::<Function>(name).unwrap());
    let entities: Vec<AnyUserData> =
        crate::entities().map(|entity| lua.create_userdata(entity)).collect::<Result<_>>()?;
    let (counter, key) = (globals.get::<Table>("counter")?, lua.create_string("shown")?);
    let buffer = lua.create_buffer(vec![0; 4 * BUFFER_LENGTH])?;

    column.each(Row::CallScript, |turn| add.call::<i32>((turn, 1)))?;
    column.batches(Row::CallHost, |count| call_host.call(count))?;
    column.batches(Row::ScriptField, |count| touch.call((&entities[0], count)))?;
    column.each(Row::HostField, |_| counter.raw_set(&key, counter.raw_get::<f64>(&key)? + 1.0))?;
    column.each(Row::StringIn, |_| length.call::<i32>(TEXT))?;
    column.each(Row::StringOut, |_| text.call::<String>(()))?;
    column.batches(Row::NativeObject, |count| make.call::<()>(count).and_then(|()| lua.gc_collect()))?;
    column.each(Row::Handle, |_| lua.create_registry_value(&counter))?;
    column.each(Row::Buffer, |_| scale.call::<()>(&buffer))?;
    let update: Function = lua.load(FRAME).eval()?;
    column.each(Row::Frame, |_| entities.iter().try_for_each(|entity| update.call::<()>((entity, 0.016))))?;
    column.each(Row::Reload, |_| lua.load(FRAME).eval::<Function>()?.call::<()>((&entities[0], 0.016)))
}
