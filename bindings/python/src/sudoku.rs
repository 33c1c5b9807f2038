//! Sudoku. Rules go both ways as the words that follow a puzzle's cells.

use crate::errors::{Fault, in_keywords, integer, mistake};
use crate::settings::{Search, choose_shown};
use excover::StopReason;
use excover::sudoku::{self, Difficulty, Format, Generator, Grid, Reader, Rule, Rules, Size};
use excover::sudoku::{SudokuError, SudokuSolver, Writer};
use pyo3::prelude::*;
use serde_json::json;
use std::sync::{Arc, mpsc};

/// The number of digits and the shape of a box, where the user has given them, and the rules.
type Variant = (Option<usize>, Option<(usize, usize)>, Vec<String>);

fn parsed((side, boxes, words): Variant) -> PyResult<(Option<Size>, Vec<Rule>)> {
    let size = boxes.map(|(rows, columns)| Size::with_boxes(rows, columns));
    let size = size.or(side.map(Size::new)).transpose().map_err(mistake)?;
    if let (Some(size), Some(side)) = (size, side)
        && size.side() != side
    {
        return Err(mistake(format!("boxes= is for {} digits, and not {side}", size.side())));
    }
    Ok((size, words.iter().map(|word| word.parse().map_err(mistake)).collect::<PyResult<_>>()?))
}

fn drawn(
    format: Format,
    write: impl FnOnce(&mut Writer<Vec<u8>>) -> std::io::Result<()>,
) -> PyResult<String> {
    let mut writer = Writer::new(Vec::new(), format);
    write(&mut writer)?;
    Ok(String::from_utf8(writer.finish()?)?)
}

struct Puzzle {
    rules: Rules,
    givens: Grid,
}

/// A grid, and the puzzle that it is or solves.
#[pyclass(frozen, module = "excover._native")]
pub struct Sudoku {
    puzzle: Arc<Puzzle>,
    grid: Grid,
    #[pyo3(get)]
    warnings: Vec<String>,
}

impl Sudoku {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        search: &Search,
        query: impl FnOnce(&mut SudokuSolver, &Grid) -> Result<T, Fault> + Send + 'static,
    ) -> PyResult<T> {
        let (rules, grid) = (self.puzzle.rules.clone(), self.grid.clone());
        search.run(py, move |settings, line| {
            query(&mut SudokuSolver::new(rules)?.configure(|it| settings.apply(it, line)), &grid)
        })
    }
}

fn without_count(error: SudokuError) -> Fault {
    Fault::from(error).without_count()
}

#[pymethods]
impl Sudoku {
    #[new]
    fn new(text: &str, in_numbers: bool, variant: Variant) -> PyResult<Self> {
        let has_boxes = variant.1.is_some();
        let (size, rules) = parsed(variant)?;
        let mut reader = Reader::new(text.as_bytes()).map_err(mistake)?.rules(rules);
        if let Some(size) = size {
            reader = if has_boxes { reader.boxes(size) } else { reader.size(size) };
        }
        if in_numbers {
            reader = reader.symbols(sudoku::Symbols::Numbers);
        }
        let (grid, warnings) = reader.single().map_err(|it| mistake(in_keywords(it)))?;
        let warnings = warnings.iter().map(in_keywords).collect();
        let puzzle = Puzzle { rules: Rules::of(&grid).map_err(mistake)?, givens: grid.clone() };
        Ok(Self { puzzle: puzzle.into(), grid, warnings })
    }

    fn filled(&self, cells: Vec<u8>) -> PyResult<Self> {
        let grid = self.grid.clone().with_cells(&cells).map_err(mistake)?;
        Ok(Self { puzzle: self.puzzle.clone(), grid, warnings: Vec::new() })
    }

    fn cells(&self) -> Vec<u8> {
        self.grid.cells().into()
    }

    fn cages(&self) -> Vec<(u32, Vec<(usize, usize)>)> {
        self.puzzle.rules.all_cages().iter().map(|it| (it.sum(), it.cells().to_vec())).collect()
    }

    fn rules(&self) -> Vec<String> {
        self.puzzle.rules.list().iter().map(Rule::to_string).collect()
    }

