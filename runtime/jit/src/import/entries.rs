//! The ways into a method: what each [`Entry`] receives, and how that becomes the method's variables.

use std::sync::Arc;

use claret_il::{Body, ClauseKind, Implementation, MethodRef, Offset, Op as Il, TypeFlags, core};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::calls::{argument_types, buffer_layout, entry_signature, owner_type, return_shape};
use super::variables::Home;
use super::{Importer, Operand, Outline, Result, Shape};
use crate::abi::object;
use crate::ir::*;
use crate::{Entry, Env, LoadError, MethodCode, Mode, Position, Profile};

/// The IL of a method. One that has none is given a body that calls it, so that it can have entries all the same.
fn body_of(env: &dyn Env, method: &MethodRef) -> Result<Arc<Body>> {
    let definition = env.method_def(method.id);
    if definition.owner != core::INTRINSIC
        && definition.implementation != Implementation::DelegateInvoke
        && let MethodCode::Il(body) = env.method_code(method)?
    {
        return Ok(body);
    }
    let count = definition.params.len() as u32 + u32::from(!definition.is_static());
    let code = (0..count).map(Il::LdArg).chain([Il::Call(method.clone()), Il::Ret]).collect();
    Ok(Arc::new(Body { code, ..Body::default() }))
}

/// Fills an empty function with one entry of a method.
pub fn import_method(f: &mut Function, method: &MethodRef, entry: Entry, mode: Mode) -> Result {
    let mut importer = Importer::new(f, method, body_of(f.env, method)?, mode, None, Vec::new());
    importer.is_outermost = !matches!(entry, Entry::Filter(_));
    match entry {
        Entry::Host => importer.enter_from_host(),
        Entry::Filter(clause) => importer.enter_filter(clause),
        Entry::Continuation(offset) => importer.enter_continuation(offset),
        Entry::Direct | Entry::Unboxing | Entry::IgnoringTarget => importer.enter_from_call(entry),
    }
}

/// Fills an empty function with code that only throws. It never returns, so it suits any signature.
pub fn import_thrower(f: &mut Function, method: &MethodRef, error: &LoadError) {
    let mut importer = Importer::new(f, method, Arc::default(), Mode::Debug, None, Vec::new());
    importer.f.add(Op::Poll, Ty::None, &[]);
    importer.throw_load_error(error);
}

/// Imports a callee in blocks of its own. Returns its first block, and the unended one that receives its results.
pub fn import_inlined(
    f: &mut Function,
    (method, entry): (&MethodRef, Entry),
    args: &[Value],
    landings: Vec<Landing>,
    mode: Mode,
) -> Result<(Block, Block)> {
    let (params, results) = entry_signature(f.env, method, entry)?;
    if !args.iter().map(|&arg| f.ty(arg)).eq(params) {
        return Err(LoadError::invalid_program("A call does not match its callee."));
    }
    let (start, caller) = (f.new_block(), Some(f.position));
    f.cursor = start;
    let mut importer = Importer::new(f, method, body_of(f.env, method)?, mode, caller, landings);
    importer.expect_results(&results);
    importer.bind_arguments(entry, args)?;
    importer.run_from_start()?;
    Ok((start, importer.finish))
}

