//! `excover check`

use super::destination::Destination;
use super::{ProblemFile, counted};
use crate::failure::{Exit, Outcome};
use crate::output::OutputFlag;
use crate::search_flags::seconds;
use excover::analysis::{Report, Solvability, check};
use excover::format::{Document, Format};
use excover::{ItemId, Multiplicity, OptionId};
use std::io::{self, Write};
use std::time::Duration;

/// How much of each list is shown without `--all`.
const SHOWN: usize = 20;

/// Show the size of a problem, and what looks wrong in it
///
/// It lists items without enough options, duplicate options, options that are in no solution, and
/// independent components. If there is no solution, it names a small set of items that cannot be
/// covered together. The exit code is 0 whatever it finds.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover check problem.dlx
  excover check problem.dlx --timeout 60 --all")]
pub struct Command {
    #[command(flatten)]
    problem: ProblemFile,
    /// Search for at most this long; the report says what was left unfinished
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Show whole lists, not only the first 20 of each
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    output: OutputFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let document = self.problem.load()?;
        let report = check(document.problem(), self.timeout);
        let shown = if self.all { usize::MAX } else { SHOWN };
        let page = Page { document: &document, report: &report, shown };
        Destination::fill(&self.output, |output| {
            page.write_size(output)?;
            page.write_findings(output)?;
            Ok(page.write_verdict(output)?)
        })?;
        Ok(Exit::Done)
    }
}

struct Page<'a> {
    document: &'a Document,
    report: &'a Report,
    shown: usize,
}

impl Page<'_> {
    fn write_size(&self, output: &mut Destination) -> io::Result<()> {
        let problem = self.document.problem();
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

    fn write_findings(&self, output: &mut Destination) -> io::Result<()> {
        let report = self.report;
        let uncovered = report.uncovered_items().iter().map(|&item| self.shortage(item));
        self.section(output, "Uncovered items", uncovered)?;
        let unused = report.unused_items().iter().map(|&item| self.item(item));
        self.section(output, "Optional items that no option uses", unused)?;
        let duplicates = report.duplicate_options().map(|group| {
            let positions = group
                .iter()
                .map(|&option| self.document.position(option).unwrap_or_default().to_string());
            format!("options {}: {}", self.series(positions, ", "), self.option(group[0]))
        });
        self.section(output, "Duplicate options", duplicates)?;
        let unusable = report.unusable_options().iter().map(|&option| {
            format!(
                "option {}: {}",
                self.document.position(option).unwrap_or_default(),
                self.option(option)
            )
        });
        self.section(output, "Options that can never be used", unusable)?;
        if report.components().len() > 1 {
            let components = (report.components())
                .map(|items| format!("{}: {}", counted(items.len(), "item"), self.items(items)));
            self.section(output, "Independent components", components)?;
        }
        Ok(())
    }

    fn write_verdict(&self, output: &mut Destination) -> io::Result<()> {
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
        writeln!(output, "\n{verdict}")?;
        if !self.report.is_complete() {
            writeln!(output, "Unfinished: {doubt}. Raise --timeout to go further.")?;
        }
        Ok(())
    }

    fn section(
        &self,
        output: &mut Destination,
        title: &str,
        lines: impl ExactSizeIterator<Item = String>,
    ) -> io::Result<()> {
        match lines.len() {
            0 => Ok(()),
            count => writeln!(output, "\n{title} ({count}):\n  {}", self.series(lines, "\n  ")),
        }
    }

    fn series(&self, parts: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
        let hidden = parts.len().saturating_sub(self.shown);
        let more = (hidden > 0).then(|| format!("... and {hidden} more (see --all)"));
        parts.take(self.shown).chain(more).collect::<Vec<_>>().join(separator)
    }

    fn shortage(&self, item: ItemId) -> String {
        match self.document.problem().multiplicity(item).map(Multiplicity::min) {
            Some(min @ 2..) => {
                format!("{}: it needs {min} options, and has fewer", self.item(item))
            }
            _ => format!("{}: no option covers it", self.item(item)),
        }
    }

    fn items(&self, items: &[ItemId]) -> String {
        self.series(items.iter().map(|&item| self.item(item)), " ")
    }

    fn item(&self, item: ItemId) -> String {
        self.document.problem().item(item).map(|name| word(name)).unwrap_or_default()
    }

    /// A row of a matrix says more by the names of its items.
    fn option(&self, id: OptionId) -> String {
        match (self.document.format(), self.document.problem().option(id)) {
            (Format::Matrix, Some(row)) => {
                self.series(row.items().map(|(name, _)| word(name)), " ")
            }
            _ => self.document.spelling(id).to_string(),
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
