//! What ties a definition to its syntax.

use super::*;

pub struct SourceType<'a> {
    pub id: TypeId,
    /// The name in its first part.
    pub span: Span,
    pub imports: ImportsId,
    /// Those of all its parts.
    pub modifiers: Modifiers,
    /// Empty for the class that top-level statements make.
    pub parts: Vec<TypePart<'a>>,
    /// The interfaces that its parts list.
    pub listed_interfaces: Vec<(Type, Span)>,
    /// Accessors too, and what the compiler adds; not nested types.
    pub members: Vec<SourceMember<'a>>,
    /// Static and instance ones, in the order in which they run.
    pub initializers: Vec<Initializer<'a>>,
}

#[derive(Clone, Copy)]
pub struct TypePart<'a> {
    pub decl: &'a syntax::TypeDecl,
    pub imports: ImportsId,
}

#[derive(Clone)]
pub struct SourceMember<'a> {
    pub id: MemberId,
    pub syntax: MemberSyntax<'a>,
    /// For a partial member that has both its parts, the defining one.
    pub definition: Option<MemberSyntax<'a>>,
    /// For an explicit implementation, the interface and the member's name there.
    pub explicit: Option<(Type, Name)>,
    /// The receiver of the extension block around it.
    pub receiver: Option<&'a syntax::Parameter>,
    pub code: Option<Code<'a>>,
}

/// What all kinds of member declaration have in common.
#[derive(Clone, Copy, Default)]
pub struct MemberSyntax<'a> {
    pub imports: ImportsId,
    /// That of the name.
    pub span: Span,
    pub modifiers: Modifiers,
    pub attributes: &'a [syntax::Attribute],
    pub parameters: &'a [syntax::Parameter],
}

/// Where a method's body comes from.
#[derive(Clone, Copy)]
pub enum Code<'a> {
    Body(&'a syntax::Body),
    TopLevel(&'a syntax::Body),
    Constructor { call: ConstructorCall<'a>, body: Option<&'a syntax::Body> },
    StaticConstructor(Option<&'a syntax::Body>),
    Finalizer(&'a syntax::Body),
    Synthesized(Synthesized),
}

/// The call of another constructor that starts a constructor, written or not.
#[derive(Clone, Copy)]
pub struct ConstructorCall<'a> {
    pub is_base: bool,
    pub args: &'a [syntax::Argument],
    pub span: Span,
}

/// A body that has no syntax.
#[derive(Clone, Copy)]
pub enum Synthesized {
    Getter(FieldId),
    Setter(FieldId),
    EventAdder(FieldId),
    EventRemover(FieldId),
    Record(RecordMethod),
    /// Makes the `Regex` that the member's attribute describes on first use, and keeps it in this field.
    Regex(FieldId),
    /// Throws `PlatformNotSupportedException`.
    Unsupported,
    /// Calls this `Main`, and waits for its task if it has one.
    EntryPoint(MethodId),
}

#[derive(Clone, Copy)]
pub enum RecordMethod {
    EqualityContract,
    EqualsOwn,
    EqualsBase,
    EqualsObject,
    GetHashCode,
    Equality,
    Inequality,
    ToString,
    PrintMembers,
    CopyConstructor,
    Clone,
    Deconstruct,
}

#[derive(Clone)]
pub struct Initializer<'a> {
    pub field: FieldId,
    /// The name of the field, property or event.
    pub name: &'a Ident,
    pub imports: ImportsId,
    pub value: InitialValue<'a>,
}

#[derive(Clone, Copy)]
pub enum InitialValue<'a> {
    Expr(&'a syntax::Expr),
    /// The parameter of a record's primary constructor at this position.
    Parameter(usize),
}

impl<'a> SourceMember<'a> {
    pub fn new(id: MemberId, syntax: MemberSyntax<'a>) -> Self {
        Self { id, syntax, definition: None, explicit: None, receiver: None, code: None }
    }

    pub fn method(&self) -> Option<MethodId> {
        if let MemberId::Method(id) = self.id { Some(id) } else { None }
    }

    /// Its declaration, after the defining one if it is partial.
    pub fn parts(&self) -> impl Iterator<Item = MemberSyntax<'a>> + use<'a> {
        self.definition.into_iter().chain([self.syntax])
    }

    /// The position of the first written parameter: an extension's receiver comes before it.
    pub fn parameter_offset(&self) -> usize {
        let takes_receiver = self.receiver.is_some() && !self.syntax.modifiers.contains(Modifiers::STATIC);
        usize::from(takes_receiver && self.method().is_some())
    }

    /// Where the parameter at a position is declared; for one that is implied, where the member is.
    pub fn parameter_span(&self, position: usize) -> Span {
        let written = position
            .checked_sub(self.parameter_offset())
            .map_or(self.receiver, |index| self.syntax.parameters.get(index));
        written.map_or(self.syntax.span, |parameter| parameter.name.span)
    }
}

impl<'a> SourceType<'a> {
    /// The part that has a parameter list.
    pub fn primary_part(&self) -> Option<TypePart<'a>> {
        self.parts.iter().copied().find(|part| part.decl.parameters.is_some())
    }

    /// The syntax of a member that the compiler adds.
    pub fn implied_syntax(&self) -> MemberSyntax<'a> {
        MemberSyntax { imports: self.imports, span: self.span, ..MemberSyntax::default() }
    }
}
