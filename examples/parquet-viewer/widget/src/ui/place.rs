use mcp_widget::ViewState;
use serde::{Deserialize, Serialize};

/// Where the user is in the file.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub tab: Tab,
    /// The first row in view, counting from zero.
    pub row: u64,
    pub plotted_column: Option<usize>,
}

impl ViewState for Place {
    const KEY: &str = "place";
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Rows,
    Schema,
    Plot,
}
