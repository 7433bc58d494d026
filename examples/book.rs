//! Checks what mdBook does not: that links lead somewhere, and that listings come from files which the tests run.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[test]
fn links_lead_to_files_and_headings() {
    let loose = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|name| root().join(name));
    let mut broken = Vec::new();
    for page in pages().into_iter().chain(loose) {
        // The built book holds nothing from outside its own folder.
        let is_in_book = page.starts_with(book());
        for link in links(&read(&page)).into_iter().filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').map_or((&*link, None), |(file, heading)| (file, Some(heading)));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && !(is_in_book && file.starts_with(".."));
            if !is_there || heading.is_some_and(|heading| !heading_ids(&read(&target)).iter().any(|id| id == heading)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_summary_lists_every_page() {
    let listed: Vec<_> = links(&read(&book().join("SUMMARY.md"))).iter().map(|link| book().join(link)).collect();
    let unlisted: Vec<_> =
        pages().into_iter().filter(|it| !it.ends_with("SUMMARY.md") && !listed.contains(it)).collect();
    assert!(unlisted.is_empty(), "{unlisted:#?}");
}

#[test]
fn includes_name_files_and_anchors_that_exist() {
    for page in pages() {
        for include in read(&page).split("{{#include ").skip(1).filter_map(|rest| rest.split("}}").next()) {
            let (file, anchor) = include.split_once(':').map_or((include, None), |(file, name)| (file, Some(name)));
            let text = read(&page.with_file_name(file));
            // Line numbers would go stale unnoticed, so they count as anchors that do not exist.
            for mark in anchor.iter().flat_map(|name| [format!("ANCHOR: {name}"), format!("ANCHOR_END: {name}")]) {
                let is_marked = text.lines().any(|line| line.trim_end_matches(" -->").ends_with(&mark));
                assert!(is_marked, "{}: {file} has no `{mark}`", page.display());
            }
        }
    }
}

#[test]
fn rust_and_csharp_listings_are_included() {
    let mut copied = Vec::new();
    for page in pages() {
        let text = read(&page);
        for (event, range) in parse(&text).into_offset_iter() {
            if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event
                && (language.starts_with("rust") || language.starts_with("cs"))
                && !text[range].lines().all(|line| line.starts_with("```") || line.starts_with("{{#include "))
            {
                copied.push(format!("{}: {language}", page.display()));
            }
        }
    }
    assert!(copied.is_empty(), "{copied:#?}");
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn book() -> PathBuf {
    root().join("book/src")
}

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(book()).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md")).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn parse(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

fn links(text: &str) -> Vec<String> {
    let link = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    };
    parse(text).filter_map(link).collect()
}

/// What follows `#` in a link to each heading.
fn heading_ids(text: &str) -> Vec<String> {
    let (mut ids, mut title) = (Vec::new(), String::new());
    for event in parse(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => title.clear(),
            Event::Text(words) | Event::Code(words) => title += &words,
            Event::End(TagEnd::Heading(_)) => {
                title.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                ids.push(title.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    ids
}
