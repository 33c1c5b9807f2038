//! Turns a 0/1 program into an exact-cover problem with the same solutions.

use super::{Program, Row};
use crate::format::draft::Draft;
use crate::format::error::quoted;
use crate::format::style::Style;
use crate::format::{Document, Format, ReadError};
use crate::model::Slot;
use crate::{Multiplicity, limits};
use num_integer::Integer;

/// An item of an option: with its weight, and the variable that is its colour.
type Use = (Slot, u64, Option<usize>);

impl Program {
    pub(super) fn into_cover(mut self, format: Format) -> Result<Document, ReadError> {
        self.rows.iter_mut().for_each(Row::normalize);
        // The two halves of a range come one after the other.
        self.rows.dedup_by(|next, row| {
            let is_range = next.terms == row.terms
                && !row.terms.is_empty()
                && (row.min.is_none() && next.max.is_none()
                    || row.max.is_none() && next.min.is_none())
                && row.terms.iter().all(|term| term.1 > 0);
            if is_range {
                (row.min, row.max) = (row.min.or(next.min), row.max.or(next.max));
            }
            is_range
        });
        let colors = self.take_colors();
        let (mut draft, mut uses) =
            (Draft::default(), vec![Vec::<Use>::new(); self.variables.len()]);
        let (packing, others): (Vec<_>, Vec<_>) =
            self.rows.iter().partition(|row| row.is_packing());
        for row in others {
            let slot = declare(&mut draft, &row.name, Some(row.times()?))?;
            row.terms
                .iter()
                .for_each(|&(variable, weight)| uses[variable].push((slot, weight as u64, None)));
        }
        self.check_binary()?;
        // An option needs a primary item, and a fixed variable an item that fixes it.
        for (index, (name, variable)) in self.variables.iter().enumerate() {
            let (min, max) = (variable.lower as usize, variable.upper.min(1.0) as usize);
            if !colors.contains_key(&index) && (uses[index].is_empty() || (min, max) != (0, 1)) {
                let is_empty = variable.lower > variable.upper;
                let times = if is_empty { 2.into() } else { (min..=max).into() };
                uses[index].push((declare(&mut draft, name, Some(times))?, 1, None));
            }
        }
        let has_constant = self.constant != 0.into();
        let constant = has_constant
            .then(|| declare(&mut draft, "constant", Some(Multiplicity::ONCE)))
            .transpose()?;
        for row in packing {
            let slot = declare(&mut draft, &row.name, None)?;
            for &(variable, _) in &row.terms {
                let own = [variable];
                let (options, color) =
                    colors.get(&variable).map_or((&own[..], None), |it| (it, Some(variable)));
                for &option in options {
                    if uses[option].last().is_some_and(|last| last.0 == slot) {
                        return Err(row.refusal("it holds a variable twice, once through a colour"));
                    }
                    uses[option].push((slot, 1, color));
                }
            }
        }

        let variables =
            self.variables.iter().zip(uses).enumerate().filter(|(at, _)| !colors.contains_key(at));
        let options = variables.map(|(_, ((name, variable), uses))| (&**name, variable.cost, uses));
        let constant = constant.map(|slot| ("constant", self.constant, vec![(slot, 1, None)]));
        for (position, (name, cost, uses)) in options.chain(constant).enumerate() {
            for (slot, weight, color) in uses {
                let color = color
                    .and_then(|it| self.variables.get_index(it))
                    .map(|it| draft.builder.color_named(it.0));
                draft.entries.push((slot, color, weight));
            }
            draft.labels.set(position, name);
            let cost = if self.maximizes { -cost } else { cost };
            draft
                .add_option(0, cost)
                .map_err(|cause| ReadError::in_file(format_args!("{}: {cause}", quoted(name))))?;
        }
        if self.maximizes {
            draft.warn_of_file("the objective is to be maximised, so each cost is its negative");
        }
        draft.finish(format, Style::plain())
    }

    /// A whole variable is binary by its bounds, or because a row has no room for it twice.
    fn check_binary(&self) -> Result<(), ReadError> {
        let mut is_bounded: Vec<_> = self.variables.values().map(|it| it.upper <= 1.0).collect();
        for row in &self.rows {
            let limited =
                row.terms.iter().filter(|term| row.max.is_some_and(|max| max < 2 * term.1));
            limited.for_each(|term| is_bounded[term.0] = true);
        }
        for ((name, variable), is_bounded) in self.variables.iter().zip(is_bounded) {
            if variable.lower < 0.0 || variable.lower > 1.0 || !is_bounded {
                let cause = "may be other than 0 and 1; declare it binary";
                return Err(ReadError::in_file(format!("the variable {} {cause}", quoted(name))));
            }
        }
        Ok(())
    }
}

/// Rows and variables may share names, so a name that is taken gets a number.
fn declare(draft: &mut Draft, name: &str, times: Option<Multiplicity>) -> Result<Slot, ReadError> {
    let mut name = name.to_owned();
    while draft.builder.known_slot(&name).is_some() {
        name = format!("{name}_{}", draft.builder.declared_count());
    }
    draft.declare(&name, times).map_err(ReadError::in_file)
}

impl Row {
    /// Sorts and merges the terms, and divides by what they have in common, a minus included.
    fn normalize(&mut self) {
        self.terms.sort_unstable();
        self.terms.dedup_by(|next, term| (next.0 == term.0).then(|| term.1 += next.1).is_some());
        self.terms.retain(|term| term.1 != 0);
        if self.terms.iter().all(|term| term.1 < 0) {
            self.terms.iter_mut().for_each(|term| term.1 = -term.1);
            (self.min, self.max) = (self.max.map(|it| -it), self.min.map(|it| -it));
        }
        let divisor = self.terms.iter().fold(0, |divisor, term| term.1.gcd(&divisor)).max(1);
        self.terms.iter_mut().for_each(|term| term.1 /= divisor);
        self.min = self.min.map(|min| Integer::div_ceil(&min, &divisor));
        self.max = self.max.map(|max| Integer::div_floor(&max, &divisor));
    }

    fn times(&self) -> Result<Multiplicity, ReadError> {
        if self.terms.iter().any(|term| term.1 < 0) {
            return Err(self.refusal("it has coefficients of both signs"));
        }
        let total: i128 = self.terms.iter().map(|term| term.1).sum();
        if total >= i128::from(limits::WEIGHT.min(usize::MAX as u64)) {
            return Err(self.refusal("its coefficients are too large"));
        }
        let (min, max) = (self.min.unwrap_or(0).max(0), self.max.unwrap_or(total).min(total));
        // A row that cannot hold asks for more than its options have.
        let (min, max) = if min > max { (total + 1, total + 1) } else { (min, max) };
        Ok((min as usize..=max as usize).into())
    }

    pub(super) fn refusal(&self, cause: &str) -> ReadError {
        let name = quoted(&self.name);
        ReadError::at(self.line, format_args!("row {name} is no exact cover: {cause}"))
    }
}
