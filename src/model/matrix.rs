//! A problem as the engines see it: integers only.
//!
//! A matrix is valid by construction: every option has a primary item, no option repeats an
//! item, only secondary items have colours, and only primary items have weights other than 1.

use super::{ItemId, Lists, Multiplicity, OptionId};
use bitvec::vec::BitVec;
use num_integer::Integer;
use std::sync::OnceLock;

/// A colour, as an index into the problem's colour names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Color(pub u32);

/// One item of an option, with its colour if it has one.
///
/// Numbers below the item count are plain items. Each pair of an item and a colour has one number
/// above those, so two options agree on a colour exactly when they hold the same entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Entry(pub u32);

impl Entry {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Matrix {
    multiplicities: Vec<Multiplicity>,
    item_count: usize,
    colored: Vec<(ItemId, Color)>,
    rows: Lists<Entry>,
    /// Trailing options that cost nothing are left out.
    costs: Vec<i64>,
    /// Set if some weight is not 1.
    weights: Option<Weights>,
    /// Empty unless some option is a helper.
    helpers: BitVec,
    /// Whether methods keep to what a checker's propagation draws from each weighted item by itself.
    is_for_proof: bool,
    /// Made when first needed.
    columns: OnceLock<Columns>,
}

#[derive(Clone, Debug)]
struct Weights {
    /// One for each entry of the rows.
    by_entry: Vec<u64>,
    /// For each primary item, in the order of its options. It is empty if they are all 1.
    by_item: Lists<u64>,
    totals: Vec<u64>,
}

#[derive(Clone, Debug)]
struct Columns {
    /// For each entry, the options that hold it.
    holders: Lists<OptionId>,
    /// For each item, its entries: the plain one, and one for each colour.
    entries: Lists<Entry>,
}

impl Matrix {
    /// A matrix without weights or helpers.
    pub(crate) fn new(
        multiplicities: Vec<Multiplicity>,
        item_count: usize,
        colored: Vec<(ItemId, Color)>,
        rows: Lists<Entry>,
        costs: Vec<i64>,
    ) -> Self {
        Self { multiplicities, item_count, colored, rows, costs, ..Self::default() }
    }

    /// Gives the entries of the rows their weights, in order. Those that are left out are 1.
    pub fn with_weights(mut self, mut by_entry: Vec<u64>) -> Self {
        if by_entry.iter().all(|&weight| weight == 1) {
            return self;
        }
        by_entry.resize(self.rows.values().len(), 1);
        let entries = self.rows.values().iter().map(|entry| entry.index()).zip(&by_entry);
        let primary = entries.filter(|&(item, _)| item < self.primary_count());
        let mut totals = vec![0; self.primary_count()];
        let mut is_weighted = vec![false; self.primary_count()];
        for (item, &weight) in primary.clone() {
            totals[item] += weight;
            is_weighted[item] |= weight != 1;
        }
        let weighted = primary.filter(|&(item, _)| is_weighted[item]).map(|(item, &it)| (item, it));
        let by_item = Lists::grouped(self.primary_count(), weighted);
        self.weights = Some(Weights { by_entry, by_item, totals });
        self
    }

    /// Marks the helpers. Options that are left out are none.
    pub fn with_helpers(self, helpers: BitVec) -> Self {
        Self { helpers: if helpers.any() { helpers } else { BitVec::new() }, ..self }
    }

    /// A copy with other costs.
    pub fn with_costs(&self, costs: Vec<i64>) -> Self {
        Self { costs, ..self.clone() }
    }

    /// A copy for a search that writes a proof, to which helpers are options like any other.
    pub fn for_proof(&self) -> Self {
        Self { is_for_proof: true, helpers: BitVec::new(), ..self.clone() }
    }

    /// Marks it as a part of `whole`.
    pub fn within(self, whole: &Self) -> Self {
        Self { is_for_proof: whole.is_for_proof, ..self }
    }

    pub fn is_for_proof(&self) -> bool {
        self.is_for_proof
    }

    /// The unit in which methods count an item's weights: their greatest common divisor.
    pub fn weight_unit(&self, item: ItemId) -> u64 {
        let divisor =
            self.weighted_column(item).fold(0, |unit: u64, (_, weight)| unit.gcd(&weight));
        if self.is_for_proof { 1 } else { divisor }
    }

    /// The same options under other bounds, without their weights and costs.
    pub fn unweighted(&self, multiplicities: Vec<Multiplicity>) -> Self {
        let (colored, rows) = (self.colored.clone(), self.rows.clone());
        Self::new(multiplicities, self.item_count, colored, rows, Vec::new())
    }

    #[inline]
    pub fn has_weights(&self) -> bool {
        self.weights.is_some()
    }

    #[inline]
    pub fn has_helpers(&self) -> bool {
        !self.helpers.is_empty()
    }

    #[inline]
    pub fn is_helper(&self, option: OptionId) -> bool {
        self.helpers.get(option.index()).is_some_and(|bit| *bit)
    }

    /// The weights of an item's options, or nothing if they are all 1.
    #[inline]
    fn weights_of(&self, item: ItemId) -> &[u64] {
        let weights = self.weights.as_ref().filter(|_| item.index() < self.primary_count());
        weights.map_or(&[], |weights| &weights.by_item[item.index()])
    }

