//! Ways to keep a reference too long. A line that must be refused ends with the codes of its errors.

use std::collections::BTreeSet;

use claret_csharp::SourceFile;

fn assert_errors_as_marked(text: &str) {
    let source = SourceFile::new("cases.cs", text);
    let marks = text.lines().zip(1..).flat_map(|(line, number)| {
        let codes = line.rsplit_once("// ").map_or("", |(_, codes)| codes).split(' ');
        codes.filter(|code| code.starts_with("CS")).map(move |code| (number, code.to_owned()))
    });
    let diagnostics = crate::compile_script(&source).diagnostics;
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let found = errors.map(|error| (error.span.map_or(0, |span| source.line(span.start)), error.code.to_string()));
    let (marks, found): (BTreeSet<_>, BTreeSet<_>) = (marks.collect(), found.collect());
    assert!(!marks.is_empty());
    assert_eq!((Vec::from_iter(marks.difference(&found)), Vec::from_iter(found.difference(&marks))), (vec![], vec![]));
}

#[test]
fn references_and_ref_structs_do_not_outlive_their_targets() {
    assert_errors_as_marked(include_str!("escapes.cs"));
}

#[test]
fn implementations_keep_the_promises_of_their_interfaces() {
    assert_errors_as_marked(include_str!("promises.cs"));
}
