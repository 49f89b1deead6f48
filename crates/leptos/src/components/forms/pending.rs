//! Decides what a control shows when its binding does not apply a change immediately, as with `Bind::new(get, send)`.
//! The control cannot tell whether the write is in progress or was refused.

use gloo_timers::callback::Timeout;

use crate::components::parts::*;

/// How long typed text waits for the bound value to follow.
const WAIT_MILLIS: u32 = 2000;

/// Wraps the binding of a choice, so that the control reverts to the bound value after each change.
pub(super) fn reverting(bound: Bind<String>) -> Bind<String> {
    let changed = Trigger::new();
    let read = move || {
        changed.track();
        bound.get()
    };
    let write = move |value| {
        changed.notify();
        bound.set(value);
    };
    Bind::new(read, write)
}

/// When a control stops waiting for the bound value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    /// Shortly after the control loses the focus.
    Left,
    /// Shortly after the last change.
    Paused,
    /// At the `change` event, which ends a drag.
    Changed,
}

/// Wraps the binding of a text field or a slider. The control shows the user's latest change until the bound value has
/// caught up, the author has set another, or the wait has ended. The answer to an earlier keystroke does not undo a
/// later one.
pub(super) fn held(bound: Bind<String>, control: &El, until: Until) -> Bind<String> {
    let unanswered = RwSignal::new(Vec::<String>::new());
    // A setter that sets its signal in the same task has answered, even if the value is what it was.
    let is_writing = StoredValue::new(false);
    let timer = StoredValue::new_local(None::<Timeout>);
    let release = move || _ = unanswered.try_set(Vec::new());
    let watched = Stored::new(control.clone());
    let wait = move || {
        let end = move || {
            let is_typing = until == Until::Left && has_focus(&watched.read());
            if !is_typing && until != Until::Changed {
                release();
            }
        };
        timer.try_set_value(Some(Timeout::new(WAIT_MILLIS, end)));
    };

    let mut before = None;
    effect(move || {
        let now = bound.get();
        let is_unchanged = before.replace(now.clone()).as_ref() == Some(&now);
        let sent = unanswered.get_untracked();
        let Some((latest, earlier)) = sent.split_last() else { return };
        let is_behind = if is_unchanged { !is_writing.get_value() } else { now != *latest && earlier.contains(&now) };
        if !is_behind {
            release();
        }
    });
    match until {
        Until::Changed => drop(control.clone().listen("change", release)),
        Until::Left => drop(control.clone().listen("blur", wait)),
        Until::Paused => {}
    }

    let read = move || {
        let value = bound.get();
        unanswered.read().last().cloned().unwrap_or(value)
    };
    let write = move |value: String| {
        bound.set(value.clone());
        let Some(is_waiting) = unanswered.try_with_untracked(|sent| !sent.is_empty()) else { return };
        if is_waiting || untrack(|| bound.get()) != value {
            unanswered.write().push(value);
            is_writing.set_value(true);
            Timeout::new(0, move || _ = is_writing.try_set_value(false)).forget();
            wait();
        }
    };
    Bind::new(read, write)
}
