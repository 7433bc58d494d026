//! Turns [CIL](crate::cil) into a body, by running the verifier over it and choosing instructions that suit each stack.
//!
//! A choice is made again whenever its stack widens. Safety does not rest on the choices: the body that they add up to
//! is verified from scratch.

use super::values::Value;
use super::{AccessRule, Checked, InvalidBody, Trust, Verifier, verify};
use crate::cil::{self, Instruction, Place};
use crate::*;

/// What has been chosen so far.
#[derive(Default)]
pub(super) struct Translation<'a> {
    pub source: &'a [Instruction],
    /// Empty for an instruction that cannot be reached.
    chosen: Vec<Vec<Op>>,
    /// Locals after the body's own, each with the depth of the operands that it holds.
    pub temporaries: Vec<(usize, Type)>,
}

/// Makes a body that is safe to run as `method`. An error's offset is an index into the source's instructions.
pub fn translate(
    metadata: &dyn Metadata,
    method: MethodId,
    source: &cil::Method,
    access: &dyn AccessRule,
) -> Result<Body, InvalidBody> {
    let control =
        |instruction: &Instruction| if let Instruction::Plain(op) = instruction { op.clone() } else { Op::Nop };
    let (locals, clauses) = (source.locals.clone(), source.clauses.clone());
    let outline = Body { locals, code: source.code.iter().map(control).collect(), clauses, ..Body::default() };
    let mut verifier = Verifier::new(metadata, method, &outline, Trust::None(access))?;
    verifier.translation.source = &source.code;
    verifier.translation.chosen = vec![Vec::new(); source.code.len()];
    verifier.check()?;

    let Translation { chosen, temporaries, .. } = verifier.translation;
    let (mut body, starts) = join(outline, chosen);
    body.locals.extend(temporaries.into_iter().map(|(_, ty)| ty));
    verify(metadata, method, &body, Trust::None(access)).map_err(|invalid| {
        let offset = starts.partition_point(|&start| start <= invalid.offset) as Offset - 1;
        InvalidBody { offset, ..invalid }
    })?;
    Ok(body)
}

/// Returns the body, and where each instruction starts in it. Unreachable code is unchecked, so the JIT never sees it.
fn join(mut body: Body, chosen: Vec<Vec<Op>>) -> (Body, Vec<Offset>) {
    let mut starts = vec![0];
    body.code.clear();
    for ops in chosen {
        body.code.extend(if ops.is_empty() { vec![Op::Nop] } else { ops });
        starts.push(body.code.len() as Offset);
    }
    let shift = |offset: &mut Offset| *offset = starts[*offset as usize];
    body.code.iter_mut().flat_map(Op::targets_mut).for_each(shift);
    for Clause { protected, handler, kind } in &mut body.clauses {
        [&mut protected.start, &mut protected.end, &mut handler.start, &mut handler.end].into_iter().for_each(shift);
        if let ClauseKind::Filter(start) = kind {
            shift(start);
        }
    }
    (body, starts)
}

