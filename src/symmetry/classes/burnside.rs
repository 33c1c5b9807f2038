//! Counts classes without listing them.
//!
//! By Burnside's lemma the number of classes is the mean, over the group, of the solutions that
//! each element leaves unchanged. Those are the solutions of another exact-cover problem, whose
//! options are the element's cycles. Conjugate elements leave equally many unchanged.

use crate::model::{BuildError, Builder, Entry, Matrix, OptionId, Problem};
use crate::runtime::task::Givens;
use std::collections::BTreeMap;
use std::iter::successors;

/// The problem whose solutions are those that `element` leaves unchanged. It keeps the givens, and
/// all its options have this `choice`.
pub(crate) fn unchanged_by<C: Copy>(
    matrix: &Matrix,
    givens: &Givens,
    element: &[OptionId],
    choice: C,
) -> Result<Problem<usize, C>, BuildError> {
    let mut builder = Builder::new();
    for (item, &times) in matrix.multiplicities().iter().enumerate() {
        builder.primary([item]).times(times);
    }
    builder.secondary(matrix.primary_count()..matrix.item_count());
    for first in matrix.options().filter(|option| !givens.forbidden.contains(option)) {
        let images = successors(Some(first), |option| Some(element[option.index()])).skip(1);
        // Each cycle is taken from its least option.
        if images.clone().find(|&image| image <= first) != Some(first) {
            continue;
        }
        let mut uses = BTreeMap::<Entry, u64>::new();
        let cycle = images.take_while(|&image| image != first).chain([first]);
        for (entry, weight) in cycle.flat_map(|option| matrix.weighted_row(option)) {
            *uses.entry(entry).or_default() += weight;
        }
        // A cycle that is assumed gets an item that nothing else covers.
        let own = givens.assumed.contains(&first).then(|| matrix.item_count() + first.index());
        builder.primary(own);
        if is_compatible(matrix, &uses) {
            let mut option = builder.option(choice, own);
            for (entry, weight) in uses {
                let item = matrix.item(entry).index();
                match matrix.color(entry) {
                    Some(color) => option.color(item, color.0),
                    None => option.weight(item, weight),
                };
            }
        }
    }
    builder.build()
}

/// Whether options that hold each entry so many times can be in one solution.
fn is_compatible(matrix: &Matrix, uses: &BTreeMap<Entry, u64>) -> bool {
    let mut items: Vec<_> = uses.keys().map(|&entry| matrix.item(entry)).collect();
    items.sort_unstable();
    let fits = |(&entry, &times): (&Entry, &u64)| match matrix.multiplicities().get(entry.index()) {
        Some(bounds) => times <= bounds.most(),
        None => times == 1 || matrix.color(entry).is_some(),
    };
    items.is_sorted_by(|a, b| a < b) && uses.iter().all(fits)
}
