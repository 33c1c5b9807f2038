//! Families that a size determines.

use super::{Instance, finish, grid, numbered};
use excover::tiling::{Piece, Puzzle, Rules, Shape, pentominoes};
use excover::{Builder, ExactCover};

/// The partitions of a set: every subset is an option.
pub fn partitions(n: usize) -> Instance {
    let mut subsets: Vec<u32> = (1..1 << n).collect();
    subsets.sort_by_key(|subset| subset.count_ones());
    let mut builder = Builder::new();
    builder.primary(0..n);
    for subset in subsets {
        builder.option((), (0..n).filter(|element| subset >> element & 1 == 1));
    }
    finish(builder)
}

pub fn latin_squares(n: usize) -> Instance {
    let mut builder = Builder::new();
    builder.primary(grid(n, n).flat_map(|(a, b)| [0, 1, 2].map(|kind| (kind, a, b))));
    for ((row, column), symbol) in grid(n, n).flat_map(|cell| (0..n).map(move |it| (cell, it))) {
        builder.option((), [(0, row, column), (1, row, symbol), (2, column, symbol)]);
    }
    finish(builder)
}

/// The twelve pentominoes in a box of layers, rows and columns.
pub fn pentomino_box(size: [usize; 3]) -> Instance {
    tilings(size, &pentominoes())
}

/// Any number of copies of one drawn piece in a rectangle.
pub fn copies(drawing: &str, rows: usize, columns: usize) -> Instance {
    let piece = Piece::new("piece", drawing.parse().expect("a valid drawing"));
    tilings([1, rows, columns], &[piece.with_copies(0..)])
}

fn tilings([layers, rows, columns]: [usize; 3], pieces: &[Piece]) -> Instance {
    let board = Shape::cuboid(layers, rows, columns).expect("a small board");
    let puzzle = Puzzle::new(&board, pieces, Rules::default()).expect("pieces of the board's area");
    numbered(&puzzle.problem().expect("a valid encoding"))
}
