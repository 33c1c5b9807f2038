//! Prints solutions in the terms of the input file.

use crate::cli::failure::{Exit, Failure, Outcome};
use crate::format::{Decimal, Document, spreadsheet_text};
use crate::{Best, OptionId, Solution};
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// One line of JSON for each result
    Json,
    /// Each option by its label: that of its row, its key, or its `choice` in JSON
    Labels,
}

/// What a search for the cheapest solutions has established.
#[derive(Clone, Copy, serde::Serialize)]
struct Proof {
    bound: Decimal,
    proven: bool,
    #[serde(skip)]
    gap: f64,
}

pub struct Printer<'d> {
    document: &'d Document,
    format: Format,
    proof: Option<Proof>,
    pub printed: u64,
    ascending: Vec<OptionId>,
    text: Vec<u8>,
}

impl<'d> Printer<'d> {
    pub fn new(document: &'d Document, format: Format) -> Self {
        Self { document, format, proof: None, printed: 0, ascending: Vec::new(), text: Vec::new() }
    }

    /// Has each solution printed with its cost, and with the bound of this result.
    pub fn with_costs_of(self, best: &Best<usize>) -> Self {
        let proof = |(bound, gap)| Proof {
            bound: self.document.cost(bound),
            proven: best.is_proven(),
            gap,
        };
        Self { proof: best.bound().zip(best.gap()).map(proof), ..self }
    }

    pub fn print(&mut self, solution: &Solution<usize>, output: &mut impl Write) -> io::Result<()> {
        self.ascending.clear();
        self.ascending.extend_from_slice(solution.options());
        self.ascending.sort_unstable();
        self.text.clear();
        let cost = self.proof.map(|_| self.document.cost(solution.cost()));
        match self.format {
            Format::Text | Format::Labels => self.as_text(cost)?,
            Format::Json => self.as_json(cost)?,
        }
        self.printed += 1;
        output.write_all(&self.text)
    }

    /// How a search ends that has printed all it could find.
    pub fn exit(&self) -> Outcome {
        if self.printed > 0 { Ok(()) } else { Err(no_solution()) }
    }

    fn as_text(&mut self, cost: Option<Decimal>) -> io::Result<()> {
        if self.printed > 0 {
            writeln!(self.text)?;
        }
        if let Some(cost) = cost {
            writeln!(self.text, "| cost {cost}")?;
        }
        if let Some(Proof { bound, proven: false, gap }) = self.proof {
            writeln!(self.text, "| unproven: bound {bound}, gap {:.2}%", 100.0 * gap)?;
        }
        self.ascending.iter().try_for_each(|&option| {
            match (self.format == Format::Labels).then(|| self.document.label(option)).flatten() {
                // A label must stay on its line, and must not steer the terminal.
                Some(label) if label.contains(char::is_control) => writeln!(self.text, "{label:?}"),
                Some(label) => writeln!(self.text, "{}", spreadsheet_text(label)),
                None => writeln!(self.text, "{}", self.document.spelling(option)),
            }
        })
    }

    fn as_json(&mut self, cost: Option<Decimal>) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Line {
            options: smallvec::SmallVec<[usize; 64]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            cost: Option<Decimal>,
            #[serde(flatten)]
            proof: Option<Proof>,
        }
        let options =
            self.ascending.iter().filter_map(|&option| self.document.position(option)).collect();
        serde_json::to_writer(&mut self.text, &Line { options, cost, proof: self.proof })?;
        writeln!(self.text)
    }
}

pub fn no_solution() -> Failure {
    Failure::new(Exit::NoSolution, "there is no solution; `excover check` can tell why")
}
