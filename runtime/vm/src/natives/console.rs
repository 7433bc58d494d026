//! The script's side of the host's console.

use std::time::Duration;

use smallvec::SmallVec;

use super::prelude::*;
use super::unicode::is_ascii;

natives! {
    "System.Console" {
        "Send" => fallible(send),
        "Receive" => full(receive),
    }
}

/// Long text goes to the host in pieces, so that it needs no buffer of its size.
const PIECE: usize = 1 << 16;
/// How long a wait for input goes without a look for a stop.
const PATIENCE: Duration = Duration::from_millis(10);

/// A surrogate pair may be written a half at a time, so a first half at the end waits in `pending`.
fn send(thread: &Thread, to_error: bool, text: Text, ends_line: bool, pending: &mut u16) -> Outcome<()> {
    let stream = if to_error { Stream::Error } else { Stream::Output };
    let earlier = Some(std::mem::take(pending)).filter(|&unit| unit != 0);
    let mut text = &*text;
    if let [rest @ .., last @ 0xD800..=0xDBFF] = text
        && !ends_line
    {
        (text, *pending) = (rest, *last);
    }

    let mut bytes = SmallVec::<[u8; 256]>::new();
    if earlier.is_none() && text.len() < PIECE && is_ascii(text) {
        bytes.extend(std::mem::take(&mut text).iter().map(|&unit| unit as u8));
    }
    let units = earlier.into_iter().chain(text.iter().copied()).chain(ends_line.then_some(b'\n'.into()));
    for decoded in char::decode_utf16(units) {
        match decoded.unwrap_or(char::REPLACEMENT_CHARACTER) {
            ascii @ '\0'..='\x7F' => bytes.push(ascii as u8),
            other => bytes.extend_from_slice(other.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        if bytes.len() >= PIECE {
            thread.vm().console().write(stream, &bytes);
            thread.check_interrupt()?;
            bytes.clear();
        }
    }
    thread.vm().console().write(stream, &bytes);
    Ok(())
}

fn receive(thread: &mut Thread) -> Outcome<Option<String>> {
    let console = thread.vm().config().console.clone();
    while !thread.blocking(|| console.wait_for_line(PATIENCE)) {
        thread.check_interrupt()?;
    }
    Ok(thread.blocking(|| console.read_line()))
}
