//! The trees of new objects and arrays, and of their initializers.

use claret_il::{MemberId, Metadata, MethodRef, Type, TypeFlags};

use super::{Built, TreeBuilder, refuse, type_of};
use crate::bound::*;
use crate::lowering::tree::Node;

/// One effect of an initializer: the members that lead from the new object to what it acts on, and what it does there.
struct Effect<'a> {
    path: Vec<Member<'a>>,
    action: Action<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Member<'a> {
    Field(&'a claret_il::FieldRef),
    /// By one of its accessors.
    Property(&'a MethodRef),
}

#[derive(Clone, Copy)]
enum Action<'a> {
    Assign(&'a Expr),
    Add(&'a MethodRef, &'a [Argument]),
    /// `Member = { }`.
    Nothing,
}

impl<'a> TreeBuilder<'_, '_, 'a> {
    pub(super) fn creation(&mut self, expr: &'a Expr) -> Built {
        match (&expr.kind, &expr.ty) {
            (ExprKind::NewArray { lengths, elements }, Type::Array(element, rank)) => {
                let is_listed = !elements.is_empty() || *rank == 1 && lengths[0].span == expr.span;
                if is_listed && *rank > 1 {
                    return refuse(838, expr.span, "the initializer of a multidimensional array");
                }
                let operands = [type_of(element), self.trees(if is_listed { elements } else { lengths })?];
                Ok(self.make(if is_listed { "NewArrayInit" } else { "NewArrayBounds" }, operands))
            }
            (ExprKind::Initialize { object, creation, effects }, _) => {
                let created = self.new_object(creation)?.typed(self.class("NewExpression"));
                let effects = effects.iter().map(|effect| read_effect(effect, *object)).collect::<Built<Vec<_>>>()?;
                let (is_list, contents) = self.contents(&effects, 0)?;
                Ok(self.make(if is_list { "ListInit" } else { "MemberInit" }, [created, contents]))
            }
            _ => self.new_object(expr),
        }
    }

    fn new_object(&mut self, expr: &'a Expr) -> Built {
        let (constructor, arguments) = match &expr.kind {
            ExprKind::New { constructor, arguments } => {
                (self.method_info(Some(constructor)), self.arguments(arguments)?)
            }
            ExprKind::NewTypeParameter | ExprKind::Default => return Ok(self.make("New", [type_of(&expr.ty)])),
            _ => return refuse(8849, expr.span, "a 'with' expression"),
        };
        let symbols = self.library.symbols;
        let Some(id) = expr.ty.id().filter(|_| symbols.type_flags(&expr.ty).contains(TypeFlags::ANONYMOUS)) else {
            return Ok(self.make("New", [constructor, arguments]));
        };
        let getters = symbols.type_def(id).members.iter().filter_map(|(_, member)| match *member {
            MemberId::Property(id) => symbols.property_def(id).getter,
            _ => None,
        });
        let getter =
            |id| self.method_info(Some(&MethodRef { type_args: expr.ty.args().clone(), ..MethodRef::plain(id) }));
        let members = self.array_of(self.reflection_class("MemberInfo"), getters.map(getter).collect());
        let listed = Type::generic(claret_il::core::IENUMERABLE_OF, [self.class("Expression")]);
        Ok(self.make("New", [constructor, arguments.typed(listed), members]))
    }

    /// What one pair of braces holds, as an array of `ElementInit` (the flag is then set) or of `MemberBinding`.
    fn contents(&mut self, effects: &[Effect<'a>], depth: usize) -> Built<(bool, Node)> {
        let is_list = effects.first().is_some_and(|effect| effect.path.len() == depth);
        let is_same_member = |one: &Effect, next: &Effect| !is_list && one.path.get(depth) == next.path.get(depth);
        let items = effects.chunk_by(is_same_member).map(|group| self.item(group, depth)).collect::<Built<_>>()?;
        Ok((is_list, self.array(if is_list { "ElementInit" } else { "MemberBinding" }, items)))
    }

    fn item(&mut self, group: &[Effect<'a>], depth: usize) -> Built {
        let Effect { path, action } = &group[0];
        let member = path.get(depth).map(|member| match member {
            Member::Field(field) => self.field_info(field),
            Member::Property(accessor) => self.method_info(Some(accessor)),
        });
        let (factory, operands) =
            match (member.map(|member| member.typed(self.reflection_class("MemberInfo"))), *action) {
                (None, Action::Add(method, arguments)) => {
                    ("ElementInit", [self.method_info(Some(method)), self.arguments(arguments)?])
                }
                (None, _) => unreachable!("only `Add` acts on the object itself"),
                (Some(member), Action::Assign(value)) if path.len() == depth + 1 => {
                    ("Bind", [member, self.tree(value)?])
                }
                (Some(member), Action::Nothing) if path.len() == depth + 1 => {
                    ("MemberBind", [member, self.contents(&[], depth)?.1])
                }
                (Some(member), _) => {
                    let (is_list, contents) = self.contents(group, depth + 1)?;
                    (if is_list { "ListBind" } else { "MemberBind" }, [member, contents])
                }
            };
        Ok(self.make(factory, operands))
    }
}

fn read_effect(effect: &Expr, object: LocalId) -> Built<Effect<'_>> {
    let (mut place, action) = match &effect.kind {
        ExprKind::Assign { target, value } => (&**target, Action::Assign(value)),
        ExprKind::Call(call) => match &**call {
            Call { receiver: Receiver::Value(list), callee: Callee::Method(add), arguments } => {
                (list, Action::Add(add, arguments))
            }
            _ => return refuse(8075, effect.span, "a collection initializer whose 'Add' is an extension"),
        },
        ExprKind::Omitted(Some(member)) => (&**member, Action::Nothing),
        ExprKind::Spread(_) => return refuse(9175, effect.span, "a collection expression"),
        _ => return refuse(8074, effect.span, "an index initializer"),
    };
    let mut path = Vec::new();
    while !matches!(place.kind, ExprKind::Local(id) if id == object) {
        let (member, owner) = match &place.kind {
            ExprKind::Field { receiver: Some(owner), field } => (Member::Field(field), &**owner),
            ExprKind::Property(access)
                if let (Receiver::Value(owner), []) = (&access.receiver, &access.arguments[..])
                    && let Some(accessor) = access.getter.as_ref().or(access.setter.as_ref()) =>
            {
                (Member::Property(accessor), owner)
            }
            _ => return refuse(8074, effect.span, "an index initializer"),
        };
        path.insert(0, member);
        place = owner;
    }
    Ok(Effect { path, action })
}
