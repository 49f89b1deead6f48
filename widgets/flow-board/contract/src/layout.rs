//! Positions the nodes and arrows. The layout depends only on a flow's [`Structure`], so moving one node moves no other
//! node, unless that one is in the way.

use std::collections::BTreeMap;

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};

use crate::flow::Flow;
use crate::geometry::{Point, Rect};

/// The line height of a label, in pixels.
pub const LINE_HEIGHT: f64 = 17.0;
const NODE_WIDTH: f64 = 148.0;
const MIN_NODE_HEIGHT: f64 = 44.0;
const LINE_COLUMNS: usize = 18;
const GAP: f64 = 24.0;
const LAYER_GAP: f64 = 40.0;
/// A larger flow is arranged in plain rows. A layered layout of it would freeze a view that runs without WebAssembly.
const MAX_LAYERED_NODES: usize = 150;
/// Limits the layout's work, since an edge costs a step for each layer that it crosses. The first edge into each node
/// is always laid out. This budget, divided by the number of nodes, is how many more are. The rest are drawn as plain
/// curves.
const EXTRA_EDGE_BUDGET: usize = 1200;

/// The parts of a flow that the layout depends on. Nodes are identified by index, in the order in which they were
/// added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Structure {
    sizes: Vec<Point>,
    edges: Vec<(usize, usize)>,
}

/// The automatic positions, which apply to nodes that nobody has pinned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    structure: Structure,
    centres: Vec<Point>,
    /// The waypoints of each edge. The list is empty if the layout routes no edges.
    waypoints: Vec<Vec<Point>>,
}

/// A flow as it is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// The nodes, in the order in which they were added.
    pub nodes: Vec<NodeBox>,
    /// Its edges.
    pub arrows: Vec<Arrow>,
}

/// A node as it is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeBox {
    /// The node's id.
    pub id: String,
    /// Its label, wrapped.
    pub lines: Vec<String>,
    /// Its position and size.
    pub bounds: Rect,
}

/// An edge as it is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrow {
    /// The index of its source node in [`Drawing::nodes`].
    pub from: usize,
    /// The index of its target node.
    pub to: usize,
    /// The points where it crosses the layers between its nodes. It has none if either node has been moved.
    pub waypoints: Vec<Point>,
}

impl Structure {
    /// Extracts the structure of `flow`.
    pub fn of(flow: &Flow) -> Self {
        let nodes = flow.ordered_nodes();
        let mut places = BTreeMap::new();
        for (at, (id, _)) in nodes.iter().enumerate() {
            places.insert(*id, at);
        }
        let mut structure = Self::default();
        for (from, (_, node)) in nodes.iter().enumerate() {
            let height = (wrap(&node.label).len() as f64 * LINE_HEIGHT + 10.0).max(MIN_NODE_HEIGHT);
            structure.sizes.push(Point::new(NODE_WIDTH, height));
            structure.edges.extend(node.to.iter().filter_map(|to| Some((from, *places.get(to.as_str())?))));
        }
        structure
    }
}

impl Layout {
    /// Lays the nodes out in layers from the top, with the first node at the origin.
    pub fn of(structure: &Structure) -> Self {
        let is_small = structure.sizes.len() <= MAX_LAYERED_NODES;
        is_small.then(|| Self::layered(structure)).flatten().unwrap_or_else(|| Self::in_rows(structure))
    }

    /// Places each node at its pinned position, or else at the layout's. `flow` must have this layout's structure.
    pub fn draw(&self, flow: &Flow) -> Drawing {
        let nodes = flow.ordered_nodes();
        let mut boxes = Vec::new();
        for ((id, node), (&size, &centre)) in nodes.iter().zip(self.structure.sizes.iter().zip(&self.centres)) {
            let bounds = Rect { centre: node.place.unwrap_or(centre), size };
            boxes.push(NodeBox { id: id.to_string(), lines: wrap(&node.label), bounds });
        }
        if boxes.len() <= MAX_LAYERED_NODES {
            make_way(&mut boxes, |at| nodes[at].1.place.is_some());
        }
        let is_unmoved = |at: usize| boxes.get(at).is_some_and(|node| node.bounds.centre == self.centres[at]);
        let arrow = |(at, &(from, to)): (usize, _)| {
            let waypoints = self.waypoints.get(at).filter(|_| is_unmoved(from) && is_unmoved(to));
            Arrow { from, to, waypoints: waypoints.cloned().unwrap_or_default() }
        };
        let arrows = self.structure.edges.iter().enumerate().map(arrow).collect();
        Drawing { nodes: boxes, arrows }
    }

