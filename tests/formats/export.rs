//! CNF and LP files have exactly the problem's solutions. Both are read back as linear constraints.

use crate::support::{read, sample, solutions};
use excover::OptionId;
use excover::format::Target;
use std::collections::HashMap;

/// `min <= sum of coefficient * variable <= max`
#[derive(Clone)]
struct Constraint {
    terms: Vec<(i64, usize)>,
    min: i64,
    max: i64,
}

#[derive(Default)]
struct System {
    variables: usize,
    constraints: Vec<Constraint>,
    objective: Vec<(i64, usize)>,
}

impl System {
    /// Every model, cut down to the true ones among its first `options` variables.
    fn models(&self, options: usize) -> Vec<Vec<OptionId>> {
        let mut settled_by = vec![Vec::new(); self.variables + 1];
        for constraint in &self.constraints {
            settled_by[constraint.terms.iter().map(|it| it.1 + 1).max().unwrap_or(0)]
                .push(constraint);
        }
        let (mut open, mut models) = (vec![Vec::new()], Vec::new());
        while let Some(values) = open.pop() {
            let values: Vec<i64> = values;
            let holds = |it: &&Constraint| {
                (it.min..=it.max).contains(&it.terms.iter().map(|&(a, x)| a * values[x]).sum())
            };
            if !settled_by[values.len()].iter().all(holds) {
                continue;
            } else if values.len() == self.variables {
                models.push((0..options).filter(|&x| values[x] == 1).map(OptionId::new).collect());
            } else {
                open.extend([0, 1].map(|value| [&values[..], &[value]].concat()));
            }
        }
        models.sort();
        models
    }
}

fn cnf(bytes: &[u8]) -> System {
    let mut lines = str::from_utf8(bytes).unwrap().lines().filter(|line| !line.starts_with('c'));
    let numbers =
        |line: &str| -> Vec<i64> { line.split(' ').map(|it| it.parse().unwrap()).collect() };
    let sizes = numbers(lines.next().unwrap().strip_prefix("p cnf ").unwrap());
    let clause = |mut literals: Vec<i64>| {
        assert_eq!(literals.pop(), Some(0));
        let terms =
            literals.iter().map(|it| (it.signum(), it.unsigned_abs() as usize - 1)).collect();
        Constraint {
            terms,
            min: 1 - literals.iter().filter(|it| **it < 0).count() as i64,
            max: i64::MAX,
        }
    };
    let constraints: Vec<_> = lines.map(numbers).map(clause).collect();
    assert_eq!(constraints.len() as i64, sizes[1]);
    System { variables: sizes[0] as usize, constraints, objective: Vec::new() }
}

fn lp(bytes: &[u8]) -> System {
    let lines = str::from_utf8(bytes).unwrap().lines().filter(|line| !line.starts_with('\\'));
    let words: Vec<_> = lines.flat_map(str::split_whitespace).collect();
    let binary = words.iter().position(|it| *it == "Binary").unwrap();
    let index: HashMap<_, _> = words[binary + 1..words.len() - 1].iter().zip(0..).collect();
    let mut system = System { variables: index.len(), ..System::default() };
    let (mut terms, mut factor, mut words) = (Vec::new(), 1, words[..binary].iter());
    while let Some(word) = words.next() {
        match *word {
            "Minimize" | "To" | "+" => {}
            name if name.ends_with(':') => {}
            "Subject" => system.objective = std::mem::take(&mut terms),
            "-" => factor = -1,
            "=" | "<=" | ">=" => {
                let bound = words.next().unwrap().parse().unwrap();
                let min = if *word == "<=" { i64::MIN } else { bound };
                let max = if *word == ">=" { i64::MAX } else { bound };
                system.constraints.push(Constraint { terms: std::mem::take(&mut terms), min, max });
            }
            _ if index.contains_key(word) => {
                terms.push((std::mem::replace(&mut factor, 1), index[word]))
            }
            number => factor *= number.parse::<i64>().unwrap(),
        }
    }
    system
}

#[test]
fn models_match_solutions_one_to_one() {
    let mut solvable = 0;
    for seed in 0..600 {
        let problem = sample(seed);
        let (options, expected) = (problem.options().len(), Vec::from_iter(solutions(&problem)));
        solvable += usize::from(!expected.is_empty());
        let (mut clauses, mut program) = (Vec::new(), Vec::new());
        excover::format::write_cnf(&problem, &mut clauses).unwrap();
        excover::format::write_lp(&problem, &mut program).unwrap();
        assert_eq!(cnf(&clauses).models(options), expected, "seed {seed}");
        assert_eq!(lp(&program).models(options), expected, "seed {seed}");
        let costs: Vec<_> = problem.options().map(|it| (it.cost(), it.id().index())).collect();
        assert_eq!(lp(&program).objective, costs);
    }
    assert!(solvable > 150, "{solvable}");
}

#[test]
fn the_clauses_for_bounds_count_rightly() {
    let cases = [(13, 1, 1), (10, 0, 1), (11, 2, 3), (10, 5, 5), (9, 7, 12), (7, 0, 6), (3, 4, 4)];
    for (options, min, max) in cases {
        let mut clauses = Vec::new();
        read(&format!("{min}:{max}|a{}", "\na".repeat(options)))
            .write(Target::Cnf, &mut clauses)
            .unwrap();
        let models = cnf(&clauses).models(options);
        let subsets = (0..1u32 << options).filter(|it| (min..=max).contains(&it.count_ones()));
        assert_eq!(models.len(), subsets.count());
        assert!(models.iter().all(|it| (min..=max).contains(&(it.len() as u32))));
    }
}

#[test]
fn the_clauses_for_weights_add_rightly() {
    let weights = [3u64, 5, 7, 7, 12, 1 << 40, (1 << 40) + 9];
    let options: String = weights.iter().map(|weight| format!("\na*{weight}")).collect();
    for (min, max) in
        [(0, 6), (12, 12), (15, 26), (20, 1 << 40), ((1 << 40) + 12, 1 << 42), (1 << 42, 1 << 42)]
    {
        let mut clauses = Vec::new();
        read(&format!("{min}:{max}|a{options}")).write(Target::Cnf, &mut clauses).unwrap();
        let sums = (0..1 << weights.len()).map(|set| {
            (0..weights.len()).filter(|at| set >> at & 1 == 1).map(|at| weights[at]).sum::<u64>()
        });
        let models = cnf(&clauses).models(weights.len());
        assert_eq!(models.len(), sums.filter(|sum| (min..=max).contains(sum)).count());
        assert!(
            models
                .iter()
                .all(|it| (min..=max).contains(&it.iter().map(|id| weights[id.index()]).sum()))
        );
    }
}

#[test]
fn variables_keep_the_positions_of_a_file_with_skipped_options() {
    let document = read("a | x\nx\na\nx\na x |5");
    let (mut clauses, mut program) = (Vec::new(), Vec::new());
    document.write(Target::Cnf, &mut clauses).unwrap();
    document.write(Target::Lp, &mut program).unwrap();
    for system in [cnf(&clauses), lp(&program)] {
        assert_eq!(system.models(4), [[OptionId::new(1)], [OptionId::new(3)]]);
    }
}
