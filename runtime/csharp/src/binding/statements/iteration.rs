//! How a collection gives its elements, to `foreach` and to a spread.

use claret_il::Access;

use super::*;
use crate::binding::conversions::span_element;

/// The parts of a [`ForEach`] that depend only on its collection.
pub struct Iteration {
    pub source: Expr,
    pub enumerator: Option<Enumerator>,
    pub element: LocalId,
}

/// The names by which a collection is walked.
struct Protocol {
    get_enumerator: &'static str,
    move_next: &'static str,
    interface: &'static str,
    is_await: bool,
}

impl Protocol {
    fn group(&self, collection: Expr, methods: Vec<MethodRef>, span: Span) -> MethodGroup {
        MethodGroup::new(
            GroupReceiver::Value(collection),
            Ident { name: self.get_enumerator.into(), span },
            methods,
            span,
        )
    }
}

const SYNCHRONOUS: Protocol = Protocol {
    get_enumerator: "GetEnumerator",
    move_next: "MoveNext",
    interface: "System.Collections.Generic.IEnumerable",
    is_await: false,
};

const ASYNCHRONOUS: Protocol = Protocol {
    get_enumerator: "GetAsyncEnumerator",
    move_next: "MoveNextAsync",
    interface: "System.Collections.Generic.IAsyncEnumerable",
    is_await: true,
};

/// Where a collection's method for getting an enumerator is.
enum Enumerable {
    /// Among these methods of its own.
    Instance(Vec<MethodRef>),
    Interface(Type),
    Extension,
    /// It implements the interface for several element types.
    Ambiguous,
}

impl<'a> Binder<'a> {
    /// Reports a value that is no collection.
    pub fn bind_iteration(&mut self, collection: Expr, is_await: bool, span: Span) -> Option<Iteration> {
        if is_error(&collection.ty) {
            return None;
        }
        let collection = self.as_walked(collection);
        if let (false, Some(element)) = (is_await, indexed_element(&collection.ty)) {
            return Some(Iteration { element: self.temporary(element, span), source: collection, enumerator: None });
        }
        let protocol = if is_await { &ASYNCHRONOUS } else { &SYNCHRONOUS };
        let source = match self.find_enumerable(&collection.ty, protocol, span) {
            Some(Enumerable::Instance(methods)) => {
                self.call_group(protocol.group(collection, methods, span), Vec::new(), false, span)
            }
            Some(Enumerable::Extension) => {
                self.call_group(protocol.group(collection, Vec::new(), span), Vec::new(), true, span)
            }
            Some(Enumerable::Interface(interface)) => {
                let receiver = self.convert(collection.into(), &interface);
                self.call_method(receiver, protocol.get_enumerator, Vec::new(), span)
            }
            unfit => {
                self.report_not_enumerable(&collection.ty, unfit.is_some(), is_await, span);
                return None;
            }
        };

        let enumerator = self.bind_enumerator(&source.ty, protocol, span)?;
        Some(Iteration {
            source,
            element: self.temporary(enumerator.current.ty.clone(), span),
            enumerator: Some(enumerator),
        })
    }

    /// The type of a collection's elements, as collection expressions and `params` see it: extensions do not count.
    pub fn element_type_of(&mut self, ty: &Type) -> Option<Type> {
        if let Some(element) = indexed_element(ty) {
            return Some(element);
        }
        let span = Span::default();
        let enumerator = match self.find_enumerable(ty, &SYNCHRONOUS, span)? {
            Enumerable::Instance(methods) => {
                self.try_call_group(SYNCHRONOUS.group(stand_in(ty.clone(), span), methods, span), Vec::new(), false)
            }
            Enumerable::Interface(interface) => {
                self.try_call_method(stand_in(interface, span), SYNCHRONOUS.get_enumerator, Vec::new(), span, false)
            }
            Enumerable::Extension | Enumerable::Ambiguous => None,
        }?;
        Some(self.try_member_value(enumerator, "Current", span)?.ty)
    }

    /// A `T?` is walked as its `T`, and an inline array as a span.
    fn as_walked(&mut self, collection: Expr) -> Expr {
        if let Some(value) = collection.ty.nullable_value().cloned() {
            return collection.converted(Conversion::Unwrap, value);
        }
        let Some(element) = self.inline_array_element(&collection.ty) else { return collection };
        let span_type = if self.is_writable_variable(&collection) { core::SPAN } else { core::READ_ONLY_SPAN };
        let span = collection.span;
        Expr::new(ExprKind::InlineArraySpan(Box::new(collection)), Type::generic(span_type, [element]), span)
    }

