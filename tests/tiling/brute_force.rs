//! Random small puzzles against a naive search that shares no code with the library.

use excover::ExactCover;
use excover::tiling::{Piece, Puzzle, Rules, Shape, Tiling, TilingError};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

type Point = [i32; 3];
type Cells = BTreeSet<Point>;
/// A tiling is a set of regions, since a region's shape says which piece it is.
type Regions = BTreeSet<Cells>;
type Matrix = [Point; 3];

const MAX_TILINGS: usize = 1500;

/// Every product of the generators, each of which is given by the images of the axes.
fn generated(generators: &[Matrix]) -> Vec<Matrix> {
    let mut group = vec![[[1, 0, 0], [0, 1, 0], [0, 0, 1]]];
    for index in 0.. {
        let Some(&known) = group.get(index) else { break };
        for generator in generators {
            let product = known.map(|axis| apply(generator, axis));
            if !group.contains(&product) {
                group.push(product);
            }
        }
    }
    group
}

const TURN: Matrix = [[1, 0, 0], [0, 0, 1], [0, -1, 0]];
const TIP: Matrix = [[0, 1, 0], [-1, 0, 0], [0, 0, 1]];
const MIRROR: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, -1]];

fn apply(matrix: &Matrix, point: Point) -> Point {
    [0, 1, 2].map(|to| (0..3).map(|from| matrix[from][to] * point[from]).sum())
}

/// Applies `matrix`, and then the shift that takes the first of `anchor`'s images to `target`.
fn moved(cells: &Cells, matrix: &Matrix, anchor: &Cells, target: Point) -> Cells {
    let first = anchor.iter().map(|&cell| apply(matrix, cell)).min().unwrap();
    let shift = |point: Point| [0, 1, 2].map(|axis| point[axis] - first[axis] + target[axis]);
    cells.iter().map(|&cell| shift(apply(matrix, cell))).collect()
}

fn points(cells: impl Iterator<Item = [usize; 3]>) -> Cells {
    cells.map(|cell| cell.map(|coordinate| coordinate as i32)).collect()
}

fn regions(tiling: &Tiling) -> Regions {
    tiling.pieces().iter().map(|piece| points(piece.cells())).collect()
}

#[derive(Debug)]
struct Case {
    board: Shape,
    pieces: Vec<Piece>,
    flip: bool,
    gaps: bool,
}

struct Stock {
    orientations: BTreeSet<Cells>,
    min: usize,
    max: usize,
    used: usize,
}

impl Case {
    /// `None` if there are too many.
    fn tilings(&self) -> Option<BTreeSet<Regions>> {
        let board = points(self.board.cells());
        let flat = board.iter().all(|cell| cell[0] == 0);
        let motions = generated(if flat && !self.flip { &[TURN] } else { &[TURN, TIP] });
        let mut ranges = BTreeMap::<BTreeSet<Cells>, (usize, usize)>::new();
        for piece in &self.pieces {
            let cells = points(piece.shape().cells());
            let orientations = motions.iter().map(|m| moved(&cells, m, &cells, [0; 3])).collect();
            let (min, max) = ranges.entry(orientations).or_default();
            *min += piece.copies().min();
            *max = max.saturating_add(piece.copies().max());
        }
        let stock = ranges.into_iter().map(|(orientations, (min, max))| Stock {
            orientations,
            min,
            max,
            used: 0,
        });
        let mut found = BTreeSet::new();
        self.search(
            board,
            &mut stock.collect::<Vec<_>>(),
            &mut Regions::new(),
            &mut found,
            &mut 20_000,
        )?;
        Some(found)
    }

    fn search(
        &self,
        mut free: Cells,
        stock: &mut [Stock],
        placed: &mut Regions,
        found: &mut BTreeSet<Regions>,
        steps_left: &mut usize,
    ) -> Option<()> {
        *steps_left = steps_left.checked_sub(1)?;
        let Some(&first) = free.first() else {
            if stock.iter().all(|stock| stock.used >= stock.min) {
                found.insert(placed.clone());
            }
            return (found.len() <= MAX_TILINGS).then_some(());
        };
        for index in 0..stock.len() {
            let shifted = |cells: &Cells| -> Option<Cells> {
                let shifted =
                    cells.iter().map(|cell| [0, 1, 2].map(|axis| cell[axis] + first[axis]));
                shifted.clone().all(|cell| free.contains(&cell)).then(|| shifted.collect())
            };
            let available =
                stock[index].orientations.iter().filter(|_| stock[index].used < stock[index].max);
            for region in available.filter_map(shifted).collect::<Vec<_>>() {
                stock[index].used += 1;
                placed.insert(region.clone());
                self.search(&free - &region, stock, placed, found, steps_left)?;
                placed.remove(&region);
                stock[index].used -= 1;
            }
        }
        free.remove(&first);
        if self.gaps { self.search(free, stock, placed, found, steps_left) } else { Some(()) }
    }

