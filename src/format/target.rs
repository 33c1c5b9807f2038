//! The formats that can be written, for programs that let their users choose one.

use super::export::{self, Columns};
use super::names::refuse_hidden_rules;
use super::{Document, WriteError, dlx, json, lookup, matrix};
use crate::Problem;
use crate::runtime::task::Givens;
use serde::Serialize;
use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;
use std::str::FromStr;

/// A format that can be written.
///
/// ```
/// use excover::format::{Document, Target};
///
/// let document = Document::read("a\na |0.25\n".as_bytes())?;
/// let warnings = document.write("cnf".parse::<Target>()?, std::io::sink())?;
/// assert!(warnings[0].contains("no costs"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// As [`write_dlx`](super::write_dlx) writes it.
    Dlx,
    /// As [`write_json`](super::write_json) writes it.
    Json,
    /// Comma-separated zeros and ones, below a row of item names. It holds only primary items that
    /// are covered once, and no weights or costs. Whatever would not read back is refused too.
    Matrix,
    /// DIMACS CNF, in which variable `k + 1` is option `k`. It has one model for each solution.
    /// Costs are left out.
    Cnf,
    /// An integer program in the CPLEX LP format, in which `xk` is option `k`. It minimises the
    /// cost, and has one feasible point for each solution, or several if it has helper options.
    Lp,
    /// Pseudo-Boolean constraints, in which `x(k+1)` is option `k`. They have one model for each
    /// solution, and the objective is the cost in whole units.
    Opb,
}

impl Target {
    /// Every target.
    pub const ALL: &[Self] = &[Self::Dlx, Self::Json, Self::Matrix, Self::Cnf, Self::Lp, Self::Opb];

    /// The short name by which a user asks for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Json => "json",
            Self::Matrix => "matrix",
            Self::Cnf => "cnf",
            Self::Lp => "lp",
            Self::Opb => "opb",
        }
    }

    /// Writes a problem whose costs are whole numbers of their last of `places` decimal places.
    /// Returns warnings about what was left out or changed.
    pub fn write<I: Display + Serialize, C>(
        self,
        problem: &Problem<I, C>,
        places: u32,
        output: impl Write,
    ) -> Result<Vec<String>, WriteError> {
        self.write_columns(problem, Columns::of(problem.matrix(), places), output)
    }

    fn write_columns<I: Display + Serialize, C>(
        self,
        problem: &Problem<I, C>,
        columns: Columns<'_>,
        output: impl Write,
    ) -> Result<Vec<String>, WriteError> {
        let places = columns.places;
        match self {
            Self::Dlx => dlx::write(problem, places, output),
            Self::Json => json::write(problem, places, output),
            Self::Matrix => matrix::write_matrix(problem, output),
            Self::Cnf => refuse_hidden_rules(problem, "CNF", true)
                .and_then(|()| export::cnf(&columns, output)),
            Self::Lp => refuse_hidden_rules(problem, "an LP file", false)
                .and_then(|()| export::lp(problem, &columns, output)),
            Self::Opb => refuse_hidden_rules(problem, "OPB", false)
                .and_then(|()| export::opb(&columns, output)),
        }?;
        let has_costs = problem.options().any(|option| option.cost() != 0);
        let warnings = [
            (self == Self::Dlx && places > 0).then(|| "Knuth's programs refuse decimal costs".into()),
            (self == Self::Cnf && has_costs).then(|| "CNF has no costs, so they are left out; LP and OPB keep them".into()),
            (self == Self::Opb && places > 0).then(|| format!("OPB has no decimals, so the costs are multiplied by 1e{places}")),
            (self != Self::Json && problem.has_helpers()).then(|| "helper options become ordinary variables, so a solution may have several models".into()),
        ];
        let knuth = if self == Self::Dlx { dlx::knuth_warnings(problem) } else { Vec::new() };
        Ok(knuth.into_iter().chain(warnings.into_iter().flatten()).collect())
    }
}

/// Reads a [name](Target::name), or `csv` for a matrix.
impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = Self::ALL.iter().map(|&target| (target.name(), target));
        lookup("format", name, names.chain([("csv", Self::Matrix)]))
    }
}

impl Document {
    /// Like [`Target::write`]. Where options become numbered variables, their
    /// [positions](Self::position) are the numbers.
    pub fn write(&self, target: Target, output: impl Write) -> Result<Vec<String>, WriteError> {
        self.write_given(target, None, output)
    }

    /// In LP and OPB, the `givens` become the last constraints.
    pub(crate) fn write_given(
        &self,
        target: Target,
        givens: Option<&Givens>,
        output: impl Write,
    ) -> Result<Vec<String>, WriteError> {
        let (matrix, numbers) = (self.problem.matrix(), &self.problem.shared_options().choices);
        let (count, places) = (self.positions, self.places);
        let columns = Columns { matrix, count, places, numbers: Some(numbers), givens };
        let mut warnings = target.write_columns(&self.problem, columns, output)?;
        if matches!(target, Target::Dlx | Target::Json | Target::Matrix) {
            if self.skipped() > 0 {
                warnings.push("skipped options are not written, so later positions shift".into());
            }
            if self.problem.options().any(|option| self.label(option.id()).is_some()) {
                warnings.push("the options' labels are not written".into());
            }
        }
        Ok(warnings)
    }
}

/// Writes a problem as [`Target::Cnf`] describes.
pub fn write_cnf<I, C>(problem: &Problem<I, C>, output: impl Write) -> Result<(), WriteError> {
    refuse_hidden_rules(problem, "CNF", true)?;
    export::cnf(&Columns::of(problem.matrix(), 0), output)
}

/// Writes a problem as [`Target::Lp`] describes.
pub fn write_lp<I: Display, C>(
    problem: &Problem<I, C>,
    output: impl Write,
) -> Result<(), WriteError> {
    refuse_hidden_rules(problem, "an LP file", false)?;
    export::lp(problem, &Columns::of(problem.matrix(), 0), output)
}

/// A user's text for a cell, with an apostrophe before it if a spreadsheet would run it as a formula.
///
/// ```
/// use excover::format::spreadsheet_text;
///
/// assert_eq!(["=1+1", "-7", "Ann"].map(spreadsheet_text), ["'=1+1", "-7", "Ann"]);
/// ```
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    match text.trim_start().starts_with(['=', '@', '+', '-']) && !is_number {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}
