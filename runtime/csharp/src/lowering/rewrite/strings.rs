//! String concatenation and interpolation.

use claret_il::{Constant, MethodRef, Type, TypeArgs, Utf16, core};

use super::Rewriter;
use super::constants::string;
use crate::bound::{Expr, InterpolatedPart};
use crate::lowering::tree::{Node, Variable};

/// The most strings that an overload of `string.Concat` takes one by one.
const MAX_CONCAT_OPERANDS: usize = 4;

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn concatenate(&mut self, operands: &'a [Expr]) -> Node {
        let (mut texts, mut literal) = (Vec::new(), Vec::new());
        for operand in operands {
            match operand.constant() {
                Some(Constant::Null) => {}
                Some(Constant::String(text)) => literal.extend_from_slice(text),
                Some(Constant::Integer(unit)) if operand.ty == Type::CHAR => literal.push(*unit as u16),
                _ => {
                    end_literal(&mut literal, &mut texts);
                    texts.push(self.text_of(operand));
                }
            }
        }
        end_literal(&mut literal, &mut texts);
        self.join(texts)
    }

    /// Any of the strings may be null.
    fn join(&mut self, mut texts: Vec<Node>) -> Node {
        if texts.len() < 2 {
            let empty = string(Utf16::default());
            let Some(only) = texts.pop() else { return empty };
            let mut effects = Vec::new();
            let only = self.unit.keep(only, &mut effects);
            return Node::conditional(only.clone().not_null(), only, empty).after(effects);
        }
        if texts.len() > MAX_CONCAT_OPERANDS {
            texts = vec![self.array_of(Type::STRING, texts)];
        }
        self.library.call_static(&Type::STRING, "Concat", texts)
    }

    /// `operand?.ToString()`.
    fn text_of(&mut self, operand: &'a Expr) -> Node {
        if operand.ty == Type::STRING {
            return self.value(operand);
        }
        let is_struct = operand.ty.id().is_some() && self.scope.is_value_type(&operand.ty);
        let mut to_string = self.library.method(&Type::OBJECT, "ToString", &[]);
        if is_struct {
            to_string = self.scope.nearest_override(&to_string, &operand.ty);
        }
        let mut effects = Vec::new();
        let value = self.value(operand);
        let copy = self.unit.hold(value, &mut effects);
        let text = self.library.call_at(&self.scope, copy.address(), to_string, []);
        if is_struct { text } else { Node::conditional(self.is_present(copy.load()), text, Node::null(Type::STRING)) }
            .after(effects)
    }

    pub(super) fn interpolate(&mut self, parts: &'a [InterpolatedPart]) -> Node {
        let mut values: Vec<_> = parts
            .iter()
            .map(|part| match part {
                InterpolatedPart::Text(text) => string(text.clone()),
                InterpolatedPart::Hole { value, .. } => self.value(value),
            })
            .collect();
        if parts.len() <= MAX_CONCAT_OPERANDS && parts.iter().all(is_plain_string) {
            return self.join(values);
        }
        let mut code = Vec::new();
        self.evaluate_before_suspending(&mut values, &mut code);
        let handler = self.new_handler(parts, &mut code);
        for (part, value) in parts.iter().zip(values) {
            code.push(self.append(&handler, part, value));
        }
        self.library.call(self.library.method(&handler.ty, "ToStringAndClear", &[]), [handler.address()]).after(code)
    }

    fn new_handler(&mut self, parts: &[InterpolatedPart], effects: &mut Vec<Node>) -> Variable {
        let (mut literal_length, mut hole_count) = (0, 0);
        for part in parts {
            match part {
                InterpolatedPart::Text(text) => literal_length += text.len() as i32,
                InterpolatedPart::Hole { .. } => hole_count += 1,
            }
        }
        let ty = self.library.compiler_service("DefaultInterpolatedStringHandler", &[]);
        self.unit.hold(self.library.construct(ty, [Node::int(literal_length), Node::int(hole_count)]), effects)
    }

    fn append(&mut self, handler: &Variable, part: &InterpolatedPart, value: Node) -> Node {
        let InterpolatedPart::Hole { alignment, format, .. } = part else {
            let method = self.library.method(&handler.ty, "AppendLiteral", &[Type::STRING]);
            return self.library.call(method, [handler.address(), value]);
        };
        let is_text = value.ty == Type::STRING || value.ty.is(core::READ_ONLY_SPAN);
        let (mut alignment, mut format) = (alignment.map(Node::int), format.clone().map(string));
        // The overloads for text take both options or neither.
        if is_text && (alignment.is_some() || format.is_some()) {
            alignment.get_or_insert_with(|| Node::int(0));
            format.get_or_insert_with(|| Node::null(Type::STRING));
        }
        let method_args = if is_text { TypeArgs::EMPTY } else { TypeArgs::from_iter([value.ty.clone()]) };
        let mut params = vec![if is_text { value.ty.clone() } else { Type::MethodParam(0) }];
        let mut operands = vec![handler.address(), value];
        for option in alignment.into_iter().chain(format) {
            params.push(option.ty.clone());
            operands.push(option);
        }
        let method = self.library.method(&handler.ty, "AppendFormatted", &params);
        self.library.call(MethodRef { method_args, ..method }, operands)
    }
}

fn end_literal(literal: &mut Vec<u16>, texts: &mut Vec<Node>) {
    if !literal.is_empty() {
        texts.push(string(std::mem::take(literal).into()));
    }
}

fn is_plain_string(part: &InterpolatedPart) -> bool {
    match part {
        InterpolatedPart::Text(_) => true,
        InterpolatedPart::Hole { value, alignment, format } => {
            value.ty == Type::STRING && alignment.is_none() && format.is_none()
        }
    }
}
