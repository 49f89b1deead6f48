//! The field in which a node is renamed. It lies over the node.

use flow_contract::{MAX_LABEL_CHARACTERS, Point};
use leptos::ev::KeyboardEvent;
use leptos::html::Input;
use leptos::prelude::*;

use crate::board::Board;

#[component]
pub fn LabelEditor(board: Board) -> impl IntoView {
    let is_open = Memo::new(move |_| board.work.read().renaming.is_some());
    view! { <Show when=move || is_open.get()>{field(board)}</Show> }
}

fn field(board: Board) -> impl IntoView {
    let field = NodeRef::<Input>::new();
    let typed = move || board.work.read().renaming.as_ref().map(|renaming| renaming.typed.clone()).unwrap_or_default();
    field.on_load(move |field| {
        field.set_value(&typed());
        // Take the focus only if the widget already has it. After a remount, the user may be typing in the chat.
        if document().has_focus().unwrap_or_default() {
            let _ = field.focus();
            field.select();
        }
    });
    let id = move || board.work.read().renaming.as_ref().map(|renaming| renaming.id.clone());
    let position = move || {
        let camera = board.camera();
        let centre = id().and_then(|id| board.bounds_of(&id)).map_or(camera.centre, |bounds| bounds.centre);
        let Point { x, y } = (centre - camera.centre) * camera.zoom + board.size.get() * 0.5;
        format!("--x:{x}px;--y:{y}px")
    };
    let on_key = move |event: KeyboardEvent| {
        let node = id();
        match event.key().as_str() {
            "Enter" if !event.is_composing() => board.finish_renaming(),
            "Escape" => board.work.write().renaming = None,
            _ => return,
        }
        event.prevent_default();
        if id().is_none() {
            board.focus(node.as_deref());
        }
    };
    let on_input = move |event| {
        if let Some(renaming) = &mut board.work.write().renaming {
            renaming.typed = event_target_value(&event);
        }
    };
    view! {
        <input
            node_ref=field
            class="label-editor"
            type="text"
            dir="auto"
            aria-label="Label"
            maxlength=MAX_LABEL_CHARACTERS
            style=position
            prop:value=typed
            on:input=on_input
            on:keydown=on_key
            on:blur=move |_| board.finish_renaming()
        />
    }
}
