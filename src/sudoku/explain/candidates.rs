//! The candidates that a person would pencil in.
//!
//! To grade, a technique makes all its deductions in one sweep, and words none. To explain, only
//! its first deduction counts.

use super::{Step, Technique};
use crate::sudoku::digits::{self, Digits};
use crate::sudoku::rules::House;
use crate::sudoku::{Grid, Rules};

/// A deduction's technique, the cells that it rests on, and its text without the conclusion.
pub struct Reason(pub Technique, pub Vec<usize>, pub String);

pub struct Candidates<'r> {
    pub rules: &'r Rules,
    puzzle: &'r Grid,
    /// Empty for a cell that is filled, or that nothing can fill.
    pub open: Vec<Digits>,
    /// The digit of each cell that is filled.
    pub placed: Vec<Digits>,
    unfilled: usize,
    changed: bool,
    explains: bool,
    /// The first deduction since this was last taken, if it explains.
    pub step: Option<Step>,
}

impl<'r> Candidates<'r> {
    pub fn new(rules: &'r Rules, puzzle: &'r Grid, explains: bool) -> Self {
        let size = rules.size();
        let mut grid = Self {
            rules,
            puzzle,
            open: (0..size.cells()).map(|cell| puzzle.allowed(cell)).collect(),
            placed: vec![0; size.cells()],
            unfilled: size.positions().count(),
            changed: false,
            explains,
            step: None,
        };
        // A given that clashes with an earlier one leaves its cell unfilled.
        puzzle.for_each_given(|cell, digit| {
            if grid.open[cell] != 0 {
                grid.fill(cell, digit);
            }
        });
        grid
    }

    pub fn is_full(&self) -> bool {
        self.unfilled == 0
    }

    /// Whether every cage of a full grid has its sum.
    pub fn adds_up(&self) -> bool {
        self.rules.houses().iter().all(|house| {
            let placed = || house.cells.iter().fold(0, |all, &cell| all | self.placed[cell]);
            house.combinations.as_ref().is_none_or(|sets| sets.contains(&placed()))
        })
    }

    pub fn is_changed_by(&mut self, technique: fn(&mut Self)) -> bool {
        self.changed = false;
        technique(self);
        self.changed
    }

    #[inline]
    pub fn place(&mut self, cell: usize, digit: u8, reason: impl FnOnce(&Self) -> Reason) {
        if self.explains {
            if self.step.is_some() {
                return;
            }
            let (row, column) = self.rules.size().coordinates(cell);
            let step = self.step(reason(self));
            self.step = Some(Step { placed: vec![(row, column, digit)], ..step });
        }
        self.fill(cell, digit);
    }

    /// Removes `digits` from `cells`, which need not have them.
    #[inline]
    pub fn remove(
        &mut self,
        cells: impl Iterator<Item = usize> + Clone,
        digits: Digits,
        reason: impl FnOnce(&Self) -> Reason,
    ) {
        if self.explains {
            let losers: Vec<_> = cells.clone().filter(|&c| self.open[c] & digits != 0).collect();
            if self.step.is_some() || losers.is_empty() {
                return;
            }
            self.step = Some(self.removal(&losers, digits, reason(self)));
        }
        for cell in cells {
            self.changed |= self.open[cell] & digits != 0;
            self.open[cell] &= !digits;
        }
    }

    /// Where in a house a digit can go, as a set of positions counted from 1.
    pub fn places(&self, cells: &[usize], digit: u8) -> Digits {
        let has_digit = |cell: usize| self.open[cell] >> (digit - 1) & 1;
        cells.iter().enumerate().fold(0, |places, (at, &cell)| places | has_digit(cell) << at)
    }

    pub fn spell(&self, digit: u8) -> String {
        self.puzzle.spell(digit)
    }

    /// Such as `1, 2 or 3`.
    pub fn spell_all(&self, digits: Digits, last_joint: &str) -> String {
        listed(digits::each(digits).map(|digit| self.spell(digit)), last_joint)
    }

    pub fn cell(&self, cell: usize) -> String {
        self.rules.size().name(cell)
    }

    pub fn cells(&self, cells: &[usize]) -> String {
        listed(cells.iter().map(|&cell| self.cell(cell)), "and")
    }

    pub fn house(&self, house: &House) -> String {
        self.rules.name(house)
    }

    fn fill(&mut self, cell: usize, digit: u8) {
        let open = &mut self.open[..];
        self.rules.for_each_conflict(cell, digit, |other, digits| open[other] &= !digits);
        (self.open[cell], self.placed[cell]) = (0, digits::only(digit));
        self.unfilled -= 1;
        self.changed = true;
    }

    fn removal(&self, cells: &[usize], digits: Digits, reason: Reason) -> Step {
        let mut step = self.step(reason);
        let mut parts = Vec::new();
        for group in cells.chunk_by(|&a, &b| self.open[a] & digits == self.open[b] & digits) {
            let lost = self.open[group[0]] & digits;
            parts.push(format!("{} from {}", self.spell_all(lost, "and"), self.cells(group)));
            for (row, column) in group.iter().map(|&cell| self.rules.size().coordinates(cell)) {
                step.removed.extend(digits::each(lost).map(|digit| (row, column, digit)));
            }
        }
        step.text += &format!(" So remove {}.", parts.join("; "));
        step
    }

    fn step(&self, Reason(technique, cells, text): Reason) -> Step {
        let mut before = self.puzzle.clone().with_marks(self.open.clone().into());
        for (cell, &placed) in before.cells_mut().iter_mut().zip(&self.placed) {
            *cell = digits::each(placed).next().unwrap_or(0);
        }
        let cells = cells.into_iter().map(|cell| self.rules.size().coordinates(cell)).collect();
        let (difficulty, placed, removed) = (technique.difficulty(), Vec::new(), Vec::new());
        Step { technique, difficulty, text, cells, placed, removed, before }
    }
}

/// Such as `a, b and c`.
pub fn listed(words: impl IntoIterator<Item = String>, last_joint: &str) -> String {
    let words: Vec<_> = words.into_iter().collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
