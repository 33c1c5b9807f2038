//! Box shapes, windows, regions and cages, against plain backtracking.

use crate::reference::with_cages;
use excover::ExactCover;
use excover::sudoku::{
    Cage, CageFile, Difficulty, Format, Generator, Grid, Method, Rule, Rules, Size, Sudoku,
    SudokuSolver, Symmetry, Writer,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::HashSet;

/// Sets of cells with different digits, each perhaps with a sum. It shares nothing with the crate.
#[derive(Clone)]
struct Oracle {
    side: usize,
    sets: Vec<(Vec<usize>, Option<u32>)>,
}

impl Oracle {
    fn new(height: usize, width: usize) -> Self {
        let side = height * width;
        let mut oracle = Self { side, sets: Vec::new() };
        for at in 0..side {
            oracle = oracle.block(at, 0, 1, side).block(0, at, side, 1);
            oracle = oracle.block(at / height * height, at % height * width, height, width);
        }
        oracle
    }

    fn block(mut self, top: usize, left: usize, height: usize, width: usize) -> Self {
        let cell = |at| (top + at / width) * self.side + left + at % width;
        self.sets.push(((0..height * width).map(cell).collect(), None));
        self
    }

    fn hyper() -> Self {
        Self::new(3, 3).block(1, 1, 3, 3).block(1, 5, 3, 3).block(5, 1, 3, 3).block(5, 5, 3, 3)
    }

    fn set(mut self, cells: &[(usize, usize)], sum: Option<u32>) -> Self {
        self.sets.push((cells.iter().map(|(r, c)| (r - 1) * self.side + c - 1).collect(), sum));
        self
    }

    fn cages(self, cages: &[Cage]) -> Self {
        cages.iter().fold(self, |oracle, cage| oracle.set(cage.cells(), Some(cage.sum())))
    }

    fn holds(&self, (set, sum): &(Vec<usize>, Option<u32>), cells: &[u8]) -> bool {
        let (mut seen, mut total, mut blanks) = (0u32, 0, 0);
        for &cell in set {
            match u32::from(cells[cell]) {
                0 => blanks += 1,
                digit if seen >> digit & 1 == 1 => return false,
                digit => (seen, total) = (seen | 1 << digit, total + digit),
            }
        }
        sum.is_none_or(|sum| (total + blanks..=total + blanks * self.side as u32).contains(&sum))
    }

    fn accepts(&self, grid: &Grid) -> bool {
        !grid.cells().contains(&0) && self.sets.iter().all(|set| self.holds(set, grid.cells()))
    }

    fn count(&self, cells: &[u8]) -> u64 {
        let sets_of = |cell| self.sets.iter().filter(|(set, _)| set.contains(&cell)).collect();
        let sets_of: Vec<Vec<_>> = (0..cells.len()).map(sets_of).collect();
        let is_legal = self.sets.iter().all(|set| self.holds(set, cells));
        if is_legal { self.search(&sets_of, &mut cells.to_vec()) } else { 0 }
    }

    fn search(&self, sets_of: &[Vec<&(Vec<usize>, Option<u32>)>], cells: &mut [u8]) -> u64 {
        let mut tightest: Option<(usize, Vec<u8>)> = None;
        for cell in 0..cells.len() {
            if cells[cell] != 0 || tightest.as_ref().is_some_and(|(_, digits)| digits.len() < 2) {
                continue;
            }
            let fits = |&digit: &u8| {
                cells[cell] = digit;
                sets_of[cell].iter().all(|set| self.holds(set, cells))
            };
            let digits: Vec<_> = (1..=self.side as u8).filter(fits).collect();
            cells[cell] = 0;
            if tightest.as_ref().is_none_or(|(_, fewest)| digits.len() < fewest.len()) {
                tightest = Some((cell, digits));
            }
        }
        let Some((cell, digits)) = tightest else { return 1 };
        let mut count = 0;
        for digit in digits {
            cells[cell] = digit;
            count += self.search(sets_of, cells);
        }
        cells[cell] = 0;
        count
    }
}

fn boxes(height: usize, width: usize) -> Rules {
    Rules::new(Size::with_boxes(height, width).unwrap())
}

fn grids(rules: &Rules, count: u64, method: Method) -> Vec<Grid> {
    let grids = Generator::new(rules.clone()).seed(1).grids(count, method, None).unwrap();
    grids.map(Result::unwrap).collect()
}

fn cages(text: &str) -> Vec<Cage> {
    CageFile::read(text.as_bytes()).unwrap().cages().to_vec()
}

#[test]
fn tall_boxes_have_the_published_number_of_grids() {
    let puzzle = format!("{:.<36}", "123456").parse().unwrap();
    assert_eq!(Sudoku::new(&boxes(3, 2), &puzzle).unwrap().count().unwrap(), 28_200_960 / 720);
}

#[test]
fn every_box_shape_and_windows_give_valid_grids() {
    let shapes = [(3, 2), (4, 2), (2, 5), (5, 2), (6, 2), (2, 7), (3, 5), (2, 8)];
    let mut variants = shapes.map(|(h, w)| (boxes(h, w), Oracle::new(h, w))).to_vec();
    variants.push((Rules::default().with([Rule::Windows]).unwrap(), Oracle::hyper()));
    variants
        .push((boxes(2, 2).with([Rule::Windows]).unwrap(), Oracle::new(2, 2).block(1, 1, 2, 2)));
    for (rules, oracle) in variants {
        for method in [Method::Shuffle, Method::Search] {
            let grids: HashSet<_> = grids(&rules, 20, method).into_iter().collect();
            assert!(grids.len() == 20 && grids.iter().all(|grid| oracle.accepts(grid)));
        }
    }
}

#[test]
fn counts_with_regions_and_cages_match_backtracking() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut kinds = [0; 3];
    let hyper = (Rules::default().with([Rule::Windows]).unwrap(), Oracle::hyper());
    let small = [(2, 2), (2, 3), (3, 2)].map(|(h, w)| (boxes(h, w), Oracle::new(h, w)));
    for (plain, plain_oracle) in small.into_iter().chain([hyper]) {
        let side = plain.size().side();
        for grid in grids(&plain, 30, Method::Shuffle) {
            let (mut rules, mut oracle) = (plain.clone(), plain_oracle.clone());
            let digit =
                |&(row, column): &(usize, usize)| grid.cells()[(row - 1) * side + column - 1];
            let mut cells: Vec<_> =
                (0..side * side).map(|at| (at / side + 1, at % side + 1)).collect();
            // Runs along the rows make cages that lie within houses, and so imply further sums.
            let mut drawn = Vec::new();
            for run in cells.chunks(rng.random_range(2..=3)) {
                let sum = run.iter().map(|cell| u32::from(digit(cell))).sum::<u32>();
                if rng.random_bool(0.4) {
                    drawn.push(Cage::new(sum + u32::from(rng.random_bool(0.02)), run.to_vec()));
                }
            }
            cells.shuffle(&mut rng);
            cells.sort_by_key(digit);
            cells.dedup_by_key(|cell| digit(cell));
            cells.truncate(rng.random_range(2..=side + 1));
            (rules, oracle) = (rules.region(cells.clone()).unwrap(), oracle.set(&cells, None));
            oracle = oracle.cages(&drawn);
            let mut givens = grid.cells().to_vec();
            givens.iter_mut().filter(|_| rng.random_bool(0.83)).for_each(|cell| *cell = 0);
            let (puzzle, count) = (Grid::from_cells(&givens).unwrap(), oracle.count(&givens));
            kinds[count.min(2) as usize] += 1;
            let Ok(rules) = rules.cages(drawn) else {
                assert_eq!(count, 0);
                continue;
            };
            assert_eq!(Sudoku::new(&rules, &puzzle).unwrap().count().unwrap(), count);
            assert!(count == 1 || rules.grade(&puzzle).unwrap() == Difficulty::Expert);
            let mut solver = SudokuSolver::new(rules).unwrap();
            assert_eq!(solver.pose(&puzzle).unwrap().count_up_to(2).unwrap() == 2, count > 1);
            assert!(count == 0 || solver.contradiction(&puzzle).is_none());
            let all: HashSet<_> = solver.solutions(&puzzle).unwrap().map(Result::unwrap).collect();
            assert!(all.len() as u64 == count && all.iter().all(|grid| oracle.accepts(grid)));
        }
    }
    assert!(kinds.iter().all(|&count| count > 10), "{kinds:?}");
}

