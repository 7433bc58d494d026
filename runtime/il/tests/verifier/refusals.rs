//! One small body for each rule.

use claret_il::Op::*;
use claret_il::*;

use crate::{LIBRARY, Modules, UNTRUSTED};

/// Verifies the body of `static returns M(params)`.
fn verdict(params: &[Param], returns: Type, body: Body, trust: Trust) -> Result<(), String> {
    let modules = Modules::new();
    let owner = modules.0.add_type(TypeDef { base: Some(Type::OBJECT), ..TypeDef::default() });
    let method = MethodDef { params: params.to_vec(), returns, ..MethodDef::new(owner, "M", MemberFlags::STATIC) };
    verify(&modules, modules.0.add_method(method), &body, trust).map_err(|error| error.reason)
}

fn body(code: impl Into<Vec<Op>>) -> Body {
    Body { code: code.into(), ..Body::default() }
}

#[track_caller]
fn assert_refused(body: Body, reason: &str) {
    let found = verdict(&[Param::new("item", Type::OBJECT)], Type::VOID, body, Trust::Compiler).unwrap_err();
    assert!(found.contains(reason), "{found}");
}

#[track_caller]
fn assert_needs_trust(params: &[Param], returns: Type, code: &[Op], reason: &str) {
    assert_eq!(verdict(params, returns.clone(), body(code), Trust::Compiler), Ok(()));
    let found = verdict(params, returns, body(code), UNTRUSTED).unwrap_err();
    assert!(found.contains(reason), "{found}");
}

fn by_reference(ty: Type, ref_kind: RefKind) -> Param {
    Param { ref_kind, ..Param::new("target", ty) }
}

fn span() -> Type {
    Type::generic(core::SPAN, [Type::I32])
}

#[test]
fn values_keep_their_types() {
    assert_refused(body([Pop, Ret]), "the stack is empty");
    assert_refused(body([LdNull, Ret]), "left on the stack");
    assert_refused(body([LdcI4(1), LdcI8(1), Binary(BinaryOp::Add), Pop, Ret]), "do not suit");
    assert_refused(body([LdcI8(8), LdObj(Type::I32), Pop, Ret]), "expected int&");
    assert_refused(body([LdArg(0), LdLen, Pop, Ret]), "expected an array");
    assert_refused(body([LdArgA(0), LdcI8(0), StObj(Type::I64), Ret]), "expected long&");
    assert_refused(body([LdArg(0), Throw]), "expected Exception");
    assert_refused(body([LdArg(1), Pop, Ret]), "no such argument");
    assert_refused(body([LdDefault(span()), Box(span()), Pop, Ret]), "cannot be on the heap");
    assert_refused(body([LdDefault(Type::generic(core::NULLABLE, [Type::STRING])), Pop, Ret]), "constraints");
}

#[test]
fn paths_meet_with_one_stack() {
    assert_refused(body([LdArg(0), BrTrue(3), LdNull, Ret]), "different depths");
    assert_refused(body([LdArg(0), BrTrue(4), LdNull, Br(5), LdcI4(0), Pop, Ret]), "different types");
    assert_refused(body([Nop]), "past the end");

    let either = |returns| {
        let code = [LdcI4(1), BrTrue(4), LdStr(Utf16::default()), Br(6), LdcI4(0), NewArr(Type::I32, 1), Ret];
        verdict(&[], returns, body(code), UNTRUSTED)
    };
    assert_eq!(either(Type::plain(core::IENUMERABLE)), Ok(()));
    assert!(either(Type::STRING).is_err());
}

#[test]
fn control_crosses_clauses_only_by_the_rules() {
    let guarded = |code: [Op; 5]| {
        let clause = Clause { protected: 1..3, handler: 3..4, kind: ClauseKind::Finally };
        Body { clauses: vec![clause], ..body(code) }
    };
    assert_eq!(verdict(&[], Type::VOID, guarded([Nop, Nop, Leave(4), EndFinally, Ret]), UNTRUSTED), Ok(()));
    assert_refused(guarded([Br(2), Nop, Leave(4), EndFinally, Ret]), "crosses the edge");
    assert_refused(guarded([Nop, Nop, Br(4), EndFinally, Ret]), "crosses the edge");
    assert_refused(guarded([Nop, Nop, Ret, EndFinally, Ret]), "`ret` inside");
    assert_refused(guarded([Nop, Nop, Leave(4), Leave(4), Ret]), "`leave` out of");
    assert_refused(guarded([Nop, Nop, Leave(4), Rethrow, Ret]), "outside a catch");
    assert_refused(guarded([LdNull, Pop, Leave(4), EndFinally, Ret]), "not empty on entering");
}

#[test]
fn the_builder_turns_branches_out_of_blocks_into_leaves() {
    let mut builder = BodyBuilder::new();
    let (retry, done) = (builder.label(), builder.label());
    builder.place(retry).begin_try();
    builder.emit(LdArg(0)).branch_if_true(done).emit(LdcI4(0)).switch([retry, done]);
    builder.begin_filter();
    builder.emit(Pop).emit(LdcI4(1)).begin_filtered_catch();
    builder.emit(Pop).branch(retry).begin_finally();
    builder.end_try();
    builder.place(done).emit(Ret);
    let built = builder.finish();
    assert_eq!(built.clauses.len(), 2);
    assert_eq!(verdict(&[Param::new("flag", Type::BOOL)], Type::VOID, built, UNTRUSTED), Ok(()));
}

#[test]
fn an_untrusted_body_keeps_no_reference_and_touches_nothing_private() {
    let scoped = Param { flags: ParamFlags::SCOPED, ..Param::new("items", span()) };
    assert_needs_trust(&[scoped], span(), &[LdArg(0), Ret], "could be returned");
    assert_needs_trust(&[Param::new("items", span())], span(), &[LdArgA(0), LdObj(span()), Ret], "its own variable");
    let store = [LdArg(0), LdDefault(span()), StObj(span()), Ret];
    assert_needs_trust(&[by_reference(span(), RefKind::Ref)], Type::VOID, &store, "ref struct");
    let write = [LdArg(0), LdcI4(1), StObj(Type::I32), Ret];
    assert_needs_trust(&[by_reference(Type::I32, RefKind::In)], Type::VOID, &write, "read-only");

    let Some(MemberId::Method(id)) = LIBRARY.types.get(core::INTRINSIC.index).members_named("As").next() else {
        panic!("the library has Intrinsic.As");
    };
    let forge = MethodRef { method_args: TypeArgs::from_iter([Type::STRING]), ..MethodRef::plain(id) };
    assert_needs_trust(
        &[Param::new("item", Type::OBJECT)],
        Type::STRING,
        &[LdArg(0), Call(forge), Ret],
        "cannot reach",
    );
}
