//! Counts the same problems with excover and with the `exact-covers` crate, side by side.
//!
//! `cargo bench --bench race -- [FILTER]... [--engine NAME] [--runs N]`
//!
//! Both start from the same lists of numbers, so all times include building the matrix. All
//! search the whole tree on one thread. The crate visits every solution. excover is timed twice: its
//! `count` builds none of them, and its `visit` builds each. The runs alternate, and the table gives
//! medians.

mod instances;

use exact_covers::{DlSolver, Solver as _};
use excover::{Builder, Engine, Memo, Solver};
use instances::{Case, Instance};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Instant;

const CASES: [Case; 11] = [
    ("queens-14", || instances::built_in("queens-14")),
    ("langford-12", || instances::built_in("langford-12")),
    ("pentomino-6x10", || instances::pentomino_box([1, 6, 10])),
    ("pentomino-2x5x6", || instances::pentomino_box([2, 5, 6])),
    ("y-10x14", || instances::copies("####\n.#..", 10, 14)),
    ("partitions-12", || instances::partitions(12)),
    ("transversals-13", || instances::built_in("transversals-13")),
    ("domino-8x8", || instances::copies("##", 8, 8)),
    ("sudoku-25", || instances::built_in("sudoku-313-8")),
    ("edges-7x7", || instances::built_in("edges-7-2")),
    ("words-5", || instances::built_in("words-600-3")),
];

fn main() -> ExitCode {
    match Settings::parse().and_then(|settings| race(&settings)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("race: {message}");
            ExitCode::FAILURE
        }
    }
}

struct Settings {
    filters: Vec<String>,
    engine: Engine,
    runs: usize,
}

impl Settings {
    fn parse() -> Result<Self, String> {
        let mut settings = Self { filters: Vec::new(), engine: Engine::Auto, runs: 3 };
        let mut arguments = std::env::args().skip(1);
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                // Cargo adds this.
                "--bench" => {}
                "--engine" => {
                    let name = arguments.next().unwrap_or_default();
                    let mut engines = Engine::CONCRETE.iter().copied().chain([Engine::Auto]);
                    let engine = engines.find(|engine| engine.to_string() == name);
                    settings.engine = engine.ok_or(format!("there is no engine {name:?}"))?;
                }
                "--runs" => {
                    let runs = arguments.next().and_then(|runs| runs.parse().ok());
                    settings.runs = runs.filter(|&runs| runs > 0).ok_or("--runs needs a number")?;
                }
                flag if flag.starts_with('-') => return Err(format!("unknown flag {flag}")),
                _ => settings.filters.push(argument),
            }
        }
        Ok(settings)
    }

    fn selects(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }
}

fn race(settings: &Settings) -> Result<(), String> {
    let cases: Vec<_> = CASES.iter().filter(|(name, _)| settings.selects(name)).collect();
    if cases.is_empty() {
        return Err(format!(
            "no instance matches; there are {}",
            CASES.map(|case| case.0).join(", ")
        ));
    }
    println!(
        "instance          solutions  exact-covers      count    ratio      visit    ratio  engine"
    );
    let mut log_ratios = [0.0; 2];
    for (name, build) in &cases {
        let lists = Lists::of(&build());
        let (mut theirs, mut ours) = (Vec::new(), [Vec::new(), Vec::new()]);
        let mut outcome = (0, settings.engine);
        for _ in 0..settings.runs {
            let expected = timed(&mut theirs, || lists.count_with_exact_covers());
            for (seconds, visits) in ours.iter_mut().zip([false, true]) {
                outcome = timed(seconds, || lists.count_with_excover(settings.engine, visits))
                    .map_err(|error| format!("{name}: {error}"))?;
                if outcome.0 != expected {
                    return Err(format!("{name}: excover has {}, not {expected}", outcome.0));
                }
            }
        }
        let ((count, engine), theirs) = (outcome, median(theirs));
        print!("{name:16} {count:10} {theirs:11.3} s");
        for (ours, log_ratios) in ours.map(median).into_iter().zip(&mut log_ratios) {
            print!(" {ours:8.3} s {:7.1}x", theirs / ours);
            *log_ratios += (theirs / ours).ln();
        }
        println!("  {engine}");
    }
    let [count, visit] = log_ratios.map(|sum| (sum / cases.len() as f64).exp());
    println!("{:52} {count:7.1}x {visit:18.1}x", "geometric mean");
    Ok(())
}

fn timed<T>(seconds: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    seconds.push(start.elapsed().as_secs_f64());
    result
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// A problem without multiplicities, in a form that favours neither solver.
struct Lists {
    primary: Vec<usize>,
    secondary: Vec<usize>,
    options: Vec<OptionLists>,
}

struct OptionLists {
    primary: Vec<usize>,
    secondary: Vec<(usize, Option<u8>)>,
}

impl Lists {
    fn of(problem: &Instance) -> Self {
        let is_primary = |&item: &usize| problem.multiplicity(excover::ItemId::new(item)).is_some();
        let (primary, secondary) = (0..problem.items().len()).partition(is_primary);
        let options = problem.options().map(|option| {
            let number = |color: &str| color.parse().expect("colours are small numbers");
            let items = option.items().map(|(&item, color)| (item, color.map(number)));
            OptionLists {
                primary: items.clone().map(|(item, _)| item).filter(is_primary).collect(),
                secondary: items.filter(|(item, _)| !is_primary(item)).collect(),
            }
        });
        Self { primary, secondary, options: options.collect() }
    }

    fn count_with_exact_covers(&self) -> u64 {
        let mut solver: DlSolver<usize, u8> = DlSolver::new(&self.primary, &self.secondary);
        for option in &self.options {
            solver.add_option(&option.primary, &option.secondary);
        }
        let mut count = 0;
        solver.solve(|_| {
            count += 1;
            ControlFlow::Continue(())
        });
        count
    }

    /// The count, and the engine that made it.
    fn count_with_excover(
        &self,
        engine: Engine,
        visits: bool,
    ) -> Result<(u64, Engine), excover::Error> {
        let mut builder = Builder::new();
        builder.primary(self.primary.iter().copied());
        builder.secondary(self.secondary.iter().copied());
        for lists in &self.options {
            let mut option = builder.option((), lists.primary.iter().copied());
            for &(item, color) in &lists.secondary {
                match color {
                    Some(color) => option.color(item, color),
                    None => option.item(item),
                };
            }
        }
        let mut solver = Solver::new(&builder.build()?).engine(engine).threads(1).memo(Memo::Off);
        let mut count = 0;
        if visits {
            solver.visit(|solution| {
                count += 1;
                std::hint::black_box(solution);
                ControlFlow::Continue(())
            })?;
        } else {
            count = solver.count()?.to_u64().expect("few enough solutions to visit");
        }
        Ok((count, solver.stats().engine()))
    }
}
