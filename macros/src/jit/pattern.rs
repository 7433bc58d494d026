//! The twin of `match` on a scalar: its arms are tested in turn.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{ExprMatch, Pat, RangeLimits, Result};

use super::control::alternatives;
use super::{Code, Twin, unsupported};

impl Twin<'_> {
    pub(super) fn matching(&mut self, source: &ExprMatch) -> Result<Code> {
        let subject = self.operand(&source.expr)?;
        let mut arms = Vec::new();
        for arm in &source.arms {
            let outer = self.variables.len();
            let mut test = self.test(&arm.pat, true)?;
            if let Some((_, guard)) = &arm.guard {
                test.extend(self.jump_unless(guard, &quote!(__otherwise))?);
            }
            arms.push((test, self.expression(&arm.body)?));
            self.variables.truncate(outer);
        }
        let with_subject = |code| quote!({ let __subject = #subject; #code });
        Ok(match alternatives(arms) {
            Code::Value(code) => Code::Value(with_subject(code)),
            Code::Diverging(code) => Code::Diverging(with_subject(code)),
        })
    }

    /// Statements that go to `__otherwise` unless `__subject` matches.
    fn test(&mut self, pattern: &Pat, can_bind: bool) -> Result<TokenStream> {
        Ok(match pattern {
            Pat::Wild(_) => quote!(),
            Pat::Paren(inner) => self.test(&inner.pat, can_bind)?,
            Pat::Lit(_) | Pat::Path(_) => self.comparison(quote!(Equal), pattern),
            Pat::Ident(name) if name.ident.to_string().starts_with(char::is_uppercase) => {
                self.comparison(quote!(Equal), pattern)
            }
            Pat::Ident(name) if can_bind => {
                let inner = name.subpat.as_ref().map(|(_, inner)| self.test(inner, false)).transpose()?;
                let name = self.bind(&Pat::Ident(syn::PatIdent { subpat: None, ..name.clone() }), false)?;
                quote!(#inner let #name = __builder.copy(__subject);)
            }
            Pat::Range(range) => {
                let below =
                    if matches!(range.limits, RangeLimits::Closed(_)) { quote!(LessOrEqual) } else { quote!(Less) };
                let low = range.start.as_ref().map(|start| self.comparison(quote!(GreaterOrEqual), start));
                let high = range.end.as_ref().map(|end| self.comparison(below, end));
                quote!(#low #high)
            }
            Pat::Or(choice) => {
                let tests = choice.cases.iter().map(|case| self.test(case, false)).collect::<Result<Vec<_>>>()?;
                quote!({
                    let __matched = __builder.label();
                    #({
                        let __otherwise = __builder.label();
                        #tests
                        __builder.jump(__matched);
                        __builder.place(__otherwise);
                    })*
                    __builder.jump(__otherwise);
                    __builder.place(__matched);
                })
            }
            _ => return Err(unsupported(pattern, "this pattern")),
        })
    }

    fn comparison(&self, operator: TokenStream, value: &impl ToTokens) -> TokenStream {
        let value = self.constant(value);
        quote!({
            let __bound = #value;
            let __condition = __builder.compare(__claret::Binary::#operator, __subject, __bound);
            __builder.jump_unless(__condition, __otherwise);
        })
    }
}
