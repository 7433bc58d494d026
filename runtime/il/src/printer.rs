//! Prints types, members and bodies for people to read.
//!
//! ```text
//! static int Program.Twice(int n)
//!     0  ldarg 0
//!     1  ldc.i4 2
//!     2  mul
//!     3  ret
//! ```

use std::fmt::{self, Display, Formatter, from_fn};

use crate::*;

/// Finds the names of definitions. Each method returns something to `Display`.
#[derive(Clone, Copy)]
pub struct Printer<'a> {
    metadata: &'a dyn Metadata,
    type_params: &'a [GenericParam],
    method_params: &'a [GenericParam],
}

const PRIMITIVE_KEYWORDS: [&str; 14] = [
    "bool", "char", "sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", "nint", "nuint", "float",
    "double",
];

impl<'a> Printer<'a> {
    /// Type parameters print by position: `!0`, and `!!0` for a method's.
    pub fn new(metadata: &'a dyn Metadata) -> Self {
        Self { metadata, type_params: &[], method_params: &[] }
    }

    /// Type parameters print with the names that they have inside a method.
    pub fn inside(self, method: MethodId) -> Self {
        let definition = self.metadata.method_def(method);
        let type_params = &self.metadata.type_def(definition.owner).generics;
        Self { type_params, method_params: &definition.generics, ..self }
    }

    /// A type without its namespace, as in `List<int>.Enumerator`.
    pub fn ty(self, ty: &Type) -> impl Display {
        from_fn(move |f| match ty {
            Type::Named(id, args) => self.write_named(f, *id, args),
            Type::Array(element, rank) => {
                write!(f, "{}[{}]", self.nested(element), ",".repeat(usize::from(*rank).saturating_sub(1)))
            }
            Type::ByRef(target) => write!(f, "{}&", self.nested(target)),
            Type::TypeParam(position) => write_parameter(f, self.type_params, "!", *position),
            Type::MethodParam(position) => write_parameter(f, self.method_params, "!!", *position),
        })
    }

    /// A method without its signature, as in `List<int>.ConvertAll<string>`.
    pub fn method_name(self, method: &MethodRef) -> impl Display {
        from_fn(move |f| {
            let definition = self.metadata.method_def(method.id);
            self.write_named(f, definition.owner, &method.type_args)?;
            write!(f, ".{}", definition.name)?;
            self.write_arguments(f, &method.method_args)
        })
    }

    /// A method with the types of its parameters, as in `List<int>.Add(int)`.
    pub fn method(self, method: &MethodRef) -> impl Display {
        from_fn(move |f| {
            let params = &self.metadata.method_def(method.id).params;
            let types = params.iter().map(|param| self.nested(&param.ref_kind.apply(method.instantiate(&param.ty))));
            write!(f, "{}({})", self.method_name(method), comma_separated(types))
        })
    }

    pub fn field(self, field: &FieldRef) -> impl Display {
        from_fn(move |f| {
            let definition = self.metadata.field_def(field.id);
            self.write_named(f, definition.owner, &field.type_args)?;
            write!(f, ".{}", definition.name)
        })
    }

    /// A method's signature, and its body if it has one.
    pub fn listing(self, method: MethodId) -> impl Display {
        from_fn(move |f| {
            let printer = self.inside(method);
            printer.write_signature(f, method)?;
            match self.metadata.module(method.module).body(method) {
                Some(body) => write!(f, "{}", printer.body(body)),
                None => Ok(()),
            }
        })
    }

    /// Locals, clauses and numbered instructions, one to a line.
    pub fn body(self, body: &Body) -> impl Display {
        from_fn(move |f| {
            for (index, local) in body.locals.iter().enumerate() {
                writeln!(f, "       local {index}: {}", self.ty(local))?;
            }
            for Clause { protected, handler, kind } in &body.clauses {
                let kind = match kind {
                    ClauseKind::Catch(exception) => format!("catch {}", self.ty(exception)),
                    ClauseKind::Filter(start) => format!("filter {start} catch"),
                    ClauseKind::Finally => "finally".into(),
                    ClauseKind::Fault => "fault".into(),
                };
                writeln!(f, "       try {protected:?} {kind} {handler:?}")?;
            }
            body.code.iter().enumerate().try_for_each(|(offset, op)| writeln!(f, "{offset:>5}  {}", self.op(op)))
        })
    }

    /// One instruction.
    pub fn op(self, op: &Op) -> impl Display {
        from_fn(move |f| {
            f.write_str(&mnemonic(op))?;
            self.operand(op).map_or(Ok(()), |operand| write!(f, " {operand}"))
        })
    }

