//! The flags that choose the rules and the spelling.

use super::typed::open_or_typed;
use crate::cli::failure::{Failure, Outcome, note};
use crate::cli::input::Input;
use crate::cli::values::one_of;
use crate::sudoku::{
    Alphabet, CageFile, Grid, ReadError, Reader, Rule, Rules, Size, SudokuError, Symbols,
};
use clap::Args;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The number of digits, from 4 to 25 [default: as read, or 9]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// The rows and columns of a box, such as 3x2; 1x5 makes a Latin square [default: as drawn, or the squarest wide box]
    #[arg(long, value_name = "RxC", value_parser = boxes, conflicts_with = "jigsaw")]
    boxes: Option<Size>,
    /// Each long diagonal also holds every digit
    #[arg(long)]
    diagonal: bool,
    /// Hyper Sudoku: each window between the boxes also holds every digit
    #[arg(long, alias = "hyper")]
    windows: bool,
    /// Cells that are a knight's move apart hold different digits
    #[arg(long)]
    anti_knight: bool,
    /// Cells that touch, even at a corner, hold different digits
    #[arg(long)]
    anti_king: bool,
    /// The digits of cells that share an edge do not differ by one
    #[arg(long)]
    non_consecutive: bool,
    /// The digits rise along these cells, such as r1c1+r1c2+r2c3; repeat it for each thermometer
    #[arg(long, value_name = "CELLS", alias = "thermometer", value_parser = |it: &str| on_cells("thermo", it))]
    thermo: Vec<Rule>,
    /// Five overlapping 9x9 grids
    #[arg(long, conflicts_with_all = ["jigsaw", "overlap"])]
    samurai: bool,
    /// Overlapping grids with these top left cells, such as r1c1+r7c7
    #[arg(long, value_name = "CELLS", conflicts_with = "jigsaw", value_parser = |it: &str| on_cells("grids", it))]
    overlap: Option<Rule>,
    /// Irregular regions in place of boxes: a file or text with a character for each cell
    #[arg(long, value_name = "LAYOUT")]
    jigsaw: Option<PathBuf>,
    /// Killer Sudoku: a file or text with cages such as `3=r1c1+r1c2`, or with a label for each
    /// cell and then sums such as `a=3`
    #[arg(long, value_name = "FILE")]
    cages: Option<PathBuf>,
    /// How digits are spelled above 9x9; the names are those for 16x16
    #[arg(long, ignore_case = true, value_parser = one_of([
        ("1-G", Symbols::FromOne),
        ("0-F", Symbols::FromZero),
        ("A-P", Symbols::Letters),
        ("numbers", Symbols::Numbers),
    ]))]
    symbols: Option<Symbols>,
    /// Spell the digits with these letters, such as WORKPLACE [default: as read]
    #[arg(long, value_name = "WORD", conflicts_with = "symbols")]
    letters: Option<Alphabet>,
}

fn boxes(text: &str) -> Result<Size, String> {
    let numbers = text.split_once(['x', 'X', '×']);
    let shape = numbers.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = shape.ok_or("expected the rows and columns of a box, such as 3x2")?;
    Size::with_boxes(rows, columns).map_err(|error| error.to_string())
}

fn on_cells(name: &str, cells: &str) -> Result<Rule, &'static str> {
    let cells: Vec<_> = cells.split([' ', ',']).filter(|cell| !cell.is_empty()).collect();
    format!("{name}={}", cells.join("+")).parse().map_err(|_| "expected cells such as r1c1+r1c2")
}

/// The rule flags, checked and with their files read.
#[derive(Clone)]
pub struct Variant {
    /// `None` if each puzzle may have its own.
    size: Option<Size>,
    boxes: Option<Size>,
    symbols: Option<Symbols>,
    letters: Option<Alphabet>,
    rules: Vec<Rule>,
    /// The size if nothing else tells it.
    likely_size: Size,
}

impl RuleFlags {
    pub fn resolve(&self) -> Outcome<Variant> {
        self.resolve_with(None)
    }

