//! Elimination against the backtracker, against recurrences, and against the depth-first search.

use crate::backtracker::{Model, Row, solved_models};
use crate::oracle::{Cover, cover, ids};
use crate::puzzles::{Plain, dominoes};
use excover::{Builder, Count, Error, Memo, Problem, Solver, Strategy, cluster};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;
use std::time::Duration;

fn eliminating<I>(problem: &Problem<I, ()>) -> Solver<()> {
    Solver::new(problem).strategy(Strategy::Elimination)
}

/// Each option lies within one bag of a random tree decomposition, and everything is shuffled.
fn planted_width(rng: &mut ChaCha8Rng, items: usize, width: usize) -> Model {
    let kinds = [(1, 1), (1, 1), (1, 1), (0, 1), (0, 1), (1, 2), (0, 2), (2, 2), (1, usize::MAX)];
    let bounds = (0..items).map(|_| *kinds.choose(rng).unwrap()).collect();
    let mut model = Model { bounds, secondary: items, rows: Vec::new() };
    let mut names = Vec::from_iter(0..items);
    names.shuffle(rng);
    let (mut bags, is_path) = (vec![names[..width].to_vec()], rng.random_bool(0.3));
    for &item in &names[width..] {
        let mut bag = if is_path { bags.last() } else { bags.choose(rng) }.unwrap().clone();
        bag[rng.random_range(0..width)] = item;
        bags.push(bag);
    }
    for (bag, &own) in bags.iter().zip(&names[width - 1..]) {
        for size in [0, 0, 1, 1, 2] {
            let others = bag.sample(rng, size).copied().filter(|&item| item != own);
            let primary = others.chain([own]).collect();
            let color = Some(rng.random_range(0..4)).filter(|&color| color < 3);
            let shared = bag.choose(rng).filter(|_| size > 0 && rng.random_bool(0.5));
            model
                .rows
                .push(Row { primary, secondary: Vec::from_iter(shared.map(|&it| (it, color))) });
        }
    }
    model.rows.shuffle(rng);
    model
}

fn histogram<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<(K, Count)> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_insert(0) += 1);
    counts.into_iter().map(|(key, count)| (key, Count::from(count))).collect()
}

#[test]
fn every_query_agrees_with_the_backtracker() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut solvable = 0;
    for (model, mut covers) in solved_models(11, 3..=18).take(400) {
        let costs: Vec<i64> = model.rows.iter().map(|_| rng.random_range(-4..9)).collect();
        let problem = model.costed(&costs);
        let mut solver = eliminating(&problem).seed(rng.random());
        if let Some(some) = covers.choose(rng).filter(|_| rng.random_bool(0.3)) {
            let assumed: Cover = some.first().copied().into_iter().collect();
            let forbidden = Cover::from([rng.random_range(0..costs.len())]);
            covers.retain(|cover| cover.is_superset(&assumed) && cover.is_disjoint(&forbidden));
            solver.assume(ids(&assumed)).forbid(ids(&forbidden));
        }
        let cost = |cover: &Cover| cover.iter().map(|&it| i128::from(costs[it])).sum::<i128>();
        assert_eq!(solver.count().unwrap(), covers.len() as u64);
        assert_eq!(solver.stats().strategy(), Strategy::Elimination);
        assert_eq!(solver.count_by_cost().unwrap(), histogram(covers.iter().map(cost)));
        assert_eq!(solver.count_by_size().unwrap(), histogram(covers.iter().map(Cover::len)));
        let with = |option| covers.iter().filter(|cover| cover.contains(&option)).count() as u64;
        let counts: Vec<Count> = (0..costs.len()).map(|option| with(option).into()).collect();
        assert_eq!(solver.option_counts().unwrap(), counts);
        let mut listed: Vec<_> =
            solver.diagram().unwrap().solutions().map(|it| cover(&it)).collect();
        listed.sort();
        assert_eq!(listed, covers);
        let samples = solver.sample(3).unwrap();
        assert_eq!(samples.len(), 3 * covers.len().min(1));
        assert!(samples.iter().all(|sample| covers.contains(&cover(sample))));
        let best = solver.best(1).unwrap().proven().unwrap();
        assert_eq!(best.first().map(|it| it.cost()), covers.iter().map(cost).min());
        solvable += usize::from(covers.len() > 1);
    }
    assert!(solvable > 100, "{solvable}");
}

