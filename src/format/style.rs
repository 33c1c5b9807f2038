//! What it takes, beyond the problem, to spell an option as the input did.

use super::dlx::CostSpellings;
use super::{Document, json};
use crate::OptionId;
use std::fmt;

#[derive(Debug)]
pub(super) enum Style {
    Dlx(CostSpellings),
    /// With the words for 0 and for 1, and the column of costs.
    Matrix {
        separator: &'static str,
        words: [String; 2],
        cost: Option<usize>,
    },
    Json,
}

impl Style {
    /// For a format whose options have no line of their own: as in DLX text.
    pub fn plain() -> Self {
        Self::Dlx(CostSpellings::default())
    }
}

pub(super) struct Spelling<'d> {
    pub document: &'d Document,
    pub option: OptionId,
}

impl fmt::Display for Spelling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self { document: Document { problem, places, style, .. }, option: id } = self;
        let Some(option) = problem.option(id) else { return Ok(()) };
        let amount = self.document.cost(option.cost().into());
        match style {
            Style::Dlx(costs) => costs.spell(&option, amount, f),
            Style::Matrix { separator, words: [zero, one], cost } => {
                let mut cells = vec![zero.as_str(); problem.items().len()];
                problem.matrix().row(id).iter().for_each(|entry| cells[entry.index()] = one);
                let amount = amount.to_string();
                cost.inspect(|&column| cells.insert(column, &amount));
                f.write_str(&cells.join(separator))
            }
            Style::Json => {
                let text = serde_json::to_string(&json::stored(option, *places));
                f.write_str(&text.map_err(|_| fmt::Error)?)
            }
        }
    }
}
