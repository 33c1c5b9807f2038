//! The builder's door for readers, which look each name up once and then work with numbers.

use super::{Builder, COLORED, NewOption};
use crate::model::{BuildError, Color, Entry, Multiplicity, OptionId, limits};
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

impl<I: Eq + Hash + Debug, C> Builder<I, C> {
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
            let item = self.name(slot.0);
            self.error.get_or_insert(BuildError::DuplicateItem { item });
        } else if let Some(times) = times {
            self.primary.push(slot.0);
            self.multiplicities.push(times);
        } else {
            self.secondary.push(slot.0);
        }
    }

    pub(crate) fn declared_items(&self) -> impl Iterator<Item = &I> {
        self.primary.iter().chain(&self.secondary).map(|&slot| &self.items[slot as usize])
    }

    /// The first use of an item that is not declared.
    pub(crate) fn first_undeclared(&self) -> Option<(OptionId, &I)> {
        if self.primary.len() + self.secondary.len() == self.items.len() {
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
