//! The clipboard's events, which need no permission, and dropped files.

use egui::Event;
use mcp_widget::LocalFile;
use wasm_bindgen::prelude::*;
use web_sys::DragEvent;

use crate::surface::Shared;

const TEXT: &str = "text/plain";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = web_sys::Event)]
    pub(super) type ClipboardEvent;
    #[wasm_bindgen(method, getter, js_name = clipboardData)]
    fn data(this: &ClipboardEvent) -> DataTransfer;

    type DataTransfer;
    #[wasm_bindgen(method, js_name = getData)]
    fn get(this: &DataTransfer, kind: &str) -> String;
    #[wasm_bindgen(method, js_name = setData)]
    fn set(this: &DataTransfer, kind: &str, text: &str);
}

pub(super) fn on_copy_or_cut(shared: &Shared, event: &ClipboardEvent) {
    if !shared.page.has_focus() {
        return;
    }
    shared.input.push(if event.type_() == "cut" { Event::Cut } else { Event::Copy });
    shared.input.copying.replace(Some(String::new()));
    shared.draw_now();
    if let Some(text) = shared.input.copying.take().filter(|text| !text.is_empty()) {
        event.data().set(TEXT, &text);
        event.prevent_default();
    }
}

pub(super) fn on_paste(shared: &Shared, event: &ClipboardEvent) {
    if shared.page.has_focus() {
        shared.input.push(Event::Paste(event.data().get(TEXT).replace("\r\n", "\n")));
        event.prevent_default();
    }
}

pub(super) fn on_drag_over(shared: &Shared, event: &DragEvent) {
    if shared.input.dropped.borrow().is_some() {
        event.prevent_default();
    }
}

pub(super) fn on_drop(shared: &Shared, event: &DragEvent) {
    if let Some(files) = &mut *shared.input.dropped.borrow_mut() {
        files.extend(LocalFile::dropped(event));
        event.prevent_default();
    }
}
