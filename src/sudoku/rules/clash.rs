//! Finds what is plainly wrong with a puzzle that has no solution.

use super::Rules;
use crate::sudoku::Grid;
use crate::sudoku::digits::{self, Digits};
use std::fmt;

impl Rules {
    /// Two givens that break a rule, if `grid` has any. A grid of another size has none.
    pub fn clash(&self, grid: &Grid) -> Option<Clash> {
        self.clashes(grid).into_iter().next()
    }

    /// Every [clash](Self::clash) of `grid`.
    pub fn clashes(&self, grid: &Grid) -> Vec<Clash> {
        let (size, given, mut clashes) = (self.size, grid.cells(), Vec::new());
        if self.admit(grid).is_err() {
            return clashes;
        }
        let mut add = |cells: [usize; 2], text| {
            clashes.push(Clash { text, cells: cells.map(|cell| size.coordinates(cell)) });
        };
        for house in &self.houses {
            for (at, &second) in house.cells.iter().enumerate().filter(|(_, c)| given[**c] != 0) {
                if let Some(&first) = house.cells[..at].iter().find(|&&c| given[c] == given[second])
                {
                    let (digit, house) = (grid.spell(given[first]), self.name(house));
                    let (one, other) = (size.name(first), size.name(second));
                    let text =
                        format!("digit {digit} appears twice in {house} ({one} and {other})");
                    add([first, second], text);
                }
            }
        }
        for pair in &self.pairs {
            let [first, second] = pair.cells.map(|cell| given[cell]);
            if first != 0 && pair.rules_out(pair.cells[0], first).1 & digits::only(second) != 0 {
                let (first, second) = (grid.spell(first), grid.spell(second));
                let demand = pair.describe(size);
                add(pair.cells, format!("{demand}, but they hold {first} and {second}"));
            }
        }
        clashes
    }

    /// A reason against `grid` that takes no search.
    pub(in crate::sudoku) fn contradiction(&self, grid: &Grid) -> Option<String> {
        self.admit(grid).ok()?;
        if let Some(clash) = self.clash(grid) {
            return Some(clash.text);
        }
        if let Some(cell) = self.size.positions().find(|&cell| grid.allowed(cell) == 0) {
            return Some(format!("{} has no candidate", self.size.name(cell)));
        }
        let broken = self.houses.iter().find(|house| {
            let digits = house.cells.iter().map(|&cell| digits::only(grid.cells()[cell]));
            let given: Digits = digits.sum();
            house.combinations.as_ref().is_some_and(|sets| sets.iter().all(|set| given & !set != 0))
        })?;
        Some(format!("the givens in cage {} rule out its sum", self.cages[broken.number - 1]))
    }
}

/// Two givens that break the rules. It displays the rule, their digits and their cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    text: String,
    cells: [(usize, usize); 2],
}

impl Clash {
    /// The row and column of each given, counted from 1.
    pub fn cells(&self) -> [(usize, usize); 2] {
        self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
