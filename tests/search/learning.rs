//! What learning does beyond the plain search, against the oracle.

use crate::kinds::{Instance, instances};
use crate::oracle::{Cover, cover, ids, visited};
use excover::{Solver, Strategy, Symmetry};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn solved(seed: u64) -> impl Iterator<Item = (Instance, Vec<Cover>, Solver<()>)> {
    instances(seed).filter_map(|instance| {
        let learner = Solver::new(&instance.problem()).strategy(Strategy::Learning);
        instance.covers().map(|covers| (instance, covers, learner))
    })
}

#[test]
fn every_kind_has_exactly_its_solutions() {
    let (mut solvable, mut conflicts) = (0, 0);
    for ((instance, covers, learner), threads) in
        solved(3).take(400).zip([1, 1, 1, 1, 3].into_iter().cycle())
    {
        let mut learner = learner.threads(threads).symmetry(Symmetry::On);
        assert_eq!(visited(&mut learner), covers, "{instance:?}");
        solvable += usize::from(!covers.is_empty());
        conflicts += learner.stats().dead_ends();
    }
    assert!((100..300).contains(&solvable) && conflicts > 10_000, "{solvable} {conflicts}");
}

#[test]
fn the_objective_leaves_the_cheapest_solutions() {
    for ((instance, covers, mut learner), wanted) in
        solved(4).take(400).zip([1, 1, 2, 5, 1].into_iter().cycle())
    {
        let mut costs: Vec<_> = covers.iter().map(|cover| instance.cost(cover)).collect();
        costs.sort_unstable();
        costs.truncate(wanted);
        let best = learner.best(wanted).unwrap().proven().unwrap();
        assert_eq!(Vec::from_iter(best.iter().map(|it| it.cost())), costs, "{instance:?}");
        assert!(best.iter().all(|it| covers.contains(&cover(it))));
    }
}

#[test]
fn a_learner_that_is_kept_answers_each_query_and_needs_fewer_conflicts() {
    let (rng, mut conflicts) = (&mut ChaCha8Rng::seed_from_u64(5), [0, 0]);
    for (instance, covers, mut kept) in solved(5).filter(|it| it.1.len() < 200).take(150) {
        let all = Vec::from_iter(0..instance.rows.len());
        let mut forbidden: Vec<_> = all.sample(rng, 4).copied().collect();
        for _ in 0..8 {
            forbidden[rng.random_range(0..4)] = *all.choose(rng).unwrap();
            let likely = covers.choose(rng).map_or(Vec::new(), |it| it.iter().copied().collect());
            let size = rng.random_range(0..2);
            let (assumed, forbidden): (Cover, Cover) =
                (likely.sample(rng, size).copied().collect(), forbidden.iter().copied().collect());
            let mut left = covers.clone();
            left.retain(|cover| cover.is_superset(&assumed) && cover.is_disjoint(&forbidden));
            kept.assume(ids(&assumed)).forbid(ids(&forbidden));
            for (solver, conflicts) in
                [&mut kept.clone(), &mut kept].into_iter().zip(&mut conflicts)
            {
                assert_eq!(
                    solver.count_up_to(2).unwrap(),
                    left.len().min(2) as u64,
                    "{instance:?}"
                );
                *conflicts += solver.stats().dead_ends();
            }
            if rng.random_bool(0.3) {
                assert_eq!(visited(&mut kept), left, "{instance:?}");
            }
        }
    }
    assert!(3 * conflicts[1] < 2 * conflicts[0], "{conflicts:?}");
}

#[test]
fn conflicting_assumptions_from_a_core_are_minimal() {
    let (rng, mut conflicts) = (&mut ChaCha8Rng::seed_from_u64(6), 0);
    for (_, covers, mut learner) in solved(6).filter(|it| it.1.len() > 3).take(100) {
        let assumed: Cover = covers
            .sample(rng, 3)
            .map(|it| *Vec::from_iter(it).choose(rng).copied().unwrap())
            .collect();
        let is_possible = |options: &Cover| covers.iter().any(|cover| cover.is_superset(options));
        let conflict = learner.assume(ids(&assumed)).conflicting_assumptions().unwrap();
        assert_eq!(conflict.is_none(), is_possible(&assumed));
        for conflict in conflict.iter().map(|it| Cover::from_iter(it.iter().map(|it| it.index()))) {
            assert!(conflict.is_subset(&assumed) && !is_possible(&conflict));
            assert!(
                conflict.iter().all(|&spared| is_possible(&(&conflict - &Cover::from([spared]))))
            );
            conflicts += 1;
        }
    }
    assert!(conflicts > 30, "{conflicts}");
}
