//! Converts any value that `serde` knows, as a tree of plain C# objects.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Tree;

use super::{Cost, FromManaged, IntoManaged, Room, Value};
use crate::{Array, Context, Dictionary, Error, List, Local, Null, Object, Result, Typed};

/// How deeply a tree from a script may nest. It also ends a cycle.
const MAX_DEPTH: usize = 128;
/// How many values it may have. Objects that are shared count each time, as they are copied each time.
const MAX_VALUES: usize = 10_000_000;

/// Passes a `serde` value as an `object`: a tree of `Dictionary<string, object>`, `List<object>`, `string`, `bool`,
/// `long`, `double` and null. Coming back, it may hold `object[]` and the other kinds of number too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Serde<T>(pub T);

impl<T> Typed for Serde<T> {
    type Managed = Object;
}

impl<T: Serialize> IntoManaged<Object> for Serde<T> {
    fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, Object>> {
        Node(serde_json::to_value(self.0).map_err(Error::host)?).into_managed(cx)
    }
}

impl<T: DeserializeOwned> FromManaged for Serde<T> {
    type Value<'s> = Self;
    // SAFETY: its result has no lifetime, so it holds no root.
    const COST: Cost<Self> = unsafe { Cost::new(true, false) };

    fn from_managed<'s>(value: Value<'s, Object>, cx: &mut Context<'s>) -> Result<Self> {
        let tree = Reader { values: 0, room: Room::new(cx) }.read(value.into_local().ok(), 0, cx)?;
        serde_json::from_value(tree).map(Serde).map_err(Error::host)
    }
}

struct Node(Tree);

impl IntoManaged<Object> for Node {
    fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, Object>> {
        match self.0 {
            Tree::Null => Null.into_managed(cx),
            Tree::Bool(value) => value.into_managed(cx),
            Tree::String(text) => text.into_managed(cx),
            Tree::Number(number) => match (number.as_i64(), number.as_u64()) {
                (Some(signed), _) => signed.into_managed(cx),
                (_, Some(unsigned)) => unsigned.into_managed(cx),
                _ => number.as_f64().into_managed(cx),
            },
            Tree::Array(items) => {
                cx.convert::<List<Object>>(items.into_iter().map(Node).collect::<Vec<_>>())?.into_managed(cx)
            }
            Tree::Object(entries) => {
                let entries: std::collections::BTreeMap<_, _> =
                    entries.into_iter().map(|(key, value)| (key, Node(value))).collect();
                cx.convert::<Dictionary<String, Object>>(entries)?.into_managed(cx)
            }
        }
    }
}

struct Reader {
    values: usize,
    room: Room,
}

impl Reader {
    fn read(&mut self, object: Option<Local<'_, Object>>, depth: usize, cx: &mut Context<'_>) -> Result<Tree> {
        self.values += 1;
        if depth > MAX_DEPTH || self.values > MAX_VALUES {
            return Err(unreadable(format!("nests over {MAX_DEPTH} deep, or has over {MAX_VALUES} parts")));
        }
        self.room.take(size_of::<Tree>())?;
        let Some(object) = object else { return Ok(Tree::Null) };
        macro_rules! scalars {
            ($($scalar:ty),*) => {$(
                if let Some(value) = object.unbox::<$scalar>(cx)? {
                    return Ok(value.into());
                }
            )*};
        }
        scalars!(i64, f64, bool, i32, f32, u64, u32, i16, u16, i8, u8);
        cx.scope(|cx| self.read_composite(object, depth + 1, cx))
    }

    fn held(&mut self, text: String) -> Result<String> {
        self.room.take(text.capacity()).map(|()| text)
    }

    fn read_composite(&mut self, object: Local<'_, Object>, depth: usize, cx: &mut Context<'_>) -> Result<Tree> {
        if let Some(text) = object.try_cast::<String>(cx)? {
            return self.held(text.to_string()).map(Tree::String);
        }
        if let Some(dictionary) = object.try_cast::<Dictionary<String, Option<Object>>>(cx)? {
            let entries = dictionary.to_vec(cx)?.into_iter();
            return entries.map(|(key, value)| Ok((self.held(key)?, self.read(value, depth, cx)?))).collect();
        }
        let items = match (object.try_cast::<List<Option<Object>>>(cx)?, object.try_cast::<Array<Option<Object>>>(cx)?)
        {
            (Some(list), _) => list.to_vec(cx)?,
            (_, Some(array)) => array.to_vec(cx)?,
            _ => return Err(unreadable(format!("holds a {}", object.class(cx).name()))),
        };
        items.into_iter().map(|item| self.read(item, depth, cx)).collect()
    }
}

fn unreadable(reason: String) -> Error {
    Error::throw("System.ArgumentException", format!("The value cannot be deserialised: it {reason}."))
}