impl<'f, 'e> Importer<'f, 'e> {
    fn new(
        f: &'f mut Function<'e>,
        method: &MethodRef,
        body: Arc<Body>,
        mode: Mode,
        caller: Option<u32>,
        outer_landings: Vec<Landing>,
    ) -> Self {
        let (env, argument_types) = (f.env, argument_types(f.env, method));
        let outline = Outline::new(&body, argument_types.len() as u32);
        let profile = match mode {
            Mode::Quick | Mode::Counting
                if caller.is_none() || mode == Mode::Counting && body.code.iter().any(Profile::has_site) =>
            {
                Some(env.profile(method).get_or_init(|| Profile::new(&body)))
            }
            Mode::Optimized => env.profile(method).get(),
            _ => None,
        };
        f.methods.push(method.clone());
        let mut importer = Self {
            env,
            mode,
            method: method.clone(),
            homes: vec![None; outline.variables.len()],
            body,
            outline,
            profile,
            frame: Position { method: f.methods.len() as u32 - 1, offset: 0, caller },
            outer_landings,
            setup: f.cursor,
            finish: f.new_block(),
            result_address: None,
            is_outermost: false,
            carried_so_far: 0,
            argument_types,
            stack: Vec::new(),
            offset: 0,
            flow: Default::default(),
            handlers: Default::default(),
            faults: FxHashMap::default(),
            line_positions: FxHashMap::default(),
            f,
        };
        importer.handlers.current = importer.outer_landings.clone();
        importer.locate();
        importer
    }

    fn expect_results(&mut self, types: &[Ty]) -> Values {
        types.iter().map(|&ty| self.f.add_param(self.finish, ty)).collect()
    }

    fn return_results(&mut self, types: &[Ty]) {
        let results = self.expect_results(types);
        self.f.results = types.into();
        self.f.cursor = self.finish;
        self.f.end(Op::Return, &results, SmallVec::new());
        self.f.cursor = self.setup;
    }

    fn enter_from_call(&mut self, entry: Entry) -> Result {
        let (types, results) = entry_signature(self.env, &self.method, entry)?;
        let params: Values = types.into_iter().map(|ty| self.f.add_param(ENTRY, ty)).collect();
        self.return_results(&results);
        if !self.env.method_def(self.method.id).is_static() {
            self.f[params[0]].non_null = true;
        }
        if entry == Entry::Unboxing {
            self.f[params[0]].class = Some(self.f.new_class(owner_type(self.env, &self.method), true));
        }
        self.bind_arguments(entry, &params)?;
        self.f.add(Op::Poll, Ty::None, &[]);
        self.count_call(entry)?;
        self.run_from_start()
    }

    fn bind_arguments(&mut self, entry: Entry, values: &[Value]) -> Result {
        let mut values = values.iter().copied().skip(usize::from(entry == Entry::IgnoringTarget));
        for (variable, ty) in (0..).zip(self.argument_types.clone()) {
            let shape = self.shape(&ty)?;
            let mut argument = Operand { parts: values.by_ref().take(shape.part_types().len()).collect(), shape };
            if variable == 0 && entry == Entry::Unboxing {
                let place = Place::Field(self.type_id(&owner_type(self.env, &self.method))?);
                argument.parts[0] = self.f.address(place, argument.parts[0], None, object::FIELDS);
            } else if self.is_outermost {
                self.declare(&argument, &ty);
            }
            self.bind(variable, argument)?;
        }
        self.result_address = values.next();
        Ok(())
    }

    fn enter_from_host(&mut self) -> Result {
        let buffer = self.f.add_param(ENTRY, Ty::I64);
        let shapes = self.argument_types.iter().map(|ty| self.shape(ty)).collect::<Result<Vec<_>>>()?;
        let returns = return_shape(self.env, &self.method)?;
        let mut layout = buffer_layout(shapes.iter().chain(&returns)).into_iter();
        let mut values = Vec::new();
        for shape in &shapes {
            let load = |(offset, mem): (u32, Mem)| self.f.load(mem, Place::Static, buffer, offset as i32);
            let scalars = layout.by_ref().take(shape.scalars().len()).map(load).collect();
            values.extend(self.assemble(shape, scalars).parts);
        }
        let large = returns.as_ref().filter(|shape| shape.is_large()).map(|shape| self.temporary(shape));
        values.extend(large);
        self.bind_arguments(Entry::Host, &values)?;
        self.f.add(Op::Poll, Ty::None, &[]);

        let mut parts = self.expect_results(&entry_signature(self.env, &self.method, Entry::Direct)?.1);
        parts.extend(large);
        self.f.cursor = self.finish;
        let scalars = returns.map(|shape| self.scalars_of(&Operand { shape, parts })).unwrap_or_default();
        for ((offset, mem), value) in layout.zip(scalars) {
            self.f.store(mem, Place::Static, buffer, offset as i32, value);
        }
        self.f.end(Op::Return, &[], SmallVec::new());
        self.f.cursor = self.setup;
        self.count_call(Entry::Host)?;
        self.run_from_start()
    }

