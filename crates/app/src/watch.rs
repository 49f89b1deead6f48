use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use futures_channel::oneshot;

use crate::registry::{Registry, Subscription};

/// An observable value that changes over time.
///
/// A subscriber receives the current value first, so it misses nothing by subscribing late.
///
/// ```no_run
/// let app = mcp_widget::App::connect();
/// let theme = app.context().map(|context| context.theme).distinct();
/// let subscription = theme.subscribe(|theme| log::info!("The theme is {theme:?}."));
/// ```
#[doc(alias = "observable")]
pub struct Watch<T>(Rc<Shared<T>>);

struct Shared<T> {
    value: RefCell<Rc<T>>,
    subscribers: Registry<dyn Fn()>,
    /// The subscription that feeds the watch. It is dropped when the watch and its own subscriptions are gone.
    source: Cell<Option<Subscription>>,
}

impl<T: 'static> Watch<T> {
    pub(crate) fn new(value: T) -> Self {
        let value = RefCell::new(Rc::new(value));
        Self(Rc::new(Shared { value, subscribers: Registry::default(), source: Cell::new(None) }))
    }

    /// Creates a watch whose values come from `start`, which receives a setter.
    pub(crate) fn fed_by(initial: T, start: impl FnOnce(Box<dyn Fn(T)>) -> Subscription) -> Self {
        let watch = Self::new(initial);
        let target = Rc::downgrade(&watch.0);
        let source = start(Box::new(move |value| {
            if let Some(shared) = target.upgrade() {
                Self(shared).set(value);
            }
        }));
        watch.0.source.set(Some(source));
        watch
    }

    /// Returns a clone of the current value.
    pub fn get(&self) -> T
    where
        T: Clone,
    {
        T::clone(&self.current())
    }

    /// Reads the current value without copying it.
    pub fn with<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&self.current())
    }

    /// Calls `callback` with the current value, and then with each new one.
    pub fn subscribe(&self, callback: impl Fn(&T) + 'static) -> Subscription {
        let callback = Rc::new(callback);
        let subscription = self.listen(callback.clone());
        callback(&self.current());
        subscription
    }

    /// Calls `callback` with each new value, for code that has just read the current one.
    pub fn on_change(&self, callback: impl Fn(&T) + 'static) -> Subscription {
        self.listen(Rc::new(callback))
    }

    /// Waits until `find` returns `Some` for the current value or a later one.
    pub fn wait_for<R: 'static, F: Fn(&T) -> Option<R> + 'static>(
        &self,
        find: F,
    ) -> impl Future<Output = R> + use<T, R, F> {
        let (sender, receiver) = oneshot::channel();
        let sender = Cell::new(Some(sender));
        let subscription = self.subscribe(move |value| {
            if let Some(found) = find(value)
                && let Some(sender) = sender.take()
            {
                let _ = sender.send(found);
            }
        });
        async move {
            let _subscription = subscription;
            match receiver.await {
                Ok(found) => found,
                Err(oneshot::Canceled) => unreachable!("the subscription owns the sender"),
            }
        }
    }

    /// Returns a watch whose value is computed from this one.
    pub fn map<U: 'static>(&self, convert: impl Fn(&T) -> U + 'static) -> Watch<U> {
        Watch::fed_by(self.with(&convert), |set| self.listen(Rc::new(move |value| set(convert(value)))))
    }

    /// Like `map`, but the value is updated before any subscriber of this watch is called, so none reads a stale one.
    pub(crate) fn view<U: 'static>(&self, convert: impl Fn(&T) -> U + 'static) -> Watch<U> {
        let value = RefCell::new(Rc::new(self.with(&convert)));
        let view = Rc::new(Shared { value, subscribers: self.0.subscribers.clone(), source: Cell::new(None) });
        let source = self.clone();
        let target = Rc::downgrade(&view);
        let update = move || {
            if let Some(view) = target.upgrade() {
                view.value.replace(Rc::new(source.with(&convert)));
            }
        };
        view.source.set(Some(self.0.subscribers.add_first(Rc::new(update))));
        Watch(view)
    }

    /// Returns a watch that skips each value that equals the previous one.
    pub fn distinct(&self) -> Self
    where
        T: Clone + PartialEq,
    {
        let last = RefCell::new(self.get());
        Watch::fed_by(self.get(), |set| {
            self.listen(Rc::new(move |value| {
                if last.replace(value.clone()) != *value {
                    set(value.clone());
                }
            }))
        })
    }

    pub(crate) fn set(&self, value: T) {
        self.0.value.replace(Rc::new(value));
        self.0.subscribers.iter().for_each(|notify| notify());
    }

    pub(crate) fn set_if_new(&self, value: T)
    where
        T: PartialEq,
    {
        if *self.current() != value {
            self.set(value);
        }
    }

    /// Registers a subscriber, which reads the value when it is called. A subscriber that sets the watch therefore
    /// cannot leave later ones with a stale value.
    fn listen(&self, callback: Rc<dyn Fn(&T)>) -> Subscription {
        let watch = self.clone();
        self.0.subscribers.add(Rc::new(move || callback(&watch.current())))
    }

    fn current(&self) -> Rc<T> {
        self.0.value.borrow().clone()
    }
}

