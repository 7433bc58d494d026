//! The method that gives every form of `Main` the one signature of an entry point.

use super::*;

impl Writer<'_> {
    /// `ExitStatus.Code = Main(args).GetAwaiter().GetResult();`, without the parts that do not apply.
    pub(super) fn entry_point(&mut self, main: MethodId) -> Emitted {
        let def = self.scope.symbols.method_def(main);
        self.emit(def.params.first().map(|_| Op::LdArg(0)).into_iter().chain([Op::Call(MethodRef::plain(main))]));
        let mut result = def.returns.clone();
        if self.scope.is_class(&result) {
            let get_awaiter = self.scope.method_named(&result, "GetAwaiter", 0)?;
            let awaiter = self.scope.return_type(&get_awaiter);
            let get_result = self.scope.method_named(&awaiter, "GetResult", 0)?;
            result = self.scope.return_type(&get_result);
            let local = self.code.local(awaiter);
            self.emit([Op::CallVirt(get_awaiter), Op::StLoc(local), Op::LdLocA(local), Op::Call(get_result)]);
        }
        if result != Type::VOID {
            let status = self.scope.core_type("System.ExitStatus", &[])?;
            self.emit([Op::StSFld(self.scope.field_named(&status, "Code")?)]);
        }
        Ok(())
    }
}
