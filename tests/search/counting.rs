//! The memo, components, sampling and estimates.

use crate::oracle::cover;
use crate::puzzles::{dominoes, partitions, queens, regular_graphs};
use excover::heuristic::{Mrv, RandomMrv};
use excover::{Builder, Count, Memo, Solver};
use std::collections::BTreeMap;

fn power(base: u64, exponent: usize) -> Count {
    (0..exponent).fold(Count::from(1), |power, _| power * &base.into())
}

#[test]
fn counts_beyond_enumeration_are_exact_in_any_memory() {
    for memory in [1 << 30, 2 << 20] {
        let count = |problem| Solver::new(&problem).memory(memory).count().unwrap().to_string();
        assert_eq!(count(dominoes(12, 12)), "53060477521960000");
        assert_eq!(
            count(dominoes(60, 8)),
            "540702837469800345466636655620114250126334269081771798953"
        );
    }
}

#[test]
fn independent_items_multiply_without_a_table() {
    let mut builder = Builder::new();
    builder.primary(0..300);
    (0..600).for_each(|n| _ = builder.option((), [n % 300]));
    let mut solver = Solver::new(&builder.build().unwrap()).memory(0).max_nodes(10_000);
    assert_eq!(solver.count().unwrap(), power(2, 300));
}

#[test]
fn samples_and_option_counts_of_independent_items_take_few_nodes() {
    let mut builder = Builder::new();
    builder.primary(0..1000);
    (0..2000).for_each(|n| _ = builder.option((), [n % 1000]));
    let problem = builder.build().unwrap();
    let mut solver = Solver::new(&problem).max_nodes(100_000);
    assert_eq!(solver.option_counts().unwrap(), vec![power(2, 999); 2000]);
    for sample in solver.sample(3).unwrap() {
        problem.verify(sample.options()).unwrap();
        let heads = sample.options().iter().filter(|option| option.index() < 1000).count();
        assert!((430..570).contains(&heads), "{heads}");
    }
}

#[test]
fn the_memo_proves_itself_at_the_end_of_a_long_chain() {
    // Squares and dominoes in a row, which the Fibonacci numbers count.
    let (cells, mut builder) = (3000, Builder::new());
    builder.primary(0..cells);
    for (cell, size) in (0..cells).flat_map(|cell| [(cell, 1), (cell, 2)]).take(2 * cells - 1) {
        builder.option((), cell..cell + size);
    }
    let step = |(before, last): (Count, Count), _| (last.clone(), before + &last);
    let fibonacci = (0..cells).fold((Count::ZERO, 1.into()), step).1;
    assert_eq!(
        Solver::new(&builder.build().unwrap()).max_nodes(3_000_000).count().unwrap(),
        fibonacci
    );
}

#[test]
fn components_that_appear_after_a_choice_multiply_too() {
    // One colour ties forty 4x4 boards together until the switch is set.
    let (mut builder, board) = (Builder::new(), dominoes(4, 4));
    builder.primary([(99, 0)]);
    builder.primary((0..16).flat_map(|cell| (0..40).map(move |copy| (copy, cell))));
    builder.secondary((0..40).map(|copy| (copy, 99)));
    for _ in 0..2 {
        builder.option((), (0..40).map(|copy| (copy, 99)).chain([(99, 0)]));
    }
    for copy in 0..40 {
        for option in board.options() {
            builder.option((), option.items().map(|(&cell, _)| (copy, cell)));
        }
        builder.option((), [(copy, 0), (copy, 99)]);
    }
    let mut solver = Solver::new(&builder.build().unwrap()).max_nodes(20_000_000);
    assert_eq!(solver.count().unwrap(), power(36, 40) * &2.into());
}

#[test]
fn the_memo_backs_off_where_it_finds_nothing() {
    let mut solver = Solver::new(&queens(11));
    assert_eq!(solver.count().unwrap(), 2680);
    let (auto, mut on) = (solver.stats().memo_hits(), solver.memo(Memo::On));
    assert_eq!(on.count().unwrap(), 2680);
    assert!(auto * 10 < on.stats().memo_hits(), "{auto} and {}", on.stats());
}

