//! A problem over numbers: what it holds, and reading and writing it.

use crate::errors::{Fault, in_keywords, mistake};
use crate::worker;
use excover::format::{Decimal, Document, ReadOptions, Target, WriteError};
use excover::{AtomicFile, BuildError, OptionId, Problem};
use pyo3::prelude::*;
use std::io::BufWriter;
use std::path::Path;

/// An item is its place in the package's list of items.
pub type Numbered = Problem<u32, ()>;

#[pyclass(frozen, module = "excover._native")]
pub struct Core {
    pub problem: Numbered,
}

/// An item's number, and the least and the most times that it is covered if it is primary.
pub type Item = (u32, Option<(usize, Option<usize>)>);

/// An option's items with their colours and weights, its cost, and whether it is a helper.
pub type Row = (Vec<(u32, Option<String>, u64)>, i64, bool);

pub type Positions = Vec<usize>;

pub fn positions(options: &[OptionId]) -> Positions {
    let mut positions: Vec<_> = options.iter().map(|option| option.index()).collect();
    positions.sort_unstable();
    positions
}

pub fn ids(positions: Positions) -> Vec<OptionId> {
    positions.into_iter().map(OptionId::new).collect()
}

impl Core {
    /// Numbers the items of any problem by their ids.
    pub fn of<I, C>(problem: &Problem<I, C>) -> Result<Self, BuildError> {
        Ok(Self { problem: problem.map(|id, _| id.index() as u32, |_, _| ())? })
    }

    pub fn items(&self) -> Vec<Item> {
        let times = |id| self.problem.multiplicity(id);
        let bounds =
            |id| times(id).map(|it| (it.min(), Some(it.max()).filter(|&max| max < usize::MAX)));
        self.problem.items().map(|(id, &number)| (number, bounds(id))).collect()
    }

    pub fn row(&self, position: usize) -> Option<Row> {
        let option = self.problem.option(OptionId::new(position))?;
        let items = (option.items().zip(option.weights()))
            .map(|((&item, color), weight)| (item, color.map(String::from), weight));
        Some((items.collect(), option.cost(), option.is_helper()))
    }

    /// Returns the warnings.
    pub fn write(
        &self,
        path: &Path,
        format: &str,
        names: &[String],
        places: u32,
    ) -> PyResult<Vec<String>> {
        let target: Target = format.parse().map_err(mistake)?;
        let name = |_, &item: &u32| names.get(item as usize).cloned().unwrap_or_default();
        let problem = self.problem.map(name, |_, _| ()).map_err(|error| match error {
            BuildError::DuplicateItem { item, .. } => {
                mistake(format!("two items would both be written as {item}"))
            }
            error => mistake(error),
        })?;
        let warnings = write_file(path, |file| {
            target.write(&problem, places, file).map_err(|error| match error {
                WriteError::Io(error) => error.into(),
                loss => mistake(in_keywords(loss)),
            })
        })?;
        Ok(warnings.iter().map(in_keywords).collect())
    }
}

/// Replaces the file only once all of it is written.
pub fn write_file<T>(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<AtomicFile>) -> PyResult<T>,
) -> PyResult<T> {
    let mut file = BufWriter::new(AtomicFile::create(path)?);
    let result = write(&mut file)?;
    file.into_inner().map_err(|error| error.into_error())?.commit()?;
    Ok(result)
}

/// Decimal costs as whole units, and the decimal places of a unit.
#[pyfunction]
pub fn in_units(costs: Vec<String>) -> PyResult<(Vec<i64>, u32)> {
    let costs = costs.iter().map(|cost| cost.parse().map_err(mistake));
    Decimal::in_units(&costs.collect::<PyResult<Vec<_>>>()?).map_err(mistake)
}

/// A file's problem, its items, its options' positions and labels, the decimal places of its costs,
/// and the warnings about it.
type Contents = (Core, Vec<String>, Vec<usize>, Option<Vec<String>>, u32, Vec<String>);

fn contents(document: &Document) -> Result<Contents, BuildError> {
    let problem = document.problem();
    Ok((
        Core::of(problem)?,
        problem.items().map(|(_, name)| name.clone()).collect(),
        problem.options().map(|option| *option.choice()).collect(),
        problem.options().map(|option| document.label(option.id()).map(String::from)).collect(),
        document.cost_places(),
        document.warnings().iter().map(in_keywords).collect(),
    ))
}

#[pyfunction]
pub fn read(
    py: Python<'_>,
    bytes: Vec<u8>,
    format: Option<&str>,
    cost_column: Option<String>,
) -> PyResult<Contents> {
    let mut options = ReadOptions::new();
    if let Some(name) = format {
        options = options.format(name.parse().map_err(mistake)?);
    }
    if let Some(name) = cost_column {
        options = options.cost_column(name);
    }
    let query = move |_: &_| {
        let document = options.read(&*bytes).map_err(|it| Fault::Mistake(in_keywords(it)))?;
        Ok(contents(&document).map_err(excover::Error::from)?)
    };
    worker::run(py, false, query, |_| Ok(()))
}
