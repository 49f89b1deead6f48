//! The cached state of one request.

use std::cell::RefCell;
use std::rc::Rc;

use crate::request::{Fetched, Millis, Patch, Request, WriteId};
use crate::retry::{Failure, backoff};

/// Identifies one attempt to fetch an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FetchId(pub(super) u32);

/// An entry is shared between the cache and every query that shows it.
pub(super) type SharedEntry<R> = Rc<RefCell<Entry<R>>>;

pub(super) struct Entry<R: Request> {
    pub request: Rc<R>,
    pub fetched: Option<Fetched<R>>,
    /// The optimistic updates that `fetched` does not include. They are kept separate, so that each can be rolled back.
    patches: Vec<(WriteId, Rc<Patch<R>>)>,
    /// `fetched` with the patches applied.
    pub shown: Option<Rc<R::Output>>,
    pub error: Option<R::Error>,
    /// True from the moment when a fetch is needed until one has succeeded, or the last retry has failed.
    pub is_outdated: bool,
    pub fetch: Option<FetchId>,
    /// When the last fetch ended. It is 0 for an output whose age is not known.
    pub settled_at: Millis,
    pub retry_at: Millis,
    pub max_retries: u32,
    failed_attempts: u32,
    /// How many fetches in a row have used up their retries.
    pub failed_fetches: u32,
}

impl<R: Request> Entry<R> {
    pub fn new(request: R) -> Self {
        Self {
            request: Rc::new(request),
            fetched: None,
            patches: Vec::new(),
            shown: None,
            error: None,
            is_outdated: true,
            fetch: None,
            settled_at: 0,
            retry_at: 0,
            max_retries: 0,
            failed_attempts: 0,
            failed_fetches: 0,
        }
    }

    /// Marks the entry as outdated. A fetch in flight may have read the old state, so its answer is ignored.
    pub fn invalidate(&mut self) {
        self.is_outdated = true;
        self.fetch = None;
        self.error = None;
        self.failed_attempts = 0;
        self.retry_at = 0;
    }

    pub fn add_patch(&mut self, write: WriteId, patch: &Rc<Patch<R>>) {
        let Some(shown) = self.shown.as_ref().filter(|_| patch.tool == self.request.tool()) else { return };
        if let Some(patched) = (patch.apply)(&self.request, shown) {
            self.shown = Some(patched);
        }
        self.patches.push((write, patch.clone()));
        // A fetch in flight is abandoned, because its answer may or may not include the write.
        self.fetch = None;
    }

    pub fn remove_patches(&mut self, write: WriteId) {
        if self.patches.iter().all(|(owner, _)| *owner != write) {
            return;
        }
        self.shown = self.fetched.as_ref().map(|fetched| fetched.output.clone());
        for (owner, patch) in std::mem::take(&mut self.patches) {
            if owner != write {
                self.add_patch(owner, &patch);
            }
        }
    }

    pub fn succeed(&mut self, fetched: Fetched<R>, now: Millis) {
        let kept = self.fetched.take().filter(|known| known.fingerprint == fetched.fingerprint);
        let fetched = kept.unwrap_or(fetched);
        self.shown = Some(fetched.output.clone());
        self.fetched = Some(fetched);
        self.patches.clear();
        self.failed_fetches = 0;
        self.settle(None, now);
    }

    pub fn fail(&mut self, error: R::Error, failure: Failure, now: Millis) {
        if failure != Failure::Refused && self.failed_attempts < self.max_retries {
            self.fetch = None;
            self.failed_attempts += 1;
            self.retry_at = now + backoff(self.failed_attempts);
        } else {
            self.failed_fetches += 1;
            self.settle(Some(error), now);
        }
    }

    fn settle(&mut self, error: Option<R::Error>, now: Millis) {
        self.error = error;
        self.is_outdated = false;
        self.fetch = None;
        self.failed_attempts = 0;
        self.settled_at = now;
    }
}

/// The entries of all tools, with the most recently requested last.
pub(super) struct Entries<R: Request>(pub Vec<SharedEntry<R>>);

impl<R: Request> Entries<R> {
    /// How many outputs are kept for each tool while no query shows them.
    const MAX_UNUSED: usize = 50;

    pub fn find_or_add(&mut self, request: R) -> SharedEntry<R> {
        let mut unused = Vec::new();
        let mut found = None;
        for (index, entry) in self.0.iter().enumerate() {
            let known = &entry.borrow().request;
            if **known == request {
                found = Some(index);
            } else if is_unused(entry) && known.tool() == request.tool() {
                unused.push(index);
            }
        }
        let entry = match found {
            Some(index) => self.0.remove(index),
            None => {
                if unused.len() > Self::MAX_UNUSED {
                    self.0.remove(unused[0]);
                }
                Rc::new(RefCell::new(Entry::new(request)))
            }
        };
        self.0.push(entry.clone());
        entry
    }

    /// Abandons the fetch of each entry that no query shows, and drops such an entry if it has no output.
    pub fn release_unused(&mut self) {
        self.0.retain(|shared| {
            if !is_unused(shared) {
                return true;
            }
            let mut entry = shared.borrow_mut();
            if entry.is_outdated {
                entry.invalidate();
            }
            entry.fetched.is_some()
        });
    }
}

fn is_unused<R: Request>(entry: &SharedEntry<R>) -> bool {
    Rc::strong_count(entry) == 1
}
