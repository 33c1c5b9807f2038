//! Drawn or printed boards and pieces are read or refused on every grid, small puzzles of them can
//! be listed, and their pictures can be drawn.

#![no_main]

use excover::tiling::{
    Board, Grid, Puzzle, Rules, Settings, Shape, read_board, read_pieces_on, write_svg,
};
use std::ops::ControlFlow;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = read_board(bytes).map_err(|error| error.to_string());
    // The board comes before the first `=`, and the pieces after it.
    let mut halves = bytes.splitn(2, |&byte| byte == b'=');
    let (board, pieces) = (halves.next().unwrap_or(bytes), halves.next().unwrap_or(bytes));
    let rules = Rules::default()
        .gaps(bytes.len() % 2 == 0)
        .flip(bytes.len() % 3 == 0)
        .rotate(bytes.len() % 5 != 0);
    for &grid in Grid::ALL {
        let board = Board::read(board, grid).ok().filter(|board| board.shape().cells().len() <= 30);
        let board = board.unwrap_or_else(|| Shape::parallelogram(grid, 3, 4).unwrap().into());
        let Ok(pieces) = read_pieces_on(pieces, grid) else { continue };
        let Ok(puzzle) = Puzzle::on(&board, &pieces, rules) else { continue };
        _ = puzzle.obstacle();
        _ = puzzle.list(true, 3, &Settings::default().max_nodes(100), |tiling| {
            _ = Board::read(tiling.to_string().as_bytes(), grid);
            write_svg(&[tiling], std::io::sink()).unwrap();
            ControlFlow::Continue(())
        });
    }
});
