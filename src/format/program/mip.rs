//! Reads MPS and LP files through `lp_parser_rs`, and refuses what that would pass over.

use super::{Program, Row, Variable};
use crate::format::draft::within;
use crate::format::error::quoted;
use crate::format::source::Source;
use crate::format::{Decimal, Format, ReadError};
use crate::model::stored::exact;
use indexmap::IndexSet;
use lp_parser_rs::lexer::{Lexer, RawCoefficient, RawConstraint, Token};
use lp_parser_rs::model::{ComparisonOp, Sense, VariableType};
use lp_parser_rs::{LineIndex, LpParseError, ParseResult, lp, parse_mps};
use std::collections::{HashMap, HashSet};

/// The parser holds the text in memory, and many times as much besides.
const MAX_BYTES: usize = 128 << 20;

pub(super) fn read(source: Source<'_>, format: Format) -> Result<Program, ReadError> {
    let (mut text, mut lines) = (String::new(), 0);
    source.for_each(|number, line| {
        text.extend(std::iter::repeat_n("\n", number - 1 - lines).chain([line, "\n"]));
        lines = number;
        within(text.len(), MAX_BYTES, "bytes")
    })?;
    let index = LineIndex::new(&text);
    let (outline, parsed) = match format {
        Format::Mps => (Outline::of_mps(&text)?, parse_mps(&text)),
        _ => (Outline::default(), parse_lp(&text)),
    };
    let line_at = |offset| index.line_number(offset).unwrap_or(lines);
    let parsed = parsed.map_err(|error| match error {
        LpParseError::ParseError { position, message, .. } if format == Format::Mps => {
            ReadError::at(position, message)
        }
        LpParseError::InvalidNumber { value, position } => {
            ReadError::at(position, format_args!("{} is no number", quoted(&value)))
        }
        LpParseError::ParseError { position, message, .. } => {
            let word = text.get(position..).and_then(|rest| rest.split_whitespace().next());
            let cause =
                if message.contains("Unexpected") { "this does not belong here" } else { &message };
            ReadError::at(
                line_at(position),
                format_args!("at {}: {cause}", quoted(word.unwrap_or("the end"))),
            )
        }
        other => ReadError::in_file(other),
    })?;
    let ends = Lexer::new(&text).last().is_some_and(|last| matches!(last, Ok((_, Token::End, _))));
    if format == Format::Lp && !ends {
        return Err(ReadError::at(lines, "the file does not close with `End`; was it cut short?"));
    }
    let mut program = Program { maximizes: parsed.sense == Sense::Maximize, ..Program::default() };
    outline.columns.iter().for_each(|name| _ = program.variable(name));
    program.read_objective(&parsed).map_err(ReadError::in_file)?;
    for constraint in parsed.constraints.iter().chain(&parsed.sos) {
        let (RawConstraint::Standard { name, byte_offset, .. }
        | RawConstraint::SOS { name, byte_offset, .. }) = constraint;
        let line = outline.rows.get(&**name).copied().or(byte_offset.map(line_at)).unwrap_or(lines);
        let name =
            if name == "__c__" { format!("c{}", program.rows.len() + 1) } else { name.to_string() };
        let row = Row { name, line, terms: Vec::new(), min: None, max: None };
        let RawConstraint::Standard { coefficients, operator, rhs, .. } = constraint else {
            return Err(row.refusal("it is a special ordered set"));
        };
        let term = |it: &RawCoefficient| Some((program.variable(it.name), exact(it.value)?.into()));
        let terms: Option<_> = coefficients.iter().map(term).collect();
        let terms = terms.ok_or_else(|| row.refusal("a coefficient is no whole number"))?;
        if rhs.is_nan() {
            return Err(row.refusal("its bound is no number"));
        }
        let [min, max] = [rhs.ceil(), rhs.floor()].map(|it| Some(it.clamp(-1e30, 1e30) as i128));
        let min = min.filter(|_| !matches!(operator, ComparisonOp::LT | ComparisonOp::LTE));
        let max = max.filter(|_| !matches!(operator, ComparisonOp::GT | ComparisonOp::GTE));
        program.rows.push(Row { terms, min, max, ..row });
    }
    program.read_bounds(&parsed).map_err(ReadError::in_file)?;
    Ok(program)
}

fn parse_lp(text: &str) -> Result<ParseResult<'_>, LpParseError> {
    // `s1` and `s2` are keywords only before `::`, and are common names.
    let tokens = Lexer::new(text).map(|token| match token {
        Ok((start, Token::SosType(_), end)) if !text[end..].trim_start().starts_with("::") => {
            Ok((start, Token::Identifier(&text[start..end]), end))
        }
        other => other,
    });
    Ok(lp::LpProblemParser::new().parse(tokens)?)
}

impl Program {
    fn variable(&mut self, name: &str) -> usize {
        self.variables.get_index_of(name).unwrap_or_else(|| {
            let unbounded = Variable { upper: f64::INFINITY, ..Variable::binary() };
            self.variables.insert_full(name.into(), unbounded).0
        })
    }

    fn read_objective(&mut self, parsed: &ParseResult<'_>) -> Result<(), String> {
        if let Some(second) = parsed.objectives.get(1) {
            return Err(format!("row {} is a second objective", quoted(&second.name)));
        }
        let Some(objective) = parsed.objectives.first() else { return Ok(()) };
        self.constant = Decimal::of_float(objective.constant)?;
        for term in &objective.coefficients {
            let variable = self.variable(term.name);
            self.variables[variable].cost.add(Decimal::of_float(term.value)?)?;
        }
        Ok(())
    }