    fn draw(&self, format: &str) -> PyResult<String> {
        let format = match format {
            "svg" => Format::Svg,
            "pretty" => Format::Pretty,
            _ => Format::Line,
        };
        drawn(format, |it| it.solution(&self.puzzle.rules, &self.puzzle.givens, &self.grid))
    }

    fn difficulty(&self, py: Python<'_>) -> PyResult<String> {
        let Puzzle { rules, givens } = &*self.puzzle;
        Ok(py.detach(|| rules.grade(givens)).map_err(mistake)?.to_string())
    }

    /// The cells of a solution.
    fn solve(&self, py: Python<'_>, search: Search) -> PyResult<Option<Vec<u8>>> {
        let solved = self.ask(py, &search, |it, grid| it.solve(grid).map_err(without_count))?;
        Ok(solved.map(|grid| grid.cells().into()))
    }

    fn count<'py>(&self, py: Python<'py>, search: Search) -> PyResult<Bound<'py, PyAny>> {
        integer(py, &self.ask(py, &search, |solver, grid| Ok(solver.pose(grid)?.count()?))?)
    }

    fn explain(&self, py: Python<'_>, search: Search, most: usize) -> PyResult<Vec<Step>> {
        let steps: Vec<_> = self.ask(py, &search, move |solver, grid| {
            let steps = solver.explain(grid).and_then(|steps| steps.take(most).collect());
            steps.map_err(without_count)
        })?;
        Ok(steps.into_iter().map(|step| Step { puzzle: self.puzzle.clone(), step }).collect())
    }

    /// The digits that each cell takes in any solution.
    fn candidates(&self, py: Python<'_>, search: Search) -> PyResult<Option<Vec<Vec<u8>>>> {
        let marked =
            self.ask(py, &search, |it, grid| it.true_candidates(grid).map_err(without_count))?;
        Ok(marked.map(|grid| {
            let of = |cell| grid.candidates(cell).filter(|_| grid.size().has_cell(cell)).collect();
            (0..grid.cells().len()).map(of).collect()
        }))
    }
}

#[pyclass(frozen, name = "SudokuStep", module = "excover._native")]
pub struct Step {
    puzzle: Arc<Puzzle>,
    step: sudoku::Step,
}

#[pymethods]
impl Step {
    fn json(&self) -> String {
        json!(self.step).to_string()
    }

    fn svg(&self) -> PyResult<String> {
        drawn(Format::Svg, |it| it.step(&self.puzzle.rules, &self.puzzle.givens, &self.step))
    }
}

/// A puzzle as text, with its rules.
#[pyfunction]
pub fn make_sudoku(
    py: Python<'_>,
    search: Search,
    variant: Variant,
    killer: bool,
    difficulty: Option<&str>,
    givens: Option<(usize, usize)>,
    pattern: Option<&str>,
) -> PyResult<String> {
    let (size, rules) = parsed(variant)?;
    let of_layout = |rule: &Rule| if let Rule::Jigsaw(it) = rule { Some(it.size()) } else { None };
    let size = size.or(rules.iter().find_map(of_layout)).map_or(Size::new(9), Ok);
    let rules = size.and_then(|size| Rules::new(size).with(rules)).map_err(mistake)?;
    let mut generator = Generator::new(rules).seed(search.settings.seed());
    if let Some(name) = difficulty {
        use Difficulty::{Easy, Expert, Hard, Medium};
        generator =
            generator.difficulty(choose_shown("difficulty", name, &[Easy, Medium, Hard, Expert])?);
    }
    if let Some((fewest, most)) = givens {
        generator = generator.givens(fewest..=most);
    }
    if let Some(pattern) = pattern {
        generator = generator.pattern(pattern.parse().map_err(mistake)?);
    }
    let generator = if killer { generator.killer() } else { generator };
    search.run(py, move |settings, line| {
        // A generator knows only its token, which is cancelled once the caller has gone.
        let (generator, (sender, made)) =
            (generator.cancel_with(line.cancel.clone()), mpsc::channel());
        let make = move || generator.puzzles(1)?.next().ok_or(SudokuError::NoGridFound)?;
        std::thread::Builder::new().spawn(move || sender.send(make()).is_ok())?;
        let made = made.recv_timeout(settings.timeout());
        Ok(made.map_err(|_| Fault::Limit(StopReason::Timeout, None))??.grid().to_string())
    })
}
