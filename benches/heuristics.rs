//! Times every heuristic on every engine, and tabulates their nodes after each problem.
//!
//! `cargo bench -- REGEX` selects among names such as `queens-11/mrv/bits`.

mod instances;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use excover::compare::{Comparison, Report, Run, Status};
use excover::heuristic::{Named, Preferred, built_ins};
use excover::{Engine, ItemId, Memo, Solver};
use instances::Instance;
use std::cell::LazyCell;
use std::ops::Range;
use std::time::Duration;

const SEED: u64 = 1;

/// A run that needs more nodes is hopeless beside the others, and is cut off.
const MAX_NODES: u64 = 250_000;

/// To add a heuristic, add a line such as `Named::new("mine", Mine),` to the array.
fn heuristics(case: &Case) -> Vec<Named> {
    let more = [
        // The items that someone who knows the puzzle might fill first.
        Named::new("preferred", Preferred::new(case.preferred.clone().map(ItemId::new))),
    ];
    built_ins(SEED).into_iter().chain(more).collect()
}

struct Case {
    name: &'static str,
    build: fn() -> Instance,
    preferred: Range<usize>,
}

const CASES: [Case; 6] = [
    // Preferred: digits of the first box, the central lines, the cells, the numbers, the places,
    // and half of the vertices.
    Case { name: "sudoku-25", build: || instances::sudoku(5, 313, 7), preferred: 0..9 },
    Case { name: "queens-11", build: || instances::queens(11), preferred: 0..4 },
    Case {
        name: "pentomino-3x20",
        build: || instances::pentomino_box([1, 3, 20]),
        preferred: 0..60,
    },
    Case { name: "langford-10", build: || instances::langford(10), preferred: 0..10 },
    Case { name: "edges-6x6", build: || instances::edge_matching(6, 6, 1), preferred: 0..36 },
    Case { name: "cubic-8", build: || instances::regular_graphs(8, 3), preferred: 0..4 },
];

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for case in &CASES {
        let report = bench(&mut criterion, case);
        if !report.runs().is_empty() {
            println!("\n{}, one run each:\n{report}\n", case.name);
            assert!(report.counts_agree());
        }
    }
    criterion.final_summary();
}

fn bench(criterion: &mut Criterion, case: &Case) -> Report {
    // Criterion calls only the routines that pass its filter, so all set-up waits for them.
    let problem = LazyCell::new(case.build);
    let mut group = criterion.benchmark_group(case.name);
    group.sampling_mode(SamplingMode::Flat);
    let mut runs = Vec::new();
    for heuristic in heuristics(case) {
        for &engine in Engine::CONCRETE {
            let mut survey = None;
            group.bench_function(BenchmarkId::new(heuristic.name(), engine), |bencher| {
                survey.get_or_insert_with(|| run_once(&problem, &heuristic, engine));
                let solver = Solver::new(&problem).engine(engine).heuristic(heuristic.clone());
                let solver = solver.seed(SEED).memo(Memo::Off).max_nodes(MAX_NODES);
                bencher.iter(|| solver.clone().count());
            });
            if let Some(run) = survey {
                println!("{:24}{}", "", describe(&run));
                runs.push(run);
            }
        }
    }
    group.finish();
    runs.into_iter().collect()
}

fn run_once(problem: &Instance, heuristic: &Named, engine: Engine) -> Run {
    let comparison = Comparison::new(problem).heuristics([heuristic.clone()]).engines([engine]);
    let comparison = comparison.seed(SEED).max_nodes(MAX_NODES).timeout(Duration::from_secs(60));
    comparison.runs().next().expect("one run").expect("nothing cancels it")
}

fn describe(run: &Run) -> String {
    match run.status() {
        Status::Finished => format!("nodes:  {}", run.nodes()),
        Status::Unfinished => {
            format!("CUT OFF: the time is for the first {} nodes only", run.nodes())
        }
        _ => "NOT RUN: the engine cannot take this problem".to_owned(),
    }
}
