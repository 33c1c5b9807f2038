//! Asks one question of every puzzle in a file, and prints the answers in order.

use super::feed::{Entry, Feed};
use super::printer::Printer;
use super::watch::Watch;
use crate::failure::{Exit, Failure, Outcome, note};
use crate::search_flags::SearchFlags;
use excover::sudoku::{Grid, ReadError, Rules, Size, SudokuError, SudokuSolver};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::fmt::Display;
use std::io;

pub trait Question: Sync {
    type Answer: Send;

    /// Whether the answer is the same when several threads share one puzzle.
    const CAN_SHARE: bool = false;

    fn ask(&self, solver: &mut SudokuSolver, puzzle: &Grid) -> Result<Self::Answer, SudokuError>;

    fn print(&self, case: &Case, answer: Self::Answer, printer: &mut Printer) -> io::Result<Exit>;
}

/// A puzzle and where it came from.
pub struct Case<'c> {
    file: &'c str,
    line: usize,
    pub rules: &'c Rules,
    pub puzzle: &'c Grid,
}

impl Case<'_> {
    pub fn json(&self, status: &str, key: &str, answer: Value) -> Value {
        json!({ "line": self.line, "puzzle": self.puzzle.to_string(), "status": status, key: answer })
    }

    fn note(&self, message: impl Display) {
        note(format_args!("excover: {}: line {}: {message}", self.file, self.line));
    }

    /// Says why there is no solution. Only now is it worth looking for a clash.
    pub fn note_unsolvable(&self) {
        match self.rules.clash(self.puzzle) {
            Some(clash) => self.note(format_args!("no solution: {clash}")),
            None => self.note("no solution, although no two givens clash"),
        }
    }
}

/// The memory for counting, which the threads of a batch divide between them.
const MEMO_BYTES: usize = 1 << 30;

pub fn run(
    question: &impl Question,
    feed: Feed,
    search: &SearchFlags,
    printer: Printer,
) -> Outcome {
    let watch = Watch::start(search.timeout())?;
    let solvers = HashMap::new();
    let (exit, puzzles, nodes) = (Exit::Done, 0, 0);
    let mut run = Run { feed, search, printer, watch, solvers, exit, puzzles, nodes };
    let outcome = run.answer_all(question);
    if search.wants_stats() {
        let (puzzles, nodes, seconds) = (run.puzzles, run.nodes, run.watch.elapsed().as_secs_f64());
        note(format_args!("{puzzles} puzzles, {nodes} nodes, {seconds:.3} s"));
    }
    outcome?;
    run.printer.finish()?;
    Ok(run.exit)
}

struct Run<'r> {
    feed: Feed,
    search: &'r SearchFlags,
    printer: Printer,
    watch: Watch,
    solvers: HashMap<Size, SudokuSolver>,
    /// The worst outcome so far.
    exit: Exit,
    puzzles: u64,
    nodes: u64,
}

impl Run<'_> {
    fn answer_all(&mut self, question: &impl Question) -> Result<(), Failure> {
        let mut entries: Vec<Entry> = Vec::new();
        // Consecutive puzzles of one size, which one solver can answer.
        let (mut lines, mut puzzles) = (Vec::new(), Vec::<Grid>::new());
        loop {
            let has_more = self.feed.next_batch(&mut entries, &self.watch);
            if self.watch.is_over() {
                return Err(self.watch.failure(format_args!("{} puzzles answered", self.puzzles)));
            }
            if !has_more {
                return Ok(());
            }
            for entry in entries.drain(..) {
                let size = entry.as_ref().ok().map(|(_, puzzle)| puzzle.size());
                if puzzles.first().is_some_and(|first| Some(first.size()) != size) {
                    self.answer(question, &mut lines, &mut puzzles)?;
                }
                match entry {
                    Ok((line, puzzle)) => {
                        lines.push(line);
                        puzzles.push(puzzle);
                    }
                    Err(error) => self.reject(error)?,
                }
            }
            self.answer(question, &mut lines, &mut puzzles)?;
            self.printer.flush()?;
        }
    }

    fn reject(&mut self, error: ReadError) -> Result<(), Failure> {
        let ReadError::Invalid { line, cause, .. } = &error else {
            return Err(Failure::at(&self.feed.name, error));
        };
        self.exit = self.exit.max(Failure::at(&self.feed.name, &error).report());
        Ok(print_no_answer(&mut self.printer, *line, "invalid", cause)?)
    }

    /// Answers the puzzles, and empties both lists.
    fn answer<Q: Question>(
        &mut self,
        question: &Q,
        lines: &mut Vec<usize>,
        puzzles: &mut Vec<Grid>,
    ) -> Result<(), Failure> {
        let Some(size) = puzzles.first().map(Grid::size) else { return Ok(()) };
        let (threads, wants_stats) = (self.search.threads(), self.search.wants_stats());
        let solver = match self.solvers.entry(size) {
            Occupied(known) => known.into_mut(),
            Vacant(room) => {
                room.insert(SudokuSolver::new(self.feed.variant.rules(size))?.configure(|solver| {
                    self.search.configure(solver).threads(1).memory(MEMO_BYTES / threads)
                }))
            }
        };
        let is_alone = Q::CAN_SHARE && threads > 1 && puzzles.len() == 1 && self.puzzles == 0;
        let share =
            || solver.clone().configure(|solver| solver.threads(threads).memory(MEMO_BYTES));
        let mut shared = is_alone.then(share);
        let solver = shared.as_mut().unwrap_or(solver);
        let watch = &self.watch;
        let answers = solver.batch(puzzles, threads, |solver, puzzle| {
            let answer = if watch.is_over() {
                Err(SudokuError::Cancelled)
            } else {
                question.ask(solver, puzzle)
            };
            (answer, if wants_stats { solver.solver().stats().nodes() } else { 0 })
        });

        for ((line, puzzle), (answer, nodes)) in lines.drain(..).zip(&*puzzles).zip(answers) {
            let case = Case { file: &self.feed.name, line, rules: solver.rules(), puzzle };
            self.nodes += nodes;
            let exit = match answer {
                Ok(answer) => question.print(&case, answer, &mut self.printer)?,
                Err(error) => stopped(&case, error, self.puzzles, watch, &mut self.printer)?,
            };
            self.exit = self.exit.max(exit);
            self.puzzles += 1;
        }
        puzzles.clear();
        Ok(())
    }
}

/// `--max-nodes` stops one puzzle. Anything else ends the command.
fn stopped(
    case: &Case,
    error: SudokuError,
    answered: u64,
    watch: &Watch,
    printer: &mut Printer,
) -> Outcome {
    use excover::{Error::Stopped, StopReason};
    let progress = format!("{answered} puzzles answered");
    match error {
        SudokuError::Cancelled => Err(watch.failure(progress)),
        SudokuError::Search(Stopped(stopped)) => {
            let (line, count) = (case.line, stopped.partial_count());
            if stopped.reason() != StopReason::MaxNodes {
                let progress = format!("{progress}, and {count} solutions so far for line {line}");
                return Err(watch.failure(progress));
            }
            let reason = format!("stopped by --max-nodes; partial result: {count} solutions");
            case.note(&reason);
            print_no_answer(printer, line, "stopped", &reason)?;
            Ok(Exit::Stopped)
        }
        error => Err(error.into()),
    }
}

fn print_no_answer(
    printer: &mut Printer,
    line: usize,
    status: &str,
    reason: &str,
) -> io::Result<()> {
    if printer.wants_json {
        return printer.json(json!({ "line": line, "status": status, "reason": reason }));
    }
    printer.writer.remark(status)
}
