//! The rows of the linear programme: one for each item, and then the cuts.

use crate::model::{Lists, Matrix, OptionId};
use bitvec::vec::BitVec;

/// The rows, restricted to some of the options.
#[derive(Clone)]
struct View {
    members: BitVec,
    rows: Lists<OptionId>,
}

/// Each row says how many of its options a solution may have.
#[derive(Clone)]
pub(super) struct Program {
    pub ranges: Vec<[u32; 2]>,
    /// Each view is a small part of the one before, so that a small subproblem is quick to read.
    views: Vec<View>,
}

impl Program {
    pub fn new(matrix: &Matrix) -> Self {
        let entries = matrix.options().flat_map(|option| {
            let plain =
                matrix.row(option).iter().filter(|entry| entry.index() < matrix.item_count());
            plain.map(move |entry| (entry.index(), option))
        });
        let rows = Lists::grouped(matrix.item_count(), entries);
        let cut = |bound: usize| bound.min(matrix.option_count() + 1) as u32;
        let primary = matrix.multiplicities().iter().map(|it| [cut(it.min()), cut(it.max())]);
        let ranges = primary.chain(std::iter::repeat([0, 1])).take(rows.len()).collect();
        let members = BitVec::repeat(true, matrix.option_count());
        Self { ranges, views: vec![View { members, rows }] }
    }

    /// The rows, with at least the options of the latest [`Self::narrow`].
    pub fn rows(&self) -> &Lists<OptionId> {
        &self.views[self.views.len() - 1].rows
    }

    /// Makes [`Self::rows`] hold all `needed` options and not many more, but `welcome` ones if it can.
    pub fn narrow(&mut self, needed: [&[OptionId]; 2], welcome: &[OptionId]) {
        let all_needed = || needed.into_iter().flatten();
        while self.views.pop_if(|view| all_needed().any(|it| !view.members[it.index()])).is_some() {
        }
        let view = &self.views[self.views.len() - 1];
        if 2 * (needed[0].len() + needed[1].len() + welcome.len()) < view.members.count_ones() {
            let mut members = BitVec::repeat(false, view.members.len());
            for option in all_needed().chain(welcome) {
                members.set(option.index(), view.members[option.index()]);
            }
            let mut rows = Lists::default();
            for row in view.rows.iter() {
                rows.push(row.iter().copied().filter(|option| members[option.index()]));
            }
            self.views.push(View { members, rows });
        }
    }

    /// Adds a row for options of which no two go together.
    pub fn add_clique(&mut self, options: &[OptionId]) {
        self.ranges.push([0, 1]);
        for View { members, rows } in &mut self.views {
            rows.push(options.iter().copied().filter(|option| members[option.index()]));
        }
    }
}
