//! Knuth's estimate of a search tree: follow random branches, and let each stand for its siblings.

use super::walk::{Node, Walk};
use crate::runtime::meter::Halt;
use crate::runtime::task::{Givens, Task};
use rand::{Rng, RngExt};

/// What one random path says about the whole tree.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    pub nodes: f64,
    pub work: f64,
    pub solutions: f64,
    /// How many leaves its own stands for, and the nodes on its way there.
    pub leaves: f64,
    pub depth: u64,
}

/// Follows a path below a task. `poll` gets the walk's nodes at each step.
pub(crate) fn probe(
    walk: &mut Walk,
    givens: &Givens,
    task: Task,
    rng: &mut impl Rng,
    mut poll: impl FnMut(u64) -> Result<(), Halt>,
) -> Result<Probe, Halt> {
    walk.start(givens, task);
    let mut probe = Probe { leaves: 1.0, ..Probe::default() };
    loop {
        poll(walk.stats.nodes)?;
        let (nodes, work) = (walk.stats.nodes, walk.work());
        let node = walk.next();
        // Infinitely many leaves times nothing is nothing.
        let times = |amount: u64| if amount == 0 { 0.0 } else { probe.leaves * amount as f64 };
        probe.nodes += times(walk.stats.nodes - nodes);
        probe.work += times(walk.work() - work);
        probe.depth += 1;
        match node {
            // A probe has a single path, so its first dead end is its last.
            None | Some(Node::Pause) => return Ok(probe),
            Some(Node::Solution) => return Ok(Probe { solutions: probe.leaves, ..probe }),
            Some(Node::Open) => {
                walk.expand();
                let pick = |branches| rng.random_range(0..branches as u64) as usize;
                probe.leaves *= walk.keep_one_branch(pick) as f64;
            }
        }
    }
}
