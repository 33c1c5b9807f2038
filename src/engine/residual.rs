//! What is left of a problem, renumbered as a problem of its own.

use super::backend::Backend;
use crate::model::{Entry, ItemId, Lists, Matrix, Multiplicity, OptionId};
use std::sync::Arc;

/// Marks a coloured entry, until the item count is known.
const COLORED: u32 = 1 << 31;

/// Some options of a matrix, as a matrix.
#[derive(Clone, Debug)]
pub(crate) struct Residual {
    pub matrix: Arc<Matrix>,
    /// What its options and items are called in the matrix that it came from.
    pub options: Vec<OptionId>,
    pub items: Vec<ItemId>,
}

impl Residual {
    /// The problem of covering `primaries` with `options`, each of which must have one of them. All
    /// other items of those options become secondary, and lose their weights. It takes time for these options only.
    pub fn new(
        matrix: &Matrix,
        primaries: impl IntoIterator<Item = (ItemId, Multiplicity)>,
        options: Vec<OptionId>,
    ) -> Self {
        Self::keeping(matrix, primaries, options, |_| true)
    }

    /// The same, without those other items that fail a test.
    pub fn keeping(
        matrix: &Matrix,
        primaries: impl IntoIterator<Item = (ItemId, Multiplicity)>,
        options: Vec<OptionId>,
        keep: impl Fn(ItemId) -> bool,
    ) -> Self {
        let (mut items, bounds): (Vec<_>, Vec<_>) = primaries.into_iter().unzip();
        let plain = |item: ItemId| Entry(item.index() as u32);
        let mut numbers: foldhash::HashMap<_, _> =
            items.iter().map(|&item| plain(item)).zip(0..).collect();
        let (mut colored, mut rows) = (Vec::new(), Lists::default());
        let (mut row, mut weights) = (Vec::new(), Vec::new());
        for &option in &options {
            let mut renumber = |entry| {
                if let Some(&number) = numbers.get(&entry) {
                    return Some(Entry(number));
                }
                let item = Some(matrix.item(entry)).filter(|&item| keep(item))?;
                let number = *numbers.entry(plain(item)).or_insert_with(|| {
                    items.push(item);
                    items.len() as u32 - 1
                });
                let Some(color) = matrix.color(entry) else { return Some(Entry(number)) };
                let pair = COLORED | colored.len() as u32;
                colored.push((ItemId::new(number as usize), color));
                numbers.insert(entry, pair);
                Some(Entry(pair))
            };
            row.clear();
            for (entry, weight) in matrix.weighted_row(option) {
                let Some(entry) = renumber(entry) else { continue };
                row.push(entry);
                if matrix.has_weights() {
                    weights.push(if entry.index() < bounds.len() { weight } else { 1 });
                }
            }
            rows.push_slice(&row);
        }
        for entry in rows.values_mut().iter_mut().filter(|entry| entry.0 & COLORED != 0) {
            entry.0 = items.len() as u32 + (entry.0 ^ COLORED);
        }
        let costs = options.iter().map(|&option| matrix.cost(option)).collect();
        let helpers = options.iter().take_while(|_| matrix.has_helpers());
        let helpers = helpers.map(|&option| matrix.is_helper(option)).collect();
        let matrix = Matrix::new(bounds, items.len(), colored, rows, costs).within(matrix);
        Self { matrix: matrix.with_weights(weights).with_helpers(helpers).into(), options, items }
    }

    /// Some items and all their options, which have no other items.
    pub fn of_component(matrix: &Matrix, items: &[ItemId], options: Vec<OptionId>) -> Self {
        let bounds = |&item: &ItemId| Some((item, *matrix.multiplicities().get(item.index())?));
        Self::new(matrix, items.iter().filter_map(bounds), options)
    }

    /// What is left in a settled engine that is at no dead end.
    pub fn of_engine(matrix: &Matrix, engine: &mut dyn Backend) -> Self {
        let (mut open, mut options) = (Vec::new(), Vec::new());
        engine.open_items(u32::MAX, &mut open);
        engine.live_options(&mut options);
        let bounds = open.iter().map(|open| {
            let (need, room) = engine.remaining(open.item);
            (open.item, Multiplicity::between(need, room))
        });
        Self::new(matrix, bounds, options)
    }

    /// Some of its options, by their ids in the matrix that it came from.
    pub fn originals(&self, options: &[OptionId]) -> impl Iterator<Item = OptionId> {
        options.iter().map(|option| self.options[option.index()])
    }
}
