//! Numbers on the cells of a board, such as the weights of a colouring argument.

use super::svg::{self, Scene};
use super::text;
use crate::tiling::geometry::cell_map::CellMap;
use crate::tiling::geometry::grid::{Cell, widen};
use crate::tiling::model::item::Item;
use crate::tiling::model::layout::Layout;
use crate::tiling::model::puzzle::Puzzle;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::{fmt, io};

/// The shades of the lowest and the highest weight.
const SHADES: [[u8; 3]; 2] = [[255, 255, 255], [111, 168, 220]];

/// A number on each free cell of a board, and perhaps on its pieces.
///
/// It displays as rows of numbers in the layout of a [`Tiling`](crate::tiling::Tiling), with `.` in every
/// place that is no free cell.
///
/// ```
/// use excover::tiling::{Piece, Puzzle, Rules, Shape};
///
/// let dominoes = [Piece::new("D", "##".parse()?).with_copies(0..)];
/// let puzzle = Puzzle::new(&Shape::rectangle(2, 3)?, &dominoes, Rules::default())?;
/// let chequered = puzzle.weigh_cells(|[_, row, column]| (row + column) as i64 % 2);
/// assert_eq!(chequered.to_string(), "0 1 0\n1 0 1");
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
#[derive(Clone)]
pub struct Weights {
    board: Arc<Layout>,
    /// In reading order.
    cells: Vec<(Cell, i64)>,
    pieces: Vec<(String, i64)>,
    gaps: i64,
}

impl Puzzle {
    /// Gives each free cell a weight.
    pub fn weigh_cells(&self, mut weight: impl FnMut([usize; 3]) -> i64) -> Weights {
        let free = self.board.shape.cells.iter().filter(|&&c| self.board.numbers.get(c).is_some());
        let cells = free.map(|&cell| (cell, weight(widen(cell)))).collect();
        Weights { board: self.board.clone(), cells, pieces: Vec::new(), gaps: 0 }
    }

    /// Takes weights on the items of this puzzle's problem. Those not listed weigh 0.
    pub fn weigh_items<'i>(&self, weights: impl IntoIterator<Item = (&'i Item, i64)>) -> Weights {
        let (mut cells, mut pieces, mut gaps) = (HashMap::new(), Vec::new(), 0);
        for (item, weight) in weights.into_iter().filter(|&(_, weight)| weight != 0) {
            match (item.cell(), item.piece()) {
                (Some(cell), _) => _ = cells.insert(cell, weight),
                (_, Some(name)) => pieces.push((name.to_owned(), weight)),
                (None, None) => gaps = weight,
            }
        }
        Weights { pieces, gaps, ..self.weigh_cells(|cell| cells.get(&cell).copied().unwrap_or(0)) }
    }
}

impl Weights {
    /// Each free cell with its weight, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = ([usize; 3], i64)> {
        self.cells.iter().map(|&(cell, weight)| (widen(cell), weight))
    }

    /// The names of the pieces that do not weigh 0, with their weights.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (&str, i64)> {
        self.pieces.iter().map(|(name, weight)| (name.as_str(), *weight))
    }

    /// The weight of the item that counts the gaps.
    pub fn gaps(&self) -> i64 {
        self.gaps
    }

    /// Draws the board with the weight in each cell, darker where it is higher.
    /// `out` should be buffered.
    pub fn write_svg(&self, out: impl io::Write) -> io::Result<()> {
        let mut scene = Scene::new(&self.board.shape);
        let mut by_weight = BTreeMap::<i64, Vec<Cell>>::new();
        for &(cell, weight) in &self.cells {
            by_weight.entry(weight).or_default().push(cell);
            scene.texts.push((cell, weight.to_string().into()));
        }
        let (steps, [light, dark]) = (by_weight.len().max(2) - 1, SHADES);
        for (rank, cells) in by_weight.into_values().enumerate() {
            let shade =
                |at: usize| light[at] - (usize::from(light[at] - dark[at]) * rank / steps) as u8;
            scene.regions.push((cells, [0, 1, 2].map(shade)));
        }
        svg::write_sheet(&[scene], out)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            self.cells.iter().map(|(_, weight)| weight.to_string().len()).max().unwrap_or(1);
        let words: Vec<_> =
            self.cells.iter().map(|(_, weight)| format!("{weight:>width$}")).collect();
        let places = self.cells.iter().zip(&words).map(|(&(cell, _), word)| (cell, word.as_str()));
        let (places, none) =
            (CellMap::new(self.board.shape.size, places), format!("{:>width$}", "."));
        let word = |cell| (places.get(cell).unwrap_or(&none), None);
        f.write_str(&text::draw(&self.board.shape, width, word))
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.cells()).entries(self.pieces()).finish()
    }
}
