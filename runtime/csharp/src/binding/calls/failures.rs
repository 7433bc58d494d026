//! Says why overload resolution failed, by the candidate that came closest.

use super::*;
use crate::symbols::nearest_name;

/// What was called, for messages.
pub struct CallSite {
    pub kind: CallKind,
    pub name: Name,
    /// The name, or the type after `new`.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallKind {
    Method,
    Constructor,
    Delegate,
    Indexer,
}

impl Mismatch {
    /// The lower, the closer the candidate came.
    pub fn distance(&self) -> u8 {
        match self {
            Mismatch::Staticness => 0,
            Mismatch::Constraint(_) => 1,
            Mismatch::Result => 2,
            Mismatch::Argument(..) => 3,
            Mismatch::Inference => 4,
            Mismatch::NamedOutOfPlace(_) => 5,
            Mismatch::NamedTwice(_) => 6,
            Mismatch::NoSuchName(_) => 7,
            Mismatch::Missing(_) | Mismatch::TooMany => 8,
            Mismatch::Arity => 9,
        }
    }
}

impl<'a> Binder<'a> {
    pub fn display_candidate(&self, candidate: &Candidate) -> String {
        match candidate.target {
            Target::Member(member) => self.scope.display_definition(member),
            Target::Local(id) => self.functions[id.index()].name.to_string(),
        }
    }

    /// Reports a call that did not resolve, and gives what stands for it.
    pub fn report_unresolved(&mut self, failure: Unresolved<'a>, mut args: Vec<Arg<'a>>, site: &CallSite) -> Expr {
        if !args.iter().any(|arg| arg.value.is_error()) {
            match failure {
                Unresolved::Ambiguous(pair) => {
                    let [first, second] = pair.map(|candidate| self.display_candidate(&candidate));
                    self.error(121, site.span, format!("this call is ambiguous between '{first}' and '{second}'"));
                }
                Unresolved::Mismatches(mismatches) => self.report_closest(mismatches, &mut args, site),
            }
        }
        self.failed_call(args, site.span)
    }

    /// Stands for a call that has been reported. Its `out` variables are still declared.
    pub fn failed_call(&mut self, args: Vec<Arg<'a>>, span: Span) -> Expr {
        Expr::new(ExprKind::Error(args.into_iter().map(|arg| self.recover(arg.value)).collect()), ERROR_TYPE, span)
    }

    fn report_closest(&mut self, mismatches: Vec<(Candidate<'a>, Mismatch)>, args: &mut [Arg<'a>], site: &CallSite) {
        let is_only = mismatches.len() == 1;
        let progress =
            |mismatch: &Mismatch| if let Mismatch::Argument(index, ..) = mismatch { usize::MAX - index } else { 0 };
        let closest = mismatches.into_iter().min_by_key(|(_, mismatch)| (mismatch.distance(), progress(mismatch)));
        let Some((candidate, mismatch)) = closest else { return self.report_argument_count(args.len(), site) };
        let callee = self.display_candidate(&candidate);
        let receivers = usize::from(candidate.extends.is_some());
        let (code, span, message) = match mismatch {
            Mismatch::Staticness => {
                let Target::Member(member) = candidate.target else { return };
                return self.report_staticness(member, site.span);
            }
            Mismatch::Constraint(violation) => (violation.code, site.span, violation.message),
            Mismatch::Result => (407, site.span, format!("'{callee}' has the wrong return type")),
            Mismatch::Argument(0, ty, _) if receivers == 1 => {
                let (wanted, given) = (self.display(&ty), self.describe(&args[0].value));
                (
                    1929,
                    args[0].value.span(),
                    format!("'{given}' has no member '{}', and the extension '{callee}' needs a '{wanted}'", site.name),
                )
            }
            Mismatch::Argument(index, ty, ref_kind) => {
                return self.report_argument(&mut args[index], index + 1, &ty, ref_kind);
            }
            Mismatch::Inference if args.iter().any(|arg| self.report_lambda_errors(&arg.value)) => return,
            Mismatch::Inference => {
                (411, site.span, format!("the type arguments of '{callee}' cannot be inferred; write them out"))
            }
            Mismatch::NamedOutOfPlace(index) | Mismatch::NamedTwice(index) | Mismatch::NoSuchName(index) => {
                return self.report_name(&mismatch, &args[..=index], &candidate, site);
            }
            Mismatch::Missing(position) if is_only => {
                (7036, site.span, format!("'{callee}' needs an argument for '{}'", candidate.params[position].name))
            }
            Mismatch::Missing(_) | Mismatch::TooMany => {
                return self.report_argument_count(args.len() - receivers, site);
            }
            Mismatch::Arity if candidate.generics.is_empty() => {
                (308, site.span, format!("'{callee}' is not generic, and takes no type arguments"))
            }
            Mismatch::Arity => {
                (305, site.span, format!("'{callee}' takes {} type arguments", candidate.generics.len()))
            }
        };
        self.error(code, span, message);
    }

