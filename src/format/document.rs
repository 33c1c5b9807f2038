//! A problem together with what its file said.

use super::labels::Labels;
use super::style::{Spelling, Style};
use super::{Decimal, Format, Warning};
use crate::{OptionId, Problem};
use std::fmt::Display;

/// A problem that was read from a file.
///
/// ```
/// use excover::OptionId;
/// use excover::format::Document;
///
/// let document = Document::read("a b | x\nx\na b x:red |7\n".as_bytes())?;
/// assert_eq!(document.warnings()[0].line(), Some(2)); // no primary item, so it is skipped
///
/// let option = OptionId::new(0);
/// assert_eq!(document.position(option), Some(1));
/// assert_eq!(document.spelling(option).to_string(), "a b x:red |7");
/// # Ok::<(), excover::format::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Document {
    pub(super) problem: Problem<String, usize>,
    /// The input's options, the skipped ones included.
    pub(super) positions: usize,
    pub(super) places: u32,
    pub(super) format: Format,
    pub(super) style: Style,
    pub(super) labels: Labels,
    pub(super) warnings: Vec<Warning>,
}

impl Document {
    /// The problem. The choice of each option is its [`position`](Self::position).
    pub fn problem(&self) -> &Problem<String, usize> {
        &self.problem
    }

    /// The decimal places of the input's costs. The problem holds costs as whole numbers of the last
    /// place, so with 2 places `12.50` is 1250.
    pub fn cost_places(&self) -> u32 {
        self.places
    }

    /// A cost, total or bound of the problem, as the input would write it.
    ///
    /// ```
    /// let document = excover::format::Document::read("a b\na |6.10\nb |10.4\n".as_bytes())?;
    /// let solution = excover::Solver::new(document.problem()).first()?.unwrap();
    /// assert_eq!(document.cost(solution.cost()).to_string(), "16.50");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost(&self, units: i128) -> Decimal {
        Decimal::new(units, self.places)
    }

    /// Whether any option has a cost other than 0.
    pub fn has_costs(&self) -> bool {
        self.problem.options().any(|option| option.cost() != 0)
    }

    /// The format that was read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Where an option stands among the input's options, from 0. Skipped options count.
    /// `None` if the problem has no such option.
    pub fn position(&self, option: OptionId) -> Option<usize> {
        self.problem.option(option).map(|option| *option.choice())
    }

    /// How many of the input's options were skipped, for want of a primary item.
    pub fn skipped(&self) -> usize {
        self.positions - self.problem.options().len()
    }

    /// An option as the input spells it, costs included, on one line and evenly spaced.
    /// It is empty if the problem has no such option.
    pub fn spelling(&self, option: OptionId) -> impl Display + '_ {
        Spelling { document: self, option }
    }

    /// What the input calls an option: the label of its row, its key in a dictionary, or its
    /// `choice` in JSON. A choice that is no string is given as JSON.
    ///
    /// ```
    /// let document = excover::format::Document::read(r#"{"Ann": [1, 2]}"#.as_bytes())?;
    /// assert_eq!(document.label(excover::OptionId::new(0)), Some("Ann"));
    /// # Ok::<(), excover::format::ReadError>(())
    /// ```
    pub fn label(&self, option: OptionId) -> Option<&str> {
        self.labels.get(self.position(option)?)
    }

    /// What was passed over or looks doubtful. After the first twenty, the rest are only counted.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
