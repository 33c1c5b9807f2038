//! Finds the name that a mistyped one was meant to be.

use super::error::quoted;

/// Longer names get no suggestion, since a comparison takes quadratic time.
const MAX_BYTES: usize = 256;
const MAX_DISTANCE: usize = 3;
/// Pairs of characters compared in all, which bounds the time on a huge problem.
const BUDGET: usize = 100_000_000;

/// `unknown item "betta"; did you mean "beta"?`
pub(super) fn unknown_item<'n>(name: &str, known: impl Iterator<Item = &'n String>) -> String {
    match nearest(name, known) {
        Some(meant) => format!("unknown item {}; did you mean {}?", quoted(name), quoted(meant)),
        None => format!("unknown item {}", quoted(name)),
    }
}

fn nearest<'n>(name: &str, known: impl Iterator<Item = &'n String>) -> Option<&'n String> {
    if name.len() > MAX_BYTES {
        return None;
    }
    let name = name.to_lowercase();
    let (length, letters) = (name.chars().count(), letter_set(&name));
    // Only a distance below this is of interest. A name with nothing in common is no suggestion.
    let mut bound = (length / 3 + 1).min(MAX_DISTANCE).min(length.saturating_sub(1)) + 1;
    let (mut best, mut work) = (None, 0);
    for candidate in known.filter(|candidate| candidate.len() <= MAX_BYTES) {
        // One edit changes the length by at most one, and the set of letters by at most two.
        if candidate.chars().count().abs_diff(length) >= bound
            || (letter_set(candidate) ^ letters).count_ones() as usize > 2 * (bound - 1)
        {
            continue;
        }
        let distance = strsim::osa_distance(&name, &candidate.to_lowercase());
        if distance < bound {
            (best, bound) = (Some(candidate), distance);
        }
        work += (length + 8) * (candidate.len() + 8);
        if bound == 0 || work > BUDGET {
            break;
        }
    }
    best
}

/// The ASCII characters of a name, folded into 64 bits without regard to case.
fn letter_set(name: &str) -> u64 {
    let ascii = name.bytes().filter(u8::is_ascii);
    ascii.fold(0, |set, byte| set | 1 << (byte.to_ascii_uppercase() % 64))
}
