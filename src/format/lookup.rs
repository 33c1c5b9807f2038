//! Finds things by the names that users give, and the name that a mistyped one was meant to be.

use super::Document;
use super::error::quoted;
use crate::{ItemId, OptionId};

/// An error lists the known names if there are no more than this.
const MOST_LISTED: usize = 16;

/// Longer names get no suggestion, since a comparison takes quadratic time.
const MAX_BYTES: usize = 256;
const MAX_DISTANCE: usize = 3;
/// Pairs of characters compared in all, which bounds the time on a huge problem.
const BUDGET: usize = 100_000_000;

/// The value with a name. The error says `what` was sought, and lists the few names that there
/// are, or suggests the nearest of many.
///
/// ```
/// use excover::format::lookup;
///
/// let sizes = [("small", 1), ("large", 9)];
/// assert_eq!(lookup("size", "large", sizes), Ok(9));
/// assert!(lookup("size", "huge", sizes).unwrap_err().ends_with("small, large"));
/// ```
pub fn lookup<T>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = (impl AsRef<str>, T)>,
) -> Result<T, String> {
    let mut names = Vec::new();
    for (known, value) in known {
        if known.as_ref() == name {
            return Ok(value);
        }
        names.push(known);
    }
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let cause = unknown(what, name, names.iter().copied());
    Err(match names.len() {
        1..=MOST_LISTED if cause.ends_with('?') => {
            format!("{cause} The choices are {}", names.join(", "))
        }
        1..=MOST_LISTED => format!("{cause}; the choices are {}", names.join(", ")),
        _ => cause,
    })
}

impl Document {
    /// The option that a user means. Digits are a [position](Self::position). Other text is a
    /// [label](Self::label), or else the option's items in any order, each with its colour.
    ///
    /// ```
    /// let document = excover::format::Document::read("who,a,b\nAnn,1,0\nBob,1,1\n".as_bytes())?;
    /// for name in ["1", "Bob", "b a"] {
    ///     assert_eq!(document.option_named(name)?.index(), 1);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn option_named(&self, name: &str) -> Result<OptionId, String> {
        if let Ok(position) = name.trim().parse() {
            return self.option_at(position);
        }
        let mut words: Vec<_> = name.split_whitespace().collect();
        words.sort_unstable();
        let has_words = |&id: &OptionId| {
            let items = self.problem.option(id).into_iter().flat_map(|option| option.items());
            let mut found = items.map(|(item, color)| match color {
                Some(color) => words.binary_search(&&*format!("{item}:{color}")),
                None => words.binary_search(&&**item),
            });
            self.problem.matrix().row(id).len() == words.len() && found.all(|it| it.is_ok())
        };
        let ids = || self.problem.matrix().options();
        if ids().any(|id| self.label(id) == Some(name)) {
            return self.option_labelled(name);
        }
        self.only(name, ids().filter(has_words))
    }

    /// The one option with this [label](Self::label), or else a message that says why there is none.
    pub fn option_labelled(&self, label: &str) -> Result<OptionId, String> {
        let options = self.problem.matrix().options();
        self.only(label, options.filter(|&id| self.label(id) == Some(label)))
    }

    /// The option at a [`position`](Self::position), or else a message that says why there is none.
    pub fn option_at(&self, position: usize) -> Result<OptionId, String> {
        match self.problem.shared_options().choices.binary_search(&position) {
            Ok(index) => Ok(OptionId::new(index)),
            Err(_) if position < self.positions => {
                Err(format!("option {position} has no primary item, so no solution uses it"))
            }
            Err(_) => Err(format!("there is no option {position}")),
        }
    }

    /// The item with this name, or else a message that suggests the nearest.
    pub fn item_named(&self, name: &str) -> Result<ItemId, String> {
        let names = || self.problem.items().map(|(_, item)| &**item);
        self.problem.item_id(name).ok_or_else(|| unknown("item", name, names()))
    }

    fn only(
        &self,
        name: &str,
        mut found: impl Iterator<Item = OptionId>,
    ) -> Result<OptionId, String> {
        let labels = self.problem.matrix().options().filter_map(|id| self.label(id));
        let first = found.next().ok_or_else(|| unknown("option", name, labels))?;
        match [Some(first), found.next()].map(|id| self.position(id?)) {
            [Some(one), Some(other)] => {
                Err(format!("{} fits options {one} and {other}; give a position", quoted(name)))
            }
            _ => Ok(first),
        }
    }
}

/// `unknown item "betta"; did you mean "beta"?`
pub(super) fn unknown<'n>(what: &str, name: &str, known: impl Iterator<Item = &'n str>) -> String {
    match nearest(name, known) {
        Some(meant) => format!("unknown {what} {}; did you mean {}?", quoted(name), quoted(meant)),
        None => format!("unknown {what} {}", quoted(name)),
    }
}

fn nearest<'n>(name: &str, known: impl Iterator<Item = &'n str>) -> Option<&'n str> {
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
