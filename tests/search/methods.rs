//! Each search method alone, and all of them together, against the backtracker.

use crate::backtracker::{behind_a_trap, even_models, random_model, solved_models};
use crate::oracle::{Cover, cover, ids, visited};
use crate::puzzles::{Plain, queens};
use excover::{Builder, Engine, Error, Solver, Strategy, Uniqueness};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Problems with some options assumed and some forbidden, and the solutions that are left.
fn cases(
    seed: u64,
    items: std::ops::RangeInclusive<usize>,
) -> impl Iterator<Item = (Solver<()>, Vec<Cover>)> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    solved_models(seed, items).map(move |(model, mut covers)| {
        let mut solver = Solver::new(&model.problem()).seed(rng.random());
        if rng.random_bool(0.4) {
            let all = Vec::from_iter(0..model.rows.len());
            let likely =
                covers.choose(&mut rng).map_or(all.clone(), |it| it.iter().copied().collect());
            let assumed: Cover = likely.sample(&mut rng, 1).copied().collect();
            let forbidden: Cover = all.sample(&mut rng, 2).copied().collect();
            covers.retain(|cover| cover.is_superset(&assumed) && cover.is_disjoint(&forbidden));
            solver.assume(ids(&assumed)).forbid(ids(&forbidden));
        }
        (solver, covers)
    })
}

fn many_cases() -> impl Iterator<Item = (Solver<()>, Vec<Cover>)> {
    cases(1, 3..=16).take(2500).chain(cases(2, 25..=55).take(100))
}

#[test]
fn learning_and_restarts_find_exactly_the_solutions() {
    let (mut conflicts, mut unsolvable) = (0, 0);
    for (solver, covers) in many_cases().filter(|(_, covers)| covers.len() < 300) {
        let mut learning = solver.clone().strategy(Strategy::Learning);
        assert_eq!(visited(&mut learning), covers);
        conflicts = conflicts.max(learning.stats().dead_ends());
        assert_eq!(visited(&mut learning.memory(2000)), covers, "with next to no memory");
        assert_eq!(visited(&mut solver.strategy(Strategy::Restarts)), covers);
        unsolvable += usize::from(covers.is_empty());
    }
    assert!(conflicts > 1000 && unsolvable > 500, "{conflicts} {unsolvable}");
}

#[test]
fn local_search_finds_solutions_and_claims_nothing_else() {
    let (mut solvable, mut solved) = (0, 0);
    for (solver, covers) in many_cases() {
        match solver.strategy(Strategy::LocalSearch).max_nodes(1000).first() {
            Ok(Some(solution)) => {
                assert!(covers.contains(&cover(&solution)));
                solved += 1;
            }
            Ok(None) => assert!(covers.is_empty()),
            Err(error) => assert!(matches!(error, Error::Stopped(_)), "{error}"),
        }
        solvable += usize::from(!covers.is_empty());
    }
    assert!(10 * solved > 8 * solvable, "{solved} of {solvable}");
}

#[test]
fn arguments_refute_only_what_has_no_solution() {
    for strategy in [Strategy::Counting, Strategy::Coloring] {
        let mut refuted = 0;
        let even =
            even_models(1).take(200).map(|(model, covers)| (Solver::new(&model.problem()), covers));
        for (solver, covers) in many_cases().chain(even) {
            let mut solver = solver.strategy(strategy);
            match solver.first() {
                Ok(found) => assert!(found.is_none() && covers.is_empty(), "{strategy}"),
                Err(error) => {
                    assert!(matches!(error, Error::Undecided { .. }), "{error}");
                    continue;
                }
            }
            refuted += usize::from(solver.stats().nodes() > 0);
        }
        assert!(refuted > 30, "{strategy} refuted {refuted}");
    }
}

#[test]
fn no_method_calls_a_planted_problem_unsolvable() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let mut answered = Vec::new();
    for items in (20..160).step_by(14) {
        let problem = random_model(rng, items, true).problem();
        for &strategy in Strategy::METHODS.iter().chain(&[Strategy::Auto]) {
            let mut solver = Solver::new(&problem).strategy(strategy).max_nodes(3000);
            match solver.first() {
                Ok(found) => {
                    problem.verify(found.expect("it is planted").options()).unwrap();
                    assert!([solver.stats().strategy(), Strategy::Auto].contains(&strategy));
                    answered.push(strategy);
                }
                Err(Error::Stopped(_) | Error::Undecided { .. }) => {}
                Err(error) => panic!("{strategy}: {error}"),
            }
        }
    }
    use Strategy::{Auto, DepthFirst, Learning, LocalSearch, Restarts};
    for method in [Auto, DepthFirst, Restarts, Learning, LocalSearch] {
        assert!(answered.iter().filter(|&&it| it == method).count() >= 3, "{method}");
    }
}

