//! The end of an object's life: `Dispose`, a finalizer, `Drop`, and a hook.

use claret::prelude::*;

// ANCHOR: texture
struct Pixels(String, Vec<u8>);

impl Drop for Pixels {
    fn drop(&mut self) {
        println!("  the pixels of {} are freed", self.0);
    }
}

#[managed(disposable)]
pub struct Texture {
    pub uses: i32,
    #[native]
    pixels: Pixels,
}

#[managed]
impl Texture {
    #[constructor]
    pub fn new(name: String, side: u16) -> Self {
        Self { uses: 0, pixels: Pixels(name, vec![0; 4 * usize::from(side).pow(2)]) }
    }

    /// The collector sees a tiny object. This tells it how much a collection could really free.
    #[native_size]
    fn size(&self) -> usize {
        self.pixels.1.len()
    }

    #[finalizer]
    fn finalize(&mut self) {
        println!("  {} was never disposed of, after {} uses", self.pixels.0, self.uses);
    }
}
// ANCHOR_END: texture

fn main() -> Result<()> {
    let runtime = Runtime::builder().register::<Texture>().build()?;
    let script = runtime.compile(include_str!("level.cs"))?;

    // ANCHOR: use
    runtime.enter(|cx| {
        println!("the level plays");
        cx.scope(|cx| {
            let level = script.function::<(), Object>(cx, "Level.Play")?.call(cx, ())?;
            level.on_collected(cx, || println!("  the level is gone"));
            println!("first collection");
            cx.collect_garbage()?;
            println!("second collection");
            cx.collect_garbage()
        })?;
        println!("third collection");
        cx.collect_garbage()
    })?;

    println!("shutdown");
    drop(runtime);
    // ANCHOR_END: use
    Ok(())
}
