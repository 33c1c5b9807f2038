//! Gathers rows into grids.
//!
//! A title can look like a row, and a row like a border. So rows are held until their block ends,
//! and become grids only if the whole block adds up.

use super::Found;
use super::cells;
use super::row::{self, Kind, Row};
use crate::sudoku::Size;

/// A longer block is many grids with nothing between them, and is read from the top as it grows.
const MAX_ROWS: usize = 3 * Size::MAX_SIDE;

/// A row and its line.
type Numbered = (usize, Row);

#[derive(Default)]
pub struct Block {
    rows: Vec<Numbered>,
    /// How many of the rows stand before the last empty line.
    before_gap: usize,
}

impl Block {
    pub fn push(&mut self, line: usize, row: Row, found: &mut Found) {
        if found.size.is_some_and(|size| size.cells() == row.width()) && row.kind == Kind::Cells {
            self.end(found);
            return found.puzzle(line, &row.cells);
        }
        self.rows.push((line, row));
        if self.rows.len() == MAX_ROWS {
            self.shorten(found);
        }
    }

    /// An empty line ends a complete grid, but may also part the bands of an incomplete one.
    pub fn gap(&mut self, found: &mut Found) {
        let (earlier, last) = self.rows.split_at(self.before_gap);
        if let Some(puzzles) = puzzles(last, found.size) {
            reject(earlier, found);
            accept(puzzles, found);
        } else if let Some(puzzles) = puzzles(&self.rows, found.size) {
            accept(puzzles, found);
        } else {
            let side = side(&self.rows).unwrap_or(0);
            let height =
                |rows: &[Numbered]| rows.iter().filter(|row| is_near(&row.1, side)).count();
            if height(&self.rows) > side {
                reject(earlier, found);
                self.rows.drain(..self.before_gap);
            }
            if height(&self.rows) < side || self.rows.iter().all(|row| row.1.kind == Kind::Dashes) {
                self.before_gap = self.rows.len();
                return;
            }
            reject(&self.rows, found);
        }
        self.rows.clear();
        self.before_gap = 0;
    }

    pub fn end(&mut self, found: &mut Found) {
        if !self.rows.is_empty() {
            self.gap(found);
            reject(&std::mem::take(self).rows, found);
        }
    }

    /// Takes the first grid off the block.
    fn shorten(&mut self, found: &mut Found) {
        let rows = &self.rows;
        let grid = |length| Some((length, exact_grids(&borderless(&rows[..length]))?));
        let taken = if self.before_gap > 0 {
            reject(&rows[..self.before_gap], found);
            self.before_gap
        } else if let Some(puzzles) = one_line_4x4s(rows, found.size) {
            accept(puzzles, found);
            rows.len()
        } else if let Some((length, puzzles)) =
            (side(rows).unwrap_or(1)..=rows.len()).find_map(grid)
        {
            accept(puzzles, found);
            length
        } else {
            let length = side(rows).unwrap_or(rows.len());
            reject(&rows[..length], found);
            length
        };
        self.rows.drain(..taken);
        self.before_gap = 0;
    }
}

/// The cells of each puzzle, and the line on which it starts.
type Puzzles = Vec<(usize, Vec<u8>)>;

fn accept(puzzles: Puzzles, found: &mut Found) {
    for (line, cells) in puzzles {
        found.puzzle(line, &cells);
    }
}

/// The puzzles of a block, if it consists of whole ones.
fn puzzles(rows: &[Numbered], size: Option<Size>) -> Option<Puzzles> {
    if let Some(puzzles) = one_line_4x4s(rows, size) {
        return Some(puzzles);
    }
    let rows = borderless(rows);
    let without =
        |kind| rows.iter().copied().filter(|(_, row)| row.kind != kind).collect::<Vec<_>>();
    exact_grids(&rows)
        .or_else(|| exact_grids(&without(Kind::Dashes)))
        .or_else(|| exact_grids(&without(Kind::Bare)))
        .or_else(|| exact_grids(without_margin(&rows)?))
        .or_else(|| {
            let ((_, first), rest) = rows.split_first()?;
            exact_grids(rest).filter(|grids| grids.len() == 1 && first.is_ruler())
        })
}

/// Lines of 16 cells are 4x4 puzzles unless they add up to a 16x16 one.
fn one_line_4x4s(rows: &[Numbered], size: Option<Size>) -> Option<Puzzles> {
    let rows = || rows.iter().filter(|(_, row)| row.kind == Kind::Cells && row.width() > 9);
    let (all, small) = (rows().count(), rows().filter(|(_, row)| row::is_4x4(&row.cells)).count());
    let is_empty = rows().all(|(_, row)| row.cells.iter().all(|&cell| cells::is_blank(cell)));
    let is_one_grid = all == 16 && (small < all || is_empty);
    (small > 0 && small * 2 >= all && !is_one_grid && size.is_none_or(|size| size.side() != 16))
        .then(|| rows().map(|(line, row)| (*line, row.cells.clone())).collect())
}