#[test]
fn methods_that_take_turns_report_each_solution_once() {
    let mut helped = 0;
    let few = solved_models(4, 8..=14).filter(|(_, covers)| (2..150).contains(&covers.len()));
    for ((model, covers), threads) in few.take(6).zip([1, 3].into_iter().cycle()) {
        let (trapped, expected) = behind_a_trap(&model, &covers);
        let mut solver = Solver::new(&trapped.problem()).threads(threads);
        let mut found = Vec::new();
        let collect = |solution: &_| {
            found.push(cover(solution));
            std::ops::ControlFlow::Continue(())
        };
        solver.visit_up_to(64, collect).unwrap();
        found.sort();
        assert_eq!(found.len(), expected.len().min(64));
        assert!(found.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(found.iter().all(|cover| expected.contains(cover)));
        assert!(matches!(solver.uniqueness().unwrap(), Uniqueness::Many(a, b) if a != b));
        helped += usize::from(solver.stats().strategy() != Strategy::DepthFirst);
        assert_eq!(visited(&mut solver), expected);
        let mut lazy: Vec<_> =
            solver.solutions().map(|solution| cover(&solution.unwrap())).collect();
        lazy.sort();
        assert_eq!(lazy, expected);
        assert_eq!(solver.count().unwrap(), expected.len() as u64);
    }
    assert!(helped >= 3, "{helped}");
}

pub fn langford(pairs: usize) -> Plain {
    let mut builder = Builder::new();
    builder.primary(0..3 * pairs);
    for (k, at) in (1..=pairs).flat_map(|k| (0..2 * pairs - k - 1).map(move |at| (k, at))) {
        builder.option((), [k - 1, pairs + at, pairs + at + k + 1]);
    }
    builder.build().unwrap()
}

#[test]
fn what_backtracking_cannot_settle_takes_few_nodes() {
    let first = |problem: &Plain| {
        let mut solver = Solver::new(problem).max_nodes(20_000_000);
        let solution = solver.first().unwrap();
        solution.iter().for_each(|solution| problem.verify(solution.options()).unwrap());
        let nodes = solver.stats().nodes();
        assert_eq!(solver.first().unwrap(), solution, "one thread repeats itself");
        assert_eq!(solver.stats().nodes(), nodes);
        assert_eq!(solver.threads(2).first().unwrap().is_some(), solution.is_some());
        solution.is_some()
    };
    assert!(first(&langford(59)) && first(&queens(150)));
    assert!(!first(&langford(22)));
    let mut solver = Solver::new(&langford(18)).max_nodes(200_000_000);
    assert_eq!(solver.count().unwrap(), 0);
    assert!(solver.sample(1).unwrap().is_empty());
}

#[test]
fn a_named_heuristic_or_engine_gets_exactly_that_search() {
    let solver = Solver::new(&langford(22)).max_nodes(1_000_000);
    let named = [solver.clone().heuristic(excover::heuristic::Mrv), solver.engine(Engine::Bits)];
    for mut solver in named {
        assert!(matches!(solver.first(), Err(Error::Stopped(_))));
        assert_eq!(solver.stats().nodes_by_depth().iter().sum::<u64>(), solver.stats().nodes());
    }
}

#[test]
fn conflicting_assumptions_are_a_minimal_conflict() {
    let (rng, mut longest) = (&mut ChaCha8Rng::seed_from_u64(5), 0);
    for (model, covers) in solved_models(5, 5..=14).take(600) {
        let used: Vec<_> = covers.iter().flatten().copied().chain([0]).collect();
        let assumed: Cover = used.sample(rng, 5).copied().collect();
        let is_possible = |options: &Cover| covers.iter().any(|cover| cover.is_superset(options));
        let mut solver = Solver::new(&model.problem());
        let Some(conflict) = solver.assume(ids(&assumed)).conflicting_assumptions().unwrap() else {
            assert!(is_possible(&assumed));
            continue;
        };
        let conflict: Cover = conflict.iter().map(|option| option.index()).collect();
        assert!(conflict.is_subset(&assumed) && !is_possible(&conflict));
        assert!(conflict.iter().all(|&spared| is_possible(&(&conflict - &[spared].into()))));
        assert!(solver.first().unwrap().is_none(), "the assumptions stay");
        longest = longest.max(conflict.len());
    }
    assert!(longest >= 3);
}

#[test]
fn pairwise_conflicts_are_counted_as_a_clique() {
    // Twelve exams that all clash have eleven slots, with an item for each pair and slot.
    let mut builder = Builder::new();
    builder.primary((0..12).map(|exam| (exam, exam, 0)));
    builder.secondary(
        (0..12).flat_map(|a| (0..a).flat_map(move |b| (0..11).map(move |slot| (a, b, slot)))),
    );
    for (exam, slot) in (0..132).map(|at| (at / 11, at % 11)) {
        let clashes = (0..12)
            .filter(|&other| other != exam)
            .map(|other: usize| (other.max(exam), other.min(exam), slot));
        builder.option((), clashes.chain([(exam, exam, 0)]));
    }
    let mut solver = Solver::new(&builder.build().unwrap()).strategy(Strategy::Counting);
    assert!(solver.first().unwrap().is_none());
}
