//! Solves a nonogram: each clue gives the lengths of the blocks of filled cells in its line.

use excover::ExactCover;
use excover::rules::Rules;

#[rustfmt::skip]
const ROWS: [&[usize]; 10] = [&[4], &[6], &[1, 4], &[7], &[4, 1], &[7], &[8], &[1, 6], &[2, 1], &[6]];
#[rustfmt::skip]
const COLUMNS: [&[usize]; 10] =
    [&[1], &[3], &[2, 1, 3], &[7, 2], &[8, 1], &[8, 1], &[7, 1], &[3, 1], &[5], &[4]];

fn nonogram(rows: &[&[usize]], columns: &[&[usize]]) -> Rules<(usize, usize), bool> {
    let mut rules = Rules::new();
    let mut row = |r| (0..columns.len()).map(|c| rules.variable((r, c), [false, true])).collect();
    let cells: Vec<Vec<_>> = (0..rows.len()).map(&mut row).collect();
    let down = (0..columns.len()).map(|c| cells.iter().map(|row| row[c]).collect());
    for (line, clue) in cells.iter().cloned().chain(down).zip(rows.iter().chain(columns)) {
        // A state is a position in the shortest line that fits the clue. Gaps may repeat.
        let mut pattern = vec![false];
        clue.iter().for_each(|&block| pattern.extend((0..=block).map(|at| at < block)));
        let steps = (1..pattern.len()).map(|to| (to - 1, pattern[to], to));
        let stays = (0..pattern.len()).filter(|&at| !pattern[at]).map(|at| (at, false, at));
        rules.automaton(
            line,
            0,
            steps.chain(stays),
            pattern.len().saturating_sub(2)..pattern.len(),
        );
    }
    rules
}

fn main() -> Result<(), excover::Error> {
    let rules = nonogram(&ROWS, &COLUMNS);
    for filled in rules.solutions()? {
        for r in 0..ROWS.len() {
            let row = (0..COLUMNS.len()).map(|c| if filled[&(r, c)] { "##" } else { " ." });
            println!("{}", row.collect::<String>());
        }
    }
    println!("Solutions: {}", rules.count()?);
    Ok(())
}
