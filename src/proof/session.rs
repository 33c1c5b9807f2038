//! A proof from its first line to its conclusion.

use super::log::{Combination, Log, Names};
use super::writer::Writer;
use super::{Place, Proof};
use crate::format::export::{Columns, Layout};
use crate::lp::Units;
use crate::model::{Literal, Matrix, OptionId};
use crate::solver::Error;
use std::sync::Arc;

pub(crate) struct Session {
    pub log: Log,
    proof: Proof,
    matrix: Arc<Matrix>,
    variables: usize,
    premises: usize,
}

fn failure(proof: &Proof, cause: impl ToString) -> Error {
    let path = if let Place::File(path) = &proof.0 { path.clone() } else { "in memory".into() };
    Error::Proof { path, cause: cause.to_string() }
}

impl Session {
    /// `columns` are those of `matrix`.
    pub fn begin(proof: &Proof, matrix: &Arc<Matrix>, columns: &Columns) -> Result<Self, Error> {
        let Layout { numbers, rows, constraints, variables } =
            Layout::of(columns).map_err(|cause| failure(proof, cause))?;
        let writer = Writer::new(proof, constraints, variables).map_err(|it| failure(proof, it))?;
        let log = Log::new(writer, Names { variables: numbers, rows });
        Ok(Self { log, proof: proof.clone(), matrix: matrix.clone(), variables, premises: 0 })
    }

    /// Supposes that a part of the problem has a solution for less than `cost`. The part's methods
    /// write to the log that this returns. Their refutation makes the other result say that the
    /// part costs at least that much, which is added to `bounds`.
    pub fn suppose_cheaper(
        &mut self,
        (log, matrix): (&Log, &Matrix),
        cost: i128,
        bounds: &mut Combination,
    ) -> Log {
        let Units { unit, costs, .. } = Units::new(matrix);
        let terms: Vec<_> = costs.into_iter().map(i128::from).zip(matrix.options()).collect();
        let (cost, premise) = (cost / unit, self.premises);
        let enough = terms.iter().map(|term| term.0.abs()).sum::<i128>() + cost.abs() + 1;
        self.premises += 1;
        let writer = &mut *log.lock();
        let sides = [(" ~z", -1, 1 - cost, "0"), (" z", 1, cost, "1")];
        let [cheaper, dearer] = sides.map(|(name, sign, bound, witness)| {
            writer.text("red ").number(enough).text(name).number(premise);
            log.terms(writer, &terms, sign);
            writer.text(" >= ").number(bound).text(" : z").number(premise);
            writer.text(" -> ").text(witness).end_constraint()
        });
        bounds.add(Some(dearer), unit as u128, 0);
        let mut log = log.clone();
        (log.objective, log.premise) = (Some(cheaper), Some(premise));
        log
    }

    /// Asks the whole problem for less than `cost`, which is what the `bounds` add up to. With all
    /// other suppositions refuted, the `last` then holds outright.
    pub fn require_cheaper(&mut self, cost: i128, mut bounds: Combination, last: Option<&mut Log>) {
        let cheaper = self.log.lock().text("obji ").number(cost).end_constraint();
        bounds.add(Some(cheaper), 1, 0);
        self.log.sum(&bounds);
        last.into_iter().for_each(|log| log.premise = None);
    }

    /// Whether the formula has an objective.
    pub fn has_costs(&self) -> bool {
        self.matrix.options().any(|option| self.matrix.cost(option) != 0)
    }

    /// Concludes that there is no solution.
    pub fn refuted(self) -> Result<(), Error> {
        let conflict = self.log.clause([]);
        self.conclude(&match self.has_costs() {
            true => format!("BOUNDS INF : {conflict} INF"),
            false => format!("UNSAT : {conflict}"),
        })
    }

    /// Concludes that a solution is the cheapest.
    pub fn optimal(self, solution: &[OptionId]) -> Result<(), Error> {
        let (conflict, cost) = (self.log.clause([]), self.matrix.total_cost(solution));
        self.conclude(&format!("BOUNDS {cost} : {conflict} {cost} :{}", self.values(solution)))
    }

    /// Concludes only that there is a solution.
    pub fn solved(self, solution: &[OptionId]) -> Result<(), Error> {
        let (matrix, values) = (&self.matrix, self.values(solution));
        let least: i128 = matrix.options().map(|it| i128::from(matrix.cost(it).min(0))).sum();
        let truth = self.log.lock().text("rup >= 0").end_constraint();
        self.conclude(&match self.has_costs() {
            true => format!("BOUNDS {least} : {truth} {} :{values}", matrix.total_cost(solution)),
            false => format!("SAT :{values}"),
        })
    }

    /// A literal for each variable of the formula.
    fn values(&self, solution: &[OptionId]) -> String {
        let (matrix, mut signs) = (&self.matrix, vec!["~"; self.variables]);
        for &option in solution {
            let colors = matrix.row(option).iter().filter(|&&entry| matrix.color(entry).is_some());
            let colors = colors.map(|&entry| Literal::colored(matrix, entry));
            for literal in colors.chain([Literal::chosen(option)]) {
                signs[self.log.variable(literal) as usize - 1] = "";
            }
        }
        signs.iter().zip(1..).map(|(sign, number)| format!(" {sign}x{number}")).collect()
    }

    fn conclude(&self, conclusion: &str) -> Result<(), Error> {
        let writer = &mut *self.log.lock();
        writer.text("output NONE;\nconclusion ").text(conclusion);
        writer.text(";\nend pseudo-Boolean proof").end();
        writer.commit().map_err(|cause| failure(&self.proof, cause))
    }
}

/// A walk may outlive the query with a copy of the log.
impl Drop for Session {
    fn drop(&mut self) {
        self.log.lock().discard();
    }
}
