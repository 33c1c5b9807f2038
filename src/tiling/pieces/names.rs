//! The names of boards and of sets of pieces.

use super::piece::Piece;
use super::sets;
use crate::tiling::error::TilingError;
use crate::tiling::geometry::grid::Grid;
use crate::tiling::geometry::shape::{Shape, no_layers};

/// The words for 1, 2, 3 ... cells.
const PREFIXES: [&str; 12] = [
    "mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona", "deca", "undeca",
    "dodeca",
];

type Family = fn(usize) -> Result<Vec<Piece>, TilingError>;

const FAMILIES: [(&str, Family); 4] = [
    ("omino", sets::polyominoes),
    ("hex", sets::polyhexes),
    ("iamond", sets::polyiamonds),
    ("cube", sets::polycubes),
];

impl Shape {
    /// The board with a name: `6x10` (a [parallelogram](Self::parallelogram)), `3x4x5`,
    /// `hexagon-3` or `triangle-7`. Any other name gives `None`.
    pub fn named(name: &str, grid: Grid) -> Option<Result<Self, TilingError>> {
        match name.to_lowercase().split_once('-') {
            Some(("hexagon", side)) => return Some(Self::hexagon(grid, number(side)?)),
            Some(("triangle", side)) => return Some(Self::triangle(grid, number(side)?)),
            _ => {}
        }
        let sides = name.split(['x', 'X', '×', '*']).map(|side| number(side.trim()));
        match sides.collect::<Option<Vec<_>>>()?[..] {
            [rows, columns] => Some(Self::parallelogram(grid, rows, columns)),
            [_, _, _] if grid != Grid::Square => Some(Err(no_layers(grid))),
            [layers, rows, columns] => Some(Self::cuboid(layers, rows, columns)),
            _ => None,
        }
    }
}

/// A built-in set of pieces.
///
/// ```
/// use excover::tiling::{Grid, PieceSet};
///
/// let set = PieceSet::named("one-sided-hexiamonds").expect("a known name")?;
/// assert_eq!((set.pieces.len(), set.grid, set.one_sided), (19, Grid::Triangle, true));
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PieceSet {
    /// The pieces.
    pub pieces: Vec<Piece>,
    /// Their grid.
    pub grid: Grid,
    /// It holds both sides of each piece, so [flipping](crate::tiling::Rules::flip) would make them the
    /// same again.
    pub one_sided: bool,
}

impl PieceSet {
    /// The set with a name such as `pentominoes`, `7-ominoes`, `tetrahexes`, `hexiamonds`,
    /// `pentacubes` or `soma`, perhaps after `one-sided-`. Any other name gives `None`.
    pub fn named(name: &str) -> Option<Result<Self, TilingError>> {
        Self::perhaps_one_sided(name, |name| {
            let name = name.to_lowercase();
            if name == "soma" {
                return Some(Ok(sets::soma()));
            }
            FAMILIES.iter().find_map(|&(noun, family)| order(&name, noun).map(family))
        })
    }

    /// Pentominoes by their letters, each perhaps followed by its number of copies: `L2NY`.
    /// Any other text gives `None`.
    pub fn lettered(letters: &str) -> Option<Self> {
        Self::perhaps_one_sided(letters, |letters| pentominoes(letters).map(Ok))?.ok()
    }

    fn perhaps_one_sided(
        name: &str,
        find: impl Fn(&str) -> Option<Result<Vec<Piece>, TilingError>>,
    ) -> Option<Result<Self, TilingError>> {
        let rest = name.strip_prefix("one-sided-");
        let one_sided = rest.is_some();
        Some(find(rest.unwrap_or(name))?.map(|pieces| Self {
            grid: pieces[0].shape().grid(),
            pieces: if one_sided { sets::one_sided(&pieces) } else { pieces },
            one_sided,
        }))
    }
}

/// The number of cells that a name such as `tetrahexes` or `4-hexes` speaks of.
fn order(name: &str, noun: &str) -> Option<usize> {
    let prefix = ["es", "s", ""].iter().find_map(|s| name.strip_suffix(s)?.strip_suffix(noun))?;
    // A prefix loses its last vowel before another: hexa-iamond, tri-omino.
    let matches = |word: &&str| *word == prefix || word[..word.len() - 1] == *prefix;
    let by_word = PREFIXES.iter().position(matches).map(|index| index + 1);
    by_word.or_else(|| number(prefix.strip_suffix('-')?))
}

fn pentominoes(letters: &str) -> Option<Vec<Piece>> {
    let (all, text) = (sets::pentominoes(), letters.to_uppercase().replace([',', ' '], ""));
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
