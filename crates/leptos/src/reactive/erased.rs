//! A type-erased memo and stored value, whose code is compiled once. Leptos's own add up to 3 KB for each type.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen::UnwrapThrowExt;

type Shared = Arc<dyn Any + Send + Sync>;
/// Computes a memo's value. It receives the previous value, and returns that same `Arc` if nothing has changed.
type Compute = Box<dyn Fn(Option<&Shared>) -> Shared + Send + Sync>;

pub(crate) struct Cached<T>(Memo<Shared>, PhantomData<T>);

impl<T: Send + Sync + 'static> Cached<T> {
    pub fn new(compute: impl Fn() -> T + Send + Sync + 'static) -> Self
    where
        T: PartialEq,
    {
        let compute = move |last: Option<&Shared>| -> Shared {
            let value = compute();
            match last {
                Some(last) if last.downcast_ref() == Some(&value) => last.clone(),
                _ => Arc::new(value),
            }
        };
        Self(memo(Box::new(compute)), PhantomData)
    }

    /// Creates a memo that notifies its readers after every run.
    pub fn uncompared(compute: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self(memo(Box::new(move |_| Arc::new(compute()))), PhantomData)
    }

    /// Creates a memo whose function gets the previous value. Returning that same `Arc` notifies no reader.
    pub fn shared(compute: impl Fn(Option<Arc<T>>) -> Arc<T> + Send + Sync + 'static) -> Self {
        let compute =
            move |last: Option<&Shared>| -> Shared { compute(last.and_then(|last| last.clone().downcast().ok())) };
        Self(memo(Box::new(compute)), PhantomData)
    }

    pub fn read(self) -> Arc<T> {
        self.0.get().downcast().ok().unwrap_throw()
    }

    pub fn track(self) {
        self.read();
    }

    pub fn get(self) -> T
    where
        T: Clone,
    {
        T::clone(&self.read())
    }
}

fn memo(compute: Compute) -> Memo<Shared> {
    Memo::new_with_compare(compute, |last, next| last.zip(next).is_none_or(|(last, next)| !Arc::ptr_eq(last, next)))
}

impl<T> Clone for Cached<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Cached<T> {}

impl<T> fmt::Debug for Cached<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cached").finish_non_exhaustive()
    }
}

/// A `Copy` handle to a value that never changes.
pub(crate) struct Stored<T>(StoredValue<Shared>, PhantomData<T>);

impl<T: Send + Sync + 'static> Stored<T> {
    pub fn new(value: T) -> Self {
        Self(StoredValue::new(Arc::new(value)), PhantomData)
    }

    pub fn read(self) -> Arc<T> {
        self.try_read().unwrap_throw()
    }

    /// Returns the value, or `None` once its component is removed.
    pub fn try_read(self) -> Option<Arc<T>> {
        self.0.try_get_value()?.downcast().ok()
    }

    pub fn get(self) -> T
    where
        T: Clone,
    {
        T::clone(&self.read())
    }
}

impl<T> Clone for Stored<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Stored<T> {}

impl<T> fmt::Debug for Stored<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stored").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_equal_value_wakes_nothing_that_reads_it() {
        let owner = Owner::new();
        owner.set();
        let number = RwSignal::new(1);
        let is_odd = Cached::new(move || number.get() % 2 == 1);
        let text = Cached::uncompared(move || is_odd.get().to_string());
        let first = text.read();
        number.set(3);
        assert!(Arc::ptr_eq(&first, &text.read()));
        number.set(4);
        assert_eq!(text.get(), "false");
    }
}
