//! Turns the values of `--board` and `--pieces` into a board and pieces.

use crate::cli::failure::Failure;
use crate::cli::input::Input;
use crate::tiling::{self, Board, Grid, Piece, PieceSet, Shape, TilingError};
use std::io::Read;
use std::path::Path;

pub fn board(value: &Path, grid: Grid) -> Result<Board, Failure> {
    let name = value.to_string_lossy();
    // A file called `hexagon-3` is more likely meant than that figure.
    let is_file = name.contains('-') && value.is_file();
    match Shape::named(&name, grid).filter(|_| !is_file) {
        Some(Ok(shape)) => Ok(shape.into()),
        Some(Err(error)) => Err(Failure::at(format_args!("--board {name}"), error)),
        None => {
            let expected = "a size such as 6x10, 3x4x5, hexagon-3 or triangle-7";
            read(value, |input| Board::read(input, grid), expected)
        }
    }
}

/// The built-in set with this name, if there is one.
pub fn set(value: &Path) -> Result<Option<PieceSet>, Failure> {
    let name = value.to_string_lossy();
    // A file called `input` or `list` is more likely meant than those pentominoes.
    let lettered = || PieceSet::lettered(&name).filter(|_| !value.is_file()).map(Ok);
    // Only the sets of polyominoes and Soma come before a file of the same name.
    let comes_first = ["omino", "soma"].iter().any(|word| name.to_lowercase().contains(word));
    let named = (comes_first || !value.is_file()).then(|| PieceSet::named(&name)).flatten();
    let set = named.or_else(lettered).transpose();
    set.map_err(|error| Failure::at(format_args!("--pieces {name}"), error))
}

pub fn drawn_pieces(path: &Path, grid: Grid) -> Result<Vec<Piece>, Failure> {
    let expected = "a set such as pentominoes, 6-ominoes, tetrahexes, hexiamonds, pentacubes or \
                    soma, or letters of FILNPTUVWXYZ";
    read(path, |input| tiling::read_pieces_on(input, grid), expected)
}

fn read<T>(
    path: &Path,
    reader: impl FnOnce(Box<dyn Read + Send>) -> Result<T, TilingError>,
    expected: &str,
) -> Result<T, Failure> {
    if path != Path::new("-") && matches!(path.try_exists(), Ok(false)) {
        return Err(Failure::at(path.display(), format_args!("expected a file, or {expected}")));
    }
    let input = Input::open(Some(path))?;
    reader(input.reader).map_err(|error| Failure::at(input.name, error))
}
