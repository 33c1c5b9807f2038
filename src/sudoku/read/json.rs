//! Turns JSON into the lines that its puzzles would be in a plain file.
//!
//! A string is a line, and so is a list of numbers. Lines that start like JSON but are none, such as
//! an array printed by NumPy, are passed on as they are.

use super::cages;
use super::line::{PUZZLE_COLUMNS, Parser};
use crate::sudoku::Rule;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// A longer value is read line by line instead, so that an endless input is not kept.
const MAX_BYTES: usize = 256 << 20;

const MAX_DEPTH: usize = 16;

/// The lines of a value that is not closed yet.
#[derive(Default)]
pub struct Json {
    text: String,
    first_line: usize,
    lines: usize,
    /// Brackets in strings count too, so this only tells when parsing is worth a try.
    open_brackets: isize,
}

impl Json {
    pub fn is_open(&self) -> bool {
        self.lines > 0
    }

    /// Takes in a line, and gives the parser whatever is complete.
    #[inline]
    pub fn line(&mut self, number: usize, text: &str, parser: &mut Parser) {
        if self.is_open() || text.trim_ascii_start().starts_with(['[', '{']) {
            self.append(number, text, parser);
        } else {
            parser.line(number, text);
        }
    }

    fn append(&mut self, number: usize, text: &str, parser: &mut Parser) {
        if !self.is_open() {
            self.first_line = number;
        }
        self.text.extend([text, "\n"]);
        self.lines += 1;
        let was_open = self.open_brackets > 0;
        self.open_brackets += text.matches(['[', '{']).count() as isize;
        self.open_brackets -= text.matches([']', '}']).count() as isize;
        let is_too_long = self.text.len() > MAX_BYTES;
        if was_open && self.open_brackets <= 0 || self.lines.is_power_of_two() || is_too_long {
            let parsed = serde_json::from_str::<&RawValue>(&self.text);
            if is_too_long || !parsed.is_err_and(|error| error.is_eof()) {
                self.close(parser);
            }
        }
    }

    pub fn close(&mut self, parser: &mut Parser) {
        let Self { text, first_line, .. } = std::mem::take(self);
        match serde_json::from_str::<&RawValue>(&text) {
            Ok(value) => Walk { rest: &text, line: first_line, parser }.value(value, 0),
            Err(_) => (first_line..).zip(text.lines()).for_each(|(n, line)| parser.line(n, line)),
        }
    }
}

struct Walk<'w> {
    /// The text from the last value on, and the line on which that starts.
    rest: &'w str,
    line: usize,
    parser: &'w mut Parser,
}

