//! What scripts can do with files, with and without a grant.

use std::fs;
use std::path::Path;

use claret::prelude::*;
use claret::{CapturedConsole, FolderAccess, Grant, RuntimeBuilder, Stream};

use crate::assert_fails_with;

/// Evaluates each expression, and returns its value or the type of what it threw.
fn attempt(builder: RuntimeBuilder, expressions: &[&str]) -> Result<Vec<String>> {
    let console = CapturedConsole::default();
    let runtime = builder.console(console.clone()).build()?;
    let calls: String = expressions.iter().map(|expression| format!("Try(() => {expression});\n")).collect();
    let script = runtime.compile(format!(
        "{calls}
        static string Done(Action action) {{ action(); return \"done\"; }}
        static void Try(Func<object> f) {{
            try {{ Console.WriteLine(f()); }} catch (Exception e) {{ Console.WriteLine(e.GetType().Name); }}
        }}"
    ))?;
    runtime.enter(|cx| script.run(cx, &[]))?;
    Ok(console.take(Stream::Output).lines().map(str::to_owned).collect())
}

/// A temporary folder with `secret.txt`, and beside that `inside/data.txt`.
fn sandbox() -> Result<tempfile::TempDir> {
    let root = tempfile::tempdir()?;
    fs::create_dir(root.path().join("inside"))?;
    fs::write(root.path().join("secret.txt"), "secret")?;
    fs::write(root.path().join("inside/data.txt"), "data")?;
    Ok(root)
}

fn inside(root: impl AsRef<Path>, access: FolderAccess) -> RuntimeBuilder {
    Runtime::builder().grant_folder(root.as_ref().join("inside"), access)
}

const DENIED: &str = "UnauthorizedAccessException";

#[test]
fn without_a_grant_the_error_names_it_and_paths_still_work() -> Result<()> {
    let root = sandbox()?;
    let runtime = Runtime::new()?;
    let script = runtime.compile(format!("File.ReadAllText({:?});", root.path().join("secret.txt")))?;
    assert_fails_with(runtime.enter(|cx| script.run(cx, &[])), "'files' grant");
    let expected = if cfg!(windows) { r"C:\b" } else { "/b" };
    assert_eq!(attempt(Runtime::builder(), &[r#"Path.GetFullPath("a/../b")"#])?, [expected]);
    Ok(())
}

#[test]
#[cfg(windows)]
fn paths_have_drives_shares_and_both_separators() -> Result<()> {
    let cases = [
        (r#"Path.GetFullPath(@"a/..\b\", @"D:\w")"#, r"D:\w\b\"),
        (r#"Path.GetFullPath(@"\a", @"D:\w")"#, r"D:\a"),
        (r#"Path.GetFullPath("d:a", @"D:\w") + Path.GetFullPath("E:a", @"D:\w")"#, r"D:\w\aE:\a"),
        (r#"Path.GetFullPath(@"\\host\share\..\a")"#, r"\\host\share\a"),
        (r#"Path.GetPathRoot(@"\\?\C:\a") + Path.GetPathRoot(@"\\?\UNC\h\s\a")"#, r"\\?\C:\\\?\UNC\h\s"),
        (r#"Path.GetDirectoryName("C:/a/b") + Path.GetDirectoryName(@"C:\")"#, r"C:\a"),
        (r#"Path.GetFileName("C:a.b") + Path.GetExtension(@"a.b\c")"#, "a.b"),
        (r#"(Path.IsPathRooted("C:a"), Path.IsPathFullyQualified("C:a"))"#, "(True, False)"),
        (r#"Path.GetRelativePath(@"c:\A\b", @"C:\a\c") + Path.GetRelativePath(@"C:\a", @"D:\a")"#, r"..\cD:\a"),
        (r#"Path.Combine("a", "b")"#, r"a\b"),
    ];
    assert_eq!(attempt(Runtime::builder(), &cases.map(|case| case.0))?, cases.map(|case| case.1));
    Ok(())
}

#[test]
fn the_files_grant_reaches_any_path() -> Result<()> {
    let root = sandbox()?;
    let read = format!("File.ReadAllText({:?})", root.path().join("secret.txt"));
    assert_eq!(attempt(Runtime::builder().grant(Grant::Files), &[&read])?, ["secret"]);
    Ok(())
}

#[test]
#[cfg(unix)]
fn no_path_or_link_leads_out_of_a_granted_folder() -> Result<()> {
    let root = sandbox()?;
    std::os::unix::fs::symlink("../secret.txt", root.path().join("inside/link"))?;
    std::os::unix::fs::symlink(root.path(), root.path().join("inside/up"))?;
    let absolute = format!("File.ReadAllText({:?})", root.path().join("secret.txt"));
    let escapes = [
        &absolute,
        r#"File.ReadAllText("../secret.txt")"#,
        r#"File.ReadAllText("link")"#,
        r#"File.ReadAllText("up/secret.txt")"#,
        r#"Directory.GetFiles("..")"#,
        r#"Done(() => File.WriteAllText("link", "changed"))"#,
        r#"Done(() => File.Move("data.txt", "../moved.txt"))"#,
        r#"Done(() => File.Delete("up/secret.txt"))"#,
        r#"Directory.CreateDirectory("../new")"#,
    ];
    assert_eq!(attempt(inside(&root, FolderAccess::ReadWrite), &escapes)?, [DENIED; 9]);
    assert_eq!(fs::read_to_string(root.path().join("secret.txt"))?, "secret");
    assert_eq!(fs::read_dir(&root)?.count(), 2);
    Ok(())
}

#[test]
fn a_folder_is_written_only_if_that_is_granted() -> Result<()> {
    let root = sandbox()?;
    let uses = [
        r#"File.ReadAllText("data.txt")"#,
        r#"File.Exists("../secret.txt")"#,
        r#"Directory.CreateDirectory("a/b").Exists"#,
        r#"Done(() => File.AppendAllText("data.txt", "!"))"#,
    ];
    assert_eq!(attempt(inside(&root, FolderAccess::Read), &uses)?, ["data", "False", DENIED, DENIED]);
    assert_eq!(attempt(inside(&root, FolderAccess::ReadWrite), &uses)?, ["data", "False", "True", "done"]);
    assert_eq!(fs::read_to_string(root.path().join("inside/data.txt"))?, "data!");
    Ok(())
}

#[test]
fn a_script_cannot_use_up_the_descriptors_of_the_process() -> Result<()> {
    let root = sandbox()?;
    let hoard = r#"Enumerable.Range(0, 300).Select(_ => File.OpenRead("data.txt")).ToList()"#;
    assert_eq!(attempt(inside(&root, FolderAccess::Read), &[hoard])?, ["IOException"]);
    Ok(())
}

#[test]
fn granting_a_folder_that_is_missing_fails_the_build() -> Result<()> {
    assert_fails_with(inside(tempfile::tempdir()?, FolderAccess::Read).build(), "inside");
    Ok(())
}
