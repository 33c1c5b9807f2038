//! The line above the drawing of a piece.

use super::lines::quoted;
use crate::Multiplicity;
use crate::tiling::error::TilingError;
use crate::tiling::pieces::piece::parse_copies;

pub(super) struct Heading {
    pub name: String,
    pub copies: Option<Multiplicity>,
}

impl Heading {
    /// `name: copies`, where `name x3` is taken too. Other text after a colon is part of a title.
    pub fn parse(line: usize, text: &str) -> Result<Self, TilingError> {
        let error = |cause| TilingError::Syntax { line, cause };
        let is_count = |copies: &str| {
            let first = copies.split_whitespace().next().unwrap_or("any");
            first.eq_ignore_ascii_case("any")
                || first.starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c))
        };
        let after_times = || {
            let (name, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
            Some((
                name,
                last.strip_prefix(['x', '×', '*']).filter(|it| !it.is_empty() && is_count(it))?,
            ))
        };
        let split = text.split_once(':').map(|(name, copies)| (name, copies.trim()));
        let (name, copies) =
            split.filter(|(_, copies)| is_count(copies)).or_else(after_times).unwrap_or((text, ""));
        if name == text && could_hold_copies(text) {
            return Err(error(format!(
                "does {} give copies? Write them as in \"L: 2\", or end a name with a colon",
                quoted(text)
            )));
        }
        let copies = (!copies.is_empty()).then(|| parse_copies(copies)).transpose();
        let copies = copies.map_err(|cause| error(cause.to_string()))?;
        Ok(Self { name: name.trim_end_matches([':', ' ', '\t']).into(), copies })
    }
}

/// `L 2`, `L (2)`, `2x L`, `L, 2` or `bar = 2`, but not `Piece 2`.
fn could_hold_copies(text: &str) -> bool {
    let words: Vec<_> =
        text.split([' ', '\t', ',', ';', '=', '(', ')', ':']).filter(|it| !it.is_empty()).collect();
    let is_number = |word: &&str| word.trim_matches(['x', '×', '*']).parse::<u32>().is_ok();
    let numbers = words.len() == 2
        && ["piece", "shape", "tile", "no.", "nr."].contains(&&*words[0].to_lowercase());
    words.len() > 1 && words.iter().any(is_number) && !numbers
}
