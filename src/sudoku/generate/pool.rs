//! Random grids of which no two are relabellings of each other.
//!
//! A pattern is a grid relabelled so that its first row ascends. Patterns are compared in full, so
//! it does no harm that some shuffles map a grid to itself.

use super::labels::Labels;
use super::{Generator, Rng, fill};
use crate::sudoku::{Size, SudokuError};
use indexmap::IndexSet;
use rand::RngExt;
use rand::seq::SliceRandom;

/// The base grids that are shuffled hold about this many cells together.
const BASE_CELLS: usize = 5000;

/// More than the 39,168 patterns of 6x6, so that the small sizes draw from all of theirs.
const SMALL_PATTERNS: usize = 40_000;

/// The cells of `count` grids with different patterns, or of as many as there are patterns.
/// Each starts with the digit 1.
pub fn random(generator: &Generator, count: usize, rng: &mut Rng) -> Result<Vec<u8>, SudokuError> {
    let size = generator.rules.size();
    let patterns = match size.side() {
        ..=6 => {
            let all = enumerate(generator, count.max(SMALL_PATTERNS), rng)?;
            let mut all: Vec<&[u8]> = all.chunks(size.cells()).collect();
            all.shuffle(rng);
            all.into_iter().take(count).map(Box::from).collect()
        }
        _ if generator.rules.is_plain() => shuffled(generator, count, rng)?,
        _ => searched(generator, count, rng)?,
    };
    let mut grids = Vec::with_capacity(patterns.len() * size.cells());
    for mut pattern in patterns {
        Labels::random(size, Some(1), rng).apply(&mut pattern);
        grids.extend_from_slice(&pattern);
    }
    Ok(grids)
}

type Patterns = IndexSet<Box<[u8]>, foldhash::fast::RandomState>;

fn enumerate(generator: &Generator, limit: usize, rng: &mut Rng) -> Result<Vec<u8>, SudokuError> {
    let ascending: Vec<u8> = (1..=generator.rules.size().side() as u8).collect();
    let mut grids = Vec::new();
    fill::enumerate(generator, &ascending, limit, rng, &mut grids)?;
    Ok(grids)
}

fn pattern(size: Size, mut cells: Box<[u8]>) -> Box<[u8]> {
    Labels::sorting(&cells[..size.side()]).apply(&mut cells);
    cells
}

/// Permutes the rows, columns, bands and stacks of base grids.
fn shuffled(generator: &Generator, count: usize, rng: &mut Rng) -> Result<Patterns, SudokuError> {
    let size = generator.rules.size();
    let mut filler = fill::solver(generator)?;
    let mut bases = Vec::new();
    let mut patterns = Patterns::default();
    let mut repeated = false;
    while patterns.len() < count {
        // A repeat suggests that the bases are wearing out.
        if repeated || bases.len() * size.cells() < BASE_CELLS {
            bases.push(fill::random_grid(&mut filler, rng)?);
        }
        let base = bases[patterns.len() % bases.len()].cells();
        let mut rows = shuffled_lines(size, size.box_height(), size.side(), rng);
        let mut columns = shuffled_lines(size, size.box_width(), 1, rng);
        if size.box_height() == size.box_width() && rng.random() {
            std::mem::swap(&mut rows, &mut columns);
        }
        let mut cells = Vec::with_capacity(size.cells());
        for row in &rows[..size.side()] {
            cells.extend(columns[..size.side()].iter().map(|column| base[row + column]));
        }
        repeated = !patterns.insert(pattern(size, cells.into()));
    }
    Ok(patterns)
}

/// The offsets of the rows or columns, in a random order that keeps each `group` together.
fn shuffled_lines(
    size: Size,
    group: usize,
    stride: usize,
    rng: &mut Rng,
) -> [usize; Size::MAX_SIDE] {
    let mut groups: [usize; Size::MAX_SIDE / 2] = std::array::from_fn(|group| group);
    groups[..size.side() / group].shuffle(rng);
    let mut offsets = [0; Size::MAX_SIDE];
    for (lines, source) in offsets[..size.side()].chunks_mut(group).zip(groups) {
        for (within, offset) in lines.iter_mut().enumerate() {
            *offset = (source * group + within) * stride;
        }
        lines.shuffle(rng);
    }
    offsets
}

/// Moving rows would break diagonals and regions, so here the engine finds every pattern.
fn searched(generator: &Generator, count: usize, rng: &mut Rng) -> Result<Patterns, SudokuError> {
    let size = generator.rules.size();
    // These stand in for repeats, which ends the search even if few patterns exist.
    let reserve = enumerate(generator, count, rng)?;
    let mut reserve = reserve.chunks(size.cells());
    let count = reserve.len();
    let mut filler = fill::solver(generator)?;
    let mut patterns = Patterns::default();
    while patterns.len() < count {
        generator.check_cancelled()?;
        if !patterns.insert(pattern(size, fill::random_grid(&mut filler, rng)?.cells().into())) {
            reserve.find(|&spare| patterns.insert(spare.into()));
        }
    }
    Ok(patterns)
}
