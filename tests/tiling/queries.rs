//! Packings, random tilings, weights and limits.

use excover::tiling::{Grid, Piece, PieceSet, Puzzle, Rules, Settings, Shape, TilingError};
use excover::{CancelToken, ExactCover, StopReason};
use std::collections::BTreeMap;
use std::time::Duration;

fn any(drawing: &str, board: &str, rules: Rules) -> Puzzle {
    let pieces = [Piece::new("T", drawing.parse().unwrap()).with_copies(0..)];
    Puzzle::new(&Shape::named(board, Grid::Square).unwrap().unwrap(), &pieces, rules).unwrap()
}

#[test]
fn tees_leave_their_known_gaps() {
    for (board, gaps) in [("4x4", 0), ("5x5", 5), ("6x6", 4), ("7x7", 5), ("8x8", 0)] {
        let puzzle = any("###\n.#.", board, Rules::default().gaps(true));
        let packing = puzzle.fewest_gaps(&Settings::default()).unwrap().unwrap();
        assert_eq!((packing.gaps(), packing.bound(), packing.stop_reason()), (gaps, gaps, None));
        assert_eq!(packing.tiling().gaps().len(), gaps);
    }
}

#[test]
fn a_stopped_packing_keeps_the_best_so_far() {
    let puzzle = any("###\n.#.", "17x17", Rules::default().gaps(true));
    let packing = puzzle.fewest_gaps(&Settings::default().max_nodes(60_000)).unwrap().unwrap();
    assert_eq!(packing.stop_reason(), Some(StopReason::MaxNodes));
    assert!(packing.bound() < packing.gaps() && packing.gaps() < 50, "{packing:?}");
}

#[test]
fn small_puzzles_are_drawn_uniformly() {
    let (puzzle, mut draws) = (any("##", "3x4", Rules::default()), BTreeMap::<_, u32>::new());
    for seed in 0..1100 {
        let tiling = puzzle.random(seed, &Settings::default()).unwrap().unwrap();
        *draws.entry(tiling.to_string()).or_default() += 1;
    }
    assert!(draws.len() == 11 && draws.values().all(|n| (65..135).contains(n)), "{draws:?}");
}

#[test]
fn many_draws_share_a_count_and_stay_uniform() {
    // The T of the Soma cube always lies along an edge, in one of 24 symmetric places.
    let board = Shape::cuboid(3, 3, 3).unwrap();
    let puzzle = Puzzle::new(&board, &excover::tiling::soma(), Rules::default()).unwrap();
    let (settings, mut places) = (Settings::default(), BTreeMap::<_, u32>::new());
    for tiling in puzzle.randoms(1, 2400, &settings) {
        let tiling = tiling.unwrap();
        let tee = tiling.pieces().iter().find(|piece| piece.name() == "T").unwrap();
        *places.entry(Vec::from_iter(tee.cells())).or_default() += 1;
    }
    assert!(places.len() == 24 && places.values().all(|n| (65..135).contains(n)), "{places:?}");
    assert!(settings.nodes() < 3_000_000, "{}", settings.nodes());
}

#[test]
fn large_boards_get_random_tilings_too() {
    let piece = |name, drawing: &str| Piece::new(name, drawing.parse().unwrap());
    let pieces = [piece("D", "##").with_copies(0..), piece("O", "##\n##").with_copies(0..=30)];
    for board in [Shape::rectangle(22, 22).unwrap(), Shape::rectangle(20, 126).unwrap()] {
        let puzzle = Puzzle::new(&board, &pieces, Rules::default()).unwrap();
        let settings = Settings::default();
        let [one, other] = [1, 2].map(|seed| puzzle.random(seed, &settings).unwrap().unwrap());
        let mut cells: Vec<_> = one.pieces().iter().flat_map(|piece| piece.cells()).collect();
        cells.sort();
        assert!(cells.into_iter().eq(board.cells()));
        let squares = one.pieces().iter().filter(|piece| piece.name() == "O").count();
        assert!((10..=30).contains(&squares), "{squares}");
        let shared = one.pieces().iter().filter(|piece| other.pieces().contains(piece)).count();
        assert!(2 * shared < one.pieces().len(), "{shared} pieces are the same");
    }
}

