//! Which fields get their edits back after a remount, and which count as unsaved.

use js_sys::Function;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::field::Field;
use super::form::FormState;
use crate::components::draft::Draft;
use crate::components::parts::*;
use crate::view_state::SavedText;

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = guardSecret)]
    fn guard_secret(claim: &JsValue, control: &HtmlElement, label: &str);
    #[wasm_bindgen(js_name = placeField)]
    fn place_field(claim: &JsValue, control: &HtmlElement) -> Function;
    #[wasm_bindgen(js_name = takeOldText)]
    fn take_old_text(claim: &JsValue, name: &str, restore: &Closure<dyn Fn(JsValue)>) -> Function;
}

/// How the user changes a field's value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Typed,
    /// The value changes with one press, which outside a form is likely to start an action.
    Chosen,
    /// The value changes with one press, which takes effect immediately even in a form.
    Immediate,
}

impl Field {
    /// Keeps the user's edits of `value` through a remount, wherever putting them back cannot repeat an action.
    pub fn keep(&self, control: &El, value: Bind<String>, kind: Kind) -> Draft {
        self.keep_claimed(control, value, kind).0
    }

    /// Like [`keep`](Self::keep), for a number or a date. Also restores invalid text saved in the first release's
    /// format.
    pub fn keep_notated(&self, control: &El, value: Bind<String>) -> Draft {
        let (draft, saved) = self.keep_claimed(control, value, Kind::Typed);
        if let Some(claim) = saved.script() {
            let restore =
                Closure::new(move |text: JsValue| draft.set_unfinished(&text.as_string().unwrap_or_default()));
            let stop = take_old_text(claim, &self.key(), &restore);
            let held = SendWrapper::new((stop, restore));
            on_cleanup(move || _ = held.0.call0(&JsValue::UNDEFINED));
        }
        draft
    }

    fn keep_claimed(&self, control: &El, value: Bind<String>, kind: Kind) -> (Draft, SavedText) {
        let form = use_context::<FormState>();
        let may_write = match kind {
            _ if value.is_saved() => false,
            Kind::Typed => form.is_some() || value.is_signal(),
            Kind::Chosen => form.is_some(),
            Kind::Immediate => form.is_some() && value.is_signal(),
        };
        let (draft, saved) = Draft::new(&["field ", &self.key()].concat(), value, may_write, true);
        if let Some(claim) = saved.script() {
            let stop = SendWrapper::new(place_field(claim, control.node()));
            on_cleanup(move || _ = stop.call0(&JsValue::UNDEFINED));
            if kind == Kind::Typed {
                guard_secret(claim, control.node(), &[&*self.name, " ", &untrack(|| self.label.get())].concat());
            }
        }
        if kind == Kind::Typed || (kind == Kind::Chosen && form.is_some()) {
            mark_unsaved(control, draft, form);
        }
        (draft, saved)
    }

    /// Returns the key for saved text. The name is preferred, because it is the same in every locale.
    fn key(&self) -> String {
        if self.name.is_empty() { untrack(|| self.label.get()) } else { self.name.clone() }
    }
}

/// Marks `control` while it has an unsubmitted edit, so that a dialog can warn before it closes.
fn mark_unsaved(control: &El, draft: Draft, form: Option<FormState>) {
    let shown = move || (draft.value.get(), draft.unfinished());
    let submitted = RwSignal::new(None);
    if let Some(form) = form {
        effect(move || {
            if form.submits.get() > 0 {
                submitted.set(Some(untrack(shown)));
            }
        });
    }
    let is_submitted = move || submitted.get() == Some(shown()) && !form.is_some_and(FormState::has_failed);
    control.clone().flag("data-edited", move || draft.is_edited() && !is_submitted());
}
