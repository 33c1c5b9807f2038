//! Puzzles whose givens stand on chosen cells.
//!
//! A local search starts from the digits of a random grid. It changes a few givens at a time, and
//! keeps the change unless that leaves no solution, or many more than before.

use super::{Generator, Rng, fill, if_finished};
use crate::sudoku::{Grid, Size, SudokuError, SudokuSolver};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::str::FromStr;

/// Puzzles with more solutions than this all count as equally far from having one.
const MAX_COUNT: u64 = 20_000;

/// The nodes that one count may take.
pub const MAX_NODES: u64 = 500_000;

/// After so many changes without a new low, the search starts from another grid.
const PATIENCE: usize = 20_000;

/// The cells of a puzzle that hold givens.
///
/// Its text has a character for each cell: `.`, `0`, `_` or `-` for a blank, and any other for a
/// given. White space, commas, semicolons and bars are left out. A puzzle is its own pattern.
///
/// ```
/// use excover::sudoku::{Generator, Rules, Size};
///
/// let generator = Generator::new(Rules::new(Size::new(4)?));
/// for puzzle in generator.pattern("x... ..x. .x.. ...x".parse()?).puzzles(1)? {
///     assert_eq!(puzzle?.grid().givens(), 4);
/// }
/// # Ok::<(), excover::sudoku::SudokuError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    size: Size,
    givens: Vec<usize>,
}

impl Pattern {
    /// The size that has as many cells.
    pub fn size(&self) -> Size {
        self.size
    }

    pub(super) fn givens(&self) -> &[usize] {
        &self.givens
    }
}

impl FromStr for Pattern {
    type Err = SudokuError;

    fn from_str(text: &str) -> Result<Self, SudokuError> {
        let marks = text.chars().filter(|&c| !c.is_whitespace() && !",;|".contains(c));
        let cells = marks.clone().count();
        let size = Size::with_cells(cells).ok_or_else(|| SudokuError::Invalid {
            cause: format!(
                "the pattern has {cells} cells; it needs x or . for each cell of a grid"
            ),
        })?;
        let givens = marks.enumerate().filter(|(_, mark)| !".0_-".contains(*mark));
        Ok(Self { size, givens: givens.map(|(cell, _)| cell).collect() })
    }
}

/// A proper puzzle on the pattern, of the generator's difficulty. `fresh` gives random grids.
pub fn search(
    generator: &Generator,
    pattern: &Pattern,
    solver: &mut SudokuSolver,
    rng: &mut Rng,
    mut fresh: impl FnMut(&mut Rng) -> Result<Grid, SudokuError>,
) -> Result<Grid, SudokuError> {
    let (rules, size) = (&generator.rules, generator.rules.size());
    let budget = 10_000 * size.cells().min(150).pow(2) as u64;
    let (mut puzzle, mut count, mut lowest) = (Grid::empty(size), u64::MAX, u64::MAX);
    let (mut work, mut tries, mut idle) = (0, 0, PATIENCE);
    while work < budget {
        generator.check_cancelled()?;
        let mut next = puzzle.clone();
        if idle == PATIENCE {
            let grid = fresh(rng)?;
            pattern.givens.iter().for_each(|&cell| next.cells_mut()[cell] = grid.cells()[cell]);
            (count, lowest, idle) = (MAX_COUNT, MAX_COUNT, 0);
        } else {
            let number = rng.random_range(1..=2u32) as usize;
            let cells: Vec<_> = pattern.givens.sample(rng, number).copied().collect();
            cells.iter().for_each(|&cell| next.cells_mut()[cell] = 0);
            cells.iter().for_each(|&cell| fill::place_any(rules, &mut next, cell, rng));
        }
        // Every try costs something, however few nodes it takes.
        (work, tries, idle) = (work + size.cells() as u64, tries + 1, idle + 1);
        if next.givens() < pattern.givens.len() || tries > 1 && next == puzzle {
            continue;
        }
        // A worse puzzle is accepted now and then, which gets the search out of local minima.
        let allowed = if rng.random_ratio(1, 8) { 2 * count + 1 } else { count };
        let found = if_finished(solver.pose(&next)?.count_up_to(MAX_COUNT.min(allowed + 1)))?;
        work += solver.solver().stats().nodes();
        let found = found.unwrap_or(MAX_COUNT);
        if found == 1 && generator.difficulty.is_none_or(|it| rules.grade(&next).ok() == Some(it)) {
            return Ok(next);
        }
        if (1..=allowed).contains(&found) {
            (puzzle, count) = (next, found);
            if found < lowest {
                (lowest, idle) = (found, 0);
            }
        }
    }
    let kind = generator.difficulty.map_or(String::new(), |difficulty| format!("{difficulty} "));
    let cause = format!(
        "found no {kind}puzzle with this pattern in {tries} tries; there may be none, so add givens \
         or try another seed"
    );
    Err(SudokuError::Invalid { cause })
}
