//! The pruner for connectivity, which gives reasons.
//!
//! A node is *in* or *out* once its variable has a value. The pruner keeps a *witness*: a connected
//! set of nodes that are not out, which holds all that are in. Undoing an option leaves a witness
//! intact, and most other changes are repaired by a short search nearby.

use super::Set;
use super::connected::Graph;
use crate::{OptionId, Pruner};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    In,
    Out,
}

#[derive(Clone)]
pub(super) struct Connectivity {
    graph: Arc<Graph>,
    /// The first option of the variables, and the option of the rule itself.
    first_option: usize,
    own_option: OptionId,
    is_in_force: bool,
    states: Vec<State>,
    /// For each node that is not open, the option that decided it.
    causes: Vec<OptionId>,
    /// The nodes that are in, in the order in which they came.
    inside: Vec<u32>,
    witness: Vec<bool>,
    has_witness: bool,
    /// The nodes that were decided since the witness was last repaired.
    changed: Vec<u32>,
    /// A search marks what it has seen with its number, and before that what it seeks.
    marks: Vec<u64>,
    mark: u64,
    seen: Vec<u32>,
}

impl Connectivity {
    pub fn new(graph: &Arc<Graph>, first_option: OptionId, own_option: OptionId) -> Self {
        let nodes = graph.neighbors.len();
        Self {
            graph: graph.clone(),
            first_option: first_option.index(),
            own_option,
            is_in_force: false,
            states: vec![State::Open; nodes],
            causes: vec![own_option; nodes],
            inside: Vec::new(),
            witness: vec![false; nodes],
            has_witness: false,
            changed: Vec::new(),
            marks: vec![0; nodes],
            mark: 0,
            seen: Vec::new(),
        }
    }

    /// Searches breadth-first from `start` through nodes that are not out, until it has seen all
    /// `targets`. Tells whether it has.
    fn reaches(&mut self, start: u32, targets: &[u32]) -> bool {
        let (sought, seen) = (self.mark + 1, self.mark + 2);
        self.mark = seen;
        let marks = &mut self.marks;
        marks[start as usize] = seen;
        let mut missing = 0;
        for &target in targets {
            if marks[target as usize] < sought {
                (marks[target as usize], missing) = (sought, missing + 1);
            }
        }
        self.seen.clear();
        self.seen.push(start);
        let mut next = 0;
        while let Some(&node) = self.seen.get(next).filter(|_| missing > 0) {
            next += 1;
            for &other in &self.graph.neighbors[node as usize] {
                if self.states[other as usize] != State::Out && marks[other as usize] != seen {
                    missing -= usize::from(marks[other as usize] == sought);
                    marks[other as usize] = seen;
                    self.seen.push(other);
                }
            }
        }
        missing == 0
    }

    /// Joins the pieces that the changes have left of the witness, and the nodes that are newly in.
    fn repair_witness(&mut self) -> bool {
        let mut loose = Vec::new();
        for &node in &self.changed {
            match (self.states[node as usize], self.witness[node as usize]) {
                (State::In, false) => loose.push(node),
                (State::Out, true) => {
                    self.witness[node as usize] = false;
                    loose.extend(&self.graph.neighbors[node as usize]);
                }
                _ => {}
            }
        }
        loose.retain(|&node| match self.states[node as usize] {
            State::Open => self.witness[node as usize],
            state => state == State::In,
        });
        let Some(&start) = loose.first() else { return true };
        if loose.iter().all(|&node| !self.witness[node as usize]) {
            let is_kept = |&node: &u32| self.witness[node as usize];
            let near = self.graph.neighbors[start as usize].iter().copied().find(is_kept);
            loose.extend(near.or_else(|| (0..self.witness.len() as u32).find(is_kept)));
        }
        let is_joined = self.reaches(start, &loose);
        self.seen.iter().for_each(|&node| self.witness[node as usize] = true);
        is_joined
    }

    fn find_witness(&mut self) -> bool {
        let inside = std::mem::take(&mut self.inside);
        let is_connected = self.reaches(inside[0], &inside);
        self.inside = inside;
        self.witness.fill(false);
        self.seen.iter().for_each(|&node| self.witness[node as usize] = true);
        is_connected
    }

    /// The nodes that are out and next to those that the last search saw.
    fn border(&self) -> Set<u32> {
        let next = self.seen.iter().flat_map(|&node| &self.graph.neighbors[node as usize]);
        next.copied().filter(|&node| self.states[node as usize] == State::Out).collect()
    }

    /// Of the `border` around some node, those that are needed to keep `far` away from it.
    fn separator(&self, border: &Set<u32>, far: u32) -> Vec<u32> {
        let (mut is_seen, mut stack, mut needed) =
            (vec![false; self.states.len()], vec![far], Vec::new());
        while let Some(node) = stack.pop() {
            for &other in &self.graph.neighbors[node as usize] {
                if !std::mem::replace(&mut is_seen[other as usize], true) {
                    let is_border =
                        self.states[other as usize] == State::Out && border.contains(&other);
                    if is_border { &mut needed } else { &mut stack }.push(other);
                }
            }
        }
        needed
    }
}

impl Pruner for Connectivity {
    fn take(&mut self, option: OptionId) -> bool {
        self.is_in_force |= option == self.own_option;
        let effects = self.graph.effects.get(&option.index().wrapping_sub(self.first_option));
        for &(node, is_in) in effects.into_iter().flatten() {
            self.states[node as usize] = if is_in { State::In } else { State::Out };
            self.causes[node as usize] = option;
            self.inside.extend(is_in.then_some(node));
            self.changed.push(node);
        }
        true
    }

    fn undo(&mut self, option: OptionId) {
        self.is_in_force &= option != self.own_option;
        let effects = self.graph.effects.get(&option.index().wrapping_sub(self.first_option));
        for &(node, is_in) in effects.into_iter().flatten() {
            self.states[node as usize] = State::Open;
            self.inside.pop_if(|_| is_in);
        }
    }

    fn is_viable(&mut self) -> bool {
        let is_needed = self.is_in_force && self.inside.len() > 1;
        self.has_witness =
            is_needed && ((self.has_witness && self.repair_witness()) || self.find_witness());
        self.changed.clear();
        self.has_witness || !is_needed
    }

    /// Two nodes that are in, and the fewest found of those that are out and stand between them.
    fn reason(&mut self) -> Option<Vec<OptionId>> {
        // The failed search has seen all that the earliest node can reach.
        let first = *self.inside.first()?;
        let second = *self.inside.iter().find(|&&node| self.marks[node as usize] != self.mark)?;
        let one_way = self.separator(&self.border(), second);
        self.reaches(second, &[first]);
        let other_way = self.separator(&self.border(), first);
        let separator = std::cmp::min_by_key(other_way, one_way, Vec::len);
        let nodes = separator.into_iter().chain([first, second]);
        Some(nodes.map(|node| self.causes[node as usize]).chain([self.own_option]).collect())
    }
}
