//! Constants, as instructions and as blocks of data.

use std::sync::Arc;

use claret_il::{Constant, Op, Primitive, Type, Utf16};

use super::Rewriter;
use crate::bound::Expr;
use crate::lowering::library::is_type_parameter;
use crate::lowering::tree::Node;

impl Rewriter<'_, '_> {
    /// The primitive that holds a primitive or an enum.
    pub(super) fn primitive(&self, ty: &Type) -> Option<Primitive> {
        ty.primitive().or_else(|| self.scope.enum_underlying(ty))
    }

    pub(super) fn constant(&self, constant: &Constant, ty: Type) -> Node {
        match constant {
            Constant::Null => self.default_value(ty),
            Constant::Bool(value) => Node::bool(*value),
            Constant::Integer(value) => Node::integer(*value, self.primitive(&ty).expect("an integral type")).typed(ty),
            Constant::F32(value) => Node::op(Op::LdcR4(*value), [], ty),
            Constant::F64(value) => Node::op(Op::LdcR8(*value), [], ty),
            Constant::String(text) => string(text.clone()),
            Constant::Decimal { negative, mantissa, scale } => {
                let [low, middle, high] = [0, 32, 64].map(|shift| Node::int((mantissa >> shift) as i32));
                let scale = Node::integer((*scale).into(), Primitive::U8);
                self.library.construct(Type::DECIMAL, [low, middle, high, Node::bool(*negative), scale])
            }
        }
    }

    pub(super) fn default_value(&self, ty: Type) -> Node {
        match self.primitive(&ty) {
            Some(primitive) if !primitive.is_float() => Node::integer(0, primitive).typed(ty),
            _ if is_type_parameter(&ty) || self.scope.is_value_type(&ty) => Node::default(ty),
            _ => Node::null(ty),
        }
    }

    /// The bytes of some elements, if all are primitive constants.
    pub(super) fn constant_data(&self, elements: &[Expr]) -> Option<Arc<[u8]>> {
        let size = self.primitive(&elements.first()?.ty)?.size() as usize;
        let mut bytes = Vec::with_capacity(size * elements.len());
        for element in elements {
            let bits = match element.constant()? {
                Constant::Bool(value) => u64::from(*value),
                Constant::Integer(value) => *value as u64,
                Constant::F32(value) => value.to_bits().into(),
                Constant::F64(value) => value.to_bits(),
                _ => return None,
            };
            bytes.extend_from_slice(&bits.to_le_bytes()[..size]);
        }
        Some(bytes.into())
    }

    /// A read-only span over data that lives as long as the module.
    pub(super) fn data_span(&self, data: Arc<[u8]>, length: usize, ty: Type) -> Node {
        let first = Node::op(Op::LdData(data), [], ty.args()[0].clone().by_ref());
        self.library.span(ty, first, length)
    }

    /// A zero follows the bytes, for native code that is given their address.
    pub(super) fn utf8(&self, bytes: &[u8], ty: Type) -> Node {
        self.data_span(bytes.iter().copied().chain([0]).collect(), bytes.len(), ty)
    }
}

pub(super) fn string(text: Utf16) -> Node {
    Node::op(Op::LdStr(text), [], Type::STRING)
}
