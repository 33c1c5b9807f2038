//! Pairs of cells, odd sizes, overlapping grids, patterns and true candidates, against the oracle.

use crate::oracle::Oracle;
use excover::ExactCover;
use excover::sudoku::{
    Difficulty, Format, Generator, Grid, Method, Reader, Rule, Rules, Size, Sudoku, SudokuSolver,
    Writer,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

/// A side, and the words of the rules.
pub const VARIANTS: [(usize, &str); 14] = [
    (4, "anti-knight"),
    (6, "anti-knight"),
    (6, "anti-king"),
    (6, "non-consecutive"),
    (6, "thermo=r1c1+r2c2+r3c3+r3c4 thermo=r6c6+r5c6+r4c5 thermo=r1c1+r1c2"),
    (6, "boxes=3x2 anti-king thermo=r2c1+r3c2+r4c3 7=r1c1+r1c2 region=r1c6+r6c1+r3c4"),
    (6, "boxes=1x6 non-consecutive"),
    (5, "boxes=1x5"),
    (5, "boxes=1x5 diagonal anti-king"),
    (5, "jigsaw=AAABBAACBBDCCCBDDCEEDDEEE"),
    (7, "boxes=1x7 anti-knight"),
    (4, "grids=r1c1+r3c3"),
    (4, "grids=r1c3+r3c1+r3c5 diagonal thermo=r3c1+r4c2"),
    (6, "grids=r1c1+r5c4 anti-king"),
];

pub fn variant(side: usize, words: &str) -> (Rules, Oracle) {
    let list: Vec<Rule> = words.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let height = (1..=side.isqrt()).rfind(|height| side.is_multiple_of(*height)).unwrap();
    let oracle = Oracle::new(side, height, &list);
    (Rules::new(Size::new(side).unwrap()).with(list).unwrap(), oracle)
}

fn written(format: Format, rules: &Rules, grid: &Grid) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    writer.grid(rules, grid).unwrap();
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[test]
fn solutions_clashes_and_true_candidates_match_backtracking() {
    let (mut rng, mut kinds) = (ChaCha8Rng::seed_from_u64(1), [0; 3]);
    for (side, words) in VARIANTS {
        let (rules, oracle) = variant(side, words);
        let mut solver = SudokuSolver::new(rules.clone()).unwrap();
        let generator = Generator::new(rules.clone()).seed(1);
        for grid in generator.grids(8, Method::Shuffle, None).unwrap().map(Result::unwrap) {
            assert_eq!(oracle.solutions(grid.cells(), 2), [grid.cells()], "{words}");
            let mut givens = grid.cells().to_vec();
            givens.iter_mut().filter(|_| rng.random_bool(0.8)).for_each(|cell| *cell = 0);
            if rng.random_bool(0.3) {
                let cell = oracle.cells()[rng.random_range(0..side * side)];
                givens[oracle.at(cell)] = rng.random_range(1..=side as u8);
            }
            let puzzle = grid.with_cells(&givens).unwrap();
            let all: BTreeSet<_> = oracle.solutions(&givens, 500).into_iter().collect();
            if all.len() == 500 {
                continue;
            }
            kinds[all.len().min(2)] += 1;
            let found = solver.solutions(&puzzle).unwrap().map(|it| it.unwrap().cells().to_vec());
            assert_eq!(found.collect::<BTreeSet<_>>(), all, "{puzzle} {words}");
            assert_eq!(Sudoku::new(&rules, &puzzle).unwrap().count().unwrap(), all.len() as u64);
            assert!(all.is_empty() || solver.contradiction(&puzzle).is_none());
            let given = oracle.cells().into_iter().map(|cell| (cell, givens[oracle.at(cell)]));
            let given: Vec<_> = given.filter(|(_, digit)| *digit > 0).collect();
            let clashes = |&(a, x)| given.iter().any(|&(b, y)| a != b && oracle.clash(a, x, b, y));
            assert!(!given.iter().any(clashes) || rules.clash(&puzzle).is_some());
            let candidates = solver.true_candidates(&puzzle).unwrap();
            assert_eq!(candidates.is_none(), all.is_empty());
            for (grid, at) in
                candidates.iter().flat_map(|it| (0..givens.len()).map(move |at| (it, at)))
            {
                let taken: BTreeSet<_> = all.iter().map(|it| it[at]).filter(|&it| it > 0).collect();
                assert!(grid.candidates(at).eq(taken), "{puzzle} {words}");
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 10), "{kinds:?}");
}

#[test]
fn published_counts_are_reproduced() {
    let count = |side, words| {
        let rules = variant(side, words).0;
        Sudoku::new(&rules, &Grid::empty(rules.size())).unwrap().count().unwrap()
    };
    assert_eq!(count(5, ""), 161_280);
    assert_eq!(count(6, "non-consecutive"), 48);
    // The grids of the "Miracle Sudoku".
    assert_eq!(count(9, "anti-knight anti-king non-consecutive"), 72);
}

#[test]
fn generated_puzzles_are_proper_and_carry_their_rules_in_every_format() {
    let large =
        [(9, "samurai diagonal"), (9, "anti-knight"), (9, "non-consecutive"), (9, "windows")];
    for (side, words) in VARIANTS.into_iter().chain(large) {
        let (rules, oracle) = variant(side, words);
        let mut generator = Generator::new(rules.clone()).seed(1);
        if side == 9 {
            generator = generator.difficulty(Difficulty::Easy);
        }
        let puzzle = generator.puzzles(1).unwrap().next().unwrap().expect(words);
        let (grid, solution) = (puzzle.grid(), puzzle.solution().cells());
        // The oracle cannot search the large ones.
        let start = if side == 9 { solution } else { grid.cells() };
        assert_eq!(oracle.solutions(start, 2), [solution], "{words}");
        for format in [Format::Line, Format::Spaced, Format::Pretty] {
            let text = written(format, &rules, grid);
            let twice = format!("{text}\n{text}");
            let mut reader = Reader::new(twice.as_bytes()).unwrap();
            let read: Vec<_> = reader.by_ref().map(|entry| entry.expect(&text).1).collect();
            assert_eq!((read.len(), &read[1], reader.warnings()), (2, grid, vec![]), "\n{text}");
            assert_eq!(Rules::of(&read[0]).unwrap(), rules, "\n{text}");
        }
        assert!(SudokuSolver::new(rules).unwrap().is_proper(grid).unwrap());
    }
}

#[test]
fn givens_stand_on_the_pattern() {
    let classic =
        "x...x...x .x..x..x. ..x...x.. ...x.x... xx..x..xx ...x.x... ..x...x.. .x..x..x. x...x...x";
    for (side, words, pattern) in [(9, "", classic), (4, "diagonal", "xx.. .... .x.. ....")] {
        let (rules, oracle) = variant(side, words);
        let generator = Generator::new(rules).seed(1).pattern(pattern.parse().unwrap());
        let puzzle = generator.puzzles(1).unwrap().next().unwrap().unwrap();
        let marks = puzzle.grid().cells().iter().map(|&digit| if digit == 0 { '.' } else { 'x' });
        assert_eq!(String::from_iter(marks), pattern.replace(' ', ""));
        assert_eq!(oracle.solutions(puzzle.grid().cells(), 2), [puzzle.solution().cells()]);
    }
    for (pattern, error) in [
        ("xxxx xxxx .... ....", "found no puzzle with this pattern"),
        ("xxx. .... .... ....", "at least 4 givens"),
        (classic, "the pattern is 9x9, but the rules are for 4x4"),
    ] {
        let generator = Generator::new(variant(4, "").0).pattern(pattern.parse().unwrap());
        let first = generator.puzzles(1).and_then(|mut puzzles| puzzles.next().unwrap());
        assert!(first.unwrap_err().to_string().contains(error), "{pattern}");
    }
}

#[test]
fn rules_that_do_not_fit_are_named() {
    for (words, error) in [
        ("thermo=r1c1", "thermo=r1c1 needs a second cell"),
        ("thermo=r1c1+r1c5", "thermo=r1c1+r1c5 has r1c5, which a 4x4 grid lacks"),
        ("boxes=2x3", "boxes=2x3 does not fit a 4x4 grid"),
        ("boxes=2x2 boxes=1x4", "boxes=1x4 contradicts boxes=2x2"),
        ("grids=r1c1+r2c2", "no grid can start at r2c2"),
        ("grids=r1c1+r3c3 3=r1c5+r1c6", "has r1c5, which"),
    ] {
        let list = words.split(' ').map(|word| word.parse().unwrap());
        let refusal = variant(4, "").0.with(list).unwrap_err().to_string();
        assert!(refusal.contains(error), "{refusal}");
    }
    let puzzle: Grid = "1............... anti-knight".parse().unwrap();
    let error = SudokuSolver::new(variant(4, "").0).unwrap().solve(&puzzle).unwrap_err();
    assert_eq!(error.to_string(), "the rules lack the puzzle's rule anti-knight");
}

#[test]
fn a_picture_shows_thermometers_and_names_the_unseen_rules() {
    let rules = variant(9, "samurai anti-king thermo=r1c1+r2c2").0;
    let sheet = written(Format::Svg, &rules, &Grid::empty(rules.size()));
    assert!(sheet.contains("points=\"5,5 15,15\"") && sheet.contains(">anti-king<"));
    assert_eq!(sheet.matches("v90").count(), 5 * 8);
}