#[test]
fn the_weights_of_a_refutation_rule_out_every_tiling() {
    // Without two opposite corners, a chessboard has more squares of one colour.
    let rows = format!(".#######\n{}#######.", "########\n".repeat(6));
    let pieces = [Piece::new("D", "##".parse().unwrap()).with_copies(0..)];
    let puzzle = Puzzle::new(&rows.parse().unwrap(), &pieces, Rules::default()).unwrap();
    let refutation = puzzle.refutation(Duration::MAX, &Settings::default()).unwrap().unwrap();
    let weights: BTreeMap<_, _> = refutation.weights().cells().collect();
    let problem = puzzle.problem().unwrap();
    let dominoes = problem.options().filter_map(|option| puzzle.placed_by(*option.choice()));
    let sums: Vec<i64> = dominoes.map(|it| it.cells().map(|cell| weights[&cell]).sum()).collect();
    let whole: i64 = weights.values().sum();
    let is_modulus = |modulus| sums.iter().all(|sum| sum % modulus == 0) && whole % modulus != 0;
    assert_eq!((weights.len(), sums.len()), (62, 108));
    assert!((2..100).any(is_modulus), "{refutation}");
}

#[test]
fn every_step_sees_a_cancelled_token() {
    let (puzzle, token) = (any("##", "4x4", Rules::default()), CancelToken::new());
    let settings = Settings::default().cancel_with(token.clone());
    token.cancel();
    let errors = [
        puzzle.problem_within(&settings).unwrap_err(),
        puzzle.count_distinct_within(&settings, |_| panic!("it searched")).unwrap_err(),
        puzzle.list(true, 2, &settings, |_| panic!("it searched")).unwrap_err(),
        puzzle.random(0, &settings).unwrap_err(),
        puzzle.challenge(0, &settings).unwrap_err(),
        puzzle.fewest_gaps(&settings).unwrap_err(),
    ];
    for error in errors {
        assert!(
            matches!(error, TilingError::Stopped { reason: StopReason::Cancelled, .. }),
            "{error}"
        );
    }
}

#[test]
fn weights_on_items_are_drawn_on_their_cells() {
    let pieces = PieceSet::named("trihexes").unwrap().unwrap().pieces;
    let puzzle =
        Puzzle::new(&Shape::parallelogram(Grid::Hex, 3, 3).unwrap(), &pieces, Rules::default())
            .unwrap();
    let problem = puzzle.problem().unwrap();
    let weights = puzzle.weigh_items(problem.items().map(|(_, item)| {
        (
            item,
            item.cell()
                .map_or(i64::from(item.piece() == Some("B")), |[_, _, column]| 2 * column as i64),
        )
    }));
    assert_eq!(weights.to_string(), " 0   4   8   .\n   2   6  10\n .   4   8  12");
    assert_eq!(weights.pieces().collect::<Vec<_>>(), [("B", 1)]);
    let mut svg = Vec::new();
    weights.write_svg(&mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.matches("</text>").count() == 9 && svg.contains(">12</text>"), "{svg}");
}

#[test]
fn the_pentominoes_on_6x10_are_drawn_uniformly() {
    let (board, settings) = (Shape::rectangle(6, 10).unwrap(), Settings::default());
    let puzzle = Puzzle::new(&board, &excover::tiling::pentominoes(), Rules::default()).unwrap();
    let drawn = puzzle.randoms(1, 3000, &settings).map(|it| it.unwrap().to_string());
    // So many uniform draws from 9,356 tilings give 2,567 different ones, give or take 17.
    let different = drawn.collect::<std::collections::BTreeSet<_>>().len();
    assert!((2495..2640).contains(&different), "{different}");
}
