//! Writes grids as text or as a picture.

mod cages;
mod picture;
mod pretty;
mod svg;

use super::{Grid, Rules, Step};
use itertools::Itertools;
use std::io::{self, Write};
use svg::Sheet;

/// How a [`Writer`] lays out grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One line for each grid, with `.` for a blank.
    Line,
    /// Rows of digits with single spaces, and an empty line between grids.
    Spaced,
    /// Rows with lines around the boxes.
    Pretty,
    /// A printable sheet, with six grids to an A4 page.
    Svg,
}

impl Format {
    /// The most grids that one output can hold.
    pub fn capacity(self) -> u64 {
        if self == Self::Svg { svg::MAX_PANELS as u64 } else { u64::MAX }
    }
}

/// Writes grids one after another. Call [`finish`](Self::finish) after the last.
///
/// Each grid is one write, so a file should be buffered.
///
/// ```
/// use excover::sudoku::{Format, Grid, Rules, Writer};
///
/// let grid: Grid = "1243342143122134".parse()?;
/// let mut writer = Writer::new(Vec::new(), Format::Spaced);
/// writer.grid(&Rules::new(grid.size()), &grid)?;
/// assert_eq!(writer.finish()?, b"1 2 4 3\n3 4 2 1\n4 3 1 2\n2 1 3 4\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
    text: Vec<u8>,
    started: bool,
    /// A picture must state its height first, so it is held back until the end.
    sheet: Sheet,
}

impl<W: Write> Writer<W> {
    /// A writer that has written nothing yet.
    pub fn new(output: W, format: Format) -> Self {
        Self { output, format, text: Vec::new(), started: false, sheet: Sheet::default() }
    }

    /// Writes a puzzle or a completed grid. Text lists the rules that the grid carries, and a
    /// picture shows all of `rules`.
    pub fn grid(&mut self, rules: &Rules, grid: &Grid) -> io::Result<()> {
        self.solution(rules, grid, grid)
    }

    /// Writes a solution. A picture tells the puzzle's givens from the other digits.
    pub fn solution(&mut self, rules: &Rules, puzzle: &Grid, solution: &Grid) -> io::Result<()> {
        check_sizes(rules, [puzzle, solution])?;
        self.start();
        match self.format {
            Format::Line => {
                solution.spell_line(&mut self.text);
                self.text.push(b'\n');
            }
            Format::Spaced => spaced(solution, &mut self.text),
            Format::Pretty => {
                let spell = |cell: usize| solution.spell(solution.cells()[cell]);
                let width = 1 + usize::from(solution.is_wide());
                self.text.extend(pretty::draw(rules, width, spell).bytes());
            }
            Format::Svg => return self.sheet.add(picture::draw(rules, puzzle, solution, "")),
        }
        if self.format != Format::Line {
            for rule in solution.rules() {
                writeln!(self.text, "{rule}")?;
            }
        }
        self.output.write_all(&self.text)
    }

    /// Writes the [candidates](Grid::candidates) of each cell of `grid`, which text gives as a word.
    pub fn candidates(&mut self, rules: &Rules, puzzle: &Grid, grid: &Grid) -> io::Result<()> {
        check_sizes(rules, [puzzle, grid])?;
        let word = |cell| {
            let digits: Vec<_> = grid.candidates(cell).map(|digit| grid.spell(digit)).collect();
            let word = digits.join(if grid.is_wide() { "/" } else { "" });
            if word.is_empty() { ".".into() } else { word }
        };
        let words: Vec<_> = (0..grid.cells().len()).map(word).collect();
        let width = words.iter().map(|word| word.chars().count()).max().unwrap_or(1);
        let mut lines = match self.format {
            Format::Svg => return self.sheet.add(picture::candidates(rules, puzzle, grid, None)),
            Format::Line => vec![words.join(" ")],
            Format::Spaced => words.chunks(rules.size().width()).map(|row| row.join(" ")).collect(),
            Format::Pretty => {
                vec![pretty::draw(rules, width, |cell| words[cell].clone()).trim_end().into()]
            }
        };
        lines.extend(grid.rules().iter().map(ToString::to_string));
        self.remark(&lines.join(if self.format == Format::Line { " " } else { "\n" }))
    }

