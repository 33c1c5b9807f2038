//! Turns Python's collections into a problem over numbers.

use crate::errors::mistake;
use crate::problem::{Core, Numbered};
use excover::{BuildError, Builder, OptionId, limits};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyList, PyMapping, PySet, PyString, PyTuple};

/// The items of each option, by their numbers.
#[pyclass(frozen, module = "excover._native")]
pub struct Rows {
    ends: Vec<u32>,
    items: Vec<u32>,
    /// The weights other than 1, each after its place in `items`.
    weights: Vec<(usize, u64)>,
}

/// How many items are declared, which of them are secondary, and the bounds of some others.
type Items = (u32, Vec<u32>, Vec<(u32, usize, Option<usize>)>);

/// The colours by option and item, the costs, and the helpers.
type Options = (Vec<(usize, u32, String)>, Vec<i64>, Vec<usize>);

fn name_at(names: &Bound<'_, PyAny>, position: usize) -> PyResult<String> {
    Ok(names.get_item(position)?.repr()?.to_string())
}

/// The order of a set of strings differs from run to run, and that of a search should not.
fn in_fixed_order<'py>(set: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let list = PyList::new(set.py(), set.try_iter()?.collect::<PyResult<Vec<_>>>()?)?;
    if list.sort().is_err() {
        let key = PyDict::new(set.py());
        key.set_item("key", set.py().import("builtins")?.getattr("repr")?)?;
        list.call_method("sort", (), Some(&key))?;
    }
    Ok(list.into_any())
}

/// NaN, NaT and pandas' NA, which pad the short rows of a table, are not equal to themselves.
fn is_missing(item: &Bound<'_, PyAny>) -> bool {
    item.ne(item).unwrap_or(true)
}

/// A whole number of at least 1. 7.0 counts as one.
fn weight_of(value: &Bound<'_, PyAny>) -> Option<u64> {
    let whole = || value.extract::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as u64);
    value.extract().ok().or_else(whole).filter(|&weight| weight > 0)
}

#[pymethods]
impl Rows {
    /// Gives each new item the next number, and adds it to `numbers`.
    #[staticmethod]
    fn of_options(
        options: &Bound<'_, PyAny>,
        names: &Bound<'_, PyAny>,
        numbers: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let (py, mut ends, mut items) = (options.py(), Vec::new(), Vec::new());
        let mut weights = Vec::new();
        for option in options.try_iter()? {
            let mut option = option?;
            let wrong = |cause: String| match name_at(names, ends.len()) {
                Ok(name) => mistake(format!("option {name} {cause}")),
                Err(error) => error,
            };
            if option.is_instance_of::<PySet>() || option.is_instance_of::<PyFrozenSet>() {
                option = in_fixed_order(&option)?;
            }
            let is_text = option.is_instance_of::<PyString>() || option.is_instance_of::<PyBytes>();
            let Some(members) = option.try_iter().ok().filter(|_| !is_text) else {
                return Err(wrong(format!(
                    "must be a list or set of items, and not {}",
                    option.repr()?
                )));
            };
            let is_plain = option.is_instance_of::<PyList>() || option.is_instance_of::<PyTuple>();
            let is_weighted = !is_plain && option.cast::<PyMapping>().is_ok();
            for item in members {
                let item = item?;
                items.push(match numbers.get_item(&item) {
                    Ok(Some(number)) => number.extract()?,
                    Ok(None) if is_missing(&item) => continue,
                    Ok(None) => {
                        let number = numbers.len() as u32;
                        numbers.set_item(&item, number).map(|()| number)?
                    }
                    Err(error) if error.is_instance_of::<PyTypeError>(py) => {
                        return Err(wrong(format!(
                            "has the item {}, which is not hashable",
                            item.repr()?
                        )));
                    }
                    Err(error) => return Err(error),
                });
                if is_weighted {
                    let value = option.get_item(&item)?;
                    let Some(weight) = weight_of(&value) else {
                        return Err(wrong(format!(
                            "gives {} the weight {}, but a weight is a whole number of at least 1",
                            item.repr()?,
                            value.repr()?
                        )));
                    };
                    weights.extend((weight > 1).then_some((items.len() - 1, weight)));
                }
                if items.len() > limits::ENTRIES {
                    return Err(mistake(format!(
                        "the options have over {} items in all",
                        limits::ENTRIES
                    )));
                }
                if items.len().is_multiple_of(1 << 16) {
                    py.check_signals()?;
                }
            }
            ends.push(items.len() as u32);
        }
        Ok(Self { ends, items, weights })
    }

