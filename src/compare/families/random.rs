//! Families that also take a seed. A seed gives the same problem on every machine.

use super::{Encoding, Instance, grid, item};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

/// The completions of a 25x25 Sudoku from which cells were erased.
pub fn sudoku(erased: usize, seed: u64) -> Instance {
    let (side, n) = (5, 25);
    let mut cells: Vec<_> = grid(n, n).collect();
    cells.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    cells.truncate(erased);
    cells.sort_unstable();

    let needs = |[row, column]: [usize; 2], digit: usize| {
        let block = row / side * side + column / side;
        [
            ("cell", [row, column]),
            ("row", [row, digit]),
            ("column", [column, digit]),
            ("box", [block, digit]),
        ]
    };
    let name = |(kind, at)| item(if kind == "cell" { "#cell" } else { kind }, at);
    let original = |[row, column]: [usize; 2]| (column + row % side * side + row / side) % n;
    let open: BTreeSet<_> = cells.iter().flat_map(|&cell| needs(cell, original(cell))).collect();
    let mut puzzle = Encoding::default();
    puzzle.builder.primary(open.iter().copied().map(name));
    for &cell in &cells {
        for items in (0..n).map(|digit| needs(cell, digit)) {
            if items.iter().all(|item| open.contains(item)) {
                puzzle.option(items.map(name));
            }
        }
    }
    puzzle.finish()
}

/// Square tiles with edges in `n` colours, cut from an `n` by `n` board with a plain border, are
/// put back so that all edges match.
pub fn edge_matching(n: usize, seed: u64) -> Instance {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    // At double scale, a tile's centre has two odd coordinates and an edge has one.
    let clockwise = |[row, column]: [usize; 2]| {
        let (y, x) = (2 * row + 1, 2 * column + 1);
        [[y - 1, x], [y, x + 1], [y + 1, x], [y, x - 1]]
    };
    let is_inner = |[y, x]: [usize; 2]| y % (2 * n) != 0 && x % (2 * n) != 0;
    let paint: Vec<u8> = grid(2 * n, 2 * n).map(|_| random.random_range(0..n as u8)).collect();
    let color = |edge: [usize; 2]| is_inner(edge).then(|| paint[edge[0] * 2 * n + edge[1]]);

    let mut puzzle = Encoding::default();
    puzzle.builder.primary(grid(n, n).map(|place| item("#place", place)));
    puzzle.builder.primary(grid(n, n).map(|home| item("tile", home)));
    let edges: BTreeSet<_> = grid(n, n).flat_map(clockwise).filter(|&e| is_inner(e)).collect();
    puzzle.builder.secondary(edges.into_iter().map(|edge| item("edge", edge)));
    for home in grid(n, n) {
        let face = clockwise(home).map(color);
        let turns: BTreeSet<_> =
            (0..4).map(|turn| [0, 1, 2, 3].map(|s| face[(s + turn) % 4])).collect();
        for turned in turns {
            let fits = |&place: &_| clockwise(place).map(is_inner) == turned.map(|c| c.is_some());
            for place in grid(n, n).filter(fits) {
                let mut option = puzzle.option([item("tile", home), item("#place", place)]);
                for (edge, color) in clockwise(place).into_iter().zip(turned) {
                    color.map(|color| option.color(item("edge", edge), color));
                }
            }
        }
    }
    puzzle.finish()
}

/// Squares whose five rows and five columns are all different words of a random dictionary.
pub fn word_squares(words: usize, seed: u64) -> Instance {
    let (n, mut random) = (5, ChaCha8Rng::seed_from_u64(seed));
    let mut dictionary = BTreeSet::<Vec<u8>>::new();
    while dictionary.len() < words {
        // As in a language, some letters are much more common than others.
        dictionary.insert((0..n).map(|_| (random.random::<f64>().powi(2) * 20.0) as u8).collect());
    }
    let mut puzzle = Encoding::default();
    puzzle.builder.primary((0..n).flat_map(|line| [item("#across", [line]), item("down", [line])]));
    puzzle.builder.secondary((0..n * n).map(|cell| item("cell", [cell])));
    puzzle.builder.secondary((0..words).map(|word| item("word", [word])));
    for (word, letters) in dictionary.iter().enumerate() {
        for line in 0..n {
            for (way, start, step) in [("#across", line * n, 1), ("down", line, n)] {
                let mut option = puzzle.option([item(way, [line]), item("word", [word])]);
                for (place, letter) in letters.iter().enumerate() {
                    option.color(item("cell", [start + place * step]), letter);
                }
            }
        }
    }
    puzzle.finish()
}

/// A random picture from the lengths of its runs. An option places one run, given where the one
/// before it ends, and colours the cells from there on.
pub fn nonogram(side: usize, seed: u64) -> Instance {
    let (mut random, mut puzzle) = (ChaCha8Rng::seed_from_u64(seed), Encoding::default());
    let picture: Vec<bool> = grid(side, side).map(|_| random.random_bool(0.45)).collect();
    puzzle.builder.secondary((0..side * side).map(|cell| item("cell", [cell])));
    for line in 0..2 * side {
        let cell = |at| if line < side { line * side + at } else { at * side + line - side };
        let dots: Vec<_> = (0..side).map(|at| picture[cell(at)]).collect();
        let mut runs: Vec<_> = dots.split(|&dot| !dot).map(<[_]>::len).filter(|&n| n > 0).collect();
        // A blank line must still colour its cells.
        runs.resize(runs.len().max(1), 0);
        let (slack, mut earliest) = (side + 1 - runs.iter().sum::<usize>() - runs.len(), 0);
        let slack = if runs == [0] { 0 } else { slack };
        for (number, &run) in runs.iter().enumerate() {
            let own = item(if line < side { "#run" } else { "run" }, [line, number]);
            puzzle.builder.primary([own.clone()]);
            puzzle.builder.secondary([item("shift", [line, number])]);
            let befores = if number == 0 { 1 } else { slack + 1 };
            for [before, shift] in grid(befores, slack + 1).filter(|[before, it]| before <= it) {
                let mut option = puzzle.option([own.clone()]);
                option.color(item("shift", [line, number]), shift);
                if number > 0 {
                    option.color(item("shift", [line, number - 1]), before);
                }
                let filled = earliest + shift..earliest + shift + run;
                let end = if number + 1 == runs.len() { side } else { filled.end };
                for at in (earliest + before).saturating_sub(1)..end {
                    option.color(item("cell", [cell(at)]), filled.contains(&at));
                }
            }
            earliest += run + 1;
        }
    }
    puzzle.finish()
}
