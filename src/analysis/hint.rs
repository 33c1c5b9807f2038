//! The next step that a player could deduce, by the simplest reasoning that finds one.

use crate::engine::{self, Engine, ForcedMoves, InstructionSet, Simd, Status};
use crate::model::Matrix;
use crate::runtime::task::Givens;
use crate::solver::assumptions::SharedTimeout;
use crate::{Error, ItemId, OptionId, Solver};
use std::sync::Arc;

/// An option that every solution has, and why. [`Solver::hint`] finds one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    option: OptionId,
    item: ItemId,
    rivals: Vec<(OptionId, Removal)>,
}

impl Hint {
    /// The option that is forced.
    pub fn option(&self) -> OptionId {
        self.option
    }

    /// The primary item that cannot do without it.
    pub fn item(&self) -> ItemId {
        self.item
    }

    /// The other options of that item that are ruled out, ascending, each with what removed it.
    pub fn rivals(&self) -> &[(OptionId, Removal)] {
        &self.rivals
    }
}

/// Why an option is ruled out, from the simplest reason to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Removal {
    /// It is [forbidden](Solver::forbid).
    Forbidden,
    /// An item has no room for it, or has another colour.
    Clashes {
        /// That item.
        item: ItemId,
        /// The last of the assumed options that use the item, if any does.
        with: Option<OptionId>,
    },
    /// Taking it would leave this item too few options.
    Blocks(ItemId),
    /// Taking it would force moves that leave this item too few options.
    LeadsTo(ItemId),
    /// A search found no solution with it.
    Search,
}

/// Hints.
impl<C> Solver<C> {
    /// The next option that the [assumed](Self::assume) ones force, with the simplest reasons that
    /// show one. It is `None` if there is no solution, or if no further option is in all solutions.
    ///
    /// It takes several searches. A timeout applies to all of them together, and a node limit to each.
    ///
    /// ```
    /// use excover::analysis::Removal;
    ///
    /// let mut builder = excover::Builder::new();
    /// builder.primary(["ann", "bob", "monday", "friday"]);
    /// let [ann_monday, _, bob_monday, bob_friday] =
    ///     [["ann", "monday"], ["ann", "friday"], ["bob", "monday"], ["bob", "friday"]]
    ///         .map(|items| builder.option((), items).id());
    /// let problem = builder.build()?;
    ///
    /// let hint = excover::Solver::new(&problem).assume([ann_monday]).hint()?.unwrap();
    /// assert_eq!((hint.option(), problem.item(hint.item())), (bob_friday, Some(&"bob")));
    /// let item = problem.item_id("monday").unwrap();
    /// assert_eq!(hint.rivals(), [(bob_monday, Removal::Clashes { item, with: Some(ann_monday) })]);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn hint(&mut self) -> Result<Option<Hint>, Error> {
        self.in_several_searches(|solver, timeout| {
            let Some(solution) = solver.find_first()? else { return Ok(None) };
            let (matrix, givens) = (solver.search.matrix.clone(), solver.search.givens.clone());
            let mut board = Board::new(&matrix, &givens);
            let mut hint = board.forced();
            for moves in [ForcedMoves::Leave, ForcedMoves::Make] {
                hint = hint.or_else(|| board.probe(&givens, moves, timeout));
            }
            let mut doubtful = solution.options().to_vec();
            doubtful.retain(|option| !board.is_taken[option.index()]);
            doubtful.sort_unstable_by(|a, b| b.cmp(a));
            while let Some(option) = doubtful.pop().filter(|_| hint.is_none()) {
                timeout.apply(solver.forbid(givens.forbidden.iter().copied().chain([option])));
                match solver.find_first()? {
                    Some(other) => doubtful.retain(|it| other.options().contains(it)),
                    None => hint = board.found_by_search(option),
                }
            }
            Ok(hint)
        })
    }
}

/// What is known of each option, with its reason.
struct Board<'m> {
    matrix: &'m Arc<Matrix>,
    is_taken: Vec<bool>,
    removals: Vec<Option<Removal>>,
}

