//! Counts classes without listing them.
//!
//! By Burnside's lemma the number of classes is the mean, over the group, of the solutions that
//! each element leaves unchanged. Those are the solutions of another exact-cover problem, whose
//! options are the element's cycles. Conjugate elements leave equally many unchanged.

use crate::model::{BuildError, Builder, Entry, ItemId, Matrix, Problem};
use crate::runtime::task::Givens;
use crate::symmetry::Permutation;
use std::collections::BTreeMap;
use std::iter::successors;

/// The problem whose solutions are those that `symmetry` leaves unchanged. It keeps the givens, and
/// all its options have this `choice`.
pub(crate) fn unchanged_by<C: Copy>(
    symmetry: &Permutation,
    givens: &Givens,
    choice: C,
) -> Result<Problem<usize, C>, BuildError> {
    let (matrix, mut builder) = (&*symmetry.matrix, Builder::new());
    // The items of a cycle would all say the same, and make the problem seem wider than it is.
    let leads = |item| cycle(item, |it| symmetry.item(it)).all(|other| other >= item);
    let is_kept: Vec<_> = (0..matrix.item_count()).map(ItemId::new).map(leads).collect();
    for item in (0..matrix.item_count()).filter(|&item| is_kept[item]) {
        match matrix.multiplicities().get(item) {
            Some(&times) => builder.primary([item]).times(times),
            None => builder.secondary([item]),
        }
    }
    for first in matrix.options().filter(|option| !givens.forbidden.contains(option)) {
        let options = || cycle(first, |it| symmetry.option(it));
        if options().any(|other| other < first) {
            continue;
        }
        let mut uses = BTreeMap::<Entry, u64>::new();
        for (entry, weight) in options().flat_map(|option| matrix.weighted_row(option)) {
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
                    _ if !is_kept[item] => continue,
                    Some(color) => option.color(item, color.0),
                    None => option.weight(item, weight),
                };
            }
        }
    }
    builder.build()
}

/// `start` and its images, up to the one before `start` comes round again.
fn cycle<T: Copy + Eq>(start: T, image: impl Fn(T) -> T) -> impl Iterator<Item = T> {
    successors(Some(start), move |&last| Some(image(last)).filter(|&next| next != start))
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
