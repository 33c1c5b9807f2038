//! Times every heuristic on the built-in families, and ends with a comparison over several seeds.
//!
//! `cargo bench -- REGEX` selects among names such as `queens-11/mrv/bits`.

use criterion::{BenchmarkId, Criterion, SamplingMode};
use excover::compare::families::{self, Instance};
use excover::compare::{Comparison, Measure};
use excover::heuristic::{Named, Preferred, built_ins};
use excover::{Engine, Memo, Solver, Strategy};
use std::collections::HashSet;
use std::time::Duration;

/// A run that needs more nodes is hopeless beside the others, and is cut off.
const MAX_NODES: u64 = 1_000_000;
const SEEDS: usize = 3;

/// To add a heuristic, add a line such as `("mine", |_| Named::new("mine", Mine)),`.
const MORE: &[(&str, Make)] = &[("preferred", preferred)];

type Make = fn(&Instance) -> Named;

fn preferred(problem: &Instance) -> Named {
    let marked = problem.items().filter(|(_, name)| name.starts_with('#'));
    Named::new("preferred", Preferred::new(marked.map(|(id, _)| id)))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(300))
        .configure_from_args();
    let (mut problems, mut heuristics) = (families::all(), Vec::new());
    let mut seen = HashSet::new();
    problems.retain(|(name, problem)| {
        // The engines' ranking hardly depends on the size, so a family's first problem shows it.
        let is_first = seen.insert(name.split('-').next().map(str::to_owned));
        let timed = bench(&mut criterion, name, problem, is_first);
        heuristics.extend_from_slice(&timed);
        !timed.is_empty()
    });
    criterion.final_summary();

    let add = |all: Comparison<_, _>, &(name, make): &(&str, Make)| all.also_with(name, make);
    let comparison = MORE.iter().fold(Comparison::of(problems), add).only(&heuristics)?;
    let report = comparison.seeds(SEEDS).max_nodes(MAX_NODES).run()?;
    if !report.runs().is_empty() {
        println!("\nNodes:\n{}\n{report}", report.by_instance(Measure::Nodes));
    }
    assert!(report.counts_agree());
    Ok(())
}

/// Returns the heuristics that passed Criterion's filter.
fn bench(criterion: &mut Criterion, name: &str, problem: &Instance, is_first: bool) -> Vec<String> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    let more = MORE.iter().map(|(name, make)| Named::new(*name, make(problem)));
    let mut timed = Vec::new();
    for heuristic in built_ins(0).into_iter().chain(more) {
        for &engine in if is_first { Engine::CONCRETE } else { &[Engine::Auto] } {
            let solver = Solver::new(problem).strategy(Strategy::DepthFirst).memo(Memo::Off);
            let solver = solver.engine(engine).heuristic(heuristic.clone()).max_nodes(MAX_NODES);
            let mut is_cut_off = None;
            group.bench_function(BenchmarkId::new(heuristic.name(), engine), |bencher| {
                bencher.iter(|| is_cut_off = Some(solver.clone().count().is_err()));
            });
            if is_cut_off == Some(true) {
                println!("{:24}CUT OFF: the time is for the first {MAX_NODES} nodes only", "");
            }
            timed.extend(is_cut_off.map(|_| heuristic.name().to_owned()));
        }
    }
    group.finish();
    timed
}
