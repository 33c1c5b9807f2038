//! The depth-first search, one step at a time, for watching it.
//!
//! It drives the same walk as the queries do and works out the rest beside it, so
//! they pay nothing for it.

use super::Solver;
use super::error::Error;
use super::query::Search;
use crate::methods::depth_first::walk::{Node, Visited, Walk};
use crate::model::{ItemId, OptionId};
use crate::runtime::goal::Ending;
use crate::runtime::meter::Meter;
use crate::runtime::plan::Question;
use crate::runtime::task::Task;
use itertools::Itertools;
use serde::Serialize;
use std::collections::VecDeque;

/// One step of a [`Trace`]. It serialises as `{"step":"take","option":3,..}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Step {
    /// The search chooses an item, and will try its options in this order.
    #[non_exhaustive]
    Branch { item: ItemId, options: Vec<OptionId> },
    /// It takes an option, which is `forced` if an item had no other choice. That rules out the
    /// other options that were still possible and clash with it.
    #[non_exhaustive]
    Take { option: OptionId, forced: bool, ruled_out: Vec<OptionId> },
    /// It goes on without these options: they are forbidden, or have been tried for an item that
    /// takes several.
    #[non_exhaustive]
    Skip { options: Vec<OptionId> },
    /// This item has too few options left. Without an item, the [`Pruner`](crate::Pruner) objected.
    #[non_exhaustive]
    DeadEnd { item: Option<ItemId> },
    /// The options that are taken are a solution.
    Solution,
    /// It undoes the latest `Take` or `Skip` that still stands, whose options are possible again.
    #[non_exhaustive]
    Undo { option: Option<OptionId>, restored: Vec<OptionId> },
}

/// The steps of a depth-first search through all solutions. See [`Solver::trace`].
pub struct Trace {
    search: Search,
    meter: Option<Meter>,
    has_ended: bool,
    mirror: Mirror,
}

/// Follows the walk, and works out what each of its moves rules out.
#[derive(Default)]
struct Mirror {
    ready: VecDeque<Step>,
    is_gone: Vec<bool>,
    /// How many taken options hold each item.
    uses: Vec<u64>,
    /// The moves that stand: the option that each took, and the ones that it ruled out.
    moves: Vec<(Option<OptionId>, Vec<OptionId>)>,
    taken: usize,
    /// For each branching above the current node, the moves before it and its options.
    branchings: Vec<(usize, Vec<OptionId>)>,
}

/// Watching.
impl<C> Solver<C> {
    /// The steps that a depth-first search with these settings takes, each made when it is asked
    /// for. If a limit is reached, an error is the last element.
    ///
    /// ```
    /// use excover::{Builder, Solver, Step};
    ///
    /// let mut builder = Builder::new();
    /// builder.primary(['a', 'b']);
    /// for items in ["a", "b", "ab"] {
    ///     builder.option((), items.chars());
    /// }
    /// let steps: Vec<_> = Solver::new(&builder.build()?).trace().collect::<Result<_, _>>()?;
    /// assert!(matches!(&steps[0], Step::Branch { options, .. } if options.len() == 2));
    /// assert_eq!(steps.iter().filter(|&step| *step == Step::Solution).count(), 2);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn trace(&self) -> Trace {
        let search = self.clone().search;
        Trace { search, meter: None, has_ended: false, mirror: Mirror::default() }
    }
}

impl Iterator for Trace {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.mirror.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.advance() {
                self.has_ended = true;
                return Some(Err(error));
            }
        }
        self.mirror.ready.pop_front().map(Ok)
    }
}

impl std::fmt::Debug for Trace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Trace").field("stats", self.search.stats()).finish_non_exhaustive()
    }
}

impl Trace {
    /// Moves the walk to its next node.
    fn advance(&mut self) -> Result<(), Error> {
        let (Some(walk), Some(meter)) = (&mut self.search.walk, &mut self.meter) else {
            self.meter = Some(self.search.run(Question::Trace, |query| {
                // The mirror could not tell why looking ahead drops an option.
                query.walk.lookahead = None;
                query.walk.start(query.givens, Task::ROOT);
                self.mirror.start(query.walk, &query.givens.forbidden);
                query.meter.clone()
            })?);
            return Ok(());
        };
        if let Err(halt) = meter.poll(walk.stats.nodes) {
            let found = walk.stats.solutions.into();
            return self.search.conclude(Ending { found, halt: Some(halt) }).map(drop);
        }
        match walk.visit_next() {
            Some(visited) => self.mirror.follow(walk, visited),
            None => {
                self.mirror.undo_to(walk, 0);
                self.has_ended = true;
            }
        }
        Ok(())
    }
}

