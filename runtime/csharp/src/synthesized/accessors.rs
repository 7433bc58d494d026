//! The accessors of automatic properties and field-like events.

use super::*;

impl Writer<'_> {
    /// Emits one of two instructions on a field: the first, after `this`, or the second if the field is static.
    fn on_field(
        &mut self,
        field: FieldId,
        value: Option<Op>,
        of_instance: fn(FieldRef) -> Op,
        of_type: fn(FieldRef) -> Op,
    ) {
        let (this, access) = if self.method.is_static() { (None, of_type) } else { (Some(Op::LdArg(0)), of_instance) };
        let access = access(self.scope.self_field(field));
        self.emit(this.into_iter().chain(value).chain([access]));
    }

    fn value(&self) -> Op {
        Op::LdArg(u32::from(!self.method.is_static()))
    }

    pub(super) fn getter(&mut self, field: FieldId) -> Emitted {
        self.on_field(field, None, Op::LdFld, Op::LdSFld);
        Ok(())
    }

    pub(super) fn setter(&mut self, field: FieldId) -> Emitted {
        self.on_field(field, Some(self.value()), Op::StFld, Op::StSFld);
        Ok(())
    }

    /// `do { seen = field; } while (CompareExchange(ref field, (T)Delegate.Combine(seen, value), seen) != seen);`
    pub(super) fn event_accessor(&mut self, field: FieldId, operation: &str) -> Emitted {
        let (ty, delegate) = (self.scope.field_def(field).ty.clone(), Type::plain(core::DELEGATE));
        let combine = self.scope.method_taking(&delegate, operation, &[delegate.clone(), delegate.clone()])?;
        let interlocked = self.scope.core_type("System.Threading.Interlocked", &[])?;
        let exchange = self.scope.method_where(&interlocked, "CompareExchange", |def| def.generics.len() == 1)?;
        let exchange = MethodRef { method_args: [ty.clone()].into_iter().collect(), ..exchange };
        let (seen, retry) = (self.code.local(ty.clone()), self.code.label());
        self.code.place(retry);
        self.getter(field)?;
        self.emit([Op::StLoc(seen)]);
        self.on_field(field, None, Op::LdFldA, Op::LdSFldA);
        self.emit([Op::LdLoc(seen), self.value(), Op::Call(combine), Op::CastClass(ty)]);
        self.emit([Op::LdLoc(seen), Op::Call(exchange), Op::LdLoc(seen)]);
        self.code.branch_if(Condition::Ne, retry);
        Ok(())
    }
}
