//! Splits a line into fields or words. Every form of puzzle is read from these.

use csv_core::{ReadFieldResult, ReaderBuilder};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Tabs come last, since they may be mere padding beside another separator.
const SEPARATORS: [char; 3] = [';', ',', '\t'];

/// What stands between the cells of a row without being one.
const BETWEEN_WORDS: [char; 12] = [' ', '\t', '|', '!', ':', '+', '=', '/', ',', ';', '"', '\''];

/// Replaces what word processors, web pages and terminals put in place of plain characters.
/// Letters of any script stay.
pub fn normalize(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\t')) {
        return text.into();
    }
    let mut normalized = String::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '\t' | ' '..='~' => normalized.push(character),
            // A terminal's colour code ends at its first letter.
            '\x1b' => _ = characters.find(char::is_ascii_alphabetic),
            '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
            '…' => normalized.push_str("..."),
            '·' | '•' | '□' => normalized.push('.'),
            '–' | '—' | '−' => normalized.push('-'),
            '“' | '”' => normalized.push('"'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => normalized.push('|'),
            '\u{2500}'..='\u{257f}' => normalized.push('='),
            // Full-width forms lie at a fixed distance from ASCII.
            '！'..='～' => normalized.push(char::from((character as u32 - 0xfee0) as u8)),
            _ if character.is_whitespace() || character.is_control() => normalized.push(' '),
            _ if character.is_alphabetic() => normalized.push(character),
            _ => normalized.push('?'),
        }
    }
    normalized.into()
}

/// A comment is a line that starts with `#` or `//`, or the rest of one from a `#` after a space.
pub fn without_comment(text: &str) -> &str {
    if text.trim_start().starts_with('#') || text.trim_start().starts_with("//") {
        return "";
    }
    text.split_once(" #").map_or(text, |(before, _)| before)
}

pub fn is_name(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// The runs of characters that could be cells.
pub fn runs(text: &str) -> impl Iterator<Item = &str> {
    let is_cell =
        |cell: char| cell.is_alphanumeric() || cell == '?' || super::cells::is_blank(cell);
    text.split(move |cell| !is_cell(cell)).filter(|run| !run.is_empty())
}

/// The runs of characters between spaces, bars, punctuation and quotes.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(BETWEEN_WORDS).filter(|word| !word.is_empty())
}

/// The commonest field separator of a line.
pub fn separator(text: &str) -> Option<char> {
    let present = SEPARATORS.into_iter().filter(|&separator| text.contains(separator));
    present.min_by_key(|&separator| std::cmp::Reverse(text.matches(separator).count()))
}

/// A field without its padding, and without the quotes of a programming language.
pub fn trimmed(field: &str) -> &str {
    field.trim_matches([' ', '\t', '"', '\''])
}

/// Splits lines of CSV. A parser is slow to build, so it keeps one for each separator.
#[derive(Default)]
pub struct Csv {
    parsers: BTreeMap<char, csv_core::Reader>,
}

impl Csv {
    pub fn fields(&mut self, text: &str, separator: char) -> Vec<String> {
        let build = || ReaderBuilder::new().delimiter(separator as u8).build();
        let parser = self.parsers.entry(separator).or_insert_with(build);
        parser.reset();
        let (mut rest, mut field, mut length) = (text.as_bytes(), vec![0; text.len() + 1], 0);
        let mut fields = Vec::new();
        loop {
            let (result, read, written) = parser.read_field(rest, &mut field[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    fields.push(String::from_utf8_lossy(&field[..length]).into_owned());
                    length = 0;
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
            }
        }
    }
}
