//! A checked problem, with the user's names for its items and options.

use super::{AnyPruner, Color, Entry, ItemId, Matrix, Multiplicity, OptionId};
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

pub(super) type Set<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;
type SharedPruner = Option<Arc<dyn AnyPruner>>;

/// The user's names. A slot is a position in `items`, which is in order of first mention.
pub(super) struct Names<I> {
    pub items: Set<I>,
    pub id_of_slot: Vec<u32>,
    pub slot_of_id: Vec<u32>,
    pub colors: Set<String>,
}

/// The half of a problem that solvers and solutions share.
pub(crate) struct Options<C> {
    pub matrix: Arc<Matrix>,
    pub choices: Vec<C>,
}

/// An exact-cover problem, made by a [`Builder`](crate::Builder).
///
/// It never changes, and a clone shares its data. `I` names an item, and `C` is what an option
/// means to you.
///
/// ```
/// let mut builder = excover::Builder::new();
/// builder.primary(['a', 'b']);
/// builder.option("both", ['a', 'b']);
/// let problem = builder.build()?;
///
/// let id = problem.item_id(&'b').unwrap();
/// assert_eq!(problem.item(id), Some(&'b'));
/// assert_eq!(problem.options().map(|option| *option.choice()).collect::<Vec<_>>(), ["both"]);
/// # Ok::<(), excover::BuildError>(())
/// ```
pub struct Problem<I, C> {
    pub(super) names: Arc<Names<I>>,
    options: Arc<Options<C>>,
    pub(super) pruner: SharedPruner,
}

impl<I, C> Problem<I, C> {
    pub(super) fn new(names: Names<I>, options: Options<C>, pruner: SharedPruner) -> Self {
        Self { names: Arc::new(names), options: Arc::new(options), pruner }
    }

    /// Every item with its id: the primary items, then the secondary ones.
    pub fn items(&self) -> impl ExactSizeIterator<Item = (ItemId, &I)> + Clone {
        (0..self.matrix().item_count()).map(ItemId::new).map(|id| (id, self.name(id)))
    }

    /// The item with this id.
    pub fn item(&self, id: ItemId) -> Option<&I> {
        (id.index() < self.matrix().item_count()).then(|| self.name(id))
    }

    /// The id of an item.
    pub fn item_id<Q>(&self, item: &Q) -> Option<ItemId>
    where
        I: std::borrow::Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let slot = self.names.items.get_index_of(item)?;
        Some(ItemId::new(self.names.id_of_slot[slot] as usize))
    }

    /// How often a primary item must be covered; `None` for any other id.
    pub fn multiplicity(&self, id: ItemId) -> Option<Multiplicity> {
        self.matrix().multiplicities().get(id.index()).copied()
    }

    /// Every option, in the order in which they were added.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionRef<'_, I, C>> + Clone {
        self.matrix().options().map(|id| OptionRef { problem: self, id })
    }

    /// The option with this id.
    pub fn option(&self, id: OptionId) -> Option<OptionRef<'_, I, C>> {
        (id.index() < self.matrix().option_count()).then_some(OptionRef { problem: self, id })
    }

    /// The options that contain an item, in any colour, ascending. An unknown id has none.
    pub fn options_of(&self, item: ItemId) -> impl Iterator<Item = OptionRef<'_, I, C>> {
        let known = (item.index() < self.matrix().item_count()).then_some(item);
        let mut ids: Vec<_> = known.into_iter().flat_map(|it| self.matrix().column(it)).collect();
        ids.sort_unstable();
        ids.into_iter().map(|id| OptionRef { problem: self, id })
    }

    /// Whether some option has a [weight](crate::NewOption::weight) other than 1.
    pub fn has_weights(&self) -> bool {
        self.matrix().has_weights()
    }

    /// Whether some option is a [helper](crate::NewOption::helper).
    pub fn has_helpers(&self) -> bool {
        self.matrix().has_helpers()
    }

    /// Whether it has a [pruner](crate::Builder::pruner), which no file can hold.
    pub fn has_pruner(&self) -> bool {
        self.pruner.is_some()
    }

    pub(crate) fn pruner(&self) -> Option<&Arc<dyn AnyPruner>> {
        self.pruner.as_ref()
    }

    pub(crate) fn matrix(&self) -> &Arc<Matrix> {
        &self.options.matrix
    }

    pub(crate) fn shared_options(&self) -> &Arc<Options<C>> {
        &self.options
    }

    /// Like [`Self::item`], for an id that is known to be in range.
    pub(crate) fn name(&self, id: ItemId) -> &I {
        &self.names.items[self.names.slot_of_id[id.index()] as usize]
    }

    pub(crate) fn spell(&self, entry: Entry) -> (&I, Option<&str>) {
        let color = self.matrix().color(entry).map(|color| self.color_name(color));
        (self.name(self.matrix().item(entry)), color)
    }

    pub(crate) fn color_name(&self, color: Color) -> &str {
        &self.names.colors[color.0 as usize]
    }
}

impl<I, C> Clone for Problem<I, C> {
    fn clone(&self) -> Self {
        Self {
            names: self.names.clone(),
            options: self.options.clone(),
            pruner: self.pruner.clone(),
        }
    }
}

impl<I, C> fmt::Debug for Problem<I, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem")
            .field("items", &self.items().len())
            .field("options", &self.options().len())
            .finish()
    }
}

/// One option of a [`Problem`].
#[derive(Debug)]
pub struct OptionRef<'p, I, C> {
    problem: &'p Problem<I, C>,
    id: OptionId,
}

impl<'p, I, C> OptionRef<'p, I, C> {
    /// Its id.
    pub fn id(&self) -> OptionId {
        self.id
    }

    /// What it means to you.
    pub fn choice(&self) -> &'p C {
        &self.problem.options.choices[self.id.index()]
    }

    /// Its items, each with its colour if it has one, in the order in which they were given.
    pub fn items(
        &self,
    ) -> impl ExactSizeIterator<Item = (&'p I, Option<&'p str>)> + Clone + use<'p, I, C> {
        let problem = self.problem;
        problem.matrix().row(self.id).iter().map(|&entry| problem.spell(entry))
    }

    /// The weight of each of its [`items`](Self::items), which is 1 unless it was given another.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = u64> + Clone + use<'p, I, C> {
        self.problem.matrix().weighted_row(self.id).map(|(_, weight)| weight)
    }

    /// Whether it is a [helper](crate::NewOption::helper).
    pub fn is_helper(&self) -> bool {
        self.problem.matrix().is_helper(self.id)
    }

    /// Its cost.
    pub fn cost(&self) -> i64 {
        self.problem.matrix().cost(self.id)
    }
}
