//! Solutions that differ only in their helpers are one.

use crate::oracle::{Case, Cover, counted_in_parts, cover, ids, visited};
use excover::{Builder, Engine, Memo, Solver, Step, Strategy, Uniqueness, heuristic};
use std::collections::BTreeMap;

fn without_helpers(case: &Case, cover: &[usize]) -> Cover {
    cover.iter().copied().filter(|&row| !case.rows[row].is_helper).collect()
}

#[test]
fn every_query_sees_each_solution_once() {
    let mut merged = 0;
    for seed in 0..70 {
        let case = Case::random(seed, 13, [1, 4][seed as usize % 2], 0.45);
        let (problem, covers) = (case.problem(), case.covers());
        let mut cheapest = BTreeMap::new();
        for cover in &covers {
            let least = cheapest.entry(without_helpers(&case, cover)).or_insert(i128::MAX);
            *least = case.cost(cover).min(*least);
        }
        merged += usize::from(cheapest.len() < covers.len());
        let (expected, count) = (Vec::from_iter(cheapest.keys().cloned()), cheapest.len() as u64);
        let shown = |found: Vec<Cover>| {
            assert!(found.iter().all(|it| covers.contains(it)), "{case:?}");
            let mut shown: Vec<_> = found.iter().map(|it| without_helpers(&case, it)).collect();
            shown.sort();
            shown
        };
        let solver = Solver::new(&problem);
        let engines = Engine::CONCRETE.iter().map(|&it| solver.clone().engine(it).memo(Memo::On));
        let named = heuristic::built_ins(1).into_iter().map(|it| solver.clone().heuristic(it));
        for mut solver in engines.chain(named).chain([solver.clone()]) {
            assert_eq!(solver.count().unwrap(), count, "{case:?}");
            assert_eq!(shown(visited(&mut solver)), expected, "{case:?}");
        }
        for method in [Strategy::Learning, Strategy::Restarts] {
            assert_eq!(shown(visited(&mut solver.clone().strategy(method))), expected, "{case:?}");
        }
        assert_eq!(matches!(solver.clone().uniqueness().unwrap(), Uniqueness::One(_)), count == 1);
        assert_eq!(solver.clone().diagram().unwrap().count(), count);
        assert_eq!(counted_in_parts(&mut solver.clone()), count, "{case:?}");
        for (option, found) in solver.clone().option_counts().unwrap().into_iter().enumerate() {
            let mut with =
                shown(covers.iter().filter(|it| it.contains(&option)).cloned().collect());
            with.dedup();
            assert_eq!(found, with.len() as u64, "{case:?}");
        }
        let steps = solver.clone().trace().map(Result::unwrap);
        assert_eq!(steps.filter(|step| matches!(step, Step::Solution)).count() as u64, count);
        let mut drawn = shown(solver.clone().sample(200).unwrap().iter().map(cover).collect());
        drawn.dedup();
        assert!(count > 12 || drawn == expected, "{case:?}");
        let mut given = shown(covers.iter().filter(|it| it.contains(&0)).cloned().collect());
        given.dedup();
        assert_eq!(solver.clone().assume(ids(&[0])).count().unwrap(), given.len() as u64);

        let best = solver.clone().best(4).unwrap().proven().unwrap();
        let mut costs: Vec<_> = cheapest.values().copied().collect();
        costs.sort();
        costs.truncate(4);
        assert_eq!(best.iter().map(|it| it.cost()).collect::<Vec<_>>(), costs, "{case:?}");
        assert!(shown(best.iter().map(cover).collect()).is_sorted_by(|a, b| a < b));
    }
    assert!(merged > 20, "{merged}");
}

/// The search for helpers pauses many times, on threads that share the other options.
#[test]
fn a_long_search_for_helpers_counts_once() {
    let mut builder = Builder::new();
    builder.primary((0..3).map(|die| ('d', die)));
    (0..12).for_each(|face| _ = builder.option((), [('d', face / 4)]));
    // Seven pigeons have six holes, and a seventh unless the last die shows its fifth face.
    builder.option((), [('d', 2), ('h', 6)]);
    builder.primary((0..7).map(|pigeon| ('p', pigeon)));
    builder.secondary((0..7).map(|hole| ('h', hole)));
    (0..49).for_each(|it| _ = builder.option((), [('p', it / 7), ('h', it % 7)]).helper());
    let problem = builder.build().unwrap();
    for threads in [1, 3] {
        let mut solver = Solver::new(&problem).threads(threads).memo(Memo::Off);
        assert_eq!(solver.count().unwrap(), 64);
        assert!(solver.stats().nodes() > 16 * 720);
        assert_eq!(visited(&mut solver).len(), 64);
    }
    assert_eq!(Solver::new(&problem).count().unwrap(), 64);
}
