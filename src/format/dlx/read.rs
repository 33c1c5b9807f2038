//! Reads DLX text.

use super::costs::CostSpellings;
use super::fit::{is_comment, slashes_start_the_items, starts_with_slashes};
use crate::format::draft::Draft;
use crate::format::error::quoted;
use crate::format::source::Source;
use crate::format::style::Style;
use crate::format::{Decimal, Document, Format, ReadError, lookup};
use crate::model::Use;
use crate::{Multiplicity, limits};
use std::borrow::Cow;
use std::num::{IntErrorKind, ParseIntError};

pub(in crate::format) fn read(source: Source<'_>) -> Result<Document, ReadError> {
    let mut reader = Reader::default();
    let slashes_are_names = slashes_start_the_items(&source.sample);
    source.for_each(|number, line| match reader.item_line {
        _ if is_comment(line) => Ok(()),
        None if starts_with_slashes(line) && !slashes_are_names => Ok(()),
        None => reader.read_items(number, line),
        Some(_) => reader.read_option(number, &with_ascii_spaces(line)),
    })?;
    if reader.item_line.is_none() {
        return Err(ReadError::in_file("the input is empty but for comments"));
    }
    reader.draft.finish(Format::Dlx, Style::Dlx(reader.costs))
}

/// Text from a web page or a word processor has no-break spaces.
fn with_ascii_spaces(line: &str) -> Cow<'_, str> {
    let is_exotic = |c: char| !c.is_ascii() && c.is_whitespace();
    if line.is_ascii() || !line.contains(is_exotic) {
        Cow::Borrowed(line)
    } else {
        Cow::Owned(line.replace(is_exotic, " "))
    }
}

#[derive(Default)]
struct Reader {
    draft: Draft,
    item_line: Option<usize>,
    /// For each item, the last line that used it.
    last_used: Vec<u32>,
    costs: CostSpellings,
    cost_pattern: Vec<u8>,
}

impl Reader {
    fn read_items(&mut self, number: usize, line: &str) -> Result<(), String> {
        self.item_line = Some(number);
        let mut primary = true;
        for token in line.split_whitespace().flat_map(detach_bar) {
            if token == "|" {
                if !std::mem::take(&mut primary) {
                    return Err("a second `|` among the items; one starts the secondary".into());
                }
                continue;
            }
            let (times, name) = split_bounds(token)?;
            if name.contains([':', '|']) {
                return Err(format!("the item name {} has a `:` or a `|`", quoted(name)));
            }
            if times.is_some() && !primary {
                return Err(format!("the secondary item {} cannot have bounds", quoted(name)));
            }
            if name == "//" {
                self.draft.warn(
                    number,
                    "`//` is taken for an item; here a comment needs a line of its own",
                );
            }
            self.draft.declare(name, primary.then(|| times.unwrap_or(Multiplicity::ONCE)))?;
            self.last_used.push(0);
        }
        Ok(())
    }

    fn read_option(&mut self, number: usize, line: &str) -> Result<(), String> {
        let mut cost = Decimal::default();
        self.cost_pattern.clear();
        for token in line.split_ascii_whitespace() {
            if let Some(digits) = token.strip_prefix('|') {
                cost.add(parse_cost(digits)?)?;
                self.cost_pattern.extend_from_slice(token.as_bytes());
                continue;
            }
            // No name has a colon, so the usual token needs no search for one.
            let (slot, color, weight) = match self.draft.builder.known_slot(token) {
                Some(slot) => (slot, None, 1),
                None if self.starts_a_comment(token) => {
                    match starts_with_slashes(line) && self.draft.entries.is_empty() {
                        true => return Ok(()),
                        false => break,
                    }
                }
                None if token.contains(':') => self.colored_item(token)?,
                None => self.weighted_item(token)?,
            };
            if std::mem::replace(&mut self.last_used[slot.index()], number as u32) == number as u32
            {
                let name = self.draft.builder.item_in(slot);
                return Err(format!("the option lists item {} twice", quoted(name)));
            }
            self.draft.entries.push((slot, color, weight));
            if !self.cost_pattern.is_empty() {
                self.cost_pattern.push(b'_');
            }
        }
        match self.draft.add_option(number, cost)? {
            Some(option) => self.costs.record(option, &self.cost_pattern),
            None => Ok(()),
        }
    }