/// Leaves out the rows of dashes, unless the other rows use dashes for blanks.
fn borderless(rows: &[Numbered]) -> Vec<&Numbered> {
    let side = side(rows);
    let dash_is_blank = rows.iter().any(|(_, row)| {
        row.kind == Kind::Cells && Some(row.width()) == side && row.cells.contains(&b'-')
    });
    rows.iter().filter(|(_, row)| dash_is_blank || row.kind != Kind::Dashes).collect()
}

/// Drops the empty spreadsheet rows around a grid, if there is only one way to do so.
fn without_margin<'b, 'r>(rows: &'b [&'r Numbered]) -> Option<&'b [&'r Numbered]> {
    let side = side(rows.iter().copied())?;
    let is_bare = |row: &&&Numbered| row.1.kind == Kind::Bare;
    let above = rows.iter().take_while(is_bare).count();
    let below = rows.iter().rev().take_while(is_bare).count();
    let surplus = rows.len().checked_sub(side)?;
    let from_top = surplus.saturating_sub(below);
    (from_top == above.min(surplus)).then(|| &rows[from_top..from_top + side])
}

/// The grids, if the rows make whole ones. Other lines may stand only between them, as titles.
fn exact_grids(rows: &[&Numbered]) -> Option<Puzzles> {
    let side = side(rows.iter().copied())?;
    let mut puzzles = Puzzles::new();
    let mut rest = rows;
    while let Some(((line, first), others)) = rest.split_first() {
        let fits = |row: &Row| row.is_sound() && row.width() == side;
        if !fits(first) {
            if is_cut_short(first) {
                return None;
            }
            rest = others;
            continue;
        }
        let (grid, others) = rest.split_at_checked(side)?;
        if !grid.iter().all(|(_, row)| fits(row)) {
            return None;
        }
        if grid.iter().any(|(_, row)| row.kind == Kind::Cells) {
            puzzles.push((*line, grid.iter().flat_map(|(_, row)| &row.cells).copied().collect()));
        }
        rest = others;
    }
    Some(puzzles).filter(|puzzles| !puzzles.is_empty())
}

/// The commonest width that a grid can have.
fn side<'r>(rows: impl IntoIterator<Item = &'r Numbered>) -> Option<usize> {
    let mut counts = [0; Size::MAX_SIDE + 1];
    for (_, row) in rows.into_iter().filter(|(_, row)| row.is_sound() && row.kind != Kind::Dashes) {
        counts[row.width()] += 1;
    }
    (0..counts.len()).filter(|&width| counts[width] > 0).max_by_key(|&width| counts[width])
}

/// Whether a row seems meant for a grid of this side, though it may be damaged.
fn is_near(row: &Row, side: usize) -> bool {
    row.kind != Kind::Dashes && row.width().abs_diff(side) <= 1
}

/// Whether a lone line is more like a piece of a puzzle than like a number in a title.
fn is_cut_short(row: &Row) -> bool {
    let blanks = row.cells.iter().filter(|&&cell| cells::is_blank(cell)).count();
    let zeros = row.cells.iter().filter(|&&cell| cell == b'0').count();
    let is_number = zeros == blanks && row.width() > 9 && row.width() < 16;
    row.width() >= 9 && (3..row.width()).contains(&blanks) && row.damage.is_none() && !is_number
}

/// Reports rows that make no grid, unless they are few enough to be titles.
fn reject(rows: &[Numbered], found: &mut Found) {
    let filled: Vec<_> = rows.iter().filter(|(_, row)| row.kind == Kind::Cells).collect();
    let is_row = |row: &&&Numbered| row.1.width() >= 4;
    if filled.iter().filter(is_row).count() < 3 && !filled.iter().any(|(_, row)| is_cut_short(row))
    {
        return;
    }
    let (first_line, first) = filled[0];
    let side = side(rows).filter(|_| filled.len() > 1);
    let Some(side) = side else {
        let cause = format!("found {} cells, which make no whole puzzle or grid", first.width());
        return found.fault(*first_line, cause);
    };
    let mut misfits = filled.iter().filter(|(_, row)| row.width() != side || row.damage.is_some());
    match misfits.clone().find(|(_, row)| is_near(row, side)).or_else(|| misfits.next()) {
        Some((line, Row { damage: Some(damage), .. })) => found.fault(*line, damage),
        Some((line, row)) => {
            found.fault(*line, format!("this row has {} cells instead of {side}", row.width()));
        }
        None => {
            let height = borderless(rows).len();
            found.fault(*first_line, format!("this grid has {height} rows instead of {side}"));
        }
    }
}
