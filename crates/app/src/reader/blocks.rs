//! Reads a file in aligned blocks, and caches those that were used last. It knows nothing of where the file is.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use futures_util::future::{LocalBoxFuture, WeakShared};
use futures_util::{FutureExt, StreamExt, stream};
use mcp_widget_protocol::MAX_RANGE_BYTES;

use super::ReadError;

pub(super) const BLOCK_BYTES: u64 = MAX_RANGE_BYTES;
const DEFAULT_CAPACITY: usize = 8 << 20;
const BLOCKS_AT_ONCE: usize = 4;

/// Reads exactly the given range, which is within the file and within one block.
pub(super) type Fetch = Box<dyn Fn(Range<u64>) -> LocalBoxFuture<'static, Result<Vec<u8>, ReadError>>>;
pub(super) type BlockFuture = LocalBoxFuture<'static, Result<Rc<[u8]>, ReadError>>;

pub(super) struct Blocks {
    pub size: u64,
    pub fetched: Cell<u64>,
    fetch: Fetch,
    max_blocks: Cell<usize>,
    /// Each block with its index. The one that was used last is at the back.
    cache: RefCell<VecDeque<(u64, Rc<[u8]>)>>,
    /// The handles are weak, so that a fetch ends when nothing waits for it.
    fetching: RefCell<Vec<(u64, WeakShared<BlockFuture>)>>,
}

impl Blocks {
    pub fn new(size: u64, fetch: Fetch) -> Self {
        let blocks = Self {
            size,
            fetched: Cell::new(0),
            fetch,
            max_blocks: Cell::new(0),
            cache: RefCell::default(),
            fetching: RefCell::default(),
        };
        blocks.set_capacity(DEFAULT_CAPACITY);
        blocks
    }

    /// One block is always kept, or each small read of a stream would fetch it again.
    pub fn set_capacity(&self, bytes: usize) {
        self.max_blocks.set((bytes / BLOCK_BYTES as usize).max(1));
        self.evict();
    }

    pub async fn read(self: &Rc<Self>, range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        let end = range.end.min(self.size);
        let mut bytes = Vec::new();
        if range.start >= end {
            return Ok(bytes);
        }
        let indices = range.start / BLOCK_BYTES..end.div_ceil(BLOCK_BYTES);
        let mut blocks = stream::iter(indices).map(|index| self.clone().block(index)).buffered(BLOCKS_AT_ONCE);
        while let Some(block) = blocks.next().await {
            let position = range.start + bytes.len() as u64;
            let rest = &block?[(position % BLOCK_BYTES) as usize..];
            bytes.extend_from_slice(&rest[..(end - position).min(rest.len() as u64) as usize]);
        }
        Ok(bytes)
    }

    pub async fn block(self: Rc<Self>, index: u64) -> Result<Rc<[u8]>, ReadError> {
        if let Some(block) = self.cached(index) {
            return Ok(block);
        }
        let under_way =
            self.fetching.borrow().iter().find(|(other, _)| *other == index).and_then(|(_, it)| it.upgrade());
        let fetching = under_way.unwrap_or_else(|| {
            let started = self.clone().fetch_and_keep(index).boxed_local().shared();
            let mut fetching = self.fetching.borrow_mut();
            fetching.retain(|(_, handle)| handle.upgrade().is_some());
            fetching.extend(started.downgrade().map(|handle| (index, handle)));
            started
        });
        fetching.await
    }

    async fn fetch_and_keep(self: Rc<Self>, index: u64) -> Result<Rc<[u8]>, ReadError> {
        let start = index * BLOCK_BYTES;
        let outcome = (self.fetch)(start..self.size.min(start.saturating_add(BLOCK_BYTES))).await;
        self.fetching.borrow_mut().retain(|(other, _)| *other != index);
        let block = Rc::<[u8]>::from(outcome?);
        self.fetched.set(self.fetched.get() + block.len() as u64);
        self.cache.borrow_mut().push_back((index, block.clone()));
        self.evict();
        Ok(block)
    }

    fn cached(&self, index: u64) -> Option<Rc<[u8]>> {
        let mut cache = self.cache.borrow_mut();
        let at = cache.iter().rposition(|(other, _)| *other == index)?;
        let (_, block) = cache.remove(at)?;
        cache.push_back((index, block.clone()));
        Some(block)
    }

    fn evict(&self) {
        let mut cache = self.cache.borrow_mut();
        let surplus = cache.len().saturating_sub(self.max_blocks.get());
        cache.drain(..surplus);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn byte_at(position: u64) -> u8 {
        (position % 251) as u8
    }

    fn file_of(size: u64) -> Rc<Blocks> {
        Rc::new(Blocks::new(size, Box::new(|range| Box::pin(async { Ok(range.map(byte_at).collect()) }))))
    }

    fn read(blocks: &Rc<Blocks>, range: Range<u64>) -> Vec<u8> {
        blocks.read(range).now_or_never().unwrap().unwrap()
    }

    #[test]
    fn any_range_has_the_files_bytes_and_the_cache_stays_within_its_capacity() {
        let mut random = fastrand::Rng::with_seed(7);
        // The last file is larger than a 32-bit address.
        for size in [0, 1, BLOCK_BYTES, 5 * BLOCK_BYTES + 17, 1 << 40] {
            let blocks = file_of(size);
            blocks.set_capacity(2 * BLOCK_BYTES as usize);
            for _ in 0..20 {
                let start = (size + 9).saturating_sub(random.u64(..6 * BLOCK_BYTES));
                let end = start + random.u64(..4 * BLOCK_BYTES);
                assert!(read(&blocks, start..end) == Vec::from_iter((start..end.min(size)).map(byte_at)));
                assert!(blocks.cache.borrow().len() <= 2);
            }
        }
    }

    #[test]
    fn the_block_that_was_used_longest_ago_is_the_one_that_is_fetched_again() {
        let blocks = file_of(9 * BLOCK_BYTES);
        blocks.set_capacity(2 * BLOCK_BYTES as usize);
        let fetches = [0, 1, 0, 2, 0, 1].map(|index| {
            read(&blocks, index * BLOCK_BYTES..index * BLOCK_BYTES + 1);
            blocks.fetched.get() / BLOCK_BYTES
        });
        assert_eq!(fetches, [1, 2, 2, 3, 3, 4]);
    }
}
