//! Solves Sudokus, or writes many distinct grids.
//!
//! ```sh
//! cargo run --release --example sudoku                     # makes a puzzle and solves it
//! cargo run --release --example sudoku -- PUZZLE           # solves a puzzle, or a file of them
//! cargo run --release --example sudoku -- grids 1000000 2  # writes grids that start with 2
//! ```

use excover::AtomicFile;
use excover::sudoku::{
    Format, Generator, Grid, Method, ReadError, Reader, Rules, SudokuSolver, Writer,
};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::num::NonZeroU64;
use std::process::ExitCode;

const USAGE: &str = "\
usage: sudoku                     make a puzzle and solve it
       sudoku PUZZLE              solve a puzzle, such as 1.....2..3.....4
       sudoku FILE                solve each puzzle of a file, or of standard input for -
       sudoku grids COUNT DIGIT   write grids that start with DIGIT to sudoku.txt, replacing it

The exit code is 1 if a puzzle has no solution, and 2 for bad input.";

/// The exit code, or what ended the program early.
type Result = std::result::Result<u8, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let result = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => demonstrate(),
        ["-h" | "--help"] => writeln!(io::stdout(), "{USAGE}").map(|()| 0).map_err(Into::into),
        ["grids", count, first] => write_grids(count, first),
        ["-"] => solve(io::stdin()),
        [argument] if *argument != "grids" => match File::open(argument) {
            Ok(file) => solve(file),
            Err(_) if is_typed_puzzle(argument) => solve(argument.as_bytes()),
            Err(error) => Err(format!("{argument}: {error}").into()),
        },
        _ => Err(USAGE.into()),
    };
    ExitCode::from(result.unwrap_or_else(|error| match error.downcast_ref::<io::Error>() {
        // Whoever reads the output has seen enough.
        Some(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        _ => {
            note(&error);
            2
        }
    }))
}

/// Unlike `eprintln!`, it does not panic when stderr is closed.
fn note(line: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Tells a puzzle, even a mistyped one, from the name of a missing file.
fn is_typed_puzzle(text: &str) -> bool {
    let cells = text.chars().filter(|&c| c.is_ascii_digit() || c == '.').count();
    text.parse::<Grid>().is_ok() || cells >= 15 && cells * 3 > text.len()
}

fn demonstrate() -> Result {
    let rules = Rules::default();
    let mut solver = SudokuSolver::new(rules.clone())?;
    let mut writer = Writer::new(io::stdout(), Format::Pretty);
    for puzzle in Generator::new(rules.clone()).puzzles(1)? {
        let puzzle = puzzle?;
        writer.grid(&rules, puzzle.grid())?;
        writer.grid(&rules, &solver.solve(puzzle.grid())?.ok_or("unsolvable")?)?;
    }
    Ok(0)
}

/// Prints a line for each puzzle: a solution, `unsolvable` or `invalid`.
fn solve(puzzles: impl Read) -> Result {
    let mut solver = SudokuSolver::new(Rules::default())?;
    let (mut reader, mut output, mut exit) = (Reader::new(puzzles)?, io::stdout().lock(), 0);
    for entry in reader.by_ref() {
        let (code, answer) = match entry {
            Ok((line, puzzle)) => answer(&mut solver, line, &puzzle).unwrap_or_else(|error| {
                note(format_args!("line {line}: {error}"));
                (2, "invalid".into())
            }),
            Err(error @ ReadError::Invalid { .. }) => {
                note(error);
                (2, "invalid".into())
            }
            Err(error) => return Err(error.into()),
        };
        writeln!(output, "{answer}")?;
        exit = exit.max(code);
    }
    reader.warnings().into_iter().for_each(note);
    Ok(exit)
}

/// The exit code and the answer for one puzzle.
fn answer(
    solver: &mut SudokuSolver,
    line: usize,
    puzzle: &Grid,
) -> std::result::Result<(u8, String), excover::sudoku::SudokuError> {
    // A solver builds its problem once, so it is kept for as long as the rules stay the same.
    if puzzle.size() != solver.rules().size() || puzzle.rules() != solver.rules().list() {
        *solver = SudokuSolver::new(Rules::of(puzzle)?)?;
    }
    let Some(solution) = solver.solve(puzzle)? else {
        match solver.contradiction(puzzle) {
            Some(reason) => note(format_args!("line {line}: no solution: {reason}")),
            None => note(format_args!("line {line}: no solution, although no two givens clash")),
        }
        return Ok((1, "unsolvable".into()));
    };
    if !solver.is_proper(puzzle)? {
        note(format_args!("line {line}: the puzzle has other solutions"));
    }
    Ok((0, solution.to_string()))
}

fn write_grids(count: &str, first: &str) -> Result {
    let count: NonZeroU64 = count.parse().map_err(|_| "COUNT must be a whole number above 0")?;
    let first = first.parse().map_err(|_| "DIGIT must be from 1 to 9")?;
    let rules = Rules::default();
    let grids = Generator::new(rules.clone()).grids(count.get(), Method::Shuffle, Some(first))?;
    let file = BufWriter::with_capacity(1 << 17, AtomicFile::create("sudoku.txt")?);
    let mut writer = Writer::new(file, Format::Spaced);
    for grid in grids {
        writer.grid(&rules, &grid?)?;
    }
    writer.finish()?.into_inner()?.commit()?;
    println!("wrote {count} grids to sudoku.txt");
    Ok(0)
}
