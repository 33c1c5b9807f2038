//! Drawings of boards and pieces are read or refused, and small puzzles of them can be searched.

#![no_main]

use excover::tiling::{Puzzle, Rules, Shape, read_board, read_pieces};
use excover::{ExactCover, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let board = read_board(bytes).ok().filter(|board| board.cells().len() <= 30);
    let board = board.unwrap_or_else(|| Shape::cuboid(2, 2, 3).unwrap());
    let Ok(pieces) = read_pieces(bytes).map_err(|error| error.to_string()) else { return };
    let rules = Rules::default().gaps(bytes.len() % 2 == 0).flip(bytes.len() % 3 == 0);
    let Ok(puzzle) = Puzzle::new(&board, &pieces, rules) else { return };
    if let Ok(Some(solution)) = Solver::new(&puzzle.problem().unwrap()).max_nodes(100).first() {
        _ = puzzle.decode(&solution).to_string();
    }
});
