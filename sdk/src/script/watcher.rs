//! Notices when source files change.
//!
//! The system's notifications only say when to read the files; whether they have changed is decided by their text. So
//! it does not matter how an editor saves, and a save that changes nothing is not reported.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use parking_lot::{Condvar, Mutex};

use super::Sources;
use crate::Result;

/// A save takes several steps, between which the file is missing or half written. It is over after this much quiet.
const QUIET: Duration = Duration::from_millis(50);
/// How often the files are read unasked. Network shares send no notifications, nor does a path that is not there yet.
const RECHECK: Duration = Duration::from_secs(1);

/// Notices when the text of source files changes. It needs the feature `watch`, which is on by default.
///
/// A save is seen within a tenth of a second, or within a second where the file system sends no notifications.
#[derive(Debug)]
pub struct Watcher {
    options: Sources,
    paths: Vec<PathBuf>,
    /// What the last reading gave, if there was one: `None` for a failure.
    latest: Option<Option<Sources>>,
    schedule: Arc<Schedule>,
    _notifier: Option<RecommendedWatcher>,
}

/// When to read the files next.
#[derive(Debug)]
struct Schedule {
    due: Mutex<Instant>,
    moved: Condvar,
}

impl Watcher {
    /// Watches files and folders, which are added to `options` as by [`Sources::path`].
    pub fn new(options: Sources, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let schedule = Arc::new(Schedule { due: Mutex::new(Instant::now()), moved: Condvar::new() });
        Self { options, paths: paths.into_iter().map(Into::into).collect(), latest: None, schedule, _notifier: None }
    }

    /// The sources: on the first call, and whenever they have changed. A failure to read them is reported once.
    ///
    /// It does not wait, and is cheap enough to call every frame.
    pub fn poll(&mut self) -> Option<Result<Sources>> {
        if !self.schedule.take_turn() {
            return None;
        }
        if !matches!(self.latest, Some(Some(_))) {
            // A watch ends with its folder. It starts before the reading, so that no save falls between the two.
            self._notifier = self.subscribe().ok();
        }
        let read = self.paths.iter().try_fold(self.options.clone(), Sources::path);
        let before = self.latest.replace(read.as_ref().ok().cloned());
        let is_same = before.is_some_and(|before| before.as_ref().map(texts) == read.as_ref().ok().map(texts));
        (!is_same).then_some(read)
    }

    /// Blocks until [`poll`](Self::poll) has something to give.
    pub fn wait(&mut self) -> Result<Sources> {
        loop {
            self.schedule.wait();
            if let Some(read) = self.poll() {
                return read;
            }
        }
    }

    fn subscribe(&self) -> notify::Result<RecommendedWatcher> {
        let paths = self.paths.iter().map(std::path::absolute).collect::<std::io::Result<Vec<_>>>()?;
        let (schedule, named) = (self.schedule.clone(), paths.clone());
        let is_source = move |path: &PathBuf| super::sources::is_csharp(path) || named.contains(path);
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| event.paths.iter().any(&is_source)) {
                schedule.read_when_quiet();
            }
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut notifier = RecommendedWatcher::new(on_event, config)?;
        // A file is watched through its folder, since saving may put another file in its place. Whole folders come
        // last, because a later watch replaces an earlier one of the same path.
        let (folders, files): (Vec<&Path>, Vec<&Path>) = paths.iter().map(PathBuf::as_path).partition(|it| it.is_dir());
        for parent in files.into_iter().filter_map(Path::parent) {
            notifier.watch(parent, RecursiveMode::NonRecursive)?;
        }
        for folder in folders {
            notifier.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(notifier)
    }
}

impl Schedule {
    /// Whether a reading is due. If so, the caller does it.
    fn take_turn(&self) -> bool {
        let (mut due, now) = (self.due.lock(), Instant::now());
        let is_due = *due <= now;
        if is_due {
            *due = now + RECHECK;
        }
        is_due
    }

    fn read_when_quiet(&self) {
        *self.due.lock() = Instant::now() + QUIET;
        self.moved.notify_one();
    }

    fn wait(&self) {
        let mut due = self.due.lock();
        while let Some(deadline) = Some(*due).filter(|&due| Instant::now() < due) {
            self.moved.wait_until(&mut due, deadline);
        }
    }
}

fn texts(sources: &Sources) -> Vec<(&str, &str)> {
    sources.files.iter().map(|file| (file.path(), file.text())).collect()
}
