//! `excover simplify`

use super::ProblemFile;
use super::destination::Destination;
use super::problem_file::{report, target_parser};
use crate::analysis::simplify;
use crate::cli::failure::{Failure, Outcome, note};
use crate::cli::output::OutputFlag;
use crate::format::Target;
use crate::text::counted;
use crate::{BuildError, Builder, OptionId, Problem};
use std::io::Write;

/// Write a smaller problem with as many solutions, at the same costs
///
/// Forced options, impossible options and redundant items are taken out. In DLX text, comments at
/// the end list the forced options.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover simplify problem.dlx -o smaller.dlx
  excover simplify problem.dlx | excover count")]
pub struct Command {
    #[command(flatten)]
    problem: ProblemFile,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "dlx", value_parser = target_parser())]
    to: Target,
    #[command(flatten)]
    output: OutputFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let document = self.problem.load()?;
        let simplified = simplify(document.problem());
        let (before, after) = (document.problem(), simplified.problem());

        let whole = with_stand_ins(after, simplified.forced_cost()).map_err(Failure::bad_input)?;
        Destination::fill(&self.output, |output| {
            report(self.to.write(&whole, document.cost_places(), &mut *output))?;
            if self.to == Target::Dlx {
                for &option in simplified.forced() {
                    let (position, spelling) =
                        (document.position(option).unwrap_or_default(), document.spelling(option));
                    writeln!(output, "| forced option {position}: {spelling}")?;
                }
            }
            Ok(())
        })?;

        if after.items().len() > 0 && after.options().len() == 0 {
            note("the problem has no solution; `excover check` says why");
        } else {
            note(format_args!(
                "kept {} of {} and {} of {}; {} forced",
                after.items().len(),
                counted(before.items().len(), "item"),
                after.options().len(),
                counted(before.options().len(), "option"),
                simplified.forced().len(),
            ));
        }
        if !simplified.is_complete() {
            note("stopped at the bound on work; simplifying the result may shrink it further");
        }
        Ok(())
    }
}

/// Adds an item with one option that stands for all forced options. It carries their cost, and
/// gives a problem in which everything was forced a line of items. A cost past 64 bits takes several.
fn with_stand_ins(
    problem: &Problem<String, OptionId>,
    mut cost: i128,
) -> Result<Problem<String, OptionId>, BuildError> {
    if cost == 0 && problem.items().len() > 0 {
        return Ok(problem.clone());
    }
    let mut builder = Builder::new();
    let items = problem.items().map(|(id, _)| (id, problem.multiplicity(id)));
    builder.copy(problem, items, problem.matrix().options());
    let names = std::iter::once("forced".to_owned()).chain((2u64..).map(|n| format!("forced{n}")));
    for name in names.filter(|name| problem.item_id(name).is_none()) {
        let share = cost.clamp(i64::MIN.into(), i64::MAX.into());
        builder.primary([name.clone()]);
        // No writer looks at the choice.
        builder.option(OptionId::new(0), [name]).cost(share as i64);
        cost -= share;
        if cost == 0 {
            break;
        }
    }
    builder.build()
}
