//! Writes text into a caller's buffer, and goes on counting when that is full.

pub struct Output<'a> {
    buffer: &'a mut [u16],
    length: usize,
}

impl<'a> Output<'a> {
    pub fn new(buffer: &'a mut [u16]) -> Self {
        Self { buffer, length: 0 }
    }

    /// The room that the text needs, which may be more than the buffer has.
    pub fn length(&self) -> i32 {
        self.length.try_into().unwrap_or(i32::MAX)
    }

    pub fn push(&mut self, unit: impl Into<u16>) {
        if let Some(slot) = self.buffer.get_mut(self.length) {
            *slot = unit.into();
        }
        self.length += 1;
    }

    pub fn extend<U: Into<u16> + Copy>(&mut self, units: &[U]) {
        units.iter().for_each(|&unit| self.push(unit));
    }

    /// Writes `count` zeros, or none if that is negative.
    pub fn zeros(&mut self, count: i64) {
        let end = self.length + count.max(0) as usize;
        if let Some(slots) = self.buffer.get_mut(self.length..end) {
            slots.fill(b'0'.into());
        }
        self.length = end;
    }

    /// Writes ASCII digits, after enough zeros to make `width` of them.
    pub fn padded(&mut self, digits: &[u8], width: i64) {
        self.zeros(width - digits.len() as i64);
        self.extend(digits);
    }
}
