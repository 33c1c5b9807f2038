//! Adds cages to the rules, and works out what their sums imply.

use super::{House, HouseKind, Rule, Rules};
use crate::sudoku::{Cage, SudokuError, digits};

/// Each combination of a cage is an option. Only large cages above 20x20 have more than this.
const MAX_COMBINATIONS: usize = 20_000;

/// Innies with more combinations than this rule out too little to be worth their options.
const MAX_INNIE_COMBINATIONS: usize = 64;

impl Rules {
    /// Adds the cages of a Killer Sudoku. They need not cover the grid.
    ///
    /// It fails if a cage leaves the grid, overlaps another or cannot make its sum, and if the sums
    /// within a house or the whole grid do not add up.
    ///
    /// ```
    /// use excover::sudoku::{Cage, Grid, Rules, Size, SudokuSolver};
    ///
    /// let size = Size::new(4)?;
    /// let rules = Rules::new(size).cages([Cage::new(3, [(1, 1), (1, 2)])])?;
    /// assert_eq!(SudokuSolver::new(rules)?.pose(&Grid::empty(size))?.count()?, 48);
    /// # Ok::<(), excover::sudoku::SudokuError>(())
    /// ```
    pub fn cages(self, cages: impl IntoIterator<Item = Cage>) -> Result<Self, SudokuError> {
        self.with(cages.into_iter().map(Rule::Cage))
    }

    pub(super) fn add_innies(&mut self) -> Result<(), SudokuError> {
        if self.cages.is_empty() {
            return Ok(());
        }
        for (index, house) in self.houses.iter().enumerate().filter(|(_, house)| house.is_full) {
            let innies = self.innies_of(house)?;
            self.innies.extend(innies.map(|innies| (innies, index)));
        }
        let cells = self.size.positions().count();
        let caged: usize = self.cages.iter().map(|cage| cage.cells().len()).sum();
        let total: u32 = self.cages.iter().map(Cage::sum).sum();
        let expected = self.house_sum() * (cells / self.size.side()) as u32;
        if caged == cells && total != expected {
            let cause = format!("the cages cover the grid and add up to {total}, not {expected}");
            return Err(SudokuError::invalid(cause));
        }
        Ok(())
    }

    pub(super) fn add_cage(&mut self, cage: &Cage) -> Result<(), SudokuError> {
        let (side, name) = (self.size.side(), format!("cage {cage}"));
        let cells = self.positions(&name, cage.cells())?;
        let refuse = |fault: String| Err(SudokuError::invalid(format!("{name} {fault}")));
        for &cell in &cells {
            if let Some(other) = self.house_of(cell, &[HouseKind::Cage]) {
                let (other, cell) = (&self.cages[other], self.size.name(cell));
                return refuse(format!("overlaps cage {other} in {cell}"));
            }
        }
        let sums = digits::sum_range(cells.len(), side);
        if !sums.contains(&cage.sum()) {
            let (least, greatest) = sums.into_inner();
            return refuse(format!("is impossible: its sum must be from {least} to {greatest}"));
        }
        let combinations =
            digits::combinations(self.size, cells.len(), cage.sum(), MAX_COMBINATIONS);
        if combinations.is_none() {
            return refuse(format!(
                "is too large: more than {MAX_COMBINATIONS} sets of digits make its sum"
            ));
        }
        self.add_house(HouseKind::Cage, cells, combinations);
        self.cages.push(cage.clone());
        Ok(())
    }

    fn house_sum(&self) -> u32 {
        *digits::sum_range(self.size.side(), self.size.side()).start()
    }

    /// The "rule of 45": the cells outside the cages within a full house make up the rest of its sum.
    fn innies_of(&self, house: &House) -> Result<Option<House>, SudokuError> {
        let (mut cells, mut caged) = (house.cells.clone(), 0);
        let cages = self.houses.iter().filter(|house| house.kind == HouseKind::Cage);
        for cage in cages.filter(|cage| cage.cells.iter().all(|cell| house.cells.contains(cell))) {
            cells.retain(|cell| !cage.cells.contains(cell));
            caged += self.cages[cage.number - 1].sum();
        }
        let (count, total) = (cells.len(), self.house_sum());
        let possible = digits::sum_range(count, self.size.side());
        let Some(rest) = total.checked_sub(caged).filter(|rest| possible.contains(rest)) else {
            let name = self.name(house);
            let others = match count {
                0 => format!("not {total}"),
                _ => format!("so the rest of it cannot bring the sum to {total}"),
            };
            let cause = format!("the cages within {name} add up to {caged}, {others}");
            return Err(SudokuError::invalid(cause));
        };
        if count == 0 || caged == 0 {
            return Ok(None);
        }
        let (kind, number) = (HouseKind::Innies, self.innies.len() + 1);
        let combinations = digits::combinations(self.size, count, rest, MAX_INNIE_COMBINATIONS);
        let innies = House { kind, number, cells, is_full: false, combinations };
        Ok(innies.combinations.is_some().then_some(innies))
    }
}
