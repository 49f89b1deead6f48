//! Does what egui asks of its platform: the cursor, the text field's focus, the clipboard and links.

use egui::output::IMEOutput;
use egui::{CursorIcon, OutputCommand, PlatformOutput};
use mcp_widget::words;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::Surface;
use crate::page::{Page, focus, pixels, set_style};

#[wasm_bindgen(module = "/js/clipboard.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = copyText)]
    async fn copy_text(text: &str) -> Result<(), JsValue>;
}

pub(crate) fn act_on(surface: &Surface, output: PlatformOutput) {
    set_style(&surface.0.page.canvas, "cursor", cursor_name(output.cursor_icon));
    move_focus(&surface.0.page, output.ime);
    for command in output.commands {
        match command {
            OutputCommand::OpenUrl(link) => spawn_local(open_link(surface.clone(), link.url)),
            OutputCommand::CopyText(text) => match &mut *surface.0.input.copying.borrow_mut() {
                Some(copied) => *copied = text,
                None => spawn_local(copy(surface.clone(), text)),
            },
            OutputCommand::CopyImage(_) => surface.0.show_refusal(words::NOT_SUPPORTED.get().into()),
            OutputCommand::TextSelectionSettled(_) => {}
        }
    }
}

async fn open_link(surface: Surface, url: String) {
    if surface.app().open_link(&url).await.is_err() {
        surface.0.show_refusal(words::LINK_REFUSED.fill(&[&url]));
    }
}

async fn copy(surface: Surface, text: String) {
    if copy_text(&text).await.is_err() {
        surface.0.show_refusal(words::NOT_SUPPORTED.get().into());
    }
}

/// Never takes the focus from the chat: it moves it only between the canvas and the field.
fn move_focus(page: &Page, editing: Option<IMEOutput>) {
    if let Some(editing) = editing {
        // An input method shows its candidates beside the field.
        set_style(&page.field, "left", &pixels(editing.cursor_rect.left()));
        set_style(&page.field, "top", &pixels(editing.cursor_rect.bottom()));
    }
    if page.has_focus() && page.is_typing() != editing.is_some() {
        focus(if editing.is_some() { &page.field } else { &page.canvas });
    }
}

fn cursor_name(icon: CursorIcon) -> &'static str {
    use CursorIcon::*;
    match icon {
        Default => "default",
        None => "none",
        ContextMenu => "context-menu",
        Help => "help",
        PointingHand => "pointer",
        Progress => "progress",
        Wait => "wait",
        Cell => "cell",
        Crosshair => "crosshair",
        Text => "text",
        VerticalText => "vertical-text",
        Alias => "alias",
        Copy => "copy",
        Move | AllScroll => "move",
        NoDrop | NotAllowed => "not-allowed",
        Grab => "grab",
        Grabbing => "grabbing",
        ResizeHorizontal | ResizeEast | ResizeWest | ResizeColumn => "ew-resize",
        ResizeVertical | ResizeNorth | ResizeSouth | ResizeRow => "ns-resize",
        ResizeNeSw | ResizeNorthEast | ResizeSouthWest => "nesw-resize",
        ResizeNwSe | ResizeNorthWest | ResizeSouthEast => "nwse-resize",
        ZoomIn => "zoom-in",
        ZoomOut => "zoom-out",
    }
}
