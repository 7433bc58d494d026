//! Text in; the shape of its tree, its value, or its first error out.

use super::*;

fn parsed(text: &str) -> (CompilationUnit, Vec<String>) {
    let (file, mut diagnostics) = (SourceFile::new("a.cs", text), Vec::new());
    let unit = parse(FileId(0), &file, &["ON".into()], &Default::default(), &mut diagnostics);
    let place = |diagnostic: &Diagnostic| diagnostic.span.map_or(0, |span| file.line(span.start));
    (unit, diagnostics.iter().map(|diagnostic| format!("{} {}", diagnostic.code, place(diagnostic))).collect())
}

fn top_level(text: &str) -> Body {
    let (unit, errors) = parsed(text);
    assert!(errors.is_empty(), "{text}: {errors:?}");
    unit.top_level.expect("statements").body
}

/// Prints the kinds of nodes, with their children in parentheses.
struct Shape(String);

impl Shape {
    fn node(&mut self, kind: &dyn std::fmt::Debug, children: impl FnOnce(&mut Self)) {
        self.0 += format!(" {kind:?}").split(['(', '{']).next().unwrap().trim_end();
        self.0 += "(";
        children(self);
        self.0 += ")";
    }
}

impl Visitor<'_> for Shape {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Expr(expr) => self.visit_expr(expr),
            kind => self.node(kind, |shape| walk_stmt(shape, stmt)),
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(name) => self.0 += &format!(" {}{}", name.ident.name, "'".repeat(name.type_args.len())),
            ExprKind::Member { name, .. } => {
                self.node(&format_args!(".{}", name.ident.name), |shape| walk_expr(shape, expr))
            }
            kind => self.node(kind, |shape| walk_expr(shape, expr)),
        }
    }
}

#[track_caller]
fn check_shapes(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let mut shape = Shape(String::new());
        shape.visit_body(&top_level(text));
        assert_eq!(shape.0.replace("()", "").replace("( ", "(").trim(), *expected, "{text}");
    }
}

#[test]
fn operators_group_by_precedence() {
    check_shapes(&[
        ("a * b + c - d * e;", "Binary(a b c Binary(d e))"),
        ("a = b ?? c ?? d;", "Assign(a Coalesce(b Coalesce(c d)))"),
        ("a >>= b >>> c > d;", "CompoundAssign(a Binary(b c d))"),
        ("x = -a..^b;", "Assign(x Range(Unary(a) IndexFromEnd(b)))"),
        ("a + b switch { _ => c };", "Binary(a Switch(b c))"),
        ("a?.b = c;", "ConditionalAccess(a Assign(.b(ConditionalReceiver) c))"),
    ]);
}

#[test]
fn ambiguous_text_is_read_as_the_standard_says() {
    check_shapes(&[
        ("F(G<A, B>(c));", "Invocation(F Invocation(G'' c))"),
        ("F(G < A, B > c);", "Invocation(F Binary(G A) Binary(B c))"),
        ("x = (a) - b;", "Assign(x Binary(Parenthesized(a) b))"),
        ("x = (int) - b;", "Assign(x Cast(Unary(b)))"),
        ("x = (A)(b);", "Assign(x Cast(Parenthesized(b)))"),
        ("x = (a)!.b;", "Assign(x .b(NullForgiving(Parenthesized(a))))"),
        ("x = a ? [b] : [];", "Assign(x Conditional(a Collection(b) Collection))"),
        ("x = a ? b?[c] : d;", "Assign(x Conditional(a ConditionalAccess(b ElementAccess(ConditionalReceiver c)) d))"),
        ("x = a ? (b) => c : d;", "Assign(x Conditional(a Lambda(c) d))"),
        ("x = A? (int b) => c;", "Assign(x Lambda(c))"),
        ("x = a is T ? b : c;", "Assign(x Conditional(Is(a T) b c))"),
        ("x = a as T? ?? b;", "Assign(x Coalesce(As(a) b))"),
        ("x = a switch { A when b => c };", "Assign(x Switch(a A b c))"),
        ("(A<B, C> d, e) = f;", "Assign(Tuple(Declaration e) f)"),
        ("x = (a < b, c > d);", "Assign(x Tuple(Binary(a b) Binary(c d)))"),
        ("A<B>[] c = d; (A, B) e; A? f;", "Local(d) Local Local"),
        ("await F(); async Task F() { }", "Await(Invocation(F)) LocalFunction"),
        ("var var = from; async = record;", "Local(from) Assign(async record)"),
    ]);
}

