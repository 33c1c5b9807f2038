//! The memo's storage: counts by whole keys, within a fixed amount of memory.
//!
//! Each shard has a young and an old generation. When the young one is full it becomes the old one,
//! and whatever was not used during its time is gone.

use crate::model::Count;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use num_bigint::BigUint;
use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

const SHARDS: usize = 16;

/// The most bytes that the index can take for a record: at its emptiest, just after growing.
const INDEX_BYTES: usize = 21;

/// A count, and the work that finding it again would take.
pub(super) struct Known {
    pub count: Count,
    pub effort: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    start: u32,
    hash: u32,
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) * 0x1_0000_0001
}

#[derive(Default)]
struct Generation {
    index: HashTable<Slot>,
    /// Each record is its key's length and its effort, its count's length, its key, and its count.
    records: Vec<u64>,
}

impl Generation {
    fn find(&self, hash: u32, key: &[u64]) -> Option<Known> {
        let record = |slot: &Slot| &self.records[slot.start as usize..];
        let holds_key = |record: &[u64]| {
            record[0] >> 32 == key.len() as u64 && record[2..][..key.len()] == *key
        };
        let record = record(
            self.index.find(spread(hash), |slot| slot.hash == hash && holds_key(record(slot)))?,
        );
        let count = match record[2 + key.len()..][..record[1] as usize] {
            [small] => small.into(),
            ref digits => Count::from_big(BigUint::new(
                digits.iter().flat_map(|&d| [d as u32, (d >> 32) as u32]).collect(),
            )),
        };
        Some(Known { count, effort: record[0] as u32 })
    }

    /// Stores a record, unless that would take more than `budget` bytes.
    fn insert(
        &mut self,
        hash: u32,
        key: &[u64],
        digits: &[u64],
        effort: u32,
        budget: usize,
    ) -> bool {
        let start = self.records.len();
        let end = start + 2 + key.len() + digits.len();
        let most_words = budget.saturating_sub(INDEX_BYTES * (self.index.len() + 1)) / 8;
        if end > most_words.min(u32::MAX as usize) {
            return false;
        }
        if end > self.records.capacity()
            && self.records.try_reserve_exact((2 * end).min(most_words) - start).is_err()
        {
            return false;
        }
        if self.index.try_reserve(1, |slot| spread(slot.hash)).is_err() {
            return false;
        }
        self.records.extend([(key.len() as u64) << 32 | u64::from(effort), digits.len() as u64]);
        self.records.extend_from_slice(key);
        self.records.extend_from_slice(digits);
        self.index.insert_unique(spread(hash), Slot { start: start as u32, hash }, |slot| {
            spread(slot.hash)
        });
        true
    }
}

#[derive(Default)]
struct Shard {
    young: Generation,
    old: Generation,
}

impl Shard {
    fn insert(&mut self, hash: u32, key: &[u64], known: &Known, budget: usize) {
        let (small, big);
        let digits: &[u64] = match known.count.to_u64() {
            Some(count) => {
                small = [count];
                &small
            }
            None => {
                big = known.count.to_big().to_u64_digits();
                &big
            }
        };
        if !self.young.insert(hash, key, digits, known.effort, budget) {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.index.clear();
            self.young.records.clear();
            self.young.insert(hash, key, digits, known.effort, budget);
        }
    }
}

pub(super) struct Table {
    shards: [Mutex<Shard>; SHARDS],
    generation_bytes: usize,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self { shards: Default::default(), generation_bytes: bytes / SHARDS / 2 }
    }

    fn shard(&self, key: &[u64]) -> (MutexGuard<'_, Shard>, u32) {
        let hash = FixedState::default().hash_one(key);
        let shard = self.shards[(hash >> 32) as usize % SHARDS].lock();
        (shard.unwrap_or_else(PoisonError::into_inner), hash as u32)
    }

    pub fn get(&self, key: &[u64]) -> Option<Known> {
        let (mut shard, hash) = self.shard(key);
        shard.young.find(hash, key).or_else(|| {
            let known = shard.old.find(hash, key)?;
            shard.insert(hash, key, &known, self.generation_bytes);
            Some(known)
        })
    }

    pub fn insert(&self, key: &[u64], known: &Known) {
        let (mut shard, hash) = self.shard(key);
        shard.insert(hash, key, known, self.generation_bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_with_one_hash_stay_apart() {
        let mut generation = Generation::default();
        let keys: [&[u64]; 3] = [&[1, 2], &[1, 3], &[1]];
        for (key, count) in keys.iter().zip(10..) {
            assert!(generation.insert(7, key, &[count], 0, 1000));
        }
        for (key, count) in keys.iter().zip(10..) {
            assert_eq!(generation.find(7, key).unwrap().count, count);
        }
        assert!(generation.find(7, &[1, 2, 0]).is_none());
    }

    #[test]
    fn a_full_table_forgets_and_keeps_to_its_size() {
        let (table, big) = (Table::new(1 << 20), Count::from(u64::MAX) * &Count::from(u64::MAX));
        for n in 0..100_000 {
            table.insert(&[n, n], &Known { count: big.clone() + &n.into(), effort: 1 });
        }
        assert!(table.get(&[0, 0]).is_none());
        assert_eq!(table.get(&[99_999, 99_999]).unwrap().count, big + &99_999.into());
        let bytes = |g: &Generation| 8 * g.records.len() + g.index.allocation_size();
        let used: usize = table
            .shards
            .iter()
            .map(|s| s.lock().map(|s| bytes(&s.young) + bytes(&s.old)).unwrap())
            .sum();
        assert!(used <= 1 << 20, "{used}");
    }
}