impl<'m> Board<'m> {
    /// The givens must have a solution.
    fn new(matrix: &'m Arc<Matrix>, givens: &Givens) -> Self {
        let mut is_taken = vec![false; matrix.option_count()];
        // For each item: the weight so far, the entry that it was given, and by which option.
        let mut uses = vec![(0, None); matrix.item_count()];
        for &option in &givens.assumed {
            if !std::mem::replace(&mut is_taken[option.index()], true) {
                for (entry, weight) in matrix.weighted_row(option) {
                    let item = matrix.item(entry).index();
                    uses[item] = (uses[item].0 + weight, Some((entry, option)));
                }
            }
        }
        let clash = |(entry, weight)| {
            let item = matrix.item(entry);
            let (used, last) = uses[item.index()];
            let agrees = matrix.color(entry).is_some() && last.is_some_and(|it| it.0 == entry);
            let with = last.map(|it| it.1);
            (!agrees && used + weight > matrix.bounds(item).1)
                .then_some(Removal::Clashes { item, with })
        };
        let removal = |option: OptionId| {
            matrix.weighted_row(option).find_map(clash).filter(|_| !is_taken[option.index()])
        };
        let mut removals: Vec<_> = matrix.options().map(removal).collect();
        givens.forbidden.iter().for_each(|it| removals[it.index()] = Some(Removal::Forbidden));
        Self { matrix, is_taken, removals }
    }

    fn is_open(&self, option: OptionId) -> bool {
        !self.is_taken[option.index()] && self.removals[option.index()].is_none()
    }

    fn hint(&self, option: OptionId, item: ItemId) -> Hint {
        let rivals =
            self.matrix.column(item).filter_map(|it| Some((it, self.removals[it.index()]?)));
        Hint { option, item, rivals: rivals.collect() }
    }

    /// An option without which an item falls short, with as few rivals as there can be.
    fn forced(&self) -> Option<Hint> {
        let hints = (0..self.matrix.primary_count()).map(ItemId::new).filter_map(|item| {
            let left = self
                .matrix
                .weighted_column(item)
                .filter(|it| self.removals[it.0.index()].is_none());
            let spare =
                left.clone().map(|it| it.1).sum::<u64>().checked_sub(self.matrix.bounds(item).0)?;
            let (option, _) = left.filter(|it| self.is_open(it.0)).find(|it| it.1 > spare)?;
            Some(self.hint(option, item))
        });
        hints.min_by_key(|hint| hint.rivals.len())
    }

    /// Tries each open option, and removes those that fail. Each reason rests on the givens alone.
    fn probe(
        &mut self,
        givens: &Givens,
        moves: ForcedMoves,
        timeout: SharedTimeout,
    ) -> Option<Hint> {
        let simd = Simd::best_up_to(InstructionSet::Portable);
        let mut engine = Engine::Cells.build(self.matrix, simd);
        engine::barred_items(self.matrix).for_each(|item| engine.dismiss(item));
        self.matrix.options().filter(|it| self.is_taken[it.index()]).for_each(|it| engine.take(it));
        for &option in &givens.forbidden {
            if engine.is_live(option) {
                engine.exclude(option);
            }
        }
        for option in self.matrix.options().take_while(|_| !timeout.has_passed()) {
            if !self.is_open(option) || !engine.is_live(option) {
                continue;
            }
            engine.save();
            engine.take(option);
            if let Status::DeadEnd(item) = engine.settle(moves, &mut Vec::new()) {
                let removal =
                    if moves == ForcedMoves::Leave { Removal::Blocks } else { Removal::LeadsTo };
                self.removals[option.index()] = Some(removal(item));
            }
            engine.restore();
        }
        self.forced()
    }

    fn found_by_search(&mut self, option: OptionId) -> Option<Hint> {
        let matrix = self.matrix;
        let item = matrix.primaries(option).min_by_key(|&item| matrix.bounds(item).1)?;
        // Only where the option fills the item does it follow that the others are in no solution.
        for rival in matrix.column(item).filter(|&it| it != option && matrix.bounds(item).1 == 1) {
            self.removals[rival.index()].get_or_insert(Removal::Search);
        }
        Some(self.hint(option, item))
    }
}
