//! Prints solutions in the terms of the input file.

use crate::failure::{Exit, Failure};
use excover::format::Document;
use excover::{OptionId, Solution};
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// One line of JSON for each result
    Json,
}

pub struct Printer<'d> {
    document: &'d Document,
    format: Format,
    with_cost: bool,
    pub printed: u64,
    ascending: Vec<OptionId>,
    text: Vec<u8>,
}

impl<'d> Printer<'d> {
    pub fn new(document: &'d Document, format: Format) -> Self {
        Self {
            document,
            format,
            with_cost: false,
            printed: 0,
            ascending: Vec::new(),
            text: Vec::new(),
        }
    }

    pub fn with_cost(self) -> Self {
        Self { with_cost: true, ..self }
    }

    pub fn print(&mut self, solution: &Solution<usize>, output: &mut impl Write) -> io::Result<()> {
        self.ascending.clear();
        self.ascending.extend_from_slice(solution.options());
        self.ascending.sort_unstable();
        self.text.clear();
        let cost = self.with_cost.then(|| solution.cost());
        match self.format {
            Format::Text => self.as_text(cost)?,
            Format::Json => self.as_json(cost)?,
        }
        self.printed += 1;
        output.write_all(&self.text)
    }

    fn as_text(&mut self, cost: Option<i128>) -> io::Result<()> {
        if self.printed > 0 {
            writeln!(self.text)?;
        }
        if let Some(cost) = cost {
            writeln!(self.text, "| cost {cost}")?;
        }
        self.ascending
            .iter()
            .try_for_each(|&option| writeln!(self.text, "{}", self.document.spelling(option)))
    }

    fn as_json(&mut self, cost: Option<i128>) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Line {
            options: smallvec::SmallVec<[usize; 64]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            cost: Option<i128>,
        }
        let options =
            self.ascending.iter().filter_map(|&option| self.document.position(option)).collect();
        serde_json::to_writer(&mut self.text, &Line { options, cost })?;
        writeln!(self.text)
    }
}

pub fn no_solution() -> Failure {
    Failure::new(Exit::NoSolution, "there is no solution; `excover check` can tell why")
}
