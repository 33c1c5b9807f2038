//! A report as JSON. Items are given by name, and options by position.

use crate::analysis::{Argument, Report, Solvability};
use crate::format::Document;
use crate::{ItemId, OptionId};
use serde_json::{Map, Value, json};

pub(super) fn to_json(document: &Document, report: &Report) -> Value {
    let name = |item: ItemId| document.problem().item(item).cloned().unwrap_or_default();
    let names = |items: &[ItemId]| items.iter().map(|&item| name(item)).collect::<Vec<_>>();
    let positions =
        |options: &[OptionId]| options.iter().map(|&it| document.position(it)).collect::<Vec<_>>();
    let weights = |weights: &[(ItemId, u64)]| {
        weights.iter().map(|&(item, weight)| (name(item), weight.into())).collect::<Map<_, _>>()
    };
    let mut json = json!({
        "verdict": match report.solvability() {
            Solvability::Solvable => "solvable",
            Solvability::Unsolvable => "unsolvable",
            Solvability::Unknown => "unknown",
        },
        "complete": report.is_complete(),
        "conflict": names(report.conflict()),
        "contested": names(report.contested()),
        "uncovered_items": names(report.uncovered_items()),
        "unused_items": names(report.unused_items()),
        "duplicate_options": report.duplicate_options().map(positions).collect::<Vec<_>>(),
        "unusable_options": positions(report.unusable_options()),
        "components": report.components().map(names).collect::<Vec<_>>(),
    });
    match report.argument() {
        Some(Argument::Coloring(coloring)) => {
            let wide: Vec<_> = coloring.weights().iter().map(|&(it, w)| (it, w.into())).collect();
            json["weights"] = weights(&wide).into();
            json["modulus"] = coloring.modulus().into();
            json["remainder"] = coloring.remainder().into();
        }
        Some(Argument::Counting(shortage)) => {
            let exception = |&(option, excess): &(OptionId, u64)| json!({ "option": document.position(option), "excess": excess });
            json["shortage"] = json!({
                "needs": weights(shortage.needs()),
                "limits": weights(shortage.limits()),
                "exceptions": shortage.exceptions().iter().map(exception).collect::<Vec<_>>(),
                "needed": shortage.needed().to_string(),
                "available": shortage.available().to_string(),
            });
        }
        _ => {}
    }
    json
}
