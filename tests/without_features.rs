//! A script that uses a part which is switched off is told which feature it needs.
//! `.ci/package` builds this with no default features.

use claret::{Grant, Result, Runtime};

fn main() -> Result<()> {
    let runtime = Runtime::builder().grant(Grant::Files).build()?;
    for (source, feature) in [
        ("using System.Text.RegularExpressions; Regex.IsMatch(\"a\", \"a\");", "regex"),
        ("System.Text.Json.JsonSerializer.Serialize(1);", "json"),
        ("using System.Linq.Expressions; Expression<Func<int>> one = () => 1;", "emit"),
        ("using System.Reflection.Emit; _ = new DynamicMethod(\"F\", null, null);", "emit"),
        ("using System.Security.Cryptography; RandomNumberGenerator.GetInt32(6);", "cryptography"),
        ("File.ReadAllText(\"Cargo.toml\");", "files"),
    ] {
        let error = runtime.enter(|cx| cx.compile(source)?.run(cx, &[])).expect_err(source).to_string();
        assert!(error.contains(&format!("cargo feature '{feature}'")), "{error}");
    }
    Ok(())
}
