//! Reads the single values of the stored form: names, whole numbers and the keys of fields.

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use std::fmt;

/// Hands a string, or a whole number as a string, to a function without copying it.
pub(crate) struct Name<F>(pub F);

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for Name<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<T, D::Error> {
        input.deserialize_any(self)
    }
}

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for Name<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name: a string or a whole number")
    }

    fn visit_str<E>(self, name: &str) -> Result<T, E> {
        Ok(self.0(name))
    }

    fn visit_u64<E>(self, number: u64) -> Result<T, E> {
        Ok(self.0(&number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<T, E> {
        Ok(self.0(&number.to_string()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        match exact(number) {
            Some(number) => self.visit_i64(number),
            None => Err(E::invalid_type(de::Unexpected::Float(number), &self)),
        }
    }
}

/// The whole number that a float stands for, unless it is large enough to have been rounded.
pub(crate) fn exact(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64)
        .then_some(number as i64)
}

/// A whole number, which may be written `7.0`, or `null`.
pub(super) struct Whole<T>(pub Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self(None)).map(Self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Whole<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_none<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Option<T>, E> {
        T::deserialize(number.into_deserializer()).map(Some)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Option<T>, E> {
        T::deserialize(number.into_deserializer()).map(Some)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Option<T>, E> {
        match exact(number) {
            Some(number) => self.visit_i64(number),
            None => T::deserialize(number.into_deserializer()).map(Some),
        }
    }
}

/// The fields of an object that have been read.
#[derive(Default)]
pub(super) struct Seen(u8);

impl Seen {
    /// The next key, which must be one of `fields` and not a repeat.
    pub fn next_field<'de, A: de::MapAccess<'de>>(
        &mut self,
        map: &mut A,
        fields: &'static [&'static str],
    ) -> Result<Option<&'static str>, A::Error> {
        let find = |key: &str| match fields.iter().position(|&field| field == key) {
            None => Err(de::Error::unknown_field(key, fields)),
            Some(at) if self.0 & 1 << at != 0 => Err(de::Error::duplicate_field(fields[at])),
            Some(at) => {
                self.0 |= 1 << at;
                Ok(fields[at])
            }
        };
        map.next_key_seed(Name(find))?.transpose()
    }

    /// Fails unless the first `count` of `fields` have been read.
    pub fn require<E: de::Error>(&self, fields: &[&'static str], count: usize) -> Result<(), E> {
        match self.0.trailing_ones() as usize {
            missing if missing < count => Err(E::missing_field(fields[missing])),
            _ => Ok(()),
        }
    }
}
