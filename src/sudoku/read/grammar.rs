//! The ways in which the rows of a block can make grids.
//!
//! ```text
//! block = { title | 4x4 on one line | [ column labels ] side * ( [ row label ] row ) }
//!       | overlapping grids without their holes
//!       | side * ( row, row of a jigsaw layout )
//!       | side * row with spaces for blanks
//! ```

use super::cells::{self, UNREADABLE, is_blank, is_digit};
use super::found::Found;
use super::row::{Kind, Row};
use crate::sudoku::Size;
use std::collections::BTreeSet;
use std::iter::zip;

/// So many lines like rows, one below the other, are no titles.
pub const MAX_TITLES: usize = 3;

pub enum Part {
    Title(usize, String),
    /// Its line, its cells, and the size whose boxes its borders show.
    Grid(usize, Vec<char>, Option<Size>),
    /// The regions that stand beside the next grid.
    Layout(String),
}

/// The parts of a block, if it has a grid and nothing is left over.
pub fn parse(all: &[Row], found: &Found) -> Option<Vec<Part>> {
    let width = side(all)?;
    // A row of dashes is a border, unless other rows have dashes for blanks.
    let has_dashes =
        |row: &Row| row.kind == Kind::Cells && row.fits(width) && row.cells.contains(&'-');
    let has_dashes = all.iter().any(has_dashes);
    let is_row = |row: &&Row| row.kind != Kind::Dashes || has_dashes && row.fits(width);
    let rows: Vec<_> = all.iter().filter(is_row).collect();
    let first = rows.first()?.line;
    let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).copied().collect();
    if let Ok(Some(size)) = found.shape(&cells)
        && rows.len() <= size.width()
        && size.positions().count() == cells.len()
    {
        return Some(vec![Part::Grid(first, cells, None)]);
    }
    let without = |kind| rows.iter().copied().filter(|row| row.kind != kind).collect::<Vec<_>>();
    // Empty fields at the ends of a spreadsheet's rows leave its width open, down to a common size.
    let sides = |has_labels| {
        let widest = Size::MAX_SIDE.min(width - usize::from(has_labels));
        let common = (4..=widest).rfind(|&side| Size::is_common_side(side));
        common.into_iter().flat_map(move |common| common..=widest)
    };
    let choices = [rows.clone(), without(Kind::Dashes), without(Kind::Bare)];
    let frames = [(true, true), (false, false), (true, false), (false, true)];
    let mut readings = frames.into_iter().flat_map(|it| sides(it.1).map(move |side| (it, side)));
    let grids = readings.find_map(|(frame, side)| {
        let mut choices = choices.iter().map(Vec::as_slice).chain(without_margin(&rows, side));
        choices.find_map(|rows| grids(rows, side, frame, width, found))
    });
    grids.or_else(|| {
        if rows.iter().all(|row| row.width() == 2 * rows.len()) {
            let halves = rows.iter().flat_map(|row| zip(&row.cells, &row.cells[rows.len()..]));
            let (grid, layout): (Vec<char>, Vec<char>) = halves.unzip();
            if cells::is_layout(&layout) {
                let layout = Part::Layout(String::from_iter(layout));
                return Some(vec![layout, Part::Grid(first, grid, None)]);
            }
        }
        Some(vec![Part::Grid(first, with_spaces_as_blanks(&rows)?, drawn_boxes(&rows))])
    })
}

/// Reads by the grammar, with or without labels. `width` is that of most rows.
fn grids(
    mut rows: &[&Row],
    side: usize,
    (has_header, has_labels): (bool, bool),
    width: usize,
    found: &Found,
) -> Option<Vec<Part>> {
    let (top, left) = (usize::from(has_header), usize::from(has_labels));
    let is_4x4 =
        |row: &&Row| row.kind == Kind::Cells && row.width() == 16 && cells::is_small(&row.cells);
    // Lines of 16 cells are 4x4 puzzles, unless they add up to a 16x16 one.
    let long = rows.iter().filter(|row| row.width() == 16).count();
    let small = rows.iter().copied().filter(is_4x4).count();
    let is_empty = rows.iter().all(|row| row.count(is_blank) == row.width());
    let is_16x16 = long == 16 && (small < 16 || is_empty) || small * 2 < long;
    let takes_4x4 = !is_16x16 && found.size.is_none_or(|size| size.side() != 16);
    let (mut parts, mut titles) = (Vec::new(), 0);
    while let [first, rest @ ..] = rows {
        // Grids of several common sizes may follow each other.
        let is_other = top + left == 0 && first.least == first.width() && first.width() != width;
        let side =
            if is_other && Size::is_common_side(first.width()) { first.width() } else { side };
        let body = rows.get(top..top + side).filter(|body| {
            let labels: Vec<_> = body.iter().filter_map(|row| row.cells.first().copied()).collect();
            let names = &first.cells[..first.least];
            let counts = count_up(&labels) || labels.iter().all(|&label| label == UNREADABLE);
            let is_margin = labels.iter().all(|&label| label == '.')
                && body.iter().any(|it| it.text.starts_with([',', ';', '\t']));
            // Without a header, one row too few for a common size is more likely a loss.
            let is_labelled =
                (counts || is_margin) && (has_header || !Size::is_common_side(side + 1));
            body.iter().all(|row| row.fits(left + side))
                && (!has_labels || is_labelled)
                && (!has_header
                    || [side, side + left].contains(&names.len())
                        && count_up(&names[names.len() - side..])
                        && (names.len() == side || !names[0].is_alphanumeric()))
        });
        if takes_4x4 && is_4x4(first) {
            parts.push(Part::Grid(first.line, first.cells.clone(), None));
            (rows, titles) = (rest, 0);
        } else if let Some(body) = body.filter(|body| body.iter().any(|it| it.kind == Kind::Cells))
        {
            let cells = body.iter().flat_map(|row| &row.cells[left..left + side]).copied();
            parts.push(Part::Grid(first.line, cells.collect(), drawn_boxes(body)));
            (rows, titles) = (&rows[top + side..], 0);
        } else {
            titles += usize::from(is_row_like(first));
            if first.fits(width) || is_cut_short(first) || titles == MAX_TITLES {
                return None;
            }
            parts.push(Part::Title(first.line, first.text.clone()));
            rows = rest;
        }
    }
    parts.iter().any(|part| matches!(part, Part::Grid(..))).then_some(parts)
}

