//! The rows of the linear programme: one for each item, and then the cuts.

use super::sparse::Sparse;
use crate::model::{ItemId, Matrix, OptionId};
use bitvec::vec::BitVec;

/// The rows, restricted to some of the options.
#[derive(Clone)]
struct View {
    members: BitVec,
    rows: Sparse<OptionId, u64>,
}

impl View {
    fn push(&mut self, options: &[OptionId], weights: &[u64]) {
        let is_member = |option: &&OptionId| self.members[option.index()];
        let weights = options.iter().zip(weights).filter(|it| is_member(&it.0)).map(|it| *it.1);
        self.rows.push(options.iter().filter(is_member).copied(), weights);
    }
}

/// A row that is no item's: the weights of the chosen `options` add up to within `range`.
pub(super) struct Cut {
    pub options: Vec<OptionId>,
    /// Empty if they are all 1.
    pub weights: Vec<u64>,
    pub range: [u64; 2],
}

impl Cut {
    /// Options of which no two go together.
    pub fn clique(options: Vec<OptionId>) -> Self {
        Self { options, weights: Vec::new(), range: [0, 1] }
    }
}

/// The power of two that brings all of a row's weights to at most 1.
pub(super) fn shift(weights: &[u64]) -> u32 {
    weights.iter().max().map_or(0, |most| most.next_power_of_two().ilog2())
}

/// Each row says how much weight of its options a solution may have.
#[derive(Clone)]
pub(super) struct Program {
    pub ranges: Vec<[u64; 2]>,
    /// By row: see [`shift`].
    pub shifts: Vec<u32>,
    /// Each view is a small part of the one before, so that a small subproblem is quick to read.
    views: Vec<View>,
}

impl Program {
    pub fn new(matrix: &Matrix) -> Self {
        let (mut rows, mut ranges) = (Sparse::default(), Vec::new());
        for item in (0..matrix.item_count()).map(ItemId::new) {
            let options = matrix.holders(matrix.entries(item)[0]).iter().copied();
            if matrix.is_weighted(item) {
                let (unit, (least, most)) = (matrix.weight_unit(item), matrix.bounds(item));
                rows.push(options, matrix.weighted_column(item).map(|(_, weight)| weight / unit));
                ranges.push([least.div_ceil(unit), most / unit]);
            } else {
                let cut = |bound: usize| bound.min(matrix.option_count() + 1) as u64;
                let times = matrix.multiplicities().get(item.index());
                rows.push(options, []);
                ranges.push(times.map_or([0, 1], |times| [cut(times.min()), cut(times.max())]));
            }
        }
        let members = BitVec::repeat(true, matrix.option_count());
        let shifts = rows.coefficients.iter().map(shift).collect();
        Self { ranges, shifts, views: vec![View { members, rows }] }
    }

    /// The rows, with at least the options of the latest [`Self::narrow`].
    pub fn rows(&self) -> &Sparse<OptionId, u64> {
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
            let mut narrower = View { members, rows: Sparse::default() };
            for (options, weights) in view.rows.indices.iter().zip(view.rows.coefficients.iter()) {
                narrower.push(options, weights);
            }
            self.views.push(narrower);
        }
    }

    pub fn add(&mut self, cut: &Cut) {
        self.ranges.push(cut.range);
        self.shifts.push(shift(&cut.weights));
        self.views.iter_mut().for_each(|view| view.push(&cut.options, &cut.weights));
    }
}
