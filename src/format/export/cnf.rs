//! Writes DIMACS CNF.

use super::columns::Columns;
use crate::ItemId;
use crate::format::WriteError;
use crate::format::error::cannot_hold;
use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

/// Up to this many, a clause for each pair takes no more room than a chain of new variables.
const MOST_PAIRED: usize = 8;

pub(in crate::format) fn cnf(columns: &Columns<'_>, output: impl Write) -> Result<(), WriteError> {
    // The header needs the sizes, and encoding twice spares keeping the clauses.
    let mut clauses = 0u64;
    let variables = encode(columns, &mut |_| {
        clauses += 1;
        Ok(())
    })?;
    if variables > i32::MAX.into() {
        return cannot_hold("CNF", format_args!("{variables} variables"));
    }
    let mut output = BufWriter::new(output);
    writeln!(output, "c Variable k + 1 is option k, of {} options.", columns.count)?;
    writeln!(output, "p cnf {variables} {clauses}")?;
    encode(columns, &mut |clause| {
        clause.iter().try_for_each(|literal| write!(output, "{literal} "))?;
        output.write_all(b"0\n")
    })?;
    Ok(output.flush()?)
}

type Literal = i64;
type Sink<'s> = &'s mut dyn FnMut(&[Literal]) -> io::Result<()>;

/// Returns the number of variables.
fn encode(columns: &Columns<'_>, clause: Sink<'_>) -> io::Result<Literal> {
    let mut encoder = Encoder { variables: columns.count as Literal, clause };
    let literal = |option: usize| option as Literal + 1;
    columns.skipped().try_for_each(|option| (encoder.clause)(&[-literal(option)]))?;
    for item in 0..columns.matrix.item_count() {
        if columns.matrix.is_weighted(ItemId::new(item)) {
            let terms = columns.plain(item).map(|(weight, option)| (weight, literal(option)));
            encoder.sum_between(columns.bounds(item), terms)?;
            continue;
        }
        let mut uses: Vec<_> = columns.plain(item).map(|(_, option)| literal(option)).collect();
        for options in columns.colors(item) {
            uses.push(encoder.any(&Vec::from_iter(options.into_iter().map(literal)))?);
        }
        let [min, max] = columns.bounds(item).map(|bound| bound as usize);
        encoder.between(min, max, &uses)?;
    }
    Ok(encoder.variables)
}

struct Encoder<'s> {
    variables: Literal,
    clause: Sink<'s>,
}

