//! A report as text.

use super::report::{Report, Solvability};
use crate::format::{Document, Format};
use crate::methods::arguments::{Argument, Coloring, Shortage};
use crate::text::counted;
use crate::{ItemId, Multiplicity, OptionId, Problem};
use std::fmt::{self, Display, Formatter};

/// What the user calls the items and options of a problem.
pub trait Names {
    /// An item's name.
    fn item(&self, item: ItemId) -> String;

    /// An option's name or position.
    fn label(&self, option: OptionId) -> String;

    /// What an option consists of.
    fn option(&self, option: OptionId) -> String;
}

/// A [`Report`] in sentences and lists, the verdict first. [`Report::describe`] makes one.
pub struct Description<'a, I, C> {
    report: &'a Report,
    problem: &'a Problem<I, C>,
    names: &'a dyn Names,
    shown: usize,
    for_more: &'a str,
    timeout: &'a str,
}

impl Report {
    /// Puts the report on a problem into words. A [`Document`] can give the names.
    pub fn describe<'a, I, C>(
        &'a self,
        problem: &'a Problem<I, C>,
        names: &'a dyn Names,
    ) -> Description<'a, I, C> {
        let (for_more, timeout) = ("", "the timeout");
        Description { report: self, problem, names, shown: 20, for_more, timeout }
    }
}

impl<I, C> Display for Description<'_, I, C> {
    fn fmt(&self, output: &mut Formatter<'_>) -> fmt::Result {
        self.write_verdict(output)?;
        self.write_size(output)?;
        self.write_findings(output)
    }
}

impl<'a, I, C> Description<'a, I, C> {
    /// Shows so many entries of each list, and not 20. `for_more` follows a list that is cut short.
    #[must_use]
    pub fn shown(self, shown: usize, for_more: &'a str) -> Self {
        Self { shown, for_more, ..self }
    }

    /// Names the setting that lets an unfinished check go further.
    #[must_use]
    pub fn timeout_is_called(self, timeout: &'a str) -> Self {
        Self { timeout, ..self }
    }

    fn write_size(&self, output: &mut Formatter<'_>) -> fmt::Result {
        let problem = self.problem;
        let bounds = || problem.items().filter_map(|(id, _)| problem.multiplicity(id));
        let (items, primary) = (problem.items().len(), bounds().count());
        let bounded = bounds().filter(|&times| times != Multiplicity::ONCE).count();
        let entries = || problem.options().flat_map(|option| option.items());
        let colored = entries().filter(|(_, color)| color.is_some()).count();
        let costly = problem.options().filter(|option| option.cost() != 0).count();
        let some = |count: usize, what: &str| match count {
            0 => String::new(),
            _ => format!(" ({count} {what})"),
        };
        let (bounded, secondary) = (some(bounded, "with bounds"), items - primary);
        writeln!(output, "items:   {primary} primary{bounded}, {secondary} secondary")?;
        writeln!(output, "options: {}{}", problem.options().len(), some(costly, "with a cost"))?;
        writeln!(output, "entries: {}{}", entries().count(), some(colored, "with a colour"))
    }

    fn write_findings(&self, output: &mut Formatter<'_>) -> fmt::Result {
        let report = self.report;
        let uncovered = report.uncovered_items().iter().map(|&item| self.shortage(item));
        self.section(output, "Uncovered items", uncovered)?;
        let unused = report.unused_items().iter().map(|&item| self.names.item(item));
        self.section(output, "Optional items that no option uses", unused)?;
        let duplicates = report.duplicate_options().map(|group| {
            let positions = group.iter().map(|&option| self.names.label(option));
            format!("options {}: {}", self.series(positions, ", "), self.names.option(group[0]))
        });
        self.section(output, "Duplicate options", duplicates)?;
        let unusable = report.unusable_options().iter().map(|&option| {
            format!("option {}: {}", self.names.label(option), self.names.option(option))
        });
        self.section(output, "Options that can never be used", unusable)?;
        if report.components().len() > 1 {
            let components = (report.components())
                .map(|items| format!("{}: {}", counted(items.len(), "item"), self.items(items)));
            self.section(output, "Independent components", components)?;
        }
        Ok(())
    }

    fn write_verdict(&self, output: &mut Formatter<'_>) -> fmt::Result {
        let (verdict, doubt) = match (self.report.solvability(), self.report.conflict()) {
            (Solvability::Solvable, _) => {
                ("The problem has a solution.".into(), "more options may be unusable")
            }
            (Solvability::Unknown, _) => (
                "It is not known whether the problem has a solution.".into(),
                "the search has neither found one nor ruled it out",
            ),
            (Solvability::Unsolvable, items) => {
                let what = match items.len() {
                    1 => "This item cannot be covered".into(),
                    count => format!("These {count} items cannot be covered together"),
                };
                let verdict = format!("There is no solution. {what}:\n  {}", self.items(items));
                (verdict, "fewer of these items may be enough")
            }
        };
        writeln!(output, "{verdict}")?;
        let contested = self.report.contested();
        if !contested.is_empty() && !matches!(self.report.argument(), Some(Argument::Counting(_))) {
            writeln!(output, "They compete for:\n  {}", self.items(contested))?;
        }
        match self.report.argument() {
            Some(Argument::Counting(shortage)) => self.write_shortage(shortage, output)?,
            Some(Argument::Coloring(coloring)) => self.write_coloring(coloring, output)?,
            _ => {}
        }
        if !self.report.is_complete() {
            writeln!(output, "Unfinished: {doubt}. Raise {} to go further.", self.timeout)?;
        }
        writeln!(output)
    }

