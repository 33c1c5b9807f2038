//! Reads stored options: a list of items, or an object with items and what else it has.

use super::de::{Dialect, Item, Reader};
use super::visit::{Any, Elements, List, Name, Seen, Whole};
use crate::model::{Color, Slot, limits};
use serde::de::value::UnitDeserializer;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// The option being read. Its lists are reused for the next one.
#[derive(Default)]
pub(super) struct Pending {
    position: usize,
    items: Vec<(Slot, Option<Color>, u64)>,
    /// Each with whether `items` lists it too.
    marks: Vec<(Slot, Mark, bool)>,
    is_helper: bool,
}

/// What an option says of an item beside listing it.
#[derive(Clone, Copy)]
enum Mark {
    Color(Color),
    Weight(u64),
}

fn push<T, E: Error>(list: &mut Vec<T>, value: T) -> Result<(), E> {
    if list.len() == limits::ITEMS {
        let limit = limits::ITEMS;
        return Err(E::custom(format_args!("an option has more than the limit of {limit} items")));
    }
    list.push(value);
    Ok(())
}

pub(super) struct OptionList<'r, 'de, T: Dialect<'de>>(pub &'r mut Reader<'de, T>);

impl<'de, T: Dialect<'de>> Elements<'de> for OptionList<'_, 'de, T> {
    const EXPECTED: &'static str = "a list of options";

    fn next<A: SeqAccess<'de>>(&mut self, list: &mut A) -> Result<bool, A::Error> {
        Ok(list.next_element_seed(Any(OneOption(self.0)))?.is_some())
    }
}

struct OneOption<'r, 'de, T: Dialect<'de>>(&'r mut Reader<'de, T>);

impl<'de, T: Dialect<'de>> OneOption<'_, 'de, T> {
    fn finish<E: Error>(mut self, choice: Option<T::Choice>, cost: i64) -> Result<(), E> {
        self.merge_marks()?;
        let Reader { dialect, builder, pending, .. } = self.0;
        let choice = match choice {
            Some(choice) => choice,
            None => dialect
                .choice(UnitDeserializer::<E>::new(), pending.position)
                .map_err(|_| E::missing_field("choice"))?,
        };
        let mut option = builder.option(choice, []);
        for (slot, color, weight) in pending.items.drain(..) {
            option.entry(slot, color);
            option.weigh(weight);
        }
        if std::mem::take(&mut pending.is_helper) {
            option.helper();
        }
        option.cost(cost);
        pending.position += 1;
        self.0.check()
    }

    /// An item with a colour or a weight keeps its place if `items` lists it, or else comes last.
    fn merge_marks<E: Error>(&mut self) -> Result<(), E> {
        let Pending { items, marks, .. } = &mut self.0.pending;
        marks.sort_unstable_by_key(|&(slot, ..)| slot);
        if let Some(pair) = marks.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let complaint = match (pair[0].1, pair[1].1) {
                (Mark::Color(_), Mark::Color(_)) => "is given a colour twice in one option",
                (Mark::Weight(_), Mark::Weight(_)) => "is given a weight twice in one option",
                _ => "is given both a colour and a weight",
            };
            let slot = pair[0].0;
            return Err(self.0.complain(slot, complaint));
        }
        let marked = |slot, mark| match mark {
            Mark::Color(color) => (slot, Some(color), 1),
            Mark::Weight(weight) => (slot, None, weight),
        };
        for item in items.iter_mut() {
            if let Ok(at) = marks.binary_search_by_key(&item.0, |&(slot, ..)| slot) {
                *item = marked(item.0, marks[at].1);
                marks[at].2 = true;
            }
        }
        let unlisted = marks.drain(..).filter(|&(.., listed)| !listed);
        items.extend(unlisted.map(|(slot, mark, _)| marked(slot, mark)));
        Ok(())
    }
}

