//! Conversions: whether an operand converts to a type, and the tree that does it.

mod failures;
mod natural;
mod standard;
mod user_defined;
mod values;

use std::rc::Rc;

pub use natural::common_tuple_names;
pub use standard::{is_integral, is_numeric, span_element};
use user_defined::{UserConversion, UserLookup};

use super::*;
use crate::symbols::tuple_elements;

/// Which rule of the language allows a conversion.
#[derive(Clone, Debug, PartialEq)]
pub enum ConversionKind {
    Identity,
    /// Also an integer constant to a narrower type that holds it.
    Numeric,
    ZeroToEnum,
    Nullable,
    Reference,
    Boxing,
    Tuple,
    Span,
    InlineArray,
    /// Of `null`, `default`, a throw expression or an `out var`.
    Literal,
    New,
    /// Of each value of a conditional or switch expression.
    Choice,
    /// Of a lambda or method group to a delegate.
    Function,
    /// Of a lambda or method group, by way of its natural type.
    FunctionType,
    Collection,
    Handler,
    Formattable,
    User(Rc<UserConversion>),
    /// More than one operator fits. The conversion exists, and using it is an error.
    Ambiguous,
}

impl<'a> Binder<'a> {
    /// Whether an operand converts implicitly.
    pub fn converts(&mut self, operand: &Operand<'a>, to: &Type) -> bool {
        self.classify(operand, to).is_some()
    }

    /// Whether every value of a type converts implicitly.
    pub fn type_converts(&mut self, from: &Type, to: &Type) -> bool {
        self.converts(&Operand::of_type(from.clone(), Span::default()), to)
    }

    /// Finds the implicit conversion of an operand. Whatever is in error converts to anything.
    pub fn classify(&mut self, operand: &Operand<'a>, to: &Type) -> Option<ConversionKind> {
        if let Some(kind) = self.classify_builtin(operand, to) {
            return Some(kind);
        }
        if operand.is_error() || is_error(to) {
            return Some(ConversionKind::Identity);
        }
        match self.find_user_conversion(operand, to, false) {
            UserLookup::Found(found) => return Some(ConversionKind::User(Rc::new(found))),
            UserLookup::Ambiguous => return Some(ConversionKind::Ambiguous),
            UserLookup::NotFound => {}
        }
        let Operand::Choice(choice) = operand else { return None };
        with_stack(|| choice.values.iter().all(|value| self.converts(value, to))).then_some(ConversionKind::Choice)
    }

    fn classify_builtin(&mut self, operand: &Operand<'a>, to: &Type) -> Option<ConversionKind> {
        match operand {
            Operand::Value(value) => {
                self.standard_implicit(&value.ty, to).or_else(|| self.classify_constant(value, to))
            }
            Operand::Null(_) => self.scope.accepts_null(to).then_some(ConversionKind::Literal),
            Operand::Default(_) | Operand::Throw(..) | Operand::Out(..) => Some(ConversionKind::Literal),
            Operand::New(_) => Some(ConversionKind::New),
            Operand::Lambda(id, _) if self.symbols.is_delegate(self.symbols.quoted_delegate(to).unwrap_or(to)) => {
                self.lambda_fits(*id, to).then_some(ConversionKind::Function)
            }
            Operand::Group(group) if self.symbols.is_delegate(to) => {
                self.group_fits(group, to).then_some(ConversionKind::Function)
            }
            Operand::Lambda(..) if self.natural_tree_type(operand, to).is_some() => Some(ConversionKind::FunctionType),
            Operand::Lambda(..) | Operand::Group(_) => {
                let is_base_of_delegates = self.scope.is_subtype(&Type::plain(core::MULTICAST_DELEGATE), to);
                (is_base_of_delegates && self.function_type(operand).is_some()).then_some(ConversionKind::FunctionType)
            }
            Operand::Collection(elements, _) => {
                self.collection_fits(elements, to).then_some(ConversionKind::Collection)
            }
            Operand::Tuple { elements, ty, .. } => match tuple_elements(strip_nullable(to)) {
                Some(types) if types.len() == elements.len() => {
                    let all_convert =
                        with_stack(|| elements.iter().zip(&types).all(|(element, ty)| self.converts(element, ty)));
                    all_convert.then_some(ConversionKind::Tuple)
                }
                _ => self.standard_implicit(ty.as_ref()?, to),
            },
            Operand::Interpolated { .. } => {
                self.standard_implicit(&Type::STRING, to).or_else(|| self.classify_interpolated(to))
            }
            Operand::Choice(choice) => self.standard_implicit(choice.ty.as_ref()?, to),
        }
    }

    fn classify_constant(&self, value: &Expr, to: &Type) -> Option<ConversionKind> {
        let constant = value.constant().filter(|_| is_numeric(&value.ty) && value.ty != Type::CHAR)?;
        let target = strip_nullable(to);
        if self.symbols.enum_underlying(target).is_some() {
            let is_zero = folding::compare(constant, &folding::zero(&value.ty)?).is_some_and(|order| order.is_eq());
            return is_zero.then_some(ConversionKind::ZeroToEnum);
        }
        let (Constant::Integer(number), Some(target)) = (constant, target.primitive()) else { return None };
        let may_narrow = match value.ty.primitive()? {
            Primitive::I32 => !matches!(target, Primitive::Bool | Primitive::Char) && !target.is_float(),
            Primitive::I64 => target == Primitive::U64,
            _ => false,
        };
        (may_narrow && folding::fits(*number, target)).then_some(ConversionKind::Numeric)
    }