    /// Reports the name of the last of `args`.
    fn report_name(&mut self, mismatch: &Mismatch, args: &[Arg], candidate: &Candidate, site: &CallSite) {
        let mut names = args.iter().rev().filter_map(|arg| arg.name.as_ref());
        let Some(Ident { name, span }) = names.next() else { return };
        let (code, message) = match mismatch {
            Mismatch::NamedOutOfPlace(_) => {
                (8323, format!("'{name}' is out of place, so no unnamed argument can follow it"))
            }
            Mismatch::NamedTwice(_) => (
                if names.any(|earlier| earlier.name == *name) { 1740 } else { 1744 },
                format!("'{name}' already has an argument"),
            ),
            _ => {
                let code = if site.kind == CallKind::Delegate { 1746 } else { 1739 };
                (code, format!("'{}' has no parameter named '{name}'", self.display_candidate(candidate)))
            }
        };
        let near = nearest_name(name, candidate.params.iter().map(|param| &param.name));
        let help =
            near.filter(|_| matches!(mismatch, Mismatch::NoSuchName(_))).map(|near| format!("did you mean '{near}'?"));
        self.diagnostics.push(Diagnostic { help, ..Diagnostic::error(code, *span, message) });
    }

    fn report_argument_count(&mut self, count: usize, CallSite { kind, name, span }: &CallSite) {
        let arguments = if count == 1 { "1 argument".to_owned() } else { format!("{count} arguments") };
        match kind {
            CallKind::Constructor => {
                self.error(1729, *span, format!("'{name}' has no constructor that takes {arguments}"))
            }
            CallKind::Delegate => self.error(1593, *span, format!("the delegate '{name}' does not take {arguments}")),
            CallKind::Method | CallKind::Indexer => {
                self.error(1501, *span, format!("no overload of '{name}' takes {arguments}"))
            }
        }
    }

    fn report_argument(&mut self, arg: &mut Arg<'a>, number: usize, ty: &Type, ref_kind: RefKind) {
        let span = arg.value.span();
        let keyword = |kind: RefKind| match kind {
            RefKind::Out => "out",
            RefKind::In => "in",
            _ => "ref",
        };
        let is_compatible = arg.ref_kind == ref_kind
            || matches!(ref_kind, RefKind::In | RefKind::RefReadonly) && arg.ref_kind != RefKind::Out;
        if !is_compatible && matches!(ref_kind, RefKind::Ref | RefKind::Out) {
            return self.error(1620, span, format!("argument {number} must be passed with '{}'", keyword(ref_kind)));
        }
        if !is_compatible {
            return self.error(
                1615,
                span,
                format!("argument {number} cannot be passed with '{}'", keyword(arg.ref_kind)),
            );
        }
        let has_own_reason = match &arg.value {
            Operand::Lambda(..) => true,
            Operand::Collection(..) => self.collection_element_type(ty).is_some(),
            _ => false,
        };
        if has_own_reason {
            let operand = std::mem::replace(&mut arg.value, Operand::Null(span));
            arg.value = self.report_no_conversion(operand, ty, false).into();
            return;
        }
        let (given, wanted) = (self.describe(&arg.value), self.display(ty));
        self.error(1503, span, format!("argument {number} is '{given}', which does not convert to '{wanted}'"));
    }
}
