//! Finds colouring arguments, by Gaussian elimination modulo a small prime power.
//!
//! The weightings under which the options so far add up to 0 have a set of generators. At first,
//! each item is one. Each further option that some of them fail costs one generator, which is used to
//! mend the others. A generator that is left, and under which the whole is not 0, is an argument.

use super::argument::{Argument, Coloring};
use crate::model::{Matrix, OptionId};
use crate::runtime::method::{Finding, Method, Turn};
use crate::work::Work;
use num_integer::gcd;
use std::sync::Arc;

/// The primes give the simplest arguments. T and L tetrominoes, for instance, need the powers.
const MODULI: [u32; 6] = [2, 3, 5, 16, 7, 9];

/// An elimination whose generators have had more weights than this is given up.
const MOST_WEIGHTS: usize = 1 << 24;

pub(crate) struct Colorings {
    matrix: Arc<Matrix>,
    moduli: &'static [u32],
    current: Option<Elimination>,
}

impl Colorings {
    pub fn new(matrix: &Arc<Matrix>) -> Self {
        Self { matrix: matrix.clone(), moduli: &MODULI, current: None }
    }
}

impl Method for Colorings {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        // So that a limit on nodes ends it too.
        turn.nodes += 1;
        let matrix = &*self.matrix;
        while let Some(&modulus) = self.moduli.first() {
            let current = self.current.get_or_insert_with(|| {
                turn.work += 60 * matrix.primary_count() as Work;
                Elimination::new(matrix, modulus)
            });
            while current.done < matrix.option_count() && current.weights_made < MOST_WEIGHTS {
                if turn.work_left() == 0 {
                    return Finding::Nothing;
                }
                turn.work += current.take_next_option(matrix);
            }
            if let Some(coloring) = current.argument(matrix) {
                return Finding::Refuted(Argument::Coloring(coloring));
            }
            (self.moduli, self.current) = (&self.moduli[1..], None);
        }
        Finding::GaveUp
    }
}

/// A generator's number, and a weight that is not 0.
type Term = (u32, u32);

struct Elimination {
    modulus: u32,
    done: usize,
    /// For each primary item, its weight in each generator, ascending.
    terms: Vec<Vec<Term>>,
    /// For each generator, the items in which it has a weight, and perhaps more.
    items: Vec<Vec<u32>>,
    weights_made: usize,
    /// For each generator; all 0 between options.
    sums: Vec<u32>,
    failing: Vec<Term>,
}

impl Elimination {
    fn new(matrix: &Matrix, modulus: u32) -> Self {
        // Only an item that is covered a fixed number of times gives an equation.
        let bounds = matrix.multiplicities().iter().zip(0..);
        let own = |(times, item): (&crate::Multiplicity, u32)| match times.min() == times.max() {
            true => (vec![(item, 1)], vec![item]),
            false => (Vec::new(), Vec::new()),
        };
        let ((terms, items), sums) = (bounds.map(own).unzip(), vec![0; matrix.primary_count()]);
        Self { modulus, done: 0, terms, items, weights_made: 0, sums, failing: Vec::new() }
    }

    fn take_next_option(&mut self, matrix: &Matrix) -> Work {
        let (option, modulus) = (OptionId::new(self.done), self.modulus);
        self.done += 1;
        let terms = || matrix.primaries(option).flat_map(|item| &self.terms[item.index()]);
        for (entry, times) in matrix.weighted_row(option).filter(|it| matrix.is_primary(it.0)) {
            let times = if times == 1 { 1 } else { (times % u64::from(modulus)) as u32 };
            let terms = self.terms[entry.index()].iter();
            terms.for_each(|&(generator, weight)| self.sums[generator as usize] += times * weight);
        }
        self.failing.clear();
        let mut work = 20;
        for &(generator, _) in terms() {
            work += 3;
            match std::mem::take(&mut self.sums[generator as usize]) {
                0 => {}
                sum if sum % modulus == 0 => {}
                sum => self.failing.push((generator, sum % modulus)),
            }
        }
        // The pivot's sum must divide the others. Among such, the smallest generator fills in least.
        let rank = |&&(it, sum): &&Term| (gcd(sum, modulus), self.items[it as usize].len());
        match self.failing.iter().min_by_key(rank) {
            Some(&(pivot, sum)) => work + self.eliminate(pivot, sum),
            None => work,
        }
    }

    /// Adds to each failing generator the multiple of the pivot that mends it. The pivot itself is
    /// multiplied until it no longer fails, which for a prime modulus leaves nothing of it.
    fn eliminate(&mut self, pivot: u32, pivot_sum: u32) -> Work {
        let modulus = self.modulus;
        self.failing.sort_unstable();
        for (generator, sum) in &mut self.failing {
            *sum = match *generator == pivot {
                true => modulus / gcd(pivot_sum, modulus) - 1,
                false => (1..modulus)
                    .find(|times| (*sum + times * pivot_sum).is_multiple_of(modulus))
                    .unwrap_or(0),
            };
        }
        let mut items = std::mem::take(&mut self.items[pivot as usize]);
        items.sort_unstable();
        items.dedup();
        let (mut work, mut merged) = (50 + 10 * items.len() + 30 * self.failing.len(), Vec::new());
        for &item in &items {
            let terms = &mut self.terms[item as usize];
            let Ok(place) = terms.binary_search_by_key(&pivot, |term| term.0) else { continue };
            let (weight, mut old) = (terms[place].1, terms.iter().copied().peekable());
            for &(generator, times) in &self.failing {
                merged.extend(std::iter::from_fn(|| old.next_if(|term| term.0 < generator)));
                let before = old.next_if(|term| term.0 == generator).map_or(0, |term| term.1);
                let after = (before + times * weight) % modulus;
                merged.extend((after != 0).then_some((generator, after)));
                if before == 0 && after != 0 {
                    self.items[generator as usize].push(item);
                    self.weights_made += 1;
                }
            }
            merged.extend(old);
            work += 2 * merged.len() + 8 * self.failing.len();
            terms.clear();
            terms.append(&mut merged);
        }
        if gcd(pivot_sum, modulus) > 1 {
            self.items[pivot as usize] = items;
        }
        work as Work
    }

    fn argument(&mut self, matrix: &Matrix) -> Option<Coloring> {
        let modulus = self.modulus;
        for (terms, times) in self.terms.iter().zip(matrix.multiplicities()) {
            for &(generator, weight) in terms {
                let total = &mut self.sums[generator as usize];
                *total = (*total + weight * (times.min() % modulus as usize) as u32) % modulus;
            }
        }
        let totals = self.sums.iter().copied().zip(0..).filter(|&(total, _)| total != 0);
        let (total, generator) = totals.min_by_key(|&(_, it)| self.items[it as usize].len())?;
        // The largest multiple that still fails often has a common factor with the modulus.
        let is_fit = |times: &u32| {
            modulus.is_multiple_of(*times) && !(total * times).is_multiple_of(modulus)
        };
        let times = (1..modulus).rev().find(is_fit)?;
        let weight =
            |terms: &Vec<Term>| terms.iter().find(|it| it.0 == generator).map_or(0, |it| it.1);
        let mut weights: Vec<_> =
            self.terms.iter().map(|it| weight(it) * times % modulus).collect();
        let common = weights.iter().copied().fold(modulus, gcd);
        weights.iter_mut().for_each(|weight| *weight /= common);
        Coloring::new(matrix, &weights, modulus / common)
    }
}
