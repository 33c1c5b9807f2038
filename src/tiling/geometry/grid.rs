//! The grids, each as a part of the cubic lattice.
//!
//! The centres of hexagons and of triangles are points of the plane in which the three coordinates
//! add up to 0. So the motions of every grid are among the 48 of the cube, and all that tells the
//! grids apart is in this file.

use super::motion::{AXES, Motion, Point};
use crate::tiling::error::TilingError;
use std::fmt;
use std::str::FromStr;

/// Layer, row and column. They are small, since a shape's bounding box is limited.
pub(crate) type Cell = [u32; 3];

/// The form of the cells. On every grid a cell is `[layer, row, column]`, its place in a drawing.
///
/// ```
/// use excover::tiling::Grid;
///
/// assert_eq!("hex".parse::<Grid>()?.corners([0, 1, 3]).len(), 6);
/// assert_eq!(Grid::Square.center([0, 1, 3]), [3.5, 1.5]);
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// Squares, or cubes if there are several layers.
    #[default]
    Square,
    /// Hexagons with a corner at the top. A column is half a cell wide: neighbours in a row are
    /// two columns apart, and neighbours in adjacent rows one.
    Hex,
    /// Triangles. One points up if its row and column add up to an even number.
    Triangle,
}

/// A corner of a cell, as `[x, y]` from the cell's place, and the step across the side that starts
/// there. The sides of a cell run clockwise.
pub(crate) type Side = ([i32; 2], Point);

const SQUARE: [Side; 4] =
    [([0, 0], [0, -1, 0]), ([1, 0], [0, 0, 1]), ([1, 1], [0, 1, 0]), ([0, 1], [0, 0, -1])];
const HEXAGON: [Side; 6] = [
    ([1, 0], [0, -1, 1]),
    ([2, 1], [0, 0, 2]),
    ([2, 3], [0, 1, 1]),
    ([1, 4], [0, 1, -1]),
    ([0, 3], [0, 0, -2]),
    ([0, 1], [0, -1, -1]),
];
const UP: [Side; 3] = [([1, 0], [0, 0, 1]), ([2, 1], [0, 1, 0]), ([0, 1], [0, 0, -1])];
const DOWN: [Side; 3] = [([0, 0], [0, -1, 0]), ([2, 0], [0, 0, 1]), ([1, 1], [0, 0, -1])];

impl Grid {
    /// Every grid.
    pub const ALL: &[Self] = &[Self::Square, Self::Hex, Self::Triangle];

    /// The corners of a cell within its layer, clockwise, as `[x, y]` with `y` downwards.
    /// Each side has length 1, and no coordinate is negative.
    pub fn corners(self, [_, row, column]: [usize; 3]) -> Vec<[f64; 2]> {
        let height = 3f64.sqrt() / 2.0;
        let [wide, high] = match self {
            Self::Square => [1.0, 1.0],
            Self::Hex => [height, 0.5],
            Self::Triangle => [0.5, height],
        };
        let (left, top) = (column as f64, row as f64 * f64::from(self.row_height()));
        let place = |&([x, y], _): &Side| [(left + x as f64) * wide, (top + y as f64) * high];
        self.sides([0, row as u32, column as u32]).iter().map(place).collect()
    }

    /// The middle of a cell, in the coordinates of [`corners`](Self::corners).
    pub fn center(self, cell: [usize; 3]) -> [f64; 2] {
        let corners = self.corners(cell);
        [0, 1].map(|axis| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64)
    }

    /// The cell across each side, where side `n` starts at [corner](Self::corners) `n`.
    /// It is `None` above row 0 and left of column 0.
    pub fn across(self, [layer, row, column]: [usize; 3]) -> Vec<Option<[usize; 3]>> {
        let next = |&(_, [_, down, right]): &Side| {
            let row = row.checked_add_signed(down as isize)?;
            Some([layer, row, column.checked_add_signed(right as isize)?])
        };
        self.sides([0, row as u32, column as u32]).iter().map(next).collect()
    }

