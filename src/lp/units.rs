//! Costs in their largest common unit, so that a bound can be rounded up to a multiple of it.

use crate::model::Matrix;
use num_integer::Integer;

pub(crate) struct Units {
    /// The greatest common divisor of the costs.
    pub unit: i128,
    /// By option, in units.
    pub costs: Vec<i64>,
    /// The median size of those that are not 0.
    pub typical: u64,
}

impl Units {
    pub fn new(matrix: &Matrix) -> Self {
        let costs = matrix.options().map(|option| matrix.cost(option));
        let mut sizes: Vec<_> = costs.clone().map(i64::unsigned_abs).filter(|&it| it > 0).collect();
        let divisor = |unit: u64, size: &u64| if unit == 1 { 1 } else { unit.gcd(size) };
        let (unit, middle) = (sizes.iter().fold(0, divisor).max(1), sizes.len() / 2);
        let typical =
            if sizes.is_empty() { 1 } else { *sizes.select_nth_unstable(middle).1 / unit };
        let unit = i128::from(unit);
        Self { unit, costs: costs.map(|cost| (i128::from(cost) / unit) as i64).collect(), typical }
    }
}

/// The fewest units that bring what is `spent` up to `cutoff`.
pub(super) fn units_to(cutoff: i128, spent: i128, unit: i128) -> i128 {
    // Far beyond any sum of costs, and small enough to be a fixed-point number.
    const FAR: i128 = 1 << 100;
    Integer::div_ceil(&(cutoff.clamp(-FAR, FAR) - spent), &unit)
}
