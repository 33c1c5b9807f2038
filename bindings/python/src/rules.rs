//! Variables and rules. Names, values, states and nodes all go by the numbers of their labels.

use crate::errors::mistake;
use crate::problem::Core;
use excover::OptionId;
use excover::rules::{self, Condition, Rule, Term, Variable};
use pyo3::prelude::*;
use std::collections::HashSet;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::ops::Bound::{Included, Unbounded};
use std::sync::Arc;

/// Stands for a Python object, and is shown by that object's `repr`.
#[derive(Clone)]
struct Label {
    number: usize,
    text: Arc<str>,
    integer: Option<i64>,
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Label {}

impl Hash for Label {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl TryFrom<Label> for i64 {
    type Error = ();

    fn try_from(label: Label) -> Result<Self, ()> {
        label.integer.ok_or(())
    }
}

/// A variable, and the values for which the condition holds.
type Values = (usize, Vec<usize>);

/// A condition, or without values the variable itself.
type Addend = (usize, Option<Vec<usize>>);

/// A rule as the package states it.
#[derive(FromPyObject)]
enum Statement {
    #[pyo3(from_item_all)]
    AllDifferent { different: Vec<usize> },
    #[pyo3(from_item_all)]
    Linear { terms: Vec<(i64, Addend)>, low: Option<i64>, high: Option<i64> },
    #[pyo3(from_item_all)]
    AnyOf { conditions: Vec<Values> },
    #[pyo3(from_item_all)]
    Relation { holds: HashSet<Vec<usize>>, variables: Vec<usize> },
    #[pyo3(from_item_all)]
    Table { tuples: Vec<Vec<usize>>, variables: Vec<usize> },
    #[pyo3(from_item_all)]
    Automaton { moves: Vec<[usize; 3]>, variables: Vec<usize>, start: usize, ends: Vec<usize> },
    #[pyo3(from_item_all)]
    Connected { nodes: Vec<(usize, Values)>, edges: Vec<[usize; 2]> },
}

/// A rule that can be switched on and off.
#[pyclass(frozen, from_py_object, module = "excover._native")]
#[derive(Clone)]
pub struct Clue(pub rules::Clue);

#[pymethods]
impl Clue {
    fn assumption(&self, is_given: bool) -> Option<usize> {
        self.0.assumption(is_given).map(|option| option.index())
    }
}

/// A clue as the package gives it.
#[derive(FromPyObject)]
pub enum Given {
    Option(usize),
    Rule(Clue),
}

impl From<Given> for rules::Clue {
    fn from(given: Given) -> Self {
        match given {
            Given::Option(position) => OptionId::new(position).into(),
            Given::Rule(clue) => clue.0,
        }
    }
}

/// The problem, its items, the variable's name and value for each option that has them, and clues.
type Compiled = (Core, Vec<String>, Vec<Option<(usize, usize)>>, Vec<Clue>);

#[pyclass(module = "excover._native")]
#[derive(Default)]
pub struct Rules {
    rules: rules::Rules<Label, Label>,
    labels: Vec<Label>,
    variables: Vec<Variable>,
    added: Vec<Rule>,
}

#[pymethods]
impl Rules {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn label(&mut self, text: &str, integer: Option<i64>) {
        self.labels.push(Label { number: self.labels.len(), text: text.into(), integer });
    }

    fn variable(&mut self, name: usize, values: Vec<usize>) -> PyResult<()> {
        let values = values.into_iter().map(|value| self.labels[value].clone());
        let variable = self.rules.variable(self.labels[name].clone(), values);
        self.refusal().map(|()| self.variables.push(variable))
    }

    fn rule(&mut self, statement: Statement, name: Option<&str>) -> PyResult<()> {
        let Self { rules, labels, variables: known, .. } = self;
        let label = |number: usize| labels[number].clone();
        let listed = |variables: Vec<usize>| variables.into_iter().map(|at| known[at]);
        let condition = |values| condition(known, labels, values);
        let rule = match statement {
            Statement::AllDifferent { different } => rules.all_different(listed(different)),
            Statement::Linear { terms, low, high } => {
                let term = |(variable, values): Addend| match values {
                    Some(values) => Term::from(condition((variable, values))),
                    None => Term::from(known[variable]),
                };
                let bounds = (low.map_or(Unbounded, Included), high.map_or(Unbounded, Included));
                rules.linear(terms.into_iter().map(|(k, addend)| (k, term(addend))), bounds)
            }
            Statement::AnyOf { conditions } => rules.any_of(conditions.into_iter().map(condition)),
            Statement::Relation { holds, variables } => rules
                .relation(listed(variables), |tuple| {
                    holds.contains(&tuple.iter().map(|value| value.number).collect::<Vec<_>>())
                }),
            Statement::Table { tuples, variables } => rules.table(
                listed(variables),
                tuples.into_iter().map(|tuple| tuple.into_iter().map(label)),
            ),
            Statement::Automaton { moves, variables, start, ends } => rules.automaton(
                listed(variables),
                label(start),
                moves.into_iter().map(|it| it.map(label).into()),
                ends.into_iter().map(label),
            ),
            Statement::Connected { nodes, edges } => rules.connected(
                nodes.into_iter().map(|(node, values)| (label(node), condition(values))),
                edges.into_iter().map(|edge| edge.map(label).into()),
            ),
        };
        let id = rule.id();
        if let Some(name) = name {
            rule.named(name);
        }
        self.refusal().map(|()| self.added.push(id))
    }

    /// Costs come last, since their unit depends on all of them.
    fn compile(
        &self,
        py: Python<'_>,
        costs: Vec<(Values, i64)>,
        clues: Vec<usize>,
    ) -> PyResult<Compiled> {
        py.detach(|| {
            let mut rules = std::borrow::Cow::Borrowed(&self.rules);
            for (values, price) in costs {
                rules.to_mut().cost(condition(&self.variables, &self.labels, values), price);
            }
            let clues: Vec<_> = clues.into_iter().map(|at| self.added[at]).collect();
            let (problem, clues) = rules.with_clues(&clues).map_err(mistake)?;
            let values = problem.options().map(|option| option.choice().value());
            Ok((
                Core::of(&problem).map_err(mistake)?,
                problem.items().map(|(_, item)| item.to_string()).collect(),
                values.map(|it| it.map(|(name, value)| (name.number, value.number))).collect(),
                clues.into_iter().map(Clue).collect(),
            ))
        })
    }
}

fn condition(variables: &[Variable], labels: &[Label], (at, values): Values) -> Condition<Label> {
    variables[at].is_in(values.into_iter().map(|value| labels[value].clone()))
}

impl Rules {
    fn refusal(&mut self) -> PyResult<()> {
        self.rules.take_error().map_or(Ok(()), |error| Err(mistake(error)))
    }
}
