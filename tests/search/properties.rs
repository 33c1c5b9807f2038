//! Every engine, instruction set and heuristic against brute force, on the whole model.

use crate::oracle::{self, Cover, cases, config, cover, ids, solvers, visited};
use excover::{Count, Memo, Uniqueness, cluster};
use proptest::prelude::*;
use proptest::strategy::ValueTree;

fn few_options() -> impl Strategy<Value = Cover> {
    prop::collection::btree_set(0..13usize, 0..=2)
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_solutions_are_those_of_brute_force(case in cases()) {
        let covers = case.covers();
        for (label, mut solver) in solvers(&case.problem()) {
            prop_assert_eq!(&visited(&mut solver), &covers, "{}", label);
            let mut lazy: Vec<_> = solver.solutions().map(|solution| cover(&solution.unwrap())).collect();
            prop_assert_eq!(solver.first().unwrap().map(|first| cover(&first)), lazy.first().cloned());
            lazy.sort();
            prop_assert_eq!(&lazy, &covers, "{}", label);
            let found = match solver.uniqueness().unwrap() {
                Uniqueness::None => 0,
                Uniqueness::One(_) => 1,
                Uniqueness::Many(a, b) => 1 + usize::from(a != b),
            };
            prop_assert_eq!(found, covers.len().min(2), "{}", label);
        }
    }

    #[test]
    fn counts_are_right_with_and_without_the_memo(case in cases()) {
        let expected = case.covers().len() as u64;
        for (label, mut solver) in solvers(&case.problem()) {
            for (memo, memory) in [(Memo::Off, 0), (Memo::Auto, 1 << 20), (Memo::On, 1 << 20), (Memo::On, 6000)] {
                solver = solver.memo(memo).memory(memory);
                prop_assert_eq!(solver.count().unwrap(), expected, "{} {:?}", label, memo);
            }
        }
    }

    #[test]
    fn the_cheapest_are_those_of_brute_force(case in cases(), k in 0..5usize) {
        let mut costs: Vec<_> = case.covers().iter().map(|cover| case.cost(cover)).collect();
        costs.sort();
        costs.truncate(k);
        for (label, mut solver) in solvers(&case.problem()) {
            let best = solver.best(k).unwrap().proven().unwrap();
            prop_assert_eq!(&best.iter().map(|solution| solution.cost()).collect::<Vec<_>>(), &costs, "{}", label);
            prop_assert!(best.iter().all(|solution| case.is_cover(&cover(solution))), "{}", label);
            prop_assert!(best.windows(2).all(|pair| pair[0] != pair[1]), "{}", label);
        }
    }

    #[test]
    fn givens_keep_exactly_the_matching_solutions(case in cases(), mut assumed in few_options(), mut forbidden in few_options()) {
        assumed.retain(|&n| n < case.rows.len());
        forbidden.retain(|&n| n < case.rows.len());
        let all = case.covers();
        let matching: Vec<_> = all.iter().filter(|c| c.is_superset(&assumed) && c.is_disjoint(&forbidden)).cloned().collect();
        for (label, mut solver) in solvers(&case.problem()) {
            solver.assume([ids(&assumed), ids(&assumed)].concat()).forbid(ids(&forbidden));
            prop_assert_eq!(&visited(&mut solver), &matching, "{}", label);
            prop_assert_eq!(solver.count().unwrap(), matching.len() as u64, "{}", label);
            prop_assert_eq!(&visited(solver.assume([]).forbid([])), &all, "{}", label);
        }
    }

    #[test]
    fn the_verifier_accepts_exactly_the_solutions(case in cases()) {
        let problem = case.problem();
        let others = case.subsets().step_by(37);
        for subset in case.covers().into_iter().chain(others) {
            prop_assert_eq!(problem.verify(&ids(&subset)).is_ok(), case.is_cover(&subset), "{:?}", subset);
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn option_counts_and_samples_agree_with_brute_force(case in cases()) {
        let covers = case.covers();
        let containing = |n| Count::from(covers.iter().filter(|cover| cover.contains(&n)).count() as u64);
        let expected: Vec<_> = (0..case.rows.len()).map(containing).collect();
        for (label, solver) in solvers(&case.problem()) {
            let mut solver = solver.memo(Memo::On);
            prop_assert_eq!(&solver.option_counts().unwrap(), &expected, "{}", label);
            let samples = solver.sample(5).unwrap();
            prop_assert_eq!(samples.len(), if covers.is_empty() { 0 } else { 5 });
            prop_assert!(samples.iter().all(|sample| covers.contains(&cover(sample))), "{}", label);
        }
    }

    #[test]
    fn parts_add_up_whoever_splits_and_counts(case in cases(), parts in 1..6usize, shift in 0..72usize) {
        let mut solvers = solvers(&case.problem());
        for splitter in (shift % 7..solvers.len()).step_by(7) {
            let split = solvers[splitter].1.split(parts).unwrap();
            prop_assert!((1..=parts).contains(&split.len()));
            let counter = (splitter + shift) % solvers.len();
            let results: Vec<_> = split.iter().map(|part| solvers[counter].1.count_part(part).unwrap()).collect();
            prop_assert_eq!(cluster::merge(split[0].label(), &results).unwrap(), case.covers().len() as u64);
        }
    }
}

#[test]
fn the_generator_makes_telling_cases() {
    let mut runner = proptest::test_runner::TestRunner::new(config(1));
    let cases: Vec<_> =
        (0..200).map(|_| cases().new_tree(&mut runner).unwrap().current()).collect();
    let with = |wanted: fn(&oracle::Case, usize) -> bool| {
        cases.iter().filter(|case| wanted(case, case.covers().len())).count()
    };
    assert!(with(|_, covers| covers == 0) > 20);
    assert!(with(|_, covers| covers > 5) > 20);
    assert!(
        with(
            |case, covers| covers > 1 && case.bounds.iter().any(|&(min, max)| 0 < min && min < max)
        ) > 5
    );
    assert!(
        with(|case, covers| covers > 1
            && case.rows.iter().any(|row| row.secondary.contains(&oracle::Use::Color(1))))
            > 20
    );
}
