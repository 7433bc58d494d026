//! The parts of the library that cargo features switch off. Nothing outside a part mentions its types.

use claret_csharp::SourceFile;
use claret_csharp::source::FileId;
use claret_csharp::syntax::{self, Modifiers, NamespaceBody};

/// Each feature, with its folders.
pub const PARTS: &[(&str, &[&str])] = &[
    ("cryptography", &["System/Security/Cryptography/"]),
    ("emit", &["System/Reflection/Emit/", "System/Linq/Expressions/"]),
    ("json", &["System/Text/Json/"]),
    ("regex", &["System/Text/RegularExpressions/"]),
];

/// The library's sources under a choice of features.
#[derive(Default)]
pub struct Selection {
    pub files: Vec<SourceFile>,
    /// The public types and the namespaces that are left out, each with its feature.
    pub omitted_names: Vec<(String, &'static str)>,
}

pub fn select(sources: Vec<(String, String)>, is_on: impl Fn(&str) -> bool) -> Selection {
    let mut selection = Selection::default();
    for (path, text) in sources {
        let part = PARTS.iter().find(|(_, folders)| folders.iter().any(|folder| path.starts_with(folder)));
        let file = SourceFile::new(path, text);
        match part {
            Some((feature, _)) if !is_on(feature) => {
                let unit = syntax::parse(FileId(0), &file, &[], &Default::default(), &mut Vec::new());
                selection.omitted_names.extend(declared_names(&unit.body).into_iter().map(|name| (name, *feature)));
            }
            _ => selection.files.push(file),
        }
    }
    selection.omitted_names.sort();
    selection.omitted_names.dedup();
    selection
}

fn declared_names(body: &NamespaceBody) -> Vec<String> {
    let public_types = body.types.iter().filter(|ty| ty.modifiers.contains(Modifiers::PUBLIC));
    let mut names: Vec<_> = public_types.map(|ty| ty.name.name.to_string()).collect();
    for namespace in &body.namespaces {
        names.extend(namespace.name.last().map(|last| last.name.to_string()));
        names.extend(declared_names(&namespace.body));
    }
    names
}
