//! Collects items and options, and checks them.

mod slots;

pub(crate) use slots::{Slot, Use};

use super::problem::{Names, Options, Set};
use super::{
    AnyPruner, BuildError, Color, Entry, ItemId, Lists, Matrix, Multiplicity, OptionId, Problem,
    Pruner, limits,
};
use bitvec::vec::BitVec;
use std::fmt::{Debug, Display, Write};
use std::hash::Hash;
use std::sync::Arc;

/// Marks an entry that indexes `Builder::colored`, until the item count is known.
const COLORED: u32 = 1 << 31;

/// Collects the items and options of a [`Problem`].
///
/// `I` names an item, and `C` is what an option means to you. Items may be declared before or after
/// the options that use them. Mistakes are reported by [`build`](Self::build).
///
/// ```
/// use excover::{Builder, Solver};
///
/// let mut builder = Builder::new();
/// builder.primary(["early", "late"]);
/// builder.primary(["ann", "bob"]).times(0..=2);
/// builder.secondary(["van"]);
/// builder.option("Ann opens", ["early", "ann"]).color("van", "north").cost(3);
/// builder.option("Ann closes", ["late", "ann"]).color("van", "south");
/// builder.option("Bob closes", ["late", "bob"]).color("van", "north");
/// let problem = builder.build()?;
/// assert_eq!(Solver::new(&problem).count()?, 1);
/// # Ok::<(), excover::Error>(())
/// ```
#[derive(Debug)]
pub struct Builder<I, C> {
    /// Every item seen, declared or not. Entries index this until `build` renumbers them.
    items: Set<I>,
    declared: Vec<bool>,
    primary: Vec<u32>,
    multiplicities: Vec<Multiplicity>,
    secondary: Vec<u32>,
    colors: Set<String>,
    colored: Set<(u32, Color)>,
    color_text: String,
    /// The length of all colours, and of the item names that were read from a file.
    name_bytes: usize,
    rows: Lists<Entry>,
    /// One for each entry, up to the last that is not 1.
    weights: Vec<u64>,
    helpers: BitVec,
    costs: Vec<i64>,
    choices: Vec<C>,
    pruner: Option<Arc<dyn AnyPruner>>,
    /// The first mistake. Once set, nothing more is stored, so that memory stays within the limits.
    error: Option<BuildError>,
}

impl<I, C> Default for Builder<I, C> {
    fn default() -> Self {
        Self {
            items: Set::default(),
            declared: Vec::new(),
            primary: Vec::new(),
            multiplicities: Vec::new(),
            secondary: Vec::new(),
            colors: Set::default(),
            colored: Set::default(),
            color_text: String::new(),
            name_bytes: 0,
            rows: Lists::default(),
            weights: Vec::new(),
            helpers: BitVec::new(),
            costs: Vec::new(),
            choices: Vec::new(),
            pruner: None,
            error: None,
        }
    }
}

