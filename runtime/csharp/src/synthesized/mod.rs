//! The IL of the methods that have no source: automatic accessors, and the members of records and anonymous types.

mod accessors;
mod anonymous;
mod entry_point;
mod records;
mod regexes;
mod structural;

use claret_il::*;

pub use self::anonymous::define_anonymous_type;
use crate::declarations::Synthesized;
use crate::symbols::{ImportsId, MissingMember, Scope, Symbols};

type Emitted = Result<(), MissingMember>;

/// Gives a method the body that stands for its declaration.
pub fn define(symbols: &Symbols, method: MethodId, kind: Synthesized) -> Emitted {
    Writer::define(symbols, method, |writer| match kind {
        Synthesized::Getter(field) => writer.getter(field),
        Synthesized::Setter(field) => writer.setter(field),
        Synthesized::EventAdder(field) => writer.event_accessor(field, "Combine"),
        Synthesized::EventRemover(field) => writer.event_accessor(field, "Remove"),
        Synthesized::Record(member) => writer.record_method(member),
        Synthesized::Regex(field) => writer.regex(method, field),
        Synthesized::Unsupported => writer.refuse(),
        Synthesized::EntryPoint(main) => writer.entry_point(main),
    })
}

/// Gives a method whose source is in error a body that throws.
pub fn define_as_failed(symbols: &Symbols, method: MethodId) {
    let message = format!(
        "'{}' did not compile",
        symbols.scope(ImportsId::GLOBAL, None).display_definition(MemberId::Method(method))
    );
    let code = match symbols.method_taking(&Type::plain(core::EXCEPTION), ".ctor", &[Type::STRING]) {
        Ok(constructor) => vec![text(&message), Op::NewObj(constructor), Op::Throw],
        Err(_) => vec![Op::LdNull, Op::Throw],
    };
    symbols.output.set_body(method, Body { code, ..Body::default() });
}

fn text(value: &str) -> Op {
    Op::LdStr(value.encode_utf16().collect())
}

/// Writes the body of one method.
struct Writer<'a> {
    scope: Scope<'a>,
    method: &'a MethodDef,
    /// The method's type, as it sees itself.
    owner: Type,
    code: BodyBuilder,
}

impl<'a> Writer<'a> {
    /// `write` leaves the method's result on the stack.
    fn define(symbols: &'a Symbols, id: MethodId, write: impl FnOnce(&mut Self) -> Emitted) -> Emitted {
        let (scope, method) = (symbols.method_scope(ImportsId::GLOBAL, id), symbols.method_def(id));
        let mut writer = Self { scope, method, owner: symbols.self_type(method.owner), code: BodyBuilder::new() };
        write(&mut writer)?;
        writer.emit([Op::Ret]);
        symbols.output.set_body(id, writer.code.finish());
        Ok(())
    }

    fn refuse(&mut self) -> Emitted {
        let exception = self.scope.core_type("System.PlatformNotSupportedException", &[])?;
        self.emit([Op::NewObj(self.scope.method_taking(&exception, ".ctor", &[])?), Op::Throw]);
        Ok(())
    }

    fn emit(&mut self, ops: impl IntoIterator<Item = Op>) {
        for op in ops {
            self.code.emit(op);
        }
    }

    /// Calls a method on a receiver of any type that is already on the stack: for a struct, as a managed pointer.
    fn call_on(&mut self, receiver: &Type, method: MethodRef) {
        let is_direct = self.scope.is_value_type(receiver);
        self.emit([if is_direct { Op::Call(method) } else { Op::CallVirt(method) }]);
    }
}
