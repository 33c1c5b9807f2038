//! The root of the tree, whose cuts and fixings hold for every node.
//!
//! Each better solution lets its reduced costs rule out more options. Once many are gone, the root
//! is solved and cut again, because the smaller problem has larger cliques.

use super::explorer::Explorer;
use super::node::{Node, Start};
use crate::lp::Relaxed;
use crate::tuning::cheapest::{CUT_AGAIN_AT, CUT_ROUNDS, LEAST_CUT_GAIN, STEP};
use std::sync::Arc;

/// Cuts for weights gain little in a round, but go on gaining. Generalised assignments set these.
const WEIGHTED_ROUNDS: u32 = 100;
const LEAST_WEIGHTED_GAIN: f64 = 0.002;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Solve,
    /// The rounds so far.
    Cut(u32),
    Rest,
}

#[derive(Clone)]
pub(super) struct Root {
    pub start: Arc<Start>,
    /// The latest finished relaxation.
    pub relaxed: Option<Arc<Relaxed>>,
    /// `i128::MAX` once nothing can beat the incumbents.
    pub bound: i128,
    stage: Stage,
    /// The cutoff of the latest fixing, and the options that were free at the latest cuts.
    cutoff: i128,
    cut_with: usize,
    first_objective: f64,
}

impl Root {
    pub fn new(start: Arc<Start>) -> Self {
        Self {
            start,
            relaxed: None,
            bound: i128::MIN,
            stage: Stage::Solve,
            cutoff: i128::MAX,
            cut_with: usize::MAX,
            first_objective: 0.0,
        }
    }

    /// One for a new explorer, whose domain has yet to learn of the fixings.
    pub fn fork(&self) -> Self {
        Self { cutoff: i128::MIN, ..self.clone() }
    }

    /// Has the next steps add cuts if the problem has shrunk enough since the last ones, and tells so.
    pub fn consider_cuts(&mut self) -> bool {
        let free = self.start.free.count_ones();
        let shrunk = (free as f64) < CUT_AGAIN_AT * self.cut_with as f64;
        if shrunk {
            (self.stage, self.cut_with) = (Stage::Cut(0), free);
        }
        shrunk
    }

    /// Does a step of work, if there is any, and tells whether there was.
    pub fn step(&mut self, explorer: &mut Explorer) -> bool {
        let cutoff = explorer.incumbents.cutoff();
        if self.stage == Stage::Rest && cutoff == self.cutoff {
            return false;
        }
        self.cutoff = cutoff;
        if self.bound >= cutoff || self.tighten(explorer).is_none() {
            self.bound = i128::MAX;
        }
        true
    }

    /// `None` means that nothing can beat the incumbents.
    fn tighten(&mut self, explorer: &mut Explorer) -> Option<()> {
        explorer.domain.go_to(&Node::new(self.start.clone(), Vec::new(), 1.0)).then_some(())?;
        match &self.relaxed {
            Some(relaxed) => explorer.fix_by_reduced_costs(relaxed),
            None => explorer.settle(),
        }
        .then_some(())?;
        explorer.domain.keep_as_root();
        explorer.relaxation.focus(explorer.domain.part());
        let basis = self.start.basis.clone();
        self.start =
            Start::new(explorer.domain.matrix.option_count(), explorer.domain.part(), basis);
        if self.stage == Stage::Rest {
            return Some(());
        }
        let relaxed = explorer.relax(&self.start)?;
        self.bound = self.bound.max(relaxed.bound);
        self.start = explorer.start_here(&relaxed);
        if !relaxed.finished {
            return Some(());
        }
        let objective = relaxed.reduced_costs.objective();
        let gain = self.relaxed.as_ref().map_or(0.0, |it| objective - it.reduced_costs.objective());
        self.stage = match self.stage {
            Stage::Cut(round) => {
                if round == 0 {
                    self.first_objective = objective;
                }
                let has_weights = explorer.domain.matrix.has_weights();
                let (rounds, least_gain) = if has_weights {
                    (WEIGHTED_ROUNDS, LEAST_WEIGHTED_GAIN)
                } else {
                    (CUT_ROUNDS, LEAST_CUT_GAIN)
                };
                let pays =
                    round == 0 || gain > least_gain * (objective - self.first_objective) + 1e-3;
                let more = pays && round < rounds && explorer.relaxation.cut(&relaxed, STEP);
                if more { Stage::Cut(round + 1) } else { Stage::Rest }
            }
            _ => Stage::Rest,
        };
        // The new reduced costs have yet to be applied.
        (self.relaxed, self.cutoff) = (Some(relaxed.into()), i128::MAX);
        Some(())
    }
}
