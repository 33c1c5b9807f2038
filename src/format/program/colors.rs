//! Finds the variables that stand for colours, as the LP and OPB writers make them.
//!
//! Such a variable is 1 exactly if one of its options is, costs nothing, and has no other use than
//! in one row that allows at most one of its variables.

use super::{Program, Row};
use std::collections::BTreeMap;

impl Program {
    /// Each colour with its options. The rows that tie them together are taken out.
    pub(super) fn take_colors(&mut self) -> BTreeMap<usize, Vec<usize>> {
        let mut uses = vec![0; self.variables.len()];
        self.rows.iter().flat_map(|row| &row.terms).for_each(|term| uses[term.0] += 1);
        // For each variable: the options that imply it, the options that it implies one of, and
        // the rows that say so.
        let mut ties = BTreeMap::<usize, (Vec<usize>, Vec<usize>, Vec<usize>)>::new();
        for (index, row) in self.rows.iter().enumerate() {
            let Some((color, options, implies_color)) = row.as_tie() else { continue };
            let (implying, implied, rows) = ties.entry(color).or_default();
            if implies_color { implying } else { implied }.extend(options);
            rows.push(index);
        }
        let mut in_packing = vec![None; uses.len()];
        for row in self.rows.iter().filter(|row| row.is_packing()) {
            row.terms.iter().for_each(|term| in_packing[term.0] = Some(row));
        }
        let (mut colors, mut is_tie) = (BTreeMap::new(), vec![false; self.rows.len()]);
        for (&color, (implying, implied, rows)) in &ties {
            let (variable, mut implying) = (&self.variables[color], implying.clone());
            implying.sort_unstable();
            if implying == *implied
                && rows.len() == implied.len() + 1
                && uses[color] == rows.len() + usize::from(in_packing[color].is_some())
                && (variable.cost, variable.lower, variable.upper) == (0.into(), 0.0, 1.0)
                && implied
                    .iter()
                    .all(|it| !ties.contains_key(it) && self.variables[*it].upper <= 1.0)
            {
                rows.iter().for_each(|&row| is_tie[row] = true);
                colors.insert(color, implying);
            }
        }
        let mut is_tie = is_tie.into_iter();
        self.rows.retain(|_| is_tie.next() == Some(false));
        colors
    }
}

impl Row {
    /// Reads `x - y <= 0` or `x1 + x2 - y >= 0`, or either negated, where `y` is the last variable.
    /// The flag says that it is the first form.
    fn as_tie(&self) -> Option<(usize, Vec<usize>, bool)> {
        let (&(color, sign), options) = self.terms.split_last()?;
        let is_upper = match (self.min, self.max) {
            (None, Some(0)) => sign < 0,
            (Some(0), None) => sign > 0,
            _ => return None,
        };
        let fits = sign.abs() == 1 && !options.is_empty() && options.iter().all(|it| it.1 == -sign);
        (fits && (!is_upper || options.len() == 1))
            .then(|| (color, options.iter().map(|it| it.0).collect(), is_upper))
    }

    /// Whether it allows at most one of its variables.
    pub(super) fn is_packing(&self) -> bool {
        self.max == Some(1)
            && self.min.is_none_or(|min| min <= 0)
            && self.terms.iter().all(|it| it.1 == 1)
    }
}
