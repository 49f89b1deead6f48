//! Callbacks that stay registered while their handle lives.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

/// A guard that keeps a callback registered until it is dropped.
#[must_use = "the callback is unregistered when this is dropped; keep it, or call `forget`"]
pub struct Subscription(Option<Box<dyn FnOnce()>>);

impl Subscription {
    pub(crate) fn new(release: impl FnOnce() + 'static) -> Self {
        Self(Some(Box::new(release)))
    }

    /// Keeps the callback registered for as long as the page lives.
    pub fn forget(self) {
        std::mem::forget(self);
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        if let Some(release) = self.0.take() {
            release();
        }
    }
}

impl fmt::Debug for Subscription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subscription").finish_non_exhaustive()
    }
}

pub(crate) struct Registry<T: ?Sized>(Rc<RefCell<Vec<Rc<T>>>>);

impl<T: ?Sized> Default for Registry<T> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

impl<T: ?Sized> Clone for Registry<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized + 'static> Registry<T> {
    pub fn add(&self, entry: Rc<T>) -> Subscription {
        self.0.borrow_mut().push(entry.clone());
        self.subscription(entry)
    }

    pub fn add_first(&self, entry: Rc<T>) -> Subscription {
        self.0.borrow_mut().insert(0, entry.clone());
        self.subscription(entry)
    }

    fn subscription(&self, entry: Rc<T>) -> Subscription {
        let entries = self.0.clone();
        // The last reference is `entry`, so whatever the callback owns is dropped after the borrow has ended.
        Subscription::new(move || entries.borrow_mut().retain(|other| !Rc::ptr_eq(other, &entry)))
    }

    /// Iterates over a snapshot, so that callbacks may register or unregister others. An entry that is unregistered
    /// during the iteration is skipped.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Rc<T>> + use<T> {
        let entries: Vec<_> = self.0.borrow().iter().map(Rc::downgrade).collect();
        entries.into_iter().filter_map(|entry| entry.upgrade())
    }
}