impl<I: Eq + Hash + Debug, C> Builder<I, C> {
    /// A builder with no items and no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares items that every solution covers exactly once, or [`times`](PrimaryItems::times) times.
    pub fn primary(&mut self, items: impl IntoIterator<Item = I>) -> PrimaryItems<'_> {
        let start = self.primary.len();
        for item in items {
            let Some(slot) = self.slot_for(item) else { break };
            self.declare(slot, Some(Multiplicity::ONCE));
        }
        PrimaryItems(&mut self.multiplicities[start..])
    }

    /// Declares items that a solution covers at most once, or many times in one colour.
    pub fn secondary(&mut self, items: impl IntoIterator<Item = I>) {
        for item in items {
            let Some(slot) = self.slot_for(item) else { break };
            self.declare(slot, None);
        }
    }

    /// Adds an option that covers `items` and stands for `choice`.
    pub fn option(&mut self, choice: C, items: impl IntoIterator<Item = I>) -> NewOption<'_, I, C> {
        let id = OptionId::new(self.choices.len());
        if self.admit(self.choices.len(), limits::OPTIONS, "options") {
            self.choices.push(choice);
            self.rows.push([]);
        }
        for item in items {
            let Some(slot) = self.intern(item) else { break };
            self.append(Entry(slot));
        }
        NewOption { builder: self, id }
    }

    /// Adds a rule that the items cannot express, which every solver of the problem obeys. Such a
    /// problem cannot be written to a file.
    pub fn pruner(&mut self, pruner: impl Pruner) {
        self.pruner = Some(<dyn AnyPruner>::and(self.pruner.as_deref(), pruner));
    }

    /// Checks the encoding and finishes the problem.
    pub fn build(mut self) -> Result<Problem<I, C>, BuildError> {
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        let mut id_of_slot = vec![u32::MAX; self.items.len()];
        let slot_of_id: Vec<u32> = self.primary.iter().chain(&self.secondary).copied().collect();
        for (id, &slot) in (0..).zip(&slot_of_id) {
            id_of_slot[slot as usize] = id;
        }
        self.check_multiplicities()?;
        self.check_options(&id_of_slot)?;
        self.check_weights(&id_of_slot)?;

        let item_count = slot_of_id.len();
        for entry in self.rows.values_mut() {
            entry.0 = match entry.0 & COLORED {
                0 => id_of_slot[entry.index()],
                _ => item_count as u32 + (entry.0 ^ COLORED),
            };
        }
        let id = |slot: u32| ItemId::new(id_of_slot[slot as usize] as usize);
        let colored = self.colored.iter().map(|&(slot, color)| (id(slot), color)).collect();
        let matrix = Matrix::new(self.multiplicities, item_count, colored, self.rows, self.costs)
            .with_weights(self.weights)
            .with_helpers(self.helpers);
        let names = Names { items: self.items, id_of_slot, slot_of_id, colors: self.colors };
        let options = Options { matrix: matrix.into(), choices: self.choices };
        Ok(Problem::new(names, options, self.pruner))
    }

    /// The first mistake so far, which lets a reader give up on an endless input.
    pub(crate) fn error(&self) -> Option<&BuildError> {
        self.error.as_ref()
    }

    /// Has `build` fail, unless it will already.
    pub(crate) fn fail(&mut self, error: BuildError) {
        self.error.get_or_insert(error);
    }

    /// Whether one more of something fits, given that `count` exist.
    fn admit(&mut self, count: usize, limit: usize, what: &'static str) -> bool {
        if count >= limit {
            self.fail(BuildError::TooLarge { what, limit });
        }
        self.error.is_none()
    }

    fn intern(&mut self, item: I) -> Option<u32> {
        if self.error.is_some() {
            return None;
        }
        let (slot, _) = self.items.insert_full(item);
        self.admit(slot, limits::ITEMS, "items").then_some(slot as u32)
    }

    fn append(&mut self, entry: Entry) {
        if self.admit(self.rows.values().len(), limits::ENTRIES, "matrix entries") {
            self.rows.extend_last(entry);
        }
    }

    fn intern_color(&mut self, color: impl Display) -> Color {
        self.color_text.clear();
        // Writing to a `String` fails only if the colour's own `Display` does; its text so far serves.
        let _ = write!(self.color_text, "{color}");
        let text = std::mem::take(&mut self.color_text);
        let color = self.color_named(&text);
        self.color_text = text;
        color
    }

    fn name(&self, slot: u32) -> String {
        format!("{:?}", self.items[slot as usize])
    }

    fn slot(&self, entry: Entry) -> u32 {
        match entry.0 & COLORED {
            0 => entry.0,
            _ => self.colored[(entry.0 ^ COLORED) as usize].0,
        }
    }

    fn check_multiplicities(&self) -> Result<(), BuildError> {
        for (&slot, times) in self.primary.iter().zip(&self.multiplicities) {
            let (min, max) = (times.min(), times.max());
            if min > max {
                return Err(BuildError::EmptyRange { item: self.name(slot), min, max });
            }
        }
        Ok(())
    }

    fn check_options(&self, id_of_slot: &[u32]) -> Result<(), BuildError> {
        let primary_ids = 0..self.primary.len() as u32;
        let mut last_seen_in = vec![None; self.items.len()];
        for (index, row) in self.rows.iter().enumerate() {
            let option = OptionId::new(index);
            let mut has_primary = false;
            for &entry in row {
                let slot = self.slot(entry);
                let id = id_of_slot[slot as usize];
                if id == u32::MAX {
                    return Err(BuildError::UndeclaredItem { option, item: self.name(slot) });
                }
                if last_seen_in[slot as usize].replace(option) == Some(option) {
                    return Err(BuildError::RepeatedItem { option, item: self.name(slot) });
                }
                if primary_ids.contains(&id) && entry.0 & COLORED != 0 {
                    return Err(BuildError::ColoredPrimary { option, item: self.name(slot) });
                }
                has_primary |= primary_ids.contains(&id);
            }
            if !has_primary {
                let names: Vec<_> = row.iter().map(|&entry| self.name(self.slot(entry))).collect();
                return Err(BuildError::NoPrimaryItem { option, items: names.join(", ") });
            }
        }
        Ok(())
    }

    fn check_weights(&self, id_of_slot: &[u32]) -> Result<(), BuildError> {
        if self.weights.is_empty() {
            return Ok(());
        }
        let mut totals = vec![0u64; self.primary.len()];
        let mut weights = self.weights.iter().copied().chain(std::iter::repeat(1));
        for (index, row) in self.rows.iter().enumerate() {
            for (&entry, weight) in row.iter().zip(&mut weights) {
                let (option, slot) = (OptionId::new(index), self.slot(entry));
                let item = || self.name(slot);
                match totals.get_mut(id_of_slot[slot as usize] as usize) {
                    _ if weight == 0 => {
                        return Err(BuildError::ZeroWeight { option, item: item() });
                    }
                    None if weight == 1 => {}
                    None => return Err(BuildError::WeightedSecondary { option, item: item() }),
                    Some(total) if weight <= limits::WEIGHT - *total => *total += weight,
                    Some(_) => {
                        return Err(BuildError::TooHeavy { item: item(), limit: limits::WEIGHT });
                    }
                }
            }
        }
        Ok(())
    }
}

