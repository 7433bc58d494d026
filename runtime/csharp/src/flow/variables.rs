//! Gives each variable its slots. A struct that is declared with no value has one for each field, at any depth, since
//! it can be assigned piece by piece.

use std::ops::Range;

use claret_il::{FieldId, Metadata, RefKind, Type, TypeKind};
use rustc_hash::FxHashMap;

use crate::bound::*;
use crate::symbols::Symbols;

/// A struct with more fields than this, or nested deeper, is assigned only as a whole.
const MOST_SLOTS: usize = 1024;
const MOST_DEPTH: u32 = 32;

/// A variable, or a field of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub local: LocalId,
    pub slots: Range<usize>,
    pub field: Option<FieldId>,
    /// False for a field of a struct that is assigned only as a whole: the slots are then the struct's.
    pub is_exact: bool,
}

pub struct Variables<'a> {
    pub symbols: &'a Symbols,
    body: &'a Body,
    slots: Vec<Option<Range<usize>>>,
    slot_count: usize,
    by_function: FxHashMap<FunctionId, Vec<Range<usize>>>,
    widths: FxHashMap<Type, Option<usize>>,
}

impl<'a> Variables<'a> {
    pub fn new(symbols: &'a Symbols, body: &'a Body) -> Self {
        let (by_function, widths) = Default::default();
        Self { symbols, body, slots: vec![None; body.locals.len()], slot_count: 0, by_function, widths }
    }

    /// The place of a variable; none for one that is always assigned. One that `starts_whole` is not split.
    pub fn local(&mut self, local: LocalId, starts_whole: bool) -> Option<Place> {
        let Local { ty, kind, ref_kind, function, .. } = self.body.local(local);
        match kind {
            LocalKind::Variable | LocalKind::Resource => {}
            LocalKind::Parameter(_) if *ref_kind == RefKind::Out => {}
            _ => return None,
        }
        if self.slots[local.index()].is_none() {
            let is_split = !starts_whole && matches!(ref_kind, RefKind::Value | RefKind::Out);
            let width = if is_split { self.width(ty, MOST_DEPTH).unwrap_or(1) } else { 1 };
            let slots = self.slot_count..self.slot_count + width;
            self.slot_count = slots.end;
            self.by_function.entry(*function).or_default().push(slots.clone());
            self.slots[local.index()] = Some(slots);
        }
        Some(Place { local, slots: self.slots[local.index()].clone()?, field: None, is_exact: true })
    }

    /// The place that an expression names, if it is a variable or a field of a struct variable.
    pub fn place(&mut self, expr: &Expr) -> Option<Place> {
        let mut fields = Vec::new();
        let mut root = expr;
        while let ExprKind::Field { receiver: Some(receiver), field } = &root.kind {
            let def = self.symbols.field_def(field.id);
            if def.ref_kind != RefKind::Value || !self.symbols.type_def(def.owner).is_value_type() {
                return None;
            }
            fields.push((&receiver.ty, field.id));
            root = receiver;
        }
        let ExprKind::Local(local) = root.kind else { return None };
        let whole = self.local(local, false)?;
        Some(fields.into_iter().rev().fold(whole, |parent, (ty, field)| self.field_of(parent, ty, field)))
    }

    fn field_of(&mut self, parent: Place, ty: &Type, field: FieldId) -> Place {
        let place = Place { field: Some(field), ..parent };
        if !place.is_exact || self.width(ty, MOST_DEPTH) != Some(place.slots.len()) {
            return Place { is_exact: false, ..place };
        }
        let mut start = place.slots.start;
        for (sibling, width) in self.field_widths(ty, MOST_DEPTH) {
            if sibling == field {
                return Place { slots: start..start + width, ..place };
            }
            start += width;
        }
        Place { is_exact: false, ..place }
    }

    /// How many slots a struct has; none for a type that is not split.
    fn width(&mut self, ty: &Type, depth: u32) -> Option<usize> {
        let def = self.symbols.type_def(ty.id()?);
        if def.kind != TypeKind::Struct || ty.primitive().is_some() || def.inline_length.is_some() || depth == 0 {
            return None;
        }
        if let Some(known) = self.widths.get(ty) {
            return *known;
        }
        let may_capture =
            self.symbols.primary_constructor(ty.id()?).is_some() && !def.flags.contains(claret_il::TypeFlags::RECORD);
        let width =
            self.field_widths(ty, depth).into_iter().map(|(_, width)| width).sum::<usize>() + usize::from(may_capture);
        *self.widths.entry(ty.clone()).or_insert((width <= MOST_SLOTS).then_some(width))
    }

    fn field_widths(&mut self, ty: &Type, depth: u32) -> Vec<(FieldId, usize)> {
        /// Bounds the work for a struct that contains ever larger instantiations of itself, which is an error.
        const MOST_TYPES: usize = 10_000;
        let symbols = self.symbols;
        let width_of = |field| {
            let def = symbols.field_def(field);
            let is_split = def.ref_kind == RefKind::Value && self.widths.len() < MOST_TYPES;
            (field, is_split.then(|| self.width(&def.ty.substitute(ty.args(), &[]), depth - 1)).flatten().unwrap_or(1))
        };
        ty.id().into_iter().flat_map(|id| symbols.instance_fields(id)).map(width_of).collect()
    }

    pub fn is_struct(&self, ty: &Type) -> bool {
        ty.id().is_some_and(|id| self.symbols.type_def(id).is_value_type())
    }

    /// The slots of the variables that a function itself declares.
    pub fn declared_in(&self, function: FunctionId) -> &[Range<usize>] {
        self.by_function.get(&function).map_or(&[], Vec::as_slice)
    }

    pub fn describe(&self, place: &Place) -> (u16, String) {
        let local = self.body.local(place.local);
        match place.field {
            Some(field) => (170, format!("the field '{}'", self.symbols.field_def(field).name)),
            None if local.ref_kind == RefKind::Out => (269, format!("the 'out' parameter '{}'", local.name)),
            None => (165, format!("the variable '{}'", local.name)),
        }
    }
}
