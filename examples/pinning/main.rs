//! Shares memory with a script without copying it: by lending, by borrowing, and by pinning.

use claret::prelude::*;

// ANCHOR: host
#[managed(opaque)]
pub struct Mixer {
    peaks: Vec<f32>,
}

#[managed]
impl Mixer {
    /// A slice is a span to C#, so scripts can pass an array, a part of one, or a `stackalloc`.
    pub fn meter(&mut self, samples: &[f32]) {
        self.peaks.push(samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)));
    }
}
// ANCHOR_END: host

fn main() -> Result<()> {
    let runtime = Runtime::builder().register::<Mixer>().build()?;
    let script = runtime.compile(include_str!("effects.cs"))?;

    let pinned = runtime.enter(|cx| {
        // ANCHOR: lend
        let amplify = script.function::<(Span<f32>, f32, Mixer), ()>(cx, "Effects.Amplify")?;
        let mut samples = vec![0.1, -0.25, 0.2];
        let mut mixer = Mixer { peaks: Vec::new() };
        amplify.call(cx, (&mut samples, 2.0, &mut mixer))?;
        println!("amplified to {samples:?}, with peaks {:?}", mixer.peaks);

        let too_late = script.function::<(), ()>(cx, "Effects.MeterAgain")?.call(cx, ());
        println!("afterwards: {}", too_late.unwrap_err().exception().map_or("", |it| it.type_name()));
        // ANCHOR_END: lend

        // ANCHOR: borrow
        let ramp = script.function::<(i32,), Array<f32>>(cx, "Effects.Ramp")?.call(cx, (4,))?;
        ramp.as_mut_slice(cx).reverse();
        println!("the script's array, reversed in place: {:?}", ramp.as_slice(cx));
        // ANCHOR_END: borrow
        Ok(ramp.pin(cx))
    })?;

    // ANCHOR: pin
    let address = pinned.as_ptr();
    runtime.enter(|cx| {
        cx.collect_garbage()?;
        pinned.write(cx, 0, &[9.0, 8.0])?;
        let array = pinned.to_local(cx)?;
        println!("it has not moved: {}", array.as_slice(cx).as_ptr() == address);
        println!(
            "the script adds up {}",
            script.function::<(Array<f32>,), f32>(cx, "Effects.Sum")?.call(cx, (array,))?
        );
        Ok(())
    })
    // ANCHOR_END: pin
}
