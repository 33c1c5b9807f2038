//! Each kind of rule, alone and in combination, against trying every assignment.

use crate::oracle::rng;
use excover::rules::{self, Choice, Clue, Condition, Item, Rule, Rules, Term, Variable};
use excover::{Builder, ExactCover, Solution, Solver, Strategy, analysis, limits};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

type Values = Vec<i64>;
type Test = Box<dyn Fn(&[i64]) -> bool>;

const KINDS: usize = 8;

/// Random rules, each beside a test of the same thing on the values.
struct Puzzle {
    rng: ChaCha8Rng,
    rules: Rules<usize, i64>,
    variables: Vec<Variable>,
    domains: Vec<Values>,
    tests: Vec<(Rule, Test)>,
}

impl Puzzle {
    fn new(seed: u64, kinds: impl IntoIterator<Item = usize>) -> Self {
        let (mut rng, mut rules) = (rng(seed), Rules::new());
        let (count, most) = [(5, 4), (4, 6), (10, 2)][rng.random_range(0..3)];
        let mut domain = |_| (-1..most - 1).filter(|&it| it == 0 || rng.random_bool(0.9)).collect();
        let domains: Vec<Values> = (0..count).map(&mut domain).collect();
        let variables = (0..count).map(|it| rules.variable(it, domains[it].clone())).collect();
        let mut puzzle = Self { rng, rules, variables, domains, tests: Vec::new() };
        kinds.into_iter().for_each(|kind| puzzle.add(kind));
        puzzle
    }

    /// Some variables, of which now and then one comes twice.
    fn scope(&mut self, most: usize) -> (Vec<usize>, Vec<Variable>) {
        let mut scope: Vec<_> = (0..self.domains.len()).collect();
        scope.shuffle(&mut self.rng);
        scope.truncate(self.rng.random_range(0..=4 * most).div_ceil(4));
        if self.rng.random_bool(0.1) {
            scope.extend(scope.first().copied());
        }
        (scope.clone(), scope.iter().map(|&it| self.variables[it]).collect())
    }

    fn condition(&mut self, variable: usize) -> (Condition<i64>, Test) {
        let listed: Values = (-1..6).filter(|_| self.rng.random_bool(0.5)).collect();
        let (condition, is_negated) =
            (self.variables[variable].is_in(listed.clone()), self.rng.random());
        let test = move |values: &[i64]| listed.contains(&values[variable]) != is_negated;
        (if is_negated { !condition } else { condition }, Box::new(test))
    }

