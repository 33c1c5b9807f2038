//! A value for some of the cells of a box.

use super::grid::{Cell, widen};
use super::motion::AXES;

pub(crate) struct CellMap<T> {
    size: Cell,
    values: Vec<Option<T>>,
}

impl<T: Copy> CellMap<T> {
    pub fn new(size: Cell, entries: impl IntoIterator<Item = (Cell, T)>) -> Self {
        let mut map = Self { size, values: vec![None; widen(size).into_iter().product()] };
        for (cell, value) in entries {
            let at = map.position(cell);
            map.values[at] = Some(value);
        }
        map
    }

    /// `None` outside the box too, which includes coordinates that wrapped below zero.
    pub fn get(&self, cell: Cell) -> Option<T> {
        let inside = AXES.iter().all(|&axis| cell[axis] < self.size[axis]);
        if inside { self.values[self.position(cell)] } else { None }
    }

    fn position(&self, [layer, row, column]: Cell) -> usize {
        ((layer * self.size[1] + row) * self.size[2] + column) as usize
    }
}
