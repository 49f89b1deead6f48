use super::field::{Field, bound, presence};
use super::keeping::Kind;
use super::pending::{Until, held};
use crate::components::parts::*;

/// A text field: a single-line input, or a text area if `rows` is set.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let (name, set_name) = signal(String::new());
/// view! { <TextField label="Name" value=(name, set_name) required=true attr:autocomplete="name" /> }
/// # }
/// ```
#[doc(alias = "input", alias = "textarea")]
#[component(transparent)]
pub fn TextField(
    /// The field's label.
    #[prop(into)]
    label: Text,
    /// The field's text.
    #[prop(into)]
    value: Bind<String>,
    /// The path of the tool argument whose errors the field shows. See [`Form`](crate::Form).
    #[prop(optional, into)]
    name: String,
    /// Help text under the field.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// An error to show in place of the hint. It does not prevent the form from being submitted.
    #[prop(optional, into)]
    error: MaybeProp<String>,
    /// Hides the label visually, but keeps it for screen readers.
    #[prop(optional)]
    hide_label: bool,
    /// Text to show while the input is empty.
    #[prop(optional, into)]
    placeholder: Option<Text>,
    /// Makes the field a text area with this many lines, in which Enter starts a new line.
    #[prop(optional)]
    rows: Option<u32>,
    /// Prevents the form from being submitted while the field is blank.
    #[prop(optional)]
    required: bool,
    /// Disables the field.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<input>` or `<textarea>` element.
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
