//! Features where they meet: a drawn query under drawn settings, stopped and resumed under others.

use crate::backtracker::{Model, solved_models};
use crate::oracle::{Cover, cover, heuristics, ids, visited};
use crate::puzzles::queens;
use excover::{
    Best, Builder, Engine, Error, Memo, OptionId, Problem, Pruner, Solver, StopReason, Strategy,
    Symmetry, cluster,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use std::time::Duration;

/// Allows at most so many options whose ids are multiples of 3.
#[derive(Clone)]
struct Few(usize, usize);

impl Pruner for Few {
    fn take(&mut self, option: OptionId) -> bool {
        self.1 += usize::from(option.index().is_multiple_of(3));
        self.1 <= self.0
    }

    fn undo(&mut self, option: OptionId) {
        self.1 -= usize::from(option.index().is_multiple_of(3));
    }
}

/// Each setting is mostly left alone, so that most draws are accepted.
fn with_drawn_settings(solver: &Solver<()>, rng: &mut ChaCha8Rng) -> Solver<()> {
    use Strategy::{BranchAndCut, DepthFirst, Elimination, Learning, Restarts};
    let mut solver = solver.clone().seed(rng.random()).threads(*[1, 1, 2, 3].choose(rng).unwrap());
    if rng.random_bool(0.4) {
        let strategies = [DepthFirst, BranchAndCut, Elimination, Learning, Restarts];
        solver = solver.strategy(*strategies.choose(rng).unwrap());
    }
    if rng.random_bool(0.2) {
        solver = solver.engine(*Engine::CONCRETE.choose(rng).unwrap());
    }
    if rng.random_bool(0.3) {
        solver = solver.heuristic(heuristics().choose(rng).unwrap().clone());
    }
    solver = solver.memo(*[Memo::Auto, Memo::Auto, Memo::On, Memo::Off].choose(rng).unwrap());
    solver = solver.symmetry(*[Symmetry::Auto, Symmetry::On, Symmetry::Off].choose(rng).unwrap());
    solver.memory(*[3000, 1 << 20, 1 << 30].choose(rng).unwrap())
}

struct Case {
    solver: Solver<()>,
    covers: Vec<Cover>,
    costs: Vec<i64>,
}

fn drawn_case(rng: &mut ChaCha8Rng, mut model: Model, mut covers: Vec<Cover>) -> Case {
    // Two copies make components, and a symmetry.
    if covers.len() < 30 && rng.random_bool(0.3) {
        let shift = model.rows.len();
        let both = |a: &Cover| {
            Vec::from_iter(
                covers.iter().map(|b| b.iter().map(|it| it + shift).chain(a.clone()).collect()),
            )
        };
        (model, covers) = (model.clone().beside(&model), covers.iter().flat_map(both).collect());
    }
    let costs: Vec<_> = model.rows.iter().map(|_| rng.random_range(-20..100)).collect();
    let mut solver = Solver::new(&model.costed(&costs));
    if rng.random_bool(0.25) {
        let most = rng.random_range(1..4);
        covers.retain(|cover| cover.iter().filter(|&it| it % 3 == 0).count() <= most);
        solver = solver.pruner(Few(most, 0));
    }
    if let Some(some) = covers.choose(rng).filter(|_| rng.random_bool(0.3)) {
        let assumed: Cover = some.last().copied().into_iter().collect();
        let forbidden = Cover::from([rng.random_range(0..costs.len())]);
        covers.retain(|cover| cover.is_superset(&assumed) && cover.is_disjoint(&forbidden));
        solver.assume(ids(&assumed)).forbid(ids(&forbidden));
    }
    covers.sort();
    Case { solver, covers, costs }
}

/// Asks one query. `None` if it was stopped, and otherwise the method that answered.
fn ask(query: u32, solver: &mut Solver<()>, case: &Case) -> Result<Option<Strategy>, Error> {
    let Case { covers, costs, .. } = case;
    let total = covers.len() as u64;
    match query {
        0 => match solver.count() {
            Err(Error::Stopped(stopped)) => {
                assert!(*stopped.partial_count() <= total);
                return Ok(None);
            }
            counted => assert_eq!(counted?, total),
        },
        1 | 2 => {
            let cost = |cover: &Cover| cover.iter().map(|&it| i128::from(costs[it])).sum::<i128>();
            let (k, mut all) =
                ([1, 4][query as usize - 1], Vec::from_iter(covers.iter().map(cost)));
            all.sort();
            let best = solver.best(k)?;
            assert!(best.solutions().iter().all(|it| covers.contains(&cover(it))));
            assert!(best.bound().zip(all.first()).is_none_or(|(bound, &least)| bound <= least));
            let Best::Proven(best) = best else { return Ok(None) };
            assert_eq!(Vec::from_iter(best.iter().map(|it| it.cost())), all[..k.min(all.len())]);
        }
        3 => {
            assert_eq!(solver.first()?.is_some(), total > 0);
            assert_eq!(&visited(solver), covers);
        }
        4 => assert!(solver.sample(4)?.iter().all(|it| covers.contains(&cover(it)))),
        5 => assert_eq!(solver.diagram()?.count(), total),
        6 => {
            let with = |option| covers.iter().filter(|it| it.contains(&option)).count() as u64;
            assert!(solver.option_counts()?.into_iter().eq((0..costs.len()).map(with)));
        }
        7 => {
            let sizes = solver.count_by_size()?;
            let of = |size| covers.iter().filter(|cover| cover.len() == size).count() as u64;
            assert!(sizes.iter().all(|(size, count)| *count == of(*size)));
            assert_eq!(sizes.len(), BTreeSet::from_iter(covers.iter().map(Cover::len)).len());
        }
        _ => {
            let parts = solver.split(3)?;
            let results: Result<Vec<_>, _> = parts.iter().map(|it| solver.count_part(it)).collect();
            assert_eq!(cluster::merge(parts[0].label(), &results?).unwrap(), total);
        }
    }
    Ok(Some(solver.stats().strategy()))
}

#[test]
fn any_query_under_any_settings_is_right_or_refused() {
    let (rng, folder) = (&mut ChaCha8Rng::seed_from_u64(1), tempfile::tempdir().unwrap());
    let (mut methods, mut refused, mut resumed) = (Vec::new(), 0, 0);
    let cases = std::env::var("EXCOVER_CASES").map_or(700, |cases| cases.parse().unwrap());
    let models = solved_models(21, 6..=20).filter(|(_, covers)| covers.len() < 400);
    for (number, (model, covers)) in models.take(cases).enumerate() {
        let (case, query) = (drawn_case(rng, model, covers), rng.random_range(0..12) % 9);
        let path = folder.path().join(number.to_string());
        for attempt in 0.. {
            let mut solver = with_drawn_settings(&case.solver, rng);
            if query < 3 {
                let nodes = if attempt < 6 { rng.random_range(1..40) } else { u64::MAX };
                solver = solver.checkpoint(&path, Duration::MAX).max_nodes(nodes);
            }
            match ask(query, &mut solver, &case) {
                Ok(None) => resumed += 1,
                Ok(Some(method)) => {
                    methods.push(method);
                    break;
                }
                Err(Error::Settings { .. } | Error::Diagram(_)) => refused += 1,
                Err(Error::Undecided { strategy: Strategy::Elimination, .. }) => refused += 1,
                Err(error) => panic!("case {number}: {error}"),
            }
        }
    }
    use Strategy::{BranchAndCut, DepthFirst, Elimination, Learning, Restarts};
    for method in [DepthFirst, BranchAndCut, Elimination, Learning, Restarts] {
        assert!(methods.contains(&method), "{method} never answered");
    }
    assert!(refused > 50 && resumed > 100, "{refused} {resumed}");
}

#[test]
fn settings_that_cancel_each_other_are_refused() {
    let solver = || Solver::new(&queens(6));
    let refusals = [
        solver().strategy(Strategy::BranchAndCut).engine(Engine::Links).best(1).err(),
        solver().strategy(Strategy::Learning).count().err(),
        solver().strategy(Strategy::BranchAndCut).first().err(),
        solver().strategy(Strategy::Restarts).heuristic(excover::heuristic::Mrv).first().err(),
        solver().strategy(Strategy::Elimination).best(2).err(),
        solver().strategy(Strategy::Elimination).memo(Memo::Off).count().err(),
        solver().pruner(Few(9, 0)).symmetry(Symmetry::On).count().err(),
    ];
    for (number, refusal) in refusals.into_iter().enumerate() {
        assert!(matches!(refusal, Some(Error::Settings { .. })), "{number}: {refusal:?}");
    }
}

#[test]
fn stored_work_goes_on_only_with_a_pruner_if_it_began_with_one() {
    let folder = tempfile::tempdir().unwrap();
    let plain = Solver::new(&queens(9)).symmetry(Symmetry::On);
    let pruned = Solver::new(&queens(9)).pruner(Few(3, 0));
    for (name, first, second) in [("a", &plain, &pruned), ("b", &pruned, &plain)] {
        let saving =
            |it: &Solver<()>| it.clone().checkpoint(folder.path().join(name), Duration::MAX);
        assert!(matches!(saving(first).max_nodes(100).count(), Err(Error::Stopped(_))));
        assert!(matches!(saving(second).count(), Err(Error::Settings { .. })));
        let parts = first.clone().split(2).unwrap();
        assert!(matches!(second.clone().count_part(&parts[0]), Err(Error::Settings { .. })));
    }
}

#[test]
fn a_gap_holds_for_each_rank() {
    // One solution is far below all others, which are near 0 and hard to tell apart.
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..4 {
        let (plain, mut builder) = (queens(9), Builder::new());
        builder.primary(0..18);
        builder.secondary(plain.items().map(|it| *it.1).filter(|&item| item >= 18));
        for option in plain.options() {
            builder.option((), option.items().map(|it| *it.0)).cost(rng.random_range(1..1000));
        }
        builder.option((), 0..18).cost(-10_000_000);
        let solver = Solver::new(&builder.build().unwrap());
        let exact = solver.clone().best(2).unwrap().proven().unwrap()[1].cost();
        let near = solver.gap(0.01).best(2).unwrap().solutions()[1].cost();
        assert!(100 * (near - exact) <= near, "{near} for {exact}");
    }
}

#[test]
fn a_count_ends_when_it_is_refuted() {
    // There is no Steiner triple system on 17 points.
    let pairs = || (0..17).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut builder = Builder::new();
    builder.primary(pairs());
    for (a, b, c) in pairs().flat_map(|(a, b)| (0..b).map(move |c| (a, b, c))) {
        builder.option((), [(a, b), (a, c), (b, c)]);
    }
    let mut solver = Solver::new(&builder.build().unwrap()).max_nodes(20_000_000);
    assert_eq!(solver.count().unwrap(), 0);
    assert_eq!(solver.stats().strategy(), Strategy::Coloring);
}

/// Items that each have a cheap option and a dear one.
fn coins(count: usize) -> Problem<usize, ()> {
    let mut builder = Builder::new();
    builder.primary(0..count);
    (0..2 * count).for_each(|it| _ = builder.option((), [it / 2]).cost(it as i64 % 2));
    builder.build().unwrap()
}

#[test]
fn results_keep_within_the_memory() {
    let mut solver = Solver::new(&coins(3000)).memory(1 << 20);
    let Best::Unproven { so_far, stopped, .. } = solver.best(1_000_000).unwrap() else { panic!() };
    assert!(stopped.reason() == StopReason::Memory && so_far.len() < 3000 && so_far[0].cost() == 0);
}

#[test]
fn distinct_solutions_differ_in_cost() {
    let mut solver = Solver::new(&coins(1));
    assert_eq!(solver.count_distinct().unwrap(), 2);
    let all = solver.group().unwrap();
    assert_eq!(solver.count_distinct_under(&all).unwrap(), 1);
}
