//! The builder's door for readers, which look each name up once and then work with numbers.

use super::{Builder, COLORED, NewOption};
use crate::model::{BuildError, Color, Entry, ItemId, Multiplicity, OptionId, Problem, limits};
use std::fmt::Debug;
use std::hash::Hash;

/// An item that a builder has seen, declared or not, numbered in order of first mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub u32);

impl Slot {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An item of an option, with its colour and its weight.
pub(crate) type Use = (Slot, Option<Color>, u64);

impl<I: Eq + Hash + Debug, C> Builder<I, C> {
    /// Adds an option, and empties `uses` for the next one.
    pub(crate) fn add(
        &mut self,
        choice: C,
        uses: &mut Vec<Use>,
        cost: i64,
        helps: bool,
    ) -> OptionId {
        let mut option = self.option(choice, []);
        for (slot, color, weight) in uses.drain(..) {
            option.entry(slot, color);
            option.weigh(weight);
        }
        if helps {
            option.helper();
        }
        option.cost(cost).id()
    }

    /// `None` once the builder has an [`error`](Self::error).
    pub(crate) fn slot_for(&mut self, item: I) -> Option<Slot> {
        self.intern(item).map(Slot)
    }

    pub(crate) fn item_in(&self, slot: Slot) -> &I {
        &self.items[slot.index()]
    }

    /// Declares a primary item, or without `times` a secondary one.
    pub(crate) fn declare(&mut self, slot: Slot, times: Option<Multiplicity>) {
        self.declared.resize(self.items.len(), false);
        if std::mem::replace(&mut self.declared[slot.index()], true) {
            self.fail(BuildError::DuplicateItem { item: self.name(slot.0) });
        } else if let Some(times) = times {
            self.primary.push(slot.0);
            self.multiplicities.push(times);
        } else {
            self.secondary.push(slot.0);
        }
    }

    pub(crate) fn declared_count(&self) -> usize {
        self.primary.len() + self.secondary.len()
    }

    pub(crate) fn declared_items(&self) -> impl Iterator<Item = &I> {
        self.primary.iter().chain(&self.secondary).map(|&slot| &self.items[slot as usize])
    }

    /// The first use of an item that is not declared.
    pub(crate) fn first_undeclared(&self) -> Option<(OptionId, &I)> {
        if self.declared_count() == self.items.len() {
            return None;
        }
        self.rows.iter().enumerate().find_map(|(index, row)| {
            let mut slots = row.iter().map(|&entry| self.slot(entry) as usize);
            let slot = slots.find(|&slot| self.declared.get(slot) != Some(&true))?;
            Some((OptionId::new(index), &self.items[slot]))
        })
    }

    /// Each primary item with its multiplicity, to be changed.
    pub(crate) fn multiplicities_mut(&mut self) -> impl Iterator<Item = (Slot, &mut Multiplicity)> {
        self.primary.iter().map(|&slot| Slot(slot)).zip(&mut self.multiplicities)
    }

    /// The costs so far, to be changed. Trailing options that cost nothing are left out.
    pub(crate) fn costs_mut(&mut self) -> &mut [i64] {
        &mut self.costs
    }

    /// The colour means nothing once the builder has an [`error`](Self::error).
    pub(crate) fn color_named(&mut self, name: &str) -> Color {
        let index = match self.colors.get_index_of(name) {
            Some(index) => index,
            None if self.admit(self.colors.len(), limits::COLORED_ITEMS, "colours")
                && self.admit_name(name) =>
            {
                self.colors.insert_full(name.to_owned()).0
            }
            None => 0,
        };
        Color(index as u32)
    }

    fn admit_name(&mut self, name: &str) -> bool {
        self.name_bytes += name.len();
        self.admit(self.name_bytes.saturating_sub(1), limits::NAME_BYTES, "bytes of names")
    }
}

impl<I: Clone + Eq + Hash + Debug> Builder<I, OptionId> {
    /// Copies some items of a problem, under new bounds, and what some options have of them. The
    /// choice of each option is its id there.
    pub(crate) fn copy<C>(
        &mut self,
        problem: &Problem<I, C>,
        items: impl Iterator<Item = (ItemId, Option<Multiplicity>)>,
        options: impl Iterator<Item = OptionId>,
    ) {
        let matrix = problem.matrix();
        let (mut slots, mut uses) = (vec![None; matrix.item_count()], Vec::new());
        for (id, times) in items {
            let slot = self.slot_for(problem.name(id).clone());
            slots[id.index()] = slot.inspect(|&slot| self.declare(slot, times));
        }
        for id in options {
            uses.extend(matrix.weighted_row(id).filter_map(|(entry, weight)| {
                let slot = slots[matrix.item(entry).index()]?;
                let color = matrix.color(entry).map(|it| self.color_named(problem.color_name(it)));
                Some((slot, color, weight))
            }));
            self.add(id, &mut uses, matrix.cost(id), matrix.is_helper(id));
        }
    }
}

impl<C> Builder<String, C> {
    #[inline]
    pub(crate) fn known_slot(&self, name: &str) -> Option<Slot> {
        self.items.get_index_of(name).map(|slot| Slot(slot as u32))
    }

    /// Like [`Self::slot_for`], but copies the name only if it is new.
    pub(crate) fn slot_named(&mut self, name: &str) -> Option<Slot> {
        match self.known_slot(name) {
            None if self.admit_name(name) => self.slot_for(name.to_owned()),
            known => known,
        }
    }
}

impl<I: Eq + Hash + Debug, C> NewOption<'_, I, C> {
    /// Gives a weight to the entry that was just added.
    #[inline]
    pub(crate) fn weigh(&mut self, weight: u64) {
        let builder = &mut *self.builder;
        if weight != 1 && builder.error.is_none() {
            builder.weights.resize(builder.rows.values().len() - 1, 1);
            builder.weights.push(weight);
        }
    }

    #[inline]
    pub(crate) fn entry(&mut self, slot: Slot, color: Option<Color>) {
        let builder = &mut *self.builder;
        match color {
            None => builder.append(Entry(slot.0)),
            Some(_) if builder.error.is_some() => {}
            Some(color) => {
                let (pair, _) = builder.colored.insert_full((slot.0, color));
                if builder.admit(pair, limits::COLORED_ITEMS, "pairs of an item and a colour") {
                    builder.append(Entry(COLORED | pair as u32));
                }
            }
        }
    }
}
