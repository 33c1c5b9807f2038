//! Separates a point from the convex hull of a small knapsack's solutions.
//!
//! Gilbert's algorithm moves towards the hull's nearest point, and needs only the best solution for
//! given profits. The direction from there to the point is the normal of a cut. It is only a
//! suggestion: `covers` finds the bound that goes with it.

use super::covers::Term;

/// Points with more fractional values are left alone.
const MOST_TERMS: usize = 20;
const MOST_STEPS: usize = 150;

/// A point at this squared distance counts as inside.
const NEAR: f64 = 2e-4;

/// What the largest coefficient is tried as.
const SCALES: [f64; 6] = [2.0, 3.0, 4.0, 6.0, 12.0, 30.0];

/// The most profitable terms that fit, as their profit and a bit for each. It keeps the sets that
/// no lighter one matches, as Nemhauser and Ullmann do.
fn best(terms: &[Term], profits: &[f64], room: u64, work: &mut u64) -> (f64, u32) {
    let (mut sets, mut next) = (vec![(0, 0.0, 0u32)], Vec::<(u64, f64, u32)>::new());
    for (at, (term, &profit)) in terms.iter().zip(profits).enumerate().filter(|it| *it.1.1 > 0.0) {
        let fitting = sets.partition_point(|set| set.0 + term.weight <= room);
        let (mut without, mut with) = (0, 0);
        next.clear();
        while without < sets.len() || with < fitting {
            let adds = with < fitting
                && sets.get(without).is_none_or(|set| sets[with].0 + term.weight < set.0);
            let (weight, sum, bits) = sets[if adds { with } else { without }];
            let set = if adds {
                (weight + term.weight, sum + profit, bits | 1 << at)
            } else {
                (weight, sum, bits)
            };
            (with, without) = (with + usize::from(adds), without + usize::from(!adds));
            if next.last().is_none_or(|last| set.1 > last.1) {
                next.push(set);
            }
        }
        *work += 10 + 5 * (sets.len() + fitting) as u64;
        std::mem::swap(&mut sets, &mut next);
    }
    sets.last().map_or((0.0, 0), |&(_, profit, bits)| (profit, bits))
}

/// Whole coefficients under which the terms' values beat every set that fits, if it finds any.
pub(super) fn separating(terms: &[Term], room: u64, work: &mut u64) -> Option<Vec<usize>> {
    (2..=MOST_TERMS).contains(&terms.len()).then_some(())?;
    let length = |vector: &[f64]| vector.iter().map(|it| it * it).sum::<f64>();
    // How far a normal's cut lies from the point, and the set that it touches.
    let depth = |normal: &[f64], work: &mut u64| {
        let (bound, set) = best(terms, normal, room, work);
        let left: f64 = terms.iter().zip(normal).map(|(term, it)| term.value * it).sum();
        ((left - bound) / length(normal).sqrt(), set)
    };
    let (mut inside, mut deepest) = (vec![0.0; terms.len()], (0.0, Vec::new()));
    for _ in 0..MOST_STEPS {
        // Whatever is below a point of the hull is in it too.
        let normal: Vec<_> =
            terms.iter().zip(&inside).map(|(it, y)| (it.value - y).max(0.0)).collect();
        if length(&normal) < NEAR || deepest.0 > 0.9 * length(&normal).sqrt() {
            break;
        }
        let (depth, set) = depth(&normal, work);
        let towards: Vec<_> =
            (0..terms.len()).map(|at| f64::from(set >> at & 1) - inside[at]).collect();
        let gain: f64 = normal.iter().zip(&towards).map(|(a, b)| a * b).sum();
        let step = (gain / length(&towards).max(NEAR)).clamp(0.0, 1.0);
        inside.iter_mut().zip(towards).for_each(|(y, change)| *y += step * change);
        if depth > deepest.0 {
            deepest = (depth, normal);
        }
    }
    let largest = deepest.1.iter().copied().reduce(f64::max)?;
    let mut chosen = (0.0, None);
    for scale in SCALES {
        let rounded: Vec<_> = deepest.1.iter().map(|it| (it / largest * scale).round()).collect();
        let (depth, _) = depth(&rounded, work);
        // Larger coefficients must earn their keep.
        if depth > 1.1 * chosen.0 {
            chosen = (depth, Some(rounded));
        }
    }
    Some(chosen.1?.into_iter().map(|it| it as usize).collect())
}
