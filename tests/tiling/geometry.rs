//! Random puzzles on every grid, against a search that turns polygons by angles and shares no code
//! with the library.

use excover::ExactCover;
use excover::tiling::{Board, Grid, Piece, Puzzle, Rules, Settings, Shape, Tiling};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

type Polygon = Vec<[f64; 2]>;
/// Cells of the board, by their position in it.
type Region = BTreeSet<usize>;
type Regions = BTreeSet<Region>;

fn polygon(grid: Grid, [_, row, column]: [usize; 3]) -> Polygon {
    let (x, y, root) = (column as f64, row as f64, 3f64.sqrt());
    let (corners, radius, start, centre) = match grid {
        Grid::Square => (4, 0.5f64.sqrt(), 45.0, [x + 0.5, y + 0.5]),
        Grid::Hex => (6, 1.0, 30.0, [(x + 1.0) * root / 2.0, 1.5 * y + 1.0]),
        _ if (row + column) % 2 == 0 => {
            (3, 1.0 / root, 30.0, [(x + 1.0) / 2.0, (3.0 * y + 2.0) * root / 6.0])
        }
        _ => (3, 1.0 / root, 90.0, [(x + 1.0) / 2.0, (3.0 * y + 1.0) * root / 6.0]),
    };
    let angles = (0..corners).map(|n| start * PI / 180.0 + 2.0 * PI * n as f64 / corners as f64);
    angles.map(|a| [centre[0] + radius * a.cos(), centre[1] + radius * a.sin()]).collect()
}

fn key(polygon: &Polygon) -> BTreeSet<[i64; 2]> {
    polygon
        .iter()
        .map(|corner| corner.map(|value| (value * 100.0 + 0.123).floor() as i64))
        .collect()
}

#[derive(Debug)]
struct Case {
    board: Shape,
    pieces: Vec<Piece>,
    rotate: bool,
    flip: bool,
    gaps: bool,
}

impl Case {
    /// Every way to lay a shape on the board, as the board's cell under each of its own.
    fn layings(&self, shape: &Shape, rotate: bool, flip: bool) -> BTreeSet<Vec<usize>> {
        let polygons =
            |shape: &Shape| -> Vec<_> { shape.cells().map(|c| polygon(shape.grid(), c)).collect() };
        let board = polygons(&self.board);
        let cells: BTreeMap<_, _> = board.iter().map(key).zip(0..).collect();
        let mut layings = BTreeSet::new();
        for (turn, mirror) in (0..12).flat_map(|turn| [(turn, 1.0), (turn, -1.0)]) {
            if (turn > 0 && !rotate) || (mirror < 0.0 && !(rotate && flip)) {
                continue;
            }
            let (sin, cos) = (turn as f64 * PI / 6.0).sin_cos();
            let turn = |[x, y]: [f64; 2]| [mirror * (x * cos - y * sin), x * sin + y * cos];
            let own = polygons(shape);
            for target in board.iter().flatten() {
                let slide =
                    |corner| [0, 1].map(|a| turn(corner)[a] - turn(own[0][0])[a] + target[a]);
                let under = |cell: &Polygon| {
                    cells.get(&key(&cell.iter().copied().map(slide).collect())).copied()
                };
                layings.extend(own.iter().map(under).collect::<Option<Vec<_>>>());
            }
        }
        layings
    }

    /// All packings, or `None` if there are too many.
    fn packings(&self) -> Option<BTreeSet<Regions>> {
        let mut kinds = BTreeMap::<Regions, (usize, usize)>::new();
        for piece in &self.pieces {
            let layings = self.layings(piece.shape(), self.rotate, self.flip);
            let range =
                kinds.entry(layings.into_iter().map(Region::from_iter).collect()).or_default();
            *range = (range.0 + piece.copies().min(), range.1.saturating_add(piece.copies().max()));
        }
        let mut packings = vec![Regions::new()];
        for region in kinds.keys().flatten() {
            let apart = packings.iter().filter(|p| p.iter().all(|other| other.is_disjoint(region)));
            packings.extend(apart.map(|p| p | &[region.clone()].into()).collect::<Vec<_>>());
            (packings.len() < 3000).then_some(())?;
        }
        let has_right_copies = |packing: &Regions| {
            kinds.iter().all(|(own, &(min, max))| (min..=max).contains(&(own & packing).len()))
        };
        Some(packings.into_iter().filter(has_right_copies).collect())
    }

