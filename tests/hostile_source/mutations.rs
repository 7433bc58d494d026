//! Compiles the test programs after random edits. Most edits keep the syntax valid, so that they reach later stages.
//!
//! `CLARET_FUZZ_SEEDS=1000..90000` runs other seeds than the usual ones.

use std::ops::Range;
use std::path::Path;

use fastrand::Rng;

use crate::errors_of;

const USUAL_SEEDS: Range<u64> = 0..400;

/// Tokens that can stand for one another.
const FAMILIES: &[&str] = &[
    "int long byte uint double decimal char bool string object var void nint int? int[] Span<int> (int,int) Action",
    "public private protected internal static readonly const abstract virtual override sealed async partial required",
    "class struct interface record enum",
    "ref out in params this scoped",
    "+ - * / % & | ^ << >> < > <= >= == != && || ?? .. is as",
    "= += -= <<= ??=",
    "0 1 -1 2147483648 1.5 1m 'c' \"s\" $\"{1}\" true null default this base _ [] new() (1,2) ^1 ()=>1",
    "if while lock using switch",
    "break continue return throw",
    "get set init",
    "and or",
];

const ODD_TEXT: &[&str] =
    &["\"", "'", "$\"{", "\"\"\"", "/*", "\n#if A\n", "\\u", "@", "\u{0}", "\u{2028}", "😀", "<", "?", "await "];

#[test]
fn mutated_programs_get_diagnostics_or_valid_il() {
    let programs = read_programs(&Path::new(env!("CARGO_MANIFEST_DIR")).join("programs"));
    let (mut accepted, mut rejected, mut faults) = (0, 0, Vec::new());
    for seed in seeds() {
        let text = mutant(&programs, &mut Rng::with_seed(seed));
        match errors_of(&text) {
            Ok(errors) if errors.is_empty() => accepted += 1,
            Ok(_) => rejected += 1,
            Err(fault) => {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutant_{seed}.cs"));
                std::fs::write(&path, text).expect("the mutant is saved");
                faults.push(format!("{}: {fault}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(accepted > 0 && rejected > 0, "{accepted} mutants were accepted and {rejected} rejected");
}

fn seeds() -> Range<u64> {
    let Ok(seeds) = std::env::var("CLARET_FUZZ_SEEDS") else { return USUAL_SEEDS };
    let range = seeds.split_once("..").and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    range.expect("CLARET_FUZZ_SEEDS is a range, such as 0..5000")
}

fn read_programs(folder: &Path) -> Vec<String> {
    let mut paths: Vec<_> =
        folder.read_dir().expect("a folder of programs").flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let read = |path: std::path::PathBuf| match path.extension() {
        None => read_programs(&path),
        Some(extension) => std::fs::read_to_string(&path).into_iter().filter(|_| extension == "cs").collect(),
    };
    paths.into_iter().flat_map(read).collect()
}

fn mutant(programs: &[String], rng: &mut Rng) -> String {
    let mut pieces = split(&programs[rng.usize(..programs.len())]);
    let donor = split(&programs[rng.usize(..programs.len())]);
    for _ in 0..rng.usize(1..=3) {
        mutate(&mut pieces, &donor, rng);
    }
    pieces.concat()
}

/// Splits text into words, runs of operator characters, and single characters.
fn split(mut text: &str) -> Vec<&str> {
    let is_operator = |character| "+-*/%&|^<>=!?".contains(character);
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let continues = |next| is_word(first) && is_word(next) || is_operator(first) && is_operator(next);
        let (piece, rest) =
            text.split_at(text.find(|next| !continues(next)).unwrap_or(text.len()).max(first.len_utf8()));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn family_of(piece: &str) -> Option<Vec<&'static str>> {
    FAMILIES.iter().map(|family| family.split(' ').collect::<Vec<_>>()).find(|family| family.contains(&piece))
}

fn mutate<'a>(pieces: &mut Vec<&'a str>, donor: &[&'a str], rng: &mut Rng) -> Option<()> {
    let is_name = |piece: &str| piece.starts_with(char::is_alphabetic) && family_of(piece).is_none();
    let at = pick(pieces, rng, |_| true)?;
    match rng.u8(..16) {
        0..=3 => {
            let (from, to) = (pick(pieces, rng, is_name)?, pick(pieces, rng, is_name)?);
            pieces[to] = pieces[from];
        }
        4..=8 => {
            let at = pick(pieces, rng, |piece| family_of(piece).is_some())?;
            pieces[at] = rng.choice(family_of(pieces[at])?)?;
        }
        9 => _ = pieces.drain(line_around(pieces, at)),
        10 | 11 => {
            let source = if rng.bool() { donor } else { &pieces[..] };
            let line = source[line_around(source, pick(source, rng, |piece| piece == ";")?)].to_vec();
            let start = line_around(pieces, at).start;
            pieces.splice(start..start, line);
        }
        12 | 13 => {
            let (from, to) = (parenthesized(pieces, rng)?, parenthesized(pieces, rng)?);
            let copy = pieces[from].to_vec();
            pieces.splice(to, copy);
        }
        14 => _ = pieces.drain(at..pieces.len().min(at + rng.usize(1..8))),
        _ => pieces.insert(at, rng.choice(ODD_TEXT)?),
    }
    Some(())
}

/// The index of a random piece that passes a test, if one turns up soon.
fn pick(pieces: &[&str], rng: &mut Rng, test: impl Fn(&str) -> bool) -> Option<usize> {
    (0..pieces.len().min(200)).map(|_| rng.usize(..pieces.len())).find(|&at| test(pieces[at]))
}

fn line_around(pieces: &[&str], at: usize) -> Range<usize> {
    let start = pieces[..at].iter().rposition(|piece| *piece == "\n").map_or(0, |newline| newline + 1);
    start..pieces[at..].iter().position(|piece| *piece == "\n").map_or(pieces.len(), |newline| at + newline + 1)
}

fn parenthesized(pieces: &[&str], rng: &mut Rng) -> Option<Range<usize>> {
    let start = pick(pieces, rng, |piece| piece == "(")?;
    let mut depth = 0;
    let length = pieces[start..].iter().position(|piece| {
        depth += i32::from(*piece == "(") - i32::from(*piece == ")");
        depth == 0
    })?;
    Some(start..start + length + 1)
}
