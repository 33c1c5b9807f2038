//! A rough bound for a few passes over the options, by Lagrangian relaxation.
//!
//! It is the bound of `dual_bound`, for duals that subgradient steps move towards those of the
//! linear programme. Costs are scaled and rounded down so that every sum is exact in 64 bits.
//! Coloured entries have no dual, which only weakens the bound.

use super::units::{Units, units_to};
use crate::engine::{Backend, Demand};
use crate::model::{ItemId, Lists, Matrix, OptionId};
use crate::proof::{Combination, Log};
use crate::work::Work;

/// The steps get shorter after this many in a row that did not raise the bound.
const PATIENCE: usize = 3;

/// No scaled cost or dual has more bits, so that a sum over 2^27 entries fits.
const BITS: u32 = 34;

/// A typical cost is scaled to this many bits.
const TYPICAL_BITS: u32 = 22;

const UNSEEN: u32 = u32::MAX;

/// An item of the remaining problem.
struct Constraint {
    item: ItemId,
    need: i64,
    room: i64,
    /// Whether it has more options than room.
    is_contested: bool,
}

/// The remaining problem, renumbered, with duals that carry over from node to node.
#[derive(Default)]
pub(crate) struct Subgradient {
    unit: i128,
    /// By option: its cost in units, times 2 to the power of `shift`, or less.
    scaled_costs: Vec<i64>,
    shift: i32,
    /// By option: its items that have a dual.
    plain_rows: Lists<ItemId>,
    /// By item: the best duals at the latest node that had the item.
    known_duals: Vec<i64>,
    /// By item: its place in `constraints`; unseen between uses.
    places: Vec<u32>,
    constraints: Vec<Constraint>,
    options: Vec<OptionId>,
    costs: Vec<i64>,
    rows: Lists<u32>,
    duals: Vec<i64>,
    covers: Vec<i64>,
    bound: i64,
    /// The scaled bound from which the cutoff is reached.
    enough: Option<i128>,
    pub work: Work,
}

/// `value` times 2 to the power of `shift`, rounded down.
fn shifted(value: i128, shift: i32) -> i128 {
    if shift >= 0 { value << shift } else { value >> -shift }
}

impl Subgradient {
    pub fn new(matrix: &Matrix) -> Self {
        let Units { unit, costs, typical } = Units::new(matrix);
        let bits = |size: u64| (u64::BITS - size.leading_zeros()) as i32;
        let most_negative = costs.iter().fold(0, |least, &cost| cost.min(least)).unsigned_abs();
        let shift = (TYPICAL_BITS as i32 - bits(typical)).min(BITS as i32 - bits(most_negative));
        let scale = |cost: i64| shifted(cost.into(), shift).min(1 << BITS) as i64;
        // The formula of a proof bounds an item's weight, and not the number of its options.
        let has_dual = |&item: &ItemId| !(matrix.is_for_proof() && matrix.is_weighted(item));
        let mut plain_rows = Lists::default();
        for row in matrix.rows().iter() {
            let plain = row.iter().filter(|&&entry| matrix.color(entry).is_none());
            plain_rows.push(plain.map(|&entry| matrix.item(entry)).filter(has_dual));
        }
        Self {
            unit,
            plain_rows,
            scaled_costs: costs.into_iter().map(scale).collect(),
            shift,
            known_duals: vec![0; matrix.item_count()],
            places: vec![UNSEEN; matrix.item_count()],
            ..Self::default()
        }
    }

    /// Bounds the solutions that add what is left in `engine` to a cost of `spent`. It takes at most
    /// `steps` steps, and none after the bound has reached `cutoff`.
    pub fn solve(
        &mut self,
        (matrix, engine): (&Matrix, &mut dyn Backend),
        spent: i128,
        cutoff: i128,
        steps: usize,
    ) -> i128 {
        self.load(matrix, engine);
        let enough = shifted(units_to(cutoff, spent, self.unit) - 1, self.shift) + 1;
        self.enough = (cutoff < i128::MAX).then_some(enough);
        let (mut stride, mut stalled) = (1.0, 0);
        self.bound = i64::MIN;
        for _ in 0..steps {
            let bound = self.evaluate();
            if bound > self.bound {
                for (constraint, &dual) in self.constraints.iter().zip(&self.duals) {
                    self.known_duals[constraint.item.index()] = dual;
                }
                (self.bound, stalled) = (bound, 0);
            } else if stalled == PATIENCE {
                (stride, stalled) = (stride / 2.0, 0);
            } else {
                stalled += 1;
            }
            // The bound is rounded up, so aiming a little beyond what is enough does no harm.
            let beyond = self.enough.map(|enough| enough + shifted(1, self.shift));
            let target = beyond.unwrap_or(i128::from(self.bound) + (1 << TYPICAL_BITS));
            if i128::from(bound) >= enough
                || !self.step(stride * (target - i128::from(bound)) as f64)
            {
                break;
            }
        }
        let units = -shifted(-i128::from(self.bound), -self.shift);
        units.saturating_mul(self.unit).saturating_add(spent)
    }

