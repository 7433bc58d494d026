//! Collection expressions. A `params` argument is one too.

use claret_il::AttributeValue;

use super::*;
use crate::binding::calls::attribute_strings;
use crate::binding::conversions::span_element;
use crate::symbols::CONSTRUCTOR;

/// How a type is made from elements.
enum Recipe {
    Array,
    /// A read-only interface, which no cast may turn into something that can be changed.
    ReadOnly,
    Span,
    /// `List<T>`, or a mutable interface of it.
    List,
    /// The method that `[CollectionBuilder]` names, if it exists.
    Builder(Option<MethodRef>),
    /// A constructor with no arguments, then `Add`.
    Adding,
}

impl<'a> Binder<'a> {
    pub fn bind_collection(&mut self, elements: &'a [syntax::CollectionElement], span: Span) -> Operand<'a> {
        let bind = |element: &'a syntax::CollectionElement| {
            if !element.is_spread {
                return CollectionElement::Item(self.bind_operand(&element.value));
            }
            let (items, span) = (self.bind_value(&element.value), element.value.span);
            match self.element_type_of(&items.ty) {
                Some(ty) if !is_error(&items.ty) => CollectionElement::Spread(items, ty),
                _ if is_error(&items.ty) => CollectionElement::Item(items.into()),
                _ => {
                    let message =
                        format!("'{}' cannot be spread: it has no public 'GetEnumerator'", self.display(&items.ty));
                    CollectionElement::Item(self.fail(9212, span, message).into())
                }
            }
        };
        Operand::Collection(elements.iter().map(bind).collect(), span)
    }

    /// The type of the elements that make a collection of this type, if a collection expression can be one.
    pub fn collection_element_type(&mut self, ty: &Type) -> Option<Type> {
        self.recipe_for(strip_nullable(ty)).map(|(_, element)| element)
    }

    fn recipe_for(&mut self, ty: &Type) -> Option<(Recipe, Type)> {
        let recipe = match ty {
            Type::Array(element, rank) => return (*rank == 1).then(|| (Recipe::Array, Type::clone(element))),
            Type::Named(core::SPAN | core::READ_ONLY_SPAN, _) => Recipe::Span,
            Type::Named(core::LIST | core::ILIST_OF | core::ICOLLECTION_OF, _) => Recipe::List,
            Type::Named(id, _) if core::ARRAY_INTERFACES.contains(id) => Recipe::ReadOnly,
            _ => {
                let builder = ty.id().and_then(|id| {
                    self.symbols.find_attribute(
                        &self.symbols.type_def(id).attributes,
                        "System.Runtime.CompilerServices.CollectionBuilderAttribute",
                    )
                });
                if builder.is_none() && (self.symbols.is_interface(ty) || !self.is_enumerable(ty)) {
                    return None;
                }
                let element = self.element_type_of(ty)?;
                return Some((
                    builder.map_or(Recipe::Adding, |builder| {
                        Recipe::Builder(self.builder_method(&builder.arguments, ty, &element))
                    }),
                    element,
                ));
            }
        };
        Some((recipe, ty.args().first()?.clone()))
    }

    fn builder_method(&self, attribute: &[AttributeValue], ty: &Type, element: &Type) -> Option<MethodRef> {
        let Some(AttributeValue::Type(builder)) = attribute.first() else { return None };
        let elements = Type::generic(core::READ_ONLY_SPAN, [element.clone()]);
        let methods = self.symbols.declared_methods(builder, &attribute_strings(attribute).pop()?).into_iter();
        methods.map(|method| MethodRef { method_args: ty.args().clone(), ..method }).find(|method| {
            let def = self.symbols.method_def(method.id);
            def.is_static()
                && def.generics.len() == ty.args().len()
                && self.scope.is_accessible(MemberId::Method(method.id), None)
                && self.delegate_inputs(method) == [(elements.clone(), RefKind::Value)]
                && self.scope.is_subtype(&self.symbols.return_type(method), ty)
        })
    }

