//! Tells whether what happens now is the outcome of something that the user did.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, PointerEvent};

use crate::host::{AppRef, use_app};
use crate::reactive::{effect, has_paused_work_after, hold, work_count};

const EVENTS: [&str; 8] = ["pointerdown", "pointermove", "pointerup", "click", "keydown", "input", "change", "drop"];
const CONTROLS: &str = "a,button,input,label,select,textarea,[contenteditable],[role=button],[role=option]";
/// How long an action on a control lasts. A control may act after a pause, as a search box does after 150 ms.
const CONTROL_MILLIS: u32 = 250;
/// How long an action on any other element lasts. Such an element acts in its handler, or in the next frame.
const OTHER_MILLIS: u32 = 30;

#[derive(Clone, Copy)]
pub(super) struct UserAction {
    app: AppRef,
    is_under_way: RwSignal<bool>,
    /// Fires when the action may have ended.
    due: Trigger,
    state: StoredValue<State>,
}

#[derive(Default)]
struct State {
    /// The number of tool calls that the widget had made before this action.
    earlier_calls: u32,
    /// The same for computations that run in slices, such as the sort of a large table.
    earlier_work: u32,
    is_on_control: bool,
    is_prolonged: bool,
}

impl UserAction {
    /// Starts tracking the user's actions. `on_start` runs before any handler of an action's first event.
    pub fn follow(on_start: impl Fn() + 'static) -> Self {
        let action = Self {
            app: use_app(),
            is_under_way: RwSignal::new(false),
            due: Trigger::new(),
            state: StoredValue::default(),
        };
        let on_start = Rc::new(on_start);
        for kind in EVENTS {
            let on_start = on_start.clone();
            let capture = EventListenerOptions::run_in_capture_phase();
            let note = move |event: &Event| action.note(event, &*on_start);
            hold(EventListener::new_with_options(&gloo_utils::document(), kind, capture, note));
        }
        effect(move || {
            action.due.track();
            if action.is_under_way() {
                let millis = if action.state.read_value().is_on_control { CONTROL_MILLIS } else { OTHER_MILLIS };
                hold(Timeout::new(millis, move || action.end_if_done()));
            }
        });
        action
    }

    /// Returns whether an action is in progress. The read is tracked.
    pub fn is_under_way(self) -> bool {
        self.is_under_way.get()
    }

    /// While this is on, an action on a control does not end.
    pub fn prolong(self, is_on: bool) {
        self.state.write_value().is_prolonged = is_on;
    }

    fn note(self, event: &Event, on_start: &dyn Fn()) {
        if event.type_() == "pointermove" && event.unchecked_ref::<PointerEvent>().buttons() == 0 {
            return;
        }
        if !self.is_under_way.get_untracked() {
            on_start();
            let earlier_calls = self.app.tool_call_count();
            self.state.set_value(State { earlier_calls, earlier_work: work_count(), ..State::default() });
            self.is_under_way.set(true);
        }
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        self.state.write_value().is_on_control |= target.is_some_and(|it| matches!(it.closest(CONTROLS), Ok(Some(_))));
        self.due.notify();
    }

    fn end_if_done(self) {
        let State { earlier_calls, earlier_work, is_on_control, is_prolonged } = *self.state.read_value();
        let awaits_outcome = self.app.has_pending_tool_call_after(earlier_calls) || has_paused_work_after(earlier_work);
        if (is_on_control && is_prolonged) || awaits_outcome {
            self.due.notify();
        } else {
            self.is_under_way.set(false);
        }
    }
}