    fn layered(structure: &Structure) -> Option<Self> {
        let mut graph = Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: false });
        let name = |at: usize| at.to_string();
        for (at, size) in structure.sizes.iter().enumerate() {
            graph.set_node(name(at), Some(NodeLabel { width: size.x, height: size.y, ..NodeLabel::default() }));
        }
        let mut is_reached = vec![false; structure.sizes.len()];
        let mut extra_edges = 0..EXTRA_EDGE_BUDGET.checked_div(structure.sizes.len())?;
        for &(from, to) in structure.edges.iter().filter(|(from, to)| from != to) {
            if std::mem::replace(&mut is_reached[to], true) && extra_edges.next().is_none() {
                continue;
            }
            graph.set_edge(name(from), name(to), Some(EdgeLabel::default()), None);
        }
        let options =
            LayoutOptions { nodesep: GAP, ranksep: LAYER_GAP, tie_keep_first: true, ..LayoutOptions::default() };
        dagre::layout(&mut graph, Some(options));

        let centre = |at| graph.node(&name(at)).and_then(|node| Some(Point::new(node.x?, node.y?)));
        let origin = centre(0)?;
        let centres = (0..structure.sizes.len()).map(|at| Some(centre(at)? - origin)).collect::<Option<_>>()?;
        // An edge has a point at each end, one between each two layers, and one in each layer that it passes.
        let waypoints = |&(from, to): &(usize, usize)| {
            let points = graph.edge(&name(from), &name(to), None).map_or(&[][..], |edge| &edge.points);
            let in_layers = points.iter().take(points.len().saturating_sub(1)).skip(2).step_by(2);
            in_layers.map(|point| Point::new(point.x, point.y) - origin).collect()
        };
        Some(Self { structure: structure.clone(), centres, waypoints: structure.edges.iter().map(waypoints).collect() })
    }

    fn in_rows(structure: &Structure) -> Self {
        let columns = structure.sizes.len().isqrt().max(1);
        let mut centres = Vec::new();
        let mut top = 0.0;
        for row in structure.sizes.chunks(columns) {
            let height = row.iter().map(|size| size.y).fold(0.0, f64::max);
            centres.extend((0..row.len()).map(|at| Point::new(at as f64 * (NODE_WIDTH + GAP), top + height / 2.0)));
            top += height + LAYER_GAP;
        }
        Self { structure: structure.clone(), centres, waypoints: Vec::new() }
    }
}

impl Drawing {
    /// The smallest rectangle around all nodes and arrows.
    pub fn bounds(&self) -> Rect {
        let corners = self.arrows.iter().flat_map(|arrow| &arrow.waypoints).map(|&it| Rect::from(it));
        self.nodes.iter().map(|node| node.bounds).chain(corners).reduce(Rect::union).unwrap_or_default()
    }

    /// The first free place for a new node, from `near` downwards.
    pub fn free_place(&self, near: Point) -> Point {
        let mut bounds = Rect { centre: near, size: Point::new(NODE_WIDTH, MIN_NODE_HEIGHT) };
        while self.nodes.iter().any(|node| node.bounds.grown(GAP).overlaps(bounds)) {
            bounds.centre.y += GAP / 2.0;
        }
        bounds.centre
    }
}

/// Moves each node that the layout has put under a pinned one to the nearest free place on its right.
fn make_way(boxes: &mut [NodeBox], is_pinned: impl Fn(usize) -> bool) {
    for at in (0..boxes.len()).filter(|&at| !is_pinned(at)) {
        let mut bounds = boxes[at].bounds;
        let others = || boxes.iter().enumerate().filter(|(other, _)| *other != at);
        if !others().any(|(other, node)| is_pinned(other) && node.bounds.overlaps(bounds)) {
            continue;
        }
        while let Some((_, blocking)) = others().find(|(_, node)| node.bounds.overlaps(bounds)) {
            bounds.centre.x = blocking.bounds.end().x + GAP + bounds.size.x / 2.0;
        }
        boxes[at].bounds = bounds;
    }
}

