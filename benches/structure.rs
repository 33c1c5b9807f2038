//! Counts narrow problems on one thread, as they are made and with their items and options shuffled.
//! `cargo bench --bench structure -- NAME` selects by part of a name.

mod instances;

use excover::{Builder, Error, Solver};
use instances::*;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(30);

type Edges = Vec<[usize; 2]>;

fn lattice(side: usize) -> Edges {
    let right = (0..side * side).filter(|at| at % side > 0).map(|at| [at - 1, at]);
    right.chain((side..side * side).map(|at| [at - side, at])).collect()
}

fn tree(vertices: usize) -> Edges {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    (1..vertices).map(|vertex| [rng.random_range(0..vertex), vertex]).collect()
}

/// A ring with a random chord at each vertex.
fn cubic(vertices: usize) -> Edges {
    let mut ends = Vec::from_iter(0..vertices);
    ends.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    let ring = (0..vertices).map(|vertex| [vertex, (vertex + 1) % vertices]);
    ring.chain(ends.as_chunks().0.iter().copied()).collect()
}

fn vertices(edges: &Edges) -> std::ops::Range<usize> {
    0..edges.iter().flatten().max().map_or(0, |last| last + 1)
}

/// The sets of edges that meet each vertex so often.
fn factors(edges: Edges, degrees: std::ops::RangeInclusive<usize>) -> Instance {
    let mut builder = Builder::new();
    builder.primary(vertices(&edges)).times(degrees);
    edges.into_iter().for_each(|edge| _ = builder.option((), edge));
    builder.build().expect("a valid encoding")
}

fn independent_sets(edges: Edges) -> Instance {
    let (mut builder, vertices) = (Builder::new(), vertices(&edges));
    builder.primary(vertices.clone()).times(..=1);
    builder.secondary((vertices.end..).take(edges.len()));
    for vertex in vertices.clone() {
        let own = (vertices.end..).zip(&edges).filter(|(_, edge)| edge.contains(&vertex));
        builder.option((), own.map(|(item, _)| item).chain([vertex]));
    }
    builder.build().expect("a valid encoding")
}

const CASES: [Case; 8] = [
    ("dominoes-16x16", || copies("##", 16, 16)),
    ("dominoes-20x20", || copies("##", 20, 20)),
    ("trominoes-12x30", || copies("##\n#.", 12, 30)),
    ("grid-loops-14", || factors(lattice(14), 2..=2)),
    ("grid-independent-20", || independent_sets(lattice(20))),
    ("cubic-matchings-150", || factors(cubic(150), 1..=1)),
    ("cubic-independent-140", || independent_sets(cubic(140))),
    ("tree-matchings-100000", || factors(tree(100_000), 0..=1)),
];

fn shuffled(problem: &Instance) -> Instance {
    let (rng, mut builder) = (&mut ChaCha8Rng::seed_from_u64(2), Builder::new());
    let (mut items, mut options) =
        (Vec::from_iter(problem.items()), Vec::from_iter(problem.options()));
    items.shuffle(rng);
    options.shuffle(rng);
    for (id, &item) in items {
        match problem.multiplicity(id) {
            Some(times) => builder.primary([item]).times(times),
            None => builder.secondary([item]),
        }
    }
    options.iter().for_each(|option| _ = builder.option((), option.items().map(|it| *it.0)));
    builder.build().expect("a copy of a valid problem")
}

fn main() -> Result<(), Error> {
    println!("{:24}{:>8}{:>12}{:>12}", "one run each", "digits", "as made", "shuffled");
    for (name, problem) in selected(&CASES) {
        let (mut counts, mut times) = (Vec::new(), String::new());
        for problem in [problem.clone(), shuffled(&problem)] {
            let mut solver = Solver::new(&problem).timeout(LIMIT);
            match solver.count() {
                Err(Error::Stopped(_)) => times += &format!("{:>12}", "cut off"),
                count => {
                    counts.push(count?.to_string());
                    times += &format!("{:10.3} s", solver.stats().elapsed().as_secs_f64());
                }
            }
        }
        counts.dedup();
        assert!(counts.len() <= 1, "{name}: {counts:?}");
        println!("{name:24}{:>8}{times}", counts.concat().len());
    }
    Ok(())
}
