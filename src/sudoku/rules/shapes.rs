//! The houses and pairs that each rule stands for.

use super::PairKind::{King, Knight, NonConsecutive, Rising};
use super::{House, HouseKind, Layout, Pair, PairKind, Rule, Rules};
use crate::sudoku::digits::Digits;
use crate::sudoku::{Size, SudokuError};
use itertools::Itertools;

impl Rules {
    /// Rows, columns, and boxes or the regions of `layout`.
    pub(super) fn plain(size: Size, list: Vec<Rule>, layout: Option<&Layout>) -> Self {
        let (houses, pairs, cages, innies) = Default::default();
        let none = || vec![Vec::new(); size.cells()];
        let (houses_of_cell, pairs_of_cell) = (none(), none());
        let mut rules =
            Self { size, list, houses, houses_of_cell, pairs, pairs_of_cell, cages, innies };
        let (side, height, width) = (size.side(), size.box_height(), size.box_width());
        rules.add_to_each_grid(HouseKind::Row, side, |row, at| (row, at));
        rules.add_to_each_grid(HouseKind::Column, side, |column, at| (at, column));
        if let Some(layout) = layout {
            for cells in layout.regions() {
                rules.add_house(HouseKind::Region, cells.clone(), None);
            }
        } else if size.has_boxes() {
            rules.add_to_each_grid(HouseKind::Box, side, |number, at| {
                (number / height * height + at / width, number % height * width + at % width)
            });
        }
        rules
    }

    pub(super) fn add(&mut self, rule: &Rule) -> Result<(), SudokuError> {
        let size = self.size;
        match rule {
            Rule::Boxes(..) | Rule::Grids(_) | Rule::Jigsaw(_) => {}
            Rule::Diagonal => self.add_to_each_grid(HouseKind::Diagonal, 2, |number, at| {
                (at, if number == 0 { at } else { size.side() - 1 - at })
            }),
            Rule::Windows => self.add_windows()?,
            Rule::Region(cells) => {
                self.add_house(HouseKind::Extra, self.positions("the region", cells)?, None);
            }
            Rule::Cage(cage) => self.add_cage(cage)?,
            Rule::AntiKnight => self.add_moves(Knight, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
            Rule::AntiKing => self.add_moves(King, &[(0, 1), (1, -1), (1, 0), (1, 1)]),
            Rule::NonConsecutive => self.add_moves(NonConsecutive, &[(0, 1), (1, 0)]),
            Rule::Thermometer(cells) => {
                let cells = self.positions(&rule.to_string(), cells)?;
                if cells.len() < 2 {
                    return Err(SudokuError::invalid(format!("{rule} needs a second cell")));
                }
                for steps in 1..cells.len() {
                    for (&low, &high) in cells.iter().zip(&cells[steps..]) {
                        self.add_pair(Rising(steps as u8), [low, high]);
                    }
                }
            }
        }
        Ok(())
    }

    fn add_windows(&mut self) -> Result<(), SudokuError> {
        let (size, width) = (self.size, self.size.box_width());
        if width != size.box_height() {
            let cause = format!("windows need square boxes, not {}", size.box_shape());
            return Err(SudokuError::invalid(cause));
        }
        let (across, start) = (width - 1, |before| 1 + before * (width + 1));
        self.add_to_each_grid(HouseKind::Window, across * across, |number, at| {
            (start(number / across) + at / width, start(number % across) + at % width)
        });
        Ok(())
    }

    /// Adds `count` full houses to each grid. `place` gives the row and column within the grid,
    /// counted from 0, for the number of a house and of a cell in it.
    fn add_to_each_grid(
        &mut self,
        kind: HouseKind,
        count: usize,
        place: impl Fn(usize, usize) -> (usize, usize),
    ) {
        let size = self.size;
        for (top, left) in size.corners() {
            for number in 0..count {
                let places = (0..size.side()).map(|at| place(number, at));
                let position = |(row, column)| (top - 1 + row) * size.width() + left - 1 + column;
                let cells: Vec<usize> = places.map(position).collect();
                // Overlapping grids share boxes.
                let is_shared = |&house: &usize| self.houses[house].cells == cells;
                if kind != HouseKind::Box || !self.houses_of(cells[0]).iter().any(is_shared) {
                    self.add_house(kind, cells, None);
                }
            }
        }
    }

    pub(super) fn add_house(
        &mut self,
        kind: HouseKind,
        cells: Vec<usize>,
        combinations: Option<Vec<Digits>>,
    ) {
        for &cell in &cells {
            self.houses_of_cell[cell].push(self.houses.len());
        }
        let previous = self.houses.iter().rfind(|house| house.kind == kind);
        let number = previous.map_or(1, |house| house.number + 1);
        let is_full = cells.len() == self.size.side();
        self.houses.push(House { kind, number, cells, is_full, combinations });
    }

    /// Adds the pairs that one of these moves, down and to the right, connects.
    fn add_moves(&mut self, kind: PairKind, moves: &[(usize, isize)]) {
        let size = self.size;
        for (cell, &(down, right)) in size.positions().cartesian_product(moves) {
            let (row, column) = size.coordinates(cell);
            if let Some(other) = size.position((row + down, column.wrapping_add_signed(right))) {
                self.add_pair(kind, [cell, other]);
            }
        }
    }

    fn add_pair(&mut self, kind: PairKind, cells: [usize; 2]) {
        if !(matches!(kind, Knight | King) && self.are_peers(cells[0], cells[1])) {
            cells.iter().for_each(|&cell| self.pairs_of_cell[cell].push(self.pairs.len()));
            self.pairs.push(Pair { kind, cells });
        }
    }

    /// The positions of cells that must all differ, which messages call `name`.
    pub(super) fn positions(
        &self,
        name: &str,
        cells: &[(usize, usize)],
    ) -> Result<Vec<usize>, SudokuError> {
        let (size, side, count) = (self.size, self.size.side(), cells.len());
        if !(1..=side).contains(&count) {
            let cause = format!("{name} has {count} cells; it needs from 1 to {side}");
            return Err(SudokuError::invalid(cause));
        }
        let position = |(at, &(row, column)): (usize, &(usize, usize))| {
            let fault = match size.position((row, column)) {
                None => format!(", which a {size} grid lacks"),
                Some(_) if cells[..at].contains(&(row, column)) => " twice".into(),
                Some(position) => return Ok(position),
            };
            Err(SudokuError::invalid(format!("{name} has r{row}c{column}{fault}")))
        };
        cells.iter().enumerate().map(position).collect()
    }
}
