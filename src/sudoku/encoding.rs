//! Sudoku as an exact-cover problem.

use super::rules::{House, HouseKind};
use super::{Grid, Rules, Size, SudokuError, digits};
use crate::{Builder, ExactCover, OptionId, Solution, Solver};
use std::fmt;

/// A puzzle with its rules, as an [`ExactCover`].
///
/// Each cell needs one digit, and each row, column and box needs each digit once. An option puts a
/// digit in a cell. A cage also needs each digit once, and one more option supplies those that its
/// cells lack: there is such an option for each set of digits that makes its sum. A rule on
/// two cells has a secondary item for each digit of the first, which the digits that it rules out
/// in the second share.
///
/// For many puzzles, a [`SudokuSolver`](super::SudokuSolver) is much faster,
/// because it builds the problem only once.
///
/// ```
/// use excover::ExactCover;
/// use excover::sudoku::{Grid, Rules, Sudoku};
///
/// let rules = Rules::default();
/// let problem = Sudoku::new(&rules, &Grid::empty(rules.size()))?.problem()?;
/// assert_eq!((problem.items().len(), problem.options().len()), (324, 729));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sudoku<'r> {
    rules: &'r Rules,
    puzzle: Grid,
    /// The options, in the order in which the search tries them.
    placements: Vec<Placement>,
}

impl<'r> Sudoku<'r> {
    /// The problem of completing `puzzle`. It fails if the sizes differ.
    pub fn new(rules: &'r Rules, puzzle: &Grid) -> Result<Self, SudokuError> {
        rules.admit(puzzle)?;
        let placements = (0..puzzle.size().cells())
            .flat_map(|cell| {
                digits::each(puzzle.allowed(cell)).map(move |d| Placement::new(cell, d))
            })
            .collect();
        Ok(Self { rules, puzzle: puzzle.clone(), placements })
    }

    pub(super) fn new_solver(&self) -> Result<Solver<Placement>, crate::Error> {
        Ok(Solver::new(&self.problem()?))
    }

    pub(super) fn placements_mut(&mut self) -> &mut [Placement] {
        &mut self.placements
    }
}

impl ExactCover for Sudoku<'_> {
    type Item = Constraint;
    type Choice = Placement;
    type Output = Grid;

    fn encode(&self, builder: &mut Builder<Constraint, Placement>) {
        let (size, houses) = (self.rules.size(), self.rules.houses());
        let innies = self.rules.innies().iter().map(|(innies, _)| innies);
        let filled = |cell| {
            let (row, column) = size.coordinates(cell);
            Constraint(Need::Cell(row, column))
        };
        let holds = |house: &House, digit| Constraint(Need::Digit(house.kind, house.number, digit));
        builder.primary(size.positions().map(filled));
        for house in houses.iter().chain(innies.clone()) {
            let items = (1..=size.side() as u8).map(|digit| holds(house, digit));
            if house.is_full || house.combinations.is_some() {
                builder.primary(items);
            } else {
                builder.secondary(items);
            }
        }
        let sums = houses.iter().chain(innies.clone()).filter(|it| it.combinations.is_some());
        let adds_up = |house: &House| Constraint(Need::Sum(house.kind, house.number));
        builder.primary(sums.clone().map(adds_up));
        let excludes = |pair: usize, digit| Constraint(Need::Pair(pair + 1, digit));
        for pair in 0..self.rules.pairs().len() {
            builder.secondary((1..=size.side() as u8).map(|digit| excludes(pair, digit)));
        }

        for &placement in &self.placements {
            let (cell, digit) = (placement.cell(), placement.digit());
            let houses = self.rules.houses_of(cell).iter().map(|&house| &houses[house]);
            let houses = houses.chain(innies.clone().filter(|house| house.cells.contains(&cell)));
            let items = houses.map(|house| holds(house, digit));
            let pairs = self.rules.pairs_of(cell).iter().flat_map(|&index| {
                let pair = &self.rules.pairs()[index];
                let is_first = cell == pair.cells[0];
                let of_first =
                    if is_first { digits::only(digit) } else { pair.rules_out(cell, digit).1 };
                digits::each(of_first & digits::all(size)).map(move |digit| excludes(index, digit))
            });
            builder.option(placement, [filled(cell)].into_iter().chain(items).chain(pairs));
        }
        for house in sums {
            for set in house.combinations.iter().flatten() {
                let absent = digits::each(digits::all(size) & !set).map(|d| holds(house, d));
                let items = [adds_up(house)].into_iter().chain(absent);
                builder.option(Placement::new(house.cells[0], 0), items);
            }
        }
    }

    fn decode(&self, solution: &Solution<Placement>) -> Grid {
        completed(&self.puzzle, solution)
    }
}

/// The grid of a solution, spelled as its puzzle is.
pub(super) fn completed(puzzle: &Grid, solution: &Solution<Placement>) -> Grid {
    let mut grid = puzzle.blank_copy();
    let cells = grid.cells_mut();
    for placement in solution.choices() {
        // The option that picks a cage's digits adds nothing.
        cells[placement.cell()] |= placement.digit();
    }
    grid
}

/// The ids of the placements in the problem of an empty grid.
pub(super) struct OptionIds {
    /// For each cell, the id that a digit 0 would have.
    before: Vec<usize>,
}

impl OptionIds {
    pub fn new(size: Size) -> Self {
        let mut before = vec![0; size.cells()];
        for (rank, cell) in size.positions().enumerate() {
            before[cell] = (rank * size.side()).wrapping_sub(1);
        }
        Self { before }
    }

    #[inline]
    pub fn of(&self, cell: usize, digit: u8) -> OptionId {
        OptionId::new(self.before[cell].wrapping_add(digit.into()))
    }
}

/// A digit in a cell: what an option of a [`Sudoku`] means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    cell: u16,
    digit: u8,
}

impl Placement {
    fn new(cell: usize, digit: u8) -> Self {
        Self { cell: cell as u16, digit }
    }

    /// The position in [`Grid::cells`].
    #[inline]
    pub fn cell(self) -> usize {
        self.cell.into()
    }

    /// The digit, counted from 1. It is 0 for an option that only picks the digits of a cage.
    #[inline]
    pub fn digit(self) -> u8 {
        self.digit
    }
}

/// An item of a [`Sudoku`].
///
/// It displays as `r2c3` for a cell. For the digit 7 in row, column, box (or region) or diagonal 2,
/// it displays as `r2#7`, `c2#7`, `b2#7` or `d2#7`. Windows start with `w`, extra regions with `e`,
/// cages with `k`, and the cells whose sum follows from the cages with `i`. `k2` is the sum of cage 2.
/// `p2#7` is the digit 7 in the first cell of pair 2, which a rule such as anti-knight binds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Constraint(Need);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Cell(usize, usize),
    Digit(HouseKind, usize, u8),
    Sum(HouseKind, usize),
    Pair(usize, u8),
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Need::Cell(row, column) => write!(f, "r{row}c{column}"),
            Need::Digit(kind, number, digit) => write!(f, "{}{number}#{digit}", kind.prefix()),
            Need::Sum(kind, number) => write!(f, "{}{number}", kind.prefix()),
            Need::Pair(number, digit) => write!(f, "p{number}#{digit}"),
        }
    }
}

crate::readable::debug_as_display!(Constraint);
