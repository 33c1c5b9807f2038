//! Asks one question of every puzzle in a file, and prints the answers in order.

use super::case::{self, Case};
use super::feed::{Entry, Feed};
use super::printer::Printer;
use super::watch::Watch;
use crate::cli::failure::{Exit, Failure, Outcome, note};
use crate::cli::search_flags::SearchFlags;
use crate::sudoku::{Grid, ReadError, Size, SudokuError, SudokuSolver};
use std::collections::HashMap;

pub trait Question: Sync {
    type Answer: Send;

    /// Whether the answer is the same when several threads share one puzzle.
    const CAN_SHARE: bool = false;

    fn ask(&self, solver: &mut SudokuSolver, puzzle: &Grid) -> Result<Self::Answer, SudokuError>;

    fn print(&self, case: &mut Case, answer: Self::Answer, printer: &mut Printer) -> Outcome;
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
    let threads = search.threads();
    let mut run = Run { feed, search, threads, printer, watch, solvers, exit, puzzles, nodes };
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
    threads: usize,
    printer: Printer,
    watch: Watch,
    /// For puzzles without cages of their own.
    solvers: HashMap<Size, SudokuSolver>,
    /// The worst outcome so far.
    exit: Exit,
    puzzles: u64,
    nodes: u64,
}

impl Run<'_> {
    fn answer_all(&mut self, question: &impl Question) -> Result<(), Failure> {
        let mut entries: Vec<Entry> = Vec::new();
        // Consecutive puzzles with the same rules, which one solver can answer.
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
                let is_alike = |first: &Grid| {
                    entry.as_ref().is_ok_and(|(_, puzzle)| {
                        puzzle.size() == first.size() && puzzle.cages() == first.cages()
                    })
                };
                if !puzzles.first().is_none_or(is_alike) {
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
        Ok(self.printer.no_answer(*line, "invalid", cause)?)
    }

    fn solver(&mut self, puzzle: &Grid) -> Result<SudokuSolver, SudokuError> {
        if let Some(known) =
            puzzle.cages().is_empty().then(|| self.solvers.remove(&puzzle.size())).flatten()
        {
            return Ok(known);
        }
        let memory = MEMO_BYTES / self.threads;
        let solver = SudokuSolver::new(self.feed.variant.rules(puzzle)?)?;
        Ok(solver.configure(|solver| self.search.configure(solver).threads(1).memory(memory)))
    }

    /// Answers the puzzles, and empties both lists.
    fn answer<Q: Question>(
        &mut self,
        question: &Q,
        lines: &mut Vec<usize>,
        puzzles: &mut Vec<Grid>,
    ) -> Result<(), Failure> {
        let Some(first) = puzzles.first() else { return Ok(()) };
        let (threads, wants_stats) = (self.threads, self.search.wants_stats());
        let mut own = match self.solver(first) {
            Ok(solver) => solver,
            Err(error) => {
                for line in lines.drain(..) {
                    let failure = Failure::at(case::place(&self.feed.name, line), &error);
                    self.exit = self.exit.max(failure.report());
                    self.printer.no_answer(line, "invalid", &error.to_string())?;
                }
                puzzles.clear();
                return Ok(());
            }
        };
        let is_alone = Q::CAN_SHARE && threads > 1 && puzzles.len() == 1 && self.puzzles == 0;
        let share = || own.clone().configure(|solver| solver.threads(threads).memory(MEMO_BYTES));
        let mut shared = is_alone.then(share);
        let solver = shared.as_mut().unwrap_or(&mut own);
        let watch = &self.watch;
        let answers = solver.batch(puzzles, threads, |solver, puzzle| {
            let answer = if watch.is_over() {
                Err(SudokuError::Cancelled)
            } else {
                question.ask(solver, puzzle)
            };
            (answer, if wants_stats { solver.solver().stats().nodes() } else { 0 })
        });

        let (file, read) = (&self.feed.name, self.puzzles + puzzles.len() as u64);
        for ((line, puzzle), (answer, nodes)) in lines.drain(..).zip(&*puzzles).zip(answers) {
            let answered = self.puzzles;
            let mut case = Case { file, line, puzzle, solver, watch, answered, read, nodes };
            let exit = match answer {
                Ok(answer) => question.print(&mut case, answer, &mut self.printer),
                Err(error) => case.stopped(error, &mut self.printer),
            };
            self.nodes += case.nodes;
            self.exit = self.exit.max(exit?);
            self.puzzles += 1;
        }
        if first.cages().is_empty() {
            self.solvers.insert(first.size(), own);
        }
        puzzles.clear();
        Ok(())
    }
}
