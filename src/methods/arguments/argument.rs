//! Short proofs that a problem has no solution. Each is checked in exact arithmetic as it is made.

use crate::engine::Residual;
use crate::model::{Entry, ItemId, Matrix, OptionId};
use crate::proof::{Combination, Log};

/// A short proof that a problem has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Argument {
    /// Some items need more than others can give.
    Counting(Shortage),
    /// The items can be given weights that no sum of options adds up to.
    Coloring(Coloring),
}

impl Argument {
    /// The primary items that it shows cannot be covered together.
    pub(crate) fn items(&self) -> impl Iterator<Item = ItemId> {
        let (needs, weights): (&[_], &[_]) = match self {
            Self::Counting(shortage) => (&shortage.needs, &[]),
            Self::Coloring(coloring) => (&[], &coloring.weights),
        };
        needs.iter().map(|it| it.0).chain(weights.iter().map(|it| it.0))
    }

    /// Writes it as steps of a proof.
    pub(crate) fn write(&self, matrix: &Matrix, log: &Log) {
        match self {
            Self::Counting(Shortage { needs, limits, .. }) => {
                let mut sum = Combination::default();
                needs.iter().for_each(|it| sum.add(log.row(it.0, true), it.1.into(), 0));
                limits.iter().for_each(|it| sum.add(log.limit(matrix, it.0), it.1.into(), 0));
                log.sum(&sum);
            }
            Self::Coloring(Coloring { weights, modulus, .. }) => {
                let (mut terms, mut total): (Vec<_>, _) =
                    (matrix.options().map(|it| (0, it)).collect(), 0);
                for &(item, weight) in weights {
                    total +=
                        i128::from(weight) * matrix.multiplicities()[item.index()].min() as i128;
                    for (option, times) in matrix.weighted_column(item) {
                        terms[option.index()].0 += i128::from(weight) * i128::from(times);
                    }
                }
                log.refute_modulo(weights, (&terms, total), *modulus);
            }
        }
    }

    /// The argument for a part of a problem, as one for the whole, if it holds there.
    pub(crate) fn lifted(&self, part: &Residual, whole: &Matrix) -> Option<Self> {
        let index = |item: ItemId| part.items[item.index()].index();
        match self {
            Self::Counting(Shortage { needs, limits, .. }) => {
                let mut weights = vec![0; whole.item_count()];
                needs.iter().for_each(|&(item, weight)| weights[index(item)] = weight as i32);
                limits.iter().for_each(|&(item, weight)| weights[index(item)] = -(weight as i32));
                Shortage::new(whole, &weights).map(Self::Counting)
            }
            Self::Coloring(coloring) => {
                let mut weights = vec![0; whole.primary_count()];
                coloring.weights.iter().for_each(|&(item, weight)| weights[index(item)] = weight);
                Coloring::new(whole, &weights, coloring.modulus).map(Self::Coloring)
            }
        }
    }
}

/// A counting argument.
///
/// Each item of [`needs`](Self::needs) and of [`limits`](Self::limits) has a weight, most often 1.
/// No option holds more weight of the first kind than of the second, but for the few that are listed
/// as [`exceptions`](Self::exceptions). Yet the first need more weight in all than the second allow.
/// An option that [counts several times](crate::NewOption::weight) holds an item's weight as often.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortage {
    needs: Vec<(ItemId, u64)>,
    limits: Vec<(ItemId, u64)>,
    exceptions: Vec<(OptionId, u64)>,
    needed: u128,
    available: u128,
}

