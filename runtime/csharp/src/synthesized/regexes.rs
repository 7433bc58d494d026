//! The member that `[GeneratedRegex]` marks.

use super::*;

const NAMESPACE: &str = "System.Text.RegularExpressions";

impl Writer<'_> {
    /// `return field ??= new Regex(pattern, options, TimeSpan.FromMilliseconds(timeout));`
    pub(super) fn regex(&mut self, method: MethodId, field: FieldId) -> Emitted {
        let symbols = self.scope.symbols;
        let member = symbols.property_of_accessor(method).map_or(MemberId::Method(method), MemberId::Property);
        let marker = format!("{NAMESPACE}.GeneratedRegexAttribute");
        let attribute =
            symbols.find_attribute(symbols.member_attributes(member), &marker).ok_or(MissingMember(marker))?;
        let argument = |name: &str| {
            let position = symbols.method_def(attribute.constructor).params.iter().position(|param| param.name == name);
            match attribute.arguments.get(position?)? {
                AttributeValue::Constant(_, value) => Some(value),
                _ => None,
            }
        };
        let number = |name| if let Some(Constant::Integer(value)) = argument(name) { Some(*value) } else { None };
        let pattern =
            if let Some(Constant::String(text)) = argument("pattern") { Op::LdStr(text.clone()) } else { Op::LdNull };

        let mut params = vec![Type::STRING, symbols.core_type(&format!("{NAMESPACE}.RegexOptions"), &[])?];
        let mut arguments = vec![pattern, Op::LdcI4(number("options").unwrap_or(0) as i32)];
        if let Some(timeout) = number("matchTimeoutMilliseconds") {
            let time_span = symbols.core_type("System.TimeSpan", &[])?;
            let from_milliseconds = symbols.method_taking(&time_span, "FromMilliseconds", &[Type::F64])?;
            arguments.extend([Op::LdcR8(timeout as f64), Op::Call(from_milliseconds)]);
            params.push(time_span);
        }
        let constructor = symbols.method_taking(&self.method.returns, ".ctor", &params)?;

        let (field, done) = (symbols.self_field(field), self.code.label());
        self.code.emit(Op::LdSFld(field.clone())).branch_if_true(done);
        self.emit(arguments.into_iter().chain([Op::NewObj(constructor), Op::StSFld(field.clone())]));
        self.code.place(done).emit(Op::LdSFld(field));
        Ok(())
    }
}
