//! `MemoryMarshal.CreateSpan`, which in .NET takes any length on trust. Here the variables must be known to be there.

use claret_il::{Constant, FieldDef, MemberFlags, Metadata, RefKind, Type, TypeArgs, TypeKind};

use crate::binding::Binder;
use crate::bound::{Argument, Call, Callee, Expr, ExprKind};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

const FIELD_OFFSET: &str = "System.Runtime.InteropServices.FieldOffsetAttribute";

impl Binder<'_> {
    /// Turns a call that makes a span from a reference into one of the overload that is told how many variables lie
    /// there. Any other call is left alone.
    pub(super) fn limit_created_span(&mut self, call: &mut Call, span: Span) {
        let Callee::Method(method) = &mut call.callee else { return };
        let symbols = self.symbols;
        let name = &symbols.method_def(method.id).name;
        let writes = name == "CreateSpan";
        if !writes && name != "CreateReadOnlySpan" {
            return;
        }
        let owner = Type::Named(self.symbols.method_def(method.id).owner, TypeArgs::EMPTY);
        let argument = |position| call.arguments.iter().find(|argument| argument.parameter == position);
        let (Some(first), Some(length), None) = (argument(0), argument(1), argument(2)) else { return };
        if !self.symbols.is_named(&owner, "System.Runtime.InteropServices.MemoryMarshal") {
            return;
        }
        // An `await` in the length would part the reference from the variables around it.
        let may_suspend = self.signature().is_async && !matches!(length.value.kind, ExprKind::Constant(_));
        let extent = if may_suspend { 1 } else { self.variables_from(&first.value, writes) };
        let may_fit = match &length.value.kind {
            ExprKind::Constant(Constant::Integer(length)) => *length <= extent.into(),
            _ => extent > 1,
        };
        if !may_fit {
            let help = "it can cover one variable, or consecutive fields of one type in a struct of the script";
            let refusal = Diagnostic::unsupported(span, "a span that may reach past its variables");
            return self.diagnostics.push(refusal.with_help(help));
        }
        let Some(limited) = self.required(self.symbols.method_named(&owner, name, 3), span) else { return };
        method.id = limited.id;
        let value = Expr::int(extent, span);
        call.arguments.push(Argument { value, ref_kind: RefKind::Value, parameter: 2 });
    }

    /// How many variables of one type lie side by side from this one on. Layout keeps such fields together.
    fn variables_from(&self, first: &Expr, writes: bool) -> i32 {
        let ExprKind::Field { receiver: Some(receiver), field } = &first.kind else { return 1 };
        let definition = self.symbols.field_def(field.id);
        let is_own_struct = field.id.module == self.symbols.output.id
            && self.symbols.type_def(definition.owner).kind == TypeKind::Struct;
        // A field of a mere value is passed by way of a copy.
        if !is_own_struct || !self.is_variable(receiver) {
            return 1;
        }
        let is_alike = |other: &FieldDef| {
            other.ty == definition.ty
                && other.ref_kind == RefKind::Value
                && !(writes && other.flags.contains(MemberFlags::READONLY))
                && self.symbols.find_attribute(&other.attributes, FIELD_OFFSET).is_none()
        };
        let following = self.symbols.instance_fields(definition.owner).skip_while(|other| *other != field.id);
        following.take_while(|other| is_alike(self.symbols.field_def(*other))).count().max(1) as i32
    }
}
