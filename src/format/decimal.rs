//! Costs with decimals, which are kept as whole numbers of their last place.

use super::error::quoted;
use crate::model::stored::exact;
use serde_json::value::RawValue;
use std::fmt::{self, Display};
use std::str::FromStr;

/// A cost of 1 must still fit in 64 bits.
const MAX_PLACES: u32 = 18;

/// Zeros at the end are kept up to this place, so that `12.50` prints as it was written.
const MAX_PADDED_PLACES: u32 = 4;

/// An exact decimal number, such as the cost `16.50`. It serialises as a JSON number.
///
/// ```
/// use excover::format::Decimal;
///
/// let (units, places) = Decimal::in_units(&["12.50".parse()?, "4".parse()?])?;
/// assert_eq!((units, places), (vec![1250, 400], 2));
/// assert_eq!(Decimal::new(1650, places).to_string(), "16.50");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Decimal {
    units: i128,
    places: u32,
}

impl Decimal {
    /// The number `units`, with a point before its last `places` digits.
    pub fn new(units: i128, places: u32) -> Self {
        Self { units, places }
    }

    /// Costs as whole numbers of one unit, and the places of that unit. It has none if all costs
    /// are whole. The error says which cost does not fit in 64 bits.
    pub fn in_units(costs: &[Self]) -> Result<(Vec<i64>, u32), String> {
        let (mut scale, mut units) = (Scale::default(), Vec::with_capacity(costs.len()));
        for &cost in costs {
            let next = scale.admit(cost, &mut units)?;
            units.push(next);
        }
        let places = scale.finish(&mut units);
        Ok((units, places))
    }

    /// Without zeros at the end of its decimals.
    fn trimmed(mut self) -> Self {
        while self.places > 0 && self.units % 10 == 0 {
            self = Self::new(self.units / 10, self.places - 1);
        }
        self
    }

    fn units_at(self, places: u32) -> Option<i128> {
        let own = self.trimmed();
        own.units.checked_mul(10i128.checked_pow(places.checked_sub(own.places)?)?)
    }

    pub(super) fn add(&mut self, other: Self) -> Result<(), &'static str> {
        let places = self.places.max(other.places);
        let both = self.units_at(places).zip(other.units_at(places));
        let sum = both.and_then(|(own, other)| own.checked_add(other));
        *self = Self::new(sum.ok_or("the costs do not fit in 64 bits")?, places);
        Ok(())
    }

    /// The shortest decimal that the float stands for.
    pub(super) fn of_float(float: f64) -> Result<Self, String> {
        match exact(float.trunc()) {
            Some(_) => float.to_string().parse(),
            None => Err(format!("the cost {float:e} is too large to be exact")),
        }
    }
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self::new(whole.into(), 0)
    }
}

impl std::ops::Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.units, self.places)
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        let (one, other) = (self.trimmed(), other.trimmed());
        (one.units, one.places) == (other.units, other.places)
    }
}

impl Eq for Decimal {}

/// Reads `7`, `-12.50` or `1e-3`. An exponent marks a float that a program has printed, so
/// `6.099999999999999645e+00` is 6.1.
impl FromStr for Decimal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refusal = |cause: &str| format!("the cost {} {cause}", quoted(text));
        let malformed = || refusal("is not a number in digits alone");
        if text.contains(['e', 'E']) {
            return Self::of_float(text.parse().map_err(|_| malformed())?);
        }
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let digits =
            || whole.strip_prefix(['-', '+']).unwrap_or(whole).bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return Err(malformed());
        }
        let units = digits()
            .try_fold(0i128, |sum, it| sum.checked_mul(10)?.checked_add((it - b'0').into()));
        let units = units.ok_or_else(|| refusal("does not fit in 64 bits"))?;
        Ok(Self::new(if whole.starts_with('-') { -units } else { units }, fraction.len() as u32))
    }
}

impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut digits, places) = (self.units.unsigned_abs().to_string(), self.places as usize);
        if places > 0 {
            digits.insert_str(0, &"0".repeat((places + 1).saturating_sub(digits.len())));
            digits.insert(digits.len() - places, '.');
        }
        f.pad_integral(self.units >= 0, "", &digits)
    }
}

impl serde::Serialize for Decimal {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self.places {
            0 => output.serialize_i128(self.units),
            _ => RawValue::from_string(self.to_string())
                .map_err(serde::ser::Error::custom)?
                .serialize(output),
        }
    }
}

impl<'de> serde::Deserialize<'de> for Decimal {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Box::<RawValue>::deserialize(input)?.get() {
            // A cost that went missing must not pass for a free option.
            "null" => Err("the cost is null; write 0, or leave it out".into()),
            number => number.parse(),
        }
        .map_err(serde::de::Error::custom)
    }
}

/// The unit of a problem's costs, which shrinks when a cost has more decimals than those before.
#[derive(Default)]
pub(super) struct Scale {
    places: u32,
    padded_places: u32,
}

impl Scale {
    /// A cost in units. The `earlier` ones are converted if the unit changes.
    pub fn admit(&mut self, cost: Decimal, earlier: &mut [i64]) -> Result<i64, String> {
        if cost.places <= MAX_PADDED_PLACES {
            self.padded_places = self.padded_places.max(cost.places);
        }
        let places = self.places.max(cost.trimmed().places);
        let units = cost.units_at(places).and_then(|units| units.try_into().ok());
        units.filter(|_| self.convert(places, earlier)).ok_or_else(|| match places {
            0 => format!("the cost {cost} does not fit in 64 bits"),
            _ => format!("with the cost {cost}, costs to {places} decimal places do not fit in 64 bits; round them"),
        })
    }

    /// The places of the final unit.
    pub fn finish(mut self, costs: &mut [i64]) -> u32 {
        if self.places > 0 {
            self.convert(self.places.max(self.padded_places), costs);
        }
        self.places
    }

    /// Changes nothing unless all costs fit.
    fn convert(&mut self, places: u32, costs: &mut [i64]) -> bool {
        if places != self.places && places <= MAX_PLACES {
            let factor = 10i64.pow(places - self.places);
            if costs.iter().all(|cost| cost.checked_mul(factor).is_some()) {
                costs.iter_mut().for_each(|cost| *cost *= factor);
                self.places = places;
            }
        }
        places == self.places
    }
}