    fn write_shortage(&self, shortage: &Shortage, output: &mut Formatter<'_>) -> fmt::Result {
        let (needs, limits, exceptions) =
            (shortage.needs(), shortage.limits(), shortage.exceptions());
        let weights = needs.iter().chain(limits).map(|it| it.1);
        let is_plain = weights.chain(exceptions.iter().map(|it| it.1)).all(|weight| weight == 1)
            && !needs.iter().chain(limits).any(|it| self.problem.matrix().is_weighted(it.0));
        let weighted =
            |name: String, weight| if weight == 1 { name } else { format!("{weight}*{name}") };
        let term = |&(item, weight): &(ItemId, u64)| weighted(self.names.item(item), weight);
        let list = |items: &[(ItemId, u64)]| self.series(items.iter().map(term), " ");
        let (needed, unit) = (shortage.needed(), if is_plain { "options" } else { "points" });
        if is_plain && needs.iter().map(|it| &it.0).eq(self.report.conflict()) {
            write!(output, "Together they need {needed} {unit}, but ")?;
        } else {
            let how = if is_plain { "" } else { ", counted with the factors shown" };
            writeln!(output, "These need {needed} {unit} together{how}:\n  {}", list(needs))?;
            write!(output, "But ")?;
        }
        let givers = [(limits.len(), "item"), (exceptions.len(), "single option")];
        let givers: Vec<_> =
            givers.iter().filter(|it| it.0 > 0).map(|it| counted(it.0, it.1)).collect();
        let givers = if givers.is_empty() { "nothing".to_owned() } else { givers.join(" and ") };
        let most = shortage.available();
        writeln!(output, "at most {most} can come from the {givers} that they depend on:")?;
        if !limits.is_empty() {
            writeln!(output, "  {}", list(limits))?;
        }
        let exception = |&(option, weight): &(OptionId, u64)| {
            let name = weighted(format!("option {}", self.names.label(option)), weight);
            format!("{name}: {}", self.names.option(option))
        };
        if !exceptions.is_empty() {
            writeln!(output, "  {}", self.series(exceptions.iter().map(exception), "\n  "))?;
        }
        Ok(())
    }

    fn write_coloring(&self, coloring: &Coloring, output: &mut Formatter<'_>) -> fmt::Result {
        let (modulus, remainder) = (coloring.modulus(), coloring.remainder());
        writeln!(
            output,
            "A colouring argument shows it. Give these weights to the items, and 0 to all others:"
        )?;
        for weight in 1..modulus {
            let items: Vec<_> =
                coloring.weights().iter().filter(|it| it.1 == weight).map(|it| it.0).collect();
            if !items.is_empty() {
                writeln!(output, "  {weight}: {}", self.items(&items))?;
            }
        }
        writeln!(
            output,
            "Each option then weighs a multiple of {modulus}, but the whole problem weighs {remainder} more than a multiple."
        )
    }

    fn section(
        &self,
        output: &mut Formatter<'_>,
        title: &str,
        lines: impl ExactSizeIterator<Item = String>,
    ) -> fmt::Result {
        match lines.len() {
            0 => Ok(()),
            count => writeln!(output, "\n{title} ({count}):\n  {}", self.series(lines, "\n  ")),
        }
    }

    fn series(&self, parts: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
        let hidden = parts.len().saturating_sub(self.shown);
        let more = (hidden > 0).then(|| format!("... and {hidden} more{}", self.for_more));
        parts.take(self.shown).chain(more).collect::<Vec<_>>().join(separator)
    }

    fn shortage(&self, item: ItemId) -> String {
        let (name, matrix) = (self.names.item(item), self.problem.matrix());
        match self.problem.multiplicity(item).map(Multiplicity::min) {
            Some(min) if matrix.is_weighted(item) => {
                let total = matrix.total_weight(item);
                format!("{name}: it needs a weight of {min}, and its options have {total} together")
            }
            Some(min @ 2..) => format!("{name}: it needs {min} options, and has fewer"),
            _ => format!("{name}: no option covers it"),
        }
    }

    fn items(&self, items: &[ItemId]) -> String {
        self.series(items.iter().map(|&item| self.names.item(item)), " ")
    }
}

impl Names for Document {
    fn item(&self, item: ItemId) -> String {
        self.problem().item(item).map(|name| word(name)).unwrap_or_default()
    }

    fn label(&self, option: OptionId) -> String {
        self.position(option).unwrap_or_default().to_string()
    }

    /// A row of a matrix says more by the names of its items.
    fn option(&self, id: OptionId) -> String {
        match (self.format(), self.problem().option(id)) {
            (Format::Matrix, Some(row)) => {
                row.items().map(|(name, _)| word(name)).collect::<Vec<_>>().join(" ")
            }
            _ => self.spelling(id).to_string(),
        }
    }
}

/// A name, in quotes if it would not stand as one word.
fn word(name: &str) -> String {
    if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control()) {
        format!("{name:?}")
    } else {
        name.to_owned()
    }
}
