//! A board with what is on it before the search: labels, open cells and placed pieces.

use crate::tiling::error::TilingError;
use crate::tiling::geometry::grid::{Cell, widen};
use crate::tiling::geometry::shape::Shape;
use std::collections::{BTreeMap, BTreeSet};

/// A [`Shape`] to be tiled, with labels on its cells, cells that stay open, and pieces that are
/// already placed.
///
/// ```
/// use excover::ExactCover;
/// use excover::tiling::{Board, Piece, Puzzle, Rules};
///
/// let week: Board = "Mon Tue Wed\nThu Fri Sat\nSun".parse()?;
/// let dominoes = [Piece::new("D", "##".parse()?).with_copies(3)];
/// let puzzle = Puzzle::on(&week.leave_open("Sun")?, &dominoes, Rules::default())?;
/// assert_eq!(puzzle.count()?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) shape: Shape,
    /// Labels, and the letters of a drawing: only the pieces tell which is which.
    pub(crate) marks: BTreeMap<Cell, String>,
    pub(crate) open: BTreeSet<Cell>,
    pub(crate) placed: Vec<(String, Vec<Cell>)>,
}

impl From<Shape> for Board {
    fn from(shape: Shape) -> Self {
        Self { shape, marks: BTreeMap::new(), open: BTreeSet::new(), placed: Vec::new() }
    }
}

impl Board {
    /// All its cells, the open and the filled ones included.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Each cell that has a label or a letter, in reading order.
    pub fn labels(&self) -> impl Iterator<Item = ([usize; 3], &str)> {
        self.marks.iter().map(|(&cell, label)| (widen(cell), label.as_str()))
    }

    /// The cells that stay open, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = [usize; 3]> {
        self.open.iter().copied().map(widen)
    }

    /// Labels a cell. As in a drawing, a label of one letter may stand for a piece.
    pub fn with_label(mut self, cell: [usize; 3], label: &str) -> Result<Self, TilingError> {
        let cause = || format!("the board has no cell {cell:?} for the label {label:?}");
        let cell = self.find(cell).ok_or_else(|| TilingError::Grid { cause: cause() })?;
        self.marks.insert(cell, label.into());
        Ok(self)
    }

    /// Places a piece. The [`Puzzle`](crate::tiling::Puzzle) checks that it has this shape.
    pub fn with_piece(
        mut self,
        name: &str,
        cells: impl IntoIterator<Item = [usize; 3]>,
    ) -> Result<Self, TilingError> {
        let on_board = |cell| {
            self.find(cell).ok_or_else(|| TilingError::Misplaced {
                piece: name.into(),
                cause: format!("piece {name} lies on {cell:?}, where the board has no cell"),
            })
        };
        let cells: BTreeSet<_> = cells.into_iter().map(on_board).collect::<Result<_, _>>()?;
        if cells.is_empty() {
            return Err(TilingError::EmptyShape);
        }
        self.placed.push((name.into(), cells.into_iter().collect()));
        Ok(self)
    }

    /// Keeps pieces off every cell with this label. Case matters only where it tells labels apart.
    pub fn leave_open(mut self, label: &str) -> Result<Self, TilingError> {
        let cells_where = |matches: &dyn Fn(&str) -> bool| -> Vec<Cell> {
            self.marks.iter().filter(|(_, mark)| matches(mark)).map(|(&cell, _)| cell).collect()
        };
        let (mut cells, lower) = (cells_where(&|mark| mark == label), label.to_lowercase());
        if cells.is_empty() {
            cells = cells_where(&|mark| mark.to_lowercase() == lower);
        }
        if cells.is_empty() {
            return Err(TilingError::UnknownLabel { label: label.into(), hint: self.hint(&lower) });
        }
        self.open.extend(cells);
        Ok(self)
    }

    fn hint(&self, label: &str) -> String {
        let likeness = |mark: &&String| strsim::jaro_winkler(&mark.to_lowercase(), label);
        match self.marks.values().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(nearest) => format!("the nearest label is {nearest:?}"),
            None => "the board has no labels".into(),
        }
    }

    fn find(&self, cell: [usize; 3]) -> Option<Cell> {
        let cell = cell.map(|coordinate| coordinate.try_into().unwrap_or(u32::MAX));
        self.shape.contains(cell).then_some(cell)
    }
}

/// Where a cell is, for a message.
pub(crate) fn position(shape: &Shape, cell: Cell) -> String {
    let [layer, row, column] = cell.map(|coordinate| coordinate + 1);
    let place = format!("row {row}, column {column}");
    if shape.is_flat() { place } else { format!("layer {layer}, {place}") }
}
