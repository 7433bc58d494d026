//! Compares, hashes and prints a value member by member, as records and anonymous types do.

use super::*;

impl Writer<'_> {
    pub(super) fn fields(&self) -> Vec<FieldRef> {
        self.scope.instance_fields(self.method.owner).map(|field| self.scope.self_field(field)).collect()
    }

    /// Pushes `EqualityComparer<T>.Default`, and gives its method that takes so many values of `T`.
    fn comparer(&mut self, ty: &Type, name: &str, param_count: usize) -> Result<MethodRef, MissingMember> {
        let comparer = self.scope.core_type("System.Collections.Generic.EqualityComparer", std::slice::from_ref(ty))?;
        self.emit([Op::Call(self.scope.method_named(&comparer, "get_Default", 0)?)]);
        self.scope.method_named(&comparer, name, param_count)
    }

    /// Yields whether each field of `this` equals that of `other`, or false on a jump to `unequal`.
    pub(super) fn compare_fields(&mut self, other: Op, unequal: Label) -> Emitted {
        for field in self.fields() {
            let equals = self.comparer(&self.scope.field_type(&field), "Equals", 2)?;
            self.emit([Op::LdArg(0), Op::LdFld(field.clone()), other.clone(), Op::LdFld(field), Op::CallVirt(equals)]);
            self.code.branch_if_false(unequal);
        }
        self.code.emit(Op::LdcI4(1)).emit(Op::Ret).place(unequal).emit(Op::LdcI4(0));
        Ok(())
    }

    /// Mixes the hash of each field into the hash on the stack.
    pub(super) fn hash_fields(&mut self) -> Emitted {
        /// .NET's factor, so that a record struct's hash is the same there and here.
        const FACTOR: i32 = -1_521_134_295;
        for field in self.fields() {
            self.emit([Op::LdcI4(FACTOR), Op::Binary(BinaryOp::Mul)]);
            let hash = self.comparer(&self.scope.field_type(&field), "GetHashCode", 1)?;
            self.emit([Op::LdArg(0), Op::LdFld(field), Op::CallVirt(hash), Op::Binary(BinaryOp::Add)]);
        }
        Ok(())
    }

    fn builder_type(&self) -> Result<Type, MissingMember> {
        self.scope.core_type("System.Text.StringBuilder", &[])
    }

    /// Makes a `StringBuilder`, and gives the instruction that loads it.
    pub(super) fn start_text(&mut self) -> Result<Op, MissingMember> {
        let builder = self.builder_type()?;
        let constructor = self.scope.method_named(&builder, ".ctor", 0)?;
        let local = self.code.local(builder);
        self.emit([Op::NewObj(constructor), Op::StLoc(local)]);
        Ok(Op::LdLoc(local))
    }

    pub(super) fn finish_text(&mut self, builder: Op) -> Emitted {
        let to_string = self.scope.method_named(&Type::OBJECT, "ToString", 0)?;
        self.emit([builder, Op::CallVirt(to_string)]);
        Ok(())
    }

    /// Appends the `string` or `object` that is on the stack above a builder.
    fn append_top(&mut self, ty: Type) -> Emitted {
        let append = self.scope.method_taking(&self.builder_type()?, "Append", &[ty])?;
        self.emit([Op::CallVirt(append), Op::Pop]);
        Ok(())
    }

    pub(super) fn append(&mut self, builder: &Op, value: &str) -> Emitted {
        self.emit([builder.clone(), text(value)]);
        self.append_top(Type::STRING)
    }

    /// Pushes the value of a field or property of `this`.
    pub(super) fn load_member(&mut self, member: &crate::symbols::Member) {
        self.emit([Op::LdArg(0)]);
        self.emit(member.as_field().map(Op::LdFld));
        if let (MemberId::Property(id), Some(getter)) = (member.id, self.scope.property_getter(member)) {
            self.call_on(&self.owner.clone(), getter);
            let is_by_reference = self.scope.property_def(id).ref_kind != RefKind::Value;
            self.emit(is_by_reference.then(|| Op::LdObj(self.scope.member_type(member))));
        }
    }

    /// The public instance fields and readable properties that this type itself introduces.
    pub(super) fn printable_members(&self) -> Vec<MemberId> {
        let members = self.scope.type_def(self.method.owner).members.iter().map(|(_, id)| *id);
        let is_readable = |id: &MemberId| match *id {
            MemberId::Property(id) => {
                self.scope.property_def(id).getter.is_some() && self.scope.property_def(id).params.is_empty()
            }
            other => matches!(other, MemberId::Field(_)),
        };
        let is_introduced =
            |id: &MemberId| !self.scope.member_flags(*id).intersects(MemberFlags::STATIC | MemberFlags::OVERRIDE);
        members
            .filter(is_readable)
            .filter(is_introduced)
            .filter(|id| self.scope.member_access(*id) == Access::Public)
            .collect()
    }

    /// Appends `A = 1, B = 2`.
    pub(super) fn append_members(&mut self, builder: &Op, members: &[MemberId]) -> Emitted {
        for (position, id) in members.iter().enumerate() {
            let separator = if position > 0 { ", " } else { "" };
            self.append(builder, &format!("{separator}{} = ", self.scope.member_name(*id)))?;
            let member = crate::symbols::Member { id: *id, type_args: self.owner.args().clone() };
            let ty = self.scope.member_type(&member);
            self.emit([builder.clone()]);
            self.load_member(&member);
            if self.scope.is_ref_struct(&ty) {
                let (local, to_string) =
                    (self.code.local(ty.clone()), self.scope.method_named(&Type::OBJECT, "ToString", 0)?);
                self.emit([Op::StLoc(local), Op::LdLocA(local), Op::CallConstrained(Box::new((ty, to_string)))]);
            } else {
                self.emit([Op::Box(ty)]);
            }
            self.append_top(Type::OBJECT)?;
        }
        Ok(())
    }
}
