//! The iterator over the steps of a search.

use crate::errors::Fault;
use crate::problem::{Numbered, Positions};
use excover::{ItemId, OptionId, Step};
use pyo3::prelude::*;
use std::sync::{Mutex, PoisonError};

#[pyclass(module = "excover._native")]
pub struct Trace {
    pub steps: Mutex<excover::Trace>,
    pub problem: Numbered,
}

/// The fields of the package's `Step`.
type Fields = (&'static str, Option<u32>, Option<usize>, Positions, bool);

#[pymethods]
impl Trace {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<Fields>> {
        let number = |item: Option<ItemId>| self.problem.item(item?).copied();
        for step in self.steps.get_mut().unwrap_or_else(PoisonError::into_inner) {
            let (kind, item, option, options, forced) = match step.map_err(Fault::from)? {
                Step::Branch { item, options, .. } => ("branch", Some(item), None, options, false),
                Step::Take { option, forced, ruled_out, .. } => {
                    ("take", None, Some(option), ruled_out, forced)
                }
                Step::Skip { options, .. } => ("skip", None, None, options, false),
                Step::DeadEnd { item, .. } => ("dead_end", item, None, Vec::new(), false),
                Step::Solution => ("solution", None, None, Vec::new(), false),
                Step::Undo { option, restored, .. } => ("undo", None, option, restored, false),
                _ => continue,
            };
            let options = options.into_iter().map(OptionId::index).collect();
            return Ok(Some((kind, number(item), option.map(OptionId::index), options, forced)));
        }
        Ok(None)
    }
}
