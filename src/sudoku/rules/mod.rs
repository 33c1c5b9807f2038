//! What the digits of a grid must satisfy.

mod cage;
mod clash;
mod house;
mod layout;
mod pair;
mod rule;
mod shapes;
mod sums;

pub use cage::Cage;
pub use clash::Clash;
pub(super) use house::{House, HouseKind};
pub use layout::Layout;
pub(super) use pair::{Pair, PairKind};
pub use rule::Rule;
pub(super) use rule::parse_cell;

use super::digits::{self, Digits};
use super::{Grid, Size, SudokuError};
use std::io::Read;

/// The rules of a Sudoku: its size, and any further [`Rule`]s.
///
/// The default is the classic 9x9.
///
/// ```
/// use excover::sudoku::{Rules, Size};
///
/// let grid = "1... .... .... ...1".parse()?;
/// let rules = Rules::new(Size::new(4)?);
/// assert_eq!(rules.clash(&grid), None);
/// let clash = rules.diagonal().clash(&grid).unwrap();
/// assert_eq!(clash.to_string(), "digit 1 appears twice in diagonal 1 (r1c1 and r4c4)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    size: Size,
    list: Vec<Rule>,
    /// The rows, then the columns, the boxes or regions, and the rest as they were added.
    houses: Vec<House>,
    /// For each cell, positions in `houses`, ascending.
    houses_of_cell: Vec<Vec<usize>>,
    pairs: Vec<Pair>,
    /// For each cell, positions in `pairs`.
    pairs_of_cell: Vec<Vec<usize>>,
    cages: Vec<Cage>,
    /// Sums that follow from the cages, each with the position of the house that it lies in.
    innies: Vec<(House, usize)>,
}

impl Rules {
    /// Rows, columns and boxes.
    pub fn new(size: Size) -> Self {
        Self::plain(size, Rule::of_size(size).collect(), None)
    }

    /// The rules that a puzzle brings with it.
    pub fn of(puzzle: &Grid) -> Result<Self, SudokuError> {
        Self::new(puzzle.size()).with(puzzle.rules().iter().cloned())
    }

