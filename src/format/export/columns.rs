//! A problem item by item, in the numbers that its options get as variables.

use crate::format::WriteError;
use crate::format::error::cannot_hold;
use crate::model::{Entry, ItemId, Matrix, OptionId};
use crate::runtime::task::Givens;

pub(crate) struct Columns<'m> {
    pub matrix: &'m Matrix,
    /// The options, the skipped ones included.
    pub count: usize,
    /// The decimal places of the costs.
    pub places: u32,
    /// Each option's number, by id, unless that is the id.
    pub numbers: Option<&'m [usize]>,
    /// Options that are fixed, by constraints that come last.
    pub givens: Option<&'m Givens>,
}

impl<'m> Columns<'m> {
    pub fn of(matrix: &'m Matrix, places: u32) -> Self {
        Self { matrix, count: matrix.option_count(), places, numbers: None, givens: None }
    }

    /// The variables of a 0/1 program: the options, and then the pairs of an item and a colour.
    pub fn variables(&self) -> Result<usize, WriteError> {
        match self.count {
            0 => cannot_hold("a 0/1 program", "a problem without options"),
            count => Ok(count + self.matrix.colored().len()),
        }
    }

    pub fn number(&self, option: OptionId) -> usize {
        self.numbers.map_or(option.index(), |numbers| numbers[option.index()])
    }

    fn option(&self, number: usize) -> Option<OptionId> {
        self.numbers.map_or(Some(number), |all| all.binary_search(&number).ok()).map(OptionId::new)
    }

    /// The numbers that no option has, and that are never chosen.
    pub fn skipped(&self) -> impl Iterator<Item = usize> {
        (0..self.count).filter(|&number| self.option(number).is_none())
    }

    /// Every number, after its cost.
    pub fn costs(&self) -> impl Iterator<Item = (i64, usize)> {
        (0..self.count).map(|it| (self.option(it).map_or(0, |option| self.matrix.cost(option)), it))
    }

    /// The options that use an item without a colour, each after its weight.
    pub fn plain(&self, item: usize) -> impl Iterator<Item = (u64, usize)> {
        // An item with weights has no colours, and comes in the same order both ways.
        let weights = self.matrix.weighted_column(ItemId::new(item));
        let holders = self.matrix.holders(Entry(item as u32)).iter().zip(weights);
        holders.map(|(&option, (_, weight))| (weight, self.number(option)))
    }

    /// For each colour of an item, the options that give it that colour.
    pub fn colors(&self, item: usize) -> impl Iterator<Item = Vec<usize>> {
        let holders =
            |&entry| self.matrix.holders(entry).iter().map(|&it| self.number(it)).collect();
        self.matrix.entries(ItemId::new(item))[1..].iter().map(holders)
    }

    /// The least and the most weight of plain options and colours that an item allows.
    pub fn bounds(&self, item: usize) -> [u64; 2] {
        let times = self.matrix.multiplicities().get(item);
        times.map_or([0, 1], |times| [times.min() as u64, times.max() as u64])
    }
}
