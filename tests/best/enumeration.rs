//! Every method finds what full enumeration finds, and never reports a bound above the optimum.

use crate::cases::{COST_KINDS, Case, costs, methods, queens};
use excover::{Engine, OptionId, Solver, Strategy};
use std::collections::BTreeSet;

fn agrees(solver: &mut Solver<()>, k: usize, all: &[(i128, Vec<usize>)], label: &str) {
    let mut reports = Vec::new();
    let best =
        solver.best_with(k, |solution, bound| reports.push((solution.cost(), bound))).unwrap();
    let least = all.first().map(|it| it.0);
    assert_eq!(best.bound(), least, "{label}");
    assert_eq!(reports.last().map(|it| it.0), least, "{label}");
    assert!(reports.iter().all(|it| Some(it.1) <= least), "{label}: {reports:?}");
    assert!(reports.is_sorted_by(|a, b| a.0 > b.0 && a.1 <= b.1), "{label}: {reports:?}");

    let best = best.proven().unwrap();
    assert_eq!(costs(&best), all.iter().take(k).map(|it| it.0).collect::<Vec<_>>(), "{label}");
    let mut seen = BTreeSet::new();
    for solution in &best {
        let mut options: Vec<_> = solution.options().iter().map(|it| it.index()).collect();
        options.sort();
        assert!(all.binary_search(&(solution.cost(), options.clone())).is_ok(), "{label}");
        assert!(seen.insert(options), "{label}: a solution came twice");
    }
}

/// More are tried with `EXCOVER_CASES=N`.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("EXCOVER_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

#[test]
fn random_problems_with_every_kind_of_cost() {
    let (mut solvable, mut branched) = (0, 0);
    for seed in seeds(160) {
        let case = Case::random(seed);
        let (all, problem) = (case.all(), case.problem());
        solvable += u64::from(!all.is_empty());
        for (method, solver) in methods(&problem) {
            let engine = if method == "depth-first" {
                Engine::CONCRETE[seed as usize % 3]
            } else {
                Engine::Auto
            };
            let mut solver = solver.engine(engine).seed(seed);
            agrees(&mut solver, 1, &all, &format!("seed {seed}, {method}"));
            let stats = solver.stats();
            branched += u64::from(
                stats.strategy() == Strategy::BranchAndCut
                    && stats.nodes() > all.first().map_or(0, |it| it.1.len() as u64),
            );
            agrees(
                &mut solver,
                2 + seed as usize % 23,
                &all,
                &format!("seed {seed}, {method}, several"),
            );
        }
    }
    assert!(solvable > seeds(160).end / 2 && solvable < seeds(160).end, "{solvable} were solvable");
    assert!(branched > seeds(160).end / 8, "only {branched} needed branching");
}

#[test]
fn assumptions_hold() {
    for seed in seeds(60) {
        let case = Case::random(1 << 32 | seed);
        let mut all = case.all();
        let pick = |from: usize| all.get(from).and_then(|it| it.1.get(seed as usize % 3).copied());
        let (assumed, forbidden) = (pick(all.len() / 2).unwrap_or(0), pick(0).unwrap_or(1));
        all.retain(|it| it.1.contains(&assumed) && !it.1.contains(&forbidden));
        for (method, mut solver) in methods(&case.problem()) {
            solver.assume([OptionId::new(assumed)]).forbid([OptionId::new(forbidden)]);
            agrees(&mut solver, 1 + seed as usize % 3, &all, &format!("seed {seed}, {method}"));
        }
    }
}

#[test]
fn deep_trees_with_every_kind_of_cost() {
    let covers = queens(10, 0, 0).all();
    assert_eq!(covers.len(), 724);
    for seed in seeds(2 * COST_KINDS) {
        let case = queens(10, seed, seed);
        let cost =
            |options: &[usize]| options.iter().map(|&it| i128::from(case.rows[it].cost)).sum();
        let mut all: Vec<_> = covers.iter().map(|it| (cost(&it.1), it.1.clone())).collect();
        all.sort();
        for (method, mut solver) in methods(&case.problem()) {
            let k = if seed < COST_KINDS { 1 } else { 6 };
            agrees(&mut solver, k, &all, &format!("seed {seed}, {method}"));
        }
    }
}

#[test]
fn asking_for_none_or_for_all() {
    let case = queens(7, 1, 0);
    for (method, mut solver) in methods(&case.problem()) {
        assert!(solver.best(0).unwrap().proven().unwrap().is_empty(), "{method}");
        agrees(&mut solver, usize::MAX, &case.all(), method);
    }
}
