//! The flags that state the puzzle.

use crate::cli::failure::{Failure, Outcome};
use crate::cli::input::Input;
use crate::cli::values::name_of;
use crate::format::decode;
use crate::tiling::{Grid, PieceSet, Shape, Statement, parse_copies};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct PuzzleFlags {
    /// ROWSxCOLUMNS, LAYERSxROWSxCOLUMNS, hexagon-SIDE, triangle-SIDE, or a file drawn with `#` and
    /// `.`, in which a letter is a piece that is already placed
    #[arg(long, value_name = "SIZE|FILE")]
    board: PathBuf,
    /// pentominoes, tetrahexes, hexiamonds, pentacubes and the like, N-ominoes, one-sided-SET, soma,
    /// pentomino letters such as LNUY or L2Y3, or a file of drawings
    #[arg(long, value_name = "SET|LETTERS|FILE")]
    pieces: PathBuf,
    /// The form of the cells [default: that of the named set, or square]
    #[arg(long, value_parser = name_of(Grid::ALL))]
    grid: Option<String>,
    /// Use each piece N times, A to B times, or any number of times
    #[arg(long, value_name = "N|A..B|any", default_value = "1", value_parser = |text: &str| parse_copies(text).map(|_| text.to_owned()))]
    copies: String,
    /// Leave the cells with these labels uncovered, such as Jan,5
    #[arg(long, value_name = "LABEL,...", value_delimiter = ',')]
    open: Vec<String>,
    /// Do not turn pieces over on a flat board
    #[arg(long)]
    no_flip: bool,
    /// Keep pieces as they are drawn: neither rotated nor turned over
    #[arg(long)]
    no_rotate: bool,
    /// Let cells of the board stay empty
    #[arg(long)]
    gaps: bool,
    /// Leave as few cells empty as possible, and prove it
    #[arg(long, conflicts_with = "dlx")]
    pub fewest_gaps: bool,
}

impl PuzzleFlags {
    pub fn statement(&self) -> Outcome<Statement> {
        let (board, pieces) = (self.board.to_string_lossy(), self.pieces.to_string_lossy());
        let mut statement = Statement::new(&*board, &*pieces);
        // A file called `hexagon-3` or `list` is more likely meant than that figure or those
        // pentominoes. Only sizes, the sets of polyominoes and Soma come before a file.
        if Shape::named(&board, Grid::Square).is_none()
            || board.contains('-') && self.board.is_file()
        {
            let expected = "a size such as 6x10, 3x4x5, hexagon-3 or triangle-7";
            (statement.board_file, statement.board) = read(&self.board, expected)?;
        }
        let is_set = PieceSet::named(&pieces).is_some();
        let comes_first =
            is_set && ["omino", "soma"].iter().any(|it| pieces.to_lowercase().contains(it));
        if !comes_first
            && (self.pieces.is_file() || !is_set && PieceSet::lettered(&pieces).is_none())
        {
            let expected = "a set such as pentominoes, 6-ominoes, tetrahexes, hexiamonds, pentacubes \
                            or soma, or letters of FILNPTUVWXYZ";
            (statement.pieces_file, statement.pieces) = read(&self.pieces, expected)?;
        }
        statement.grid = self.grid.clone();
        statement.copies = Some(self.copies.clone());
        statement.open = self.open.clone();
        (statement.no_rotate, statement.no_flip) = (self.no_rotate, self.no_flip);
        (statement.gaps, statement.fewest_gaps) = (self.gaps, self.fewest_gaps);
        Ok(statement)
    }
}

/// A file's name and text.
fn read(path: &Path, expected: &str) -> Outcome<(Option<String>, String)> {
    if path != Path::new("-") && matches!(path.try_exists(), Ok(false)) {
        return Err(Failure::at(path.display(), format_args!("expected a file, or {expected}")));
    }
    let Input { name, reader } = Input::open(Some(path))?;
    let text = decode(reader).map_err(|error| Failure::at(&name, error))?;
    Ok((Some(name), text))
}
