//! Each device of the learner, on a problem where it must run.

use super::Exchange;
use super::encoding::{Subsets, Wanted};
use super::learner::{Learner, Outcome};
use crate::model::Literal;
use crate::runtime::method::Turn;
use crate::runtime::plan::Question;
use crate::runtime::setup::Setup;
use crate::{Builder, Problem, Solver, Strategy, Symmetry};
use std::collections::BTreeSet;

fn problem(primary: usize, options: impl Iterator<Item = Vec<usize>>) -> Problem<usize, ()> {
    let (mut builder, options) = (Builder::new(), Vec::from_iter(options));
    builder.primary(0..primary);
    builder.secondary(
        options.iter().flatten().copied().filter(|&it| it >= primary).collect::<BTreeSet<_>>(),
    );
    options.into_iter().for_each(|items| _ = builder.option((), items));
    builder.build().unwrap()
}

fn queens(n: usize) -> Problem<usize, ()> {
    problem(
        2 * n,
        (0..n * n)
            .map(|at| (at / n, at % n))
            .map(|(r, f)| vec![r, n + f, 2 * n + r + f, 5 * n + r - f]),
    )
}

fn pigeons(holes: usize) -> Problem<usize, ()> {
    problem(holes + 1, (0..(holes + 1) * holes).map(|at| vec![at / holes, 100 + at % holes]))
}

fn setup(mut solver: Solver<()>) -> Setup {
    solver.search.run(Question::Few, |query| query.setup()).unwrap()
}

fn learner(problem: &Problem<usize, ()>, wanted: Wanted) -> Learner {
    Learner::new(&setup(Solver::new(problem)), Subsets::of(problem.matrix()), wanted, None)
}

fn finish(learner: &mut Learner) -> Outcome {
    learner.run(&mut Turn::new(u64::MAX))
}

#[test]
fn each_solution_comes_once_however_much_is_forgotten() {
    for memory in [256, 1 << 20] {
        let setup = setup(Solver::new(&queens(9)).memory(memory));
        let (mut learner, mut found) =
            (Learner::new(&setup, Subsets::default(), Wanted::All, None), BTreeSet::new());
        while finish(&mut learner) == Outcome::Solved {
            assert!(
                setup.matrix.is_solution(&learner.solution()) && found.insert(learner.solution())
            );
            learner.leave_solution();
        }
        assert_eq!(found.len(), 352);
        assert!(learner.pace.reductions > if memory == 256 { 50 } else { 1 });
    }
}

#[test]
fn vivification_shortens_nogoods_and_keeps_the_solutions() {
    let (mut learner, mut found, mut shortened) = (learner(&queens(9), Wanted::All), 0, 0);
    while finish(&mut learner) == Outcome::Solved {
        found += 1;
        learner.leave_solution();
        learner.backjump(0);
        if learner.constraints.propagate() {
            shortened += learner.vivify(1 << 40);
        } else {
            break;
        }
    }
    assert!(found == 352 && shortened > 20, "{found} {shortened}");
}

#[test]
fn shared_nogoods_spare_a_second_learner_conflicts() {
    let exchange = Exchange::default();
    let [first, second] = [0, 1].map(|member| {
        let mut learner = learner(&pigeons(5), Wanted::One);
        learner.exchange = Some(exchange.for_member(member));
        assert_eq!(finish(&mut learner), Outcome::Refuted);
        learner.pace.conflicts
    });
    assert!(2 * second < first, "{first} {second}");
}

#[test]
fn a_core_holds_only_the_assumptions_that_clash() {
    let mut learner = learner(&queens(8), Wanted::All);
    let [corner, harmless, diagonal] = [0, 12, 63].map(Literal::positive);
    learner.assume([corner, harmless, diagonal]);
    assert_eq!(finish(&mut learner), Outcome::Refuted);
    assert_eq!(BTreeSet::from_iter(learner.core.clone()), [corner, diagonal].into());
    learner.assume([corner, harmless]);
    assert_eq!(finish(&mut learner), Outcome::Solved);
}

#[test]
fn breaking_symmetry_spares_most_conflicts() {
    let [plain, broken] = [Symmetry::Off, Symmetry::Auto].map(|symmetry| {
        let mut solver = Solver::new(&pigeons(8)).strategy(Strategy::Learning).symmetry(symmetry);
        assert!(solver.first().unwrap().is_none());
        solver.stats().dead_ends()
    });
    assert!(5 * broken < plain, "{plain} {broken}");
}

#[test]
fn subsets_refute_overlapping_jobs_without_a_conflict() {
    // Wherever a job of 6 steps starts within 10, it has the machine at step 5.
    let jobs = problem(
        2,
        (0..10).map(|at| [at / 5].into_iter().chain(10 + at % 5..16 + at % 5).collect()),
    );
    let mut learner = learner(&jobs, Wanted::All);
    assert!(learner.variables > 11);
    assert_eq!((finish(&mut learner), learner.pace.conflicts), (Outcome::Refuted, 0));
}

#[test]
fn a_table_of_colours_needs_no_variables_for_its_options() {
    let mut builder = Builder::new();
    builder.primary(0..3);
    builder.secondary(10..14);
    for (pair, color) in (0..6).map(|at| (at / 2, at % 2)) {
        builder.option((), [pair]).color(10 + pair, color).color(11 + pair, 1 - color);
    }
    let problem = builder.build().unwrap();
    let mut learner = learner(&problem, Wanted::One);
    assert!((0..6).all(|option| learner.tables.is_eliminated(option)));
    assert_eq!(finish(&mut learner), Outcome::Solved);
    problem.verify(&learner.solution()).unwrap();
}
