//! Hands a subproblem to the simplex, and takes its basis back.
//!
//! The simplex gets the free options, and only the rows that matter: those that need an option, and
//! those that were tight or violated of late. Most secondary items never reach it.

use super::program::{Cut, shift};
use super::simplex::{Status, Variable};
use super::sparse::Sparse;
use super::{Relaxation, Subproblem};
use crate::model::{Literal, OptionId};

/// A slack row stays with the simplex for this many subproblems.
const ROW_LIFETIME: u64 = 30;

/// Costs are perturbed by between one and two times this share of a typical cost, against ties.
const PERTURBATION: f64 = 2e-7;

/// The simplex sees no cost beyond this many times a typical one.
const LARGEST_COST: f64 = 1e5;

/// The places of options that have no column.
pub(super) const RULED_OUT: u32 = u32::MAX;
const CHOSEN: u32 = u32::MAX - 1;

/// Where the simplex stood. It is a warm start for any subproblem; the default is a cold one.
#[derive(Default)]
pub(crate) struct Basis {
    /// The options that are not at 0.
    options: Vec<(OptionId, Status)>,
    rows: Vec<(u32, Status)>,
}

impl Basis {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.options[..]) + size_of_val(&self.rows[..])
    }
}

/// A cost as the simplex sees it. `key` picks the perturbation.
pub(super) fn conditioned(cost: f64, key: usize) -> f64 {
    let random =
        f64::from((key as u32).wrapping_mul(0x9e37_79b9).rotate_left(9).wrapping_mul(0x85eb_ca6b));
    let shift = PERTURBATION * (1.0 + random / f64::from(u32::MAX));
    cost.clamp(-LARGEST_COST, LARGEST_COST) + shift.copysign(cost)
}

impl Relaxation {
    /// Numbers the columns and restricts all rows to them. Tells whether each row can still be met.
    pub(super) fn restrict(&mut self, part: Subproblem<'_>, basis: &Basis) -> bool {
        let basic = basis.options.iter().filter(|it| matches!(it.1, Status::Basic(_)));
        let basic: Vec<_> = basic.map(|it| it.0).collect();
        self.program.narrow([part.chosen, part.free], &basic);
        self.options.drain(..).for_each(|option| self.places[option.index()] = RULED_OUT);
        // A fixed option keeps its column for as long as it is basic.
        for &option in part.free.iter().chain(&basic) {
            if self.places[option.index()] == RULED_OUT {
                self.places[option.index()] = self.options.len() as u32;
                self.options.push(option);
            }
        }
        let mut is_chosen = vec![false; self.options.len()];
        for option in part.chosen {
            match &mut self.places[option.index()] {
                place @ &mut RULED_OUT => *place = CHOSEN,
                place => is_chosen[*place as usize] = true,
            }
        }
        self.rows.entries.clear();
        self.rows.ranges.clear();
        self.rows.is_contested.clear();
        self.rows.shifts.clone_from(&self.program.shifts);
        self.rows.free = part.free.len();
        let (mut feasible, mut columns) = (true, Vec::new());
        let rows = self.program.rows();
        for (index, &[least, most]) in self.program.ranges.iter().enumerate() {
            let row = &rows.indices[index];
            let (mut chosen, mut fixed, mut count) = (0, 0, 0);
            columns.resize(columns.len().max(row.len() + 1), 0);
            for option in row {
                let place = self.places[option.index()];
                columns[count] = place;
                count += usize::from(place < CHOSEN);
                if (part.free.len() as u32..RULED_OUT).contains(&place) {
                    fixed += u64::from(place != CHOSEN);
                    chosen += u64::from(place == CHOSEN || is_chosen[place as usize]);
                }
            }
            let mut supply = count as u64 - fixed;
            let terms = row.iter().map(|it| self.places[it.index()]).zip(&rows.coefficients[index]);
            if !rows.is_plain(index) {
                (chosen, supply) = (0, 0);
                for (place, &weight) in terms.clone().filter(|it| it.0 != RULED_OUT) {
                    supply += if (place as usize) < part.free.len() { weight } else { 0 };
                    chosen += if place == CHOSEN || is_chosen[place as usize] { weight } else { 0 };
                }
            }
            let range = [least.saturating_sub(chosen), most.saturating_sub(chosen).min(supply)];
            feasible &= chosen <= most && range[0] <= range[1];
            self.rows.entries.indices.push_slice(&columns[..count]);
            self.rows.entries.coefficients.push(terms.filter(|it| it.0 < CHOSEN).map(|it| *it.1));
            self.rows.ranges.push(range);
            self.rows.is_contested.push(range[1] < supply);
        }
        for option in part.chosen {
            let place = &mut self.places[option.index()];
            *place = if *place == CHOSEN { RULED_OUT } else { *place };
        }
        let variables = self.options.len() + self.rows.ranges.len();
        self.simplex.work += 3 * rows.entries() as u64 + 20 * variables as u64;
        feasible
    }

