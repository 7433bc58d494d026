//! Query expressions, translated clause by clause into the calls that the language defines them as.
//!
//! ```csharp
//! from a in xs let b = F(a) where b > 0 select a + b
//! // becomes
//! xs.Select(a => new { a, b = F(a) }).Where(t => t.b > 0).Select(t => t.a + t.b)
//! ```
//!
//! The clauses keep their own text: each lambda lists the range variables, and how to reach them from its parameters.

use super::Parser;
use super::lambdas::untyped_parameter;
use crate::source::Span;
use crate::syntax::token::{TokenKind, Word};
use crate::syntax::{
    AnonymousMember, Argument, Body, BodyKind, Expr, ExprKind, Ident, Lambda, Modifiers, RangeVariable, SimpleName,
};

/// Each variable lies one property deeper for every later one, so the cost of a query grows with the cube of this.
const MAX_RANGE_VARIABLES: usize = 64;

/// The range variables that one element of a sequence carries, oldest first. One variable is the element itself;
/// with more, the element is a pair of the element that holds the older ones and the newest.
type Element<'a> = &'a [Ident];

/// A query as far as it has been read.
struct Query {
    source: Expr,
    variables: Vec<Ident>,
    /// Whether `source` is still the collection that was written, with no call applied.
    is_bare: bool,
}

impl Parser<'_> {
    pub(super) fn query(&mut self) -> Expr {
        let was_in_query = std::mem::replace(&mut self.in_query, true);
        self.bump();
        let (variable, mut source) = self.range_declaration();
        let mut variables = vec![variable];
        loop {
            source = self.query_body(Query { source, variables, is_bare: true });
            if !self.eat_word(Word::Into) {
                self.in_query = was_in_query;
                return source;
            }
            variables = vec![self.identifier()];
        }
    }

    /// `T x in collection`
    fn range_declaration(&mut self) -> (Ident, Expr) {
        let ty = (self.peek(1) != TokenKind::In).then(|| self.ty());
        let variable = self.identifier();
        self.expect(TokenKind::In);
        let collection = self.expression();
        match ty {
            Some(ty) => {
                let ident = Ident { name: "Cast".into(), span: ty.span };
                (variable, self.call(collection, SimpleName { ident, type_args: vec![ty] }, Vec::new()))
            }
            None => (variable, collection),
        }
    }

    fn query_body(&mut self, mut query: Query) -> Expr {
        loop {
            let (clause, keyword) = (self.word(), self.span());
            let (method, args) = match clause {
                _ if self.eat_word(Word::Select) => return self.select_clause(query, keyword),
                _ if self.eat_word(Word::Group) => return self.group_clause(query, keyword),
                _ if self.eat_word(Word::OrderBy) => {
                    query = self.orderby_clause(query, keyword);
                    continue;
                }
                _ if self.eat_word(Word::Where) => ("Where", vec![lambda(&[&query.variables], self.expression())]),
                _ if self.eat_word(Word::Let) => ("Select", vec![self.let_selector(&mut query)]),
                _ if self.eat_word(Word::From) || self.eat_word(Word::Join) => {
                    let (method, mut args, added) = self.second_source(&query, clause);
                    let is_last = self.eat_word(Word::Select);
                    args.push(self.result_selector(&mut query, added, is_last));
                    if is_last {
                        return self.call_named(query.source, method, keyword, args);
                    }
                    (method, args)
                }
                _ => {
                    self.missing(742, "`select` or `group` to end the query");
                    return query.source;
                }
            };
            query = Query { source: self.call_named(query.source, method, keyword, args), is_bare: false, ..query };
        }
    }

    fn let_selector(&mut self, query: &mut Query) -> Expr {
        let name = self.name_before_value();
        let selector = lambda(&[&query.variables], pair(&query.variables, &name, self.expression()));
        self.declare_range_variable(query, name);
        selector
    }

    /// Combines the elements of two sources: into the value of a final `select`, or else into a pair.
    fn result_selector(&mut self, query: &mut Query, added: Ident, is_last: bool) -> Expr {
        let newest = std::slice::from_ref(&added);
        let result = if is_last { self.expression() } else { pair(&query.variables, &added, element_value(newest)) };
        let selector = lambda(&[&query.variables, newest], result);
        self.declare_range_variable(query, added);
        selector
    }

    /// Reads a `from` or `join` clause: its method, all arguments but the result selector, and its new variable.
    fn second_source(&mut self, query: &Query, clause: Word) -> (&'static str, Vec<Expr>, Ident) {
        let (variable, collection) = self.range_declaration();
        if clause == Word::From {
            return ("SelectMany", vec![lambda(&[&query.variables], collection)], variable);
        }
        self.expect_word(Word::On, 743);
        let outer_key = lambda(&[&query.variables], self.expression());
        self.expect_word(Word::Equals, 744);
        let inner_key = lambda(&[std::slice::from_ref(&variable)], self.expression());
        let args = vec![collection, outer_key, inner_key];
        if self.eat_word(Word::Into) { ("GroupJoin", args, self.identifier()) } else { ("Join", args, variable) }
    }

    fn orderby_clause(&mut self, mut query: Query, keyword: Span) -> Query {
        let mut methods = ["OrderBy", "OrderByDescending"];
        loop {
            let key = lambda(&[&query.variables], self.expression());
            let is_descending = !self.eat_word(Word::Ascending) && self.eat_word(Word::Descending);
            query.source = self.call_named(query.source, methods[usize::from(is_descending)], keyword, vec![key]);
            methods = ["ThenBy", "ThenByDescending"];
            if !self.eat(TokenKind::Comma) {
                return Query { is_bare: false, ..query };
            }
        }
    }

    fn select_clause(&mut self, query: Query, keyword: Span) -> Expr {
        let value = self.expression();
        if !query.is_bare && is_identity(&query.variables, &value) {
            return query.source;
        }
        self.call_named(query.source, "Select", keyword, vec![lambda(&[&query.variables], value)])
    }

    fn group_clause(&mut self, query: Query, keyword: Span) -> Expr {
        let value = self.expression();
        self.expect_word(Word::By, 745);
        let mut args = vec![lambda(&[&query.variables], self.expression())];
        if !is_identity(&query.variables, &value) {
            args.push(lambda(&[&query.variables], value));
        }
        self.call_named(query.source, "GroupBy", keyword, args)
    }

    fn declare_range_variable(&mut self, query: &mut Query, variable: Ident) {
        if query.variables.iter().any(|older| older.name == variable.name) {
            self.error(1930, variable.span, format!("this query already has a variable `{}`", variable.name));
        } else if query.variables.len() == MAX_RANGE_VARIABLES {
            self.error(8078, variable.span, format!("a query has at most {MAX_RANGE_VARIABLES} variables at a time"));
        } else {
            query.variables.push(variable);
        }
    }

    fn expect_word(&mut self, word: Word, code: u16) {
        if !self.eat_word(word) {
            self.missing(code, &format!("`{}`", word.text()));
        }
    }

    fn call_named(&mut self, receiver: Expr, method: &str, keyword: Span, args: Vec<Expr>) -> Expr {
        self.call(receiver, Ident { name: method.into(), span: keyword }.into(), args)
    }

    fn call(&mut self, receiver: Expr, name: SimpleName, args: Vec<Expr>) -> Expr {
        // One level for the member, and one for its invocation.
        self.deepen();
        self.deepen();
        let start = receiver.span;
        let callee = Box::new(self.finish(start, ExprKind::Member { receiver: Box::new(receiver), name }));
        self.finish(start, ExprKind::Invocation { callee, args: args.into_iter().map(Argument::from).collect() })
    }
}

