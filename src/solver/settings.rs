//! Settings as data, for programs that get them from their own users.

use super::Solver;
use super::config::{Memo, Symmetry};
use super::error::Error;
use super::strategy::Strategy;
use crate::engine::Engine;
use crate::format::lookup;
use crate::heuristic::built_ins;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A solver's settings by their names. What is `None` stays as it is.
///
/// ```
/// let mut builder = excover::Builder::new();
/// builder.primary(['a']);
/// builder.option((), ['a']);
/// let settings = serde_json::from_str(r#"{"heuristic": "mrv", "timeout": 1.5}"#)?;
/// assert_eq!(excover::Solver::new(&builder.build()?).settings(&settings)?.count()?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// An [`Engine`], as it is displayed.
    pub engine: Option<String>,
    /// One of the [`built_ins`].
    pub heuristic: Option<String>,
    /// A [`Strategy`], as it is displayed.
    pub strategy: Option<String>,
    /// `auto`, `on` or `off`. See [`Memo`].
    pub memo: Option<String>,
    /// `auto`, `on` or `off`. See [`Symmetry`].
    pub symmetry: Option<String>,
    /// See [`Solver::threads`].
    pub threads: Option<usize>,
    /// See [`Solver::seed`]. It also seeds the heuristic.
    pub seed: Option<u64>,
    /// In bytes. See [`Solver::memory`].
    pub memory: Option<usize>,
    /// In seconds. See [`Solver::timeout`].
    pub timeout: Option<f64>,
    /// See [`Solver::max_nodes`].
    pub max_nodes: Option<u64>,
    /// See [`Solver::gap`].
    pub gap: Option<f64>,
}

fn named<T, N: AsRef<str>>(
    what: &str,
    name: &Option<String>,
    known: impl IntoIterator<Item = (N, T)>,
) -> Result<Option<T>, Error> {
    let found = name.as_ref().map(|name| lookup(what, name, known));
    found.transpose().map_err(|cause| Error::Settings { cause })
}

fn not_negative(what: &str, value: Option<f64>) -> Result<Option<f64>, Error> {
    match value {
        Some(value) if value < 0.0 || value.is_nan() => {
            Err(Error::Settings { cause: format!("the {what} must be 0 or more, not {value}") })
        }
        value => Ok(value),
    }
}

/// Settings.
impl<C> Solver<C> {
    /// Applies settings that are given by name.
    pub fn settings(self, settings: &Settings) -> Result<Self, Error> {
        fn set<S, T>(solver: S, value: Option<T>, set: impl FnOnce(S, T) -> S) -> S {
            match value {
                Some(value) => set(solver, value),
                None => solver,
            }
        }
        let engines = Engine::NAMED.iter().map(|&it| (it.to_string(), it));
        let strategies = Strategy::NAMED.iter().map(|&it| (it.to_string(), it));
        let heuristics = built_ins(settings.seed.unwrap_or(self.search.settings.seed));
        let heuristics = heuristics.into_iter().map(|it| (it.name().to_owned(), it));
        let memos = [("auto", Memo::Auto), ("on", Memo::On), ("off", Memo::Off)];
        let symmetries = [("auto", Symmetry::Auto), ("on", Symmetry::On), ("off", Symmetry::Off)];
        let timeout = not_negative("timeout", settings.timeout)?
            .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));

        let solver = set(self, named("engine", &settings.engine, engines)?, Self::engine);
        let solver =
            set(solver, named("heuristic", &settings.heuristic, heuristics)?, Self::heuristic);
        let solver =
            set(solver, named("strategy", &settings.strategy, strategies)?, Self::strategy);
        let solver = set(solver, named("memo", &settings.memo, memos)?, Self::memo);
        let solver =
            set(solver, named("symmetry", &settings.symmetry, symmetries)?, Self::symmetry);
        let solver = set(solver, settings.threads, Self::threads);
        let solver = set(solver, settings.seed, Self::seed);
        let solver = set(solver, settings.memory, Self::memory);
        let solver = set(solver, timeout, Self::timeout);
        let solver = set(solver, settings.max_nodes, Self::max_nodes);
        Ok(set(solver, not_negative("gap", settings.gap)?, Self::gap))
    }
}
