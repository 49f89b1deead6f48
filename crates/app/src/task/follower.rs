//! The widget names a task, and saves the name before it calls the tool. That call waits for the result. Beside it, and
//! after it is lost, two tools of the server's tell how the task of that name stands.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use mcp_widget_protocol::task::{
    ASKING, CANCEL_TASK_TOOL, CANCELLED, ENDED, GET_TASK_TOOL, RUNNING, TASK_ARGUMENT, TaskReport, UNKNOWN,
};
use mcp_widget_protocol::{JsonObject, Value};

use super::state::ToolTaskState;
use crate::call::untyped_tool_params;
use crate::json::Json;
use crate::random::random_id;
use crate::session::Keeper;
use crate::time::{sleep, spawn_until_dropped, unless};
use crate::view_state::Store;
use crate::{App, Call, Error, Subscription, ToolResult, Watch};

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// With the pauses between them, about a minute.
const MAX_FAILURES: u32 = 30;
/// As long as the server waits for the user.
const TIME_TO_ANSWER: Duration = Duration::from_secs(15 * 60);
const NO_SUCH_TASK: &str = "The server does not have this task. It has expired, or it never arrived.";

/// `Done` may hold a result that reports a failure.
type State = ToolTaskState<Arc<ToolResult>>;

pub(crate) struct Follower {
    app: App,
    /// Of the slot in the view state: `{"id": …, "hasEnded": …}`.
    key: String,
    pub state: Watch<State>,
    id: RefCell<String>,
    wants_cancel: Cell<bool>,
    following: Cell<Option<Subscription>>,
}

impl Follower {
    /// It picks up a saved task for as long as the subscription is kept.
    pub fn new(app: App, tool: &str) -> (Rc<Self>, Subscription) {
        let key = ["mcp-widget/task/", tool].concat();
        let slot = Store::of(&app.0).slot(key.clone());
        let (id, wants_cancel, following) = Default::default();
        let follower = Rc::new(Self { app, key, state: Watch::new(State::Idle), id, wants_cancel, following });
        let this = follower.clone();
        (follower, slot.subscribe(move |slot| this.resume(slot)))
    }

