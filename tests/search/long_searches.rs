//! What only a long search reaches: looking ahead, shorter bitsets, trials of other heuristics, and
//! visits that use the endgame. The oracle is the `exact-covers` crate.

use crate::backtracker::{Model, Row, behind_a_trap, solved_models};
use crate::oracle::{Cover, instruction_sets, visited};
use exact_covers::{DlSolver, Solver as _};
use excover::heuristic::Adaptive;
use excover::{Engine, Memo, Solver};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::ControlFlow;

fn oracle_count(model: &Model) -> u64 {
    let first = model.bounds.len();
    let [primary, secondary] = [0..first, first..first + model.secondary].map(Vec::from_iter);
    let mut solver: DlSolver<usize, u8> = DlSolver::new(&primary, &secondary);
    for row in &model.rows {
        let colored = row.secondary.iter().map(|&(item, color)| (first + item, color));
        solver.add_option(&row.primary, Vec::from_iter(colored));
    }
    let mut count = 0;
    solver.solve(|_| {
        count += 1;
        ControlFlow::Continue(())
    });
    count
}

/// Counts and visits on `bits` with each instruction set. Returns the nodes of a count.
fn agrees_with_the_oracle(model: &Model) -> u64 {
    let (problem, expected) = (model.problem(), oracle_count(model));
    assert!(expected > 0);
    let mut nodes = 0;
    for &set in instruction_sets() {
        let solver = Solver::new(&problem).engine(Engine::Bits).instruction_set(set);
        let mut solver = solver.memo(Memo::Off);
        assert_eq!(solver.count().unwrap(), expected, "{set}");
        nodes = solver.stats().nodes();
        let covers = visited(&mut solver);
        assert!(covers.len() as u64 == expected && covers.is_sorted_by(|a, b| a < b), "{set}");
        let is_solution = |cover: &Cover| problem.verify(&crate::oracle::ids(cover)).is_ok();
        assert!(covers.iter().all(is_solution), "{set}");
    }
    let mut solver = Solver::new(&problem).threads(3);
    assert_eq!(solver.count().unwrap(), expected);
    nodes
}

/// Every placement of the Y pentomino on a board.
fn y_tilings(rows: i32, columns: i32) -> Model {
    let mut model = Model { bounds: vec![(1, 1); (rows * columns) as usize], ..Model::default() };
    for (turn, at) in (0..8).flat_map(|turn| (0..rows * columns).map(move |at| (turn, at))) {
        let cell = |(a, b): (i32, i32)| {
            let (a, b) = (if turn & 1 == 0 { a } else { -a }, if turn & 2 == 0 { b } else { -b });
            let (a, b) = if turn & 4 == 0 { (a, b) } else { (b, a) };
            let (row, column) = (at / columns + a, at % columns + b);
            let is_inside = (0..rows).contains(&row) && (0..columns).contains(&column);
            is_inside.then_some((row * columns + column) as usize)
        };
        let cells = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1)].map(cell);
        let primary: Option<Vec<_>> = cells.into_iter().collect();
        model.rows.extend(primary.map(|primary| Row { primary, ..Row::default() }));
    }
    model
}

/// Squares whose rows and columns are random words: thousands of options, of which few stay live.
fn word_squares(seed: u64, words: usize) -> Model {
    let (rng, side) = (&mut ChaCha8Rng::seed_from_u64(seed), 4);
    let mut model = Model { bounds: vec![(1, 1); 2 * side], secondary: side * side, rows: vec![] };
    for line in (0..2 * side).flat_map(|line| vec![line; words]) {
        let cell = |n| if line < side { line * side + n } else { n * side + line - side };
        let secondary = (0..side).map(|n| (cell(n), Some(rng.random_range(0..9)))).collect();
        model.rows.push(Row { primary: vec![line], secondary });
    }
    model
}

#[test]
fn looking_ahead_spares_nodes_and_no_solution() {
    let model = y_tilings(10, 14);
    let nodes = agrees_with_the_oracle(&model);
    let mut plain = Solver::new(&model.problem()).heuristic(Adaptive::default()).memo(Memo::Off);
    plain.count().unwrap();
    assert!(2 * nodes < plain.stats().nodes(), "{nodes} {}", plain.stats().nodes());
}

#[test]
fn wide_problems_keep_their_solutions_in_shorter_bitsets() {
    // With 240 words or fewer, no subtree is long enough to move.
    agrees_with_the_oracle(&word_squares(1, 280));
}

#[test]
fn the_endgame_lists_each_solution_once() {
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    for (items, options, secondary) in [(24, 150, 0), (27, 190, 6), (36, 170, 10)] {
        let all = Vec::from_iter(0..items);
        let row = |_| {
            let color = |&item| (item, Some(rng.random_range(0..3)).filter(|&color| color < 2));
            let mut secondary: Vec<_> = all[..secondary].iter().map(color).collect();
            secondary.retain(|_| rng.random_bool(0.03));
            Row { primary: all.sample(rng, 3).copied().collect(), secondary }
        };
        let rows = (0..options).map(row).collect();
        let nodes = agrees_with_the_oracle(&Model { bounds: vec![(1, 1); items], secondary, rows });
        assert!(nodes > 40_000, "{nodes}");
    }
}

#[test]
fn a_count_changes_to_a_heuristic_that_gets_out_of_a_trap() {
    let solvable = solved_models(6, 8..=14).filter(|(_, covers)| covers.len() > 1);
    for ((model, covers), threads) in solvable.take(6).zip([1, 2].into_iter().cycle()) {
        let problem = behind_a_trap(&model, &covers).0.problem();
        let solver = Solver::new(&problem).memo(Memo::Off).max_nodes(2_000_000_000);
        assert_eq!(solver.threads(threads).count().unwrap(), covers.len() as u64);
    }
}