    fn add(&mut self, kind: usize) {
        let (scope, variables) = self.scope([3, 5, 4, 3, 3, 8, 10, 3][kind]);
        let of = |scope: &[usize], values: &[i64]| {
            scope.iter().map(|&it| values[it]).collect::<Values>()
        };
        let (conditions, holds): (Vec<_>, Vec<_>) =
            scope.iter().map(|&it| self.condition(it)).unzip();
        let (low, width) =
            (self.rng.random_range(-3..5), *[0, 0, 1, 3, 50].choose(&mut self.rng).unwrap());
        let (rule, test): (_, Test) = match kind {
            0 | 7 => {
                if kind == 7 {
                    let part =
                        scope[..scope.len() - self.rng.random_range(0..=scope.len() / 3)].to_vec();
                    let rule =
                        self.rules.sum(variables[..part.len()].to_vec(), low..=low + width).id();
                    let test =
                        move |it: &[i64]| (low..=low + width).contains(&of(&part, it).iter().sum());
                    self.tests.push((rule, Box::new(test)));
                }
                let test =
                    move |it: &[i64]| BTreeSet::from_iter(of(&scope, it)).len() == scope.len();
                (self.rules.all_different(variables).id(), Box::new(test))
            }
            1 => {
                let scale = *[1, 1, 1 << 40].choose(&mut self.rng).unwrap();
                let factors: Values =
                    scope.iter().map(|_| scale * self.rng.random_range(-3..=3)).collect();
                let terms = (0..scope.len()).map(|at| match at % 2 {
                    0 => (factors[at], Term::from(variables[at])),
                    _ => (factors[at], conditions[at].clone().into()),
                });
                let bounds = scale * low..scale * (low + width) + 1;
                let rule = self.rules.linear(terms, bounds.clone()).id();
                let test = move |it: &[i64]| {
                    let term =
                        |at: usize| if at % 2 == 1 { holds[at](it).into() } else { it[scope[at]] };
                    bounds.contains(&(0..scope.len()).map(|at| factors[at] * term(at)).sum())
                };
                (rule, Box::new(test))
            }
            2 => (
                self.rules.any_of(conditions).id(),
                Box::new(move |it| holds.iter().any(|holds| holds(it))),
            ),
            3 | 4 => {
                let share = *[0.3, 0.7, 0.95, 0.0].choose(&mut self.rng).unwrap();
                let mut tuples = product(&vec![(-1..5).collect(); scope.len()]);
                tuples.retain(|it| {
                    if share > 0.0 { self.rng.random_bool(share) } else { it.is_sorted() }
                });
                let rule = match kind {
                    3 => self
                        .rules
                        .relation(variables, |values| tuples.iter().any(|it| it == values))
                        .id(),
                    _ => self
                        .rules
                        .table(variables, tuples.iter().rev().chain(&tuples).cloned())
                        .id(),
                };
                (rule, Box::new(move |it| tuples.binary_search(&of(&scope, it)).is_ok()))
            }
            5 => {
                let mut moves = BTreeMap::new();
                for key in product(&[(0..4).collect(), (-1..5).collect()]) {
                    let to = self.rng.random_range(0..4);
                    moves.extend(self.rng.random_bool(0.9).then_some(((key[0], key[1]), to)));
                }
                let listed = moves.iter().map(|(&(from, value), &to)| (from, value, to));
                let rule = self.rules.automaton(variables, 0, listed, [low, 1]).id();
                let step = move |state, value| moves.get(&(state, value)).copied();
                let test = move |it: &[i64]| {
                    of(&scope, it)
                        .into_iter()
                        .try_fold(0, &step)
                        .is_some_and(|end| end == low || end == 1)
                };
                (rule, Box::new(test))
            }
            _ => {
                let pairs = (0..scope.len()).flat_map(|a| (0..=a).map(move |b| (a, b)));
                let edges: Vec<_> = pairs.filter(|_| self.rng.random_bool(0.35)).collect();
                let rule =
                    self.rules.connected(conditions.into_iter().enumerate(), edges.clone()).id();
                let test = move |it: &[i64]| {
                    let inside: BTreeSet<_> =
                        (0..holds.len()).filter(|&node| holds[node](it)).collect();
                    let mut reached = BTreeSet::from_iter(inside.first().copied());
                    for &(a, b) in edges.iter().cycle().take(edges.len() * inside.len()) {
                        if inside.contains(&a)
                            && inside.contains(&b)
                            && (reached.contains(&a) || reached.contains(&b))
                        {
                            reached.extend([a, b]);
                        }
                    }
                    reached == inside
                };
                (rule, Box::new(test))
            }
        };
        self.tests.push((rule, test));
    }

    /// The assignments that obey the rules that are on.
    fn expected(&self, is_on: impl Fn(usize) -> bool) -> Vec<Values> {
        let mut all = product(&self.domains);
        all.retain(|values| {
            self.tests.iter().enumerate().all(|(at, it)| !is_on(at) || it.1(values))
        });
        all
    }
}

fn product(domains: &[Values]) -> Vec<Values> {
    domains.iter().fold(vec![Vec::new()], |tuples, domain| {
        tuples
            .iter()
            .flat_map(|tuple| domain.iter().map(|&it| [&tuple[..], &[it]].concat()))
            .collect()
    })
}

fn values(solution: &Solution<Choice<usize, i64>>) -> Values {
    BTreeMap::from_iter(rules::assignment(solution)).into_values().collect()
}

fn listed(solver: &Solver<Choice<usize, i64>>) -> Vec<Values> {
    let mut all: Vec<_> = solver.clone().into_iter().map(|it| values(&it.unwrap())).collect();
    all.sort();
    all
}

/// Tells whether the rules allow some assignments, but not all.
fn agrees(puzzle: &Puzzle, seed: u64) -> bool {
    let (expected, problem) = (puzzle.expected(|_| true), puzzle.rules.problem().unwrap());
    assert_eq!(puzzle.rules.count().unwrap(), expected.len() as u64, "seed {seed}");
    assert_eq!(listed(&Solver::new(&problem)), expected, "seed {seed}");
    assert_eq!(
        listed(&Solver::new(&problem).strategy(Strategy::Learning)),
        expected,
        "seed {seed}"
    );
    (1..product(&puzzle.domains).len()).contains(&expected.len())
}

