//! The memo's storage: counts by whole keys, within a fixed amount of memory.
//!
//! A full shard keeps the half of its records that would take the most work to find again. The
//! freed half then serves the newest records, which are the likeliest to be asked for.

use crate::model::Count;
use crate::platform::memory::has_room;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use num_bigint::BigUint;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

const SHARDS: usize = 16;

/// The most bytes that a record takes outside `records`: in the index at its emptiest, just after
/// growing, and in the list that eviction sorts.
const OVERHEAD_BYTES: usize = 21 + 8;

/// A count, and the work that finding it again would take.
pub(crate) struct Known {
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

/// A record's words: two of lengths, hash and effort, then its key, then the digits of its count.
#[derive(Clone, Copy)]
struct Record<'r>(&'r [u64]);

impl<'r> Record<'r> {
    fn head(hash: u32, effort: u32, key: usize, digits: usize) -> [u64; 2] {
        [(key as u64) << 32 | digits as u64, u64::from(hash) << 32 | u64::from(effort)]
    }

    fn hash(self) -> u32 {
        (self.0[1] >> 32) as u32
    }

    fn effort(self) -> u32 {
        self.0[1] as u32
    }

    fn key(self) -> &'r [u64] {
        &self.0[2..][..(self.0[0] >> 32) as usize]
    }

    fn digits(self) -> &'r [u64] {
        &self.0[2 + self.key().len()..][..self.0[0] as u32 as usize]
    }

    fn len(self) -> usize {
        2 + self.key().len() + self.digits().len()
    }
}

#[derive(Default)]
struct Shard {
    index: HashTable<Slot>,
    records: Vec<u64>,
}

impl Shard {
    fn record(&self, start: u32) -> Record<'_> {
        Record(&self.records[start as usize..])
    }

    fn find(&self, hash: u32, key: &[u64]) -> Option<Known> {
        let matches = |slot: &Slot| slot.hash == hash && self.record(slot.start).key() == key;
        let record = self.record(self.index.find(spread(hash), matches)?.start);
        let halves = |&digit: &u64| [digit as u32, (digit >> 32) as u32];
        let count = match *record.digits() {
            [small] => small.into(),
            ref digits => Count::from_big(BigUint::new(digits.iter().flat_map(halves).collect())),
        };
        Some(Known { count, effort: record.effort() })
    }

    /// Stores a record, unless that would take more than `budget` bytes, or more than there are.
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
        let most_words = budget.saturating_sub(OVERHEAD_BYTES * (self.index.len() + 1)) / 8;
        let grown = (2 * end).min(most_words).saturating_sub(start);
        let records_fit = end <= self.records.capacity();
        let index_fits = self.index.len() < self.index.capacity();
        if end > most_words.min(u32::MAX as usize)
            || !(records_fit
                || has_room(8 * grown) && self.records.try_reserve_exact(grown).is_ok())
            || !(index_fits || has_room(2 * self.index.allocation_size()))
            || self.index.try_reserve(1, |slot| spread(slot.hash)).is_err()
        {
            return false;
        }
        self.records.extend(Record::head(hash, effort, key.len(), digits.len()));
        self.records.extend_from_slice(key);
        self.records.extend_from_slice(digits);
        self.enter(hash, start);
        true
    }

    fn enter(&mut self, hash: u32, start: usize) {
        self.index.insert_unique(spread(hash), Slot { start: start as u32, hash }, |slot| {
            spread(slot.hash)
        });
    }

    /// Drops the cheaper half of the records; among equals, the older ones.
    fn evict(&mut self) {
        let worth = |shard: &Self, start: u32| (shard.record(start).effort(), start);
        let mut worths: Vec<_> = self.index.iter().map(|slot| worth(self, slot.start)).collect();
        let Some(last) = worths.len().checked_sub(1) else { return };
        let median = *worths.select_nth_unstable(last / 2).1;
        self.index.clear();
        let (mut start, mut kept) = (0, 0);
        while start < self.records.len() {
            let record = self.record(start as u32);
            let (hash, len) = (record.hash(), record.len());
            if worth(self, start as u32) > median {
                self.records.copy_within(start..start + len, kept);
                self.enter(hash, kept);
                kept += len;
            }
            start += len;
        }
        self.records.truncate(kept);
    }
}

pub(crate) struct Table {
    shards: [Mutex<Shard>; SHARDS],
    bytes: usize,
    /// What a shard may take, of the bytes that are not lent.
    shard_bytes: AtomicUsize,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self { shards: Default::default(), bytes, shard_bytes: (bytes / SHARDS).into() }
    }

    /// Leaves so many of its bytes to someone else, until the next call.
    pub fn lend(&self, bytes: usize) {
        let most = self.bytes.saturating_sub(bytes) / SHARDS;
        if self.shard_bytes.swap(most, Relaxed) > most {
            for shard in &self.shards {
                let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
                if 8 * shard.records.len() + shard.index.allocation_size() > most {
                    *shard = Shard::default();
                }
            }
        }
    }

    fn shard(&self, key: &[u64]) -> (MutexGuard<'_, Shard>, u32) {
        let hash = FixedState::default().hash_one(key);
        let shard = self.shards[(hash >> 32) as usize % SHARDS].lock();
        (shard.unwrap_or_else(PoisonError::into_inner), hash as u32)
    }

    pub fn get(&self, key: &[u64]) -> Option<Known> {
        let (shard, hash) = self.shard(key);
        shard.find(hash, key)
    }

    pub fn insert(&self, key: &[u64], Known { count, effort }: &Known) {
        let small = count.to_u64().map(|count| [count]);
        let big = if small.is_some() { Vec::new() } else { count.to_big().to_u64_digits() };
        let digits = small.as_ref().map_or(big.as_slice(), |small| small);
        let (mut shard, hash) = self.shard(key);
        if !shard.insert(hash, key, digits, *effort, self.shard_bytes.load(Relaxed)) {
            shard.evict();
            shard.insert(hash, key, digits, *effort, self.shard_bytes.load(Relaxed));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_with_one_hash_stay_apart() {
        let mut shard = Shard::default();
        let keys: [&[u64]; 3] = [&[1, 2], &[1, 3], &[1]];
        for (key, count) in keys.iter().zip(10..) {
            assert!(shard.insert(7, key, &[count], 0, 1000));
        }
        for (key, count) in keys.iter().zip(10..) {
            assert_eq!(shard.find(7, key).unwrap().count, count);
        }
        assert!(shard.find(7, &[1, 2, 0]).is_none());
    }

    #[test]
    fn a_full_table_forgets_and_keeps_to_its_size() {
        let (table, big) = (Table::new(1 << 20), Count::from(u64::MAX) * &Count::from(u64::MAX));
        for n in 0..100_000 {
            table.insert(
                &[n, n],
                &Known { count: big.clone() + &n.into(), effort: 1 + u32::from(n == 5) },
            );
        }
        assert!(table.get(&[0, 0]).is_none());
        for kept in [5, 99_999] {
            assert_eq!(table.get(&[kept, kept]).unwrap().count, big.clone() + &kept.into());
        }
        let bytes =
            |shard: MutexGuard<'_, Shard>| 8 * shard.records.len() + shard.index.allocation_size();
        let used: usize = table.shards.iter().map(|shard| bytes(shard.lock().unwrap())).sum();
        assert!(used <= 1 << 20, "{used}");
    }
}
