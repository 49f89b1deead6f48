//! The tools with which the model draws, edits and reads a flow.

use mcp_widget_protocol::{Empty, Hints, ModelReads, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::flow::{Flow, FlowEdit};

/// Makes a flow and shows it.
pub struct DrawFlow;

impl Tool for DrawFlow {
    const NAME: &str = "draw_flow";
    const TITLE: Option<&str> = Some("Draw a flow chart");
    const DESCRIPTION: &str = "Make a new flow chart and show it. The user can then edit it too. To change it later, use \
                               edit_flow, and do not draw it again.";
    const HINTS: Hints = Hints::ADDITIVE;
    type Input = Sketch;
    type Output = FlowHandle;
}

/// Shows a flow again.
pub struct ShowFlow;

impl Tool for ShowFlow {
    const NAME: &str = "show_flow";
    const TITLE: Option<&str> = Some("Show a flow chart");
    const DESCRIPTION: &str = "Show a flow chart again, as when it has scrolled out of sight.";
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = FlowHandle;
    type Output = FlowHandle;
}

/// Changes a flow. It has no widget, or else each edit would mount another frame.
pub struct EditFlow;

impl Tool for EditFlow {
    const NAME: &str = "edit_flow";
    const TITLE: Option<&str> = Some("Edit a flow chart");
    const DESCRIPTION: &str = "Change a flow chart where it is shown. All of the edits are applied, or none. The result \
                               says what the user has changed since you last looked.";
    const HINTS: Hints = Hints::DESTRUCTIVE;
    const MODEL_READS: ModelReads = ModelReads::Text;
    type Input = FlowEdits;
    type Output = Empty;
}

/// Returns a flow as text.
pub struct ReadFlow;

impl Tool for ReadFlow {
    const NAME: &str = "read_flow";
    const TITLE: Option<&str> = Some("Read a flow chart");
    const DESCRIPTION: &str = "Read a flow chart as it is now, with the user's changes and the position of each node.";
    const HINTS: Hints = Hints::READ_ONLY;
    const MODEL_READS: ModelReads = ModelReads::Text;
    type Input = FlowPage;
    type Output = Empty;
}

/// Returns a picture of a flow, taken by an open view.
pub struct SnapshotFlow;

impl Tool for SnapshotFlow {
    const NAME: &str = "snapshot_flow";
    const TITLE: Option<&str> = Some("Look at a flow chart");
    const DESCRIPTION: &str = "Get a picture of a flow chart as the user sees it. It must be on the screen.";
    const HINTS: Hints = Hints::READ_ONLY;
    const MODEL_READS: ModelReads = ModelReads::Text;
    type Input = FlowHandle;
    type Output = Empty;
}

/// A new flow chart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sketch {
    /// Its heading.
    #[schemars(example = &"Order handling")]
    pub title: String,
    /// Its boxes.
    #[schemars(example = example_nodes())]
    pub nodes: Vec<SketchNode>,
    /// Its arrows.
    #[serde(default)]
    #[schemars(example = example_edges())]
    pub edges: Vec<SketchEdge>,
}

/// A box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SketchNode {
    /// A short name of your choice, by which arrows and edits refer to it.
    pub id: String,
    /// Its text.
    pub label: String,
}

/// An arrow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SketchEdge {
    /// The id of the node at which it starts.
    pub from: String,
    /// The id of the node that it points to.
    pub to: String,
}

/// Names a flow chart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FlowHandle {
    /// What draw_flow has given.
    pub flow_id: String,
}

/// Changes to a flow chart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FlowEdits {
    /// What draw_flow has given.
    pub flow_id: String,
    /// They are applied in their order.
    #[schemars(example = example_edits())]
    pub edits: Vec<FlowEdit>,
}

/// A part of a flow chart's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FlowPage {
    /// What draw_flow has given.
    pub flow_id: String,
    /// How many nodes to leave out at the start, for a flow that does not fit in one result.
    #[serde(default)]
    pub skip: usize,
}

impl Sketch {
    /// Returns the edits that build this sketch from an empty [`Flow`], each with the path of its argument.
    fn edits(&self) -> impl Iterator<Item = (String, FlowEdit)> {
        let title = ("title".into(), FlowEdit::SetTitle { title: self.title.clone() });
        let nodes = self.nodes.iter().cloned().enumerate();
        let edges = self.edges.iter().cloned().enumerate();
        std::iter::once(title)
            .chain(
                nodes.map(|(at, SketchNode { id, label })| (format!("nodes[{at}]"), FlowEdit::AddNode { id, label })),
            )
            .chain(edges.map(|(at, SketchEdge { from, to })| (format!("edges[{at}]"), FlowEdit::AddEdge { from, to })))
    }

    /// Builds a flow from the valid parts of the sketch. Also returns the path and the error of each invalid part.
    pub fn to_flow(&self) -> (Flow, Vec<(String, String)>) {
        let mut flow = Flow::default();
        let refusals = self.edits().filter_map(|(path, edit)| Some((path, flow.edit(&edit).err()?))).collect();
        (flow, refusals)
    }
}

fn example_nodes() -> Vec<SketchNode> {
    let nodes = [
        ("order", "Order comes in"),
        ("stock", "Is it in stock?"),
        ("pack", "Pack the parcel"),
        ("reorder", "Order from the supplier"),
        ("ship", "Ship it"),
    ];
    nodes.map(|(id, label)| SketchNode { id: id.into(), label: label.into() }).into()
}

fn example_edges() -> Vec<SketchEdge> {
    let edges = [("order", "stock"), ("stock", "pack"), ("stock", "reorder"), ("reorder", "pack"), ("pack", "ship")];
    edges.map(|(from, to)| SketchEdge { from: from.into(), to: to.into() }).into()
}

fn example_edits() -> Vec<FlowEdit> {
    vec![
        FlowEdit::AddNode { id: "bill".into(), label: "Send the bill".into() },
        FlowEdit::AddEdge { from: "pack".into(), to: "bill".into() },
    ]
}
