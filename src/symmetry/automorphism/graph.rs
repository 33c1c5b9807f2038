//! A problem, or what is left of one, as a graph with labelled vertices.
//!
//! There is a vertex for each option, for each item, and for each colour of an item. An option is
//! joined to its plain items and its colours, and a colour to its item. A weight other than 1 is a
//! vertex between an item and its options, as a colour is. Options with the same
//! entries and the same mark share one vertex, so that copies cost the search nothing.

use crate::model::{Entry, ItemId, Lists, Matrix, OptionId};
use hashbrown::HashTable;
use indexmap::IndexSet;
use std::hash::BuildHasher;

const ABSENT: u32 = u32::MAX;

/// What an isomorphism must keep. Options sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Option {
        copies: u32,
        mark: u64,
    },
    Item {
        mark: u32,
        need: u32,
        room: u32,
    },
    Color,
    /// A weight, or the least or the most that an item with weights takes.
    Weight {
        role: u32,
        weight: u64,
    },
}

impl Label {
    pub fn words(self) -> [u32; 4] {
        match self {
            Self::Option { copies, mark } => [0, copies, (mark >> 32) as u32, mark as u32],
            Self::Item { mark, need, room } => [1, mark, need, room],
            Self::Color => [2, 0, 0, 0],
            Self::Weight { role, weight } => [3, role, (weight >> 32) as u32, weight as u32],
        }
    }
}

/// The part of a matrix that a graph shows.
pub(crate) trait View {
    /// Whether to leave out the items and colours that rule nothing out. That reveals more
    /// symmetries, but they need not take items to items.
    const ESSENTIALS_ONLY: bool;

    fn options(&self) -> impl Iterator<Item = OptionId> + Clone;

    /// How much more weight a primary item must get, and how much it may.
    fn bounds(&self, item: ItemId) -> (usize, usize);

    /// Options with different marks are never exchanged.
    fn option_mark(&self, option: OptionId) -> u64;

    /// Items with different marks are never exchanged. A mark is below 2^31.
    fn item_mark(&self, _item: ItemId) -> u32 {
        0
    }
}

#[derive(Default)]
pub(crate) struct Graph {
    pub(super) labels: Vec<Label>,
    pub(super) neighbors: Lists<u32>,
    /// The options of each option vertex. Those vertices come first.
    pub(super) members: Lists<OptionId>,
}

impl Graph {
    pub(super) fn option_vertices(&self) -> usize {
        self.members.len()
    }

    /// Vertices and edges: the steps that one pass over the graph takes.
    pub fn size(&self) -> u64 {
        (self.labels.len() + self.neighbors.values().len()) as u64
    }
}

/// Makes graphs in time that depends on their own size, and not on the matrix's.
#[derive(Default)]
pub(crate) struct GraphMaker {
    /// For each entry, the options that hold it. An item counts those of its colours too.
    uses: Vec<u32>,
    /// For each entry, its place in `shown`.
    numbers: Vec<u32>,
    used: Vec<Entry>,
    shown: Vec<Entry>,
    /// The vertices after those: an item, and the role and size of a weight.
    weights: IndexSet<(Entry, u32, u64), foldhash::fast::RandomState>,
    row: Vec<u32>,
    rows: Lists<u32>,
    marks: Vec<u64>,
    index: HashTable<u32>,
    vertices: Vec<(usize, OptionId)>,
}

impl GraphMaker {
    pub fn make<V: View>(&mut self, matrix: &Matrix, view: &V) -> Graph {
        self.count_uses(matrix, view);
        self.number_entries(matrix, view);
        self.merge_copies(matrix, view);
        let members = Lists::grouped(self.rows.len(), self.vertices.iter().copied());
        let options = (members.iter().zip(&self.marks))
            .map(|(copies, &mark)| Label::Option { copies: copies.len() as u32, mark });
        let others = self.shown.iter().map(|&entry| self.label(matrix, view, entry));
        let labels: Vec<_> = options
            .chain(others)
            .chain(self.weights.iter().map(|&(_, role, weight)| Label::Weight { role, weight }))
            .collect();
        let neighbors = self.join(matrix);
        for entry in self.used.drain(..) {
            (self.uses[entry.index()], self.numbers[entry.index()]) = (0, ABSENT);
        }
        Graph { labels, neighbors, members }
    }

    fn count_uses(&mut self, matrix: &Matrix, view: &impl View) {
        self.uses.resize(matrix.entry_bound(), 0);
        self.numbers.resize(matrix.entry_bound(), ABSENT);
        let mut note = |entry: Entry| {
            if self.uses[entry.index()] == 0 {
                self.used.push(entry);
            }
            self.uses[entry.index()] += 1;
        };
        for &entry in view.options().flat_map(|option| matrix.row(option)) {
            // An item comes before its colours.
            note(plain(matrix, entry));
            if entry.index() >= matrix.item_count() {
                note(entry);
            }
        }
    }