    /// Both are arrays of little-endian 32-bit numbers: where each row ends, and the rows' columns.
    #[staticmethod]
    fn of_arrays(ends: &[u8], columns: &[u8]) -> PyResult<Self> {
        let numbers = |bytes: &[u8]| -> Vec<_> {
            bytes.as_chunks().0.iter().map(|&four| u32::from_le_bytes(four)).collect()
        };
        let (ends, items) = (numbers(ends), numbers(columns));
        if !ends.is_sorted() || ends.last().is_some_and(|&end| end as usize > items.len()) {
            return Err(mistake("the rows of the matrix are damaged"));
        }
        Ok(Self { ends, items, weights: Vec::new() })
    }

    /// The declared items come first, and all lists ascend.
    fn build(
        &self,
        items: &Bound<'_, PyAny>,
        names: &Bound<'_, PyAny>,
        declarations: Items,
        options: Options,
    ) -> PyResult<Core> {
        let (declared, secondary, bounds) = declarations;
        let built = items.py().detach(|| {
            let mut builder = Builder::new();
            let mut bounds = bounds.iter().peekable();
            for item in (0..declared).filter(|item| secondary.binary_search(item).is_err()) {
                let bound = bounds.next_if(|bound| bound.0 == item);
                let (min, max) = bound.map_or((1, 1), |it| (it.1, it.2.unwrap_or(usize::MAX)));
                builder.primary([item]).times(min..=max);
            }
            builder.secondary(secondary);
            self.add_options(builder, &options)
        });
        built
            .map(|problem| Core { problem })
            .or_else(|error| Err(mistake(in_names(&error, items, names)?)))
    }
}

impl Rows {
    fn add_options(
        &self,
        mut builder: Builder<u32, ()>,
        (colors, costs, helpers): &Options,
    ) -> Result<Numbered, BuildError> {
        let (mut start, mut colors) = (0, colors.as_slice());
        let mut weights = self.weights.iter().peekable();
        for (position, &end) in self.ends.iter().enumerate() {
            let own;
            (own, colors) =
                colors.split_at(colors.iter().take_while(|it| it.0 == position).count());
            let mut option = builder.option((), []);
            for place in std::mem::replace(&mut start, end as usize)..end as usize {
                let item = self.items[place];
                if let Some(&(_, weight)) = weights.next_if(|it| it.0 == place) {
                    option.weight(item, weight);
                } else if own.binary_search_by_key(&item, |it| it.1).is_err() {
                    option.item(item);
                }
            }
            if helpers.binary_search(&position).is_ok() {
                option.helper();
            }
            own.iter().for_each(|(_, item, color)| _ = option.color(*item, color));
            option.cost(costs.get(position).copied().unwrap_or(0));
        }
        builder.build()
    }
}

fn in_names(
    error: &BuildError,
    items: &Bound<'_, PyAny>,
    names: &Bound<'_, PyAny>,
) -> PyResult<String> {
    let item_name = |number: &str| name_at(items, number.parse().unwrap_or(usize::MAX));
    let name = |option: &OptionId| name_at(names, option.index());
    Ok(match error {
        BuildError::UndeclaredItem { option, item, .. } => format!(
            "option {} has the item {}, which is neither in primary= nor in secondary=",
            name(option)?,
            item_name(item)?
        ),
        BuildError::RepeatedItem { option, item, .. } => {
            let item = item_name(item)?;
            let is_bit = ["0", "1", "False", "True"].contains(&&*item);
            let hint = if is_bit { "; for rows of 0 and 1, use Problem.from_matrix" } else { "" };
            format!("option {} lists the item {item} twice{hint}", name(option)?)
        }
        BuildError::ColoredPrimary { option, item, .. } => format!(
            "option {} gives a colour to {}, which must then be in secondary=",
            name(option)?,
            item_name(item)?
        ),
        BuildError::NoPrimaryItem { option, .. } => {
            format!("option {} has no primary item, so nothing would ever choose it", name(option)?)
        }
        BuildError::WeightedSecondary { option, item, .. } => format!(
            "option {} gives a weight to {}, but only primary items have weights",
            name(option)?,
            item_name(item)?
        ),
        BuildError::TooHeavy { item, limit, .. } => {
            format!("the weights of {} add up to more than {limit}", item_name(item)?)
        }
        other => other.to_string(),
    })
}
