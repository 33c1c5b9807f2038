//! Turns the values of `--board` and `--pieces` into shapes.

use crate::failure::Failure;
use crate::input::Input;
use excover::tiling::{self, Piece, Shape, TilingError};
use std::io::Read;
use std::path::Path;

/// The sets of all polyominoes of 1, 2, 3 ... cells.
const ORDERS: [&str; 10] = [
    "monomino",
    "domino",
    "tromino",
    "tetromino",
    "pentomino",
    "hexomino",
    "heptomino",
    "octomino",
    "nonomino",
    "decomino",
];

pub fn board(value: &Path) -> Result<Shape, Failure> {
    let name = value.to_string_lossy();
    let sides: Option<Vec<_>> =
        name.split(['x', 'X', '×', '*']).map(|s| number(s.trim())).collect();
    let built = match sides.as_deref() {
        Some(&[rows, columns]) => Shape::rectangle(rows, columns),
        Some(&[layers, rows, columns]) => Shape::cuboid(layers, rows, columns),
        _ => return read(value, tiling::read_board, "a size such as 6x10 or 3x4x5"),
    };
    built.map_err(|error| Failure::at(format_args!("--board {name}"), error))
}

pub struct PieceSet {
    pub pieces: Vec<Piece>,
    /// It holds both sides of each piece, so flipping would make them the same again.
    pub one_sided: bool,
}

pub fn pieces(value: &Path) -> Result<PieceSet, Failure> {
    let name = value.to_string_lossy();
    let sides = name.strip_prefix("one-sided-");
    let set = sides.unwrap_or(&name);
    // A file called `input` or `list` is more likely meant than those pentominoes.
    let pieces = named_set(set).or_else(|| letters(set).filter(|_| !value.is_file()).map(Ok));
    let Some(pieces) = pieces else {
        let expected = "a set such as pentominoes, 6-ominoes or soma, or letters of FILNPTUVWXYZ";
        return Ok(PieceSet {
            pieces: read(value, tiling::read_pieces, expected)?,
            one_sided: false,
        });
    };
    let pieces = pieces.map_err(|error| Failure::at(format_args!("--pieces {name}"), error))?;
    let one_sided = sides.is_some();
    Ok(PieceSet { pieces: if one_sided { tiling::one_sided(&pieces) } else { pieces }, one_sided })
}

fn named_set(name: &str) -> Option<Result<Vec<Piece>, TilingError>> {
    let name = name.to_lowercase();
    if name == "soma" {
        return Some(Ok(tiling::soma()));
    }
    let singular = name.strip_suffix("es").or(name.strip_suffix('s')).unwrap_or(&name);
    let by_word = ORDERS.iter().position(|&word| word == singular).map(|index| index + 1);
    by_word.or_else(|| number(singular.strip_suffix("-omino")?)).map(tiling::polyominoes)
}

/// Pentominoes by their letters, each perhaps followed by its number of copies: `L2NY`.
fn letters(text: &str) -> Option<Vec<Piece>> {
    let (all, text) = (tiling::pentominoes(), text.to_uppercase().replace([',', ' '], ""));
    let (mut pieces, mut rest) = (Vec::new(), text.as_str());
    while !rest.is_empty() {
        let (piece, after) = all.iter().find_map(|p| Some((p, rest.strip_prefix(p.name())?)))?;
        rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let copies = number(&after[..after.len() - rest.len()]).unwrap_or(1);
        pieces.push(piece.clone().with_copies(copies));
    }
    (!pieces.is_empty()).then_some(pieces)
}

/// Digits only. An absurd number stays absurd, to be refused for its size.
fn number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

fn read<T>(
    path: &Path,
    reader: fn(Box<dyn Read + Send>) -> Result<T, TilingError>,
    expected: &str,
) -> Result<T, Failure> {
    if path != Path::new("-") && matches!(path.try_exists(), Ok(false)) {
        return Err(Failure::at(path.display(), format_args!("expected a file, or {expected}")));
    }
    let input = Input::open(Some(path))?;
    reader(input.reader).map_err(|error| Failure::at(input.name, error))
}
