//! Files and folders. Paths are absolute. A result below zero is a `FileSystem.Error`, which the library words.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use cap_std::fs::{File, OpenOptions};

use super::prelude::*;
use crate::FolderAccess::{self, ReadWrite};
use crate::files::Location;

natives! {
    "System.IO.FileSystem" {
        "StartingDirectory" => fallible(starting_directory),
        "TemporaryDirectory" => fallible(temporary_directory),
        "Inspect" => fallible(inspect),
        "List" => fallible(list),
        "MakeDirectory" => fallible(make_directory),
        "RemoveDirectory" => fallible(remove_directory),
        "RemoveFile" => fallible(remove_file),
        "Rename" => fallible(rename),
        "Open" => fallible(open),
        "Close" => fallible(close),
        "Read" => fallible(read),
        "Write" => fallible(write),
        "Length" => fallible(length),
        "SetLength" => fallible(set_length),
    }
}

const NOT_FOUND: i64 = -1;
const ALREADY_EXISTS: i64 = -2;
const DENIED: i64 = -3;

/// A transfer cannot be interrupted, so the library asks again for the rest.
const LARGEST_TRANSFER: usize = 1 << 20;

/// Several times what any system accepts.
const LONGEST_PATH: usize = 1 << 16;
/// Roughly what a name in a listing costs beyond its text.
const NAME_BYTES: usize = 48;

// The values of `System.IO.FileMode`.
const CREATE_NEW: i32 = 1;
const CREATE: i32 = 2;
const OPEN: i32 = 3;
const TRUNCATE: i32 = 5;

fn locate(thread: &Thread, path: Text, access: FolderAccess, follows_link: bool) -> Outcome<io::Result<Location>> {
    if path.len() > LONGEST_PATH {
        return Ok(Err(ErrorKind::InvalidFilename.into()));
    }
    let (vm, path) = (thread.vm(), PathBuf::from(String::from_utf16_lossy(&path)));
    if vm.is_granted(Grant::Files) || vm.config().folders.is_empty() {
        vm.require(Grant::Files)?;
        return Ok(Location::anywhere(&path, follows_link));
    }
    Ok(Location::confined(&vm.config().folders, &path, access))
}

fn report(result: io::Result<i64>) -> Outcome<i64> {
    result.or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(NOT_FOUND),
        ErrorKind::AlreadyExists => Ok(ALREADY_EXISTS),
        ErrorKind::PermissionDenied | ErrorKind::IsADirectory => Ok(DENIED),
        _ => Err(Failure::fault("InputOutput", error.to_string())),
    })
}

fn change(thread: &Thread, path: Text, action: impl FnOnce(Location) -> io::Result<()>) -> Outcome<i64> {
    report(locate(thread, path, ReadWrite, false)?.and_then(action).map(|()| 0))
}

fn with_file(thread: &Thread, handle: i64, action: impl FnOnce(&File) -> io::Result<u64>) -> Outcome<i64> {
    report(thread.vm().open_files.get(handle).and_then(|file| action(&file)).map(|amount| amount as i64))
}

