//! Source files, and places in them.

use std::sync::{Arc, OnceLock};

/// A file's position among the sources of one compilation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

impl FileId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of bytes in a file. Spans order by file, then by position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.start), ..self }
    }

    /// The last byte alone: the closing brace of a block, say.
    pub fn last(self) -> Span {
        Span { start: self.end.saturating_sub(1).max(self.start), ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A place as editors count it: from 1, with columns in UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// A `#line` directive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineDirective {
    pub offset: u32,
    /// The number that it gives to the line after it; `None` goes back to the true numbers.
    pub next_line: Option<u32>,
}

/// The text of one C# file.
#[derive(Clone, Debug)]
pub struct SourceFile {
    path: Arc<str>,
    text: Arc<str>,
    /// Whether the file had bytes that are not UTF-8.
    pub(crate) is_garbled: bool,
    line_starts: OnceLock<Vec<u32>>,
    line_directives: OnceLock<Vec<LineDirective>>,
}

impl SourceFile {
    pub fn new(path: impl Into<Arc<str>>, text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self {
            path: path.into(),
            text: text.into(),
            is_garbled: false,
            line_starts: OnceLock::new(),
            line_directives: OnceLock::new(),
        }
    }

    /// Decodes a file as editors save it: UTF-8, or UTF-16 after a byte-order mark. Bad sequences become U+FFFD.
    pub fn from_bytes(path: impl Into<Arc<str>>, bytes: &[u8]) -> Self {
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
        };
        match bytes {
            [0xff, 0xfe, rest @ ..] => Self::new(path, utf16(rest, u16::from_le_bytes)),
            [0xfe, 0xff, rest @ ..] => Self::new(path, utf16(rest, u16::from_be_bytes)),
            _ => Self { is_garbled: str::from_utf8(bytes).is_err(), ..Self::new(path, String::from_utf8_lossy(bytes)) },
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text under a span of this file.
    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The number of the line that holds a byte, from 1 or as `#line` has set it.
    pub fn line(&self, offset: u32) -> u32 {
        let directives = self.line_directives.get().map_or(&[][..], Vec::as_slice);
        let line = self.line_index(offset) as u32 + 1;
        match directives[..directives.partition_point(|directive| directive.offset < offset)].last() {
            Some(&LineDirective { offset, next_line: Some(next) }) => line + next - self.line_index(offset) as u32 - 2,
            _ => line,
        }
    }

    /// The line and column of a byte.
    pub fn position(&self, offset: u32) -> Position {
        let before = &self.text[self.line_around(offset).start..self.text.floor_char_boundary(offset as usize)];
        let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position { line: self.line(offset), column: units as u32 + 1 }
    }

    /// The bytes of the line that holds a byte, with its terminator.
    pub fn line_around(&self, offset: u32) -> std::ops::Range<usize> {
        let (starts, index) = (self.line_starts(), self.line_index(offset));
        starts[index] as usize..starts.get(index + 1).map_or(self.text.len(), |&next| next as usize)
    }

    /// Records the file's `#line` directives, in order, when it is first parsed.
    pub(crate) fn set_line_directives(&self, directives: Vec<LineDirective>) {
        self.line_directives.get_or_init(|| directives);
    }

    fn line_index(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_every_line_ending_and_utf16_columns() {
        let file = SourceFile::new("a.cs", "a\r\nb\rc\n😀d");
        let position = |letter| file.position(file.text().find(letter).unwrap() as u32);
        assert_eq!(position('b'), Position { line: 2, column: 1 });
        assert_eq!(position('c'), Position { line: 3, column: 1 });
        assert_eq!(position('d'), Position { line: 4, column: 3 });
    }

    #[test]
    fn byte_order_marks_choose_the_encoding() {
        for bytes in [&b"\xef\xbb\xbf\xc3\xa9;"[..], b"\xff\xfe\xe9\0;\0", b"\xfe\xff\0\xe9\0;"] {
            assert_eq!(SourceFile::from_bytes("a.cs", bytes).text(), "é;");
        }
    }
}
