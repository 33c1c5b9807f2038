//! Every engine, instruction set, memo mode and method agrees on the count, the solutions and the least cost.

#![no_main]

use excover::{Builder, Engine, InstructionSet, Memo, Problem, Solver, Strategy, heuristic};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

fn problem(input: &mut Unstructured) -> Result<Problem<u8, ()>> {
    let (primary, secondary) = (input.int_in_range(1..=80)?, input.int_in_range(0..=70)?);
    let (multiplicities, colors): (bool, bool) = input.arbitrary()?;
    let (mut builder, mut used) = (Builder::new(), BTreeSet::new());
    builder.secondary(primary..primary + secondary);
    while !input.is_empty() {
        let mut items = BTreeSet::from([input.int_in_range(0..=primary - 1)?]);
        for _ in 0..input.int_in_range(0..=5)? {
            items.insert(input.int_in_range(0..=primary + secondary - 1)?);
        }
        used.extend(items.range(..primary));
        let mut option = builder.option((), []);
        let traits: i8 = input.arbitrary()?;
        option.cost(traits.into());
        for item in items {
            match traits >> (item % 7) & 3 {
                color @ 1.. if colors && item >= primary => option.color(item, color),
                _ => option.item(item),
            };
        }
    }
    // An item without options would leave nearly every problem without solutions.
    for item in used {
        let times =
            [1..=1, 0..=1, 2..=2, 1..=3][usize::from(item % 4 * u8::from(multiplicities))].clone();
        builder.primary([item]).times(times);
    }
    Ok(builder.build().unwrap())
}

fn solutions(solver: &mut Solver<()>) -> Option<BTreeSet<Vec<excover::OptionId>>> {
    let mut found = BTreeSet::new();
    let visited = solver.visit(|solution| {
        let mut options = solution.options().to_vec();
        options.sort();
        assert!(found.insert(options), "a solution came twice");
        if found.len() < 500 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (visited.is_ok() && found.len() < 500).then_some(found)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(problem) = problem(&mut Unstructured::new(bytes)) else { return };
    let plain = Solver::new(&problem).max_nodes(1500).memory(1 << 15);
    let Some(expected) = solutions(&mut plain.clone().engine(Engine::Links).memo(Memo::Off)) else {
        return;
    };
    expected.iter().for_each(|options| problem.verify(options).unwrap());
    let cost = |&id| i128::from(problem.option(id).unwrap().cost());
    let least = expected.iter().map(|options| options.iter().map(cost).sum::<i128>()).min();
    // A method may refuse a query, or give up on it.
    let others = [Strategy::Auto, Strategy::BranchAndCut, Strategy::Elimination];
    for &strategy in Strategy::METHODS.iter().chain(&others) {
        let mut solver = plain.clone().strategy(strategy).max_nodes(5000);
        if let Ok(count) = solver.count() {
            assert_eq!(count, expected.len() as u64, "{strategy}");
        }
        if let Some(found) = solutions(&mut solver) {
            assert_eq!(found, expected, "{strategy}");
        }
        if let Ok(best) = solver.best(1).and_then(|best| best.proven()) {
            assert_eq!(best.first().map(|it| it.cost()), least, "{strategy}");
        }
    }
    let mut heuristics = heuristic::built_ins(0).into_iter().cycle().skip(bytes.len() % 16);
    for &engine in Engine::CONCRETE.iter() {
        for &set in InstructionSet::ALL {
            let solver = plain.clone().engine(engine).instruction_set(set).max_nodes(5000);
            let mut solver = solver.heuristic(heuristics.next().unwrap());
            for memo in [Memo::Off, Memo::Auto, Memo::On] {
                solver = solver.memo(memo);
                if let Ok(count) = solver.count() {
                    assert_eq!(count, expected.len() as u64, "{engine} {set} {memo:?}");
                }
            }
            if let Some(found) = solutions(&mut solver) {
                assert_eq!(found, expected, "{engine} {set}");
            }
            if let Ok(best) = solver.best(1).unwrap().proven() {
                assert_eq!(best.first().map(|it| it.cost()), least, "{engine} {set}");
            }
        }
    }
});
