//! Array creation, array initializers and `stackalloc`.

use super::*;

/// The elements of a rectangular initializer in row-major order, and the length of each dimension.
struct Layout<'a> {
    lengths: Vec<Option<usize>>,
    elements: Vec<Operand<'a>>,
}

impl<'a> Binder<'a> {
    pub fn bind_new_array(
        &mut self,
        ty: &syntax::TypeSyntax,
        sizes: &'a [syntax::Expr],
        initializer: Option<&'a syntax::Expr>,
        span: Span,
    ) -> Expr {
        let ty = self.bind_type(ty);
        let lengths: Vec<Expr> = sizes.iter().map(|size| self.bind_length(size, 248)).collect();
        let Type::Array(_, rank) = ty else { return error_expr(span) };
        match initializer {
            Some(initializer) => {
                let known = if lengths.is_empty() {
                    vec![None; rank.into()]
                } else {
                    lengths.iter().map(|length| self.constant_length(length)).collect()
                };
                let layout = self.lay_out(initializer, known);
                self.build_array(layout, ty, span)
            }
            None if lengths.len() == usize::from(rank) => {
                Expr::new(ExprKind::NewArray { lengths, elements: Vec::new() }, ty, span)
            }
            None => self.fail(1586, span, "an array needs its lengths or an initializer"),
        }
    }

    fn bind_length(&mut self, size: &'a syntax::Expr, code_if_negative: u16) -> Expr {
        let operand = self.bind_operand(size);
        match self.convert_to_size(operand) {
            length if matches!(length.constant(), Some(Constant::Integer(..0))) => {
                self.fail(code_if_negative, size.span, "a length cannot be negative")
            }
            length => length,
        }
    }

    fn constant_length(&mut self, length: &Expr) -> Option<usize> {
        if let Some(Constant::Integer(length)) = length.constant() {
            return usize::try_from(*length).ok();
        }
        if !is_error(&length.ty) {
            self.error(150, length.span, "with an initializer, a length must be constant");
        }
        None
    }

    /// `T[] a = { .. }`
    pub fn bind_array_initializer(&mut self, initializer: &'a syntax::Expr, ty: &Type) -> Expr {
        match ty {
            Type::Array(_, rank) => {
                let layout = self.lay_out(initializer, vec![None; usize::from(*rank)]);
                self.build_array(layout, ty.clone(), initializer.span)
            }
            _ if is_error(ty) => error_expr(initializer.span),
            _ => self.fail(
                622,
                initializer.span,
                format!("only an array takes an array initializer, and '{}' is none", self.display(ty)),
            ),
        }
    }

    pub fn bind_implicit_array(&mut self, rank: u8, initializer: &'a syntax::Expr, span: Span) -> Expr {
        let layout = self.lay_out(initializer, vec![None; rank.into()]);
        let element = self.element_type_among(&layout.elements, span);
        let ty = Type::Array(element.into(), rank);
        self.scope.check_type(&ty, span, &mut self.diagnostics);
        self.build_array(layout, ty, span)
    }

    fn element_type_among(&mut self, elements: &[Operand<'a>], span: Span) -> Type {
        let best = self.best_common_type(&elements.iter().collect::<Vec<_>>()).filter(|ty| *ty != Type::VOID);
        best.unwrap_or_else(|| self.fail(826, span, "no type is best for all the elements of this array").ty)
    }

    fn lay_out(&mut self, initializer: &'a syntax::Expr, lengths: Vec<Option<usize>>) -> Layout<'a> {
        let mut layout = Layout { lengths, elements: Vec::new() };
        self.add_to_layout(initializer, 0, &mut layout);
        layout
    }

    fn add_to_layout(&mut self, item: &'a syntax::Expr, dimension: usize, layout: &mut Layout<'a>) {
        match (&item.kind, layout.lengths.get_mut(dimension)) {
            (_, None) => layout.elements.push(self.bind_operand(item)),
            (syntax::ExprKind::ArrayInitializer(items), Some(length)) => {
                let wanted = *length.get_or_insert(items.len());
                if wanted != items.len() {
                    self.error(847, item.span, format!("this initializer must have {wanted} element(s)"));
                }
                items.iter().for_each(|item| with_stack(|| self.add_to_layout(item, dimension + 1, layout)));
            }
            _ => self.error(846, item.span, "a nested array initializer is needed here"),
        }
    }

    fn build_array(&mut self, Layout { lengths, elements }: Layout<'a>, ty: Type, span: Span) -> Expr {
        let Type::Array(element, _) = &ty else { return error_expr(span) };
        let lengths = lengths.into_iter().map(|length| Expr::int(length.unwrap_or(0) as i32, span)).collect();
        let elements = elements.into_iter().map(|operand| self.convert(operand, element)).collect();
        Expr::new(ExprKind::NewArray { lengths, elements }, ty, span)
    }

    pub fn bind_stackalloc(
        &mut self,
        element: Option<&syntax::TypeSyntax>,
        size: Option<&'a syntax::Expr>,
        items: Option<&'a [syntax::Expr]>,
        span: Span,
    ) -> Expr {
        let operands: Vec<Operand> = items.unwrap_or_default().iter().map(|item| self.bind_operand(item)).collect();
        let element = match element {
            Some(element) => self.bind_type(element),
            None => self.element_type_among(&operands, span),
        };
        if !is_error(&element) && !self.scope.is_unmanaged(&element) {
            return self.fail(
                208,
                span,
                format!("'stackalloc' cannot hold '{}', which has references", self.display(&element)),
            );
        }
        if self.context.within.intersects(Within::CATCH | Within::FINALLY) {
            return self.fail(255, span, "'stackalloc' cannot stand in a 'catch' or 'finally'");
        }
        let length = match size {
            Some(size) => self.bind_length(size, 247),
            None if items.is_none() => return self.fail(1586, span, "'stackalloc' needs a length or an initializer"),
            None => Expr::int(operands.len() as i32, span),
        };
        let length = self.convert(length.into(), &Type::I32);
        if let Some(wanted) =
            items.and_then(|_| self.constant_length(&length)).filter(|wanted| *wanted != operands.len())
        {
            return self.fail(847, span, format!("this initializer must have {wanted} element(s)"));
        }
        let elements = operands.into_iter().map(|operand| self.convert(operand, &element)).collect();
        Expr::new(
            ExprKind::StackAlloc { length: Box::new(length), elements },
            Type::generic(core::SPAN, [element]),
            span,
        )
    }
}
