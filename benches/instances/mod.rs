//! The problems that the benchmarks need besides those of `excover::compare::families`.

#![allow(dead_code, unused_imports, reason = "each benchmark uses some of the families")]

mod classic;
mod hard;

pub use classic::*;
pub use hard::*;

use excover::compare::families;
use excover::{Builder, Problem};
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

/// Every family has its own kind of item, so they meet as problems over numbers.
pub type Instance = Problem<usize, ()>;

pub type Case = (&'static str, fn() -> Instance);

/// The cases whose names contain the benchmark's argument, if it has one.
pub fn selected(cases: &[Case]) -> impl Iterator<Item = (&'static str, Instance)> {
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    cases.iter().filter(move |case| case.0.contains(&wanted)).map(|&(name, build)| (name, build()))
}

/// One problem of a built-in family, such as `queens-14`.
pub fn built_in(name: &str) -> Instance {
    numbered(&families::select(name).expect("a built-in problem")[0].1)
}

/// The same problem, with each item replaced by its position.
fn numbered<I: Eq + Hash, C>(problem: &Problem<I, C>) -> Instance {
    with_costs(problem, || 0)
}

/// Likewise, with a cost for each option in turn.
pub fn with_costs<I: Eq + Hash, C>(
    problem: &Problem<I, C>,
    mut cost: impl FnMut() -> i64,
) -> Instance {
    let mut builder = Builder::new();
    let mut numbers = HashMap::new();
    for (id, item) in problem.items() {
        numbers.insert(item, id.index());
        match problem.multiplicity(id) {
            Some(times) => builder.primary([id.index()]).times(times),
            None => builder.secondary([id.index()]),
        }
    }
    for option in problem.options() {
        let mut copy = builder.option((), []);
        copy.cost(cost());
        for (item, color) in option.items() {
            match color {
                Some(color) => copy.color(numbers[item], color),
                None => copy.item(numbers[item]),
            };
        }
    }
    builder.build().expect("a copy of a valid problem")
}

fn finish<I: Eq + Hash + Debug>(builder: Builder<I, ()>) -> Instance {
    numbered(&builder.build().expect("a valid encoding"))
}

/// Every pair of a row and a column, in reading order.
fn grid(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}
