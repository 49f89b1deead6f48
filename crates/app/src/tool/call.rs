//! Folds the host's reports of a call, in any order and with any repeats, into one state.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use gloo_timers::callback::Timeout;
use mcp_widget_protocol::{JsonObject, OUTPUT_META, TOOL_NAME_META, Value};

use super::echoes::{ECHO_MILLIS, OriginalCall, OwnCalls};
use super::names::Names;
use super::output::is_hollow;
use super::received::Received;
use crate::json::{self, Json};
use crate::time::millis;
use crate::{Error, Options, Silence, ToolResult, ToolState, Watch, openai};

/// How long to keep waiting for the rest of a call before showing an error that is already known.
pub(super) const GRACE: Duration = Duration::from_secs(1);

pub(crate) struct ToolCall {
    pub state: Watch<ToolState<Received>>,
    pub input: Watch<Option<JsonObject>>,
    pub partial_input: Watch<JsonObject>,
    /// The parameters of the latest partial input, with its fields in the order in which the model has written them.
    pub streamed: Watch<Json>,
    pub name: Watch<Option<String>>,
    pub names: Names,
    /// Fires when the name or the result may have changed.
    pub changes: Watch<()>,
    /// The last result whose output was fetched again.
    pub recovering: Cell<Option<Received>>,
    /// Whether that refetch is blocked, because the host has not sent the call's arguments.
    pub lacks_input: Cell<bool>,
    has_started: Cell<bool>,
    has_result: Cell<bool>,
    /// Arguments that came after the result. The next result tells whether they are another tool's.
    next_input: Cell<Option<JsonObject>>,
    input_timeout: Duration,
    result_timeout: Duration,
    deadline: Cell<Option<Timeout>>,
    pub(super) own_calls: RefCell<OwnCalls>,
    /// Results that arrived during one of the widget's own calls, and may be an echo of its reply.
    held: RefCell<Vec<Received>>,
    release: Cell<Option<Timeout>>,
}

/// A call that the widget makes. Dropping it ends the call.
pub(crate) struct OwnCall {
    tool: Rc<ToolCall>,
    id: u32,
    pub reply: Option<Json>,
}

impl Drop for OwnCall {
    fn drop(&mut self) {
        self.tool.own_calls.borrow_mut().end(self.id, self.reply.take());
        if !self.tool.held.borrow().is_empty() {
            // The release uses a timer, because a component may be dropping the call and the state must not change
            // meanwhile.
            let is_last = !self.tool.own_calls.borrow().is_any_pending();
            self.tool.release_after(if is_last { 0 } else { ECHO_MILLIS / 2 });
        }
    }
}

impl ToolCall {
    pub fn new(options: &Options) -> Self {
        Self {
            state: Watch::new(ToolState::Waiting),
            input: Watch::new(None),
            partial_input: Watch::new(JsonObject::new()),
            streamed: Watch::new(Json::default()),
            name: Watch::new(None),
            names: Names::default(),
            changes: Watch::new(()),
            recovering: Cell::new(None),
            lacks_input: Cell::new(false),
            has_started: Cell::new(false),
            has_result: Cell::new(false),
            next_input: Cell::new(None),
            input_timeout: options.input_timeout,
            result_timeout: options.result_timeout,
            deadline: Cell::new(None),
            own_calls: RefCell::default(),
            held: RefCell::default(),
            release: Cell::new(None),
        }
    }

    pub fn begin_own_call(self: &Rc<Self>, params: Value) -> OwnCall {
        OwnCall { tool: self.clone(), id: self.own_calls.borrow_mut().begin(params), reply: None }
    }

    pub fn has_ended(&self) -> bool {
        self.has_result.get() || self.state.with(|state| matches!(state, ToolState::Cancelled(_)))
    }

    pub fn give_up_on_host(&self) {
        if self.state.get() == ToolState::Waiting {
            self.state.set(ToolState::Unavailable(Silence::NoHost));
        }
    }

    /// Records the host's handshake reply. `refusal` is its reason if it refused, though many such hosts still send the
    /// call.
    pub fn hear_from_host(&self, refusal: Option<String>) {
        if !matches!(self.state.get(), ToolState::Waiting | ToolState::Unavailable(Silence::NoHost)) {
            return;
        }
        match refusal {
            Some(message) => {
                self.await_more(ToolState::Waiting, GRACE, ToolState::Failed(Error::Refused { code: None, message }));
            }
            None if openai::awaits_approval() => self.state.set_if_new(ToolState::Waiting),
            None => self.await_more(ToolState::Waiting, self.input_timeout, ToolState::Unavailable(Silence::NoInput)),
        }
    }

    pub fn receive_partial_input(&self, params: Json) {
        if self.has_started.get() {
            return;
        }
        if let Some(arguments) = json::arguments(&params).filter(|arguments| !arguments.is_empty()) {
            self.partial_input.set_if_new(arguments);
            self.streamed.set(params);
        }
        self.await_more(ToolState::Streaming, self.result_timeout, ToolState::Unavailable(Silence::NoResult));
    }

