//! What one rule becomes in the matrix, before it is joined with the variables and the other rules.
//!
//! A rule has items of its own, and reaches the variables in two ways. It can have the option of a
//! value *use* one of its items. Or it can have options of its own, which *read* a variable through
//! the colour of that variable's secondary item. An assignment that obeys the rule leaves exactly
//! one way to choose those options.

use super::connected::Graph;
use super::linear::Sum;
use crate::model::Lists;
use crate::{Multiplicity, limits};
use std::sync::Arc;

/// What one item of a rule is about, for its name.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Whole,
    /// A position in `Rules::values`.
    Value(u32),
    Variable(usize),
    /// An automaton's state after a variable.
    State(usize),
    Number(usize),
}

/// The option that gives `variable` its value at `place` holds `item`.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub variable: u32,
    pub place: u32,
    pub item: u32,
    pub weight: u64,
}

/// An entry of one of the rule's own options.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Item(u32),
    Weighted { item: u32, weight: u64 },
    Colored { item: u32, color: u32 },
    Read { variable: u32, place: u32 },
}

impl Part {
    pub fn read(variable: usize, place: usize) -> Self {
        Self::Read { variable: variable as u32, place: place as u32 }
    }
}

/// What the compiler must know of a rule beside its entries.
#[derive(Clone, Default)]
pub(super) enum Shape {
    #[default]
    Other,
    /// The variables, ascending.
    AllDifferent(Vec<usize>),
    Sum(Sum),
    Connected(Arc<Graph>),
}

#[derive(Clone, Default)]
pub(super) struct Encoding {
    /// Each with its multiplicity, unless it is secondary.
    pub items: Vec<(Option<Multiplicity>, Topic)>,
    pub uses: Vec<Use>,
    pub options: Lists<Part>,
    pub shape: Shape,
}

impl Encoding {
    /// A rule that nothing obeys: an item without options.
    pub fn impossible() -> Self {
        let mut encoding = Self::default();
        encoding.primary(1, Topic::Whole);
        encoding
    }

    pub fn primary(&mut self, times: impl Into<Multiplicity>, topic: Topic) -> u32 {
        self.items.push((Some(times.into()), topic));
        self.items.len() as u32 - 1
    }

    pub fn secondary(&mut self, topic: Topic) -> u32 {
        self.items.push((None, topic));
        self.items.len() as u32 - 1
    }

    pub fn add_use(&mut self, variable: usize, place: usize, item: u32, weight: u64) {
        self.uses.push(Use { variable: variable as u32, place: place as u32, item, weight });
    }
}

/// Refuses a rule that needs so many entries, if they are too many.
pub(super) fn admit(entries: usize) -> Result<(), String> {
    let limit = limits::RULE_ENTRIES;
    let reason = || format!("is too large: it needs more than {limit} entries, which is the limit");
    (entries <= limit).then_some(()).ok_or_else(reason)
}
