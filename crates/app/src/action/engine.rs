//! Tracks the runs of one action, and reports each outcome to the action's callbacks and status.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use mcp_widget_data::{DEFAULT_RETRIES, Patch, Scope};
use wasm_bindgen_futures::spawn_local;

use super::run::{ActionError, ActionStatus, Run, RunResult, Work, total_progress};
use crate::app::App;
use crate::data::read::Read;
use crate::time::unless;
use crate::watch::Watch;

pub(super) type Outcome<E> = Result<Box<dyn Any>, E>;
pub(super) type Callback<E> = Rc<dyn Fn(&Outcome<E>)>;
type KeepResult<E> = Rc<dyn Fn(Option<Outcome<E>>)>;
/// Adds the steps that depend on a run's input to the run's plan.
pub(super) type Planner<E> = Rc<dyn Fn(&dyn Any, &mut Plan<E>)>;
/// Passes an outcome to the future that awaits it. Returns false if that future has been dropped.
pub(super) type Awaiter<E> = Box<dyn FnOnce(&Outcome<E>) -> bool>;

/// The optimistic updates and callbacks that belong to one run.
pub(super) struct Plan<E> {
    pub patches: Vec<Patch<Read>>,
    pub callbacks: Vec<Callback<E>>,
    pub awaiter: Option<Awaiter<E>>,
}

/// The functions that send runs through the write queue. They are pointers so that a widget does not link the queue
/// unless one of its actions needs it.
pub(super) struct Queueing<E> {
    pub send: Enqueue<E>,
    pub report: fn(&App, String, &E),
    pub dismiss: fn(&App, &str),
}

type Enqueue<E> = fn(&App, &Settings<E>, Work<E>, Vec<Patch<Read>>, Rc<Run>) -> LocalBoxFuture<'static, RunResult<E>>;

pub(super) struct Settings<E> {
    pub queueing: Option<Queueing<E>>,
    pub lane: Option<String>,
    pub retries: u32,
    /// The queries that a run invalidates. With `None`, a write invalidates all queries.
    pub refreshes: Option<Scope>,
    pub planners: Vec<Planner<E>>,
    pub callbacks: Vec<Callback<E>>,
    pub on_result: Option<KeepResult<E>>,
    /// Asks the server to stop work that cannot be cancelled locally.
    pub on_cancel: Option<Rc<dyn Fn()>>,
    pub on_clear: Option<Rc<dyn Fn()>>,
    /// What the action's writes are called in the [failures](App::write_failures).
    pub name: &'static str,
}

pub(super) struct Engine<E> {
    pub app: App,
    pub settings: RefCell<Settings<E>>,
    pub status: Watch<ActionStatus<E>>,
    /// Whether the widget shows this action's errors itself.
    pub handles_errors: Cell<bool>,
    /// The run that starts when the current runs have ended.
    pub next: Cell<Option<(Work<E>, Plan<E>)>>,
    runs: RefCell<Vec<Rc<Run>>>,
    error: RefCell<Option<E>>,
    last_started: Cell<u32>,
    /// The number of the run whose outcome is shown. A late reply must not overwrite a newer one.
    last_shown: Cell<u32>,
    is_dropped: Cell<bool>,
}

impl<E: ActionError> Engine<E> {
    pub fn new(app: &App) -> Rc<Self> {
        let settings = Settings {
            queueing: None,
            lane: Some(String::new()),
            retries: DEFAULT_RETRIES,
            refreshes: None,
            planners: Vec::new(),
            callbacks: Vec::new(),
            on_result: None,
            on_cancel: None,
            on_clear: None,
            name: "",
        };
        Rc::new(Self {
            app: app.clone(),
            settings: RefCell::new(settings),
            status: Watch::new(ActionStatus { is_pending: false, progress: None, error: None }),
            handles_errors: Cell::new(false),
            next: Cell::new(None),
            runs: RefCell::default(),
            error: RefCell::new(None),
            last_started: Cell::new(0),
            last_shown: Cell::new(0),
            is_dropped: Cell::new(false),
        })
    }

    pub fn is_pending(&self) -> bool {
        !self.runs.borrow().is_empty()
    }

    pub fn plan(&self, input: &dyn Any) -> Plan<E> {
        let mut plan = Plan { patches: Vec::new(), callbacks: Vec::new(), awaiter: None };
        for planner in &self.settings.borrow().planners {
            planner(input, &mut plan);
        }
        plan
    }

