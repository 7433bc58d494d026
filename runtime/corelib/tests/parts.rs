//! Any choice of features must give a library that compiles, and that knows what it lacks.

#[path = "../build/parts.rs"]
mod parts;
#[path = "../build/sources.rs"]
mod sources;

use std::path::Path;

use claret_csharp::{Options, compile};

fn select(is_on: impl Fn(&str) -> bool) -> parts::Selection {
    parts::select(sources::collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join("library")).unwrap(), is_on)
}

#[test]
fn each_part_compiles_without_the_others() {
    let compile_alone = |feature: &str| {
        let files = select(|other| other == feature).files;
        let diagnostics = compile(&files, &[], &Options::core()).diagnostics;
        let error = diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        assert_eq!(error.map(|error| error.render_short(&files)), None, "with only `{feature}`");
    };
    std::thread::scope(|scope| parts::PARTS.iter().for_each(|(feature, _)| _ = scope.spawn(|| compile_alone(feature))));
}

#[test]
fn the_names_that_are_left_out_are_listed() {
    let names = select(|feature| feature == "json").omitted_names;
    let feature_of = |name: &str| names.iter().find(|(omitted, _)| omitted == name).map(|(_, feature)| *feature);
    assert_eq!(
        ["Regex", "RegularExpressions", "DynamicMethod", "Expression", "JsonSerializer", "Text"].map(feature_of),
        [Some("regex"), Some("regex"), Some("emit"), Some("emit"), None, None]
    );
}
