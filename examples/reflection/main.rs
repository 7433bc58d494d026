//! Inspects an object whose type Rust does not know, and makes a function at run time.

use claret::emit::Binary;
use claret::prelude::*;

fn main() -> Result<()> {
    Runtime::new()?.enter(|cx| {
        let script = cx.compile("class Orc { public int Hp = 30; public string Name { get; set; } = \"Grub\"; }")?;
        let object = script.class(cx, "Orc")?.constructor::<(), Object>(cx)?.call(cx, ())?;
        // ANCHOR: members
        for member in object.class(cx).members(cx)? {
            if member.is_public() && member.can_set() && !member.is_static() {
                let text = member.get(cx, object)?.map(|value| value.stringify(cx)).transpose()?;
                println!("{}: {} = {text:?}", member.name(), member.class().name());
            }
        }
        // ANCHOR_END: members

        // ANCHOR: emit
        let double = cx.emit::<(i32,), i32>(|code| {
            let number = code.parameter::<i32>(0);
            let sum = code.binary(Binary::Add, number, number);
            code.ret(sum);
        })?;
        assert_eq!(double.call(cx, (21,))?, 42);
        // ANCHOR_END: emit
        Ok(())
    })
}
