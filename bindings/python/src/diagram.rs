//! All solutions as a decision diagram.

use crate::errors::{integer, mistake};
use crate::problem::{Positions, ids, positions, write_file};
use excover::format::lookup;
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, module = "excover._native")]
pub struct Diagram(pub excover::diagram::Diagram<()>);

#[derive(Clone, Copy)]
enum Format {
    Knuth,
    Graphillion,
    Dot,
}

#[pymethods]
impl Diagram {
    fn nodes(&self) -> usize {
        self.0.node_count()
    }

    fn count<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integer(py, &py.detach(|| self.0.count()))
    }

    fn option_counts<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        py.detach(|| self.0.option_counts()).iter().map(|count| integer(py, count)).collect()
    }

    fn cheapest(&self, py: Python<'_>) -> Option<(Positions, i128)> {
        py.detach(|| self.0.cheapest()).map(|it| (positions(it.options()), it.cost()))
    }

    fn sample(&self, py: Python<'_>, n: usize, seed: u64) -> PyResult<Vec<Positions>> {
        let samples = self.0.samples(seed).take(n);
        samples.map(|it| py.check_signals().map(|()| positions(it.options()))).collect()
    }

    fn given(&self, py: Python<'_>, assumed: Positions, forbidden: Positions) -> PyResult<Self> {
        py.detach(|| self.0.given(ids(assumed), ids(forbidden))).map(Self).map_err(mistake)
    }

    fn write(&self, path: PathBuf, format: &str, labels: Vec<String>) -> PyResult<()> {
        let formats =
            [("knuth", Format::Knuth), ("graphillion", Format::Graphillion), ("dot", Format::Dot)];
        let format = lookup("format", format, formats).map_err(mistake)?;
        write_file(&path, |file| {
            let written = match format {
                Format::Knuth => self.0.write_knuth(file, |it| it.index() + 1),
                Format::Graphillion => self.0.write_graphillion(file, |it| it.index() + 1),
                Format::Dot => self.0.write_dot(file, |it| &labels[it.index()]),
            };
            written.map_err(|error| match error.kind() {
                std::io::ErrorKind::InvalidInput => mistake(format!("{error}; pass ordered=True")),
                _ => error.into(),
            })
        })
    }
}
