//! Streams the stored form into a [`Builder`]. Fields may come in any order.

use super::VERSION;
use super::option::Pending;
use super::part::{Item, Next, Part};
use super::visit::{Seen, Whole};
use crate::model::{Builder, Multiplicity, Problem, Slot};
use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, Error, MapAccess};
use std::fmt::Debug;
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

    /// It is called once for each option. One without a choice passes the unit value.
    fn choice<D: Deserializer<'de>>(&mut self, input: D) -> Result<Self::Choice, D::Error>;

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

    fn choice<D: Deserializer<'de>>(&mut self, input: D) -> Result<C, D::Error> {
        C::deserialize(input)
    }
}

pub(crate) fn read<'de, T: Dialect<'de>, D: Deserializer<'de>>(
    dialect: T,
    input: D,
) -> Result<Builder<T::Item, T::Choice>, D::Error> {
    let (builder, bounds, pending) = Default::default();
    let mut reader = Reader { dialect, builder, pending, choice: None, bounds };
    input.deserialize_map(Next(&mut reader, Part::Problem))?;
    Ok(reader.builder)
}

pub(super) struct Reader<'de, T: Dialect<'de>> {
    pub dialect: T,
    pub builder: Builder<T::Item, T::Choice>,
    pub pending: Pending,
    /// The choice of the pending option.
    pub choice: Option<T::Choice>,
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

    pub fn read_problem<A: MapAccess<'de>>(&mut self, mut map: A) -> Result<(), A::Error> {
        let mut seen = Seen::default();
        while let Some(field) = seen.next_field(&mut map, FIELDS)? {
            match field {
                "version" => check_version(map.next_value::<Whole<_>>()?.0.unwrap_or(0))?,
                "options" => map.next_value_seed(Next(self, Part::Options))?,
                "bounds" => map.next_value_seed(Next(self, Part::BoundsList))?,
                _ => map.next_value_seed(Next(self, Part::Declarations(field == "primary")))?,
            }
        }
        seen.require(FIELDS, 3)?;
        for (slot, times) in self.builder.multiplicities_mut() {
            *times = self.bounds.swap_remove(&slot).unwrap_or(*times);
        }
        match self.bounds.first() {
            Some((&slot, _)) => Err(self.complain(slot, "has bounds, but is not a primary item")),
            None => Ok(()),
        }
    }

    pub fn read_bounds<A: MapAccess<'de>>(&mut self, mut map: A) -> Result<(), A::Error> {
        let (mut item, mut min, mut max) = (None, 0, None);
        let mut seen = Seen::default();
        while let Some(field) = seen.next_field(&mut map, &["item", "min", "max"])? {
            match field {
                "item" => item = Some(map.next_value_seed(Item(self))?),
                "min" => min = map.next_value::<Whole<_>>()?.0.unwrap_or(0),
                _ => max = map.next_value::<Whole<_>>()?.0,
            }
        }
        let slot = item.ok_or_else(|| Error::missing_field("item"))?;
        match self.bounds.insert(slot, (min..=max.unwrap_or(usize::MAX)).into()) {
            Some(_) => Err(self.complain(slot, "has bounds twice")),
            None => Ok(()),
        }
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