    /// The live options that, by the latest bound, are in no solution below its cutoff.
    pub fn too_costly(&self) -> impl Iterator<Item = OptionId> {
        let room = self.enough.map_or(i128::MAX, |enough| enough - i128::from(self.bound));
        self.options.iter().copied().filter(move |&it| i128::from(self.reduced_cost(it)) >= room)
    }

    /// The sum that proves the latest bound, and rules out the options that are too costly.
    pub fn certificate(&self, log: &Log) -> Combination {
        let mut sum = Combination::default();
        sum.add(log.objective, 1, self.shift.max(0) as u32);
        for &Constraint { item, need, is_contested, .. } in &self.constraints {
            let dual = self.known_duals[item.index()];
            let row =
                log.row(item, dual > 0).filter(|_| if dual > 0 { need > 0 } else { is_contested });
            sum.add(row, dual.unsigned_abs().into(), (-self.shift).max(0) as u32);
        }
        sum
    }

    pub fn reduced_cost(&self, option: OptionId) -> i64 {
        let duals = self.plain_rows[option.index()].iter().map(|it| self.known_duals[it.index()]);
        self.scaled_costs[option.index()] - duals.sum::<i64>()
    }

    fn load(&mut self, matrix: &Matrix, engine: &mut dyn Backend) {
        engine.live_options(&mut self.options);
        self.costs.clear();
        self.rows.clear();
        self.constraints.clear();
        for &option in &self.options {
            self.costs.push(self.scaled_costs[option.index()]);
            self.rows.push(self.plain_rows[option.index()].iter().map(|&item| {
                let place = &mut self.places[item.index()];
                if *place == UNSEEN {
                    *place = self.constraints.len() as u32;
                    let is_contested = false;
                    self.constraints.push(Constraint { item, need: 0, room: 0, is_contested });
                }
                // For now, `room` counts the item's options.
                self.constraints[*place as usize].room += 1;
                *place
            }));
        }
        self.duals.clear();
        for Constraint { item, need, room, is_contested } in &mut self.constraints {
            let primary = item.index() < matrix.primary_count();
            let demand = if primary { engine.demand(*item) } else { Demand { need: 0, room: 1 } };
            *is_contested = *room > demand.room.into();
            (*need, *room) = (demand.need.into(), (*room).min(demand.room.into()));
            self.places[item.index()] = UNSEEN;
            self.duals.push(self.known_duals[item.index()]);
        }
        self.work += (6 * self.rows.values().len() + 10 * self.duals.len()) as Work;
    }

    /// The bound at the current duals. Also counts how often the relaxed solution covers each item.
    fn evaluate(&mut self) -> i64 {
        self.covers.clear();
        self.covers.resize(self.duals.len(), 0);
        let covering = |(constraint, &dual): (&Constraint, &i64)| {
            dual * if dual > 0 { constraint.need } else { constraint.room }
        };
        let mut bound: i64 = self.constraints.iter().zip(&self.duals).map(covering).sum();
        for (row, cost) in self.rows.iter().zip(&self.costs) {
            let reduced = row.iter().fold(*cost, |rest, &place| rest - self.duals[place as usize]);
            if reduced < 0 {
                bound += reduced;
                row.iter().for_each(|&place| self.covers[place as usize] += 1);
            }
        }
        self.work +=
            (self.rows.values().len() + 3 * self.costs.len() + 6 * self.duals.len()) as Work;
        bound
    }

    /// Moves the duals so that the bound would rise by `rise` if it were linear.
    /// Tells whether they moved.
    fn step(&mut self, rise: f64) -> bool {
        let mut squares = 0;
        let duals = self.constraints.iter().zip(&self.duals);
        for ((constraint, &dual), cover) in duals.zip(&mut self.covers) {
            let least = if dual < 0 { constraint.room } else { constraint.need };
            let most = if dual > 0 { constraint.need } else { constraint.room };
            *cover = (*cover).max(least).min(most) - *cover;
            squares += *cover * *cover;
        }
        let length = (rise / squares as f64).min((1u64 << BITS) as f64) as i64;
        if squares == 0 || length <= 0 {
            return false;
        }
        let duals = self.constraints.iter().zip(&mut self.duals);
        for ((constraint, dual), slope) in duals.zip(&self.covers) {
            let moved = (*dual + length * slope).clamp(-1 << BITS, 1 << BITS);
            // The bound has a kink at 0 for an item with a range, so its dual rests there first.
            let crossed = (constraint.need < constraint.room) & (*dual != 0) & (moved ^ *dual < 0);
            *dual = if crossed { 0 } else { moved };
        }
        true
    }
}
