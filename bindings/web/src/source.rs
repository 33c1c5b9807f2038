//! The three ways to state a problem, and what they have in common.

use crate::fault::Fault;
use crate::settings::OptionName;
use crate::{progress, sudoku, tiling};
use excover::analysis::Names;
use excover::format::{Decimal, Document, ReadOptions};
use excover::{ExactCover, ItemId, OptionId, Problem};
use serde::Deserialize;
use std::fmt::Display;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Source {
    File { text: String, format: Option<String>, cost_column: Option<String> },
    Sudoku(sudoku::Setup),
    Tiling(Box<tiling::Puzzle>),
}

/// What an option writes on which cells of a board.
pub type Mark = (String, Vec<usize>);

enum Origin {
    File(Document),
    Board(Box<dyn Fn(OptionId) -> Option<Mark>>),
}

/// All sources give one type of problem, so that each query is compiled once.
pub struct Subject {
    pub problem: Problem<String, usize>,
    origin: Origin,
}

impl Source {
    pub fn read(self) -> Result<Subject, Fault> {
        match self {
            Self::File { text, format, cost_column } => {
                let format = format.map(|name| name.parse()).transpose().map_err(Fault::new)?;
                let options = format.into_iter().fold(ReadOptions::new(), ReadOptions::format);
                let options = cost_column.into_iter().fold(options, ReadOptions::cost_column);
                let document = options.read(text.as_bytes())?;
                document.warnings().iter().for_each(|it| progress::warn(it.line(), it));
                Ok(Subject { problem: document.problem().clone(), origin: Origin::File(document) })
            }
            Self::Sudoku(setup) => sudoku::subject(&setup),
            Self::Tiling(puzzle) => {
                let puzzle = puzzle.even_if_impossible()?;
                let numbers = tiling::Numbers::of(puzzle.start().shape());
                Subject::on_board(puzzle.problem()?, move |&choice| {
                    let piece = puzzle.placed_by(choice)?;
                    Some((piece.name().into(), numbers.all(piece.cells())))
                })
            }
        }
    }
}

impl Subject {
    pub fn on_board<I: Display + 'static, C: 'static>(
        own: Problem<I, C>,
        mark: impl Fn(&C) -> Option<Mark> + 'static,
    ) -> Result<Self, Fault> {
        let problem = own.map(|_, item| item.to_string(), |id, _| id.index())?;
        let marks = Box::new(move |id| mark(own.option(id)?.choice()));
        Ok(Self { problem, origin: Origin::Board(marks) })
    }

    pub fn document(&self) -> Option<&Document> {
        match &self.origin {
            Origin::File(document) => Some(document),
            Origin::Board(_) => None,
        }
    }

    /// An option of a file that has no label is called by its items.
    pub fn mark(&self, option: OptionId) -> Mark {
        let mark = match &self.origin {
            Origin::File(document) => document.label(option).map(|it| (it.into(), Vec::new())),
            Origin::Board(marks) => marks(option),
        };
        mark.unwrap_or_else(|| (self.option(option), Vec::new()))
    }

    /// Its place in the user's text, which counts the options that the reader skipped.
    pub fn position(&self, option: OptionId) -> usize {
        self.document().and_then(|it| it.position(option)).unwrap_or(option.index())
    }

    pub fn option_named(&self, name: &OptionName) -> Result<OptionId, String> {
        match (name, self.document()) {
            (&OptionName::Position(at), Some(document)) => document.option_at(at),
            (&OptionName::Position(at), None) => {
                let option = self.problem.options().nth(at).map(|it| it.id());
                option.ok_or_else(|| format!("there is no option {at}"))
            }
            // Digits in a string are a label, or the name of an item, and never a position.
            (OptionName::Label(label), Some(document)) if label.parse::<usize>().is_ok() => {
                document.option_labelled(label)
            }
            (OptionName::Label(label), Some(document)) => document.option_named(label),
            (OptionName::Label(_), None) => Err("a puzzle's options are named by position".into()),
        }
    }

    /// How many decimal places the costs have.
    pub fn cost_places(&self) -> u32 {
        self.document().map_or(0, Document::cost_places)
    }

    pub fn cost(&self, units: i128) -> String {
        Decimal::new(units, self.cost_places()).to_string()
    }
}

impl Names for Subject {
    fn item(&self, item: ItemId) -> String {
        self.problem.item(item).cloned().unwrap_or_default()
    }

    fn label(&self, option: OptionId) -> String {
        match self.document() {
            Some(it) => it.label(option).map_or_else(|| Names::label(it, option), str::to_owned),
            None => self.mark(option).0,
        }
    }

    fn option(&self, option: OptionId) -> String {
        if let Some(document) = self.document() {
            return Names::option(document, option);
        }
        let items = self.problem.option(option).into_iter().flat_map(|it| it.items());
        items.map(|(item, _)| item.as_str()).collect::<Vec<_>>().join(" ")
    }
}
