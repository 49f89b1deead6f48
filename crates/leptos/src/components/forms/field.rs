//! What all fields share: a label, a hint, and a message when the value is wrong.

use wasm_bindgen::prelude::*;

use super::form::FormState;
use crate::components::parts::*;

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportCommits)]
    fn report_commits(control: &web_sys::HtmlElement);
}

/// The event for handlers of `change` that may alter a field's height. It is delayed until a press ends, because a
/// layout shift would lose the click.
pub(crate) const COMMIT: &str = "mw-commit";

pub(super) struct Field {
    pub label: Text,
    pub name: String,
    pub hint: Option<Text>,
    pub error: MaybeProp<String>,
    pub hide_label: bool,
    pub disabled: Signal<bool>,
    pub class: Option<Text>,
    pub node_ref: Option<ElementRef>,
}

/// A field's validation error, which prevents the form from being submitted.
pub(super) type Problem = Signal<Option<String>>;

pub(super) fn presence(is_required: bool, is_empty: impl Fn() -> bool + Send + Sync + 'static) -> Problem {
    let word = use_word(words::REQUIRED);
    Signal::derive(move || (is_required && is_empty()).then(|| word.get()))
}

pub(super) fn value_of(control: &El) -> String {
    control.property("value").as_string().unwrap_or_default()
}

/// Binds the `value` of a control.
pub(super) fn bound(control: El, value: Bind<String>) -> El {
    let edited = control.clone();
    control.bind_property("value", move || value.get().into()).listen("input", move || value.set(value_of(&edited)))
}

impl Field {
    /// Labels `control`, which may be a `<fieldset>` of several. `beside` goes in the control's box.
    pub fn wrap(self, control: El, beside: Option<El>, problem: Problem) -> El {
        use_style!("field.css");
        let Self { label, name, hint, error, hide_label, disabled, class, node_ref } = self;
        let id = unique_id();
        let form = use_context::<FormState>();
        let was_left = RwSignal::new(false);
        let was_edited = RwSignal::new(false);
        let is_as_submitted = StoredValue::new(false);
        control.set("name", (!name.is_empty()).then_some(&name));
        let name = Stored::new(name);
        if let Some(form) = form {
            form.add_field(name.get());
            effect(move || {
                form.track_failure();
                was_edited.set(false);
            });
            // An author often empties the form after a submit, and a required field must not then show an error.
            effect(move || {
                is_as_submitted.set_value(form.submits.get() > 0);
                was_left.set(false);
            });
        }
        let problem = move || problem.get().filter(|_| !disabled.get());
        // A half-typed value is not reported yet, and an edit clears the server's error for the previous value.
        let message = move || {
            let shows_own = was_left.get() || form.is_some_and(|form| form.was_blocked.get());
            match problem() {
                Some(own) if shows_own => Some(own),
                _ if was_edited.get() => error.get(),
                _ => error.get().or_else(|| form?.error_of(&name.read())),
            }
        };
        let note_id = format!("{id}-note");
        let note = el("p")
            .class("mw-field-note")
            .attr("id", &note_id)
            .attr("aria-live", "polite")
            .bind_text_with(move || message().or_else(|| Some(hint?.get())).unwrap_or_default());
        let label = el("label").class("mw-field-label").bind_text(label);
        label.set("data-unseen", hide_label.then_some(""));
        if control.node().tag_name() == "FIELDSET" {
            let label_id = format!("{id}-label");
            label.set("id", Some(&label_id));
            control.set("aria-labelledby", Some(&label_id));
        } else {
            label.set("for", Some(&id));
        }
        let control = control
            .class("mw-field-control")
            .attr("id", &id)
            .attr("aria-describedby", &note_id)
            .flag("disabled", move || disabled.get())
            .flag("data-unfit", move || problem().is_some())
            .flag("aria-invalid", move || message().is_some())
            .listen(COMMIT, move || was_left.set(!is_as_submitted.get_value()));
        report_commits(control.node());
        div("mw-field")
            .flag("data-invalid", move || message().is_some())
            .flag("data-disabled", move || disabled.get())
            .listen("input", move || {
                was_edited.set(true);
                is_as_submitted.set_value(false);
            })
            .child(label)
            .child(div("mw-field-box").child(control.clone()).children(beside))
            .child(note)
            .customize_around(&control, class, node_ref)
    }
}

/// Tells a field about an edit that fired no event, so that it clears the server's error.
pub(super) fn report_edit(control: &El) {
    if let (Ok(Some(field)), Ok(event)) = (control.node().closest(".mw-field"), Event::new("input")) {
        let _ = field.dispatch_event(&event);
    }
}
