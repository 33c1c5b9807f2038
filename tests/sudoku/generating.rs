//! Generated grids and puzzles, checked by plain backtracking.

use crate::reference::{JIGSAW, Variant, diagonal, extends, is_complete, plain};
use excover::CancelToken;
use excover::sudoku::{Difficulty, Generator, Grid, Method, Puzzle, Rules, SudokuError, Symmetry};
use std::collections::HashSet;

const METHODS: [Method; 2] = [Method::Shuffle, Method::Search];

fn generator(variant: Variant) -> Generator {
    Generator::new(variant.rules()).seed(1)
}

fn grids(generator: &Generator, count: u64, method: Method, first: Option<u8>) -> Vec<Grid> {
    generator.grids(count, method, first).unwrap().map(Result::unwrap).collect()
}

fn puzzles(generator: &Generator, count: u64) -> Vec<Puzzle> {
    generator.puzzles(count).unwrap().map(Result::unwrap).collect()
}

fn assert_valid_and_distinct(variant: Variant, count: u64, first: Option<u8>) {
    let houses = variant.houses();
    for method in METHODS {
        let grids = grids(&generator(variant), count, method, first);
        assert!(grids.iter().all(|grid| is_complete(&houses, grid.cells())), "{variant:?}");
        assert!(grids.iter().all(|grid| first.is_none_or(|first| grid.cells()[0] == first)));
        assert_eq!(grids.len() as u64, count);
        assert_eq!(
            grids.iter().collect::<HashSet<_>>().len(),
            grids.len(),
            "{variant:?} {method:?}"
        );
    }
}

#[test]
fn grids_are_valid_and_distinct() {
    assert_valid_and_distinct(plain(9), 15_000, Some(2));
    assert_valid_and_distinct(diagonal(9), 900, Some(9));
    for side in [6, 8, 12, 16] {
        assert_valid_and_distinct(plain(side), 200, Some(side as u8));
    }
}

#[test]
fn every_grid_that_exists_can_be_had_but_no_more() {
    let jigsaw = Variant { layout: Some("AAAB CABB CCDB CDDD"), ..plain(4) };
    for variant in [plain(4), diagonal(4), jigsaw, diagonal(6)] {
        let all = variant.count(&vec![0; variant.side.pow(2)], u64::MAX);
        for (exist, first) in [(all, None), (all / variant.side as u64, Some(3))] {
            assert_valid_and_distinct(variant, exist, first);
            for (method, count) in METHODS.into_iter().zip([exist + 1, u64::MAX]) {
                let error = generator(variant).grids(count, method, first).err().unwrap();
                assert_eq!(error.to_string(), format!("only {exist} such grids exist"));
            }
        }
    }
}

#[test]
fn shuffled_neighbours_look_unrelated() {
    let grids = grids(&generator(plain(9)), 1000, Method::Shuffle, None);
    let shared =
        |pair: &[Grid]| pair[0].cells().iter().zip(pair[1].cells()).filter(|(a, b)| a == b).count();
    assert!(grids.windows(2).all(|pair| shared(pair) < 30));
}

#[test]
fn the_seed_alone_decides_the_output() {
    let one = generator(plain(9));
    let others = [(one.clone().threads(3), true), (one.clone().seed(2), false)];
    for (other, is_same) in others {
        for method in METHODS {
            assert_eq!(
                grids(&one, 27_000, method, None) == grids(&other, 27_000, method, None),
                is_same
            );
        }
        assert_eq!(puzzles(&one, 40) == puzzles(&other, 40), is_same);
    }
    let unseeded = || puzzles(&Generator::new(Rules::default()), 1);
    assert_ne!(unseeded(), unseeded());
}

#[test]
fn puzzles_are_unique_and_minimal() {
    for variant in [plain(4), plain(6), plain(8), plain(9), diagonal(6), JIGSAW] {
        for puzzle in puzzles(&generator(variant), 5) {
            let cells = puzzle.grid().cells();
            assert!(is_complete(&variant.houses(), puzzle.solution().cells()));
            assert!(extends(puzzle.solution(), puzzle.grid()) && puzzle.is_minimal());
            assert_eq!(variant.count(cells, 2), 1);
            for cell in (0..cells.len()).filter(|&cell| cells[cell] != 0) {
                let mut fewer = cells.to_vec();
                fewer[cell] = 0;
                assert_eq!(variant.count(&fewer, 2), 2, "{puzzle:?}");
            }
        }
    }
}