    fn operand(self, op: &Op) -> Option<String> {
        use Op::*;
        Some(match op {
            Nop | Dup | Pop | LdNull | Binary(_) | Neg | Not | Compare(_) | Ret | Throw | Rethrow | EndFinally
            | EndFilter | LdLen => return None,
            LdcI4(value) => value.to_string(),
            LdcI8(value) => value.to_string(),
            LdcR4(value) => format!("{value:?}"),
            LdcR8(value) => format!("{value:?}"),
            LdStr(text) => format!("{:?}", String::from_utf16_lossy(text)),
            LdData(bytes) | InitArray(bytes) => format!("({} bytes)", bytes.len()),
            LdArg(index) | LdArgA(index) | StArg(index) | LdLoc(index) | LdLocA(index) | StLoc(index) => {
                index.to_string()
            }
            Conv { from, to, .. } => format!("{} to {}", self.ty(&from.ty()), self.ty(&to.ty())),
            Br(_) | BrTrue(_) | BrFalse(_) | BrIf(..) | Switch(_) | Leave(_) => comma_separated(op.targets()),
            LdMethod(method) | Call(method) | CallVirt(method) | NewObj(method) => self.method(method).to_string(),
            CallConstrained(call) => format!("{} {}", self.ty(&call.0), self.method(&call.1)),
            NewDelegate(creation) => self.delegate_creation(creation),
            LdField(field) | LdFld(field) | LdFldA(field) | StFld(field) | LdSFld(field) | LdSFldA(field)
            | StSFld(field) => self.field(field).to_string(),
            LdDefault(ty) | LdType(ty) | SizeOf(ty) | LdObj(ty) | StObj(ty) | InitObj(ty) | Box(ty) | Unbox(ty)
            | UnboxAny(ty) | IsInst(ty) | CastClass(ty) | StackAlloc(ty) => self.nested(ty),
            NewArr(element, rank)
            | LdElem(element, rank)
            | LdElemA(element, rank)
            | LdElemAReadonly(element, rank)
            | StElem(element, rank) => self.nested(&Type::Array(element.clone().into(), *rank)),
        })
    }

    fn delegate_creation(self, creation: &DelegateCreation) -> String {
        let binding = match &creation.binding {
            DelegateBinding::Direct => String::new(),
            DelegateBinding::Virtual => "virtual ".into(),
            DelegateBinding::FirstArgument => "closed ".into(),
            DelegateBinding::Constrained(ty) => format!("constrained {} ", self.ty(ty)),
        };
        format!("{} {binding}{}", self.ty(&creation.delegate), self.method(&creation.method))
    }

    fn write_signature(self, f: &mut Formatter, id: MethodId) -> fmt::Result {
        let definition = self.metadata.method_def(id);
        let type_args = self.metadata.type_def(definition.owner).identity_args();
        let method_args = (0..definition.generics.len() as u16).map(Type::MethodParam).collect();
        let method = MethodRef { id, type_args, method_args };
        let modifier = if definition.is_static() { "static " } else { "" };
        let returns = self.nested(&definition.return_ref.apply(definition.returns.clone()));
        let declare = |param: &Param| format!("{} {}", self.ty(&param.ref_kind.apply(param.ty.clone())), param.name);
        let params = comma_separated(definition.params.iter().map(declare));
        writeln!(f, "{modifier}{returns} {}({params})", self.method_name(&method))
    }

    /// As [`ty`](Self::ty), for where the result must not borrow the type.
    fn nested(self, ty: &Type) -> String {
        self.ty(ty).to_string()
    }

    fn write_named(self, f: &mut Formatter, id: TypeId, args: &[Type]) -> fmt::Result {
        if let Some(keyword) = keyword(id) {
            return f.write_str(keyword);
        }
        let definition = self.metadata.type_def(id);
        let (outer, own) = args.split_at(args.len().saturating_sub(definition.arity.into()));
        if let Some(enclosing) = definition.enclosing {
            self.write_named(f, enclosing, outer)?;
            f.write_str(".")?;
        }
        f.write_str(&definition.name)?;
        self.write_arguments(f, own)
    }

    fn write_arguments(self, f: &mut Formatter, args: &[Type]) -> fmt::Result {
        if args.is_empty() { Ok(()) } else { write!(f, "<{}>", comma_separated(args.iter().map(|ty| self.nested(ty)))) }
    }
}

fn keyword(id: TypeId) -> Option<&'static str> {
    match id {
        core::VOID => Some("void"),
        core::OBJECT => Some("object"),
        core::STRING => Some("string"),
        core::DECIMAL => Some("decimal"),
        _ => Type::plain(id).primitive().map(|primitive| PRIMITIVE_KEYWORDS[primitive as usize]),
    }
}

fn write_parameter(f: &mut Formatter, known: &[GenericParam], prefix: &str, position: u16) -> fmt::Result {
    match known.get(usize::from(position)) {
        Some(parameter) => f.write_str(&parameter.name),
        None => write!(f, "{prefix}{position}"),
    }
}

fn comma_separated(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// An instruction's name is that of its variant, in lower case.
fn mnemonic(op: &Op) -> String {
    let name = match op {
        Op::Binary(operator) => format!("{operator:?}"),
        Op::Compare(condition) => format!("compare.{condition:?}"),
        Op::BrIf(condition, _) => format!("br.{condition:?}"),
        Op::Conv { checked: true, .. } => "conv.ovf".into(),
        _ => format!("{op:?}").chars().take_while(char::is_ascii_alphanumeric).collect(),
    };
    name.to_lowercase().replace("ldc", "ldc.")
}
