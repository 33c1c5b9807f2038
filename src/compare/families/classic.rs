//! Families that a size determines.

use super::{Encoding, Instance, grid, item};
use crate::ExactCover;
use crate::tiling::{Item, Puzzle, Rules, Shape, pentominoes};

/// Ranks and files come from the centre outwards, as Knuth recommends.
pub fn queens(n: usize) -> Instance {
    let mut lines: Vec<_> = (0..n).collect();
    lines.sort_by_key(|line| (2 * line + 1).abs_diff(n));
    let mut puzzle = Encoding::default();
    puzzle.builder.primary(lines.iter().flat_map(|&it| [item("#rank", [it]), item("file", [it])]));
    for way in ["up", "down"] {
        puzzle.builder.secondary((0..2 * n - 1).map(|diagonal| item(way, [diagonal])));
    }
    for [r, f] in grid(n, n) {
        let lines = [("#rank", r), ("file", f), ("up", r + f), ("down", r + n - 1 - f)];
        puzzle.option(lines.map(|(kind, line)| item(kind, [line])));
    }
    puzzle.finish()
}

/// Sequences that hold each of 1 to `n` twice, with `k` places between the two `k`s.
pub fn langford(n: usize) -> Instance {
    let (number, place) = (|k| item("#number", [k]), |at| item("place", [at]));
    let mut puzzle = Encoding::default();
    puzzle.builder.primary((1..=n).map(number).chain((0..2 * n).map(place)));
    for k in 1..=n {
        for second in k + 1..2 * n {
            puzzle.option([number(k), place(second - k - 1), place(second)]);
        }
    }
    puzzle.finish()
}

/// The transversals of the addition table modulo `n`.
pub fn transversals(n: usize) -> Instance {
    let mut puzzle = Encoding::default();
    for kind in ["#row", "column", "sum"] {
        puzzle.builder.primary((0..n).map(|index| item(kind, [index])));
    }
    for [r, c] in grid(n, n) {
        puzzle.option([item("#row", [r]), item("column", [c]), item("sum", [(r + c) % n])]);
    }
    puzzle.finish()
}

/// The labelled graphs in which every vertex has three edges.
pub fn cubic_graphs(vertices: usize) -> Instance {
    let vertex = |at| item(if 2 * at < vertices { "#vertex" } else { "vertex" }, [at]);
    let mut puzzle = Encoding::default();
    puzzle.builder.primary((0..vertices).map(vertex)).times(3);
    for edge in grid(vertices, vertices).filter(|[a, b]| a < b) {
        puzzle.option(edge.map(vertex));
    }
    puzzle.finish()
}

/// The twelve pentominoes in a rectangle.
pub fn pentomino(rows: usize) -> Instance {
    let board = Shape::rectangle(rows, 60 / rows).expect("a small board");
    let tiling = Puzzle::new(&board, &pentominoes(), Rules::default()).expect("the right area");
    let problem = tiling.problem().expect("a valid encoding");
    let name = |it: &Item| it.cell().map_or(it.to_string(), |[_, r, c]| item("#cell", [r, c]));
    let mut puzzle = Encoding::default();
    puzzle.builder.primary(problem.items().map(|(_, it)| name(it)));
    for option in problem.options() {
        puzzle.option(option.items().map(|(it, _)| name(it)));
    }
    puzzle.finish()
}