impl Shortage {
    /// The argument with these weights, one for each item and negative for limits, if it holds.
    pub(crate) fn new(matrix: &Matrix, weights: &[i32]) -> Option<Self> {
        let (mut needs, mut limits, mut needed, mut available) = (Vec::new(), Vec::new(), 0, 0);
        for (item, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight != 0) {
            let times = matrix.multiplicities().get(item).copied().unwrap_or((..=1).into());
            let (list, sum, bound) = match weight {
                1.. => (&mut needs, &mut needed, times.min() as u64),
                _ => (&mut limits, &mut available, times.most()),
            };
            list.push((ItemId::new(item), weight.unsigned_abs().into()));
            *sum += u128::from(weight.unsigned_abs()) * u128::from(bound);
        }
        // Options may share a coloured entry, so those are past the end of the weights.
        let gain = |(entry, times): (Entry, u64)| {
            weights.get(entry.index()).map_or(0, |&it| i128::from(it) * i128::from(times))
        };
        let excess = |option| (option, matrix.weighted_row(option).map(gain).sum::<i128>());
        let excesses = matrix.options().map(excess).filter(|(_, excess)| *excess > 0);
        let exceptions =
            excesses.map(|(option, excess)| Some((option, u64::try_from(excess).ok()?)));
        let exceptions: Vec<_> = exceptions.collect::<Option<_>>()?;
        available += exceptions.iter().map(|&(_, excess)| u128::from(excess)).sum::<u128>();
        (needed > available).then_some(Self { needs, limits, exceptions, needed, available })
    }

    /// The primary items that need too much, ascending, each with its weight.
    pub fn needs(&self) -> &[(ItemId, u64)] {
        &self.needs
    }

    /// The items whose upper bounds stand in the way, ascending, each with its weight. Only the uses
    /// of a secondary item that have no colour count.
    pub fn limits(&self) -> &[(ItemId, u64)] {
        &self.limits
    }

    /// The options that give more than the limits account for, each with the difference. An option
    /// can be chosen only once.
    pub fn exceptions(&self) -> &[(OptionId, u64)] {
        &self.exceptions
    }

    /// The lower bounds of the needs, each times its weight, added up.
    pub fn needed(&self) -> u128 {
        self.needed
    }

    /// The same for the upper bounds of the limits, plus the exceptions. It is less than is needed.
    pub fn available(&self) -> u128 {
        self.available
    }
}

/// A colouring argument, like the one for a chessboard without two opposite corners.
///
/// The weights of each option's items add up to a multiple of the modulus, and so would those of any
/// solution. But the weights of all items, each as often as it must be covered, do not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coloring {
    weights: Vec<(ItemId, u32)>,
    modulus: u32,
    remainder: u32,
}

impl Coloring {
    /// The argument with these weights, one for each primary item, if it holds.
    pub(crate) fn new(matrix: &Matrix, weights: &[u32], modulus: u32) -> Option<Self> {
        let add = |sum: u32, more: u32| (sum + more) % modulus;
        let term = |(entry, times): (Entry, u64)| {
            weights.get(entry.index()).map_or(0, |it| it * (times % u64::from(modulus)) as u32)
        };
        let sum_of = |option| matrix.weighted_row(option).map(term).fold(0, add);
        let mut remainder = 0;
        for (times, &weight) in matrix.multiplicities().iter().zip(weights).filter(|it| *it.1 != 0)
        {
            (times.min() == times.max()).then_some(())?;
            remainder = add(remainder, weight * (times.min() % modulus as usize) as u32);
        }
        (remainder != 0 && matrix.options().all(|option| sum_of(option) == 0)).then(|| {
            let weights = (0..).map(ItemId::new).zip(weights.iter().copied());
            Self { weights: weights.filter(|it| it.1 != 0).collect(), modulus, remainder }
        })
    }

    /// The primary items whose weight is not 0, ascending. Each must be covered a fixed number of times.
    pub fn weights(&self) -> &[(ItemId, u32)] {
        &self.weights
    }

    /// The number that each option's weights are a multiple of.
    pub fn modulus(&self) -> u32 {
        self.modulus
    }

    /// What is left when the weight of the whole problem is divided by the modulus. It is not 0.
    pub fn remainder(&self) -> u32 {
        self.remainder
    }
}
