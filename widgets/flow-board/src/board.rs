//! The board's state, and what the user can do with it by pointer, keyboard or button.

use std::sync::Arc;

use flow_contract::{Drawing, Flow, FlowEdit, Layout, Point, Rect, Structure};
use leptos::prelude::*;
use leptos::svg::Svg;
use mcp_widget_leptos::{DocumentHandle, ViewState, use_view_state};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::camera::Camera;

const NEW_LABEL: &str = "New step";

// This is bound by hand, because enabling another web-sys feature would recompile all of Leptos for this widget.
#[wasm_bindgen]
extern "C" {
    type Focusable;
    #[wasm_bindgen(method)]
    fn focus(this: &Focusable, options: &JsValue);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Selection {
    Node(String),
    Edge { from: String, to: String },
}

/// What the user is doing. It is no part of the flow, and survives a remount.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Work {
    pub selection: Option<Selection>,
    pub renaming: Option<Renaming>,
    /// The node from which an arrow is being drawn.
    pub connecting: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Renaming {
    pub id: String,
    pub typed: String,
    /// The label when editing began. The model may rename the node meanwhile, and an unedited field must not undo that.
    original: String,
}

impl ViewState for Work {
    const KEY: &str = "work";
}

/// The camera that the user has chosen by panning or zooming. With `None`, the view fits the flow automatically.
#[derive(Clone, Default, Serialize, Deserialize)]
struct ChosenCamera(Option<Camera>);

impl ViewState for ChosenCamera {
    const KEY: &str = "camera";
}

#[derive(Clone, Copy)]
pub struct Board {
    pub document: DocumentHandle<Flow>,
    /// The document, or what the model has written of it so far.
    pub flow: Signal<Arc<Flow>>,
    pub drawing: Memo<Drawing>,
    pub work: RwSignal<Work>,
    /// The node that is being dragged, and its centre. It becomes an edit when it is dropped.
    pub dragged: RwSignal<Option<(String, Point)>>,
    /// The end of the arrow that is being dragged.
    pub loose_end: RwSignal<Option<Point>>,
    pub surface: NodeRef<Svg>,
    /// The size of the surface, in screen pixels.
    pub size: RwSignal<Point>,
    chosen_camera: RwSignal<ChosenCamera>,
    following_camera: Memo<(Camera, Point)>,
}

impl Board {
    pub fn new(document: DocumentHandle<Flow>, flow: Signal<Arc<Flow>>) -> Self {
        let structure = Memo::new(move |_| Structure::of(&flow.read()));
        let layout = Memo::new(move |_| Layout::of(&structure.read()));
        let drawing = Memo::new(move |_| layout.read().draw(&flow.read()));
        let size = RwSignal::new(Point::default());
        let following_camera = Memo::new(move |before: Option<&(Camera, Point)>| {
            let size = size.get();
            let bounds = drawing.read().bounds();
            // Once the user has pinned a node, the camera stays still for as long as the whole flow is in view.
            let has_pins = flow.read().nodes.values().any(|node| node.place.is_some());
            let kept = before
                .filter(|(camera, old_size)| has_pins && old_size.x == size.x && camera.view(size).contains(bounds));
            (kept.map_or_else(|| Camera::fitting(bounds, size), |(camera, _)| *camera), size)
        });
        Self {
            document,
            flow,
            drawing,
            work: use_view_state(),
            dragged: RwSignal::new(None),
            loose_end: RwSignal::new(None),
            surface: NodeRef::new(),
            size,
            chosen_camera: use_view_state(),
            following_camera,
        }
    }

    pub fn camera(self) -> Camera {
        self.chosen_camera.read().0.unwrap_or_else(|| self.following_camera.get().0)
    }

    pub fn is_following(self) -> bool {
        self.chosen_camera.read().0.is_none()
    }

    pub fn move_camera(self, change: impl FnOnce(Camera) -> Camera) {
        let camera = change(self.camera());
        if camera != self.camera() {
            self.chosen_camera.set(ChosenCamera(Some(camera)));
        }
    }

    pub fn zoom(self, factor: f64) {
        self.move_camera(|camera| camera.zoomed(factor, Point::default()));
    }

    pub fn fit(self) {
        self.chosen_camera.set(ChosenCamera(None));
    }

    /// Returns false while the model is still writing the flow.
    pub fn is_editable(self) -> bool {
        self.document.value().read().is_some()
    }

    /// The selection, unless an edit has removed it.
    pub fn selection(self) -> Option<Selection> {
        self.work.read().selection.clone().filter(|selection| match selection {
            Selection::Node(id) => self.flow.read().nodes.contains_key(id),
            Selection::Edge { from, to } => self.flow.read().has_edge(from, to),
        })
    }

    pub fn selected_node(self) -> Option<String> {
        match self.selection()? {
            Selection::Node(id) => Some(id),
            Selection::Edge { .. } => None,
        }
    }

    pub fn select(self, selection: Option<Selection>) {
        if self.work.read().selection != selection {
            self.work.write().selection = selection;
        }
    }

    pub fn connecting(self) -> Option<String> {
        self.work.read().connecting.clone().filter(|id| self.flow.read().nodes.contains_key(id))
    }

    pub fn bounds_of(self, id: &str) -> Option<Rect> {
        self.drawing.read().nodes.iter().find(|node| node.id == id).map(|node| node.bounds)
    }

    pub fn reveal(self, id: &str) {
        if let Some(bounds) = self.bounds_of(id) {
            self.move_camera(|camera| camera.revealing(bounds, self.size.get()));
        }
    }

    /// Gives the focus to a node, or else to the surface.
    pub fn focus(self, id: Option<&str>) {
        let Some(surface) = self.surface.get() else { return };
        let nodes = surface.get_elements_by_class_name("node");
        let mut nodes = (0..nodes.length()).filter_map(|at| nodes.item(at));
        let node = nodes.find(|node| id.is_some() && node.get_attribute("data-node").as_deref() == id);
        // Focusing must not scroll the chat, which would move the node from under the pointer.
        let options = js_sys::JSON::parse(r#"{"preventScroll":true}"#).unwrap_throw();
        node.as_ref().unwrap_or(surface.as_ref()).unchecked_ref::<Focusable>().focus(&options);
    }

    fn move_node(self, id: &str, centre: Point) {
        self.document.apply(FlowEdit::MoveNode { id: id.into(), x: centre.x.round(), y: centre.y.round() });
    }

    pub fn drop_dragged(self) {
        if let Some((id, centre)) = self.dragged.get() {
            self.move_node(&id, centre);
            self.dragged.set(None);
        }
    }

    /// Adds a node after the selected one, or else in the middle of the view, and asks for its label.
    pub fn add_node(self) {
        // The id is random, because another view could take the next sequential id at the same moment.
        let id = format!("n{:06x}", (js_sys::Math::random() * f64::from(1 << 24)) as u32);
        let add = FlowEdit::AddNode { id: id.clone(), label: NEW_LABEL.into() };
        let attach = match self.selected_node() {
            Some(from) => FlowEdit::AddEdge { from, to: id.clone() },
            None => {
                let Point { x, y } = self.drawing.read().free_place(self.camera().centre);
                FlowEdit::MoveNode { id: id.clone(), x: x.round(), y: y.round() }
            }
        };
        if self.document.try_apply([add, attach]).is_ok() {
            self.select(Some(Selection::Node(id.clone())));
            self.reveal(&id);
            self.start_renaming();
        }
    }

    pub fn start_renaming(self) {
        let Some(id) = self.selected_node().filter(|_| self.is_editable()) else { return };
        let label = self.flow.read().nodes[&id].label.clone();
        self.work.write().renaming = Some(Renaming { id, typed: label.clone(), original: label });
    }

    /// Applies the typed label. If the flow rejects it, the text stays in the field, with the reason below.
    pub fn finish_renaming(self) {
        let Some(Renaming { id, typed, original }) = self.work.read().renaming.clone() else { return };
        let is_unchanged = typed.trim().is_empty() || typed.trim() == original;
        if is_unchanged || self.document.try_apply([FlowEdit::RenameNode { id, label: typed }]).is_ok() {
            self.work.write().renaming = None;
        }
    }

    pub fn toggle_connecting(self) {
        let from = self.selected_node().filter(|_| self.connecting().is_none());
        self.work.write().connecting = from;
    }

    /// Adds the arrow to `to`, or removes it if it exists. That is how a keyboard user removes an arrow.
    pub fn finish_connecting(self, to: Option<String>) {
        let from = self.connecting();
        self.work.write().connecting = None;
        let Some((from, to)) = from.zip(to).filter(|(from, to)| from != to) else { return };
        let has_edge = self.flow.read().has_edge(&from, &to);
        self.document.apply(if has_edge { FlowEdit::RemoveEdge { from, to } } else { FlowEdit::AddEdge { from, to } });
    }

    pub fn delete_selection(self) {
        let Some(selection) = self.selection() else { return };
        self.focus(None);
        self.select(None);
        self.document.apply(match selection {
            Selection::Node(id) => FlowEdit::RemoveNode { id },
            Selection::Edge { from, to } => FlowEdit::RemoveEdge { from, to },
        });
    }
}
