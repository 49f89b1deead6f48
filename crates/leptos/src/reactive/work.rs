//! Runs a computation that can pause over several browser tasks, so that the page does not freeze.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use futures_util::future::LocalBoxFuture;
use js_sys::Date;
use leptos::prelude::*;
use mcp_widget::next_task;
use send_wrapper::SendWrapper;
use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::spawn_local;

use super::{Cached, hold};

/// How long a computation keeps the page before it pauses.
const SLICE_MILLIS: f64 = 20.0;

type Output = Arc<dyn Any + Send + Sync>;

thread_local! {
    static STARTED: Cell<u32> = const { Cell::new(0) };
    /// The numbers of the computations that will go on in a later task.
    static PAUSED: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

/// A computation whose result several others can await. It is cancelled when its last handle is dropped.
pub(crate) struct Work<T>(Arc<SendWrapper<Computation>>, PhantomData<fn() -> T>);

struct Computation {
    number: u32,
    /// Each slice finds the contexts of the component that started it, whoever runs that slice.
    owner: Owner,
    state: RefCell<State>,
}

enum State {
    Running(LocalBoxFuture<'static, Output>),
    Done(Output),
}

impl<T: Send + Sync + 'static> Work<T> {
    /// Wraps a computation, which starts when it is first polled. It tracks no signals.
    pub fn new(computation: impl Future<Output = T> + 'static) -> Self {
        Self(Computation::new(Box::pin(async { Arc::new(computation.await) as Output })), PhantomData)
    }

    pub fn is_done(&self) -> bool {
        matches!(*self.0.state.borrow(), State::Done(_))
    }
}

impl<T> Clone for Work<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T: Send + Sync + 'static> Future for Work<T> {
    type Output = Arc<T>;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Arc<T>> {
        self.0.step().map_or(Poll::Pending, |output| Poll::Ready(output.downcast().ok().unwrap_throw()))
    }
}

impl<T: Send + Sync + 'static> Cached<Work<T>> {
    /// Returns a memo of the result, which is `None` until the work is done.
    ///
    /// Like any memo, it runs only while something reads it. So work that nothing shows is not done.
    pub fn in_background(self) -> Cached<Option<Arc<T>>> {
        let resume = ArcTrigger::new();
        Cached::shared(move |last: Option<Arc<Option<Arc<T>>>>| match self.read().0.run_slice(&resume) {
            Some(output) => Arc::new(output.downcast().ok()),
            None => last.filter(|last| last.is_none()).unwrap_or_default(),
        })
    }
}

impl Computation {
    fn new(future: LocalBoxFuture<'static, Output>) -> Arc<SendWrapper<Self>> {
        let number = STARTED.replace(STARTED.get() + 1);
        let owner = Owner::current().unwrap_or_default();
        Arc::new(SendWrapper::new(Self { number, owner, state: RefCell::new(State::Running(future)) }))
    }

    /// Runs up to the next pause.
    fn step(&self) -> Option<Output> {
        let mut state = self.state.borrow_mut();
        let future = match &mut *state {
            State::Running(future) => future,
            State::Done(output) => return Some(output.clone()),
        };
        let poll = || future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let Poll::Ready(output) = self.owner.with(|| untrack(poll)) else { return None };
        *state = State::Done(output.clone());
        Some(output)
    }

    /// Runs for one slice of time. If that is not enough, `resume` makes the current memo run again in a later task.
    fn run_slice(&self, resume: &ArcTrigger) -> Option<Output> {
        let mut deadline = None;
        loop {
            if let Some(output) = self.step() {
                return Some(output);
            }
            // A native test has no page to keep responsive.
            if cfg!(target_arch = "wasm32")
                && Date::now() >= *deadline.get_or_insert_with(|| Date::now() + SLICE_MILLIS)
            {
                resume_later(self.number, resume.clone());
                return None;
            }
        }
    }
}

fn resume_later(number: u32, resume: ArcTrigger) {
    resume.track();
    // The memo lets go of the trigger if it runs again for another reason first.
    let resume = Rc::new(resume);
    let wanted = Rc::downgrade(&resume);
    hold(resume);
    PAUSED.with_borrow_mut(|paused| paused.push(number));
    spawn_local(async move {
        next_task().await;
        PAUSED.with_borrow_mut(|paused| {
            paused.iter().position(|&other| other == number).map(|at| paused.swap_remove(at))
        });
        if let Some(resume) = wanted.upgrade() {
            resume.notify();
        }
    });
}

/// Returns how many computations have been started.
pub(crate) fn work_count() -> u32 {
    STARTED.get()
}

/// Returns whether any computation but the first `count` is waiting for its next slice.
pub(crate) fn has_paused_work_after(count: u32) -> bool {
    PAUSED.with_borrow(|paused| paused.iter().any(|&number| number >= count))
}
