//! Chooses the question to branch on: by pseudocosts, and by trying those that are little known.

use super::explorer::{Explorer, Style};
use super::node::Question;
use crate::lp::{INTEGRALITY, Relaxed};
use crate::model::{Matrix, Multiplicity, OptionId};
use crate::tuning::cheapest::{
    LOOKAHEAD, PAIRED_ITEMS, QUICK_TRIALS, RELIABLE, TRIAL_PIVOTS, TRIALS,
};
use crate::work::Work;

/// A question, with its fractional answer and the expected rises of the bound for "no" and "yes".
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub question: Question,
    pub value: f64,
    pub rises: [f64; 2],
}

impl Candidate {
    fn score(&self, least_rise: f64) -> f64 {
        self.rises[0].max(least_rise) * self.rises[1].max(least_rise)
    }
}

/// The questions to which the fractional options give no clear answer, with the share of "yes".
fn questions(matrix: &Matrix, fractional: &[(OptionId, f64)]) -> Vec<(Question, f64)> {
    let mut pairs = Vec::new();
    for &(option, value) in fractional {
        let is_once = |item: usize| matrix.multiplicities().get(item) == Some(&Multiplicity::ONCE);
        let row = matrix.row(option);
        for item in matrix.primaries(option).filter(|item| is_once(item.index())).take(PAIRED_ITEMS)
        {
            let others = row.iter().filter(|it| it.index() > item.index() || !is_once(it.index()));
            pairs.extend(
                others
                    .take(2 * PAIRED_ITEMS)
                    .map(|&entry| (Question::Pair(item, entry), option, value)),
            );
        }
    }
    pairs.sort_unstable_by_key(|pair| (pair.0, pair.1));
    // Pairs that the same options hold ask much the same, so one of them stands for all.
    let mut seen = foldhash::HashSet::default();
    let mut questions = Vec::new();
    for holders in pairs.chunk_by(|a, b| a.0 == b.0) {
        let value: f64 = holders.iter().map(|holder| holder.2).sum();
        let key = holders.iter().fold(0u64, |key, it| {
            (key ^ it.1.index() as u64)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(23)
                .wrapping_add(1)
        });
        if value < 0.99 && seen.insert(key) {
            questions.push((holders[0].0, value));
        }
    }
    questions.extend(fractional.iter().map(|&(option, value)| (Question::Option(option), value)));
    questions
}

/// The subproblem that the relaxation last solved.
pub(super) struct Solved<'a> {
    pub relaxed: &'a Relaxed,
    pub chosen: usize,
    pub free: &'a [OptionId],
    /// A rise of the bound by this much prunes.
    pub room: f64,
}

impl Explorer {
    /// The domain must be at an open node, within the solved subproblem.
    pub(super) fn choose(&mut self, solved: &Solved<'_>, style: Style, budget: Work) -> Candidate {
        let mut fractional = solved.relaxed.support.clone();
        fractional.retain(|&(option, _)| self.domain.is_free(option));
        let any = fractional.first().map_or(self.domain.free[0], |it| it.0);
        fractional.retain(|it| it.1 < 1.0 - INTEGRALITY);
        let taking = |option, value| Candidate {
            question: Question::Option(option),
            value,
            rises: [0.0; 2],
        };
        let Some(&(option, value)) = fractional.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return taking(any, 1.0);
        };
        let trials = match style {
            Style::Dive => return taking(option, value),
            Style::Quick => QUICK_TRIALS,
            Style::Proof => TRIALS,
        };
        let expect = |(question, value)| {
            let (rises, observations) = self.pseudocosts.expect(question, value);
            (Candidate { question, value, rises }, observations)
        };
        let mut candidates: Vec<_> =
            questions(&self.domain.matrix, &fractional).into_iter().map(expect).collect();
        self.own_work += 1500 * fractional.len() as Work;
        let least_rise = 1e-3 * candidates.iter().map(|it| it.0.rises[1]).fold(1e-6, f64::max);
        candidates.sort_by(|a, b| b.0.score(least_rise).total_cmp(&a.0.score(least_rise)));

        let deadline = self.work().saturating_add(budget);
        let (mut best, mut tried, mut in_vain) = (None::<Candidate>, 0, 0);
        for &(mut candidate, observations) in &candidates {
            if observations < RELIABLE {
                if tried == trials || self.work() >= deadline {
                    break;
                }
                tried += 1;
                candidate.rises =
                    [false, true].map(|answer| self.try_out(solved, candidate, answer));
                if candidate.rises.iter().any(|&rise| rise >= solved.room) {
                    return candidate;
                }
            }
            if best.is_none_or(|best| candidate.score(least_rise) > best.score(least_rise)) {
                (best, in_vain) = (Some(candidate), 0);
            } else if in_vain == LOOKAHEAD {
                break;
            } else {
                in_vain += 1;
            }
        }
        best.unwrap_or(candidates[0].0)
    }

    /// Strong branching: the rise of the bound within a few pivots.
    fn try_out(&mut self, solved: &Solved<'_>, candidate: Candidate, answer: bool) -> f64 {
        let decision = (candidate.question, answer);
        let rise = self
            .domain
            .preview(decision, (solved.chosen, solved.free))
            .map_or(f64::INFINITY, |fixings| {
                self.relaxation.probe(fixings.into_iter(), solved.room, TRIAL_PIVOTS)
            });
        let distance = (f64::from(answer) - candidate.value).abs();
        self.pseudocosts.record(decision, distance, rise.min(solved.room));
        rise
    }
}
