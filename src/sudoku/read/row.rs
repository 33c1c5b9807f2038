//! Splits one row of a grid into its cells.

use super::cells::{self, UNREADABLE, is_blank, is_digit, is_letter};
use super::tokens::{self, Csv};
use crate::sudoku::Size;
use crate::sudoku::digits::{self, Digits};

/// Even a 25x25 puzzle written as numbers on one line is shorter.
const MAX_BYTES: usize = 8192;

/// A line that may be a row of a grid. Only the lines around it can tell.
#[derive(Clone)]
pub struct Row {
    /// Its line, counted from 1.
    pub line: usize,
    pub text: String,
    pub cells: Vec<char>,
    /// The cells without the empty fields at the end of a spreadsheet's row.
    pub least: usize,
    pub kind: Kind,
    /// The number of boxes that it draws side by side.
    pub stacks: Option<usize>,
    pub follows_border: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Cells,
    /// A line that is drawn between rows.
    Border,
    /// Dashes only: a border, or an empty row if dashes are the blanks.
    Dashes,
    /// Separators only: an empty row of a spreadsheet, inside the grid or around it.
    Bare,
}

impl Row {
    /// `None` for a title or other prose. `original` still has the heavy bars between boxes.
    pub fn parse(line: usize, text: &str, original: &str, csv: &mut Csv) -> Option<Self> {
        let is_formula = text.contains('=') && text.contains(char::is_alphanumeric);
        if text.len() > MAX_BYTES || is_formula || is_date(text) {
            return None;
        }
        let mut bare = without_row_name(text).to_owned();
        if bare.contains(['[', '{']) {
            // The rows of an array in a program.
            bare = bare.trim_end().trim_end_matches([',', ';']).replace(['[', ']', '{', '}'], " ");
        }
        let fields = tokens::separator(&bare).map(|separator| csv.fields(&bare, separator));
        let fields = fields.and_then(|fields| table(fields.iter().map(String::as_str), true));
        let ruled = || table(bare.trim().strip_prefix('|')?.strip_suffix('|')?.split('|'), false);
        let least = fields.as_ref().map(|fields| {
            fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
        });
        let fields = fields.or_else(ruled);
        let words: Vec<_> = match &fields {
            Some(fields) => fields.iter().map(String::as_str).collect(),
            None => tokens::words(&bare).collect(),
        };
        let are_numbers = || {
            words.len() > 9 && words.iter().all(|it| it.len() <= 2 && cells::parse(it).is_some())
        };
        let cells = match candidate_lists(&words) {
            Some(cells) => cells,
            None if fields.is_some() || are_numbers() => {
                words.iter().map(|word| cells::parse(word).unwrap_or(UNREADABLE)).collect()
            }
            None if is_prose(&words) => return None,
            None => words.iter().flat_map(|word| word.chars()).collect(),
        };
        let is_drawn = !bare.contains(char::is_alphanumeric)
            && (bare.contains('=')
                || bare.contains('-') && bare.contains(['+', '*', '.'])
                || cells.len() > Size::MAX_SIDE && !cells.contains(&'.'));
        let kind = match least {
            Some(0) => Kind::Bare,
            _ if cells.is_empty() || is_drawn => Kind::Border,
            _ if cells.iter().all(|&cell| cell == '-') => Kind::Dashes,
            _ => Kind::Cells,
        };
        let cells = if kind == Kind::Border { Vec::new() } else { cells };
        let (least, stacks, text) = (least.unwrap_or(cells.len()), stacks(original), text.into());
        Some(Self { line, text, cells, least, kind, stacks, follows_border: false })
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn fits(&self, width: usize) -> bool {
        (self.least..=self.width()).contains(&width)
    }

    pub fn count(&self, test: impl Fn(char) -> bool) -> usize {
        self.cells.iter().filter(|&&cell| test(cell)).count()
    }

    /// Whether it has only letters where a grid of its size has digits.
    pub fn is_lettered(&self) -> bool {
        self.width() <= 9 && self.count(is_letter) > 1 && self.count(is_digit) == 0
    }
}

/// The fields, if they are a row of cells. In a spreadsheet, one may be a label or a mistake.
fn table<'t>(fields: impl Iterator<Item = &'t str>, is_sheet: bool) -> Option<Vec<String>> {
    let fields: Vec<_> = fields.map(tokens::trimmed).collect();
    let is_cell = |field: &str| match is_sheet {
        true => cells::parse(field).is_some() || field.chars().all(is_digit),
        false => cells::parse(field).is_some() && field.len() <= 2,
    };
    let odd = fields.iter().filter(|field| !is_cell(field)).count();
    let is_title = odd == 1 && fields.iter().filter(|field| !field.is_empty()).count() == 1;
    let is_row = fields.len() >= 4 && odd <= usize::from(is_sheet) && !is_title;
    (is_row && !fields[0].contains(' ')).then(|| fields.into_iter().map(String::from).collect())
}

