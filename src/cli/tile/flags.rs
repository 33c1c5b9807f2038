//! The flags that state the puzzle.

use super::names;
use crate::Multiplicity;
use crate::cli::failure::{Failure, note};
use crate::tiling::{self, Board, Grid, Piece, Rules, parse_copies};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct PuzzleFlags {
    /// ROWSxCOLUMNS, LAYERSxROWSxCOLUMNS, hexagon-SIDE, triangle-SIDE, or a file drawn with `#` and
    /// `.`, in which a letter is a piece that is already placed
    #[arg(long, value_name = "SIZE|FILE")]
    pub board: PathBuf,
    /// pentominoes, tetrahexes, hexiamonds, pentacubes and the like, N-ominoes, one-sided-SET, soma,
    /// pentomino letters such as LNUY or L2Y3, or a file of drawings
    #[arg(long, value_name = "SET|LETTERS|FILE")]
    pieces: PathBuf,
    /// The form of the cells [default: that of the named set, or square]
    #[arg(long, value_parser = grid_parser())]
    grid: Option<Grid>,
    /// Use each piece N times, A to B times, or any number of times
    #[arg(long, value_name = "N|A..B|any", default_value = "1", value_parser = parse_copies)]
    copies: Multiplicity,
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

fn grid_parser() -> impl TypedValueParser<Value = Grid> {
    PossibleValuesParser::new(Grid::ALL.iter().map(Grid::to_string)).try_map(|name| name.parse())
}

impl PuzzleFlags {
    pub fn load(&self) -> Result<(Board, Vec<Piece>, Rules), Failure> {
        let set = names::set(&self.pieces)?;
        let grid = self.grid.or(set.as_ref().map(|set| set.grid)).unwrap_or_default();
        if let Some(own) = set.as_ref().map(|set| set.grid).filter(|&own| own != grid) {
            let cause = format_args!("they are for --grid {own}, and not for --grid {grid}");
            return Err(Failure::at(format_args!("--pieces {}", self.pieces.display()), cause));
        }
        let mut board = names::board(&self.board, grid)?;
        for label in &self.open {
            board = board.leave_open(label.trim()).map_err(|error| Failure::at("--open", error))?;
        }
        let (pieces, one_sided) = match set {
            Some(set) => (set.pieces, set.one_sided),
            None => (names::drawn_pieces(&self.pieces, grid)?, false),
        };
        let pieces: Vec<_> = pieces.into_iter().map(|piece| piece.times(self.copies)).collect();
        let pieces = if self.fewest_gaps { tiling::for_packing(&pieces) } else { pieces };
        if self.no_flip && board.shape().size()[0] > 1 {
            note("excover: warning: --no-flip has no effect on a board with several layers");
        }
        let rules = Rules::default()
            .rotate(!self.no_rotate)
            .flip(!self.no_flip && !one_sided)
            .gaps(self.gaps || self.fewest_gaps);
        Ok((board, pieces, rules))
    }
}
