//! Cuts text that was typed at a prompt into pieces that can be compiled one after another.
//!
//! It reports nothing: a mistake stays in its piece, where compiling finds it.

use std::rc::Rc;

use crate::Budget;
use crate::source::{FileId, SourceFile, Span};
use crate::syntax::{self, BodyKind, CompilationUnit, Designation, Expr, ExprKind, Modifiers, Stmt, StmtKind};

/// Each holds C# text.
#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    Using(String),
    /// Neighbouring functions, constants and types, made into public members of a class.
    Members(String),
    /// With the variables that it declares.
    Statement(String, Vec<String>),
    /// What the text ends in, if that has no `;`.
    Expression(String),
}

/// If the budget runs out, the pieces are worthless.
pub fn split(text: &str, budget: Budget) -> Vec<Piece> {
    syntax::with_stack(|| {
        let (file, unit, errors) = parse(&format!("{text}\n;"), budget);
        let mut pieces: Vec<_> =
            unit.body.usings.iter().map(|it| (it.span, Piece::Using(file.slice(it.span).into()))).collect();
        for ty in &unit.body.types {
            pieces.push((
                ty.span,
                member(&file, ty.span, ty.attributes.last().map(|it| it.span), ty.modifiers, Modifiers::PUBLIC),
            ));
        }
        // Compiling one as a statement says that it cannot stand here.
        pieces.extend(
            unit.body.namespaces.iter().map(|it| (it.span, Piece::Statement(file.slice(it.span).into(), Vec::new()))),
        );
        if let Some(BodyKind::Block(block)) = unit.top_level.as_ref().map(|top_level| &top_level.body.kind) {
            pieces.extend(block.statements.iter().filter_map(|it| Some((it.span, statement(&file, it)?))));
        }
        pieces.sort_by_key(|(span, _)| span.start);
        let mut merged = Vec::new();
        for (_, piece) in pieces {
            match (merged.last_mut(), piece) {
                (Some(Piece::Members(earlier)), Piece::Members(next)) => *earlier += &next,
                (_, piece) => merged.push(piece),
            }
        }
        // What the parser skipped would otherwise go unreported.
        if !errors.is_empty() && !matches!(merged.last(), Some(Piece::Expression(_))) {
            return vec![Piece::Statement(text.into(), Vec::new())];
        }
        merged
    })
}

/// Whether text lacks only what more lines could supply.
pub fn is_incomplete(text: &str) -> bool {
    syntax::with_stack(|| {
        let errors_in = |text: &str| parse(text, Budget::default()).2;
        let ends_in_error = errors_in(text).iter().map(|span| span.end).min() >= Some(text.trim_end().len() as u32);
        ends_in_error && !errors_in(&format!("{text}\n;")).is_empty()
    })
}

/// Also returns where the errors are.
fn parse(text: &str, budget: Budget) -> (SourceFile, CompilationUnit, Vec<Span>) {
    /// A statement after a type, which is fine at a prompt.
    const OUT_OF_ORDER: crate::diagnostic::Code = crate::diagnostic::Code::Roslyn(8803);

    let (file, mut diagnostics) = (SourceFile::new("", text), Vec::new());
    let unit = syntax::parse(FileId::default(), &file, &[], &Rc::new(budget), &mut diagnostics);
    let errors =
        diagnostics.iter().filter(|it| it.is_error() && it.code != OUT_OF_ORDER).filter_map(|it| it.span).collect();
    (file, unit, errors)
}

fn statement(file: &SourceFile, statement: &Stmt) -> Option<Piece> {
    let text = file.slice(statement.span);
    let unterminated = text.strip_suffix("\n;").filter(|_| statement.span.end as usize == file.text().len());
    let mut names = Vec::new();
    Some(match (&statement.kind, unterminated) {
        (StmtKind::Empty, _) if text.trim() == ";" => return None,
        (StmtKind::Const(_), _) => Piece::Members(format!("public {text}\n")),
        (StmtKind::LocalFunction(function), _) => {
            let attributes = function.attributes.last().map(|it| it.span);
            member(file, statement.span, attributes, function.modifiers, Modifiers::PUBLIC | Modifiers::STATIC)
        }
        (StmtKind::Expr(expression), _) if list_declared(expression, &mut names) => {
            Piece::Statement(text.into(), names)
        }
        (StmtKind::Expr(_), Some(expression)) => Piece::Expression(expression.into()),
        // As a statement, `a * b` declares a pointer.
        (StmtKind::Local(_), Some(product)) if product.contains('*') && !product.contains('=') => {
            Piece::Expression(product.into())
        }
        (StmtKind::Local(declaration), _) => {
            let mut text = text.to_owned();
            for variable in declaration.variables.iter().rev().filter(|variable| variable.initializer.is_none()) {
                text.insert_str(
                    (variable.name.span.end.saturating_sub(statement.span.start) as usize).min(text.len()),
                    " = default",
                );
            }
            Piece::Statement(
                text,
                declaration.variables.iter().map(|variable| variable.name.name.to_string()).collect(),
            )
        }
        _ => Piece::Statement(text.into(), names),
    })
}

/// Adds the modifiers that a declaration lacks, after its last attribute.
fn member(file: &SourceFile, span: Span, attribute: Option<Span>, has: Modifiers, needs: Modifiers) -> Piece {
    let text = file.slice(span);
    let last = attribute.map(|attribute| attribute.end.saturating_sub(span.start) as usize);
    let start = last.and_then(|last| Some(last + text.get(last..)?.find(']')? + 1)).unwrap_or(0);
    let has_access = has.intersects(Modifiers::PUBLIC | Modifiers::INTERNAL);
    let public = if has_access { "" } else { "public " };
    let is_static = if needs.difference(has).contains(Modifiers::STATIC) { "static " } else { "" };
    Piece::Members(format!("\n{}{public}{is_static}{}\n", &text[..start], &text[start..]))
}

/// Lists the variables of a deconstruction, and returns whether there are any.
fn list_declared(expression: &Expr, names: &mut Vec<String>) -> bool {
    fn list(designation: &Designation, names: &mut Vec<String>) {
        match designation {
            Designation::Variable(variable) => names.push(variable.name.to_string()),
            Designation::Tuple(parts, _) => parts.iter().for_each(|part| list(part, names)),
            Designation::Discard(_) => {}
        }
    }
    match &expression.kind {
        ExprKind::Assign { target, .. } => _ = list_declared(target, names),
        ExprKind::Tuple(elements) => elements.iter().for_each(|element| _ = list_declared(&element.value, names)),
        ExprKind::Declaration { designation, .. } => list(designation, names),
        _ => {}
    }
    !names.is_empty()
}
