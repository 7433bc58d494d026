//! The SSA form as text, for tests and for reading what the optimiser did.

use std::fmt::{self, Display, Formatter};

use super::evaluate::to_float;
use super::*;
use crate::analysis::Cfg;

impl Display for Function<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for &block in &Cfg::new(self).order {
            let params: Vec<_> = self[block].params.iter().map(|&p| format!("v{}: {:?}", p.0, self.ty(p))).collect();
            writeln!(out, "b{}({}):", block.0, params.join(", "))?;
            for &inst in &self[block].insts {
                writeln!(out, "    {}", self.inst_text(inst))?;
            }
            write!(out, "    {}", self.inst_text(self[block].exit))?;
            for Edge { to, args, probability } in &self[block].edges {
                write!(out, " -> b{}({}) {probability:.3}", to.0, self.list_text(args))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

impl Function<'_> {
    fn inst_text(&self, value: Value) -> String {
        let Inst { op, ty, args, .. } = &self[value];
        let name = match *op {
            Op::Binary(binary) => format!("{binary:?}"),
            Op::Unary(unary) => format!("{unary:?}"),
            Op::Convert(how) => format!("{how:?}"),
            Op::Address(Access { place, offset, .. }) => format!("Address {place:?}+{offset}"),
            Op::Load(Access { mem, place, offset }) => format!("Load {mem:?} {place:?}+{offset}"),
            Op::Store(Access { mem, place, offset }) => format!("Store {mem:?} {place:?}+{offset}"),
            Op::Call(id) => format!("v{} = Call {}", value.0, self.callee_text(&self[id].callee)),
            other => format!("{other:?}"),
        };
        match ty {
            Ty::None => format!("{name} {}", self.list_text(args)),
            _ => format!("v{}: {ty:?} = {name} {}", value.0, self.list_text(args)),
        }
    }

    fn callee_text(&self, callee: &Callee) -> String {
        let name = |method: &MethodRef| {
            let definition = self.env.method_def(method.id);
            format!("{}.{}", self.env.type_def(definition.owner).name, definition.name)
        };
        match callee {
            Callee::Method(method, _) => name(method),
            Callee::Virtual(method, _) => format!("virtual {}", name(method)),
            Callee::Cell(_) => "cell".into(),
            Callee::Leaf { .. } => "leaf".into(),
            Callee::Kernel(_) => "kernel".into(),
            Callee::Native(..) => "native".into(),
        }
    }

    fn list_text(&self, values: &[Value]) -> String {
        let text = |&value: &Value| match self[self.resolve(value)] {
            Inst { op: Op::Const(bits), ty: ty @ (Ty::F32 | Ty::F64), .. } => format!("{:?}", to_float(ty, bits)),
            Inst { op: Op::Const(bits), .. } => bits.to_string(),
            Inst { op: Op::SlotAddress(slot), .. } => format!("slot{}", slot.0),
            _ => format!("v{}", self.resolve(value).0),
        };
        values.iter().map(text).collect::<Vec<_>>().join(", ")
    }
}