#[test]
fn symmetric_puzzles_are_symmetric_and_unique() {
    type Image = fn(usize, usize) -> (usize, usize);
    let cases: [(Symmetry, Image); 5] = [
        (Symmetry::Rotate180, |row, column| (8 - row, 8 - column)),
        (Symmetry::Rotate90, |row, column| (8 - column, row)),
        (Symmetry::Mirror, |row, column| (row, 8 - column)),
        (Symmetry::Flip, |row, column| (8 - row, column)),
        (Symmetry::Transpose, |row, column| (column, row)),
    ];
    for (symmetry, image) in cases {
        for puzzle in puzzles(&generator(plain(9)).symmetry(symmetry), 10) {
            let cells = puzzle.grid().cells();
            let is_blank = |(row, column): (usize, usize)| cells[row * 9 + column] == 0;
            assert!(
                (0..81)
                    .all(|cell| is_blank((cell / 9, cell % 9))
                        == is_blank(image(cell / 9, cell % 9)))
            );
            assert_eq!(plain(9).count(cells, 2), 1);
        }
    }
}

/// Whether a digit with one place in a house, or a cell with one digit, is always at hand.
fn singles_suffice(variant: Variant, puzzle: &Grid) -> bool {
    let (houses, mut cells) = (variant.houses(), puzzle.cells().to_vec());
    loop {
        let fits = |&(cell, digit): &(usize, u8)| {
            let mut peers = houses.iter().filter(|house| house.contains(&cell)).flatten();
            cells[cell] == 0 && peers.all(|&peer| cells[peer] != digit)
        };
        let digits = 1..=variant.side as u8;
        let all = (0..cells.len()).flat_map(|cell| digits.clone().map(move |digit| (cell, digit)));
        let moves: Vec<_> = all.filter(fits).collect();
        let is_single = |&&(cell, digit): &&(usize, u8)| {
            let places = |house: &Vec<usize>| {
                moves.iter().filter(|(c, d)| *d == digit && house.contains(c)).count()
            };
            moves.iter().filter(|(other, _)| *other == cell).count() == 1
                || houses.iter().any(|house| house.contains(&cell) && places(house) == 1)
        };
        match moves.iter().find(is_single) {
            Some(&(cell, digit)) => cells[cell] = digit,
            None => return !cells.contains(&0),
        }
    }
}

#[test]
fn each_difficulty_can_be_asked_for() {
    use Difficulty::{Easy, Expert, Hard, Medium};
    for (variant, difficulties) in
        [(plain(9), &[Easy, Medium, Hard, Expert][..]), (plain(12), &[Easy, Medium])]
    {
        for &difficulty in difficulties {
            for puzzle in puzzles(&generator(variant).difficulty(difficulty), 3) {
                assert_eq!(variant.rules().grade(puzzle.grid()).unwrap(), difficulty);
                assert_eq!(singles_suffice(variant, puzzle.grid()), difficulty == Easy);
                assert_eq!(puzzle.is_minimal(), variant.side == 9);
            }
        }
    }
}

#[test]
fn impossible_requests_end_with_an_error() {
    let results: Vec<_> =
        generator(plain(4)).difficulty(Difficulty::Expert).puzzles(3).unwrap().collect();
    assert!(matches!(results[..], [Err(SudokuError::NoPuzzleFound { .. })]));

    let hopeless = Variant { layout: Some("AAAB BBBA CCCC DDDD"), ..plain(4) };
    assert_eq!(hopeless.count(&[0; 16], 1), 0);
    let puzzle = generator(hopeless).puzzles(1).unwrap().next().unwrap();
    assert!(matches!(puzzle, Err(SudokuError::TooFewGrids { exist: 0, .. })));

    for (count, first) in [(1, Some(0)), (1, Some(10)), (u64::MAX, None)] {
        assert!(generator(plain(9)).grids(count, Method::Shuffle, first).is_err());
    }
}

#[test]
fn cancelling_ends_the_output() {
    let token = CancelToken::new();
    let generator = generator(plain(9)).cancel_with(token.clone());
    let grids = generator.grids(1_000_000_000, Method::Shuffle, None).unwrap();
    let puzzles = generator.puzzles(u64::MAX).unwrap();
    token.cancel();
    assert!(matches!(grids.last(), Some(Err(SudokuError::Cancelled))));
    assert!(matches!(puzzles.last(), Some(Err(SudokuError::Cancelled))));
}
