//! The C# declarations that describe a host to editors.

use std::fs;

use claret::{Runtime, Sources};

use crate::managed_types::everything;

#[test]
fn the_declarations_are_those_that_were_checked_with_roslyn() {
    let declarations = everything(Runtime::builder()).build().unwrap().declarations();
    assert!(declarations == include_str!("editor/Api.host.cs"), "they are now:\n{declarations}");
}

#[test]
fn scripts_check_without_their_host_and_load_with_it() {
    let (host, folder) = (everything(Runtime::builder()).build().unwrap(), tempfile::tempdir().unwrap());
    host.write_editor_project(&folder).unwrap();
    assert!(folder.path().join("Scripts.csproj").exists());
    let check = |text: &str| {
        fs::write(folder.path().join("script.cs"), text).unwrap();
        let sources = Sources::new().with_host_declarations().path(&folder).unwrap();
        Runtime::new().unwrap().check(sources).unwrap().iter().map(|diagnostic| diagnostic.code()).collect::<Vec<_>>()
    };
    assert_eq!(check("new Game.Unit(1).Hit(\"hard\");"), ["CS1503"]);
    assert_eq!(check("var u = new Game.Unit(1); u.Hit(u.Scores[0]); u.Place += Game.Point.Unit;"), [""; 0]);
    assert!(host.compile_file(&folder).is_ok());
}
