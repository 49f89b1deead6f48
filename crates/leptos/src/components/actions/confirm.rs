use crate::components::parts::*;

/// A button that asks for confirmation before it acts. The question replaces the button in the page.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(delete: fn()) -> impl IntoView {
/// view! { <Confirm label="Delete" question="Delete this note?" on_confirm=delete /> }
/// # }
/// ```
#[component(transparent)]
pub fn Confirm(
    /// The label of the button, and of the one that confirms.
    #[prop(into)]
    label: Text,
    /// The question to confirm.
    #[prop(into)]
    question: Text,
    /// Called when the user confirms.
    #[prop(into)]
    on_confirm: Callback<()>,
    /// Shows a spinner and ignores presses.
    #[prop(optional, into)]
    busy: Signal<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the `<button>` that opens the question.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("confirm.css");
    let id = unique_id();
    let opener = el("button");
    let dialog = el("div");
    let cancel = el("button");
    let parts = Stored::new((opener.clone(), dialog.clone(), cancel.clone()));
    // The focus can move only to what is shown, so this cannot wait for an effect.
    let show = move |is_open: bool| {
        let (opener, dialog, cancel) = parts.get();
        opener.node().set_hidden(is_open);
        dialog.node().set_hidden(!is_open);
        if is_open { cancel } else { opener }.focus();
    };
    let confirm = move || {
        show(false);
        on_confirm.run(());
    };
    let dialog = dialog
        .class("mw-confirm-question")
        .role("alertdialog")
        .attr("hidden", "")
        .attr("aria-labelledby", &id)
        .on("keydown", move |event: &KeyboardEvent| {
            if event.key() == "Escape" {
                // Stopping the event keeps an enclosing dialog open.
                event.prevent_default();
                event.stop_propagation();
                show(false);
            }
        })
        .child(el("p").attr("id", &id).bind_text(question))
        .child(
            button(cancel, Variant::Secondary, false.into(), move || show(false)).bind_text(Text::from(words::CANCEL)),
        )
        .child(button(el("button"), Variant::Danger, false.into(), confirm).bind_text(label));
    let opener = button(opener, Variant::Secondary, busy, move || show(true)).bind_text(label);
    div("mw-confirm").child(opener.clone()).child(dialog).customize_around(&opener, class, node_ref)
}
