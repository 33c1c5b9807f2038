//! What shows in the matrix itself, in about linear time.

use crate::model::{Lists, Matrix};
use crate::{ItemId, OptionId};
use std::hash::BuildHasher;

/// Groups of options with the same items and colours, each ascending, in order of their first.
pub(super) fn duplicates(matrix: &Matrix) -> Lists<OptionId> {
    let hasher = foldhash::quality::RandomState::default();
    // A sum does not depend on the order of the entries.
    let digest = |option| {
        matrix.row(option).iter().fold(0u64, |sum, entry| sum.wrapping_add(hasher.hash_one(entry)))
    };
    let mut digests: Vec<_> = matrix.options().map(|option| (digest(option), option)).collect();
    digests.sort_unstable();

    let sorted_row = |option| {
        let mut row = matrix.row(option).to_vec();
        row.sort_unstable();
        row
    };
    let mut groups = Lists::default();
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
    let mut order: Vec<&[OptionId]> = groups.iter().collect();
    order.sort_unstable_by_key(|group| group[0]);
    let mut ordered = Lists::default();
    order.into_iter().for_each(|group| ordered.push(group.iter().copied()));
    ordered
}

/// Sets of items that no option links, each ascending. Items without options are left out.
pub(super) fn components(matrix: &Matrix, is_used: impl Fn(ItemId) -> bool) -> Lists<ItemId> {
    // A forest in which each item points to a smaller one of its component, or to itself.
    let mut parent: Vec<usize> = (0..matrix.item_count()).collect();
    for row in matrix.rows().iter() {
        for pair in row.windows(2) {
            let [a, b] = [pair[0], pair[1]].map(|it| root(&mut parent, matrix.item(it).index()));
            parent[a.max(b)] = a.min(b);
        }
    }
    let mut count = 0;
    let mut numbers = vec![None; matrix.item_count()];
    for item in (0..matrix.item_count()).filter(|&item| is_used(ItemId::new(item))) {
        numbers[item] = numbers[root(&mut parent, item)].or_else(|| {
            count += 1;
            Some(count - 1)
        });
    }
    let members = numbers.iter().enumerate();
    Lists::grouped(
        count,
        members.filter_map(|(item, number)| Some(((*number)?, ItemId::new(item)))),
    )
}

fn root(parent: &mut [usize], mut item: usize) -> usize {
    while parent[item] != item {
        parent[item] = parent[parent[item]];
        item = parent[item];
    }
    item
}
