//! Starts a task and polls its status.
//!
//! The widget chooses the task's id, and saves it before calling the tool. That call waits for the result. While it
//! waits, and after it is lost, the widget polls or cancels the task by id through two tools of the server.
//!
//! A server without those tools gets a plain call, which does not survive a remount.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use mcp_widget_protocol::task::TASK_ARGUMENT;
use mcp_widget_protocol::{JsonObject, Value};

use super::report::{Request, TaskSnapshot, look};
use super::state::ToolTaskState;
use crate::random::random_id;
use crate::session::DynStore;
use crate::time::{sleep, spawn_until_dropped, unless};
use crate::view_state::Store;
use crate::{App, Call, Error, Subscription, ToolResult, Watch, words};

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// The number of consecutive failed polls before giving up. With the pauses, they take about a minute.
const MAX_FAILURES: u32 = 30;

/// `Done` may hold a result that reports a failure.
type State = ToolTaskState<Arc<ToolResult>>;

/// Follows one tool's task. It lives as long as the session, since the task continues after its action is dropped.
pub(crate) struct TaskPoller {
    app: App,
    /// The key of the view state slot, which holds `{"id": …, "hasEnded": …, "isPlain": …}`.
    key: String,
    pub state: Watch<State>,
    id: RefCell<String>,
    /// Whether the server runs the tool as a task. It is `None` until the server has said.
    has_tasks: Cell<Option<bool>>,
    wants_cancel: Watch<bool>,
    following: Cell<Option<Subscription>>,
}

impl TaskPoller {
    /// Returns the session's only poller for a tool. The poller resumes any task that was saved before a remount.
    pub fn of(app: &App, tool: &str, is_long_running: bool) -> Rc<Self> {
        let key = ["mcp-widget/task/", tool].concat();
        let all = app.0.extension(Rc::<RefCell<Vec<Rc<Self>>>>::default);
        if let Some(known) = all.borrow().iter().find(|poller| poller.key == key) {
            return known.clone();
        }
        let slot = Store::of(&app.0).slot(key.clone());
        let poller = Rc::new(Self {
            app: app.clone(),
            key,
            state: Watch::new(State::Idle),
            id: RefCell::default(),
            has_tasks: Cell::new((!is_long_running).then_some(false)),
            wants_cancel: Watch::new(false),
            following: Cell::new(None),
        });
        all.borrow_mut().push(poller.clone());
        let this = poller.clone();
        slot.subscribe(move |slot| this.resume(slot)).forget();
        poller
    }

    pub fn start(self: &Rc<Self>, params: Result<Value, Error>) {
        if self.is_running() {
            return;
        }
        let params = match params {
            Ok(params) => params,
            Err(error) => return self.state.set(State::Failed(error)),
        };
        self.id.replace(random_id());
        self.save(false);
        self.state.set(State::Running(None));
        let this = self.clone();
        self.follow(async move {
            match unless(this.cancellation(), this.server_has_tasks()).await {
                Ok(true) => this.run_task(params).await,
                Ok(false) => this.run_plain_call(params).await,
                Err(()) => State::Cancelled,
            }
        });
    }

    pub fn cancel(&self) {
        self.wants_cancel.set(self.is_running());
    }

    pub fn clear(&self) {
        if !self.is_running() {
            self.following.take();
            self.id.take();
            self.save(true);
            self.state.set(State::Idle);
        }
    }

    fn resume(self: &Rc<Self>, slot: &Value) {
        let Some(id) = slot["id"].as_str().filter(|id| !id.is_empty() && **id != *self.id.borrow()) else { return };
        self.id.replace(id.into());
        // If the widget has already seen the task end, the expiry of its result is not an error.
        let has_ended = slot["hasEnded"] == true;
        if slot["isPlain"] == true {
            let interrupted = State::Failed(Error::Unknown { reason: words::INTERRUPTED.get().into() });
            return self.state.set(if has_ended { State::Idle } else { interrupted });
        }
        if !has_ended {
            self.state.set(State::Running(None));
        }
        let if_unknown = if has_ended { State::Idle } else { failure(words::NO_SUCH_TASK.get()) };
        let this = self.clone();
        self.follow(async move { this.poll(if_unknown, has_ended).await });
    }

    fn follow(self: &Rc<Self>, work: impl Future<Output = State> + 'static) {
        let this = self.clone();
        self.wants_cancel.set(false);
        self.following.set(Some(spawn_until_dropped(async move {
            let ending = work.await;
            // After a failure to reach the server, the task stays unsettled. A remounted widget then tries again, or
            // reports the call as interrupted.
            let is_settled = match &ending {
                State::Failed(error) => *error != Error::Closed && this.has_tasks.get() != Some(true),
                _ => true,
            };
            if is_settled {
                this.save(true);
            }
            this.state.set(ending);
        })));
    }

