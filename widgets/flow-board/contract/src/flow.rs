//! A flow and its edits.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::geometry::Point;

/// The maximum length of a label or a title.
pub const MAX_LABEL_CHARACTERS: usize = 120;
const MAX_ID_CHARACTERS: usize = 64;
const MAX_COORDINATE: f64 = 1e6;

/// Boxes, and arrows between them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    /// Its heading.
    pub title: String,
    /// The nodes, keyed by id so that an edit of a large flow costs about as much as one of a small flow.
    pub nodes: BTreeMap<String, Node>,
    /// How many nodes have ever been added.
    added: u32,
}

/// One box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// Its text.
    pub label: String,
    /// The ids of the nodes that its arrows lead to.
    pub to: Vec<String>,
    /// Its centre, once somebody has put it somewhere. Until then the layout places it.
    pub place: Option<Point>,
    order: u32,
}

/// One change to a flow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the model would read a description of each `id` and `label`")]
pub enum FlowEdit {
    /// Add a node. The layout places it.
    AddNode { id: String, label: String },
    /// Change a node's label.
    RenameNode { id: String, label: String },
    /// Pin a node's centre, in pixels to the right and downwards.
    MoveNode { id: String, x: f64, y: f64 },
    /// Remove a node with its arrows.
    RemoveNode { id: String },
    /// Add an arrow between two nodes, by their ids.
    AddEdge { from: String, to: String },
    /// Remove an arrow.
    RemoveEdge { from: String, to: String },
    /// Change the title.
    SetTitle { title: String },
    /// Unpin all nodes, also those that the user has placed.
    ResetLayout {},
}

impl Flow {
    /// Its nodes with their ids, in the order in which they were added.
    pub fn ordered_nodes(&self) -> Vec<(&str, &Node)> {
        let mut nodes: Vec<_> = self.nodes.iter().map(|(id, node)| (id.as_str(), node)).collect();
        nodes.sort_unstable_by_key(|(_, node)| node.order);
        nodes
    }

    /// Whether an arrow leads from one node to the other.
    pub fn has_edge(&self, from: &str, to: &str) -> bool {
        self.nodes.get(from).is_some_and(|node| node.to.iter().any(|target| target == to))
    }

    fn node(&mut self, id: &str) -> Result<&mut Node, String> {
        self.nodes.get_mut(id).ok_or_else(|| format!("There is no node {id:?}."))
    }

    fn add_node(&mut self, id: &str, label: &str) -> Result<(), String> {
        if id.is_empty() || id.chars().count() > MAX_ID_CHARACTERS {
            return Err(format!("An id must have 1 to {MAX_ID_CHARACTERS} characters."));
        }
        if self.nodes.contains_key(id) {
            return Err(format!("There is a node {id:?} already."));
        }
        self.added += 1;
        self.nodes.insert(id.into(), Node { label: checked(label)?, to: Vec::new(), place: None, order: self.added });
        Ok(())
    }

    pub(crate) fn edit(&mut self, edit: &FlowEdit) -> Result<(), String> {
        match edit {
            FlowEdit::AddNode { id, label } => self.add_node(id, label)?,
            FlowEdit::RenameNode { id, label } => self.node(id)?.label = checked(label)?,
            FlowEdit::MoveNode { x, y, .. } if x.abs().max(y.abs()) > MAX_COORDINATE => {
                return Err(format!("A position must be within {MAX_COORDINATE} pixels of the origin."));
            }
            FlowEdit::MoveNode { id, x, y } => self.node(id)?.place = Some(Point::new(*x, *y)),
            FlowEdit::RemoveNode { id } => {
                self.node(id)?;
                self.nodes.remove(id);
                self.nodes.values_mut().for_each(|node| node.to.retain(|target| target != id));
            }
            // The model and the user may both want the same arrow.
            FlowEdit::AddEdge { from, to } if self.has_edge(from, to) => {}
            FlowEdit::AddEdge { from, to } => {
                self.node(to)?;
                self.node(from)?.to.push(to.clone());
            }
            FlowEdit::RemoveEdge { from, to } if !self.has_edge(from, to) => {
                return Err(format!("There is no arrow from {from:?} to {to:?}."));
            }
            FlowEdit::RemoveEdge { from, to } => self.node(from)?.to.retain(|target| target != to),
            FlowEdit::SetTitle { title } => self.title = checked(title)?,
            FlowEdit::ResetLayout {} => self.nodes.values_mut().for_each(|node| node.place = None),
        }
        Ok(())
    }
}

fn checked(text: &str) -> Result<String, String> {
    let text = text.trim();
    if text.is_empty() || text.chars().count() > MAX_LABEL_CHARACTERS {
        return Err(format!("A label or a title must have 1 to {MAX_LABEL_CHARACTERS} characters."));
    }
    Ok(text.into())
}
