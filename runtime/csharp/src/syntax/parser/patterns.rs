//! Patterns and designations.

use super::operators::{Precedence, precedence_of};
use super::types::TypeContext;
use super::{Commas, Parser};
use crate::syntax::token::{TokenKind, TokenKind::*, Word};
use crate::syntax::{Designation, Pattern, PatternKind, Subpattern, TypeSyntax};

impl Parser<'_> {
    /// A pattern whose constants use operators that bind at least this tightly.
    pub(super) fn pattern(&mut self, constants: Precedence) -> Pattern {
        self.nested(|parser| {
            parser.joined_patterns(Word::Or, PatternKind::Or, |parser| {
                parser.joined_patterns(Word::And, PatternKind::And, |parser| parser.negated_pattern(constants))
            })
        })
    }

    fn joined_patterns(
        &mut self,
        word: Word,
        join: fn(Vec<Pattern>) -> PatternKind,
        part: impl Fn(&mut Self) -> Pattern,
    ) -> Pattern {
        let first = part(self);
        if self.word() != word {
            return first;
        }
        let start = first.span;
        let mut parts = vec![first];
        while self.eat_word(word) {
            parts.push(part(self));
        }
        Pattern { kind: join(parts), span: self.since(start) }
    }

    fn negated_pattern(&mut self, constants: Precedence) -> Pattern {
        let start = self.span();
        let kind = if self.word() == Word::Not && starts_pattern(self.peek(1)) {
            self.bump();
            PatternKind::Not(Box::new(self.nested(|parser| parser.negated_pattern(constants))))
        } else {
            self.primary_pattern(constants)
        };
        Pattern { kind, span: self.since(start) }
    }

    fn primary_pattern(&mut self, constants: Precedence) -> PatternKind {
        match self.kind() {
            Less | LessEqual | Greater | GreaterEqual if let Some(infix) = self.infix_operator() => {
                self.bump();
                PatternKind::Relational { op: infix.op, value: self.expression_at(Precedence::Shift) }
            }
            OpenBracket => {
                let elements =
                    self.bracketed(OpenBracket, Commas::MayTrail, |parser| parser.pattern(Precedence::Conditional));
                PatternKind::List { elements, designation: self.optional_designation() }
            }
            DotDot => {
                self.bump();
                PatternKind::Slice(starts_pattern(self.kind()).then(|| Box::new(self.pattern(constants))))
            }
            OpenBrace => self.recursive_pattern(None),
            OpenParen if !self.is_at_parenthesized_constant(constants) => self.recursive_pattern(None),
            Identifier
                if self.word() == Word::Var && (self.peek(1) == OpenParen || self.is_designation_at(self.at + 1)) =>
            {
                self.bump();
                PatternKind::Var(self.designation())
            }
            Identifier if self.word() == Word::Underscore && !matches!(self.peek(1), Dot | OpenParen) => {
                self.bump();
                PatternKind::Discard
            }
            kind if !kind.starts_expression() => {
                self.missing(8504, "a pattern");
                PatternKind::Error
            }
            kind if kind != OpenParen && self.is_at_type_pattern() => {
                let ty = self.type_in(TypeContext::Operand);
                if matches!(self.kind(), OpenParen | OpenBrace) {
                    return self.recursive_pattern(Some(ty));
                }
                PatternKind::Type { ty, designation: self.optional_designation() }
            }
            _ => PatternKind::Constant(self.expression_at(constants)),
        }
    }

    /// Whether what starts here can only be a type, by its form or by what follows it.
    fn is_at_type_pattern(&mut self) -> bool {
        let is_nameof = self.word() == Word::NameOf && self.peek(1) == OpenParen;
        !is_nameof
            && self.scan_type(self.at, TypeContext::Operand).is_some_and(|end| {
                matches!(self.kind_at(end), OpenParen | OpenBrace)
                    || self.is_designation_at(end)
                    || self.kind_at(end - 1) != Identifier && self.kind_at(end) != Dot
            })
    }

    /// `(int)A.B` and `(1 + 2) * 3` are constants; `(A) b` and `(1 or 2)` are not.
    fn is_at_parenthesized_constant(&mut self, constants: Precedence) -> bool {
        let after = self.after_brackets(self.at);
        if self.is_at_cast() {
            let is_word = self.kind_at(after) == Identifier && self.kind_at(after + 1) != Dot;
            return !is_word || self.is_designation_at(after) && self.kind_at(after - 2).is_keyword();
        }
        let here = std::mem::replace(&mut self.at, after);
        let operator = self.infix_operator();
        self.at = here;
        operator.is_some_and(|infix| precedence_of(infix.op).0 >= constants)
    }

    fn recursive_pattern(&mut self, ty: Option<TypeSyntax>) -> PatternKind {
        let mut positional = self.is(OpenParen).then(|| self.bracketed(OpenParen, Commas::Between, Self::subpattern));
        let properties = self.is(OpenBrace).then(|| self.bracketed(OpenBrace, Commas::MayTrail, Self::subpattern));
        let designation = self.optional_designation();
        if let (None, Some(parts), None, None) = (&ty, &mut positional, &properties, &designation)
            && parts.len() == 1
            && let Some(only) = parts.pop_if(|part| part.path.is_empty())
        {
            return PatternKind::Parenthesized(Box::new(only.pattern));
        }
        PatternKind::Recursive { ty, positional, properties, designation }
    }

    fn subpattern(&mut self) -> Subpattern {
        let mut last = self.at;
        while self.is_identifier_at(last) && self.kind_at(last + 1) == Dot {
            last += 2;
        }
        let mut path = Vec::new();
        if self.is_identifier_at(last) && self.kind_at(last + 1) == Colon {
            self.nested(|parser| {
                while parser.at <= last {
                    path.push(parser.identifier());
                    parser.bump();
                    parser.deepen();
                }
            });
        }
        Subpattern { path, pattern: self.pattern(Precedence::Conditional) }
    }

    /// Whether the token at `at` names a variable, and does not continue the pattern or start its guard.
    fn is_designation_at(&self, at: usize) -> bool {
        self.is_identifier_at(at)
            && !(matches!(self.token_at(at).word, Word::And | Word::Or | Word::When)
                && starts_pattern(self.kind_at(at + 1)))
    }

    fn optional_designation(&mut self) -> Option<Designation> {
        self.is_designation_at(self.at).then(|| self.designation())
    }

    pub(super) fn designation(&mut self) -> Designation {
        let start = self.span();
        if self.is(OpenParen) {
            let parts = self.nested(|parser| parser.bracketed(OpenParen, Commas::Between, Self::designation));
            Designation::Tuple(self.limited(parts), self.since(start))
        } else if self.eat_word(Word::Underscore) {
            Designation::Discard(start)
        } else {
            Designation::Variable(self.identifier())
        }
    }
}

fn starts_pattern(kind: TokenKind) -> bool {
    kind.starts_expression() || matches!(kind, OpenBrace | Less | LessEqual | Greater | GreaterEqual)
}
