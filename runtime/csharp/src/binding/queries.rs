//! Query expressions. The parser has turned them into calls, so what is left is to word their mistakes in terms of
//! the clauses that the user wrote.

use super::*;
use crate::diagnostic::Code;
use crate::syntax::ExprKind as Syntax;

/// The call that a clause became.
struct Clause<'a> {
    method: &'a Ident,
    lambdas: Vec<&'a syntax::Lambda>,
}

impl<'a> Binder<'a> {
    pub(super) fn bind_query(&mut self, calls: &'a syntax::Expr) -> Expr {
        let clauses = clauses_of(calls);
        let variables = clauses.iter().flat_map(|clause| &clause.lambdas).flat_map(|lambda| &lambda.range_variables);
        for Ident { name, span } in variables.map(|variable| &variable.name) {
            if self.scope.lookup_method_type_param(name).is_some() {
                self.error(1948, *span, format!("'{name}' cannot be a query's variable: it is a type parameter"));
            } else if self.is_variable_of_function(name) {
                self.error(
                    1931,
                    *span,
                    format!("'{name}' cannot be a query's variable: an enclosing scope uses that name"),
                );
            }
        }
        let first = self.diagnostics.len();
        let value = self.bind_value(calls);
        for diagnostic in &mut self.diagnostics[first..] {
            let (Code::Roslyn(code), Some(span)) = (diagnostic.code, diagnostic.span) else { continue };
            let text = self.sources.get(span.file.index()).map_or("", |file| file.slice(span));
            if let Some((code, message)) = clauses.iter().find_map(|clause| clause.reword(code, span, text)) {
                *diagnostic = Diagnostic { help: diagnostic.help.take(), ..Diagnostic::error(code, span, message) };
            }
        }
        value
    }
}

impl Clause<'_> {
    /// The error that a mistake in the call, at some text, is for this clause.
    fn reword(&self, code: u16, span: Span, text: &str) -> Option<(u16, String)> {
        let method = self.method.name.as_str();
        let covers = |lambda: &syntax::Lambda| (lambda.body.span().start..lambda.body.span().end).contains(&span.start);
        let declares =
            |lambda: &syntax::Lambda| lambda.range_variables.iter().any(|variable| variable.name.name == text);
        let misplaced =
            |code, side| Some((code, format!("'{text}' cannot be used on the {side} of 'equals'; swap the two sides")));
        match (code, method, self.lambdas.as_slice()) {
            (1061 | 1929, ..) if span == self.method.span => {
                Some((1936, format!("this clause needs a method '{method}', which its source does not have")))
            }
            (4034, ..) if self.lambdas.iter().any(|lambda| covers(lambda)) => Some((
                1995,
                "in a query, 'await' can stand only in the first 'from' and in a 'join's source".to_owned(),
            )),
            (411, "Join" | "GroupJoin", _) if span == self.method.span => Some((
                1941,
                "the two keys of this 'join' have no type in common, or its source is no collection".to_owned(),
            )),
            (411, ..) if span == self.method.span => Some((
                if method == "SelectMany" { 1943 } else { 1942 },
                format!("the type of this clause's expression does not fit '{method}'"),
            )),
            (828, "Select", [selector]) if selector.body.span() == span => {
                Some((1932, format!("a query's variable can take no type from '{text}'")))
            }
            (103, "Join" | "GroupJoin", [outer, inner, _]) if covers(outer) && declares(inner) => {
                misplaced(1937, "left")
            }
            (103, "Join" | "GroupJoin", [outer, inner, _]) if covers(inner) && declares(outer) => {
                misplaced(1938, "right")
            }
            _ => None,
        }
    }
}

fn clauses_of(mut calls: &syntax::Expr) -> Vec<Clause<'_>> {
    let mut clauses = Vec::new();
    // A call that the user wrote, as the source of the query, has parentheses after its callee.
    while let Syntax::Invocation { callee, args } = &calls.kind
        && let Syntax::Member { receiver, name } = &callee.kind
        && callee.span == calls.span
    {
        let lambdas = args.iter().filter_map(|arg| match &arg.value.kind {
            Syntax::Lambda(lambda) => Some(&**lambda),
            _ => None,
        });
        clauses.push(Clause { method: &name.ident, lambdas: lambdas.collect() });
        calls = receiver;
    }
    clauses
}
