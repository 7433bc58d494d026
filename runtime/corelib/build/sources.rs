//! Collects the library's C# sources, and expands its templates.
//!
//! A `.cs.in` file stands for a family of types. It opens with a table, each line of which starts with `//$` and has
//! cells between `|`: first the names of the columns, then a row for each member of the family. In the text:
//!
//! - `$column$` is the row's cell, so `#if $signed$` selects code;
//! - `$[text|separator]$` repeats `text` for each word of the column `each`, with the word in place of `#`.
//!
//! Lines keep their numbers, so errors and stack traces point into the template.

use std::path::Path;
use std::{fs, io};

/// The relative path and the text of every source under a folder, in a fixed order.
pub fn collect(library: &Path) -> io::Result<Vec<(String, String)>> {
    let mut sources = Vec::new();
    collect_folder(library, "", &mut sources)?;
    sources.sort();
    Ok(sources)
}

fn collect_folder(folder: &Path, prefix: &str, sources: &mut Vec<(String, String)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            collect_folder(&entry.path(), &format!("{name}/"), sources)?;
        } else if name.ends_with(".cs") {
            sources.push((name, fs::read_to_string(entry.path())?));
        } else if name.ends_with(".cs.in") {
            let members = expand(&fs::read_to_string(entry.path())?);
            sources.extend(members.into_iter().map(|(member, text)| (format!("{name}[{member}]"), text)));
        }
    }
    Ok(())
}

/// The first cell of each row of a template, with that row's text.
fn expand(template: &str) -> Vec<(String, String)> {
    let mut table = template
        .lines()
        .map_while(|line| line.strip_prefix("//$"))
        .map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
    let columns = table.next().unwrap_or_default();
    let expand_row = |row: Vec<&str>| {
        let mut text = template.to_owned();
        for (column, cell) in columns.iter().zip(&row) {
            text = if *column == "each" { repeat(&text, cell) } else { text.replace(&format!("${column}$"), cell) };
        }
        (row[0].to_owned(), text)
    };
    table.map(expand_row).collect()
}

fn repeat(mut text: &str, words: &str) -> String {
    let mut result = String::new();
    while let Some((before, after)) = text.split_once("$[")
        && let Some((inside, rest)) = after.split_once("]$")
    {
        let (pattern, separator) = inside.split_once('|').unwrap_or((inside, " "));
        let copies: Vec<_> = words.split_whitespace().map(|word| pattern.replace('#', word)).collect();
        result.push_str(before);
        result.push_str(&copies.join(separator));
        text = rest;
    }
    result + text
}
