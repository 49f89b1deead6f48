use super::field::{Field, bound, presence};
use super::keeping::Kind;
use super::pending::reverting;
use crate::components::parts::*;

/// A field for one of a few options. For many, use a [`Picker`](crate::Picker).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(size: RwSignal<String>) -> impl IntoView {
/// let options = vec![("s".into(), "Small".into()), ("l".into(), "Large".into())];
/// view! { <Select label="Size" value=size options /> }
/// # }
/// ```
#[component(transparent)]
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
    /// Holds the form back while the value is empty.
    #[prop(optional)]
    required: bool,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<select>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("select.css");
    let field = Field { label, name, hint, error, hide_label, disabled, class, node_ref };
    let select = el("select");
    let value = reverting(field.keep(&select, value, Kind::Chosen).value);
    let select = select.redraw(move |select| {
        let option = |(value, label): &(String, String)| el("option").attr("value", value).text(label);
        let select = select.children(options.read().iter().map(option));
        select.set_property("value", &untrack(|| value.get()).into());
        select
    });
    select.set("aria-required", required.then_some("true"));
    let problem = presence(required, move || value.get().is_empty());
    field.wrap(bound(select, value), Some(icon(icon::UNFOLD)), problem)
}

/// A field for yes or no, which takes effect when the form is submitted.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(is_gift: RwSignal<bool>) -> impl IntoView {
/// view! { <Checkbox label="Wrap as a gift" value=is_gift /> }
/// # }
/// ```
#[component(transparent)]
pub fn Checkbox(
    /// What a tick means.
    #[prop(into)]
    label: Text,
    /// Whether it is ticked.
    #[prop(into)]
    value: Bind<bool>,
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
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<input>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    toggle(Field { label, name, hint, error, hide_label, disabled, class, node_ref }, value, "checkbox", Kind::Chosen)
}

/// A field for on or off, which takes effect at once.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(notifies: RwSignal<bool>) -> impl IntoView {
/// view! { <Switch label="Notify me" value=notifies /> }
/// # }
/// ```
#[component(transparent)]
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
    /// What is wrong with the value. It is shown in place of the hint, and does not hold a form back.
    #[prop(optional, into)]
    error: MaybeProp<String>,
    /// Keeps the label for screen readers alone.
    #[prop(optional)]
    hide_label: bool,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<input>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("switch.css");
    toggle(
        Field { label, name: String::new(), hint, error, hide_label, disabled, class, node_ref },
        value,
        "switch",
        Kind::Immediate,
    )
}

fn toggle(field: Field, value: Bind<bool>, role: &str, kind: Kind) -> El {
    use_style!("toggle.css");
    let input = el("input").attr("type", "checkbox").role(role);
    let value = value.as_text(|is_on| is_on.to_string(), |text| text == "true");
    let value = reverting(field.keep(&input, value, kind).value);
    let input = input.bind_property("checked", move || (value.get() == "true").into());
    let clicked = input.clone();
    let input = input.listen("change", move || value.set(clicked.property("checked").is_truthy().to_string()));
    field.wrap(input, None, None.into()).attr("data-toggle", "")
}