impl Walk<'_> {
    fn move_to(&mut self, value: &RawValue) {
        let offset = value.get().as_ptr().addr().saturating_sub(self.rest.as_ptr().addr());
        let (passed, rest) = self.rest.split_at(offset);
        (self.line, self.rest) = (self.line + passed.matches('\n').count(), rest);
    }

    fn value(&mut self, value: &RawValue, depth: usize) {
        self.move_to(value);
        let text = value.get();
        match text.as_bytes().first() {
            _ if depth > MAX_DEPTH => self.parser.fault(self.line, "the JSON is nested too deeply"),
            Some(b'[') => match cages::from_json(text) {
                Ok(cages) if text.contains('{') => {
                    self.parser.rules_line(self.line, cages.into_iter().map(Rule::Cage).collect());
                }
                _ => self.list(&serde_json::from_str::<Vec<_>>(text).unwrap_or_default(), depth),
            },
            Some(b'{') => {
                let members = serde_json::Deserializer::from_str(text).deserialize_map(Members);
                self.object(&members.unwrap_or_default(), depth);
            }
            _ => {
                let string = string(value).unwrap_or_else(|| text.to_owned());
                string.lines().for_each(|line| self.parser.line(self.line, line));
            }
        }
    }

    fn list(&mut self, elements: &[&RawValue], depth: usize) {
        match elements.iter().map(|element| cell(element)).collect::<Option<Vec<_>>>() {
            Some(cells) => self.parser.line(self.line, &cells.join(",")),
            None => {
                self.parser.end_block();
                elements.iter().for_each(|element| self.value(element, depth + 1));
                self.parser.end_block();
            }
        }
    }

    /// The puzzle is the member that is named so, or else any that is long and no solution.
    fn object(&mut self, members: &[(String, &RawValue)], depth: usize) {
        let is_named = |key: &str| PUZZLE_COLUMNS.contains(&key);
        let is_solution =
            |key: &str| ["solution", "solved", "answer"].iter().any(|it| key.contains(it));
        let is_rule = |key: &str| ["cages", "jigsaw", "regions", "layout"].contains(&key);
        let is_long =
            |(key, value): &&(String, &RawValue)| value.get().len() >= 18 && !is_rule(key);
        let mut puzzles: Vec<_> =
            members.iter().filter(is_long).filter(|it| !is_solution(&it.0)).collect();
        if puzzles.iter().any(|(key, _)| is_named(key)) {
            puzzles.retain(|(key, _)| is_named(key));
        }
        let names = puzzles.iter().map(|(key, _)| key.clone());
        let names = names.filter(|key| !is_named(key) && key != "grid" && key != "board");
        let (mut rules, mut unused) = (Vec::new(), Vec::from_iter(names));
        for (key, value) in
            members.iter().filter(|it| !puzzles.iter().any(|p| std::ptr::eq(*p, *it)))
        {
            let text = value.get();
            let found = match Rule::named(key) {
                Some(rule) if text == "true" => Ok(vec![rule]),
                _ if is_named(key) && puzzles.is_empty() => {
                    Err(format!("it holds {text:.40}, not a puzzle"))
                }
                _ if key == "cages" => cages::from_json(text)
                    .map(|cages| cages.into_iter().map(Rule::Cage).collect())
                    .map_err(|error| error.to_string()),
                _ if is_rule(key) && text.len() >= 18 => {
                    (text.replace(['"', '[', ']'], " ").parse())
                        .map(|layout| vec![Rule::Jigsaw(layout)])
                        .map_err(|error| error.to_string())
                }
                _ => {
                    unused.push(format!("{key}: {:.12}", text.trim_matches('"')));
                    continue;
                }
            };
            match found {
                Ok(found) => rules.extend(found),
                Err(cause) => return self.parser.fault(self.line, format!("\"{key}\": {cause}")),
            }
        }
        self.parser.ignore(self.line, &unused.join(", "));
        self.parser.end_block();
        // The rules hold for every puzzle within the object.
        let outer = self.parser.found.common.len();
        if puzzles.is_empty() {
            self.parser.rules_line(self.line, rules);
        } else {
            self.parser.found.common.extend(rules);
        }
        for (_, value) in puzzles {
            self.value(value, depth + 1);
            self.parser.end_block();
        }
        self.parser.found.common.truncate(outer);
    }
}

/// Reads the members of an object in their order, with names in lower case, and keeps any repeats.
struct Members;

impl<'j> Visitor<'j> for Members {
    type Value = Vec<(String, &'j RawValue)>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'j>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let members = std::iter::from_fn(|| map.next_entry::<String, _>().transpose());
        members.map(|member| member.map(|(key, value)| (key.to_lowercase(), value))).collect()
    }
}

fn string(value: &RawValue) -> Option<String> {
    serde_json::from_str(value.get()).ok()
}

/// An element of a list as a field of a spreadsheet, if it could be one cell.
fn cell(value: &RawValue) -> Option<String> {
    let text = value.get();
    if text.starts_with(['[', '{']) {
        return None;
    }
    match string(value).as_deref().map(str::trim) {
        Some("") => Some(".".into()),
        Some(cell) => (cell.chars().count() <= 2).then(|| cell.into()),
        None => (text.len() <= 5).then(|| text.into()),
    }
}
