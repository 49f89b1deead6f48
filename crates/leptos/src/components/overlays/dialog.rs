use js_sys::Function;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use super::modal::modal;
use crate::components::parts::*;
use crate::components::shell::alert;
use crate::view_state::TextScope;

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = watchEdits)]
    fn watch_edits(dialog: &web_sys::HtmlElement) -> Function;
}

/// A modal dialog, which traps the focus until it is closed.
///
/// Inline, the frame grows to fit the dialog, and the dialog scrolls if the host does not allow that. Escape and the
/// close button close it, and the focus returns to where it was.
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
/// The content is created each time the dialog opens. An element in it with `autofocus` gets the focus first.
///
/// If the user has typed in the dialog without submitting, their first attempt to close it shows a warning, and the
/// second discards the text. Setting `open` to `false` yourself closes it immediately.
#[doc(alias = "modal", alias = "popup")]
#[component(transparent)]
pub fn Dialog(
    /// The dialog's heading.
    #[prop(into)]
    title: Text,
    /// Whether the dialog is open. To keep it open, ignore `false` in the setter of [`Bind::new`].
    #[prop(into)]
    open: Bind<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<dialog>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The content.
    children: ChildrenFn,
) -> impl IntoView {
    use_style!("dialog.css");
    let id = unique_id();
    let close_word = Text::from(words::CLOSE);
    let title_id = id.clone();
    let dialog = el("dialog");
    let has_edits = SendWrapper::new(watch_edits(dialog.node()));
    let scroller = dialog.clone();
    let is_warned = RwSignal::new(false);
    let dismiss = move |_| {
        let would_lose = has_edits.call0(&JsValue::UNDEFINED).is_ok_and(|answer| answer.is_truthy());
        if !would_lose || is_warned.get_untracked() {
            return open.set(false);
        }
        is_warned.set(true);
        // The warning is under the heading, which may have scrolled away.
        scroller.node().set_scroll_top(0);
    };
    let open = Bind::new(move || open.get(), dismiss);
    let content = move || {
        is_warned.set(false);
        let warning = div("mw-dialog-warning").redraw(move |place| {
            let warn = || alert(Tone::Warning, None).role("alert").bind_text(Text::from(words::UNSAVED_EDITS));
            place.children(is_warned.get().then(warn))
        });
        let header = div("mw-dialog-header")
            .child(el("h2").class("mw-dialog-title").attr("id", &title_id).child(el("bdi").bind_text(title)))
            .child(single_icon_button(icon::CROSS, close_word, false.into(), move || open.set(false)));
        scoped(|| {
            TextScope::enter("dialog", &title.get());
            div("mw-dialog-body").child(header).child(warning).view(children())
        })
    };
    modal(dialog, open, None, content)
        .class("mw-dialog")
        .attr("aria-labelledby", &id)
        // The user has chosen to go on, so the next attempt to close gets a warning of its own.
        .listen("input", move || is_warned.set(false))
        .listen("mw-submit", move || is_warned.set(false))
        .customize(class, node_ref)
}
