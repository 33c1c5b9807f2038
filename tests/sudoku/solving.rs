//! Solving and counting, against plain backtracking.

use crate::reference::{JIGSAW, diagonal, extends, is_complete, plain, sample};
use excover::sudoku::{Difficulty, Generator, Grid, Method, Rules, Size, Sudoku, SudokuSolver};
use excover::{Engine, ExactCover};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn counts_and_solutions_match_backtracking() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut kinds = [0; 3];
    for variant in [plain(4), plain(6), plain(8), plain(9), diagonal(4), diagonal(9), JIGSAW] {
        let rules = variant.rules();
        let solver = SudokuSolver::new(rules.clone()).unwrap();
        let on = |&engine: &Engine| solver.clone().configure(|solver| solver.engine(engine));
        let mut solvers: Vec<_> = Engine::CONCRETE.iter().map(on).collect();
        for grid in Generator::new(rules.clone()).seed(1).grids(30, Method::Shuffle, None).unwrap()
        {
            let mut cells = grid.unwrap().cells().to_vec();
            cells.iter_mut().filter(|_| rng.random_bool(0.58)).for_each(|cell| *cell = 0);
            if rng.random_bool(0.3) {
                cells[rng.random_range(0..variant.side.pow(2))] = 1;
            }
            let (puzzle, count) =
                (Grid::from_cells(&cells).unwrap(), variant.count(&cells, u64::MAX));
            kinds[count.min(2) as usize] += 1;
            assert_eq!(Sudoku::new(&rules, &puzzle).unwrap().count().unwrap(), count, "{puzzle}");
            assert!(count == 0 || rules.clash(&puzzle).is_none());
            assert!(count == 1 || rules.grade(&puzzle).unwrap() == Difficulty::Expert, "{puzzle}");
            for solver in &mut solvers {
                assert_eq!(solver.pose(&puzzle).unwrap().count().unwrap(), count, "{puzzle}");
                assert_eq!(solver.is_proper(&puzzle).unwrap(), count == 1);
                let is_right = |grid: Grid| {
                    is_complete(&variant.houses(), grid.cells()) && extends(&grid, &puzzle)
                };
                assert_eq!(
                    solver.solve(&puzzle).unwrap().map(is_right),
                    (count > 0).then_some(true)
                );
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 10), "{kinds:?}");
}

#[test]
fn the_small_sizes_have_their_known_numbers_of_grids() {
    let count =
        |puzzle: &Grid| Sudoku::new(&Rules::new(puzzle.size()), puzzle).unwrap().count().unwrap();
    assert_eq!(count(&Grid::empty(Size::new(4).unwrap())), 288);
    assert_eq!(count(&format!("123456{}", ".".repeat(30)).parse().unwrap()), 28_200_960 / 720);
}

#[test]
fn large_puzzles_are_solved() {
    for side in [12, 16, 25] {
        let puzzle = sample(side, 1);
        let solution =
            SudokuSolver::new(plain(side).rules()).unwrap().solve(&puzzle).unwrap().unwrap();
        assert!(
            is_complete(&plain(side).houses(), solution.cells()) && extends(&solution, &puzzle)
        );
    }
}

