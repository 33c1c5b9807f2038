//! Comparing heuristics and engines.

#[cfg(feature = "cli")]
mod command;
mod heuristics;
mod result_file;
mod runs;
mod summary;

use excover::compare::{Report, families};
use excover::{Builder, Problem};

/// The `n!` ways to place `n` rooks.
fn rooks(n: usize) -> Problem<usize, ()> {
    let mut builder = Builder::new();
    builder.primary(0..2 * n);
    for square in 0..n * n {
        builder.option((), [square / n, n + square % n]);
    }
    builder.build().unwrap()
}

fn family(name: &str) -> Problem<String, usize> {
    families::select(name).unwrap().remove(0).1
}

fn nodes(report: &Report, heuristic: &str) -> Vec<u64> {
    let runs = report.runs().iter().filter(|run| run.heuristic() == heuristic);
    runs.map(|run| run.nodes()).collect()
}
