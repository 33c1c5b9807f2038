//! Names the subproblem that is left.
//!
//! The live options settle everything about secondary items and colours, and which plain items are
//! open. With the demands of the other items they are the whole subproblem.

use crate::engine::Backend;
use crate::model::{ItemId, Matrix, Multiplicity, OptionId};

pub(super) struct KeyMaker {
    with_multiplicity: Vec<ItemId>,
    options: Vec<OptionId>,
}

impl KeyMaker {
    pub fn new(matrix: &Matrix) -> Self {
        let items = matrix.multiplicities().iter().enumerate();
        let items = items.filter(|(_, times)| **times != Multiplicity::ONCE);
        Self {
            with_multiplicity: items.map(|(item, _)| ItemId::new(item)).collect(),
            options: Vec::new(),
        }
    }

    /// The words that making a key reads.
    pub fn words_read(&self, matrix: &Matrix) -> usize {
        matrix.option_count() / 64 + 8 * self.with_multiplicity.len()
    }

    pub fn append(&mut self, engine: &mut dyn Backend, key: &mut Vec<u64>) {
        // Most of a large problem is either done or untouched, so such words are stored as runs.
        let mut words = engine.live_words();
        while let Some(&word) = words.first() {
            key.push(word);
            let mut run = 1;
            if word == 0 || word == u64::MAX {
                run = words.iter().position(|&other| other != word).unwrap_or(words.len());
                key.push(run as u64);
            }
            words = &words[run..];
        }
        for &item in &self.with_multiplicity {
            let demand = engine.demand(item);
            self.options.clear();
            if demand.room > 0 {
                engine.options_of(item, &mut self.options);
            }
            // Room beyond the options that are left makes no difference.
            let room = u64::from(demand.room).min(self.options.len() as u64);
            key.push(u64::from(demand.need) << 32 | room);
        }
    }
}
