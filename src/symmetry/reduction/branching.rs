//! Chooses how to branch at a node whose remainder has symmetries.

use super::explorer::{Explorer, open_items};
use super::{layers, subsets};
use crate::engine::Demand;
use crate::model::{ItemId, OptionId};
use crate::runtime::meter::Halt;
use crate::runtime::task::{Step, Task};
use crate::symmetry::automorphism::{Automorphisms, Orbits};
use crate::tuning::symmetry::{CANDIDATES, LARGEST_SMALL_GROUP, MOST_TRIAL, TRIAL_SHARE};

/// An open item, and its options.
struct Candidate {
    item: ItemId,
    once: bool,
    options: Vec<OptionId>,
    /// One option for each orbit, with how many of the item's options that orbit has.
    classes: Vec<(OptionId, u64)>,
}

impl Candidate {
    /// Options of one orbit are in equally many solutions, and a solution has one of the item's.
    fn branches(&self, task: &Task) -> Vec<Task> {
        self.classes.iter().map(|&(option, size)| task.then([Step::Take(option)], size)).collect()
    }
}

pub(super) struct Branching<'e> {
    pub explorer: &'e mut Explorer,
    pub task: &'e Task,
    pub group: &'e Automorphisms,
    /// Whether the memo pays. It then needs the order in which the plain search takes the items.
    pub keep_order: bool,
}

impl Branching<'_> {
    /// Weighted tasks with as many solutions as the task, unless that takes too many. The explorer
    /// stands at the task's node.
    pub fn branches(mut self) -> Result<Option<Vec<Task>>, Halt> {
        let (orbits, plain) = (self.group.orbits(), self.explorer.walk.choose().item);
        let mut candidates = self.candidates(&orbits);
        let small = self.group.size() <= LARGEST_SMALL_GROUP && !self.keep_order;
        if !small {
            let plain = candidates.iter().find(|candidate| candidate.item == plain);
            let like_plain = plain.map(|plain| (plain.once, plain.options.len()));
            candidates.retain(|other| Some((other.once, other.options.len())) == like_plain);
        }
        candidates
            .sort_by_key(|other| (other.classes.len(), other.options.len(), other.item != plain));
        if small && let Some(branches) = self.best_by_trial(&candidates, &orbits, plain)? {
            return Ok(Some(branches));
        }
        match candidates.iter().find(|best| !small || best.item == plain) {
            Some(best) if best.once => Ok(Some(best.branches(self.task))),
            _ => {
                self.explorer.arrive(self.task);
                layers::branches(self.explorer, self.task, plain)
            }
        }
    }

    fn candidates(&mut self, orbits: &Orbits) -> Vec<Candidate> {
        let candidate = |(item, demand, options): (_, _, Vec<_>)| Candidate {
            item,
            once: demand == Demand::ONE,
            classes: orbits.among(&options),
            options,
        };
        let items = open_items(self.explorer.walk.engine(), u32::MAX);
        items.map(candidate).filter(|candidate| !candidate.options.is_empty()).collect()
    }

    /// Tries the plain search's item and those with the fewest orbits, and keeps the smallest tree.
    fn best_by_trial(
        &mut self,
        candidates: &[Candidate],
        orbits: &Orbits,
        plain: ItemId,
    ) -> Result<Option<Vec<Task>>, Halt> {
        let is_fixed = |candidate: &Candidate| {
            let whole = |&(option, size): &_| orbits.of(option).len() as u64 == size;
            candidate.once && candidate.classes.iter().all(whole)
        };
        let (fixed, moved): (Vec<_>, Vec<_>) = candidates.iter().partition(|c| is_fixed(c));
        let mut chosen: Vec<_> = candidates.iter().filter(|c| c.item == plain).collect();
        let least = |candidate: &Candidate| {
            let mut least: Vec<_> = candidate.classes.iter().map(|c| orbits.least(c.0)).collect();
            least.sort_unstable();
            least
        };
        for kind in [fixed, moved] {
            let most = chosen.len() + CANDIDATES;
            for candidate in kind {
                // Items that meet the same orbits have the same branches.
                if chosen.len() < most && chosen.iter().all(|old| least(old) != least(candidate)) {
                    chosen.push(candidate);
                }
            }
        }
        let mut trials = Vec::new();
        for candidate in chosen {
            let branches = if is_fixed(candidate) {
                Some(candidate.branches(self.task))
            } else {
                subsets::branches(self.explorer, self.task, self.group, orbits, &candidate.options)
            };
            trials.extend(branches.map(|branches| Trial { branches, work: 0.0, probes: 0.0 }));
        }
        self.race(trials)
    }

    /// Probes all, drops the worse half, and so on, for a small share of the work that is at stake.
    fn race(&mut self, mut trials: Vec<Trial>) -> Result<Option<Vec<Task>>, Halt> {
        let rounds = f64::from(trials.len().next_power_of_two().ilog2());
        while trials.len() > 1 && trials.iter().all(|trial| !trial.branches.is_empty()) {
            let start = self.explorer.work();
            loop {
                for trial in &mut trials {
                    let branch = &trial.branches[self.explorer.pick(trial.branches.len())];
                    trial.work += self.explorer.probe(branch)? * trial.branches.len() as f64;
                    trial.probes += 1.0;
                }
                let mean = trials.iter().map(Trial::size).sum::<f64>() / trials.len() as f64;
                let allowance = (TRIAL_SHARE * mean).min(MOST_TRIAL) / rounds;
                if trials[0].probes >= 8.0 && (self.explorer.work() - start) as f64 >= allowance {
                    break;
                }
            }
            trials.sort_by(|a, b| a.size().total_cmp(&b.size()));
            trials.truncate(trials.len().div_ceil(2));
        }
        let best = trials.into_iter().min_by_key(|trial| trial.branches.len());
        Ok(best.map(|trial| trial.branches))
    }
}

struct Trial {
    branches: Vec<Task>,
    /// The sum of the probes' estimates.
    work: f64,
    probes: f64,
}

impl Trial {
    fn size(&self) -> f64 {
        self.work / self.probes
    }
}