impl<'de, T: Dialect<'de>> Visitor<'de> for OneOption<'_, 'de, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an option: a list of items, or an object with `items`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        List(Items(self.0)).visit_seq(list)?;
        self.finish(None, 0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        const FIELDS: &[&str] = &["items", "colors", "weights", "helper", "cost", "choice"];
        let (mut choice, mut cost) = (None, 0);
        let mut seen = Seen::default();
        while let Some(field) = seen.next_field(&mut map, FIELDS)? {
            match field {
                "items" => map.next_value_seed(Any(List(Items(self.0))))?,
                "colors" => map.next_value_seed(Any(Marks(self.0, Kind::Color)))?,
                "weights" => map.next_value_seed(Any(Marks(self.0, Kind::Weight)))?,
                "helper" => self.0.pending.is_helper = map.next_value()?,
                "cost" => cost = map.next_value_seed(Cost(self.0))?,
                _ => {
                    let seed = Choice(&mut self.0.dialect, self.0.pending.position);
                    choice = Some(map.next_value_seed(seed)?);
                }
            }
        }
        seen.require(FIELDS, 1)?;
        self.finish(choice, cost)
    }
}

struct Cost<'r, 'de, T: Dialect<'de>>(&'r mut Reader<'de, T>);

impl<'de, T: Dialect<'de>> DeserializeSeed<'de> for Cost<'_, 'de, T> {
    type Value = i64;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<i64, D::Error> {
        self.0.dialect.cost(input, &mut self.0.builder)
    }
}

struct Choice<'d, T>(&'d mut T, usize);

impl<'de, T: Dialect<'de>> DeserializeSeed<'de> for Choice<'_, T> {
    type Value = T::Choice;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<T::Choice, D::Error> {
        self.0.choice(input, self.1)
    }
}

struct Items<'r, 'de, T: Dialect<'de>>(&'r mut Reader<'de, T>);

impl<'de, T: Dialect<'de>> Elements<'de> for Items<'_, 'de, T> {
    const EXPECTED: &'static str = "a list of items";

    fn next<A: SeqAccess<'de>>(&mut self, list: &mut A) -> Result<bool, A::Error> {
        let Some(slot) = list.next_element_seed(Item(self.0))? else { return Ok(false) };
        push(&mut self.0.pending.items, (slot, None, 1)).map(|()| true)
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Color,
    Weight,
}

/// `[["x", "red"]]`, which suits items of any type, or `{"x": "red"}`; and likewise for weights.
struct Marks<'r, 'de, T: Dialect<'de>>(&'r mut Reader<'de, T>, Kind);

impl<'de, T: Dialect<'de>> Visitor<'de> for Marks<'_, 'de, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.1 {
            Kind::Color => "colours",
            Kind::Weight => "weights",
        };
        write!(f, "{what}: an object from items to {what}, or a list of such pairs")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(Any(Pair(self.0, self.1)))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(slot) = map.next_key_seed(Item(self.0))? {
            map.next_value_seed(MarkOf(self.0, self.1, slot))?;
        }
        Ok(())
    }
}

struct Pair<'r, 'de, T: Dialect<'de>>(&'r mut Reader<'de, T>, Kind);

impl<'de, T: Dialect<'de>> Visitor<'de> for Pair<'_, 'de, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.1 {
            Kind::Color => "a pair of an item and its colour",
            Kind::Weight => "a pair of an item and its weight",
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<(), A::Error> {
        let slot = pair.next_element_seed(Item(self.0))?;
        let slot = slot.ok_or_else(|| Error::invalid_length(0, &self))?;
        let read = pair.next_element_seed(MarkOf(self.0, self.1, slot))?;
        read.ok_or_else(|| Error::invalid_length(1, &self))
    }
}

/// Reads the colour or the weight of an item.
struct MarkOf<'r, 'de, T: Dialect<'de>>(&'r mut Reader<'de, T>, Kind, Slot);

impl<'de, T: Dialect<'de>> DeserializeSeed<'de> for MarkOf<'_, 'de, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let Self(reader, kind, slot) = self;
        let mark = match kind {
            Kind::Color => {
                let color = Name(|name: &str| reader.builder.color_named(name));
                Mark::Color(Any(color).deserialize(input)?)
            }
            Kind::Weight => {
                let null = || reader.complain(slot, "has the weight null; a weight is at least 1");
                Mark::Weight(Whole::deserialize(input)?.0.ok_or_else(null)?)
            }
        };
        push(&mut reader.pending.marks, (slot, mark, false))
    }
}
