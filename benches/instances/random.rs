//! Families that also take a seed. A seed gives the same problem on every machine.

use super::{Instance, finish, grid};
use excover::Builder;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

/// The completions of a Sudoku with boxes of `side` by `side`, from which cells were erased.
pub fn sudoku(side: usize, erased: usize, seed: u64) -> Instance {
    let n = side * side;
    let mut cells: Vec<_> = grid(n, n).collect();
    cells.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    cells.truncate(erased);
    cells.sort_unstable();

    let needs = |(row, column): (usize, usize), digit: usize| {
        let block = row / side * side + column / side;
        [
            ("cell", row, column),
            ("row", row, digit),
            ("column", column, digit),
            ("box", block, digit),
        ]
    };
    let original = |(row, column): (usize, usize)| (column + row % side * side + row / side) % n;
    let open: BTreeSet<_> = cells.iter().flat_map(|&cell| needs(cell, original(cell))).collect();
    let mut builder = Builder::new();
    builder.primary(open.iter().copied());
    for &cell in &cells {
        for items in (0..n).map(|digit| needs(cell, digit)) {
            if items.iter().all(|item| open.contains(item)) {
                builder.option((), items);
            }
        }
    }
    finish(builder)
}

/// Square tiles with coloured edges, cut from an `n` by `n` board with a plain border, are put
/// back so that all edges match. It uses colours.
pub fn edge_matching(n: usize, colors: u8, seed: u64) -> Instance {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    // At double scale, a tile's centre has two odd coordinates and an edge has one.
    let clockwise = |(row, column): (usize, usize)| {
        let (y, x) = (2 * row + 1, 2 * column + 1);
        [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
    };
    let is_inner = |(y, x): (usize, usize)| y % (2 * n) != 0 && x % (2 * n) != 0;
    let paint: Vec<u8> = grid(2 * n, 2 * n).map(|_| random.random_range(0..colors)).collect();
    let color = |edge: (usize, usize)| is_inner(edge).then(|| paint[edge.0 * 2 * n + edge.1]);

    let mut builder = Builder::new();
    builder.primary(grid(n, n).map(|place| ("place", place)));
    builder.primary(grid(n, n).map(|home| ("tile", home)));
    let edges: BTreeSet<_> = grid(n, n).flat_map(clockwise).filter(|&e| is_inner(e)).collect();
    builder.secondary(edges.into_iter().map(|edge| ("edge", edge)));
    for home in grid(n, n) {
        let face = clockwise(home).map(color);
        let turns: BTreeSet<_> =
            (0..4).map(|turn| [0, 1, 2, 3].map(|s| face[(s + turn) % 4])).collect();
        for turned in turns {
            let fits = |&place: &_| clockwise(place).map(is_inner) == turned.map(|c| c.is_some());
            for place in grid(n, n).filter(fits) {
                let mut option = builder.option((), [("tile", home), ("place", place)]);
                for (edge, color) in clockwise(place).into_iter().zip(turned) {
                    color.map(|color| option.color(("edge", edge), color));
                }
            }
        }
    }
    finish(builder)
}

/// Squares whose rows and columns are all different words of a random dictionary. It uses colours.
pub fn word_squares(n: usize, words: usize, seed: u64) -> Instance {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut dictionary = BTreeSet::<Vec<u8>>::new();
    while dictionary.len() < words {
        // As in a language, some letters are much more common than others.
        dictionary.insert((0..n).map(|_| (random.random::<f64>().powi(2) * 20.0) as u8).collect());
    }
    let mut builder = Builder::new();
    builder.primary((0..n).flat_map(|line| [("across", line), ("down", line)]));
    builder.secondary((0..n * n).map(|cell| ("cell", cell)));
    builder.secondary((0..words).map(|word| ("word", word)));
    for (word, letters) in dictionary.iter().enumerate() {
        for line in 0..n {
            for (way, start, step) in [("across", line * n, 1), ("down", line, n)] {
                let mut option = builder.option((), [(way, line), ("word", word)]);
                for (place, letter) in letters.iter().enumerate() {
                    option.color(("cell", start + place * step), letter);
                }
            }
        }
    }
    finish(builder)
}
