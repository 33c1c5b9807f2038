//! The bound that a vector of duals proves, in exact integer arithmetic.
//!
//! Give each row any dual, and let an option's *reduced cost* be its cost minus its rows' duals.
//! A solution costs its reduced costs plus each dual times the options that it has in that row. So
//! it costs at least all negative reduced costs, plus each dual times the cheaper end of the row's
//! range. That holds whatever the duals are, so an error in the simplex only weakens the bound.

use crate::model::Lists;

/// Duals and reduced costs are fixed-point numbers, in which this is one unit of cost.
pub(super) const ONE: i128 = 1 << 24;

/// With fewer than 2^29 entries in all rows, no sum of duals can overflow.
const LARGEST_DUAL: i128 = 1 << 96;

/// The rows of a subproblem, over its columns.
#[derive(Default)]
pub(super) struct Rows {
    pub entries: Lists<u32>,
    pub ranges: Vec<[u32; 2]>,
    /// The columns from here on are fixed at 0.
    pub free: usize,
}

/// Adds a floating-point number of units to a dual.
pub(super) fn add_to_dual(dual: &mut i128, units: f64) {
    *dual = dual.saturating_add((units * ONE as f64).round() as i128);
    *dual = (*dual).clamp(-LARGEST_DUAL, LARGEST_DUAL);
}

/// What some duals prove about the free options of a subproblem.
#[derive(Default)]
pub(super) struct DualBound {
    pub value: i128,
    /// By column.
    pub reduced_costs: Vec<i128>,
}

impl DualBound {
    /// `costs` are by column and in whole units, and `duals` are by row.
    pub fn new(rows: &Rows, costs: impl Iterator<Item = i64>, duals: &[i128]) -> Self {
        let mut reduced_costs: Vec<_> = costs.map(|cost| ONE * i128::from(cost)).collect();
        let mut value = 0;
        for (row, &dual) in duals.iter().enumerate().filter(|&(_, &dual)| dual != 0) {
            rows.entries[row].iter().for_each(|&column| reduced_costs[column as usize] -= dual);
            value += dual * i128::from(rows.ranges[row][usize::from(dual < 0)]);
        }
        reduced_costs[rows.free..].fill(0);
        value += reduced_costs.iter().filter(|&&cost| cost < 0).sum::<i128>();
        Self { value, reduced_costs }
    }

    /// Lowers the dual of each row that allows one option until none of its options has a negative
    /// reduced cost. The bound stays valid, and the options that compete with those get dearer.
    pub fn sharpen(&mut self, rows: &Rows) {
        if self.reduced_costs.iter().all(|&cost| cost > -ONE) {
            return;
        }
        for (row, _) in rows.entries.iter().zip(&rows.ranges).filter(|(_, range)| range[1] == 1) {
            let least = row.iter().map(|&column| self.reduced_costs[column as usize]).min();
            let Some(least) = least.filter(|it| (-LARGEST_DUAL..0).contains(it)) else { continue };
            self.value += least;
            for &column in row.iter().filter(|&&column| (column as usize) < rows.free) {
                let cost = &mut self.reduced_costs[column as usize];
                self.value -= (*cost).min(0);
                *cost -= least;
            }
        }
    }

    /// The bound in whole units.
    pub fn rounded(&self) -> i128 {
        (self.value + ONE - 1).div_euclid(ONE)
    }
}
