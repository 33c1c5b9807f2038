//! A diagram holds every solution once, and answers like the search.

use crate::families::*;
use crate::planted::{Cover, cases, cost, cover, sorted};
use excover::diagram::{Diagram, DiagramError};
use excover::{Builder, Engine, Error, OptionId, Solver};
use std::collections::{BTreeMap, BTreeSet};

/// Reads Knuth's form, and checks that no path meets a variable twice, or out of order.
fn read_back(diagram: &Diagram<()>, ordered: bool) -> Vec<Cover> {
    let mut text = Vec::new();
    diagram.write_knuth(&mut text, |option| option.index() + 1).unwrap();
    let mut nodes = vec![(vec![], BTreeSet::new()), (vec![vec![]], BTreeSet::new())];
    for line in String::from_utf8(text).unwrap().lines() {
        let fields: Vec<_> = line.split([':', '~', '?', ')']).collect();
        let [id, without, with] =
            [0, 3, 4].map(|at| usize::from_str_radix(fields[at], 16).unwrap());
        let variable: usize = fields[2].parse().unwrap();
        if variable == 0 {
            assert_eq!((id, without), (nodes.len(), 0));
            return sorted(nodes.swap_remove(with).0);
        }
        let mut below = &nodes[without].1 | &nodes[with].1;
        assert!(id == nodes.len() && below.insert(variable));
        assert!(!ordered || below.first() == Some(&variable));
        let added =
            nodes[with].0.iter().map(|set: &Cover| sorted([&set[..], &[variable - 1]].concat()));
        nodes.push((added.chain(nodes[without].0.clone()).collect(), below));
    }
    panic!("no line names the root")
}

#[test]
fn planted_problems_agree_with_the_backtracker() {
    let mut solvable = 0;
    for (seed, case, covers) in cases(300, 40).filter(|(_, _, covers)| covers.len() < 2000) {
        let mut solver =
            Solver::new(&case.problem()).engine(Engine::CONCRETE[seed as usize / 3 % 3]);
        let diagram = solver.diagram().unwrap();
        assert_eq!(read_back(&diagram, false), covers, "{seed}");
        assert_eq!(read_back(&solver.ordered_diagram().unwrap(), true), covers, "{seed}");
        assert_eq!(sorted(diagram.solutions().map(|solution| cover(&solution))), covers, "{seed}");
        assert_eq!(diagram.count(), covers.len() as u64, "{seed}");
        let with = |option| covers.iter().filter(|cover| cover.contains(&option)).count() as u64;
        assert_eq!(
            diagram.option_counts(),
            Vec::from_iter((0..case.rows.len()).map(with)),
            "{seed}"
        );
        let least = covers.iter().map(|cover| cover.iter().map(|&o| cost(o)).sum::<i64>()).min();
        assert_eq!(diagram.cheapest().map(|solution| solution.cost() as i64), least, "{seed}");
        assert!(diagram.samples(seed).take(3).all(|solution| covers.contains(&cover(&solution))));
        let Some(&[first, .., last]) = covers.last().map(Vec::as_slice) else { continue };
        let (assumed, forbidden) = ([first, last].map(OptionId::new), [OptionId::new(1)]);
        let fits =
            |cover: &Cover| cover.contains(&first) && cover.contains(&last) && !cover.contains(&1);
        let fitting: Vec<_> = covers.into_iter().filter(fits).collect();
        assert_eq!(
            read_back(&diagram.given(assumed, forbidden).unwrap(), false),
            fitting,
            "{seed}"
        );
        let searched = solver.assume(assumed).forbid(forbidden).diagram().unwrap();
        assert_eq!(read_back(&searched, false), fitting, "{seed}");
        solvable += 1;
    }
    assert!(solvable > 60, "{solvable}");
}

#[test]
fn samples_are_uniform() {
    let mut drawn = BTreeMap::<_, u32>::new();
    for solution in Solver::new(&dominoes(4)).diagram().unwrap().samples(1).take(36_000) {
        *drawn.entry(cover(&solution)).or_default() += 1;
    }
    assert!(drawn.len() == 36 && drawn.values().all(|n| (850..1150).contains(n)), "{drawn:?}");
}

#[test]
fn repeats_and_components_keep_a_diagram_small() {
    let diagram = Solver::new(&dominoes(10)).ordered_diagram().unwrap();
    assert!(diagram.count() == 258584046368 && diagram.node_count() < 20_000, "{diagram:?}");
    let mut builder = Builder::new();
    builder.primary(0..5000);
    (0..10_000).for_each(|option| _ = builder.option((), [option / 2]));
    let diagram = Solver::new(&builder.build().unwrap()).ordered_diagram().unwrap();
    assert_eq!((diagram.node_count(), diagram.count().to_string().len()), (10_000, 1506));
}

#[test]
fn limits_and_mistakes_are_errors() {
    let solver = Solver::new(&queens(11));
    let too_large = solver.clone().memory(100_000).diagram();
    assert!(matches!(too_large, Err(Error::Diagram(DiagramError::TooLarge))));
    assert!(matches!(solver.max_nodes(1000).diagram(), Err(Error::Stopped(_))));
    let diagram = Solver::new(&queens(4)).diagram().unwrap();
    let unknown = diagram.given([], [OptionId::new(16)]);
    assert!(matches!(unknown, Err(DiagramError::UnknownOption { .. })));
    assert!(diagram.write_graphillion(Vec::new(), OptionId::index).is_err());
}
