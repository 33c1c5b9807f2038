//! Tilings, and the geometry that a page needs to draw them.

use crate::fault::Fault;
use crate::progress;
use crate::settings::Settings;
use excover::tiling::{self, Board, Grid, Piece, Setup, Shape, Statement, Tiling};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::ops::ControlFlow::Continue;
use std::time::Duration;

type Cell = [usize; 3];

/// How long a colouring argument is looked for.
const ARGUMENT_TIME: Duration = Duration::from_secs(3);
/// More cells than this are no use to a picture.
const MOST_CELLS: usize = 10_000;

#[derive(Clone, Deserialize)]
pub struct Puzzle {
    statement: Statement,
    /// Pieces by name, on cells by number.
    placed: Vec<(String, Vec<usize>)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Canvas { grid: String, rows: u8, columns: u8 },
    Parts(Puzzle),
    List { puzzle: Puzzle, limit: u64, distinct: bool, settings: Settings },
    Count { puzzle: Puzzle, distinct: bool, settings: Settings },
    Why(Puzzle),
}

/// The places of a shape's cells in its list of them.
pub struct Numbers(HashMap<Cell, usize>);

impl Numbers {
    pub fn of(shape: &Shape) -> Self {
        Self(shape.cells().zip(0..).collect())
    }

    pub fn all(&self, cells: impl Iterator<Item = Cell>) -> Vec<usize> {
        cells.filter_map(|cell| self.0.get(&cell).copied()).collect()
    }
}

impl Puzzle {
    fn set_up(&self, within: &tiling::Settings) -> Result<Setup, Fault> {
        let mut statement = self.statement.clone();
        if !self.placed.is_empty() {
            let cells: Vec<_> = statement.read()?.0.shape().cells().collect();
            for (name, numbers) in &self.placed {
                let cell = |&number: &usize| {
                    let outside = || format!("piece {name}: the board has no cell {number}");
                    cells.get(number).copied().ok_or_else(|| Fault::new(outside()))
                };
                statement
                    .placed
                    .push((name.clone(), numbers.iter().map(cell).collect::<Result<_, _>>()?));
            }
        }
        let setup = statement.set_up(within)?;
        setup.warnings().iter().for_each(|warning| progress::warn(None, warning));
        Ok(setup)
    }

    /// Only pieces whose area cannot match the board's make no problem at all.
    pub fn even_if_impossible(&self) -> Result<tiling::Puzzle, Fault> {
        let setup = self.set_up(&Default::default())?;
        Ok(setup.unchecked().map_or_else(|| setup.puzzle(), Ok).map_err(Fault::new)?.clone())
    }
}

/// Cells as polygons, with the layers side by side.
fn figure(grid: Grid, cells: impl Iterator<Item = Cell> + Clone) -> Value {
    let width = cells.clone().map(|[_, _, column]| column + 2).max().unwrap_or(0);
    let polygon = |at @ [layer, row, column]: Cell| json!({ "at": at, "corners": grid.corners([0, row, layer * width + column]) });
    cells.map(polygon).collect()
}

fn board_figure(board: &Board) -> Value {
    let shape = board.shape();
    let (mut cells, numbers) = (figure(shape.grid(), shape.cells()), Numbers::of(shape));
    for (cell, label) in board.labels() {
        cells[numbers.0[&cell]]["label"] = label.into();
    }
    for cell in board.open_cells() {
        cells[numbers.0[&cell]]["open"] = true.into();
    }
    cells
}

fn svg(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}

fn picture(tiling: &Tiling) -> Result<Value, Fault> {
    let numbers = Numbers::of(tiling.shape());
    let pieces = tiling.pieces().iter();
    let pieces = pieces.map(|it| json!({ "name": it.name(), "cells": numbers.all(it.cells()) }));
    Ok(json!({
        "pieces": pieces.collect::<Value>(),
        "text": tiling.to_string(),
        "svg": svg(|out| tiling::write_svg(std::slice::from_ref(tiling), out))?,
    }))
}

