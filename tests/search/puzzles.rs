//! Problems with known answers, too large for brute force. They reach the wide bitsets and every
//! size of the endgame.

use crate::oracle::{engines, heuristics, visited};
use excover::heuristic::{Leftmost, Mrv, Named};
use excover::{Builder, Engine, Memo, Problem, Solution, Solver};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::ControlFlow::{Break, Continue};

pub type Plain = Problem<usize, ()>;

pub fn queens(n: usize) -> Plain {
    costed_queens(n, |_| 0)
}

pub fn costed_queens(n: usize, mut cost: impl FnMut(usize) -> i64) -> Plain {
    let mut builder = Builder::new();
    builder.primary(0..2 * n);
    builder.secondary(2 * n..6 * n);
    for (rank, file) in (0..n * n).map(|square| (square / n, square % n)) {
        builder
            .option((), [rank, n + file, 2 * n + rank + file, 5 * n + rank - file])
            .cost(cost(rank * n + file));
    }
    builder.build().unwrap()
}

pub fn dominoes(rows: usize, columns: usize) -> Plain {
    let mut builder = Builder::new();
    builder.primary(0..rows * columns);
    for cell in 0..rows * columns {
        if (cell + 1) % columns > 0 {
            builder.option((), [cell, cell + 1]);
        }
        if cell + columns < rows * columns {
            builder.option((), [cell, cell + columns]);
        }
    }
    builder.build().unwrap()
}

pub fn partitions(n: usize) -> Plain {
    let mut builder = Builder::new();
    builder.primary(0..n);
    for set in 1..1usize << n {
        builder.option((), (0..n).filter(|element| set >> element & 1 == 1));
    }
    builder.build().unwrap()
}

pub fn regular_graphs(vertices: usize, degree: usize) -> Plain {
    let mut builder = Builder::new();
    builder.primary(0..vertices).times(degree);
    for a in 0..vertices {
        (0..a).for_each(|b| _ = builder.option((), [a, b]));
    }
    builder.build().unwrap()
}

/// Hundreds of options with colours and multiplicities, and a few planted solutions.
fn planted(seed: u64) -> Plain {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (items, width) = [(20, 4), (40, 5), (60, 6), (96, 8), (150, 10)][seed as usize % 5];
    let mut builder = Builder::new();
    builder.primary(0..items);
    builder.primary([1000, 1001]).times(if seed.is_multiple_of(2) { 2..=2 } else { 1..=3 });
    builder.secondary(2000..2006);
    for _ in 0..rng.random_range(8..40) {
        let mut order: Vec<usize> = (0..items).collect();
        for _ in 0..items / 4 {
            order.swap(rng.random_range(0..items), rng.random_range(0..items));
        }
        for (n, row) in order.chunks(width).enumerate() {
            let mut option = builder.option((), row.iter().copied());
            if n < 4 {
                option.item(1000 + n % 2);
            }
            match rng.random_range(0..8) {
                0 => option.item(2000 + rng.random_range(0..6)),
                1..4 => option.color(2000 + rng.random_range(0..6), rng.random_range(0..2)),
                _ => &mut option,
            };
        }
    }
    builder.build().unwrap()
}

#[test]
fn known_counts_hold_on_every_engine() {
    let known = [
        (queens(9), 352),
        (dominoes(6, 6), 6728),
        (dominoes(22, 2), 28657),
        (partitions(9), 21147),
        (regular_graphs(8, 3), 19355),
    ];
    for (problem, expected) in known {
        for (label, solver) in engines(&problem) {
            assert_eq!(solver.clone().count_up_to(u64::MAX).unwrap(), expected, "{label}");
            for memo in [Memo::Off, Memo::Auto, Memo::On] {
                assert_eq!(
                    solver.clone().memo(memo).count().unwrap(),
                    expected,
                    "{label} {memo:?}"
                );
            }
        }
    }
}

#[test]
fn moves_that_the_endgame_only_counts_are_nodes_too() {
    // In these, a node at the last depth is a solution, and each solution is such a node.
    for (problem, depth, solutions) in
        [(dominoes(6, 6), 18, 6728), (regular_graphs(8, 3), 12, 19355)]
    {
        for (label, solver) in engines(&problem) {
            let mut solver = solver.memo(Memo::Off);
            solver.count().unwrap();
            let stats = solver.stats();
            assert_eq!(stats.nodes_by_depth()[depth - 1..], [solutions], "{label}");
            assert_eq!(stats.nodes_by_depth().iter().sum::<u64>(), stats.nodes(), "{label}");
        }
    }
}

#[test]
fn engines_agree_with_the_reference_on_wide_problems() {
    let mut total = 0;
    for seed in 0..20 {
        let problem = planted(seed);
        let reference =
            visited(&mut Solver::new(&problem).engine(Engine::Links).heuristic(Leftmost));
        assert!(
            reference
                .iter()
                .take(50)
                .all(|cover| problem.verify(&crate::oracle::ids(cover)).is_ok())
        );
        total += reference.len();
        for ((label, solver), heuristic) in
            engines(&problem).into_iter().zip(heuristics().into_iter().cycle().skip(seed as usize))
        {
            assert_eq!(visited(&mut solver.clone()), reference, "{label}, seed {seed}");
            for memo in [Memo::Off, Memo::On] {
                assert_eq!(
                    solver.clone().memo(memo).count().unwrap(),
                    reference.len() as u64,
                    "{label}, seed {seed}"
                );
            }
            if heuristic.name() != "fickle" {
                assert_eq!(
                    visited(&mut solver.heuristic(heuristic)),
                    reference,
                    "{label}, seed {seed}"
                );
            }
        }
    }
    assert!(total > 1000, "{total}");
}