impl Encoder<'_> {
    /// A literal that is true exactly if one of these is.
    fn any(&mut self, literals: &[Literal]) -> io::Result<Literal> {
        if let [only] = literals {
            return Ok(*only);
        }
        self.variables += 1;
        let any = self.variables;
        literals.iter().try_for_each(|literal| (self.clause)(&[-literal, any]))?;
        (self.clause)(&[literals, &[-any]].concat())?;
        Ok(any)
    }

    fn between(&mut self, min: usize, max: usize, literals: &[Literal]) -> io::Result<()> {
        if min > literals.len() {
            return (self.clause)(&[]);
        }
        // Only a bound above 1 that can be broken needs counting.
        let counts_max = (2..literals.len()).contains(&max);
        let needed = if counts_max { max + 1 } else { min };
        let sorted = if needed > 1 { self.sorted(literals, needed)? } else { Vec::new() };
        match min {
            0 => {}
            1 => (self.clause)(literals)?,
            _ => (self.clause)(&[sorted[min - 1]])?,
        }
        match max {
            0 => literals.iter().try_for_each(|literal| (self.clause)(&[-literal])),
            1 => self.at_most_one(literals),
            _ if counts_max => (self.clause)(&[-sorted[max]]),
            _ => Ok(()),
        }
    }

    /// Adds the weights in binary, so that their size hardly matters, and compares the sum.
    fn sum_between(
        &mut self,
        [min, max]: [u64; 2],
        terms: impl Iterator<Item = (u64, Literal)>,
    ) -> io::Result<()> {
        let mut columns = vec![VecDeque::new(); u64::BITS as usize];
        for (weight, literal) in terms {
            (0..columns.len())
                .filter(|bit| weight >> bit & 1 == 1)
                .for_each(|bit| columns[bit].push_back(literal));
        }
        for bit in 0..columns.len() {
            while columns[bit].len() > 1 {
                let count = columns[bit].len().min(3);
                let inputs: Vec<_> = columns[bit].drain(..count).collect();
                let (mut sum, mut carries) = (inputs[0], Vec::new());
                for &next in &inputs[1..] {
                    let (either, both) = (self.any(&[sum, next])?, -self.any(&[-sum, -next])?);
                    sum = -self.any(&[-either, both])?;
                    carries.push(both);
                }
                columns[bit].push_back(sum);
                // No sum reaches the last bit.
                if let Some(higher) = columns.get_mut(bit + 1) {
                    higher.push_back(self.any(&carries)?);
                }
            }
        }
        // The sum is too small if, at a bit where the bound has a 1 and it has not, it also lacks
        // each higher bit that the bound lacks. Too large is the same, with all bits flipped.
        for (bound, sign) in [(min, 1), (!max, -1)] {
            let mut higher = Vec::new();
            for (bit, column) in columns.iter().enumerate().rev() {
                let (literal, is_set) = (column.front().map(|it| sign * it), bound >> bit & 1 == 1);
                let is_true = literal.is_none() && sign < 0;
                match (is_set, is_true) {
                    (true, false) => (self.clause)(&[&higher, literal.as_slice()].concat())?,
                    (false, false) => higher.extend(literal),
                    (false, true) => break,
                    (true, true) => {}
                }
            }
        }
        Ok(())
    }

    /// Excludes pairs within a small group, whose disjunction then joins the next group.
    fn at_most_one(&mut self, mut literals: &[Literal]) -> io::Result<()> {
        let mut group = Vec::new();
        loop {
            let room = if literals.len() <= MOST_PAIRED { literals.len() } else { MOST_PAIRED / 2 };
            group.extend(&literals[..room]);
            literals = &literals[room..];
            for (index, second) in group.iter().enumerate() {
                group[..index]
                    .iter()
                    .try_for_each(|first: &Literal| (self.clause)(&[-first, -second]))?;
            }
            if literals.is_empty() {
                return Ok(());
            }
            group = vec![self.any(&group)?];
        }
    }

    /// The first `needed` outputs of a sorting network: output `n` is true if over `n` inputs are.
    fn sorted(&mut self, literals: &[Literal], needed: usize) -> io::Result<Vec<Literal>> {
        if literals.len() < 2 {
            return Ok(literals.into());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.sorted(left, needed)?, self.sorted(right, needed)?);
        let mut merged = self.merged(&left, &right)?;
        merged.truncate(needed);
        Ok(merged)
    }

    /// Batcher's odd-even merge.
    fn merged(&mut self, left: &[Literal], right: &[Literal]) -> io::Result<Vec<Literal>> {
        match (left, right) {
            ([], rest) | (rest, []) => return Ok(rest.into()),
            (&[a], &[b]) => return Ok(vec![self.any(&[a, b])?, -self.any(&[-a, -b])?]),
            _ => {}
        }
        let alternate = |list: &[Literal], start| -> Vec<_> {
            list.iter().skip(start).step_by(2).copied().collect()
        };
        let even = self.merged(&alternate(left, 0), &alternate(right, 0))?;
        let odd = self.merged(&alternate(left, 1), &alternate(right, 1))?;
        let mut merged = vec![even[0]];
        for index in 0..odd.len().max(even.len() - 1) {
            let (odd, even) = (odd.get(index..=index), even.get(index + 1..=index + 1));
            merged.extend(self.merged(odd.unwrap_or_default(), even.unwrap_or_default())?);
        }
        Ok(merged)
    }
}
