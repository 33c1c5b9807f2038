//! Options that count more than once towards an item.

use crate::oracle::{Case, ids, visited};
use excover::{BuildError, Builder, Engine, Memo, Problem, Solver, heuristic, limits};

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
