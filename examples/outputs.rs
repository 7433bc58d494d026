//! Runs each example that has an `output.txt`, which the book shows, and checks that it prints exactly that.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[test]
fn examples_print_what_the_book_shows() {
    // Cargo builds a package's examples before it runs its tests, next to the folder that those are in.
    let built = env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples");
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|folder| folder.join("output.txt").exists()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let run = Command::new(built.join(format!("{name}{EXE_SUFFIX}"))).output().expect(name);
        assert!(run.status.success(), "{name}: {}", String::from_utf8_lossy(&run.stderr));
        assert_eq!(
            String::from_utf8_lossy(&run.stdout),
            fs::read_to_string(folder.join("output.txt")).unwrap(),
            "{name}"
        );
    }
}
