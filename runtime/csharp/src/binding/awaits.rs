//! `await`, and the task types of async functions.

use super::*;

impl<'a> Binder<'a> {
    pub(super) fn bind_await(&mut self, operand: Operand<'a>, span: Span) -> Expr {
        match operand.ty() {
            Some(&Type::Named(core::VOID, _)) => self.fail(4008, span, "'void' cannot be awaited"),
            None if !matches!(operand, Operand::Choice(_)) => {
                self.fail(4001, span, format!("'{}' cannot be awaited", self.describe(&operand)))
            }
            _ => {
                let value = self.natural(operand);
                self.await_value(value, span)
            }
        }
    }

    pub fn await_value(&mut self, task: Expr, span: Span) -> Expr {
        self.check_await_context(span);
        let task_type = task.ty.clone();
        let awaiter = self.call_method(task, "GetAwaiter", Vec::new(), span);
        if is_error(&awaiter.ty) {
            return awaiter;
        }
        let stand_in = || Expr::new(ExprKind::Default, awaiter.ty.clone(), span);
        let is_completed =
            self.try_member_value(stand_in(), "IsCompleted", span).filter(|value| value.ty == Type::BOOL);
        let get_result = self.try_call_method(stand_in(), "GetResult", Vec::new(), span, false);
        let (Some(ExprKind::Property(property)), Some(Expr { kind: ExprKind::Call(call), ty, .. })) =
            (is_completed.map(|value| value.kind), get_result)
        else {
            return self.report_unawaitable(117, &task_type, "have 'bool IsCompleted' and 'GetResult()'", span);
        };
        let (Some(is_completed), Callee::Method(get_result), []) =
            (property.getter, call.callee, call.arguments.as_slice())
        else {
            return self.report_unawaitable(4011, &task_type, "have a 'GetResult' with no parameters", span);
        };
        let notifies = self.core_type("System.Runtime.CompilerServices.INotifyCompletion", &[], span);
        if !self.scope.is_subtype(&awaiter.ty, &notifies) {
            return self.report_unawaitable(4027, &task_type, "implement 'INotifyCompletion'", span);
        }
        let (awaiter, is_completed, get_result) = (Box::new(awaiter), Box::new(is_completed), Box::new(get_result));
        Expr::new(ExprKind::Await { awaiter, is_completed, get_result }, ty, span)
    }

    fn report_unawaitable(&mut self, code: u16, task: &Type, need: &str, span: Span) -> Expr {
        self.fail(code, span, format!("'{}' cannot be awaited: its awaiter must {need}", self.display(task)))
    }

    fn check_await_context(&mut self, span: Span) {
        let Signature { is_async, kind, returns, .. } = self.signature();
        let (code, message) = match (is_async, kind) {
            (false, FunctionKind::Lambda) => (4034, "'await' needs the lambda around it to be 'async'"),
            (false, _) if self.context.place != Place::Body => (1992, "'await' cannot stand in an initializer"),
            (false, _) => {
                (if *returns == Type::VOID { 4033 } else { 4032 }, "'await' needs the method around it to be 'async'")
            }
            _ if self.context.within.contains(Within::LOCK) => (1996, "'await' cannot stand in a 'lock'"),
            _ if self.context.within.contains(Within::FILTER) => {
                (7094, "'await' cannot stand in the filter of a 'catch'")
            }
            _ => return,
        };
        self.error(code, span, message);
    }

    /// What an async function with this return type returns: the `T` of a task, or `void`.
    pub(super) fn async_result(&self, returns: &Type) -> Option<Type> {
        match returns.args().len() {
            _ if *returns == Type::VOID || is_error(returns) => Some(returns.clone()),
            0 => self.is_task_like(returns).then_some(Type::VOID),
            _ => self.task_result(returns),
        }
    }

    /// The `T` of `Task<T>`, `ValueTask<T>` and other types with a method builder.
    pub(super) fn task_result(&self, ty: &Type) -> Option<Type> {
        let def = self.symbols.type_def(ty.id()?);
        let result = if def.arity == 0 { Type::VOID } else { ty.args().last()?.clone() };
        (def.arity <= 1 && !ty.args().is_empty() && self.is_task_like(ty)).then_some(result)
    }

    fn is_task_like(&self, ty: &Type) -> bool {
        let has_builder = |id| {
            self.symbols
                .find_attribute(
                    &self.symbols.type_def(id).attributes,
                    "System.Runtime.CompilerServices.AsyncMethodBuilderAttribute",
                )
                .is_some()
        };
        self.symbols.is_named(ty, "System.Threading.Tasks.Task")
            || self.symbols.is_named(ty, "System.Threading.Tasks.ValueTask")
            || ty.id().is_some_and(has_builder)
    }
}