#[test]
fn samples_pass_a_chi_square_test() {
    // Both trees are lopsided, so choosing branches uniformly would fail. The limits are the 0.1%
    // and 99.9% points for 51 and 69 degrees of freedom.
    for (problem, solutions, limits) in
        [(partitions(5), 52, 25.4..88.0), (regular_graphs(6, 2), 70, 38.3..111.1)]
    {
        let mut seen = BTreeMap::new();
        let samples = Solver::new(&problem)
            .heuristic(RandomMrv::new(1))
            .seed(5)
            .sample(200 * solutions)
            .unwrap();
        samples.iter().for_each(|sample| *seen.entry(cover(sample)).or_insert(0.0) += 1.0);
        let chi_square: f64 = seen.values().map(|seen: &f64| (seen - 200.0).powi(2) / 200.0).sum();
        assert_eq!(seen.len(), solutions);
        assert!(limits.contains(&chi_square), "{chi_square}");
        let repeats = samples.windows(2).filter(|pair| pair[0] == pair[1]).count();
        assert!(
            (140..260).contains(&repeats),
            "neighbouring samples are not independent: {repeats}"
        );
    }
}

#[test]
fn samples_from_a_huge_space_match_the_option_counts() {
    let problem = dominoes(120, 4);
    let mut solver = Solver::new(&problem).seed(1);
    let (total, counts) = (solver.count().unwrap().to_f64(), solver.option_counts().unwrap());
    assert!(total > 1e50);
    let samples = solver.sample(400).unwrap();
    assert!(samples.iter().all(|sample| problem.verify(sample.options()).is_ok()));
    assert_eq!(samples, solver.sample(400).unwrap());
    for (option, count) in problem.options().zip(counts) {
        let seen = samples.iter().filter(|sample| sample.options().contains(&option.id())).count();
        assert!(
            (seen as f64 / 400.0 - count.to_f64() / total).abs() < 0.12,
            "option {}",
            option.id()
        );
    }
}

#[test]
fn estimates_hold_the_truth_within_their_spread() {
    for problem in [queens(12), partitions(11), dominoes(8, 6)] {
        let mut solver = Solver::new(&problem).heuristic(Mrv).memo(Memo::Off);
        let (solutions, nodes) = (solver.count().unwrap().to_f64(), solver.stats().nodes() as f64);
        let (mut misses, mut vague) = (0, 0);
        for seed in 0..10 {
            let estimate = solver.clone().seed(seed).estimate(5000).unwrap();
            assert!(!estimate.is_exact());
            for (spread, truth) in [(estimate.nodes(), nodes), (estimate.solutions(), solutions)] {
                misses += usize::from(!(spread.low()..=spread.high()).contains(&truth));
                vague += usize::from(spread.high() > 20.0 * spread.low());
            }
        }
        assert!(misses <= 1, "{misses} misses for {problem:?}");
        // One freak probe rightly widens a range, but most ranges must say something.
        assert!(vague <= 6, "{vague} vague ranges for {problem:?}");
    }
}

#[test]
fn a_small_search_is_estimated_exactly() {
    let estimate = Solver::new(&queens(8)).estimate(10).unwrap();
    assert!(estimate.is_exact());
    assert_eq!((estimate.solutions().low(), estimate.solutions().high()), (92.0, 92.0));
}

#[test]
fn an_estimate_knows_the_default_count_and_its_own_limits() {
    let narrow = Solver::new(&dominoes(12, 12)).estimate(200).unwrap();
    assert!(narrow.is_reliable() && narrow.solutions().mean() == 53_060_477_521_960_000.0);
    assert!(narrow.count_seconds().high() < narrow.seconds().low());
    let mut plain = Solver::new(&dominoes(30, 30)).memo(Memo::Off).max_nodes(400_000);
    assert!(!plain.estimate(100).unwrap().is_reliable());
}
