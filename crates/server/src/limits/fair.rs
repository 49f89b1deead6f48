use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::Identity;
use crate::limits::owner::Owner;

/// A semaphore that limits each caller to a share of its permits, so that one caller cannot starve the others.
///
/// Use it for scarce resources such as database connections or worker processes. Clones share their permits.
///
/// A logged-in user may hold a quarter of the permits. An anonymous caller is identified by address, and may hold three
/// quarters of what the others leave. The one client on stdio may hold them all. Shares are rounded up.
///
/// ```
/// use mcp_widget_server::{FairSemaphore, Identity};
///
/// let workers = FairSemaphore::new(4);
/// let permit = workers.try_acquire(&Identity::new("ada"));
/// assert!(permit.is_some());
/// assert!(workers.try_acquire(&Identity::new("ada")).is_none());
/// assert!(workers.try_acquire(&Identity::new("grace")).is_some());
/// ```
#[derive(Clone)]
pub struct FairSemaphore(Arc<Shared>);

struct Shared {
    capacity: u64,
    usage: Mutex<Usage>,
    released: Notify,
}

#[derive(Default)]
struct Usage {
    total: u64,
    by_owner: HashMap<Owner, u64>,
}

/// A permit from a [`FairSemaphore`], which is released when it is dropped.
#[must_use = "the permit is released when it is dropped"]
pub struct FairPermit {
    semaphore: FairSemaphore,
    owner: Owner,
    permits: u64,
}

impl FairSemaphore {
    /// Creates a semaphore with this many permits for all callers together.
    pub fn new(permits: usize) -> Self {
        Self(Arc::new(Shared { capacity: permits as u64, usage: Mutex::default(), released: Notify::new() }))
    }

    /// Takes one permit, or returns `None` if the caller has used up its share or none is left.
    pub fn try_acquire(&self, caller: &Identity) -> Option<FairPermit> {
        self.try_acquire_many(caller, 1)
    }

    /// Waits until the caller may take one permit, and takes it.
    pub async fn acquire(&self, caller: &Identity) -> FairPermit {
        self.wait_for(|| self.try_acquire(caller)).await
    }

    pub(crate) fn try_acquire_many(&self, caller: &Identity, permits: usize) -> Option<FairPermit> {
        let mut permit = self.empty_permit(caller);
        permit.try_grow_to(permits).then_some(permit)
    }

    pub(crate) fn empty_permit(&self, caller: &Identity) -> FairPermit {
        FairPermit { semaphore: self.clone(), owner: Owner::of(caller), permits: 0 }
    }

    /// Completes when no permit is held.
    pub(crate) async fn idle(&self) {
        self.wait_for(|| (self.usage().total == 0).then_some(())).await;
    }

    async fn wait_for<T>(&self, attempt: impl Fn() -> Option<T>) -> T {
        loop {
            // The future is created first, so that a release during the attempt is not missed.
            let released = self.0.released.notified();
            match attempt() {
                Some(outcome) => return outcome,
                None => released.await,
            }
        }
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.0.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FairPermit {
    /// Tries to grow to at least `permits`, and returns whether it succeeded.
    pub(crate) fn try_grow_to(&mut self, permits: usize) -> bool {
        let more = (permits as u64).saturating_sub(self.permits);
        if more == 0 {
            return true;
        }
        let mut usage = self.semaphore.usage();
        let own = usage.by_owner.get(&self.owner).copied().unwrap_or_default();
        if own + more > self.owner.share(self.semaphore.0.capacity, usage.total - own) {
            return false;
        }
        usage.by_owner.insert(self.owner.clone(), own + more);
        usage.total += more;
        self.permits += more;
        true
    }
}

impl Drop for FairPermit {
    fn drop(&mut self) {
        if self.permits == 0 {
            return;
        }
        let mut usage = self.semaphore.usage();
        usage.total -= self.permits;
        match usage.by_owner.get_mut(&self.owner) {
            Some(own) if *own > self.permits => *own -= self.permits,
            _ => _ = usage.by_owner.remove(&self.owner),
        }
        drop(usage);
        self.semaphore.0.released.notify_waiters();
    }
}

impl fmt::Debug for FairSemaphore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FairSemaphore").field("permits", &self.0.capacity).finish_non_exhaustive()
    }
}

impl fmt::Debug for FairPermit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FairPermit").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn at(address: &str) -> Identity {
        Identity::default().at(address.parse().ok())
    }

    fn take_all(semaphore: &FairSemaphore, caller: &Identity) -> Vec<FairPermit> {
        std::iter::from_fn(|| semaphore.try_acquire(caller)).collect()
    }

    #[test]
    fn each_kind_of_caller_gets_its_share_and_gives_it_back() {
        let semaphore = FairSemaphore::new(64);
        let callers =
            [Identity::new("ada"), at("2001:db8::1"), at("2001:db8::2"), at("192.0.2.1"), Identity::default()];
        let usage = callers.map(|caller| take_all(&semaphore, &caller));
        assert_eq!(usage.each_ref().map(Vec::len), [16, 36, 0, 9, 3]);
        assert!(semaphore.idle().now_or_never().is_none());
        drop(usage);
        assert!(semaphore.idle().now_or_never().is_some());
        assert!(semaphore.usage().by_owner.is_empty());
    }

    #[test]
    fn a_caller_waits_for_its_own_permit_and_keeps_no_other_waiting() {
        let semaphore = FairSemaphore::new(4);
        let ada = Identity::new("ada");
        let first = semaphore.try_acquire(&ada);
        let mut second = semaphore.acquire(&ada).boxed();
        assert!((&mut second).now_or_never().is_none());
        assert!(semaphore.acquire(&Identity::new("grace")).now_or_never().is_some());
        drop(first);
        assert!(second.now_or_never().is_some());
    }
}
