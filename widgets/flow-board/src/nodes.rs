//! Draws the nodes. Each node's element is created once, and then updated as the node changes.

use std::collections::BTreeMap;

use flow_contract::{LINE_HEIGHT, NodeBox, Point};
use leptos::prelude::*;

use crate::board::{Board, Selection};

/// The most nodes that are drawn. In a larger flow, only nodes that are in view are drawn.
pub const MAX_DRAWN: usize = 400;

#[component]
pub fn Nodes(board: Board) -> impl IntoView {
    let drawn = Memo::new(move |_| {
        let drawing = board.drawing.read();
        let view = (drawing.nodes.len() > MAX_DRAWN).then(|| board.camera().view(board.size.get()));
        let in_view = drawing.nodes.iter().filter(|node| view.is_none_or(|view| view.overlaps(node.bounds)));
        in_view.take(MAX_DRAWN).cloned().collect::<Vec<_>>()
    });
    let by_id = Memo::new(move |_| {
        let mut by_id = BTreeMap::new();
        for node in drawn.read().iter() {
            by_id.insert(node.id.clone(), node.clone());
        }
        by_id
    });
    let ids = move || drawn.read().iter().map(|node| node.id.clone()).collect::<Vec<_>>();
    view! { <For each=ids key=String::clone let:id>{node(board, id, by_id)}</For> }
}

fn node(board: Board, id: String, by_id: Memo<BTreeMap<String, NodeBox>>) -> impl IntoView {
    let name = id.clone();
    let id = StoredValue::new(id);
    let drawn = Memo::new(move |_| by_id.read().get(&*id.read_value()).cloned().unwrap_or_default());
    let size = move || drawn.read().bounds.size;
    let transform = move || {
        let dragged = board.dragged.read().as_ref().filter(|(other, _)| *other == *id.read_value()).map(|(_, it)| *it);
        let Point { x, y } = dragged.unwrap_or_else(|| drawn.read().bounds.centre);
        format!("translate({x} {y})")
    };
    let label = move || board.flow.read().nodes.get(&*id.read_value()).map(|node| node.label.clone());
    let arrows = move || {
        let flow = board.flow.read();
        let targets = flow.nodes.get(&*id.read_value())?.to.iter().filter_map(|to| flow.nodes.get(to));
        let labels: Vec<_> = targets.map(|node| node.label.as_str()).collect();
        (!labels.is_empty()).then(|| format!("Leads to {}", labels.join(", ")))
    };
    let is_selected = move || board.selected_node().is_some_and(|selected| selected == *id.read_value());
    let lines = Memo::new(move |_| drawn.read().lines.clone());
    let text = move || {
        let lines = lines.get();
        let middle = (lines.len() as f64 - 1.0) / 2.0;
        // The space keeps the words of two lines apart for whoever searches or copies the text.
        let line = |(at, line)| view! { <tspan x="0" y=(at as f64 - middle) * LINE_HEIGHT>{line}</tspan>" " };
        lines.into_iter().enumerate().map(line).collect_view()
    };
    let on_focus = move |_| {
        board.select(Some(Selection::Node(id.get_value())));
    };
    view! {
        <g
            class="node"
            class:selected=is_selected
            data-node=name
            role="button"
            tabindex="0"
            aria-label=label
            aria-description=arrows
            transform=transform
            on:focus=on_focus
        >
            <rect x=move || size().x / -2.0 y=move || size().y / -2.0 width=move || size().x height=move || size().y rx="8" />
            <text>{text}</text>
            <circle class="port" cy=move || size().y / 2.0 r="6" />
        </g>
    }
}
