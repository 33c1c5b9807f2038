//! Counts the nodes at each depth, in constant time for a whole run of forced moves.

/// For each depth, how many more nodes it has than the depth before.
#[derive(Default)]
pub(super) struct Depths(Vec<i64>);

impl Depths {
    /// Counts one node at each depth in `start..end`.
    #[inline]
    pub fn add(&mut self, start: usize, end: usize) {
        if self.0.len() <= end {
            self.0.resize(end + 1, 0);
        }
        self.0[start] += 1;
        self.0[end] -= 1;
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds the nodes to `totals`, which grows no further than they need, and starts afresh.
    pub fn drain_into(&mut self, totals: &mut Vec<u64>) {
        let depth = self.0.iter().rposition(|&step| step != 0).unwrap_or(0);
        totals.resize(totals.len().max(depth), 0);
        let mut nodes = 0;
        for (total, step) in totals.iter_mut().zip(self.0.drain(..)) {
            nodes += step;
            *total += nodes as u64;
        }
    }
}