#[test]
fn generated_killers_are_covered_by_cages_and_have_one_solution() {
    for (height, width, count) in [(2, 2, 10), (3, 2, 10), (3, 3, 2)] {
        let generator = Generator::new(boxes(height, width)).seed(1).killer();
        let easy = generator.clone().difficulty(Difficulty::Easy);
        // The oracle is too slow for a 9x9 without givens.
        let generator = if height * width == 9 { generator.givens(14..=16) } else { generator };
        for puzzle in generator.puzzles(count).unwrap().chain(easy.puzzles(1).unwrap()) {
            let puzzle = puzzle.unwrap();
            let (grid, side) = (puzzle.grid(), height * width);
            let caged: HashSet<_> = grid.cages().iter().flat_map(Cage::cells).collect();
            assert_eq!(caged.len(), side * side);
            let oracle = Oracle::new(height, width).cages(grid.cages());
            assert!(oracle.accepts(puzzle.solution()));
            assert_eq!(oracle.count(grid.cells()), 1, "{grid}");
            assert_eq!(Rules::of(grid).unwrap().grade(grid).unwrap(), puzzle.difficulty());
        }
    }
}

#[test]
fn given_cages_bound_the_grids_and_puzzles() {
    let cages = cages("3=r1c1+r1c2 9=r2c2+r3c2+r3c3");
    let (rules, oracle) =
        (boxes(2, 2).cages(cages.clone()).unwrap(), Oracle::new(2, 2).cages(&cages));
    let exist = oracle.count(&[0; 16]);
    let all: HashSet<_> = grids(&rules, exist, Method::Shuffle).into_iter().collect();
    assert!(all.len() as u64 == exist && all.iter().all(|grid| oracle.accepts(grid)));
    let generator = Generator::new(rules).seed(1);
    let error = generator.grids(exist + 1, Method::Search, None).err().unwrap();
    assert_eq!(error.to_string(), format!("only {exist} such grids exist"));
    for puzzle in generator.puzzles(10).unwrap() {
        assert_eq!(oracle.count(puzzle.unwrap().grid().cells()), 1);
    }
}

