//! One solution of a problem.

use super::{OptionId, Options};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use smallvec::SmallVec;
use std::fmt;
use std::sync::Arc;

type OptionList = SmallVec<[OptionId; 24]>;

/// A set of options that covers a problem.
///
/// The options come in no particular order, and two solutions are equal when they hold the same
/// ones. A solution serialises as `{"options":[0,3,4]}`, ascending.
pub struct Solution<C> {
    source: Arc<Options<C>>,
    options: OptionList,
}

impl<C> Solution<C> {
    pub(crate) fn new(source: &Arc<Options<C>>, options: &[OptionId]) -> Self {
        Self { source: source.clone(), options: SmallVec::from_slice(options) }
    }

    /// Turns this into another solution of the same problem, by replacing all options but the
    /// first `kept`.
    #[inline]
    pub(crate) fn overwrite(&mut self, kept: usize, added: &[OptionId]) {
        if self.options.len() != kept + added.len() {
            self.options.resize(kept + added.len(), OptionId::new(0));
        }
        self.options[kept..].copy_from_slice(added);
    }

    /// The ids of the options, the assumed ones included.
    pub fn options(&self) -> &[OptionId] {
        &self.options
    }

    /// What each option means to you, in the order of [`options`](Self::options).
    pub fn choices(&self) -> impl ExactSizeIterator<Item = &C> + Clone {
        let choices = self.source.choices.as_slice();
        self.options.iter().map(|option| &choices[option.index()])
    }

    /// The sum of the options' costs. It is wide enough never to overflow.
    pub fn cost(&self) -> i128 {
        self.source.matrix.total_cost(&self.options)
    }

    fn ascending(&self) -> OptionList {
        let mut options = self.options.clone();
        options.sort_unstable();
        options
    }
}

impl<C> Clone for Solution<C> {
    fn clone(&self) -> Self {
        Self::new(&self.source, &self.options)
    }
}

impl<C> PartialEq for Solution<C> {
    fn eq(&self, other: &Self) -> bool {
        self.ascending() == other.ascending()
    }
}

impl<C> Eq for Solution<C> {}

impl<C: fmt::Debug> fmt::Debug for Solution<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.choices()).finish()
    }
}

impl<C> Serialize for Solution<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Solution", 1)?;
        fields.serialize_field("options", self.ascending().as_slice())?;
        fields.end()
    }
}