    pub fn receive_input(&self, arguments: Option<JsonObject>) {
        let is_own = arguments.as_ref().is_some_and(|arguments| self.own_calls.borrow().have_input(arguments));
        if is_own && self.input.with(Option::is_some) {
            return;
        }
        self.has_started.set(true);
        // A replay may have lost the arguments.
        if let Some(arguments) = arguments.filter(|arguments| !arguments.is_empty() || self.input.with(Option::is_none))
        {
            if self.has_result.get() && self.input.with(Option::is_some) && self.names.has_contracts() {
                self.next_input.set(Some(arguments));
            } else {
                self.set_input(arguments);
            }
        }
        self.await_more(ToolState::Running, self.result_timeout, ToolState::Unavailable(Silence::NoResult));
    }

    fn set_input(&self, arguments: JsonObject) {
        self.partial_input.set_if_new(arguments.clone());
        self.input.set_if_new(Some(arguments));
    }

    pub fn receive_result(self: &Rc<Self>, result: Received) {
        self.held.borrow_mut().push(result);
        if self.own_calls.borrow().is_any_pending() {
            self.release_after(ECHO_MILLIS / 2);
        } else {
            self.release_results();
        }
    }

    /// Schedules the release of the held results. A release that is already scheduled is not postponed.
    fn release_after(self: &Rc<Self>, millis: u32) {
        let tool = Rc::downgrade(self);
        let due = self.release.take().filter(|_| millis > 0);
        let release = move || tool.upgrade().iter().for_each(|tool| tool.release_results());
        self.release.set(due.or_else(|| Some(Timeout::new(millis, release))));
    }

    fn release_results(&self) {
        self.release.set(None);
        for result in self.held.take() {
            let name = self.name.get();
            let input = self.input.get();
            let has_result = self.state.with(|state| state.ready().is_some());
            let opening = OriginalCall { name: name.as_deref(), input: input.as_ref(), has_result };
            let is_echo = self.own_calls.borrow_mut().have_result(&result, &opening);
            if !is_echo {
                self.take_result(result);
            }
        }
    }

    fn take_result(&self, result: Received) {
        let input = self.next_input.take();
        if self.state.with(|state| state.ready().is_some_and(|shown| self.names.is_foreign(&result, shown))) {
            return;
        }
        self.deadline.set(None);
        self.has_result.set(true);
        if let Some(arguments) = input {
            self.set_input(arguments);
        }
        if let Some(name) = result.tag(TOOL_NAME_META) {
            self.names.learn_from_server(&name);
            self.set_name(&name);
        }
        if self.state.with(|state| state.ready().is_none_or(|known| replaces(result.whole(), known.whole()))) {
            self.state.set(ToolState::Ready(result));
            self.changes.set(());
        }
    }

    pub fn cancel(&self, reason: Option<String>) {
        match self.state.get() {
            ToolState::Ready(_) | ToolState::Cancelled(Some(_)) => {}
            _ => {
                self.deadline.set(None);
                self.state.set_if_new(ToolState::Cancelled(reason));
            }
        }
    }

    /// Records the host's name for the tool. The server's name takes precedence, because hosts add their own prefixes.
    pub fn learn_name(&self, name: &str) {
        self.names.learn_from_host(name);
        if !name.is_empty() && self.name.with(Option::is_none) {
            self.set_name(name);
        }
    }

    fn set_name(&self, name: &str) {
        self.name.set_if_new(Some(name.into()));
        self.changes.set(());
    }

    fn await_more(&self, state: ToolState<Received>, delay: Duration, after_delay: ToolState<Received>) {
        if matches!(self.state.get(), ToolState::Ready(_) | ToolState::Cancelled(_)) {
            return;
        }
        let watch = self.state.clone();
        self.deadline.set(Some(Timeout::new(millis(delay), move || watch.set(after_delay))));
        self.state.set_if_new(state);
    }
}

/// Returns whether `new` should replace `known`. A repeat, or a replay that the host has stripped, does not.
fn replaces(new: &ToolResult, known: &ToolResult) -> bool {
    let substance = |result: &ToolResult| {
        let is_whole = result.is_error == Some(true)
            || output_in_meta(result).is_some()
            || result.structured_content.as_ref().is_some_and(|s| !is_hollow(s));
        if is_whole { 2 } else { u8::from(!result.content.is_empty()) }
    };
    let is_repeat = new.structured_content == known.structured_content
        && output_in_meta(new).is_none_or(|output| output_in_meta(known) == Some(output))
        && new.is_error.unwrap_or_default() == known.is_error.unwrap_or_default()
        && (new.content == known.content || new.content.is_empty());
    !is_repeat && substance(new) >= substance(known)
}

fn output_in_meta(result: &ToolResult) -> Option<&Value> {
    result.meta.as_ref()?.get(OUTPUT_META)
}