impl<T> Clone for Watch<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: fmt::Debug> fmt::Debug for Watch<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Watch").field(&self.0.value.borrow()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record<T: Clone + 'static>(watch: &Watch<T>) -> (Rc<RefCell<Vec<T>>>, Subscription) {
        let seen = Rc::<RefCell<Vec<T>>>::default();
        let log = seen.clone();
        (seen, watch.subscribe(move |value| log.borrow_mut().push(value.clone())))
    }

    #[test]
    fn a_late_subscriber_gets_the_current_value_and_a_dropped_one_gets_no_more() {
        let watch = Watch::new(1);
        watch.set(2);
        let (seen, subscription) = record(&watch);
        watch.set(3);
        drop(subscription);
        watch.set(4);
        assert_eq!(*seen.borrow(), [2, 3]);
    }

    #[test]
    fn a_subscription_keeps_a_derived_watch_alive_and_releases_it() {
        let watch = Watch::new(1);
        let (seen, subscription) = record(&watch.map(|number| number / 2).distinct());
        (2..6).for_each(|number| watch.set(number));
        assert_eq!(*seen.borrow(), [0, 1, 2]);
        drop(subscription);
        assert_eq!(watch.0.subscribers.iter().count(), 0);
    }

    #[test]
    fn a_view_is_current_for_an_earlier_subscriber_and_is_released() {
        let watch = Watch::new(1);
        let earlier = watch.map(|&number| number);
        let doubled = watch.view(|number| number * 2);
        let (seen, subscription) = record(&doubled);
        let pairs = earlier.map(move |&number| (number, doubled.get()));
        watch.set(2);
        assert_eq!(pairs.get(), (2, 4));
        assert_eq!(*seen.borrow(), [2, 4]);
        drop((earlier, pairs, subscription));
        assert_eq!(watch.0.subscribers.iter().count(), 0);
    }

    #[test]
    fn a_subscriber_that_sets_the_watch_leaves_the_others_with_the_newest_value() {
        let watch = Watch::new(0);
        let clamped = watch.clone();
        let _clamp = watch.subscribe(move |&number| clamped.set_if_new(number.min(10)));
        let (seen, _subscription) = record(&watch);
        watch.set(99);
        assert_eq!(seen.borrow().last(), Some(&10));
    }

    #[test]
    fn a_subscriber_that_another_drops_is_not_called_again() {
        let watch = Watch::new(0);
        let victim = Rc::new(Cell::new(None));
        let slot = victim.clone();
        let _dropper = watch.subscribe(move |_| slot.set(None));
        let (seen, subscription) = record(&watch);
        victim.set(Some(subscription));
        watch.set(1);
        assert_eq!(*seen.borrow(), [0]);
    }
}
