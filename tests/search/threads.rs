//! Several threads give what one gives.

use crate::oracle::{heuristics, visited};
use crate::puzzles::{costed_queens, dominoes, queens, regular_graphs};
use excover::heuristic::{Candidate, Heuristic};
use excover::{Builder, Engine, Memo, Solver};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

#[test]
fn counts_and_solutions_are_the_same() {
    for (problem, expected) in
        [(queens(9), 352), (regular_graphs(8, 3), 19355), (dominoes(6, 6), 6728)]
    {
        let alone = visited(&mut Solver::new(&problem));
        for (heuristic, &engine) in heuristics().into_iter().zip(Engine::CONCRETE.iter().cycle()) {
            let label = format!("{} {engine}", heuristic.name());
            let mut solver = Solver::new(&problem).engine(engine).heuristic(heuristic).threads(4);
            assert_eq!(visited(&mut solver), alone, "{label}");
            for memo in [Memo::Off, Memo::Auto, Memo::On] {
                assert_eq!(
                    solver.clone().memo(memo).count().unwrap(),
                    expected,
                    "{label} {memo:?}"
                );
            }
        }
    }
}

#[test]
fn a_shared_memo_stays_exact() {
    for threads in [2, 7] {
        let count = Solver::new(&dominoes(12, 12)).threads(threads).count().unwrap();
        assert_eq!(count, 53_060_477_521_960_000);
    }
}

#[test]
fn work_that_is_shared_below_a_split_is_multiplied_once() {
    let mut builder = Builder::new();
    for (part, problem) in [queens(6), queens(11)].iter().enumerate() {
        let (primary, secondary): (Vec<_>, Vec<_>) =
            problem.items().partition(|&(id, _)| problem.multiplicity(id).is_some());
        builder.primary(primary.iter().map(|&(_, &item)| (part, item)));
        builder.secondary(secondary.iter().map(|&(_, &item)| (part, item)));
        problem.options().for_each(|option| {
            _ = builder.option((), option.items().map(|(&item, _)| (part, item)))
        });
    }
    assert_eq!(Solver::new(&builder.build().unwrap()).threads(4).count().unwrap(), 4 * 2680);
}

#[test]
fn the_cheapest_are_the_same() {
    let problem = costed_queens(11, |square| (square * square % 97) as i64);
    let mut costs: Vec<_> =
        Solver::new(&problem).solutions().map(|solution| solution.unwrap().cost()).collect();
    costs.sort();
    for threads in [1, 4] {
        let best = Solver::new(&problem).threads(threads).best(200).unwrap().proven().unwrap();
        assert_eq!(best.iter().map(|solution| solution.cost()).collect::<Vec<_>>(), costs[..200]);
    }
}

#[test]
fn progress_is_reported_until_the_search_is_cancelled() {
    let (seen, token) = (Arc::new(Mutex::new(Vec::new())), excover::CancelToken::new());
    let (log, cancel) = (seen.clone(), token.clone());
    let watch = move |progress: &excover::Progress| {
        let mut log = log.lock().unwrap();
        if progress.nodes() > log.last().map_or(0, |&(nodes, _)| nodes) {
            log.push((progress.nodes(), progress.fraction()));
        }
        if log.len() == 2 {
            cancel.cancel();
        }
    };
    crate::limits::stopped(
        Solver::new(&queens(19)).threads(2).cancel_with(token).on_progress(watch).count(),
    );
    let seen = seen.lock().unwrap();
    assert!(0.0 < seen[0].1 && seen[0].1 < seen[1].1 && seen[1].1 < 1.0, "{seen:?}");
}

#[derive(Clone, Default)]
struct Bomb(Arc<AtomicU64>);

impl Heuristic for Bomb {
    fn score(&mut self, item: &Candidate) -> u64 {
        assert!(self.0.fetch_add(1, Relaxed) != 200_000, "boom");
        item.branches() as u64
    }
}

#[test]
fn a_panic_reaches_the_caller_and_hangs_no_thread() {
    let problem = queens(30);
    let message = |panic: Box<dyn std::any::Any + Send>| *panic.downcast::<&str>().unwrap();
    let mut solver = Solver::new(&problem).threads(4).heuristic(Bomb::default());
    assert_eq!(
        catch_unwind(AssertUnwindSafe(|| solver.count())).map_err(message).unwrap_err(),
        "boom"
    );
    assert!(solver.first().unwrap().is_some());

    let mut solver = Solver::new(&problem).threads(4);
    let visit = || solver.visit(|_| -> ControlFlow<()> { panic!("bang") });
    assert_eq!(catch_unwind(AssertUnwindSafe(visit)).map_err(message).unwrap_err(), "bang");
}