    fn regions(&self, tiling: &Tiling) -> Regions {
        let position = |cell| {
            self.board
                .cells()
                .position(|other| other == cell)
                .unwrap_or_else(|| panic!("{cell:?} of\n{tiling}\n{self:?}"))
        };
        tiling.pieces().iter().map(|piece| piece.cells().map(position).collect()).collect()
    }

    fn gaps_in(&self, packing: &Regions) -> usize {
        self.board.cells().len() - packing.iter().flatten().count()
    }

    fn rules(&self) -> Rules {
        Rules::default().rotate(self.rotate).flip(self.flip).gaps(self.gaps)
    }

    /// Checks the tilings and their classes under the symmetries that keep `start`.
    fn check(&self, puzzle: &Puzzle, start: &Regions, expected: &BTreeSet<&Regions>) {
        let mut all: Vec<_> = puzzle.solutions().unwrap().map(|t| self.regions(&t)).collect();
        all.sort();
        assert!(all.iter().eq(expected.iter().copied()), "all tilings of {self:?} from {start:?}");

        let image = |map: &Vec<usize>, tiling: &Regions| -> Regions {
            tiling.iter().map(|region| region.iter().map(|&cell| map[cell]).collect()).collect()
        };
        let mut maps = self.layings(&self.board, true, true);
        maps.retain(|map| image(map, start) == *start);
        let class = |tiling: &Regions| maps.iter().map(|map| image(map, tiling)).min().unwrap();
        let classes: BTreeSet<_> = all.iter().map(class).collect();
        assert_eq!(
            puzzle.count_distinct().unwrap(),
            classes.len() as u64,
            "{self:?} from {start:?}"
        );
        let mut listed = Vec::new();
        let visited = puzzle.list(true, u64::MAX, &Default::default(), |tiling| {
            listed.push(class(&self.regions(&tiling)));
            std::ops::ControlFlow::Continue(())
        });
        visited.unwrap();
        listed.sort();
        assert!(listed.iter().eq(&classes), "distinct tilings of {self:?}");
    }

    /// A challenge's picture reads back as a board with one completion, and needs each piece.
    fn check_challenge(&self, puzzle: &Puzzle, seed: u64, tilings: &BTreeSet<&Regions>) {
        let challenge = puzzle.challenge(seed, &Settings::default()).unwrap().unwrap();
        let (start, solution) =
            (self.regions(challenge.start()), self.regions(challenge.solution()));
        let completions = |start: &Regions| -> BTreeSet<_> {
            tilings.iter().copied().filter(|tiling| tiling.is_superset(start)).collect()
        };
        assert_eq!(completions(&start), [&solution].into(), "{self:?}");
        for piece in &start {
            assert!(completions(&(&start - &[piece.clone()].into())).len() > 1, "{self:?}");
        }
        for picture in [challenge.start(), challenge.solution()] {
            let board = Board::read(picture.to_string().as_bytes(), self.board.grid()).unwrap();
            let started = Puzzle::on(&board, &self.pieces, self.rules()).unwrap();
            assert_eq!(
                self.regions(&started.start()),
                self.regions(picture),
                "{picture}\n{self:?}"
            );
            self.check(&started, &self.regions(picture), &[&solution].into());
        }
    }
}

