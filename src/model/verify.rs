//! Checks a solution against the definition of a cover. It shares no logic with the engines.

use super::{Matrix, OptionId, Problem};
use bitvec::bitvec;
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

/// Why a set of options is not a solution. Items are named by their `Debug` form.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the culprits that each variant describes")]
pub enum Violation {
    /// The problem has no such option.
    #[error("there is no option {option}")]
    #[non_exhaustive]
    UnknownOption { option: OptionId },
    /// An option is listed twice.
    #[error("option {option} is used twice")]
    #[non_exhaustive]
    RepeatedOption { option: OptionId },
    /// A primary item is covered too seldom.
    #[error("item {item} is covered {times} times, but needs at least {min}")]
    #[non_exhaustive]
    Undercovered { item: String, times: usize, min: usize },
    /// A primary item is covered too often.
    #[error("item {item} is covered {times} times, but allows at most {max}")]
    #[non_exhaustive]
    Overcovered { item: String, times: usize, max: usize },
    /// Two options share a secondary item without agreeing on a colour.
    #[error("options {first} and {second} both use item {item}, and not in one colour")]
    #[non_exhaustive]
    Clash { item: String, first: OptionId, second: OptionId },
    /// The options cover the items, but the problem's [pruner](crate::Builder::pruner) objects.
    #[error("the options cover every item, but break a rule that the problem's pruner checks")]
    Rejected,
}

crate::readable::debug_as_display!(Violation);

impl<I: Eq + Hash + Debug, C> Problem<I, C> {
    /// Checks that `options` is a solution, straight from the definition.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(['a', 'b']);
    /// let a = builder.option((), ['a']).id();
    /// let b = builder.option((), ['b']).id();
    /// let problem = builder.build()?;
    /// assert!(problem.verify(&[a, b]).is_ok());
    /// assert!(problem.verify(&[a]).unwrap_err().to_string().contains("'b'"));
    /// # Ok::<(), excover::BuildError>(())
    /// ```
    pub fn verify(&self, options: &[OptionId]) -> Result<(), Violation> {
        let mut used = bitvec![0; self.options().len()];
        let mut users: HashMap<&I, Vec<(OptionId, Option<&str>)>> = HashMap::new();
        let mut totals: HashMap<&I, u64> = HashMap::new();
        for &option in options {
            let row = self.option(option).ok_or(Violation::UnknownOption { option })?;
            if used.replace(option.index(), true) {
                return Err(Violation::RepeatedOption { option });
            }
            for ((item, color), weight) in row.items().zip(row.weights()) {
                *totals.entry(item).or_default() += weight;
                users.entry(item).or_default().push((option, color));
            }
        }
        for (id, name) in self.items() {
            let users = users.get(name).map_or(&[][..], Vec::as_slice);
            let (total, item) = (totals.get(name).copied().unwrap_or(0), || format!("{name:?}"));
            let times = usize::try_from(total).unwrap_or(usize::MAX);
            match self.multiplicity(id).map(|allowed| (allowed.min(), allowed.max())) {
                Some((min, _)) if times < min => {
                    return Err(Violation::Undercovered { item: item(), times, min });
                }
                Some((_, max)) if times > max => {
                    return Err(Violation::Overcovered { item: item(), times, max });
                }
                Some(_) => {}
                None => {
                    for pair in users.windows(2) {
                        let ((first, color), (second, other)) = (pair[0], pair[1]);
                        if color.is_none() || color != other {
                            return Err(Violation::Clash { item: item(), first, second });
                        }
                    }
                }
            }
        }
        let is_allowed = self.pruner().is_none_or(|it| it.boxed_clone().allows(options, true));
        if is_allowed { Ok(()) } else { Err(Violation::Rejected) }
    }
}

impl Matrix {
    /// Whether `options` is a solution. It is the quick form of [`Problem::verify`].
    pub fn is_solution(&self, options: &[OptionId]) -> bool {
        let mut used = bitvec![0; self.option_count()];
        let mut uses = vec![(0, None); self.item_count()];
        let agrees = |(entry, weight)| {
            let (times, color) = &mut uses[self.item(entry).index()];
            let is_shared = *times > 0 && !self.is_primary(entry);
            let earlier = std::mem::replace(color, self.color(entry));
            *times += weight;
            !is_shared || (earlier.is_some() && earlier == *color)
        };
        options.iter().all(|it| it.index() < used.len() && !used.replace(it.index(), true))
            && options.iter().flat_map(|&option| self.weighted_row(option)).all(agrees)
            && (self.multiplicities().iter().zip(&uses)).all(|(allowed, (times, _))| {
                (allowed.min() as u64..=allowed.most()).contains(times)
            })
    }
}