#[test]
fn planted_widths_count_as_the_search_does_in_any_memory() {
    let (rng, mut sliced) = (&mut ChaCha8Rng::seed_from_u64(2), 0);
    for case in 0..40 {
        let problem = planted_width(rng, 14 + case / 4, 2 + case % 5).problem();
        let mut search = Solver::new(&problem).strategy(Strategy::DepthFirst).memo(Memo::On);
        let total = search.count().unwrap();
        let mut solver = eliminating(&problem);
        assert_eq!(solver.count().unwrap(), total, "case {case}");
        let states = solver.stats().nodes();
        if case % 4 == 0 {
            assert_eq!(solver.option_counts().unwrap(), search.option_counts().unwrap());
        }
        let sizes = solver.count_by_size().unwrap();
        assert_eq!(sizes.iter().fold(Count::ZERO, |sum, it| sum + &it.1), total);
        let mut cramped = solver.memory(1).threads(1 + case % 3);
        assert_eq!(cramped.count().unwrap(), total, "case {case}");
        sliced += usize::from(cramped.stats().nodes() > 2 * states);
    }
    assert!(sliced >= 5, "{sliced}");
}

#[test]
fn a_long_tree_of_wide_bags_is_counted_unasked() {
    let problem = planted_width(&mut ChaCha8Rng::seed_from_u64(3), 200, 4).problem();
    let mut solver = Solver::new(&problem).max_nodes(20_000_000);
    let (total, counts) = (solver.count().unwrap(), solver.option_counts().unwrap());
    assert_eq!(solver.stats().strategy(), Strategy::Elimination);
    assert!(total.to_u128().is_none());
    // Another decomposition, and the record's own count of it.
    let option =
        excover::OptionId::new(counts.iter().position(|it| *it > 0 && *it < total).unwrap());
    let without = solver.forbid([option]).count().unwrap();
    assert_eq!(without + &counts[option.index()], total);
    solver.sample(20).unwrap().iter().for_each(|it| problem.verify(it.options()).unwrap());
}

#[test]
fn the_matchings_of_a_tree_follow_their_recurrence() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    let parents: Vec<usize> = (1..3000).map(|vertex| rng.random_range(0..vertex)).collect();
    let mut builder = Builder::new();
    builder.primary(0..3000).times(..=1);
    // For each vertex, the matchings below it that leave it free, and all of them.
    let mut below = vec![[Count::from(1), Count::from(1)]; 3000];
    for (child, &parent) in (1..3000).zip(&parents).rev() {
        builder.option((), [child, parent]);
        let ([child_free, child_all], [free, all]) = (below[child].clone(), below[parent].clone());
        below[parent] = [free.clone() * &child_all, all * &child_all + &(free * &child_free)];
    }
    let mut solver = eliminating(&builder.build().unwrap());
    assert_eq!(solver.count().unwrap(), below[0][1]);
}

#[test]
fn the_cheapest_tiling_of_a_narrow_board_is_proven_unasked() {
    let (rng, plain, mut builder) = (&mut ChaCha8Rng::seed_from_u64(5), 0..7 * 60, Builder::new());
    builder.primary(plain.clone());
    // The L trominoes of a strip, whose relaxation is weak.
    for corner in plain.filter(|cell| cell % 7 < 6 && cell / 7 < 59) {
        let square = [corner, corner + 1, corner + 7, corner + 8];
        for missing in square {
            builder
                .option((), square.into_iter().filter(|&it| it != missing))
                .cost(rng.random_range(0..100));
        }
    }
    let mut solver = Solver::new(&builder.build().unwrap()).max_nodes(2_000_000);
    let best = solver.best(1).unwrap().proven().unwrap();
    assert_eq!(solver.stats().strategy(), Strategy::Elimination);
    let mut search = solver.heuristic(excover::heuristic::Leftmost);
    assert_eq!(best[0].cost(), search.diagram().unwrap().cheapest().unwrap().cost());
}

