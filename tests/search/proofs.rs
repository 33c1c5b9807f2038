//! Proofs, as the program `veripb` judges them. The tests that need it run with `--ignored`.

use crate::kinds::{Instance, Row, instances};
use crate::puzzles::queens;
use assert_cmd::cargo::cargo_bin_cmd;
use excover::{Engine, Error, OptionId, Proof, Solver, Strategy, Symmetry};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

/// What the checker has verified for the files `formula` and `proof`, or its complaint.
fn verdict(folder: &Path) -> Result<String, String> {
    let mut checker = Command::new("veripb");
    let output = checker.args(["--opb", "-c", "formula", "proof"]).current_dir(folder).output();
    let output = output.expect("these tests need `cargo install veripb`");
    let text = String::from_utf8_lossy(&output.stdout);
    let verified = text.lines().find_map(|line| line.strip_prefix("s VERIFIED "));
    let verified = verified.filter(|_| output.status.success());
    verified
        .map(str::to_owned)
        .ok_or_else(|| format!("{text}{}", String::from_utf8_lossy(&output.stderr)))
}

fn write_formula<C>(solver: &Solver<C>, folder: &Path) {
    solver.write_formula(fs::File::create(folder.join("formula")).unwrap()).unwrap();
}

/// A solver for each way to search, with a few assumptions now and then.
fn solvers(instance: &Instance, rng: &mut ChaCha8Rng, strategies: &[Strategy]) -> Vec<Solver<()>> {
    let mut solver = Solver::new(&instance.problem());
    let mut some = |most| {
        Vec::from_iter(
            (0..rng.random_range(0..most))
                .map(|_| OptionId::new(rng.random_range(0..instance.rows.len()))),
        )
    };
    solver.assume(some(2)).forbid(some(3));
    let engine = Engine::CONCRETE[rng.random_range(0..3)];
    let named = strategies.iter().map(|&strategy| solver.clone().strategy(strategy));
    named.chain([solver.clone().engine(engine)]).collect()
}

#[test]
#[ignore = "needs veripb"]
fn the_checker_accepts_each_method_s_refutations() {
    use Strategy::{Auto, Coloring, Counting, Learning, Restarts};
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut ChaCha8Rng::seed_from_u64(1));
    let mut refuted = HashMap::<_, u32>::new();
    for instance in instances(1).take(600) {
        let has_costs = instance.rows.iter().any(|row| row.cost != 0);
        for solver in solvers(&instance, rng, &[Auto, Learning, Restarts, Counting, Coloring]) {
            let mut solver = solver.max_nodes(10_000).proof(folder.path().join("proof"));
            let first = match solver.first() {
                Err(Error::Undecided { .. } | Error::Stopped(_)) => continue,
                Ok(Some(_)) if rng.random_bool(0.9) => continue,
                first => first.unwrap(),
            };
            write_formula(&solver, folder.path());
            let verdict = verdict(folder.path())
                .unwrap_or_else(|why| panic!("{why} {:?} {instance:?}", solver.stats()));
            match (&first, has_costs) {
                (None, false) => assert_eq!(verdict, "UNSATISFIABLE"),
                (None, true) => assert_eq!(verdict, "BOUNDS INF <= obj <= INF"),
                (Some(_), false) => assert_eq!(verdict, "SATISFIABLE"),
                (Some(found), true) => {
                    assert!(verdict.ends_with(&format!("obj <= {}", found.cost())))
                }
            }
            let steps = fs::read_to_string(folder.path().join("proof")).unwrap().lines().count();
            *refuted.entry(solver.stats().strategy()).or_default() +=
                u32::from(first.is_none() && steps > 6);
        }
    }
    for method in [Strategy::DepthFirst, Learning, Restarts, Counting, Coloring] {
        assert!(refuted[&method] >= 15, "{refuted:?}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn the_checker_accepts_each_method_s_optima() {
    use Strategy::{Auto, BranchAndCut, Learning};
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut ChaCha8Rng::seed_from_u64(2));
    let (mut optima, mut steps) = (0, HashMap::<_, u32>::new());
    for instance in instances(2).filter(|it| it.rows.iter().any(|row| row.cost != 0)).take(240) {
        for solver in solvers(&instance, rng, &[Auto, Learning, BranchAndCut]) {
            let mut solver = solver.threads(2).max_nodes(20_000).proof(folder.path().join("proof"));
            let Ok(best) = solver.best(rng.random_range(1..3)).unwrap().proven() else { continue };
            write_formula(&solver, folder.path());
            let cost = best.first().map_or("INF".into(), |best| best.cost().to_string());
            let expected = format!("BOUNDS {cost} <= obj <= {cost}");
            assert_eq!(verdict(folder.path()), Ok(expected), "{:?} {instance:?}", solver.stats());
            optima += best.len().min(1);
            let proof = fs::read_to_string(folder.path().join("proof")).unwrap();
            for step in ["pbc", "~z1", "del id"] {
                *steps.entry(step).or_default() += u32::from(proof.contains(step));
            }
        }
    }
    assert!(optima > 300 && steps.values().all(|&proofs| proofs > 10), "{optima} {steps:?}");
}

