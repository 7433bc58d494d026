//! The files and options of one compilation.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;
use std::{fs, io};

use claret_csharp::{EntryPoint, SourceFile};

use crate::{Error, Result, Script};

/// Ends the name of the file that describes a host's API to editors.
pub(crate) const DECLARATIONS_SUFFIX: &str = ".host.cs";

/// The most that one source file may hold.
const MAX_FILE_SIZE: u64 = 256 << 20;

/// The C# files that make up one script, and how to compile them. A string converts to this, as `script.cs`.
///
/// ```
/// let sources = claret::Sources::new()
///     .text("greeter.cs", "static class Greeter { public static string Hello => \"hello\"; }")
///     .text("main.cs", "Console.WriteLine(Greeter.Hello);");
/// assert!(claret::Runtime::new()?.check(sources)?.is_empty());
/// # Ok::<(), claret::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sources {
    pub(super) files: Vec<SourceFile>,
    pub(super) references: Vec<Script>,
    pub(super) defines: Vec<claret_il::Name>,
    pub(super) implicit_usings: bool,
    pub(super) entry_point: EntryPoint,
    reads_declarations: bool,
    /// The files that were read, so that one which is named twice is read once.
    paths: HashSet<String>,
}

impl Default for Sources {
    fn default() -> Self {
        let (files, references, defines, paths, reads_declarations) = Default::default();
        Self {
            files,
            references,
            defines,
            implicit_usings: true,
            entry_point: EntryPoint::Optional,
            reads_declarations,
            paths,
        }
    }
}

impl Sources {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds text, under the name that errors and stack traces will show.
    pub fn text(mut self, name: &str, text: impl AsRef<str>) -> Self {
        self.files.push(SourceFile::new(name, text));
        self
    }

    /// Adds a file, or every `.cs` file under a folder but for those in its `bin` and `obj` and in hidden folders.
    pub fn path(mut self, path: impl AsRef<Path>) -> Result<Self> {
        let (path, count) = (path.as_ref(), self.files.len());
        if !path.is_dir() {
            return self.add_file(path).map(|()| self);
        }
        self.add_folder(path, &["bin", "obj"])?;
        match self.files.len() > count {
            true => Ok(self),
            false => Err(Error::io(path)(io::Error::new(io::ErrorKind::NotFound, "the folder has no .cs file"))),
        }
    }

    /// Lets this script use the public types of another, of the same runtime.
    pub fn reference(mut self, script: &Script) -> Self {
        self.references.push(script.clone());
        self
    }

    /// Defines a symbol for `#if`.
    pub fn define(mut self, symbol: &str) -> Self {
        self.defines.push(symbol.into());
        self
    }

    /// Whether `System`, `System.Linq` and the rest that a .NET console project imports are imported. They are at
    /// first.
    pub fn implicit_usings(self, implicit_usings: bool) -> Self {
        Self { implicit_usings, ..self }
    }

    /// Makes it an error to have neither top-level statements nor a `Main`.
    pub fn require_entry_point(self) -> Self {
        Self { entry_point: EntryPoint::Required, ..self }
    }

    /// Has folders that are added from now on yield the declarations that [`write_editor_project`] put in them, to
    /// check scripts without their host. Otherwise those are skipped.
    ///
    /// [`write_editor_project`]: crate::Runtime::write_editor_project
    pub fn with_host_declarations(self) -> Self {
        Self { reads_declarations: true, ..self }
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes));
        if read.map_err(Error::io(path))? as u64 > MAX_FILE_SIZE {
            return Err(Error::io(path)(io::Error::new(
                io::ErrorKind::FileTooLarge,
                "a source file is at most 256 MiB",
            )));
        }
        let name = path.to_string_lossy();
        if self.paths.insert(name.to_string()) {
            self.files.push(SourceFile::from_bytes(name, &bytes));
        }
        Ok(())
    }

    /// It goes in order of name, and does not follow links to folders, which could form a cycle.
    fn add_folder(&mut self, folder: &Path, outputs: &[&str]) -> Result<()> {
        let mut entries =
            fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(Error::io(folder))?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if name.starts_with('.') || outputs.contains(&name.as_str()) {
                continue;
            }
            if entry.file_type().map_err(Error::io(&path))?.is_dir() {
                self.add_folder(&path, &[])?;
            } else if is_csharp(&path) && (self.reads_declarations || !name.ends_with(DECLARATIONS_SUFFIX)) {
                self.add_file(&path)?;
            }
        }
        Ok(())
    }
}

/// Whether a file's name marks it as C#, in either case.
pub(super) fn is_csharp(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cs"))
}

impl<Text: AsRef<str> + ?Sized> From<&Text> for Sources {
    fn from(text: &Text) -> Self {
        Self::new().text("script.cs", text)
    }
}

impl From<String> for Sources {
    fn from(text: String) -> Self {
        Self::from(&text)
    }
}
