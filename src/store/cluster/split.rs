//! Cuts a search into parts of about equal size.
//!
//! The subtree that probes find largest is replaced by its branches, until there are many more
//! subtrees than parts. They are then dealt out, largest first, each to the lightest part. Errors in
//! the estimates average out within a part.

use super::part::{Label, MOST_PARTS, Part, PartData};
use crate::methods::depth_first::walk::Node;
use crate::methods::elimination::slices;
use crate::model::Problem;
use crate::runtime::meter::Halt;
use crate::runtime::plan::Question;
use crate::runtime::task::{Step, Task};
use crate::solver::count::reduced;
use crate::solver::query::Query;
use crate::solver::strategy::Strategy;
use crate::solver::{Error, Solver};
use crate::store::fingerprint::Fingerprint;
use crate::tuning::sharing::{PROBES, SUBTREES_PER_PART};
use crate::tuning::symmetry::SPLIT_REDUCTION;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// Splitting stops refining at these totals, so that a huge or deep problem is split coarsely
/// rather than never.
const MOST_SUBTREES: usize = 400_000;
const MOST_NODES: u64 = 100_000_000;
const MOST_STEPS: usize = 20_000_000;

/// Elimination is prepared for if its work seems so many times less than the nodes of a search, and
/// within the reach of a cluster.
const SLICING_LEAD: f64 = 100.0;
const MOST_SLICED_WORK: f64 = 1e16;

/// Estimated nodes, saturating.
type Size = u128;

/// Clusters.
impl<C> Solver<C> {
    /// Splits the count into at most `parts` self-contained parts (up to 100,000), of about equal
    /// estimated size. See [`cluster`](crate::cluster).
    pub fn split(&mut self, parts: usize) -> Result<Vec<Part>, Error> {
        if !(1..=MOST_PARTS).contains(&parts) {
            return Err(Error::OutOfRange { what: "parts", min: 1, max: MOST_PARTS });
        }
        let search = &mut self.search;
        let mut rng = ChaCha8Rng::seed_from_u64(search.settings.seed);
        let wanted = if parts == 1 { 1 } else { (parts * SUBTREES_PER_PART).min(MOST_SUBTREES) };
        let subtrees = search.run_whole(Question::Split, |query| {
            query.slice(parts, &mut rng)?.map_or_else(|| query.cut(wanted, &mut rng), Ok)
        })?;
        let mut shares = deal(subtrees, parts);

        let skipped = search.givens.forbidden.iter().map(|&option| Step::Skip(option));
        let givens: Vec<_> =
            skipped.chain(search.givens.assumed.iter().map(|&option| Step::Take(option))).collect();
        let mut job = Fingerprint::of(&search.matrix);
        for tasks in &mut shares {
            // Within a part, progress runs from 0 to 1.
            let share = 1.0 / tasks.len() as f64;
            tasks.iter_mut().for_each(|task| {
                (task.steps, task.share) = ([&givens[..], &task.steps].concat(), share)
            });
            job.tasks(tasks);
        }
        let (job, parts, problem) = (job.finish(), shares.len(), Problem::nameless(&search.matrix));
        let pruned = Some(search.settings.pruner.is_some());
        let part = |(tasks, number)| {
            let label = Label { job: job.clone(), number, parts };
            let data = PartData { label, tasks, pruned, problem: None };
            Part { data, problem: problem.clone() }
        };
        Ok(shares.into_iter().zip(1..).map(part).collect())
    }
}

impl Query<'_> {
    /// One slice for each part, if elimination seems to be the quicker way to count.
    fn slice(
        &mut self,
        parts: usize,
        rng: &mut ChaCha8Rng,
    ) -> Result<Option<Vec<(Size, Task)>>, Halt> {
        if parts == 1 || !self.plan.runs(Strategy::Elimination) {
            return Ok(None);
        }
        let rival = match self.plan.runs(Strategy::DepthFirst) {
            true => (self.size(&Task::ROOT, rng)? as f64 / SLICING_LEAD).min(MOST_SLICED_WORK),
            false => f64::INFINITY,
        };
        let tasks = slices(&self.setup(), parts, rival)?;
        Ok(tasks.map(|tasks| tasks.into_iter().map(|task| (1, task)).collect()))
    }

    /// About `wanted` subtrees that make up the whole tree, with their sizes.
    fn cut(&mut self, wanted: usize, rng: &mut ChaCha8Rng) -> Result<Vec<(Size, Task)>, Halt> {
        let (mut open, mut leaves, mut made, mut steps) = (BTreeMap::new(), Vec::new(), 0, 0);
        let tasks = if wanted > 1 { reduced(&self.setup(), SPLIT_REDUCTION)? } else { None };
        let whole = tasks.is_none().then_some(((Size::MAX, 0), Task::ROOT));
        open.extend(whole);
        for task in tasks.into_iter().flatten() {
            made += 1;
            open.insert((self.size(&task, rng)?, made), task);
        }
        while open.len() + leaves.len() < wanted
            && self.walk.stats.nodes < MOST_NODES
            && steps < MOST_STEPS
        {
            let Some((_, task)) = open.pop_last() else { break };
            let Some(branches) = self.first_fork(task.clone()) else {
                leaves.push((1, task));
                continue;
            };
            for task in branches {
                made += 1;
                steps += task.steps.len();
                open.insert((self.size(&task, rng)?, made), task);
            }
        }
        Ok(open.into_iter().rev().map(|((size, _), task)| (size, task)).chain(leaves).collect())
    }

    /// The branches of a task's first node that has several.
    fn first_fork(&mut self, task: Task) -> Option<Vec<Task>> {
        self.walk.start(self.givens, task);
        while self.walk.next()? == Node::Open {
            self.walk.expand();
            if self.walk.branch_count() > 1 {
                return Some(self.walk.branches(MOST_STEPS));
            }
        }
        None
    }

    fn size(&mut self, task: &Task, rng: &mut ChaCha8Rng) -> Result<Size, Halt> {
        let probes = if self.walk.stats.nodes < MOST_NODES { PROBES } else { 0 };
        let mut nodes = 0.0;
        for _ in 0..probes {
            nodes += self.probe(task.clone(), rng)?.nodes;
        }
        Ok((1.0 + nodes / PROBES as f64) as Size)
    }
}

/// Deals out subtrees, which come largest first.
fn deal(subtrees: Vec<(Size, Task)>, parts: usize) -> Vec<Vec<Task>> {
    let mut shares = vec![Vec::new(); parts.min(subtrees.len())];
    let mut loads: BinaryHeap<_> =
        (0..shares.len()).map(|part| Reverse((0 as Size, 0, part))).collect();
    for (size, task) in subtrees {
        if let Some(mut lightest) = loads.peek_mut() {
            let Reverse((load, tasks, part)) = *lightest;
            shares[part].push(task);
            *lightest = Reverse((load.saturating_add(size), tasks + 1, part));
        }
    }
    shares
}
