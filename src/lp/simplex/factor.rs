//! Solves equations in a basis, and follows its changes by Forrest and Tomlin's update.
//!
//! Vectors are indexed by *slot* between L and U. The first slots are the rows. An update retires
//! the slot of the leaving column and opens a new one, so that nothing is ever deleted from U.

use super::markowitz::{Elimination, NEGLIGIBLE, Pivot, Term};
use crate::model::Lists;

/// Three right-hand sides, which one pass over the factors solves together.
pub(super) type Triple = [f64; 3];

const RETIRED: u32 = u32::MAX;

/// The diagonal entry of a column of U.
#[derive(Clone, Copy)]
struct Diagonal {
    slot: u32,
    /// The column's position in the basis.
    position: u32,
    inverse: f64,
}

#[derive(Clone, Default)]
pub(super) struct Factor {
    lower: Lists<Term>,
    lower_rows: Vec<u32>,
    /// For each update: the new slot as a sum over older ones, and the slot that it retired.
    updates: Lists<Term>,
    retired: Vec<u32>,
    /// The columns of U, in triangular order.
    upper: Lists<Term>,
    diagonals: Vec<Diagonal>,
    /// By position in the basis: its place in `diagonals`.
    places: Vec<u32>,
    /// What the latest solves left for the next update.
    inverse_row: Vec<Term>,
    spike: Vec<Term>,
}

fn dot(terms: &[Term], vector: &[f64]) -> f64 {
    terms.iter().map(|&(index, value)| value * vector[index as usize]).sum()
}

/// Subtracts `factor` times a sparse column from three vectors.
#[inline]
fn subtract(vectors: &mut [Triple], terms: &[Term], factor: Triple) {
    if factor[0].abs() + factor[1].abs() + factor[2].abs() > NEGLIGIBLE {
        for &(index, value) in terms {
            let target = &mut vectors[index as usize];
            *target = std::array::from_fn(|lane| target[lane] - value * factor[lane]);
        }
    }
}

impl Factor {
    pub fn load(&mut self, elimination: &Elimination) {
        self.lower.clone_from(&elimination.lower);
        self.lower_rows.clone_from(&elimination.lower_rows);
        self.updates.clear();
        self.retired.clear();
        self.upper.clear();
        self.diagonals.clear();
        self.places.resize(elimination.pivots.len(), 0);
        for &Pivot { row, column, value } in &elimination.pivots {
            self.places[column as usize] = self.diagonals.len() as u32;
            self.diagonals.push(Diagonal { slot: row, position: column, inverse: 1.0 / value });
            self.upper.push_slice(&elimination.upper[column as usize]);
        }
    }

    pub fn update_count(&self) -> usize {
        self.retired.len()
    }

    /// The numbers that a solve reads.
    pub fn entries(&self) -> usize {
        self.lower.values().len() + self.updates.values().len() + self.upper.values().len()
    }

    /// Solves `B x = b`. `sides` holds `b` by row and is spoilt; `solution` gets `x` by position.
    /// The first of the three is the column that [`Self::update`] will bring in.
    pub fn solve(&mut self, sides: &mut Vec<Triple>, solution: &mut [Triple]) {
        for (terms, &row) in self.lower.iter().zip(&self.lower_rows) {
            let factor = sides[row as usize];
            subtract(sides, terms, factor);
        }
        for (terms, &retired) in self.updates.iter().zip(&self.retired) {
            let sum = terms.iter().fold([0.0; 3], |sum: Triple, &(slot, value)| {
                let side = sides[slot as usize];
                std::array::from_fn(|lane| sum[lane] + value * side[lane])
            });
            sides[retired as usize] = [0.0; 3];
            sides.push(sum);
        }
        self.spike.clear();
        let first = (0..).zip(sides.iter().map(|side| side[0]));
        self.spike.extend(first.filter(|term| term.1.abs() > NEGLIGIBLE));
        for (place, diagonal) in self.diagonals.iter().enumerate().rev() {
            if diagonal.position != RETIRED {
                let value = sides[diagonal.slot as usize].map(|side| side * diagonal.inverse);
                solution[diagonal.position as usize] = value;
                subtract(sides, &self.upper[place], value);
            }
        }
    }

    /// Solves `y B = c`, where `c` is given by position. `duals` gets `y` by row.
    pub fn solve_transposed(&self, side: impl Fn(usize) -> f64, duals: &mut Vec<f64>) {
        self.through_upper(0, side, duals);
        self.through_lower(duals);
    }

    /// Gives `row` a row of the inverse: that of the column which [`Self::update`] will replace.
    pub fn inverse_row(&mut self, position: usize, row: &mut Vec<f64>) {
        let place = self.places[position] as usize;
        self.through_upper(place, |other| f64::from(other == position), row);
        let scale = 1.0 / self.diagonals[place].inverse;
        let slots = self.diagonals[place..].iter().map(|diagonal| diagonal.slot);
        let terms = slots.map(|slot| (slot, scale * row[slot as usize]));
        self.inverse_row.clear();
        self.inverse_row.extend(terms.filter(|term| term.1.abs() > NEGLIGIBLE));
        self.through_lower(row);
    }

    fn through_upper(&self, first: usize, side: impl Fn(usize) -> f64, vector: &mut Vec<f64>) {
        vector.clear();
        vector.resize(self.diagonals.len(), 0.0);
        for (place, diagonal) in self.diagonals.iter().enumerate().skip(first) {
            if diagonal.position != RETIRED {
                let rest = side(diagonal.position as usize) - dot(&self.upper[place], vector);
                vector[diagonal.slot as usize] = rest * diagonal.inverse;
            }
        }
    }

    fn through_lower(&self, vector: &mut Vec<f64>) {
        for update in (0..self.retired.len()).rev() {
            if let Some(factor) = vector.pop().filter(|factor| factor.abs() > NEGLIGIBLE) {
                for &(slot, value) in &self.updates[update] {
                    vector[slot as usize] += value * factor;
                }
            }
        }
        for (column, &row) in self.lower_rows.iter().enumerate().rev() {
            vector[row as usize] -= dot(&self.lower[column], vector);
        }
    }

    /// Replaces the column at `position`. `pivot` is the new column's solution at that position.
    pub fn update(&mut self, position: usize, pivot: f64) {
        let old = &mut self.diagonals[self.places[position] as usize];
        let (retired, inverse) = (old.slot, old.inverse / pivot);
        old.position = RETIRED;
        let slot = self.diagonals.len() as u32;
        self.updates.push_slice(&self.inverse_row);
        self.retired.push(retired);
        self.places[position] = slot;
        self.diagonals.push(Diagonal { slot, position: position as u32, inverse });
        self.upper.push(self.spike.iter().copied().filter(|term| term.0 != retired));
    }
}