/// Wraps a label. It counts columns instead of measuring text, so that the server and every view agree on a node's
/// size.
fn wrap(label: &str) -> Vec<String> {
    let plain = label.replace(|character: char| character.is_control() && character != '\n', " ");
    textwrap::wrap(&plain, LINE_COLUMNS).into_iter().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flow::FlowEdit;

    /// Each of `edges` is a pair of one-letter ids, such as `ab`.
    fn flow_of(ids: &str, edges: &str) -> Flow {
        let mut flow = Flow::default();
        for id in ids.split(' ') {
            flow.edit(&FlowEdit::AddNode { id: id.into(), label: id.into() }).unwrap();
        }
        for edge in edges.split_whitespace() {
            flow.edit(&FlowEdit::AddEdge { from: edge[..1].into(), to: edge[1..].into() }).unwrap();
        }
        flow
    }

    fn bounds_of(flow: &Flow) -> Vec<Rect> {
        Layout::of(&Structure::of(flow)).draw(flow).nodes.iter().map(|node| node.bounds).collect()
    }

    fn any_overlap(bounds: &[Rect]) -> bool {
        (0..bounds.len()).any(|at| bounds[..at].iter().any(|other| other.overlaps(bounds[at])))
    }

    #[test]
    fn arrows_point_downwards_and_no_nodes_overlap() {
        let bounds = bounds_of(&flow_of("a b c d e", "ab ac bd cd dd"));
        assert!(bounds[0].end().y < bounds[1].start().y && bounds[1].end().y < bounds[3].start().y);
        assert!(!any_overlap(&bounds));
        assert!(!any_overlap(&bounds_of(&flow_of("a b c", "ab bc ca"))));
        let many: Vec<_> = (0..400).map(|at| at.to_string()).collect();
        assert!(!any_overlap(&bounds_of(&flow_of(&many.join(" "), ""))));
    }

    #[test]
    fn any_flow_is_laid_out_alike_each_time_and_a_long_arrow_passes_beside_the_nodes() {
        let flow = flow_of("a b c", "ab bc ac ca");
        let drawing = Layout::of(&Structure::of(&flow)).draw(&flow);
        assert_eq!(drawing.arrows.iter().map(|arrow| arrow.waypoints.len()).collect::<Vec<_>>(), [0, 1, 0, 1]);
        assert!(!drawing.nodes[1].bounds.contains(drawing.arrows[1].waypoints[0].into()));

        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let edges: Vec<_> = (0..random.u8(..20))
                .map(|_| String::from_iter([random.char('a'..='i'), random.char('a'..='i')]))
                .collect();
            let flow = flow_of("a b c d e f g h i", &edges.join(" "));
            assert!(Layout::layered(&Structure::of(&flow)).is_some() && !any_overlap(&bounds_of(&flow)), "seed {seed}");
            assert_eq!(bounds_of(&flow), bounds_of(&flow), "seed {seed}");
        }
    }

    #[test]
    fn a_pinned_node_stays_and_only_what_is_under_it_makes_way() {
        let mut flow = flow_of("a b c", "ab bc");
        let before = bounds_of(&flow);
        let Point { x, y } = before[1].centre;
        flow.edit(&FlowEdit::MoveNode { id: "c".into(), x, y }).unwrap();
        let after = bounds_of(&flow);
        assert_eq!([after[0], after[2]], [before[0], before[1]]);
        assert!(!any_overlap(&after));

        flow.edit(&FlowEdit::AddNode { id: "d".into(), label: "d".into() }).unwrap();
        flow.edit(&FlowEdit::AddEdge { from: "d".into(), to: "a".into() }).unwrap();
        assert_eq!(bounds_of(&flow)[2], before[1]);
    }
}
