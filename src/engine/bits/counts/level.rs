//! The state of one level of the search.

use super::tables::Tables;
use crate::engine::backend::Demand;
use crate::engine::bits::bitset;
use crate::engine::simd::Vector;
use bytemuck::{Pod, Zeroable};

/// The branches of a closed item. Its options are still subtracted, but it has fewer than
/// `MOST_BRANCHES` of them, so it stays above that.
pub(super) const CLOSED: i16 = i16::MAX;

/// Where counting saturates.
pub(super) const MOST_BRANCHES: i16 = CLOSED / 2;

/// The branches of 32 items.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Group(pub [i16; 32]);

#[derive(Clone)]
pub(super) struct Level {
    /// The live options, the options that the branches reflect, and the branches: in one piece,
    /// so that a level is saved with one copy.
    state: Vec<Vector>,
    demands: Vec<Demand>,
    /// How many options the branches reflect.
    pub counted: usize,
}

/// A level, taken apart for changing.
pub(super) struct Parts<'l> {
    pub live: &'l mut [Vector],
    pub counted_set: &'l mut [Vector],
    pub groups: &'l mut [Group],
    pub demands: &'l mut [Demand],
    pub counted: &'l mut usize,
}

#[inline(always)]
pub(super) fn branches(options: usize, demand: Demand) -> i16 {
    (options + 1).saturating_sub(demand.need as usize).min(MOST_BRANCHES as usize) as i16
}

#[inline(always)]
pub(super) fn demand(tables: &Tables, groups: &[Group], demands: &[Demand], item: usize) -> Demand {
    match tables.demand_of[item] {
        _ if groups[item / 32].0[item % 32] > MOST_BRANCHES => Demand::CLOSED,
        Some(place) => demands[place as usize],
        None => Demand::ONE,
    }
}

impl Level {
    pub fn root(tables: &Tables, options: usize) -> Self {
        let state = vec![Vector::ZERO; 2 * tables.vectors + 2 * tables.sizes.len().div_ceil(32)];
        let mut root = Self { state, demands: tables.demands.clone(), counted: options };
        let Parts { live, counted_set, groups, demands, .. } = root.parts(tables.vectors);
        (0..options).for_each(|option| bitset::insert(live, option));
        counted_set.copy_from_slice(live);
        for item in 0..32 * groups.len() {
            let open = tables
                .sizes
                .get(item)
                .map(|&size| branches(size, demand(tables, groups, demands, item)));
            groups[item / 32].0[item % 32] = open.unwrap_or(CLOSED);
        }
        root
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.state.copy_from_slice(&other.state);
        if !self.demands.is_empty() {
            self.demands.copy_from_slice(&other.demands);
        }
        self.counted = other.counted;
    }

    #[inline(always)]
    pub fn parts(&mut self, vectors: usize) -> Parts<'_> {
        let (live, rest) = self.state.split_at_mut(vectors);
        let (counted_set, groups) = rest.split_at_mut(vectors);
        let groups = bytemuck::cast_slice_mut(groups);
        Parts { live, counted_set, groups, demands: &mut self.demands, counted: &mut self.counted }
    }

    #[inline(always)]
    pub fn live(&self, tables: &Tables) -> &[Vector] {
        &self.state[..tables.vectors]
    }

    #[inline(always)]
    pub fn groups(&self, tables: &Tables) -> &[Group] {
        bytemuck::cast_slice(&self.state[2 * tables.vectors..])
    }

    pub fn demand(&self, tables: &Tables, item: usize) -> Demand {
        demand(tables, self.groups(tables), &self.demands, item)
    }
}
