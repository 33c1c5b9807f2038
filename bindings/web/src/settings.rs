//! The settings of a query.

use crate::fault::Fault;
use crate::progress;
use crate::source::Subject;
use excover::{Builder, OptionId, Solver, tiling};
use serde::Deserialize;
use std::time::Duration;

/// For the memo and nogoods. A module never gives memory back, and phones have little.
const CACHE_BYTES: usize = 256 << 20;

/// An option, as a solution names it.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "an option is named by its position or its label")]
pub enum OptionName {
    Position(usize),
    Label(String),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub named: excover::Settings,
    assume: Vec<OptionName>,
    forbid: Vec<OptionName>,
}

impl Settings {
    pub fn timeout(&self) -> Result<Option<Duration>, Fault> {
        let timeout = self.named.timeout.map(Duration::try_from_secs_f64).transpose();
        timeout.map_err(|error| Fault::new(format!("timeout: {error}")))
    }

    /// The options that are assumed, and those that are forbidden.
    pub fn givens(&self, subject: &Subject) -> Result<[Vec<OptionId>; 2], Fault> {
        let find = |setting: &str, names: &[OptionName]| {
            let ids: Result<_, _> = names.iter().map(|name| subject.option_named(name)).collect();
            ids.map_err(|cause| Fault::new(format!("{setting}: {cause}")))
        };
        Ok([find("assume", &self.assume)?, find("forbid", &self.forbid)?])
    }

    pub fn solver(&self, subject: &Subject) -> Result<Solver<usize>, Fault> {
        let [assumed, forbidden] = self.givens(subject)?;
        let solver =
            subject.document().map_or_else(|| Solver::new(&subject.problem), |it| it.solver());
        let mut solver = apply(&self.named, solver, subject.cost_places())?;
        solver.assume(assumed).forbid(forbidden);
        Ok(solver)
    }

    /// One timeout covers the setting up of a tiling and all its searches.
    pub fn for_tiling(&self) -> Result<tiling::Settings, Fault> {
        let mut named = self.named.clone();
        named.timeout = None;
        apply(&named, Solver::new(&Builder::<(), ()>::new().build()?), 0)?;
        let within = tiling::Settings::default().timeout(self.timeout()?.unwrap_or(Duration::MAX));
        Ok(within.solvers(move |it| apply(&named, it, 0).expect("they were tried on a solver")))
    }
}

fn apply<C>(
    named: &excover::Settings,
    solver: Solver<C>,
    cost_places: u32,
) -> Result<Solver<C>, excover::Error> {
    solver
        .memory(CACHE_BYTES)
        .on_progress(move |it| progress::show(it, cost_places))
        .settings(named)
}
