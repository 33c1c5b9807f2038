//! Started boards with exactly one completion.
//!
//! Take a random tiling, and lift its pieces off in random order, putting back each without which
//! there would be a second completion. The result depends on the tiling and on the order, so
//! several are tried.

use super::random::Chance;
use crate::tiling::error::TilingError;
use crate::tiling::model::encoding::placed;
use crate::tiling::model::item::{Choice, PlacementId};
use crate::tiling::model::puzzle::{Gaps, Puzzle};
use crate::tiling::picture::tiled::Tiling;
use crate::tiling::settings::Settings;
use crate::{OptionId, Solver, Uniqueness};
use rand::seq::SliceRandom;
use std::collections::BTreeMap;

/// A piece stays if so many nodes do not prove that it can go.
const PROOF_NODES: u64 = 200_000;

/// The most tilings to try, and the nodes after which no further one is begun.
const TRIES: usize = 12;
const TRY_NODES: u64 = 1_000_000;

/// A started board with exactly one completion.
#[derive(Clone, Debug)]
pub struct Challenge {
    start: Tiling,
    solution: Tiling,
}

impl Challenge {
    /// The pieces that are placed at the start. It is drawn with `#` in each empty cell.
    pub fn start(&self) -> &Tiling {
        &self.start
    }

    /// Its only completion.
    pub fn solution(&self) -> &Tiling {
        &self.solution
    }
}

impl Puzzle {
    /// A started board with exactly one completion, if there is any tiling. The same seed gives the
    /// same one. Few pieces are placed: each is needed, unless proving it needless takes too long.
    ///
    /// ```
    /// use excover::ExactCover;
    /// use excover::tiling::{Puzzle, Rules, Settings, Shape, soma};
    ///
    /// let puzzle = Puzzle::new(&Shape::cuboid(3, 3, 3)?, &soma(), Rules::default())?;
    /// let challenge = puzzle.challenge(1, &Settings::default())?.expect("a tiling");
    /// let started = Puzzle::on(&challenge.start().to_board(), &soma(), Rules::default())?;
    /// assert_eq!(started.count()?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn challenge(
        &self,
        seed: u64,
        settings: &Settings,
    ) -> Result<Option<Challenge>, TilingError> {
        let (mut chance, problem) =
            (Chance::new(self, seed, settings), self.problem_within(settings)?);
        let options =
            problem.options().filter_map(|option| Some((option.choice().0?, option.id())));
        let mut prover = Prover { settings, options: options.collect(), work: 0 };
        let mut best: Option<(Vec<_>, Vec<_>)> = None;
        for _ in 0..TRIES {
            let Some(mut tiling) = chance.tiling(1)? else { return Ok(None) };
            if self.gaps != Gaps::None {
                prover.saturate(chance.solver(&problem), &mut tiling)?;
            }
            tiling.shuffle(&mut chance.rng);
            let needed = prover.needed(chance.solver(&problem), &tiling)?;
            let is_enough = needed.len() <= 1 || prover.work > TRY_NODES;
            if best.as_ref().is_none_or(|(fewest, _)| needed.len() < fewest.len()) {
                best = Some((needed, tiling));
            }
            if is_enough {
                break;
            }
        }
        Ok(best.map(|(needed, tiling)| {
            let start = self.tiling(&needed).unfinished();
            Challenge { solution: self.tiling(&tiling).lettered_like(&start), start }
        }))
    }
}

struct Prover<'p> {
    settings: &'p Settings,
    options: BTreeMap<PlacementId, OptionId>,
    /// Nodes and assumptions so far.
    work: u64,
}

impl Prover<'_> {
    /// Adds pieces until none fits into the gaps, since that would be a second completion.
    fn saturate(
        &self,
        mut solver: Solver<Choice>,
        tiling: &mut Vec<PlacementId>,
    ) -> Result<(), TilingError> {
        loop {
            solver.assume(tiling.iter().map(|id| self.options[id]));
            let Uniqueness::Many(one, other) =
                self.settings.run(solver.clone(), Solver::uniqueness)?
            else {
                return Ok(());
            };
            *tiling = std::cmp::max_by_key(placed(&one), placed(&other), Vec::len);
        }
    }

    /// The pieces that must stay, when they are lifted in this order.
    fn needed(
        &mut self,
        mut solver: Solver<Choice>,
        tiling: &[PlacementId],
    ) -> Result<Vec<PlacementId>, TilingError> {
        let mut needed = Vec::new();
        for (index, piece) in tiling.iter().enumerate() {
            // With the piece there was one completion, so a second one does without it.
            let others = needed.iter().chain(&tiling[index + 1..]);
            solver.assume(others.map(|id| self.options[id])).forbid([self.options[piece]]);
            let second;
            (second, solver) = self.settings.attempt(solver, PROOF_NODES, Solver::first)?;
            self.work += solver.stats().nodes() + tiling.len() as u64;
            if !matches!(second, Some(None)) {
                needed.push(*piece);
            }
        }
        Ok(needed)
    }
}
