//! Finds `Main`, or makes one of the top-level statements.

use super::types::PROGRAM;
use super::*;
use crate::EntryPoint;
use crate::syntax::TopLevel;

const TASK: &str = "System.Threading.Tasks.Task";

impl<'a> Declarations<'a> {
    /// The files that have top-level statements, by position.
    pub(super) fn top_level_statements(&self) -> impl Iterator<Item = (usize, &'a TopLevel)> + use<'a> {
        self.units.iter().enumerate().filter_map(|(file, unit)| Some((file, unit.top_level.as_ref()?)))
    }

    pub(super) fn declare_entry_point(&mut self) {
        for (_, later) in self.top_level_statements().skip(1) {
            self.error(8802, later.body.span(), "only one file can have top-level statements");
        }
        let main = match self.top_level_statements().next() {
            Some((file, top_level)) => self.declare_top_level(file, top_level),
            None => self.find_main(),
        };
        let Some(main) = main else { return };
        let def = main_def(self.method_def(main).owner, "<Main>", Type::VOID);
        self.symbols.output.entry_point =
            Some(self.add_implied_method(def, Some(Code::Synthesized(Synthesized::EntryPoint(main)))));
    }

    fn declare_top_level(&mut self, file: usize, top_level: &'a TopLevel) -> Option<MethodId> {
        let span = top_level.body.span();
        if self.options.entry_point == EntryPoint::None {
            self.error(8805, span, "a library cannot have top-level statements");
        }
        let owner = self.symbols.output.find_type("", PROGRAM, 0)?;
        let result = top_level.returns_value.then_some(Type::I32);
        let returns = if top_level.has_await {
            self.symbols.core_type(TASK, result.as_slice())
        } else {
            Ok(result.unwrap_or(Type::VOID))
        };
        let mut def =
            main_def(owner, "<Main>$", returns.map_err(|missing| self.error(656, span, missing.to_string())).ok()?);
        def.flags.set(MemberFlags::ASYNC, top_level.has_await);
        let id = self.symbols.output.add_method(def);
        let syntax = MemberSyntax { imports: self.file_imports[file], span, ..MemberSyntax::default() };
        self.add_member(
            owner,
            SourceMember {
                code: Some(Code::TopLevel(&top_level.body)),
                ..SourceMember::new(MemberId::Method(id), syntax)
            },
        );
        Some(id)
    }

    fn find_main(&self) -> Option<MethodId> {
        let members =
            self.types.iter().filter(|_| self.options.entry_point != EntryPoint::None).flat_map(|ty| &ty.members);
        let mut candidates: Vec<_> = members
            .filter_map(|member| Some((member.method().filter(|id| self.can_be_main(*id))?, member.syntax.span)))
            .collect();
        let is_synchronous = |(id, _): &(MethodId, Span)| !self.symbols.is_named(&self.method_def(*id).returns, TASK);
        if candidates.iter().any(is_synchronous) {
            candidates.retain(is_synchronous);
        }
        match candidates[..] {
            [only @ (id, span)] if is_synchronous(&only) && self.method_def(id).flags.contains(MemberFlags::ASYNC) => {
                self.error(4009, span, "an async 'Main' returns a task");
            }
            [(only, _)] => return Some(only),
            _ if self.options.entry_point != EntryPoint::Required => {}
            [] => self.report([Diagnostic::global_error(
                5001,
                "the program has neither top-level statements nor a static 'Main'",
            )]),
            [(_, first), ..] => self.error(17, first, "the program has more than one 'Main'"),
        }
        None
    }

    fn can_be_main(&self, id: MethodId) -> bool {
        let def = self.method_def(id);
        if def.name != "Main"
            || !def.is_static()
            || !def.generics.is_empty()
            || !self.type_def(def.owner).generics.is_empty()
        {
            return false;
        }
        let result =
            if self.symbols.is_named(&def.returns, TASK) { def.returns.args().first() } else { Some(&def.returns) };
        result.is_none_or(|result| *result == Type::VOID || *result == Type::I32)
            && def.return_ref == RefKind::Value
            && def.params.len() <= 1
            && def.params.iter().all(|param| param.ty == Type::STRING.array() && param.ref_kind == RefKind::Value)
    }
}

fn main_def(owner: TypeId, name: &str, returns: Type) -> MethodDef {
    let def = MethodDef::new(owner, name, MemberFlags::STATIC | MemberFlags::SYNTHESIZED);
    MethodDef { access: Access::Private, params: vec![Param::new("args", Type::STRING.array())], returns, ..def }
}
