//! What a check found.

use crate::methods::arguments::Argument;
use crate::model::Lists;
use crate::{ItemId, OptionId};

/// Whether a problem has a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solvability {
    /// A solution was found.
    Solvable,
    /// There is none, and [`Report::conflict`] says why.
    Unsolvable,
    /// The time ran out first.
    Unknown,
}

/// The findings of [`check`](super::check). Every list is ascending, and everything in it is
/// proven. [`Problem::item`](crate::Problem::item) and [`Problem::option`](crate::Problem::option)
/// turn its ids into your own names.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) uncovered: Vec<ItemId>,
    pub(super) unused: Vec<ItemId>,
    pub(super) duplicates: Lists<OptionId>,
    pub(super) components: Lists<ItemId>,
    pub(super) solvability: Solvability,
    pub(super) conflict: Vec<ItemId>,
    pub(super) contested: Vec<ItemId>,
    pub(super) argument: Option<Argument>,
    pub(super) unusable: Vec<OptionId>,
    pub(super) is_complete: bool,
}

impl Report {
    /// Primary items that have fewer options, or less weight, than they need. Any one rules out every solution.
    pub fn uncovered_items(&self) -> &[ItemId] {
        &self.uncovered
    }

    /// Items that are in no option and need not be: secondary ones, and those with a bound of 0.
    pub fn unused_items(&self) -> &[ItemId] {
        &self.unused
    }

    /// Groups of options with the same items, colours and weights, whatever their costs.
    pub fn duplicate_options(&self) -> impl ExactSizeIterator<Item = &[OptionId]> {
        self.duplicates.iter()
    }

    /// The items of each independent component. Items without options belong to none.
    pub fn components(&self) -> impl ExactSizeIterator<Item = &[ItemId]> {
        self.components.iter()
    }

    /// Whether there is a solution.
    pub fn solvability(&self) -> Solvability {
        self.solvability
    }

    /// For an unsolvable problem, primary items that cannot be covered together, even if every
    /// other item may go uncovered. Otherwise empty.
    pub fn conflict(&self) -> &[ItemId] {
        &self.conflict
    }

    /// The other items, secondary ones included, that the [`conflict`](Self::conflict) competes for:
    /// their upper bounds or colours stand in its way. It may be empty if there is an
    /// [`argument`](Self::argument) that needs none.
    pub fn contested(&self) -> &[ItemId] {
        &self.contested
    }

    /// For an unsolvable problem, a short proof of that, if there is one.
    pub fn argument(&self) -> Option<&Argument> {
        self.argument.as_ref()
    }

    /// Options that are in no solution. Empty for an unsolvable problem, where all of them are.
    pub fn unusable_options(&self) -> &[OptionId] {
        &self.unusable
    }

    /// Whether the time sufficed. Then every unusable option is listed, and no item can be dropped
    /// from the conflict.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}
