//! The bound that a vector of duals proves, in exact integer arithmetic.
//!
//! Give each row any dual, and let an option's *reduced cost* be its cost minus its rows' duals.
//! A solution costs its reduced costs plus each dual times the options that it has in that row. So
//! it costs at least all negative reduced costs, plus each dual times the cheaper end of the row's
//! range. That holds whatever the duals are, so an error in the simplex only weakens the bound.

use super::sparse::Sparse;

/// Duals and reduced costs are fixed-point numbers, in which this is one unit of cost.
pub(super) const ONE: i128 = 1 << 24;

/// With fewer than 2^29 entries in all rows, no sum of duals can overflow.
const LARGEST_DUAL: i128 = 1 << 96;

/// The rows of a subproblem, over its columns.
#[derive(Default)]
pub(super) struct Rows {
    pub entries: Sparse<u32, u64>,
    pub ranges: Vec<[u64; 2]>,
    /// Each row counts as divided by 2 to this power, both here and in the simplex.
    pub shifts: Vec<u32>,
    /// Whether the free options could exceed a row's upper end.
    pub is_contested: Vec<bool>,
    /// The columns from here on are fixed at 0.
    pub free: usize,
}

impl Rows {
    /// A weight or a bound of a row, as the simplex sees it.
    pub fn scaled(&self, row: usize, weight: u64) -> f64 {
        weight as f64 / (1u64 << self.shifts[row]) as f64
    }

    /// The slack of a row is the opposite of its sum.
    pub fn slack_bounds(&self, row: usize) -> [f64; 2] {
        [1, 0].map(|end| -self.scaled(row, self.ranges[row][end]))
    }
}

/// `dual * weight / 2^shift`, rounded down. The product itself might not fit.
fn share(dual: i128, weight: u64, shift: u32) -> i128 {
    let (whole, rest) = (dual >> shift, dual & ((1 << shift) - 1));
    whole * i128::from(weight) + ((rest * i128::from(weight)) >> shift)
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
    /// The rows whose duals are not 0. A row may come twice.
    pub duals: Vec<(usize, i128)>,
}

impl DualBound {
    /// `costs` are by column and in whole units, and `duals` are by row.
    pub fn new(rows: &Rows, costs: impl Iterator<Item = i64>, duals: &[i128]) -> Self {
        let mut reduced_costs: Vec<_> = costs.map(|cost| ONE * i128::from(cost)).collect();
        let mut value = 0;
        let duals: Vec<_> = duals.iter().copied().enumerate().filter(|it| it.1 != 0).collect();
        for &(row, dual) in &duals {
            let shift = rows.shifts[row];
            if rows.entries.is_plain(row) {
                rows.entries.indices[row].iter().for_each(|&it| reduced_costs[it as usize] -= dual);
            } else {
                // Rounding a cost down keeps the bound valid.
                for (column, weight) in rows.entries.terms(row) {
                    reduced_costs[column as usize] += share(-dual, weight, shift);
                }
            }
            value += share(dual, rows.ranges[row][usize::from(dual < 0)], shift);
        }
        reduced_costs[rows.free..].fill(0);
        value += reduced_costs.iter().filter(|&&cost| cost < 0).sum::<i128>();
        Self { value, reduced_costs, duals }
    }

    /// Lowers the dual of each row that allows one option until none of its options has a negative
    /// reduced cost. The bound stays valid, and the options that compete with those get dearer.
    pub fn sharpen(&mut self, rows: &Rows) {
        if self.reduced_costs.iter().all(|&cost| cost > -ONE) {
            return;
        }
        let single = (0..rows.ranges.len()).filter(|&row| rows.ranges[row][1] == 1);
        for index in single.filter(|&row| rows.entries.is_plain(row)) {
            let row = &rows.entries.indices[index];
            let least = row.iter().map(|&column| self.reduced_costs[column as usize]).min();
            let Some(least) = least.filter(|it| (-LARGEST_DUAL..0).contains(it)) else { continue };
            self.value += least;
            self.duals.push((index, least));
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
