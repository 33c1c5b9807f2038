//! The dual ratio test, with bound flipping and Harris's tolerance.

use super::{PRIMAL_TOLERANCE, State};

/// A reduced cost may have the wrong sign by this much.
pub(super) const DUAL_TOLERANCE: f64 = 1e-9;

/// Smaller entries of the pivot row count as zero.
const SMALLEST_PIVOT: f64 = 1e-7;

/// A step is cut short rather than end on a pivot this much smaller than an earlier one.
const PIVOT_RATIO: f64 = 0.01;

/// The breakpoints are sorted this many at a time, at first.
const BATCH: usize = 32;

/// The length of a dual step at which a variable's reduced cost changes sign.
#[derive(Clone, Copy)]
struct Breakpoint {
    step: f64,
    pivot: f64,
    variable: u32,
}

#[derive(Default)]
pub(super) struct RatioTest {
    breakpoints: Vec<Breakpoint>,
    /// How many of them the latest step passes.
    passed: usize,
}

impl RatioTest {
    /// The entering variable, for a leaving one that is `excess` above its upper bound, or below its
    /// lower one if that is negative. There is none if the row cannot be satisfied.
    pub fn run(&mut self, row: &[f64], state: &State, excess: f64) -> Option<usize> {
        let bounds = &state.bounds[..];
        let range = |variable: usize| bounds[variable][1] - bounds[variable][0];
        let (sign, mut slope) = (excess.signum(), excess.abs());
        // No step goes past a variable whose flip alone would repair the row.
        let mut longest = 1e30;
        self.breakpoints.clear();
        let variables = row.iter().zip(&state.directions).zip(&state.reduced_costs);
        for (variable, ((&entry, &direction), &cost)) in variables.enumerate() {
            let (pivot, slack) = (sign * entry * direction, cost * direction);
            if slack.max(1e-300) <= longest * (pivot - SMALLEST_PIVOT) {
                let step = slack.max(0.0) / pivot;
                self.breakpoints.push(Breakpoint { step, pivot, variable: variable as u32 });
                if pivot * range(variable) >= slope && pivot > 1e-3 {
                    longest = longest.min(1.001 * step + DUAL_TOLERANCE / pivot);
                }
            }
        }
        self.breakpoints.retain(|point| point.step <= longest);

        // A group is a run of breakpoints that lie within the tolerance of one another.
        let (mut sorted, mut next, mut entering) = (0, 0, None::<Breakpoint>);
        while next < self.breakpoints.len() && slope > PRIMAL_TOLERANCE {
            let (start, mut end_step, mut best) = (next, f64::INFINITY, None::<Breakpoint>);
            while next < self.breakpoints.len() {
                if next == sorted {
                    sorted = self.sort_more(sorted);
                }
                let point = self.breakpoints[next];
                if point.step > end_step {
                    break;
                }
                end_step = end_step.min(point.step + DUAL_TOLERANCE / point.pivot);
                slope -= point.pivot * range(point.variable as usize);
                best = best.filter(|best| best.pivot >= point.pivot).or(Some(point));
                next += 1;
            }
            if entering.is_none_or(|old| best.is_some_and(|it| it.pivot >= PIVOT_RATIO * old.pivot))
            {
                (entering, self.passed) = (best, start);
            }
        }
        entering.filter(|_| slope <= PRIMAL_TOLERANCE).map(|point| point.variable as usize)
    }

    /// Sorts some more breakpoints after the first `sorted`, and returns how many are sorted now.
    fn sort_more(&mut self, sorted: usize) -> usize {
        let order = |a: &Breakpoint, b: &Breakpoint| {
            a.step.total_cmp(&b.step).then(a.variable.cmp(&b.variable))
        };
        let rest = &mut self.breakpoints[sorted..];
        let batch = rest.len().min(BATCH + 3 * sorted);
        if batch < rest.len() {
            rest.select_nth_unstable_by(batch, order);
        }
        rest[..batch].sort_unstable_by(order);
        sorted + batch
    }

    /// The variables that the latest step moves to their other bound.
    pub fn flips(&self) -> impl Iterator<Item = usize> {
        self.breakpoints[..self.passed].iter().map(|point| point.variable as usize)
    }
}