    pub fn start(self: &Rc<Self>, mut work: Work<E>, mut plan: Plan<E>) {
        if work.is_replaceable {
            self.cancel_where(|run| run.is_replaceable);
        }
        self.last_started.set(self.last_started.get() + 1);
        let engine = Rc::downgrade(self);
        let run = Rc::new(Run {
            number: self.last_started.get(),
            is_replaceable: work.is_replaceable,
            can_cancel: Cell::new(true),
            is_cancelled: Watch::new(false),
            progress: RefCell::new(None),
            on_progress: Box::new(move || engine.upgrade().iter().for_each(|engine| engine.publish())),
        });
        self.runs.borrow_mut().push(run.clone());
        self.error.take();

        let write_name = work.is_write.then(|| work.name.clone());
        let settings = self.settings.borrow();
        let performance = match &settings.queueing {
            Some(queueing) => {
                (queueing.send)(&self.app, &settings, work, std::mem::take(&mut plan.patches), run.clone())
            }
            None => {
                run.can_cancel.set(work.can_interrupt);
                (work.attempt)(run.clone())
            }
        };
        drop(settings);
        let this = self.clone();
        spawn_local(async move {
            let cancelled = run.is_cancelled.wait_for(|is_cancelled| is_cancelled.then_some(()));
            // The cancellation is polled first, so that a run which was cancelled before it began sends nothing.
            if let Err(ending) = unless(performance, cancelled).await {
                this.finish(&run, ending, write_name, plan);
            }
        });
        self.publish();
    }

    pub fn cancel(&self) {
        self.cancel_where(|run| run.can_cancel.get());
        let on_cancel = self.settings.borrow().on_cancel.clone();
        on_cancel.iter().for_each(|cancel| cancel());
        self.publish();
    }

    pub fn clear(&self) {
        let settings = self.settings.borrow();
        let on_clear = settings.on_clear.clone();
        let dismiss = settings.queueing.as_ref().map(|queueing| queueing.dismiss);
        let name = settings.name;
        drop(settings);
        on_clear.iter().for_each(|clear| clear());
        dismiss.iter().for_each(|dismiss| dismiss(&self.app, name));
        self.show(None);
    }

    /// Shows an outcome that did not come from one of this action's runs. `None` clears the outcome.
    pub fn show(&self, outcome: Option<Outcome<E>>) {
        self.error.replace(outcome.as_ref().and_then(|outcome| outcome.as_ref().err().cloned()));
        self.set_result(outcome);
        self.publish();
    }

    /// Handles the drop of the last handle. Writes run to completion, but their callbacks are no longer called.
    pub fn release(&self) {
        self.is_dropped.set(true);
        self.cancel_where(|run| run.is_replaceable);
        // The callbacks are dropped only after the borrow has ended, since dropping them may run other code.
        let mut settings = self.settings.borrow_mut();
        let released = (
            std::mem::take(&mut settings.planners),
            std::mem::take(&mut settings.callbacks),
            settings.on_result.take(),
        );
        drop(settings);
        drop(released);
    }

    fn cancel_where(&self, is_cancelled: fn(&Run) -> bool) {
        self.next.take();
        for run in self.runs.take() {
            if is_cancelled(&run) {
                run.is_cancelled.set(true);
            } else {
                self.runs.borrow_mut().push(run);
            }
        }
    }

    fn finish(self: &Rc<Self>, run: &Run, ending: RunResult<E>, write_name: Option<String>, plan: Plan<E>) {
        self.runs.borrow_mut().retain(|other| other.number != run.number);
        if let Some(outcome) = ending {
            let is_newest = run.number > self.last_shown.get();
            let is_superseded = !is_newest || self.runs.borrow().iter().any(|other| other.number > run.number);
            if let Err(error) = &outcome
                && (write_name.is_some() || !is_superseded)
            {
                let earlier = self.error.take();
                self.error.replace(Some(error.clone().after(earlier, write_name.as_deref().unwrap_or_default())));
            }
            let is_handled = self.handles_errors.get() && !self.is_dropped.get();
            let callbacks = self.settings.borrow().callbacks.clone();
            for callback in callbacks.iter().chain(&plan.callbacks).take_while(|_| !self.is_dropped.get()) {
                callback(&outcome);
            }
            let is_awaited = plan.awaiter.is_some_and(|awaiter| awaiter(&outcome));
            let report = self.settings.borrow().queueing.as_ref().map(|queueing| queueing.report);
            if let (Err(error), Some(name), Some(report), false) =
                (&outcome, write_name, report, is_handled || is_awaited)
            {
                report(&self.app, name, error);
            }
            if is_newest {
                self.last_shown.set(run.number);
                self.set_result(Some(outcome));
            }
        }
        if let Some((work, plan)) = self.next.take() {
            self.start(work, plan);
        }
        self.publish();
    }

    fn set_result(&self, outcome: Option<Outcome<E>>) {
        let on_result = self.settings.borrow().on_result.clone();
        if let Some(on_result) = on_result {
            on_result(outcome);
        }
    }

    fn publish(&self) {
        let progress = total_progress(&self.runs.borrow());
        let error = self.error.borrow().clone();
        self.status.set_if_new(ActionStatus { is_pending: self.is_pending(), progress, error });
    }
}
