//! Building instructions on vectors.

use super::*;

impl Lane {
    /// The lane that holds a number stored this way.
    pub fn of(mem: Mem) -> Option<Self> {
        Some(match mem {
            Mem::I8 | Mem::U8 => Lane::I8,
            Mem::I16 | Mem::U16 => Lane::I16,
            Mem::I32 => Lane::I32,
            Mem::I64 => Lane::I64,
            Mem::F32 => Lane::F32,
            Mem::F64 => Lane::F64,
            _ => return None,
        })
    }

    /// The type of one lane's value.
    pub fn scalar(self) -> Ty {
        match self {
            Lane::I8 | Lane::I16 | Lane::I32 => Ty::I32,
            Lane::I64 => Ty::I64,
            Lane::F32 => Ty::F32,
            Lane::F64 => Ty::F64,
        }
    }

    pub fn as_integer(self) -> Self {
        match self {
            Lane::F32 => Lane::I32,
            Lane::F64 => Lane::I64,
            integer => integer,
        }
    }
}

impl Function<'_> {
    /// The lanes of a vector, or those that a number would fill.
    pub fn lane_of(&self, value: Value) -> Lane {
        match self.ty(value) {
            Ty::Vector(lane) => lane,
            scalar => Lane::of(scalar.mem()).unwrap_or(Lane::I64),
        }
    }

    pub fn splat(&mut self, scalar: Value) -> Value {
        self.add(Op::Splat, Ty::Vector(self.lane_of(scalar)), &[scalar])
    }

    /// The same bits, in other lanes.
    pub fn as_lanes(&mut self, lane: Lane, vector: Value) -> Value {
        self.convert(Convert::Bits, Ty::Vector(lane), vector)
    }

    /// Joins values in a balanced tree: `(a + b) + (c + d)`.
    pub fn combine(&mut self, op: Binary, values: &[Value]) -> Value {
        let (left, right) = values.split_at(values.len() / 2);
        if left.is_empty() {
            return right[0];
        }
        let (left, right) = (self.combine(op, left), self.combine(op, right));
        self.binary(op, left, right)
    }

    /// Joins the lanes of a vector, in the same order as [`Self::combine`].
    pub fn across_lanes(&mut self, op: Binary, mut vector: Value) -> Value {
        let lane = self.lane_of(vector);
        for power in lane.size().ilog2()..3 {
            let halves = self.as_lanes(Lane::I64, vector);
            let shifted = self.binary_with(Binary::ShrU, halves, 8 << power);
            let neighbours = self.as_lanes(lane, shifted);
            vector = self.binary(op, vector, neighbours);
        }
        let extract = |index: u32| self.add(Op::ExtractLane(index as u8), lane.scalar(), &[vector]);
        let [low, high] = [0, 8 / lane.size()].map(extract);
        self.binary(op, low, high)
    }
}
