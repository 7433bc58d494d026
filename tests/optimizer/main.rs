//! Before-and-after tests of the optimiser's passes.
//!
//! Each file under `cases` is a program with a class `Cases`. It is run first, which gives its methods a profile and
//! checks its results. Comments above a method then say what its SSA form holds:
//!
//! | Comment | Meaning |
//! |---|---|
//! | `// PASS removes: TEXT` | The text is there before the pass first runs, and not when optimising is over. |
//! | `// PASS adds: TEXT` | The text is not there before the pass first runs, and is after it last does. |
//! | `// finally has: TEXT` | The text is in what goes to the back end. Likewise `finally lacks`. |
//! | `// hottest loop lacks: TEXT` | The text is not on the usual path of the first inner loop. Likewise `has`. |

use std::fs;
use std::path::Path;

use claret::{OptimizerPass, Runtime, Target};
use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let cases = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("optimizer/cases")).unwrap();
    let trials = cases
        .map(|entry| entry.unwrap().path())
        .map(|path| Trial::test(path.file_stem().unwrap().to_string_lossy().into_owned(), move || check_file(&path)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn check_file(path: &Path) -> Result<(), Failed> {
    let (source, runtime) = (fs::read_to_string(path)?, Runtime::builder().background_compilation(false).build()?);
    let script = runtime.compile(&source)?;
    if runtime.enter(|cx| script.run(cx, &[]))? != 0 {
        return Err("the program's own check failed".into());
    }
    let mut claims = Vec::new();
    for line in source.lines().map(str::trim) {
        if let Some(claim) = line.strip_prefix("// ").and_then(|comment| comment.split_once(": ")) {
            claims.push(claim);
        } else if !claims.is_empty() && !line.starts_with('[') {
            let method = line.split('(').next().and_then(|head| head.rsplit(' ').next()).ok_or("no method follows")?;
            let passes =
                runtime.enter(|cx| script.inspect(cx, &format!("Cases.{method}"), Target::Host))?.remove(0).passes;
            if let Some((claim, text)) = claims.drain(..).find(|&(claim, text)| !holds(&passes, claim, text)) {
                let names: Vec<_> = passes.iter().map(|pass| pass.name.as_str()).collect();
                return Err(format!(
                    "{method}: not `{claim}: {text}`, after {names:?}\n{}",
                    passes[passes.len() - 2].text
                )
                .into());
            }
        }
    }
    Ok(())
}

fn holds(passes: &[OptimizerPass], claim: &str, text: &str) -> bool {
    let (subject, verb) = claim.rsplit_once(' ').expect("a subject and a verb");
    let [.., optimized, expanded] = passes else { return false };
    let (first, last) =
        (passes.iter().position(|pass| pass.name == subject), passes.iter().rposition(|pass| pass.name == subject));
    let is_in = |index: usize| passes[index].text.contains(text);
    match (subject, verb) {
        ("finally", _) => expanded.text.contains(text) == (verb == "has"),
        ("hottest loop", _) => {
            usual_cycle(&optimized.text).is_some_and(|cycle| cycle.contains(text) == (verb == "has"))
        }
        (_, "removes") => first.is_some_and(|first| is_in(first - 1)) && !optimized.text.contains(text),
        (_, "adds") => first.is_some_and(|first| !is_in(first - 1)) && last.is_some_and(is_in),
        _ => panic!("`{claim}` is no claim"),
    }
}

/// Follows the likeliest edge from the entry until a block comes round again, and returns the text of that cycle.
fn usual_cycle(function: &str) -> Option<String> {
    let blocks: Vec<&str> = function.strip_prefix('b')?.split("\nb").collect();
    let number = |text: &str| text.split('(').next().map(str::to_owned);
    let mut path = vec![blocks[0]];
    loop {
        let edges = path.last()?.trim_end().lines().last()?.split(" -> b").skip(1);
        let likeliest = edges.max_by(|a, b| a.rsplit(' ').next().cmp(&b.rsplit(' ').next()))?;
        let next = *blocks.iter().find(|block| number(block) == number(likeliest))?;
        match path.iter().position(|&seen| seen == next) {
            Some(start) => return Some(path[start..].concat()),
            None => path.push(next),
        }
    }
}