    fn read_bounds(&mut self, parsed: &ParseResult<'_>) -> Result<(), String> {
        for (name, declared) in &parsed.bounds {
            let (variable, (_, bounds)) =
                (self.variable(name), declared.clone().into_kind_and_bounds());
            let variable = &mut self.variables[variable];
            variable.lower = bounds.lower.map_or(variable.lower, f64::ceil);
            variable.upper = bounds.upper.map_or(variable.upper, f64::floor);
        }
        let declared =
            parsed.bounds.iter().filter(|it| it.1 == VariableType::Binary).map(|it| &it.0);
        for name in parsed.binaries.iter().chain(declared) {
            let variable = self.variable(name);
            let variable = &mut self.variables[variable];
            (variable.lower, variable.upper) = (variable.lower.max(0.0), variable.upper.min(1.0));
        }
        let whole = [&parsed.binaries, &parsed.integers, &parsed.generals].into_iter().flatten();
        whole.clone().chain(&parsed.semi_continuous).for_each(|name| _ = self.variable(name));
        let mut whole: HashSet<_> = whole.copied().collect();
        parsed.semi_continuous.iter().for_each(|name| _ = whole.remove(name));
        match self.variables.keys().find(|name| !whole.contains(name.as_str())) {
            Some(name) => {
                Err(format!("the variable {} may take fractions; declare it binary", quoted(name)))
            }
            None => Ok(()),
        }
    }
}

/// What the parser does not keep of an MPS file.
#[derive(Default)]
struct Outline<'t> {
    /// The line of each.
    rows: HashMap<&'t str, usize>,
    columns: IndexSet<&'t str>,
}

impl<'t> Outline<'t> {
    fn of_mps(text: &'t str) -> Result<Self, ReadError> {
        const SECTIONS: [&str; 8] =
            ["NAME", "OBJSENSE", "ROWS", "COLUMNS", "RHS", "RANGES", "BOUNDS", "ENDATA"];
        let (mut outline, mut section, mut seen) = (Self::default(), String::new(), HashSet::new());
        let (mut vectors, mut bounds) = (HashMap::new(), HashMap::new());
        for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.starts_with('*')) {
            let words: Vec<_> =
                text.split_whitespace().take_while(|word| !word.starts_with('$')).collect();
            let Some(&first) = words.first() else { continue };
            let refusal =
                |word, cause| Err(ReadError::at(line, format_args!("{} {cause}", quoted(word))));
            let is_heading = !text.starts_with(char::is_whitespace);
            // A vector may have no name, and then a row or a column stands in the name's place.
            let mut is_first_vector = |word, is_nameless| {
                let name = if is_nameless { "" } else { word };
                *vectors.entry(section.clone()).or_insert(name) == name
            };
            let is_column = |word: &str| outline.columns.contains(word);
            let most = match &*section {
                "ENDATA" => 0,
                _ if is_heading => {
                    let name = first.to_uppercase();
                    if !SECTIONS.contains(&&*name)
                        || !seen.insert(name.clone())
                        || name == "COLUMNS" && !seen.contains("ROWS")
                    {
                        return refusal(
                            first,
                            "starts a section that is out of place, or that no exact cover has",
                        );
                    }
                    section = name;
                    match &*section {
                        "NAME" => usize::MAX,
                        "OBJSENSE" => 2,
                        _ => 1,
                    }
                }
                "OBJSENSE" => 1,
                "ROWS" => match words.get(1).and_then(|name| outline.rows.insert(name, line)) {
                    Some(_) => return refusal(words[1], "names a second row"),
                    None => 2,
                },
                "COLUMNS" if words.get(1) == Some(&"'MARKER'") => 3,
                "COLUMNS" => {
                    outline.columns.insert(first);
                    usize::MAX
                }
                "RHS" | "RANGES" if is_first_vector(first, outline.rows.contains_key(first)) => {
                    usize::MAX
                }
                "BOUNDS" if words.len() > 1 && is_first_vector(words[1], is_column(words[1])) => {
                    let at = if is_column(words[1]) { 1 } else { 2 };
                    let Some(&name) = words.get(at).filter(|name| is_column(name)) else {
                        return refusal(words[words.len().min(3) - 1], "is no column");
                    };
                    // The parser lets these kinds of bound overrule any other.
                    let is_final = ["BV", "FR", "FX"].contains(&&*first.to_uppercase());
                    if bounds.insert(name, is_final).is_some_and(|earlier| earlier || is_final) {
                        return refusal(name, "has bounds that overrule each other");
                    }
                    let is_bare = ["BV", "FR", "MI", "PL"].contains(&&*first.to_uppercase());
                    // Some writers repeat the upper bound of a binary variable.
                    let repeats = words.get(at + 1).is_some_and(|it| it.parse() == Ok(1.0));
                    at + 1 + usize::from(!is_bare || repeats)
                }
                "RHS" | "RANGES" | "BOUNDS" => {
                    return refusal(text.trim(), "belongs to a second vector of this section");
                }
                _ => 0,
            };
            if let Some(word) = words.get(most) {
                return refusal(word, "is one word too many");
            }
        }
        match &*section {
            "ENDATA" => Ok(outline),
            _ => Err(ReadError::in_file("the file does not close with ENDATA; was it cut short?")),
        }
    }
}