fn shuffled(problem: &Plain, seed: u64) -> Plain {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut items: Vec<_> = problem.items().map(|(_, &name)| name).collect();
    let mut options: Vec<Vec<_>> =
        problem.options().map(|it| it.items().map(|it| *it.0).collect()).collect();
    items.shuffle(rng);
    options.shuffle(rng);
    let mut builder = Builder::new();
    builder.primary(items);
    options.into_iter().for_each(|items| _ = builder.option((), items));
    builder.build().unwrap()
}

const DOMINOES_12: u64 = 53_060_477_521_960_000;

#[test]
fn shuffled_dominoes_are_counted_by_default_and_on_threads() {
    let mut solver = Solver::new(&shuffled(&dominoes(12, 12), 1)).max_nodes(5_000_000);
    assert_eq!(solver.count().unwrap(), DOMINOES_12);
    assert_eq!(solver.stats().strategy(), Strategy::Elimination);
    // Tables of this size are shared among the threads.
    let count = eliminating(&shuffled(&dominoes(16, 16), 2)).threads(3).count().unwrap();
    assert_eq!(count.to_string(), "2444888770250892795802079170816");
}

#[test]
fn slices_are_saved_and_split() {
    let (folder, problem) = (tempfile::tempdir().unwrap(), shuffled(&dominoes(12, 12), 3));
    let solver =
        eliminating(&problem).memory(50_000).checkpoint(folder.path().join("saved"), Duration::MAX);
    let (mut solver, mut stops) = (solver.max_nodes(150_000), 0);
    let total = loop {
        match solver.count() {
            Err(Error::Stopped(_)) if stops < 500 => stops += 1,
            ended => break ended.unwrap(),
        }
    };
    assert!(total == DOMINOES_12 && stops > 1, "{total} after {stops} stops");

    let parts = Solver::new(&problem).split(6).unwrap();
    let results: Vec<_> = parts.iter().map(|it| it.solver().count_part(it).unwrap()).collect();
    assert_eq!(cluster::merge(parts[0].label(), &results).unwrap(), DOMINOES_12);
    assert!(parts.len() == 6 && results.iter().all(|result| result.nodes() < 1_000_000));
}

#[test]
fn samples_are_uniform() {
    let (problem, mut seen) = (shuffled(&dominoes(4, 4), 4), BTreeMap::new());
    for sample in eliminating(&problem).sample(36_000).unwrap() {
        *seen.entry(cover(&sample)).or_insert(0.0) += 1.0;
    }
    let chi_squared: f64 = seen.values().map(|times: &f64| (times - 1000.0).powi(2) / 1000.0).sum();
    assert!(seen.len() == 36 && (15.0..65.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn weights_are_counters() {
    // The sets of the numbers up to 100 whose sum is in a range.
    for bounds in [100..=100, 5000..=usize::MAX, 700..=900] {
        let mut builder = Builder::new();
        builder.primary(["sum"]).times(bounds.clone());
        (1..=100).for_each(|part| _ = builder.option((), []).weight("sum", part));
        let mut ways = vec![0u128; 5051];
        ways[0] = 1;
        for (part, sum) in
            (1..=100).flat_map(|part| (part..=5050).rev().map(move |sum| (part, sum)))
        {
            ways[sum] += ways[sum - part];
        }
        let known: u128 = (0..=5050).filter(|sum| bounds.contains(sum)).map(|sum| ways[sum]).sum();
        assert_eq!(eliminating(&builder.build().unwrap()).count().unwrap().to_u128(), Some(known));
    }
}

#[test]
fn too_many_totals_stop_at_the_limits() {
    let mut builder = Builder::new();
    builder.primary(0..40).times(..=1);
    (0..40).for_each(|bit| _ = builder.option((), [bit]).cost(1 << bit));
    let problem = builder.build().unwrap();
    for (mut solver, reason) in [
        (Solver::new(&problem).memory(1 << 20), excover::StopReason::Memory),
        (Solver::new(&problem).max_nodes(10_000), excover::StopReason::MaxNodes),
    ] {
        let Err(Error::Stopped(stopped)) = solver.count_by_cost() else { panic!("{reason:?}") };
        assert_eq!(stopped.reason(), reason);
    }
}