#[test]
fn each_rule_allows_the_assignments_that_obey_it() {
    for kind in 0..KINDS {
        let telling = (0..40).filter(|&seed| agrees(&Puzzle::new(seed, [kind]), seed)).count();
        assert!(telling >= 7, "kind {kind}: {telling}");
    }
}

fn combined(seed: u64) -> Puzzle {
    let mut rng = rng(!seed);
    Puzzle::new(seed, (0..2 + seed % 3).map(|_| rng.random_range(0..KINDS)))
}

#[test]
fn rules_combine_and_have_costs() {
    let mut telling = 0;
    for seed in 0..120 {
        let mut puzzle = combined(seed);
        telling += usize::from(agrees(&puzzle, seed));
        let mut prices = Vec::new();
        for variable in [0, 1, 1, 3] {
            let ((condition, holds), price) =
                (puzzle.condition(variable), puzzle.rng.random_range(-5..9));
            puzzle.rules.cost(condition, price);
            prices.push((holds, i128::from(price)));
        }
        let cost = |values: &Values| prices.iter().filter(|it| it.0(values)).map(|it| it.1).sum();
        let mut costs: Vec<i128> = puzzle.expected(|_| true).iter().map(cost).collect();
        costs.sort();
        costs.truncate(3);
        let best = Solver::new(&puzzle.rules.problem().unwrap()).best(3).unwrap().proven().unwrap();
        assert_eq!(best.iter().map(Solution::cost).collect::<Vec<_>>(), costs, "seed {seed}");
    }
    assert!(telling >= 30, "{telling}");
}

#[test]
fn any_rule_can_be_switched_off() {
    for seed in 0..100 {
        let puzzle = combined(seed);
        let switched: Vec<_> = puzzle.tests.iter().map(|it| it.0).skip(seed as usize % 2).collect();
        let fixed = puzzle.tests.len() - switched.len();
        let (problem, clues) = puzzle.rules.with_clues(&switched).unwrap();
        let mut solver = Solver::new(&problem);
        for mask in [0, !0, 0b101010, 0b010101] {
            solver.switch(clues.iter().enumerate().map(|(at, &clue)| (clue, mask >> at & 1 == 1)));
            let expected = puzzle.expected(|at| at < fixed || mask >> (at - fixed) & 1 == 1);
            assert_eq!(solver.count().unwrap(), expected.len() as u64, "seed {seed}");
        }
    }
}

#[test]
fn minimal_clues_leave_one_solution_and_none_to_spare() {
    let mut solvable = 0;
    for seed in 0..60 {
        let puzzle = combined(seed);
        let ids: Vec<_> = puzzle.tests.iter().map(|it| it.0).collect();
        let (problem, mut clues) = puzzle.rules.with_clues(&ids).unwrap();
        let all = puzzle.expected(|_| true);
        let mut solver = Solver::new(&problem);
        assert_eq!(solver.minimal_clues(&clues).unwrap().is_some(), all.len() == 1);
        let Some(wanted) = all.last() else { continue };
        let givens = puzzle.variables.iter().zip(wanted);
        clues.splice(
            ..0,
            givens.map(|(&it, value)| Clue::from(puzzle.rules.option(it, value).unwrap())),
        );
        let kept = solver.minimal_clues(&clues).unwrap().unwrap();
        let count_without = |spared: Option<&Clue>| {
            let is_on = |at: usize| kept.contains(&clues[at]) && spared != Some(&clues[at]);
            let fits =
                |it: &&Values| (0..wanted.len()).all(|at| !is_on(at) || it[at] == wanted[at]);
            puzzle.expected(|at| is_on(wanted.len() + at)).iter().filter(fits).count()
        };
        assert_eq!(count_without(None), 1, "seed {seed}");
        assert!(kept.iter().all(|clue| count_without(Some(clue)) > 1), "seed {seed}");
        solvable += 1;
    }
    assert!(solvable >= 20, "{solvable}");
}

#[test]
fn a_sudoku_becomes_the_classic_matrix() {
    let mut rules = Rules::new();
    let cells: Vec<_> = (0..81).map(|cell| rules.variable(cell, 1..=9)).collect();
    let houses: [fn(usize) -> usize; 3] = [|it| it / 9, |it| it % 9, |it| it / 27 * 3 + it % 9 / 3];
    for (house, number) in houses.iter().flat_map(|house| (0..9).map(move |it| (house, it))) {
        rules.all_different((0..81).filter(|&cell| house(cell) == number).map(|cell| cells[cell]));
    }
    let problem = rules.problem().unwrap();
    assert_eq!((problem.items().len(), problem.options().len()), (324, 729));
    assert!(problem.items().all(|(id, _)| problem.multiplicity(id) == Some(1.into())));
}

