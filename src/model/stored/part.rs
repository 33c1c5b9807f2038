//! The grammar of the stored form: what each part is made of, and who reads it.

use super::de::{Dialect, Reader};
use super::option::Kind;
use crate::model::{Multiplicity, Slot};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use std::fmt;

#[derive(Clone, Copy)]
pub(super) enum Part {
    Problem,
    /// With whether the items are primary.
    Declarations(bool),
    Declaration(bool),
    BoundsList,
    Bounds,
    Options,
    Option,
    Items,
    Item,
    /// `[["x", "red"]]`, which suits items of any type, or `{"x": "red"}`; and likewise for weights.
    Marks(Kind),
    Pair(Kind),
    Mark(Kind, Slot),
    Cost,
    Choice,
}

impl Part {
    /// What it is a list of, if it is one.
    fn element(self) -> Option<Self> {
        match self {
            Self::Declarations(is_primary) => Some(Self::Declaration(is_primary)),
            Self::BoundsList => Some(Self::Bounds),
            Self::Options => Some(Self::Option),
            Self::Items => Some(Self::Item),
            Self::Marks(kind) => Some(Self::Pair(kind)),
            _ => None,
        }
    }
}

/// Streams the next value, which is this part, into the reader.
pub(super) struct Next<'r, 'de, T: Dialect<'de>>(pub &'r mut Reader<'de, T>, pub Part);

impl<'de, T: Dialect<'de>> DeserializeSeed<'de> for Next<'_, 'de, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let Self(reader, part) = self;
        match part {
            Part::Declaration(is_primary) => {
                let slot = Item(reader).deserialize(input)?;
                reader.builder.declare(slot, is_primary.then_some(Multiplicity::ONCE));
                reader.check()?;
            }
            Part::Item => reader.read_item(input)?,
            Part::Mark(kind, slot) => reader.read_mark(input, kind, slot)?,
            Part::Cost => reader.pending.cost = reader.dialect.cost(input, &mut reader.builder)?,
            Part::Choice => reader.choice = Some(reader.dialect.choice(input)?),
            _ => input.deserialize_any(Self(reader, part))?,
        }
        Ok(())
    }
}

impl<'de, T: Dialect<'de>> Visitor<'de> for Next<'_, 'de, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            Part::Problem => {
                f.write_str("a problem: an object with `version`, `primary` and `options`")
            }
            Part::BoundsList => f.write_str("a list of bounds"),
            Part::Bounds => f.write_str("bounds: an object with `item`, `min` and `max`"),
            Part::Options => f.write_str("a list of options"),
            Part::Option => f.write_str("an option: a list of items, or an object with `items`"),
            Part::Marks(kind) => {
                write!(
                    f,
                    "{0}s: an object from items to {0}s, or a list of such pairs",
                    kind.name()
                )
            }
            Part::Pair(kind) => write!(f, "a pair of an item and its {}", kind.name()),
            _ => f.write_str("a list of items"),
        }
    }

    /// Some programs write an empty list as `null`.
    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.1.element().map(drop).ok_or_else(|| E::invalid_type(Unexpected::Unit, &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        match (self.1, self.1.element()) {
            (_, Some(element)) => {
                while list.next_element_seed(Next(self.0, element))?.is_some() {}
                Ok(())
            }
            (Part::Option, _) => {
                Next(self.0, Part::Items).visit_seq(list)?;
                self.0.finish_option()
            }
            (Part::Pair(kind), _) => {
                let slot = list.next_element_seed(Item(self.0))?;
                let slot = slot.ok_or_else(|| Error::invalid_length(0, &self))?;
                let read = list.next_element_seed(Next(self.0, Part::Mark(kind, slot)))?;
                read.ok_or_else(|| Error::invalid_length(1, &self))
            }
            _ => Err(Error::invalid_type(Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        match self.1 {
            Part::Problem => self.0.read_problem(map),
            Part::Bounds => self.0.read_bounds(map),
            Part::Option => self.0.read_option(map),
            Part::Marks(kind) => {
                while let Some(slot) = map.next_key_seed(Item(self.0))? {
                    map.next_value_seed(Next(self.0, Part::Mark(kind, slot)))?;
                }
                Ok(())
            }
            _ => Err(Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

/// Reads the name of an item.
pub(super) struct Item<'r, 'de, T: Dialect<'de>>(pub &'r mut Reader<'de, T>);

impl<'de, T: Dialect<'de>> DeserializeSeed<'de> for Item<'_, 'de, T> {
    type Value = Slot;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Slot, D::Error> {
        let slot = T::item(input, &mut self.0.builder)?;
        self.0.check()?;
        slot.ok_or_else(|| Error::custom("the item was refused"))
    }
}
