//! Bounds of two or more, over groups of options that exclude one another.
//!
//! A nurse has at most one shift a day, so "five shifts a week" bounds seven days, and not 21
//! options. With a variable for each day, the bound is seen sooner, and a nogood need not name shifts.

use super::Encoding;
use crate::model::{ItemId, Lists, Literal, Matrix, Sum};
use crate::proof::{Combination, Id};

/// For the options of each group: its literal, and the steps of the proof by which it is at least
/// and at most their sum.
type Known = foldhash::HashMap<Vec<Literal>, (Literal, [Option<Id>; 2])>;

impl Encoding {
    /// States the items whose options fall into groups by those, and marks them.
    pub(super) fn add_groups(&mut self, matrix: &Matrix, is_stated: &mut [bool]) {
        let is_counted = |&item: &ItemId| {
            let ((least, most), total) = (matrix.bounds(item), matrix.total_weight(item));
            !matrix.is_weighted(item) && most > 1 && (least > 1 || most + 1 < total)
        };
        let (mut exclusive, mut known) = (None::<Lists<_>>, Known::default());
        for item in (0..matrix.primary_count()).map(ItemId::new).filter(is_counted) {
            let sum = Sum::of(
                matrix,
                item,
                exclusive.get_or_insert_with(|| Sum::exclusive_entries(matrix)),
            );
            self.work += 100 * sum.groups.values().len() as u64;
            if 3 * sum.groups.len() as u64 > 2 * matrix.total_weight(item) {
                continue;
            }
            let (mut literals, mut sums) =
                (Vec::new(), [Combination::default(), Combination::default()]);
            for group in sum.groups.iter() {
                let options = group
                    .iter()
                    .filter(|term| term.weight > 0)
                    .map(|term| Literal::chosen(term.option));
                let (literal, steps) = self.group(options.collect(), &mut known);
                literals.push(literal);
                sums.iter_mut().zip(steps).for_each(|(sum, step)| sum.add(step, 1, 0));
            }
            for (mut sum, is_lower) in sums.into_iter().zip([true, false]) {
                if let Some((log, row)) =
                    self.log.as_ref().and_then(|log| Some((log, log.row(item, is_lower)?)))
                {
                    sum.add(Some(row), 1, 0);
                    log.sum(&sum);
                }
            }
            self.between(matrix.multiplicities()[item.index()], literals, Vec::new());
            is_stated[item.index()] = true;
        }
    }

    fn group(
        &mut self,
        mut options: Vec<Literal>,
        known: &mut Known,
    ) -> (Literal, [Option<Id>; 2]) {
        options.sort_unstable();
        if let [option] = options[..] {
            return (option, [None; 2]);
        }
        *known.entry(options).or_insert_with_key(|options| {
            let literal = self.define(options);
            options.iter().for_each(|&option| self.clauses.push([!option, literal]));
            let one_of = [options, &[!literal][..]].concat();
            self.clauses.push_slice(&one_of);
            let steps =
                self.log.as_ref().map(|log| [log.clique(&one_of), log.clause(one_of)].map(Some));
            (literal, steps.unwrap_or_default())
        })
    }
}
