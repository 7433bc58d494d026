//! Text as bytes, and bytes as Base64.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use smallvec::SmallVec;

use super::output::Output;
use super::prelude::*;
use super::unicode::is_ascii;

natives! {
    "System.Text.Encoding" {
        "Encode" => fallible(encode),
        "Decode" => fallible(decode),
    }
    "System.Convert" {
        "EncodeBase64" => leaf(encode_base64),
        "DecodeBase64Into" => fallible(decode_base64),
    }
}

/// How many bytes are copied at a time. It is a whole number of Base64 groups.
const PIECE: usize = 4096;

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

#[derive(Clone, Copy)]
enum Form {
    /// One byte for each character below a limit.
    Byte {
        limit: u32,
    },
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    Utf32 {
        big_endian: bool,
    },
}

impl Form {
    fn of(code_page: i32) -> Self {
        match code_page {
            20127 => Form::Byte { limit: 0x80 },
            28591 => Form::Byte { limit: 0x100 },
            1200 | 1201 => Form::Utf16 { big_endian: code_page == 1201 },
            12000 | 12001 => Form::Utf32 { big_endian: code_page == 12001 },
            _ => Form::Utf8,
        }
    }

    fn extends_ascii(self) -> bool {
        matches!(self, Form::Byte { .. } | Form::Utf8)
    }
}

/// Turns little-endian bytes into those of an encoding, or back.
fn ordered<const N: usize>(mut bytes: [u8; N], big_endian: bool) -> [u8; N] {
    if big_endian {
        bytes.reverse();
    }
    bytes
}

fn encode(thread: &Thread, code_page: i32, is_strict: bool, text: &[u16], bytes: &mut [u8]) -> Outcome<i32> {
    let form = Form::of(code_page);
    if form.extends_ascii() && is_ascii(text) {
        bytes.iter_mut().zip(text).for_each(|(byte, &unit)| *byte = unit as u8);
        return Ok(text.len() as i32);
    }
    let mut output = Output::new(bytes);
    for decoded in paced(thread, char::decode_utf16(text.iter().copied())) {
        if is_strict && decoded.is_err() {
            return Ok(-1);
        }
        let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
        match form {
            Form::Byte { limit } if u32::from(character) < limit => output.push(character as u8),
            Form::Byte { .. } => output.extend(&b"??"[..character.len_utf16()]),
            Form::Utf8 => output.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
            Form::Utf16 { big_endian } => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    output.extend(&ordered(unit.to_le_bytes(), big_endian));
                }
            }
            Form::Utf32 { big_endian } => output.extend(&ordered(u32::from(character).to_le_bytes(), big_endian)),
        }
    }
    thread.check_interrupt().map(|()| output.length())
}

fn decode(thread: &Thread, code_page: i32, is_strict: bool, bytes: &[u8], text: &mut [u16]) -> Outcome<i32> {
    let mut output: Output = Output::new(text);
    if Form::of(code_page).extends_ascii() && bytes.is_ascii() {
        output.extend(bytes);
        return Ok(output.length());
    }
    let mut is_valid = true;
    let mut write = |character: Option<char>| {
        is_valid &= character.is_some();
        output.extend(character.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf16(&mut [0; 2]));
    };
    let leftover = match Form::of(code_page) {
        Form::Byte { limit } => {
            paced(thread, bytes.iter())
                .for_each(|&byte| write(Some(if u32::from(byte) < limit { byte.into() } else { '?' })));
            0
        }
        Form::Utf8 => {
            decode_utf8(thread, bytes, &mut write)?;
            0
        }
        Form::Utf16 { big_endian } => {
            let units = bytes.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(ordered(unit, big_endian)));
            paced(thread, char::decode_utf16(units)).for_each(|decoded| write(decoded.ok()));
            bytes.len() % 2
        }
        Form::Utf32 { big_endian } => {
            let codes = bytes.as_chunks().0.iter().map(|&code| u32::from_le_bytes(ordered(code, big_endian)));
            paced(thread, codes).for_each(|code| write(char::from_u32(code)));
            bytes.len() % 4
        }
    };
    if leftover != 0 {
        write(None);
    }
    thread.check_interrupt().map(|()| if is_strict && !is_valid { -1 } else { output.length() })
}

/// A `str` must stay valid, so it cannot be made of bytes that another thread might change. Each piece is copied.
fn decode_utf8(thread: &Thread, mut bytes: &[u8], mut write: impl FnMut(Option<char>)) -> Outcome<()> {
    const LONGEST_SEQUENCE: usize = 4;
    while !bytes.is_empty() {
        thread.check_interrupt()?;
        let piece = SmallVec::<[u8; 256]>::from_slice(&bytes[..bytes.len().min(PIECE)]);
        let mut taken = 0;
        for chunk in piece.utf8_chunks() {
            chunk.valid().chars().for_each(|character| write(Some(character)));
            taken += chunk.valid().len();
            // What looks invalid at the end of a piece may be finished in the next.
            if chunk.invalid().is_empty() || (piece.len() < bytes.len() && taken + LONGEST_SEQUENCE > piece.len()) {
                break;
            }
            write(None);
            taken += chunk.invalid().len();
        }
        bytes = &bytes[taken..];
    }
    Ok(())
}

/// The library passes a few lines at a time.
fn encode_base64(bytes: &[u8], text: &mut [u16]) {
    const PIECE: usize = 96;
    let (mut output, mut ascii) = (Output::new(text), [0; PIECE / 3 * 4]);
    for piece in bytes.chunks(PIECE) {
        let length = BASE64.encode_slice(piece, &mut ascii).unwrap_or(0);
        output.extend(&ascii[..length]);
    }
}

/// The number of bytes, or -1 if the text is not valid. White space is ignored.
fn decode_base64(thread: &Thread, text: &[u16], bytes: &mut [u8]) -> Outcome<i32> {
    let ascii = paced(thread, text.iter()).map(|&unit| u8::try_from(unit).unwrap_or(0));
    let mut ascii = ascii.filter(|byte| !b" \t\r\n".contains(byte)).peekable();
    let (mut piece, mut length) = (Vec::with_capacity(text.len().min(PIECE)), Some(0));
    while let Some(start) = length.filter(|_| ascii.peek().is_some()) {
        piece.clear();
        piece.extend(ascii.by_ref().take(PIECE));
        let is_padded_early = piece.last() == Some(&b'=') && ascii.peek().is_some();
        length =
            BASE64.decode_slice(&piece, &mut bytes[start..]).ok().filter(|_| !is_padded_early).map(|it| start + it);
    }
    thread.check_interrupt().map(|()| length.map_or(-1, |length| length as i32))
}
