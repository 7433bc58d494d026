//! Statements.

use super::Parser;
use super::operators::Precedence;
use crate::syntax::token::{TokenKind, TokenKind::*, Word};
use crate::syntax::{
    self, Block, CatchClause, ExprKind, ForEachVariable, IfBranch, LocalDeclaration, LocalFunction, Modifiers,
    Resource, Stmt, StmtKind, SwitchLabel, SwitchSection,
};

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Block {
        let start = self.span();
        let mut statements = Vec::new();
        if !self.is(OpenBrace) {
            self.expect(OpenBrace);
            return Block { statements, span: self.gap() };
        }
        let outer = (std::mem::take(&mut self.in_query), std::mem::take(&mut self.awaits_colon));
        self.bump();
        while !matches!(self.kind(), CloseBrace | EndOfFile) && !self.is_at_missing_brace() {
            statements.push(self.statement_or_skip());
        }
        statements.shrink_to_fit();
        (self.in_query, self.awaits_colon) = outer;
        self.expect(CloseBrace);
        Block { statements, span: self.since(start) }
    }

    /// Whether a member starts here, in a file that lacks a `}`: this is the likely place for it.
    fn is_at_missing_brace(&self) -> bool {
        self.lexed.has_unclosed_brace
            && matches!(self.kind(), Public | Private | Protected | Internal | Class | Struct | Interface | Enum)
    }

    /// Parses a statement, and consumes at least one token.
    pub(super) fn statement_or_skip(&mut self) -> Stmt {
        let start = self.at;
        let statement = self.statement();
        if self.at == start {
            self.skip();
        }
        statement
    }

    fn statement(&mut self) -> Stmt {
        let start = self.span();
        let kind = self.nested(Self::statement_kind);
        Stmt { kind, span: self.since(start) }
    }

    /// The body of an `if`, a loop or the like.
    fn embedded_statement(&mut self) -> Stmt {
        let statement = self.statement();
        if let StmtKind::Local(_)
        | StmtKind::Const(_)
        | StmtKind::UsingLocal { .. }
        | StmtKind::LocalFunction(_)
        | StmtKind::Labeled { .. } = statement.kind
        {
            self.error(1023, statement.span, "a declaration or a label cannot be a body by itself; put it in braces");
        }
        statement
    }

    fn body(&mut self) -> Box<Stmt> {
        Box::new(self.embedded_statement())
    }

    fn statement_kind(&mut self) -> StmtKind {
        match self.kind() {
            OpenBrace => StmtKind::Block(self.block()),
            Checked | Unchecked | Unsafe if self.peek(1) == OpenBrace => self.keyword_statement(false),
            Semicolon | If | Else | Switch | While | Do | For | ForEach | Try | Catch | Finally | Lock | Using
            | Fixed => self.keyword_statement(false),
            Break | Continue | Goto | Return | Throw => self.jump(),
            Identifier if self.word() == Word::Yield && matches!(self.peek(1), Return | Break) => self.jump(),
            Identifier if self.word() == Word::Await && matches!(self.peek(1), ForEach | Using) => {
                self.bump();
                self.function.has_await = true;
                self.keyword_statement(true)
            }
            Identifier if self.peek(1) == Colon => {
                let label = self.identifier();
                self.bump();
                StmtKind::Labeled { label, statement: Box::new(self.statement()) }
            }
            kind => {
                let head = self.after_attributes(self.at);
                let has_attributes = head > self.at && self.kind_at(head).starts_expression();
                let has_modifiers = kind != New && self.after_modifiers(head) > head;
                if has_attributes || has_modifiers || self.is_at_local_declaration() {
                    return self.local_declaration_statement();
                }
                let expr = self.expression();
                self.expect(Semicolon);
                StmtKind::Expr(expr)
            }
        }
    }

    fn keyword_statement(&mut self, is_await: bool) -> StmtKind {
        let (keyword, start) = (self.kind(), self.bump());
        match keyword {
            If => self.if_statement(),
            Switch => self.switch_statement(),
            While => StmtKind::While { condition: Box::new(self.parenthesized_expression()), body: self.body() },
            Do => {
                let body = self.body();
                self.expect(While);
                let condition = Box::new(self.parenthesized_expression());
                self.expect(Semicolon);
                StmtKind::Do { body, condition }
            }
            For => self.for_statement(),
            ForEach => self.foreach_statement(is_await),
            Try => self.try_statement(),
            Checked | Unchecked => StmtKind::Checked { is_checked: keyword == Checked, body: self.block() },
            Lock => StmtKind::Lock { target: Box::new(self.parenthesized_expression()), body: self.body() },
            Using => self.using_statement(is_await),
            Semicolon => StmtKind::Empty,
            _ => {
                match keyword {
                    Unsafe => self.report_unsafe(227, start, "`unsafe` blocks"),
                    Fixed => self.report_unsafe(214, start, "`fixed` statements"),
                    Else => self.syntax_error(8641, start, "this `else` follows no `if`"),
                    _ => self.syntax_error(1003, start, format!("this `{}` follows no `try`", keyword.text())),
                }
                if self.is(OpenParen) {
                    self.skip();
                }
                StmtKind::Empty
            }
        }
    }

    fn jump(&mut self) -> StmtKind {
        let is_yield = self.eat_word(Word::Yield);
        self.function.has_yield |= is_yield;
        let keyword = self.kind();
        self.bump();
        let kind = match keyword {
            Break if is_yield => StmtKind::YieldBreak,
            Return if is_yield => {
                if self.is(Semicolon) {
                    self.missing(1627, "a value to yield");
                }
                StmtKind::YieldReturn(self.expression())
            }
            Break => StmtKind::Break,
            Continue => StmtKind::Continue,
            Goto if self.eat(Case) => StmtKind::GotoCase(self.expression()),
            Goto if self.eat(Default) => StmtKind::GotoDefault,
            Goto => StmtKind::Goto(self.identifier()),
            _ => {
                let value = (!matches!(self.kind(), Semicolon | CloseBrace)).then(|| self.expression());
                self.function.returns_value |= keyword == Return && value.is_some();
                if keyword == Return { StmtKind::Return(value) } else { StmtKind::Throw(value) }
            }
        };
        self.expect(Semicolon);
        kind
    }

    fn local_declaration_statement(&mut self) -> StmtKind {
        let attributes = self.attributes();
        let start = self.span();
        let modifiers = self.modifiers();
        let is_scoped = self.is_at_scoped() && self.eat_word(Word::Scoped);
        let return_type = self.return_type();
        if self.is_identifier() && matches!(self.peek(1), OpenParen | Less) {
            self.restrict_modifiers(modifiers, Modifiers::STATIC | Modifiers::ASYNC | Modifiers::EXTERN, start);
            let name = self.identifier();
            let method = self.method(modifiers, return_type, None, name);
            return StmtKind::LocalFunction(Box::new(LocalFunction { attributes, modifiers, method }));
        }
        self.restrict_modifiers(modifiers, Modifiers::CONST, start);
        if let Some(attribute) = attributes.first() {
            self.error(7014, attribute.span, "a local variable cannot have attributes");
        }
        let variables = self.variables();
        self.expect(Semicolon);
        let declaration =
            Box::new(LocalDeclaration { is_scoped, modifier: return_type.modifier, ty: return_type.ty, variables });
        if modifiers.contains(Modifiers::CONST) { StmtKind::Const(declaration) } else { StmtKind::Local(declaration) }
    }

    fn local_declaration(&mut self) -> LocalDeclaration {
        let is_scoped = self.is_at_scoped() && self.eat_word(Word::Scoped);
        let syntax::ReturnType { modifier, ty } = self.return_type();
        LocalDeclaration { is_scoped, modifier, ty, variables: self.variables() }
    }

    fn if_statement(&mut self) -> StmtKind {
        let mut branches = Vec::with_capacity(1);
        loop {
            branches.push(IfBranch { condition: self.parenthesized_expression(), body: self.embedded_statement() });
            let has_else = self.eat(Else);
            if !(has_else && self.eat(If)) {
                return StmtKind::If { branches, otherwise: has_else.then(|| self.body()) };
            }
        }
    }

    fn switch_statement(&mut self) -> StmtKind {
        if !self.is(OpenParen) {
            self.syntax_error(8515, self.span(), "the value of a `switch` statement goes in parentheses");
        }
        let operand = Box::new(self.expression());
        let mut sections = Vec::new();
        self.expect(OpenBrace);
        self.until_closing_brace(|parser| sections.push(parser.switch_section()));
        self.expect(CloseBrace);
        StmtKind::Switch { operand, sections }
    }

    fn is_at_switch_label(&self) -> bool {
        self.is(Case) || self.is(Default) && self.peek(1) != OpenParen
    }

    fn switch_section(&mut self) -> SwitchSection {
        let mut section = SwitchSection { labels: Vec::with_capacity(1), statements: Vec::new() };
        if !self.is_at_switch_label() {
            self.missing(1513, "`case`, `default` or `}`");
        }
        while self.is_at_switch_label() {
            let (is_case, start) = (self.is(Case), self.bump());
            self.awaits_colon = true;
            let pattern = is_case.then(|| self.pattern(Precedence::Conditional));
            let guard = (is_case && self.eat_word(Word::When)).then(|| self.expression());
            self.awaits_colon = false;
            self.expect(Colon);
            section.labels.push(SwitchLabel { pattern, guard, span: self.since(start) });
        }
        while !self.is_at_switch_label() && !matches!(self.kind(), CloseBrace | EndOfFile) {
            section.statements.push(self.statement_or_skip());
        }
        section
    }

    fn for_statement(&mut self) -> StmtKind {
        self.expect(OpenParen);
        let start = self.span();
        let initializers = if self.is_at_local_declaration() {
            vec![Stmt { kind: StmtKind::Local(Box::new(self.local_declaration())), span: self.since(start) }]
        } else {
            let expressions = self.expressions_before(Semicolon).into_iter();
            expressions.map(|expr| Stmt { span: expr.span, kind: StmtKind::Expr(expr) }).collect()
        };
        self.expect(Semicolon);
        let condition = (!self.is(Semicolon)).then(|| self.expression());
        self.expect(Semicolon);
        let iterators = self.expressions_before(CloseParen);
        self.expect(CloseParen);
        StmtKind::For(Box::new(syntax::For { initializers, condition, iterators, body: self.embedded_statement() }))
    }

    fn expressions_before(&mut self, end: TokenKind) -> Vec<syntax::Expr> {
        if self.is(end) { Vec::new() } else { self.separated(Self::expression) }
    }

    fn foreach_statement(&mut self, is_await: bool) -> StmtKind {
        self.expect(OpenParen);
        let variable = if self.is_at_local_declaration() {
            let is_scoped = self.is_at_scoped() && self.eat_word(Word::Scoped);
            let syntax::ReturnType { modifier, ty } = self.return_type();
            ForEachVariable::Single { is_scoped, modifier, ty, name: self.identifier() }
        } else {
            let target = self.expression();
            if !matches!(target.kind, ExprKind::Tuple(_) | ExprKind::Declaration { .. }) {
                self.syntax_error(
                    230,
                    target.span,
                    "`foreach` declares its variable with a type, or `var`, and a name",
                );
            }
            ForEachVariable::Deconstruction(target)
        };
        if !self.eat(In) {
            self.missing(1515, "`in`");
        }
        let collection = self.expression();
        self.expect(CloseParen);
        StmtKind::ForEach(Box::new(syntax::ForEach { is_await, variable, collection, body: self.embedded_statement() }))
    }

    fn try_statement(&mut self) -> StmtKind {
        let body = self.block();
        let mut catches = Vec::new();
        while self.is(Catch) {
            let start = self.bump();
            let (mut ty, mut name) = (None, None);
            if self.eat(OpenParen) {
                ty = Some(self.ty());
                name = self.is_identifier().then(|| self.identifier());
                self.expect(CloseParen);
            }
            let filter = self.eat_word(Word::When).then(|| self.parenthesized_expression());
            catches.push(CatchClause { ty, name, filter, body: self.block(), span: self.since(start) });
        }
        let finally = self.eat(Finally).then(|| self.block());
        if catches.is_empty() && finally.is_none() {
            self.missing(1524, "`catch` or `finally`");
        }
        StmtKind::Try { body, catches, finally }
    }

    fn using_statement(&mut self, is_await: bool) -> StmtKind {
        if !self.is(OpenParen) || self.scan_typed_name(self.at).is_some() {
            let declaration = Box::new(self.local_declaration());
            self.expect(Semicolon);
            return StmtKind::UsingLocal { is_await, declaration };
        }
        self.bump();
        let resource = if self.is_at_local_declaration() {
            Resource::Declaration(self.local_declaration())
        } else {
            Resource::Expr(self.expression())
        };
        self.expect(CloseParen);
        StmtKind::Using { is_await, resource: Box::new(resource), body: self.body() }
    }
}
