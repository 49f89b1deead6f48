//! Caches recent query results. After a miss the server runs the query again, which fails only if its rows have
//! changed.

use std::collections::HashMap;
use std::sync::Arc;

use super::query::Rows;

/// The minimum size that an entry is charged. This limits the number of entries, which are searched linearly.
const LEAST_COST: usize = 64 << 10;

pub struct Cache {
    max_bytes: usize,
    /// The least recently used entry comes first.
    entries: Vec<Entry>,
}

struct Entry {
    caller: String,
    bytes: usize,
    rows: Arc<Rows>,
}

impl Cache {
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, entries: Vec::new() }
    }

    pub fn get(&mut self, fingerprint: &str) -> Option<Arc<Rows>> {
        let at = self.entries.iter().position(|entry| entry.rows.fingerprint == fingerprint)?;
        self.entries[at..].rotate_left(1);
        Some(self.entries.last()?.rows.clone())
    }

    /// Adds a result. Eviction takes from the caller who holds the most bytes, so that one caller cannot push out the
    /// results of others.
    pub fn insert(&mut self, caller: String, rows: Arc<Rows>) {
        if self.get(&rows.fingerprint).is_some() {
            return;
        }
        let bytes = rows.pages.iter().map(String::len).sum::<usize>().max(LEAST_COST);
        self.entries.push(Entry { caller, bytes, rows });
        while self.entries.iter().map(|entry| entry.bytes).sum::<usize>() > self.max_bytes {
            let mut held = HashMap::<&str, usize>::new();
            for entry in &self.entries {
                *held.entry(&entry.caller).or_default() += entry.bytes;
            }
            let most = held.values().max();
            let oldest = self.entries.iter().position(|entry| held.get(&*entry.caller) == most);
            self.entries.remove(oldest.unwrap_or_default());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caller_who_holds_the_most_loses_the_result_that_was_read_longest_ago() {
        let mut cache = Cache::new(4 * LEAST_COST);
        let insert = |cache: &mut Cache, name: &str| {
            let rows = Rows { names: vec![], count: 0, is_cut: false, pages: vec![], fingerprint: name.into() };
            cache.insert(name[..1].into(), Arc::new(rows));
        };
        ["a1", "b1", "b2", "b3"].into_iter().for_each(|name| insert(&mut cache, name));
        cache.get("b1");
        insert(&mut cache, "b4");
        assert_eq!(
            ["a1", "b1", "b2", "b3", "b4"].map(|name| cache.get(name).is_some()),
            [true, true, false, true, true]
        );
    }
}