#[test]
fn rules_mix_with_plain_items() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    enum Own {
        Ruled(Item),
        Bridge,
    }
    impl From<Item> for Own {
        fn from(item: Item) -> Self {
            Self::Ruled(item)
        }
    }

    let mut builder = Builder::<Own, Option<Choice<_, _>>>::new();
    builder.primary([Own::Bridge]);
    let mut rules = Rules::new();
    let row = [0, 1, 2].map(|name| rules.variable(name, [0, 1]));
    rules.connected(row.map(|it| (it, it.is(1))), [(row[0], row[1]), (row[1], row[2])]);
    for value in [1, 7] {
        rules.require(&mut builder.option(None, [Own::Bridge]), row[0], &value);
    }
    rules.add_to(&mut builder);
    let problem = builder.build().unwrap();
    assert_eq!(Solver::new(&problem).count().unwrap(), 3);
    assert_eq!(Solver::new(analysis::simplify(&problem).problem()).count().unwrap(), 3);
    let nameless = problem.map(|id, _| id, |_, _| ()).unwrap();
    assert!(serde_json::to_string(&nameless).unwrap_err().to_string().contains("pruner"));
}

#[test]
fn conflicts_name_the_variables_and_rules() {
    let mut rules = Rules::new();
    let [a, b, c, spare] = ["a", "b", "c", "spare"].map(|name| rules.variable(name, [0, 1]));
    rules.any_of([spare.is(1), a.is(1)]).named("innocent");
    rules.sum([a, c], 2..).named("both ends");
    rules.any_of([b.is(0)]).named("gap");
    rules.connected([a, b, c].map(|it| (it, it.is(1))), [(a, b), (b, c)]);
    let problem = rules.problem().unwrap();
    let report = analysis::check(&problem, Duration::from_secs(60));
    let names: Vec<_> =
        report.conflict().iter().map(|&id| problem.item(id).unwrap().to_string()).collect();
    assert_eq!(names, ["both ends", "gap", r#"connected("a", "b", "c")"#]);
    assert!(report.describe(&problem, &problem).to_string().contains("both ends gap connected("));
}

#[test]
fn mistakes_and_large_rules_are_refused_by_name() {
    let mut rules = Rules::new();
    let x: Vec<_> = (0..9).map(|name| rules.variable(name, 0..10u64)).collect();
    let huge = rules.variable(9, [0, 1, u64::MAX]);
    let foreign = Rules::new().variable(0, [0]);
    let mut refusal = |add: &dyn Fn(&mut Rules<i32, u64>), expected: &str| {
        add(&mut rules);
        assert!(rules.problem().unwrap_err().to_string().contains(expected), "{expected}");
        assert!(rules.take_error().is_some());
    };
    refusal(
        &|it| _ = it.relation(x.clone(), |_| unreachable!()),
        "relation(0, 1, ..., 8) is too large",
    );
    refusal(
        &|it| _ = it.table([x[0]], [[1, 2]]).named("pairs"),
        "pairs has 1 variables, but tuple 0",
    );
    refusal(&|it| _ = it.all_different([foreign]), "a variable that these rules lack");
    refusal(&|it| _ = it.variable(3, [1]), "variable 3 is declared twice");
    refusal(&|it| _ = it.variable(10, 0..), &format!("more than {} values", limits::VALUES));
    refusal(&|it| _ = it.sum([huge], ..1), "no whole number of 64 bits");
    refusal(&|it| _ = it.linear([(i64::MAX, x[0]), (1, x[1])], ..9), "linear(0, 1) is too large");
    refusal(
        &|it| _ = it.automaton([x[0]], 'a', [('a', 1, 'a'), ('a', 1, 'b')], ['a']),
        "two moves",
    );
    refusal(&|it| _ = it.connected([(1, x[0].is(1))], [(1, 2)]), "an edge to 2");
    refusal(&|it| _ = it.connected([(1, x[0].is(1)), (1, x[1].is(1))], []), "node 1 twice");
    refusal(
        &|it| (0..2).for_each(|_| it.cost(x[0].is(1), i64::MAX)),
        "cost(0) makes a value cost more",
    );
    assert_eq!(rules.count().unwrap(), 3_000_000_000u64);
}
