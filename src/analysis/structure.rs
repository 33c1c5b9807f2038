//! What shows in the matrix itself, in about linear time.

use crate::model::{Lists, Matrix};
use crate::presolve::Splitter;
use crate::{ItemId, OptionId};
use std::hash::BuildHasher;

/// Groups of options with the same items, colours and weights, each ascending, in order of their first.
pub(super) fn duplicates(matrix: &Matrix) -> Lists<OptionId> {
    let hasher = foldhash::quality::RandomState::default();
    // A sum does not depend on the order of the entries.
    let digest = |option| {
        matrix.row(option).iter().fold(0u64, |sum, entry| sum.wrapping_add(hasher.hash_one(entry)))
    };
    let mut digests: Vec<_> = matrix.options().map(|option| (digest(option), option)).collect();
    digests.sort_unstable();

    let sorted_row = |option| {
        let mut row: Vec<_> = matrix.weighted_row(option).collect();
        row.sort_unstable();
        row
    };
    let mut groups = Vec::new();
    for alike in digests.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        let mut rest: Vec<_> = alike.iter().map(|&(_, option)| option).collect();
        while let [first, _, ..] = rest[..] {
            let row = sorted_row(first);
            let equal: Vec<_> = rest.extract_if(.., |other| sorted_row(*other) == row).collect();
            if equal.len() > 1 {
                groups.push(equal);
            }
        }
    }
    groups.sort_unstable_by_key(|group| group[0]);
    groups.into_iter().collect()
}

/// Sets of items that no option links, each ascending. Items without options are left out.
pub(super) fn components(matrix: &Matrix) -> Lists<ItemId> {
    let options: Vec<_> = matrix.options().collect();
    let mut components = Splitter::default().split(matrix, &options, 0).unwrap_or_default();
    components.sort_unstable_by_key(|component| component.items[0]);
    components.iter().map(|component| component.items.iter().copied()).collect()
}