    pub(super) fn load(&mut self, basis: &Basis) {
        let variable = |(column, &option): (usize, &OptionId)| Variable {
            bounds: [0.0, f64::from(column < self.rows.free)],
            cost: conditioned(
                self.costs[option.index()] as f64 / self.typical_cost,
                option.index(),
            ),
            status: Status::Lower,
        };
        let mut variables: Vec<_> = self.options.iter().enumerate().map(variable).collect();
        for &(option, status) in &basis.options {
            if let Some(variable) = variables.get_mut(self.places[option.index()] as usize) {
                variable.status = status;
            }
        }
        let (mut known, mut rows) = (basis.rows.iter().peekable(), Sparse::default());
        self.loaded.clear();
        for (row, &[least, most]) in self.rows.ranges.iter().enumerate() {
            let status = known.next_if(|it| it.0 as usize == row);
            let status = status.map_or(Status::Basic(0.0), |it| it.1);
            let recent = self.last_tight[row] + ROW_LIFETIME > self.clock && most > 0;
            if least > 0 || recent || !matches!(status, Status::Basic(_)) {
                variables.push(Variable { bounds: self.rows.slack_bounds(row), cost: 0.0, status });
                rows.indices.push_slice(&self.rows.entries.indices[row]);
                let weights = self.rows.entries.coefficients[row].iter();
                rows.coefficients.push(weights.map(|&weight| self.rows.scaled(row, weight)));
                self.loaded.push(row);
            }
        }
        self.simplex.load(rows, &variables);
    }

    /// Where the simplex stands.
    pub(super) fn basis(&mut self) -> Basis {
        let statuses = self.simplex.statuses();
        let (columns, slacks) = statuses.split_at(self.options.len());
        let options = self.options.iter().copied().zip(columns.iter().copied());
        let rows = self.loaded.iter().zip(slacks).map(|(&row, &status)| {
            if !matches!(status, Status::Basic(_)) {
                self.last_tight[row] = self.clock;
            }
            (row as u32, status)
        });
        let options = options.filter(|it| it.1 != Status::Lower).collect();
        Basis { options, rows: rows.collect() }
    }

    /// Has the next load take in the rows that these values violate. Tells whether there are any.
    pub(super) fn activate_violated(&mut self, values: &[f64]) -> bool {
        let (mut loaded, mut any) = (self.loaded.iter().peekable(), false);
        let entries = &self.rows.entries;
        for (row, columns) in entries.indices.iter().enumerate() {
            if loaded.next_if_eq(&&row).is_none() {
                let sum: f64 = match entries.is_plain(row) {
                    true => columns.iter().map(|&column| values[column as usize]).sum(),
                    false => entries.terms(row).map(|it| values[it.0 as usize] * it.1 as f64).sum(),
                };
                self.simplex.work += 5 + columns.len() as u64;
                if sum > self.rows.ranges[row][1] as f64 + 1e-4 {
                    (self.last_tight[row], any) = (self.clock, true);
                }
            }
        }
        any
    }

    /// Adds cuts over free options, for the next load to take in. Tells whether there was room for any.
    pub(super) fn add_cuts(&mut self, cuts: impl IntoIterator<Item = Cut>) -> bool {
        let before = self.last_tight.len();
        for cut in cuts {
            let Some(room) = self.room_for_cuts.checked_sub(cut.options.len()) else { break };
            self.room_for_cuts = room;
            self.program.add(&cut);
            let members = || Vec::from_iter(cut.options.iter().copied().map(Literal::chosen));
            self.proven_cuts.extend(self.proof.as_ref().map(|proof| proof.log.clique(&members())));
            self.rows.shifts.push(shift(&cut.weights));
            let columns = cut.options.iter().map(|it| self.places[it.index()]);
            self.rows.entries.push(columns, cut.weights);
            self.rows.ranges.push(cut.range);
            self.rows.is_contested.push(true);
            self.last_tight.push(self.clock);
        }
        self.last_tight.len() > before
    }
}
