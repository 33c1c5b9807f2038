//! Variables for "this item's option is one of these".
//!
//! The options of an item that needs exactly one are the values of a choice, such as the times at
//! which a job may start. Those among them that hold another item make a subset: "the job has the
//! machine at noon". With a variable for each such subset, a nogood speaks of all those times at
//! once, and the machine is taken as soon as only they are left.

use super::Encoding;
use crate::model::{ItemId, Literal, Matrix, Multiplicity, OptionId};
use crate::proof::Id;
use crate::tuning::learning::{MOST_SUBSET_WORK, SUBSET_OPTION, SUBSET_PAIR};
use crate::work::Work;
use indexmap::IndexMap;
use std::cmp::Reverse;

/// Some of a choice's options, with a bit for each.
type Set = Vec<u64>;

struct Choice<'m> {
    item: ItemId,
    options: &'m [OptionId],
    /// Each subset and its complement, with the literal that stands for it.
    subsets: IndexMap<Set, (Literal, Option<Id>), foldhash::fast::FixedState>,
}

fn size(set: &[u64]) -> u32 {
    set.iter().map(|word| word.count_ones()).sum()
}

impl Choice<'_> {
    fn members(&self, set: &[u64]) -> impl Iterator<Item = Literal> {
        let is_member = move |&(at, _): &(usize, _)| set[at / 64] >> (at % 64) & 1 == 1;
        self.options.iter().enumerate().filter(is_member).map(|it| Literal::chosen(*it.1))
    }

    fn complement(&self, set: &[u64]) -> Set {
        let all = |at: usize| u64::MAX >> (64 * (at + 1)).saturating_sub(self.options.len());
        set.iter().enumerate().map(|(at, word)| !word & all(at)).collect()
    }

    /// Literals for some of the `smaller` subsets and for single options that together make up a set.
    fn parts<'s>(
        &self,
        set: &[u64],
        smaller: impl Iterator<Item = (&'s Set, u32, Literal)>,
    ) -> Vec<Literal> {
        let (mut left, mut left_size, mut parts) = (set.to_vec(), size(set), Vec::new());
        for (other, other_size, literal) in smaller {
            if left_size < 2 {
                break;
            } else if other.iter().zip(set).any(|(a, b)| a & !b != 0) {
                continue;
            }
            let gain: u32 = other.iter().zip(&left).map(|(a, b)| (a & b).count_ones()).sum();
            if gain > 1 && 3 * gain > other_size.min(left_size) {
                left.iter_mut().zip(other).for_each(|(word, part)| *word &= !part);
                left_size -= gain;
                parts.push(literal);
            }
        }
        parts.extend(self.members(&left));
        parts
    }
}

/// The secondary items whose options fall into few subsets.
#[derive(Default)]
pub(in crate::methods::cdcl) struct Subsets {
    /// The items that make the choices. They share no option.
    choices: Vec<ItemId>,
    /// Each item's subsets, with the choice that each is of.
    items: Vec<(ItemId, Vec<(usize, Set)>)>,
    /// The work of relating them to one another.
    pub price: Work,
}