    /// Writes a step of the explanation of `puzzle`. [`Format::Line`] gives its sentence alone, and
    /// the other formats also show the candidates before it.
    pub fn step(&mut self, rules: &Rules, puzzle: &Grid, step: &Step) -> io::Result<()> {
        let grid = step.before();
        check_sizes(rules, [puzzle, grid])?;
        match self.format {
            Format::Svg => {
                return self.sheet.add(picture::candidates(rules, puzzle, grid, Some(step)));
            }
            Format::Line => {}
            Format::Spaced | Format::Pretty => self.candidates(rules, puzzle, grid)?,
        }
        writeln!(self.output, "{step}")
    }

    /// Writes a few words in the place of a grid, such as `unsolvable`.
    pub fn remark(&mut self, remark: &str) -> io::Result<()> {
        if self.format == Format::Svg {
            return self.sheet.add(picture::remark(remark));
        }
        self.start();
        writeln!(self.text, "{remark}")?;
        self.output.write_all(&self.text)
    }

    /// The underlying output, for instance to flush it.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.output
    }

    /// Completes and flushes the output, and hands it back.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == Format::Svg {
            self.sheet.write(&mut self.output)?;
        }
        self.output.flush()?;
        Ok(self.output)
    }

    fn start(&mut self) {
        self.text.clear();
        if std::mem::replace(&mut self.started, true) && self.format != Format::Line {
            self.text.push(b'\n');
        }
    }
}

#[inline]
fn check_sizes(rules: &Rules, [puzzle, grid]: [&Grid; 2]) -> io::Result<()> {
    let sizes_agree = rules.admit_size(puzzle).and_then(|()| rules.admit_size(grid));
    sizes_agree.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))
}

fn spaced(grid: &Grid, text: &mut Vec<u8>) {
    let (side, symbols) = (grid.size().width(), grid.symbols());
    if grid.is_wide() || grid.alphabet().is_some() {
        for row in grid.cells().chunks(side) {
            text.extend(
                row.iter().map(|&digit| grid.spell(digit)).join(" ").bytes().chain([b'\n']),
            );
        }
        return;
    }
    // Every cell takes two bytes, so one vectorised pass writes them all.
    let start = text.len();
    text.resize(start + 2 * grid.cells().len(), 0);
    let pairs = text[start..].as_chunks_mut().0;
    if grid.size().is_large() {
        with_spaces(grid.cells(), pairs, |digit| symbols.character(digit).into());
    } else {
        // So few symbols are consecutive characters, which take far less work.
        let before_first = u16::from(symbols.character(1) - 1);
        let spell = |digit| if digit == 0 { b'.'.into() } else { before_first + u16::from(digit) };
        with_spaces(grid.cells(), pairs, spell);
    }
    let mut end = side;
    while let Some(last) = pairs.get_mut(end - 1) {
        last[1] = b'\n';
        end += side;
    }
}

#[inline]
fn with_spaces(cells: &[u8], pairs: &mut [[u8; 2]], spell: impl Fn(u8) -> u16) {
    for (pair, &digit) in pairs.iter_mut().zip(cells) {
        *pair = (spell(digit) | u16::from(b' ') << 8).to_le_bytes();
    }
}

/// The thick lines of a grid. Row and column 0 are the first, and one more lies beyond the last.
struct Walls<'r>(&'r Rules);

impl Walls<'_> {
    /// Whether a wall runs along the left of this cell.
    fn left_of(&self, row: usize, column: usize) -> bool {
        self.region(row + 1, column) != self.region(row + 1, column + 1)
    }

    /// Whether a wall runs along the top of this cell.
    fn above(&self, row: usize, column: usize) -> bool {
        self.region(row, column + 1) != self.region(row + 1, column + 1)
    }

    fn region(&self, row: usize, column: usize) -> Option<usize> {
        self.0.region_of(self.0.size().position((row, column))?)
    }
}