    /// Maps a tiling to the least of its images, be that a tiling or not.
    fn classifier(&self) -> impl Fn(&Regions) -> Regions {
        let board = points(self.board.cells());
        let first = *board.first().unwrap();
        let mut symmetries = generated(&[TURN, TIP, MIRROR]);
        symmetries.retain(|matrix| moved(&board, matrix, &board, first) == board);
        let cell_map = |matrix: &Matrix| -> BTreeMap<Point, Point> {
            let image = |cell| moved(&[cell].into(), matrix, &board, first).pop_first().unwrap();
            board.iter().map(|&cell| (cell, image(cell))).collect()
        };
        let maps: BTreeSet<_> = symmetries.iter().map(cell_map).collect();
        move |tiling| {
            let image = |map: &BTreeMap<Point, Point>| -> Regions {
                tiling.iter().map(|region| region.iter().map(|cell| map[cell]).collect()).collect()
            };
            maps.iter().map(image).min().unwrap()
        }
    }

    /// Returns whether some class is smaller than another, as when a tiling is itself symmetric.
    fn check(&self, expected: &BTreeSet<Regions>) -> bool {
        let rules = Rules::default().flip(self.flip).gaps(self.gaps);
        let puzzle = match Puzzle::new(&self.board, &self.pieces, rules) {
            Err(TilingError::AreaMismatch { .. }) if expected.is_empty() => return false,
            puzzle => puzzle.unwrap(),
        };
        let mut all: Vec<_> = puzzle.solutions().unwrap().map(|tiling| regions(&tiling)).collect();
        all.sort();
        assert!(all.iter().eq(expected), "all tilings of {self:?}");

        let class_of = self.classifier();
        let mut classes = BTreeMap::<_, usize>::new();
        expected.iter().for_each(|tiling| *classes.entry(class_of(tiling)).or_default() += 1);
        assert_eq!(puzzle.count_distinct().unwrap(), classes.len() as u64, "{self:?}");
        let (total, settings) = ((expected.len() as u64).into(), Default::default());
        let from_total = puzzle.count_distinct_among(&total, &settings);
        assert_eq!(from_total.unwrap(), classes.len() as u64, "{self:?}");

        let mut listed = Vec::new();
        let visited = puzzle.list(true, u64::MAX, &Default::default(), |tiling| {
            listed.push(class_of(&regions(&tiling)));
            std::ops::ControlFlow::Continue(())
        });
        visited.unwrap();
        listed.sort();
        assert!(listed.iter().eq(classes.keys()), "distinct tilings of {self:?}");
        classes.values().min() != classes.values().max()
    }
}

const FLAT_BOARDS: &[&str] = &[
    "######",
    "## ##",
    "#### ####",
    "### ### ###",
    "#### #### ####",
    "#### #### #### ####",
    "### #.# ###",
    ".##. #### #### .##.",
    "###. #### .###",
    ".#.. .### ###. ..#.",
    "### ### ##.",
    "..#.. .###. ##### .###. ..#..",
    "##### ##### #####",
    "##.## ##.##",
    "###### ######",
];
const SOLID_BOARDS: &[&str] = &[
    "## ## + ## ##",
    "### ### + ### ###",
    "#### #### + #### ####",
    "## ## + ## #.",
    "... .#. ... + .#. ### .#. + ... .#. ...",
    "### #.# ### + ### #.# ###",
    "### ##. #.. + ##. #.. ... + #.. ... ...",
];
/// Mirror images follow each other.
const FLAT_PIECES: &[&str] = &[
    "#", "##", "###", "## #.", "## ##", "### .#.", "### #..", "### ..#", ".## ##.", "##. .##",
    "#.#",
];
const SOLID_PIECES: &[&str] =
    &["#", "##", "## #.", "## ##", "### #..", "## #. + #. ..", "## #. + .# ..", "## #. + .. #."];

fn random_case(random: &mut ChaCha8Rng) -> Case {
    let shape = |drawing: &str| drawing.replace(' ', "\n").parse::<Shape>().unwrap();
    let (boards, shapes) = if random.random_bool(0.6) {
        (FLAT_BOARDS, FLAT_PIECES)
    } else {
        (SOLID_BOARDS, SOLID_PIECES)
    };
    let board = shape(boards.choose(random).unwrap());
    let ranges = [1..=1, 1..=1, 2..=2, 0..=1, 1..=3, 0..=4, 0..=usize::MAX, 1..=usize::MAX, 0..=0];
    let mut pieces = Vec::new();
    for _ in 0..random.random_range(1..=3) {
        let (index, copies) =
            (random.random_range(0..shapes.len()), ranges.choose(random).unwrap());
        for drawing in shapes[index..].iter().take(random.random_range(1..=2)) {
            let copies =
                if random.random_bool(0.7) { copies } else { ranges.choose(random).unwrap() };
            pieces.push(Piece::new("same name", shape(drawing)).with_copies(copies.clone()));
        }
    }
    let gaps = random.random_bool(0.3);
    // Exact copies seldom fill a board by chance, so top them up.
    let area: usize = pieces.iter().map(|p| p.copies().min() * p.shape().cells().len()).sum();
    if !gaps && random.random_bool(0.5) {
        let rest = board.cells().len().saturating_sub(area);
        pieces.push(Piece::new("D", shape("##")).with_copies(rest / 2));
        pieces.push(Piece::new("M", shape("#")).with_copies(rest % 2));
    }
    Case { board, pieces, flip: random.random_bool(0.5), gaps }
}

#[test]
fn tilings_and_their_classes_match_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let mut with_uneven_classes = 0;
    for _ in 0..500 {
        let case = random_case(&mut random);
        if let Some(expected) = case.tilings() {
            with_uneven_classes += usize::from(case.check(&expected));
        }
    }
    assert!(with_uneven_classes > 100, "only {with_uneven_classes} cases were hard");
}
