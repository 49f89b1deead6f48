//! The components' effect, which replaces Leptos's because that can miss a change of a memo.
//!
//! Leptos's own effects ask each of their sources in turn whether it has changed, as the current observer. A memo does
//! not mark the current observer as dirty. So if an effect reads a memo both directly and through a second memo, and
//! the second is asked first and stays the same, the effect is skipped (reactive_graph 0.2.16). This effect checks its
//! sources with no observer set.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::sync::{Arc, Weak};

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use leptos::reactive::graph::{AnySource, AnySubscriber, ReactiveNode, Source, Subscriber, WithObserver};
use send_wrapper::SendWrapper;
use wasm_bindgen_futures::spawn_local;

/// Runs `work` now, and again when a signal that it read changes, until the current component is removed.
pub(crate) fn effect(work: impl FnMut() + 'static) {
    start(Box::new(work));
}

/// Keeps a value until the current component is removed.
pub(crate) fn hold(value: impl Sized + 'static) {
    fn hold_boxed(value: Box<dyn Any>) {
        let value = SendWrapper::new(value);
        on_cleanup(move || drop(value));
    }
    hold_boxed(Box::new(value));
}

/// Runs `work` after a delay, unless the current component is removed first.
pub(crate) fn after(millis: u32, work: impl FnOnce() + 'static) {
    // Boxing the closure means that the timer's code is compiled only once.
    let work: Box<dyn FnOnce()> = Box::new(work);
    hold(Timeout::new(millis, work));
}

struct Node(SendWrapper<State>);

struct State {
    this: Weak<Node>,
    owner: Owner,
    work: RefCell<Box<dyn FnMut()>>,
    sources: RefCell<Vec<AnySource>>,
    is_dirty: Cell<bool>,
    is_scheduled: Cell<bool>,
}

fn start(work: Box<dyn FnMut()>) {
    let node = Arc::new_cyclic(|this| {
        Node(SendWrapper::new(State {
            this: this.clone(),
            owner: Owner::new(),
            work: RefCell::new(work),
            sources: RefCell::default(),
            is_dirty: Cell::new(false),
            is_scheduled: Cell::new(false),
        }))
    });
    node.run();
    hold(node);
}

impl Node {
    fn subscriber(&self) -> AnySubscriber {
        AnySubscriber(self.0.this.as_ptr() as usize, self.0.this.clone())
    }

    fn run(&self) {
        let subscriber = self.subscriber();
        self.clear_sources(&subscriber);
        self.0.owner.with_cleanup(|| subscriber.with_observer(|| self.0.work.borrow_mut()()));
    }
}

impl ReactiveNode for Node {
    fn mark_dirty(&self) {
        self.0.is_dirty.set(true);
        self.mark_check();
    }

    fn mark_check(&self) {
        if self.0.is_scheduled.replace(true) {
            return;
        }
        let this = self.0.this.clone();
        spawn_local(async move {
            let Some(node) = this.upgrade() else { return };
            let has_changed = node.update_if_necessary();
            node.0.is_scheduled.set(false);
            if has_changed {
                node.run();
            }
        });
    }

    fn mark_subscribers_check(&self) {}

    fn update_if_necessary(&self) -> bool {
        let sources = self.0.sources.borrow().clone();
        let has_changed = sources.iter().any(|source| self.0.is_dirty.get() || source.update_if_necessary());
        self.0.is_dirty.take() || has_changed
    }
}

impl Subscriber for Node {
    fn add_source(&self, source: AnySource) {
        let mut sources = self.0.sources.borrow_mut();
        if !sources.contains(&source) {
            sources.push(source);
        }
    }

    fn clear_sources(&self, subscriber: &AnySubscriber) {
        for source in self.0.sources.take() {
            source.remove_subscriber(subscriber);
        }
    }
}