    pub(crate) fn sides(self, cell: Cell) -> &'static [Side] {
        match self {
            Self::Square => &SQUARE,
            Self::Hex => &HEXAGON,
            Self::Triangle if is_even(cell) => &UP,
            Self::Triangle => &DOWN,
        }
    }

    /// From one row to the next, in the units of a [`Side`].
    pub(crate) fn row_height(self) -> u32 {
        if self == Self::Hex { 3 } else { 1 }
    }

    /// The cells that touch this one, in other layers too. Coordinates wrap below zero.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let steps = self.sides(cell).iter().map(|&(_, step)| step);
        let layers = [[-1, 0, 0], [1, 0, 0]].into_iter().filter(move |_| self == Self::Square);
        steps.chain(layers).map(move |step| stepped(cell, step))
    }

    /// Whether sliding the one cell onto the other takes the grid onto itself.
    pub(crate) fn slides(self, from: Cell, to: Cell) -> bool {
        self != Self::Triangle || is_even(from) == is_even(to)
    }

    /// The rotations and reflections of the plane, or of space, the identity first.
    pub(crate) fn motions(self, flat: bool) -> Vec<Motion> {
        match self {
            Self::Square if flat => Motion::of_plane().collect(),
            Self::Square => Motion::of_space().collect(),
            Self::Hex | Self::Triangle => Motion::of_diagonal_plane().collect(),
        }
    }

    pub(crate) fn is_rotation(self, motion: Motion) -> bool {
        if self == Self::Square { motion.is_rotation() } else { motion.permutes_evenly() }
    }

    /// Swaps left and right.
    pub(crate) fn mirror(self) -> Motion {
        if self == Self::Square { Motion::MIRROR } else { Motion::TRANSPOSE }
    }

    /// The layer, row and column to which a motion takes a cell.
    pub(crate) fn moved(self, cell: Cell, motion: Motion) -> Point {
        let point @ [_, row, column] = signed(cell);
        let odd = i32::from(!is_even(cell));
        // The centre, in half columns across and thirds of a row down.
        let (x, y) = match self {
            Self::Square => return motion.apply(point),
            Self::Hex => (column - odd, 3 * row),
            Self::Triangle => (column, 3 * row + 2 - odd),
        };
        let [y, right, left] = motion.apply([y, (3 * x - y) / 2, (-3 * x - y) / 2]);
        [0, y.div_euclid(3), (right - left) / 3]
    }

    /// The corner of the box around some cells, as near as a slide can come to it.
    pub(crate) fn origin(self, cells: impl Iterator<Item = Point>) -> Point {
        let low = cells.reduce(|low, cell| AXES.map(|axis| low[axis].min(cell[axis])));
        let [layer, row, column] = low.unwrap_or_default();
        [layer, row, column - i32::from(self == Self::Triangle && (row + column) % 2 != 0)]
    }
}

pub(crate) fn is_even([_, row, column]: Cell) -> bool {
    (row ^ column) & 1 == 0
}

pub(crate) fn signed(cell: Cell) -> Point {
    cell.map(|coordinate| coordinate as i32)
}

pub(crate) fn widen(cell: Cell) -> [usize; 3] {
    cell.map(|coordinate| coordinate as usize)
}

/// Coordinates wrap below zero, to where no shape has a cell.
pub(crate) fn stepped(cell: Cell, step: Point) -> Cell {
    AXES.map(|axis| cell[axis].wrapping_add_signed(step[axis]))
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Square => "square",
            Self::Hex => "hex",
            Self::Triangle => "triangle",
        })
    }
}

/// Reads `square`, `hex` or `triangle`.
impl FromStr for Grid {
    type Err = TilingError;

    fn from_str(name: &str) -> Result<Self, TilingError> {
        let found = Self::ALL.iter().find(|grid| grid.to_string().eq_ignore_ascii_case(name));
        let cause = || format!("{name:?} is not a grid: write square, hex or triangle");
        found.copied().ok_or_else(|| TilingError::Grid { cause: cause() })
    }
}
