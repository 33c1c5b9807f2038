//! Staying near an old plan, and costs with large offsets.

use crate::oracle::{Case, cover, ids, rng};
use excover::{Builder, Solver, Strategy};
use rand::RngExt;
use std::cmp::Reverse;

#[test]
fn of_the_cheapest_solutions_the_nearest_comes_first() {
    let mut decided = 0;
    for seed in 0..120 {
        let mut case =
            Case::random(seed, 13, [1, 4][seed as usize % 2], [0.0, 0.0, 0.3][seed as usize % 3]);
        case.rows.iter_mut().for_each(|row| row.cost /= 9);
        let covers = case.covers();
        let plan =
            covers.last().filter(|_| seed % 4 == 0).cloned().unwrap_or(vec![0, 3, 3, 4, 8, 11]);
        let rank = |it: &Vec<usize>| {
            (case.cost(it), Reverse(it.iter().filter(|it| plan.contains(it)).count()))
        };
        let expected = covers.iter().map(rank).min();
        let mut solver = Solver::new(&case.problem());
        let plain = solver.best(1).unwrap().solutions().first().map(|it| rank(&cover(it)));
        let best = solver.near(ids(&plan)).best(1).unwrap().proven().unwrap();
        assert_eq!(best.first().map(|it| rank(&cover(it))), expected, "{case:?}");
        decided += usize::from(plain != expected);
        assert_eq!(solver.first().unwrap().is_some(), expected.is_some());
        assert!(solver.near(ids(&[13])).best(1).is_err());
    }
    assert!(decided > 15, "{decided}");
}

#[test]
fn offsets_change_neither_the_solution_nor_the_work() {
    let queens = |largest: i64| {
        let (mut noise, mut rng, mut builder) = (rng(1), rng(2), Builder::new());
        let offsets: Vec<i64> = (0..24).map(|_| rng.random_range(-largest..=largest)).collect();
        builder.primary(0..24);
        builder.secondary(24..72);
        for (row, column) in (0..12).flat_map(|row| (0..12).map(move |column| (row, column))) {
            let cost = noise.random_range(0..100) + offsets[row] + offsets[12 + column];
            builder.option((), [row, 12 + column, 24 + row + column, 60 + row - column]).cost(cost);
        }
        // The nodes of one method, since the turns that several take vary by chance.
        let mut solver = Solver::new(&builder.build().unwrap()).strategy(Strategy::BranchAndCut);
        let (mut bounds, total) = (Vec::new(), i128::from(offsets.iter().sum::<i64>()));
        let best = solver.best_with(1, |_, bound| bounds.push(bound - total)).unwrap();
        let cost = best.bound().unwrap() - total;
        assert!(bounds.iter().all(|&bound| bound <= cost), "{bounds:?}");
        (cost, solver.stats().nodes())
    };
    let (plain, offset) = (queens(0), queens(1 << 50));
    assert_eq!(plain.0, offset.0);
    assert!(offset.1 <= 3 * plain.1, "{plain:?} {offset:?}");
}

#[test]
fn the_command_stays_near_a_plan_that_no_longer_holds() {
    let folder = tempfile::tempdir().unwrap();
    let best = |plan: &str| {
        std::fs::write(folder.path().join("plan"), plan).unwrap();
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_excover"));
        command.current_dir(folder.path()).args(["best", "--near", "plan", "--format", "json"]);
        let problem = "mon tue 0:2|ann 0:2|bob\nmon ann |1\nmon bob |1\ntue ann |1\n";
        let output = command.write_stdin(problem).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(best(r#"{"options":[0]}"#).starts_with(r#"{"options":[0,2]"#));
    assert!(best(r#"{"options":[1]}"#).starts_with(r#"{"options":[1,2]"#));
    let edited = best("\u{feff}| cost 9\r\nmon  bob |4\r\ntue bob |5\r\n\r\nmon ann\r\n");
    assert!(
        edited.starts_with(r#"{"options":[1,2]"#) && edited.contains("lacks 1 option"),
        "{edited}"
    );
    for (plan, complaint) in
        [(r#"{"options":[3]}"#, "no option 3"), ("", "empty"), ("x", "none of")]
    {
        assert!(best(plan).contains(complaint), "{}", best(plan));
    }
}
