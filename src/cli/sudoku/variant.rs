//! The flags that choose the rules and the spelling.

use super::flags::one_of;
use super::typed::open_or_typed;
use crate::cli::failure::Failure;
use crate::cli::input::Input;
use crate::sudoku::{
    Alphabet, CageFile, Grid, ReadError, Reader, Rules, Size, SudokuError, Symbols,
};
use clap::Args;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The number of digits, from 4 to 25 and not a prime [default: as read, or 9]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// The rows and columns of a box, such as 3x2 [default: as drawn, or the squarest wide box]
    #[arg(long, value_name = "RxC", value_parser = boxes, conflicts_with = "jigsaw")]
    boxes: Option<Size>,
    /// Each long diagonal also holds every digit
    #[arg(long)]
    diagonal: bool,
    /// Hyper Sudoku: each window between the boxes also holds every digit
    #[arg(long, alias = "hyper")]
    windows: bool,
    /// Irregular regions in place of boxes: a file or text with a character for each cell
    #[arg(long, value_name = "LAYOUT")]
    jigsaw: Option<PathBuf>,
    /// Killer Sudoku: a file or text with cages such as `3=r1c1+r1c2`, or with a label for each
    /// cell and then sums such as `a=3`
    #[arg(long, value_name = "FILE")]
    cages: Option<PathBuf>,
    /// How digits are spelled above 9x9; the names are those for 16x16
    #[arg(long, ignore_case = true, value_parser = one_of(&[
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

/// The rule flags, checked and with their files read.
#[derive(Clone)]
pub struct Variant {
    /// `None` if each puzzle may have its own.
    size: Option<Size>,
    boxes: Option<Size>,
    symbols: Option<Symbols>,
    letters: Option<Alphabet>,
    diagonal: bool,
    windows: bool,
    jigsaw: Option<Rules>,
    cages: Option<CageFile>,
}

impl RuleFlags {
    pub fn resolve(&self) -> Result<Variant, Failure> {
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
        let Self { boxes, symbols, diagonal, windows, .. } = *self;
        let cages = self.cages.as_deref().map(read_cages).transpose()?;
        let (size, letters) = (boxes.or(size), self.letters.clone());
        let variant = Variant { size, boxes, symbols, letters, diagonal, windows, jigsaw, cages };
        if let Some(size) = size {
            variant.rules(&Grid::empty(size))?;
        }
        Ok(variant)
    }
}

fn read_jigsaw(argument: &Path) -> Result<Rules, Failure> {
    let is_typed = |text: &str| text.len() >= 16 && !text.contains(['.', '/', '\\']);
    let Input { name, reader } = open_or_typed(Some(argument), is_typed)?;
    let place = format!("--jigsaw: {name}");
    Rules::jigsaw(reader).map_err(|error| Failure::at(place, error))
}

fn read_cages(argument: &Path) -> Result<CageFile, Failure> {
    let is_typed = |text: &str| text.contains('=') || CageFile::read(text.as_bytes()).is_ok();
    let Input { name, reader } = open_or_typed(Some(argument), is_typed)?;
    let place = format!("--cages: {name}");
    CageFile::read(reader).map_err(|error| Failure::at(place, error))
}

impl Variant {
    /// The rules of the flags, with the boxes and cages that the puzzle brings.
    pub fn rules(&self, puzzle: &Grid) -> Result<Rules, SudokuError> {
        let mut rules = self.jigsaw.clone().unwrap_or_else(|| Rules::new(puzzle.size()));
        if self.diagonal {
            rules = rules.diagonal();
        }
        if self.windows {
            rules = rules.windows()?;
        }
        let common = self.cages.as_ref().map_or(&[][..], CageFile::cages);
        let own = puzzle.cages().iter().filter(|cage| !common.contains(cage));
        rules.cages(common.iter().chain(own).cloned())
    }

    pub fn has_cages(&self) -> bool {
        self.cages.is_some()
    }

    /// The grid that stands in for a puzzle where there is none.
    pub fn empty_grid(&self) -> Grid {
        let size = self.size.or(self.cages.as_ref().map(CageFile::size)).unwrap_or_default();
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