/// The items that [`Builder::primary`] just declared.
#[derive(Debug)]
pub struct PrimaryItems<'b>(&'b mut [Multiplicity]);

impl PrimaryItems<'_> {
    /// Has each of these items covered that many times: `2`, `1..=3`, `..=3` or `1..`.
    pub fn times(self, times: impl Into<Multiplicity>) {
        self.0.fill(times.into());
    }
}

/// The option that [`Builder::option`] just added.
#[derive(Debug)]
pub struct NewOption<'b, I, C> {
    builder: &'b mut Builder<I, C>,
    id: OptionId,
}

impl<I: Eq + Hash + Debug, C> NewOption<'_, I, C> {
    /// Adds one more item, without a colour.
    pub fn item(&mut self, item: I) -> &mut Self {
        if let Some(slot) = self.builder.intern(item) {
            self.builder.append(Entry(slot));
        }
        self
    }

    /// Adds a primary item, towards whose bounds the option counts `weight` times.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(["hours"]).times(10..=12);
    /// for hours in [4, 6, 8] {
    ///     builder.option(hours, []).weight("hours", hours);
    /// }
    /// assert_eq!(excover::Solver::new(&builder.build()?).count()?, 2);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn weight(&mut self, item: I, weight: u64) -> &mut Self {
        self.item(item).weigh(weight);
        self
    }

    /// Makes it a helper. Solutions that differ only in their helpers are one solution. Queries
    /// show it with any helpers that fit, and [`best`](crate::Solver::best) with the cheapest.
    pub fn helper(&mut self) -> &mut Self {
        if self.builder.error.is_none() {
            self.builder.helpers.resize(self.id.index(), false);
            self.builder.helpers.push(true);
        }
        self
    }

    /// Adds a secondary item in a colour. Options may share the item if they agree on the colour.
    /// Two colours are the same when they display the same.
    pub fn color(&mut self, item: I, color: impl Display) -> &mut Self {
        if let Some(slot) = self.builder.intern(item) {
            let color = self.builder.intern_color(color);
            self.entry(Slot(slot), Some(color));
        }
        self
    }

    /// Sets the cost, which is 0 otherwise. It may be negative.
    pub fn cost(&mut self, cost: i64) -> &mut Self {
        let costs = &mut self.builder.costs;
        if self.builder.error.is_none() && (cost != 0 || costs.len() > self.id.index()) {
            costs.resize(self.id.index(), 0);
            costs.push(cost);
        }
        self
    }

    /// The option's id, for assuming or forbidding it later.
    pub fn id(&self) -> OptionId {
        self.id
    }
}