#[test]
#[ignore = "needs veripb"]
fn the_checker_rejects_a_proof_once_the_problem_has_a_solution() {
    let folder = tempfile::tempdir().unwrap();
    // Seven pigeons have six holes, until the last one's last option takes another.
    let pigeons = |last_hole| {
        let option = |at: usize| Row {
            weights: vec![(at / 6, 1)],
            colors: vec![(if at == 41 { last_hole } else { at % 6 }, None)],
            cost: 0,
        };
        Solver::new(
            &Instance {
                bounds: vec![(1, 1); 7],
                secondary: 7,
                rows: (0..42).map(option).collect(),
            }
            .problem(),
        )
    };
    assert!(pigeons(6).first().unwrap().is_some());
    for strategy in [Strategy::DepthFirst, Strategy::Learning, Strategy::Counting] {
        let mut solver = pigeons(5).strategy(strategy).proof(folder.path().join("proof"));
        assert!(solver.first().unwrap().is_none());
        write_formula(&solver, folder.path());
        assert_eq!(verdict(folder.path()).unwrap(), "UNSATISFIABLE");
        write_formula(&pigeons(6), folder.path());
        let complaint = verdict(folder.path()).unwrap_err();
        assert!(complaint.contains("reverse unit propagation"), "{complaint}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn the_command_s_proofs_suit_its_formula_despite_skipped_options() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("p.dlx"),
        "a b c | x\nx\na b x:1 |2\nb c x:2 |3\na |4\nc x:2 |1\nb |9\n",
    )
    .unwrap();
    let run = |arguments: &str| {
        cargo_bin_cmd!("excover").args(arguments.split(' ')).current_dir(&folder).assert()
    };
    for (query, givens, code, cost) in
        [("best", "", 0, "7"), ("best", " --forbid 2", 0, "14"), ("solve", " --assume 1", 1, "INF")]
    {
        run(&format!("{query} p.dlx --proof proof{givens}")).code(code);
        run(&format!("convert p.dlx --to opb -o formula{givens}")).success();
        assert_eq!(verdict(folder.path()).unwrap(), format!("BOUNDS {cost} <= obj <= {cost}"));
    }
}

#[test]
fn a_proof_is_complete_or_absent() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let mut solver = Solver::new(&queens(9)).proof(&path);
    solver.forbid((0..81).filter(|cell| cell % 2 == 1).map(OptionId::new));
    assert!(matches!(
        solver.clone().max_nodes(0).cancel_with(cancelled()).first(),
        Err(Error::Stopped(_))
    ));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    solver.first().unwrap();
    assert!(fs::read_to_string(&path).unwrap().ends_with("end pseudo-Boolean proof;\n"));
    let nowhere = solver.proof(folder.path().join("no/proof")).first().unwrap_err();
    assert!(matches!(nowhere, Error::Proof { .. }) && nowhere.to_string().contains("no/proof"));
}

fn cancelled() -> excover::CancelToken {
    let token = excover::CancelToken::new();
    token.cancel();
    token
}

#[test]
fn what_cannot_be_proven_is_refused() {
    #[derive(Clone)]
    struct Anything;
    impl excover::Pruner for Anything {
        fn take(&mut self, _: OptionId) -> bool {
            true
        }
        fn undo(&mut self, _: OptionId) {}
    }
    let proof = Proof::in_memory();
    let solver = || Solver::new(&queens(5)).proof(proof.clone());
    let refusals = [
        solver().count().map(drop),
        solver().uniqueness().map(drop),
        solver().random_solution().map(drop),
        solver().conflicting_assumptions().map(drop),
        solver().pruner(Anything).first().map(drop),
        solver().symmetry(Symmetry::On).first().map(drop),
        solver().strategy(Strategy::Symmetry).first().map(drop),
        solver().strategy(Strategy::Elimination).best(1).map(drop),
        solver().gap(0.1).best(1).map(drop),
    ];
    for refusal in refusals {
        assert!(
            matches!(&refusal, Err(Error::Settings { cause, .. }) if cause.contains("a proof")),
            "{refusal:?}"
        );
    }
    assert_eq!(proof.take(), None);
}