#[test]
fn queries_become_calls() {
    check_shapes(&[
        ("_ = from a in s select a;", "Assign(_ Query(Invocation(.Select(s) Lambda(a))))"),
        ("_ = from a in s where b select a;", "Assign(_ Query(Invocation(.Where(s) Lambda(b))))"),
        ("_ = from a in s from b in t select c;", "Assign(_ Query(Invocation(.SelectMany(s) Lambda(t) Lambda(c))))"),
        ("_ = from A a in s group a by k;", "Assign(_ Query(Invocation(.GroupBy(Invocation(.Cast(s))) Lambda(k))))"),
    ]);
}

#[test]
fn directives_choose_the_text() {
    check_shapes(&[
        ("#if ON && !OFF\na;\n#elif true\nb;\n#else\nc;\n#endif", "a"),
        ("#undef ON\n#if ON\n#if true\n\"a\n#endif\n#elif (ON == false)\nb;\n#endif // done", "b"),
        ("#!/usr/bin/env claret\r\n#region any text\r\na;\r\n#endregion", "a"),
    ]);
}

#[test]
fn literals_have_their_types_and_values() {
    let text = |text: &str| Literal::String(text.encode_utf16().collect());
    let decimal = |value: u128, scale| Literal::Decimal { low: value as u64, high: (value >> 64) as u32, scale };
    let cases = [
        ("2_147_483_648", Literal::U32(1 << 31)),
        ("-2147483648", Literal::I32(i32::MIN)),
        ("0xFFFF_FFFF_FFFF_FFFF", Literal::U64(u64::MAX)),
        ("0b1_0L", Literal::I64(2)),
        (".5e1f", Literal::F32(5.0)),
        ("2.900m", decimal(2900, 3)),
        ("12e2m", decimal(1200, 0)),
        ("2.5e-28m", decimal(2, 28)),
        ("9.99999999999999999999999999999m", decimal(10u128.pow(28), 27)),
        (r"'\x41'", Literal::Char(65)),
        (r#""\e\U0001F600""#, text("\x1b😀")),
        (r#"@"a""\b""#, text("a\"\\b")),
        ("\"\"\"\r\n  a\r\n\r\n   \"b\"\r\n  \"\"\"", text("a\r\n\r\n \"b\"")),
        (r#""é"u8"#, Literal::Utf8("é".as_bytes().into())),
    ];
    for (source, expected) in cases {
        let BodyKind::Block(block) = top_level(&format!("{source};")).kind else { unreachable!() };
        let StmtKind::Expr(Expr { kind: ExprKind::Literal(value), .. }) = &block.statements[0].kind else {
            panic!("{source} is not one literal");
        };
        assert_eq!(*value, expected, "{source}");
    }
}

#[test]
fn each_mistake_is_reported_once_with_its_code_and_line() {
    let cases: &[(&str, &[&str])] = &[
        ("int a = 1\nint b = ;\nF(a b);", &["CS1002 1", "CS1525 2", "CS1003 3"]),
        ("class A {\nvoid F() {\nF();\npublic void G() { }\n}", &["CS1513 3"]),
        ("class A { G() { }\nint }", &["CS1520 1", "CS1519 2"]),
        ("if (a) int b;\nelse;\nelse;", &["CS1023 1", "CS8641 3"]),
        ("class A { }\nF();", &["CS8803 2"]),
        ("x = 1e999; x = 99999999999999999999; x = '';", &["CS0594 1", "CS1021 1", "CS1011 1"]),
        ("x = $\"{a\";", &["CS8076 1"]),
        ("x = \"\"\"\n a\n  \"\"\";", &["CS8999 2"]),
        ("#line 70\n#error stop\n#line default\n#if A", &["CS1029 70", "CS1027 4"]),
        ("unsafe {\nint* p; }", &["CS0227 1", "CS0214 2"]),
    ];
    for (text, expected) in cases {
        assert_eq!(parsed(text).1, *expected, "{text}");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_refused_in_literals_alone() {
    let errors = |bytes: &[u8]| {
        let mut diagnostics = Vec::new();
        parse(FileId(0), &SourceFile::from_bytes("a.cs", bytes), &[], &Default::default(), &mut diagnostics);
        diagnostics.iter().map(|diagnostic| diagnostic.code.to_string()).collect::<Vec<_>>()
    };
    for source in [&b"F(\"caf\xe9\");"[..], b"F('\xe9');", b"F($\"{1} caf\xe9\");"] {
        assert_eq!(errors(source), ["CL0001"]);
    }
    assert!(errors(b"F(); // caf\xe9").is_empty() && errors("F('\u{fffd}');".as_bytes()).is_empty());
}
