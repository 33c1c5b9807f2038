//! One puzzle of a batch, at the moment when its answer is printed.

use super::feed::NO_LINE;
use super::printer::Printer;
use crate::cli::failure::{Exit, Outcome, note};
use crate::sudoku::{Grid, SudokuError, SudokuSolver};
use crate::{CancelToken, Error::Stopped, StopReason};
use serde::Serialize;
use serde_json::{Value, json};
use std::fmt::Display;
use std::io;

pub struct Case<'c> {
    pub file: &'c str,
    pub line: usize,
    pub puzzle: &'c Grid,
    pub solver: &'c mut SudokuSolver,
    pub printer: &'c mut Printer,
    pub cancel: &'c CancelToken,
    /// The puzzles before this one.
    pub answered: u64,
    /// The nodes that its answer took.
    pub nodes: u64,
}

/// The file and line that a message is about.
pub fn place(file: &str, line: usize) -> String {
    if line == NO_LINE { "the empty grid".into() } else { format!("{file}: line {line}") }
}

impl Case<'_> {
    /// Prints `words`, or in JSON the `answer` as the field `key`.
    pub fn print(
        &mut self,
        status: &str,
        key: &str,
        answer: impl Serialize,
        words: &str,
    ) -> io::Result<()> {
        if self.printer.wants_json {
            return self.printer.json(json(self.line, self.puzzle, status, key, answer));
        }
        self.printer.writer.remark(words)
    }

    pub fn note(&self, message: impl Display) {
        note(format_args!("excover: {}: {message}", place(self.file, self.line)));
    }

    /// Says why there is no solution. Only now is it worth looking for a clash.
    pub fn note_unsolvable(&self) {
        match self.solver.contradiction(self.puzzle) {
            Some(reason) => self.note(format_args!("no solution: {reason}")),
            None => self.note("no solution, although no two givens clash"),
        }
    }

    /// `key` is the field of the answer in JSON.
    pub fn print_unsolvable(&mut self, key: &str) -> Outcome<Exit> {
        self.note_unsolvable();
        self.print("unsolvable", key, Value::Null, "unsolvable")?;
        Ok(Exit::NoSolution)
    }

    /// `--max-nodes` stops one puzzle. Anything else ends the command.
    pub fn stopped(&mut self, error: SudokuError) -> Outcome<Exit> {
        let progress = format!("{} puzzles answered", self.answered);
        match error {
            SudokuError::Cancelled => Err(super::stopped(progress)),
            SudokuError::Search(Stopped(stopped)) => {
                let (line, count) = (self.line, stopped.partial_count());
                if stopped.reason() != StopReason::MaxNodes {
                    let more = format!("{count} solutions so far for line {line}");
                    return Err(super::stopped(format_args!("{progress}, and {more}")));
                }
                let reason = format!("stopped by --max-nodes; partial result: {count} solutions");
                self.note(&reason);
                self.printer.no_answer(line, "stopped", &reason)?;
                Ok(Exit::Stopped)
            }
            error => Err(error.into()),
        }
    }
}

pub fn json(line: usize, puzzle: &Grid, status: &str, key: &str, answer: impl Serialize) -> Value {
    json!({ "line": line, "puzzle": puzzle.to_string(), "status": status, key: answer })
}
