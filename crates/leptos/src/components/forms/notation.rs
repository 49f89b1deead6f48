//! The shared input for fields whose text is a value in the locale's format.

use super::field::{Field, Problem, bound, presence};
use super::pending::{Until, held};
use crate::components::parts::*;

/// Converts between a value's plain form, such as `2031-03-10` or `1500.5`, and the locale's. Empty text means no
/// value.
pub(super) trait Notation: Copy + Send + Sync + 'static {
    fn write(self, value: &str) -> String;

    /// Parses localized text. Returns an error message if the text is invalid.
    fn read(self, text: &str) -> Result<String, String>;
}

pub(super) struct FormattedInput {
    pub input: El,
    pub problem: Problem,
    /// The binding for another control that edits the same value.
    pub value: Bind<String>,
}

/// Binds a text input to a value. While the text is invalid the value is empty, so a stale one is never sent.
pub(super) fn formatted_input(
    field: &Field,
    notation: impl Notation,
    value: Bind<String>,
    is_required: bool,
) -> FormattedInput {
    let input = el("input").attr("type", "text").attr("autocomplete", "off");
    let draft = field.keep_notated(&input, value);
    let value = held(draft.value, &input, Until::Left);
    // Text is shown as it was typed until the user leaves the field.
    let typed = RwSignal::new(None::<String>);
    let wrong_text = move || Some(draft.unfinished()).filter(|text| !text.is_empty() && value.get().is_empty());
    let text = move || {
        let value = value.get();
        let is_current = |text: &String| notation.read(text).is_ok_and(|read| read == value);
        wrong_text().or_else(|| typed.get().filter(is_current)).unwrap_or_else(|| notation.write(&value))
    };
    let edit = move |text: String| {
        let read = notation.read(&text);
        draft.set_unfinished(if read.is_ok() { "" } else { &text });
        typed.set(Some(text));
        value.set(read.unwrap_or_default());
    };
    effect(move || {
        if !value.get().is_empty() {
            draft.set_unfinished("");
        }
    });
    // Text that was invalid may become valid when the locale changes.
    let now_readable = move || wrong_text().filter(|text| notation.read(text).is_ok());
    effect(move || {
        if let Some(text) = now_readable().filter(|_| draft.may_write) {
            untrack(|| edit(text));
        }
    });
    let input = bound(input, Bind::new(text, edit))
        .listen("change", move || typed.set(None))
        .listen("blur", move || now_readable().into_iter().for_each(edit));
    input.set("aria-required", is_required.then_some("true"));
    let missing = presence(is_required, move || text().trim().is_empty());
    let problem = Signal::derive(move || notation.read(&text()).err().or_else(|| missing.get()));
    FormattedInput { input, problem, value }
}
