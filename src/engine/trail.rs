//! The changes that an engine has made in place, so that it can undo them.

pub(super) struct Trail<Undo> {
    changes: Vec<Undo>,
    saves: Vec<usize>,
}

impl<Undo> Trail<Undo> {
    pub fn new() -> Self {
        Self { changes: Vec::new(), saves: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, change: Undo) {
        self.changes.push(change);
    }

    pub fn save(&mut self) {
        self.saves.push(self.changes.len());
    }

    pub fn forget_saves(&mut self) {
        self.saves.clear();
    }

    /// The latest change since the latest save, or since the start if there is no save. When none is
    /// left, that save is forgotten.
    #[inline]
    pub fn unwind(&mut self) -> Option<Undo> {
        if self.saves.pop_if(|&mut saved| saved == self.changes.len()).is_some() {
            return None;
        }
        self.changes.pop()
    }
}
