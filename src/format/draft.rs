//! A problem while its lines are read: what the readers of text have in common.

use super::decimal::{Decimal, Scale};
use super::error::quoted;
use super::labels::Labels;
use super::style::Style;
use super::{Document, Format, ReadError, Warning};
use crate::model::{Slot, Use};
use crate::{BuildError, Builder, Multiplicity, OptionId, limits};
use std::fmt::Display;

/// Warnings past this many are only counted.
const MAX_WARNINGS: usize = 20;

/// Primary items are declared first, so a slot tells whether its item is primary.
#[derive(Default)]
pub(super) struct Draft {
    pub builder: Builder<String, usize>,
    /// The items of the option being read.
    pub entries: Vec<Use>,
    pub labels: Labels,
    pub scale: Scale,
    primary_count: usize,
    /// Options so far, the skipped ones included.
    pub positions: usize,
    warnings: Vec<Warning>,
    unreported: usize,
}

impl Draft {
    /// Declares a primary item, or without `times` a secondary one.
    pub fn declare(&mut self, name: &str, times: Option<Multiplicity>) -> Result<Slot, String> {
        if name.contains(char::is_control) {
            return Err(format!("{} has a control character; is this a text file?", quoted(name)));
        }
        let next = Slot(self.builder.declared_count() as u32);
        if let Some(slot) = self.builder.slot_named(name) {
            self.builder.declare(slot, times);
            self.primary_count += usize::from(times.is_some());
        }
        self.check().map(|()| next)
    }

    /// Declares items that are covered once.
    pub fn declare_all<'n>(
        &mut self,
        line: usize,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<(), ReadError> {
        for name in names {
            self.declare(name, Some(Multiplicity::ONCE)).map_err(|it| ReadError::at(line, it))?;
        }
        Ok(())
    }

    /// The same for items named by `prefix` and their number, from 1.
    pub fn declare_numbered(
        &mut self,
        line: usize,
        prefix: &str,
        count: usize,
    ) -> Result<(), ReadError> {
        within(count, limits::ITEMS, "items").map_err(|cause| ReadError::at(line, cause))?;
        (1..=count).try_for_each(|n| self.declare_all(line, [&*format!("{prefix}{n}")]))
    }

    /// Adds an option of primary items, given by their indexes in order of declaration.
    pub fn add_row(
        &mut self,
        line: usize,
        items: impl IntoIterator<Item = u32>,
        cost: Decimal,
    ) -> Result<(), ReadError> {
        self.entries.extend(items.into_iter().map(|item| (Slot(item), None, 1)));
        self.add_option(line, cost).map(drop).map_err(|cause| ReadError::at(line, cause))
    }

    #[inline]
    pub fn is_primary(&self, slot: Slot) -> bool {
        slot.index() < self.primary_count
    }

    /// Turns `entries` into an option, unless none of them is primary.
    pub fn add_option(&mut self, line: usize, cost: Decimal) -> Result<Option<OptionId>, String> {
        let position = self.positions;
        within(position + 1, limits::OPTIONS, "options")?;
        self.positions += 1;
        if !self.entries.iter().any(|&(slot, ..)| self.is_primary(slot)) {
            self.entries.clear();
            self.warn(line, format_args!("option {position} has no primary item and is skipped"));
            return self.check().map(|()| None);
        }
        let cost = self.scale.admit(cost, self.builder.costs_mut())?;
        let id = self.builder.add(position, &mut self.entries, cost, false);
        self.check().map(|()| Some(id))
    }

    pub fn warn(&mut self, line: usize, text: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Warning::new(Some(line), text));
        } else {
            self.unreported += 1;
        }
    }

    pub fn warn_of_file(&mut self, text: impl Display) {
        self.warnings.push(Warning::new(None, text));
    }

    pub fn finish(mut self, format: Format, style: Style) -> Result<Document, ReadError> {
        if self.unreported > 0 {
            self.warn_of_file(format!("and {} more warnings", self.unreported));
        }
        if self.positions == 0 && format != Format::Json {
            self.warn_of_file("there are items, but no option");
        }
        let Self { mut builder, scale, positions, labels, mut warnings, .. } = self;
        warnings.extend(labels.warning().map(|text| Warning::new(None, text)));
        let places = scale.finish(builder.costs_mut());
        let problem = builder.build()?;
        Ok(Document { problem, positions, places, format, style, labels, warnings })
    }

    fn check(&self) -> Result<(), String> {
        self.builder.error().map_or(Ok(()), |error| Err(error.to_string()))
    }
}

/// Holds a reader that keeps things before it hands them over to the builder's limits.
pub(super) fn within(count: usize, limit: usize, what: &'static str) -> Result<(), String> {
    if count > limit { Err(BuildError::TooLarge { what, limit }.to_string()) } else { Ok(()) }
}

/// An item that occurs twice in an option.
pub(super) fn repeated(items: &[u32]) -> Option<u32> {
    let mut sorted = items.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}
