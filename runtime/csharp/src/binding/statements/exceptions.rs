//! `try` and `throw`.

use super::*;

impl<'a> Binder<'a> {
    pub(super) fn bind_throw(&mut self, exception: Option<&'a syntax::Expr>, span: Span) -> StmtKind {
        match exception {
            Some(exception) => StmtKind::Throw(Some(self.throw_operand(exception))),
            None if self.context.within.contains(Within::RETHROWABLE) => StmtKind::Throw(None),
            None if self.context.within.contains(Within::CATCH) => self.failed_jump(
                724,
                span,
                "'throw;' cannot stand in a 'finally' inside the 'catch' that it belongs to",
            ),
            None => self.failed_jump(156, span, "'throw;' with no exception can stand only in a 'catch' block"),
        }
    }

    pub(super) fn bind_try(
        &mut self,
        body: &'a syntax::Block,
        clauses: &'a [syntax::CatchClause],
        finally: Option<&'a syntax::Block>,
    ) -> StmtKind {
        let construct = if clauses.is_empty() { Within::empty() } else { Within::TRY_WITH_CATCH };
        let body = self.within(construct, |binder| binder.bind_block(body));
        let mut caught = FxHashSet::default();
        let mut bind = |clause| {
            let catch = self.bind_catch(clause);
            self.check_catch_is_reachable(&catch.ty, clause, &caught);
            if catch.filter.is_none() {
                caught.insert(catch.ty.clone());
            }
            catch
        };
        let catches = clauses.iter().map(&mut bind).collect();
        StmtKind::Try(Box::new(Try { body, catches, finally: finally.map(|block| self.bind_finally(block)) }))
    }

    fn bind_catch(&mut self, clause: &'a syntax::CatchClause) -> Catch {
        let ty = clause.ty.as_ref().map_or(Type::OBJECT, |syntax| {
            let ty = self.bind_type(syntax);
            if !is_error(&ty) && !self.scope.is_subtype(&ty, &Type::plain(core::EXCEPTION)) {
                self.error(
                    155,
                    syntax.span,
                    format!("'{}' cannot be caught: it does not derive from 'Exception'", self.display(&ty)),
                );
            }
            ty
        });
        let ((variable, filter, body), locals) = self.in_scope(|binder| {
            let variable = clause
                .name
                .as_ref()
                .map(|name| binder.declare_local(name, ty.clone(), RefKind::Value, LocalKind::Variable));
            let filter = clause
                .filter
                .as_ref()
                .map(|filter| binder.within(Within::FILTER, |binder| binder.bind_condition(filter)));
            (
                variable,
                filter,
                binder.within(Within::CATCH | Within::RETHROWABLE, |binder| binder.bind_block(&clause.body)),
            )
        });
        Catch { locals, ty, variable, filter, body }
    }

    /// `caught` holds the types of the earlier clauses that have no filter, with `object` for a bare `catch`.
    fn check_catch_is_reachable(&mut self, ty: &Type, clause: &syntax::CatchClause, caught: &FxHashSet<Type>) {
        if caught.contains(&Type::OBJECT) {
            return self.error(1017, clause.span, "no clause can follow a 'catch' that takes everything");
        }
        let bases = self.symbols.class_chain(&self.scope.effective_class(ty));
        if let Some(earlier) =
            [ty.clone()].into_iter().chain(bases).find(|base| caught.contains(base) && !is_error(base))
        {
            let span = clause.ty.as_ref().map_or(clause.span, |ty| ty.span);
            self.error(160, span, format!("an earlier clause already catches every '{}'", self.display(&earlier)));
        }
    }

    fn bind_finally(&mut self, block: &'a syntax::Block) -> Block {
        let within = (self.context.within | Within::FINALLY) - Within::RETHROWABLE;
        let outer = std::mem::replace(&mut self.surroundings.jumps.first_in_finally, self.label_count);
        let block = self.in_context(Context { within, ..self.context }, |binder| binder.bind_block(block));
        self.surroundings.jumps.first_in_finally = outer;
        block
    }
}