fn is_identity(element: Element, value: &Expr) -> bool {
    matches!((element, value.as_identifier()), ([only], Some(used)) if only.name == used.name)
}

/// A name that source cannot spell, for the parameter or property that holds an element. It is distinct in each query.
fn element_name(element: Element) -> Ident {
    let span = element.last().map_or_else(Span::default, |newest| newest.span);
    Ident { name: format!("<>h__TransparentIdentifier{}_{}", element.len(), span.start).into(), span }
}

fn element_value(element: Element) -> Expr {
    let name = element_name(element);
    Expr { span: name.span, kind: ExprKind::Name(name.into()) }
}

/// `new { <element>, name = value }`
fn pair(element: Element, name: &Ident, value: Expr) -> Expr {
    let span = value.span;
    let older = AnonymousMember { name: Some(element_name(element)), value: element_value(element) };
    Expr { kind: ExprKind::NewAnonymous(vec![older, AnonymousMember { name: Some(name.clone()), value }]), span }
}

/// A lambda with a parameter for each element.
fn lambda(elements: &[Element], value: Expr) -> Expr {
    let span = value.span;
    let lambda = Lambda {
        is_anonymous_method: false,
        attributes: Vec::new(),
        modifiers: Modifiers::empty(),
        return_type: None,
        parameters: Some(elements.iter().map(|element| untyped_parameter(element_name(element))).collect()),
        body: Body { kind: BodyKind::Expr(value), has_yield: false },
        range_variables: elements.iter().flat_map(|element| range_variables(element)).collect(),
    };
    Expr { kind: ExprKind::Lambda(Box::new(lambda)), span }
}

fn range_variables(element: Element) -> Vec<RangeVariable> {
    let property = |receiver: Expr, name: Ident| Expr {
        span: receiver.span,
        kind: ExprKind::Member { receiver: Box::new(receiver), name: name.into() },
    };
    let mut holder = element_value(element);
    let mut variables = Vec::new();
    for (index, name) in element.iter().enumerate().skip(1).rev() {
        variables.push(RangeVariable { name: name.clone(), access: property(holder.clone(), name.clone()) });
        holder = property(holder, element_name(&element[..index]));
    }
    variables.extend(element.first().map(|oldest| RangeVariable { name: oldest.clone(), access: holder }));
    variables
}
