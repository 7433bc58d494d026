//! The benchmark's work on hosted .NET: function pointers and raw memory, with no check at the boundary.
//!
//! Its scripts are compiled beforehand, so its start leaves compiling out, and it has no row for a reload.

use std::convert::Infallible;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use netcorehost::hostfxr::Hostfxr;
use netcorehost::pdcstr;
use netcorehost::pdcstring::PdCString;

use crate::table::{BUFFER_LENGTH, Column, Row, TEXT};
use crate::{Entity, Resource};

extern "C" fn add(a: i32, b: i32) -> i32 {
    a.wrapping_add(b)
}

extern "C" fn ground(x: f32) -> f32 {
    x * 0.001
}

extern "C" fn make() -> Box<Resource> {
    Box::new(Resource(1))
}

extern "C" fn free(_: Box<Resource>) {}

pub fn measure(column: &mut Column, root: &Path) -> Result<()> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("dotnet");
    let built = Command::new(root.join("dotnet"))
        .args(["build", "-c", "Release", "-o", "bin"])
        .current_dir(&project)
        .output()?;
    ensure!(built.status.success(), "{}", String::from_utf8_lossy(&built.stdout));
    let version = std::fs::read_dir(root.join("host/fxr"))?.next().context("no hostfxr")??.path();
    let output = |name| PdCString::from_os_str(project.join("bin").join(name));

    let loader = column.once(Row::Start, || {
        let hostfxr = Hostfxr::load_from_path(version.join(format!(
            "{}hostfxr{}",
            std::env::consts::DLL_PREFIX,
            std::env::consts::DLL_SUFFIX
        )))?;
        let context = hostfxr.initialize_for_runtime_config(output("Crossings.runtimeconfig.json")?)?;
        let loader = context.get_delegate_loader_for_assembly(output("Crossings.dll")?)?;
        loader.get_function_with_unmanaged_callers_only::<fn(i32, i32) -> i32>(
            pdcstr!("Crossings, Crossings"),
            pdcstr!("Add"),
        )?(1, 2);
        anyhow::Ok(loader)
    })?;
    macro_rules! find {
        ($name:literal: $signature:ty) => {
            loader.get_function_with_unmanaged_callers_only::<$signature>(
                pdcstr!("Crossings, Crossings"),
                pdcstr!($name),
            )?
        };
    }
    macro_rules! time {
        ($how:ident $row:ident, |$turn:pat_param| $work:expr) => {
            column.$how(Row::$row, |$turn| Ok::<_, Infallible>($work))?
        };
    }

    let counter = find!("Connect": fn(*const (), *const (), *const (), *const ()) -> isize)(
        add as _,
        ground as _,
        make as _,
        free as _,
    );
    let (script_add, call_host) = (find!("Add": fn(i32, i32) -> i32), find!("CallHost": fn(i32)));
    let (touch, update) = (find!("Touch": fn(*mut Entity, i32)), find!("Update": fn(*mut Entity, f32)));
    let (get, set) = (find!("GetShown": fn(isize) -> i32), find!("SetShown": fn(isize, i32)));
    let (length, text) = (find!("Length": fn(*const u8, i32) -> i32), find!("Text": fn(*mut u8, i32) -> i32));
    let (hold, release) = (find!("Hold": fn(isize) -> isize), find!("Release": fn(isize)));
    let (make_many, scale) = (find!("Make": fn(i32)), find!("Scale": fn(*mut f32, i32)));
    let (mut entities, mut buffer): (Vec<_>, _) = (crate::entities().collect(), vec![1.0; BUFFER_LENGTH]);

    time!(each CallScript, |turn| script_add(turn, 1));
    time!(batches CallHost, |count| call_host(count));
    time!(batches ScriptField, |count| touch(&mut entities[0], count));
    time!(each HostField, |_| set(counter, get(counter).wrapping_add(1)));
    time!(each StringIn, |_| length(TEXT.as_ptr(), TEXT.len() as i32));
    time!(each StringOut, |_| {
        let mut bytes = [0; 64];
        let written = text(bytes.as_mut_ptr(), bytes.len() as i32);
        String::from_utf8(bytes[..written as usize].to_vec())
    });
    time!(batches NativeObject, |count| make_many(count));
    time!(each Handle, |_| release(hold(counter)));
    time!(each Buffer, |_| scale(buffer.as_mut_ptr(), buffer.len() as i32));
    time!(each Frame, |_| entities.iter_mut().for_each(|entity| update(entity, 0.016)));
    Ok(())
}
