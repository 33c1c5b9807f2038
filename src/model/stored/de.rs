//! Streams the stored form into a [`Builder`]. Fields may come in any order.

use super::VERSION;
use super::option::{OptionList, Pending};
use super::visit::{Any, Elements, List, Seen, Whole};
use crate::model::{Builder, Multiplicity, Problem, Slot};
use indexmap::IndexMap;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;

/// The first three are required.
pub(crate) const FIELDS: &[&str] = &["version", "primary", "options", "secondary", "bounds"];

/// Makes every check of [`Builder::build`], and refuses unknown fields and other versions.
impl<'de, I, C> Deserialize<'de> for Problem<I, C>
where
    I: Deserialize<'de> + Eq + Hash + Debug,
    C: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read(Typed::<I, C>(PhantomData), input)?.build().map_err(Error::custom)
    }
}

/// How items and choices are read.
pub(crate) trait Dialect<'de> {
    type Item: Eq + Hash + Debug;
    type Choice;

    /// `None` if the builder refuses the item.
    fn item<D: Deserializer<'de>>(
        input: D,
        builder: &mut Builder<Self::Item, Self::Choice>,
    ) -> Result<Option<Slot>, D::Error>;

    /// An option without a choice passes the unit value.
    fn choice<D: Deserializer<'de>>(
        &mut self,
        input: D,
        position: usize,
    ) -> Result<Self::Choice, D::Error>;

    fn cost<D: Deserializer<'de>>(
        &mut self,
        input: D,
        _builder: &mut Builder<Self::Item, Self::Choice>,
    ) -> Result<i64, D::Error> {
        // A cost that went missing must not pass for a free option.
        let missing = || Error::custom("the cost is null; write 0, or leave it out");
        Whole::deserialize(input)?.0.ok_or_else(missing)
    }
}

struct Typed<I, C>(PhantomData<(I, C)>);

impl<'de, I, C> Dialect<'de> for Typed<I, C>
where
    I: Deserialize<'de> + Eq + Hash + Debug,
    C: Deserialize<'de>,
{
    type Item = I;
    type Choice = C;

    fn item<D: Deserializer<'de>>(
        input: D,
        builder: &mut Builder<I, C>,
    ) -> Result<Option<Slot>, D::Error> {
        Ok(builder.slot_for(I::deserialize(input)?))
    }

    fn choice<D: Deserializer<'de>>(&mut self, input: D, _: usize) -> Result<C, D::Error> {
        C::deserialize(input)
    }
}

pub(crate) fn read<'de, T: Dialect<'de>, D: Deserializer<'de>>(
    dialect: T,
    input: D,
) -> Result<Builder<T::Item, T::Choice>, D::Error> {
    input.deserialize_map(Reader {
        dialect,
        builder: Builder::new(),
        bounds: IndexMap::new(),
        pending: Pending::default(),
    })
}

pub(super) struct Reader<'de, T: Dialect<'de>> {
    pub dialect: T,
    pub builder: Builder<T::Item, T::Choice>,
    pub pending: Pending,
    /// Applied last, since the items may be declared later.
    bounds: IndexMap<Slot, Multiplicity>,
}

impl<'de, T: Dialect<'de>> Reader<'de, T> {
    /// Gives up at the builder's first mistake, so that an endless input ends.
    pub fn check<E: Error>(&self) -> Result<(), E> {
        self.builder.error().map_or(Ok(()), |error| Err(E::custom(error)))
    }

    pub fn complain<E: Error>(&self, slot: Slot, complaint: &str) -> E {
        E::custom(format_args!("item {:?} {complaint}", self.builder.item_in(slot)))
    }

    fn apply_bounds<E: Error>(&mut self) -> Result<(), E> {
        if !self.bounds.is_empty() {
            for (slot, times) in self.builder.multiplicities_mut() {
                *times = self.bounds.swap_remove(&slot).unwrap_or(*times);
            }
        }
        match self.bounds.first() {
            Some((&slot, _)) => Err(self.complain(slot, "has bounds, but is not a primary item")),
            None => Ok(()),
        }
    }
}

