//! Limits how often one address can make the server introspect an unknown token.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use lru::LruCache;

use crate::limits::owner::Owner;

const MAX_FAILURES: u32 = 60;
const WINDOW: Duration = Duration::from_secs(60);
const MAX_ADDRESSES: NonZeroUsize = NonZeroUsize::new(50_000).unwrap();

/// An attempt counts as a failure until it has succeeded, so that many at once are limited too.
pub(super) struct Attempts(LruCache<Owner, Window>);

struct Window {
    start: Instant,
    failures: u32,
}

impl Attempts {
    pub fn new() -> Self {
        Self(LruCache::new(MAX_ADDRESSES))
    }

    /// The error is the time until `sender` may try again.
    pub fn begin(&mut self, sender: &Owner) -> Result<(), Duration> {
        let fresh = || Window { start: Instant::now(), failures: 0 };
        let window = self.0.get_or_insert_mut(sender.clone(), fresh);
        if window.start.elapsed() >= WINDOW {
            *window = fresh();
        }
        if window.failures == MAX_FAILURES {
            return Err(WINDOW.saturating_sub(window.start.elapsed()));
        }
        window.failures += 1;
        Ok(())
    }

    pub fn succeed(&mut self, sender: &Owner) {
        if let Some(window) = self.0.get_mut(sender) {
            window.failures = window.failures.saturating_sub(1);
        }
    }
}
