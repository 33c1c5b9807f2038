//! An open node of the tree: a subproblem that is yet to be bounded.

use crate::lp::{Basis, Subproblem};
use crate::model::{Entry, ItemId, OptionId};
use bitvec::vec::BitVec;
use std::cmp::Ordering;
use std::sync::Arc;

/// A question that cuts a subproblem in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Question {
    /// Is this option in the solution?
    Option(OptionId),
    /// Does the one option that covers this item also hold this entry? The rule is Ryan and Foster's.
    Pair(ItemId, Entry),
}

pub(super) type Decision = (Question, bool);

/// A subproblem as it was last bounded. Both of its children start from it.
pub(super) struct Start {
    pub chosen: Vec<OptionId>,
    /// By option.
    pub free: BitVec,
    pub basis: Arc<Basis>,
}

impl Start {
    pub fn new(option_count: usize, part: Subproblem<'_>, basis: Arc<Basis>) -> Arc<Self> {
        let mut free = BitVec::repeat(false, option_count);
        part.free.iter().for_each(|option| free.set(option.index(), true));
        Arc::new(Self { chosen: part.chosen.to_vec(), free, basis })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.chosen[..]) + self.free.len() / 8 + self.basis.bytes()
    }
}

/// How a node differs from its parent, for the pseudocosts.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub objective: f64,
    /// How far the parent's fractional solution is from the last decision.
    pub distance: f64,
}

#[derive(Clone)]
pub(super) struct Node {
    pub path: Vec<Decision>,
    pub start: Arc<Start>,
    /// How many decisions of the path `start` includes.
    pub applied: usize,
    /// Proven: no solution below the node costs less.
    pub bound: i128,
    /// A guess at its own bound.
    pub estimate: f64,
    /// Its share of the whole tree, if all branches were equally large.
    pub share: f64,
    pub origin: Option<Origin>,
}

impl Node {
    pub fn new(start: Arc<Start>, path: Vec<Decision>, share: f64) -> Self {
        Self { path, start, applied: 0, bound: i128::MIN, estimate: 0.0, share, origin: None }
    }
}

/// The greatest node is the one to bound first.
impl Ord for Node {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_depth = self.path.len().cmp(&other.path.len());
        other.bound.cmp(&self.bound).then(by_depth).then(other.estimate.total_cmp(&self.estimate))
    }
}

impl PartialOrd for Node {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Node {}
