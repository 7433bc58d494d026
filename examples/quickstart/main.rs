//! Rust defines a type, a C# script uses it, and Rust calls the script.

// ANCHOR: types
use claret::prelude::*;

/// Something for the heroes to fight.
#[managed(namespace = "Game")]
pub struct Monster {
    pub name: String,
    pub hp: i32,
}

#[managed]
impl Monster {
    /// Scripts call this as `monster.Say(line)`.
    pub fn say(&self, line: &str) {
        println!("{}: {line}", self.name);
    }
}
// ANCHOR_END: types

// ANCHOR: main
fn main() -> Result<()> {
    let runtime = Runtime::builder().register::<Monster>().build()?;
    let script = runtime.compile(include_str!("battle.cs"))?;

    runtime.enter(|cx| {
        let strike = script.function::<(Monster, i32), bool>(cx, "Battle.Strike")?;
        let orc = cx.alloc(Monster { name: "Grub".into(), hp: 30 })?;
        while strike.call(cx, (orc, 12))? {
            println!("Rust sees {} hit points", orc.hp(cx)?);
        }
        Ok(())
    })
}
// ANCHOR_END: main
