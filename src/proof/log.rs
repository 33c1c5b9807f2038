//! The steps of a proof, in the numbers of the matrix that a method works on.

use super::writer::{Id, Writer};
use crate::engine::Residual;
use crate::model::{ItemId, Literal, Matrix, OptionId};
use num_bigint::BigUint;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What the formula calls a matrix's variables and items.
#[derive(Clone)]
pub(crate) struct Names {
    pub variables: Vec<u32>,
    /// For each item, the constraints for its lower and its upper bound, if it needs them.
    pub rows: Vec<[Option<Id>; 2]>,
}

/// Constraints to add up, each times a factor and a power of two.
#[derive(Default)]
pub(crate) struct Combination(Vec<(Id, u128, u32)>);

impl Combination {
    pub fn add(&mut self, constraint: Option<Id>, factor: u128, shift: u32) {
        self.0.extend(constraint.filter(|_| factor > 0).map(|id| (id, factor, shift)));
    }
}

#[derive(Clone)]
pub(crate) struct Log {
    writer: Arc<Mutex<Writer>>,
    names: Arc<Names>,
    /// The constraint that a solution is cheaper than the known one, in the costs' common unit.
    pub objective: Option<Id>,
    /// The number of a variable that stands for that constraint, while it is only supposed.
    pub(super) premise: Option<usize>,
}

