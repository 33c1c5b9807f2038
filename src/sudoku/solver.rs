//! Many puzzles on one problem.

use super::encoding::{self, OptionIds};
use super::{Grid, Placement, Rules, Sudoku, SudokuError, digits};
use crate::{OptionId, Solver, Strategy};
use std::sync::{Arc, OnceLock};

/// The nodes for a question whose answer only makes a remark, and must not hold up the solution.
const REMARK_NODES: u64 = 200_000;

/// Solves puzzles that share their rules.
///
/// The problem of the empty grid is built once. A puzzle's givens are assumed options, and digits
/// that its pencil marks leave out are forbidden ones.
///
/// ```
/// use excover::sudoku::{Rules, Size, SudokuSolver};
///
/// let mut solver = SudokuSolver::new(Rules::new(Size::new(4)?))?;
/// let puzzle = "1... ..2. .3.. ...4".parse()?;
/// assert_eq!(solver.solve(&puzzle)?.unwrap().to_string(), "1243342143122134");
/// assert!(solver.is_proper(&puzzle)?);
/// assert_eq!(solver.pose(&"1234 .... .... ....".parse()?)?.count()?, 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct SudokuSolver {
    rules: Arc<Rules>,
    solver: Solver<Placement>,
    ids: Arc<OptionIds>,
    /// Room for the assumptions.
    givens: Vec<OptionId>,
    /// Whether the empty grid is known to have no solution.
    is_contradictory: Arc<OnceLock<bool>>,
}

impl SudokuSolver {
    /// A solver for puzzles with these rules.
    pub fn new(rules: Rules) -> Result<Self, SudokuError> {
        let size = rules.size();
        let solver = Sudoku::new(&rules, &Grid::empty(size))?.new_solver()?;
        let givens = Vec::with_capacity(size.cells());
        let ids = Arc::new(OptionIds::new(size));
        Ok(Self { rules: rules.into(), solver, ids, givens, is_contradictory: Arc::default() })
    }