#[test]
fn puzzles_have_the_givens_that_were_asked_for() {
    let plain = Generator::new(Rules::default()).seed(1);
    let hyper = Generator::new(Rules::default().with([Rule::Windows]).unwrap()).seed(1);
    for (generator, oracle, givens, difficulty) in [
        (plain.clone(), Oracle::new(3, 3), 36..=40, Difficulty::Easy),
        (plain.clone(), Oracle::new(3, 3), 81..=100, Difficulty::Easy),
        (plain.clone(), Oracle::new(3, 3), 34..=34, Difficulty::Hard),
        (plain.clone(), Oracle::new(3, 3), 0..=22, Difficulty::Expert),
        (plain.symmetry(Symmetry::Rotate90), Oracle::new(3, 3), 33..=35, Difficulty::Medium),
        (hyper, Oracle::hyper(), 24..=26, Difficulty::Easy),
    ] {
        for puzzle in generator.givens(givens.clone()).difficulty(difficulty).puzzles(2).unwrap() {
            let puzzle = puzzle.unwrap();
            assert!(givens.contains(&puzzle.grid().givens()), "{}", puzzle.grid());
            assert_eq!((puzzle.difficulty(), oracle.count(puzzle.grid().cells())), (difficulty, 1));
        }
    }
}

#[test]
fn impossible_numbers_of_givens_are_refused() {
    let refusal = |generator: Generator, givens| {
        let first = generator.givens(givens).puzzles(1).and_then(|mut all| all.next().unwrap());
        first.unwrap_err().to_string()
    };
    let plain = || Generator::new(Rules::default()).seed(1);
    assert_eq!(refusal(plain(), 0..=16), "a 9x9 puzzle with one solution has at least 17 givens");
    assert_eq!(refusal(plain(), 82..=90), "a 9x9 puzzle has at most 81 givens");
    let error = refusal(plain().symmetry(Symmetry::Rotate90), 30..=31);
    assert_eq!(error, "no 9x9 puzzle with this symmetry has 30 to 31 givens");
    let error = refusal(plain().difficulty(Difficulty::Expert), 78..=80);
    assert!(error.contains("no expert puzzle had 78 to 80 givens"), "{error}");
}

