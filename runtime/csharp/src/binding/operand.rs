//! Expressions that have been bound, but whose meaning still depends on the type that they are converted to.

use super::*;
use crate::symbols::tuple_type;

pub enum Operand<'a> {
    Value(Expr),
    Null(Span),
    /// The literal `default`.
    Default(Span),
    /// A throw expression, with its exception.
    Throw(Box<Expr>, Span),
    Group(Box<MethodGroup>),
    Lambda(LambdaId, Span),
    /// `names` is as long as `elements`. There is a type if every element has one.
    Tuple {
        elements: Vec<Operand<'a>>,
        names: Vec<Option<Name>>,
        ty: Option<Type>,
        span: Span,
    },
    Collection(Vec<CollectionElement<'a>>, Span),
    /// `new(..)`
    New(Box<TargetTypedNew<'a>>),
    Choice(Box<Choice<'a>>),
    /// An interpolated string, and its value if that is constant.
    Interpolated {
        parts: Vec<InterpolatedPart>,
        constant: Option<Constant>,
        span: Span,
    },
    /// An `out` argument that takes the parameter's type.
    Out(OutTarget, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LambdaId(pub(super) u32);

pub enum OutTarget {
    Variable { name: Ident, is_scoped: bool },
    Discard,
    Temporary,
}

/// The methods that a name means, before arguments or a delegate type choose one.
#[derive(Clone)]
pub struct MethodGroup {
    pub name: Ident,
    pub type_args: Vec<Type>,
    pub receiver: GroupReceiver,
    /// May be empty if there are extensions to try.
    pub methods: Vec<MethodRef>,
    pub local_function: Option<FunctionId>,
    pub span: Span,
}

/// What stands before the dot.
#[derive(Clone)]
pub enum GroupReceiver {
    /// Nothing: the name was found in this enclosing type, or else through `using static`.
    Implicit(Option<Type>),
    Type(Type),
    Value(Expr),
    /// A variable or property with the name of its own type, as in `Color Color`: the member decides.
    TypeOrValue(Type, Box<Result<Expr, Vec<Diagnostic>>>),
}

pub enum CollectionElement<'a> {
    Item(Operand<'a>),
    /// `..items`, and the type of the items.
    Spread(Expr, Type),
}

pub struct TargetTypedNew<'a> {
    pub args: Vec<Arg<'a>>,
    pub initializer: Option<&'a syntax::Initializer>,
    pub context: Context,
    pub span: Span,
}

/// A conditional or switch expression. If it has no type of its own, or that does not convert to the type that is
/// wanted, each value is converted instead.
pub struct Choice<'a> {
    pub selector: Selector,
    pub values: Vec<Operand<'a>>,
    pub ty: Option<Type>,
    pub span: Span,
}

pub enum Selector {
    Condition(Expr),
    /// The operand, and the arms without their values.
    Switch(Expr, Vec<(Vec<LocalId>, Pattern, Option<Expr>)>),
}

/// An arm of a switch expression, before the type of the whole is known.
pub struct PendingArm<'a> {
    pub locals: Vec<LocalId>,
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub value: Operand<'a>,
}

/// An argument, before a parameter is found for it.
pub struct Arg<'a> {
    pub name: Option<Ident>,
    pub ref_kind: RefKind,
    pub value: Operand<'a>,
}

impl<'a> Operand<'a> {
    pub fn tuple(elements: Vec<Operand<'a>>, names: Vec<Option<Name>>, span: Span) -> Self {
        let types: Option<Vec<Type>> = elements.iter().map(|element| element.ty().cloned()).collect();
        Operand::Tuple { ty: types.map(|types| tuple_type(&types, &names)), elements, names, span }
    }

    /// Stands for any value of a type, in questions about conversions.
    pub fn of_type(ty: Type, span: Span) -> Self {
        Operand::Value(Expr::new(ExprKind::Default, ty, span))
    }

    /// A cheap copy for finding the operators that may take it, or take its nullable form.
    pub fn stand_in(&self) -> Option<Self> {
        Some(match self {
            Operand::Null(span) => Operand::Null(*span),
            Operand::Lambda(id, span) => Operand::Lambda(*id, *span),
            Operand::Group(group) => Operand::Group(group.clone()),
            Operand::Value(value) if value.constant().is_some() => value.clone().into(),
            _ => Operand::of_type(strip_nullable(self.ty()?).clone(), self.span()),
        })
    }

    /// Its own type. That of a lambda or method group, which counts only in some places, is not given here.
    pub fn ty(&self) -> Option<&Type> {
        static STRING: Type = Type::STRING;
        match self {
            Operand::Value(value) => Some(&value.ty),
            Operand::Tuple { ty, .. } => ty.as_ref(),
            Operand::Choice(choice) => choice.ty.as_ref(),
            Operand::Interpolated { .. } => Some(&STRING),
            _ => None,
        }
    }

    pub fn span(&self) -> Span {
        match self {
            Operand::Value(value) => value.span,
            Operand::Group(group) => group.span,
            Operand::New(new) => new.span,
            Operand::Choice(choice) => choice.span,
            Operand::Null(span)
            | Operand::Default(span)
            | Operand::Throw(_, span)
            | Operand::Lambda(_, span)
            | Operand::Tuple { span, .. }
            | Operand::Collection(_, span)
            | Operand::Interpolated { span, .. }
            | Operand::Out(_, span) => *span,
        }
    }

    pub fn constant(&self) -> Option<&Constant> {
        match self {
            Operand::Value(value) => value.constant(),
            Operand::Interpolated { constant, .. } => constant.as_ref(),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Operand::Null(_))
    }

    /// Whether a mistake in it has been reported, so that no more should be.
    pub fn is_error(&self) -> bool {
        match self {
            Operand::Tuple { elements, .. } => elements.iter().any(Operand::is_error),
            _ => self.ty().is_some_and(is_error),
        }
    }
}

impl From<Expr> for Operand<'_> {
    fn from(value: Expr) -> Self {
        Operand::Value(value)
    }
}

impl Arg<'_> {
    /// An `out` argument that fills a new temporary of the parameter's type.
    pub fn out_inferred(span: Span) -> Self {
        Self { name: None, ref_kind: RefKind::Out, value: Operand::Out(OutTarget::Temporary, span) }
    }
}

impl<'a> From<Operand<'a>> for Arg<'a> {
    fn from(value: Operand<'a>) -> Self {
        Self { name: None, ref_kind: RefKind::Value, value }
    }
}

impl From<Expr> for Arg<'_> {
    fn from(value: Expr) -> Self {
        Operand::Value(value).into()
    }
}

impl Binder<'_> {
    /// How messages name the type of an operand.
    pub fn describe(&self, operand: &Operand) -> String {
        operand.ty().map(|ty| self.display(ty)).unwrap_or_else(|| {
            let description = match operand {
                Operand::Null(_) => "<null>",
                Operand::Default(_) => "default",
                Operand::Throw(..) => "<throw expression>",
                Operand::Group(_) => "method group",
                Operand::Lambda(..) => "lambda expression",
                Operand::Tuple { .. } => "tuple",
                Operand::Collection(..) => "collection expression",
                Operand::New(_) => "new()",
                Operand::Out(..) => "out var",
                _ => "target-typed expression",
            };
            description.to_owned()
        })
    }
}
