//! Names the subproblem that is left.
//!
//! The live options settle everything about secondary items and colours, and which plain items are
//! open. With the demands of the other items they are the whole subproblem.

use crate::engine::Backend;
use crate::model::{ItemId, Matrix, Multiplicity, OptionId};
use crate::tuning::memo::SHORT_KEY;

pub(crate) struct KeyMaker {
    with_multiplicity: Vec<ItemId>,
    weighted: Vec<ItemId>,
    /// Whether the live options as they are make a short key.
    is_short: bool,
    options: Vec<OptionId>,
}

impl KeyMaker {
    pub fn new(matrix: &Matrix) -> Self {
        let items = matrix.multiplicities().iter().enumerate();
        let items = items.filter(|&(item, &times)| {
            times != Multiplicity::ONCE || matrix.is_weighted(ItemId::new(item))
        });
        let with_multiplicity: Vec<_> = items.map(|(item, _)| ItemId::new(item)).collect();
        let is_short = with_multiplicity.is_empty() && matrix.option_count() <= 64 * SHORT_KEY;
        let (weighted, with_multiplicity) =
            with_multiplicity.iter().partition(|&&it| matrix.is_weighted(it));
        Self { with_multiplicity, weighted, is_short, options: Vec::new() }
    }

    /// The words that making a key reads.
    pub fn words_read(&self, matrix: &Matrix) -> usize {
        matrix.option_count() / 64 + 8 * self.with_multiplicity.len() + 2 * self.weighted.len()
    }

    /// A key for a table in which time counts for more than room. It may be made in `buffer`.
    #[inline]
    pub fn quick<'k>(
        &mut self,
        engine: &'k mut dyn Backend,
        buffer: &'k mut Vec<u64>,
    ) -> &'k [u64] {
        if self.is_short {
            return engine.live_words();
        }
        buffer.clear();
        self.append(engine, buffer);
        buffer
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
        key.extend(self.weighted.iter().flat_map(|&item| <[u64; 2]>::from(engine.remaining(item))));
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
