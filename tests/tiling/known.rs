//! Published counts, and puzzles that are refused.

use excover::tiling::{self, Grid, Piece, PieceSet, Puzzle, Rules, Shape, TilingError};
use excover::{ExactCover, Multiplicity, Solver};

fn rectangle(rows: usize, columns: usize) -> Shape {
    Shape::rectangle(rows, columns).unwrap()
}

fn piece(drawing: &str, copies: impl Into<Multiplicity>) -> Piece {
    Piece::new("p", drawing.parse().unwrap()).with_copies(copies)
}

fn puzzle(board: &Shape, pieces: &[Piece]) -> Puzzle {
    Puzzle::new(board, pieces, Rules::default()).unwrap()
}

#[test]
fn all_and_distinct_counts() {
    let tetrominoes = [tiling::tetrominoes(), tiling::tetrominoes()].concat();
    let cases = [
        (rectangle(3, 20), tiling::pentominoes(), 8, 2),
        (Shape::cuboid(3, 3, 3).unwrap(), tiling::soma(), 11520, 240),
        (rectangle(5, 10), vec![piece("####\n.#..", 0..)], 10, 4),
        (rectangle(5, 8), tetrominoes, 3106, 783),
        (rectangle(6, 6), vec![piece("##", 18)], 6728, 930),
    ];
    for (board, pieces, all, distinct) in cases {
        let puzzle = puzzle(&board, &pieces);
        assert_eq!(puzzle.count().unwrap(), all);
        assert_eq!(puzzle.count_distinct().unwrap(), distinct);
    }
}

#[test]
fn scotts_board_has_65_distinct_tilings() {
    let centre = |line: usize| (3..5).contains(&line);
    let square = rectangle(8, 8);
    let board = Shape::new(square.cells().filter(|&[_, r, c]| !(centre(r) && centre(c)))).unwrap();
    assert_eq!(puzzle(&board, &tiling::pentominoes()).count_distinct().unwrap(), 65);
}

#[test]
fn symmetry_cuts_the_search() {
    let puzzle = puzzle(&Shape::cuboid(3, 3, 3).unwrap(), &tiling::soma());
    let nodes = |solver: Solver<_>, total: &mut u64| {
        let mut solver = solver.memo(excover::Memo::Off);
        solver.count().inspect(|_| *total += solver.stats().nodes())
    };
    let (mut all, mut distinct) = (0, 0);
    nodes(Solver::new(&puzzle.problem().unwrap()).symmetry(excover::Symmetry::Off), &mut all)
        .unwrap();
    puzzle
        .count_distinct_within(&Default::default(), |solver| nodes(solver, &mut distinct))
        .unwrap();
    assert!(distinct * 3 < all, "{distinct} nodes against {all}");
}

#[test]
fn a_stopped_distinct_count_is_a_lower_bound() {
    let puzzle = puzzle(&Shape::cuboid(3, 3, 3).unwrap(), &tiling::soma());
    let stopped = puzzle.count_within(true, &tiling::Settings::default().max_nodes(300));
    let Err(tiling::TilingError::Stopped { partial_count, .. }) = stopped else {
        panic!("{stopped:?}")
    };
    assert!(partial_count < 240);
}

#[test]
fn sets_of_polyominoes_have_their_known_sizes() {
    let sets: Vec<_> = (1..=8).map(|order| tiling::polyominoes(order).unwrap()).collect();
    assert_eq!(sets.iter().map(Vec::len).collect::<Vec<_>>(), [1, 1, 2, 5, 12, 35, 108, 369]);
    let one_sided: Vec<_> = sets.iter().map(|set| tiling::one_sided(set).len()).collect();
    assert_eq!(one_sided, [1, 1, 2, 7, 18, 60, 196, 704]);
}

#[test]
fn sets_on_other_grids_have_their_known_sizes() {
    let sizes = |names: &str| -> Vec<_> {
        names.split(' ').map(|name| PieceSet::named(name).unwrap().unwrap().pieces.len()).collect()
    };
    assert_eq!(
        sizes("monohexes dihexes trihexes tetrahexes pentahexes hexahexes 7-hexes"),
        [1, 1, 3, 7, 22, 82, 333]
    );
    assert_eq!(sizes("moniamonds diamonds triamonds tetriamonds pentiamonds"), [1, 1, 1, 3, 4]);
    assert_eq!(sizes("hexiamonds heptiamonds octiamonds 9-iamonds"), [12, 24, 66, 160]);
    assert_eq!(sizes("tricubes tetracubes pentacubes hexacubes"), [2, 8, 29, 166]);
    assert_eq!(sizes("one-sided-tetrahexes one-sided-hexiamonds"), [10, 19]);
}

#[test]
fn other_grids_have_their_published_counts() {
    for (board, set, distinct) in [
        ("6x6", "hexiamonds", 156),
        ("4x7", "tetrahexes", 9),
        ("triangle-7", "tetrahexes", 0),
        ("2x4x4", "tetracubes", 695),
    ] {
        let set = PieceSet::named(set).unwrap().unwrap();
        let board = Shape::named(board, set.grid).unwrap().unwrap();
        assert_eq!(puzzle(&board, &set.pieces).count_distinct().unwrap(), distinct);
    }
    // MacMahon's formula gives the lozenge tilings of a hexagon.
    let lozenges = [tiling::polyiamonds(2).unwrap()[0].clone().with_copies(0..)];
    let hexagon = puzzle(&Shape::hexagon(Grid::Triangle, 4).unwrap(), &lozenges);
    assert_eq!(hexagon.count().unwrap(), 232_848);
}

#[test]
fn an_area_mismatch_gives_its_reason() {
    let cases = [
        (vec![piece("##", 3)], "the pieces have 6"),
        (vec![piece("##", 4..)], "the pieces have at least 8"),
        (vec![piece("##", ..=3)], "the pieces have at most 6"),
        (vec![piece("###", 0..), piece("#####", 0..)], "no choice of the pieces adds up to that"),
        (vec![piece("##", usize::MAX), piece("##", usize::MAX)], "the pieces have far more"),
    ];
    for (pieces, reason) in cases {
        let error = Puzzle::new(&rectangle(1, 7), &pieces, Rules::default()).unwrap_err();
        assert_eq!(error.to_string(), format!("the board has 7 cells, but {reason}"));
    }
}

#[test]
fn huge_requests_are_refused() {
    let any_hexominoes: Vec<_> =
        tiling::polyominoes(6).unwrap().into_iter().map(|piece| piece.with_copies(0..)).collect();
    let errors = [
        Shape::cuboid(usize::MAX, usize::MAX, 2).unwrap_err(),
        Shape::new([[0, 0, 0], [0, usize::MAX, 0]]).unwrap_err(),
        Shape::new(std::iter::repeat([0; 3])).unwrap_err(),
        tiling::polyominoes(usize::MAX).unwrap_err(),
        Puzzle::new(&rectangle(300, 300), &any_hexominoes, Rules::default()).unwrap_err(),
    ];
    for error in errors {
        assert!(matches!(error, TilingError::TooLarge { .. }), "{error}");
    }
    assert!(matches!(Shape::cuboid(0, usize::MAX, 9), Err(TilingError::EmptyShape)));
}
