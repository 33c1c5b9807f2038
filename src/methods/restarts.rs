//! Depth-first search that starts again and again, each time with a new order of the options.
//!
//! One bad choice near the root can cost a single search almost any time, and a restart undoes it.
//! The runs get longer without bound, so in the end one of them covers the whole tree. Half of the
//! dead ends go to runs that keep most of the deepest path so far, since in a large tiling the bad
//! choice is often a recent one.

use super::depth_first::walk::{Node, Walk};
use crate::heuristic::{Adaptive, Chooser, RandomMrv};
use crate::model::OptionId;
use crate::proof::Path;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::setup::Setup;
use crate::runtime::task::{Givens, Step, Task};
use crate::solver::Strategy;
use crate::tuning::restarts::{DEAD_ENDS, PARTIAL_DEAD_ENDS, SETBACK_ONE_IN};
use crate::work::{Work, luby};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};

pub(crate) struct Restarts {
    walk: Walk,
    may_conclude: bool,
    /// Whether a finished branch is known to have had no solution.
    gives_facts: bool,
    /// The walk has it during the runs from the root.
    proof: Option<Box<Path>>,
    givens: Givens,
    rng: Xoshiro256PlusPlus,
    /// The runs from the root, those from a part of `deepest`, and which kind the current one is.
    runs: u64,
    partial_runs: u64,
    is_partial: bool,
    /// The dead ends that partial runs have yet to get.
    owed: u64,
    deepest: Vec<OptionId>,
    /// The depth at which a path replaces it.
    record: usize,
    /// The dead ends at which the current run ends.
    limit: u64,
    /// The work that no turn has been charged for yet.
    setup: Work,
}

impl Restarts {
    pub fn new(setup: &Setup) -> Self {
        let mut walk = setup.walk();
        // Beside other methods, its many unfinished runs would only make a proof longer.
        let proof = walk.proof.take();
        Self {
            walk,
            may_conclude: proof.is_none() || setup.plan.strategy == Strategy::Restarts,
            gives_facts: proof.is_none() && !setup.matrix.has_helpers(),
            proof,
            givens: Givens::default(),
            rng: Xoshiro256PlusPlus::seed_from_u64(setup.plan.seed),
            runs: 0,
            partial_runs: 0,
            is_partial: false,
            owed: 0,
            deepest: Vec::new(),
            record: 0,
            limit: 0,
            setup: 5000 + 20 * setup.entries(),
        }
    }

    fn restart(&mut self) {
        self.is_partial = self.owed > 0;
        let runs = if self.is_partial { &mut self.partial_runs } else { &mut self.runs };
        // Items in their own order keep a tiling compact; random ones suit problems without a shape.
        let chooser: Box<dyn Chooser> = match *runs % 2 {
            0 => Box::new(Adaptive::default()),
            _ => Box::new(RandomMrv::new(self.rng.next_u64())),
        };
        let length = luby(*runs / 2);
        *runs += 1;
        let mut kept = 0;
        let dead_ends = length * if self.is_partial { PARTIAL_DEAD_ENDS } else { DEAD_ENDS };
        self.limit = self.walk.stats.dead_ends + dead_ends;
        if self.is_partial {
            self.owed = self.owed.saturating_sub(dead_ends);
            // Each power of two from the square root of the depth to the depth is equally likely.
            let scales = self.deepest.len().max(1).ilog2();
            let undone = 1 << self.rng.random_range(scales / 2..=scales);
            kept = self.deepest.len().saturating_sub(self.rng.random_range(undone..2 * undone));
        } else {
            self.owed = dead_ends;
        }
        self.record = self.deepest.len() - self.deepest.len() / SETBACK_ONE_IN;
        self.walk.set_chooser(chooser);
        self.proof = self.proof.take().or(self.walk.proof.take());
        self.walk.proof = self.proof.take_if(|_| self.may_conclude && !self.is_partial);
        let steps = self.deepest[..kept].iter().map(|&option| Step::Take(option)).collect();
        self.walk.start(&self.givens, Task { steps, ..Task::ROOT });
    }

    fn search(&mut self, until: Work) -> Finding {
        while self.walk.stats.dead_ends < self.limit && self.walk.work() < until {
            match self.walk.next() {
                None if self.is_partial => self.limit = 0,
                None if self.may_conclude => return Finding::Exhausted,
                None => return Finding::GaveUp,
                Some(Node::Solution) => return Finding::Solution(self.walk.chosen().to_vec()),
                Some(Node::Open) => {
                    if self.walk.chosen().len() >= self.record {
                        self.record = self.walk.chosen().len();
                        self.deepest.truncate(self.walk.mark_chosen());
                        self.deepest.extend_from_slice(&self.walk.chosen()[self.deepest.len()..]);
                    }
                    self.walk.expand().shuffle(&mut self.rng);
                }
                Some(Node::Pause) => {}
            }
        }
        Finding::Nothing
    }
}

impl Method for Restarts {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        self.givens.forbidden.append(&mut turn.news);
        turn.work += std::mem::take(&mut self.setup);
        let mut finding = Finding::Nothing;
        while turn.work_left() > 0 && matches!(finding, Finding::Nothing) {
            if self.walk.stats.dead_ends >= self.limit {
                if self.gives_facts && !self.is_partial {
                    turn.ruled_out.extend(self.walk.finished_at_root());
                }
                let work = self.walk.work();
                self.restart();
                turn.work += self.walk.work() - work + 5 * self.givens.forbidden.len() as Work;
            }
            let (work, nodes, dead_ends) =
                (self.walk.work(), self.walk.stats.nodes, self.walk.stats.dead_ends);
            finding = self.search(work + turn.work_left());
            turn.work += self.walk.work() - work;
            turn.nodes += self.walk.stats.nodes - nodes;
            turn.dead_ends += self.walk.stats.dead_ends - dead_ends;
        }
        self.gives_facts &= !matches!(finding, Finding::Solution(_));
        finding
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::plan::Question;

    #[test]
    fn a_finished_branch_at_the_root_becomes_a_fact() {
        // Seven pigeons have seven holes. Each option of the first item but its last takes one of those.
        let mut builder = crate::Builder::new();
        builder.primary(0..8);
        builder.secondary(10..17);
        (10..13).for_each(|hole| _ = builder.option((), [0, hole]));
        let possible = builder.option((), [0]).id();
        (0..49).for_each(|at| _ = builder.option((), [1 + at / 7, 10 + at % 7]));
        let (problem, mut facts) = (builder.build().unwrap(), Vec::new());
        for seed in 0..10 {
            let mut solver = crate::Solver::new(&problem).seed(seed);
            let setup = solver.search.run(Question::Few, |query| query.setup()).unwrap();
            let (mut restarts, mut turn) = (Restarts::new(&setup), Turn::new(1 << 40));
            // One long run, that ends just after its first branch.
            restarts.restart();
            restarts.limit = 800;
            assert!(matches!(restarts.run(&mut turn), Finding::Solution(_)));
            facts.extend(turn.ruled_out);
        }
        assert!(!facts.is_empty() && facts.iter().all(|&option| option < possible), "{facts:?}");
    }
}
