//! Sparse Gaussian elimination of a basis, with Markowitz's choice of pivots.

use super::{Basic, Sparse};
use crate::model::Lists;

/// A pivot is at least this share of the largest entry in its column.
const THRESHOLD: f64 = 0.1;

/// A column with no larger entry depends on the others.
const SINGULAR: f64 = 1e-9;

/// The search for a pivot looks at this many of the shortest columns.
const CANDIDATES: usize = 3;

/// Smaller numbers are rounding errors.
pub(super) const NEGLIGIBLE: f64 = 1e-13;

/// An index and a nonzero value.
pub(super) type Term = (u32, f64);

/// One step of the elimination.
#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub row: u32,
    pub column: u32,
    pub value: f64,
}

/// A factorisation `B = LU`, and the buffers that make it.
#[derive(Default)]
pub(super) struct Elimination {
    pub pivots: Vec<Pivot>,
    /// The columns of L that are not empty, and the pivot row of each.
    pub lower: Lists<Term>,
    pub lower_rows: Vec<u32>,
    /// By column: its entries of U, without the diagonal.
    pub upper: Vec<Vec<Term>>,
    /// The dependent columns, each with the row whose unit column took its place.
    pub replaced: Vec<(usize, usize)>,
    pub work: u64,
    /// By column: its entries in the rows that have no pivot yet.
    active: Vec<Vec<Term>>,
    /// By row: the columns that have or had an entry in it.
    patterns: Vec<Vec<u32>>,
    row_counts: Vec<u32>,
    row_done: Vec<bool>,
    column_done: Vec<bool>,
    /// Columns by their number of entries. A column stays listed under numbers that it once had.
    by_count: Vec<Vec<u32>>,
    singleton_rows: Vec<u32>,
    multipliers: Vec<Term>,
    /// By row: one more than its place in the column being updated, or 0.
    places: Vec<u32>,
}

fn reset<T: Clone>(lists: &mut Vec<Vec<T>>, len: usize) {
    lists.resize(lists.len().max(len), Vec::new());
    lists.iter_mut().for_each(Vec::clear);
}

fn largest(column: &[Term]) -> f64 {
    column.iter().fold(0.0, |most, term| term.1.abs().max(most))
}

impl Elimination {
    /// Factorises the square matrix of the basic variables' columns.
    pub fn run(&mut self, columns: &Sparse<u32, f64>, basis: &[Basic]) {
        let size = basis.len();
        self.load(columns, basis);
        while let Some(pivot) = self.singleton_row().or_else(|| self.cheapest_pivot()) {
            self.eliminate(pivot);
        }
        let spare_rows = (0..size).filter(|&row| !self.row_done[row]);
        self.replaced.extend((0..size).filter(|&column| !self.column_done[column]).zip(spare_rows));
        for &(column, row) in &self.replaced {
            self.upper[column].clear();
            self.pivots.push(Pivot { row: row as u32, column: column as u32, value: 1.0 });
        }
    }

    fn load(&mut self, columns: &Sparse<u32, f64>, basis: &[Basic]) {
        let (size, columns) = (basis.len(), basis.iter().map(|it| columns.terms(it.variable)));
        self.pivots.clear();
        self.lower.clear();
        self.lower_rows.clear();
        self.replaced.clear();
        reset(&mut self.upper, size);
        reset(&mut self.active, size);
        reset(&mut self.patterns, size);
        reset(&mut self.by_count, size + 1);
        (self.row_done, self.column_done) = (vec![false; size], vec![false; size]);
        self.places.resize(size, 0);
        self.work = 30 * size as u64;
        for (column, mut terms) in (0..).zip(columns.clone()) {
            if terms.len() == 1
                && let Some((row, value)) = terms.next().filter(|term| term.1 >= SINGULAR)
                && !std::mem::replace(&mut self.row_done[row as usize], true)
            {
                self.column_done[column as usize] = true;
                self.pivots.push(Pivot { row, column, value });
            }
        }
        for (column, terms) in columns.enumerate().filter(|it| !self.column_done[it.0]) {
            self.work += 8 * terms.len() as u64;
            for (row, value) in terms {
                if self.row_done[row as usize] {
                    self.upper[column].push((row, value));
                } else {
                    self.active[column].push((row, value));
                    self.patterns[row as usize].push(column as u32);
                }
            }
            self.by_count[self.active[column].len()].push(column as u32);
        }
        self.row_counts = self.patterns[..size].iter().map(|row| row.len() as u32).collect();
        self.singleton_rows.clear();
        self.singleton_rows.extend((0..size as u32).filter(|&r| self.row_counts[r as usize] == 1));
    }

