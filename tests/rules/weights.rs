//! Options that count more than once towards an item.

use crate::oracle::{Case, cover, ids, rng, visited};
use excover::{
    BuildError, Builder, Engine, Memo, Problem, Solution, Solver, Strategy, Symmetry, analysis,
    heuristic, limits,
};
use rand::RngExt;
use std::collections::BTreeMap;
use std::time::Duration;

/// The heaviest weights reach each width of the sets of reachable sums, and go beyond them.
fn cases(count: u64, options: usize) -> impl Iterator<Item = Case> {
    let heaviest = [2, 5, 9, 40, 300, 1 << 40].into_iter().cycle();
    (0..count).zip(heaviest).map(move |(seed, heaviest)| Case::random(seed, options, heaviest, 0.0))
}

#[test]
fn every_engine_and_heuristic_visits_the_covers() {
    let mut solvable = 0;
    for case in cases(240, 12) {
        let (problem, covers) = (case.problem(), case.covers());
        solvable += usize::from(!covers.is_empty());
        covers.iter().for_each(|cover| problem.verify(&ids(cover)).unwrap());
        assert_eq!(problem.verify(&ids(&[0, 5])).is_ok(), covers.contains(&vec![0, 5]));
        for &engine in Engine::CONCRETE {
            let mut solver = Solver::new(&problem).engine(engine).memo(Memo::Off);
            for named in heuristic::built_ins(1) {
                assert_eq!(
                    visited(&mut solver.clone().heuristic(named)),
                    covers,
                    "{engine} {case:?}"
                );
            }
            let mut given = covers.clone();
            given.retain(|it| it.contains(&1) && it.contains(&2) && !it.contains(&3));
            assert_eq!(visited(solver.assume(ids(&[1, 2])).forbid(ids(&[3]))), given, "{case:?}");
        }
    }
    assert!((100..220).contains(&solvable), "{solvable}");
}

#[test]
fn unreachable_sums_need_no_search() {
    // Too large for a set of sums, and then small enough: no count of threes makes 3n + 2.
    for (scale, odd_one) in [(1 << 40, None), (1, Some(1))] {
        let mut builder = Builder::new();
        builder.primary(["sum"]).times(3 * 200 * scale as usize + 2);
        for weight in (1..=40).map(|it| 3 * it * scale).chain(odd_one) {
            builder.option((), []).weight("sum", weight);
        }
        let mut solver = Solver::new(&builder.build().unwrap()).engine(Engine::Cells);
        assert!(solver.first().unwrap().is_none());
        assert_eq!(solver.stats().nodes(), 0);
    }
}

#[test]
fn bad_weights_are_refused() {
    let error = |item, weight| {
        let mut builder = Builder::new();
        builder.primary(["a", "b"]);
        builder.secondary(["x"]);
        builder.option((), ["a", "b"]);
        builder.option((), ["a"]).weight(item, weight);
        builder.build().err()
    };
    assert!(matches!(error("b", 0), Some(BuildError::ZeroWeight { .. })));
    assert!(matches!(error("x", 2), Some(BuildError::WeightedSecondary { .. })));
    assert!(matches!(error("b", u64::MAX), Some(BuildError::TooHeavy { .. })));
    assert!(matches!(error("b", limits::WEIGHT), Some(BuildError::TooHeavy { .. })));
    assert_eq!((error("b", limits::WEIGHT - 1), error("x", 1)), (None, None));
}

