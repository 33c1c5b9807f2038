//! Reads the numbers in a file.

use super::Decimal;
use super::error::quoted;

/// What a cell says, if it is a zero or a one: `1`, `TRUE`, `1.0` or `1.000e+00`.
#[inline]
pub(crate) fn value(cell: &str) -> Option<bool> {
    match cell.as_bytes() {
        b"0" => Some(false),
        b"1" => Some(true),
        _ => spelled_value(cell),
    }
}

fn spelled_value(cell: &str) -> Option<bool> {
    // Only a point or an exponent makes `01` or `00` one number, and not two cells.
    let is_number = cell.len() == 1 || cell.contains(['.', 'e', 'E']);
    match cell.parse::<f64>() {
        Ok(0.0) if is_number => Some(false),
        Ok(1.0) if is_number => Some(true),
        _ if cell.eq_ignore_ascii_case("false") => Some(false),
        _ => cell.eq_ignore_ascii_case("true").then_some(true),
    }
}

/// Reads a column of costs as spreadsheets write them: `7`, `12.50`, `12,50` or `1,200.50`.
pub(super) struct Costs {
    /// The decimal mark, if the column shows which it is.
    mark: Option<char>,
}

impl Costs {
    /// Where commas separate the cells, a point is the decimal mark unless a cell shows otherwise.
    pub fn of<'c>(mut cells: impl Iterator<Item = &'c str>, between_commas: bool) -> Self {
        let shown = |cell: &str| {
            let mark = cell.chars().rfind(|c| ".,".contains(*c))?;
            let has_both = cell.contains('.') && cell.contains(',');
            (has_both || without_groups(cell, mark).is_none()).then_some(mark)
        };
        let mut has_commas = false;
        let mark = cells.find_map(|cell| {
            has_commas |= cell.contains(',');
            shown(cell)
        });
        Self { mark: mark.or((between_commas && !has_commas).then_some('.')) }
    }

    pub fn is_number(cell: &str) -> bool {
        cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
            || cell.parse::<f64>().is_ok_and(f64::is_finite)
    }

    pub fn read(&self, cell: &str) -> Result<Decimal, String> {
        let refusal = |cause: &str| Err(format!("the cost {} {cause}", quoted(cell)));
        if !Self::is_number(cell) {
            return refusal(if cell.is_empty() {
                "is missing; write 0 for none"
            } else {
                "is not a number"
            });
        }
        let text = cell.replace('\u{2212}', "-");
        let (whole, fraction) =
            self.mark.and_then(|mark| text.split_once(mark)).unwrap_or((&text, ""));
        let group = whole.chars().find(|&c| ".,'\u{2019}".contains(c) || c.is_whitespace());
        let digits = match group.map(|group| (group, without_groups(whole, group))) {
            None => whole.to_owned(),
            Some((group, Some(_)))
                if self.mark.is_none()
                    && ".,".contains(group)
                    && whole.matches(group).count() == 1 =>
            {
                return refusal(
                    "may have decimals or thousands; write it in digits alone, or with two decimals",
                );
            }
            Some((_, Some(digits))) => digits,
            Some((_, None)) => {
                return refusal(
                    "is not a number in digits alone, with the decimal mark of the others",
                );
            }
        };
        if fraction.is_empty() { digits.parse() } else { format!("{digits}.{fraction}").parse() }
    }
}

/// A whole number without its marks, if they stand between thousands.
fn without_groups(number: &str, mark: char) -> Option<String> {
    let mut groups = number.trim_start_matches(['-', '+', '\u{2212}']).split(mark);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = groups
        .next()
        .is_some_and(|it| (1..=3).contains(&it.len()) && is_digits(it) && !it.starts_with('0'));
    (leads && groups.all(|it| it.len() == 3 && is_digits(it))).then(|| number.replace(mark, ""))
}
