//! The provers of one method, which together cover all that is left of a component.

use crate::runtime::prover::Prover;
use crate::runtime::task::Task;
use crate::solver::stats::Stats;
use crate::work::Work;

pub(super) struct Team {
    provers: Vec<Box<dyn Prover>>,
    /// What the finished provers did.
    past_work: Work,
    /// The share of the tree that it began with.
    first_share: f64,
}

impl Team {
    pub fn new(prover: Box<dyn Prover>) -> Self {
        Self { first_share: prover.open_share(), provers: vec![prover], past_work: 0 }
    }

    pub fn work(&self) -> Work {
        self.past_work + self.provers.iter().map(|prover| prover.work()).sum::<Work>()
    }

    pub fn nodes(&self) -> u64 {
        self.provers.iter().map(|prover| prover.nodes()).sum()
    }

    pub fn bound(&self) -> i128 {
        self.provers.iter().map(|prover| prover.bound()).min().unwrap_or(i128::MAX)
    }

    pub fn open_share(&self) -> f64 {
        self.provers.iter().map(|prover| prover.open_share()).sum()
    }

    /// The work that is left at the pace so far. It is infinite until there is a pace.
    pub fn work_left(&self) -> f64 {
        let open = self.open_share();
        (1 + self.work()) as f64 * open.max(1e-300) / (self.first_share - open).max(0.0)
    }

    pub fn has_solved(&self) -> bool {
        self.provers.iter().any(|prover| prover.has_solved())
    }

    pub fn has_given_up(&self) -> bool {
        self.provers.iter().any(|prover| prover.has_given_up())
    }

    pub fn tasks(&self) -> Vec<Task> {
        self.provers.iter().flat_map(|prover| prover.tasks()).collect()
    }

    /// Up to `threads` provers to run next, the least bounds first. It splits some if there are fewer.
    pub fn runners(&mut self, threads: usize) -> &mut [Box<dyn Prover>] {
        self.provers.sort_by_cached_key(|prover| prover.bound());
        let mut giver = 0;
        while self.provers.len() < threads && giver < self.provers.len() {
            let gift = self.provers[giver].split();
            self.provers.extend(gift);
            giver += 1;
        }
        let count = threads.min(self.provers.len());
        &mut self.provers[..count]
    }

    /// Drops the provers whose bound has reached `cutoff`, and adds their statistics to `stats`.
    pub fn retire(&mut self, cutoff: i128, stats: &mut Stats) {
        for mut prover in self.provers.extract_if(.., |prover| prover.bound() >= cutoff) {
            self.past_work += prover.work();
            stats.absorb(prover.stats());
        }
    }
}
