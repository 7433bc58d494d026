//! A whole file: using directives, top-level statements and namespaces.

use super::types::TypeContext;
use super::{Function, Parser};
use crate::diagnostic::Diagnostic;
use crate::syntax::token::{TokenKind::*, Word};
use crate::syntax::{
    Block, Body, BodyKind, CompilationUnit, NamespaceBody, NamespaceDecl, Stmt, TopLevel, UsingDirective,
};

/// What a run of declarations stands in.
#[derive(Clone, Copy, PartialEq)]
enum Container {
    File,
    BracedNamespace,
    FileScopedNamespace,
}

impl Parser<'_> {
    pub(super) fn compilation_unit(&mut self) -> CompilationUnit {
        let mut unit = CompilationUnit {
            defines: std::mem::take(&mut self.lexed.defines),
            warnings: std::mem::take(&mut self.lexed.warnings),
            ..CompilationUnit::default()
        };
        let mut statements: Vec<Stmt> = Vec::new();
        self.function.is_async = true;
        while !self.is(EndOfFile) {
            let has_declarations = declares_anything(&unit.body);
            let is_first = !has_declarations && statements.is_empty();
            if self.is_at_global_attributes() {
                if !is_first {
                    self.error(1730, self.span(), "assembly attributes come before all but the using directives");
                }
                unit.attributes.extend(self.attribute_list());
            } else if self.kind().is_closer() {
                self.syntax_error(1022, self.span(), format!("this {} closes nothing", self.describe()));
                self.skip();
            } else if !self.declaration(&mut unit.body, Container::File, is_first) {
                let statement = self.statement_or_skip();
                if has_declarations {
                    self.syntax_error(8803, statement.span, "top-level statements come before namespaces and types");
                }
                statements.push(statement);
            }
        }
        unit.top_level = self.top_level(statements);
        unit.span = self.reporter.span(0, self.text.len() as u32);
        unit
    }

    fn top_level(&self, statements: Vec<Stmt>) -> Option<TopLevel> {
        let span = statements.first()?.span.to(statements.last()?.span);
        let Function { has_yield, has_await, returns_value, .. } = self.function;
        let body = Body { kind: BodyKind::Block(Block { statements, span }), has_yield };
        Some(TopLevel { body, has_await, returns_value })
    }

    fn is_at_global_attributes(&self) -> bool {
        let target = self.token_at(self.at + 1);
        self.is(OpenBracket)
            && self.peek(2) == Colon
            && matches!(&self.text[target.start as usize..target.end as usize], "assembly" | "module")
    }

    /// Parses a using directive, namespace or type, if one starts here.
    fn declaration(&mut self, body: &mut NamespaceBody, container: Container, is_first: bool) -> bool {
        let top_level = std::mem::take(&mut self.function);
        let start = self.at;
        if self.is_at_using_directive() {
            let using = self.using_directive();
            if !is_first {
                self.error(1529, using.span, "using directives come before everything else in a file or namespace");
            } else if using.is_global && container != Container::File {
                self.error(8914, using.span, "a global using directive cannot stand in a namespace");
            } else if using.is_global && body.usings.last().is_some_and(|last| !last.is_global) {
                self.error(8915, using.span, "global using directives come before the others");
            }
            body.usings.push(using);
        } else if self.is(Extern) && self.token_at(self.at + 1).word == Word::Alias && self.peek(3) == Semicolon {
            self.reporter.add(Diagnostic::unsupported(self.span(), "`extern alias`"));
            self.at += 4;
        } else if self.kind_at(self.after_modifiers(self.after_attributes(self.at))) == Namespace {
            body.namespaces.push(self.nested(|parser| parser.namespace(container, is_first)));
        } else if self.is_at_type_declaration() {
            body.types.push(self.nested(Self::type_declaration));
        }
        self.function = top_level;
        self.at > start
    }

    fn is_at_using_directive(&mut self) -> bool {
        if !self.is(Using) {
            return self.word() == Word::Global && self.peek(1) == Using;
        }
        // A using statement has parentheses, and a using declaration has a type, a name and a value.
        let name = self.scan_type(self.at + 1, TypeContext::Declaration);
        self.peek(1) != OpenParen
            && !name.is_some_and(|name| self.is_identifier_at(name) && self.kind_at(name + 1) == Assign)
    }

    fn using_directive(&mut self) -> UsingDirective {
        let start = self.span();
        let is_global = self.eat_word(Word::Global);
        self.bump();
        let is_static = self.eat(Static);
        let alias = self.is_at_named_value().then(|| self.name_before_value());
        let target = if alias.is_some() || is_static { self.ty() } else { self.qualified_name() };
        self.expect(Semicolon);
        UsingDirective { is_global, is_static, alias, target, span: self.since(start) }
    }

    fn namespace(&mut self, container: Container, is_first: bool) -> NamespaceDecl {
        let start = self.span();
        if !self.is(Namespace) {
            self.error(1671, start, "a namespace has no attributes or modifiers");
            self.attributes();
            self.modifiers();
        }
        self.bump();
        let mut name = vec![self.identifier()];
        while self.eat(Dot) {
            name.push(self.identifier());
            self.deepen();
        }
        let is_file_scoped = self.eat(Semicolon);
        match (container, is_file_scoped) {
            (Container::FileScopedNamespace, true) => {
                self.error(8954, start, "a file has at most one `namespace Name;`")
            }
            (Container::FileScopedNamespace, false) | (Container::BracedNamespace, true) => {
                self.error(8955, start, "a file cannot have both `namespace Name;` and namespaces with braces");
            }
            (Container::File, true) if !is_first => {
                self.error(8956, start, "`namespace Name;` comes before all code in its file")
            }
            _ => {}
        }
        let body = if is_file_scoped {
            self.namespace_body(Container::FileScopedNamespace)
        } else {
            self.expect(OpenBrace);
            let body = self.namespace_body(Container::BracedNamespace);
            self.expect(CloseBrace);
            self.eat(Semicolon);
            body
        };
        NamespaceDecl { name, body, span: self.since(start) }
    }

    fn namespace_body(&mut self, container: Container) -> NamespaceBody {
        let mut body = NamespaceBody::default();
        self.until_closing_brace(|parser| {
            let is_first = !declares_anything(&body);
            if !parser.declaration(&mut body, container, is_first) {
                parser.syntax_error(116, parser.span(), "a namespace holds only types; put this code in a class");
                parser.member("");
            }
        });
        body
    }
}

fn declares_anything(body: &NamespaceBody) -> bool {
    !body.types.is_empty() || !body.namespaces.is_empty()
}
