//! Replaces a script while the host runs.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{Script, Sources};
use crate::{Context, Global, Result};

/// How often a [`Watcher`] reads its files.
const WATCH_INTERVAL: Duration = Duration::from_millis(200);

impl Script {
    /// Compiles a new version of this script, carries its state over, and makes this refer to it. Returns what could
    /// not be carried, such as `field Wolf.hunger`. If the new version does not compile, nothing changes.
    ///
    /// Static fields are matched by name and type, and so are the fields of the objects that they, or `objects`, lead
    /// to. Each of `objects` is made to refer to its new version, if it has one.
    ///
    /// A [`Function`](crate::Function) of the old version goes on running the old code, so find it again. That code
    /// is freed once nothing refers to it.
    pub fn reload<'a>(
        &mut self,
        cx: &mut Context<'_>,
        sources: impl Into<Sources>,
        objects: impl IntoIterator<Item = &'a mut Global>,
    ) -> Result<Vec<String>> {
        self.home.check(cx)?;
        let (new, objects) = (cx.compile(sources)?, objects.into_iter().collect::<Vec<_>>());
        let dropped = cx.scope(|cx| {
            let locals = objects.iter().map(|object| object.to_local(cx)).collect::<Result<Vec<_>>>()?;
            let roots: Vec<_> = locals.iter().map(|local| local.root()).collect();
            let outcome = cx.thread.carry_state(self.module.id, new.module.id, &roots);
            let dropped = cx.checked(outcome)?;
            objects.into_iter().zip(locals).for_each(|(object, local)| *object = local.to_global(cx));
            Ok::<_, crate::Error>(dropped)
        })?;
        *self = new;
        Ok(dropped)
    }
}

/// Notices when the text of source files changes. It reads them at most five times a second, and starts no thread.
#[derive(Debug)]
pub struct Watcher {
    options: Sources,
    paths: Vec<PathBuf>,
    latest: Option<(Instant, Option<Sources>)>,
}

impl Watcher {
    /// Watches files and folders, which are added to `options` as by [`Sources::path`].
    pub fn new(options: Sources, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { options, paths: paths.into_iter().map(Into::into).collect(), latest: None }
    }

    /// The sources: on the first call, and whenever they have changed. A failure to read them is reported once.
    pub fn poll(&mut self) -> Option<Result<Sources>> {
        if self.latest.as_ref().is_some_and(|(time, _)| time.elapsed() < WATCH_INTERVAL) {
            return None;
        }
        let read = self.paths.iter().try_fold(self.options.clone(), Sources::path);
        let before = self.latest.replace((Instant::now(), read.as_ref().ok().cloned()));
        let is_same = before.is_some_and(|(_, before)| before.as_ref().map(texts) == read.as_ref().ok().map(texts));
        (!is_same).then_some(read)
    }
}

fn texts(sources: &Sources) -> Vec<(&str, &str)> {
    sources.files.iter().map(|file| (file.path(), file.text())).collect()
}
