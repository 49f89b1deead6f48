//! Passes the host's notifications to the widget's listeners, and holds those that come before one.

use std::cell::RefCell;
use std::rc::Rc;

use crate::json::Json;
use crate::registry::{Registry, Subscription};

/// Bounds the memory of a widget that never listens.
const MAX_UNHEARD: usize = 32;

/// Takes a notification, and whether this crate knows its method. Returns whether it was for this listener.
type Listener = dyn Fn(&str, &Json, bool) -> bool;

#[derive(Default)]
pub(crate) struct Listeners {
    listeners: Registry<Listener>,
    /// The latest unknown notifications that had no listener. A host may send them before the widget's code has run.
    unheard: RefCell<Vec<(String, Json)>>,
    /// The methods that have had a listener. A second one, much later, should not hear old news.
    listened_to: RefCell<Vec<&'static str>>,
}

impl Listeners {
    pub fn deliver(&self, method: &str, params: Json, is_known: bool) {
        let mut is_heard = is_known;
        for listener in self.listeners.iter() {
            is_heard |= listener(method, &params, is_known);
        }
        if is_heard || self.listened_to.borrow().contains(&method) {
            return;
        }
        let mut unheard = self.unheard.borrow_mut();
        if unheard.len() == MAX_UNHEARD {
            unheard.remove(0);
        }
        unheard.push((method.into(), params));
    }

    pub fn note_listener(&self, method: &'static str) {
        let mut listened_to = self.listened_to.borrow_mut();
        if !listened_to.contains(&method) {
            listened_to.push(method);
        }
    }

    pub fn add(&self, listener: Rc<Listener>) -> Subscription {
        let subscription = self.listeners.add(listener);
        for (method, params) in self.unheard.take() {
            self.deliver(&method, params, false);
        }
        subscription
    }
}
