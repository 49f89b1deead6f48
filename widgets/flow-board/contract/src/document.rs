//! A flow as a live document, with the text that the model reads of it.

use std::fmt::Write;

use mcp_widget_protocol::Document;

use crate::flow::{Flow, FlowEdit};
use crate::layout::{Layout, Structure};

impl Document for Flow {
    const KIND: &str = "flow";
    type Edit = FlowEdit;

    fn apply(&mut self, edit: &FlowEdit) -> Result<(), String> {
        self.edit(edit)
    }

    /// A heading, and then a line for each node.
    fn describe(&self) -> String {
        let mut text =
            format!("{:?} has {} nodes. A line has id, label, centre and arrows.", self.title, self.nodes.len());
        let drawing = Layout::of(&Structure::of(self)).draw(self);
        for ((id, node), drawn) in self.ordered_nodes().into_iter().zip(&drawing.nodes) {
            let centre = drawn.bounds.centre;
            let _ = write!(text, "\n{id:?}: {:?} at ({}, {})", node.label, centre.x.round(), centre.y.round());
            if node.place.is_some() {
                text += ", pinned";
            }
            if !node.to.is_empty() {
                let _ = write!(text, " -> {:?}", node.to);
            }
        }
        text
    }
}
