//! Stopping and resuming.

use crate::limits::stopped;
use crate::oracle::solvers;
use crate::puzzles::{Plain, costed_queens, dominoes, queens, regular_graphs};
use excover::{Best, Error, Memo, OptionId, Solver, StoreError};
use std::fs;
use std::path::Path;
use std::time::Duration;

fn saving(solver: Solver<()>, path: &Path) -> Solver<()> {
    solver.checkpoint(path, Duration::from_secs(60))
}

/// Runs `query` in short slices, each on another engine, heuristic and thread count.
fn in_slices<T>(
    problem: &Plain,
    nodes: u64,
    query: impl Fn(&mut Solver<()>) -> Result<T, Error>,
) -> T {
    let folder = tempfile::tempdir().unwrap();
    let solvers = solvers(problem);
    for slice in 0.. {
        let solver = solvers[slice * 29 % solvers.len()].1.clone();
        let solver =
            solver.threads(1 + slice % 3).memo([Memo::Off, Memo::Auto][slice % 2]).max_nodes(nodes);
        match query(&mut saving(solver, &folder.path().join("state"))) {
            Err(Error::Stopped(_)) => {}
            done => {
                assert!(slice >= 3, "only {slice} stops");
                return done.unwrap();
            }
        }
    }
    unreachable!()
}

#[test]
fn a_count_survives_any_change_of_settings() {
    assert_eq!(in_slices(&queens(10), 2500, Solver::count), 724);
    assert_eq!(in_slices(&regular_graphs(8, 3), 700, Solver::count), 19355);
    assert_eq!(in_slices(&dominoes(6, 6), 100, Solver::count), 6728);
}

/// Boards of queens that share nothing.
fn boards(sizes: &[usize]) -> Plain {
    let mut builder = excover::Builder::new();
    for (board, problem) in sizes.iter().map(|&size| queens(size)).enumerate() {
        let name = |&item: &usize| 1000 * board + item;
        for (id, item) in problem.items() {
            match problem.multiplicity(id) {
                Some(_) => _ = builder.primary([name(item)]),
                None => builder.secondary([name(item)]),
            }
        }
        for option in problem.options() {
            builder.option((), option.items().map(|(item, _)| name(item)));
        }
    }
    builder.build().unwrap()
}

#[test]
fn every_component_is_saved_and_not_only_the_largest() {
    // No run has the nodes to count even the smallest board.
    let (folder, problem) = (tempfile::tempdir().unwrap(), boards(&[9, 10, 9]));
    let run = |threads| {
        let solver = Solver::new(&problem).threads(threads).max_nodes(600);
        saving(solver, &folder.path().join("state")).count()
    };
    let total = 352 * 724 * 352;
    let count = (0..500).find_map(|slice| match run(1 + slice % 2) {
        Ok(count) => Some(count),
        stop => {
            assert!(*stopped(stop).partial_count() <= total);
            None
        }
    });
    assert_eq!(count.unwrap(), total);
}

#[test]
fn a_version_2_checkpoint_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, problem) = (&folder.path().join("state"), boards(&[8, 9]));
    fs::copy("tests/fixtures/count-v2.checkpoint", path).unwrap();
    assert!(
        *stopped(saving(Solver::new(&problem), path).max_nodes(0).count()).partial_count() > 92
    );
    assert_eq!(saving(Solver::new(&problem), path).count().unwrap(), 92 * 352);
}

#[test]
fn the_cheapest_survive_too() {
    let problem = costed_queens(12, |square| (square * square % 89) as i64);
    let costs = |solver: &mut Solver<()>| {
        solver
            .best(5)
            .and_then(Best::proven)
            .map(|best| best.iter().map(|solution| solution.cost()).collect::<Vec<_>>())
    };
    assert_eq!(in_slices(&problem, 150, costs), costs(&mut Solver::new(&problem)).unwrap());
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("state");
    let solver = || saving(Solver::new(&queens(9)), path);
    stopped(solver().max_nodes(2000).count());
    let good = fs::read_to_string(path).unwrap();
    let refusal = |text: &str, query: &dyn Fn() -> Option<Error>| {
        fs::write(path, text).unwrap();
        let Some(Error::Checkpoint { cause, .. }) = query() else { panic!("{text} was accepted") };
        assert_eq!(fs::read_to_string(path).unwrap(), text);
        cause
    };
    let count = &|| solver().count().err();
    for damaged in
        ["", "notes", &good[..good.len() / 2], &good.replace("\"found\":\"", "\"found\":\"1")]
    {
        assert!(matches!(refusal(damaged, count), StoreError::Damaged(_)));
    }
    assert!(matches!(
        refusal(&good.replace("\"version\":3", "\"version\":4"), count),
        StoreError::Newer(4)
    ));
    let others: [&dyn Fn() -> Option<Error>; 3] = [
        &|| saving(Solver::new(&queens(8)), path).count().err(),
        &|| solver().forbid([OptionId::new(0)]).count().err(),
        &|| solver().best(1).err(),
    ];
    for other in others {
        assert!(matches!(refusal(&good, other), StoreError::Foreign));
    }
    assert!(matches!(solver().first(), Err(Error::CannotResume)));
    assert_eq!(solver().count().unwrap(), 352);
    assert_eq!(
        solver().max_nodes(0).count().unwrap(),
        352,
        "a finished checkpoint holds the answer"
    );
}

#[test]
fn version_1_checkpoints_resume() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("state");
    let problem = costed_queens(9, |square| (square * square % 89) as i64);

    fs::copy("tests/fixtures/count-v1.checkpoint", path).unwrap();
    assert!(
        *stopped(saving(Solver::new(&problem), path).max_nodes(0).count()).partial_count() > 50
    );
    assert_eq!(saving(Solver::new(&problem), path).count().unwrap(), 352);

    fs::copy("tests/fixtures/best-v1.checkpoint", path).unwrap();
    let costs = |mut solver: Solver<()>| {
        solver.best(3).unwrap().proven().unwrap().iter().map(|s| s.cost()).collect::<Vec<_>>()
    };
    assert_eq!(costs(saving(Solver::new(&problem), path)), costs(Solver::new(&problem)));
}

#[test]
fn a_version_3_checkpoint_resumes_its_slices() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("state");
    fs::copy("tests/fixtures/count-v3.checkpoint", path).unwrap();
    let mut solver = saving(Solver::new(&dominoes(12, 12)), path);
    assert_eq!(solver.count().unwrap(), 53_060_477_521_960_000);
}
