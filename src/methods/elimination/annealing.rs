//! Improves a sweep by moving one step at a time to another place, at first even to a worse one.
//!
//! A beam sees only what is behind it, which on a graph without a shape is not enough.

use super::graph::{Graph, Touch};
use super::planner::Effort;
use crate::model::Lists;
use rand::RngExt;

/// The furthest that a step moves at once.
const REACH: usize = 60;

/// A table counts with this share of its bits, which keeps the steps far from the widest in play.
const SOFTNESS: f32 = 0.6;

/// At first a move may cost this share of the tables that it passes.
const HEAT: f64 = 0.15;

struct Annealing<'a> {
    graph: &'a Graph,
    steps: &'a Lists<Touch>,
    /// For each item, its steps with their numbers of its options.
    holders: Lists<(u32, u32)>,
    order: Vec<u32>,
    places: Vec<u32>,
    /// The size of the table before each place, and after the last.
    sizes: Vec<f64>,
    /// For each item of the moving step: its options there, and in the other steps behind.
    moving: Vec<(u32, u32)>,
    /// The new sizes on its way.
    passed: Vec<f64>,
}

impl Annealing<'_> {
    /// The bits that the moving step adds to the steps behind, for one of its items.
    fn bits(&self, item: u32) -> f32 {
        let (own, behind) = self.moving[item as usize];
        self.graph.bits(item, behind + own) - self.graph.bits(item, behind)
    }

    /// Moves the step at a place up or down, as far as the cost allows. Returns the work.
    fn shift(&mut self, from: usize, is_up: bool, heat: f64) -> u64 {
        let step = self.order[from] as usize;
        let (mut bits, mut work) = (0.0, 30);
        for &(item, own) in &self.steps[step] {
            let holders = &self.holders[item as usize];
            let behind = holders.iter().filter(|it| (self.places[it.0 as usize] as usize) < from);
            self.moving[item as usize] = (own, behind.map(|it| it.1).sum());
            bits += self.bits(item);
            work += 5 + holders.len() as u64;
        }
        let reach = REACH.min(if is_up { self.order.len() - 1 - from } else { from });
        let (mut factor, mut change, mut seen, mut distance) =
            (f64::from(SOFTNESS * bits).exp2(), 0.0, 0.0, 0);
        let mut least = f64::INFINITY;
        self.passed.clear();
        for passed in 1..=reach {
            let place = if is_up { from + passed } else { from - passed };
            for &(item, count) in &self.steps[self.order[place] as usize] {
                if self.moving[item as usize].0 > 0 {
                    bits -= self.bits(item);
                    let behind = &mut self.moving[item as usize].1;
                    *behind = if is_up { *behind + count } else { *behind - count };
                    bits += self.bits(item);
                    factor = f64::from(SOFTNESS * bits).exp2();
                    work += 20;
                }
                work += 1;
            }
            let (old, new) = match is_up {
                true => (self.sizes[place], self.sizes[place + 1] / factor),
                false => (self.sizes[place + 1], self.sizes[place] * factor),
            };
            self.passed.push(new);
            (change, seen) = (change + new - old, seen + old);
            let score = change - heat * seen;
            if score < least.min(0.0) {
                (least, distance) = (score, passed);
            }
            work += 5;
        }
        self.steps[step].iter().for_each(|touch| self.moving[touch.0 as usize].0 = 0);
        let range = if is_up { from..from + distance + 1 } else { from - distance..from + 1 };
        self.order[range.clone()].rotate_left(if is_up { 1 } else { distance });
        range.for_each(|place| self.places[self.order[place] as usize] = place as u32);
        for (passed, &size) in self.passed[..distance].iter().enumerate() {
            self.sizes[if is_up { from + passed + 1 } else { from - passed }] = size;
        }
        work
    }
}

/// A better order of some steps, after so many moves for each. `None` if that takes too long.
pub(super) fn anneal(steps: &Lists<Touch>, rounds: usize, effort: &mut Effort) -> Option<Vec<u32>> {
    let (graph, order) = (effort.graph, Vec::from_iter(0..steps.len() as u32));
    let held =
        |&step: &u32| steps[step as usize].iter().map(move |it| (it.0 as usize, (step, it.1)));
    let items = graph.kinds.len();
    let (mut inside, mut bits, mut sizes) = (vec![0; items], 0.0, vec![1.0]);
    for step in steps.iter() {
        for &(item, count) in step {
            bits -= graph.bits(item, inside[item as usize]);
            inside[item as usize] += count;
            bits += graph.bits(item, inside[item as usize]);
        }
        sizes.push(f64::from(SOFTNESS * bits).exp2());
    }
    let holders = Lists::grouped(items, order.iter().flat_map(held));
    let (places, moving, passed) = (order.clone(), vec![(0, 0); items], Vec::new());
    let mut state = Annealing { graph, steps, holders, order, places, sizes, moving, passed };
    for round in (0..rounds).rev() {
        for _ in 0..steps.len() {
            effort.go_on()?;
            let luck = -effort.rng.random::<f64>().max(1e-9).ln();
            let from = effort.rng.random_range(0..steps.len() as u32) as usize;
            let heat = HEAT * round as f64 / rounds as f64 * luck;
            effort.work += state.shift(from, effort.rng.random(), heat);
        }
    }
    Some(state.order)
}
