use super::chips::chips;
use super::field::{COMMIT, Field, presence, report_edit, value_of};
use super::keeping::Kind;
use super::pending::{Until, held};
use crate::components::parts::*;

/// The commas of Latin, Arabic, Chinese and Japanese text.
const SEPARATORS: [char; 4] = [',', '،', '，', '、'];

/// A field for a list of tags or other short texts.
///
/// Enter, a comma or leaving the field adds the typed text, unless it is already in the list. Backspace in the empty
/// field removes the last tag.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(labels: RwSignal<Vec<String>>) -> impl IntoView {
/// view! { <TagField label="Labels" value=labels suggestions=vec!["bug".to_owned()] /> }
/// # }
/// ```
#[doc(alias = "chips")]
#[component(transparent)]
pub fn TagField(
    /// The field's label.
    #[prop(into)]
    label: Text,
    /// The tags.
    #[prop(into)]
    value: Bind<Vec<String>>,
    /// Suggestions that the browser offers while the user types. Other text is allowed too.
    #[prop(optional, into)]
    suggestions: Signal<Vec<String>>,
    /// Text to show while the input is empty.
    #[prop(optional, into)]
    placeholder: Option<Text>,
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
    /// Receives the component's `<input>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("tags.css");
    let list_id = unique_id();
    let input = Stored::new(el("input"));
    let field = Field { label, name, hint, error, hide_label, disabled, class, node_ref };
    let draft = field.keep(&input.read(), value.as_text(join, split), Kind::Typed);
    let joined = held(draft.value, &input.read(), Until::Paused);
    let value = Bind::new(move || split(&joined.get()), move |tags| joined.set(join(tags)));
    let typed = move || value_of(&input.read());
    // Adds each text in `finished`, and leaves `rest` to be typed on.
    let add = move |finished: &str, rest: &str| {
        let mut tags = value.get();
        for tag in finished.split(SEPARATORS).map(str::trim) {
            if !tag.is_empty() && !tags.iter().any(|other| other == tag) {
                tags.push(tag.into());
            }
        }
        input.read().set_property("value", &rest.into());
        draft.set_unfinished(rest);
        if tags != value.get() {
            value.set(tags);
        }
    };
    let remove = move |at: usize| {
        let mut tags = value.get();
        if at < tags.len() {
            tags.remove(at);
            value.set(tags);
        }
    };
    let on_input = move |event: &Event| {
        draft.set_unfinished(&typed());
        // An event that a script or a test sends has no such property.
        let is_composing = js_sys::Reflect::get(event, &"isComposing".into()).is_ok_and(|flag| flag.is_truthy());
        if !is_composing && let Some((finished, rest)) = typed().rsplit_once(SEPARATORS) {
            add(finished, rest.trim_start());
        }
    };
    let on_key = move |event: &KeyboardEvent| match &*event.key() {
        _ if is_composing(event) || event.repeat() => {}
        "Enter" if !typed().is_empty() => {
            event.prevent_default();
            add(&typed(), "");
        }
        "Backspace" if typed().is_empty() => {
            remove(value.get().len().saturating_sub(1));
            report_edit(&input.read());
        }
        _ => {}
    };
    // A browser reports no change for text that was restored.
    let on_leave = move || {
        if let Some(change) = Event::new("change").ok().filter(|_| !typed().is_empty()) {
            let _ = input.read().node().dispatch_event(&change);
        }
    };
    let control = input
        .get()
        .attr("type", "text")
        .attr("autocomplete", "off")
        .attr("list", &list_id)
        .bind_attr("placeholder", move || Some(placeholder?.get()))
        .bind_property("value", move || draft.unfinished().into())
        .flag("data-unfinished", move || !draft.unfinished().is_empty())
        .listen("blur", on_leave)
        .on("input", on_input)
        .on("keydown", on_key)
        .listen(COMMIT, move || add(&typed(), ""));
    control.set("aria-required", required.then_some("true"));
    let offered = el("datalist").attr("id", &list_id).redraw(move |list| {
        let tags = value.get();
        let suggestions = suggestions.read();
        let unused = suggestions.iter().filter(|text| !tags.contains(text));
        list.children(unused.map(|text| el("option").attr("value", text)))
    });
    let beside = div("mw-tags").child(chips(&control, move || value.get(), remove, disabled)).child(offered);
    let problem = presence(required, move || value.get().is_empty());
    field.wrap(control, Some(beside), problem)
}

fn join(tags: Vec<String>) -> String {
    tags.iter().flat_map(|tag| [tag, "\0"]).collect()
}

fn split(joined: &str) -> Vec<String> {
    joined.split_terminator('\0').map(Into::into).collect()
}
