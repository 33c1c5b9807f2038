//! Writes the stored form.

use crate::model::{Multiplicity, OptionRef, Problem};
use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};

/// The stored form carries a version, and needs a self-describing format such as JSON or CBOR.
///
/// ```
/// let mut builder = excover::Builder::new();
/// builder.primary(['a', 'b']);
/// builder.option(7, ['a', 'b']);
/// let json = serde_json::to_string(&builder.build()?)?;
/// assert_eq!(json, r#"{"version":1,"primary":["a","b"],"options":[{"items":["a","b"],"choice":7}]}"#);
///
/// let problem: excover::Problem<char, u8> = serde_json::from_str(&json)?;
/// assert_eq!(problem.options().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<I: Serialize, C: Serialize> Serialize for Problem<I, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let options = (self.options()).map(|it| StoredOption {
            choice: Some(it.choice()),
            cost: it.cost(),
            option: it,
        });
        Stored { problem: self, options }.serialize(serializer)
    }
}

/// A problem, and a [`StoredOption`] for each of its options.
pub(crate) struct Stored<'p, I, C, O> {
    pub problem: &'p Problem<I, C>,
    pub options: O,
}

impl<I: Serialize, C, O: Iterator<Item: Serialize> + Clone> Serialize for Stored<'_, I, C, O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let problem = self.problem;
        if problem.has_pruner() {
            return Err(Error::custom(
                "a problem with a pruner, such as connectivity, cannot be stored",
            ));
        }
        let primary_count = problem.matrix().primary_count();
        let names = problem.items().map(|(_, item)| item);
        let secondary = names.clone().skip(primary_count);
        let bounds = (names.clone().zip(problem.matrix().multiplicities()))
            .filter(|(_, times)| **times != Multiplicity::ONCE)
            .map(|(item, times)| Bounds {
                item,
                min: times.min(),
                max: Some(times.max()).filter(|&max| max != usize::MAX),
            });
        let (has_secondary, has_bounds) = (secondary.len() > 0, bounds.clone().next().is_some());
        // The oldest version that can hold the problem.
        let version: u64 = if problem.has_weights() || problem.has_helpers() { 2 } else { 1 };

        let fields = 3 + usize::from(has_secondary) + usize::from(has_bounds);
        let mut map = serializer.serialize_map(Some(fields))?;
        map.serialize_entry("version", &version)?;
        map.serialize_entry("primary", &List(names.take(primary_count)))?;
        if has_secondary {
            map.serialize_entry("secondary", &List(secondary))?;
        }
        if has_bounds {
            map.serialize_entry("bounds", &List(bounds))?;
        }
        map.serialize_entry("options", &List(self.options.clone()))?;
        map.end()
    }
}

#[derive(serde::Serialize)]
struct Bounds<'p, I> {
    item: &'p I,
    min: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<usize>,
}

pub(crate) struct StoredOption<'p, I, C, K, N> {
    pub option: OptionRef<'p, I, C>,
    pub choice: Option<K>,
    /// The option's cost, as it is to be written.
    pub cost: N,
}

impl<I: Serialize, C, K: Serialize, N: Serialize> Serialize for StoredOption<'_, I, C, K, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let items = List(self.option.items().map(|(item, _)| item));
        let colors = self.option.items().filter_map(|(item, color)| Some((item, color?)));
        let (has_colors, cost) = (colors.clone().next().is_some(), self.option.cost());
        let weights = items.0.clone().zip(self.option.weights()).filter(|&(_, weight)| weight != 1);
        let (has_weights, is_helper) = (weights.clone().next().is_some(), self.option.is_helper());
        let extras = [has_colors, has_weights, cost != 0, is_helper, self.choice.is_some()];
        let extras = extras.into_iter().filter(|&is_there| is_there).count();
        if extras == 0 {
            return items.serialize(serializer);
        }
        let mut map = serializer.serialize_map(Some(1 + extras))?;
        map.serialize_entry("items", &items)?;
        if has_colors {
            map.serialize_entry("colors", &List(colors))?;
        }
        if has_weights {
            map.serialize_entry("weights", &List(weights))?;
        }
        if is_helper {
            map.serialize_entry("helper", &true)?;
        }
        if cost != 0 {
            map.serialize_entry("cost", &self.cost)?;
        }
        if let Some(choice) = &self.choice {
            map.serialize_entry("choice", choice)?;
        }
        map.end()
    }
}

/// Serialises an iterator as a list of known length.
struct List<T>(T);

impl<T: Iterator<Item: Serialize> + Clone> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let length = match self.0.size_hint() {
            (low, Some(high)) if low == high => low,
            _ => self.0.clone().count(),
        };
        let mut list = serializer.serialize_seq(Some(length))?;
        self.0.clone().try_for_each(|element| list.serialize_element(&element))?;
        list.end()
    }
}
