//! Runs a script's tasks and timers on the host's own thread, with no executor.

use claret::prelude::*;

const BLINK: &str = r#"
    Blink();
    static async void Blink()
    {
        await Task.Delay(10);
        Console.WriteLine("blink");
    }"#;

fn main() -> Result<()> {
    Runtime::new()?.enter(|cx| {
        let script = cx.compile(BLINK)?;
        // ANCHOR: pump
        script.run(cx, &[])?;
        while let Some(wait) = cx.pump()? {
            cx.blocking(|| std::thread::sleep(wait));
        }
        // ANCHOR_END: pump
        Ok(())
    })
}
