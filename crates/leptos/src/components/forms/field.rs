//! What all fields share: a label, a hint, and a message when the value is wrong.

use super::form::FormState;
use crate::components::parts::*;
use crate::hooks::use_saved_text;

pub(super) struct Field {
    pub label: Text,
    pub name: &'static str,
    pub hint: Option<Text>,
    pub disabled: Signal<bool>,
}

/// What is wrong with a field's value, which holds a form back.
pub(super) type Problem = Signal<Option<String>>;

pub(super) fn presence(is_required: bool, is_empty: impl Fn() -> bool + Send + Sync + 'static) -> Problem {
    let word = words::REQUIRED.here();
    Signal::derive(move || (is_required && is_empty()).then(|| word.get()))
}

pub(super) fn value_of(control: &El) -> String {
    control.property("value").as_string().unwrap_or_default()
}

/// Binds the `value` of a control.
pub(super) fn bound(control: El, value: Bind<String>) -> El {
    let edited = control.clone();
    control.bind_property("value", move || value.get().into()).upon("input", move || value.set(value_of(&edited)))
}

impl Field {
    /// Labels `control`. `beside` goes in the control's box.
    pub fn wrap(self, control: El, beside: Option<El>, problem: Problem) -> El {
        use_style(include_str!("field.css"));
        let Self { label, name, hint, disabled } = self;
        let (id, form) = (unique_id(), use_context::<FormState>());
        let (was_left, was_edited) = (RwSignal::new(false), RwSignal::new(false));
        if let Some(form) = form {
            form.names.write().push(name);
            on_cleanup(move || _ = form.names.try_update(|names| names.retain(|other| *other != name)));
            effect(move || {
                form.error_of(name);
                was_edited.set(false);
            });
        }
        let problem = move || problem.get().filter(|_| !disabled.get());
        // A value that is half typed is not wrong yet, and one that was changed is no longer the one that failed.
        let message = move || {
            let own = problem().filter(|_| was_left.get() || form.is_some_and(|form| form.was_submitted.get()));
            own.or_else(|| form?.error_of(name).filter(|_| !was_edited.get()))
        };
        let note_id = format!("{id}-note");
        let note = el("p")
            .attr("id", &note_id)
            .attr("aria-live", "polite")
            .live(move || message().or_else(|| Some(hint?.get())).unwrap_or_default());
        control.set("name", Some(name).filter(|name| !name.is_empty()));
        let control = control
            .attr("id", &id)
            .attr("aria-describedby", &note_id)
            .flag("disabled", move || disabled.get())
            .flag("data-unfit", move || problem().is_some())
            .flag("aria-invalid", move || message().is_some())
            .upon("change", move || was_left.set(true));
        div("mw-field")
            .upon("input", move || was_edited.set(true))
            .child(el("label").attr("for", &id).says(label))
            .child(el("div").child(control).children(beside))
            .child(note)
    }
}

/// A value that the user writes in the way of a locale.
pub(super) trait Notation: Copy + Send + Sync + 'static {
    type Value: Clone + Default + PartialEq + Send + Sync + 'static;

    fn write(self, value: &Self::Value) -> String;

    /// Gives the default for empty text, and a message for text that is wrong.
    fn read(self, text: &str) -> Result<Self::Value, String>;
}

/// Binds a text input to a value. While the text is wrong the value is the default, so a stale one is never sent. That
/// text is saved apart, so that a remount keeps it.
pub(super) fn notated<N: Notation>(
    field: &Field,
    notation: N,
    value: Bind<N::Value>,
    is_required: bool,
) -> (El, Problem) {
    // `None` while the text is simply the value.
    let typed = RwSignal::new(None::<String>);
    let key = if field.name.is_empty() { untrack(|| field.label.get()) } else { field.name.into() };
    let save = StoredValue::new_local(use_saved_text(&key, move |text| _ = typed.try_set(Some(text))));
    let text = move || {
        let value = value.get();
        let is_current = |text: &String| notation.read(text).unwrap_or_default() == value;
        typed.get().filter(is_current).unwrap_or_else(|| notation.write(&value))
    };
    let edit = move |text: String| {
        value.set(notation.read(&text).unwrap_or_default());
        typed.set(Some(text));
    };
    effect(move || {
        // Until the user types or the saved text is found, what is saved must stay.
        if let Some(typed) = typed.get() {
            let is_wrong = typed == text() && notation.read(&typed).is_err();
            untrack(|| save.with_value(|save| save(is_wrong.then_some(&typed))));
        }
    });
    let input = bound(el("input"), Bind::new(text, edit)).attr("type", "text").attr("autocomplete", "off");
    let input = input.upon("change", move || {
        if notation.read(&text()).is_ok() {
            save.with_value(|save| save(None));
            typed.set(None);
        }
    });
    input.set("aria-required", is_required.then_some("true"));
    let missing = presence(is_required, move || text().trim().is_empty());
    (input, Signal::derive(move || notation.read(&text()).err().or_else(|| missing.get())))
}
