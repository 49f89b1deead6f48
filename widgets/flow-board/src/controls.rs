//! The buttons.

use flow_contract::FlowEdit;
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use mcp_widget_leptos::{Button, DocumentStatus, Toolbar, Variant};

use crate::board::Board;
use crate::keyboard::ZOOM_STEP;

#[component]
pub fn HistoryBar(board: Board) -> impl IntoView {
    let document = board.document;
    view! {
        <Toolbar fullscreen=true>
            {tool("Undo", "M6 3 3 6l3 3M3 6h6a3.5 3.5 0 0 1 0 7H7", document.can_undo(), move || document.undo())}
            {tool("Redo", "m10 3 3 3-3 3m3-3H7a3.5 3.5 0 0 0 0 7h2", document.can_redo(), move || document.redo())}
        </Toolbar>
    }
}

#[component]
pub fn EditBar(board: Board) -> impl IntoView {
    let when = |test: fn(Board) -> bool| Signal::derive(move || board.is_editable() && test(board));
    let has_node = when(|board| board.selected_node().is_some());
    let has_selection = when(|board| board.selection().is_some());
    let has_pins = when(|board| board.flow.read().nodes.values().any(|node| node.place.is_some()));
    let tidy = move || board.document.apply(FlowEdit::ResetLayout {});
    let status = move || match board.document.status().get() {
        _ if board.connecting().is_some() => "Choose the next step",
        DocumentStatus::Loading => "Drawing…",
        DocumentStatus::Saving => "Saving…",
        DocumentStatus::Saved => "Saved",
        DocumentStatus::Offline(_) | DocumentStatus::Unavailable(_) if !board.is_editable() => "As first drawn",
        _ => "",
    };
    // The second click of a double click would take the focus from the label that the first has opened.
    let keep_focus = |event: MouseEvent| {
        if event.detail() > 1 {
            event.prevent_default();
        }
    };
    view! {
        <div class="edit-bar" on:mousedown=keep_focus>
            {tool("Add", "M2.5 2.5h11v11h-11zM8 5.5v5M5.5 8h5", when(|_| true), move || board.add_node())}
            {tool("Rename", "m3 13 .6-3L11 2.6 13.4 5 6 12.4z", has_node, move || board.start_renaming())}
            {tool("Connect", "M3 13 13 3M7 3h6v6", has_node, move || board.toggle_connecting())}
            {tool("Delete", "M3 4.5h10M6.5 2.5h3m-5 2 .5 9h6l.5-9", has_selection, move || board.delete_selection())}
            {tool("Tidy", "M6 2h4v3H6zM2 11h4v3H2zm8 0h4v3h-4zM8 5v3m-4 3V8h8v3", has_pins, tidy)}
            <span class="status" role="status">{status}</span>
        </div>
    }
}

#[component]
pub fn ZoomBar(board: Board) -> impl IntoView {
    let is_moved = Signal::derive(move || !board.is_following());
    view! {
        <div class="zoom-bar">
            {tool("Zoom in", "M8 3v10M3 8h10", true.into(), move || board.zoom(ZOOM_STEP))}
            {tool("Zoom out", "M3 8h10", true.into(), move || board.zoom(1.0 / ZOOM_STEP))}
            {tool("Fit", "M2 5V2h3m6 0h3v3m0 6v3h-3m-6 0H2v-3m4-5h4v4H6z", is_moved, move || board.fit())}
        </div>
    }
}

/// A toolbar button. The style sheet shows its name beside the icon where there is room.
fn tool(
    name: &'static str,
    icon: &'static str,
    is_enabled: Signal<bool>,
    press: impl Fn() + Send + Sync + 'static,
) -> AnyView {
    view! {
        <Button
            class="tool"
            variant=Variant::Quiet
            every_click=!matches!(name, "Add" | "Connect")
            disabled=Signal::derive(move || !is_enabled.get())
            on_press=press
            attr:aria-label=name
            attr:title=name
        >
            <svg viewBox="0 0 16 16" aria-hidden="true"><path d=icon /></svg>
            <span>{name}</span>
        </Button>
    }
    .into_any()
}