#[test]
fn impossible_rules_are_named() {
    for (text, error) in [
        ("3=r1c1+r1c2 5=r1c2+r1c3", "cage 5=r1c2+r1c3 overlaps cage 3=r1c1+r1c2 in r1c2"),
        ("8=r1c1+r1c2", "cage 8=r1c1+r1c2 is impossible: its sum must be from 3 to 7"),
        ("3=r1c1+r1c5", "cage 3=r1c1+r1c5 has r1c5, which a 4x4 grid lacks"),
        ("3=r1c1+r1c1", "cage 3=r1c1+r1c1 has r1c1 twice"),
        ("3=r1c1+r1c2 6=r1c3+r1c4", "the cages within row 1 add up to 9, not 10"),
        (
            "aabb\nabbc\nddec\ndeec\na=6 b=10 c=7 d=7 e=9",
            "the cages cover the grid and add up to 39, not 40",
        ),
    ] {
        assert_eq!(boxes(2, 2).cages(cages(text)).unwrap_err().to_string(), error);
    }
    assert!(boxes(2, 3).with([Rule::Windows]).unwrap_err().to_string().contains("square boxes"));
    assert!(Rules::default().region([(0, 1)]).is_err() && Size::with_boxes(1, 3).is_err());

    let reason = |rules: Rules, puzzle: &str| {
        let solver = SudokuSolver::new(rules).unwrap();
        solver.contradiction(&format!("{puzzle:.<16}").parse().unwrap()).unwrap()
    };
    let caged = |text| boxes(2, 2).cages(cages(text)).unwrap();
    assert_eq!(
        reason(caged("3=r1c1+r1c2"), "4"),
        "the givens in cage 3=r1c1+r1c2 rule out its sum"
    );
    assert!(
        reason(caged("3=r1c1+r3c3 3=r1c2+r3c4 3=r1c3+r3c1"), "")
            .starts_with("the rules contradict each other")
    );
}

#[test]
fn a_puzzle_is_not_solved_without_its_own_rules() {
    let killer: Grid = "................ 3=r1c1+r1c2".parse().unwrap();
    let error = SudokuSolver::new(boxes(2, 2)).unwrap().solve(&killer).unwrap_err();
    assert_eq!(error.to_string(), "the rules lack the puzzle's cage 3=r1c1+r1c2");
    let tall = Grid::empty(Size::with_boxes(3, 2).unwrap());
    let error = SudokuSolver::new(boxes(2, 3)).unwrap().solve(&tall).unwrap_err();
    assert_eq!(error.to_string(), "the puzzle has 3x2 boxes, but the rules 2x3");
}

#[test]
fn a_sheet_shows_windows_and_cages() {
    let rules =
        Rules::default().with([Rule::Windows]).unwrap().cages(cages("17=r1c1+r1c2")).unwrap();
    let mut writer = Writer::new(Vec::new(), Format::Svg);
    let puzzle = with_cages(Grid::empty(rules.size()), cages("23=r9c7+r9c8+r8c8"));
    writer.grid(&rules, &puzzle).unwrap();
    let sheet = String::from_utf8(writer.finish().unwrap()).unwrap();
    assert_eq!(sheet.matches("h10v10h-10z").count(), 36);
    assert!(sheet.contains(">17<") && sheet.contains(">23<"));
    let outline = sheet.lines().find(|line| line.contains("dasharray")).unwrap();
    assert_eq!(outline.matches('L').count(), 6 + 8);
}
