//! Counts classes without listing them.
//!
//! By Burnside's lemma the number of classes is the mean, over the group, of the solutions that
//! each element leaves unchanged. Those are the solutions of another exact-cover problem, whose
//! options are the element's cycles. Conjugate elements leave equally many unchanged.

use crate::model::{BuildError, Builder, Entry, Matrix, OptionId, Problem};
use crate::runtime::task::Givens;
use crate::symmetry::automorphism::Moves;
use std::collections::BTreeMap;

/// The problem whose solutions are those that `element` leaves unchanged. It keeps the givens.
pub(crate) fn unchanged_by(
    matrix: &Matrix,
    givens: &Givens,
    element: &[OptionId],
) -> Result<Problem<usize, ()>, BuildError> {
    let mut builder = Builder::new();
    for (item, &times) in matrix.multiplicities().iter().enumerate() {
        builder.primary([item]).times(times);
    }
    builder.secondary(matrix.primary_count()..matrix.item_count());
    let mut cycles = Moves::new(matrix.options().zip(element.iter().copied())).cycles();
    cycles.extend(matrix.options().filter(|o| element[o.index()] == *o).map(|o| vec![o]));
    cycles.sort_unstable();
    // Each option has a spare item, for when it must be tied to others or is assumed.
    let spare = |option: &OptionId| matrix.item_count() + option.index();
    for cycle in cycles.iter().filter(|cycle| !givens.forbidden.contains(&cycle[0])) {
        let mut uses = BTreeMap::<Entry, u64>::new();
        let entries = cycle.iter().flat_map(|&option| matrix.weighted_row(option));
        entries.for_each(|(entry, weight)| *uses.entry(entry).or_default() += weight);
        let assumed = givens.assumed.contains(&cycle[0]);
        let spare_of_all = assumed.then(|| spare(&cycle[0]));
        if !is_compatible(matrix, &uses) {
            builder.primary(spare_of_all);
        } else if uses.iter().all(|(&entry, &times)| {
            times == 1 || !matrix.is_primary(entry) || matrix.is_weighted(matrix.item(entry))
        }) {
            builder.primary(spare_of_all);
            add_option(&mut builder, matrix, uses.into_iter(), spare_of_all);
        } else {
            // A weight would slow a problem that has none. So these stay apart, and either they cover
            // their spare items, or one more option does.
            builder.primary(cycle.iter().map(spare));
            for option in cycle {
                let entries = matrix.weighted_row(*option);
                add_option(&mut builder, matrix, entries, Some(spare(option)));
            }
            if !assumed {
                builder.option((), cycle.iter().map(spare));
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

fn add_option(
    builder: &mut Builder<usize, ()>,
    matrix: &Matrix,
    entries: impl Iterator<Item = (Entry, u64)>,
    spare: Option<usize>,
) {
    let mut option = builder.option((), spare);
    for (entry, weight) in entries {
        let item = matrix.item(entry).index();
        match matrix.color(entry) {
            Some(color) => option.color(item, color.0),
            None => option.weight(item, weight),
        };
    }
}
