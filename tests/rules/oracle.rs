//! Random problems with weights and helpers, and their solutions by a plain backtracker.

use excover::{Builder, Count, OptionId, Problem, Solution, Solver, cluster};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub type Cover = Vec<usize>;

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

#[derive(Debug, Default)]
pub struct Row {
    pub weights: BTreeMap<usize, u64>,
    /// A secondary item, and its colour unless that is 0.
    pub secondary: Option<(usize, u8)>,
    pub cost: i64,
    pub is_helper: bool,
}

#[derive(Debug)]
pub struct Case {
    pub bounds: Vec<(u64, u64)>,
    pub rows: Vec<Row>,
}

impl Case {
    /// Some plain items, whose options form groups, and some with weights up to `heaviest`. The
    /// bounds lie around a planted choice, so that most cases have solutions.
    pub fn random(seed: u64, options: usize, heaviest: u64, helper_share: f64) -> Self {
        let mut rng = rng(seed);
        let (plain, sums) = (rng.random_range(0..=options / 3), rng.random_range(1..=3));
        let unit = [1, 1, 1, 3][rng.random_range(0..4)];
        let (mut totals, mut rows) = (vec![0; plain + sums], Vec::new());
        for position in 0..options {
            let mut row = Row { cost: rng.random_range(-4..12), ..Row::default() };
            row.is_helper = rng.random_bool(helper_share);
            if plain > 0 && rng.random_bool(0.9) {
                row.weights.insert(position % plain, 1);
            }
            for item in plain..plain + sums {
                if rng.random_bool(0.6) || (row.weights.is_empty() && item + 1 == plain + sums) {
                    let unit = if heaviest > 1 { unit } else { 1 };
                    row.weights.insert(item, unit * rng.random_range(1..=heaviest));
                }
            }
            if rng.random_bool(0.2) {
                row.secondary = Some((rng.random_range(0..2), rng.random_range(0..3)));
            }
            let is_free = row.weights.keys().all(|&item| item >= plain || totals[item] == 0);
            if is_free && rng.random_bool(0.5) {
                row.weights.iter().for_each(|(&item, weight)| totals[item] += weight);
            }
            rows.push(row);
        }
        let bounds = totals.iter().enumerate().map(|(item, &total)| match rng.random_range(0..8) {
            0 if item < plain => (0, 1),
            _ if item < plain => (1, 1),
            0 => (0, total),
            1 => (total, u64::MAX),
            2 => (total + 1, total + 1),
            3 | 4 => (total.saturating_sub(heaviest / 2), total + rng.random_range(0..=heaviest)),
            _ => (total, total),
        });
        Self { bounds: bounds.collect(), rows }
    }

    pub fn problem(&self) -> Problem<usize, usize> {
        let (mut builder, items) = (Builder::new(), self.bounds.len());
        for (item, &(min, max)) in self.bounds.iter().enumerate() {
            builder.primary([item]).times(min as usize..=max as usize);
        }
        builder.secondary(items..items + 2);
        for (position, row) in self.rows.iter().enumerate() {
            let mut option = builder.option(position, []);
            match row.secondary {
                Some((item, 0)) => _ = option.item(items + item),
                Some((item, color)) => _ = option.color(items + item, color),
                None => {}
            }
            row.weights.iter().for_each(|(&item, &weight)| _ = option.weight(item, weight));
            if row.is_helper {
                option.helper();
            }
            option.cost(row.cost);
        }
        builder.build().unwrap()
    }

    fn total(&self, cover: &[usize], item: usize) -> u64 {
        cover.iter().filter_map(|&row| self.rows[row].weights.get(&item)).sum()
    }

    fn extend(&self, cover: &mut Cover, covers: &mut Vec<Cover>) {
        if self.bounds.iter().enumerate().all(|(item, it)| self.total(cover, item) >= it.0) {
            covers.push(cover.clone());
        }
        for next in cover.last().map_or(0, |last| last + 1)..self.rows.len() {
            let clashes = |&row: &usize| match (self.rows[row].secondary, self.rows[next].secondary)
            {
                (Some(a), Some(b)) => a.0 == b.0 && (a.1 == 0 || a.1 != b.1),
                _ => false,
            };
            let fits = |(&item, weight)| self.total(cover, item) + weight <= self.bounds[item].1;
            if !cover.iter().any(clashes) && self.rows[next].weights.iter().all(fits) {
                cover.push(next);
                self.extend(cover, covers);
                cover.pop();
            }
        }
    }

    /// Every set of options that covers it, ascending.
    pub fn covers(&self) -> Vec<Cover> {
        let mut covers = Vec::new();
        self.extend(&mut Vec::new(), &mut covers);
        covers
    }

    pub fn cost(&self, cover: &[usize]) -> i128 {
        cover.iter().map(|&row| i128::from(self.rows[row].cost)).sum()
    }
}

pub fn cover<C>(solution: &Solution<C>) -> Cover {
    let mut cover: Cover = solution.options().iter().map(|option| option.index()).collect();
    cover.sort_unstable();
    cover
}

pub fn ids(cover: &[usize]) -> Vec<OptionId> {
    cover.iter().copied().map(OptionId::new).collect()
}

/// Every solution that the solver visits, ascending, repeats included.
pub fn visited<C>(solver: &mut Solver<C>) -> Vec<Cover> {
    let mut covers = Vec::new();
    let collect = |solution: &Solution<C>| {
        covers.push(cover(solution));
        ControlFlow::Continue(())
    };
    solver.visit(collect).unwrap();
    covers.sort();
    covers
}

/// The count, after a trip through the files of a cluster's parts.
pub fn counted_in_parts<C>(solver: &mut Solver<C>) -> Count {
    let parts = solver.split(3).unwrap();
    let results = parts.iter().map(|part| {
        let mut file = Vec::new();
        part.write(&mut file).unwrap();
        let part = cluster::Part::read(file.as_slice()).unwrap();
        part.solver().count_part(&part).unwrap()
    });
    cluster::merge(parts[0].label(), &results.collect::<Vec<_>>()).unwrap()
}
