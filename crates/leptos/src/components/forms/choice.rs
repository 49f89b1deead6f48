use super::field::{Field, bound, presence};
use crate::components::parts::*;

/// A field for one of a few options. For many, use a [`Picker`](crate::Picker).
#[component]
pub fn Select(
    /// What it asks for.
    #[prop(into)]
    label: Text,
    /// The value of the chosen option.
    #[prop(into)]
    value: Bind<String>,
    /// The value and the label of each option.
    #[prop(into)]
    options: Signal<Vec<(String, String)>>,
    /// The argument whose errors it shows. See [`Form`](crate::Form).
    #[prop(optional)]
    name: &'static str,
    /// A line of help under it.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// Holds the form back while the value is empty.
    #[prop(optional)]
    required: bool,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
) -> impl IntoView {
    use_style(include_str!("select.css"));
    let select = el("select").redraw(move |select| {
        let option = |(value, label): &(String, String)| el("option").attr("value", value).text(label);
        let select = select.children(options.read().iter().map(option));
        select.set_property("value", &untrack(|| value.get()).into());
        select
    });
    select.set("aria-required", required.then_some("true"));
    let problem = presence(required, move || value.get().is_empty());
    Field { label, name, hint, disabled }.wrap(bound(select, value), Some(icon(icon::UNFOLD)), problem)
}

/// A field for yes or no, which takes effect when the form is submitted.
#[component]
pub fn Checkbox(
    /// What a tick means.
    #[prop(into)]
    label: Text,
    /// Whether it is ticked.
    #[prop(into)]
    value: Bind<bool>,
    /// The argument whose errors it shows. See [`Form`](crate::Form).
    #[prop(optional)]
    name: &'static str,
    /// A line of help under it.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
) -> impl IntoView {
    toggle(Field { label, name, hint, disabled }, value, "checkbox")
}

/// A field for on or off, which takes effect at once.
#[component]
pub fn Switch(
    /// What it turns on.
    #[prop(into)]
    label: Text,
    /// Whether it is on.
    #[prop(into)]
    value: Bind<bool>,
    /// A line of help under it.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
) -> impl IntoView {
    use_style(include_str!("switch.css"));
    toggle(Field { label, name: "", hint, disabled }, value, "switch")
}

fn toggle(field: Field, value: Bind<bool>, role: &str) -> El {
    use_style(include_str!("toggle.css"));
    let input = el("input").attr("type", "checkbox").role(role).bind_property("checked", move || value.get().into());
    let clicked = input.clone();
    let input = input.upon("change", move || value.set(clicked.property("checked").is_truthy()));
    field.wrap(input, None, None.into()).attr("data-toggle", "")
}
