//! Bounds of two or more, over groups of options that exclude one another.
//!
//! A nurse has at most one shift a day, so "five shifts a week" bounds seven days, and not 21
//! options. With a variable for each day, the bound is seen sooner, and a nogood need not name shifts.

use super::Encoding;
use crate::model::{ItemId, Literal, Matrix, Sum};
use crate::proof::Id;
use itertools::Itertools;

/// A group's literal, and the steps of the proof by which it is at least and at most its options' sum.
type Group = (Literal, [Option<Id>; 2]);

impl Encoding {
    /// States the items whose options fall into groups by those, and marks them.
    pub(super) fn add_groups(&mut self, matrix: &Matrix, is_stated: &mut [bool]) {
        let is_counted = |&item: &ItemId| {
            let ((least, most), total) = (matrix.bounds(item), matrix.total_weight(item));
            !matrix.is_weighted(item) && most > 1 && (least > 1 || most + 1 < total)
        };
        let (mut exclusive, mut known) = (None, foldhash::HashMap::default());
        for item in (0..matrix.primary_count()).map(ItemId::new).filter(is_counted) {
            let exclusive = exclusive.get_or_insert_with(|| Sum::exclusive_entries(matrix));
            let sum = Sum::of(matrix, item, exclusive);
            self.work += 100 * sum.groups.values().len() as u64;
            if 3 * sum.groups.len() as u64 > 2 * matrix.total_weight(item) {
                continue;
            }
            let mut groups = Vec::new();
            for group in sum.groups.iter() {
                let options = group.iter().filter(|it| it.weight > 0).map(|it| it.option);
                let options: Vec<_> = options.map(Literal::chosen).sorted_unstable().collect();
                groups.push(match options[..] {
                    [option] => (option, [None; 2]),
                    _ => *known.entry(options).or_insert_with_key(|options| self.group(options)),
                });
            }
            for side in [0, 1] {
                if let Some(log) = &self.log
                    && let Some(row) = log.row(item, side == 0)
                {
                    log.total(groups.iter().map(|group| group.1[side]).chain([Some(row)]));
                }
            }
            let literals = groups.into_iter().map(|group| group.0).collect();
            self.between(matrix.multiplicities()[item.index()], literals, Vec::new());
            is_stated[item.index()] = true;
        }
    }

    fn group(&mut self, options: &[Literal]) -> Group {
        let literal = self.define(options);
        options.iter().for_each(|&option| self.clauses.push([!option, literal]));
        let one_of = [options, &[!literal][..]].concat();
        self.clauses.push_slice(&one_of);
        let steps =
            self.log.as_ref().map(|log| [log.clique(&one_of), log.clause(one_of)].map(Some));
        (literal, steps.unwrap_or_default())
    }
}
