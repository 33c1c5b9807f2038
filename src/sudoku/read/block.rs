//! Gathers rows into blocks.
//!
//! A title can look like a row, and a row like a border. So rows are held until their block ends,
//! and become grids only if the whole block fits the [grammar](super::grammar).

use super::cells::is_digit;
use super::found::Found;
use super::grammar::{MAX_TITLES, Part, is_cut_short, is_row_like, parse, side};
use super::row::{Kind, Row};
use crate::sudoku::{Rule, Size};

/// A longer block is many grids with nothing between them, and is read from the top as it grows.
const MAX_ROWS: usize = 3 * Size::MAX_SIDE;

#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// How many of the rows stand before the last empty line.
    before_gap: usize,
    after_border: bool,
}

impl Block {
    pub fn push(&mut self, mut row: Row, found: &mut Found) {
        let is_drawn = matches!(row.kind, Kind::Border | Kind::Dashes);
        row.follows_border = std::mem::replace(&mut self.after_border, is_drawn);
        if row.kind == Kind::Border {
            return;
        }
        // A title such as `EASY` could be a row of letters, but not in a grid of digits.
        let has_digits = |row: &Row| row.count(is_digit) > 0;
        if row.is_lettered() && self.rows.iter().any(|row| has_digits(row) && row.width() <= 9) {
            self.end(found);
        } else if has_digits(&row)
            && let Some(last) = self.rows.iter().rposition(Row::is_lettered)
        {
            let empty_rows = self.rows.split_off(last + 1);
            self.before_gap = self.before_gap.min(self.rows.len());
            self.end(found);
            self.rows = empty_rows;
        }
        self.rows.push(row);
        if self.rows.len() == MAX_ROWS {
            let side = side(&self.rows).unwrap_or(MAX_ROWS);
            let grid = |length| Some((length, parse(&self.rows[..length], found)?));
            let (length, parts) = (side..=MAX_ROWS).find_map(grid).unzip();
            let rows: Vec<_> = self.rows.drain(..length.unwrap_or(side)).collect();
            finish(&rows, parts, found);
            self.before_gap = 0;
        }
    }

    /// An empty line ends a complete grid, but may also part the bands of an incomplete one.
    pub fn gap(&mut self, found: &mut Found) {
        let (earlier, last) = self.rows.split_at(self.before_gap);
        let side = side(&self.rows).unwrap_or(0);
        let height = |rows: &[Row]| rows.iter().filter(|row| is_near(row, side)).count();
        if let Some(parts) = parse(&self.rows, found) {
            finish(&self.rows, Some(parts), found);
        } else if let Some(parts) = parse(last, found) {
            finish(earlier, None, found);
            finish(last, Some(parts), found);
        } else {
            if height(&self.rows) > side {
                finish(earlier, None, found);
                self.rows.drain(..self.before_gap);
            }
            if height(&self.rows) < side.max(1) {
                self.before_gap = self.rows.len();
                return;
            }
            finish(&self.rows, None, found);
        }
        *self = Self::default();
    }

    #[inline]
    pub fn end(&mut self, found: &mut Found) {
        if !self.rows.is_empty() {
            self.gap(found);
            finish(&std::mem::take(self).rows, None, found);
        }
    }

    /// Forgets the last grid, whose rules are refused in its place.
    pub fn drop_last_grid(&mut self, found: &mut Found) {
        if let Some(mut parts) = parse(&self.rows, found) {
            parts.remove(parts.iter().rposition(|it| matches!(it, Part::Grid(..))).unwrap_or(0));
            found.rules = None;
            finish(&std::mem::take(self).rows, Some(parts), found);
        }
    }
}

/// Hands the parts of a block on, or says why it has none.
fn finish(rows: &[Row], parts: Option<Vec<Part>>, found: &mut Found) {
    let Some(parts) = parts else { return refuse(rows, found) };
    // The rules below a block belong to its last grid, and those above the file to its first.
    let mut grids = parts.iter().enumerate().filter(|(_, part)| matches!(part, Part::Grid(..)));
    let is_above = found.rules.as_ref().is_some_and(|(line, _)| *line < rows[0].line);
    let owner = if is_above { grids.next() } else { grids.next_back() }.map(|(index, _)| index);
    let (mut rules, mut layout) = (found.rules.take(), None::<String>);
    for (index, part) in parts.into_iter().enumerate() {
        match part {
            Part::Title(line, text) => found.warnings.ignore(line, &text),
            Part::Layout(text) => layout = Some(text),
            Part::Grid(line, cells, boxes) => {
                found.rules = rules.take_if(|_| Some(index) == owner);
                match layout.take().map(|text| text.parse().map(Rule::Jigsaw)).transpose() {
                    Ok(jigsaw) => {
                        found.add_rules(line, Vec::from_iter(jigsaw));
                        found.puzzle(line, &cells, boxes);
                    }
                    Err(error) => found.fault(line, error.to_string()),
                }
            }
        }
    }
}

/// Reports rows that make no grid, or warns of them if they are few enough to be titles.
fn refuse(rows: &[Row], found: &mut Found) {
    let filled: Vec<_> = rows.iter().filter(|row| row.kind == Kind::Cells).collect();
    if filled.iter().filter(|row| is_row_like(row)).count() < MAX_TITLES
        && filled.len() < 16
        && !filled.iter().any(|row| is_cut_short(row))
    {
        return filled.iter().for_each(|row| found.warnings.ignore(row.line, &row.text));
    }
    let (first, side) = (filled[0], side(rows).unwrap_or(0));
    let mut misfits = filled.iter().filter(|row| row.width() != side);
    let (line, cause) = match misfits.clone().find(|row| is_near(row, side)).or(misfits.next()) {
        _ if side == 2 * filled.len() && !Size::is_common_side(side) => (
            first.line,
            "what stands beside this grid is no jigsaw layout; give a map of cages with --cages"
                .into(),
        ),
        _ if filled.len() == 1 || side == 0 => (
            first.line,
            format!("found {} cells, which make no whole puzzle or grid", first.width()),
        ),
        Some(row) => (row.line, format!("this row has {} cells instead of {side}", row.width())),
        None => {
            let height = rows.iter().filter(|row| is_near(row, side)).count();
            (first.line, format!("this grid has {height} rows instead of {side}"))
        }
    };
    found.fault(line, cause);
}

/// Whether a row seems meant for a grid of this side, though it may be damaged.
fn is_near(row: &Row, side: usize) -> bool {
    row.kind != Kind::Dashes && row.width().abs_diff(side) <= 1
}
