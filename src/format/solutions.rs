//! Checks a file of solutions, one JSON object a line, against a document.

use super::source::is_blank;
use super::{Decimal, Document, ReadError, json};
use crate::text::Lines;
use crate::{OptionId, Violation, limits};
use std::io::Read;

/// What became of one solution in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    line: usize,
    fault: Option<String>,
}

impl Verdict {
    /// The solution's line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Why it is not a solution, or `None` if it is one.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }
}

/// Other fields are the writer's own business.
#[derive(serde::Deserialize)]
struct Claim {
    options: Vec<usize>,
    cost: Option<Decimal>,
}

impl Document {
    /// Checks solutions written as JSON lines, such as `{"options":[0,3,4],"cost":7}`. The numbers
    /// are [positions](Self::position), and the cost is optional. A malformed line is an error,
    /// and the last thing that the iterator yields.
    ///
    /// ```
    /// let document = excover::format::Document::read("a b\na\nb\n".as_bytes())?;
    /// let mut verdicts = document.verify(r#"{"options":[0]}"#.as_bytes());
    /// assert!(verdicts.next().unwrap()?.fault().unwrap().contains("\"b\""));
    /// # Ok::<(), excover::format::ReadError>(())
    /// ```
    pub fn verify<'a>(
        &'a self,
        solutions: impl Read + 'a,
    ) -> impl Iterator<Item = Result<Verdict, ReadError>> + 'a {
        let mut state = Some(Lines::new(solutions));
        std::iter::from_fn(move || {
            let mut lines = match state.take()? {
                Ok(lines) => lines,
                Err(error) => return Some(Err(error.into())),
            };
            let claim = next_claim(&mut lines).transpose()?;
            state = claim.is_ok().then_some(Ok(lines));
            Some(claim.map(|(line, claim)| Verdict { line, fault: self.judge(&claim).err() }))
        })
    }

    /// The first solution in a file that [`verify`](Self::verify) reads, or `None` if the file is
    /// empty. It is an error if that is not a solution. Its cost is ignored, since costs may change.
    pub fn read_solution(&self, solutions: impl Read) -> Result<Option<Vec<OptionId>>, ReadError> {
        let Some((line, claim)) = next_claim(&mut Lines::new(solutions)?)? else { return Ok(None) };
        self.judge(&Claim { cost: None, ..claim }).map(Some).map_err(|why| ReadError::at(line, why))
    }

    fn judge(&self, claim: &Claim) -> Result<Vec<OptionId>, String> {
        let options = claim.options.iter().map(|&position| self.option_at(position));
        let options = options.collect::<Result<Vec<_>, _>>()?;
        self.problem.verify(&options).map_err(|violation| self.in_positions(violation))?;
        let actual = self.cost(self.problem.matrix().total_cost(&options));
        match claim.cost {
            Some(cost) if cost != actual => Err(format!("the cost is {actual}, not {cost}")),
            _ => Ok(options),
        }
    }

    /// Words a violation in the input's numbering, which differs after a skipped option.
    fn in_positions(&self, mut violation: Violation) -> String {
        let renumber =
            |option: &mut OptionId| *option = self.position(*option).map_or(*option, OptionId::new);
        match &mut violation {
            Violation::RepeatedOption { option } => renumber(option),
            Violation::Clash { first, second, .. } => {
                [first, second].into_iter().for_each(renumber)
            }
            _ => {}
        }
        violation.to_string()
    }
}

fn next_claim(lines: &mut Lines<'_>) -> Result<Option<(usize, Claim)>, ReadError> {
    let mut blank_bytes = 0;
    while let Some((number, line)) = lines.next_line()? {
        if is_blank(line) {
            blank_bytes += line.len() + 1;
            if blank_bytes > limits::LINE_BYTES {
                let limit = limits::LINE_BYTES >> 20;
                let cause = format_args!("blank lines go on past the limit of {limit} MiB");
                return Err(ReadError::at(number, cause));
            }
        } else if line.trim_start().starts_with('{') {
            let claim = serde_json::from_str(line).map_err(|error| json::error_at(number, &error));
            return Ok(Some((number, claim?)));
        } else {
            let cause = r#"expected a solution as JSON on one line, like {"options":[0,3,4]}"#;
            return Err(ReadError::at(number, cause));
        }
    }
    Ok(None)
}
