//! Small problems, spread out among items and options that change nothing. Brute force can then
//! check the engines on states of every length.

use crate::oracle::{Case, Cover, cases, config, engines, solvers};
use excover::{Builder, Memo, Problem, Solution};
use proptest::prelude::*;
use std::ops::ControlFlow::Continue;

/// The choice of every added option, and an added item that has only one option.
const ADDED: usize = 100;
const FIRST_FILLER: usize = 101;

/// Adds `gap` items before each item, and one option for them all. It also adds `decoys` options
/// before each option, which that one rules out.
fn padded(case: &Case, gap: usize, decoys: usize) -> Problem<usize, usize> {
    let fillers = FIRST_FILLER..FIRST_FILLER + gap * case.bounds.len();
    let mut spoiled = fillers.clone().cycle();
    let before_item = |builder: &mut Builder<_, _>, item| {
        builder.primary(fillers.clone().skip(item * gap).take(gap));
        builder.primary((item == 0).then_some(ADDED));
    };
    case.padded(before_item, |builder, position| {
        if position == 0 {
            builder.option(ADDED, fillers.clone().chain([ADDED]));
        }
        for (n, filler) in spoiled.by_ref().take(decoys).enumerate() {
            let real = (n == 0).then_some(position % case.bounds.len());
            builder.option(ADDED, real.into_iter().chain([filler]));
        }
    })
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn padding_changes_no_solution(mut case in cases(), gap in 1..100usize, decoys in 0..100usize, is_plain: bool) {
        prop_assume!(!case.rows.is_empty());
        if is_plain {
            case.bounds.fill((1, 1));
        }
        let (problem, covers) = (padded(&case, gap, decoys), case.covers());
        for (label, mut solver) in solvers(&problem) {
            let mut found: Vec<Cover> = Vec::new();
            let collect = |solution: &Solution<usize>| {
                found.push(solution.choices().copied().filter(|&choice| choice != ADDED).collect());
                Continue(())
            };
            solver.visit(collect).unwrap();
            found.sort();
            prop_assert_eq!(&found, &covers, "{}", label);
        }
        for (label, solver) in engines(&problem) {
            for memo in [Memo::Off, Memo::On] {
                prop_assert_eq!(solver.clone().memo(memo).count().unwrap(), covers.len() as u64, "{}", label);
            }
        }
    }
}
