use super::field::{Field, bound, presence};
use crate::components::parts::*;

/// A field for text: one line, or with `rows` a text area.
#[component]
pub fn TextField(
    /// What it asks for.
    #[prop(into)]
    label: Text,
    /// The text.
    #[prop(into)]
    value: Bind<String>,
    /// The argument whose errors it shows. See [`Form`](crate::Form).
    #[prop(optional)]
    name: &'static str,
    /// A line of help under it.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// Shown while it is empty.
    #[prop(optional, into)]
    placeholder: Option<Text>,
    /// Makes it a text area of this many lines, in which Enter starts a new line.
    #[prop(optional)]
    rows: Option<u32>,
    /// Holds the form back while it is blank.
    #[prop(optional)]
    required: bool,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
) -> impl IntoView {
    let control = match rows {
        Some(rows) => el("textarea").attr("rows", &rows.to_string()),
        None => el("input").attr("type", "text"),
    };
    control.set("aria-required", required.then_some("true"));
    let control = bound(control, value).bind("placeholder", move || Some(placeholder?.get()));
    let problem = presence(required, move || value.get().trim().is_empty());
    Field { label, name, hint, disabled }.wrap(control, None, problem)
}
