//! The search for a graph's automorphisms and its canonical form, by McKay's method.
//!
//! A node of the tree is a refined partition, and its children each give one vertex of a cell a
//! cell of its own. A leaf puts the options in a row. Two leaves whose certificates are equal, word
//! for word, differ by an automorphism, and the greatest leaf is the canonical form.

use super::automorphisms::Automorphisms;
use super::form::Form;
use super::graph::Graph;
use super::partition::Partition;
use super::siblings::Siblings;
use std::cmp::Ordering;

/// Follows a search, and may end it.
pub(crate) trait Watcher {
    /// Is told of the steps since the last call, and whether a symmetry has turned up yet.
    fn go_on(&mut self, steps: u64, symmetric: bool) -> bool;

    /// Is offered the form of each leaf. Only isomorphic graphs have a leaf in common.
    fn go_on_after_leaf(&mut self, _form: impl FnOnce() -> Form) -> bool {
        true
    }
}

impl<F: FnMut(u64, bool) -> bool> Watcher for F {
    fn go_on(&mut self, steps: u64, symmetric: bool) -> bool {
        self(steps, symmetric)
    }
}

#[derive(Clone, Default)]
struct Leaf {
    path: Vec<u32>,
    traces: Vec<u64>,
    options: Vec<u32>,
    certificate: Vec<u32>,
}

/// How the traces on the way to a node compare with those of the first leaf and the greatest.
#[derive(Clone, Copy)]
struct Standing {
    like_first: bool,
    to_best: Ordering,
}

struct Node {
    cell: u32,
    cell_count: usize,
    standing: Standing,
    first_child: u32,
    /// Made when the search first comes back.
    siblings: Option<Siblings>,
}

/// The room for one search at a time.
#[derive(Default)]
pub(crate) struct Tree {
    partition: Partition,
    census: Vec<u32>,
    nodes: Vec<Node>,
    /// So many of the nodes lie on the path to the first leaf.
    first_nodes: usize,
    here: Leaf,
    on_path: Vec<bool>,
    first: Option<Leaf>,
    /// The greatest leaf, unless that is the first.
    best: Option<Leaf>,
    /// Each is the vertices that it moves, with their images.
    generators: Vec<Vec<(u32, u32)>>,
    /// The group's order is the product of these.
    indices: Vec<u32>,
    complete: bool,
}

impl Tree {
    /// The whole group, or a subgroup if the watcher ends the search.
    pub fn automorphisms(&mut self, graph: &Graph, watcher: &mut impl Watcher) -> Automorphisms {
        self.search(graph, false, watcher);
        self.group(graph)
    }

    /// The symmetries that the latest search found in its graph.
    pub fn group(&self, graph: &Graph) -> Automorphisms {
        Automorphisms::new(graph, &self.generators, &self.indices, self.complete)
    }

    /// What isomorphic graphs, and only they, have in common, unless the watcher ends the search.
    pub fn canonical_form(&mut self, graph: &Graph, watcher: &mut impl Watcher) -> Option<Form> {
        self.search(graph, true, watcher);
        let leaf = self.best.as_ref().or(self.first.as_ref()).filter(|_| self.complete)?;
        Some(Form::of(&self.census, &leaf.certificate))
    }

    /// Whether the latest search found a symmetry of its graph.
    pub fn found_symmetry(&self, graph: &Graph) -> bool {
        !self.generators.is_empty() || graph.members.values().len() > graph.option_vertices()
    }

    fn search(&mut self, graph: &Graph, canonical: bool, watcher: &mut impl Watcher) {
        self.reset(graph);
        let mut standing = Standing { like_first: true, to_best: Ordering::Equal };
        loop {
            let wanted = standing.like_first || (canonical && standing.to_best.is_ge());
            let mut go_on = true;
            match self.partition.target(graph) {
                Some(cell) if wanted => self.push(cell, standing),
                Some(_) => {}
                None => {
                    go_on = watcher.go_on_after_leaf(|| {
                        self.partition.certificate(graph, &mut self.here.certificate);
                        Form::of(&self.census, &self.here.certificate)
                    });
                    if wanted && go_on {
                        self.judge_leaf(graph, standing, canonical);
                    }
                }
            }
            let child = self.next_child();
            let steps = std::mem::take(&mut self.partition.steps);
            go_on &= watcher.go_on(steps, self.found_symmetry(graph));
            let Some(child) = child else {
                self.complete = self.first.is_some();
                return;
            };
            if !go_on {
                self.nodes.truncate(self.first_nodes);
                if self.first.is_some() {
                    self.close_first_node();
                }
                return;
            }
            standing = self.enter(graph, child);
        }
    }

