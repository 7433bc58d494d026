//! `new`: objects, structs, delegates and anonymous objects, and the calls that constructors start with.

mod arrays;
mod collections;
mod initializers;
mod spreads;

use super::calls::{Applicable, CallKind, CallSite, Candidate, Demands};
use super::*;

impl<'a> Binder<'a> {
    pub(super) fn bind_new(
        &mut self,
        ty: &syntax::TypeSyntax,
        args: &'a [syntax::Argument],
        initializer: Option<&'a syntax::Initializer>,
        span: Span,
    ) -> Expr {
        if matches!(ty.kind, syntax::TypeKind::Tuple(_)) {
            return self.fail(8181, ty.span, "a tuple is made by a tuple literal, not by 'new'");
        }
        let (name, ty) = (ty.span, self.bind_type(ty));
        let args = self.bind_arguments(args);
        Expr { span, ..self.create(ty, args, initializer, name) }
    }

    pub(super) fn convert_new(
        &mut self,
        TargetTypedNew { args, initializer, context, span }: TargetTypedNew<'a>,
        to: &Type,
    ) -> Expr {
        let ty = strip_nullable(to).clone();
        if matches!(ty, Type::Array(..)) {
            return self.fail(8752, span, format!("'new()' cannot make the array '{}'", self.display(&ty)));
        }
        let created = self.in_context(context, |binder| binder.create(ty, args, initializer, span));
        self.convert_value(created, to, false)
    }

    fn create(
        &mut self,
        ty: Type,
        args: Vec<Arg<'a>>,
        initializer: Option<&'a syntax::Initializer>,
        span: Span,
    ) -> Expr {
        if initializer.is_some() && self.symbols.is_delegate(&ty) {
            self.error(1958, span, "a delegate takes no initializer");
        }
        let creation = self.construct(ty, args, span);
        self.check_required_members(&creation, initializer);
        match initializer {
            Some(initializer) => {
                self.initialize(creation, |binder, object| binder.bind_initializer(object, initializer))
            }
            None => creation,
        }
    }

    /// `new T(args)`, with no initializer.
    pub fn construct(&mut self, ty: Type, args: Vec<Arg<'a>>, span: Span) -> Expr {
        let (code, problem) = match self.scope.type_param(&ty) {
            _ if is_error(&ty) => return self.failed_call(args, span),
            Some(_) if !args.is_empty() => (417, "is a type parameter, so its constructor takes no arguments"),
            Some(_) if !self.scope.has_default_constructor(&ty) => (304, "lacks the 'new()' constraint"),
            Some(_) => return Expr::new(ExprKind::NewTypeParameter, ty, span),
            None if self.symbols.is_delegate(&ty) => return self.construct_delegate(ty, args, span),
            None if self.symbols.is_static_class(&ty) => (712, "is a static class"),
            None if self.symbols.is_interface(&ty) || self.symbols.type_flags(&ty).contains(TypeFlags::ABSTRACT) => {
                (144, "is abstract or an interface")
            }
            None if self.is_zeroed(&ty, &args) => return self.default_value(ty, span),
            None => {
                return match self.resolve_constructor(&ty, Some(&ty), args, span) {
                    Ok((chosen, args)) => self.build_construction(&chosen, ty, args, span),
                    Err(error) => *error,
                };
            }
        };
        self.error(code, span, format!("'new' cannot make a '{}': it {problem}", self.display(&ty)));
        self.failed_call(args, span)
    }

    /// With no arguments, a struct that declares no constructor without parameters is its default value.
    fn is_zeroed(&self, ty: &Type, args: &[Arg]) -> bool {
        let takes_nothing = |constructor: &MethodRef| self.symbols.method_def(constructor.id).params.is_empty();
        args.is_empty() && self.scope.is_value_type(ty) && !self.symbols.constructors(ty).iter().any(takes_nothing)
    }