impl Log {
    pub(super) fn new(writer: Writer, names: Names) -> Self {
        let (writer, names) = (Arc::new(writer.into()), names.into());
        Self { writer, names, objective: None, premise: None }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Writer> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn variable(&self, literal: Literal) -> u32 {
        self.names.variables[literal.variable()]
    }

    /// The same proof in the numbers of what forced moves have left of `matrix`, or of a component.
    pub fn for_residual(&self, matrix: &Matrix, residual: &Residual) -> Self {
        let mut variables = vec![0; Literal::variables(&residual.matrix)];
        for (option, &original) in residual.matrix.options().zip(&residual.options) {
            variables[option.index()] = self.names.variables[original.index()];
            let entries = residual.matrix.row(option).iter().zip(matrix.row(original));
            for (&entry, &original) in entries.filter(|it| matrix.color(*it.1).is_some()) {
                variables[Literal::colored(&residual.matrix, entry).variable()] =
                    self.variable(Literal::colored(matrix, original));
            }
        }
        let rows = residual.items.iter().map(|item| self.names.rows[item.index()]).collect();
        Self { names: Names { variables, rows }.into(), ..self.clone() }
    }

    /// The constraint that a dual of this sign multiplies: an item's lower bound if it is positive.
    pub fn row(&self, item: ItemId, is_positive: bool) -> Option<Id> {
        self.names.rows[item.index()][usize::from(!is_positive)]
    }

    /// The same for a secondary item's upper bound, where the item may be a clique of the presolve.
    pub fn limit(&self, matrix: &Matrix, item: ItemId) -> Option<Id> {
        let options = || Vec::from_iter(matrix.column(item).map(Literal::chosen));
        let rows = self.names.rows.get(item.index());
        rows.map_or_else(|| Some(self.clique(&options())), |rows| rows[1])
    }

    #[inline]
    fn literal(&self, writer: &mut Writer, literal: Literal) {
        writer.text(if literal.is_positive() { " 1 x" } else { " 1 ~x" });
        writer.number(self.variable(literal));
    }

    pub(super) fn terms(&self, writer: &mut Writer, terms: &[(i128, OptionId)], sign: i128) {
        for &(factor, option) in terms.iter().filter(|term| term.0 != 0) {
            let variable = self.variable(Literal::chosen(option));
            writer.text(" ").number(sign * factor).text(" x").number(variable);
        }
    }

    /// Adds that one of the literals is true. If all were false, propagation would meet a conflict.
    #[inline]
    pub fn clause(&self, literals: impl IntoIterator<Item = Literal>) -> Id {
        let writer = &mut *self.lock();
        writer.text("rup");
        literals.into_iter().for_each(|literal| self.literal(writer, literal));
        if let Some(premise) = self.premise {
            writer.text(" 1 ~z").number(premise);
        }
        writer.text(" >= 1").end_constraint()
    }

    /// Defines the next variable of a method as "one of these literals is true".
    pub fn define(&mut self, new: Literal, literals: &[Literal]) {
        let number = self.lock().new_variable();
        let variables = &mut Arc::make_mut(&mut self.names).variables;
        debug_assert_eq!(variables.len(), new.variable());
        variables.push(number);
        let writer = &mut *self.lock();
        writer.text("red 1 ~x").number(number);
        literals.iter().for_each(|&literal| self.literal(writer, literal));
        writer.text(" >= 1 : x").number(number).text(" -> 0").end_constraint();
        writer.text("red ").number(literals.len()).text(" x").number(number);
        literals.iter().for_each(|&literal| self.literal(writer, !literal));
        writer.text(" >= ").number(literals.len());
        writer.text(" : x").number(number).text(" -> 1").end_constraint();
    }

    /// Lets the checker forget constraints, which keeps it quick.
    #[inline]
    pub fn delete(&self, constraints: &[Id]) {
        if !constraints.is_empty() {
            let writer = &mut *self.lock();
            writer.text("del id");
            constraints.iter().for_each(|&id| _ = writer.text(" ").number(id));
            writer.end();
        }
    }

    /// Adds a sum of constraints, unless it is empty.
    pub fn sum(&self, Combination(terms): &Combination) -> Option<Id> {
        terms.first()?;
        let writer = &mut *self.lock();
        writer.text("pol");
        for (place, &(id, factor, shift)) in terms.iter().enumerate() {
            writer.text(" ").number(id).text(" ");
            match factor.leading_zeros() > shift {
                true => writer.number(factor << shift),
                false => writer.text(&(BigUint::from(factor) << shift).to_string()),
            };
            writer.text(if place == 0 { " *" } else { " * +" });
        }
        Some(writer.end_constraint())
    }

    /// Adds the plain sum of some constraints.
    pub fn total(&self, constraints: impl IntoIterator<Item = Option<Id>>) {
        self.sum(&Combination(constraints.into_iter().flatten().map(|id| (id, 1, 0)).collect()));
    }

    /// Adds a constraint by contradiction: `refute` gets its negation, and adds what propagation
    /// needs to meet a conflict.
    fn by_contradiction(&self, state: impl FnOnce(&mut Writer), refute: impl FnOnce(Id)) -> Id {
        let negation = {
            let writer = &mut *self.lock();
            state(writer.text("pbc"));
            writer.text(" : subproof\n").next_id()
        };
        refute(negation);
        let writer = &mut *self.lock();
        writer.text("rup >= 1").end_constraint();
        writer.text("qed : -1").end_constraint()
    }

    /// Adds that at most one of these literals is true, since each makes the others false.
    pub fn clique(&self, literals: &[Literal]) -> Id {
        let state = |writer: &mut Writer| {
            literals.iter().for_each(|&literal| self.literal(writer, !literal));
            writer.text(" >= ").number(literals.len() as i64 - 1);
        };
        self.by_contradiction(state, |_| {
            let plain = Self { premise: None, ..self.clone() };
            literals.iter().for_each(|&literal| _ = plain.clause([!literal]));
        })
    }

    /// Refutes an equation whose factors are multiples of `modulus`, and whose `total` is not. It is
    /// the sum of some items' rows, without the options that propagation has decided.
    pub fn refute_modulo(
        &self,
        items: &[(ItemId, u32)],
        (terms, total): (&[(i128, OptionId)], i128),
        modulus: u32,
    ) {
        let [lower, upper] = [1, -1].map(|sign| {
            let state = |writer: &mut Writer| {
                self.terms(writer, terms, sign);
                writer.text(" >= ").number(sign * total);
            };
            self.by_contradiction(state, |negation| {
                let mut sum = Combination(vec![(negation, 1, 0)]);
                items.iter().for_each(|it| sum.add(self.row(it.0, sign > 0), it.1.into(), 0));
                self.sum(&sum);
            })
        });
        let step = format!("pol {lower} {modulus} d {upper} {modulus} d +");
        self.lock().text(&step).end_constraint();
    }
}
