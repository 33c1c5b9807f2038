//! What to compare, and on what.

use super::grid::Grid;
use super::results::ResultFile;
use super::runner::Runner;
use super::{Report, Run, SetupError};
use crate::heuristic::{Heuristic, Named, built_ins};
use crate::{CancelToken, Engine, Error, ItemId, OptionId, Problem, Strategy};
use itertools::Itertools;
use std::collections::HashSet;
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

type Make<I, C> = dyn Fn(&Problem<I, C>) -> Named + Send + Sync;
type Permute<I, C> = fn(&Problem<I, C>, &[ItemId], &[OptionId]) -> Problem<I, C>;

/// A named search on an engine.
pub(super) type Contender<I, C> = (String, Arc<Source<I, C>>, Engine);

/// Where a contender's search comes from.
pub(super) enum Source<I, C> {
    /// A position in [`built_ins`], which depend on the run's seed.
    BuiltIn(usize),
    Given(Named),
    Made(Box<Make<I, C>>),
    Method(Strategy),
}

/// Counts the solutions of some problems with each heuristic.
///
/// The runs follow each other on one thread, depth-first and with the memo off, so each visits its
/// whole tree. See the [module](super) for an example.
pub struct Comparison<I, C> {
    pub(super) problems: Vec<(String, Problem<I, C>)>,
    heuristics: Vec<(String, Arc<Source<I, C>>)>,
    engines: Option<Vec<Engine>>,
    pub(super) finds_one: bool,
    pub(super) assumed: Vec<OptionId>,
    pub(super) forbidden: Vec<OptionId>,
    pub(super) seed: u64,
    pub(super) seeds: usize,
    /// Set by [`Self::seeds`], so that only those who shuffle need items that can be copied.
    pub(super) permute: Option<Permute<I, C>>,
    /// The items whose names matter to a heuristic, which a problem's fingerprint does not cover.
    pub(crate) marked: fn(&Problem<I, C>) -> Vec<ItemId>,
    pub(super) timeout: Duration,
    pub(super) max_nodes: u64,
    pub(super) cancel: CancelToken,
}

impl<I, C> Comparison<I, C> {
    /// Every built-in heuristic on one problem, for at most two seconds a run.
    pub fn new(problem: &Problem<I, C>) -> Self {
        Self::of([("problem", problem.clone())])
    }

    /// Likewise on a set of named problems. A name that comes again gets a number.
    pub fn of(problems: impl IntoIterator<Item = (impl Into<String>, Problem<I, C>)>) -> Self {
        let built_in = |(at, named): (_, &Named)| (named.name().into(), Source::BuiltIn(at).into());
        Self {
            problems: named_apart(problems.into_iter().map(|(name, it)| (name.into(), it))),
            heuristics: built_ins(0).iter().enumerate().map(built_in).collect(),
            engines: None,
            finds_one: false,
            assumed: Vec::new(),
            forbidden: Vec::new(),
            seed: 0,
            seeds: 1,
            permute: None,
            marked: |_| Vec::new(),
            timeout: Duration::from_secs(2),
            max_nodes: u64::MAX,
            cancel: CancelToken::new(),
        }
    }

    /// Adds a heuristic of your own.
    ///
    /// In a comparison of one problem it is told that problem's ids, whatever the seed, so it may
    /// hold them. In a set, ids differ from run to run: a heuristic that must know what they stand
    /// for needs [`also_with`](Self::also_with).
    pub fn also(mut self, heuristic: Named) -> Self {
        self.heuristics.push((heuristic.name().into(), Source::Given(heuristic).into()));
        self
    }

    /// Adds a heuristic that is made for each run from its problem, as the seed has shuffled it.
    /// Making it is not timed.
    pub fn also_with<H: Heuristic>(
        mut self,
        name: impl Into<String>,
        make: impl Fn(&Problem<I, C>) -> H + Send + Sync + 'static,
    ) -> Self {
        let make = move |problem: &Problem<I, C>| Named::new("", make(problem));
        self.heuristics.push((name.into(), Source::Made(Box::new(make)).into()));
        self
    }

