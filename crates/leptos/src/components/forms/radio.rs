use super::field::{Field, presence};
use super::keeping::Kind;
use super::pending::reverting;
use crate::components::parts::*;

/// A group of radio buttons for choosing one of a few options. The arrow keys move between them.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(size: RwSignal<String>) -> impl IntoView {
/// let options = vec![("s".into(), "Small".into()), ("l".into(), "Large".into())];
/// view! { <RadioGroup label="Size" value=size options required=true /> }
/// # }
/// ```
#[component(transparent)]
pub fn RadioGroup(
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
    /// Prevents the form from being submitted while the field is empty.
    #[prop(optional)]
    required: bool,
    /// Disables the field.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<fieldset>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("radio.css");
    let field = Field { label, name, hint, error, hide_label, disabled, class, node_ref };
    let group = el("fieldset");
    let value = reverting(field.keep(&group, value, Kind::Chosen).value);
    let group_name = unique_id();
    let radio = move |(option, label): &(String, String)| {
        let compared = option.clone();
        let chosen = option.clone();
        let input = el("input")
            .attr("type", "radio")
            .attr("name", &group_name)
            .attr("value", option)
            .bind_property("checked", move || (value.get() == compared).into())
            .listen("change", move || value.set(chosen.clone()));
        el("label").class("mw-radio").child(input).child(el("bdi").text(label))
    };
    // The memo keeps the elements, and therefore the focus, while the options stay equal.
    let options = Cached::new(move || options.get());
    let group = group
        .role("radiogroup")
        .attr("tabindex", "-1")
        .redraw(move |group| group.children(options.read().iter().map(&radio)));
    group.set("aria-required", required.then_some("true"));
    let problem = presence(required, move || options.read().iter().all(|(option, _)| *option != value.get()));
    field.wrap(group, None, problem)
}
