//! Random solutions, hints, and pruners that give reasons.

use crate::oracle::{Case, cover, ids, visited};
use excover::analysis::Removal;
use excover::rules::Rules;
use excover::{Builder, ExactCover, OptionId, Pruner, Solver, Strategy};
use std::collections::{BTreeSet, HashSet};

#[test]
fn each_seed_gives_another_solution_that_keeps_the_givens_and_the_rules() {
    let mut rules = Rules::new();
    let cells: Vec<_> = (0..49).map(|cell| rules.variable(cell, 0..7)).collect();
    for line in 0..7 {
        rules.all_different((0..7).map(|at| cells[7 * line + at]));
        rules.all_different((0..7).map(|at| cells[7 * at + line]));
    }
    rules.connected((0..7).map(|at| (at, cells[at].is_in(0..3))), (1..7).map(|at| (at - 1, at)));
    let (problem, given) = (rules.problem().unwrap(), rules.option(cells[8], &3).unwrap());
    let square = |seed| {
        let mut solver = Solver::new(&problem).seed(seed);
        let solution = solver.assume([given]).random_solution().unwrap().unwrap();
        for solution in [&solution, &solver.first().unwrap().unwrap()] {
            problem.verify(solution.options()).unwrap();
            assert!(solution.options().contains(&given));
        }
        cover(&solution)
    };
    assert_eq!((0..20).chain(0..3).map(square).collect::<BTreeSet<_>>().len(), 20);
}

#[test]
fn hints_lead_to_all_that_is_forced() {
    let mut kinds = HashSet::new();
    for seed in 0..200 {
        let case = Case::random(seed, 13, [1, 6][seed as usize % 2], 0.0);
        let (problem, mut covers) = (case.problem(), case.covers());
        covers.retain(|it| !it.contains(&2));
        let (mut solver, mut known) = (Solver::new(&problem), Vec::new());
        solver.forbid(ids(&[2]));
        while let Some(hint) = solver.assume(ids(&known)).hint().unwrap() {
            let has_item = |option| problem.options_of(hint.item()).any(|it| it.id() == option);
            assert!(has_item(hint.option()) && !known.contains(&hint.option().index()));
            for &(rival, removal) in hint.rivals() {
                assert!(has_item(rival) && !covers.iter().any(|it| it.contains(&rival.index())));
                if let Removal::Clashes { item, with: Some(with) } = removal {
                    assert!(known.contains(&with.index()));
                    assert_eq!(
                        problem
                            .options_of(item)
                            .filter(|it| [with, rival].contains(&it.id()))
                            .count(),
                        2
                    );
                }
                kinds.insert(std::mem::discriminant(&removal));
            }
            known.push(hint.option().index());
        }
        known.sort();
        let is_forced =
            |option: &usize| !covers.is_empty() && covers.iter().all(|it| it.contains(option));
        assert_eq!(known, (0..13).filter(is_forced).collect::<Vec<_>>(), "{case:?}");
    }
    assert!(kinds.len() >= 4, "{kinds:?}");
}

/// Of the last two dice, one takes an option with an even id, and the other one with an odd id.
#[derive(Clone)]
struct Parity {
    first_die: usize,
    faces: Vec<OptionId>,
    is_satisfiable: bool,
    gives_reasons: bool,
}

impl Pruner for Parity {
    fn take(&mut self, option: OptionId) -> bool {
        self.faces.extend((option.index() / 3 >= self.first_die).then_some(option));
        true
    }

    fn undo(&mut self, option: OptionId) {
        self.faces.retain(|&face| face != option);
    }

    fn accepts(&mut self) -> bool {
        self.is_satisfiable && (self.faces[0].index() + self.faces[1].index()) % 2 == 1
    }

    fn reason(&mut self) -> Option<Vec<OptionId>> {
        self.gives_reasons.then(|| self.faces.clone())
    }
}

#[test]
fn learning_uses_the_reasons_of_a_pruner_and_does_without() {
    let solver = |dice: usize, is_satisfiable, gives_reasons| {
        let mut builder = Builder::new();
        builder.primary(0..dice);
        (0..3 * dice).for_each(|face| _ = builder.option((), [face / 3]));
        builder.pruner(Parity {
            first_die: dice - 2,
            faces: Vec::new(),
            is_satisfiable,
            gives_reasons,
        });
        Solver::new(&builder.build().unwrap())
    };
    for gives_reasons in [false, true] {
        let mut plain = solver(4, true, gives_reasons);
        assert_eq!(visited(&mut plain.clone().strategy(Strategy::Learning)), visited(&mut plain));
        assert_eq!(plain.count().unwrap(), 45);
    }
    // A depth-first search would roll all forty dice in every way.
    let mut hopeless = solver(40, false, true).max_nodes(10_000_000);
    assert!(hopeless.first().unwrap().is_none());
    assert_eq!(hopeless.stats().strategy(), Strategy::Learning);
}

#[test]
fn the_command_prints_another_solution_for_each_seed() {
    let dice: String = (0..60).map(|face| format!("d{} |{}\n", face / 6, face % 6)).collect();
    let solve = |seed: &str| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_excover"));
        command.args(["solve", "--random", "--threads", "1", "--seed", seed]);
        command
            .write_stdin(format!("d0 d1 d2 d3 d4 d5 d6 d7 d8 d9\n{dice}"))
            .assert()
            .success()
            .get_output()
            .stdout
            .clone()
    };
    assert_eq!(["1", "2", "3", "1"].map(solve).into_iter().collect::<HashSet<_>>().len(), 3);
}
