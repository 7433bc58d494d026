//! Replaces a script while the host runs.

use std::collections::BTreeSet;

use super::{Script, Sources};
use crate::{Context, Global, Local, ObjectType, Result};

impl Script {
    /// Compiles a new version of this script, carries its state over, and makes this refer to it. Returns what could
    /// not be carried, such as `field Wolf.hunger`. If the new version does not compile, nothing changes.
    ///
    /// Static fields are matched by name and type, and so are the fields of the objects that they, or `objects`, lead
    /// to. Delegates are bound to the new methods. Each of `objects` comes to refer to its new version, if it has one.
    ///
    /// A [`Function`](crate::Function) of the old version goes on running the old code, so find it again. That code
    /// is freed once nothing refers to it.
    pub fn reload<'a>(
        &mut self,
        cx: &mut Context<'_>,
        sources: impl Into<Sources>,
        objects: impl IntoIterator<Item = &'a mut Global>,
    ) -> Result<Vec<String>> {
        self.reload_with(cx, sources, objects)
    }

    /// As [`reload`](Self::reload), for handles of any one type, such as `Global<dyn Brain>`.
    ///
    /// A handle whose new object would not be a `T` keeps its old one, and is listed in the result.
    pub fn reload_with<'a, T: ObjectType + ?Sized + 'a>(
        &mut self,
        cx: &mut Context<'_>,
        sources: impl Into<Sources>,
        objects: impl IntoIterator<Item = &'a mut Global<T>>,
    ) -> Result<Vec<String>> {
        self.home.check(cx)?;
        let (new, objects) = (cx.compile(sources)?, objects.into_iter().collect::<Vec<_>>());
        let dropped = cx.scope(|cx| {
            let locals = objects.iter().map(|it| it.to_local(cx).map(Local::as_object)).collect::<Result<Vec<_>>>()?;
            let roots: Vec<_> = locals.iter().map(|local| local.root()).collect();
            let allowance = cx.allowance();
            let outcome = cx.thread.carry_state(self.module.id, new.module.id, &roots, &allowance);
            let (mut dropped, mut misfits) = (cx.checked(outcome)?, BTreeSet::new());
            for (object, local) in objects.into_iter().zip(locals) {
                match local.try_cast::<T>(cx) {
                    Ok(Some(carried)) => *object = carried.to_global(cx),
                    _ => _ = misfits.insert(format!("the host's handle to a {}", local.class(cx).name())),
                }
            }
            dropped.extend(misfits);
            Ok::<_, crate::Error>(dropped)
        })?;
        *self = new;
        Ok(dropped)
    }
}