impl Verifier<'_> {
    pub(super) fn translate(&mut self, instruction: &Instruction) -> Checked {
        let mut ops = self.choose(instruction)?;
        let wanted = self.operand_types(&ops[0]);
        ops.splice(0..0, self.convert_operands(&wanted));
        ops.iter().try_for_each(|op| self.execute(op))?;
        self.translation.chosen[self.offset as usize] = ops;
        Ok(())
    }

    fn choose(&self, instruction: &Instruction) -> Checked<Vec<Op>> {
        Ok(match instruction {
            Instruction::Plain(op) => self.adapt(op.clone()),
            &Instruction::Convert { to, checked, is_unsigned } => {
                let from = match self.number(0).ok_or("only a number can be converted")? {
                    Primitive::I32 if is_unsigned => Primitive::U32,
                    Primitive::I64 if is_unsigned => Primitive::U64,
                    other => other,
                };
                vec![Op::Conv { from, to, checked }]
            }
            Instruction::Load(place, named) => self.load(*place, named.as_ref()),
            Instruction::Store(place, named) => vec![self.store(*place, named.as_ref())],
            Instruction::CopyObject(ty) => vec![Op::LdObj(ty.clone()), Op::StObj(ty.clone())],
            Instruction::TypeToken(ty) => {
                match self.metadata.type_def(core::TYPE).members_named("get_TypeHandle").next() {
                    Some(MemberId::Method(getter)) => {
                        vec![Op::LdType(ty.clone()), Op::CallVirt(MethodRef::plain(getter))]
                    }
                    _ => return Err("the core library has no type handles".into()),
                }
            }
        })
    }

    /// The idioms of CIL that are written otherwise here.
    fn adapt(&self, op: Op) -> Vec<Op> {
        let compares_objects = matches!(self.operand(0), Some(Value::Object(_)));
        let struct_of = |method: &MethodRef| {
            let owner = Type::Named(self.metadata.method_def(method.id).owner, method.type_args.clone());
            self.types.is_struct(&owner).then_some(owner)
        };
        vec![match op {
            Op::Compare(Condition::GtUn | Condition::LtUn) if compares_objects => Op::Compare(Condition::Ne),
            Op::Call(method) if self.metadata.method_def(method.id).is_constructor() => match struct_of(&method) {
                Some(owner) => return vec![Op::NewObj(method), Op::StObj(owner)],
                None => Op::Call(method),
            },
            Op::CallVirt(method) if struct_of(&method).is_some() => Op::Call(method),
            Op::LdElemAReadonly(element, rank) if self.types.is_struct(&element) => Op::LdElemA(element, rank),
            Op::Throw if compares_objects => return vec![Op::CastClass(Type::plain(core::EXCEPTION)), Op::Throw],
            other => other,
        }]
    }

    fn load(&self, place: Place, named: Option<&Type>) -> Vec<Op> {
        let held = self.type_of_place(place, named, 0);
        let ty = held.clone().or(named.cloned()).unwrap_or(Type::OBJECT);
        let to = named.and_then(|named| self.types.underlying(named)).filter(|to| to.size() < 4);
        let mut ops = vec![if place == Place::Pointer { Op::LdObj(ty) } else { Op::LdElem(ty, 1) }];
        ops.extend(to.map(|to| Op::Conv { from: Primitive::I32, to, checked: false }));
        // The load from a null array throws. Its result must not hide the type that another path gives.
        if named.is_none() && self.operand(1) == Some(&Value::Object(Default::default())) && place == Place::Element {
            ops.extend([Op::Pop, Op::LdNull]);
        }
        ops
    }

    fn store(&self, place: Place, named: Option<&Type>) -> Op {
        let held = self.type_of_place(place, named, 1);
        // Any object may be offered to any array of references, which checks it.
        let fits = |held: &Type| match (place, self.operand(0)) {
            (Place::Element, Some(Value::Object(types))) => types.iter().all(|ty| self.types.is_subtype(ty, held)),
            _ => true,
        };
        let ty = held.filter(fits).or(named.cloned()).unwrap_or(Type::OBJECT);
        if place == Place::Pointer { Op::StObj(ty) } else { Op::StElem(ty, 1) }
    }

    /// What a place really holds, if an instruction that names this type can stand for one that names that.
    fn type_of_place(&self, place: Place, named: Option<&Type>, depth: usize) -> Option<Type> {
        let held = match (place, self.operand(depth + usize::from(place == Place::Element))?) {
            (Place::Pointer, Value::Pointer { target, .. }) => target,
            (Place::Element, Value::Object(arrays)) => {
                match arrays.iter().find(|&widest| arrays.iter().all(|other| self.types.is_subtype(other, widest)))? {
                    Type::Array(element, 1) => element,
                    _ => return None,
                }
            }
            _ => return None,
        };
        let kind = |ty| self.types.underlying(ty).map(|primitive| (primitive.size(), primitive.is_float()));
        let stands_for = match named {
            None => self.types.is_reference(held),
            Some(named) => kind(named).is_some() && kind(named) == kind(held),
        };
        stands_for.then(|| held.clone())
    }

    /// The types of an instruction's last operands, as far as numbers among them are converted implicitly.
    fn operand_types(&self, op: &Op) -> Vec<Type> {
        let passed = |method: &MethodRef| {
            let params = self.metadata.method_def(method.id).params.iter();
            params.map(|param| param.ref_kind.apply(method.instantiate(&param.ty))).collect()
        };
        let only = match op {
            Op::Call(method) | Op::CallVirt(method) | Op::NewObj(method) => return passed(method),
            Op::CallConstrained(call) => return passed(&call.1),
            Op::Binary(BinaryOp::Shl | BinaryOp::Shr | BinaryOp::ShrUn) | Op::Switch(_) => Some(Type::I32),
            Op::Binary(_) | Op::Compare(_) | Op::BrIf(..) => {
                return self.number(0).max(self.number(1)).map_or(Vec::new(), |wider| vec![wider.ty(); 2]);
            }
            Op::StLoc(index) => self.body.locals.get(*index as usize).cloned(),
            Op::StArg(index) => self.definition.params.get(*index as usize).map(|param| param.ty.clone()),
            Op::StFld(field) | Op::StSFld(field) => {
                Some(self.metadata.field_def(field.id).ty.substitute(&field.type_args, &[]))
            }
            Op::StObj(ty) | Op::StElem(ty, _) | Op::Box(ty) => Some(ty.clone()),
            Op::Ret => Some(self.definition.returns.clone()),
            _ => None,
        };
        only.into_iter().collect()
    }

    /// Operands above one that needs converting wait in temporaries.
    fn convert_operands(&mut self, wanted: &[Type]) -> Vec<Op> {
        let conversions: Vec<_> =
            wanted.iter().rev().enumerate().map(|(depth, ty)| self.conversion(depth, ty)).collect();
        let Some(deepest) = conversions.iter().rposition(Option::is_some) else { return Vec::new() };
        let (mut ops, mut reloads) = (Vec::new(), Vec::new());
        for (depth, (conversion, ty)) in conversions.into_iter().zip(wanted.iter().rev()).take(deepest + 1).enumerate()
        {
            ops.extend(conversion);
            if depth < deepest {
                let local = self.temporary(depth, ty);
                ops.push(Op::StLoc(local));
                reloads.push(Op::LdLoc(local));
            }
        }
        ops.extend(reloads.into_iter().rev());
        ops
    }

    /// CIL has one type for both sizes of float, and mixes the sizes of integer. A `bool` must fit a byte.
    fn conversion(&self, depth: usize, wanted: &Type) -> Option<Op> {
        let (from, to) = (self.number(depth)?, self.types.underlying(wanted)?);
        let differs = Value::of_primitive(from) != Value::of_primitive(to) || to == Primitive::Bool;
        (differs && from.is_float() == to.is_float()).then_some(Op::Conv { from, to, checked: false })
    }

    fn temporary(&mut self, depth: usize, ty: &Type) -> u32 {
        let (key, temporaries) = ((depth, ty.clone()), &mut self.translation.temporaries);
        self.work += temporaries.len();
        let index = temporaries.iter().position(|known| *known == key).unwrap_or_else(|| {
            temporaries.push(key);
            temporaries.len() - 1
        });
        (self.body.locals.len() + index) as u32
    }

    fn operand(&self, depth: usize) -> Option<&Value> {
        self.stack.iter().rev().nth(depth)
    }

    fn number(&self, depth: usize) -> Option<Primitive> {
        match self.operand(depth)? {
            Value::I32 => Some(Primitive::I32),
            Value::I64 => Some(Primitive::I64),
            Value::F32 => Some(Primitive::F32),
            Value::F64 => Some(Primitive::F64),
            _ => None,
        }
    }
}