/// As the heading of a drawn piece spells them.
fn copies(piece: &Piece) -> String {
    match (piece.copies().min(), piece.copies().max()) {
        (min, usize::MAX) => format!("{min}.."),
        (min, max) if min == max => min.to_string(),
        (min, max) => format!("{min}..{max}"),
    }
}

fn parts(puzzle: &Puzzle) -> Result<Value, Fault> {
    let (board, pieces, rules) = puzzle.statement.read()?;
    let areas = pieces.iter().map(|piece| piece.shape().cells().len());
    if board.shape().cells().len().max(areas.sum()) > MOST_CELLS {
        return Err(Fault::new(format!("more than {MOST_CELLS} cells cannot be drawn")));
    }
    let figures = pieces.iter().map(|piece| {
        let cells = figure(piece.shape().grid(), piece.shape().cells());
        json!({ "name": piece.name(), "copies": copies(piece), "cells": cells })
    });
    let setup = puzzle.set_up(&Default::default())?;
    let start = match setup.unchecked() {
        Some(puzzle) => Some(puzzle.start()),
        // Whatever the areas are, the pieces that are placed can be shown if nothing must be covered.
        None => {
            let mut lax = puzzle.clone();
            (lax.statement.gaps, lax.statement.copies) = (true, Some("any".into()));
            lax.even_if_impossible().ok().map(|it| it.start())
        }
    };
    Ok(json!({
        "grid": board.shape().grid().to_string(),
        "board": board_figure(&board),
        "pieces": figures.collect::<Value>(),
        "flip": rules == rules.flip(true),
        "start": start.as_ref().map(picture).transpose()?,
        "obstacle": setup.puzzle().err(),
    }))
}

fn why(puzzle: &tiling::Puzzle) -> Result<Value, Fault> {
    let Some(refutation) = puzzle.refutation(ARGUMENT_TIME, &Default::default())? else {
        return Ok(Value::Null);
    };
    let (weights, numbers) = (refutation.weights(), Numbers::of(puzzle.start().shape()));
    Ok(json!({
        "reasoning": refutation.reasoning(),
        "weights": weights.cells().map(|(cell, it)| (numbers.0[&cell], it)).collect::<Vec<_>>(),
        "svg": svg(|out| weights.write_svg(out))?,
    }))
}

impl Request {
    pub fn answer(&self) -> Result<Value, Fault> {
        match self {
            Self::Canvas { grid, rows, columns } => {
                let (grid, columns) = (grid.parse()?, usize::from(*columns));
                let cells =
                    (0..usize::from(*rows) * columns).map(|n| [0, n / columns, n % columns]);
                let exists = |[_, row, column]: &Cell| grid != Grid::Hex || (row + column) % 2 == 0;
                Ok(figure(grid, cells.filter(exists)))
            }
            Self::Parts(puzzle) => parts(puzzle),
            Self::List { puzzle, limit, distinct, settings } => {
                let (within, mut found) = (settings.for_tiling()?, Vec::new());
                if let Ok(puzzle) = puzzle.set_up(&within)?.puzzle() {
                    puzzle.list(*distinct, *limit, &within, |tiling| {
                        found.push(tiling);
                        Continue(())
                    })?;
                }
                found.iter().map(picture).collect()
            }
            Self::Count { puzzle, distinct, settings } => {
                let within = settings.for_tiling()?;
                Ok(match puzzle.set_up(&within)?.puzzle() {
                    Ok(puzzle) => puzzle.count_within(*distinct, &within)?.to_string().into(),
                    Err(_) => "0".into(),
                })
            }
            Self::Why(puzzle) => match puzzle.set_up(&Default::default())?.puzzle() {
                Ok(puzzle) => why(puzzle),
                Err(obstacle) => Ok(json!({ "reasoning": obstacle, "weights": [] })),
            },
        }
    }
}
