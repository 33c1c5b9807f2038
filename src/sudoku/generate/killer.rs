//! Draws cages on a completed grid, so that their sums alone leave no other solution.
//!
//! Random cages seldom do at first. While there is another solution, a cage in which it differs is
//! broken up.

use super::{Generator, Rng, if_finished};
use crate::sudoku::{Cage, Grid, Rules, SudokuError};
use rand::seq::{IndexedRandom, SliceRandom};

/// The sizes that cages grow to, each as often as it is wanted.
const SIZES: [usize; 10] = [2, 2, 2, 2, 3, 3, 3, 4, 4, 5];
const MAX_CELLS: usize = 5;

/// Cages whose proof takes more nodes are broken up too, since no person could solve them.
const MAX_NODES: u64 = 20_000;

/// For this many rounds, lone cells join a neighbour. Afterwards cages only shrink, which must end.
const JOINING_ROUNDS: usize = 40;

/// The generator's rules, with cages whose only solution is `solution`.
pub fn with_cages(
    generator: &Generator,
    solution: &Grid,
    rng: &mut Rng,
) -> Result<Rules, SudokuError> {
    let size = solution.size();
    let mut partition = Partition { solution, cages: Vec::new() };
    partition.grow(size.positions().collect(), MAX_CELLS, rng);
    let mut round = 0;
    loop {
        generator.check_cancelled()?;
        if round < JOINING_ROUNDS {
            partition.join_lone_cells(rng);
        }
        round += 1;
        let rules = generator.rules.clone().cages(partition.to_cages())?;
        let mut solver =
            Generator { rules: rules.clone(), ..generator.clone() }.solver(MAX_NODES)?;
        let empty = Grid::empty(size);
        let other = solver.solutions(&empty)?.find(|grid| !matches!(grid, Ok(g) if g == solution));
        match if_finished(other.transpose())? {
            Some(None) => return Ok(rules),
            Some(Some(other)) => {
                partition.split(|cell| other.cells()[cell] != solution.cells()[cell], rng);
            }
            None => (0..size.cells() / 20 + 1).for_each(|_| partition.split(|_| true, rng)),
        }
    }
}

/// Connected cages in which no digit repeats.
struct Partition<'p> {
    solution: &'p Grid,
    cages: Vec<Vec<usize>>,
}

impl Partition<'_> {
    /// Divides `free` into new cages of at most `limit` cells.
    fn grow(&mut self, mut free: Vec<usize>, limit: usize, rng: &mut Rng) {
        free.shuffle(rng);
        while let Some(start) = free.pop() {
            let wanted = SIZES.choose(rng).map_or(limit, |&cells| cells.min(limit));
            let mut cage = vec![start];
            while cage.len() < wanted
                && let Some(next) = free.iter().position(|&cell| self.can_join(&cage, cell))
            {
                cage.push(free.remove(next));
            }
            self.cages.push(cage);
        }
    }

    fn can_join(&self, cage: &[usize], cell: usize) -> bool {
        let (size, digits) = (self.solution.size(), self.solution.cells());
        let (row, column) = size.coordinates(cell);
        let touches = |&other: &usize| {
            let (other_row, other_column) = size.coordinates(other);
            row.abs_diff(other_row) + column.abs_diff(other_column) == 1
        };
        cage.iter().any(touches) && cage.iter().all(|&other| digits[other] != digits[cell])
    }

    /// A cage of one cell is a given in disguise, so it joins its smallest neighbour if it can.
    fn join_lone_cells(&mut self, rng: &mut Rng) {
        self.cages.shuffle(rng);
        for lone in 0..self.cages.len() {
            let [cell] = self.cages[lone][..] else { continue };
            let has_room = |&cage: &usize| {
                self.cages[cage].len() < MAX_CELLS && self.can_join(&self.cages[cage], cell)
            };
            let neighbours = (0..self.cages.len()).filter(has_room);
            if let Some(neighbour) = neighbours.min_by_key(|&cage| self.cages[cage].len()) {
                self.cages[neighbour].push(cell);
                self.cages[lone].clear();
            }
        }
        self.cages.retain(|cage| !cage.is_empty());
    }

    /// Breaks up one of the largest cages that hold a cell in doubt.
    fn split(&mut self, is_in_doubt: impl Fn(usize) -> bool, rng: &mut Rng) {
        self.cages.shuffle(rng);
        let cages = 0..self.cages.len();
        let doubtful = cages.filter(|&cage| self.cages[cage].iter().any(|&cell| is_in_doubt(cell)));
        if let Some(largest) = doubtful.max_by_key(|&cage| self.cages[cage].len()) {
            let cells = self.cages.swap_remove(largest);
            let limit = cells.len().div_ceil(2);
            self.grow(cells, limit, rng);
        }
    }

    fn to_cages(&self) -> Vec<Cage> {
        let (size, digits) = (self.solution.size(), self.solution.cells());
        let cage = |cells: &Vec<usize>| {
            let sum = cells.iter().map(|&cell| u32::from(digits[cell])).sum();
            Cage::new(sum, cells.iter().map(|&cell| size.coordinates(cell)))
        };
        let mut cages: Vec<_> = self.cages.iter().map(cage).collect();
        cages.sort_by_key(|cage| cage.cells()[0]);
        cages
    }
}