fn random_case(random: &mut ChaCha8Rng) -> Case {
    let grid = *Grid::ALL.choose(random).unwrap();
    let names: &[&str] = match grid {
        Grid::Square => &["2x2", "2x3", "3x3", "2x4", "3x4", "1x5", "5x1", "triangle-4"],
        Grid::Hex => &["2x2", "2x3", "3x3", "hexagon-2", "triangle-3", "triangle-4", "1x4"],
        _ => &["2x2", "1x3", "2x3", "hexagon-1", "triangle-2", "triangle-3"],
    };
    let mut board = Shape::named(names.choose(random).unwrap(), grid).unwrap().unwrap();
    if random.random_bool(0.2) {
        let hole = board.cells().nth(random.random_range(0..board.cells().len()));
        board = Shape::on(grid, board.cells().filter(|&cell| Some(cell) != hole)).unwrap();
    }
    let ranges = [1..=1, 2..=2, 0..=1, 0..=2, 1..=3, 0..=usize::MAX, 0..=usize::MAX];
    let piece = |name: &str| {
        // Cells of the board that lie near each other, and mostly touch.
        let mut cells: Vec<_> = board.cells().collect();
        let centre = grid.center(*cells.choose(random).unwrap());
        cells.sort_by_cached_key(|&cell| {
            let [x, y] = grid.center(cell);
            ((x - centre[0]).hypot(y - centre[1]) * 100.0) as u32 + random.random_range(0..70)
        });
        cells.truncate(*[1, 2, 2, 2, 3, 3, 4].choose(random).unwrap());
        Piece::new(name, Shape::on(grid, cells).unwrap())
            .with_copies(ranges.choose(random).unwrap().clone())
    };
    let mut pieces: Vec<_> = ["B", "long name", "A", "D"].map(piece).into();
    pieces.truncate(random.random_range(1..=4));
    let [rotate, flip, gaps] = [0.5, 0.5, 0.4].map(|chance| random.random_bool(chance));
    Case { board, pieces, rotate, flip, gaps }
}

#[test]
fn every_query_on_every_grid_matches_plane_geometry() {
    let (mut random, settings) = (ChaCha8Rng::seed_from_u64(19), Settings::default());
    let mut solvable = BTreeMap::<_, usize>::new();
    for seed in 0..400 {
        let case = random_case(&mut random);
        let Some(packings) = case.packings() else { continue };
        let with_gaps = |gaps| packings.iter().filter(|p| case.gaps_in(p) == gaps).collect();
        let tilings: BTreeSet<_> = if case.gaps { packings.iter().collect() } else { with_gaps(0) };
        let Ok(puzzle) = Puzzle::new(&case.board, &case.pieces, case.rules()) else {
            assert!(tilings.is_empty(), "{case:?}");
            continue;
        };
        case.check(&puzzle, &Regions::new(), &tilings);
        assert!(puzzle.obstacle().is_none() || tilings.is_empty(), "{case:?}");

        let packing = puzzle.fewest_gaps(&settings).unwrap();
        let fewest = packings.iter().map(|packing| case.gaps_in(packing)).min();
        assert_eq!(packing.as_ref().map(|p| (p.gaps(), p.bound())), fewest.zip(fewest), "{case:?}");
        if let Some(packing) = packing {
            assert!(with_gaps(packing.gaps()).contains(&case.regions(packing.tiling())));
            let gaps = packing.gaps() + seed as usize % 3;
            case.check(&puzzle.with_gaps(gaps), &Regions::new(), &with_gaps(gaps));
        }

        let Some(drawn) = puzzle.random(seed, &settings).unwrap() else {
            assert!(tilings.is_empty() && puzzle.challenge(seed, &settings).unwrap().is_none());
            continue;
        };
        assert!(tilings.contains(&case.regions(&drawn)), "{case:?}");
        case.check_challenge(&puzzle, seed, &tilings);
        if let Some(piece) = drawn.pieces().choose(&mut random) {
            let board = Board::from(case.board.clone()).with_piece(piece.name(), piece.cells());
            let started = Puzzle::on(&board.unwrap(), &case.pieces, case.rules()).unwrap();
            let start = case.regions(&started.start());
            assert_eq!(start.len(), 1);
            case.check(
                &started,
                &start,
                &tilings.iter().copied().filter(|t| t.is_superset(&start)).collect(),
            );
        }
        *solvable.entry((case.board.grid(), case.rotate)).or_default() += 1;
    }
    assert!(solvable.len() == 6 && solvable.values().all(|&cases| cases >= 15), "{solvable:?}");
}

#[test]
fn cells_have_their_corners_and_neighbours() {
    for (&grid, cell) in Grid::ALL.iter().flat_map(|grid| [(grid, [0, 3, 5]), (grid, [0, 2, 5])]) {
        let corners = grid.corners(cell);
        assert_eq!(key(&corners), key(&polygon(grid, cell)), "{grid}");
        for (side, other) in grid.across(cell).into_iter().enumerate() {
            let ends = key(&vec![corners[side], corners[(side + 1) % corners.len()]]);
            assert_eq!(&key(&corners) & &key(&polygon(grid, other.unwrap())), ends, "{grid}");
        }
    }
}
