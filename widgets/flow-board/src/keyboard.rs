//! Handles keyboard input on the surface and its nodes.

use flow_contract::Point;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use leptos::web_sys::Element;

use crate::board::Board;

pub const ZOOM_STEP: f64 = 1.25;
const STEP: f64 = 10.0;
const LONG_STEP: f64 = 50.0;

pub fn press(board: Board, event: &KeyboardEvent) {
    let node = event_target::<Element>(event).get_attribute("data-node");
    let has_command = event.ctrl_key() || event.meta_key();
    match event.key().to_ascii_lowercase().as_str() {
        "z" if has_command && !event.shift_key() => board.document.undo(),
        "z" | "y" if has_command => board.document.redo(),
        _ if has_command || event.alt_key() => return,
        "arrowleft" => step(board, node, Point::new(-1.0, 0.0), event),
        "arrowright" => step(board, node, Point::new(1.0, 0.0), event),
        "arrowup" => step(board, node, Point::new(0.0, -1.0), event),
        "arrowdown" => step(board, node, Point::new(0.0, 1.0), event),
        "enter" | " " if board.connecting().is_some() => board.finish_connecting(node),
        "enter" | " " | "f2" => board.start_renaming(),
        "delete" | "backspace" => board.delete_selection(),
        "c" => board.toggle_connecting(),
        "n" => board.add_node(),
        "+" | "=" => board.zoom(ZOOM_STEP),
        "-" => board.zoom(1.0 / ZOOM_STEP),
        "0" => board.fit(),
        "escape" if board.connecting().is_some() => board.finish_connecting(None),
        _ => return,
    }
    event.prevent_default();
}

/// Ends a move by a key that was held down, and brings the focused node into view.
pub fn release(board: Board, event: &KeyboardEvent) {
    let is_arrow = event.key().starts_with("Arrow");
    if is_arrow {
        board.drop_dragged();
    }
    let node = event_target::<Element>(event).get_attribute("data-node");
    if let Some(id) = node.filter(|_| is_arrow || event.key() == "Tab") {
        board.reveal(&id);
    }
}

/// Moves the focused node, or else the view.
fn step(board: Board, node: Option<String>, direction: Point, event: &KeyboardEvent) {
    let Some((bounds, id)) = node.and_then(|id| Some((board.bounds_of(&id)?, id))) else {
        return board.move_camera(|camera| camera.panned(direction * -LONG_STEP));
    };
    let from = board.dragged.get().map_or(bounds.centre, |(_, centre)| centre);
    board.dragged.set(Some((id, from + direction * if event.shift_key() { LONG_STEP } else { STEP })));
    // Holding a key down counts as one drag, so that all its repeats are a single undo step.
    if !event.repeat() {
        board.drop_dragged();
    }
}
