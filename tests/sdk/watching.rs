//! Noticing that source files have changed, however they were saved.

use std::fs;
use std::path::Path;

use claret::prelude::*;
use claret::{Sources, Watcher};

/// Waits for the next version, and returns its exit status.
fn next_status(watcher: &mut Watcher) -> Result<i32> {
    let sources = watcher.wait()?;
    Runtime::new()?.enter(|cx| cx.compile(sources)?.run(cx, &[]))
}

/// Saves as careful editors do: the new text goes to another file, which then takes the place of the old one.
fn save_by_rename(path: &Path, text: &str) -> std::io::Result<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, text)?;
    fs::rename(draft, path)
}

#[test]
fn every_save_by_rename_is_seen_and_reported_once() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("a.cs");
    for watched in [path.as_path(), folder.path()] {
        fs::write(&path, "return 0;")?;
        let mut watcher = Watcher::new(Sources::new(), [watched]);
        assert!(watcher.poll().is_some_and(|sources| sources.is_ok()));
        for status in 1..=3 {
            save_by_rename(&path, &format!("return {status};"))?;
            assert_eq!(next_status(&mut watcher)?, status);
            assert!(watcher.poll().is_none());
        }
    }
    Ok(())
}

#[test]
fn a_folder_may_come_late_go_and_come_back() -> Result<()> {
    let parent = tempfile::tempdir()?;
    let folder = parent.path().join("scripts");
    let mut watcher = Watcher::new(Sources::new(), [&folder]);
    for status in 1..=2 {
        assert!(watcher.wait().is_err());
        fs::create_dir_all(folder.join("inner"))?;
        save_by_rename(&folder.join("inner/a.cs"), &format!("return {status};"))?;
        assert_eq!(next_status(&mut watcher)?, status);
        fs::remove_dir_all(&folder)?;
    }
    Ok(())
}
