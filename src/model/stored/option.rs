//! Reads stored options: a list of items, or an object with items and what else it has.

use super::de::{Dialect, Reader};
use super::part::{Item, Next, Part};
use super::visit::{Name, Seen, Whole};
use crate::model::{Slot, Use, limits};
use serde::de::value::UnitDeserializer;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess};
use std::mem::take;

/// The option being read. Its lists are reused for the next one.
#[derive(Default)]
pub(super) struct Pending {
    pub cost: i64,
    items: Vec<Use>,
    /// The items with a colour or a weight, each with whether `items` lists it too.
    marks: Vec<(Use, bool)>,
    is_helper: bool,
}

/// What an option may say of an item beside listing it.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Color,
    Weight,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Color => "colour",
            Self::Weight => "weight",
        }
    }
}

fn push<T, E: Error>(list: &mut Vec<T>, value: T) -> Result<(), E> {
    if list.len() == limits::ITEMS {
        let limit = limits::ITEMS;
        return Err(E::custom(format_args!("an option has more than the limit of {limit} items")));
    }
    list.push(value);
    Ok(())
}

impl<'de, T: Dialect<'de>> Reader<'de, T> {
    pub fn read_option<A: MapAccess<'de>>(&mut self, mut map: A) -> Result<(), A::Error> {
        const FIELDS: &[&str] = &["items", "colors", "weights", "helper", "cost", "choice"];
        let mut seen = Seen::default();
        while let Some(field) = seen.next_field(&mut map, FIELDS)? {
            match field {
                "items" => map.next_value_seed(Next(self, Part::Items))?,
                "colors" => map.next_value_seed(Next(self, Part::Marks(Kind::Color)))?,
                "weights" => map.next_value_seed(Next(self, Part::Marks(Kind::Weight)))?,
                "helper" => self.pending.is_helper = map.next_value()?,
                "cost" => map.next_value_seed(Next(self, Part::Cost))?,
                _ => map.next_value_seed(Next(self, Part::Choice))?,
            }
        }
        seen.require(FIELDS, 1)?;
        self.finish_option()
    }

    pub fn read_item<D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        let slot = Item(self).deserialize(input)?;
        push(&mut self.pending.items, (slot, None, 1))
    }

    pub fn read_mark<D: Deserializer<'de>>(
        &mut self,
        input: D,
        kind: Kind,
        slot: Slot,
    ) -> Result<(), D::Error> {
        let marked = match kind {
            Kind::Color => {
                let color = Name(|name: &str| self.builder.color_named(name));
                (slot, Some(color.deserialize(input)?), 1)
            }
            Kind::Weight => {
                let null = || self.complain(slot, "has the weight null; a weight is at least 1");
                (slot, None, Whole::deserialize(input)?.0.ok_or_else(null)?)
            }
        };
        push(&mut self.pending.marks, (marked, false))
    }

    pub fn finish_option<E: Error>(&mut self) -> Result<(), E> {
        self.merge_marks()?;
        let unit = || self.dialect.choice(UnitDeserializer::<E>::new());
        let choice = self.choice.take().map_or_else(unit, Ok);
        let choice = choice.map_err(|_| E::missing_field("choice"))?;
        let Pending { cost, items, is_helper, .. } = &mut self.pending;
        self.builder.add(choice, items, take(cost), take(is_helper));
        self.check()
    }

    /// An item with a colour or a weight keeps its place if `items` lists it, or else comes last.
    fn merge_marks<E: Error>(&mut self) -> Result<(), E> {
        let Pending { items, marks, .. } = &mut self.pending;
        let slot_of = |&((slot, ..), _): &(Use, bool)| slot;
        marks.sort_unstable_by_key(slot_of);
        if let Some(pair) = marks.windows(2).find(|pair| slot_of(&pair[0]) == slot_of(&pair[1])) {
            let ((slot, first, _), (_, second, _)) = (pair[0].0, pair[1].0);
            let complaint = match (first, second) {
                (Some(_), Some(_)) => "is given a colour twice in one option",
                (None, None) => "is given a weight twice in one option",
                _ => "is given both a colour and a weight",
            };
            return Err(self.complain(slot, complaint));
        }
        for item in items.iter_mut() {
            if let Ok(at) = marks.binary_search_by_key(&item.0, slot_of) {
                (*item, marks[at].1) = (marks[at].0, true);
            }
        }
        items.extend(marks.drain(..).filter(|&(_, listed)| !listed).map(|(marked, _)| marked));
        Ok(())
    }
}
