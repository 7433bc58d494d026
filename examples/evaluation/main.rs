//! Runs C# a piece at a time, as a game's console does.

use claret::Session;
use claret::prelude::*;

fn main() -> Result<()> {
    Runtime::new()?.enter(|cx| {
        let script = cx.compile("public static class Rules { public const int Bonus = 1; }")?;
        // ANCHOR: session
        let mut session = Session::default();
        session.reference(&script);
        session.set(cx, "level", 3)?;
        session.run(cx, "int Damage(int roll) => roll * level;")?;
        let damage = session.eval::<i32>(cx, "var total = Damage(4); total + Rules.Bonus")?;
        // ANCHOR_END: session
        println!("{damage}");
        Ok(())
    })
}
