//! Tells the formats apart by their first lines.

use super::matrix::Layout;
use super::source::Line;
use super::{Format, ReadError, dlx};
use crate::{limits, text};
use std::collections::{HashSet, VecDeque};
use std::io::Read;

/// Whether an input that starts with `opening` is JSON, or meant to be. DLX names such as `{1,2}`
/// and `[a]` are not.
pub(super) fn is_json(opening: &[u8]) -> bool {
    let Ok(decoded) = text::decoded(opening) else { return false };
    let mut bytes = decoded.bytes().map_while(Result::ok).skip_while(u8::is_ascii_whitespace);
    match (bytes.next(), bytes.next().unwrap_or(b' ')) {
        (Some(b'{'), next) => next.is_ascii_whitespace() || b"\"'}".contains(&next),
        (Some(b'['), next) => next.is_ascii_whitespace() || b"\"[{".contains(&next),
        _ => false,
    }
}

/// Picks the format in which more of the sample makes sense, so that a flawed file gets the error
/// of the format that it was meant to be.
pub(super) fn dlx_or_matrix(sample: &VecDeque<Line>) -> Result<Format, ReadError> {
    let Some(first) = sample.front().filter(|line| !dlx::is_comment(&line.text)) else {
        return Ok(Format::Dlx);
    };
    let Some(layout) = Layout::infer(sample) else { return Ok(Format::Dlx) };
    let rows = sample.iter().filter(|line| layout.fits(&line.text)).count();
    let whole_matrix = layout.explains(sample);

    let Some(items) = dlx_items(&first.text) else { return Ok(Format::Matrix) };
    let later = || sample.iter().skip(1).filter(|line| !dlx::is_comment(&line.text));
    let options = later().filter(|line| is_dlx_option(&line.text, &items)).count();
    let whole_dlx = options == later().count();

    Ok(match (whole_dlx, whole_matrix) {
        // Nobody calls an item `1,0`, or writes DLX text without options.
        (true, true) if options == 0 || layout.is_punctuated() => Format::Matrix,
        (true, true) => return Err(ReadError::ambiguous()),
        (true, false) => Format::Dlx,
        (false, true) => Format::Matrix,
        (false, false) if rows > options => Format::Matrix,
        (false, false) => Format::Dlx,
    })
}

/// The names that a line would declare as DLX text; `None` if it is zeros and ones that repeat.
fn dlx_items(line: &str) -> Option<HashSet<&str>> {
    let mut items = HashSet::new();
    for token in line.split_whitespace().take(limits::ITEMS) {
        let name = token.rsplit('|').next().unwrap_or(token);
        if !items.insert(name) && matches!(name, "0" | "1") {
            return None;
        }
    }
    Some(items)
}

fn is_dlx_option(line: &str, items: &HashSet<&str>) -> bool {
    let mut seen = HashSet::new();
    line.split_whitespace().filter(|token| !token.starts_with('|')).all(|token| {
        let name = token.split(':').next().unwrap_or(token);
        items.contains(name) && seen.insert(name)
    })
}