    /// Of the heuristics so far, keeps those with these names, in this order.
    pub fn only(
        self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, SetupError> {
        let all = named_apart(self.heuristics.iter().cloned());
        let mut heuristics = Vec::new();
        for name in names.into_iter().map(|name| name.as_ref().to_owned()).unique() {
            let Some(found) = all.iter().find(|it| it.0 == name) else {
                let choices = all.into_iter().map(|it| it.0).collect();
                return Err(SetupError::UnknownName { what: "heuristic", name, choices });
            };
            heuristics.push(found.clone());
        }
        Ok(Self { heuristics, ..self })
    }

    /// Runs on these engines. The default is every engine for one problem with one seed, and
    /// otherwise [`Engine::Auto`].
    pub fn engines(self, engines: impl IntoIterator<Item = Engine>) -> Self {
        Self { engines: Some(engines.into_iter().unique().collect()), ..self }
    }

    /// Has each run look for one solution in place of counting all. Then every other search method
    /// runs too, and so does the default, in which they take turns.
    pub fn finding_one(self) -> Self {
        Self { finds_one: true, ..self }
    }

    /// Considers only solutions with the `assumed` options, and without the `forbidden` ones, in
    /// every problem.
    pub fn given(
        self,
        assumed: impl IntoIterator<Item = OptionId>,
        forbidden: impl IntoIterator<Item = OptionId>,
    ) -> Self {
        Self { assumed: Vec::from_iter(assumed), forbidden: Vec::from_iter(forbidden), ..self }
    }

    /// Limits each run. With one problem and one seed, the rest of an unfinished run is estimated,
    /// which takes at most as long again or one second.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Also limits each run to a number of nodes, which unlike time is the same on every machine.
    pub fn max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Sets the first seed, which is 0 otherwise.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs each problem with this many consecutive seeds. The first keeps the problem's order, and
    /// each other one shuffles its items and options, in the same way for every heuristic.
    pub fn seeds(self, seeds: usize) -> Self
    where
        I: Clone + Eq + Hash,
        C: Clone,
    {
        Self { seeds, permute: Some(Problem::permuted), ..self }
    }

    /// Ends the whole comparison when the token is cancelled.
    pub fn cancel_with(self, cancel: CancelToken) -> Self {
        Self { cancel, ..self }
    }

    /// Checks before any run that the report will know this name, as a
    /// [baseline](Report::with_baseline) or in a [scatter plot](super::Figure::versus).
    pub fn check_name(&self, name: &str) -> Result<(), SetupError> {
        let blank = |(heuristic, _, engine)| Run::blank((String::new(), 0, heuristic, engine));
        Grid::new(&self.contenders().into_iter().map(blank).collect_vec()).find(name).map(drop)
    }

    /// Makes all the runs. Reaching a limit is no error; being cancelled is.
    pub fn run(&self) -> Result<Report, Error> {
        self.runs().collect()
    }

    /// Makes the runs one by one, for showing progress. They collect into a [`Report`].
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Result<Run, Error>> {
        let mut runner = Runner::new(self);
        (0..runner.len()).map(move |number| runner.run(number))
    }

    /// Like [`runs`](Self::runs), but keeps the runs in a result file, and takes from it those that
    /// were made before.
    ///
    /// The comparison may have gained problems, seeds, heuristics and engines since. Any other
    /// change is refused. The file cannot see into code: rename a heuristic that you edit, and a
    /// problem whose pruner you change.
    pub fn resume(
        &self,
        path: &Path,
    ) -> Result<impl ExactSizeIterator<Item = Result<Run, Error>> + use<'_, I, C>, SetupError> {
        let mut runner = Runner::new(self);
        let mut file = ResultFile::open(path, self, &runner)?;
        Ok((0..runner.len()).map(move |number| {
            let is_last = number + 1 == runner.len();
            file.get_or_make(runner.key(number), is_last, || runner.run(number))
        }))
    }

    pub(super) fn is_single(&self) -> bool {
        self.problems.len() == 1 && self.seeds == 1
    }

    /// Each heuristic on each engine, and then the other methods.
    pub(super) fn contenders(&self) -> Vec<Contender<I, C>> {
        let usual = if self.is_single() { Engine::CONCRETE } else { &[Engine::Auto] };
        let methods = Strategy::METHODS.iter().filter(|&&it| it != Strategy::DepthFirst);
        let methods = methods.chain(&[Strategy::Auto]).filter(|_| self.finds_one);
        let methods = methods.map(|&method| (method.to_string(), Source::Method(method).into()));
        let all = named_apart(self.heuristics.iter().cloned().chain(methods));
        let on_engines = |(name, source): (String, Arc<Source<I, C>>)| {
            let engines = match *source {
                Source::Method(_) => &[Engine::Auto],
                _ => self.engines.as_deref().unwrap_or(usual),
            };
            engines.iter().map(move |&engine| (name.clone(), source.clone(), engine))
        };
        all.into_iter().flat_map(on_engines).collect()
    }
}

/// Adds ` (2)`, ` (3)` and so on to names that are taken, since runs are told apart by name.
fn named_apart<T>(all: impl Iterator<Item = (String, T)>) -> Vec<(String, T)> {
    let mut taken = HashSet::new();
    let rename = |(name, value): (String, T)| {
        let (mut free, mut number) = (name.clone(), 1);
        while !taken.insert(free.clone()) {
            number += 1;
            free = format!("{name} ({number})");
        }
        (free, value)
    };
    all.map(rename).collect()
}