    fn number_entries<V: View>(&mut self, matrix: &Matrix, view: &V) {
        self.shown.clear();
        if V::ESSENTIALS_ONLY {
            // If all options agree on an item's colour, it is as good as unused.
            for &entry in self.used.iter().filter(|entry| entry.index() >= matrix.item_count()) {
                let item = matrix.item(entry).index();
                if self.uses[item] == self.uses[entry.index()] {
                    self.uses[item] = 0;
                }
            }
        }
        for &entry in &self.used {
            let (item, uses) = (matrix.item(entry), self.uses[entry.index()] as usize);
            let matters = if matrix.is_primary(entry) {
                let (need, room) = view.bounds(item);
                need > 0 || room < uses || matrix.is_weighted(item)
            } else {
                uses > 1 && self.uses[item.index()] > 1
            };
            self.numbers[entry.index()] = if matters || !V::ESSENTIALS_ONLY {
                self.shown.push(entry);
                self.shown.len() as u32 - 1
            } else {
                // A colour of one option clashes with all others, just as no colour does.
                self.numbers[item.index()]
            };
        }
    }

    fn merge_copies(&mut self, matrix: &Matrix, view: &impl View) {
        let Self { row, rows, marks, index, vertices, numbers, shown, weights, .. } = self;
        weights.clear();
        for &entry in
            shown.iter().filter(|&&it| matrix.is_primary(it) && matrix.is_weighted(matrix.item(it)))
        {
            let ((need, room), total) =
                (view.bounds(matrix.item(entry)), matrix.total_weight(matrix.item(entry)));
            weights.extend([
                (entry, 1, (need as u64).min(total + 1)),
                (entry, 2, (room as u64).min(total)),
            ]);
        }
        rows.clear();
        marks.clear();
        index.clear();
        vertices.clear();
        let hash = |row: &[u32], mark| foldhash::fast::FixedState::default().hash_one((row, mark));
        for option in view.options() {
            let mark = view.option_mark(option);
            row.clear();
            let entries = matrix.weighted_row(option).map(|(entry, weight)| match weight {
                1 => numbers[entry.index()],
                _ => (shown.len() + weights.insert_full((entry, 0, weight)).0) as u32,
            });
            row.extend(entries.filter(|&number| number != ABSENT));
            row.sort_unstable();
            let same = |&old: &u32| rows[old as usize] == **row && marks[old as usize] == mark;
            let rehash = |&old: &u32| hash(&rows[old as usize], marks[old as usize]);
            let slot = index.entry(hash(row, mark), same, rehash);
            let vertex = *slot.or_insert(rows.len() as u32).get() as usize;
            if vertex == rows.len() {
                rows.push_slice(row);
                marks.push(mark);
            }
            vertices.push((vertex, option));
        }
    }

    fn label(&self, matrix: &Matrix, view: &impl View, entry: Entry) -> Label {
        if entry.index() >= matrix.item_count() {
            return Label::Color;
        }
        let (item, uses) = (matrix.item(entry), self.uses[entry.index()] as usize);
        let primary = matrix.is_primary(entry);
        let (need, room) = if primary { view.bounds(item) } else { (0, 1) };
        // Bounds beyond the item's options all mean the same.
        Label::Item {
            mark: view.item_mark(item) << 1 | u32::from(primary),
            need: need.min(uses + 1) as u32,
            room: room.min(uses) as u32,
        }
    }

    fn join(&self, matrix: &Matrix) -> Lists<u32> {
        let first = self.rows.len() as u32;
        let mut arcs = Vec::with_capacity(2 * (self.rows.values().len() + self.shown.len()));
        let mut edge = |a: u32, b: u32| arcs.extend([(a, b), (b, a)]);
        for (option, row) in (0..).zip(self.rows.iter()) {
            row.iter().for_each(|&number| edge(option, first + number));
        }
        for (vertex, &entry) in (first..).zip(&self.shown) {
            if entry.index() >= matrix.item_count() {
                edge(vertex, first + self.numbers[matrix.item(entry).index()]);
            }
        }
        for (vertex, (entry, ..)) in (first + self.shown.len() as u32..).zip(&self.weights) {
            edge(vertex, first + self.numbers[entry.index()]);
        }
        let arcs = arcs.iter().map(|&(from, to)| (from as usize, to));
        Lists::grouped(first as usize + self.shown.len() + self.weights.len(), arcs)
    }
}

fn plain(matrix: &Matrix, entry: Entry) -> Entry {
    Entry(matrix.item(entry).index() as u32)
}
