//! Actions that run a long tool call as a task on the server.

use std::cell::OnceCell;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use mcp_widget_data::Operation;
use mcp_widget_protocol::{Tool, ToolResult, Value};

use super::engine::Engine;
use super::handle::{Action, Kind};
use super::run::{Attempt, RunResult, Work, erase};
use crate::app::App;
use crate::call::{CalledTool, tool_call_params};
use crate::error::Error;
use crate::json::Json;
use crate::registry::Subscription;
use crate::task::poller::TaskPoller;
use crate::task::state::ToolTaskState;
use crate::tool::output::output;
use crate::watch::Watch;

/// An action that runs a tool as a task. A widget has one task per tool at a time. See [`App::task`].
pub type ToolTask<T> = Action<Tasks<T>>;

/// The [`Kind`] of an action that runs a task on the server.
pub struct Tasks<T> {
    poller: Rc<TaskPoller>,
    subscription: OnceCell<Subscription>,
    tool: PhantomData<fn() -> T>,
}

impl<T: Tool> Kind for Tasks<T> {
    type Input = T::Input;
    type Output = T::Output;
    type Error = Error;
}

impl App {
    /// Creates an action that runs a [`LONG_RUNNING`](Tool::LONG_RUNNING) tool as a task on the server.
    ///
    /// The host only has to support tool calls. The task continues when the action is dropped, and after a remount the
    /// widget finds it again through the [view state](crate::ViewState).
    ///
    /// If the tool is not long-running, or the server does not support tasks, the action makes a plain call with
    /// progress and cancellation. A remount interrupts that call, and the remounted widget gets [`Error::Unknown`].
    pub fn task<T: Tool>(&self, _tool: T) -> ToolTask<T> {
        let poller = TaskPoller::of(self, T::NAME, T::LONG_RUNNING);
        let kind = Tasks { poller: poller.clone(), subscription: OnceCell::new(), tool: PhantomData };
        let action = Action::new(self, kind);
        action.use_queue();

        let mut settings = action.engine.settings.borrow_mut();
        let canceller = poller.clone();
        settings.name = CalledTool::of::<T>().title;
        settings.on_cancel = Some(Rc::new(move || canceller.cancel()));
        let clearer = poller.clone();
        settings.on_clear = Some(Rc::new(move || clearer.clear()));
        drop(settings);

        let engine = action.engine.clone();
        let found = poller.state.clone().subscribe(move |state| adopt::<T>(&engine, &poller, state));
        action.kind.subscription.get_or_init(|| found);
        action
    }
}

impl<T: Tool> Action<Tasks<T>> {
    /// Starts the task after the widget's earlier writes have finished. Does nothing if the task is already running.
    pub fn start(&self, input: &T::Input) {
        if !self.engine.is_pending() {
            self.engine.show(None);
            let work = work::<T>(&self.kind.poller, Some(tool_call_params::<T>(input)));
            self.engine.start(work, self.engine.plan(input));
        }
    }

    /// Returns a watch of the latest task's state on the server.
    pub fn state(&self) -> Watch<ToolTaskState<T::Output>> {
        self.kind.poller.state.map(|state| match state {
            ToolTaskState::Idle => ToolTaskState::Idle,
            ToolTaskState::Running(progress) => ToolTaskState::Running(progress.clone()),
            ToolTaskState::Done(result) => decode::<T>(result).map_or_else(ToolTaskState::Failed, ToolTaskState::Done),
            ToolTaskState::Failed(error) => ToolTaskState::Failed(error.clone()),
            ToolTaskState::Cancelled => ToolTaskState::Cancelled,
        })
    }
}

type State = ToolTaskState<Arc<ToolResult>>;

/// Shows a task that was started before a remount. If that task has already ended, no callback is called.
fn adopt<T: Tool>(engine: &Rc<Engine<Error>>, poller: &Rc<TaskPoller>, state: &State) {
    match state {
        _ if engine.is_pending() => {}
        ToolTaskState::Running(_) => engine.start(work::<T>(poller, None), engine.plan(&())),
        ended => engine.show(ending::<T>(ended)),
    }
}

/// Builds the work that starts a task. Without `params`, the work only follows the task that is already running.
fn work<T: Tool>(poller: &Rc<TaskPoller>, mut params: Option<Result<Value, Error>>) -> Work<Error> {
    let is_new = params.is_some();
    let poller = poller.clone();
    let attempt: Attempt<Error> = Box::new(move |run| {
        if let Some(params) = params.take() {
            poller.start(params);
        }
        Box::pin(poller.state.wait_for(move |state| match state {
            ToolTaskState::Running(progress) => {
                run.report(progress.clone());
                None
            }
            ended => Some(ending::<T>(ended)),
        }))
    });
    Work {
        name: CalledTool::of::<T>().title.into(),
        operation: if is_new { Operation::Task } else { Operation::Local },
        is_write: !T::HINTS.read_only,
        can_interrupt: false,
        is_replaceable: false,
        attempt,
    }
}

fn ending<T: Tool>(state: &State) -> RunResult<Error> {
    match state {
        ToolTaskState::Done(result) => erase(decode::<T>(result)),
        ToolTaskState::Failed(error) => Some(Err(error.clone())),
        _ => None,
    }
}

fn decode<T: Tool>(result: &ToolResult) -> Result<T::Output, Error> {
    output(&Json::from(&serde_json::to_value(result).unwrap_or_default()).into())
}

impl<T: Tool> fmt::Debug for Tasks<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tasks").field(&T::NAME).finish()
    }
}
