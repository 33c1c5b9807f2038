//! Checks a solution against the definition of a cover. It shares no logic with the engines.

use super::{ItemId, Matrix, OptionId, Problem};
use bitvec::bitvec;
use std::fmt::Debug;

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

impl<I: Debug, C> Problem<I, C> {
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
        self.matrix().verify(options, &|item| format!("{:?}", self.name(item)))?;
        let is_allowed = self.pruner().is_none_or(|it| it.boxed_clone().allows(options, true));
        if is_allowed { Ok(()) } else { Err(Violation::Rejected) }
    }
}

impl Matrix {
    /// Whether `options` is a solution, whatever a pruner may say.
    pub fn is_solution(&self, options: &[OptionId]) -> bool {
        self.verify(options, &|_| String::new()).is_ok()
    }

    /// Of several items at fault, it names the first.
    fn verify(
        &self,
        options: &[OptionId],
        name: &dyn Fn(ItemId) -> String,
    ) -> Result<(), Violation> {
        let mut used = bitvec![0; self.option_count()];
        let mut totals = vec![0; self.primary_count()];
        // For each secondary item, the last option that used it, and in which entry.
        let mut users = vec![None; self.item_count() - self.primary_count()];
        let mut clashes = Vec::new();
        for &option in options {
            if option.index() >= used.len() {
                return Err(Violation::UnknownOption { option });
            } else if used.replace(option.index(), true) {
                return Err(Violation::RepeatedOption { option });
            }
            for (entry, weight) in self.weighted_row(option) {
                let item = self.item(entry);
                if self.is_primary(entry) {
                    totals[item.index()] += weight;
                } else if let Some((first, earlier)) =
                    users[item.index() - totals.len()].replace((option, entry))
                    && (earlier != entry || self.color(entry).is_none())
                {
                    clashes.push((item, first, option));
                }
            }
        }
        for (index, (allowed, total)) in self.multiplicities().iter().zip(totals).enumerate() {
            let (item, min, max) = (ItemId::new(index), allowed.min(), allowed.max());
            let times = usize::try_from(total).unwrap_or(usize::MAX);
            if times < min {
                return Err(Violation::Undercovered { item: name(item), times, min });
            } else if times > max {
                return Err(Violation::Overcovered { item: name(item), times, max });
            }
        }
        match clashes.into_iter().min_by_key(|&(item, ..)| item) {
            Some((item, first, second)) => {
                Err(Violation::Clash { item: name(item), first, second })
            }
            None => Ok(()),
        }
    }
}
