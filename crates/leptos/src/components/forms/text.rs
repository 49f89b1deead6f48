use super::field::{Field, bound, presence};
use super::keeping::Kind;
use super::pending::{Until, held};
use crate::components::parts::*;

/// A field for text: one line, or with `rows` a text area.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let (name, set_name) = signal(String::new());
/// view! { <TextField label="Name" value=(name, set_name) required=true attr:autocomplete="name" /> }
/// # }
/// ```
#[component(transparent)]
pub fn TextField(
    /// What it asks for.
    #[prop(into)]
    label: Text,
    /// The text.
    #[prop(into)]
    value: Bind<String>,
    /// The argument whose errors it shows. See [`Form`](crate::Form).
    #[prop(optional, into)]
    name: String,
    /// A line of help under it.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// What is wrong with the value. It is shown in place of the hint, and does not hold a form back.
    #[prop(optional, into)]
    error: MaybeProp<String>,
    /// Keeps the label for screen readers alone.
    #[prop(optional)]
    hide_label: bool,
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
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<input>` or `<textarea>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    let control = match rows {
        Some(rows) => el("textarea").attr("rows", &rows.to_string()),
        None => el("input").attr("type", "text"),
    };
    control.set("aria-required", required.then_some("true"));
    let field = Field { label, name, hint, error, hide_label, disabled, class, node_ref };
    let value = held(field.keep(&control, value, Kind::Typed).value, &control, Until::Left);
    let control = bound(control, value).bind_attr("placeholder", move || Some(placeholder?.get()));
    let problem = presence(required, move || value.get().trim().is_empty());
    field.wrap(control, None, problem)
}
