use super::{Candidate, Consult, Heuristic};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The item with the fewest options, and a seeded random one on ties.
#[derive(Clone, Debug)]
pub struct RandomMrv(ChaCha8Rng);

impl RandomMrv {
    /// The same seed gives the same search.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }
}

impl Heuristic for RandomMrv {
    fn score(&mut self, item: &Candidate) -> u64 {
        ((item.branches() as u64) << 32) | u64::from(self.0.next_u32())
    }

    fn consult(&self) -> Consult {
        Consult::OnTies
    }
}
