//! Solves a Kakuro: each run of empty cells holds different digits, which add up to its clue.

use excover::ExactCover;
use excover::rules::Rules;
use std::collections::HashMap;

/// A clue is the sum of the run below it, a backslash, and the sum of the run to its right.
const BOARD: &str = r"
      \     \   21\    5\     \   39\   15\
      \    3\3    .     .   17\17   .     .
      \30   .     .     .     .     .     .
      \5    .     .    3\15   .     .   17\
      \    3\5    .     .   17\15   .     .
      \29   .     .     .     .     .     .
      \8    .     .     \13   .     .     \";

type Cell = (usize, usize);

fn kakuro(board: &[Vec<&str>]) -> Rules<Cell, i64> {
    let mut rules = Rules::new();
    let cells = || (0..board.len()).flat_map(|r| (0..board[r].len()).map(move |c| (r, c)));
    let empty = cells().filter(|&(r, c)| board[r][c] == ".");
    let digits: HashMap<_, _> = empty.map(|cell| (cell, rules.variable(cell, 1..=9))).collect();
    for (r, c) in cells() {
        for (clue, (down, across)) in board[r][c].split('\\').zip([(1, 0), (0, 1)]) {
            let Ok(total) = clue.parse::<i64>() else { continue };
            let run = (1..).map_while(|k| digits.get(&(r + k * down, c + k * across)).copied());
            rules.all_different(run.clone());
            rules.sum(run, total..=total);
        }
    }
    rules
}

fn main() -> Result<(), excover::Error> {
    let board: Vec<Vec<_>> =
        BOARD.trim().lines().map(|row| row.split_whitespace().collect()).collect();
    let rules = kakuro(&board);
    for digits in rules.solutions()? {
        for (r, row) in board.iter().enumerate() {
            let show = |c| digits.get(&(r, c)).map_or("#".to_owned(), i64::to_string);
            println!("{}", (0..row.len()).map(show).collect::<Vec<_>>().join(" "));
        }
    }
    println!("Solutions: {}", rules.count()?);
    Ok(())
}