    /// The constructors that code here may use, or else those that it may not.
    pub(super) fn constructors_by_access(
        &self,
        ty: &Type,
        through: Option<&Type>,
        is_accessible: bool,
    ) -> Vec<Candidate<'a>> {
        let constructors = self.symbols.constructors(ty);
        let chosen = constructors
            .iter()
            .map(Member::from)
            .filter(|constructor| self.scope.is_accessible(constructor.id, through) == is_accessible);
        chosen.map(|constructor| self.member_candidate(constructor)).collect()
    }

    fn resolve_constructor(
        &mut self,
        ty: &Type,
        through: Option<&Type>,
        args: Vec<Arg<'a>>,
        span: Span,
    ) -> Result<(Applicable<'a>, Vec<Arg<'a>>), Box<Expr>> {
        let failure = match self.resolve(self.constructors_by_access(ty, through, true), &args, Demands::default()) {
            Ok(chosen) => return Ok((chosen, args)),
            Err(failure) => failure,
        };
        if let Ok(chosen) = self.resolve(self.constructors_by_access(ty, through, false), &args, Demands::default()) {
            self.error(122, span, format!("'{}' is not accessible here", self.display_candidate(&chosen.candidate)));
            return Err(Box::new(self.failed_call(args, span)));
        }
        let site = CallSite { kind: CallKind::Constructor, name: self.display(ty).into(), span };
        Err(Box::new(self.report_unresolved(failure, args, &site)))
    }

    pub(super) fn build_construction(
        &mut self,
        chosen: &Applicable<'a>,
        ty: Type,
        args: Vec<Arg<'a>>,
        span: Span,
    ) -> Expr {
        let Some(constructor) = chosen.candidate.method() else { return error_expr(span) };
        self.check_obsolete(MemberId::Method(constructor.id), span);
        self.pass_arguments(chosen, Receiver::None, args, span)
            .finish(|_, arguments| Expr::new(ExprKind::New { constructor, arguments }, ty, span))
    }

    /// `: base(args)` or `: this(args)`, where `target` is the type whose constructor is called.
    pub fn bind_constructor_initializer(&mut self, target: &Type, args: &'a [syntax::Argument], span: Span) -> Expr {
        self.in_context(Context { place: Place::ConstructorInitializer, ..self.context }, |binder| {
            let (args, this) = (binder.bind_arguments(args), binder.this_expr(span));
            if is_error(target) {
                return binder.failed_call(args, span);
            }
            if binder.is_zeroed(target, &args) {
                return this.assign(binder.default_value(target.clone(), span));
            }
            match binder.resolve_constructor(target, None, args, span) {
                Ok((chosen, args)) => {
                    binder.check_chained_constructor(&chosen.candidate, span);
                    binder.build_call(&chosen, Receiver::Value(this), args, span)
                }
                Err(error) => *error,
            }
        })
    }

    fn check_chained_constructor(&mut self, callee: &Candidate, span: Span) {
        let Some((caller, callee)) = self.method.zip(callee.method()) else { return };
        if self.symbols.sets_required_members(callee.id) && !self.symbols.sets_required_members(caller) {
            self.error(9039, span, "this calls a constructor with [SetsRequiredMembers], so it needs that too");
        }
    }

    fn construct_delegate(&mut self, ty: Type, mut args: Vec<Arg<'a>>, span: Span) -> Expr {
        let source = match (args.pop(), args.is_empty()) {
            (Some(Arg { name: None, ref_kind: RefKind::Value, value }), true) => value,
            (None, _) => return self.fail(1729, span, format!("'{}' needs a method to call", self.display(&ty))),
            _ => return self.fail(149, span, "a delegate is made from one method, lambda or delegate"),
        };
        match source.ty().map(|own| self.symbols.delegate_invoke(own)) {
            Some(Some(invoke)) => {
                let (name, receiver) =
                    (Ident { name: "Invoke".into(), span }, GroupReceiver::Value(self.natural(source)));
                self.convert_group(MethodGroup::new(receiver, name, vec![invoke], span), &ty)
            }
            _ if source.is_error() || matches!(source, Operand::Lambda(..) | Operand::Group(_)) => {
                self.convert(source, &ty)
            }
            _ => self.fail(149, source.span(), "a delegate is made from a method, a lambda or a delegate"),
        }
    }

    pub(super) fn bind_anonymous_object(&mut self, members: &'a [syntax::AnonymousMember], span: Span) -> Expr {
        let (mut names, mut values): (Vec<Name>, Vec<Expr>) = (Vec::new(), Vec::new());
        for member in members {
            let value = self.bind_operand(&member.value);
            let is_storable = value.ty().is_none_or(|ty| *ty != Type::VOID && !self.scope.is_ref_struct(ty));
            let value = match value {
                value
                    if !is_storable || matches!(value, Operand::Null(_) | Operand::Lambda(..) | Operand::Group(_)) =>
                {
                    self.fail(
                        828,
                        value.span(),
                        format!("an anonymous type's property cannot hold '{}'", self.describe(&value)),
                    )
                }
                value => self.natural(value),
            };
            match member.name.as_ref().or_else(|| member.value.inferred_name()) {
                None => return self.fail(746, value.span, "this member needs a name, as in 'Name = value'"),
                Some(name) if names.contains(&name.name) => {
                    return self.fail(833, name.span, format!("there is already a member named '{}'", name.name));
                }
                Some(name) => names.push(name.name.clone()),
            }
            values.push(value);
        }
        let types: Vec<Type> = values.iter().map(|value| value.ty.clone()).collect();
        self.call_core(&self.symbols.anonymous_type(&names, &types), None, crate::symbols::CONSTRUCTOR, values, span)
    }
}
