//! The `<dialog>` element under dialogs and menus. It is in the browser's top layer, so it needs no portal.

use js_sys::Function;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::components::parts::*;

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = showOverlay)]
    fn show_overlay(overlay: &HtmlElement, anchor: Option<&HtmlElement>) -> Function;
}

/// Shows a `<dialog>` while `open` is true, beside `anchor` or else centred. The content exists only while it is open.
pub(super) fn modal(dialog: El, open: Bind<bool>, anchor: Option<El>, content: impl Fn() -> El + 'static) -> El {
    use_style!("modal.css");
    let dialog = dialog.attr("data-overlay", "");
    let is_open = Cached::new(move || open.get());
    let closed = dialog.clone();
    let on_key = move |event: &KeyboardEvent| {
        if event.key() == "Escape" && !event.default_prevented() && !is_composing(event) {
            // The browser must not close the dialog itself, because the author may keep it open.
            event.prevent_default();
            // A held key must not also dismiss the warning about unsaved edits.
            if !event.repeat() {
                open.set(false);
            }
        }
    };
    // The browser closes the dialog itself on other requests, such as Android's back button.
    let was_closed = Trigger::new();
    let on_close = move || {
        if is_open.get() && !closed.property("open").is_truthy() {
            open.set(false);
            was_closed.notify();
        }
    };
    let shown = dialog.clone();
    let dialog = dialog.redraw(move |dialog| dialog.children(is_open.get().then(|| untrack(&content))));
    effect(move || {
        was_closed.track();
        if is_open.get() {
            let hide = SendWrapper::new(show_overlay(shown.node(), anchor.as_ref().map(El::node)));
            on_cleanup(move || _ = hide.call0(&JsValue::UNDEFINED));
        }
    });
    dialog.on("keydown", on_key).listen("close", on_close)
}
