//! Cryptographic hashes. A hash in progress lives in the script's heap, so there is nothing to free.

use sha2::digest::Digest;
use sha2::digest::common::hazmat::SerializableState;

use super::prelude::*;

natives! {
    "System.Security.Cryptography.Digest" {
        "Advance" => leaf(advance),
    }
}

/// The size of its result names an algorithm.
fn advance(size: i32, is_started: bool, state: &mut [u8], bytes: &[u8], result: &mut [u8]) {
    let advance = match size {
        16 => advance_with::<md5::Md5>,
        20 => advance_with::<sha1::Sha1>,
        32 => advance_with::<sha2::Sha256>,
        48 => advance_with::<sha2::Sha384>,
        _ => advance_with::<sha2::Sha512>,
    };
    advance(is_started, state, bytes, result);
}

/// A state that a race has spoilt counts as none.
fn advance_with<H: Digest + SerializableState>(is_started: bool, state: &mut [u8], bytes: &[u8], result: &mut [u8]) {
    let copy = |to: &mut [u8], from: &[u8]| to.iter_mut().zip(from).for_each(|(slot, &byte)| *slot = byte);
    let mut hasher = H::new();
    if is_started {
        let mut saved = hasher.serialize();
        copy(&mut saved, state);
        hasher = H::deserialize(&saved).unwrap_or(hasher);
    }
    hasher.update(bytes);
    if result.is_empty() { copy(state, &hasher.serialize()) } else { copy(result, &hasher.finalize()) }
}
