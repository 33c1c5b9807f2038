//! Reads OPB, the format of the pseudo-Boolean competitions. `x(k+1)` becomes option `k`.

use super::{Program, Row, Variable};
use crate::format::draft::within;
use crate::format::error::quoted;
use crate::format::source::Source;
use crate::format::{Decimal, ReadError};
use crate::limits;

pub(super) fn read(source: Source<'_>) -> Result<Program, ReadError> {
    let (mut program, mut announced, mut entries) = (Program::default(), None, 0);
    let mut has_objective = false;
    source.for_each(|line, text| {
        let text = text.trim();
        if let Some(comment) = text.strip_prefix('*') {
            let size =
                |name| comment.split_once(name)?.1.split_whitespace().next()?.parse::<usize>().ok();
            announced = announced.or(size("#constraint="));
            return program.number_up_to(size("#variable=").unwrap_or(0));
        }
        let text = text.strip_suffix(';').ok_or("the line must end with `;`")?;
        if let Some(("min" | "max", terms)) = text.split_once(':') {
            if std::mem::replace(&mut has_objective, true) {
                return Err("this is a second objective".into());
            }
            program.maximizes = text.starts_with("max");
            let (terms, constant) = program.terms(terms)?;
            program.constant = Decimal::new(constant, 0);
            for (variable, factor) in terms {
                program.variables[variable].cost.add(Decimal::new(factor, 0))?;
            }
            return Ok(());
        }
        let (left, bound) = text.split_once('=').ok_or("expected `>=`, `<=` or `=`")?;
        let (terms, constant) = program.terms(left.strip_suffix(['<', '>']).unwrap_or(left))?;
        let bound = Some(whole(bound.trim())? - constant);
        let (min, max) =
            (bound.filter(|_| !left.ends_with('<')), bound.filter(|_| !left.ends_with('>')));
        entries += terms.len();
        let name = format!("c{}", program.rows.len() + 1);
        program.rows.push(Row { name, line, terms, min, max });
        within(program.rows.len(), limits::OPTIONS, "rows")?;
        within(entries, limits::ENTRIES / 4, "terms")
    })?;
    let found = program.rows.len();
    if let Some(count) = announced.filter(|&count| count != found) {
        let cause = format_args!("the file announces {count} constraints, but has {found}");
        return Err(ReadError::in_file(cause));
    }
    Ok(program)
}

fn whole(word: &str) -> Result<i128, String> {
    let number = word.parse::<i64>().map(i128::from);
    number.map_err(|_| {
        format!("expected a whole number of at most 64 bits, but found {}", quoted(word))
    })
}

impl Program {
    fn number_up_to(&mut self, count: usize) -> Result<(), String> {
        within(count, limits::ITEMS, "variables")?;
        let names = (self.variables.len() + 1..=count).map(|number| format!("x{number}"));
        self.variables.extend(names.map(|name| (name, Variable::binary())));
        Ok(())
    }

    /// The terms of a sum, and its constant: `~x` is `1 - x`.
    fn terms(&mut self, sum: &str) -> Result<(Vec<(usize, i128)>, i128), String> {
        let (mut words, mut terms, mut constant) = (sum.split_whitespace(), Vec::new(), 0);
        while let Some(word) = words.next() {
            let (factor, literal) = (whole(word)?, words.next().unwrap_or_default());
            let name = literal.strip_prefix('~').unwrap_or(literal);
            let number =
                name.strip_prefix('x').and_then(|digits| digits.parse().ok()).filter(|&it| it > 0);
            let number: usize = number.ok_or_else(|| {
                format!("expected a variable such as x1, but found {}", quoted(literal))
            })?;
            self.number_up_to(number)?;
            constant += if name == literal { 0 } else { factor };
            terms.push((number - 1, if name == literal { factor } else { -factor }));
        }
        Ok((terms, constant))
    }
}
