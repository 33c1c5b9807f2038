//! Takes out of the costs what every solution pays.
//!
//! A constant that is added to all options of an item with a fixed bound changes no ranking. But it
//! hides the differences that matter from bounds, whose steps and tolerances follow the costs' size.
//! Subtracting each such item's mean, again and again, is Gauss and Seidel's method for the least
//! squares, whose result does not depend on the constants.

use crate::model::{ItemId, Matrix, OptionId};

/// Sweeps end after so many, or with one that leaves more than this share of the costs' size.
const MOST_SWEEPS: usize = 100;
const STALLED: f64 = 0.95;

/// The costs change only if they become this many times smaller.
const LEAST_GAIN: f64 = 16.0;

/// The matrix with smaller costs, and what was taken from each option of each item.
pub(crate) fn without_offsets(matrix: &Matrix) -> Option<(Matrix, Vec<(ItemId, i128)>)> {
    let is_fixed = |&item: &ItemId| {
        let (least, most) = matrix.bounds(item);
        least == most && most > 0 && !matrix.is_weighted(item)
    };
    let items = (0..matrix.primary_count()).map(ItemId::new).filter(is_fixed);
    let mut costs: Vec<_> = matrix.options().map(|it| i128::from(matrix.cost(it))).collect();
    let size = |costs: &[i128]| costs.iter().map(|cost| cost.abs()).sum::<i128>() as f64;
    let mut shifts: Vec<_> = items.map(|item| (item, 0)).collect();
    let mut sweep = |costs: &mut [i128], shift: fn(&[OptionId], &[i128]) -> i128| {
        for (item, total) in &mut shifts {
            let options = matrix.holders(matrix.entries(*item)[0]);
            let shift = shift(options, costs);
            options.iter().for_each(|option| costs[option.index()] -= shift);
            *total += shift;
        }
    };
    let first = size(&costs);
    let mut latest = first;
    // Costs that are small already have nothing to gain.
    (first >= LEAST_GAIN * costs.len() as f64).then_some(())?;
    for _ in 0..MOST_SWEEPS {
        sweep(&mut costs, |options, costs| {
            options.iter().map(|it| costs[it.index()]).sum::<i128>() / options.len() as i128
        });
        if STALLED * std::mem::replace(&mut latest, size(&costs)) <= latest {
            break;
        }
    }
    (LEAST_GAIN * latest <= first).then_some(())?;
    // Bounds start best from costs of which each item's least is 0.
    sweep(&mut costs, |options, costs| {
        options.iter().map(|it| costs[it.index()]).min().unwrap_or(0)
    });
    let costs: Option<_> = costs.into_iter().map(|cost| cost.try_into().ok()).collect();
    Some((matrix.with_costs(costs?), shifts))
}
