use super::field::{Field, bound, presence};
use super::keeping::Kind;
use super::pending::reverting;
use crate::components::parts::*;

/// A dropdown field for choosing one of a few options. For many options, use a [`Picker`](crate::Picker).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(size: RwSignal<String>) -> impl IntoView {
/// let options = vec![("s".into(), "Small".into()), ("l".into(), "Large".into())];
/// view! { <Select label="Size" value=size options /> }
/// # }
/// ```
#[doc(alias = "dropdown")]
#[component(transparent)]
pub fn Select(
    /// The field's label.
    #[prop(into)]
    label: Text,
    /// The value of the chosen option.
    #[prop(into)]
    value: Bind<String>,
    /// The value and the label of each option.
    #[prop(into)]
    options: Signal<Vec<(String, String)>>,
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
    /// Prevents the form from being submitted while the value is empty.
    #[prop(optional)]
    required: bool,
    /// Disables the field.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<select>` element.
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

/// A checkbox field, for a choice that takes effect when the form is submitted.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(is_gift: RwSignal<bool>) -> impl IntoView {
/// view! { <Checkbox label="Wrap as a gift" value=is_gift /> }
/// # }
/// ```
#[component(transparent)]
pub fn Checkbox(
    /// The checkbox's label.
    #[prop(into)]
    label: Text,
    /// Whether the box is checked.
    #[prop(into)]
    value: Bind<bool>,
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
    /// Disables the field.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<input>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    toggle(Field { label, name, hint, error, hide_label, disabled, class, node_ref }, value, "checkbox", Kind::Chosen)
}

/// A toggle switch, for a setting that takes effect immediately.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(notifies: RwSignal<bool>) -> impl IntoView {
/// view! { <Switch label="Notify me" value=notifies /> }
/// # }
/// ```
#[doc(alias = "toggle")]
#[component(transparent)]
pub fn Switch(
    /// The switch's label.
    #[prop(into)]
    label: Text,
    /// Whether the switch is on.
    #[prop(into)]
    value: Bind<bool>,
    /// Help text under the field.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// An error to show in place of the hint. It does not prevent the form from being submitted.
    #[prop(optional, into)]
    error: MaybeProp<String>,
    /// Hides the label visually, but keeps it for screen readers.
    #[prop(optional)]
    hide_label: bool,
    /// Disables the field.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<input>` element.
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
