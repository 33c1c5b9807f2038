//! Writes linear constraints over 0/1 variables: the CPLEX LP format, and OPB.

use super::columns::Columns;
use crate::format::error::quoted;
use crate::format::{Decimal, WriteError};
use crate::model::Literal;
use crate::{ItemId, Problem};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

/// Keeps lines within the 255 characters that some readers of LP files allow.
const TERMS_PER_LINE: usize = 5;

/// Variables past the options say whether an item has one of its colours.
struct Constraint<'c> {
    name: String,
    /// The item, on the first constraint that belongs to it.
    opens: Option<usize>,
    /// The item, if this is one of its bounds.
    bounds: Option<usize>,
    /// Coefficients and variables.
    terms: &'c [(i64, usize)],
    relation: &'static str,
    bound: u64,
}

/// Visits the constraints in their order.
fn constraints(
    columns: &Columns<'_>,
    mut visit: impl FnMut(Constraint<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let (options, mut colors) = (columns.count, 0);
    for option in columns.skipped() {
        let (name, terms) = (format!("skipped{option}"), &[(1, option)]);
        visit(Constraint { name, opens: None, bounds: None, terms, relation: "=", bound: 0 })?;
    }
    for item in 0..columns.matrix.item_count() {
        let mut opens = Some(item);
        let mut add = |name, bounds, terms: &[_], relation, bound| {
            visit(Constraint { name, opens: opens.take(), bounds, terms, relation, bound })
        };
        let mut uses: Vec<_> =
            columns.plain(item).map(|(weight, it)| (weight as i64, it)).collect();
        for holders in columns.colors(item) {
            let color = options + colors;
            for option in &holders {
                add(format!("y{colors}_x{option}"), None, &[(1, *option), (-1, color)], "<=", 0)?;
            }
            let any: Vec<_> = holders.iter().map(|&it| (1, it)).chain([(-1, color)]).collect();
            add(format!("y{colors}_used"), None, &any, ">=", 0)?;
            uses.push((1, color));
            colors += 1;
        }
        // Solvers work in floating point, so a bound is kept as small as its meaning allows.
        let total: u64 = uses.iter().map(|term| term.0 as u64).sum();
        let [min, max] = columns.bounds(item).map(|bound| bound.min(total + 1));
        let rows = [
            (min == max).then_some(("", "=", min)),
            (0 < min && min < max).then_some(("_min", ">=", min)),
            (min < max && max < total).then_some(("_max", "<=", max)),
        ];
        uses.extend(uses.is_empty().then_some((0, 0)));
        for (suffix, relation, bound) in rows.into_iter().flatten() {
            add(format!("item{item}{suffix}"), Some(item), &uses, relation, bound)?;
        }
    }
    for givens in columns.givens.iter() {
        let assumed = givens.assumed.iter().map(|option| (option, ">=", 1));
        let forbidden = givens.forbidden.iter().map(|option| (option, "<=", 0));
        for (&option, relation, bound) in assumed.chain(forbidden) {
            let (name, terms) = (format!("given{option}"), &[(1, columns.number(option))]);
            visit(Constraint { name, opens: None, bounds: None, terms, relation, bound })?;
        }
    }
    Ok(())
}

/// The numbers by which a proof refers to the OPB formula. They count from 1, and an equation is
/// two constraints.
pub(crate) struct Layout {
    /// By the variables of [`Literal`].
    pub numbers: Vec<u32>,
    /// For each item, the constraints for its lower and its upper bound.
    pub rows: Vec<[Option<u64>; 2]>,
    pub constraints: u64,
    pub variables: usize,
}

impl Layout {
    pub fn of(columns: &Columns<'_>) -> Result<Self, WriteError> {
        let (matrix, variables) = (columns.matrix, columns.variables()?);
        let (mut rows, mut count) = (vec![[None; 2]; matrix.item_count()], 0);
        constraints(columns, |Constraint { bounds, relation, .. }| {
            for (side, _) in ["<=", ">="].iter().enumerate().filter(|it| *it.1 != relation) {
                count += 1;
                bounds.into_iter().for_each(|item| rows[item][side] = Some(count));
            }
            Ok(())
        })?;
        let mut numbers: Vec<_> =
            matrix.options().map(|it| columns.number(it) as u32 + 1).collect();
        numbers.resize(Literal::variables(matrix), 0);
        let colors = (0..matrix.item_count()).flat_map(|it| &matrix.entries(ItemId::new(it))[1..]);
        for (&entry, number) in colors.zip(columns.count as u32 + 1..) {
            numbers[Literal::colored(matrix, entry).variable()] = number;
        }
        Ok(Self { numbers, rows, constraints: count, variables })
    }
}

pub(in crate::format) fn lp<I: Display, C>(
    problem: &Problem<I, C>,
    columns: &Columns<'_>,
    output: impl Write,
) -> Result<(), WriteError> {
    let variables = columns.variables()?;
    let variable = |number: usize| match number.checked_sub(columns.count) {
        Some(color) => format!("y{color}"),
        None => format!("x{number}"),
    };
    let sign = |value: i64| if value < 0 { '-' } else { '+' };
    let out = &mut BufWriter::new(output);
    writeln!(out, "\\ xk is option k. Each y says whether an item has one of its colours.")?;
    let costs = columns.costs().map(|(cost, option)| {
        let size = Decimal::new(cost.unsigned_abs().into(), columns.places);
        format!("{} {size} x{option}", sign(cost))
    });
    line(out, "Minimize\n cost:", costs, "\nSubject To")?;
    constraints(columns, |Constraint { name, opens, terms, relation, bound, .. }| {
        if let Some(item) = opens.and_then(|item| problem.item(ItemId::new(item))) {
            writeln!(out, "\\ item {}", quoted(&item.to_string()))?;
        }
        let terms = terms.iter().map(|&(factor, number)| match factor.unsigned_abs() {
            1 => format!("{} {}", sign(factor), variable(number)),
            size => format!("{} {size} {}", sign(factor), variable(number)),
        });
        line(out, &format!(" {name}:"), terms, &format!(" {relation} {bound}"))
    })?;
    line(out, "Binary\n", (0..variables).map(variable), "\nEnd")?;
    Ok(out.flush()?)
}

pub(crate) fn opb(columns: &Columns<'_>, output: impl Write) -> Result<(), WriteError> {
    let (variables, mut count) = (columns.variables()?, 0);
    constraints(columns, |_| {
        count += 1;
        Ok(())
    })?;
    let out = &mut BufWriter::new(output);
    writeln!(out, "* #variable= {variables} #constraint= {count}")?;
    writeln!(out, "* x(k+1) is option k, of {} options.", columns.count)?;
    let mut costs = columns.costs().filter(|&(cost, _)| cost != 0).peekable();
    if costs.peek().is_some() {
        write!(out, "min:")?;
        costs.try_for_each(|(cost, option)| write!(out, " {cost:+} x{}", option + 1))?;
        writeln!(out, " ;")?;
    }
    constraints(columns, |Constraint { terms, relation, bound, .. }| {
        // OPB has no `<=`.
        let (sign, relation) = if relation == "<=" { (-1, ">=") } else { (1, relation) };
        terms
            .iter()
            .try_for_each(|(factor, it)| write!(out, "{:+} x{} ", sign * factor, it + 1))?;
        writeln!(out, "{relation} {} ;", i128::from(sign) * i128::from(bound))
    })?;
    Ok(out.flush()?)
}

fn line(
    out: &mut impl Write,
    start: &str,
    terms: impl IntoIterator<Item: Display>,
    end: &str,
) -> io::Result<()> {
    out.write_all(start.as_bytes())?;
    for (index, term) in terms.into_iter().enumerate() {
        let wraps = index > 0 && index % TERMS_PER_LINE == 0;
        write!(out, "{} {term}", if wraps { "\n " } else { "" })?;
    }
    writeln!(out, "{end}")
}
