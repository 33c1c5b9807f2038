//! The fullest packing.
//!
//! The areas of the pieces allow only some numbers of gaps. Short searches first find a good
//! packing, so that there is one to show if a limit is reached. Then each number of gaps below it
//! is refuted in turn, or turns out to be the fewest.

use crate::tiling::error::TilingError;
use crate::tiling::model::area;
use crate::tiling::model::puzzle::{Gaps, Puzzle};
use crate::tiling::picture::tiled::Tiling;
use crate::tiling::pieces::piece::Piece;
use crate::tiling::settings::Settings;
use crate::{ExactCover, Multiplicity, Solver, StopReason};

/// A short search may take this many nodes, and as many more as the board has cells.
const SHORT_SEARCH: u64 = 50_000;

/// The fullest packing that was found, and how full one can be.
#[derive(Clone, Debug)]
pub struct Packing {
    tiling: Tiling,
    gaps: usize,
    bound: usize,
    stop_reason: Option<StopReason>,
}

impl Packing {
    /// The pieces on the board.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// The number of cells that it leaves empty.
    pub fn gaps(&self) -> usize {
        self.gaps
    }

    /// No packing has fewer gaps than this. It equals [`gaps`](Self::gaps) unless the search stopped.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// The limit that ended the search before it proved this packing the fullest.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }
}

/// Pieces among which a [packing](Puzzle::fewest_gaps) can choose. If every piece has a fixed
/// number of copies, all packings are equally full, so each number becomes a maximum.
pub fn for_packing(pieces: &[Piece]) -> Vec<Piece> {
    let is_fixed = pieces.iter().all(|piece| piece.copies().min() == piece.copies().max());
    let factor = if is_fixed { 0..=1 } else { 1..=1 };
    pieces.iter().map(|piece| piece.clone().times(factor.clone())).collect()
}

impl Puzzle {
    /// The puzzle whose tilings leave exactly this many cells empty, whatever the rules said.
    pub fn with_gaps(&self, gaps: usize) -> Self {
        self.with_gaps_in(gaps.into())
    }

    fn with_gaps_in(&self, range: Multiplicity) -> Self {
        Self {
            gaps: if range.max() == 0 { Gaps::None } else { Gaps::Counted(range) },
            ..self.clone()
        }
    }

    /// The packing with the fewest gaps, or `None` if the pieces that must be placed do not fit.
    /// Make the puzzle with [gaps](crate::tiling::Rules::gaps) allowed, or its area may be refused.
    ///
    /// If a limit is reached after a packing was found, that is the result, and
    /// [says so](Packing::stop_reason).
    ///
    /// ```
    /// use excover::tiling::{Piece, Puzzle, Rules, Settings, Shape};
    ///
    /// let tees = [Piece::new("T", "###\n.#.".parse()?).with_copies(0..)];
    /// let puzzle = Puzzle::new(&Shape::rectangle(6, 6)?, &tees, Rules::default().gaps(true))?;
    /// let packing = puzzle.fewest_gaps(&Settings::default())?.expect("a packing");
    /// assert_eq!((packing.gaps(), packing.bound()), (4, 4));
    /// # Ok::<(), excover::tiling::TilingError>(())
    /// ```
    pub fn fewest_gaps(&self, settings: &Settings) -> Result<Option<Packing>, TilingError> {
        let least = self.unreachable_cells().count();
        let open = area::possible_gaps(self.board.cells.len(), &self.stock());
        let open = open.filter(|&gaps| gaps >= least).collect();
        let mut search = Search { puzzle: self, settings, open, best: None };
        let stop_reason = match search.run() {
            Ok(()) => None,
            Err(TilingError::Stopped { reason, .. }) if search.best.is_some() => Some(reason),
            Err(error) => return Err(error),
        };
        Ok(search.best.map(|(tiling, gaps)| {
            let bound = search.open.first().copied().unwrap_or(gaps);
            Packing { tiling, gaps, bound, stop_reason }
        }))
    }
}

struct Search<'s> {
    puzzle: &'s Puzzle,
    settings: &'s Settings,
    /// The numbers of gaps, ascending, that are not refuted and would beat the best packing.
    open: Vec<usize>,
    best: Option<(Tiling, usize)>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), TilingError> {
        let nodes = SHORT_SEARCH + self.puzzle.board.cells.len() as u64;
        // The fewest that the area allows comes first, since it often succeeds. Then bisect above
        // the largest number that a short search has left undecided.
        let (mut next, mut undecided) = (self.open.first().copied(), 0);
        while let Some(gaps) = next {
            if !self.decide(..=gaps, nodes)? {
                undecided = gaps + 1;
            }
            let rest = &self.open[self.open.partition_point(|&gaps| gaps < undecided)..];
            next = rest.get(rest.len() / 2).copied();
        }
        while let Some(&gaps) = self.open.first() {
            self.decide(gaps, u64::MAX)?;
        }
        Ok(())
    }

    /// Looks for a packing with so many gaps, where fewer are refuted or included.
    /// Returns whether `nodes` were enough.
    fn decide(&mut self, gaps: impl Into<Multiplicity>, nodes: u64) -> Result<bool, TilingError> {
        let gaps = gaps.into();
        let problem = self.puzzle.with_gaps_in(gaps).problem_within(self.settings)?;
        let solver = self.settings.apply(Solver::new(&problem));
        let (Some(found), _) = self.settings.attempt(solver, nodes, Solver::first)? else {
            return Ok(false);
        };
        match found.map(|solution| self.puzzle.decode(&solution)) {
            Some(tiling) => {
                let gaps = tiling.gaps().len();
                self.open.retain(|&fewer| fewer < gaps);
                self.best = Some((tiling, gaps));
            }
            None => self.open.retain(|&more| more > gaps.max()),
        }
        Ok(true)
    }
}
