//! The mouse, a pen and fingers: selecting, dragging, connecting, panning and zooming.

use flow_contract::Point;
use leptos::ev::{Event, MouseEvent, PointerEvent, WheelEvent};
use leptos::prelude::*;
use leptos::web_sys::Element;

use crate::board::{Board, Selection};

/// A movement shorter than this, in screen pixels, counts as a click and not a drag.
const SLIP: f64 = 4.0;
const DOUBLE_CLICK_MILLIS: f64 = 400.0;

#[derive(Clone, Copy)]
pub struct Pointers {
    board: Board,
    state: StoredValue<State>,
}

#[derive(Default)]
struct State {
    /// The id of each pointer that is down, with its offset from the middle of the surface.
    down: Vec<(i32, Point)>,
    gesture: Gesture,
    start: Point,
    has_moved: bool,
    /// The node that was clicked last, and when.
    last_click: Option<(String, f64)>,
}

#[derive(Clone, Default)]
enum Gesture {
    #[default]
    Pan,
    /// Holds the node's id, and its centre when the drag began.
    Drag(String, Point),
    Connect,
}

impl Pointers {
    pub fn new(board: Board) -> Self {
        Self { board, state: StoredValue::default() }
    }

    pub fn press(self, event: &PointerEvent) {
        let Some(offset) = self.offset_of(event).filter(|_| event.button() == 0) else { return };
        if let Some(surface) = self.board.surface.get() {
            let _ = surface.set_pointer_capture(event.pointer_id());
        }
        if event.is_primary() {
            self.cancel();
        }
        let gesture = if event.is_primary() { self.begin(&event_target(event)) } else { self.abandon_gesture() };
        let mut state = self.state.write_value();
        state.down.push((event.pointer_id(), offset));
        state.gesture = gesture;
        state.start = offset;
        state.has_moved = !event.is_primary();
    }

    pub fn follow(self, event: &PointerEvent) {
        let Some(offset) = self.offset_of(event) else { return };
        let board = self.board;
        let mut state = self.state.write_value();
        let Some(at) = state.down.iter().position(|(id, _)| *id == event.pointer_id()) else { return };
        state.has_moved |= (offset - state.start).length() > SLIP;
        if !state.has_moved {
            return;
        }
        let before = std::mem::replace(&mut state.down[at].1, offset);
        let other = state.down.iter().find(|(id, _)| *id != event.pointer_id()).map(|(_, it)| *it);
        match (&state.gesture, other) {
            (_, Some(other)) => {
                let factor = (offset - other).length() / (before - other).length().max(1.0);
                board.move_camera(|camera| {
                    camera.panned((offset - before) * 0.5).zoomed(factor, (offset + other) * 0.5)
                });
            }
            (Gesture::Pan, None) => board.move_camera(|camera| camera.panned(offset - before)),
            (Gesture::Drag(id, centre), None) => {
                board.dragged.set(Some((id.clone(), *centre + (offset - state.start) * (1.0 / board.camera().zoom))));
            }
            (Gesture::Connect, None) => board.loose_end.set(Some(board.camera().point_at(offset))),
        }
    }

    pub fn release(self, event: &PointerEvent) {
        let board = self.board;
        let mut state = self.state.write_value();
        if state.down.extract_if(.., |(id, _)| *id == event.pointer_id()).count() == 0 {
            return;
        }
        match std::mem::take(&mut state.gesture) {
            Gesture::Drag(id, _) if !state.has_moved => {
                let now = event.time_stamp();
                let last_click = state.last_click.replace((id.clone(), now));
                if last_click.is_some_and(|(last, time)| last == id && now - time < DOUBLE_CLICK_MILLIS) {
                    board.start_renaming();
                }
            }
            Gesture::Drag(..) => board.drop_dragged(),
            // A click on the dot leaves the arrow waiting for a click on another node.
            Gesture::Connect if state.has_moved => board.finish_connecting(self.node_at_loose_end()),
            Gesture::Connect | Gesture::Pan => {}
        }
        board.loose_end.set(None);
    }

    pub fn cancel(self) {
        self.state.write_value().down.clear();
        self.abandon_gesture();
    }

    /// Handles the wheel. Browsers report a touchpad pinch as a wheel event with the Control key.
    pub fn scroll(self, event: &WheelEvent, may_pan: bool) {
        let Some(offset) = self.offset_of(event) else { return };
        if event.ctrl_key() || event.meta_key() {
            let factor = (event.delta_y().clamp(-25.0, 25.0) / -100.0).exp();
            self.board.move_camera(|camera| camera.zoomed(factor, offset));
        } else if may_pan {
            self.board.move_camera(|camera| camera.panned(Point::new(event.delta_x(), event.delta_y()) * -1.0));
        } else {
            return;
        }
        event.prevent_default();
    }

    /// Keeps a touch on a node from scrolling the chat, so that it drags the node. CSS cannot do this, because browsers
    /// ignore `touch-action` on parts of an SVG.
    pub fn keep_touch(self, event: &Event) {
        if event_target::<Element>(event).closest(".node").is_ok_and(|node| node.is_some()) {
            event.prevent_default();
        }
    }

    fn begin(self, target: &Element) -> Gesture {
        let board = self.board;
        let attribute = |name: &str| target.closest(&format!("[{name}]")).ok()??.get_attribute(name);
        let node = attribute("data-node");
        let edge = attribute("data-from").zip(attribute("data-to")).map(|(from, to)| Selection::Edge { from, to });
        let was_selected = node.is_some() && node == board.selected_node();
        board.finish_renaming();
        board.focus(node.as_deref());
        board.select(node.clone().map(Selection::Node).or(edge));
        if board.connecting().is_some() {
            board.finish_connecting(node);
            return Gesture::Pan;
        }
        match node.filter(|_| board.is_editable()).and_then(|id| Some((board.bounds_of(&id)?.centre, id))) {
            Some(_) if was_selected && target.class_list().contains("port") => {
                board.toggle_connecting();
                Gesture::Connect
            }
            Some((centre, id)) => Gesture::Drag(id, centre),
            None => Gesture::Pan,
        }
    }

    fn abandon_gesture(self) -> Gesture {
        self.board.dragged.set(None);
        self.board.loose_end.set(None);
        Gesture::Pan
    }

    fn node_at_loose_end(self) -> Option<String> {
        let point = self.board.loose_end.get()?;
        let drawing = self.board.drawing.read();
        drawing.nodes.iter().rfind(|node| node.bounds.contains(point.into())).map(|node| node.id.clone())
    }

    fn offset_of(self, event: &MouseEvent) -> Option<Point> {
        let bounds = self.board.surface.get()?.get_bounding_client_rect();
        let middle = Point::new(bounds.left() + bounds.width() / 2.0, bounds.top() + bounds.height() / 2.0);
        Some(Point::new(event.client_x().into(), event.client_y().into()) - middle)
    }
}
