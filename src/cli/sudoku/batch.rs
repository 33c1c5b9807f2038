//! Asks one question of every puzzle in a file, and prints the answers in order.

use super::ambiguity::{self, Ambiguity};
use super::case::{self, Case};
use super::feed::{Entry, Feed, PuzzleArgs};
use super::printer::Printer;
use crate::cli::failure::{Exit, Failure, Outcome, note};
use crate::cli::interrupt;
use crate::cli::search_flags::SearchFlags;
use crate::sudoku::{Grid, ReadError, Rule, Size, SudokuError, SudokuSolver};
use crate::{CancelToken, Strategy};
use std::collections::HashMap;
use std::io;
use std::time::Instant;

pub trait Question: Sync {
    type Answer: Send;

    /// Whether the answer is the same when several threads share one puzzle.
    const CAN_SHARE: bool = false;

    /// Whether the answer would hide that a puzzle has several solutions.
    const HIDES_AMBIGUITY: bool = false;

    fn ask(&self, solver: &mut SudokuSolver, puzzle: &Grid) -> Result<Self::Answer, SudokuError>;

    fn print(&self, case: &mut Case, answer: Self::Answer) -> Outcome<Exit>;
}

/// The memory for counting, which the threads of a batch divide between them.
const MEMO_BYTES: usize = 1 << 30;

/// The solvers of so many different rules are kept.
const KEPT_SOLVERS: usize = 16;

/// Opens the output, which waits until the input has proved readable.
type Open<'o> = &'o dyn Fn() -> io::Result<Printer>;

#[derive(clap::Args)]
pub struct BatchFlags {
    #[command(flatten)]
    puzzles: PuzzleArgs,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(question: &impl Question, flags: &BatchFlags, open: Open) -> Outcome {
    let (feed, printer, search) = (flags.puzzles.open()?, open()?, &flags.search);
    search.start_clock();
    let (cancel, started) = (interrupt::token(), Instant::now());
    let (solvers, ambiguity) = (HashMap::new(), Ambiguity::new(printer.is_terminal));
    let (exit, puzzles, nodes, threads) = (Exit::Done, 0, 0, search.threads());
    let mut run =
        Run { feed, search, threads, printer, cancel, solvers, ambiguity, exit, puzzles, nodes };
    let outcome = run.answer_all(question);
    run.ambiguity.sum_up(&run.feed.name);
    if search.stats {
        let seconds = started.elapsed().as_secs_f64();
        note(format_args!("{} puzzles, {} nodes, {seconds:.3} s", run.puzzles, run.nodes));
    }
    run.printer.conclude(outcome)?;
    if run.exit == Exit::Done { Ok(()) } else { Err(run.exit.into()) }
}

struct Run<'r> {
    feed: Feed,
    search: &'r SearchFlags,
    threads: usize,
    printer: Printer,
    cancel: CancelToken,
    /// For the size and rules of a puzzle, a solver for the question and one for ambiguity.
    solvers: HashMap<(Size, Vec<Rule>), [SudokuSolver; 2]>,
    ambiguity: Ambiguity,
    /// The worst outcome so far.
    exit: Exit,
    puzzles: u64,
    nodes: u64,
}

impl Run<'_> {
    fn answer_all(&mut self, question: &impl Question) -> Outcome {
        let mut entries: Vec<Entry> = Vec::new();
        // Consecutive puzzles with the same rules, which one solver can answer.
        let (mut lines, mut puzzles) = (Vec::new(), Vec::<Grid>::new());
        loop {
            let has_more = self.feed.next_batch(&mut entries, &self.cancel);
            if self.cancel.is_cancelled() {
                return Err(super::stopped(format_args!("{} puzzles answered", self.puzzles)));
            }
            if !has_more {
                return Ok(());
            }
            for entry in entries.drain(..) {
                let is_alike = |first: &Grid| {
                    entry.as_ref().is_ok_and(|(_, puzzle)| {
                        puzzle.size() == first.size() && puzzle.rules() == first.rules()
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

    fn reject(&mut self, error: ReadError) -> Outcome {
        let ReadError::Invalid { line, cause, .. } = &error else {
            return Err(Failure::at(&self.feed.name, error));
        };
        self.exit = self.exit.max(Failure::at(&self.feed.name, &error).report());
        Ok(self.printer.no_answer(*line, "invalid", cause)?)
    }

    fn solvers_for(&self, puzzle: &Grid) -> Result<[SudokuSolver; 2], SudokuError> {
        let memory = MEMO_BYTES / self.threads;
        let solver = SudokuSolver::new(self.feed.variant.rules(puzzle)?)?;
        let solver = solver.configure(|it| self.search.configure(it).threads(1).memory(memory));
        let checker = solver
            .clone()
            .configure(|it| it.strategy(Strategy::Auto).max_nodes(ambiguity::MAX_NODES));
        Ok([solver, checker])
    }

    /// Answers the puzzles, and empties both lists.
    fn answer<Q: Question>(
        &mut self,
        question: &Q,
        lines: &mut Vec<usize>,
        puzzles: &mut Vec<Grid>,
    ) -> Outcome {
        let Some(first) = puzzles.first() else { return Ok(()) };
        let (threads, wants_stats) = (self.threads, self.search.stats);
        let key = (first.size(), first.rules().to_vec());
        let [mut own, mut checker] =
            match self.solvers.remove(&key).map_or_else(|| self.solvers_for(first), Ok) {
                Ok(solvers) => solvers,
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
        let cancel = &self.cancel;
        let answers = solver.batch(puzzles, threads, |solver, puzzle| {
            let answer = if cancel.is_cancelled() {
                Err(SudokuError::Cancelled)
            } else {
                question.ask(solver, puzzle)
            };
            (answer, if wants_stats { solver.solver().stats().nodes() } else { 0 })
        });

        let check = || self.ambiguity.check(&mut checker, puzzles, self.puzzles, threads);
        let mut ambiguous = Q::HIDES_AMBIGUITY.then(check).unwrap_or_default().into_iter();

        let file = &self.feed.name;
        for ((line, puzzle), (answer, nodes)) in lines.drain(..).zip(&*puzzles).zip(answers) {
            let (printer, answered) = (&mut self.printer, self.puzzles);
            let mut case = Case { file, line, puzzle, solver, printer, cancel, answered, nodes };
            let exit = match answer {
                Ok(answer) => question.print(&mut case, answer),
                Err(error) => case.stopped(error),
            };
            if ambiguous.next() == Some(true) && self.ambiguity.count() {
                case.printer.flush()?;
                case.note("the puzzle has other solutions; --all or --limit N prints them");
            }
            self.nodes += case.nodes;
            self.exit = self.exit.max(exit?);
            self.puzzles += 1;
        }
        if self.solvers.len() == KEPT_SOLVERS {
            self.solvers.clear();
        }
        self.solvers.insert(key, [own, checker]);
        puzzles.clear();
        Ok(())
    }
}