    /// Adds the rules that it lacks. It fails for one that does not fit the grid, or the others.
    ///
    /// ```
    /// use excover::sudoku::{Grid, Rule, Rules, Size, SudokuSolver};
    ///
    /// let size = Size::new(4)?;
    /// let rules = Rules::new(size).with([Rule::AntiKnight])?;
    /// assert_eq!(SudokuSolver::new(rules)?.pose(&Grid::empty(size))?.count()?, 24);
    /// # Ok::<(), excover::sudoku::SudokuError>(())
    /// ```
    pub fn with(self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, SudokuError> {
        let mut list = self.list;
        for rule in rules {
            if !list.contains(&rule) {
                list.push(rule);
            }
        }
        let layout = list.iter().find_map(|rule| match rule {
            Rule::Jigsaw(layout) => Some(layout.clone()),
            _ => None,
        });
        let size = Rule::reshape(self.size, &list)?;
        if layout.is_some() && size.is_overlapping() {
            return Err(SudokuError::invalid("overlapping grids cannot have jigsaw regions"));
        }
        list.retain(|rule| !rule.is_shape());
        list.splice(..0, Rule::of_size(size).filter(|_| layout.is_none()));
        let mut rules = Self::plain(size, Vec::new(), layout.as_ref());
        list.iter().try_for_each(|rule| rules.add(rule))?;
        rules.add_innies()?;
        Ok(Self { list, ..rules })
    }

    /// Rows, columns and the irregular regions of a [`Layout`], which is read from its text.
    ///
    /// ```
    /// let rules = excover::sudoku::Rules::jigsaw("AAAB CABB CCDB CDDD".as_bytes())?;
    /// assert_eq!(rules.size().side(), 4);
    /// # Ok::<(), excover::sudoku::SudokuError>(())
    /// ```
    pub fn jigsaw(layout: impl Read) -> Result<Self, SudokuError> {
        // Far more than any layout needs, and an end to an endless input.
        let text = crate::text::decode(layout.take(1 << 16));
        let text = text.map_err(|error| SudokuError::invalid(error.to_string()))?;
        let layout: Layout = text.parse()?;
        Self::new(layout.size()).with([Rule::Jigsaw(layout)])
    }

    /// Also has each of the two long diagonals hold every digit.
    #[must_use]
    pub fn diagonal(mut self) -> Self {
        if !self.list.contains(&Rule::Diagonal) {
            self.list.push(Rule::Diagonal);
            self.add(&Rule::Diagonal).expect("every grid has diagonals");
        }
        self
    }

    /// Also has these cells hold different digits. Each is a row and a column, counted from 1.
    ///
    /// Regions may overlap, and may have fewer cells than there are digits.
    ///
    /// ```
    /// use excover::sudoku::{Grid, Rules, Size, SudokuSolver};
    ///
    /// let size = Size::new(4)?;
    /// let rules = Rules::new(size).region([(1, 1), (1, 4), (4, 1), (4, 4)])?;
    /// assert_eq!(SudokuSolver::new(rules)?.pose(&Grid::empty(size))?.count()?, 168);
    /// # Ok::<(), excover::sudoku::SudokuError>(())
    /// ```
    pub fn region(
        self,
        cells: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, SudokuError> {
        self.with([Rule::Region(cells.into_iter().collect())])
    }

    /// The size of the grids.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All that sets these rules apart from the usual ones for their number of digits.
    pub fn list(&self) -> &[Rule] {
        &self.list
    }

    /// The cages, in the order in which they were added.
    pub fn all_cages(&self) -> &[Cage] {
        &self.cages
    }

    /// The row and column of each cell of each thermometer, from its bulb to its tip.
    pub fn thermometers(&self) -> impl Iterator<Item = &[(usize, usize)]> {
        self.list.iter().filter_map(|rule| match rule {
            Rule::Thermometer(cells) => Some(&cells[..]),
            _ => None,
        })
    }

    /// The position in [`Grid::cells`] of each cell of each diagonal, window and extra region.
    pub fn extra_regions(&self) -> impl Iterator<Item = &[usize]> {
        use HouseKind::{Diagonal, Extra, Window};
        let extra = self.houses.iter().filter(|it| matches!(it.kind, Diagonal | Window | Extra));
        extra.map(|house| &house.cells[..])
    }

    /// The box or jigsaw region, counted from 0, of a position in [`Grid::cells`]. A Latin square
    /// is one region, and a hole between overlapping grids is in none.
    pub fn region_of(&self, cell: usize) -> Option<usize> {
        let region = || self.house_of(cell, &[HouseKind::Box, HouseKind::Region]).unwrap_or(0);
        self.size.has_cell(cell).then(region)
    }

    #[inline]
    pub(super) fn admit_size(&self, grid: &Grid) -> Result<(), SudokuError> {
        if grid.size() != self.size && !grid.size().has_cells_of(self.size) {
            return Err(SudokuError::WrongSize { puzzle: grid.size(), rules: self.size });
        }
        Ok(())
    }

    /// Refuses a puzzle that brings rules of its own which these lack.
    pub(super) fn admit(&self, grid: &Grid) -> Result<(), SudokuError> {
        let size = grid.size();
        if size != self.size {
            self.admit_size(grid)?;
            let is_jigsaw = self.houses.iter().any(|house| house.kind == HouseKind::Region);
            let is_told = grid.rules().iter().any(|rule| matches!(rule, Rule::Boxes(..)));
            let are_alike = !size.has_boxes() && !self.size.has_boxes();
            if (is_told || !size.has_usual_boxes()) && !is_jigsaw && !are_alike {
                let (own, ours) = (size.box_shape(), self.size.box_shape());
                let cause = format!("the puzzle has {own} boxes, but the rules {ours}");
                return Err(SudokuError::invalid(cause));
            }
        }
        let is_lacking = |rule: &&Rule| !rule.is_shape() && !self.list.contains(rule);
        let Some(rule) = grid.rules().iter().find(is_lacking) else { return Ok(()) };
        let kind = if matches!(rule, Rule::Cage(_)) { "cage" } else { "rule" };
        Err(SudokuError::invalid(format!("the rules lack the puzzle's {kind} {rule}")))
    }

    pub(super) fn houses(&self) -> &[House] {
        &self.houses
    }

    pub(super) fn houses_of(&self, cell: usize) -> &[usize] {
        &self.houses_of_cell[cell]
    }

    /// The number, counted from 0, of the house of such a kind that holds a cell.
    fn house_of(&self, cell: usize, kinds: &[HouseKind]) -> Option<usize> {
        let mut houses = self.houses_of(cell).iter().map(|&house| &self.houses[house]);
        houses.find(|house| kinds.contains(&house.kind)).map(|house| house.number - 1)
    }

    /// Whether two different cells share a house.
    pub(super) fn are_peers(&self, cell: usize, other: usize) -> bool {
        let houses = self.houses_of(other);
        cell != other && self.houses_of(cell).iter().any(|house| houses.contains(house))
    }

    /// The rows of each grid, and then the columns of each.
    pub(super) fn parallel_lines(&self) -> impl Iterator<Item = &[House]> {
        self.houses.chunks(self.size.side()).take(2 * self.size.corners().count())
    }

    pub(super) fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    pub(super) fn pairs_of(&self, cell: usize) -> &[usize] {
        &self.pairs_of_cell[cell]
    }

    pub(super) fn innies(&self) -> &[(House, usize)] {
        &self.innies
    }

    /// Visits each cell in which `digit` in `cell` rules digits out, with those digits. The cell
    /// itself is among them.
    #[inline]
    pub(super) fn for_each_conflict(
        &self,
        cell: usize,
        digit: u8,
        mut visit: impl FnMut(usize, Digits),
    ) {
        for &house in self.houses_of(cell) {
            self.houses[house].cells.iter().for_each(|&peer| visit(peer, digits::only(digit)));
        }
        for pair in self.pairs_of(cell).iter().map(|&pair| &self.pairs[pair]) {
            if !pair.is_implied() {
                let (other, digits) = pair.rules_out(cell, digit);
                visit(other, digits);
            }
        }
    }

    /// What a player calls a house, such as `row 7`.
    pub(super) fn name(&self, house: &House) -> String {
        let (row, column) = self.size.coordinates(house.cells[0]);
        let line = match house.kind {
            HouseKind::Row => row,
            HouseKind::Column => column,
            kind => return format!("{} {}", kind.name(), house.number),
        };
        let grid = (house.number - 1) / self.size.side() + 1;
        let of_grid = self.size.is_overlapping().then(|| format!(" of grid {grid}"));
        format!("{} {line}{}", house.kind.name(), of_grid.unwrap_or_default())
    }

    /// Whether there is one grid with boxes, and nothing more.
    pub(super) fn is_plain(&self) -> bool {
        self.size.has_boxes() && self.list.iter().all(|rule| matches!(rule, Rule::Boxes(..)))
    }

    /// Whether exchanging digits keeps a grid valid, which it does unless their values matter.
    pub(super) fn allows_relabelling(&self) -> bool {
        !self.list.iter().any(Rule::needs_values)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Size::default())
    }
}
