//! The outputs of one tool, by input, which all components of a widget share.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::future::abortable;
use js_sys::Date;
use leptos::prelude::*;
use leptos::reactive::computed::suspense::{SuspenseContext, TaskHandle};
use leptos::task::spawn_local;
use mcp_widget::{Error, Tool};

use super::CancelOnDrop;
use crate::AppRef;

/// For this long, an output that is shown again is not fetched again.
const FRESH_MILLIS: f64 = 30_000.0;
/// How many outputs of a tool are kept that nothing shows.
const MAX_UNUSED: usize = 50;

pub(super) struct QueryCache<T: Tool> {
    app: AppRef,
    /// The most recently used is last.
    entries: RefCell<Vec<Rc<Entry<T>>>>,
}

pub(super) struct Entry<T: Tool> {
    app: AppRef,
    input: T::Input,
    changed: ArcTrigger,
    state: RefCell<State<T::Output>>,
}

pub(super) struct State<O> {
    /// As the server sent it.
    output: Option<O>,
    /// What writes have changed since. Kept apart, one can be taken back while the others stay.
    patches: Vec<Patch<O>>,
    pub error: Option<Error>,
    fetch: Option<CancelOnDrop>,
    fresh_until: f64,
    observers: usize,
    /// Of the writes that have patched it, and are under way. What is fetched meanwhile may or may not include them.
    writes: usize,
    suspended: Vec<TaskHandle>,
}

type Patch<O> = Rc<dyn Fn(&mut O)>;
type Patched<T> = (Rc<Entry<T>>, Patch<<T as Tool>::Output>);
pub(super) type Update<T> = Rc<dyn Fn(&<T as Tool>::Input, &mut <T as Tool>::Output)>;

impl<O: Clone> State<O> {
    pub fn output(&self) -> Option<O> {
        let mut output = self.output.clone()?;
        for patch in &self.patches {
            patch(&mut output);
        }
        Some(output)
    }

    pub fn is_loading(&self) -> bool {
        self.output.is_none() && self.error.is_none()
    }

    pub fn is_fetching(&self) -> bool {
        self.fetch.is_some()
    }
}

impl<T: Tool> QueryCache<T> {
    pub fn of(app: AppRef) -> Rc<Self> {
        app.shared(|| Self { app, entries: RefCell::default() })
    }

    pub fn entry(&self, input: &T::Input) -> Rc<Entry<T>>
    where
        T::Input: Clone + PartialEq,
    {
        let mut entries = self.entries.borrow_mut();
        let entry = match entries.iter().position(|entry| entry.input == *input) {
            Some(at) => entries.remove(at),
            None => Entry::new(self.app, input.clone()),
        };
        // Whatever uses an entry holds it.
        let is_unused = |entry: &Rc<Entry<T>>| Rc::strong_count(entry) == 1;
        if entries.iter().filter(|entry| is_unused(entry)).count() > MAX_UNUSED
            && let Some(oldest) = entries.iter().position(is_unused)
        {
            entries.remove(oldest);
        }
        entries.push(entry.clone());
        entry
    }

    pub fn refresh(&self) {
        let entries = self.entries.borrow().clone();
        for entry in entries {
            entry.refresh();
        }
    }

    /// Applies `update` to each output at hand, until the write has failed or the output is fetched again.
    pub fn begin_write(self: Rc<Self>, update: Option<Update<T>>) -> Write<T>
    where
        T::Input: Clone,
    {
        let mut patched = Vec::new();
        let entries = self.entries.borrow().clone();
        for entry in entries.into_iter().filter(|entry| entry.state.borrow().output.is_some()) {
            let Some(update) = update.clone() else { break };
            let input = entry.input.clone();
            let patch: Patch<T::Output> = Rc::new(move |output| update(&input, output));
            entry.change(|state| {
                state.patches.push(patch.clone());
                state.writes += 1;
                state.fetch = None;
            });
            patched.push((entry, patch));
        }
        Write { cache: self, patched, has_succeeded: false }
    }
}

