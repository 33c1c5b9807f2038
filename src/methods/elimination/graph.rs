//! What each item adds to a boundary.

use crate::model::{ItemId, Lists, Matrix, OptionId};
use std::sync::Arc;

/// How a state records the use of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// No set of options can break its rule, so it is left out.
    Free,
    /// One bit, for an item that takes at most one option.
    Once { required: bool },
    /// A code for the colour, of which none has all the bits of another. A use without a colour sets
    /// them all.
    Colored { width: u32 },
    /// The weight so far. Without a `max` that binds, it stops counting at `min`.
    Counter { min: u64, max: Option<u64> },
}

/// An item, and how many of its options something has.
pub(super) type Touch = (u32, u32);

pub(super) struct Graph {
    pub matrix: Arc<Matrix>,
    /// For each option, or for none if they play no part.
    pub costs: Vec<i64>,
    pub kinds: Vec<Kind>,
    pub degrees: Vec<u32>,
    /// For each entry with a colour, its code.
    codes: Vec<u64>,
    /// For each item and each number of its options that are inside, the bits that it seems to add to
    /// the number of states.
    bits: Lists<f32>,
}

/// The next larger number with as many ones.
fn next_code(code: u64) -> u64 {
    let carried = code + (1 << code.trailing_zeros());
    carried | (code ^ carried) >> (code.trailing_zeros() + 2)
}

/// The fewest bits whose subsets of half their number give so many colours a code each.
fn code_width(colors: usize) -> u32 {
    let codes = |width: u64| num_integer::binomial(width, width / 2);
    (2..).find(|&width| codes(width) >= colors as u64).unwrap_or(2) as u32
}

fn kind(matrix: &Matrix, item: ItemId, codes: &mut [u64]) -> Kind {
    let (total, (min, max)) = (matrix.total_weight(item), matrix.bounds(item));
    let colors = || matrix.entries(item).iter().filter(|&&entry| matrix.color(entry).is_some());
    if let Some(shared) = colors().map(|&it| matrix.holders(it).len()).filter(|&it| it > 1).max() {
        if shared as u64 == total {
            return Kind::Free;
        }
        let width = code_width(colors().count());
        let all = std::iter::successors(Some((1 << (width / 2)) - 1), |&it| Some(next_code(it)));
        colors().zip(all).for_each(|(entry, code)| codes[entry.index()] = code);
        return Kind::Colored { width };
    }
    match (min, max) {
        (0, _) if max >= total => Kind::Free,
        (..=1, 1) if !matrix.is_weighted(item) => Kind::Once { required: min == 1 },
        _ => Kind::Counter { min, max: (max < total).then_some(max) },
    }
}

impl Graph {
    pub fn new(matrix: &Arc<Matrix>, costs: Vec<i64>) -> Self {
        let (mut codes, mut bits) = (vec![0; matrix.entry_bound()], Lists::default());
        let items = || (0..matrix.item_count()).map(ItemId::new);
        let kinds: Vec<_> = items().map(|item| kind(matrix, item, &mut codes)).collect();
        let degrees: Vec<_> = items().map(|item| matrix.column(item).count() as u32).collect();
        for item in items() {
            let degree = degrees[item.index()];
            let colors = (matrix.entries(item).len() - 1) as f32;
            let total = matrix.total_weight(item) as f32;
            bits.push((0..=degree).map(|inside| {
                let share = inside as f32 / degree as f32;
                match kinds[item.index()] {
                    _ if inside == 0 || inside == degree => 0.0,
                    Kind::Free => 0.0,
                    // A value that is rare still adds states, though fewer than a bit's worth.
                    Kind::Once { .. } => 2.0 * (share.sqrt() + (1.0 - share).sqrt()).log2(),
                    Kind::Colored { .. } => colors.min(inside as f32).max(2.0).log2(),
                    Kind::Counter { min, max } => {
                        let least = (min as f32 - (1.0 - share) * total).max(0.0);
                        let most = (max.unwrap_or(min) as f32).min(share * total);
                        ((most - least).max(1.0) + 1.0).log2().min(inside as f32)
                    }
                }
            }));
        }
        Self { matrix: matrix.clone(), costs, kinds, degrees, codes, bits }
    }

    #[inline]
    pub fn bits(&self, item: u32, inside: u32) -> f32 {
        self.bits[item as usize][inside as usize]
    }

    /// An option's items that matter, each with its weight or the code of its colour.
    pub fn uses(&self, option: OptionId) -> impl Iterator<Item = (u32, u64)> {
        self.matrix.weighted_row(option).filter_map(|(entry, weight)| {
            let item = self.matrix.item(entry).index();
            let value = match self.kinds[item] {
                Kind::Free => return None,
                Kind::Colored { width } if self.matrix.color(entry).is_none() => (1 << width) - 1,
                Kind::Colored { .. } => self.codes[entry.index()],
                Kind::Once { .. } | Kind::Counter { .. } => weight,
            };
            Some((item as u32, value))
        })
    }

    /// Whether it is a primary item whose options exclude each other.
    pub fn is_exclusive(&self, item: u32) -> bool {
        (item as usize) < self.matrix.primary_count()
            && matches!(self.kinds[item as usize], Kind::Once { .. })
    }

    pub fn entries(&self) -> u64 {
        self.matrix.rows().values().len() as u64
    }
}
