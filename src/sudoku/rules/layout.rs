//! The regions of a jigsaw Sudoku.

use crate::sudoku::{Size, SudokuError};
use indexmap::IndexMap;
use std::fmt;
use std::str::FromStr;

/// A division of a grid into regions of equal size.
///
/// Its text has a label for each cell, row by row, and equal labels form a region. White space,
/// commas and semicolons may stand between labels, and must if a label has several characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    size: Size,
    /// The cells of each region, in the order of their first cells.
    regions: Vec<Vec<usize>>,
}

impl Layout {
    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    pub(super) fn regions(&self) -> &[Vec<usize>] {
        &self.regions
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut labels = vec!['?'; self.size.cells()];
        for (label, cells) in ('A'..).zip(&self.regions) {
            cells.iter().for_each(|&cell| labels[cell] = label);
        }
        f.pad(&String::from_iter(labels))
    }
}

impl FromStr for Layout {
    type Err = SudokuError;

    fn from_str(text: &str) -> Result<Self, SudokuError> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let mut labels: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if labels.len() <= Size::MAX_SIDE || Size::with_cells(labels.len()).is_none() {
            labels = labels.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
        }
        let cells = labels.len();
        let size = Size::with_cells(cells).ok_or_else(|| SudokuError::Invalid {
            cause: format!("the layout has {cells} cells; it needs one for each cell of a grid"),
        })?;
        let mut regions = IndexMap::<&str, Vec<usize>>::new();
        for (cell, label) in labels.into_iter().enumerate() {
            regions.entry(label).or_default().push(cell);
        }
        let side = size.side();
        if let Some((label, cells)) = regions.iter().find(|(_, cells)| cells.len() != side) {
            let cause = format!("region '{label:.20}' has {} cells instead of {side}", cells.len());
            return Err(SudokuError::Invalid { cause });
        }
        Ok(Self { size, regions: regions.into_values().collect() })
    }
}
