//! Splits a line into cells, and reads one cell.

use crate::format::numbers::value;
use csv::StringRecord;
use std::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// A comma, semicolon or tab. Cells may be empty or quoted.
    Mark(u8),
    Spaces,
    /// Each character is a cell.
    Nothing,
}

impl Separator {
    /// In the order in which they are tried.
    pub const ALL: [Self; 5] =
        [Self::Mark(b','), Self::Mark(b';'), Self::Mark(b'\t'), Self::Spaces, Self::Nothing];

    pub fn is_mark(self) -> bool {
        matches!(self, Self::Mark(_))
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Mark(b',') => ",",
            Self::Mark(b';') => ";",
            Self::Mark(_) => "\t",
            Self::Spaces => " ",
            Self::Nothing => "",
        }
    }
}

/// Splits lines at one separator. Setting up the parser is slow, so that waits for the first quote.
#[derive(Debug)]
pub(super) struct Splitter {
    pub separator: Separator,
    parser: RefCell<Option<Box<csv_core::Reader>>>,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        Self { separator, parser: None.into() }
    }

    /// The cells of a line, without their quotes and the spaces around them.
    pub fn split(&self, line: &str) -> StringRecord {
        match self.separator {
            Separator::Mark(mark) if !line.contains('"') => {
                line.split(char::from(mark)).map(str::trim).collect()
            }
            Separator::Mark(mark) => self.fields(line, Some(mark.into())),
            Separator::Spaces if line.contains('"') => {
                self.fields(&line.trim().replace(char::is_whitespace, " "), None)
            }
            Separator::Spaces => line.split_whitespace().collect(),
            Separator::Nothing => line.trim().matches(|_| true).collect(),
        }
    }

    /// Whether the last cell has opened a quote, and not closed it.
    pub fn ends_in_quotes(&self, line: &str) -> bool {
        let Separator::Mark(mark) = self.separator else { return false };
        let last_of = |text: &str| self.split(text).len();
        line.contains('"') && last_of(&format!("{line}{}", char::from(mark))) == last_of(line)
    }

    fn fields(&self, mut line: &str, mark: Option<char>) -> StringRecord {
        let (mut cells, mut text) = (StringRecord::new(), vec![0; line.len() + 1]);
        let delimiter = self.separator.as_str().bytes().next().unwrap_or(b',');
        let mut parser = self.parser.borrow_mut();
        let parser = parser.get_or_insert_with(|| {
            csv_core::ReaderBuilder::new().delimiter(delimiter).build().into()
        });
        loop {
            // People type a space before an opening quote, where CSV allows none.
            line = line.trim_start_matches(|c: char| c.is_whitespace() && Some(c) != mark);
            parser.reset();
            let (result, read, written) = parser.read_field(line.as_bytes(), &mut text);
            cells.push_field(String::from_utf8_lossy(&text[..written]).trim());
            line = &line[read..];
            if !matches!(result, csv_core::ReadFieldResult::Field { .. }) {
                return cells;
            }
        }
    }
}

/// The space tells a comment from a row that starts with a spreadsheet's `#N/A`.
pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().strip_prefix('#').is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}

/// Whether a line is a comment, Excel's note of the separator, or holds only empty cells.
pub(super) fn is_filler(line: &str) -> bool {
    let rest = line.strip_prefix("sep=").unwrap_or(line);
    is_comment(line) || rest.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

/// What a cell says, if it is one of the marks that people use for yes and no.
pub(super) fn tick(cell: &str) -> Option<bool> {
    const YES: [&str; 11] = ["x", "y", "yes", "*", "✓", "✔", "☑", "✅", "√", "×", "•"];
    const NO: [&str; 6] = ["n", "no", "-", "–", ".", "☐"];
    let is = |mark: &&str| cell.trim_end_matches('\u{fe0f}').eq_ignore_ascii_case(mark);
    YES.iter().any(is).then_some(true).or_else(|| NO.iter().any(is).then_some(false))
}

pub(super) const LABEL_NAMES: [&str; 6] = ["name", "label", "option", "id", "no", "#"];

/// Whether a column has one of these names, in any case, or its plural.
pub(super) fn is_among(name: &str, names: &[&str]) -> bool {
    names.contains(&name.to_lowercase().trim_end_matches(['s', '.']))
}

/// Whether a word could be part of a row, so that DLX text with it might be taken for a matrix.
pub(in crate::format) fn could_be_in_a_row(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
        || word.split([',', ';']).any(|part| value(part.trim_matches('"')).is_some())
}

/// A line of cells with one exception is more likely a first row with a slip in it, unless it
/// numbers the columns. Taking such a row for names would change the count.
pub(super) fn is_clearly_a_header(names: &[String]) -> bool {
    let counts_from = |start: usize| {
        names.len() + start > 2 && names.iter().zip(start..).all(|(name, n)| *name == n.to_string())
    };
    let cells = names.iter().filter(|name| value(name).is_some()).count();
    cells == 0 || counts_from(0) || counts_from(1) || (cells <= 2 && names.len() >= cells + 2)
}
