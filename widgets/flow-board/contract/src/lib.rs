//! A flow chart that the model and the user edit together. The server and the widget share all of it, so both refuse
//! the same edits, and the positions that the model reads are those that the user sees.

mod document;
mod flow;
mod geometry;
mod layout;
mod tools;

pub use flow::{Flow, FlowEdit, MAX_LABEL_CHARACTERS, Node};
pub use geometry::{Point, Rect};
pub use layout::{Arrow, Drawing, LINE_HEIGHT, Layout, NodeBox, Structure};
pub use tools::*;