    /// Checks whether the server supports tasks, since any other would ignore or refuse the task's id. When in doubt
    /// this returns false, because a plain call promises nothing.
    async fn server_has_tasks(&self) -> bool {
        if self.has_tasks.get().is_none() {
            let _ = self.look(false).await;
        }
        self.has_tasks.get() == Some(true)
    }

    async fn run_task(self: &Rc<Self>, mut params: Value) -> State {
        self.save(false);
        params["arguments"][TASK_ARGUMENT] = self.id.borrow().as_str().into();
        // An error may come from the host or from one replica while the task continues, so it is checked by polling.
        let if_unknown = match unless(self.poll_beside_call(), self.call(params)).await {
            Ok(Ok(result)) if result.is_error == Some(true) => State::Done(result.into()),
            Ok(Ok(result)) => return State::Done(result.into()),
            Ok(Err(error)) => State::Failed(error),
            Err(ending) => return ending,
        };
        self.poll(if_unknown, true).await
    }

    /// Runs the tool as a plain call. Dropping the call tells the host to cancel it.
    async fn run_plain_call(self: &Rc<Self>, params: Value) -> State {
        match unless(self.cancellation(), self.call(params)).await {
            Ok(Ok(result)) => State::Done(result.into()),
            Ok(Err(error)) => State::Failed(error),
            Err(()) => State::Cancelled,
        }
    }

    fn cancellation(&self) -> impl Future<Output = ()> + use<> {
        self.wants_cancel.wait_for(|wants_cancel| wants_cancel.then_some(()))
    }

    /// Polls while the call is in progress. An unknown task may still start, since the call may be waiting for
    /// approval.
    async fn poll_beside_call(&self) -> State {
        let mut pause = FIRST_PAUSE;
        loop {
            sleep(pause).await;
            if let Ok(TaskSnapshot::Ended(ending)) = self.look(false).await {
                return ending;
            }
            pause = LONGEST_PAUSE.min(pause * 5 / 4);
        }
    }

    /// Polls until the task ends. With `is_doubtful`, there is no evidence that a task is running, so this gives up
    /// after two failures instead of a minute.
    async fn poll(&self, if_unknown: State, mut is_doubtful: bool) -> State {
        is_doubtful &= !self.state.with(|state| matches!(state, State::Running(Some(_))));
        let mut pause = FIRST_PAUSE;
        let mut failures = 0;
        let mut asks = false;
        loop {
            match self.look(asks).await {
                Ok(TaskSnapshot::Ended(ending)) => return ending,
                Ok(TaskSnapshot::Unknown | TaskSnapshot::NoSuchTool) => return if_unknown,
                Ok(TaskSnapshot::Running { is_asking, .. }) => {
                    failures = 0;
                    asks = is_asking;
                    is_doubtful = false;
                }
                Err(_) if is_doubtful && failures > 0 => return if_unknown,
                Err(error) if error == Error::Closed || failures == MAX_FAILURES => {
                    // The task may still be running, so a remounted widget must look for it.
                    self.has_tasks.set(Some(true));
                    return State::Failed(error);
                }
                Err(_) => failures += 1,
            }
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 5 / 4);
        }
    }

    async fn look(&self, asks: bool) -> Result<TaskSnapshot, Error> {
        let request = match (self.wants_cancel.get(), asks) {
            (true, _) => Request::Cancel,
            (_, true) => Request::PutQuestion,
            _ => Request::Status,
        };
        let id = self.id.borrow().clone();
        let snapshot = look(&self.app, &id, request).await?;
        self.has_tasks.set(Some(!matches!(snapshot, TaskSnapshot::NoSuchTool)));
        if let TaskSnapshot::Running { progress, .. } = &snapshot {
            // Once the server has the request to cancel, later polls only need to ask for the status.
            if request == Request::Cancel {
                self.wants_cancel.set(false);
            }
            self.state.set(State::Running(Some(progress.clone())));
        }
        Ok(snapshot)
    }

    fn call(self: &Rc<Self>, params: Value) -> impl Future<Output = Result<ToolResult, Error>> + use<> {
        let this = self.clone();
        let call = Call::tool(&self.app.0, Ok(params), |_, reply| Ok(reply.loose()));
        let report = move |progress| this.state.set(State::Running(Some(progress)));
        call.timeout(Duration::MAX).on_progress(report).into_future()
    }

    fn save(&self, has_ended: bool) {
        let store = Store::of(&self.app.0);
        let mut slot = JsonObject::new();
        slot.insert("id".into(), self.id.borrow().as_str().into());
        slot.insert("hasEnded".into(), has_ended.into());
        slot.insert("isPlain".into(), (self.has_tasks.get() != Some(true)).into());
        if let Err(error) = store.set(&self.key, slot.into()) {
            web_sys::console::warn_1(&error.to_string().into());
        }
        store.flush();
    }

    fn is_running(&self) -> bool {
        self.state.with(|state| matches!(state, State::Running(_)))
    }
}

fn failure(message: &str) -> State {
    let mut result = ToolResult::default();
    result.content = vec![message.into()];
    result.is_error = Some(true);
    State::Done(result.into())
}
