//! A script awaits Rust, and Rust awaits the script.

use std::time::Duration;

use claret::Task;
use claret::prelude::*;

// ANCHOR: function
#[managed(class = "Shop")]
async fn price(item: String) -> Result<i32, String> {
    tokio::time::sleep(Duration::from_millis(10)).await;
    if item == "dragon" { Err("not for sale".into()) } else { Ok(10 * item.len() as i32) }
}
// ANCHOR_END: function

fn main() -> Result<()> {
    // ANCHOR: main
    let executor = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let handle = executor.handle().clone();
    let runtime = Runtime::builder().register::<price>().spawner(move |job| drop(handle.spawn(job))).build()?;
    let script = runtime.compile(include_str!("errands.cs"))?;

    let total = runtime.enter(|cx| {
        let buy = script.function::<(Vec<String>,), Task<i32>>(cx, "Errands.Buy")?;
        buy.call(cx, (vec!["sword", "dragon", "axe"],))?.to_future(cx)
    })?;
    println!("it cost {}", executor.block_on(total)?);
    // ANCHOR_END: main
    Ok(())
}
