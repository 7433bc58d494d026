//! Finds the traces of mistakes, which may have been reported for another declaration.

use super::*;
use crate::symbols::is_error;

#[derive(Default)]
struct ErrorSearch {
    found: bool,
}

impl Visitor for ErrorSearch {
    fn visit_expr(&mut self, expr: &Expr) {
        self.found |= matches!(expr.kind, ExprKind::Error(_)) || is_error(&expr.ty);
        self.walk_expr(expr);
    }
}

impl Expr {
    pub fn has_error(&self) -> bool {
        let mut search = ErrorSearch::default();
        search.visit_expr(self);
        search.found
    }
}

impl Body {
    pub fn has_error(&self) -> bool {
        let mut search = ErrorSearch::default();
        search.visit_function(&self.root);
        search.found || self.locals.iter().any(|local| is_error(&local.ty))
    }
}
