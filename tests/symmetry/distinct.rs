//! One solution of each class.

use crate::families::*;
use crate::groups::images;
use crate::planted::{Cover, Planted, Row, cases, classes, cover, sorted};
use excover::symmetry::{Group, Permutation};
use excover::tiling::{Piece, Puzzle, Rules, Shape, soma};
use excover::{Error, ExactCover, OptionId, Solver};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

/// Compares with the classes that the generators make of all solutions. Returns their number.
fn check(
    solver: &mut Solver<()>,
    group: &Group,
    options: usize,
    covers: &[Cover],
    seed: u64,
) -> usize {
    let classes = classes(covers, &images(group, options));
    let (expected, mut visited) = (BTreeSet::from_iter(classes.values()), Vec::new());
    let collect = |solution: &_| {
        visited.push(&classes[&cover(solution)]);
        ControlFlow::Continue(())
    };
    solver.visit_distinct_under(group, collect).unwrap();
    assert_eq!(sorted(visited), sorted(expected.iter().copied()), "{seed}");
    assert_eq!(solver.count_distinct_under(group).unwrap(), expected.len() as u64, "{seed}");
    expected.len()
}

#[test]
fn planted_problems_have_the_classes_that_brute_force_finds() {
    let mut several = 0;
    for (seed, case, mut covers) in cases(300, 40).filter(|(_, case, _)| case.rows.len() > 1) {
        let (problem, options) = (case.problem(), case.rows.len());
        let mut solver = Solver::new(&problem).threads(1 + usize::from(seed % 8 == 0));
        let planted = case.generators.iter().map(|image| {
            Permutation::of_options(&problem, |o| OptionId::new(image[o.index()])).unwrap()
        });
        let planted = Group::generated_by(&problem, planted).unwrap();
        several += usize::from(check(&mut solver, &planted, options, &covers, seed) > 2);
        if seed % 2 == 0 {
            let orbits = planted.orbits();
            let (assumed, forbidden) = (&orbits[0], orbits.last().unwrap());
            solver.assume(assumed.iter().copied()).forbid(forbidden.iter().copied());
            let has = |cover: &Cover, option: &OptionId| cover.contains(&option.index());
            covers.retain(|c| {
                assumed.iter().all(|o| has(c, o)) && !forbidden.iter().any(|o| has(c, o))
            });
        }
        let whole = solver.group().unwrap();
        if *whole.order() < 3000 {
            check(&mut solver, &whole, options, &covers, seed);
        }
    }
    assert!(several > 60, "{several}");
}

/// Twelve copies of one more option make any group too large to list.
#[test]
fn so_do_those_with_a_large_group() {
    let mut several = 0;
    for (seed, mut case, _) in cases(150, 30) {
        case.rows.extend(vec![Row::from([(case.bounds.len(), 0)]); 12]);
        case.bounds.push(Some((1, 1)));
        let Some(covers) = Planted::covers(&case) else { continue };
        let mut solver = Solver::new(&case.problem()).memory([0, 1 << 20][seed as usize % 2]);
        let group = solver.group().unwrap();
        several += usize::from(check(&mut solver, &group, case.rows.len(), &covers, seed) > 2);
    }
    assert!(several > 12, "{several}");
}

#[test]
fn known_numbers_of_classes() {
    for (problem, classes) in [
        (queens(12), 1787),
        (regular_graphs(8, 3), 6),
        (regular_graphs(10, 3), 21),
        (latin_squares(6), 12),
        (steiner_triples(13), 2),
    ] {
        let (mut solver, mut visited) = (Solver::new(&problem), 0);
        assert_eq!(solver.count_distinct().unwrap(), classes);
        let verify = |solution: &excover::Solution<()>| {
            problem.verify(solution.options()).unwrap();
            visited += 1;
            ControlFlow::Continue(())
        };
        solver.visit_distinct(verify).unwrap();
        assert_eq!(visited, classes);
    }
    let cube = Puzzle::new(&Shape::cuboid(3, 3, 3).unwrap(), &soma(), Rules::default()).unwrap();
    assert_eq!(Solver::new(&cube.problem().unwrap()).count_distinct().unwrap(), 240);
    assert_eq!(Solver::new(&dominoes(8)).count_distinct().unwrap(), 1629189);
}

#[test]
fn a_supplied_group_may_be_too_large_to_list() {
    let problem = latin_squares(6);
    // Each axis is rows, columns or symbols, and says where the items name it.
    let axes = [[('p', 0), ('r', 0)], [('p', 1), ('c', 0)], [('r', 1), ('c', 1)]];
    let moves: [fn(usize) -> usize; 2] = [|n| (n + 1) % 6, |n| if n < 2 { 1 - n } else { n }];
    let generators =
        axes.iter().flat_map(|axis| moves.map(|step| (axis, step))).map(|(axis, step)| {
            let image = |kind, place, n| if axis.contains(&(kind, place)) { step(n) } else { n };
            Permutation::of_items(&problem, |&(k, a, b)| (k, image(k, 0, a), image(k, 1, b)))
                .unwrap()
        });
    let isotopies = Group::generated_by(&problem, generators).unwrap();
    assert_eq!(*isotopies.order(), 720 * 720 * 720);
    assert_eq!(Solver::new(&problem).count_distinct_under(&isotopies).unwrap(), 22);
}

#[test]
fn limits_leave_a_lower_bound() {
    for (problem, nodes, classes) in [(queens(12), 20_000, 1787), (latin_squares(7), 3000, 147)] {
        let Err(Error::Stopped(stopped)) = Solver::new(&problem).max_nodes(nodes).count_distinct()
        else {
            panic!("it was not stopped")
        };
        assert!(*stopped.partial_count() > 0 && *stopped.partial_count() < classes, "{stopped}");
    }
}

#[test]
fn cycles_that_share_an_item_cost_little_beside_the_plain_count() {
    let dominoes = [Piece::new("D", "##".parse().unwrap()).with_copies(20)];
    let board = Shape::rectangle(7, 7).unwrap();
    let puzzle = Puzzle::new(&board, &dominoes, Rules::default().gaps(true)).unwrap();
    let mut solver = Solver::new(&puzzle.problem().unwrap());
    solver.count().unwrap();
    let plain = solver.stats().nodes();
    assert_eq!(solver.count_distinct().unwrap(), 11_523_276_048);
    assert!(solver.stats().nodes() < 3 * plain, "{} against {plain}", solver.stats());
}
