use super::field::{Field, presence};
use super::keeping::Kind;
use super::pending::reverting;
use crate::components::parts::*;

/// A field for one of a few options, all of which are in view. The arrow keys move between them.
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
    /// Holds the form back while it is empty.
    #[prop(optional)]
    required: bool,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<fieldset>`.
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
    // Options that are equal keep their elements, and so the focus.
    let options = Cached::new(move || options.get());
    let group = group
        .role("radiogroup")
        .attr("tabindex", "-1")
        .redraw(move |group| group.children(options.read().iter().map(&radio)));
    group.set("aria-required", required.then_some("true"));
    let problem = presence(required, move || options.read().iter().all(|(option, _)| *option != value.get()));
    field.wrap(group, None, problem)
}
