//! Interpolated strings, and their conversions to handlers and to `FormattableString`.

use claret_il::Utf16;

use super::calls::{CallKind, CallSite, Demands};
use super::conversions::ConversionKind;
use super::operators::constant_text;
use super::*;

impl<'a> Binder<'a> {
    pub(super) fn bind_interpolated(&mut self, parts: &'a [syntax::InterpolatedPart], span: Span) -> Operand<'a> {
        let bind = |part: &'a syntax::InterpolatedPart| match part {
            syntax::InterpolatedPart::Text(text) => InterpolatedPart::Text(text.clone()),
            syntax::InterpolatedPart::Hole { value, alignment, format } => {
                let value = self.bind_hole(value);
                let alignment = alignment.as_ref().and_then(|alignment| self.bind_constant(alignment, &Type::I32));
                let alignment = if let Some(Constant::Integer(width)) = alignment { Some(width as i32) } else { None };
                InterpolatedPart::Hole { value, alignment, format: format.clone() }
            }
        };
        let parts: Vec<InterpolatedPart> = parts.iter().map(bind).collect();
        let texts = parts.iter().map(|part| match part {
            InterpolatedPart::Text(text) => Some(&text[..]),
            InterpolatedPart::Hole { value, alignment: None, format: None } => constant_text(value),
            InterpolatedPart::Hole { .. } => None,
        });
        let constant =
            texts.collect::<Option<Vec<_>>>().and_then(|texts| self.string_constant(&texts, span).constant().cloned());
        Operand::Interpolated { parts, constant, span }
    }

    fn bind_hole(&mut self, value: &'a syntax::Expr) -> Expr {
        match self.bind_operand(value) {
            operand @ (Operand::Null(_) | Operand::Default(_)) => self.convert(operand, &Type::STRING),
            operand if operand.ty().is_none_or(|ty| *ty == Type::VOID) => self.convert(operand, &Type::OBJECT),
            operand => self.natural(operand),
        }
    }

    pub(super) fn interpolated_string(
        &mut self,
        mut parts: Vec<InterpolatedPart>,
        constant: Option<Constant>,
        span: Span,
    ) -> Expr {
        let characters = Type::generic(core::READ_ONLY_SPAN, [Type::CHAR]);
        for part in &mut parts {
            if let InterpolatedPart::Hole { value, .. } = part
                && self.scope.is_ref_struct(&value.ty)
            {
                let held = std::mem::replace(value, error_expr(span)).into();
                *value = if self.converts(&held, &characters) {
                    self.convert(held, &characters)
                } else {
                    self.fail(
                        9244,
                        held.span(),
                        format!("the ref struct '{}' cannot be formatted", self.describe(&held)),
                    )
                };
            }
        }
        Expr::new(constant.map_or(ExprKind::Interpolated(parts), ExprKind::Constant), Type::STRING, span)
    }

    pub(super) fn classify_interpolated(&self, to: &Type) -> Option<ConversionKind> {
        if self.symbols.is_named(to, "System.IFormattable") || self.symbols.is_named(to, "System.FormattableString") {
            return Some(ConversionKind::Formattable);
        }
        self.symbols.is_string_handler(to).then_some(ConversionKind::Handler)
    }

