//! Writes DLX text.

use crate::format::error::{cannot_hold, quoted};
use crate::format::names::{item_names, refuse_hidden_rules, unprintable};
use crate::format::{Decimal, WriteError, matrix};
use crate::model::Matrix;
use crate::{ItemId, Multiplicity, Problem, limits};
use std::collections::HashSet;
use std::fmt::{Display, Write as _};
use std::io::{BufWriter, Write};

const DLX: &str = "DLX text";

/// Knuth's programs keep a bound in a C `int`, and a name in eight bytes.
const KNUTH_BOUND: usize = i32::MAX as usize;
const KNUTH_NAME_BYTES: usize = 8;

/// Writes a problem as DLX text, with each item named as it displays. Choices are left out. An
/// item without an upper bound gets one that no solution can exceed.
///
/// It refuses, before writing anything, what would not read back: a problem without primary items
/// or with helper options,
/// two items that display alike, and a name or colour that is empty or has a space, a `|` or (in a
/// name) a `:`.
///
/// ```
/// let mut builder = excover::Builder::new();
/// builder.primary(['a']).times(1..=2);
/// builder.secondary(['x']);
/// builder.option((), ['a']).color('x', "red").cost(7);
///
/// let mut text = Vec::new();
/// excover::format::write_dlx(&builder.build()?, &mut text)?;
/// assert_eq!(text, b"1:2|a | x\na x:red |7\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_dlx<I: Display, C>(
    problem: &Problem<I, C>,
    output: impl Write,
) -> Result<(), WriteError> {
    write(problem, 0, output)
}

pub(in crate::format) fn write<I: Display, C>(
    problem: &Problem<I, C>,
    places: u32,
    output: impl Write,
) -> Result<(), WriteError> {
    let matrix = problem.matrix();
    let mut tokens = item_names(problem, DLX, |name| {
        splits_token(name).or(name.contains(':').then_some("has a `:`"))
    })?;
    refuse_hidden_rules(problem, DLX, true)?;
    refuse_names_like_weights(matrix, &tokens)?;
    let item_line = item_line(matrix, &tokens)?;
    if item_line.starts_with("//") {
        return cannot_hold(DLX, "a first item that starts with `//`");
    }
    // An opening comment settles the format, where the names alone might suggest another.
    let needs_comment = item_line.starts_with(['{', '[', '%', '$'])
        || item_line.starts_with("p ec ")
        || matrix.option_count() == 0
        || tokens.iter().any(|name| matrix::could_be_in_a_row(name));
    // The coloured entries follow the items, so that each entry has a token.
    for &(item, color) in matrix.colored() {
        let color = problem.color_name(color);
        if let Some(flaw) = unprintable(color).or_else(|| splits_token(color)) {
            return cannot_hold(DLX, format_args!("the colour {}, which {flaw}", quoted(color)));
        }
        tokens.push(format!("{}:{color}", tokens[item.index()]));
    }

    let mut output = BufWriter::new(output);
    if needs_comment {
        writeln!(output, "| DLX text")?;
    }
    writeln!(output, "{item_line}")?;
    for option in matrix.options() {
        let mut separator = "";
        for (entry, weight) in matrix.weighted_row(option) {
            output.write_all(std::mem::replace(&mut separator, " ").as_bytes())?;
            output.write_all(tokens[entry.index()].as_bytes())?;
            if weight != 1 {
                write!(output, "*{weight}")?;
            }
        }
        match matrix.cost(option) {
            0 => output.write_all(b"\n")?,
            cost => writeln!(output, " |{}", Decimal::new(cost.into(), places))?,
        }
    }
    Ok(output.flush()?)
}

/// What Knuth's own programs would refuse in the text of [`write_dlx`], one sentence for each kind.
pub(in crate::format) fn knuth_warnings<I: Display, C>(problem: &Problem<I, C>) -> Vec<String> {
    let matrix = problem.matrix();
    let names = || problem.items().map(|(id, item)| (problem.multiplicity(id), item.to_string()));
    let mut colors = matrix.colored().iter().map(|&(_, color)| problem.color_name(color));
    let unfit = |times: Multiplicity| times.max() == 0 || times.min() > KNUTH_BOUND;
    let examples = [
        ("names of over 8 bytes", names().map(|it| it.1).find(|it| it.len() > KNUTH_NAME_BYTES)),
        ("weights", problem.items().find(|it| matrix.is_weighted(it.0)).map(|it| it.1.to_string())),
        ("colours of over 1 byte", colors.find(|color| color.len() > 1).map(String::from)),
        (
            "items with a bound of 0 or past 31 bits",
            names().find(|it| it.0.is_some_and(unfit)).map(|it| it.1),
        ),
    ];
    let warning = |(what, example): (&str, Option<String>)| {
        Some(format!("Knuth's programs refuse {what}, such as {}", quoted(&example?)))
    };
    examples.into_iter().filter_map(warning).collect()
}

/// A declared name `a*2` would be read in place of `a` with the weight 2.
fn refuse_names_like_weights(matrix: &Matrix, names: &[String]) -> Result<(), WriteError> {
    let starred: HashSet<_> = names.iter().filter(|name| name.contains('*')).collect();
    let options = matrix.options().filter(|_| matrix.has_weights() && !starred.is_empty());
    let weighted = options.flat_map(|option| matrix.weighted_row(option)).filter(|it| it.1 != 1);
    let mut tokens = weighted.map(|(entry, weight)| format!("{}*{weight}", names[entry.index()]));
    match tokens.find(|it| starred.contains(it)) {
        Some(it) => cannot_hold(DLX, format_args!("both a weight and a name {}", quoted(&it))),
        None => Ok(()),
    }
}

fn splits_token(text: &str) -> Option<&'static str> {
    if text.contains(char::is_whitespace) {
        Some("has a space")
    } else {
        text.contains('|').then_some("has a `|`")
    }
}

fn item_line(matrix: &Matrix, names: &[String]) -> Result<String, WriteError> {
    let mut line = String::new();
    for (index, name) in names.iter().enumerate() {
        let enough = |times: &Multiplicity| match (times.min(), times.max()) {
            (min, max @ ..=KNUTH_BOUND) => (min, max),
            (min, max) => {
                let total = usize::try_from(matrix.total_weight(ItemId::new(index)));
                (min, total.unwrap_or(max).max(1).clamp(min, max))
            }
        };
        // Writing to a `String` cannot fail.
        let _ = match matrix.multiplicities().get(index).map(enough) {
            None if index == matrix.primary_count() => write!(line, "| {name} "),
            None | Some((1, 1)) => write!(line, "{name} "),
            Some((min, max)) if min == max => write!(line, "{min}|{name} "),
            Some((min, max)) => write!(line, "{min}:{max}|{name} "),
        };
    }
    line.pop();
    if line.len() > limits::LINE_BYTES {
        return cannot_hold(DLX, format_args!("over {} MiB of names", limits::LINE_BYTES >> 20));
    }
    Ok(line)
}
