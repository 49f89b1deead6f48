//! One use of an action, from its start to its outcome.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use mcp_widget_data::{Failure, Operation};
use mcp_widget_protocol::Progress;

use crate::error::Error;
use crate::watch::Watch;

/// How an [`Action`](super::Action) stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionStatus<E> {
    /// Whether any of its runs waits or is under way.
    pub is_pending: bool,
    /// How far the runs that are under way have come, added together.
    pub progress: Option<Progress>,
    /// Why a run has failed since the action was last started. A later write that succeeds does not hide it.
    pub error: Option<E>,
}

/// The error of one kind of action. Only this crate's errors implement it.
pub trait ActionError: Clone + PartialEq + Display + 'static {
    #[doc(hidden)]
    fn failure(&self) -> Failure;

    /// The error for a write that may have been carried out.
    #[doc(hidden)]
    fn into_unknown(self) -> Self {
        self
    }

    /// What the action's status says, once the run called `name` has failed after `earlier`.
    #[doc(hidden)]
    fn after(self, _earlier: Option<Self>, _name: &str) -> Self {
        self
    }
}

impl ActionError for Error {
    fn failure(&self) -> Failure {
        Error::failure(self)
    }

    fn into_unknown(self) -> Self {
        match self {
            Self::Unknown { .. } => self,
            Self::Refused { message, .. } => Self::Unknown { reason: message },
            other => Self::Unknown { reason: other.to_string() },
        }
    }
}

/// `None` if the run was cancelled. The output's type is erased, so that a widget carries an action's code once.
pub(super) type RunResult<E> = Option<Result<Box<dyn Any>, E>>;

/// Makes one attempt at a run.
pub(super) type Attempt<E> = Box<dyn FnMut(Rc<Run>) -> LocalBoxFuture<'static, RunResult<E>>>;

/// What a kind of action makes of one input.
pub(super) struct Work<E> {
    /// What the user is told that it was.
    pub name: String,
    pub operation: Operation,
    /// Whether it changes the server's data. Queries are then invalidated, and its failure is always reported.
    pub is_write: bool,
    /// Whether it can still be cancelled once it has been sent.
    pub can_interrupt: bool,
    /// Whether it ends with its action, and with the next run that replaces it.
    pub is_replaceable: bool,
    pub attempt: Attempt<E>,
}

pub(super) struct Run {
    pub number: u32,
    pub is_replaceable: bool,
    pub can_cancel: Cell<bool>,
    pub is_cancelled: Watch<bool>,
    pub progress: RefCell<Option<Progress>>,
    pub on_progress: Box<dyn Fn()>,
}

impl Run {
    pub fn report(&self, progress: Option<Progress>) {
        self.progress.replace(progress);
        (self.on_progress)();
    }

    pub fn report_share(&self, done: f64, total: f64) {
        let mut progress = Progress::default();
        progress.progress = done;
        progress.total = Some(total);
        self.report(Some(progress));
    }
}

pub(super) fn erase<O: 'static, E>(outcome: Result<O, E>) -> RunResult<E> {
    Some(outcome.map(|output| Box::new(output) as Box<dyn Any>))
}

/// Adds up the progress of several runs. The message is that of the last.
pub(super) fn total_progress(runs: &[Rc<Run>]) -> Option<Progress> {
    runs.iter().filter_map(|run| run.progress.borrow().clone()).reduce(|sum, mut next| {
        next.progress += sum.progress;
        next.total = next.total.zip(sum.total).map(|(one, other)| one + other);
        next
    })
}
