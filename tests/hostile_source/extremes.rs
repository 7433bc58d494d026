//! Source that is very deep, very long, or built to make a careless compiler take exponential time.

use claret_csharp::diagnostic::Code;

use crate::errors_of;

const HUGE: usize = 30_000;
const TOO_DEEP: Code = Code::Roslyn(8078);

/// Each is a start, an opening to repeat, a middle, a closing to repeat, and an end.
/// `#` counts the repeats from 0, and `@` from 1.
pub const NESTINGS: &[[&str; 5]] = &[
    ["int x = 1; x = ", "(", "x", ")", ";"],
    ["int x = 1; x = ", "- ", "x", "", ";"],
    ["int x = 1; x = ", "(int)", "x", "", ";"],
    ["int x = 1; ", "x = ", "x", "", ";"],
    ["int x = 1; x = ", "x + (", "x", ")", ";"],
    ["int x = 1; x = ", "x > # ? # : ", "x", "", ";"],
    ["int x = 1; x = ", "Math.Abs(", "x", ")", ";"],
    ["int x = 1; x = ", "x switch { 0 => 1, _ => ", "x", " }", ";"],
    ["int x = 1; _ = x is ", "not (", "1", ")", ";"],
    ["int[] x = [0]; _ = ", "x[", "0", "]", ";"],
    ["string x = null; x = ", "x ?? ", "x", "", ";"],
    ["string x = \"\"; x = x", "", "", ".Trim()", ";"],
    ["string x = null; x = x", "", "", "?.Trim()", ";"],
    ["string x = null; x = ", "$\"{", "x", "}\"", ";"],
    ["object x = ", "new object[] { ", "1", " }", ";"],
    ["Node x = null; _ = x is ", "{ Next: ", "null", " }", "; record Node(Node Next);"],
    ["", "{ ", "", " }", ""],
    ["", "if (args.Length > #) ", ";", "", ""],
    ["", "foreach (var x# in args) ", ";", "", ""],
    ["", "try { ", "", " } finally { }", ""],
    ["", "label#: ", ";", "", ""],
    ["", "using IDisposable x# = null; ", "", "", ""],
    ["", "if (args is [var x#]) { } else ", ";", "", ""],
    ["", "Action x# = () => { ", "", " };", ""],
    ["", "void F#() { ", "", " }", ""],
    ["", "class C# { ", "", " }", ""],
    ["", "namespace N { ", "", " }", ""],
];

/// As [`NESTINGS`], where it is a type that nests.
pub const TYPE_NESTINGS: &[[&str; 5]] = &[
    ["object x = ", "(1, ", "1", ")", ";"],
    ["", "List<", "int", ">", " x = null;"],
    ["int", "", "", "[]", " x = null;"],
];

/// Each is a start, a part to repeat, and an end.
const CHAINS: &[[&str; 3]] = &[
    ["int x = args.Length; x = x", " + x", ";"],
    ["const int x = 1", " + 1", ";"],
    ["string x = null; x = x", " + x", ";"],
    ["int x = args.Length; _ = x < 0", " || x == #", ";"],
    ["int x = args.Length; _ = x is -1", " or #", ";"],
    ["int x = args.Length; ", "if (x == #) x++; else ", ";"],
    ["switch (args.Length) { ", "case #: break; ", "}"],
    ["_ = args[0] switch { ", "\"#\" => #, ", "_ => 0 };"],
    ["", "int x# = args.Length; ", ""],
    ["int[] x = [", "#, ", "];"],
    ["_ = $\"", "{args}#", "\";"],
    ["class C { ", "int F#() => x#; int x#; ", "}"],
    ["enum E { ", "A#, ", "}"],
];

fn repeated(part: &str, count: usize) -> String {
    (0..count).map(|index| part.replace('#', &index.to_string()).replace('@', &(index + 1).to_string())).collect()
}

pub fn nested([start, open, middle, close, end]: [&str; 5], depth: usize) -> String {
    [start, &repeated(open, depth), middle, &repeated(close, depth), end].concat()
}

#[track_caller]
fn first_error(text: &str) -> Option<Code> {
    let errors = errors_of(text).unwrap_or_else(|fault| panic!("{}...: {fault}", &text[..text.len().min(60)]));
    errors.first().map(|error| error.code)
}

#[test]
fn endless_nesting_is_one_diagnostic() {
    for nesting in NESTINGS.iter().chain(TYPE_NESTINGS) {
        assert_eq!(first_error(&nested(*nesting, HUGE)), Some(TOO_DEEP), "{nesting:?}");
    }
    assert_eq!(first_error(&format!("#if {}\n#endif", "!(".repeat(HUGE))), Some(TOO_DEEP));
}

#[test]
fn what_grows_without_nesting_is_limited_too() {
    let cases = [
        format!("var x0 = 1; {}", repeated("var x@ = (x#, x#); ", 60)),
        format!("var x0 = 1; {}", repeated("var x@ = new { A = x#, B = x# }; ", 60)),
        format!("var x0 = 1; {}", repeated("var x@ = new[] { x# }; ", 200)),
        format!("void F({} int last) {{ }}", repeated("int x#, ", HUGE)),
        format!("var x = ({} 0);", repeated("#, ", HUGE)),
        format!("goto x1000; x0: return; {}", repeated("x@: goto x#; ", 1000)),
    ];
    for text in cases {
        assert_eq!(first_error(&text), Some(TOO_DEEP), "{}", &text[..40]);
    }
}

#[test]
fn deep_nesting_compiles_on_a_small_stack() {
    for nesting in NESTINGS {
        assert_eq!(first_error(&nested(*nesting, 500)), None, "{nesting:?}");
    }
    for nesting in TYPE_NESTINGS {
        assert_eq!(first_error(&nested(*nesting, 99)), None, "{nesting:?}");
        assert_eq!(first_error(&nested(*nesting, 500)), Some(TOO_DEEP), "{nesting:?}");
    }
}

#[test]
fn long_chains_compile() {
    for [start, part, end] in CHAINS {
        assert_eq!(first_error(&[start, repeated(part, HUGE).as_str(), end].concat()), None, "{part}");
    }
}

#[test]
fn text_that_opens_and_never_closes_is_refused() {
    for opening in [
        "(",
        "[",
        "{",
        "a<",
        "a<b,",
        "(a,",
        "a?[",
        "$\"{",
        "[a]",
        "new ",
        "a.",
        "static ",
        "from a in ",
        "case ",
        "\"\"\"\n",
    ] {
        assert!(first_error(&opening.repeat(HUGE + 1)).is_some(), "{opening}");
    }
}

#[test]
fn overloaded_calls_with_nested_lambdas_finish() {
    let overloads =
        "; class C { public static int F(Func<int, int> f) => 0; public static int F(Func<string, int> f) => 0; }";
    assert!(first_error(&nested(["_ = ", "C.F(x# => ", "1", ")", overloads], 40)).is_some());
}

#[test]
fn a_switch_with_an_exponential_decision_tree_finishes() {
    let fields = repeated("public bool A#, B#; ", 60);
    let arms = repeated("{ A#: true, B#: true } => #, ", 60);
    assert_eq!(first_error(&format!("_ = new C() switch {{ {arms} _ => -1 }}; class C {{ {fields} }}")), None);
}
