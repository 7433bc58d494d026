//! The one description of which children each node has, in order of evaluation, for reading and for rewriting.
//!
//! A visitor overrides the `visit_` methods that it cares about, and calls the matching `walk_` to go on below.

use super::*;
use crate::syntax::with_stack;

macro_rules! visitor {
    ($(#[$doc:meta])* $name:ident $(, $m:tt)?) => {
        $(#[$doc])*
        pub trait $name {
            fn visit_expr(&mut self, expr: &$($m)? Expr) {
                self.walk_expr(expr);
            }

            fn visit_stmt(&mut self, stmt: &$($m)? Stmt) {
                self.walk_stmt(stmt);
            }

            fn visit_pattern(&mut self, pattern: &$($m)? Pattern) {
                self.walk_pattern(pattern);
            }

            fn visit_block(&mut self, block: &$($m)? Block) {
                self.walk_stmts(&$($m)? block.statements);
            }

            /// A lambda or local function.
            fn visit_function(&mut self, function: &$($m)? Function) {
                self.visit_block(&$($m)? function.body);
            }

            fn walk_exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e $($m)? Expr>) {
                exprs.into_iter().for_each(|expr| self.visit_expr(expr));
            }

            fn walk_stmts<'e>(&mut self, stmts: impl IntoIterator<Item = &'e $($m)? Stmt>) {
                stmts.into_iter().for_each(|stmt| self.visit_stmt(stmt));
            }

            fn walk_operands(&mut self, receiver: &$($m)? Receiver, arguments: &$($m)? [Argument]) {
                if let Receiver::Value(value) = receiver {
                    self.visit_expr(value);
                }
                for argument in arguments {
                    self.visit_expr(&$($m)? argument.value);
                }
            }

            fn walk_expr(&mut self, expr: &$($m)? Expr) {
                use ExprKind::*;
                with_stack(|| match &$($m)? expr.kind {
                    PendingReturn(_) | Constant(_) | Default | Utf8(_) | TypeOf(_)  | Local(_) | This
                    | Base | Discard | NewTypeParameter | Field { receiver: None, .. } | Omitted(None) => {}
                    Field { receiver: Some(only), .. } | InlineArraySpan(only) | Convert { operand: only, .. }
                    | Unary { operand: only, .. } | As(only) | Await { awaiter: only, .. } | Throw(only)
                    | Omitted(Some(only)) => self.visit_expr(only),
                    Binary { left, right, .. } | Logical { left, right, .. } | Assign { target: left, value: right }
                    | AssignRef { target: left, value: right } | Compound { target: left, value: right, .. }
                    | AssignIfNull { target: left, value: right } | Let { value: left, body: right, .. } => {
                        self.visit_expr(left);
                        self.visit_expr(right);
                    }
                    Error(all) | SpanOf(all) | Tuple(all) | Concat(all) => self.walk_exprs(all),
                    ArrayElement { array: first, indices: rest } | StackAlloc { length: first, elements: rest }
                    | Initialize { creation: first, effects: rest, .. } => {
                        self.visit_expr(first);
                        self.walk_exprs(rest);
                    }
                    Property(access) => self.walk_operands(&$($m)? access.receiver, &$($m)? access.arguments),
                    Call(call) => self.walk_operands(&$($m)? call.receiver, &$($m)? call.arguments),
                    New { arguments, .. } => self.walk_operands(&$($m)? Receiver::None, arguments),
                    Delegate { receiver, .. } => self.walk_operands(receiver, &$($m)? []),
                    NewArray { lengths, elements } => {
                        self.walk_exprs(lengths);
                        self.walk_exprs(elements);
                    }
                    Spread(each) => self.walk_foreach(each),
                    Lambda(function) => self.visit_function(function),
                    Interpolated(parts) => {
                        for part in parts {
                            if let InterpolatedPart::Hole { value, .. } = part {
                                self.visit_expr(value);
                            }
                        }
                    }
                    Conditional { condition, when_true, when_false, .. } => {
                        self.visit_expr(condition);
                        self.visit_expr(when_true);
                        self.visit_expr(when_false);
                    }
                    IfNotNull(test) => {
                        self.visit_expr(&$($m)? test.operand);
                        self.visit_expr(&$($m)? test.then);
                        self.walk_exprs(&$($m)? test.otherwise);
                    }
                    Is { operand, pattern } => {
                        self.visit_expr(operand);
                        self.visit_pattern(pattern);
                    }
                    Switch { operand, arms } => {
                        self.visit_expr(operand);
                        for arm in arms {
                            self.visit_pattern(&$($m)? arm.pattern);
                            self.walk_exprs(&$($m)? arm.guard);
                            self.visit_expr(&$($m)? arm.value);
                        }
                    }
                    AssignMany { targets, effects, values, result } => {
                        self.walk_exprs(targets);
                        self.walk_exprs(effects);
                        self.walk_exprs(values);
                        self.visit_expr(result);
                    }
                    Sequence { effects, value } => {
                        self.walk_exprs(effects);
                        self.visit_expr(value);
                    }
                })
            }

            fn walk_stmt(&mut self, stmt: &$($m)? Stmt) {
                use StmtKind::*;
                with_stack(|| match &$($m)? stmt.kind {
                    Empty | Label(_) | Goto(_) | YieldBreak => {}
                    Block(block) => self.visit_block(block),
                    Expr(value) | YieldReturn(value) => self.visit_expr(value),
                    Declare { value, .. } | Return(value) | Throw(value) => self.walk_exprs(value),
                    LocalFunction(function) => self.visit_function(function),
                    If { condition, then, otherwise } => {
                        self.visit_expr(condition);
                        self.visit_stmt(then);
                        if let Some(otherwise) = otherwise {
                            self.visit_stmt(otherwise);
                        }
                    }
                    Loop(repeat) => {
                        self.walk_exprs(&$($m)? repeat.condition);
                        self.visit_stmt(&$($m)? repeat.body);
                        self.walk_exprs(&$($m)? repeat.steps);
                    }
                    ForEach(each) => self.walk_foreach(each),
                    Switch(switch) => {
                        self.visit_expr(&$($m)? switch.operand);
                        for section in &$($m)? switch.sections {
                            for case in &$($m)? section.cases {
                                if let Some(pattern) = &$($m)? case.pattern {
                                    self.visit_pattern(pattern);
                                }
                                self.walk_exprs(&$($m)? case.guard);
                            }
                            self.walk_stmts(&$($m)? section.statements);
                        }
                    }
                    Try(attempt) => {
                        self.visit_block(&$($m)? attempt.body);
                        for catch in &$($m)? attempt.catches {
                            self.walk_exprs(&$($m)? catch.filter);
                            self.visit_block(&$($m)? catch.body);
                        }
                        if let Some(finally) = &$($m)? attempt.finally {
                            self.visit_block(finally);
                        }
                    }
                    Using(using) => {
                        self.visit_expr(&$($m)? using.value);
                        self.walk_stmts(&$($m)? using.body);
                        self.visit_stmt(&$($m)? using.dispose);
                    }
                    Lock { object, body } => {
                        self.visit_expr(object);
                        self.visit_stmt(body);
                    }
                })
            }

            fn walk_foreach(&mut self, each: &$($m)? ForEach) {
                self.visit_expr(&$($m)? each.source);
                if let Some(enumerator) = &$($m)? each.enumerator {
                    self.visit_expr(&$($m)? enumerator.move_next);
                    self.visit_expr(&$($m)? enumerator.current);
                }
                self.visit_block(&$($m)? each.body);
                if let Some(enumerator) = &$($m)? each.enumerator {
                    self.walk_stmts(&$($m)? enumerator.dispose);
                }
            }

            fn walk_pattern(&mut self, pattern: &$($m)? Pattern) {
                use PatternKind::*;
                with_stack(|| match &$($m)? pattern.kind {
                    Any | Bind(_) | Null | Compare(..) => {}
                    Type { then, .. } | Not(then) => self.visit_pattern(then),
                    Part { value, then, .. } => {
                        self.visit_expr(value);
                        self.visit_pattern(then);
                    }
                    Deconstruct { call, parts, .. } => {
                        self.visit_expr(call);
                        for (_, part) in parts {
                            self.visit_pattern(part);
                        }
                    }
                    And(all) | Or(all) => {
                        for pattern in all {
                            self.visit_pattern(pattern);
                        }
                    }
                })
            }
        }
    };
}

visitor! {
    /// Reads a tree.
    Visitor
}

visitor! {
    /// Rewrites a tree in place.
    VisitorMut, mut
}
