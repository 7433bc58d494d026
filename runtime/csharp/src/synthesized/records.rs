//! The methods that a record has without writing them.

use super::*;
use crate::declarations::{EQUALITY_CONTRACT, RecordMethod};
use crate::symbols::{Lookup, LookupOptions};

impl Writer<'_> {
    pub(super) fn record_method(&mut self, method: RecordMethod) -> Emitted {
        let own = self.owner.clone();
        match method {
            RecordMethod::EqualityContract => self.emit([Op::LdType(own)]),
            RecordMethod::EqualsOwn => self.record_equals()?,
            RecordMethod::EqualsBase => {
                self.emit([Op::LdArg(0), Op::LdArg(1), Op::CallVirt(self.equals_of(&Type::OBJECT)?)])
            }
            RecordMethod::EqualsObject => self.record_equals_object()?,
            RecordMethod::GetHashCode => self.record_hash()?,
            RecordMethod::Equality => self.record_equality()?,
            RecordMethod::Inequality => {
                let equality = self.scope.method_taking(&own, "op_Equality", &[own.clone(), own.clone()])?;
                self.emit([Op::LdArg(0), Op::LdArg(1), Op::Call(equality), Op::LdcI4(0), Op::Compare(Condition::Eq)]);
            }
            RecordMethod::ToString => self.record_to_string()?,
            RecordMethod::PrintMembers => self.print_members()?,
            RecordMethod::CopyConstructor => self.copy_fields()?,
            RecordMethod::Clone => self.emit([Op::LdArg(0), Op::NewObj(self.copy_constructor_of(&own)?)]),
            RecordMethod::Deconstruct => self.deconstruct(),
        }
        Ok(())
    }

    fn is_struct(&self) -> bool {
        self.scope.is_value_type(&self.owner)
    }

    fn base_record(&self) -> Option<Type> {
        self.scope.base_class(&self.owner).filter(|base| self.scope.type_flags(base).contains(TypeFlags::RECORD))
    }

    /// The method of a name that a type declares to take one value of that type.
    fn method_on_own_type(&self, ty: &Type, name: &str) -> Result<MethodRef, MissingMember> {
        let seen_inside = ty.id().map_or_else(|| ty.clone(), |id| self.scope.self_type(id));
        self.scope.method_where(ty, name, |def| matches!(def.params.as_slice(), [only] if only.ty == seen_inside))
    }

    fn equals_of(&self, ty: &Type) -> Result<MethodRef, MissingMember> {
        self.method_on_own_type(ty, "Equals")
    }

    fn copy_constructor_of(&self, ty: &Type) -> Result<MethodRef, MissingMember> {
        self.method_on_own_type(ty, ".ctor")
    }

    fn load_contract(&mut self, argument: u32) -> Emitted {
        let getter = self.scope.method_named(&self.owner, &format!("get_{EQUALITY_CONTRACT}"), 0)?;
        self.emit([Op::LdArg(argument), Op::CallVirt(getter)]);
        Ok(())
    }

    /// Returns true if the first two arguments are one object.
    fn return_if_identical(&mut self) {
        let distinct = self.code.label();
        self.code.emit(Op::LdArg(0)).emit(Op::LdArg(1)).branch_if(Condition::Ne, distinct);
        self.code.emit(Op::LdcI4(1)).emit(Op::Ret).place(distinct);
    }

    /// Returns false unless the value on the stack is true, or not null.
    fn return_unless(&mut self) {
        let holds = self.code.label();
        self.code.branch_if_true(holds).emit(Op::LdcI4(0)).emit(Op::Ret).place(holds);
    }

    fn record_equals(&mut self) -> Emitted {
        let unequal = self.code.label();
        if self.is_struct() {
            return self.compare_fields(Op::LdArgA(1), unequal);
        }
        self.return_if_identical();
        if let Some(base) = self.base_record() {
            self.emit([Op::LdArg(0), Op::LdArg(1), Op::Call(self.equals_of(&base)?)]);
            self.code.branch_if_false(unequal);
        } else {
            self.code.emit(Op::LdArg(1)).branch_if_false(unequal);
            self.load_contract(0)?;
            self.load_contract(1)?;
            self.code.branch_if(Condition::Ne, unequal);
        }
        self.compare_fields(Op::LdArg(1), unequal)
    }

    fn record_equals_object(&mut self) -> Emitted {
        let own = self.owner.clone();
        if self.is_struct() {
            self.emit([Op::LdArg(1), Op::IsInst(own.clone())]);
            self.return_unless();
        }
        let narrow = if self.is_struct() { Op::UnboxAny } else { Op::IsInst };
        self.emit([Op::LdArg(0), Op::LdArg(1), narrow(own.clone())]);
        self.call_on(&own, self.equals_of(&own)?);
        Ok(())
    }

    fn record_equality(&mut self) -> Emitted {
        let own = self.owner.clone();
        if !self.is_struct() {
            self.return_if_identical();
            self.emit([Op::LdArg(0)]);
            self.return_unless();
        }
        self.emit([if self.is_struct() { Op::LdArgA(0) } else { Op::LdArg(0) }, Op::LdArg(1)]);
        self.call_on(&own, self.equals_of(&own)?);
        Ok(())
    }

    fn record_hash(&mut self) -> Emitted {
        if let Some(base) = self.base_record() {
            self.emit([Op::LdArg(0), Op::Call(self.scope.method_named(&base, "GetHashCode", 0)?)]);
        } else if self.is_struct() {
            self.emit([Op::LdcI4(0)]);
        } else {
            self.load_contract(0)?;
            self.emit([Op::CallVirt(self.scope.method_named(&Type::OBJECT, "GetHashCode", 0)?)]);
        }
        self.hash_fields()
    }

    fn record_to_string(&mut self) -> Emitted {
        let (builder, is_empty) = (self.start_text()?, self.code.label());
        self.append(&builder, &format!("{} {{ ", self.scope.type_def(self.method.owner).name))?;
        self.emit([Op::LdArg(0), builder.clone()]);
        self.call_on(&self.owner.clone(), self.scope.method_named(&self.owner, "PrintMembers", 1)?);
        self.code.branch_if_false(is_empty);
        self.append(&builder, " ")?;
        self.code.place(is_empty);
        self.append(&builder, "}")?;
        self.finish_text(builder)
    }

    fn print_members(&mut self) -> Emitted {
        let (builder, members) = (Op::LdArg(1), self.printable_members());
        if let Some(base) = self.base_record() {
            self.emit([Op::LdArg(0), builder.clone(), Op::Call(self.scope.method_named(&base, "PrintMembers", 1)?)]);
            if members.is_empty() {
                return Ok(());
            }
            let is_first = self.code.label();
            self.code.branch_if_false(is_first);
            self.append(&builder, ", ")?;
            self.code.place(is_first);
        }
        self.append_members(&builder, &members)?;
        self.emit([Op::LdcI4((!members.is_empty()).into())]);
        Ok(())
    }

    fn copy_fields(&mut self) -> Emitted {
        if let Some(base) = self.base_record() {
            self.emit([Op::LdArg(0), Op::LdArg(1), Op::Call(self.copy_constructor_of(&base)?)]);
        }
        for field in self.fields() {
            self.emit([Op::LdArg(0), Op::LdArg(1), Op::LdFld(field.clone()), Op::StFld(field)]);
        }
        Ok(())
    }

    fn deconstruct(&mut self) {
        for (argument, param) in (1..).zip(&self.method.params) {
            let options = LookupOptions { through_self: true, ..LookupOptions::default() };
            if let Lookup::Single(member) = self.scope.lookup_member(&self.owner, &param.name, options) {
                self.emit([Op::LdArg(argument)]);
                self.load_member(&member);
                self.emit([Op::StObj(param.ty.clone())]);
            }
        }
    }
}