    /// Changes the settings of the underlying [`Solver`], such as its engine or limits.
    #[must_use]
    pub fn configure(self, change: impl FnOnce(Solver<Placement>) -> Solver<Placement>) -> Self {
        Self { solver: change(self.solver), ..self }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The underlying [`Solver`], for the statistics of the last query.
    pub fn solver(&self) -> &Solver<Placement> {
        &self.solver
    }

    /// Sets the underlying [`Solver`] to `puzzle`, ready for any query.
    pub fn pose(&mut self, puzzle: &Grid) -> Result<&mut Solver<Placement>, SudokuError> {
        self.rules.admit(puzzle)?;
        let (size, ids) = (puzzle.size(), &*self.ids);
        self.givens.clear();
        puzzle.for_each_given(|cell, digit| self.givens.push(ids.of(cell, digit)));
        self.solver.assume(self.givens.iter().copied());
        let Some(marks) = puzzle.marks() else { return Ok(self.solver.forbid([])) };
        let blanks = size.positions().filter(|&cell| puzzle.cells()[cell] == 0);
        Ok(self.solver.forbid(blanks.flat_map(|cell| {
            let unmarked = digits::each(digits::all(size) & !marks[cell]);
            unmarked.map(move |digit| ids.of(cell, digit))
        })))
    }

    /// A solution, if there is one. If not, [`contradiction`](Self::contradiction) may tell why.
    pub fn solve(&mut self, puzzle: &Grid) -> Result<Option<Grid>, SudokuError> {
        let solution = self.pose(puzzle)?.first()?;
        Ok(solution.map(|solution| encoding::completed(puzzle, &solution)))
    }

    /// Every solution, each found when it is asked for. An error ends them.
    pub fn solutions<'s>(
        &'s mut self,
        puzzle: &'s Grid,
    ) -> Result<impl Iterator<Item = Result<Grid, SudokuError>> + 's, SudokuError> {
        let solutions = self.pose(puzzle)?.solutions();
        Ok(solutions.map(|solution| Ok(encoding::completed(puzzle, &solution?))))
    }

    /// Why `puzzle` has no solution, if the reason is plain to see.
    pub fn contradiction(&self, puzzle: &Grid) -> Option<String> {
        self.rules.contradiction(puzzle).or_else(|| {
            let is_contradictory = self.is_contradictory.get_or_init(|| self.refutes_rules());
            is_contradictory.then(|| "the rules contradict each other, whatever the givens".into())
        })
    }

    /// Whether a short search shows that not even the empty grid has a solution.
    fn refutes_rules(&self) -> bool {
        if self.rules.is_plain() {
            return false;
        }
        let mut grid = Grid::empty(self.rules.size());
        if self.rules.allows_relabelling() {
            // Any grid could be relabelled to have this first row.
            let row = &self.rules.houses()[0].cells;
            (1..).zip(row).for_each(|(digit, &cell)| grid.cells_mut()[cell] = digit);
        }
        let mut solver = self
            .clone()
            .configure(|solver| solver.strategy(Strategy::Auto).threads(1).max_nodes(REMARK_NODES));
        solver.pose(&grid).is_ok_and(|solver| matches!(solver.count_up_to(1), Ok(0)))
    }

    /// Whether the puzzle has exactly one solution.
    pub fn is_proper(&mut self, puzzle: &Grid) -> Result<bool, SudokuError> {
        Ok(self.pose(puzzle)?.count_up_to(2)? == 1)
    }

    /// The digits that each cell takes in any solution, as the [candidates](Grid::candidates) of a
    /// grid, or `None` if there is no solution.
    ///
    /// ```
    /// use excover::sudoku::{Rules, Size, SudokuSolver};
    ///
    /// let mut solver = SudokuSolver::new(Rules::new(Size::new(4)?))?;
    /// let grid = solver.true_candidates(&"12.. 34.. .... ....".parse()?)?.unwrap();
    /// assert!(grid.candidates(2).eq([3, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn true_candidates(&mut self, puzzle: &Grid) -> Result<Option<Grid>, SudokuError> {
        let Some(first) = self.solve(puzzle)? else { return Ok(None) };
        let mut seen: Box<[_]> = first.cells().iter().map(|&digit| digits::only(digit)).collect();
        let mut open: Box<[_]> = (0..seen.len()).map(|cell| puzzle.allowed(cell)).collect();
        for cell in 0..seen.len() {
            // Each solution shows a new digit in this cell, and often in many others.
            while puzzle.cells()[cell] == 0 && open[cell] != seen[cell] {
                let mut marks = open.clone();
                marks[cell] &= !seen[cell];
                match self.solve(&puzzle.clone().with_marks(marks))? {
                    Some(solution) => {
                        let cells = seen.iter_mut().zip(solution.cells());
                        cells.for_each(|(seen, &digit)| *seen |= digits::only(digit));
                    }
                    None => open[cell] = seen[cell],
                }
            }
        }
        Ok(Some(puzzle.clone().with_only_marks(seen)))
    }

    pub(super) fn option_id(&self, cell: usize, digit: u8) -> OptionId {
        self.ids.of(cell, digit)
    }

    /// Runs `query` on each puzzle, on up to `threads` threads, or on every core for 0. The
    /// answers come in order.
    ///
    /// ```
    /// use excover::sudoku::{Rules, Size, SudokuSolver};
    ///
    /// let mut solver = SudokuSolver::new(Rules::new(Size::new(4)?))?;
    /// let puzzles = ["1.....2..3.....4".parse()?, "1...............".parse()?];
    /// let answers = solver.batch(&puzzles, 2, SudokuSolver::is_proper);
    /// assert!(matches!(answers[..], [Ok(true), Ok(false)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batch<T: Send>(
        &mut self,
        puzzles: &[Grid],
        threads: usize,
        query: impl Fn(&mut Self, &Grid) -> T + Sync,
    ) -> Vec<T> {
        let threads = crate::platform::threads::or_all_cores(threads);
        crate::platform::threads::map(self, threads, puzzles.len(), |solver, index| {
            query(solver, &puzzles[index])
        })
    }
}

impl std::fmt::Debug for SudokuSolver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SudokuSolver").field("size", &self.rules.size()).finish_non_exhaustive()
    }
}