#[test]
fn version_2_is_stored_only_when_needed() {
    let stored = include_str!("../fixtures/problem-v2.json");
    let problem: Problem<String, String> = serde_json::from_str(stored).unwrap();
    let options = problem.options().map(|it| (it.weights().collect::<Vec<_>>(), it.is_helper()));
    let expected = [(vec![1, 8], false), (vec![1, 4], false), (vec![4], true)];
    assert_eq!(options.collect::<Vec<_>>(), expected);
    let stored: serde_json::Value = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_value(&problem).unwrap(), stored);

    let read = |option: &str| {
        let text = format!(r#"{{"version": 2, "primary": ["a"], "options": [{option}]}}"#);
        serde_json::from_str::<Problem<String, ()>>(&text).map_err(|error| error.to_string())
    };
    let plain = read(r#"{"items": [], "weights": {"a": 1}, "helper": false}"#).unwrap();
    assert_eq!(serde_json::to_value(&plain).unwrap()["version"], 1);
    for (weights, complaint) in [
        (r#"{"a": 0}"#, "the weight 0"),
        (r#"{"a": null}"#, "the weight null"),
        (r#"{"a": -2}"#, "-2"),
        (r#"{"a": 1.5}"#, "1.5"),
        (r#"[["a", 2], ["a", 3]]"#, "a weight twice"),
    ] {
        let error = read(&format!(r#"{{"items": ["a"], "weights": {weights}}}"#)).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn every_query_and_method_agrees_with_the_covers() {
    let (mut hits, mut arguments, mut several) = (0, 0, 0);
    for case in cases(66, 15) {
        let (problem, covers) = (case.problem(), case.covers());
        let (solver, count) = (Solver::new(&problem), covers.len() as u64);
        for &engine in Engine::CONCRETE {
            let mut memoised = solver.clone().engine(engine).memo(Memo::On);
            assert_eq!(memoised.count().unwrap(), count, "{case:?}");
            hits += memoised.stats().memo_hits();
        }
        assert_eq!(solver.clone().count().unwrap(), count, "{case:?}");
        assert_eq!(solver.clone().symmetry(Symmetry::On).count().unwrap(), count, "{case:?}");
        assert_eq!(crate::oracle::counted_in_parts(&mut solver.clone()), count, "{case:?}");
        assert_eq!(solver.clone().diagram().unwrap().count(), count);
        assert!(solver.clone().sample(5).unwrap().iter().all(|it| covers.contains(&cover(it))));
        for (option, found) in solver.clone().option_counts().unwrap().into_iter().enumerate() {
            assert_eq!(found, covers.iter().filter(|it| it.contains(&option)).count() as u64);
        }
        for method in [Strategy::Learning, Strategy::Restarts] {
            assert_eq!(visited(&mut solver.clone().strategy(method)), covers, "{method} {case:?}");
        }
        for method in [Strategy::Counting, Strategy::Coloring] {
            let is_refuted = solver.clone().strategy(method).first().is_ok();
            assert!(!is_refuted || covers.is_empty(), "{method} {case:?}");
        }
        arguments += usize::from(analysis::argument(&problem, Duration::MAX).is_some_and(|_| {
            assert_eq!(count, 0, "{case:?}");
            true
        }));
        assert_eq!(Solver::new(analysis::simplify(&problem).problem()).count().unwrap(), count);
        let report = analysis::check(&problem, Duration::from_secs(60));
        assert_eq!(report.conflict().is_empty(), count > 0, "{case:?}");
        let unusable =
            (0..15).filter(|option| count > 0 && !covers.iter().any(|it| it.contains(option)));
        assert_eq!(report.unusable_options(), ids(&unusable.collect::<Vec<_>>()));
        let mut costs: Vec<_> = covers.iter().map(|it| case.cost(it)).collect();
        costs.sort();
        for method in [Strategy::Auto, Strategy::BranchAndCut, Strategy::DepthFirst] {
            for k in [1, 4] {
                let best = solver.clone().strategy(method).best(k).unwrap().proven().unwrap();
                let found: Vec<_> = best.iter().map(Solution::cost).collect();
                assert_eq!(found, costs[..k.min(costs.len())], "{method} {case:?}");
            }
        }
        several += usize::from(count > 1);
    }
    assert!(hits > 30 && arguments > 1 && several > 20, "{hits} {arguments} {several}");
}

fn magic_squares(side: u64) -> Solver<()> {
    let (mut builder, cells) = (Builder::new(), side * side);
    builder.primary((0..cells).flat_map(|at| [('p', at), ('v', at + 1)]));
    let lines = (0..side).flat_map(|at| [('r', at), ('c', at)]).chain([('d', 0), ('d', 1)]);
    builder.primary(lines).times((side * (cells + 1) / 2) as usize);
    for (cell, value) in (0..cells).flat_map(|cell| (1..=cells).map(move |value| (cell, value))) {
        let (row, column) = (cell / side, cell % side);
        let diagonals =
            [(row == column).then_some(('d', 0)), (row + column == side - 1).then_some(('d', 1))];
        let mut option = builder.option((), [('p', cell), ('v', value)]);
        for line in [('r', row), ('c', column)].into_iter().chain(diagonals.into_iter().flatten()) {
            option.weight(line, value);
        }
    }
    Solver::new(&builder.build().unwrap())
}

#[test]
fn magic_squares_have_the_symmetries_of_their_weights() {
    let mut small = magic_squares(3);
    assert_eq!(*small.group().unwrap().order(), 8);
    assert_eq!(
        (small.count().unwrap(), small.count_distinct().unwrap()),
        (8u64.into(), 1u64.into())
    );
    // The plain search takes more than half a million nodes.
    assert_eq!(magic_squares(4).symmetry(Symmetry::On).max_nodes(150_000).count().unwrap(), 7040);
}

#[test]
fn a_checkpoint_knows_the_weights_and_helpers_of_its_problem() {
    let folder = tempfile::tempdir().unwrap();
    let count = |weight, most, is_helper| {
        let mut builder = Builder::new();
        builder.primary(["sum"]).times(..=most);
        builder.option((), []).weight("sum", weight);
        let mut other = builder.option((), ["sum"]);
        if is_helper {
            other.helper();
        }
        let solver = Solver::new(&builder.build().unwrap());
        solver.checkpoint(folder.path().join("saved"), Duration::from_secs(60)).count().ok()
    };
    assert_eq!([count(9, 9, false), count(9, 9, false)], [Some(3u64.into()), Some(3u64.into())]);
    assert_eq!([count(8, 9, false), count(9, 10, false), count(9, 9, true)], [None, None, None]);
}

/// Assigns jobs to two agents, at a size where the tree branches and cuts.
#[test]
fn branch_and_cut_agrees_with_a_dynamic_program() {
    let mut nodes = 0;
    for seed in 0..12 {
        let (mut rng, mut builder) = (rng(seed), Builder::new());
        let (scale, low, high) =
            ([1, 1 << 35][seed as usize % 2], [0, 135, 0][seed as usize % 3], 140);
        builder.primary(2..26);
        builder.primary(0..2).times(scale * low..=scale * high + scale - 1);
        let mut cheapest = BTreeMap::from([([0, 0], 0)]);
        for job in 2..26 {
            let mut next = BTreeMap::new();
            for agent in 0..2 {
                let size = rng.random_range(5..20);
                let cost = 40 - size as i64 + rng.random_range(0..12);
                let weight = scale * size + usize::from(scale > 1);
                builder.option((), [job]).weight(agent, weight as u64).cost(cost);
                for (mut loads, spent) in
                    cheapest.clone().into_iter().filter(|it| it.0[agent] + size <= high)
                {
                    loads[agent] += size;
                    let best = next.entry(loads).or_insert(i64::MAX);
                    *best = (spent + cost).min(*best);
                }
            }
            cheapest = next;
        }
        let expected =
            cheapest.iter().filter(|it| it.0.iter().all(|&load| load >= low)).map(|it| *it.1).min();
        let mut solver = Solver::new(&builder.build().unwrap()).strategy(Strategy::BranchAndCut);
        assert_eq!(solver.best(1).unwrap().bound(), expected.map(i128::from), "seed {seed}");
        nodes += solver.stats().nodes();
    }
    assert!(nodes > 50, "{nodes}");
}
