//! Limits the rate of each caller's requests.

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::{Mutex, PoisonError};

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota};
use lru::LruCache;

use super::refusal::Refusal;
use crate::limits::owner::Owner;
use crate::{Error, Identity};

/// The most callers that are tracked. Beyond it, the least recently seen caller is forgotten.
const MAX_CALLERS: NonZeroUsize = NonZeroUsize::new(50_000).unwrap();

/// A limit on how many HTTP requests each caller may make, for [`Server::rate_limit`](crate::Server::rate_limit).
///
/// ```
/// use mcp_widget_server::{RateLimit, Server};
///
/// let server = Server::new("shop", "1.0.0").rate_limit(RateLimit::per_minute(600).burst(50));
/// ```
#[doc(alias("throttle", "rate limit"))]
#[derive(Clone, Copy, Debug)]
pub struct RateLimit {
    per_minute: u32,
    burst: u32,
}

impl RateLimit {
    /// Allows this many requests per minute. By default they may all come at once.
    pub fn per_minute(requests: u32) -> Self {
        Self { per_minute: requests, burst: requests }
    }

    /// Sets how many requests may come at once.
    pub fn burst(self, requests: u32) -> Self {
        Self { burst: requests, ..self }
    }

    /// Returns the separate, larger limit for long polls, since each open view polls again after every edit.
    pub(super) fn for_waits(self) -> Self {
        Self::per_minute(self.per_minute.saturating_mul(10).max(6000))
    }
}

pub(super) struct Limiter {
    quota: Quota,
    hasher: RandomState,
    callers: Mutex<LruCache<u64, DefaultDirectRateLimiter>>,
}

impl Limiter {
    pub fn new(limit: RateLimit) -> Result<Self, Error> {
        let Some((rate, burst)) = NonZeroU32::new(limit.per_minute).zip(NonZeroU32::new(limit.burst)) else {
            return Err(Error::Setup("`rate_limit` must allow at least 1 request.".into()));
        };
        let callers = Mutex::new(LruCache::new(MAX_CALLERS));
        Ok(Self { quota: Quota::per_minute(rate).allow_burst(burst), hasher: RandomState::new(), callers })
    }

    pub fn check(&self, caller: &Identity) -> Result<(), Refusal> {
        let key = self.hasher.hash_one(Owner::of(caller));
        let mut callers = self.callers.lock().unwrap_or_else(PoisonError::into_inner);
        let limiter = callers.get_or_insert(key, || DefaultDirectRateLimiter::direct(self.quota));
        limiter.check().map_err(|until| Refusal::too_many_requests(until.wait_time_from(limiter.clock().now())))
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn a_network_shares_one_budget_and_memory_stays_bounded() {
        let limiter = Limiter::new(RateLimit::per_minute(1)).unwrap();
        let passes = |address| limiter.check(&Identity::default().at(Some(address))).is_ok();
        assert_eq!(
            ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"].map(|text| passes(text.parse().unwrap())),
            [true, false, true]
        );
        assert!((0..60_000u32).all(|bits| passes(IpAddr::V4(bits.into()))));
        assert_eq!(limiter.callers.lock().unwrap().len(), MAX_CALLERS.get());
    }
}
