//! Building problems, and the edges of their meaning.

use crate::oracle::engines;
use excover::{Builder, Count, Engine, Error, Solver};

fn mistake(encode: impl FnOnce(&mut Builder<&'static str, ()>)) -> String {
    let mut builder = Builder::new();
    builder.primary(["a", "b"]);
    builder.secondary(["x"]);
    builder.option((), ["a"]);
    encode(&mut builder);
    builder.build().unwrap_err().to_string()
}

#[test]
fn mistakes_name_their_culprit() {
    assert_eq!(mistake(|b| _ = b.option((), ["c"])), r#"option 1 uses the undeclared item "c""#);
    assert_eq!(mistake(|b| b.secondary(["a"])), r#"item "a" is declared twice"#);
    assert_eq!(
        mistake(|b| _ = b.option((), ["a", "x"]).color("x", 1)),
        r#"option 1 lists item "x" twice"#
    );
    assert!(
        mistake(|b| _ = b.option((), ["a"]).color("b", 1))
            .starts_with(r#"option 1 colours the primary item "b""#)
    );
    assert!(mistake(|b| _ = b.option((), ["x"])).starts_with("option 1 has no primary item"));
    assert!(
        mistake(|b| b.primary(["c"]).times(0..0))
            .starts_with(r#"item "c" must be covered at least 1 and at most 0"#)
    );
}

#[test]
fn items_may_be_declared_after_their_options() {
    let mut builder = Builder::new();
    builder.option((), ["x", "b"]).color("y", "red");
    builder.secondary(["y", "x"]);
    builder.primary(["b"]);
    let problem = builder.build().unwrap();
    assert_eq!(problem.items().map(|(_, &name)| name).collect::<Vec<_>>(), ["b", "y", "x"]);
    let items: Vec<_> = problem.options().flat_map(|option| option.items()).collect();
    assert_eq!(items, [(&"x", None), (&"b", None), (&"y", Some("red"))]);
}

#[test]
fn no_primary_items_give_the_empty_solution() {
    for (label, mut solver) in engines(&Builder::<u8, ()>::new().build().unwrap()) {
        assert_eq!(solver.count().unwrap(), 1, "{label}");
        assert!(solver.first().unwrap().unwrap().options().is_empty(), "{label}");
    }
}

#[test]
fn huge_multiplicities_and_costs_are_exact() {
    for (times, expected) in
        [(usize::MAX..=usize::MAX, 0), (1 << 32..=1 << 33, 0), (2..=(1 << 32) + 1, 4)]
    {
        let mut builder = Builder::new();
        builder.primary([0]).times(times);
        (0..3).for_each(|_| _ = builder.option((), [0]).cost(i64::MAX));
        for (label, mut solver) in engines(&builder.build().unwrap()) {
            assert_eq!(solver.count().unwrap(), expected, "{label}");
            let dearest = solver.best(usize::MAX).unwrap().proven().unwrap().pop();
            assert_eq!(
                dearest.map(|solution| solution.cost()),
                (expected > 0).then_some(3 * i128::from(i64::MAX))
            );
        }
    }
}

#[test]
fn bits_refuses_what_would_not_fit_and_auto_avoids_it() {
    let problem = crate::puzzles::dominoes(40_000, 2);
    assert!(matches!(
        Solver::new(&problem).engine(Engine::Bits).first(),
        Err(Error::EngineUnfit { .. })
    ));
    let mut solver = Solver::new(&problem);
    assert_eq!(solver.first().unwrap().unwrap().options().len(), 40_000);
    assert_eq!(solver.stats().engine(), Engine::Cells);
}

#[test]
fn a_solution_serialises_its_options_ascending() {
    let mut builder = Builder::new();
    builder.primary(0..3);
    (0..3).rev().for_each(|item| _ = builder.option((), [item]));
    let solution = Solver::new(&builder.build().unwrap()).engine(Engine::Links).first().unwrap();
    assert_eq!(serde_json::to_string(&solution).unwrap(), r#"{"options":[0,1,2]}"#);
}

#[test]
fn counts_cross_64_bits_both_ways() {
    let big = Count::from(u64::MAX) + &1.into();
    assert_eq!(big.to_string(), "18446744073709551616");
    assert_eq!((big.to_u64(), big.to_u128()), (None, Some(1 << 64)));
    assert!(big > u64::MAX && big.clone() * &Count::ZERO == 0);
    assert_eq!(serde_json::from_str::<Count>(&serde_json::to_string(&big).unwrap()).unwrap(), big);
}
