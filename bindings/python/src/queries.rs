//! What Python can ask of a problem. Options go both ways by their positions.

use crate::diagram::Diagram;
use crate::errors::{Fault, integer, mistake, reason_name};
use crate::listing::Listing;
use crate::problem::{Core, Item, Numbered, Positions, Row, ids, positions};
use crate::rules::Given;
use crate::settings::{Search, Settings};
use crate::trace::Trace;
use crate::worker::{Line, News};
use excover::analysis::Removal;
use excover::rules::Clue;
use excover::symmetry::Permutation;
use excover::{AtomicFile, Best, CancelToken, Error, OptionId, Solution, Solver, analysis};
use pyo3::prelude::*;
use std::collections::HashSet;
use std::path::PathBuf;

/// The options and the items that a symmetry moves, each with its image.
type Moves = (Vec<(usize, usize)>, Vec<(u32, u32)>);

/// The option, the item, and each rival with the fields of the package's `Removal`.
type Hint = (usize, Option<u32>, Vec<(usize, &'static str, Option<u32>, Option<usize>)>);

/// The order, the generators, the orbits, and whether the group is complete.
type Group<'py> = (Bound<'py, PyAny>, Vec<Moves>, Vec<Positions>, bool);

/// The solutions with their costs, a lower bound, and the limit that cut the proof short.
type Cheapest = (Vec<(Positions, i128)>, Option<i128>, Option<&'static str>);

fn moves(problem: &Numbered, symmetry: &Permutation) -> Moves {
    let options = symmetry.option_cycles().into_iter().flatten();
    let image = |id| problem.item(symmetry.item(id)).copied();
    let items = problem.items().filter_map(|(id, &item)| Some((item, image(id)?)));
    (
        options.map(|option| (option.index(), symmetry.option(option).index())).collect(),
        items.filter(|(item, image)| item != image).collect(),
    )
}

fn solver(problem: &Numbered, settings: &Settings) -> Solver<()> {
    let mut solver = Solver::new(problem);
    solver.assume(settings.assumed.iter().copied()).forbid(settings.forbidden.iter().copied());
    solver
}

impl Core {
    fn query<T, F>(&self, query: F) -> impl FnOnce(&Settings, &Line) -> Result<T, Fault> + use<T, F>
    where
        F: FnOnce(Solver<()>, &Line) -> Result<T, Fault>,
    {
        let problem = self.problem.clone();
        move |settings, line| {
            let mut solver = settings.apply(solver(&problem, settings), line);
            if let Some(path) = &settings.formula {
                let mut file = AtomicFile::create(path)?;
                solver.write_formula(&mut file).map_err(Fault::mistake)?;
                file.commit()?;
            }
            if let Some(path) = &settings.proof {
                solver = solver.proof(path);
            }
            query(solver, line)
        }
    }

    /// Runs a query that has no partial result.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        search: &Search,
        query: impl FnOnce(&mut Solver<()>) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let whole =
            |mut solver, _: &_| query(&mut solver).map_err(|it| Fault::from(it).without_count());
        search.run(py, self.query(whole))
    }
}

#[pymethods]
impl Core {
    #[pyo3(name = "items")]
    fn py_items(&self) -> Vec<Item> {
        self.items()
    }

    #[pyo3(name = "row")]
    fn py_row(&self, position: usize) -> Option<Row> {
        self.row(position)
    }

    #[pyo3(name = "write")]
    fn py_write(
        &self,
        py: Python<'_>,
        path: PathBuf,
        format: &str,
        names: Vec<String>,
        places: u32,
    ) -> PyResult<Vec<String>> {
        py.detach(|| self.write(&path, format, &names, places))
    }

    fn has_costs(&self) -> bool {
        self.problem.options().any(|option| option.cost() != 0)
    }

    fn has_pruner(&self) -> bool {
        self.problem.has_pruner()
    }

    fn unused_items(&self) -> Vec<u32> {
        let is_unused = |id| self.problem.options_of(id).next().is_none();
        self.problem.items().filter(|it| is_unused(it.0)).map(|it| *it.1).collect()
    }

    fn solve(&self, py: Python<'_>, search: Search) -> PyResult<Option<Positions>> {
        self.ask(py, &search, |solver| Ok(solver.first()?.map(|it| positions(it.options()))))
    }

    fn solutions(&self, search: Search, names: Py<PyAny>, limit: u64, distinct: bool) -> Listing {
        let solver = solver(&self.problem, &search.settings);
        Listing::new(solver, &search.settings, names, limit, distinct)
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        search: Search,
        distinct: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let count = if distinct { Solver::count_distinct } else { Solver::count };
        integer(py, &search.run(py, self.query(move |mut solver, _| Ok(count(&mut solver)?)))?)
    }

    fn option_counts<'py>(
        &self,
        py: Python<'py>,
        search: Search,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.ask(py, &search, Solver::option_counts)?
            .iter()
            .map(|count| integer(py, count))
            .collect()
    }

    /// The counts by cost, or by size.
    fn count_by<'py>(
        &self,
        py: Python<'py>,
        search: Search,
        size: bool,
    ) -> PyResult<Vec<(i128, Bound<'py, PyAny>)>> {
        let counts = self.ask(py, &search, move |solver| match size {
            true => {
                Ok(solver.count_by_size()?.into_iter().map(|it| (it.0 as i128, it.1)).collect())
            }
            false => solver.count_by_cost(),
        })?;
        counts.iter().map(|(key, count)| Ok((*key, integer(py, count)?))).collect()
    }

    fn random_solution(&self, py: Python<'_>, search: Search) -> PyResult<Option<Positions>> {
        Ok(self.ask(py, &search, Solver::random_solution)?.map(|it| positions(it.options())))
    }

    fn hint(&self, py: Python<'_>, search: Search) -> PyResult<Option<Hint>> {
        let number = |item| self.problem.item(item).copied();
        let rival = |&(option, removal): &(OptionId, Removal)| {
            let (reason, item, with) = match removal {
                Removal::Forbidden => ("forbidden", None, None),
                Removal::Clashes { item, with } => ("clashes", number(item), with),
                Removal::Blocks(item) => ("blocks", number(item), None),
                Removal::LeadsTo(item) => ("leads_to", number(item), None),
                _ => ("search", None, None),
            };
            (option.index(), reason, item, with.map(OptionId::index))
        };
        Ok(self.ask(py, &search, Solver::hint)?.map(|hint| {
            (hint.option().index(), number(hint.item()), hint.rivals().iter().map(rival).collect())
        }))
    }

    fn sample(&self, py: Python<'_>, search: Search, n: usize) -> PyResult<Vec<Positions>> {
        let samples = self.ask(py, &search, move |solver| solver.sample(n))?;
        Ok(samples.iter().map(|sample| positions(sample.options())).collect())
    }

    fn conflict(&self, py: Python<'_>, search: Search) -> PyResult<Option<Positions>> {
        Ok(self.ask(py, &search, Solver::conflicting_assumptions)?.as_deref().map(positions))
    }

    /// The spreads of the package's `Estimate`, and whether they are exact, and reliable.
    fn estimate(
        &self,
        py: Python<'_>,
        search: Search,
        probes: usize,
    ) -> PyResult<([[f64; 3]; 4], bool, bool)> {
        let estimate = self.ask(py, &search, move |solver| solver.estimate(probes))?;
        let spreads =
            [estimate.nodes(), estimate.solutions(), estimate.seconds(), estimate.count_seconds()];
        Ok((
            spreads.map(|it| [it.low(), it.mean(), it.high()]),
            estimate.is_exact(),
            estimate.is_reliable(),
        ))
    }

    fn best(
        &self,
        py: Python<'_>,
        search: Search,
        wanted: (usize, f64),
        plans: (Positions, Positions),
        on_better: Option<Py<PyAny>>,
    ) -> PyResult<Cheapest> {
        let ((k, gap), is_heard) = (wanted, on_better.is_some());
        let query = self.query(move |solver, line| {
            let tell = |solution: &Solution<()>, bound| {
                if is_heard {
                    line.tell(News::Better(positions(solution.options()), solution.cost(), bound));
                }
            };
            let mut solver = if gap > 0.0 { solver.gap(gap) } else { solver };
            Ok(solver.start_from(ids(plans.0)).near(ids(plans.1)).best_with(k, tell)?)
        });
        let best = search.run_hearing(py, search.saves(), query, |options, cost, bound| {
            on_better.as_ref().map_or(Ok(()), |it| it.call1(py, (options, cost, bound)).map(drop))
        })?;
        let solutions = best.solutions().iter().map(|it| (positions(it.options()), it.cost()));
        let limit = match &best {
            Best::Unproven { stopped, .. } => Some(reason_name(stopped.reason())),
            _ => None,
        };
        Ok((solutions.collect(), best.bound(), limit))
    }

    /// The places in `clues` of a minimal part that leaves one solution.
    fn minimal_clues(
        &self,
        py: Python<'_>,
        search: Search,
        clues: Vec<Given>,
    ) -> PyResult<Option<Vec<usize>>> {
        let clues: Vec<Clue> = clues.into_iter().map(Clue::from).collect();
        self.ask(py, &search, move |solver| {
            let kept = solver.minimal_clues(&clues)?.map(HashSet::<_>::from_iter);
            Ok(kept
                .map(|mut kept| (0..clues.len()).filter(|&at| kept.remove(&clues[at])).collect()))
        })
    }

    fn diagram(&self, py: Python<'_>, search: Search, ordered: bool) -> PyResult<Diagram> {
        let build = if ordered { Solver::ordered_diagram } else { Solver::diagram };
        self.ask(py, &search, build).map(Diagram)
    }

    fn group<'py>(
        &self,
        py: Python<'py>,
        search: Search,
        ignore_costs: bool,
    ) -> PyResult<Group<'py>> {
        let find = if ignore_costs { Solver::group } else { Solver::group_keeping_costs };
        let group = self.ask(py, &search, find)?;
        Ok((
            integer(py, group.order())?,
            group.generators().iter().map(|it| moves(&self.problem, it)).collect(),
            group.orbits().iter().map(|orbit| positions(orbit)).collect(),
            group.is_complete(),
        ))
    }

    /// The smaller problem, its options, the forced ones and their cost, and whether it is complete.
    fn simplify(&self, py: Python<'_>) -> PyResult<(Self, Positions, Positions, i128, bool)> {
        let it = py.detach(|| analysis::simplify(&self.problem));
        let problem = it.problem().map(|_, &item| item, |_, _| ()).map_err(mistake)?;
        let kept = it.problem().options().map(|option| option.choice().index()).collect();
        Ok((Self { problem }, kept, positions(it.forced()), it.forced_cost(), it.is_complete()))
    }

    fn trace(&self, search: Search) -> Trace {
        let solver = solver(&self.problem, &search.settings);
        let steps = search.settings.configure(solver, &CancelToken::new()).trace();
        Trace { steps: steps.into(), problem: self.problem.clone() }
    }
}
