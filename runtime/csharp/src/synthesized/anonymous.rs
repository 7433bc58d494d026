//! The methods of anonymous types.

use super::*;

pub fn define_anonymous_type(symbols: &Symbols, id: TypeId) -> Emitted {
    let mut fields = symbols.instance_fields(id);
    for (name, member) in &symbols.type_def(id).members {
        let MemberId::Method(method) = *member else { continue };
        Writer::define(symbols, method, |writer| match name.as_str() {
            ".ctor" => writer.store_arguments(),
            "Equals" => writer.anonymous_equals(),
            "GetHashCode" => {
                writer.emit([Op::LdcI4(1)]);
                writer.hash_fields()
            }
            "ToString" => writer.anonymous_to_string(),
            _ => fields.next().map_or(Ok(()), |field| writer.getter(field)),
        })?;
    }
    Ok(())
}

impl Writer<'_> {
    fn store_arguments(&mut self) -> Emitted {
        for (argument, field) in (1..).zip(self.fields()) {
            self.emit([Op::LdArg(0), Op::LdArg(argument), Op::StFld(field)]);
        }
        Ok(())
    }

    fn anonymous_equals(&mut self) -> Emitted {
        let (other, unequal) = (self.code.local(self.owner.clone()), self.code.label());
        self.emit([Op::LdArg(1), Op::IsInst(self.owner.clone()), Op::StLoc(other), Op::LdLoc(other)]);
        self.code.branch_if_false(unequal);
        self.compare_fields(Op::LdLoc(other), unequal)
    }

    fn anonymous_to_string(&mut self) -> Emitted {
        let (builder, members) = (self.start_text()?, self.printable_members());
        self.append(&builder, "{ ")?;
        self.append_members(&builder, &members)?;
        self.append(&builder, if members.is_empty() { "}" } else { " }" })?;
        self.finish_text(builder)
    }
}
