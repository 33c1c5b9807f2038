//! Merges conflicts between options into cliques.
//!
//! A graph's colouring is written with an item for each edge and colour. That five vertices which all
//! touch need five colours is then beyond any counting of items, until one item holds all five.

use crate::model::{Entry, Lists, Matrix, OptionId};
use crate::work::Work;
use std::cmp::Reverse;

/// Only secondary items of up to this many options are grown, and only if most are that small.
const LARGEST_SEED: usize = 4;

/// Growing cannot pause, so it ends after this much work for each entry, or in all.
const ENTRY_WORK: Work = 400;
const MOST_WORK: Work = 50_000_000;

struct Merger<'m> {
    matrix: &'m Matrix,
    /// For each option, the latest call of `keep_rivals` that has met it.
    marks: Vec<u32>,
    calls: u32,
    work: Work,
}

impl<'m> Merger<'m> {
    /// The options that share with this one an item that allows one, itself included.
    fn rivals(&self, option: OptionId) -> impl Iterator<Item = OptionId> + use<'m> {
        let matrix = self.matrix;
        let exclusive = matrix.row(option).iter().filter(move |&&it| matrix.is_exclusive(it));
        exclusive.flat_map(move |&entry| matrix.holders(entry)).copied()
    }

    fn keep_rivals(&mut self, candidates: &mut Vec<OptionId>, option: OptionId) {
        self.calls += 1;
        for rival in self.rivals(option) {
            self.marks[rival.index()] = self.calls;
            self.work += 3;
        }
        candidates.retain(|&other| other != option && self.marks[other.index()] == self.calls);
    }

    /// A maximal clique around some options, with the longest options first.
    fn grow(&mut self, seed: &[OptionId]) -> Vec<OptionId> {
        let (mut clique, mut candidates) = (seed.to_vec(), Vec::from_iter(self.rivals(seed[0])));
        seed.iter().for_each(|&member| self.keep_rivals(&mut candidates, member));
        candidates.sort_by_key(|&option| Reverse(self.matrix.row(option).len()));
        while let Some(&next) = candidates.first() {
            clique.push(next);
            self.keep_rivals(&mut candidates, next);
        }
        clique
    }
}

/// The matrix without its colours, and with cliques as further secondary items, if there are any.
/// Items that they make needless have lost their options. It adds to `work`.
pub(crate) fn with_cliques(matrix: &Matrix, work: &mut Work) -> Option<Matrix> {
    let secondary = matrix.primary_count()..matrix.item_count();
    let is_large = |&item: &usize| matrix.holders(Entry(item as u32)).len() > LARGEST_SEED;
    (2 * secondary.clone().filter(is_large).count() < secondary.len()).then_some(())?;
    let mut merger = Merger { matrix, marks: vec![0; matrix.option_count()], calls: 0, work: 0 };
    let (mut cliques, mut is_merged) = (Lists::default(), vec![false; matrix.item_count()]);
    let most_work = MOST_WORK.min(ENTRY_WORK * matrix.rows().values().len() as Work);
    for item in secondary {
        let seed = matrix.holders(Entry(item as u32));
        if is_merged[item] || !(2..=LARGEST_SEED).contains(&seed.len()) || merger.work > most_work {
            continue;
        }
        let mut clique = merger.grow(seed);
        if clique.len() > seed.len() {
            clique.sort_unstable();
            for &entry in clique.iter().flat_map(|&option| matrix.row(option)) {
                let is_inside =
                    || matrix.holders(entry).iter().all(|it| clique.binary_search(it).is_ok());
                if !matrix.is_primary(entry) && matrix.color(entry).is_none() {
                    is_merged[entry.index()] = is_merged[entry.index()] || is_inside();
                }
                merger.work += 40;
            }
            cliques.push(clique.iter().map(|option| option.index() as u32));
        }
    }
    *work += merger.work;
    (cliques.len() > 0).then_some(())?;
    let (by_option, first) =
        (cliques.transposed(matrix.option_count()), matrix.item_count() as u32);
    let (mut rows, mut weights) = (Lists::default(), Vec::new());
    for option in matrix.options() {
        let own =
            matrix.weighted_row(option).filter(|it| is_merged.get(it.0.index()) == Some(&false));
        let new = by_option[option.index()].iter().map(|clique| (Entry(first + clique), 1));
        rows.push(own.chain(new).inspect(|it| weights.push(it.1)).map(|it| it.0));
    }
    let (times, items) = (matrix.multiplicities().to_vec(), matrix.item_count() + cliques.len());
    Some(Matrix::new(times, items, Vec::new(), rows, Vec::new()).with_weights(weights))
}