/// A script with no access to files learns nothing of where the process is.
fn starting_directory(thread: &Thread) -> Outcome<String> {
    let path = match thread.vm().is_granted(Grant::Files) {
        true => std::env::current_dir().ok(),
        false => thread.vm().config().folders.first().map(|folder| folder.path().to_owned()),
    };
    let root = if cfg!(windows) { r"C:\" } else { "/" };
    Ok(path.map_or(root.to_owned(), |path| path.to_string_lossy().into_owned()))
}

fn temporary_directory(thread: &Thread) -> Outcome<String> {
    match thread.vm().is_granted(Grant::Files) {
        true => Ok(std::env::temp_dir().to_string_lossy().into_owned()),
        false => starting_directory(thread),
    }
}

/// Returns 1 for a folder and 0 for a file. The time is in nanoseconds since 1970.
fn inspect(thread: &Thread, path: Text, length: &mut i64, modified: &mut i64) -> Outcome<i64> {
    let metadata = locate(thread, path, FolderAccess::Read, true)?.and_then(|at| at.directory.metadata(at.path));
    report(metadata.map(|metadata| {
        let age = metadata.modified().ok().and_then(|time| time.into_std().duration_since(UNIX_EPOCH).ok());
        (*length, *modified) = (metadata.len() as i64, age.unwrap_or_default().as_nanos() as i64);
        metadata.is_dir().into()
    }))
}

/// The names in a folder, in order.
fn list(thread: &Thread, path: Text, status: &mut i64) -> Outcome<Vec<String>> {
    let (mut names, mut bytes, mut within_limits) = (Vec::new(), 0, Ok(()));
    let mut scratch = thread.scratch(0)?;
    let entries = locate(thread, path, FolderAccess::Read, true)?.and_then(|at| at.directory.read_dir(at.path));
    *status = report(entries.and_then(|entries| {
        for entry in entries {
            let name = entry?.file_name().to_string_lossy().into_owned();
            bytes += name.len() + NAME_BYTES;
            names.push(name);
            within_limits = thread.check_interrupt().and(scratch.grow_to(bytes));
            if within_limits.is_err() {
                break;
            }
        }
        Ok(0)
    }))?;
    within_limits?;
    names.sort_unstable();
    Ok(names)
}

fn make_directory(thread: &Thread, path: Text) -> Outcome<i64> {
    change(thread, path, |at| at.directory.create_dir(at.path))
}

fn remove_directory(thread: &Thread, path: Text) -> Outcome<i64> {
    change(thread, path, |at| at.directory.remove_dir(at.path))
}

fn remove_file(thread: &Thread, path: Text) -> Outcome<i64> {
    change(thread, path, |at| at.directory.remove_file(at.path))
}

fn rename(thread: &Thread, from: Text, to: Text) -> Outcome<i64> {
    let target = locate(thread, to, ReadWrite, false)?;
    change(thread, from, |source| target.and_then(|to| source.directory.rename(source.path, &to.directory, to.path)))
}

fn open(thread: &Thread, path: Text, mode: i32, reads: bool, writes: bool) -> Outcome<i64> {
    let writes = writes || mode != OPEN;
    let mut options = OpenOptions::new();
    options.read(reads).write(writes).create_new(mode == CREATE_NEW);
    options.create(!matches!(mode, OPEN | TRUNCATE)).truncate(matches!(mode, CREATE | TRUNCATE));
    let location = locate(thread, path, if writes { ReadWrite } else { FolderAccess::Read }, true)?;
    report(location.and_then(|at| {
        // A pipe or a device could block where no limit can reach.
        if at.directory.metadata(&at.path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        thread.vm().open_files.add(|| at.directory.open_with(at.path, &options))
    }))
}

fn close(thread: &Thread, handle: i64) -> Outcome<()> {
    thread.vm().open_files.close(handle);
    Ok(())
}

fn read(thread: &Thread, handle: i64, position: u64, into: &mut [u8]) -> Outcome<i64> {
    let length = into.len().min(LARGEST_TRANSFER);
    with_file(thread, handle, |mut file| {
        file.seek(SeekFrom::Start(position))?;
        file.read(&mut into[..length]).map(|count| count as u64)
    })
}

fn write(thread: &Thread, handle: i64, position: u64, bytes: &[u8]) -> Outcome<i64> {
    let bytes = &bytes[..bytes.len().min(LARGEST_TRANSFER)];
    with_file(thread, handle, |mut file| {
        file.seek(SeekFrom::Start(position))?;
        file.write_all(bytes).map(|()| bytes.len() as u64)
    })
}

fn length(thread: &Thread, handle: i64) -> Outcome<i64> {
    with_file(thread, handle, |file| Ok(file.metadata()?.len()))
}

fn set_length(thread: &Thread, handle: i64, length: u64) -> Outcome<i64> {
    with_file(thread, handle, |file| file.set_len(length).map(|()| length))
}
