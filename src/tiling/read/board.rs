//! Reads a board.

use super::drawing::Drawing;
use super::lines::{self, Form, Line, quoted};
use super::marks::Content;
use super::row::{Row, is_mark, is_plain, opened};
use super::{Warnings, printed, title};
use crate::tiling::error::TilingError;
use crate::tiling::geometry::grid::Grid;
use crate::tiling::geometry::shape::Shape;
use crate::tiling::model::board::Board;
use std::io::Read;
use std::str::FromStr;

/// Reads the shape of a board: `#`, or one letter throughout, is a cell and `.` is none. A blank
/// line, or a line with a `+`, starts the next layer. A title may come first, and lines that start
/// with `|` or `//` are comments. [`Board::read`] also takes other grids, labels and placed pieces.
///
/// Other pairs of marks read too, such as `1` and `0`, and so do spaces for holes, a list of
/// coordinates and an array of zeros and ones. [`Statement::set_up`](crate::tiling::Statement::set_up)
/// also says which lines were taken for titles.
///
/// ```
/// let ring = excover::tiling::read_board("###\n#.#\n###\n".as_bytes())?;
/// assert_eq!(ring.cells().len(), 8);
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
pub fn read_board(input: impl Read) -> Result<Shape, TilingError> {
    uniform(&lines::decode(input)?, Grid::Square, &mut Warnings::new())
}

pub(super) fn uniform(
    text: &str,
    grid: Grid,
    warnings: &mut Warnings,
) -> Result<Shape, TilingError> {
    if let Some(tree) = printed::parse(text)? {
        return printed::shape(&tree, grid, 1);
    }
    let lines = lines::read(text, grid, Content::Board)?;
    Ok(drawing(&lines, grid, false, warnings)?.finish_uniform()?.0)
}

/// Reads a drawing, as [`read_board`] does.
impl FromStr for Shape {
    type Err = TilingError;

    fn from_str(drawing: &str) -> Result<Self, TilingError> {
        read_board(drawing.as_bytes())
    }
}

impl Board {
    /// Reads a drawing as [`read_board`] does, or the picture of a [`Tiling`](crate::tiling::Tiling).
    ///
    /// A letter stands for a piece, and `#` or `-` for a free cell. If the marks stand apart, one
    /// may be a word: that is a cell with a label, which stays open if it is in `[brackets]`.
    pub fn read(input: impl Read, grid: Grid) -> Result<Self, TilingError> {
        board(&lines::decode(input)?, grid, &mut Warnings::new())
    }
}

pub(in crate::tiling) fn board(
    text: &str,
    grid: Grid,
    warnings: &mut Warnings,
) -> Result<Board, TilingError> {
    if let Some(tree) = printed::parse(text)? {
        return printed::shape(&tree, grid, 1).map(Board::from);
    }
    let lines = lines::read(text, grid, Content::Board)?;
    let (shape, marks) = drawing(&lines, grid, true, warnings)?.finish()?;
    let has = |symbol| marks.iter().find(|(_, mark)| mark.text == symbol);
    if let Some((_, dash)) =
        has("#").and(has("-")).filter(|_| marks.iter().all(|it| is_plain(it.1.text)))
    {
        return Err(dash
            .line
            .error("is - a free cell or no cell? Write # for a cell, and . for none"));
    }
    let is_nought = |text: &str| ["o", "O", "0"].contains(&text);
    let mut letters = marks.iter().map(|it| &it.1).filter(|it| !["#", "x", "X"].contains(&it.text));
    if let Some(nought) =
        letters.next().filter(|it| is_nought(it.text) && letters.all(|it| is_nought(it.text)))
    {
        let (line, text) = (nought.line.number, nought.text);
        let is_lone_mark = marks.iter().all(|it| it.1.text == text);
        let warning = format!(
            "line {line}: {text} is taken for a piece that is placed; write . where the board has no cell"
        );
        warnings.extend((!is_lone_mark).then_some(warning));
    }
    let mut board = Board::from(shape);
    for (cell, mark) in marks.into_iter().filter(|(_, mark)| !is_plain(mark.text)) {
        board.open.extend(opened(mark.text).map(|_| cell));
        board.marks.insert(cell, opened(mark.text).unwrap_or(mark.text).into());
    }
    Ok(board)
}

/// Reads a drawing on the square grid, as [`Board::read`] does.
impl FromStr for Board {
    type Err = TilingError;

    fn from_str(drawing: &str) -> Result<Self, TilingError> {
        Self::read(drawing.as_bytes(), Grid::Square)
    }
}

fn drawing<'t>(
    lines: &'t [Line],
    grid: Grid,
    may_have_labels: bool,
    warnings: &mut Warnings,
) -> Result<Drawing<'t>, TilingError> {
    let (rows, labelled) = title::after(lines, grid, may_have_labels, warnings);
    let is_row = |line: &Line| line.words().all(is_mark) || Row::parse(&line.raw, false).is_ok();
    let mut drawing = Drawing::new(grid);
    for line in rows {
        match line.form {
            Form::Blank | Form::NextLayer => drawing.end_layer(),
            Form::Text if !labelled && !is_row(line) => {
                let found = quoted(line.text());
                return Err(line.error(format!("expected a row of # and . but found {found}")));
            }
            _ => drawing.push(line, labelled)?,
        }
    }
    Ok(drawing)
}
