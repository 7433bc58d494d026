//! Types and members as messages show them.

use claret_il::*;

use super::{Member, Scope, tuple_element_names, tuple_elements};

/// The keywords of the first types of the core library, in their order there.
const KEYWORDS: [&str; 18] = [
    "bool", "char", "sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", "nint", "nuint", "float",
    "double", "void", "object", "string", "decimal",
];

/// Past this many characters a type's remaining parts are left out: its size can be exponential in that of the source.
const LONGEST_TYPE: usize = 400;

impl Scope<'_> {
    /// A type as C# writes it, without namespaces.
    pub fn display(&self, ty: &Type) -> String {
        let mut text = String::new();
        self.write_type(ty, &mut text);
        text
    }

    /// A member with its type and parameters, such as `List<int>.Add(int)`.
    pub fn display_member(&self, member: &Member) -> String {
        if let MemberId::Type(id) = member.id {
            return self.at_type(id).display(&self.self_type(id));
        }
        let mut scope = self.clone();
        let mut generics = String::new();
        if let MemberId::Method(id) = member.id
            && !self.method_def(id).generics.is_empty()
        {
            scope.method_generics = self.method_def(id).generics.as_slice().into();
            generics = format!(
                "<{}>",
                scope.method_generics.iter().map(|param| param.name.as_str()).collect::<Vec<_>>().join(", ")
            );
        }
        let params = self.member_params(member.id).iter().map(|param| {
            let modifier = match param.ref_kind {
                RefKind::Value if param.flags.contains(ParamFlags::PARAMS) => "params ",
                RefKind::Value => "",
                RefKind::Ref => "ref ",
                RefKind::Out => "out ",
                RefKind::In => "in ",
                RefKind::RefReadonly => "ref readonly ",
            };
            format!("{modifier}{}", scope.display(&member.instantiate(&param.ty)))
        });
        let params = params.collect::<Vec<_>>().join(", ");
        let owner = self.display(&self.declaring_type(member));
        match (member.id, self.member_name(member.id).as_str()) {
            (MemberId::Property(_), super::INDEXER) => format!("{owner}.this[{params}]"),
            (MemberId::Method(_), super::CONSTRUCTOR | super::STATIC_CONSTRUCTOR) => format!("{owner}({params})"),
            (MemberId::Method(_), name) => format!("{owner}.{name}{generics}({params})"),
            (_, name) => format!("{owner}.{name}"),
        }
    }

    pub fn display_method(&self, method: &MethodRef) -> String {
        self.display_member(&method.into())
    }

    /// A member as it is declared, with the type parameters of its own type.
    pub fn display_definition(&self, id: MemberId) -> String {
        let Some(owner) = self.member_owner(id) else {
            return self.display_member(&Member { id, type_args: TypeArgs::EMPTY });
        };
        self.at_type(owner).display_member(&Member { id, type_args: self.type_def(owner).identity_args() })
    }

    fn write_type(&self, ty: &Type, text: &mut String) {
        match ty {
            _ if text.len() > LONGEST_TYPE => text.push('…'),
            Type::Named(core::NULLABLE, args) if args.len() == 1 => {
                self.write_type(&args[0], text);
                text.push('?');
            }
            Type::Named(id, args) => match tuple_elements(ty).filter(|elements| elements.len() > 1) {
                Some(elements) => self.write_list("(", &elements, &tuple_element_names(ty), ")", text),
                None => self.write_named(*id, args, text),
            },
            Type::Array(..) => {
                let (mut element, mut ranks) = (ty, String::new());
                while let Type::Array(inner, rank) = element {
                    ranks += &format!("[{}]", ",".repeat(usize::from(*rank).saturating_sub(1)));
                    element = inner;
                }
                self.write_type(element, text);
                text.push_str(&ranks);
            }
            Type::ByRef(target) => {
                text.push_str("ref ");
                self.write_type(target, text);
            }
            Type::TypeParam(_) | Type::MethodParam(_) => {
                text.push_str(self.type_param(ty).map_or("T", |param| &param.name))
            }
        }
    }

    fn write_named(&self, id: TypeId, args: &[Type], text: &mut String) {
        if let Some(keyword) = KEYWORDS.get(id.index as usize).filter(|_| id.module == ModuleId::CORE) {
            return text.push_str(keyword);
        }
        let def = self.type_def(id);
        if def.flags.contains(TypeFlags::ANONYMOUS) {
            let names: Vec<_> =
                self.instance_fields(id).zip(&def.generics).map(|(_, param)| Some(param.name.clone())).collect();
            return self.write_list("<anonymous type: ", args, &names, ">", text);
        }
        let (outer, own) = args.split_at(args.len().saturating_sub(def.arity.into()));
        if let Some(enclosing) = def.enclosing {
            self.write_named(enclosing, outer, text);
            text.push('.');
        }
        text.push_str(&def.name);
        if def.arity > 0 {
            self.write_list("<", own, &[], ">", text);
        }
    }

    fn write_list(&self, open: &str, types: &[Type], names: &[Option<Name>], close: &str, text: &mut String) {
        text.push_str(open);
        for (position, ty) in types.iter().enumerate() {
            text.push_str(if position > 0 { ", " } else { "" });
            self.write_type(ty, text);
            if let Some(Some(name)) = names.get(position) {
                text.extend([" ", name]);
            }
        }
        text.push_str(close);
    }
}
