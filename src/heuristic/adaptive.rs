use super::{Candidate, Consult, DeadEnd, DomWdeg, Heuristic};

/// The mean number of forced moves before a dead end, above which weights pay.
const LONG_CHAIN: f32 = 6.0;

/// The mean is taken over about this many of the latest dead ends.
const MEMORY: f32 = 256.0;

/// The default: [`Mrv`](super::Mrv), which turns into [`DomWdeg`] where that pays.
///
/// Weights pay when dead ends come after long chains of forced moves, because option counts then
/// say little about where the trouble is. The switch is deterministic.
#[derive(Clone, Debug, Default)]
pub struct Adaptive {
    weights: DomWdeg,
    chain: f32,
}

impl Heuristic for Adaptive {
    fn score(&mut self, item: &Candidate) -> u64 {
        self.weights.score(item)
    }

    fn consult(&self) -> Consult {
        if self.chain > LONG_CHAIN { Consult::OnBranches } else { Consult::Never }
    }

    fn on_dead_end(&mut self, at: &DeadEnd) {
        self.chain += (at.forced_moves() as f32 - self.chain) / MEMORY;
        self.weights.on_dead_end(at);
    }
}
