//! The items of a problem as text, for the writers.

use super::WriteError;
use super::error::{cannot_hold, quoted};
use crate::Problem;
use std::collections::HashSet;
use std::fmt::Display;

/// Each item's name, by id. `flaw` says why `format` cannot carry a name, if it cannot.
pub(super) fn item_names<I: Display, C>(
    problem: &Problem<I, C>,
    format: &str,
    flaw: fn(&str) -> Option<&'static str>,
) -> Result<Vec<String>, WriteError> {
    let refuse = |what: String| cannot_hold(format, what);
    if problem.matrix().primary_count() == 0 {
        return refuse("a problem without primary items".into());
    }
    let names: Vec<String> = problem.items().map(|(_, item)| item.to_string()).collect();
    let mut seen = HashSet::with_hasher(foldhash::fast::RandomState::default());
    for name in &names {
        if let Some(flaw) = unprintable(name).or_else(|| flaw(name)) {
            return refuse(format!("the item name {}, which {flaw}", quoted(name)));
        }
        if !seen.insert(name) {
            return refuse(format!("two different items that are both named {}", quoted(name)));
        }
    }
    Ok(names)
}

/// Why no line of text can carry `name`, if none can.
pub(super) fn unprintable(name: &str) -> Option<&'static str> {
    if name.is_empty() {
        Some("is empty")
    } else if name.contains(|c: char| c.is_control() || c == '\u{feff}') {
        Some("has a control character")
    } else {
        None
    }
}

/// No file holds a pruner, and only JSON holds helper options.
pub(super) fn refuse_hidden_rules<I, C>(
    problem: &Problem<I, C>,
    format: &str,
    refuses_helpers: bool,
) -> Result<(), WriteError> {
    match (problem.has_pruner(), refuses_helpers && problem.has_helpers()) {
        (true, _) => cannot_hold(format, "a rule that no items express, such as connectivity"),
        (_, true) => cannot_hold(format, "helper options"),
        _ => Ok(()),
    }
}