/// Whether cells count up from 0, 1 or A.
fn count_up(cells: &[char]) -> bool {
    let counts_from = |first| (first..).zip(cells).all(|(at, &c)| cells::number(c) == Some(at));
    let is_alphabet = ('A'..).zip(cells).all(|(letter, cell)| cell.eq_ignore_ascii_case(&letter));
    counts_from(0) || counts_from(1) || is_alphabet
}

/// Drops the empty spreadsheet rows around a grid, if there is only one way to do so.
fn without_margin<'b, 'r>(rows: &'b [&'r Row], side: usize) -> Option<&'b [&'r Row]> {
    let is_bare = |row: &&&Row| row.kind == Kind::Bare;
    let above = rows.iter().take_while(is_bare).count();
    let below = rows.iter().rev().take_while(is_bare).count();
    let surplus = rows.len().checked_sub(side).filter(|&surplus| surplus <= above + below)?;
    let from_top = surplus.saturating_sub(below);
    (from_top == above.min(surplus)).then(|| &rows[from_top..from_top + side])
}

/// The cells of a grid whose blanks are spaces, told by the columns of text that hold a digit.
fn with_spaces_as_blanks(rows: &[&Row]) -> Option<Vec<char>> {
    let side = Some(rows.len()).filter(|&side| side <= 9 && Size::is_common_side(side))?;
    let lines = || rows.iter().map(|row| &row.text[..]);
    let digits = || lines().flat_map(|line| line.match_indices(is_digit));
    let mut columns: BTreeSet<_> = digits().map(|(column, _)| column).collect();
    // A column may have no given, and then only the lines' length can tell where it is.
    if columns.len() < side && !lines().any(|line| line.contains('|')) {
        let is_doubled = *columns.last()? >= side && columns.iter().all(|column| column % 2 == 0);
        columns.extend((0..).step_by(1 + usize::from(is_doubled)).take(side));
    }
    let highest = digits().filter_map(|(_, digit)| digit.parse::<usize>().ok()).max()?;
    let is_grid = lines().all(|line| line.chars().all(|c| is_digit(c) || " |".contains(c)))
        && lines().any(|line| line.trim_end().contains(' '))
        && columns.len() == side
        && (side - 1..=side).contains(&highest)
        && digits().count() + side <= side * side;
    let cell = |line: &str, at| line.chars().nth(at).filter(|&c| is_digit(c)).unwrap_or('.');
    is_grid
        .then(|| lines().flat_map(|line| columns.iter().map(move |&at| cell(line, at))).collect())
}

/// The size whose boxes the rows of one grid draw, if they draw any and agree.
fn drawn_boxes(rows: &[&Row]) -> Option<Size> {
    let side = rows.len();
    let boxes = |height: usize| {
        let size = Size::with_boxes(height, side / height).ok();
        size.filter(|size| size.side() == side && size.has_boxes())
    };
    let mut stacks = rows.iter().filter(|row| row.kind == Kind::Cells).map(|row| row.stacks);
    let first = stacks.next().flatten();
    // A box has as many rows as the grid has stacks.
    let by_bars = first.filter(|_| stacks.all(|stacks| stacks == first)).and_then(boxes);
    let has_border = |&row: &usize| rows[row].follows_border && rows[row - 1].kind != Kind::Dashes;
    let borders = (1..side).filter(has_border);
    let is_regular = |&height: &usize| borders.clone().eq((height..side).step_by(height));
    match (by_bars, borders.clone().next().filter(is_regular).and_then(boxes)) {
        (Some(bars), Some(borders)) => (bars == borders).then_some(bars),
        (bars, borders) => bars.or(borders),
    }
}

/// The commonest width that a row can have.
pub fn side(rows: &[Row]) -> Option<usize> {
    let mut counts = [0; 2 * Size::MAX_SIDE + 1];
    for row in rows.iter().filter(|row| row.kind != Kind::Dashes) {
        counts.get_mut(row.width()).into_iter().for_each(|count| *count += 1);
    }
    let widths = (4..counts.len()).filter(|&width| counts[width] > 0);
    widths.max_by_key(|&width| (counts[width], Size::is_common_side(width)))
}

/// Whether a line is more like a row than like a number or a word in a title.
pub fn is_row_like(row: &Row) -> bool {
    let is_word = row.is_lettered() && row.width() < 9 && row.count(is_blank) == 0;
    row.kind == Kind::Cells && (row.width() >= 4 || row.text.trim().contains("  ")) && !is_word
}

/// Whether a lone line is more like a piece of a puzzle than like a title.
pub fn is_cut_short(row: &Row) -> bool {
    let blanks =
        row.count(|cell| is_blank(cell) && (cell != '0' || !(10..16).contains(&row.width())));
    let has_blanks = blanks >= 3 && row.count(is_digit) > 0
        || row.text.len() > 30 && row.text.trim().contains("  ");
    row.width() >= 9 && has_blanks && row.count(cells::is_letter) * 2 < row.width()
}