#[test]
fn instruction_sets_give_the_same_order_and_statistics() {
    let problem = planted(6);
    let run = |(_, mut solver): (String, Solver<()>)| {
        let order: Vec<_> = solver
            .solutions()
            .take(300)
            .map(|solution| solution.unwrap().options().to_vec())
            .collect();
        solver.count().unwrap();
        (order, solver.stats().nodes_by_depth().to_vec())
    };
    let runs: Vec<_> = engines(&problem).into_iter().map(run).collect();
    for same_engine in runs.chunks(crate::oracle::instruction_sets().len()) {
        assert!(same_engine.iter().all(|run| *run == same_engine[0] && !run.0.is_empty()));
    }
}

#[test]
fn an_item_may_have_more_options_than_a_counter_holds() {
    let mut builder = Builder::new();
    builder.primary([0, 1]);
    builder.primary([2]).times(0..=1);
    (0..70_000).for_each(|n| _ = builder.option((), if n < 69_998 { vec![0] } else { vec![0, 2] }));
    (0..3).for_each(|_| _ = builder.option((), [1, 2]));
    let problem = builder.build().unwrap();
    for &engine in Engine::CONCRETE {
        assert_eq!(
            Solver::new(&problem).engine(engine).heuristic(Mrv).memo(Memo::Off).count().unwrap(),
            3 * 69_998
        );
    }
}

#[test]
fn an_option_may_hold_many_items_with_multiplicities() {
    for items in [7, 8, 9, 40] {
        let mut builder = Builder::new();
        builder.primary(0..items).times(3);
        (0..6).for_each(|_| _ = builder.option((), 0..items));
        for (label, solver) in engines(&builder.build().unwrap()) {
            assert_eq!(solver.memo(Memo::Off).count().unwrap(), 20, "{label}, {items} items");
        }
    }
}

#[test]
fn replayed_solutions_are_the_searched_ones_in_their_order() {
    // Partitions reach one remainder at several depths, and the long strip has a long key.
    let problems =
        [dominoes(6, 6), dominoes(400, 2), partitions(8), regular_graphs(7, 2), planted(11)];
    for (problem, heuristic) in problems.iter().flat_map(|problem| {
        [Named::new("mrv", Mrv), Named::new("left", Leftmost)].map(|heuristic| (problem, heuristic))
    }) {
        let first_solutions = |memo| {
            let mut solver = Solver::new(problem).heuristic(heuristic.clone()).memo(memo);
            let mut solutions = Vec::new();
            let collect = |solution: &Solution<()>| {
                let mut options = solution.options().to_vec();
                options.sort_unstable();
                solutions.push(options);
                if solutions.len() < 5000 { Continue(()) } else { Break(()) }
            };
            solver.visit(collect).unwrap();
            (solutions, solver.stats().memo_hits())
        };
        let ((searched, _), (replayed, hits)) =
            (first_solutions(Memo::Off), first_solutions(Memo::Auto));
        assert!(replayed == searched, "{problem:?} {heuristic:?}");
        assert!(hits > 0 || searched.len() < 400, "{problem:?} {heuristic:?}");
    }
}

#[test]
fn depth_is_not_bounded_by_the_call_stack() {
    // Each level branches, and one of its two options fails at once.
    let (mut builder, levels) = (Builder::new(), 100_000);
    builder.primary(0..3 * levels);
    for first in (0..3 * levels).step_by(3) {
        for pair in [[0, 1], [1, 2], [0, 2]] {
            builder.option((), pair.map(|n| first + n));
        }
        builder.option((), first..first + 3);
    }
    let problem = builder.build().unwrap();
    let search = move || {
        for memo in [Memo::Auto, Memo::Off] {
            let mut solver = Solver::new(&problem).memo(memo);
            assert_eq!(solver.count().unwrap(), 1);
            assert_eq!(solver.first().unwrap().unwrap().options().len(), levels);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
fn an_item_with_a_multiplicity_may_have_a_long_list() {
    // Subsets of 150 options, by their size.
    for (times, expected) in [(2..=2, 11175), (0..=2, 11326), (148..=149, 11325), (150..=200, 1)] {
        let mut builder = Builder::new();
        builder.primary([0]).times(times);
        (0..150).for_each(|n| _ = builder.option((), [0]).cost(-n));
        for (label, mut solver) in engines(&builder.build().unwrap()).into_iter().step_by(3) {
            assert_eq!(solver.count().unwrap(), expected, "{label}");
            let parts = solver.split(3).unwrap();
            let results: Vec<_> =
                parts.iter().map(|part| solver.count_part(part).unwrap()).collect();
            assert_eq!(excover::cluster::merge(parts[0].label(), &results).unwrap(), expected);
            let cheapest = solver.best(1).unwrap().proven().unwrap();
            assert!(cheapest[0].options().contains(&excover::OptionId::new(149)), "{label}");
            assert_eq!(solver.threads(3).count_up_to(u64::MAX).unwrap(), expected, "{label}");
        }
    }
}
