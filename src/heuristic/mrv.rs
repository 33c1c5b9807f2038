use super::{Candidate, Consult, Heuristic};

/// Minimum remaining values: the item with the fewest options, and the leftmost on ties.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mrv;

impl Heuristic for Mrv {
    fn score(&mut self, item: &Candidate) -> u64 {
        item.branches() as u64
    }

    fn consult(&self) -> Consult {
        Consult::Never
    }
}