    /// `likely_size` is the size if no flag tells it.
    pub fn resolve_with(&self, likely_size: Option<Size>) -> Outcome<Variant> {
        let jigsaw = self.jigsaw.as_deref().map(read_jigsaw).transpose()?;
        let sizes = [
            ("--boxes", "the grid", self.boxes),
            ("--jigsaw", "the layout", jigsaw.as_ref().map(Rules::size)),
            ("--letters", "the grid", self.letters.as_ref().map(Alphabet::size)),
        ];
        let mut size = self.size;
        for (flag, thing, implied) in sizes {
            if let Some((wanted, implied)) = size.zip(implied).filter(|(a, b)| a.side() != b.side())
            {
                return Err(Failure::at(flag, format_args!("{thing} is {implied}, not {wanted}")));
            }
            size = size.or(implied);
        }
        let mut size = self.boxes.or(size);
        if let Some(Rule::Grids(corners)) =
            self.samurai.then(Rule::samurai).or(self.overlap.clone())
        {
            let flag = if self.samurai { "--samurai" } else { "--overlap" };
            let grids = size.unwrap_or_default().overlapping(corners);
            size = Some(grids.map_err(|error| Failure::at(flag, error))?);
        }
        let switches = [
            (self.diagonal, Rule::Diagonal),
            (self.windows, Rule::Windows),
            (self.anti_knight, Rule::AntiKnight),
            (self.anti_king, Rule::AntiKing),
            (self.non_consecutive, Rule::NonConsecutive),
        ];
        let cages = self.cages.as_deref().map(read_cages).transpose()?;
        let mut rules: Vec<_> = jigsaw.iter().flat_map(Rules::list).cloned().collect();
        rules.extend(switches.into_iter().filter_map(|(is_on, rule)| is_on.then_some(rule)));
        rules.extend(self.thermo.iter().cloned());
        rules.extend(cages.iter().flat_map(CageFile::cages).cloned().map(Rule::Cage));
        let likely_size = likely_size.or(cages.map(|file| file.size())).unwrap_or_default();
        let (boxes, symbols, letters) = (self.boxes.and(size), self.symbols, self.letters.clone());
        let variant = Variant { size, boxes, symbols, letters, rules, likely_size };
        if let Some(size) = size {
            variant.rules(&Grid::empty(size))?;
        }
        Ok(variant)
    }
}

fn read_jigsaw(argument: &Path) -> Outcome<Rules> {
    let is_typed = |text: &str| text.len() >= 16 && !text.contains(['.', '/', '\\']);
    let Input { name, reader } = open_or_typed(Some(argument), is_typed)?;
    let place = format!("--jigsaw: {name}");
    Rules::jigsaw(reader).map_err(|error| Failure::at(place, error))
}

fn read_cages(argument: &Path) -> Outcome<CageFile> {
    let is_typed = |text: &str| text.contains('=') || CageFile::read(text.as_bytes()).is_ok();
    let Input { name, reader } = open_or_typed(Some(argument), is_typed)?;
    let place = format!("--cages: {name}");
    let file = CageFile::read(reader).map_err(|error| Failure::at(&place, error))?;
    file.warnings().iter().for_each(|warning| note(format_args!("excover: {place}: {warning}")));
    Ok(file)
}

impl Variant {
    /// The rules of the flags, with those that the puzzle brings.
    pub fn rules(&self, puzzle: &Grid) -> Result<Rules, SudokuError> {
        Rules::new(puzzle.size()).with(self.rules.iter().chain(puzzle.rules()).cloned())
    }

    /// Whether the rules alone can be a puzzle.
    pub fn needs_no_givens(&self) -> bool {
        self.rules.iter().any(|rule| matches!(rule, Rule::Cage(_) | Rule::Thermometer(_)))
    }

    /// The grid that stands in for a puzzle where there is none.
    pub fn empty_grid(&self) -> Grid {
        let size = self.size.unwrap_or(self.likely_size);
        self.spelled(Grid::empty(size))
    }

    /// Spells a grid that was made rather than read.
    #[inline]
    pub fn spelled(&self, grid: Grid) -> Grid {
        match &self.letters {
            // The size was checked against the letters.
            Some(letters) => grid.clone().with_alphabet(letters).unwrap_or(grid),
            None => {
                let symbols = self.symbols.filter(|_| grid.size().side() > 9);
                grid.with_symbols(symbols.unwrap_or_default())
            }
        }
    }

    pub fn reader(&self, input: impl Read + 'static) -> Result<Reader<'static>, ReadError> {
        let mut reader = Reader::new(input)?;
        if let Some(size) = self.size {
            reader = if self.boxes.is_some() { reader.boxes(size) } else { reader.size(size) };
        }
        if let Some(symbols) = self.symbols {
            reader = reader.symbols(symbols);
        }
        if let Some(letters) = &self.letters {
            reader = reader.alphabet(letters.clone());
        }
        Ok(reader)
    }
}