#[test]
fn grades_hold_and_survive_transposing() {
    for (difficulty, text) in [
        (
            Difficulty::Easy,
            "8..2..7.......8..6.3...64....35......8..196.4.5..7.1..274..3.............9..6...5",
        ),
        (
            Difficulty::Easy,
            ".9....5.3.....5...6..2...14.......2..5.7.4..6.6.1..3.....4.68.2...8...3.1.....9..",
        ),
        (
            Difficulty::Easy,
            ".6....1..523..7.6.1....92...8..3.9..2...8.53.....2.........2.7...41....8...8.6...",
        ),
        (
            Difficulty::Medium,
            "..3..4..2....8..4..2...9...2.64.......7..8.3...1..72.9.58...7......5...6.3.......",
        ),
        (
            Difficulty::Medium,
            "83.........68.........63.9..932....4.1.....8.5..4.9.6...5.2........86..2.7.3..5..",
        ),
        (
            Difficulty::Medium,
            ".........5.8.....76298....5...52..76.97.8....3..1.................648.2..3....651",
        ),
        (
            Difficulty::Hard,
            "..572.....9..85...247........1....96......3.8...6..2...1.46..2.4...1.5.....9.36..",
        ),
        (
            Difficulty::Hard,
            ".6.7.2.3..8.....1.3....45.......6..1...915.....42...9......1.78.2.......19.3..4..",
        ),
        (
            Difficulty::Hard,
            ".9.1.6.........8.3..2.4.1..5.7.....21..52..7.8.....4.9...37..........9....8....4.",
        ),
        (
            Difficulty::Expert,
            "7...1.92..23....1..4..5.....7.4.83..93.........8..7.......6.......2..1..3..8.9..4",
        ),
        (
            Difficulty::Expert,
            "5....1.2...........23...6.9.8.6...471.7..5...2.4.8.1....2.4...8.1..6.4......9....",
        ),
        (
            Difficulty::Expert,
            "7......6....9.....3.4.8...........5...56...7...6.432....2...41..8..2..9.9..4..6..",
        ),
    ] {
        let puzzle: Grid = text.parse().unwrap();
        let transposed: Vec<_> =
            (0..81).map(|cell| puzzle.cells()[cell % 9 * 9 + cell / 9]).collect();
        for puzzle in [puzzle, Grid::from_cells(&transposed).unwrap()] {
            assert_eq!(Rules::default().grade(&puzzle).unwrap(), difficulty, "{puzzle}");
        }
    }
}

#[test]
fn pencil_marks_bind_only_their_own_puzzle() {
    let marks = |first: &str| format!("{first}{}", "123456789".repeat(80)).parse::<Grid>();
    let mut solver = SudokuSolver::new(Rules::default()).unwrap();
    let mut first_digit = |puzzle: Grid| solver.solve(&puzzle).unwrap().map(|grid| grid.cells()[0]);
    assert!(matches!(first_digit(marks("....5.7..").unwrap()), Some(5 | 7)));
    assert_eq!(first_digit(marks(".........").unwrap()), None);
    assert_eq!(first_digit(format!("3{}", ".".repeat(80)).parse().unwrap()), Some(3));
    let error = marks("2........").unwrap_err().to_string();
    assert_eq!(error, "line 1: pencil mark 1 is '2'; it must be 1 or a blank");
}

#[test]
fn a_clash_names_its_digit_and_house() {
    for (variant, second, house) in [
        (plain(6), 5, "row 1 (r1c1 and r1c6)"),
        (plain(6), 30, "column 1 (r1c1 and r6c1)"),
        (plain(6), 8, "box 1 (r1c1 and r2c3)"),
        (JIGSAW, 8, "region 1 (r1c1 and r2c3)"),
        (diagonal(6), 35, "diagonal 1 (r1c1 and r6c6)"),
    ] {
        let mut cells = [0; 36];
        (cells[0], cells[second]) = (4, 4);
        let clash = variant.rules().clash(&Grid::from_cells(&cells).unwrap()).unwrap();
        assert_eq!(clash.to_string(), format!("digit 4 appears twice in {house}"));
    }
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads() {
    let puzzles: Vec<_> = (0..200).map(|salt| sample(9, salt)).collect();
    let mut solver = SudokuSolver::new(Rules::default()).unwrap();
    let expected: Vec<_> = puzzles.iter().map(|puzzle| solver.solve(puzzle).unwrap()).collect();
    for threads in [0, 1, 3, usize::MAX] {
        assert_eq!(solver.batch(&puzzles, threads, |solver, p| solver.solve(p).unwrap()), expected);
    }
}

#[test]
fn mistakes_are_errors() {
    let error = SudokuSolver::new(Rules::default()).unwrap().solve(&sample(4, 1)).unwrap_err();
    assert_eq!(error.to_string(), "the puzzle is 4x4, but the rules are for 9x9");
    assert_eq!(Grid::from_cells(&[5; 16]).unwrap_err().to_string(), "a 4x4 grid has no digit 5");
    let error = Rules::jigsaw("AAAA ABBB CCCC DDDD".as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "region 'A' has 5 cells instead of 4");
    assert!(Rules::jigsaw(std::io::repeat(b'A')).is_err());
}
