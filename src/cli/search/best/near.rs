//! Reads the old plan of `--near`, which need not be a solution any more.

use crate::OptionId;
use crate::cli::failure::{Failure, Outcome, warn};
use crate::cli::input::Input;
use crate::format::Document;
use crate::text::{counted, decode};
use itertools::Itertools;
use std::collections::{HashMap, VecDeque};
use std::path::Path;

/// The options of the first solution in a file, as `solve` or `best` prints it in JSON or as text.
pub fn read_plan(document: &Document, path: &Path) -> Outcome<Vec<OptionId>> {
    let Input { name, reader } = Input::open(Some(path))?;
    let text = decode(reader).map_err(|error| Failure::at(&name, error))?;
    let plan = match text.trim_start() {
        "" => Err("it is empty: there is no plan to stay near".to_owned()),
        json if json.starts_with('{') => by_positions(document, json),
        text => by_spelling(document, text, &name),
    };
    plan.map_err(|cause| Failure::at(&name, cause))
}

fn by_positions(document: &Document, json: &str) -> Result<Vec<OptionId>, String> {
    #[derive(serde::Deserialize)]
    struct Plan {
        options: Vec<usize>,
    }
    let mut input = serde_json::Deserializer::from_str(json);
    let plan: Plan = serde::Deserialize::deserialize(&mut input).map_err(|it| it.to_string())?;
    let advice =
        |cause| format!("{cause}; a plan saved as text still fits when options have moved");
    plan.options.into_iter().map(|position| document.option_at(position).map_err(advice)).collect()
}

/// An option's words without its cost, which may have changed.
fn key(spelling: &str) -> String {
    spelling.split_whitespace().take_while(|word| !word.starts_with('|')).join(" ")
}

fn by_spelling(document: &Document, text: &str, name: &str) -> Result<Vec<OptionId>, String> {
    let mut known = HashMap::<_, VecDeque<_>>::new();
    for option in document.problem().options().map(|option| option.id()) {
        known.entry(key(&document.spelling(option).to_string())).or_default().push_back(option);
    }
    let lines = text.lines().take_while(|line| !line.trim().is_empty()).map(key);
    let (mut plan, mut gone) = (Vec::new(), Vec::new());
    for line in lines.filter(|line| !line.is_empty()) {
        match known.get_mut(&line).and_then(VecDeque::pop_front) {
            Some(option) => plan.push(option),
            None => gone.push(line),
        }
    }
    if let Some(first) = gone.first() {
        if plan.is_empty() {
            return Err(format!(
                "none of its lines, such as {first:?}, is an option of the problem"
            ));
        }
        let gone = counted(gone.len(), "option");
        warn(format_args!("{name}: the problem lacks {gone} of the plan, such as {first:?}"));
    }
    Some(plan).filter(|plan| !plan.is_empty()).ok_or_else(|| "it lists no option".to_owned())
}