    fn enter_filter(&mut self, clause: u32) -> Result {
        let Some(ClauseKind::Filter(start)) = self.body.clauses.get(clause as usize).map(|found| found.kind.clone())
        else {
            return Err(self.invalid("the clause has no filter"));
        };
        let buffer = self.f.add_param(ENTRY, Ty::I64);
        let record = self.f.load(Mem::I64, Place::Static, buffer, 0);
        for (offset, variable) in (0..).step_by(8).zip(self.outline.filtered.clone()) {
            let address = self.f.load(Mem::Ptr, Place::Immutable, record, offset);
            self.f[address].non_null = true;
            self.homes[variable as usize] = Some(Home::Memory(address));
        }
        let exception = self.f.load(Mem::Ref, Place::Static, buffer, 8);
        self.f[exception].non_null = true;
        self.f.add(Op::Poll, Ty::None, &[]);
        let verdict = self.expect_results(&[Ty::I32])[0];
        self.f.cursor = self.finish;
        self.f.store(Mem::I32, Place::Static, buffer, 16, verdict);
        self.f.end(Op::Return, &[], SmallVec::new());
        self.f.cursor = self.setup;

        // What a filter throws is not for the handlers around it.
        let mut body = Body::clone(&self.body);
        let filter = start..body.clauses[clause as usize].handler.start;
        body.clauses.retain(|inner| filter.contains(&inner.protected.start));
        self.body = Arc::new(body);
        self.outline.entries[start as usize] += 1;
        self.push_scalar(exception);
        self.run_from(start)
    }

    fn enter_continuation(&mut self, offset: Offset) -> Result {
        for (variable, by_address) in self.carried_variables(offset)? {
            let ty = self.variable_type(variable)?;
            let shape = if by_address { Shape::Scalar(Mem::Ptr) } else { self.shape(&ty)? };
            let parts: Values = shape.part_types().into_iter().map(|ty| self.f.add_param(ENTRY, ty)).collect();
            if by_address {
                self.f[parts[0]].non_null = true;
                self.homes[variable as usize] = Some(Home::Memory(parts[0]));
            } else {
                let value = Operand { shape, parts };
                self.declare(&value, &ty);
                self.bind(variable, value)?;
            }
        }
        if return_shape(self.env, &self.method)?.is_some_and(|shape| shape.is_large()) {
            self.result_address = Some(self.f.add_param(ENTRY, Ty::Ptr));
        }
        self.return_results(&entry_signature(self.env, &self.method, Entry::Direct)?.1);
        self.f.add(Op::Poll, Ty::None, &[]);
        self.outline.entries[offset as usize] += 1;
        self.run_from(offset)
    }

    fn run_from_start(&mut self) -> Result {
        let definition = self.env.method_def(self.method.id);
        let owner = self.env.type_def(definition.owner);
        let is_first_use = definition.is_static() || definition.is_constructor() || owner.is_value_type();
        if is_first_use
            && owner.static_constructor.is_some_and(|initializer| initializer != self.method.id)
            && !owner.flags.contains(TypeFlags::BEFORE_FIELD_INIT)
        {
            self.initialize_type(&owner_type(self.env, &self.method))?;
        }
        self.run_from(0)
    }

    fn run_from(&mut self, offset: Offset) -> Result {
        self.go_to(offset)?;
        self.import_pending();
        Ok(())
    }
}
