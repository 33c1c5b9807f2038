//! What happens at one node: bound it, fix options by their reduced costs, and branch.

use super::branching::Solved;
use super::domain::Domain;
use super::node::{Node, Origin, Start};
use super::pseudocosts::Pseudocosts;
use crate::engine::Status;
use crate::lp::{INTEGRALITY, Relaxation, Relaxed, Valued};
use crate::model::OptionId;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::setup::Setup;
use crate::solver::stats::Stats;
use crate::tuning::cheapest::{LIKELY, STEP, STEP_PASSES, YES_BIAS};
use crate::work::Work;
use std::sync::Arc;

/// How much care goes into branching.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Take the option with the largest value.
    Dive,
    Quick,
    Proof,
}

pub(super) struct Explorer {
    pub domain: Domain,
    pub relaxation: Relaxation,
    pub pseudocosts: Pseudocosts,
    pub incumbents: Arc<Incumbents>,
    /// The fractional solution at the latest node of the proof.
    pub latest: Vec<Valued>,
    pub stats: Stats,
    pub own_work: Work,
}

impl Explorer {
    pub fn new(setup: &Setup, incumbents: Arc<Incumbents>, relaxation: Relaxation) -> Self {
        Self {
            domain: Domain::new(&setup.matrix, setup.engine.build(&setup.matrix, setup.simd)),
            relaxation,
            pseudocosts: Pseudocosts::default(),
            incumbents,
            latest: Vec::new(),
            stats: Stats::new(setup.engine, setup.simd.instruction_set()),
            own_work: 0,
        }
    }

    pub fn work(&self) -> Work {
        self.relaxation.work() + self.domain.work() + self.own_work
    }

    /// How long one step may take. It is long enough for setting up a subproblem not to dominate.
    pub fn step_budget(&self) -> Work {
        STEP.max(STEP_PASSES * self.domain.matrix.rows().values().len() as Work)
    }

    /// Makes the forced moves, and tells whether the node is still open.
    pub fn settle(&mut self) -> bool {
        match self.domain.settle() {
            Status::Open(_) => return true,
            Status::DeadEnd(_) => self.stats.dead_ends += 1,
            Status::Solved => self.offer(&[]),
        }
        false
    }

    fn offer(&mut self, more: &[OptionId]) {
        let accepted = self.incumbents.offer(&[&self.domain.chosen, more].concat());
        self.stats.solutions += u64::from(accepted);
    }

    /// Solves the relaxation at the domain's open node, and offers its solution if that is whole.
    /// `None` means that nothing there can beat the incumbents.
    pub fn relax(&mut self, start: &Start) -> Option<Relaxed> {
        let (cutoff, budget) = (self.incumbents.cutoff(), self.step_budget());
        let relaxed = self.relaxation.solve(self.domain.part(), &start.basis, cutoff, budget)?;
        if relaxed.finished && relaxed.support.iter().all(|it| it.1 > 1.0 - INTEGRALITY) {
            self.offer(&relaxed.support.iter().map(|it| it.0).collect::<Vec<_>>());
        }
        Some(relaxed).filter(|relaxed| relaxed.bound < self.incumbents.cutoff())
    }

    /// Applies what the reduced costs imply, and tells whether the node is still open.
    pub fn fix_by_reduced_costs(&mut self, relaxed: &Relaxed) -> bool {
        let mut fixings = relaxed.reduced_costs.fixings(self.incumbents.cutoff());
        fixings.all(|(option, taken)| self.domain.fix(option, taken)) && self.settle()
    }

    pub fn start_here(&self, relaxed: &Relaxed) -> Arc<Start> {
        Start::new(self.domain.matrix.option_count(), self.domain.part(), relaxed.basis.clone())
    }

    /// The nodes that take a node's place, the more promising one last. A node that needs more work
    /// comes back itself.
    pub fn expand(&mut self, mut node: Node, style: Style) -> Vec<Node> {
        if node.bound >= self.incumbents.cutoff() {
            return Vec::new();
        }
        let open = self.domain.go_to(&node) && self.settle();
        if node.applied < node.path.len() {
            self.stats.add_tree(self.domain.chosen.len().saturating_sub(1), &[1]);
        }
        let relaxed = if open { self.relax(&node.start) } else { None };
        let cutoff = self.incumbents.cutoff();
        let limit = if cutoff == i128::MAX { f64::INFINITY } else { cutoff as f64 };
        let objective = relaxed.as_ref().map_or(limit, |it| it.reduced_costs.objective());
        if relaxed.as_ref().is_none_or(|relaxed| relaxed.finished)
            && let (Some(origin), Some(&decision)) = (node.origin.take(), node.path.last())
            && style != Style::Dive
        {
            self.pseudocosts.record(decision, origin.distance, objective - origin.objective);
        }
        let Some(relaxed) = relaxed else { return Vec::new() };
        let (chosen, free) = (self.domain.chosen.len(), self.domain.free.clone());
        if !self.fix_by_reduced_costs(&relaxed) {
            return Vec::new();
        }
        node.bound = node.bound.max(relaxed.bound);
        (node.start, node.applied) = (self.start_here(&relaxed), node.path.len());
        if !relaxed.finished || self.has_moved(&relaxed, chosen) {
            return vec![node];
        }
        if style == Style::Proof {
            self.latest =
                self.domain.chosen[..chosen].iter().map(|&option| (option, 1.0)).collect();
            self.latest.extend(&relaxed.support);
        }
        let room = limit - relaxed.reduced_costs.unit() * 0.99 - objective;
        let solved = Solved { relaxed: &relaxed, chosen, free: &free, room: room.max(1e-3) };
        let candidate = self.choose(&solved, style, 4 * self.step_budget());
        let child = |answer: bool| Node {
            path: [&node.path[..], &[(candidate.question, answer)]].concat(),
            start: node.start.clone(),
            estimate: objective + candidate.rises[usize::from(answer)],
            share: node.share / 2.0,
            origin: Some(Origin {
                objective,
                distance: (f64::from(answer) - candidate.value).abs(),
            }),
            ..node
        };
        let yes_first =
            candidate.rises[1] <= YES_BIAS * candidate.rises[0] || candidate.value > LIKELY;
        vec![child(!yes_first), child(yes_first)]
    }

    /// Whether the moves after the first `chosen` have ruled out the fractional solution.
    fn has_moved(&self, relaxed: &Relaxed, chosen: usize) -> bool {
        let mut taken = self.domain.chosen[chosen..].to_vec();
        taken.sort_unstable();
        let mut fixed = relaxed.support.iter().filter(|it| !self.domain.is_free(it.0));
        fixed.clone().count() != taken.len()
            || fixed.any(|it| it.1 < 1.0 - INTEGRALITY || taken.binary_search(&it.0).is_err())
    }
}
