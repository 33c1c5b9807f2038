//! Parsers for the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::time::Duration;

/// A parser that accepts, and lists in the help, the names in a table.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    table: impl IntoIterator<Item = (impl ToString, T)>,
) -> impl TypedValueParser<Value = T> {
    let table: Vec<_> = table.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
    PossibleValuesParser::new(table.iter().map(|(name, _)| name.clone())).try_map(move |name| {
        let entry = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        entry.map(|&(_, value)| value).ok_or("unknown name")
    })
}

/// Likewise for a flag that keeps the name.
pub fn name_of(values: &[impl ToString]) -> PossibleValuesParser {
    PossibleValuesParser::new(values.iter().map(ToString::to_string))
}

/// Parses a number of seconds.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, 0 or more")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