impl Subsets {
    pub fn of(matrix: &Matrix) -> Self {
        let (mut this, mut places) = (Self::default(), vec![None; matrix.option_count()]);
        let options = |item| matrix.holders(matrix.entries(item)[0]);
        for item in (0..matrix.primary_count()).map(ItemId::new) {
            let is_choice = matrix.multiplicities()[item.index()] == Multiplicity::ONCE
                && !matrix.is_weighted(item);
            if is_choice && options(item).iter().all(|option| places[option.index()].is_none()) {
                for (at, option) in options(item).iter().enumerate() {
                    places[option.index()] = Some((this.choices.len(), at));
                }
                this.choices.push(item);
            }
        }
        let mut known = vec![foldhash::HashSet::default(); this.choices.len()];
        for item in (matrix.primary_count()..matrix.item_count()).map(ItemId::new) {
            let holders: Option<Vec<_>> =
                options(item).iter().map(|it| places[it.index()]).collect();
            let (Some(mut holders), [_]) = (holders, matrix.entries(item)) else {
                continue;
            };
            holders.sort_unstable();
            let groups = || holders.chunk_by(|a, b| a.0 == b.0);
            if 2 * groups().count() > holders.len() {
                continue;
            }
            let mut set = |group: &[(usize, usize)]| {
                let (choice, width) = (group[0].0, options(this.choices[group[0].0]).len());
                let mut set = vec![0; width.div_ceil(64)];
                group.iter().for_each(|&(_, at)| set[at / 64] |= 1 << (at % 64));
                this.price += 20 * set.len() as Work;
                if group.len() > 1 && known[choice].insert(set.clone()) {
                    this.price +=
                        SUBSET_PAIR * known[choice].len() as Work + SUBSET_OPTION * width as Work;
                }
                (choice, set)
            };
            // Within one choice, options exclude one another anyway.
            let sets = groups().filter(|_| groups().nth(1).is_some()).map(&mut set).collect();
            this.items.push((item, sets));
            if this.price > MOST_SUBSET_WORK {
                return Self::default();
            }
        }
        this
    }
}

impl Encoding {
    /// States items by their subsets, and marks them.
    pub(super) fn add_subsets(&mut self, matrix: &Matrix, all: Subsets, is_stated: &mut [bool]) {
        let options = |item| matrix.holders(matrix.entries(item)[0]);
        let choice = |&item| Choice { item, options: options(item), subsets: IndexMap::default() };
        let mut choices: Vec<_> = all.choices.iter().map(choice).collect();
        for (item, sets) in all.items {
            let subsets = sets.into_iter().map(|(at, set)| self.subset(&mut choices[at], set));
            let (literals, definitions): (Vec<_>, Vec<_>) = subsets.unzip();
            if let Some(log) = &self.log {
                log.total(definitions.into_iter().chain([log.row(item, false)]));
            }
            self.at_most(1, literals);
            is_stated[item.index()] = true;
        }
        for choice in &choices {
            let mut by_size: Vec<_> =
                choice.subsets.iter().map(|(set, it)| (set, size(set), it.0)).collect();
            by_size.sort_by_key(|it| Reverse(it.1));
            for (place, &(set, _, literal)) in by_size.iter().enumerate() {
                let parts = choice.parts(set, by_size[place + 1..].iter().copied());
                for &part in &parts {
                    // A proof's definitions already relate each subset to the options.
                    match part.variable() < matrix.option_count() {
                        true => self.clauses.push([!part, literal]),
                        false => self.derive([!part, literal]),
                    }
                }
                self.derive(parts.into_iter().chain([!literal]));
            }
            self.work += (by_size.len() * (2 * by_size.len() + 2 * choice.options.len())) as Work;
        }
    }

    /// The literal for a set, and the step of the proof by which it implies one of its options.
    fn subset(&mut self, choice: &mut Choice<'_>, set: Set) -> (Literal, Option<Id>) {
        if let (1, Some(option)) = (size(&set), choice.members(&set).next()) {
            return (option, None);
        } else if let Some(&known) = choice.subsets.get(&set) {
            return known;
        }
        let literal = self.define(&Vec::from_iter(choice.members(&set)));
        let complement = choice.complement(&set);
        let [own, other] = [(literal, &set), (!literal, &complement)].map(|(literal, set)| {
            let one_of = choice.members(set).chain([!literal]);
            (literal, self.log.as_ref().map(|log| log.clause(one_of)))
        });
        if let Some(log) = &self.log {
            // With this, propagation rules out the other options once the variable is true.
            log.total([own.1, log.row(choice.item, false)]);
        }
        choice.subsets.extend([(set, own), (complement, other)]);
        own
    }
}
