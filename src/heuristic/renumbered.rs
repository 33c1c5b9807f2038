//! Lets a heuristic that knows one problem's ids search a permuted copy of it.

use super::{Branches, Candidate, Chooser, Consult, DeadEnd};
use crate::engine::OpenItem;
use crate::model::{ItemId, OptionId};
use std::sync::Arc;

pub(super) struct Renumbered {
    inner: Box<dyn Chooser>,
    ids: Arc<Ids>,
    open_items: Vec<OpenItem>,
}

struct Ids {
    /// By id in the copy, the id that the heuristic knows.
    known_item: Vec<ItemId>,
    known_option: Vec<OptionId>,
    /// The way back.
    copied_item: Vec<ItemId>,
    copied_option: Vec<OptionId>,
}

impl Renumbered {
    pub fn new(inner: Box<dyn Chooser>, items: &[ItemId], options: &[OptionId]) -> Self {
        let (mut copied_item, mut copied_option) = (items.to_vec(), options.to_vec());
        for (new, old) in items.iter().enumerate() {
            copied_item[old.index()] = ItemId::new(new);
        }
        for (new, old) in options.iter().enumerate() {
            copied_option[old.index()] = OptionId::new(new);
        }
        let (known_item, known_option) = (items.into(), options.into());
        let ids = Arc::new(Ids { known_item, known_option, copied_item, copied_option });
        Self { inner, ids, open_items: Vec::new() }
    }

    fn known(&self, item: &Candidate) -> Candidate {
        Candidate { item: self.ids.known_item[item.item.index()], ..*item }
    }
}

impl Chooser for Renumbered {
    fn choose(&mut self, items: &[OpenItem], depth: u32) -> Option<Candidate> {
        let known = &self.ids.known_item;
        self.open_items.clear();
        self.open_items
            .extend(items.iter().map(|it| OpenItem { item: known[it.item.index()], ..*it }));
        let chosen = self.inner.choose(&self.open_items, depth)?;
        Some(Candidate { item: self.ids.copied_item[chosen.item.index()], ..chosen })
    }

    fn score_one(&mut self, item: &Candidate) -> u64 {
        self.inner.score_one(&self.known(item))
    }

    fn wants(&self) -> Consult {
        self.inner.wants()
    }

    fn hands_over(&self) -> bool {
        self.inner.hands_over()
    }

    fn branched(&mut self, item: &Candidate) {
        self.inner.branched(&self.known(item));
    }

    fn arrange(&mut self, item: &Candidate, branches: &mut Branches<'_>) {
        branches.0.iter_mut().for_each(|it| *it = self.ids.known_option[it.index()]);
        self.inner.arrange(&self.known(item), branches);
        branches.0.iter_mut().for_each(|it| *it = self.ids.copied_option[it.index()]);
    }

    fn failed(&mut self, at: &DeadEnd) {
        let known = |item: ItemId| self.ids.known_item[item.index()];
        let at = DeadEnd { item: known(at.item), branched_on: at.branched_on.map(known), ..*at };
        self.inner.failed(&at);
    }

    fn boxed_clone(&self) -> Box<dyn Chooser> {
        let (inner, ids) = (self.inner.boxed_clone(), self.ids.clone());
        Box::new(Self { inner, ids, open_items: Vec::new() })
    }
}