/// A write that is under way. When it is dropped, all outputs are outdated: even one that failed may have been made.
pub(super) struct Write<T: Tool> {
    cache: Rc<QueryCache<T>>,
    patched: Vec<Patched<T>>,
    has_succeeded: bool,
}

impl<T: Tool> Write<T> {
    pub fn end(mut self, has_succeeded: bool) {
        self.has_succeeded = has_succeeded;
    }
}

impl<T: Tool> Drop for Write<T> {
    fn drop(&mut self) {
        for (entry, patch) in &self.patched {
            entry.change(|state| {
                state.writes -= 1;
                if !self.has_succeeded {
                    state.patches.retain(|other| !Rc::ptr_eq(other, patch));
                }
            });
        }
        self.cache.refresh();
    }
}

/// Keeps an entry up to date until it is dropped.
pub(super) struct Observer<T: Tool>(Rc<Entry<T>>);

impl<T: Tool> Drop for Observer<T> {
    fn drop(&mut self) {
        let mut state = self.0.state.borrow_mut();
        state.observers -= 1;
        if state.observers == 0 {
            let released = (state.fetch.take(), std::mem::take(&mut state.suspended));
            drop(state);
            drop(released);
        }
    }
}

impl<T: Tool> Entry<T> {
    fn new(app: AppRef, input: T::Input) -> Rc<Self> {
        let state = State {
            output: None,
            patches: Vec::new(),
            error: None,
            fetch: None,
            fresh_until: 0.0,
            observers: 0,
            writes: 0,
            suspended: Vec::new(),
        };
        Rc::new(Self { app, input, changed: ArcTrigger::new(), state: RefCell::new(state) })
    }

    /// It is tracked.
    pub fn read<R>(&self, read: impl FnOnce(&State<T::Output>) -> R) -> R {
        self.changed.track();
        read(&self.state.borrow())
    }

    pub fn observe(self: Rc<Self>) -> Observer<T> {
        self.state.borrow_mut().observers += 1;
        self.fetch_if_needed();
        Observer(self)
    }

    pub fn refresh(self: &Rc<Self>) {
        self.change(|state| (state.fresh_until, state.fetch) = (0.0, None));
        self.fetch_if_needed();
    }

    /// Holds back the `Suspense` around the current view until the fetch has ended.
    pub fn suspend(&self) {
        let Some(suspense) = use_context::<SuspenseContext>() else { return };
        if self.state.borrow().fetch.is_some() {
            let task = suspense.task_id();
            self.state.borrow_mut().suspended.push(task);
        }
    }

    fn fetch_if_needed(self: &Rc<Self>) {
        let is_needed = {
            let state = self.state.borrow();
            state.observers > 0 && state.writes == 0 && state.fetch.is_none() && state.fresh_until <= Date::now()
        };
        if !is_needed {
            return;
        }
        let (this, call) = (self.clone(), self.app.call_tool::<T>(&self.input));
        let (work, cancel) = abortable(async move { this.receive(call.await) });
        self.change(|state| (state.fetch, state.error) = (Some(CancelOnDrop(cancel)), None));
        spawn_local(async { _ = work.await });
    }

    fn receive(&self, outcome: Result<T::Output, Error>) {
        let suspended = std::mem::take(&mut self.state.borrow_mut().suspended);
        self.change(|state| {
            state.fetch = None;
            match outcome {
                Ok(output) => {
                    state.output = Some(output);
                    state.patches.clear();
                    state.fresh_until = Date::now() + FRESH_MILLIS;
                }
                Err(error) => state.error = Some(error),
            }
        });
        drop(suspended);
    }

    fn change(&self, change: impl FnOnce(&mut State<T::Output>)) {
        change(&mut self.state.borrow_mut());
        self.changed.notify();
    }
}