    fn find_enumerable(&mut self, ty: &Type, protocol: &Protocol, span: Span) -> Option<Enumerable> {
        let is_among = |binder: &mut Self, methods: Vec<MethodRef>| {
            let is_extension = methods.is_empty();
            binder
                .try_call_group(protocol.group(stand_in(ty.clone(), span), methods, span), Vec::new(), is_extension)
                .is_some()
        };
        let own = self.enumerator_getters(ty, protocol);
        if !own.is_empty() && is_among(self, own.clone()) {
            return Some(Enumerable::Instance(own));
        }
        let generic = self.symbols.core_type_id(protocol.interface, 1);
        let mut interfaces = generic.map(|id| self.scope.instantiations_of(ty, id)).unwrap_or_default();
        if interfaces.is_empty() && !protocol.is_await {
            interfaces = self.scope.instantiations_of(ty, core::IENUMERABLE);
        }
        match interfaces.pop() {
            Some(only) if interfaces.is_empty() => Some(Enumerable::Interface(only)),
            Some(_) => Some(Enumerable::Ambiguous),
            None => is_among(self, Vec::new()).then_some(Enumerable::Extension),
        }
    }

    /// The methods of a type that may give its enumerator. Only those of a stream may have optional parameters. If the
    /// nearest is not public, the type has none.
    fn enumerator_getters(&self, ty: &Type, protocol: &Protocol) -> Vec<MethodRef> {
        let Lookup::Methods(mut methods) =
            self.scope.lookup_member(ty, protocol.get_enumerator, LookupOptions::default())
        else {
            return Vec::new();
        };
        methods.retain(|method| protocol.is_await || self.symbols.method_def(method.id).params.is_empty());
        if methods.first().is_some_and(|nearest| self.symbols.method_def(nearest.id).access != Access::Public) {
            methods.clear();
        }
        methods
    }

    fn report_not_enumerable(&mut self, ty: &Type, is_ambiguous: bool, is_await: bool, span: Span) {
        let fits_other_loop =
            self.find_enumerable(ty, if is_await { &SYNCHRONOUS } else { &ASYNCHRONOUS }, span).is_some();
        let (code, reason) = match (is_await, is_ambiguous, fits_other_loop) {
            (false, true, _) => (1640, "it is a collection of several element types; cast it to one of them"),
            (true, true, _) => (8413, "it is a stream of several element types; cast it to one of them"),
            (false, _, true) => (8414, "it is an asynchronous stream; write 'await foreach'"),
            (true, _, true) => (8415, "it is not an asynchronous stream; write 'foreach' with no 'await'"),
            (false, ..) => (1579, "it has no public 'GetEnumerator'"),
            (true, ..) => (8411, "it has no public 'GetAsyncEnumerator'"),
        };
        self.error(code, span, format!("'{}' cannot be walked through: {reason}", self.display(ty)));
    }

    fn bind_enumerator(&mut self, ty: &Type, protocol: &Protocol, span: Span) -> Option<Enumerator> {
        if is_error(ty) {
            return None;
        }
        let local = self.temporary(ty.clone(), span);
        let enumerator = self.local_expr(local, span);
        let current = self.try_member_value(enumerator.clone(), "Current", span);
        let step = self.try_call_method(enumerator, protocol.move_next, Vec::new(), span, false);
        let move_next = step.map(|step| if protocol.is_await { self.await_value(step, span) } else { step });
        match (current, move_next) {
            (_, Some(move_next)) if is_error(&move_next.ty) => None,
            (Some(current @ Expr { kind: ExprKind::Property(_), .. }), Some(move_next))
                if move_next.ty == Type::BOOL =>
            {
                Some(Enumerator {
                    local,
                    move_next,
                    current,
                    dispose: self.dispose_enumerator(local, protocol.is_await, span),
                })
            }
            _ => {
                let message = format!(
                    "the enumerator '{}' needs a public '{}' and 'Current'",
                    self.display(ty),
                    protocol.move_next
                );
                self.error(if protocol.is_await { 8412 } else { 202 }, span, message);
                None
            }
        }
    }

    fn dispose_enumerator(&mut self, local: LocalId, is_await: bool, span: Span) -> Option<Stmt> {
        let enumerator = self.local_expr(local, span);
        let may_derive = !self.symbols.is_sealed(&enumerator.ty) && !self.scope.is_ref_struct(&enumerator.ty);
        self.dispose(local, is_await, span).or_else(|| {
            // The object may be disposable although its static type is not.
            (may_derive && !is_await).then(|| {
                let disposable = Type::plain(core::IDISPOSABLE);
                let object = self.convert(enumerator.into(), &Type::OBJECT);
                let tested = Expr::new(ExprKind::As(Box::new(object)), disposable.clone(), span);
                self.if_not_null(
                    tested,
                    |binder, value| binder.call_core(&disposable, Some(value), "Dispose", Vec::new(), span),
                    None,
                )
                .into()
            })
        })
    }
}

/// The element type of what is walked by index.
fn indexed_element(ty: &Type) -> Option<Type> {
    match ty {
        Type::Array(element, _) => Some(Type::clone(element)),
        Type::Named(core::STRING, _) => Some(Type::CHAR),
        _ => span_element(ty).cloned(),
    }
}

/// Stands for any value of a type, in questions about its members.
fn stand_in(ty: Type, span: Span) -> Expr {
    Expr::new(ExprKind::Default, ty, span)
}
