//! Writes text into a caller's buffer, and goes on counting when that is full.

pub struct Output<'a, Unit = u16> {
    buffer: &'a mut [Unit],
    length: usize,
}

impl<'a, Unit: Copy + From<u8>> Output<'a, Unit> {
    pub fn new(buffer: &'a mut [Unit]) -> Self {
        Self { buffer, length: 0 }
    }

    /// The room that the text needs, which may be more than the buffer has.
    pub fn length(&self) -> i32 {
        self.length.try_into().unwrap_or(i32::MAX)
    }

    pub fn push(&mut self, unit: impl Into<Unit>) {
        self.extend(&[unit.into()]);
    }

    pub fn extend<Narrow: Into<Unit> + Copy>(&mut self, units: &[Narrow]) {
        self.advance(units.len()).iter_mut().zip(units).for_each(|(slot, &unit)| *slot = unit.into());
    }

    /// Writes a character `count` times, or not at all if that is negative.
    pub fn repeat(&mut self, ascii: u8, count: i64) {
        self.advance(count.max(0) as usize).fill(ascii.into());
    }

    /// Writes ASCII digits, after enough zeros to make `width` of them.
    pub fn padded(&mut self, digits: &[u8], width: i64) {
        self.repeat(b'0', width - digits.len() as i64);
        self.extend(digits);
    }

    /// The room for the next units, or none if they do not fit.
    fn advance(&mut self, count: usize) -> &mut [Unit] {
        let start = self.length;
        self.length += count;
        self.buffer.get_mut(start..self.length).unwrap_or_default()
    }
}
