//! The twins of expressions that branch: `if`, `&&`, `||`, loops and early exits.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{BinOp, Block, Expr, ExprBinary, ExprForLoop, ExprIf, Ident, Label, Lifetime, RangeLimits, Result};

use super::{Code, Twin, unsupported};

/// A loop that is being translated, with the twin's names for its labels and its result.
#[derive(Clone)]
pub struct Loop {
    name: Option<Lifetime>,
    next: Ident,
    exit: Ident,
    result: Ident,
    is_left: bool,
}

impl Twin<'_> {
    pub(super) fn control(&mut self, expression: &Expr) -> Result<Code> {
        match expression {
            Expr::Block(block) if block.label.is_none() => self.block(&block.block),
            Expr::If(conditional) => self.conditional(conditional),
            Expr::Match(matching) => self.matching(matching),
            Expr::Loop(source) => self.repeat(&source.label, None, &source.body),
            Expr::While(source) => self.repeat(&source.label, Some(&source.cond), &source.body),
            Expr::ForLoop(source) => self.count(source),
            Expr::Return(exit) => {
                let value = self.optional(exit.expr.as_deref())?;
                let code = self.returning(value);
                Ok(Code::Diverging(quote!({ #code })))
            }
            Expr::Break(exit) => {
                let value = self.optional(exit.expr.as_deref())?;
                let target = self.enclosing_loop(exit.label.as_ref(), expression)?;
                target.is_left = true;
                let (assignment, exit) = (value.assigned_to(&target.result), &target.exit);
                Ok(Code::Diverging(quote!({ #assignment __builder.jump(#exit); })))
            }
            Expr::Continue(again) => {
                let next = &self.enclosing_loop(again.label.as_ref(), expression)?.next;
                Ok(Code::Diverging(quote!(__builder.jump(#next))))
            }
            Expr::Macro(_) => Err(unsupported(expression, "a macro")),
            Expr::Closure(_) => Err(unsupported(expression, "a closure")),
            Expr::Reference(_) => Err(unsupported(expression, "a reference, except as an argument")),
            Expr::Try(question) => Err(unsupported(question.question_token, "`?`")),
            Expr::Lit(_) => Err(unsupported(expression, "text")),
            _ => Err(unsupported(expression, "this expression")),
        }
    }

    fn optional(&mut self, expression: Option<&Expr>) -> Result<Code> {
        expression.map_or_else(|| Ok(Code::unit(quote!())), |expression| self.expression(expression))
    }

    fn enclosing_loop(&mut self, name: Option<&Lifetime>, exit: &Expr) -> Result<&mut Loop> {
        let found = self.loops.iter_mut().rev().find(|open| name.is_none() || open.name.as_ref() == name);
        found.ok_or_else(|| unsupported(exit, "an exit from anything but a loop"))
    }

    /// Statements that go to a label unless the condition holds.
    pub(super) fn jump_unless(&mut self, condition: &Expr, label: &impl quote::ToTokens) -> Result<TokenStream> {
        let condition = self.operand(condition)?;
        Ok(quote!({ let __condition = #condition; __builder.jump_unless(__condition, #label); }))
    }

    fn conditional(&mut self, conditional: &ExprIf) -> Result<Code> {
        let test = self.jump_unless(&conditional.cond, &quote!(__otherwise))?;
        let then = self.block(&conditional.then_branch)?;
        let otherwise = self.optional(conditional.else_branch.as_ref().map(|(_, branch)| &**branch))?;
        Ok(alternatives(vec![(test, then), (quote!(), otherwise)]))
    }

    pub(super) fn short_circuit(&mut self, binary: &ExprBinary) -> Result<Code> {
        let test = self.jump_unless(&binary.left, &quote!(__otherwise))?;
        let right = self.expression(&binary.right)?;
        let (then, otherwise) = match binary.op {
            BinOp::And(_) => (right, Code::Value(self.constant(&false))),
            _ => (Code::Value(self.constant(&true)), right),
        };
        Ok(alternatives(vec![(test, then), (quote!(), otherwise)]))
    }

    /// `loop` and `while`.
    fn repeat(&mut self, label: &Option<Label>, condition: Option<&Expr>, body: &Block) -> Result<Code> {
        let Loop { next, exit, .. } = self.open_loop(label, condition.is_some());
        let test = condition.map(|condition| self.jump_unless(condition, &exit)).transpose()?;
        let body = self.block(body)?.statement();
        Ok(self.close_loop(condition.is_some(), quote!(__builder.place(#next); #test #body __builder.jump(#next);)))
    }

    /// `for` over a range. The counter never passes the last value, so it cannot overflow.
    fn count(&mut self, source: &ExprForLoop) -> Result<Code> {
        let Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), limits, .. }) = &*source.expr else {
            return Err(unsupported(&source.expr, "a `for` over anything but `a..b` or `a..=b`"));
        };
        let (start, end) = (self.operand(start)?, self.operand(end)?);
        let is_inclusive = matches!(limits, RangeLimits::Closed(_));
        let Loop { next, exit, .. } = self.open_loop(&source.label, true);
        let outer = self.variables.len();
        let name = self.bind(&source.pat, false)?;
        let body = self.block(&source.body)?.statement();
        self.variables.truncate(outer);
        let code = quote! {
            __builder.count(__start, __end, #is_inclusive, #next, #exit, |__builder, #name| { #body });
        };
        let code = self.close_loop(true, code).operand();
        Ok(Code::Value(quote!({ let (__start, __end) = (#start, #end); #code })))
    }

    fn open_loop(&mut self, label: &Option<Label>, is_left: bool) -> Loop {
        let [next, exit, result] = ["next", "exit", "result"].map(|part| format_ident!("__{part}{}", self.loops.len()));
        let open = Loop { name: label.as_ref().map(|label| label.name.clone()), next, exit, result, is_left };
        self.loops.push(open.clone());
        open
    }

    fn close_loop(&mut self, yields_unit: bool, statements: TokenStream) -> Code {
        let Loop { next, exit, result, is_left, .. } = self.loops.pop().expect("an open loop");
        let labels = quote!(let (#next, #exit) = (__builder.label(), __builder.label()););
        if !is_left {
            return Code::Diverging(quote!({ #labels #statements }));
        }
        let ty = if yields_unit { quote!(()) } else { quote!(_) };
        Code::Value(quote!({
            #labels
            let #result = __builder.variable::<#ty>();
            #statements
            __builder.place(#exit);
            #result
        }))
    }
}

/// Takes the first alternative whose test does not go to `__otherwise`.
pub(super) fn alternatives(alternatives: Vec<(TokenStream, Code)>) -> Code {
    let diverges = alternatives.iter().all(|(_, code)| code.diverges());
    let branches = alternatives.into_iter().map(|(test, code)| {
        let assignment = code.assigned_to(&quote!(__chosen));
        quote!({
            let __otherwise = __builder.label();
            #test
            #assignment
            __builder.jump(__joined);
            __builder.place(__otherwise);
        })
    });
    let statements = quote!(let __joined = __builder.label(); #(#branches)* __builder.place(__joined););
    match diverges {
        true => Code::Diverging(quote!({ #statements })),
        false => Code::Value(quote!({ let __chosen = __builder.variable(); #statements __chosen })),
    }
}