    fn reset(&mut self, graph: &Graph) {
        self.census.clear();
        self.partition.start(graph, &mut self.census);
        self.nodes.clear();
        self.here.path.clear();
        self.here.traces.clear();
        self.on_path.clear();
        self.on_path.resize(graph.option_vertices(), false);
        (self.first, self.best, self.first_nodes) = (None, None, 0);
        self.generators.clear();
        self.indices.clear();
        self.complete = false;
    }

    fn push(&mut self, cell: u32, standing: Standing) {
        let (cell_count, first_child) =
            (self.partition.cell_count(), self.partition.members(cell)[0]);
        self.nodes.push(Node { cell, cell_count, standing, first_child, siblings: None });
    }

    fn enter(&mut self, graph: &Graph, child: u32) -> Standing {
        let (depth, trace) = (self.here.path.len(), self.partition.individualize(graph, child));
        self.here.path.push(child);
        self.here.traces.push(trace);
        self.on_path[child as usize] = true;
        let above = self.nodes[depth].standing;
        let Some(first) = &self.first else { return above };
        let best = self.best.as_ref().unwrap_or(first);
        Standing {
            like_first: above.like_first && first.traces.get(depth) == Some(&trace),
            to_best: above.to_best.then(Some(&trace).cmp(&best.traces.get(depth))),
        }
    }

    fn judge_leaf(&mut self, graph: &Graph, standing: Standing, canonical: bool) {
        self.partition.certificate(graph, &mut self.here.certificate);
        self.here.options.clear();
        self.here.options.extend_from_slice(self.partition.options(graph));
        let here = &self.here;
        let Some(first) = &self.first else {
            (self.first, self.first_nodes) = (Some(here.clone()), self.nodes.len());
            return;
        };
        let best = self.best.as_ref().unwrap_or(first);
        let same = |leaf: &&Leaf| leaf.certificate == here.certificate;
        if let Some(twin) = [first, best].into_iter().find(same) {
            let pairs = twin.options.iter().copied().zip(here.options.iter().copied());
            self.generators.push(pairs.filter(|(from, to)| from != to).collect());
            // The rest of this branch is an image of the twin's, which has been searched.
            let shared = twin.path.iter().zip(&here.path).take_while(|(a, b)| a == b).count();
            self.nodes.truncate(shared + 1);
        } else if canonical
            && standing.to_best.is_ge()
            && (&here.traces, &here.certificate) > (&best.traces, &best.certificate)
        {
            self.best = Some(here.clone());
            self.nodes.iter_mut().for_each(|node| node.standing.to_best = Ordering::Equal);
        }
    }

    /// Backs up to a node with a child that is no image of an earlier one.
    fn next_child(&mut self) -> Option<u32> {
        loop {
            let depth = self.nodes.len().checked_sub(1)?;
            if self.here.path.len() == depth {
                return Some(self.nodes[depth].first_child);
            }
            if let Some(child) = self.siblings().next_orbit() {
                return Some(child);
            }
            if self.nodes.len() == self.first_nodes {
                self.close_first_node();
            } else {
                self.nodes.pop();
            }
        }
    }

    /// By the orbit-stabiliser theorem, the orbit of the first child is a factor of the order.
    fn close_first_node(&mut self) {
        let index = self.siblings().first_orbit_size();
        self.indices.push(index as u32);
        self.nodes.pop();
        self.first_nodes -= 1;
    }

    /// Returns to the deepest node, and brings the orbits of its children up to date.
    fn siblings(&mut self) -> &mut Siblings {
        let depth = self.nodes.len() - 1;
        self.here.path.drain(depth..).for_each(|vertex| self.on_path[vertex as usize] = false);
        self.here.traces.truncate(depth);
        let node = &mut self.nodes[depth];
        self.partition.undo_to(node.cell_count);
        let siblings = node.siblings.get_or_insert_with(|| {
            self.partition.steps += 4 * self.partition.members(node.cell).len() as u64;
            Siblings::new(self.partition.members(node.cell), node.first_child)
        });
        self.partition.steps += siblings.catch_up(&self.generators, &self.on_path);
        siblings
    }
}
