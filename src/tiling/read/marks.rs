//! Rewrites the other marks that people draw with as `#` and `.`.

use super::lines::{Form, Line, is_separator};
use super::title::is_spaced;
use crate::format::numbers::value;
use crate::tiling::error::TilingError;
use crate::tiling::geometry::grid::Grid;

const CELLS: [char; 7] = ['*', '@', '■', '█', '▓', '●', '⬛'];
const EMPTY: [char; 6] = ['_', '·', '□', '░', '○', '⬜'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Board,
    Pieces,
}

pub(super) fn rewrite(lines: &mut [Line], grid: Grid, content: Content) -> Result<(), TilingError> {
    // Where `^` is a triangle that points up, `v` is one that points down, and no letter.
    let has_carets = |line: &Line| line.symbols().all(|c| "^v.".contains(c));
    if grid == Grid::Triangle && lines.iter().any(|line| has_carets(line) && line.raw.contains('^'))
    {
        for line in lines.iter_mut().filter(|line| line.form != Form::Blank && has_carets(line)) {
            (line.raw, line.form) = (line.raw.replace('^', "▲").replace('v', "▼"), Form::Row);
        }
    }
    rewrite_digits(lines, content)?;

    // Beside `#`, a line of stars is an ornament. On a board, `-` is a free cell, and beside most
    // letters so might be any other mark.
    let has_hashes = lines.iter().any(|line| line.form == Form::Row && line.raw.contains('#'));
    let is_cell = |c: char| !has_hashes && CELLS.contains(&c);
    let has_cells = lines.iter().any(|line| {
        line.form != Form::Blank
            && line.symbols().any(is_cell)
            && !line.symbols().any(char::is_alphanumeric)
    });
    let is_empty =
        |c: char| EMPTY.contains(&c) || c == '-' && (has_cells || content == Content::Pieces);
    for line in lines.iter_mut().filter(|line| line.symbols().any(|c| is_cell(c) || is_empty(c))) {
        let mut rest = line.symbols().filter(|&c| !is_cell(c) && !is_empty(c) && c != '.');
        let is_row = rest.next().is_none_or(|first| {
            let is_letter =
                first.is_ascii_alphabetic() && (content == Content::Pieces || "xX".contains(first));
            (first == '#' || is_letter && !has_hashes) && rest.all(|c| c == first)
        });
        drop(rest);
        if is_row {
            (line.raw, line.form) =
                (line.raw.replace(is_cell, "#").replace(is_empty, "."), Form::Row);
        }
    }
    Ok(())
}

/// The places of a row of zeros and ones, which may be spelled `1.0` or `TRUE` if they stand apart.
fn digits(line: &Line) -> Option<Vec<bool>> {
    let mut words = line.words().map(value);
    match line.symbols().map(|c| c.to_digit(2).map(|digit| digit == 1)).collect() {
        _ if line.form != Form::Text => None,
        None if line.words().count() > 1 => words.by_ref().collect(),
        places => places,
    }
}

/// Digits are also the letters of pieces, so this takes a zero somewhere, and no row of other marks.
fn rewrite_digits(lines: &mut [Line], content: Content) -> Result<(), TilingError> {
    let ends_drawing = |line: &Line| content == Content::Pieces && line.form == Form::Blank;
    let is_other = |line: &Line| {
        line.form == Form::Row
            || line.raw.contains('.')
                && line.words().count() == 1
                && line.raw.contains(char::is_numeric)
    };
    let start = |drawing: &[Line]| {
        let start = drawing.iter().position(|line| digits(line).is_some())?;
        (!drawing.iter().any(is_other) && !drawing[..start].iter().any(is_spaced)).then_some(start)
    };
    let is_telling = |line: &Line| {
        digits(line).is_some_and(|it| it.contains(&false) || it.len() < line.symbols().count())
    };
    if !lines
        .split(ends_drawing)
        .any(|drawing| start(drawing).is_some() && drawing.iter().any(is_telling))
    {
        return Ok(());
    }
    for drawing in lines.split_mut(ends_drawing) {
        let (Some(start), mut width) = (start(drawing), None) else { continue };
        for line in drawing[start..].iter_mut().filter(|line| line.form == Form::Text) {
            let Some(places) = digits(line) else {
                if content == Content::Board || line.symbols().all(|c| c.is_ascii_digit()) {
                    return Err(
                        line.error("the rows above are zeros and ones, but this one is not")
                    );
                }
                width = None;
                continue;
            };
            let first = *width.get_or_insert(places.len());
            if first != places.len() {
                let hint = "; after a name or a title that is a number, write a colon";
                return Err(line.error(format!(
                    "the first row has {first} places, but this one has {}{hint}",
                    places.len()
                )));
            }
            let row: String =
                places.iter().map(|&is_cell| if is_cell { '#' } else { '.' }).collect();
            let is_in_place = line.raw.chars().all(|c| "01".contains(c) || is_separator(c));
            line.raw = if is_in_place { line.raw.replace('0', ".").replace('1', "#") } else { row };
            line.form = Form::Row;
        }
    }
    Ok(())
}