/// The cells, if each word lists candidates in ascending order, and one lists several.
fn candidate_lists(words: &[&str]) -> Option<Vec<char>> {
    let side =
        [words.len(), words.len().isqrt()].into_iter().find(|side| (4..=9).contains(side))?;
    let list = |word: &&str| {
        let is_list = word.bytes().is_sorted_by(|a, b| a < b)
            && word.bytes().all(|digit| (b'1'..=b'0' + side as u8).contains(&digit));
        let digits: Digits =
            word.bytes().filter(|_| is_list).map(|it| digits::only(it - b'0')).sum();
        (digits != 0).then(|| cells::with_candidates(digits))
    };
    let is_whole = [side, side * side].contains(&words.len());
    let has_several = words.iter().any(|word| word.len() > 1);
    if is_whole && has_several { words.iter().map(list).collect() } else { None }
}

/// Letters are cells only in even groups and in one case, unlike the words of a title.
fn is_prose(words: &[&str]) -> bool {
    let characters = || words.iter().flat_map(|word| word.chars());
    let letters = || characters().filter(|&cell| is_letter(cell));
    let is_mixed = letters().any(char::is_uppercase)
        && letters().any(char::is_lowercase)
        && !words[0].chars().all(cells::is_plain);
    let is_even = words.iter().all(|word| word.chars().count() == words[0].chars().count());
    let signs = characters().filter(|&c| !c.is_alphanumeric() && !is_blank(c) && c != '?');
    letters().count() > 1 && (is_mixed || !is_even) || signs.count() > 1
}

/// A date such as `12.3.2024` consists of digits and blanks, like a row.
fn is_date(text: &str) -> bool {
    let is_year = |part: &str| matches!(part.parse(), Ok(2000..2100u16));
    let is_day = |part: &str| part.len() <= 2 && matches!(part.parse(), Ok(1..=31u8));
    let date = text.split_whitespace().next().unwrap_or_default();
    matches!(date.splitn(4, ['.', '-', '/']).collect::<Vec<_>>()[..], [first, middle, last]
        if is_day(middle) && (is_year(first) && is_day(last) || is_day(first) && is_year(last)))
}

/// Drops `Row 3:` or `r3:`.
fn without_row_name(text: &str) -> &str {
    let Some((name, row)) = text.split_once(':') else { return text };
    let word = name.trim().trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
    let is_name = word.eq_ignore_ascii_case("row") || word.eq_ignore_ascii_case("r");
    if is_name && name.contains(is_digit) { row } else { text }
}

/// The number of boxes that the bars of a line set side by side, if it has bars.
fn stacks(text: &str) -> Option<usize> {
    // Where every cell has a bar, those between boxes are heavier.
    let text = tokens::without_comment(text).replace("||", "║");
    let classes: [&[char]; 2] = [&['┃', '║'], &['┃', '║', '|', '│', '!', ':', '¦']];
    // A single character outside the frame is the row's label.
    let parts = |bars: &[char]| text.split(bars).filter(|it| it.trim().chars().count() > 1).count();
    classes.into_iter().filter(|bars| text.contains(*bars)).map(parts).find(|&parts| parts > 1)
}
