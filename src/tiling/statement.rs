//! A puzzle as text, the way that a form, a script or a command line holds it.

use super::model::obstacle::Setup;
use super::read::{self, Warnings};
use super::{Board, Grid, PieceSet, Rules, Settings, Shape, TilingError};
use super::{Piece, for_packing, parse_copies};
use serde::Deserialize;

/// A puzzle in the words of `excover tile`, with drawings in place of files.
///
/// ```
/// use excover::tiling::{Settings, Statement};
///
/// let setup = Statement::new("3x20", "pentominoes").set_up(&Settings::default())?;
/// assert_eq!(setup.puzzle()?.count_distinct()?, 2);
///
/// let setup = Statement::new("3x3", "[(0, 0), (0, 1)]").set_up(&Settings::default())?;
/// assert_eq!(setup.puzzle().unwrap_err(), "the board has 9 cells, but the pieces have 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Statement {
    /// A size such as `6x10`, a figure such as `hexagon-3`, or what [`Board::read`] reads.
    pub board: String,
    /// The name of a set, pentomino letters, or what [`read_pieces`](super::read_pieces) reads.
    pub pieces: String,
    /// The file that `board` is the text of. Messages then name it, and the text is no size.
    #[serde(skip)]
    pub board_file: Option<String>,
    /// The same for `pieces`.
    #[serde(skip)]
    pub pieces_file: Option<String>,
    /// `square`, `hex` or `triangle`. Without it, a named set decides.
    pub grid: Option<String>,
    /// `N`, `A..B` or `any`, by which each piece's copies are multiplied.
    pub copies: Option<String>,
    /// The labels of the cells that stay uncovered.
    pub open: Vec<String>,
    /// The names of pieces that are already placed, with their cells.
    pub placed: Vec<(String, Vec<[usize; 3]>)>,
    /// Whether pieces stay as drawn.
    pub no_rotate: bool,
    /// Whether pieces may not be turned over.
    pub no_flip: bool,
    /// Whether cells may stay empty.
    pub gaps: bool,
    /// Whether the puzzle is meant for [`Puzzle::fewest_gaps`](super::Puzzle::fewest_gaps).
    pub fewest_gaps: bool,
}

impl Statement {
    /// With the default rules.
    pub fn new(board: impl Into<String>, pieces: impl Into<String>) -> Self {
        Self { board: board.into(), pieces: pieces.into(), ..Self::default() }
    }

    /// Reads the board and the pieces, and makes every check that takes no search.
    pub fn set_up(&self, settings: &Settings) -> Result<Setup, TilingError> {
        let mut warnings = Vec::new();
        let (board, pieces, rules) = self.parts(&mut warnings)?;
        let mut setup = match (Setup::new(&board, &pieces, rules, settings), &self.board_file) {
            (Err(error @ TilingError::Misplaced { .. }), Some(file)) => {
                let cause = error.to_string();
                return Err(TilingError::Statement { part: file.clone(), cause });
            }
            (setup, _) => setup?,
        };
        setup.warnings.splice(..0, warnings);
        Ok(setup)
    }

    /// Only reads them. [`set_up`](Self::set_up) also gives the warnings about them.
    pub fn read(&self) -> Result<(Board, Vec<Piece>, Rules), TilingError> {
        self.parts(&mut Vec::new())
    }

    fn parts(&self, warnings: &mut Warnings) -> Result<(Board, Vec<Piece>, Rules), TilingError> {
        let name = Some(self.pieces.trim()).filter(|_| self.pieces_file.is_none());
        let set = name
            .and_then(|it| PieceSet::named(it).or_else(|| PieceSet::lettered(it).map(Ok)))
            .transpose()?;
        let grid: Option<Grid> = self.grid.as_deref().map(str::parse).transpose()?;
        let grid = grid.or(set.as_ref().map(|set| set.grid)).unwrap_or_default();
        if let Some(own) = set.as_ref().map(|set| set.grid).filter(|&own| own != grid) {
            let cause = format!("the pieces are for the {own} grid, and not for the {grid} grid");
            return Err(TilingError::Grid { cause });
        }
        let named = Shape::named(self.board.trim(), grid).filter(|_| self.board_file.is_none());
        let mut board = match named {
            Some(shape) => shape?.into(),
            None => {
                let part = Part { name: "the board", text: &self.board, file: &self.board_file };
                part.read(read::board, grid, "a size such as 6x10", warnings)?
            }
        };
        board = self.open.iter().try_fold(board, |board, label| board.leave_open(label.trim()))?;
        for (name, cells) in &self.placed {
            board = board.with_piece(name, cells.iter().copied())?;
        }
        let (pieces, one_sided) = match set {
            Some(set) => (set.pieces, set.one_sided),
            None => {
                let part = Part { name: "the pieces", text: &self.pieces, file: &self.pieces_file };
                (part.read(read::pieces, grid, "a set such as pentominoes", warnings)?, false)
            }
        };
        if self.no_flip && !board.shape.is_flat() {
            warnings.push("forbidding flips has no effect on a board with several layers".into());
        }
        let copies = parse_copies(self.copies.as_deref().unwrap_or("1"))?;
        let pieces: Vec<_> = pieces.into_iter().map(|piece| piece.times(copies)).collect();
        let rules = Rules::default()
            .rotate(!self.no_rotate)
            .flip(!self.no_flip && !one_sided)
            .gaps(self.gaps || self.fewest_gaps);
        Ok((board, if self.fewest_gaps { for_packing(&pieces) } else { pieces }, rules))
    }
}

struct Part<'p> {
    name: &'static str,
    text: &'p str,
    file: &'p Option<String>,
}

impl Part<'_> {
    /// Puts the name of the part, or of its file, before an error and before each warning.
    fn read<T>(
        &self,
        read: fn(&str, Grid, &mut Warnings) -> Result<T, TilingError>,
        grid: Grid,
        expected: &str,
        warnings: &mut Warnings,
    ) -> Result<T, TilingError> {
        let (part, mut own) = (self.file.as_deref().unwrap_or(self.name), Vec::new());
        let found = read(self.text, grid, &mut own).map_err(|error| {
            let is_word =
                self.file.is_none() && !self.text.trim().contains(['\n', '#', '[', '(', '{']);
            let cause = match is_word {
                true => {
                    format!("expected {expected}, or a drawing, and not {:?}", self.text.trim())
                }
                false => error.to_string(),
            };
            TilingError::Statement { part: part.into(), cause }
        })?;
        warnings.extend(own.iter().map(|warning| format!("{part}: {warning}")));
        Ok(found)
    }
}