impl<'de, T: Dialect<'de>> Visitor<'de> for Reader<'de, T> {
    type Value = Builder<T::Item, T::Choice>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a problem: an object with `version`, `primary` and `options`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut seen = Seen::default();
        while let Some(field) = seen.next_field(&mut map, FIELDS)? {
            match field {
                "version" => check_version(map.next_value::<Whole<_>>()?.0.unwrap_or(0))?,
                "options" => map.next_value_seed(Any(List(OptionList(&mut self))))?,
                "bounds" => map.next_value_seed(Any(List(BoundsList(&mut self))))?,
                _ => {
                    let times = (field == "primary").then_some(Multiplicity::ONCE);
                    map.next_value_seed(Any(List(Declarations(&mut self, times))))?;
                }
            }
        }
        seen.require(FIELDS, 3)?;
        self.apply_bounds()?;
        Ok(self.builder)
    }
}

fn check_version<E: Error>(version: u64) -> Result<(), E> {
    match version {
        1..=VERSION => Ok(()),
        0 => Err(E::custom("there is no version 0 of the format; the first is version 1")),
        _ => Err(E::custom(format_args!(
            "the problem is stored in version {version} of the format, which needs a newer \
             excover; this one reads up to version {VERSION}"
        ))),
    }
}

/// Reads one item.
pub(super) struct Item<'r, 'de, T: Dialect<'de>>(pub &'r mut Reader<'de, T>);

impl<'de, T: Dialect<'de>> DeserializeSeed<'de> for Item<'_, 'de, T> {
    type Value = Slot;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Slot, D::Error> {
        let slot = T::item(input, &mut self.0.builder)?;
        self.0.check()?;
        slot.ok_or_else(|| Error::custom("the item was refused"))
    }
}

struct Declarations<'r, 'de, T: Dialect<'de>>(&'r mut Reader<'de, T>, Option<Multiplicity>);

impl<'de, T: Dialect<'de>> Elements<'de> for Declarations<'_, 'de, T> {
    const EXPECTED: &'static str = "a list of items";

    fn next<A: SeqAccess<'de>>(&mut self, list: &mut A) -> Result<bool, A::Error> {
        let Some(slot) = list.next_element_seed(Item(self.0))? else { return Ok(false) };
        self.0.builder.declare(slot, self.1);
        self.0.check().map(|()| true)
    }
}

struct BoundsList<'r, 'de, T: Dialect<'de>>(&'r mut Reader<'de, T>);

impl<'de, T: Dialect<'de>> Elements<'de> for BoundsList<'_, 'de, T> {
    const EXPECTED: &'static str = "a list of bounds";

    fn next<A: SeqAccess<'de>>(&mut self, list: &mut A) -> Result<bool, A::Error> {
        Ok(list.next_element_seed(Any(Bounds(self.0)))?.is_some())
    }
}

struct Bounds<'r, 'de, T: Dialect<'de>>(&'r mut Reader<'de, T>);

impl<'de, T: Dialect<'de>> Visitor<'de> for Bounds<'_, 'de, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bounds: an object with `item`, `min` and `max`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (mut item, mut min, mut max) = (None, 0, None);
        let mut seen = Seen::default();
        while let Some(field) = seen.next_field(&mut map, &["item", "min", "max"])? {
            match field {
                "item" => item = Some(map.next_value_seed(Item(self.0))?),
                "min" => min = map.next_value::<Whole<_>>()?.0.unwrap_or(0),
                _ => max = map.next_value::<Whole<_>>()?.0,
            }
        }
        let slot = item.ok_or_else(|| Error::missing_field("item"))?;
        match self.0.bounds.insert(slot, (min..=max.unwrap_or(usize::MAX)).into()) {
            Some(_) => Err(self.0.complain(slot, "has bounds twice")),
            None => Ok(()),
        }
    }
}