    pub fn collection_fits(&mut self, elements: &[CollectionElement<'a>], to: &Type) -> bool {
        let (ty, span) = (strip_nullable(to), Span::default());
        let Some((recipe, wanted)) = self.recipe_for(ty) else { return false };
        if matches!(recipe, Recipe::Adding) {
            let can_add = matches!(self.scope.lookup_member(ty, "Add", LookupOptions::default()), Lookup::Methods(_))
                || !self.scope.lookup_extensions("Add").is_empty();
            if !(elements.is_empty() || can_add)
                || self.attempt(|binder| binder.construct(ty.clone(), Vec::new(), span)).is_none()
            {
                return false;
            }
        }
        elements.iter().all(|element| match element {
            CollectionElement::Item(item) => with_stack(|| self.converts(item, &wanted)),
            CollectionElement::Spread(_, ty) => self.type_converts(ty, &wanted),
        })
    }

    /// Makes a collection of these elements, and reports whatever does not fit.
    pub fn convert_collection(&mut self, elements: Vec<CollectionElement<'a>>, to: &Type, span: Span) -> Expr {
        let ty = strip_nullable(to);
        let Some((recipe, element)) = self.recipe_for(ty) else {
            return if is_error(to) {
                error_expr(span)
            } else {
                self.fail(9174, span, format!("a collection expression cannot make a '{}'", self.display(to)))
            };
        };
        let collection = match recipe {
            Recipe::Array => self.array_from(elements, element, span),
            Recipe::ReadOnly if elements.is_empty() => self.array_from(elements, element, span),
            Recipe::ReadOnly => {
                let array = self.array_from(elements, element, span);
                self.call_generic(&Type::plain(core::ARRAY), "AsReadOnly", ty.args(), vec![array], span)
            }
            Recipe::Span => self.span_from(elements, ty, span),
            Recipe::List => self.list_from(elements, element, span),
            Recipe::Builder(None) => self.fail(
                9187,
                span,
                format!(
                    "the method that builds '{}' does not exist, or does not take a span of its elements",
                    self.display(ty)
                ),
            ),
            Recipe::Builder(Some(method)) => {
                let elements = self.span_from(elements, &Type::generic(core::READ_ONLY_SPAN, [element]), span);
                self.call(Receiver::None, method, vec![elements], span)
            }
            Recipe::Adding => match self.attempt(|binder| binder.construct(ty.clone(), Vec::new(), span)) {
                None => self.fail(
                    9214,
                    span,
                    format!(
                        "a collection expression needs '{}' to have a constructor that takes no arguments",
                        self.display(ty)
                    ),
                ),
                Some(empty) => self.add_all(empty, elements, |binder, collection, item| {
                    let span = item.span();
                    let item =
                        if binder.converts(&item, &element) { item } else { binder.convert(item, &element).into() };
                    binder.call_method(collection, "Add", vec![item.into()], span)
                }),
            },
        };
        self.convert_value(collection, to, false)
    }

    /// The converted elements if their number is known, which it is without spreads.
    fn fixed_elements(
        &mut self,
        elements: Vec<CollectionElement<'a>>,
        ty: &Type,
    ) -> Result<Vec<Expr>, Vec<CollectionElement<'a>>> {
        if elements.iter().any(|element| matches!(element, CollectionElement::Spread(..))) {
            return Err(elements);
        }
        let items = elements
            .into_iter()
            .filter_map(|element| if let CollectionElement::Item(item) = element { Some(item) } else { None });
        Ok(items.map(|item| self.convert(item, ty)).collect())
    }

    fn array_from(&mut self, elements: Vec<CollectionElement<'a>>, element: Type, span: Span) -> Expr {
        match self.fixed_elements(elements, &element) {
            Ok(none) if none.is_empty() => {
                self.call_generic(&Type::plain(core::ARRAY), "Empty", &[element], none, span)
            }
            Ok(items) => array_of(element, items, span),
            Err(elements) => self.with_count(elements, &element, span, |binder, elements, count| match count {
                Some(count) => binder.fill_array(elements, &element, count),
                None => {
                    let list = binder.fill_list(elements, &element, None, span);
                    binder.call_core(&list.ty.clone(), Some(list), "ToArray", Vec::new(), span)
                }
            }),
        }
    }

    fn span_from(&mut self, elements: Vec<CollectionElement<'a>>, ty: &Type, span: Span) -> Expr {
        let element = span_element(ty).cloned().unwrap_or(ERROR_TYPE);
        match self.fixed_elements(elements, &element) {
            Ok(items) => Expr::new(ExprKind::SpanOf(items), ty.clone(), span),
            Err(elements) => {
                let array = self.array_from(elements, element, span);
                self.convert_value(array, ty, false)
            }
        }
    }

    fn list_from(&mut self, elements: Vec<CollectionElement<'a>>, element: Type, span: Span) -> Expr {
        self.with_count(elements, &element, span, |binder, elements, count| {
            let capacity = count.filter(|_| !elements.is_empty());
            binder.fill_list(elements, &element, capacity, span)
        })
    }

    fn fill_list(
        &mut self,
        elements: Vec<CollectionElement<'a>>,
        element: &Type,
        capacity: Option<Expr>,
        span: Span,
    ) -> Expr {
        let ty = Type::generic(core::LIST, [element.clone()]);
        let list = self.call_core(&ty, None, CONSTRUCTOR, capacity.into_iter().collect(), span);
        self.add_all(list, elements, |binder, list, item| {
            let item = binder.convert(item, element);
            if is_error(&item.ty) { item } else { binder.call_core(&ty, Some(list), "Add", vec![item], span) }
        })
    }
}
