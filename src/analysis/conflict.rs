//! Narrows a set of items that cannot be covered together down to the cause.

use super::argument;
use super::part::{Inquiry, part, part_with};
use super::report::Report;
use crate::ItemId;
use crate::engine::Residual;
use crate::methods::arguments::Argument;
use crate::model::Matrix;
use crate::presolve::{Verdict, drop_needless};
use crate::runtime::budget::Deadline;
use bitvec::bitvec;

/// Fills in why `items` cannot be covered together. Earlier items are preferred.
pub(super) fn explain(inquiry: Inquiry<'_>, mut items: Vec<ItemId>, report: &mut Report) {
    let Inquiry { matrix, deadline, .. } = inquiry;
    let is_needed = |item: &ItemId| matrix.multiplicities()[item.index()].min() > 0;
    let argue = |items: &[ItemId], deadline: &Deadline| {
        let part = part(matrix, items, |_| true);
        argument::find(&part.matrix, deadline)?.lifted(&part, matrix)
    };
    items.retain(is_needed);
    report.argument = argue(&items, &deadline.share(3));
    // An argument explains enough, and its conflict may be the whole of a hard problem.
    let deadline = if report.argument.is_some() { &deadline.share(5) } else { deadline };
    if let Some(argument) = &report.argument {
        items = argument.items().filter(is_needed).collect();
    }
    let (inquiry, before) = (Inquiry { deadline, ..inquiry }, items.len());
    report.is_complete = shrink(inquiry, &mut items, |items| part(matrix, items, |_| true));
    items.sort_unstable();
    if items.len() < before {
        report.argument = argue(&items, deadline).or(report.argument.take());
    }
    report.contested = match &report.argument {
        Some(Argument::Counting(shortage)) => shortage.limits().iter().map(|it| it.0).collect(),
        Some(Argument::Coloring(_)) if !report.is_complete => Vec::new(),
        _ => contested(inquiry, &items),
    };
    report.conflict = items;
}

/// The other items without whose upper bounds or colours a conflict would be none.
fn contested(inquiry: Inquiry<'_>, conflict: &[ItemId]) -> Vec<ItemId> {
    let mut others = part(inquiry.matrix, conflict, |_| true).items.split_off(conflict.len());
    others.sort_unstable();
    let with = |others: &[ItemId]| {
        part_with(inquiry.matrix, conflict, |_| true, |it| others.binary_search(&it).is_ok())
    };
    shrink(inquiry, &mut others, with);
    others
}

/// Drops from a list what its problem has no solution without. Tells whether the rest is minimal.
fn shrink(inquiry: Inquiry, list: &mut Vec<ItemId>, part: impl Fn(&[ItemId]) -> Residual) -> bool {
    let mut needed = Default::default();
    for nodes in inquiry.rounds() {
        let judge = |list: &[ItemId]| match inquiry.deadline.has_passed() {
            true => Err(()),
            false => Ok(match inquiry.solver(&part(list), false, nodes).find_first() {
                Ok(Some(_)) => Verdict::Possible,
                Ok(None) => Verdict::Impossible,
                Err(_) => Verdict::Unknown,
            }),
        };
        if drop_needless(list, &mut needed, judge).is_ok() && needed.len() == list.len() {
            return true;
        }
    }
    false
}

/// The primary items of `start`'s component, nearest first.
pub(super) fn primaries_around(matrix: &Matrix, start: ItemId) -> Vec<ItemId> {
    let mut seen_items = bitvec![0; matrix.item_count()];
    let mut seen_options = bitvec![0; matrix.option_count()];
    let mut queue = vec![start];
    seen_items.set(start.index(), true);
    let mut next = 0;
    while let Some(&item) = queue.get(next) {
        next += 1;
        for option in matrix.column(item).filter(|it| !seen_options.replace(it.index(), true)) {
            let items = matrix.row(option).iter().map(|&entry| matrix.item(entry));
            queue.extend(items.filter(|item| !seen_items.replace(item.index(), true)));
        }
    }
    queue.retain(|item| item.index() < matrix.primary_count());
    queue
}