    fn starts_a_comment(&self, token: &str) -> bool {
        let name = || token.split([':', '*']).next().unwrap_or(token);
        token.starts_with("//") && self.draft.builder.known_slot(name()).is_none()
    }

    fn weighted_item(&self, token: &str) -> Result<Use, String> {
        let (name, weight) = token.rsplit_once('*').ok_or_else(|| self.unknown(token))?;
        let slot = self.draft.builder.known_slot(name).ok_or_else(|| self.unknown(token))?;
        if !self.draft.is_primary(slot) {
            let name = quoted(name);
            return Err(format!("{name} is a secondary item; only primary items take weights"));
        }
        let Ok(weight @ 1..=limits::WEIGHT) = weight.parse() else {
            let (token, most) = (quoted(token), limits::WEIGHT);
            return Err(format!("the weight in {token} is not a whole number from 1 to {most}"));
        };
        Ok((slot, None, weight))
    }

    fn colored_item(&mut self, token: &str) -> Result<Use, String> {
        let (name, color) = token.split_once(':').ok_or_else(|| self.unknown(token))?;
        let slot = self.draft.builder.known_slot(name).ok_or_else(|| self.unknown(name))?;
        if self.draft.is_primary(slot) {
            let name = quoted(name);
            return Err(format!("{name} is a primary item; only secondary items take colours"));
        }
        if color.is_empty() {
            return Err(format!("{} has no colour after its colon", quoted(token)));
        }
        if color.contains('|') {
            return Err(format!("{} has a `|`; a cost needs a space before it", quoted(token)));
        }
        if color.contains(char::is_control) {
            return Err(format!("the colour {} has a control character", quoted(color)));
        }
        Ok((slot, Some(self.draft.builder.color_named(color)), 1))
    }

    #[cold]
    fn unknown(&self, name: &str) -> String {
        let items = || self.draft.builder.declared_items();
        let is_foreign_comment = |text: &str| ["#", "%"].iter().any(|m| text.starts_with(m));
        let hint = if name.contains('|') {
            "bounds belong on the line of items, and a cost needs a space before it".into()
        } else if is_foreign_comment(name) || items().take(1).any(|it| is_foreign_comment(it)) {
            "a comment is a line that starts with `|` or `//`".into()
        } else {
            format!("the items are listed on line {}", self.item_line.unwrap_or(1))
        };
        format!("{} ({hint})", lookup::unknown("item", name, items().map(String::as_str)))
    }
}

/// Splits `|x`, `b|` or `b|x` at the bar before the secondary items. `2|c` stays whole.
fn detach_bar(token: &str) -> impl Iterator<Item = &str> {
    let is_name = |text: &str| {
        text.is_empty() || !text.chars().all(|c| c.is_ascii_digit() || "+-:.,".contains(c))
    };
    let parts = match token.split_once('|') {
        Some((before, after)) if is_name(before) => [before, "|", after],
        _ => [token, "", ""],
    };
    parts.into_iter().filter(|part| !part.is_empty())
}

/// Splits `2:3|c` or `2|c` into the bounds and the name.
fn split_bounds(token: &str) -> Result<(Option<Multiplicity>, &str), String> {
    let Some((bounds, name)) = token.split_once('|') else { return Ok((None, token)) };
    let malformed = || {
        format!(
            "{} is not an item with bounds, like `2|a` or `0:3|a`; the `|` before the secondary \
             items stands alone",
            quoted(token)
        )
    };
    let parse = |digits: &str| {
        digits.parse().map_err(|error: ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow => format!("the bound {} is too large", quoted(digits)),
            _ => malformed(),
        })
    };
    let (min, max) = bounds.split_once(':').unwrap_or((bounds, bounds));
    let (min, max): (usize, usize) = (parse(min)?, parse(max)?);
    if name.is_empty() {
        return Err(malformed());
    }
    if min > max {
        let name = quoted(name);
        return Err(format!("item {name} has a lower bound of {min}, above its upper bound {max}"));
    }
    Ok((Some((min..=max).into()), name))
}

fn parse_cost(digits: &str) -> Result<Decimal, String> {
    let lone = "a lone `|` in an option; a cost is written like `|7`, and a comment needs a line of its own";
    if digits.is_empty() { Err(lone.into()) } else { digits.parse() }
}
