//! How much each answer to each question has raised the bound so far.

use super::node::{Decision, Question};

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, value: f64) {
        (self.sum, self.count) = (self.sum + value, self.count.saturating_add(1));
    }

    fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}

/// Rises are kept for each unit of the distance by which the answer moved the fractional solution.
#[derive(Clone, Default)]
pub(super) struct Pseudocosts {
    known: foldhash::HashMap<Question, [Mean; 2]>,
    /// For questions about options, and about pairs.
    overall: [[Mean; 2]; 2],
}

fn kind(question: Question) -> usize {
    usize::from(matches!(question, Question::Pair(..)))
}

impl Pseudocosts {
    pub fn record(&mut self, (question, answer): Decision, distance: f64, rise: f64) {
        let rate = rise.max(0.0) / distance.max(0.01);
        if rate.is_finite() {
            self.known.entry(question).or_default()[usize::from(answer)].add(rate);
            self.overall[kind(question)][usize::from(answer)].add(rate);
        }
    }

    /// The expected rises for "no" and "yes" where the fractional answer is `value`, and how many
    /// observations the less known of the two rests on.
    pub fn expect(&self, question: Question, value: f64) -> ([f64; 2], u32) {
        let own = self.known.get(&question).copied().unwrap_or_default();
        let rate = |side: usize| own[side].value().or(self.overall[kind(question)][side].value());
        let rises = [value * rate(0).unwrap_or(1.0), (1.0 - value) * rate(1).unwrap_or(1.0)];
        (rises, own[0].count.min(own[1].count))
    }
}
