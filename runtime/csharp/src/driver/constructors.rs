//! Puts together the bodies that run more than their own statements: constructors and finalizers.

use claret_il::{FieldDef, FieldId, Metadata, MethodRef, RefKind, Type, TypeKind, core};

use crate::binding::Binder;
use crate::bound::*;
use crate::declarations::{ConstructorCall, Declarations, InitialValue, Initializer, SourceType};
use crate::source::Span;
use crate::symbols::is_error;
use crate::syntax;

/// Captured parameters, field initializers, the call of another constructor, and the body.
pub fn bind_instance<'a>(
    binder: &mut Binder<'a>,
    declarations: &'a Declarations<'a>,
    owner: &'a SourceType<'a>,
    parameters: &[LocalId],
    call: ConstructorCall<'a>,
    body: Option<&'a syntax::Body>,
) -> Block {
    let symbols = binder.symbols;
    let own = symbols.self_type(owner.id);
    let is_struct = symbols.type_def(owner.id).kind == TypeKind::Struct;
    let is_copy = binder.method.is_some_and(|method| declarations.is_copy_constructor(method));
    // A struct's `: this()` with no such constructor declared stands for its default value.
    let is_zeroing = is_struct
        && !call.is_base
        && call.args.is_empty()
        && !symbols.constructors(&own).iter().any(|other| symbols.method_def(other.id).params.is_empty());
    if is_zeroing && symbols.primary_constructor(owner.id).is_some() {
        binder.error(8982, call.span, "this must call the primary constructor, or one that does");
    }
    let mut statements = Vec::new();
    if binder.method == symbols.primary_constructor(owner.id) {
        let captured = parameters
            .iter()
            .enumerate()
            .filter_map(|(index, local)| Some((symbols.captured_parameter(owner.id, index)?, *local)));
        statements.extend(captured.map(|(field, local)| store(binder, field, binder.local_expr(local, call.span))));
    }
    if (call.is_base || is_zeroing) && !is_copy {
        statements.extend(bind_initializers(binder, declarations, owner, parameters, false));
    }
    let target =
        if call.is_base { symbols.base_class(&own).filter(|_| !is_struct) } else { Some(own).filter(|_| !is_zeroing) };
    // `object`'s constructor does nothing.
    let target = target.filter(|target| !(target.is(core::OBJECT) && call.args.is_empty()));
    let copies_base = target.as_ref().is_none_or(|base| call.is_base && !call.args.is_empty() || is_error(base));
    if is_copy && !copies_base {
        binder.error(8868, call.span, "a record's copy constructor must call that of its base record");
    }
    let ((), locals) = binder.in_scope(|binder| {
        if let Some(target) = target {
            let initializer = binder.bind_constructor_initializer(&target, call.args, call.span);
            if let (Some(caller), Some(callee)) = (binder.method, called_method(&initializer)) {
                declarations.note_constructor_call(caller, callee.id, call.span);
            }
            statements.push(initializer.into());
        }
        statements.extend(body.map(|body| Stmt::from(binder.bind_body(body))));
    });
    Block { locals, statements, span: body.map_or(call.span, syntax::Body::span) }
}

fn called_method(expr: &Expr) -> Option<&MethodRef> {
    match &expr.kind {
        ExprKind::Call(call) => {
            if let Callee::Method(method) = &call.callee {
                Some(method)
            } else {
                None
            }
        }
        ExprKind::Let { body, .. } => called_method(body),
        _ => None,
    }
}

pub fn bind_static<'a>(
    binder: &mut Binder<'a>,
    declarations: &'a Declarations<'a>,
    owner: &'a SourceType<'a>,
    body: Option<&'a syntax::Body>,
) -> Block {
    let mut statements = bind_initializers(binder, declarations, owner, &[], true);
    statements.extend(body.map(|body| Stmt::from(binder.bind_body(body))));
    Block { locals: Vec::new(), statements, span: body.map_or(owner.span, syntax::Body::span) }
}

/// `try { body } finally { base.Finalize(); }`
pub fn bind_finalizer<'a>(binder: &mut Binder<'a>, owner: &SourceType, body: &'a syntax::Body) -> Block {
    let (symbols, body) = (binder.symbols, binder.bind_body(body));
    let Some(base) = symbols.base_class(&symbols.self_type(owner.id)) else { return body };
    let inherited =
        symbols.method_named(&Type::OBJECT, "Finalize", 0).map(|slot| symbols.nearest_override(&slot, &base));
    let Some(inherited) = inherited.ok().filter(|method| symbols.method_def(method.id).owner != core::OBJECT) else {
        return body;
    };
    let span = body.span;
    let block_of = |statement| Block { locals: Vec::new(), statements: vec![statement], span };
    let call =
        binder.call(Receiver::Value(Expr::new(ExprKind::Base, base, span.last())), inherited, Vec::new(), span.last());
    block_of(Stmt::new(
        StmtKind::Try(Box::new(Try { body, catches: Vec::new(), finally: Some(block_of(call.into())) })),
        span,
    ))
}

fn bind_initializers<'a>(
    binder: &mut Binder<'a>,
    declarations: &'a Declarations<'a>,
    owner: &'a SourceType<'a>,
    parameters: &[LocalId],
    is_static: bool,
) -> Vec<Stmt> {
    let symbols = binder.symbols;
    let (imports, defines) = (binder.scope.imports, binder.defines);
    let bind = |Initializer { field, name, imports, value }: &'a Initializer<'a>| match *value {
        InitialValue::Parameter(position) => {
            parameters.get(position).map(|local| store(binder, *field, binder.local_expr(*local, name.span)))
        }
        InitialValue::Expr(value) => {
            // Each part of a partial type has its own `using` directives.
            (binder.scope.imports, binder.defines) = (*imports, declarations.defines_at(*imports));
            binder.member_name = Some(name.name.clone());
            let (value, locals) = binder.in_initializer(|binder| match symbols.field_def(*field) {
                FieldDef { ty, ref_kind: RefKind::Value, .. } => binder.bind_as(value, ty),
                FieldDef { ty, ref_kind, .. } => binder.bind_ref(value, Some(ty), *ref_kind),
            });
            let span = name.span.to(value.span);
            Some(Block { locals, statements: vec![store(binder, *field, value)], span }.into())
        }
    };
    let chosen =
        owner.initializers.iter().filter(|initializer| symbols.field_def(initializer.field).is_static() == is_static);
    let statements = chosen.filter_map(bind).collect();
    (binder.scope.imports, binder.defines, binder.member_name) = (imports, defines, None);
    statements
}

fn store(binder: &Binder, field: FieldId, value: Expr) -> Stmt {
    let (def, span): (_, Span) = (binder.symbols.field_def(field), value.span);
    let this = (!def.is_static()).then(|| Expr::new(ExprKind::This, binder.symbols.self_type(def.owner), span));
    let target = binder.field_expr(this, binder.symbols.self_field(field), span);
    if def.ref_kind == RefKind::Value {
        return target.assign(value).into();
    }
    Expr::new(ExprKind::AssignRef { target: Box::new(target), value: Box::new(value) }, def.ty.clone(), span).into()
}
