//! The candidates that a person would pencil in, and the singles among them.

use crate::sudoku::digits::{self, Digits};
use crate::sudoku::{Grid, Rules};

pub struct Board<'r> {
    pub rules: &'r Rules,
    /// Empty for a cell that is filled, or that nothing can fill.
    pub candidates: Vec<Digits>,
    unfilled: usize,
    changed: bool,
}

impl<'r> Board<'r> {
    pub fn new(rules: &'r Rules, puzzle: &Grid) -> Self {
        let cells = rules.size().cells();
        // Givens are placed as the naked singles that they are, so a clash leaves a cell unfilled.
        let candidates = (0..cells).map(|cell| puzzle.allowed(cell)).collect();
        Self { rules, candidates, unfilled: cells, changed: false }
    }

    /// Places singles until none is left, and tells whether that completes the grid.
    pub fn place_singles(&mut self) -> bool {
        while self.unfilled > 0
            && (self.is_changed_by(Self::naked_singles) || self.is_changed_by(Self::hidden_singles))
        {
        }
        self.unfilled == 0
    }

    pub fn is_changed_by(&mut self, technique: fn(&mut Self)) -> bool {
        self.changed = false;
        technique(self);
        self.changed
    }

    pub fn eliminate(&mut self, cell: usize, digits: Digits) {
        self.changed |= self.candidates[cell] & digits != 0;
        self.candidates[cell] &= !digits;
    }

    /// Whether two different cells share a house.
    pub fn are_peers(&self, cell: usize, other: usize) -> bool {
        let houses = self.rules.houses_of(other);
        cell != other && self.rules.houses_of(cell).iter().any(|house| houses.contains(house))
    }

    /// Where in a house a digit can go, as a set of positions counted from 1.
    pub fn places(&self, cells: &[usize], digit: u8) -> Digits {
        let has_digit = |cell: usize| self.candidates[cell] >> (digit - 1) & 1;
        cells.iter().enumerate().fold(0, |places, (at, &cell)| places | has_digit(cell) << at)
    }

    fn place(&mut self, cell: usize, digit: Digits) {
        for &house in self.rules.houses_of(cell) {
            for &peer in &self.rules.houses()[house].cells {
                self.candidates[peer] &= !digit;
            }
        }
        self.candidates[cell] = 0;
        self.unfilled -= 1;
        self.changed = true;
    }

    fn naked_singles(&mut self) {
        for cell in 0..self.candidates.len() {
            if self.candidates[cell].is_power_of_two() {
                self.place(cell, self.candidates[cell]);
            }
        }
    }

    fn hidden_singles(&mut self) {
        for house in self.rules.houses() {
            let (mut once, mut twice) = (0, 0);
            for &cell in &house.cells {
                twice |= once & self.candidates[cell];
                once |= self.candidates[cell];
            }
            for digit in digits::each(once & !twice).map(digits::only) {
                let place = house.cells.iter().find(|&&cell| self.candidates[cell] & digit != 0);
                if let Some(&cell) = place {
                    self.place(cell, digit);
                }
            }
        }
    }
}
