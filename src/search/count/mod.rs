//! Counting solutions without visiting each.

mod components;
mod counter;
mod ledger;
mod table;

pub(super) use counter::{Counter, Workshop};

use super::checkpoint::{Checkpoint, Question};
use super::goal::{Frontier, Goal, pursue_to_end};
use super::solver::Search;
use super::task::Task;
use super::{Error, Solver};
use crate::model::Count;

/// Whether counting remembers subproblems and multiplies over independent components. Unless it is
/// `Off`, visiting also replays small subproblems where that pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Memo {
    /// As far as it pays, which is watched during the count.
    #[default]
    Auto,
    /// At every node.
    On,
    /// Never: every solution is visited.
    Off,
}

/// Counting.
impl<C> Solver<C> {
    /// The exact number of solutions.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(0..100);
    /// for coin in 0..100 {
    ///     builder.option("heads", [coin]);
    ///     builder.option("tails", [coin]);
    /// }
    /// let count = excover::Solver::new(&builder.build()?).count()?;
    /// assert_eq!(count.to_string(), (1u128 << 100).to_string());
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn count(&mut self) -> Result<Count, Error> {
        self.search.count(vec![Task::ROOT])
    }

    /// For each option, the number of solutions that contain it, indexed like the options.
    /// It takes one count for each option; they share the memo.
    pub fn option_counts(&mut self) -> Result<Vec<Count>, Error> {
        let (shop, options) = (
            Workshop::new(&self.search.matrix, &self.search.settings),
            self.search.matrix.options(),
        );
        self.search.run_whole(|query| {
            let (mut counter, mut givens) = (shop.counter(), query.givens.clone());
            let count = |option| {
                givens.assumed.push(option);
                query.walk.start(&givens, Task::ROOT);
                givens.assumed.pop();
                counter.begin_task();
                query.meter.check(query.walk.stats.nodes)?;
                pursue_to_end(&mut counter, query.walk, &mut query.meter).map(|()| counter.found())
            };
            options.map(count).collect()
        })
    }
}

impl Search {
    pub(super) fn count(&mut self, tasks: Vec<Task>) -> Result<Count, Error> {
        let shop = Workshop::new(&self.matrix, &self.settings);
        let frontier = Frontier { found: Count::ZERO, tasks };
        let ending = if self.needs_crew() {
            let (mut checkpoint, frontier) = Checkpoint::open(self, Question::Count, frontier)?;
            self.run_crew(frontier, |_| shop.counter(), &mut checkpoint)?
        } else {
            self.run_alone(|query| query.pursue(&mut shop.counter(), frontier))?
        };
        Ok(self.conclude(ending)?)
    }
}
