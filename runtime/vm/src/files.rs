//! The part of the file system that scripts may use, and the files that they have open.
//!
//! Every path is resolved inside an open directory, by `cap-std`, so neither `..` nor a link leads out of a granted
//! folder, even while another process renames things.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cap_std::ambient_authority;
use cap_std::fs::{Dir, File};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

/// Keeps a script from using up the descriptors that the host needs.
const MAX_OPEN_FILES: usize = 256;

/// What scripts may do in a granted folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FolderAccess {
    /// Read files and list folders.
    Read,
    /// Also create, change, move and delete them.
    ReadWrite,
}

/// A folder that scripts may use, with all that is under it.
#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    directory: Arc<Dir>,
    access: FolderAccess,
}

impl Folder {
    /// Fails unless the folder exists. Scripts know it by its absolute path.
    pub fn open(path: &Path, access: FolderAccess) -> io::Result<Self> {
        let directory = Arc::new(Dir::open_ambient_dir(path, ambient_authority())?);
        let mut absolute = std::path::absolute(path)?;
        if absolute.components().any(|part| part == std::path::Component::ParentDir) {
            absolute = absolute.canonicalize()?;
        }
        Ok(Self { path: absolute, directory, access })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

/// A path inside a directory that it cannot leave.
pub(crate) struct Location {
    pub directory: Arc<Dir>,
    pub path: PathBuf,
}

impl Location {
    /// Finds an absolute path in the innermost of the folders that allow the access.
    pub fn confined(folders: &[Folder], path: &Path, access: FolderAccess) -> io::Result<Self> {
        let allowed = folders.iter().filter(|folder| folder.access >= access);
        let inside = allowed.filter_map(|folder| Some((folder, path.strip_prefix(&folder.path).ok()?)));
        let (folder, rest) =
            inside.min_by_key(|(_, rest)| rest.as_os_str().len()).ok_or(ErrorKind::PermissionDenied)?;
        Ok(Self { directory: folder.directory.clone(), path: Path::new(".").join(rest) })
    }

    /// Finds an absolute path wherever it is. A link at its end is followed only if that is asked for.
    pub fn anywhere(path: &Path, follows_link: bool) -> io::Result<Self> {
        let target = follows_link.then(|| path.canonicalize().ok()).flatten();
        let path = target.as_deref().unwrap_or(path);
        let directory = Arc::new(Dir::open_ambient_dir(path.parent().unwrap_or(path), ambient_authority())?);
        Ok(Self { directory, path: path.file_name().map_or(".".into(), PathBuf::from) })
    }
}

/// The open files of a runtime, by a number that is never used again. They close with the runtime at the latest.
#[derive(Default)]
pub(crate) struct OpenFiles(Mutex<(i64, FxHashMap<i64, Arc<File>>)>);

impl OpenFiles {
    pub fn add(&self, open: impl FnOnce() -> io::Result<File>) -> io::Result<i64> {
        let (last, files) = &mut *self.0.lock();
        if files.len() >= MAX_OPEN_FILES {
            return Err(io::Error::other(format!("A script may have at most {MAX_OPEN_FILES} files open")));
        }
        files.insert(*last + 1, Arc::new(open()?));
        *last += 1;
        Ok(*last)
    }

    pub fn get(&self, handle: i64) -> io::Result<Arc<File>> {
        self.0.lock().1.get(&handle).cloned().ok_or_else(|| io::Error::other("The file is closed"))
    }

    pub fn close(&self, handle: i64) {
        self.0.lock().1.remove(&handle);
    }
}
