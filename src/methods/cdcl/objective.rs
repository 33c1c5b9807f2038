//! The constraint that a solution is cheaper than some cost.
//!
//! Each item with a fixed bound first gives up the least cost of its options, which every solution
//! pays. What is left is a sum of positive weights on literals.

use super::trail::{Reason, Trail};
use crate::lp::Units;
use crate::model::{ItemId, Literal, Matrix};
use crate::proof::{Combination, Log};
use crate::work::Work;
use itertools::Itertools;
use std::cmp::Reverse;

pub(super) struct Objective {
    /// Weights count in this unit of cost, and add to `base` of them.
    pub unit: i128,
    pub base: i128,
    shifts: Vec<(ItemId, i128)>,
    /// The heaviest first.
    pub terms: Vec<(Literal, i128)>,
    /// By variable.
    pub weights: Vec<i128>,
    /// The most that the weights may add up to, and what those that were propagated do.
    most: i128,
    spent: i128,
    /// Those literals, each with the value that `heavy` had before it.
    taken: Vec<(Literal, usize)>,
    /// The first so many terms would not fit, and have values.
    heavy: usize,
}

impl Objective {
    pub fn new(matrix: &Matrix) -> Self {
        let Units { unit, costs, .. } = Units::new(matrix);
        let mut costs: Vec<_> = costs.into_iter().map(i128::from).collect();
        let (mut base, mut shifts) = (0, Vec::new());
        for (item, times) in (0..).map(ItemId::new).zip(matrix.multiplicities()) {
            let options = matrix.holders(matrix.entries(item)[0]);
            let is_fixed = times.min() == times.max() && times.min() <= options.len();
            let least = options.iter().map(|option| costs[option.index()]).min();
            if let Some(least) = least.filter(|_| is_fixed && !matrix.is_weighted(item)) {
                options.iter().for_each(|option| costs[option.index()] -= least);
                base += least * times.min() as i128;
                shifts.push((item, least));
            }
        }
        base += costs.iter().filter(|&&cost| cost < 0).sum::<i128>();
        let term = |(option, cost): (_, i128)| {
            (if cost < 0 { !Literal::chosen(option) } else { Literal::chosen(option) }, cost.abs())
        };
        let weights = costs.iter().map(|cost| cost.abs()).collect();
        let terms = matrix.options().zip(costs).filter(|it| it.1 != 0).map(term);
        let terms = terms.sorted_by_key(|term| Reverse(term.1)).collect();
        let (most, taken) = (i128::MAX, Vec::new());
        Self { unit, base, shifts, terms, weights, most, spent: 0, taken, heavy: 0 }
    }

    /// Derives it in this form from a proof's objective.
    pub fn write(&self, log: &Log) {
        let mut sum = Combination::default();
        sum.add(log.objective, 1, 0);
        for &(item, shift) in self.shifts.iter().filter(|_| log.objective.is_some()) {
            sum.add(log.row(item, shift > 0), shift.unsigned_abs(), 0);
        }
        log.sum(&sum);
    }

    /// Asks for less than `cutoff`, at level 0. Tells whether that can still be had.
    pub fn tighten(&mut self, cutoff: i128, trail: &mut Trail, work: &mut Work) -> bool {
        self.most = (cutoff - 1).div_euclid(self.unit) - self.base;
        self.exclude_heavy(trail, work);
        self.spent <= self.most
    }

    fn exclude_heavy(&mut self, trail: &mut Trail, work: &mut Work) {
        let room = self.most - self.spent;
        for &(literal, _) in self.terms[self.heavy..].iter().take_while(|term| term.1 > room) {
            self.heavy += 1;
            *work += 2;
            if trail.value(literal) == 0 {
                trail.assign(!literal, Reason::Objective(self.taken.len() as u32));
            }
        }
    }

    /// Makes false what a true term leaves no room for, or writes a conflict if there is none yet.
    pub fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
        work: &mut Work,
    ) {
        self.taken.push((literal, self.heavy));
        self.spent += self.weights[literal.variable()];
        if !conflict.is_empty() {
        } else if self.spent > self.most {
            conflict.extend(self.causes(self.taken.len() as u32));
        } else {
            self.exclude_heavy(trail, work);
        }
    }

    /// Takes back the latest term.
    pub fn undo(&mut self) {
        if let Some((literal, heavy)) = self.taken.pop() {
            (self.spent, self.heavy) = (self.spent - self.weights[literal.variable()], heavy);
        }
    }

    /// The first so many terms that were propagated.
    pub fn causes(&self, count: u32) -> impl Iterator<Item = Literal> {
        self.taken[..count as usize].iter().map(|taken| taken.0)
    }
}
