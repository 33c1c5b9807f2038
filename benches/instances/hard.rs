//! Families on which plain backtracking gets stuck.

use super::{Instance, finish, grid};
use excover::Builder;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// One student takes every exam.
pub fn exams(exams: usize, slots: usize) -> Instance {
    let mut builder = Builder::new();
    builder.primary((0..exams).map(|exam| ("exam", exam)));
    builder.secondary((0..slots).map(|slot| ("slot", slot)));
    grid(exams, slots).for_each(|(e, s)| _ = builder.option((), [("exam", e), ("slot", s)]));
    finish(builder)
}

/// Colours the vertices of a random graph.
pub fn graph_coloring(vertices: usize, edges: usize, colors: usize, seed: u64) -> Instance {
    let mut pairs: Vec<_> = grid(vertices, vertices).filter(|(a, b)| a < b).collect();
    pairs.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let mut builder = Builder::new();
    builder.primary((0..vertices).map(|vertex| (vertex, colors)));
    builder.secondary(grid(edges, colors));
    for (vertex, color) in grid(vertices, colors) {
        let touching = (0..edges).filter(|&edge| [pairs[edge].0, pairs[edge].1].contains(&vertex));
        builder.option((), touching.map(|edge| (edge, color)).chain([(vertex, colors)]));
    }
    finish(builder)
}

/// Three shifts a day with even loads, days off, and at most five shifts in any week.
pub fn monthly_roster(people: usize, per_shift: usize, seed: u64) -> Instance {
    let (days, rng, mut builder) = (28, &mut ChaCha8Rng::seed_from_u64(seed), Builder::new());
    let load = 3 * per_shift * days / people;
    builder.primary(grid(days, 3).map(|(day, shift)| ("shift", day, shift))).times(per_shift);
    builder.primary((0..people).map(|person| ("load", person, 0))).times(load..=load + 1);
    builder.primary(grid(people, days).map(|(person, first)| ("week", person, first))).times(..=5);
    builder.secondary(grid(people, days).map(|(person, day)| ("day", person, day)));
    for (person, day) in grid(people, days).filter(|_| rng.random_bool(0.85)) {
        for shift in 0..3 {
            let weeks = (day.saturating_sub(6)..=day).map(|first| ("week", person, first));
            let own = [("shift", day, shift), ("load", person, 0), ("day", person, day)];
            builder.option((), weeks.chain(own));
        }
    }
    finish(builder)
}
