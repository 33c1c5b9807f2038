//! Ties a stored file to its problem.

use super::envelope::hex;
use crate::model::{ItemId, Matrix};
use crate::runtime::task::{Givens, Step, Task};
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;

/// A hash of lists of numbers. Stored files depend on every byte that goes in.
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    /// Covers the problem's structure and costs, but no names, nor the order within an option.
    pub fn of(matrix: &Matrix) -> Self {
        let mut print = Self(Sha256::new());
        print.numbers([matrix.item_count() as u64]);
        // A bound above the number of options means the same as any other, on any word size.
        let cut = |bound: usize| bound.min(matrix.option_count() + 1) as u64;
        print.numbers(
            matrix.multiplicities().iter().flat_map(|times| [cut(times.min()), cut(times.max())]),
        );
        // A colour is known by the first option that gives it to the item.
        let mut first_use = vec![0; matrix.entry_bound()];
        let mut row = Vec::new();
        for option in matrix.options() {
            row.clear();
            for &entry in matrix.row(option) {
                if matrix.color(entry).is_some() && first_use[entry.index()] == 0 {
                    first_use[entry.index()] = option.index() as u64 + 1;
                }
                row.push((matrix.item(entry).index() as u64) << 32 | first_use[entry.index()]);
            }
            row.sort_unstable();
            print.numbers(row.iter().copied().chain([matrix.cost(option).cast_unsigned()]));
        }
        let items = (0..matrix.primary_count()).map(ItemId::new);
        for item in items.filter(|&item| matrix.is_weighted(item)) {
            let (least, most) = matrix.bounds(item);
            let weights = matrix.weighted_column(item).map(|(_, weight)| weight);
            print.numbers([item.index() as u64, least, most].into_iter().chain(weights));
        }
        if matrix.has_helpers() {
            print.numbers(matrix.options().map(|option| u64::from(matrix.is_helper(option))));
        }
        print
    }

    pub fn givens(&mut self, givens: &Givens) {
        for options in [&givens.assumed, &givens.forbidden] {
            let distinct: BTreeSet<_> =
                options.iter().map(|option| option.index() as u64).collect();
            self.numbers(distinct);
        }
    }

    pub fn tasks(&mut self, tasks: &[Task]) {
        for task in tasks {
            let skip = |step: &Step| u64::from(matches!(step, Step::Skip(_)));
            self.numbers(
                task.steps.iter().map(|step| (step.option().index() as u64) << 1 | skip(step)),
            );
            if task.is_weighted() {
                self.numbers(task.weight.to_big().to_u64_digits());
            }
        }
        self.numbers([tasks.len() as u64]);
    }

    /// Adds a list, followed by its length.
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = u64>) {
        let mut length = 0u64;
        for number in numbers {
            self.0.update(number.to_le_bytes());
            length += 1;
        }
        self.0.update(length.to_le_bytes());
    }

    pub fn finish(self) -> String {
        hex(self.0)
    }
}
