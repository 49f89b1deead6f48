use super::modal::modal;
use crate::components::parts::*;

/// A window above the view, which holds the focus until it is closed. Inline, the frame grows to fit it; where the host
/// will not let it, the dialog scrolls. Escape and its own button close it, and the focus goes back to where it was.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let open = RwSignal::new(false);
/// view! {
///     <Button on_press=move || open.set(true)>"Details"</Button>
///     <Dialog title="Order 17" open>"It was sent on Monday."</Dialog>
/// }
/// # }
/// ```
///
/// Its content is made anew each time that it opens. An element in it with `autofocus` gets the focus first.
#[component(transparent)]
pub fn Dialog(
    /// Its heading.
    #[prop(into)]
    title: Text,
    /// Whether it is shown. To keep it open, as over edits that are not saved, ignore a `false` in [`Bind::new`].
    #[prop(into)]
    open: Bind<bool>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<dialog>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The content.
    children: ChildrenFn,
) -> impl IntoView {
    use_style!("dialog.css");
    let (id, close_word) = (unique_id(), words::CLOSE.text());
    let title_id = id.clone();
    let content = move || {
        let header = div("mw-dialog-header")
            .child(el("h2").class("mw-dialog-title").attr("id", &title_id).child(el("bdi").bind_text(title)))
            .child(single_icon_button(icon::CROSS, close_word, false.into(), move || open.set(false)));
        div("mw-dialog-body").child(header).view(children())
    };
    modal(open, None, content).class("mw-dialog").attr("aria-labelledby", &id).customize(class, node_ref)
}