impl Mirror {
    fn start(&mut self, walk: &Walk, forbidden: &[OptionId]) {
        let matrix = walk.matrix();
        (self.is_gone, self.uses) =
            (vec![false; matrix.option_count()], vec![0; matrix.item_count()]);
        let barred = crate::engine::barred_items(matrix).flat_map(|item| matrix.column(item));
        self.skip(forbidden.iter().copied().chain(barred));
        walk.chosen().iter().for_each(|&option| self.take(walk, option, true));
    }

    fn follow(&mut self, walk: &mut Walk, visited: Visited) {
        if let Visited::Node(Node::Pause) = visited {
            return;
        }
        self.branchings.truncate(walk.level());
        if let (Some((moves, options)), Some(branch)) =
            (self.branchings.last().cloned(), walk.branch())
        {
            self.undo_to(walk, moves);
            if !branch.is_exclusive {
                self.skip(options[..branch.number].iter().copied());
            }
            if let Some(&option) = options.get(branch.number) {
                self.take(walk, option, false);
            }
        }
        walk.chosen()[self.taken..].iter().for_each(|&option| self.take(walk, option, true));
        self.ready.push_back(match visited {
            Visited::DeadEnd(item) => Step::DeadEnd { item },
            Visited::Node(Node::Solution) => Step::Solution,
            Visited::Node(_) => {
                let options = walk.expand().to_vec();
                self.branchings.push((self.moves.len(), options.clone()));
                let Some(item) = walk.branch().and_then(|branch| branch.item) else { return };
                Step::Branch { item, options }
            }
        });
    }

    /// Those of some options that were still possible.
    fn rule_out(&mut self, options: impl Iterator<Item = OptionId>) -> Vec<OptionId> {
        let is_news =
            |option: &OptionId| !std::mem::replace(&mut self.is_gone[option.index()], true);
        options.filter(is_news).sorted_unstable().collect()
    }

    fn skip(&mut self, options: impl Iterator<Item = OptionId>) {
        let options = self.rule_out(options);
        if !options.is_empty() {
            self.moves.push((None, options.clone()));
            self.ready.push_back(Step::Skip { options });
        }
    }

    fn take(&mut self, walk: &Walk, option: OptionId, forced: bool) {
        let (matrix, mut clashing) = (walk.matrix(), Vec::new());
        self.is_gone[option.index()] = true;
        for (entry, weight) in matrix.weighted_row(option) {
            let item = matrix.item(entry);
            self.uses[item.index()] += weight;
            let room = matrix.bounds(item).1.checked_sub(self.uses[item.index()]);
            if matrix.is_weighted(item) {
                let heavy = matrix.weighted_column(item).filter(|&(_, weight)| Some(weight) > room);
                clashing.extend(heavy.map(|(option, _)| option));
            } else if room == Some(0) {
                let clashes = |&&other: &&_| other != entry || matrix.color(entry).is_none();
                let others = matrix.entries(item).iter().filter(clashes);
                clashing.extend(others.flat_map(|&other| matrix.holders(other)));
            }
        }
        let ruled_out = self.rule_out(clashing.into_iter());
        self.taken += 1;
        self.moves.push((Some(option), ruled_out.clone()));
        self.ready.push_back(Step::Take { option, forced, ruled_out });
    }

    fn undo_to(&mut self, walk: &Walk, moves: usize) {
        for (option, restored) in self.moves.drain(moves..).rev() {
            restored.iter().chain(&option).for_each(|option| self.is_gone[option.index()] = false);
            let entries = option.iter().flat_map(|&option| walk.matrix().weighted_row(option));
            entries
                .for_each(|(entry, weight)| self.uses[walk.matrix().item(entry).index()] -= weight);
            self.taken -= usize::from(option.is_some());
            self.ready.push_back(Step::Undo { option, restored });
        }
    }
}
