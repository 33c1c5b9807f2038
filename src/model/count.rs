//! Exact numbers of solutions.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Mul};
use std::str::FromStr;

/// A number of solutions, exact at any size.
///
/// It compares with `u64`, and serialises as a decimal string so that no JSON reader rounds it.
///
/// ```
/// use excover::Count;
///
/// let big = Count::from(u64::MAX) * &Count::from(10);
/// assert!(big > 1000);
/// assert_eq!(big.to_string(), "184467440737095516150");
/// assert_eq!(big.to_u64(), None);
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(Repr);

/// `Big` holds only what `Small` cannot, which makes the derived comparisons right.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Repr {
    Small(u64),
    Big(BigUint),
}

impl Count {
    /// No solutions.
    pub const ZERO: Self = Self(Repr::Small(0));

    pub(crate) const ONE: Self = Self(Repr::Small(1));

    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Repr::Small(count) => Some(count),
            Repr::Big(_) => None,
        }
    }

    /// The count, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.to_big().to_u128()
    }

    /// The count in base 256, the lowest digit first, for another kind of big integer.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.to_big().to_bytes_le()
    }

    /// The nearest float; infinite beyond about 1.8e308.
    pub fn to_f64(&self) -> f64 {
        self.to_big().to_f64().unwrap_or(f64::INFINITY)
    }

    /// Rejects numbers of the right length until one is below this, which has no bias.
    pub(crate) fn random_below(&self, rng: &mut impl Rng) -> BigUint {
        let bound = self.to_big();
        let digits = bound.bits().div_ceil(32);
        loop {
            let number = BigUint::new((0..digits).map(|_| rng.next_u32()).collect())
                >> (32 * digits - bound.bits());
            if number < *bound {
                return number;
            }
        }
    }

    pub(crate) fn from_big(count: BigUint) -> Self {
        Self(count.to_u64().map_or(Repr::Big(count), Repr::Small))
    }

    pub(crate) fn to_big(&self) -> Cow<'_, BigUint> {
        match &self.0 {
            Repr::Small(count) => Cow::Owned(BigUint::from(*count)),
            Repr::Big(count) => Cow::Borrowed(count),
        }
    }
}

impl Default for Count {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(Repr::Small(count))
    }
}

impl AddAssign<&Count> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Count) {
        match (&mut self.0, &other.0) {
            (Repr::Small(sum), &Repr::Small(more)) if sum.checked_add(more).is_some() => {
                *sum += more
            }
            (Repr::Big(sum), _) => *sum += &*other.to_big(),
            _ => *self = Self::from_big(&*self.to_big() + &*other.to_big()),
        }
    }
}

impl Add<&Count> for Count {
    type Output = Count;

    fn add(mut self, other: &Count) -> Count {
        self += other;
        self
    }
}

impl Mul<&Count> for Count {
    type Output = Count;

    fn mul(self, other: &Count) -> Count {
        let small = self.to_u64().zip(other.to_u64()).and_then(|(a, b)| a.checked_mul(b));
        small.map_or_else(|| Self::from_big(&*self.to_big() * &*other.to_big()), Self::from)
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<Ordering> {
        Some(self.cmp(&Self::from(*other)))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(count) => count.fmt(f),
            Repr::Big(count) => count.fmt(f),
        }
    }
}

/// The text is not a decimal number.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("a count must be written in decimal digits")]
#[non_exhaustive]
pub struct ParseCountError;

crate::readable::debug_as_display!(Count, ParseCountError);

impl FromStr for Count {
    type Err = ParseCountError;

    fn from_str(text: &str) -> Result<Self, ParseCountError> {
        text.parse().map(Self::from_big).map_err(|_| ParseCountError)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
