//! Makes the calls that the cache requests, and runs its timer.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use gloo_timers::callback::Timeout;
use mcp_widget_data::{Cache, Fetch, FetchId};
use wasm_bindgen_futures::spawn_local;

use super::read::Read;
use crate::registry::Subscription;
use crate::session::Session;
use crate::time::{LONGEST_TIMER, now, spawn_until_dropped};
use crate::watch::Watch;

pub(super) struct Reads {
    session: Weak<Session>,
    pub cache: RefCell<Cache<Read>>,
    /// Fires when the state of any query may have changed.
    pub changes: Watch<()>,
    fetches: RefCell<Vec<(FetchId, Subscription)>>,
    timer: Cell<Option<Timeout>>,
    is_scheduled: Cell<bool>,
}

impl Reads {
    pub fn of(session: &Rc<Session>) -> Rc<Self> {
        session.extension(|| {
            let reads = Rc::new(Self {
                session: Rc::downgrade(session),
                cache: RefCell::default(),
                changes: Watch::new(()),
                fetches: RefCell::default(),
                timer: Cell::new(None),
                is_scheduled: Cell::new(false),
            });
            let poller = reads.clone();
            session.visible.subscribe(move |&is_visible| poller.edit().set_visible(is_visible)).forget();
            reads
        })
    }

    /// Borrows the cache for a change, and schedules its next step in a microtask. The delay lets a query's options be
    /// set after its first input, and lets a recreated component keep the fetch of the one it replaces.
    pub fn edit(self: &Rc<Self>) -> std::cell::RefMut<'_, Cache<Read>> {
        if !self.is_scheduled.replace(true) {
            let this = self.clone();
            spawn_local(async move { this.step() });
        }
        self.cache.borrow_mut()
    }

    fn step(self: &Rc<Self>) {
        self.is_scheduled.set(false);
        let Some(session) = self.session.upgrade() else { return };
        let now = now();
        let step = self.cache.borrow_mut().step(now);
        self.fetches.borrow_mut().retain(|(id, _)| self.cache.borrow().awaits(*id));
        for Fetch { id, request } in step.fetches {
            let this = self.clone();
            let call = request.call(&session);
            let fetch = spawn_until_dropped(async move {
                let outcome = call.await.map_err(|error| (error.clone(), error.failure()));
                this.edit().receive(id, outcome, crate::time::now());
            });
            self.fetches.borrow_mut().push((id, fetch));
        }
        let this = self.clone();
        let delay = step.wake_at.map(|time| (time - now).min(LONGEST_TIMER.into()) as u32);
        self.timer.set(delay.map(|delay| Timeout::new(delay, move || drop(this.edit()))));
        self.changes.set(());
    }
}
