//! Looks for good solutions in small parts of the problem, each with a little tree of its own.

use super::explorer::{Explorer, Style};
use super::node::{Node, Start};
use super::root::Root;
use crate::lp::{Basis, Subproblem};
use crate::model::{Lists, Matrix, OptionId};
use crate::tuning::cheapest::{FIRST_CORE, FIRST_REGION, HEURISTIC_SHARE, LEAVES};
use crate::work::Work;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// The whole problem, taking the options with the largest values.
    Dive,
    /// The options with the least reduced costs.
    Core,
    /// Keeps the options of the incumbent on which a fractional solution agrees.
    Agreement,
    /// Keeps the incumbent but for some options that could replace one another.
    Region,
}

#[derive(Clone)]
struct Attempt {
    kind: Kind,
    stack: Vec<Node>,
    nodes_left: u32,
    cutoff: i128,
}

#[derive(Clone)]
pub(super) struct Neighborhoods {
    rng: ChaCha8Rng,
    current: Option<Attempt>,
    pub attempts: u32,
    successes: u32,
    /// The options of a core, for each one in the root's fractional solution.
    core_factor: f64,
    /// The share of the incumbent that a region frees.
    region_share: f64,
    pub work: Work,
}

impl Neighborhoods {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            current: None,
            attempts: 0,
            successes: 0,
            core_factor: FIRST_CORE,
            region_share: FIRST_REGION,
            work: 0,
        }
    }

    /// One for another thread, which tries other parts.
    pub fn fork(&mut self) -> Self {
        Self { rng: ChaCha8Rng::from_rng(&mut self.rng), current: None, work: 0, ..*self }
    }

    pub fn is_busy(&self) -> bool {
        self.current.is_some()
    }

    /// Whether it has had less than its share beside so much other work. The share follows success.
    pub fn is_due(&self, other_work: Work) -> bool {
        let share = f64::from(1 + 2 * self.successes) / f64::from(1 + self.attempts);
        (self.work as f64) < share.clamp(HEURISTIC_SHARE[0], HEURISTIC_SHARE[1]) * other_work as f64
    }

    /// Expands one node.
    pub fn step(&mut self, explorer: &mut Explorer, root: &Root) {
        let before = explorer.work();
        let mut attempt = self.current.take().unwrap_or_else(|| self.begin(explorer, root));
        if let Some(node) = attempt.stack.pop() {
            let style = if attempt.kind == Kind::Dive { Style::Dive } else { Style::Quick };
            let children = explorer.expand(node, style);
            // Only leaves count, so that no attempt ends on its first way down.
            attempt.nodes_left -= u32::from(children.is_empty());
            attempt.stack.extend(children);
        }
        let success = explorer.incumbents.cutoff() < attempt.cutoff;
        if attempt.stack.is_empty()
            || attempt.nodes_left == 0
            || success && attempt.kind == Kind::Dive
        {
            self.finish(&attempt, success);
        } else {
            self.current = Some(attempt);
        }
        self.work += explorer.work() - before;
    }

    /// A part that was searched to its end grows, and one that was not shrinks.
    fn finish(&mut self, attempt: &Attempt, success: bool) {
        self.attempts += 1;
        self.successes += u32::from(success);
        let factor = if attempt.stack.is_empty() { 1.3 } else { 0.8 };
        match attempt.kind {
            Kind::Core => self.core_factor = (self.core_factor * factor * factor).clamp(1.0, 1e9),
            Kind::Region => self.region_share = (self.region_share * factor).clamp(1e-4, 0.9),
            Kind::Dive | Kind::Agreement => {}
        }
    }

    fn begin(&mut self, explorer: &mut Explorer, root: &Root) -> Attempt {
        let (matrix, cutoff) = (explorer.domain.matrix.clone(), explorer.incumbents.cutoff());
        let incumbent = explorer.incumbents.cheapest(1).pop().unwrap_or_default().1;
        let kinds = match self.attempts {
            0 if cutoff == i128::MAX => &[Kind::Dive][..],
            _ if incumbent.is_empty() => &[Kind::Dive, Kind::Core],
            _ => &[Kind::Region, Kind::Agreement, Kind::Core, Kind::Region],
        };
        let kind = kinds[self.attempts as usize % kinds.len()];
        let support = root.relaxed.as_ref().map_or(&[][..], |relaxed| &relaxed.support);
        let mut free = root.relaxed.as_ref().map_or(Vec::new(), |it| it.reduced_costs.ascending());
        free.retain(|option| root.start.free[option.index()]);
        explorer.own_work += 100 * free.len() as Work;
        let core = (self.core_factor * support.len() as f64) as usize;
        // An option that the root has ruled out is in no better solution.
        let mut kept: Vec<_> =
            incumbent.iter().copied().filter(|it| root.start.free[it.index()]).collect();
        let mut basis = root.start.basis.clone();
        match kind {
            Kind::Dive if self.attempts > 0 => {
                // Another dive must start differently.
                kept = support
                    .choose_weighted(&mut self.rng, |it| it.1 * (1.01 - it.1))
                    .iter()
                    .map(|it| it.0)
                    .collect();
            }
            Kind::Dive => kept.clear(),
            Kind::Core => {
                free.truncate(core);
                free.extend(support.iter().map(|it| it.0).chain(kept.drain(..)));
            }
            Kind::Agreement => {
                let fractional =
                    if explorer.latest.is_empty() { support } else { &explorer.latest };
                let agreed: foldhash::HashSet<_> =
                    fractional.iter().filter(|it| it.1 > 0.9).map(|it| it.0).collect();
                kept.retain(|option| agreed.contains(option));
            }
            Kind::Region => {
                let links = &free[..free.len().min(4 * support.len())];
                let region = self.region(&matrix, &incumbent, links);
                kept.retain(|option| !region.contains(option));
                basis = Arc::new(Basis::default());
            }
        }
        let start =
            Start::new(matrix.option_count(), Subproblem { chosen: &kept, free: &free }, basis);
        Attempt { kind, stack: vec![Node::new(start, Vec::new(), 0.0)], nodes_left: LEAVES, cutoff }
    }

    /// Some options of the incumbent, spreading from a random one through the items of `links`.
    fn region(
        &mut self,
        matrix: &Matrix,
        incumbent: &[OptionId],
        links: &[OptionId],
    ) -> foldhash::HashSet<OptionId> {
        let by_item = |options: &[OptionId]| {
            let items = |&option: &OptionId| {
                matrix.row(option).iter().map(move |&it| (matrix.item(it).index(), option))
            };
            Lists::grouped(matrix.item_count(), options.iter().flat_map(items))
        };
        let (owners, links) = (by_item(incumbent), by_item(links));
        let size = (self.region_share * incumbent.len() as f64) as usize + 2;
        let mut seeds = incumbent.to_vec();
        seeds.shuffle(&mut self.rng);
        let (mut region, mut queue) = (foldhash::HashSet::default(), VecDeque::new());
        while region.len() < size
            && let Some(option) = queue.pop_front().or_else(|| seeds.pop())
        {
            if !region.insert(option) {
                continue;
            }
            for _ in 0..2 {
                let row = matrix.row(option);
                let item = matrix.item(row[self.rng.random_range(0..row.len())]);
                let Some(&link) = links[item.index()].choose(&mut self.rng) else { continue };
                let displaced = matrix.row(link).iter().map(|&it| &owners[matrix.item(it).index()]);
                queue.extend(displaced.filter_map(|owners| owners.choose(&mut self.rng)));
            }
        }
        region
    }
}