    /// Converts implicitly, or reports why not.
    pub fn convert(&mut self, operand: Operand<'a>, to: &Type) -> Expr {
        match self.classify(&operand, to) {
            Some(kind) => self.apply_conversion(operand, kind, to),
            None => self.report_no_conversion(operand, to, false),
        }
    }

    /// Whether a cast converts an operand.
    pub fn converts_explicitly(&mut self, operand: &Operand<'a>, to: &Type) -> bool {
        self.converts(operand, to)
            || self.is_builtin_explicit(operand, to)
            || !matches!(self.find_user_conversion(operand, to, true), UserLookup::NotFound)
    }

    fn is_builtin_explicit(&mut self, operand: &Operand<'a>, to: &Type) -> bool {
        match (operand, tuple_elements(strip_nullable(to))) {
            (Operand::Tuple { elements, .. }, Some(types)) if types.len() == elements.len() => {
                with_stack(|| elements.iter().zip(&types).all(|(element, ty)| self.converts_explicitly(element, ty)))
            }
            // In .NET these have an operator that takes a pointer, and null is one.
            (Operand::Null(_), _) => *to == Type::ISIZE || *to == Type::USIZE,
            _ => operand.ty().is_some_and(|from| self.has_standard_explicit(from, to)),
        }
    }

    /// Converts as a cast does, or reports why not.
    pub fn convert_explicitly(&mut self, operand: Operand<'a>, to: &Type) -> Expr {
        let implicit = self.classify(&operand, to);
        let is_user_or_choice = matches!(
            implicit,
            None | Some(ConversionKind::User(_) | ConversionKind::Ambiguous | ConversionKind::Choice)
        );
        let has_user_elements = implicit == Some(ConversionKind::Tuple);
        if (is_user_or_choice || has_user_elements) && self.is_builtin_explicit(&operand, to) {
            return self.convert_structure(operand, to, true);
        }
        if is_user_or_choice {
            match self.find_user_conversion(&operand, to, true) {
                UserLookup::Found(found) => return self.apply_user_conversion(operand, &found, to),
                UserLookup::Ambiguous if implicit.is_none() => {
                    return self.apply_conversion(operand, ConversionKind::Ambiguous, to);
                }
                _ => {}
            }
        }
        match implicit {
            Some(kind) => self.apply_conversion(operand, kind, to),
            None => self.report_no_conversion(operand, to, true),
        }
    }

    /// Builds a conversion that [`classify`](Self::classify) has found.
    pub fn apply_conversion(&mut self, operand: Operand<'a>, kind: ConversionKind, to: &Type) -> Expr {
        let span = operand.span();
        if is_error(to) || operand.is_error() {
            return Expr::new(ExprKind::Error(vec![self.recover(operand)]), ERROR_TYPE, span);
        }
        with_stack(|| match (kind, operand) {
            (ConversionKind::User(found), operand) => self.apply_user_conversion(operand, &found, to),
            (ConversionKind::Ambiguous, operand) => {
                let (from, to) = (self.describe(&operand), self.display(to));
                self.fail(457, span, format!("more than one operator converts '{from}' to '{to}', and none is best"))
            }
            (ConversionKind::Choice, Operand::Choice(choice)) => self.convert_choice(*choice, to),
            (ConversionKind::Function, Operand::Lambda(id, _)) => self.convert_lambda(id, to),
            (ConversionKind::FunctionType, operand) if let Some(tree) = self.natural_tree_type(&operand, to) => {
                self.convert(operand, &tree).converted(Conversion::Identity, to.clone())
            }
            (ConversionKind::Function, Operand::Group(group)) => self.convert_group(*group, to),
            (ConversionKind::Handler, Operand::Interpolated { parts, .. }) => {
                self.convert_to_handler(parts, to, Vec::new(), span)
            }
            (ConversionKind::Formattable, Operand::Interpolated { parts, .. }) => {
                self.convert_to_formattable(parts, to, span)
            }
            (_, operand) => self.convert_structure(operand, to, false),
        })
    }

    /// Applies a conversion that is built in, and that the operand's form and the two types suffice to tell.
    fn convert_structure(&mut self, operand: Operand<'a>, to: &Type, is_explicit: bool) -> Expr {
        match operand {
            Operand::Null(span) | Operand::Default(span) => self.default_value(to.clone(), span),
            Operand::Throw(exception, span) => Expr::new(ExprKind::Throw(exception), to.clone(), span),
            Operand::Out(target, span) => self.declare_out(target, to.clone(), span),
            Operand::New(new) => self.convert_new(*new, to),
            Operand::Collection(elements, span) => self.convert_collection(elements, to, span),
            Operand::Tuple { elements, span, .. } if has_arity(strip_nullable(to), elements.len()) => {
                self.convert_tuple(elements, to, is_explicit, span)
            }
            operand => {
                let value = self.natural(operand);
                self.convert_value(value, to, is_explicit)
            }
        }
    }

    fn convert_tuple(&mut self, elements: Vec<Operand<'a>>, to: &Type, is_explicit: bool, span: Span) -> Expr {
        let tuple = strip_nullable(to);
        let convert = |(element, ty): (Operand<'a>, Type)| {
            if is_explicit { self.convert_explicitly(element, &ty) } else { self.convert(element, &ty) }
        };
        let elements = elements.into_iter().zip(tuple_elements(tuple).unwrap_or_default()).map(convert).collect();
        self.convert_value(Expr::new(ExprKind::Tuple(elements), tuple.clone(), span), to, false)
    }
}

fn has_arity(tuple: &Type, count: usize) -> bool {
    tuple_elements(tuple).is_some_and(|types| types.len() == count)
}
