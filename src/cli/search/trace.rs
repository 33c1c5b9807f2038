//! `excover solve --trace`: the steps of the search, one to a line.

use super::printer::Format;
use crate::cli::failure::Outcome;
use crate::format::Document;
use crate::{ItemId, OptionId, Solver, Step};
use itertools::Itertools;
use std::io::Write;

/// Prints the steps until so many solutions are found, and returns how many were.
pub fn print<C>(
    document: &Document,
    solver: &Solver<C>,
    limit: u64,
    format: Format,
    output: &mut impl Write,
) -> Outcome<u64> {
    let item = |id: ItemId| document.problem().item(id).cloned().unwrap_or_default();
    let position = |id: OptionId| document.position(id).unwrap_or_default();
    let positions = |ids: &[OptionId]| ids.iter().map(|&id| position(id)).collect::<Vec<_>>();
    let list = |ids: &[OptionId]| match ids {
        [] => "nothing".to_owned(),
        _ => ids.iter().map(|&id| position(id)).join(" "),
    };
    let (mut depth, mut solutions) = (0, 0);
    for step in solver.trace() {
        use serde_json::json;
        let (step, indent) = (step?, depth);
        let (text, json) = match &step {
            Step::Branch { item: id, options, .. } => (
                format!("branch on {}: options {}", item(*id), list(options)),
                json!({ "step": "branch", "item": item(*id), "options": positions(options) }),
            ),
            Step::Take { option, forced, ruled_out, .. } => {
                depth += 1;
                let verb = if *forced { "must take" } else { "try" };
                let (at, spelt) = (position(*option), document.spelling(*option));
                (
                    format!("{verb} {at} ({spelt}), which rules out {}", list(ruled_out)),
                    json!({ "step": "take", "option": at, "forced": forced, "ruled_out": positions(ruled_out) }),
                )
            }
            Step::Skip { options, .. } => {
                depth += 1;
                (
                    format!("skip {}", list(options)),
                    json!({ "step": "skip", "options": positions(options) }),
                )
            }
            Step::DeadEnd { item: id, .. } => (
                format!("dead end: {} cannot be covered", id.map(item).unwrap_or_default()),
                json!({ "step": "dead_end", "item": id.map(item) }),
            ),
            Step::Undo { option, restored, .. } => {
                depth -= 1;
                let text = option
                    .map_or("undo the skip".to_owned(), |it| format!("undo {}", position(it)));
                (
                    text,
                    json!({ "step": "undo", "option": option.map(position), "restored": positions(restored) }),
                )
            }
            Step::Solution => {
                solutions += 1;
                (format!("solution {solutions}"), json!({ "step": "solution" }))
            }
        };
        match format {
            Format::Json => writeln!(output, "{json}")?,
            // A deep search would otherwise print mostly spaces.
            _ => writeln!(output, "{:1$}{text}", "", 2 * usize::min(indent, depth).min(40))?,
        }
        if solutions == limit {
            break;
        }
    }
    Ok(solutions)
}
