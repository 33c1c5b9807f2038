//! A user's pruner, order of options and trace.

use crate::backtracker::solved_models;
use crate::oracle::{Cover, cover, engines, solvers, visited};
use crate::puzzles::{dominoes, queens};
use excover::heuristic::{Branches, Candidate, Heuristic};
use excover::{Count, ItemId, Memo, OptionId, Pruner, Solver, Step, cluster};
use std::collections::BTreeSet;

/// Allows at most so many options whose position is a multiple of 3, and an even sum of positions.
#[derive(Clone)]
struct Picky(usize, Vec<usize>);

impl Pruner for Picky {
    fn take(&mut self, option: OptionId) -> bool {
        self.1.push(option.index());
        self.1.iter().filter(|&n| n % 3 == 0).count() <= self.0
    }

    fn undo(&mut self, option: OptionId) {
        assert_eq!(self.1.pop(), Some(option.index()));
    }

    fn accepts(&mut self) -> bool {
        self.1.iter().sum::<usize>() % 2 == 0
    }
}

#[test]
fn every_query_is_exact_under_a_pruner() {
    let larger = [(dominoes(6, 6), 5), (queens(9), 2)].map(|(problem, most)| {
        let covers = visited(&mut Solver::new(&problem));
        (problem, covers, most)
    });
    let random = solved_models(1, 5..=14).filter(|(_, covers)| covers.len() > 3).take(25);
    let random = random.map(|(model, covers)| (model.problem(), covers, 2));
    for (problem, mut covers, most) in random.chain(larger) {
        covers.retain(|cover| {
            cover.iter().filter(|&n| n % 3 == 0).count() <= most
                && cover.iter().sum::<usize>() % 2 == 0
        });
        let total = covers.len() as u64;
        let containing = |n| covers.iter().filter(|cover| cover.contains(&n)).count() as u64;
        let counts: Vec<Count> =
            (0..problem.options().len()).map(|n| containing(n).into()).collect();
        for (label, solver) in
            engines(&problem).into_iter().chain([("auto".into(), Solver::new(&problem))])
        {
            let mut solver = solver.pruner(Picky(most, Vec::new()));
            assert!(visited(&mut solver) == covers, "{label}");
            assert_eq!(solver.count().unwrap(), total, "{label}");
            assert_eq!(solver.clone().threads(3).count().unwrap(), total, "{label}");
            assert_eq!(solver.option_counts().unwrap(), counts, "{label}");
            let (best, samples) =
                (solver.best(3).unwrap().proven().unwrap(), solver.sample(5).unwrap());
            assert_eq!(best.len(), covers.len().min(3), "{label}");
            assert!(best.iter().chain(&samples).all(|it| covers.contains(&cover(it))), "{label}");
            assert_eq!(solver.diagram().unwrap().count(), total, "{label}");
            assert!(matches!(
                solver.clone().memo(Memo::On).count(),
                Err(excover::Error::Settings { .. })
            ));
            let parts = solver.split(3).unwrap();
            let results: Vec<_> =
                parts.iter().map(|part| solver.count_part(part).unwrap()).collect();
            assert_eq!(cluster::merge(parts[0].label(), &results).unwrap(), total, "{label}");
        }
    }
}

#[derive(Clone)]
struct Backwards;

impl Heuristic for Backwards {
    fn score(&mut self, _item: &Candidate) -> u64 {
        0
    }

    fn order(&mut self, _item: &Candidate, branches: &mut Branches<'_>) {
        branches.sort_by_key(std::cmp::Reverse);
    }
}

#[test]
fn a_heuristic_orders_the_options_of_an_item() {
    let problem = queens(7);
    let in_order =
        |solver: Solver<()>| solver.into_iter().map(|it| cover(&it.unwrap())).collect::<Vec<_>>();
    let mut forwards = in_order(Solver::new(&problem).heuristic(excover::heuristic::Leftmost));
    forwards.reverse();
    assert_eq!(in_order(Solver::new(&problem).heuristic(Backwards)), forwards);
    for (model, covers) in solved_models(2, 4..=12).take(100) {
        let problem = model.problem();
        assert_eq!(visited(&mut Solver::new(&problem).heuristic(Backwards)), covers);
        let holders = (0..model.rows.len()).filter(|&n| model.rows[n].primary.contains(&1));
        assert!(problem.options_of(ItemId::new(1)).map(|it| it.id().index()).eq(holders));
    }
}

#[test]
fn a_trace_is_the_search_that_a_visit_makes() {
    for (model, _) in solved_models(3, 3..=9).filter(|(_, covers)| covers.len() < 50).take(60) {
        for (label, mut solver) in solvers(&model.problem()).into_iter().step_by(5) {
            let (mut taken, mut gone, mut covers) =
                (Vec::new(), BTreeSet::new(), Vec::<Cover>::new());
            let (mut nodes, mut dead_ends) = (0, 0);
            for step in solver.trace() {
                match step.unwrap() {
                    Step::Branch { item, options, .. } => {
                        let holds = |&n: &usize| model.rows[n].primary.contains(&item.index());
                        let live =
                            (0..model.rows.len()).filter(holds).filter(|n| !gone.contains(n));
                        assert!(live.eq(options.iter().map(|it| it.index())), "{label}");
                    }
                    Step::Take { option, ruled_out, .. } => {
                        taken.push(option.index());
                        nodes += 1;
                        assert!(
                            ruled_out.iter().chain([&option]).all(|it| gone.insert(it.index()))
                        );
                    }
                    Step::Skip { options, .. } => {
                        assert!(options.iter().all(|it| gone.insert(it.index())))
                    }
                    Step::Undo { option, restored, .. } => {
                        option.iter().for_each(|it| assert_eq!(taken.pop(), Some(it.index())));
                        assert!(restored.iter().chain(&option).all(|it| gone.remove(&it.index())));
                    }
                    Step::Solution => covers.push(taken.iter().copied().collect()),
                    _ => dead_ends += 1,
                }
            }
            assert!(taken.is_empty() && gone.is_empty(), "{label}");
            assert!(solver.solutions().map(|it| cover(&it.unwrap())).eq(covers), "{label}");
            assert_eq!((solver.stats().nodes(), solver.stats().dead_ends()), (nodes, dead_ends));
        }
    }
}
