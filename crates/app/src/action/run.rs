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

/// The pending state, progress and error of an [`Action`](super::Action).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionStatus<E> {
    /// Whether any run is queued or in progress.
    pub is_pending: bool,
    /// The combined progress of the active runs.
    pub progress: Option<Progress>,
    /// The error of a run that failed since the action was last started. A later successful write does not clear it.
    pub error: Option<E>,
}

/// The error of one kind of action. Only this crate's errors implement it.
pub trait ActionError: Clone + PartialEq + Display + 'static {
    #[doc(hidden)]
    fn failure(&self) -> Failure;

    /// Converts the error for a write that the server may have carried out.
    #[doc(hidden)]
    fn into_unknown(self) -> Self {
        self
    }

    /// Returns the error for the action's status when the run called `name` fails and the status has `earlier`.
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

/// The outcome of a run, or `None` if it was cancelled. The output's type is erased to avoid monomorphized copies.
pub(super) type RunResult<E> = Option<Result<Box<dyn Any>, E>>;

/// Makes one attempt at a run.
pub(super) type Attempt<E> = Box<dyn FnMut(Rc<Run>) -> LocalBoxFuture<'static, RunResult<E>>>;

/// Describes one run to the engine. Each kind of action builds this from an input.
pub(super) struct Work<E> {
    /// The name under which a failure is reported to the user.
    pub name: String,
    pub operation: Operation,
    /// Whether the run changes the server's data. Queries are then invalidated, and its failure is always reported.
    pub is_write: bool,
    /// Whether the run can still be cancelled once it has been sent.
    pub can_interrupt: bool,
    /// Whether the run is cancelled when its action is dropped, or when another replaceable run starts.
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

/// Adds up the progress of several runs. The message is taken from the last run.
pub(super) fn total_progress(runs: &[Rc<Run>]) -> Option<Progress> {
    runs.iter().filter_map(|run| run.progress.borrow().clone()).reduce(|sum, mut next| {
        next.progress += sum.progress;
        next.total = next.total.zip(sum.total).map(|(one, other)| one + other);
        next
    })
}
