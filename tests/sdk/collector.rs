//! The host's controls over the collector.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use claret::prelude::*;
use claret::{CollectionCause, CollectionKind, NoCollectionError};

const MEBIBYTE: usize = 1 << 20;
const SOURCE: &str = "
static class T
{
    static readonly System.Collections.Generic.List<byte[]> kept = new();

    public static void Keep(int mebibytes)
    {
        for (int i = 0; i < mebibytes * 1024; i++)
            kept.Add(new byte[1000]);
    }

    public static void Release() => kept.Clear();
}";

fn keep(cx: &mut Context<'_>, script: &Script, mebibytes: i32) -> Result<()> {
    script.function::<(i32,), ()>(cx, "T.Keep")?.call(cx, (mebibytes,))
}

#[test]
fn a_region_without_collections_holds_for_what_was_announced() -> Result<()> {
    let runtime = Runtime::builder().max_heap(64 * MEBIBYTE).build()?;
    let script = runtime.compile(SOURCE)?;
    runtime.enter(|cx| {
        let ((), held) = cx.without_collections(12 * MEBIBYTE, |cx| keep(cx, &script, 8))?;
        assert_eq!((held, cx.heap_statistics().collections[0]), (Ok(()), 0));

        let ((), held) = cx.without_collections(MEBIBYTE, |cx| keep(cx, &script, 4))?;
        assert_eq!(held, Err(NoCollectionError::Exceeded));

        let refusal = cx.without_collections(100 * MEBIBYTE, |_| Ok(())).unwrap_err();
        assert_eq!(refusal.downcast_ref(), Some(&NoCollectionError::TooLarge));
        Ok(())
    })
}

#[test]
fn spare_time_finishes_a_collection_and_compacting_returns_the_memory() -> Result<()> {
    let (sender, events) = mpsc::channel();
    let runtime = Runtime::builder().on_collection(move |event| _ = sender.send(*event)).build()?;
    let script = runtime.compile(SOURCE)?;
    runtime.enter(|cx| {
        keep(cx, &script, 24)?;
        cx.collect_garbage()?;
        crate::call::<()>(cx, &script, "Release")?;
        cx.start_collection();
        while !cx.collect_for(Duration::from_millis(1)) {}
        assert!(cx.heap_statistics().used_bytes < 4 * MEBIBYTE);
        cx.compact_heap();
        Ok(())
    })?;
    assert!(runtime.heap_statistics().committed_bytes < 4 * MEBIBYTE);
    let began = (CollectionKind::MarkStart, CollectionCause::Induced);
    assert!(events.try_iter().any(|event| (event.kind, event.cause) == began));
    Ok(())
}

#[test]
fn another_thread_is_told_that_a_full_collection_is_near() -> Result<()> {
    let runtime = Runtime::new()?;
    let script = runtime.compile(SOURCE)?;
    let wait = |timeout| runtime.enter(|cx| Ok(cx.wait_for_full_collection_approach(50, timeout)));
    assert!(!wait(Duration::from_millis(1))?);
    thread::scope(|threads| {
        let watcher = threads.spawn(|| wait(Duration::from_secs(60)));
        while !watcher.is_finished() {
            runtime.enter(|cx| keep(cx, &script, 1))?;
        }
        assert!(watcher.join().unwrap()?);
        Ok(())
    })
}