    /// Whether some option gives the item a weight other than 1.
    #[inline]
    pub fn is_weighted(&self, item: ItemId) -> bool {
        !self.weights_of(item).is_empty()
    }

    /// An option's entries, each with its weight.
    #[inline]
    pub fn weighted_row(
        &self,
        option: OptionId,
    ) -> impl ExactSizeIterator<Item = (Entry, u64)> + Clone {
        let weights = self.weights.as_ref().map_or(&[][..], |weights| &weights.by_entry);
        let entry = move |at| (self.rows.values()[at], weights.get(at).copied().unwrap_or(1));
        self.rows.span(option.index()).map(entry)
    }

    /// The options that contain an item, each with its weight there.
    pub fn weighted_column(&self, item: ItemId) -> impl Iterator<Item = (OptionId, u64)> + Clone {
        self.column(item).zip(self.weights_of(item).iter().copied().chain(std::iter::repeat(1)))
    }

    /// The weights of all the options of an item.
    pub fn total_weight(&self, item: ItemId) -> u64 {
        let total = self.weights.as_ref().and_then(|weights| weights.totals.get(item.index()));
        total.copied().unwrap_or_else(|| {
            self.entries(item).iter().map(|&entry| self.holders(entry).len() as u64).sum()
        })
    }

    /// The least and the most weight that an item takes. Bounds beyond its total all mean the same,
    /// so the most is cut to the total, and the least to one more. A secondary item takes one use.
    pub fn bounds(&self, item: ItemId) -> (u64, u64) {
        self.multiplicities.get(item.index()).map_or((0, 1), |times| {
            let total = self.total_weight(item);
            ((times.min() as u64).min(total + 1), times.most().min(total))
        })
    }

    #[inline]
    pub fn primary_count(&self) -> usize {
        self.multiplicities.len()
    }

    #[inline]
    pub fn item_count(&self) -> usize {
        self.item_count
    }

    #[inline]
    pub fn option_count(&self) -> usize {
        self.rows.len()
    }

    /// One more than the largest [`Entry`].
    pub fn entry_bound(&self) -> usize {
        self.item_count + self.colored.len()
    }

    /// The pairs of an item and a colour, in the order of their entries.
    pub fn colored(&self) -> &[(ItemId, Color)] {
        &self.colored
    }

    /// One for each primary item.
    pub fn multiplicities(&self) -> &[Multiplicity] {
        &self.multiplicities
    }

    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + Clone + use<> {
        (0..self.option_count()).map(OptionId::new)
    }

    pub fn rows(&self) -> &Lists<Entry> {
        &self.rows
    }

    /// An option's entries, in the order in which the user gave them.
    #[inline]
    pub fn row(&self, option: OptionId) -> &[Entry] {
        &self.rows[option.index()]
    }

    #[inline]
    pub fn is_primary(&self, entry: Entry) -> bool {
        entry.index() < self.primary_count()
    }

    /// The primary items of an option.
    #[inline]
    pub fn primaries(&self, option: OptionId) -> impl Iterator<Item = ItemId> + Clone {
        let primary = self.row(option).iter().filter(|&&entry| self.is_primary(entry));
        primary.map(|entry| ItemId::new(entry.index()))
    }

    #[inline]
    pub fn item(&self, entry: Entry) -> ItemId {
        match entry.index().checked_sub(self.item_count) {
            None => ItemId::new(entry.index()),
            Some(pair) => self.colored[pair].0,
        }
    }

    #[inline]
    pub fn color(&self, entry: Entry) -> Option<Color> {
        entry.index().checked_sub(self.item_count).map(|pair| self.colored[pair].1)
    }

    #[inline]
    fn columns(&self) -> &Columns {
        self.columns.get_or_init(|| {
            let held = |option| self.row(option).iter().map(move |entry| (entry.index(), option));
            let entries = (0..self.entry_bound() as u32).map(Entry);
            let entries = entries.map(|entry| (self.item(entry).index(), entry));
            Columns {
                holders: Lists::grouped(self.entry_bound(), self.options().flat_map(held)),
                entries: Lists::grouped(self.item_count, entries),
            }
        })
    }

    /// An item's entries: the plain one, and then one for each of its colours.
    #[inline]
    pub fn entries(&self, item: ItemId) -> &[Entry] {
        &self.columns().entries[item.index()]
    }

    /// Whether at most one of the options that hold this entry can be chosen.
    pub(crate) fn is_exclusive(&self, entry: Entry) -> bool {
        let times = self.multiplicities().get(entry.index());
        self.color(entry).is_none() && times.is_none_or(|times| times.max() <= 1)
    }

    /// The options that hold an entry, ascending.
    #[inline]
    pub fn holders(&self, entry: Entry) -> &[OptionId] {
        &self.columns().holders[entry.index()]
    }

    /// The options that contain an item, in any colour.
    pub fn column(&self, item: ItemId) -> impl Iterator<Item = OptionId> + Clone {
        self.entries(item).iter().flat_map(|&entry| self.holders(entry)).copied()
    }

    #[inline]
    pub fn cost(&self, option: OptionId) -> i64 {
        self.costs.get(option.index()).copied().unwrap_or(0)
    }

    /// Cannot overflow: `limits::OPTIONS` costs of 64 bits need fewer than 90 bits.
    pub fn total_cost(&self, options: &[OptionId]) -> i128 {
        options.iter().map(|&option| i128::from(self.cost(option))).sum()
    }
}
