//! Draws the arrows. An arrow follows the layout's route as long as neither of its nodes has been moved.

use std::collections::BTreeMap;
use std::fmt::Write;

use flow_contract::{Point, Rect};
use leptos::prelude::*;

use crate::board::{Board, Selection};
use crate::nodes::MAX_DRAWN;

const HEAD_LENGTH: f64 = 8.0;
const LOOP_REACH: f64 = 40.0;
/// Half the height of a node with one or two lines.
const PASSAGE: f64 = 22.0;

type Ends = (String, String);

#[component]
pub fn Arrows(board: Board) -> impl IntoView {
    let paths = Memo::new(move |_| paths(board));
    let ends = move || paths.read().keys().cloned().collect::<Vec<_>>();
    let loose = move || Some(curve(board.bounds_of(&board.connecting()?)?, board.loose_end.get()?.into()));
    view! {
        <For each=ends key=Ends::clone let:ends>{arrow(board, ends, paths)}</For>
        <path class="line loose" d=loose />
    }
}

fn arrow(board: Board, (from, to): Ends, paths: Memo<BTreeMap<Ends, String>>) -> impl IntoView {
    let ends = (from.clone(), to.clone());
    let path = Memo::new(move |_| paths.read().get(&ends).cloned());
    let own = Some(Selection::Edge { from: from.clone(), to: to.clone() });
    view! {
        <g class="arrow" class:selected=move || board.work.read().selection == own data-from=from data-to=to>
            <path class="reach" d=path />
            <path class="line" d=path />
        </g>
    }
}

/// The path of each arrow that is drawn, with its head.
fn paths(board: Board) -> BTreeMap<Ends, String> {
    let drawing = board.drawing.read();
    let dragged = board.dragged.read();
    let view = (drawing.nodes.len() > MAX_DRAWN).then(|| board.camera().view(board.size.get()));
    let mut paths = BTreeMap::new();
    for arrow in &drawing.arrows {
        let Some((from, to)) = drawing.nodes.get(arrow.from).zip(drawing.nodes.get(arrow.to)) else { continue };
        if paths.len() >= 3 * MAX_DRAWN || view.is_some_and(|view| !view.overlaps(from.bounds.union(to.bounds))) {
            continue;
        }
        let [start, end] = [from, to].map(|node| match &*dragged {
            Some((id, centre)) if *id == node.id => Rect { centre: *centre, ..node.bounds },
            _ => node.bounds,
        });
        let has_route = !arrow.waypoints.is_empty() && [start, end] == [from.bounds, to.bounds];
        let path = if has_route { route(start, &arrow.waypoints, end) } else { curve(start, end) };
        paths.insert((from.id.clone(), to.id.clone()), path);
    }
    paths
}

/// Returns an SVG path that runs straight through each layer that it crosses, and bends between layers.
fn route(from: Rect, waypoints: &[Point], to: Rect) -> String {
    let onward = Point::new(0.0, (to.centre.y - from.centre.y).signum());
    let mut last = from.centre + onward * (from.size.y / 2.0);
    let tip = to.centre - onward * (to.size.y / 2.0);
    let mut path = format!("M{} {}", last.x, last.y);
    let passages = waypoints.iter().flat_map(|&point| [point - onward * PASSAGE, point + onward * PASSAGE]);
    for next in passages.chain([tip]) {
        let middle = (last.y + next.y) / 2.0;
        let _ = write!(path, "C{} {middle} {} {middle} {} {}", last.x, next.x, next.x, next.y);
        last = next;
    }
    path + &head(tip - onward, tip)
}

/// Returns an SVG path that joins the two sides of the nodes that face each other.
fn curve(from: Rect, to: Rect) -> String {
    let distance = to.centre - from.centre;
    let gap = Point::new(distance.x.abs(), distance.y.abs()) - (from.size + to.size) * 0.5;
    let (leaving, entering, reach) = if from == to {
        (Point::new(1.0, 0.0), Point::new(0.0, -1.0), LOOP_REACH)
    } else if gap.y > 2.0 * HEAD_LENGTH || gap.y > gap.x {
        let down = Point::new(0.0, distance.y.signum());
        (down, down * -1.0, gap.y / 2.0)
    } else {
        let right = Point::new(distance.x.signum(), 0.0);
        (right, right * -1.0, gap.x / 2.0)
    };
    let side = |bounds: Rect, facing: Point| {
        bounds.centre + Point::new(bounds.size.x * facing.x, bounds.size.y * facing.y) * 0.5
    };
    let start = side(from, leaving);
    let tip = side(to, entering);
    let first = start + leaving * reach.max(3.0 * HEAD_LENGTH);
    let second = tip + entering * reach.max(3.0 * HEAD_LENGTH);
    let path =
        format!("M{} {}C{} {} {} {} {} {}", start.x, start.y, first.x, first.y, second.x, second.y, tip.x, tip.y);
    path + &head(second, tip)
}

fn head(before: Point, tip: Point) -> String {
    let back = (before - tip) * (HEAD_LENGTH / (before - tip).length().max(0.001));
    let across = Point::new(-back.y, back.x) * 0.55;
    let [left, right] = [tip + back + across, tip + back - across];
    format!("M{} {}L{} {}L{} {}", left.x, left.y, tip.x, tip.y, right.x, right.y)
}
