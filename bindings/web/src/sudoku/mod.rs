//! Reading, solving, explaining, making and printing Sudokus.

mod setup;

pub use setup::Setup;

use crate::fault::Fault;
use crate::source::Subject;
use excover::ExactCover;
use excover::format::lookup;
use excover::sudoku::{Difficulty, Format, Generator, Step, Sudoku, SudokuSolver, Writer};
use serde::Deserialize;
use serde_json::{Value, json};
use setup::Puzzle;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Read(Setup),
    Solve(Setup),
    Explain(Setup),
    Hint(Setup),
    Candidates(Setup),
    Make { count: u64, seed: u64, difficulty: Option<String>, like: Setup, killer: bool },
    Sheet(Vec<Setup>),
}

pub fn subject(setup: &Setup) -> Result<Subject, Fault> {
    let puzzle = setup.read()?;
    Subject::on_board(Sudoku::new(&puzzle.rules, &puzzle.grid)?.problem()?, move |it| {
        (it.digit() != 0).then(|| (puzzle.grid.spell(it.digit()), vec![puzzle.cell(it.cell())]))
    })
}

fn difficulty(name: &str) -> Result<Difficulty, Fault> {
    use Difficulty::{Easy, Expert, Hard, Medium};
    lookup("difficulty", name, [Easy, Medium, Hard, Expert].map(|it| (it.to_string(), it)))
        .map_err(Fault::new)
}

fn solve(puzzle: &Puzzle) -> Result<Value, Fault> {
    let Puzzle { grid, rules, .. } = puzzle;
    let mut solver = SudokuSolver::new(rules.clone())?;
    if let Some(contradiction) = solver.contradiction(grid) {
        return Ok(json!({ "solutions": [], "contradiction": contradiction.to_string() }));
    }
    let solutions: Vec<_> = solver.solutions(grid)?.take(2).collect::<Result<_, _>>()?;
    let grade = (solutions.len() == 1).then(|| rules.grade(grid)).transpose()?;
    Ok(json!({
        "solutions": solutions.iter().map(|it| puzzle.digits(it)).collect::<Value>(),
        "difficulty": grade.map(|it| it.to_string()),
    }))
}

fn told(puzzle: &Puzzle, step: &Step) -> Value {
    let marks = |marks: &[(usize, usize, u8)]| {
        Vec::from_iter(
            marks.iter().map(|&(row, column, digit)| (puzzle.cell_at((row, column)), digit)),
        )
    };
    json!({
        "technique": step.technique().to_string(),
        "text": step.text(),
        "cells": puzzle.cells_at(step.cells()),
        "placed": marks(step.placed()),
        "removed": marks(step.removed()),
        "candidates": puzzle.candidates(step.before()),
    })
}

fn explain(puzzle: &Puzzle, is_last: fn(&Step) -> bool) -> Result<Value, Fault> {
    let (mut solver, mut steps) = (SudokuSolver::new(puzzle.rules.clone())?, Vec::new());
    for step in solver.explain(&puzzle.grid)? {
        let step = step?;
        steps.push(told(puzzle, &step));
        if is_last(&step) {
            break;
        }
    }
    Ok(steps.into())
}

impl Request {
    pub fn answer(&self) -> Result<Value, Fault> {
        Ok(match self {
            Self::Read(setup) => setup.read()?.outline(),
            Self::Solve(setup) => solve(&setup.read()?)?,
            Self::Explain(setup) => explain(&setup.read()?, |_| false)?,
            Self::Hint(setup) => explain(&setup.read()?, |step| !step.placed().is_empty())?,
            Self::Candidates(setup) => {
                let puzzle = setup.read()?;
                let found =
                    SudokuSolver::new(puzzle.rules.clone())?.true_candidates(&puzzle.grid)?;
                json!(found.map(|it| puzzle.candidates(&it)))
            }
            Self::Make { count, seed, difficulty: name, like, killer } => {
                let wanted = name.as_deref().map(difficulty).transpose()?;
                let generator = Generator::new(like.read()?.rules).seed(*seed);
                let generator = if *killer { generator.killer() } else { generator };
                let puzzles = wanted.into_iter().fold(generator, Generator::difficulty);
                let lines = puzzles.puzzles(*count)?.map(|it| Ok(it?.grid().to_string()));
                lines.collect::<Result<_, Fault>>()?
            }
            Self::Sheet(puzzles) => {
                let mut writer = Writer::new(Vec::new(), Format::Svg);
                for setup in puzzles {
                    let puzzle = setup.read()?;
                    writer.grid(&puzzle.rules, &puzzle.grid)?;
                }
                String::from_utf8(writer.finish()?)?.into()
            }
        })
    }
}