    fn singleton_row(&mut self) -> Option<Pivot> {
        while let Some(row) = self.singleton_rows.pop() {
            let mut columns = self.patterns[row as usize].iter();
            if !self.row_done[row as usize]
                && let Some(&column) = columns.find(|&&column| !self.column_done[column as usize])
                && let terms = &self.active[column as usize]
                && let Some(&(_, value)) = terms.iter().find(|term| term.0 == row)
                && value.abs() >= (THRESHOLD * largest(terms)).max(SINGULAR)
            {
                return Some(Pivot { row, column, value });
            }
        }
        None
    }

    /// The stable pivot in one of the shortest columns that can cause the least fill.
    fn cheapest_pivot(&mut self) -> Option<Pivot> {
        let (mut best, mut least_fill, mut seen) = (None, usize::MAX, 0);
        for (count, columns) in self.by_count.iter_mut().enumerate().skip(1) {
            for place in (0..columns.len()).rev() {
                let column = columns[place];
                let terms = &self.active[column as usize];
                let current = !self.column_done[column as usize] && terms.len() == count;
                let most = if current { largest(terms) } else { 0.0 };
                if most < SINGULAR {
                    columns.swap_remove(place);
                    continue;
                }
                for &(row, value) in terms {
                    let fill = (count - 1) * (self.row_counts[row as usize] as usize - 1);
                    if fill < least_fill && value.abs() >= THRESHOLD * most {
                        (best, least_fill) = (Some(Pivot { row, column, value }), fill);
                    }
                }
                seen += 1;
                if seen == CANDIDATES || least_fill == 0 {
                    return best;
                }
            }
        }
        best
    }

    fn eliminate(&mut self, pivot: Pivot) {
        self.pivots.push(pivot);
        self.row_done[pivot.row as usize] = true;
        self.column_done[pivot.column as usize] = true;
        self.multipliers.clear();
        for &(row, value) in &self.active[pivot.column as usize] {
            self.row_counts[row as usize] -= 1;
            if row != pivot.row && value.abs() > NEGLIGIBLE {
                self.multipliers.push((row, value / pivot.value));
            }
            if self.row_counts[row as usize] == 1 {
                self.singleton_rows.push(row);
            }
        }
        if !self.multipliers.is_empty() {
            self.lower.push_slice(&self.multipliers);
            self.lower_rows.push(pivot.row);
        }
        let pattern = std::mem::take(&mut self.patterns[pivot.row as usize]);
        for &column in &pattern {
            if !self.column_done[column as usize] {
                self.update_column(column, pivot.row);
            }
        }
        self.patterns[pivot.row as usize] = pattern;
        self.work += 80;
    }

    /// Moves a column's entry in the pivot row to U, and subtracts that multiple of the pivot column.
    fn update_column(&mut self, column: u32, pivot_row: u32) {
        let terms = &mut self.active[column as usize];
        let Some(place) = terms.iter().position(|term| term.0 == pivot_row) else { return };
        let (_, factor) = terms.swap_remove(place);
        if factor.abs() > NEGLIGIBLE {
            self.upper[column as usize].push((pivot_row, factor));
            if !self.multipliers.is_empty() {
                (1..).zip(&*terms).for_each(|(place, term)| self.places[term.0 as usize] = place);
                for &(row, multiplier) in &self.multipliers {
                    match self.places[row as usize] {
                        0 => {
                            terms.push((row, -factor * multiplier));
                            self.patterns[row as usize].push(column);
                            self.row_counts[row as usize] += 1;
                        }
                        place => terms[place as usize - 1].1 -= factor * multiplier,
                    }
                }
                terms.iter().for_each(|term| self.places[term.0 as usize] = 0);
            }
        }
        self.by_count[terms.len()].push(column);
        self.work += (20 + 2 * terms.len() + 3 * self.multipliers.len()) as u64;
    }
}