    pub fn start(self: &Rc<Self>, params: Result<Value, Error>) {
        if self.is_running() {
            return;
        }
        let mut params = match params {
            Ok(params) => params,
            Err(error) => return self.state.set(State::Failed(error)),
        };
        let id = random_id();
        params["arguments"][TASK_ARGUMENT] = id.as_str().into();
        self.id.replace(id);
        self.save(false);
        self.state.set(State::Running(None));
        let (this, call) = (self.clone(), self.call(Ok(params)).timeout(Duration::MAX));
        self.follow(async move {
            // An error may be the host's or a replica's, while the task goes on.
            let if_unknown = match unless(this.poll_beside_call(), call.into_future()).await {
                Ok(Ok(result)) if result.is_error == Some(true) => State::Done(result.into()),
                Ok(Ok(result)) => return State::Done(result.into()),
                Ok(Err(error)) => State::Failed(error),
                Err(ending) => return ending,
            };
            this.poll(if_unknown, true).await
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

    /// Stops following. The task goes on, and the next follower finds it in the view state.
    pub fn abandon(&self) {
        self.following.take();
        self.state.set(State::Idle);
    }

    fn resume(self: &Rc<Self>, slot: &Value) {
        let Some(id) = slot["id"].as_str().filter(|id| !id.is_empty() && **id != *self.id.borrow()) else { return };
        self.id.replace(id.into());
        // The result of a task that was seen to end may expire in silence.
        let has_ended = slot["hasEnded"] == true;
        if !has_ended {
            self.state.set(State::Running(None));
        }
        let (this, if_unknown) = (self.clone(), if has_ended { State::Idle } else { failure(NO_SUCH_TASK) });
        self.follow(async move { this.poll(if_unknown, has_ended).await });
    }

    fn follow(self: &Rc<Self>, work: impl Future<Output = State> + 'static) {
        let this = self.clone();
        self.wants_cancel.set(false);
        self.following.set(Some(spawn_until_dropped(async move {
            let ending = work.await;
            // After a failure to reach the server, the next mounting tries again.
            if !matches!(ending, State::Failed(_)) {
                this.save(true);
            }
            this.state.set(ending);
        })));
    }

    /// The call may still wait for the user's consent, so a task that is unknown may yet come.
    async fn poll_beside_call(&self) -> State {
        let mut pause = FIRST_PAUSE;
        loop {
            sleep(pause).await;
            if let Ok(Sighting::Ended(ending)) = self.look(false).await {
                return ending;
            }
            pause = LONGEST_PAUSE.min(pause * 5 / 4);
        }
    }

    /// With `is_doubtful`, nothing says that a task runs, so a failure to find out is not worth a minute.
    async fn poll(&self, if_unknown: State, mut is_doubtful: bool) -> State {
        is_doubtful &= !self.state.with(|state| matches!(state, State::Running(Some(_))));
        let (mut pause, mut failures, mut asks) = (FIRST_PAUSE, 0, false);
        loop {
            match self.look(asks).await {
                Ok(Sighting::Ended(ending)) => return ending,
                Ok(Sighting::Unknown) => return if_unknown,
                Ok(Sighting::Running { is_asking }) => (failures, asks, is_doubtful) = (0, is_asking, false),
                Err(_) if is_doubtful && failures > 0 => return if_unknown,
                Err(error) if error == Error::Closed || failures == MAX_FAILURES => return State::Failed(error),
                Err(_) => failures += 1,
            }
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 5 / 4);
        }
    }

    async fn look(&self, asks: bool) -> Result<Sighting, Error> {
        let (cancels, mut arguments) = (self.wants_cancel.take(), JsonObject::new());
        arguments.insert("id".into(), self.id.borrow().as_str().into());
        arguments.insert("ask".into(), asks.into());
        let tool = if cancels { CANCEL_TASK_TOOL } else { GET_TASK_TOOL };
        let call = self.call(untyped_tool_params(tool, Ok(arguments.into())));
        let mut result = if asks { call.timeout(TIME_TO_ANSWER) } else { call }.await?;

        let json = result.content.last().and_then(|block| Json::parse(block.as_text()?));
        let TaskReport { task_status, progress, .. } = json.unwrap_or_default().loose();
        Ok(match task_status.as_str() {
            RUNNING | ASKING => {
                self.state.set(State::Running(Some(progress.unwrap_or_default())));
                Sighting::Running { is_asking: task_status == ASKING }
            }
            ENDED => {
                result.content.pop();
                Sighting::Ended(State::Done(result.into()))
            }
            CANCELLED => Sighting::Ended(State::Cancelled),
            UNKNOWN => {
                self.wants_cancel.set(cancels || self.wants_cancel.get());
                Sighting::Unknown
            }
            _ => return Err(Error::Tool { message: result.text(), result: result.into() }),
        })
    }

    fn call(&self, params: Result<Value, Error>) -> Call<ToolResult> {
        Call::tool(&self.app.0, params, |_, reply| Ok(reply.loose()))
    }

    fn save(&self, has_ended: bool) {
        let (store, mut slot) = (Store::of(&self.app.0), JsonObject::new());
        slot.insert("id".into(), self.id.borrow().as_str().into());
        slot.insert("hasEnded".into(), has_ended.into());
        if let Err(error) = store.set(&self.key, slot.into()) {
            web_sys::console::warn_1(&error.to_string().into());
        }
        store.flush();
    }

    fn is_running(&self) -> bool {
        self.state.with(|state| matches!(state, State::Running(_)))
    }
}

enum Sighting {
    Unknown,
    Running { is_asking: bool },
    Ended(State),
}

fn failure(message: &str) -> State {
    let mut result = ToolResult::default();
    (result.content, result.is_error) = (vec![message.into()], Some(true));
    State::Done(result.into())
}