    /// `FormattableStringFactory.Create("{0,5:x}", new object[] { .. })`
    pub(super) fn convert_to_formattable(&mut self, parts: Vec<InterpolatedPart>, to: &Type, span: Span) -> Expr {
        let (mut composite, mut values): (Vec<u16>, _) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                InterpolatedPart::Text(text) => {
                    let is_brace = |unit: u16| unit == u16::from(b'{') || unit == u16::from(b'}');
                    composite.extend(
                        text.iter().flat_map(|&unit| std::iter::repeat_n(unit, 1 + usize::from(is_brace(unit)))),
                    );
                }
                InterpolatedPart::Hole { value, alignment, format } => {
                    let alignment = alignment.map_or_else(String::new, |width| format!(",{width}"));
                    composite.extend(
                        format!("{{{}{alignment}{}", values.len(), if format.is_some() { ":" } else { "" })
                            .encode_utf16(),
                    );
                    composite.extend(format.iter().flat_map(|format| format.iter()).chain(&[b'}'.into()]));
                    values.push(self.convert(value.into(), &Type::OBJECT));
                }
            }
        }
        let factory = self.core_type("System.Runtime.CompilerServices.FormattableStringFactory", &[], span);
        let values = vec![text_expr(composite.into(), span), array_of(Type::OBJECT, values, span)];
        let created = self.call_core(&factory, None, "Create", values, span);
        self.convert_value(created, to, false)
    }

    /// Makes a handler and appends each part to it, for as long as its constructor and methods ask for more.
    pub(super) fn convert_to_handler(
        &mut self,
        parts: Vec<InterpolatedPart>,
        ty: &Type,
        extra: Vec<Arg<'a>>,
        span: Span,
    ) -> Expr {
        let lengths = parts
            .iter()
            .filter_map(|part| if let InterpolatedPart::Text(text) = part { Some(text.len()) } else { None });
        let counts = [lengths.clone().sum(), parts.len() - lengths.count()]
            .map(|count| Arg::from(Expr::int(count as i32, span)));
        let mut args: Vec<Arg> = counts.into_iter().chain(extra).collect();
        let candidates: Vec<_> = self.constructors_by_access(ty, Some(ty), true);
        let is_wanted = self.temporary(Type::BOOL, span);
        args.push(Arg { ref_kind: RefKind::Out, ..self.local_expr(is_wanted, span).into() });
        let mut condition = Some(self.local_expr(is_wanted, span));
        let resolved = self.resolve(candidates.clone(), &args, Demands::default()).or_else(|_| {
            (_, condition) = (args.pop(), None);
            self.resolve(candidates, &args, Demands::default())
        });
        let creation = match resolved {
            Ok(chosen) => self.build_construction(&chosen, ty.clone(), args, span),
            Err(failure) => {
                return self.report_unresolved(
                    failure,
                    args,
                    &CallSite { kind: CallKind::Constructor, name: self.display(ty).into(), span },
                );
            }
        };
        self.initialize(creation, |binder, handler| {
            let appends: Vec<Expr> =
                parts.into_iter().map(|part| binder.append_part(handler.clone(), part, span)).collect();
            let can_stop = appends.iter().any(|append| append.ty == Type::BOOL);
            if can_stop && appends.iter().any(|append| append.ty == Type::VOID) {
                return vec![binder.fail(8942, span, "a handler's methods must all return 'bool', or all 'void'")];
            }
            match condition {
                _ if can_stop => condition
                    .into_iter()
                    .chain(appends)
                    .reduce(|all, next| logical(true, all, next))
                    .into_iter()
                    .collect(),
                Some(condition) => vec![logical(true, condition, sequence(appends, Expr::boolean(true, span)))],
                None => appends,
            }
        })
    }

    fn append_part(&mut self, handler: Expr, part: InterpolatedPart, span: Span) -> Expr {
        let (value, alignment, format) = match part {
            InterpolatedPart::Text(text) => {
                return self.call_method(handler, "AppendLiteral", vec![text_expr(text, span).into()], span);
            }
            InterpolatedPart::Hole { value, alignment, format } => (value, alignment, format),
        };
        let span = value.span;
        let named = |name: &str, value: Expr| Arg { name: Some(Ident { name: name.into(), span }), ..value.into() };
        let alignment = alignment.map(|width| named("alignment", Expr::int(width, span)));
        let args = [value.into()]
            .into_iter()
            .chain(alignment)
            .chain(format.map(|format| named("format", text_expr(format, span))));
        self.call_method(handler, "AppendFormatted", args.collect(), span)
    }
}

fn text_expr(text: Utf16, span: Span) -> Expr {
    Expr::new(ExprKind::Constant(Constant::String(text)), Type::STRING, span)
}
